//! Chooses actions: the built-in AI, and the stand-ins for a human player.

mod ballot;
mod intents;
mod policy;
pub mod rollout;
mod travel;

pub use ballot::Candidate;
pub use intents::{cover_penalty, exit_quality};
pub use policy::Policy;
pub use travel::Habit;

use crate::engine::{By, Dice, Fight, Outcome, Sink};
use crate::formula::Fault;
use crate::model::{Action, Scene, Who};
use ballot::Best;
use std::cmp::Reverse;

/// What the AI does with this combatant's turn.
#[inline(always)]
pub fn choose(scene: &Scene, actor: Who) -> Action {
    match travel::habit(scene, actor) {
        Some((_, action)) => action,
        None => best(scene, actor),
    }
}

#[inline(never)]
fn best(scene: &Scene, actor: Who) -> Action {
    let mut best = Best::NONE;
    intents::weigh(scene, actor, &mut best);
    best.rank.action()
}

/// Why the AI does what it does.
pub enum Reasoning {
    /// With no enemy, or in flight, nothing is scored.
    Habit(Habit, Action),
    /// Best first.
    Scored(Vec<Candidate>),
}

pub fn reason(scene: &Scene, actor: Who) -> Reasoning {
    if let Some((habit, action)) = travel::habit(scene, actor) {
        return Reasoning::Habit(habit, action);
    }
    let mut candidates = Vec::<Candidate>::new();
    intents::weigh(scene, actor, &mut candidates);
    candidates.sort_by_key(|candidate| Reverse(candidate.rank));
    Reasoning::Scored(candidates)
}

/// Plays to the end: the hero by `policy`, everyone else by the AI.
pub fn play_out(
    fight: &mut Fight,
    policy: Policy,
    dice: &mut impl Dice,
    sink: &mut impl Sink,
) -> Result<Outcome, Fault> {
    loop {
        if let Some(outcome) = fight.outcome {
            return Ok(outcome);
        }
        let (action, by) = decide(fight, policy)?;
        fight.resolve(action, by, dice, sink)?;
    }
}

/// The next action of a fight that is not over. A policy stands in for the user.
#[inline(always)]
pub fn decide(fight: &Fight, policy: Policy) -> Result<(Action, By), Fault> {
    let actor = fight.order[fight.turn];
    if policy != Policy::Ai && actor == fight.scene.encounter.hero() {
        return Ok((policy.choose(fight, actor)?, By::User));
    }
    Ok((choose(&fight.scene, actor), By::Ai))
}

impl Fight {
    /// What the AI would do with this turn, until the fight is over.
    pub fn suggestion(&self) -> Option<Action> {
        self.actor().map(|actor| choose(&self.scene, actor))
    }
}
