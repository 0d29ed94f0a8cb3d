//! What the AI does without weighing anything: with no enemy at hand, or in flight.

use super::intents::best_exit;
use crate::formula::morale;
use crate::model::{Action, Scene, State, Who, ZoneId};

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
}

#[inline(always)]
pub fn habit(scene: &Scene, actor: Who) -> Option<(Habit, Action)> {
    if !scene.has_enemy(actor) {
        return Some(unopposed(scene, actor));
    }
    scene[actor].is(State::Fleeing).then(|| match best_exit(scene, actor) {
        Some((to, _)) => (Habit::Flees, Action::Disengage { to }),
        None => (Habit::Cornered, Action::Wait),
    })
}

fn unopposed(scene: &Scene, actor: Who) -> (Habit, Action) {
    let me = &scene[actor];
    if me.is(State::Fleeing) {
        return if me.is(State::Isolated) {
            (Habit::EscapesAlone, Action::Escape)
        } else if morale::is_broken(scene, actor) {
            (Habit::EscapesBroken, Action::Escape)
        } else {
            (Habit::Rallies, Action::Wait)
        };
    }
    if scene.encounter[actor].hold {
        return (Habit::Holds, Action::Guard);
    }
    let player =
        scene.encounter.player.filter(|&player| player != actor).map(|player| &scene[player]);
    if let Some(player) = player.filter(|player| player.side == me.side && player.is_fighting()) {
        if player.zone == me.zone {
            return (Habit::StaysWithPlayer, Action::Guard);
        }
        if let Some(step) = step_toward(scene, me.zone, |zone| zone == player.zone) {
            return (Habit::FollowsPlayer, step);
        }
    }
    let stands_against =
        |other: Who| scene[other].side != me.side && !scene[other].is(State::Fleeing);
    match step_toward(scene, me.zone, |zone| scene.occupants(zone).iter().any(stands_against)) {
        Some(step) => (Habit::Hunts, step),
        None => (Habit::FindsNoWay, Action::Guard),
    }
}

fn step_toward(scene: &Scene, from: ZoneId, is_goal: impl Fn(ZoneId) -> bool) -> Option<Action> {
    let route = scene.encounter.map.routes(from).iter().find(|route| is_goal(route.to))?;
    Some(Action::Move { to: route.first_step })
}
