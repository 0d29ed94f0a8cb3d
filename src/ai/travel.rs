//! What the AI does without weighing anything: with no enemy at hand, or in flight.

use crate::formula::places::{best_exit, step_toward};
use crate::formula::{Fault, morale};
use crate::model::{Action, Group, Hook, Scene, State, Who, ZoneId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    Flees,
    Cornered,
    EscapesAlone,
    EscapesBroken,
    Rallies,
    Holds,
    StaysWithPlayer,
    FollowsPlayer,
    Hunts,
    FindsNoWay,
    // The rest are those of `skilled`.
    Chases,
    Joins,
    KeepsOut,
    AwaitsEnemy,
    AwaitsAllies,
    LetsAnotherLead,
    Shelters,
}

#[inline(always)]
pub fn habit(scene: &Scene, actor: Who) -> Result<Option<(Habit, Action)>, Fault> {
    if !scene.has_enemy(actor) {
        return unopposed(scene, actor).map(Some);
    }
    Ok(scene[actor].is(State::Fleeing).then(|| match best_exit(scene, actor) {
        Some((to, _)) => (Habit::Flees, Action::Disengage { to }),
        None => (Habit::Cornered, Action::Wait),
    }))
}

/// The action, or waiting if it is forbidden.
#[inline]
pub fn allowed(scene: &Scene, actor: Who, action: Action) -> Action {
    if scene[actor].has(Hook::Forbids) && scene.forbidder(actor, action.choice()).is_some() {
        Action::Wait
    } else {
        action
    }
}

fn unopposed(scene: &Scene, actor: Who) -> Result<(Habit, Action), Fault> {
    let me = &scene[actor];
    if me.is(State::Fleeing) {
        return Ok(if me.is(State::Isolated) {
            (Habit::EscapesAlone, Action::Escape)
        } else if morale::is_broken(scene, actor)? {
            (Habit::EscapesBroken, Action::Escape)
        } else {
            (Habit::Rallies, Action::Wait)
        });
    }
    if scene.encounter[actor].hold {
        return Ok((Habit::Holds, Action::Guard));
    }
    let player =
        scene.encounter.player.filter(|&player| player != actor).map(|player| &scene[player]);
    if let Some(player) = player.filter(|player| player.side == me.side && player.is_fighting()) {
        if player.zone == me.zone {
            return Ok((Habit::StaysWithPlayer, Action::Guard));
        }
        if let Some(to) = step_toward(scene, me.zone, |zone| zone == player.zone) {
            return Ok((Habit::FollowsPlayer, Action::Move { to }));
        }
    }
    Ok(hunt(scene, actor)
        .map_or((Habit::FindsNoWay, Action::Guard), |to| (Habit::Hunts, Action::Move { to })))
}

/// Those of other sides in a zone who are not FLEEING.
pub fn standing_foes(scene: &Scene, actor: Who, zone: ZoneId) -> Group {
    scene.foes_in(zone, actor).iter().filter(|&foe| !scene[foe].is(State::Fleeing)).collect()
}

/// Those whose defeat an objective asks of the actor's side, if there are any.
#[inline]
pub fn quarries(scene: &Scene, actor: Who) -> Option<&Group> {
    if !scene.encounter.has_objectives() {
        return None;
    }
    let profiles = super::worth::profiles(scene);
    let is_party = scene[actor].side == scene.encounter.party;
    if is_party { &profiles.quarries_of_party } else { &profiles.quarries_of_others }.as_ref()
}

/// A step toward the nearest enemy whom an objective asks for, or else toward the nearest of all.
pub fn hunt(scene: &Scene, actor: Who) -> Option<ZoneId> {
    let foes = scene.fighting().outside(scene.members(scene[actor].side));
    let toward = |is_meant: &dyn Fn(Who) -> bool| {
        // Most zones on the way are empty, and that is quickest to see.
        step_toward(scene, scene[actor].zone, |zone| {
            !scene.occupants(zone).within(foes).is_empty()
                && standing_foes(scene, actor, zone).iter().any(is_meant)
        })
    };
    let quarry = |quarries: &Group| toward(&|foe| quarries.contains(foe));
    quarries(scene, actor).and_then(quarry).or_else(|| toward(&|_| true))
}
