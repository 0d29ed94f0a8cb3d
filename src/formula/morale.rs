//! Morale shifts, will's mitigation of them, and the threshold of flight.

use super::{Recorder, Sum, factor, spare_will, spare_will_words, stat};
use crate::model::Number::*;
use crate::model::{Constants, Scene, Stat, Trigger, Who, limits, tags};

const MOST: i64 = limits::FORMULA_VALUE as i64;

#[derive(Clone, Copy, Debug)]
pub enum Cause {
    Miss,
    Damage {
        damage: i32,
        hp_before: i32,
    },
    GuardAbsorb,
    KilledEnemy,
    EnemyDefeated,
    AllyDefeated,
    Rout,
    /// With no trigger, a spend.
    Resource {
        change: i32,
        trigger: Option<Trigger>,
    },
}

pub struct Shift<R> {
    /// The real change.
    pub delta: Sum<R>,
    /// What counts toward the cap, which is more than the loss if morale runs out.
    pub grief: i32,
}

#[inline(always)]
pub fn shift<R: Recorder>(scene: &Scene, who: Who, cause: Cause) -> Shift<R> {
    let numbers = scene.constants();
    let (raw, mitigated, capped) = match cause {
        Cause::Miss => (numbers[MoraleMiss], false, false),
        Cause::Damage { .. } => (numbers[MoraleDamage], true, false),
        Cause::GuardAbsorb => (numbers[MoraleGuardAbsorb], false, false),
        Cause::KilledEnemy => (numbers[MoraleKilledEnemy], true, false),
        Cause::EnemyDefeated => (numbers[MoraleEnemyDefeated], true, false),
        Cause::AllyDefeated => (numbers[MoraleAllyDefeated], true, true),
        Cause::Rout => (numbers[MoraleRout], false, true),
        Cause::Resource { change, trigger } => {
            let from_defeat = trigger.is_some_and(Trigger::is_defeat);
            (change, from_defeat, from_defeat)
        }
    };
    let fighter = &scene[who];
    let mut delta = Sum::<R>::default();
    delta.add("raw", raw, || match cause {
        Cause::Resource { trigger: Some(trigger), .. } => format!("the pack's rule for {trigger}"),
        Cause::Resource { trigger: None, .. } => "spent".into(),
        _ => String::new(),
    });
    if let Cause::Damage { damage, hp_before } = cause {
        delta.add("wound", -(numbers[MoraleWound] * damage / hp_before), || {
            format!("{} × {damage} / {hp_before} HP", numbers[MoraleWound])
        });
    }
    if mitigated {
        let will = fighter.stats.will;
        delta.add("mitigated", mitigate(delta.value, will, numbers) - delta.value, || {
            format!("{}: × {}", stat(scene, who, Stat::Will), factor(percent_felt(will, numbers)))
        });
    }
    let mut grief = 0;
    if capped {
        let cap = numbers[MoraleDefeatCap];
        delta.add("capped", (fighter.grief - cap - delta.value).max(0), || {
            format!("{} of {cap} lost before, this tick", fighter.grief)
        });
        grief = (-delta.value).max(0);
    }
    let after =
        (fighter.morale + delta.value).clamp(*limits::MORALE.start(), *limits::MORALE.end());
    delta.adjust("clamp", after - fighter.morale, || format!("morale stops at {after}"));
    Shift { delta, grief }
}

/// Will's share of a shift, with halves rounded up.
pub fn mitigate(raw: i32, will: i32, numbers: &Constants) -> i32 {
    (i64::from(raw) * i64::from(percent_felt(will, numbers)) + 50)
        .div_euclid(100)
        .clamp(-MOST, MOST) as i32
}

fn percent_felt(will: i32, numbers: &Constants) -> i32 {
    (100 - (will - numbers[WillBaseline]) * numbers[MoraleFeltPerWill]).max(numbers[MoraleFeltMin])
}

impl<R: Recorder> Sum<R> {
    /// Takes off what will does against the urge to run.
    #[inline(always)]
    pub fn resolve(&mut self, scene: &Scene, who: Who) {
        let numbers = scene.constants();
        let (each, most) = (numbers[MoraleResolvePerWill], numbers[MoraleResolveMax]);
        self.add_nonzero("resolve", -(spare_will(scene, who) * each).max(0).min(most), || {
            format!("{} × {each}, at most {most}", spare_will_words(scene, who))
        });
    }
}

/// The morale below which a combatant breaks.
#[inline(always)]
pub fn flee_threshold<R: Recorder>(scene: &Scene, who: Who) -> Sum<R> {
    let mut threshold = Sum::default();
    threshold.add("base", scene[who].traits.flee_threshold, || {
        let tag = tags::flee_threshold(&scene.encounter[who].tags, scene.rules());
        tag.map_or("default".into(), |(tag, _)| format!("tag {tag}"))
    });
    threshold.resolve(scene, who);
    threshold.at_least(0);
    threshold
}

#[inline(always)]
pub fn is_broken(scene: &Scene, who: Who) -> bool {
    scene[who].morale < flee_threshold::<()>(scene, who).value
}
