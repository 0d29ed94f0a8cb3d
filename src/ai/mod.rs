//! Chooses actions: the built-in AI, and the stand-ins for a human player.

mod ballot;
mod intents;
mod policy;
pub mod rollout;
mod stop;
mod travel;

pub use crate::model::{Player, Policy};
pub use ballot::Candidate;
pub use intents::exit_quality;
pub use stop::{Halt, Stop};
pub use travel::Habit;

use crate::engine::{By, Dice, Fight, Outcome, Sink};
use crate::model::{Action, Scene, Who};
use ballot::Best;

/// A replay names the AI that made it. Raise this whenever the AI can choose otherwise.
pub const VERSION: u32 = 2;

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
    let mut best = Best::new(scene);
    intents::weigh(scene, actor, &mut best);
    best.action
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
    ballot::rank(scene, &mut candidates);
    Reasoning::Scored(candidates)
}

/// Plays to the end: those whom `player` controls by its policy, everyone else by the AI.
pub fn play_out(
    fight: &mut Fight,
    player: Player,
    dice: &mut impl Dice,
    sink: &mut impl Sink,
    stop: &Stop,
) -> Result<Outcome, Halt> {
    loop {
        if let Some(outcome) = fight.outcome {
            return Ok(outcome);
        }
        stop.check()?;
        let (action, by) = decide(fight, player, stop)?;
        fight.resolve(action, by, dice, sink)?;
    }
}

/// The next action of a fight that is not over. A policy stands in for the user.
#[inline(always)]
pub fn decide(fight: &Fight, player: Player, stop: &Stop) -> Result<(Action, By), Halt> {
    let actor = fight.order[fight.turn];
    if player.policy != Policy::Ai && fight.scene.encounter.is_controlled(actor, player.controls) {
        return Ok((policy::choose(fight, actor, player, stop)?, By::User));
    }
    Ok((choose(&fight.scene, actor), By::Ai))
}

impl Fight {
    /// What the AI would do with this turn, until the fight is over.
    pub fn suggestion(&self) -> Option<Action> {
        self.actor().map(|actor| choose(&self.scene, actor))
    }
}
