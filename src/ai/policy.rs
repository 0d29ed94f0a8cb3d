//! Who decides a turn, and how: from careless to careful.

use super::account::Notes;
use super::{Account, Halt, Stop, expert, skilled};
use crate::engine::{By, Fight, legality};
use crate::formula::Fault;
use crate::model::{Action, Choice, Player, Policy, Scene, Verb, Who, mix};

/// Whether an expert may look ahead. In another expert's rollouts it plays as `skilled`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Foresight {
    Allowed,
    Spent,
}

impl Player {
    /// The policy that plays a combatant. One that is not the entity's own stands in for the user.
    #[inline(always)]
    pub(crate) fn of(self, scene: &Scene, who: Who) -> (Policy, By) {
        let own = &scene[who];
        match self.policy != Policy::Ai && own.controls.is_some_and(|least| least <= self.controls)
        {
            true => (self.policy, By::User),
            false => (own.policy, By::Ai),
        }
    }

    /// Whether the same person plays both.
    pub(super) fn is_team(self, scene: &Scene, actor: Who, other: Who) -> bool {
        let is_users = |who| self.of(scene, who).1 == By::User;
        is_users(actor) && is_users(other)
    }
}

#[inline(always)]
pub fn decide(
    fight: &Fight,
    actor: Who,
    player: Player,
    foresight: Foresight,
    stop: &Stop,
) -> Result<(Action, By), Halt> {
    let scene = fight.scene();
    let (policy, by) = player.of(scene, actor);
    if policy == Policy::Ai {
        return Ok((super::choose(scene, actor)?, by));
    }
    if policy == Policy::Skilled {
        return Ok((skilled::choose(scene, actor, player, &mut ())?, by));
    }
    let action = at_a_glance(scene, actor, player, policy, &mut ())?;
    if policy == Policy::Expert && foresight == Foresight::Allowed {
        return Ok((expert::choose(fight, actor, action, player, stop)?, by));
    }
    Ok((action, by))
}

#[inline(never)]
fn at_a_glance(
    scene: &Scene,
    actor: Who,
    player: Player,
    policy: Policy,
    notes: &mut impl Notes,
) -> Result<Action, Fault> {
    match policy {
        Policy::Ai => super::choose_noting(scene, actor, notes),
        Policy::Reckless => reckless(scene, actor),
        Policy::Random => Ok(random(scene, actor)),
        Policy::Skilled | Policy::Expert => skilled::choose(scene, actor, player, notes),
    }
}

/// What the AI or `skilled` would do with a combatant's turn, and why. An expert starts from that
/// of `skilled`, and the careless have no reasons.
pub fn explain(scene: &Scene, actor: Who, player: Player) -> Result<(Action, Account), Fault> {
    let mut account = Account::default();
    let (policy, _) = player.of(scene, actor);
    Ok((at_a_glance(scene, actor, player, policy, &mut account)?, account))
}

/// One of so many choices, by luck that is keyed like a roll.
fn any_of(scene: &Scene, actor: Who, choices: usize) -> usize {
    let luck = mix(
        mix(mix(!scene.seed.number(), scene.has_used_free.into()), scene.tick.into()),
        scene[actor].identity,
    );
    ((u128::from(luck) * choices as u128) >> 64) as usize
}

fn reckless(scene: &Scene, actor: Who) -> Result<Action, Fault> {
    let enemies = legality::targets(scene, actor);
    let target = enemies.iter().nth(any_of(scene, actor, enemies.count() as usize));
    let target =
        target.filter(|_| legality::allows(scene, actor, Choice::Plain(Verb::Attack)).is_ok());
    target.map_or_else(|| super::choose(scene, actor), |target| Ok(Action::Attack { target }))
}

fn random(scene: &Scene, actor: Who) -> Action {
    let choices = legality::choices(scene, actor);
    let actions: Vec<_> = choices
        .flat_map(|choice| legality::options(scene, actor, choice).unwrap_or_default())
        .collect();
    actions[any_of(scene, actor, actions.len())]
}
