//! Chooses actions: the rules' AI, and the stand-ins for a human player.

mod account;
mod expert;
mod intents;
mod policy;
mod ranking;
pub mod rollout;
mod skilled;
mod stop;
mod tactics;
mod travel;
mod weighing;
mod worth;

pub use crate::model::{Player, Policy};
pub use account::{Account, TacticResult, TriedTactic, Weighed};
pub use policy::explain;
pub use ranking::Candidate;
pub use stop::{Halt, Stop};
pub use travel::{Habit, quarries};

use crate::engine::{By, Fight, Outcome, Plain, Sink, legality};
use crate::formula::{Fault, Recorder};
use crate::model::{Action, Group, Hook, Scene, State, Verb, Who};
use account::Notes;
use policy::Foresight;
use ranking::{Best, Only, Ranking};
use weighing::Weighing;

/// A replay names the AI that made it. Raise this whenever the AI can choose otherwise.
pub const VERSION: u32 = 5;

/// What the rules' AI does with this combatant's turn.
#[inline(always)]
pub fn choose(scene: &Scene, actor: Who) -> Result<Action, Fault> {
    choose_noting(scene, actor, &mut ())
}

/// Tactics come first, then any ability that is worth more than its habit or its best score.
#[inline(always)]
fn choose_noting(scene: &Scene, actor: Who, notes: &mut impl Notes) -> Result<Action, Fault> {
    if scene.has_content { with_content(scene, actor, notes) } else { usual(scene, actor, notes) }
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
        let mut candidates =
            score(scene, actor, &legality::targets(scene, actor), None, Vec::new());
        ranking::rank(scene, &mut candidates);
        candidates
    });
    Ok(best(scene, actor))
}

#[inline(never)]
fn with_content(scene: &Scene, actor: Who, notes: &mut impl Notes) -> Result<Action, Fault> {
    if scene[actor].has(Hook::Tactics)
        && let Some(action) = tactics::choose(scene, actor, notes)?
    {
        return Ok(action);
    }
    if !scene[actor].has(Hook::Abilities) || scene[actor].is(State::Fleeing) {
        return usual(scene, actor, notes);
    }
    with_abilities(scene, actor, notes)
}

#[inline(never)]
fn with_abilities(scene: &Scene, actor: Who, notes: &mut impl Notes) -> Result<Action, Fault> {
    let mut weighing = Weighing::new(scene, actor, notes);
    if weighing.finds_free_use(scene, actor) {
        return weighing.finish();
    }
    let usual = usual(scene, actor, weighing.notes)?;
    match usual.verb() {
        // Its nerve is going, and no ability would keep it.
        Verb::Disengage => return weighing.finish().map(|_| usual),
        _ if scene.has_enemy(actor) => weighing.instead_of(usual),
        _ => weighing.routine(usual),
    }
    weighing.abilities(scene, actor, false);
    weighing.finish()
}

/// The action of the best intent.
#[inline(always)]
fn best(scene: &Scene, actor: Who) -> Action {
    let is_bound = || scene[actor].has(Hook::Forbids) || travel::quarries(scene, actor).is_some();
    if scene.has_content && is_bound() {
        score(scene, actor, &legality::targets(scene, actor), None, Best::new(scene)).action
    } else if scene.has_content && scene.faces_threat(actor) {
        best_among(scene, actor, |scene, actor| legality::targets(scene, actor).iter())
    } else {
        best_among(scene, actor, Scene::enemies)
    }
}

/// The same for one who is forbidden nothing and has no quarry.
#[inline(never)]
fn best_among<'a, T: Iterator<Item = Who>>(
    scene: &'a Scene,
    actor: Who,
    targets: impl Fn(&'a Scene, Who) -> T,
) -> Action {
    let mut best = Best::new(scene);
    intents::weigh(scene, actor, || targets(scene, actor), &mut best);
    best.action
}

/// Offers a ranking every intent that is allowed, or only one kind of action on a target.
#[inline(never)]
fn score<R: Recorder, B: Ranking<R>>(
    scene: &Scene,
    actor: Who,
    targets: &Group,
    only: Option<Verb>,
    ranking: B,
) -> B {
    let allows = |action: Action| match only {
        Some(verb) => action.verb() == verb && action.target().is_some(),
        None => scene.forbidder(actor, action.choice()).is_none(),
    };
    let mut ranking = Only { scene, quarries: travel::quarries(scene, actor), ranking, allows };
    intents::weigh(scene, actor, || targets.iter(), &mut ranking);
    ranking.ranking
}

/// Plays to the end: those whom `player` controls by its policy, everyone else as the pack has it.
pub fn play_out(
    fight: &mut Fight,
    player: Player,
    sink: impl Sink,
    stop: &Stop,
) -> Result<Outcome, Halt> {
    play_on(fight, player, Foresight::Allowed, sink, stop)
}

fn play_on(
    fight: &mut Fight,
    player: Player,
    foresight: Foresight,
    mut sink: impl Sink,
    stop: &Stop,
) -> Result<Outcome, Halt> {
    fight.open(&mut sink)?;
    match fight.scene().has_content {
        true => play_turns(fight, player, foresight, sink, stop),
        false => play_turns(fight, player, foresight, Plain(sink), stop),
    }
}

#[inline(never)]
fn play_turns(
    fight: &mut Fight,
    player: Player,
    foresight: Foresight,
    mut sink: impl Sink,
    stop: &Stop,
) -> Result<Outcome, Halt> {
    let mut next = fight.actor();
    while let Some(actor) = next {
        stop.check()?;
        let (action, by) = policy::decide(fight, actor, player, foresight, stop)?;
        next = fight.take_turn(actor, action, by, &mut sink)?;
    }
    fight.outcome().ok_or(Halt::Stopped)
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
