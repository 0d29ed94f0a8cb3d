//! Whom and where a rule reaches: groups within reach, exits, and steps toward a goal.

use super::{Fault, Frame, Recorder, Sum};
use crate::model::Number::*;
use crate::model::{Destination, Effect, Goal, Group, Pick, Reach, Recipient, Scene, Who, ZoneId};

/// Whether a zone is within reach of someone who stands in `here`.
pub fn is_within(scene: &Scene, reach: Reach, here: ZoneId, zone: ZoneId) -> bool {
    match reach {
        Reach::Here | Reach::There => zone == here,
        Reach::Adjacent => zone == here || scene.zone(here).neighbors.contains(&zone),
        Reach::Anywhere => true,
    }
}

/// Those who are in the fight and within reach.
#[inline(always)]
pub fn standing(scene: &Scene, reach: Reach, here: ZoneId) -> Group {
    let mut all = scene.occupants(here);
    if reach == Reach::Adjacent {
        for &zone in &scene.zone(here).neighbors {
            all = all.joined(scene.occupants(zone));
        }
    } else if reach == Reach::Anywhere {
        std::hint::cold_path();
        all = scene.fighting();
    }
    all
}

/// Whom one of the words of `to` means.
#[inline(always)]
pub fn recipients(scene: &Scene, frame: &Frame, to: Recipient, reach: Reach) -> Group {
    let own = &scene[frame.own];
    let here = if reach == Reach::There { frame.there(scene) } else { own.zone };
    match to {
        Recipient::Own => Group::of(frame.own),
        Recipient::Other => Group::of(frame.other),
        Recipient::Source => Group::of(frame.source),
        Recipient::Allies => {
            standing(scene, reach, here).within(scene.members(own.side)).without(frame.own)
        }
        Recipient::Enemies => standing(scene, reach, here).outside(scene.members(own.side)),
        Recipient::Fallen => fallen(scene, frame.own, reach, here),
    }
}

/// The fallen of a combatant's side who lie within reach.
#[inline(never)]
pub fn fallen(scene: &Scene, own: Who, reach: Reach, here: ZoneId) -> Group {
    let is_meant = |&who: &Who| {
        scene[who].side == scene[own].side && is_within(scene, reach, here, scene[who].zone)
    };
    scene.defeated().iter().filter(is_meant).collect()
}

/// The one whom an effect falls on, if it is once and on one who needs no search.
#[inline(always)]
pub fn lone_target(frame: &Frame, effect: &Effect, default: Who) -> Option<Who> {
    match effect.to[..] {
        _ if effect.pick.is_some() || effect.times.is_some() => None,
        [] => Some(default),
        [Recipient::Own] => Some(frame.own),
        [Recipient::Other] => Some(frame.other),
        _ => None,
    }
}

/// Whom an effect is for, before its `if` and its `pick`.
#[inline]
pub fn targets(scene: &Scene, frame: &Frame, effect: &Effect, default: Group) -> Group {
    if effect.to.is_empty() { default } else { named_targets(scene, frame, effect) }
}

fn named_targets(scene: &Scene, frame: &Frame, effect: &Effect) -> Group {
    #[inline(never)]
    fn add(all: &mut Group, scene: &Scene, frame: &Frame, to: Recipient, reach: Reach) {
        *all = all.joined(recipients(scene, frame, to, reach));
    }

    let mut all = Group::EMPTY;
    effect.to.iter().for_each(|&to| add(&mut all, scene, frame, to, effect.reach));
    all
}

/// Those of a group whom an effect can fall on, and for whom its `if` holds.
pub fn pickable(
    scene: &Scene,
    frame: &Frame,
    effect: &Effect,
    group: Group,
) -> Result<Group, Fault> {
    group.try_filter(|who| {
        Ok(effect.takes(scene[who].presence) && frame.passes(scene, &effect.condition, who)?)
    })
}

/// The lowest or the highest of a group; of equals, the first in turn order. A random pick has none.
pub fn extreme(
    scene: &Scene,
    frame: &Frame,
    pick: &Pick,
    group: Group,
) -> Result<Option<Who>, Fault> {
    let (sign, measure) = match pick {
        Pick::Lowest(measure) => (1.0, measure),
        Pick::Highest(measure) => (-1.0, measure),
        Pick::Random => return Ok(None),
    };
    let mut best = None;
    for who in group.iter() {
        let rank = (sign * frame.value(scene, "pick", measure, who)?, scene[who].place);
        if best.is_none_or(|(_, lowest)| rank < lowest) {
            best = Some((who, rank));
        }
    }
    Ok(best.map(|(who, _)| who))
}

/// Where a `move` effect takes someone, unless there is nowhere to go.
pub fn destination(scene: &Scene, frame: &Frame, to: &Destination, mover: Who) -> Option<ZoneId> {
    let zone = match to {
        Destination::Here => scene[frame.own].zone,
        Destination::There => frame.there(scene),
        Destination::Exit => best_exit(scene, mover)?.0,
        Destination::Toward(goal) => step_to_goal(scene, mover, goal)?,
    };
    (zone != scene[mover].zone).then_some(zone)
}

/// A step toward the nearest zone that is the goal, or holds someone else who is. None once there.
pub fn step_to_goal(scene: &Scene, mover: Who, Goal { label, .. }: &Goal) -> Option<ZoneId> {
    let is_goal = |zone| {
        label.is_zone(scene, zone)
            || scene.occupants(zone).without(mover).iter().any(|who| label.matches(scene, who))
    };
    let here = scene[mover].zone;
    if is_goal(here) { None } else { step_toward(scene, here, is_goal) }
}

/// The first step to the nearest other zone that is a goal.
pub fn step_toward(
    scene: &Scene,
    from: ZoneId,
    is_goal: impl Fn(ZoneId) -> bool,
) -> Option<ZoneId> {
    scene
        .encounter
        .map
        .routes(from)
        .iter()
        .find(|route| is_goal(route.to))
        .map(|route| route.first_step)
}

#[inline(never)]
pub fn exit_quality<R: Recorder>(scene: &Scene, actor: Who, exit: ZoneId) -> Sum<R> {
    let (there, own, numbers) =
        (scene.occupants(exit), scene.members(scene[actor].side), scene.constants());
    let mut quality = Sum::default();
    quality.add_if(!scene.is_chokepoint(exit), "no chokepoint", numbers[AiExitOpen]);
    quality.add_if(!there.within(own).is_empty(), "allies there", numbers[AiExitAllies]);
    quality.add_if(there.outside(own).is_empty(), "no enemies there", numbers[AiExitSafe]);
    quality
}

/// The first exit of the highest quality.
pub fn best_exit(scene: &Scene, actor: Who) -> Option<(ZoneId, i32)> {
    let mut best = None;
    for &exit in &scene.zone(scene[actor].zone).neighbors {
        let quality = exit_quality::<()>(scene, actor, exit).value;
        if best.is_none_or(|(_, highest)| quality > highest) {
            best = Some((exit, quality));
        }
    }
    best
}
