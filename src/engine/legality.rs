//! Which actions the actor may take, and why not the others.

use super::Fight;
use crate::expr::{Expr, Subject};
use crate::formula::{Fault, Frame, average, places};
use crate::model::{
    Ability, AbilityId, Action, Aim, At, Choice, Group, Pool, Recipient, Scene, Set, State, Used,
    Verb, Who, ZoneId,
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
    let verb = match choice {
        Choice::Ability(id) => {
            return allows_use(scene, actor, id, &scene.content()[id], scene.kit(actor).use_of(id));
        }
        Choice::Plain(verb) => verb,
    };
    require(scene.forbidder(actor, choice).is_none(), Refusal::Forbidden)?;
    let fleeing = scene[actor].is(State::Fleeing);
    let steady = require(!fleeing, Refusal::Fleeing);
    let opposed = || require(scene.has_enemy(actor), Refusal::NoEnemy);
    let free = || require(!scene.has_enemy(actor), Refusal::EnemiesHere);
    let exit = || require(!scene.zone(scene[actor].zone).neighbors.is_empty(), Refusal::NoExit);
    match verb {
        Verb::Attack | Verb::Reposition => steady.and(opposed()),
        Verb::Guard | Verb::Brace => steady,
        Verb::Disengage => opposed().and(exit()),
        Verb::Move => free().and(exit()),
        Verb::Escape => require(fleeing, Refusal::NotFleeing).and(free()),
        Verb::Wait => Ok(()),
        Verb::Use => Err(Refusal::NotItsAbility),
    }
}

/// The same for an ability. One whose cost faults is allowed, so that using it reports the fault.
#[inline(always)]
pub fn allows_use(
    scene: &Scene,
    actor: Who,
    id: AbilityId,
    ability: &Ability,
    used: Used,
) -> Result<(), Refusal> {
    let is_fleeing = scene[actor].is(State::Fleeing);
    require(scene.forbidder(actor, Choice::Ability(id)).is_none(), Refusal::Forbidden)?;
    require(!is_fleeing, Refusal::Fleeing)?;
    require(ability.uses.is_none_or(|most| used.times < most), Refusal::UsedUp)?;
    require(!(ability.free && scene.has_used_free), Refusal::FreeUsed)?;
    require(used.cooldown == 0, Refusal::Cooldown(used.cooldown))?;
    require(can_pay(scene, actor, id, &ability.cost), Refusal::Unaffordable)
}

#[inline(always)]
fn can_pay(scene: &Scene, actor: Who, id: AbilityId, costs: &[(Pool, Expr)]) -> bool {
    for (pool, cost) in costs {
        let amount = scene.pool(actor, *pool).unwrap_or(0);
        if price(scene, actor, id, cost).is_ok_and(|price| price > amount) {
            return false;
        }
    }
    true
}

/// One part of an ability's cost.
#[inline(always)]
pub fn price(scene: &Scene, actor: Who, ability: AbilityId, cost: &Expr) -> Result<i32, Fault> {
    #[cold]
    fn worked_out(
        scene: &Scene,
        actor: Who,
        ability: AbilityId,
        cost: &Expr,
    ) -> Result<i32, Fault> {
        let frame = Frame::ability(scene, actor, ability, At::One(actor));
        Ok(frame.whole(scene, "cost", cost, actor, &mut average)?.max(0))
    }

    match cost.fixed() {
        Some(price) => Ok(price.max(0)),
        None => worked_out(scene, actor, ability, cost),
    }
}

/// The enemies in its zone whom a combatant may single out.
#[inline(always)]
pub fn targets(scene: &Scene, actor: Who) -> Group {
    let mut enemies = scene.foes(actor);
    keep_most_threatening(scene, &mut enemies);
    enemies
}

#[inline(always)]
fn keep_most_threatening(scene: &Scene, enemies: &mut Group) {
    if scene.has_threats && !enemies.within(scene.threatening).is_empty() {
        keep_highest_threat(scene, enemies);
    }
}

fn keep_highest_threat(scene: &Scene, enemies: &mut Group) {
    let threatening = enemies.within(scene.threatening);
    *enemies = enemies.outside(threatening);
    let mut highest = if enemies.is_empty() { i32::MIN } else { 0 };
    for enemy in threatening.iter() {
        let threat = scene.threat(enemy);
        if threat > highest {
            (*enemies, highest) = (Group::EMPTY, threat);
        }
        if threat == highest {
            enemies.insert(enemy);
        }
    }
}

/// Everyone at whom an ability can be aimed, in any zone that it reaches.
pub fn candidates(scene: &Scene, actor: Who, id: AbilityId) -> Result<Group, Fault> {
    let mut group = Group::EMPTY;
    find_candidates(scene, actor, id, &scene.content()[id], &mut group).map(|()| group)
}

/// The same, put in place: a group is dear to move.
#[inline(always)]
pub fn find_candidates(
    scene: &Scene,
    actor: Who,
    id: AbilityId,
    ability: &Ability,
    group: &mut Group,
) -> Result<(), Fault> {
    let own = &scene[actor];
    if ability.aim.is_hostile() {
        *group = places::recipients(scene, &Frame::of(actor), Recipient::Enemies, ability.reach);
    } else {
        *group = match ability.aim {
            Aim::Own => Group::of(actor),
            Aim::Fallen => places::fallen(scene, actor, ability.reach, own.zone),
            _ => places::recipients(scene, &Frame::of(actor), Recipient::Allies, ability.reach),
        };
    }
    if ability.with_self {
        group.insert(actor);
    }
    if let Some(condition) = &ability.condition {
        keep_meeting(scene, actor, id, condition, group)?;
    }
    if ability.aim == Aim::Enemy {
        keep_most_threatening(scene, group);
    }
    Ok(())
}

#[inline(never)]
fn keep_meeting(
    scene: &Scene,
    actor: Who,
    id: AbilityId,
    condition: &Expr,
    group: &mut Group,
) -> Result<(), Fault> {
    let is_group = scene.content()[id].aim.is_group();
    let frame = Frame::ability(scene, actor, id, At::One(actor));
    let mut context = frame.context(scene, actor);
    for who in std::mem::take(group).iter() {
        context.who[Subject::Target] = who;
        context.who[Subject::Other] = if is_group { actor } else { who };
        if frame.holds_in(&context, "if", condition)? {
            group.insert(who);
        }
    }
    Ok(())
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
    let enemies = targets(scene, actor).iter();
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
