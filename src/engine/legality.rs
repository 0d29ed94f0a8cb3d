//! Which actions the actor may take, and why not the others.

use super::Fight;
use crate::expr::Expr;
use crate::formula::{Fault, Frame, average, places};
use crate::model::{
    AbilityId, Action, Aim, At, Choice, Group, Recipient, Scene, Set, State, Verb, Who, ZoneId,
};
use strum::VariantArray;

/// Why an action is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    #[error("the fight is over")]
    Over,
    #[error("not while FLEEING")]
    Fleeing,
    #[error("only while FLEEING")]
    NotFleeing,
    #[error("no enemy is here")]
    NoEnemy,
    #[error("enemies are here")]
    EnemiesHere,
    #[error("the target is not an enemy in this zone")]
    NotAnEnemy,
    #[error("another enemy has a higher threat")]
    LesserThreat,
    #[error("this zone has no exit")]
    NoExit,
    #[error("that zone is not a neighbour")]
    NotANeighbor,
    #[error("it is forbidden")]
    Forbidden,
    #[error("it does not have that ability")]
    NotItsAbility,
    #[error("it is cooling down for {}", crate::text::count((*.0).into(), "turn"))]
    Cooldown(u32),
    #[error("it has no uses left")]
    UsedUp,
    #[error("this turn has had its free use")]
    FreeUsed,
    #[error("it costs too much")]
    Unaffordable,
    #[error("it has no target")]
    NoTarget,
    #[error("it cannot be aimed there")]
    WrongTarget,
}

/// Why an action was not played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ActError {
    /// The rules do not allow it.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// An expression had no value, or effects ran away.
    #[error(transparent)]
    Fault(#[from] Fault),
}

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

/// Whether a combatant, on its turn, could take some action of this kind, given a target.
#[inline(always)]
pub fn allows(scene: &Scene, actor: Who, choice: Choice) -> Result<(), Refusal> {
    require(scene.forbidder(actor, choice).is_none(), Refusal::Forbidden)?;
    let fleeing = scene[actor].is(State::Fleeing);
    let steady = require(!fleeing, Refusal::Fleeing);
    let opposed = || require(scene.has_enemy(actor), Refusal::NoEnemy);
    let free = || require(!scene.has_enemy(actor), Refusal::EnemiesHere);
    let exit = || require(!scene.zone(scene[actor].zone).neighbors.is_empty(), Refusal::NoExit);
    match choice {
        Choice::Ability(_) if fleeing => steady,
        Choice::Ability(ability) => is_ready(scene, actor, ability),
        Choice::Plain(Verb::Attack | Verb::Reposition) => steady.and(opposed()),
        Choice::Plain(Verb::Guard | Verb::Brace) => steady,
        Choice::Plain(Verb::Disengage) => opposed().and(exit()),
        Choice::Plain(Verb::Move) => free().and(exit()),
        Choice::Plain(Verb::Escape) => require(fleeing, Refusal::NotFleeing).and(free()),
        Choice::Plain(Verb::Wait) => Ok(()),
        Choice::Plain(Verb::Use) => Err(Refusal::NotItsAbility),
    }
}

/// An ability whose cost faults is allowed, so that using it reports the fault.
#[inline(always)]
fn is_ready(scene: &Scene, actor: Who, id: AbilityId) -> Result<(), Refusal> {
    let (ability, used) = (&scene.content()[id], scene.kit(actor).use_of(id));
    require(ability.uses.is_none_or(|most| used.times < most), Refusal::UsedUp)?;
    require(!(ability.free && scene.has_used_free), Refusal::FreeUsed)?;
    require(used.cooldown == 0, Refusal::Cooldown(used.cooldown))?;
    for (pool, cost) in &ability.cost {
        let has = scene.pool(actor, *pool).unwrap_or(0);
        require(
            !price(scene, actor, id, cost).is_ok_and(|price| price > has),
            Refusal::Unaffordable,
        )?;
    }
    Ok(())
}

/// One part of an ability's cost.
#[inline(always)]
pub fn price(scene: &Scene, actor: Who, ability: AbilityId, cost: &Expr) -> Result<i32, Fault> {
    let frame = || Frame::ability(scene, actor, ability, At::One(actor));
    let price = || frame().whole(scene, "cost", cost, actor, &mut average);
    Ok(cost.fixed().map_or_else(price, Ok)?.max(0))
}

/// Of these enemies, those whom an action may single out: the ones of the highest threat.
#[inline(always)]
pub fn most_threatening(scene: &Scene, enemies: Group) -> Group {
    if enemies.within(scene.threatening).is_empty() {
        enemies
    } else {
        of_highest_threat(scene, enemies)
    }
}

fn of_highest_threat(scene: &Scene, enemies: Group) -> Group {
    let mut group = enemies.outside(scene.threatening);
    let mut highest = if group.is_empty() { i32::MIN } else { 0 };
    for enemy in enemies.within(scene.threatening).iter() {
        let threat = scene.threat(enemy);
        if threat > highest {
            (group, highest) = (Group::EMPTY, threat);
        }
        group.set(enemy, threat == highest);
    }
    group
}

/// Everyone at whom an ability can be aimed, in any zone that it reaches.
#[inline(always)]
pub fn candidates(scene: &Scene, actor: Who, id: AbilityId) -> Result<Group, Fault> {
    let ability = &scene.content()[id];
    let recipient = match ability.aim {
        Aim::Own => Recipient::Own,
        Aim::Ally | Aim::Allies => Recipient::Allies,
        Aim::Enemy | Aim::Enemies => Recipient::Enemies,
        Aim::Fallen => Recipient::Fallen,
    };
    let mut group = places::recipients(scene, &Frame::of(actor), recipient, ability.reach);
    if ability.with_self {
        group.insert(actor);
    }
    if let Some(condition) = &ability.condition {
        group = meeting(scene, actor, id, condition, group)?;
    }
    Ok(if ability.aim == Aim::Enemy { most_threatening(scene, group) } else { group })
}

fn meeting(
    scene: &Scene,
    actor: Who,
    id: AbilityId,
    condition: &Expr,
    group: Group,
) -> Result<Group, Fault> {
    let aim = scene.content()[id].aim;
    group.try_filter(|who| {
        Frame::ability(scene, actor, id, At::of(scene, aim, who)).holds(scene, "if", condition, who)
    })
}

#[inline]
pub fn zones(scene: &Scene, group: Group) -> Set<ZoneId> {
    group.iter().map(|who| scene[who].zone).collect()
}

/// Each way to aim an ability at its candidates.
#[inline]
pub fn aims(
    scene: &Scene,
    ability: AbilityId,
    candidates: Group,
) -> impl Iterator<Item = At> + use<> {
    let (ones, zones) = match scene.content()[ability].aim.is_group() {
        true => (Group::EMPTY, zones(scene, candidates)),
        false => (candidates, Set::EMPTY),
    };
    ones.iter().map(At::One).chain(zones.iter().map(At::Zone))
}

/// The actions of one kind that a combatant may take on its turn, or why there are none.
pub fn options(scene: &Scene, actor: Who, choice: Choice) -> Result<Vec<Action>, Refusal> {
    allows(scene, actor, choice)?;
    let enemies = most_threatening(scene, scene.foes(actor)).iter();
    let exits = scene.zone(scene[actor].zone).neighbors.iter();
    let actions: Vec<_> = match choice {
        Choice::Ability(ability) => {
            // If its `if` faults, it is offered all the same, so that using it reports the fault.
            let candidates = candidates(scene, actor, ability).unwrap_or(Group::of(actor));
            aims(scene, ability, candidates).map(|at| Action::Use { ability, at }).collect()
        }
        Choice::Plain(Verb::Attack) => enemies.map(|target| Action::Attack { target }).collect(),
        Choice::Plain(Verb::Guard) => vec![Action::Guard],
        Choice::Plain(Verb::Brace) => vec![Action::Brace],
        Choice::Plain(Verb::Reposition) => {
            enemies.map(Some).chain([None]).map(|target| Action::Reposition { target }).collect()
        }
        Choice::Plain(Verb::Disengage) => exits.map(|&to| Action::Disengage { to }).collect(),
        Choice::Plain(Verb::Move) => exits.map(|&to| Action::Move { to }).collect(),
        Choice::Plain(Verb::Escape) => vec![Action::Escape],
        Choice::Plain(Verb::Wait) => vec![Action::Wait],
        Choice::Plain(Verb::Use) => Vec::new(),
    };
    require(!actions.is_empty(), Refusal::NoTarget).map(|()| actions)
}

/// The kinds of action that a combatant has: attack, its abilities, and then the other plain ones.
pub fn choices(scene: &Scene, actor: Who) -> impl Iterator<Item = Choice> {
    let others = Verb::VARIANTS.iter().filter(|verb| !matches!(verb, Verb::Attack | Verb::Use));
    let abilities = scene.abilities(actor).map(Choice::Ability);
    [Choice::Plain(Verb::Attack)]
        .into_iter()
        .chain(abilities)
        .chain(others.copied().map(Choice::Plain))
}

impl Fight {
    /// The actions of one kind that the actor may take, or why there are none.
    pub(crate) fn options(&self, choice: Choice) -> Result<Vec<Action>, Refusal> {
        let actor = self.actor().ok_or(Refusal::Over)?;
        require(choices(&self.scene, actor).any(|own| own == choice), Refusal::NotItsAbility)?;
        options(&self.scene, actor, choice)
    }

    /// The kinds of action that the actor has, whether it may take them now or not.
    pub(crate) fn choices(&self) -> impl Iterator<Item = Choice> {
        self.actor().into_iter().flat_map(|actor| choices(&self.scene, actor))
    }

    /// Whether the actor may take this action.
    pub fn check(&self, action: Action) -> Result<(), Refusal> {
        let is_foe =
            |target| self.actor().is_some_and(|actor| self.scene.foes(actor).contains(target));
        let refusal = match action {
            Action::Disengage { .. } | Action::Move { .. } => Refusal::NotANeighbor,
            Action::Use { .. } => Refusal::WrongTarget,
            _ if action.target().is_some_and(is_foe) => Refusal::LesserThreat,
            _ => Refusal::NotAnEnemy,
        };
        require(self.options(action.choice())?.contains(&action), refusal)
    }

    /// Every action that the actor may take.
    pub fn legal_actions(&self) -> Vec<Action> {
        self.choices().flat_map(|choice| self.options(choice).unwrap_or_default()).collect()
    }
}
