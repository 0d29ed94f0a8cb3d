//! Statuses that their own triggers take off: a sleep that a blow ends, or a hiding that an attack does.

use crate::expr::Expr;
use crate::formula::{Frame, average};
use crate::model::{Held, Moment, Scene, Trigger};

/// The share of a status that is taken off by the frame's `amount` of damage to its bearer.
pub fn by_damage(scene: &Scene, held: &Held, frame: &Frame) -> f32 {
    let triggers = scene.content()[held.holder].triggers.iter().map(|&id| &scene.content()[id]);
    let answering = triggers
        .filter(|own| frame.amount > 0 && own.when == Moment::TakeDamage && own.of.is_none());
    answering.map(|trigger| share(scene, held, trigger, frame)).fold(0.0, f32::max)
}

/// The share of a status that one of its triggers takes off, on average, for the event of a frame.
/// Only what follows from the stances is foreseen, so that prospects which rest on it can be kept.
pub fn share(scene: &Scene, held: &Held, trigger: &Trigger, frame: &Frame) -> f32 {
    let foresee = || {
        let (effect, stacks) = trigger.removal(held.status?).filter(|_| trigger.limit.is_none())?;
        let exprs = [&trigger.condition, &effect.condition, &effect.chance, stacks];
        let holds = |condition, who| frame.passes(scene, condition, who) == Ok(true);
        let share_of = |all, expr| {
            let value = frame.whole_or(all, scene, "", expr, frame.own, &mut average).ok()?;
            Some(value.clamp(0, all) as f32 / all as f32)
        };
        (exprs.into_iter().flatten().all(Expr::is_steady)
            && holds(&trigger.condition, frame.other)
            && holds(&effect.condition, frame.own))
        .then(|| Some(share_of(100, &effect.chance)? * share_of(held.stacks, stacks)?))?
    };
    foresee().unwrap_or(0.0)
}
