//! Morale shifts, will's mitigation of them, and the threshold of flight.

use super::{Recorder, Sum, stat};
use crate::model::{Scene, Stat, Trigger, Who, limits, tags};

/// The most morale that defeats can cost one combatant in one tick.
pub const CAP_PER_TICK: i32 = 20;
/// With no ally left, this much morale or less means a rout.
pub const ROUT_MORALE: i32 = 20;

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
    let (raw, mitigated, capped) = match cause {
        Cause::Miss => (-2, false, false),
        Cause::Damage { .. } => (-5, true, false),
        Cause::GuardAbsorb => (3, false, false),
        Cause::KilledEnemy => (8, true, false),
        Cause::EnemyDefeated => (5, true, false),
        Cause::AllyDefeated => (-12, true, true),
        Cause::Rout => (-10, false, true),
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
        delta
            .add("wound", -(20 * damage / hp_before), || format!("20 × {damage} / {hp_before} HP"));
    }
    if mitigated {
        let will = fighter.stats.will;
        delta.add("mitigated", mitigate(delta.value, will) - delta.value, || {
            format!("{}: × {}", stat(scene, who, Stat::Will), f64::from(tenths_felt(will)) / 10.0)
        });
    }
    let mut grief = 0;
    if capped {
        delta.add("capped", (fighter.grief - CAP_PER_TICK - delta.value).max(0), || {
            format!("{} of {CAP_PER_TICK} lost before, this tick", fighter.grief)
        });
        grief = (-delta.value).max(0);
    }
    let after =
        (fighter.morale + delta.value).clamp(*limits::MORALE.start(), *limits::MORALE.end());
    delta.adjust("clamp", after - fighter.morale, || format!("morale stops at {after}"));
    Shift { delta, grief }
}

/// Will's share of a shift, with halves rounded up.
pub fn mitigate(raw: i32, will: i32) -> i32 {
    (raw * tenths_felt(will) + 5).div_euclid(10)
}

fn tenths_felt(will: i32) -> i32 {
    (13 - will).max(3)
}

impl<R: Recorder> Sum<R> {
    /// Takes off what will does against the urge to run.
    #[inline(always)]
    pub fn steady(&mut self, scene: &Scene, who: Who) {
        self.add_nonzero("resolve", -((scene[who].stats.will - 3) * 3).clamp(0, 10), || {
            format!("({} - 3) × 3, at most 10", stat(scene, who, Stat::Will))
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
    threshold.steady(scene, who);
    threshold.at_least(0);
    threshold
}

#[inline(always)]
pub fn is_broken(scene: &Scene, who: Who) -> bool {
    scene[who].morale < flee_threshold::<()>(scene, who).value
}
