//! Chooses actions: the rules' AI, and the stand-ins for a human player.

mod account;
mod ballot;
mod expert;
mod intents;
mod policy;
pub mod rollout;
mod skilled;
mod stop;
mod tactics;
mod travel;
mod weighing;
mod worth;

pub use crate::model::{Player, Policy};
pub use account::{Account, TacticResult, TriedTactic, Weighed};
pub use ballot::Candidate;
pub use policy::explain;
pub use stop::{Halt, Stop};
pub use travel::Habit;

use crate::engine::{By, Fight, Outcome, Sink, legality};
use crate::formula::{Fault, Recorder};
use crate::model::{Action, Hook, Scene, State, Verb, Who};
use account::Notes;
use ballot::{Ballot, Best, Only};
use policy::Foresight;
use weighing::Scales;

/// A replay names the AI that made it. Raise this whenever the AI can choose otherwise.
pub const VERSION: u32 = 2;

/// What the rules' AI does with this combatant's turn.
#[inline(always)]
pub fn choose(scene: &Scene, actor: Who) -> Result<Action, Fault> {
    choose_noting(scene, actor, &mut ())
}

/// Tactics come first, then any ability that is worth more than its habit or its best score.
#[inline(always)]
fn choose_noting(scene: &Scene, actor: Who, notes: &mut impl Notes) -> Result<Action, Fault> {
    if let Some(action) = tactics::choose(scene, actor, notes)? {
        return Ok(action);
    }
    if scene[actor].has(Hook::Abilities) && !scene[actor].is(State::Fleeing) {
        return with_abilities(scene, actor, notes);
    }
    usual(scene, actor, notes)
}

/// What it would do if it had no abilities.
#[inline(always)]
fn usual(scene: &Scene, actor: Who, notes: &mut impl Notes) -> Result<Action, Fault> {
    if let Some((habit, action)) = travel::habit(scene, actor)? {
        let action = travel::allowed(scene, actor, action);
        notes.habit(habit, action);
        return Ok(action);
    }
    notes.scored(|| {
        let mut candidates = score(scene, actor, Vec::new());
        ballot::rank(scene, &mut candidates);
        candidates
    });
    Ok(best(scene, actor))
}

fn with_abilities(scene: &Scene, actor: Who, notes: &mut impl Notes) -> Result<Action, Fault> {
    if let Some(action) = Scales::new(scene, actor, notes).free_use()? {
        return Ok(action);
    }
    let usual = usual(scene, actor, notes)?;
    let mut scales = Scales::new(scene, actor, notes);
    match usual.verb() {
        // Its nerve is going, and no ability would keep it.
        Verb::Disengage => return Ok(usual),
        _ if scene.has_enemy(actor) => scales.instead_of(usual)?,
        _ => scales.routine(usual),
    }
    scales.abilities(false)?;
    Ok(if scales.best.ability().is_some() { scales.best } else { usual })
}

/// The action of the best intent.
#[inline(never)]
fn best(scene: &Scene, actor: Who) -> Action {
    score(scene, actor, Best::new(scene)).action
}

/// Offers a ballot every intent that is allowed.
#[inline(always)]
fn score<R: Recorder, B: Ballot<R>>(scene: &Scene, actor: Who, mut ballot: B) -> B {
    if !scene.is_plain
        && (scene[actor].has(Hook::Forbids)
            || !scene.foes(actor).within(scene.threatening).is_empty()
            || scene.encounter.has_objectives())
    {
        return score_within_limits(scene, actor, ballot);
    }
    intents::weigh(scene, actor, &mut ballot);
    ballot
}

fn score_within_limits<R: Recorder, B: Ballot<R>>(scene: &Scene, actor: Who, ballot: B) -> B {
    let targets = legality::most_threatening(scene, scene.foes(actor));
    let allows = |action: Action| {
        scene.forbidder(actor, action.choice()).is_none()
            && action.target().is_none_or(|target| targets.contains(target))
    };
    let mut ballot = Only { scene, actor, ballot, allows };
    intents::weigh(scene, actor, &mut ballot);
    ballot.ballot
}

/// Plays to the end: those whom `player` controls by its policy, everyone else as the pack has it.
pub fn play_out(
    fight: &mut Fight,
    player: Player,
    sink: &mut impl Sink,
    stop: &Stop,
) -> Result<Outcome, Halt> {
    play_on(fight, player, Foresight::Allowed, sink, stop)
}

fn play_on(
    fight: &mut Fight,
    player: Player,
    foresight: Foresight,
    sink: &mut impl Sink,
    stop: &Stop,
) -> Result<Outcome, Halt> {
    fight.open(sink)?;
    loop {
        let actor = match fight.standing() {
            Ok(actor) => actor,
            Err(outcome) => return Ok(outcome),
        };
        stop.check()?;
        let (action, by) = policy::decide(fight, actor, player, foresight, stop)?;
        fight.resolve(action, by, sink)?;
    }
}

/// The next action of a fight that is not over.
pub fn decide(fight: &Fight, player: Player, stop: &Stop) -> Result<(Action, By), Halt> {
    policy::decide(fight, fight.actor().ok_or(Halt::Stopped)?, player, Foresight::Allowed, stop)
}

impl Fight {
    /// What the AI would do with this turn, until the fight is over.
    pub fn suggestion(&self) -> Option<Action> {
        self.suggestion_of(Player::AI)
    }

    /// The same for a stand-in, without any looking ahead. If the choice faults it is to wait.
    pub(crate) fn suggestion_of(&self, player: Player) -> Option<Action> {
        let decided =
            policy::decide(self, self.actor()?, player, Foresight::Spent, &Stop::default());
        Some(decided.map_or(Action::Wait, |(action, _)| action))
    }
}
