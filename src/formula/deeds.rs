//! The numbers of effects other than attacks: damage, healing, and the chance to go ahead.

use super::attack::Blow;
use super::holders::{resistance, resisters};
use super::{Between, Fault, Frame, Recorder, Roller, Sum, average};
use crate::expr::{Context, Expr};
use crate::model::{Applied, Deed, Effect, Hook, Modifier, Scene, TagsId, Who};

impl<R: Recorder> Sum<R> {
    /// Adds an effect's own number, named after its ability, status or trigger.
    #[inline(always)]
    pub(super) fn add_deed(&mut self, frame: &Frame, value: i32, expr: &Expr, context: &Context) {
        let name = || frame.cause.map_or("base", |cause| cause.name(context.scene.content()));
        self.add_named(|| name().to_owned().into(), value, || expr.detail(context));
    }

    /// An effect's amount or chance.
    #[inline(always)]
    fn written(
        scene: &Scene,
        frame: &Frame,
        key: &str,
        expr: &Expr,
        target: Who,
        roll: Roller,
    ) -> Result<Self, Fault> {
        let (context, mut sum) = (frame.context(scene, target), Self::default());
        sum.add_deed(frame, frame.whole_in(&context, key, expr, roll)?, expr, &context);
        Ok(sum)
    }
}

impl Frame {
    /// Whether a `damage` effect is passive for this victim, and the tags that it then has.
    pub fn damage_kind(&self, effect: &Effect, victim: Who) -> (bool, TagsId) {
        let is_passive = self.is_passive || victim == self.own;
        (is_passive, if is_passive { effect.passive_tags } else { effect.tags })
    }
}

pub fn damage<R: Recorder>(
    scene: &Scene,
    frame: &Frame,
    effect: &Effect,
    amount: &Expr,
    victim: Who,
    roll: Roller,
) -> Result<Blow<R>, Fault> {
    let (dealer, (is_passive, tags)) = (frame.dealer(victim), frame.damage_kind(effect, victim));
    let mut damage = Sum::written(scene, frame, "damage", amount, victim, roll)?;
    damage.at_least(0);
    if !is_passive {
        damage.modify(
            scene,
            Modifier::DamageDealt,
            Between::new(scene, dealer, victim, tags),
            roll,
        )?;
    }
    let shielded = damage.receive(scene, Between::new(scene, victim, dealer, tags), roll)?;
    Ok(Blow { damage, guarded: 0, shielded })
}

/// The HP that are really healed.
pub fn healing<R: Recorder>(
    scene: &Scene,
    frame: &Frame,
    effect: &Effect,
    amount: &Expr,
    target: Who,
    roll: Roller,
) -> Result<Sum<R>, Fault> {
    let mut healing = offered_healing::<R>(scene, frame, effect, amount, target, roll)?;
    let missing = scene[target].max_hp - scene[target].hp;
    healing.adjust("overheal", healing.value.min(missing), || format!("{missing} HP were missing"));
    Ok(healing)
}

/// The HP that would be healed, if so many were missing.
pub fn offered_healing<R: Recorder>(
    scene: &Scene,
    frame: &Frame,
    effect: &Effect,
    amount: &Expr,
    target: Who,
    roll: Roller,
) -> Result<Sum<R>, Fault> {
    let mut healing = Sum::written(scene, frame, "heal", amount, target, roll)?;
    healing.at_least(0);
    healing.modify(
        scene,
        Modifier::HealingTaken,
        Between::new(scene, target, frame.dealer(target), effect.tags),
        roll,
    )?;
    healing.at_least(0);
    Ok(healing)
}

pub struct EffectChance<R> {
    pub chance: Sum<R>,
    /// Whether the target's `resist` lowered the chance.
    pub is_resisted: bool,
}

/// An effect's chance to go ahead on a target, in percent. It may be outside 0 to 100.
#[inline(always)]
pub fn chance<R: Recorder>(
    scene: &Scene,
    frame: &Frame,
    effect: &Effect,
    target: Who,
) -> Result<EffectChance<R>, Fault> {
    let mut chance = match &effect.chance {
        Some(chance) => Sum::written(scene, frame, "chance", chance, target, &mut average)?,
        None => Sum::base(100),
    };
    let before = chance.value;
    if let Some(Deed::Apply { what, .. }) = &effect.deed
        && scene[target].has(Hook::Resists)
    {
        let tags = match what {
            Applied::Status(status) => scene.content().tags(scene.content()[*status].tags),
            Applied::State(_, tag) => std::slice::from_ref(tag),
        };
        if let Some((tag, percent)) = resistance(scene, target, tags) {
            let term = if percent == 100 { -before.max(0) } else { -percent };
            chance.add_named(
                || resisters(scene, target, tag).into(),
                term,
                || format!("resists {}", scene.rules().asked_tags[tag.index()]),
            );
        }
    }
    Ok(EffectChance { is_resisted: before > 0 && chance.value < before, chance })
}

/// The HP with which one returns.
pub fn revival(scene: &Scene, who: Who, written: i32) -> i32 {
    written.clamp(1, scene[who].max_hp)
}

/// A status or state lasts at least one turn.
pub fn duration(written: i32) -> u32 {
    written.max(1).unsigned_abs()
}
