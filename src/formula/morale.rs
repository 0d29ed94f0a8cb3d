//! Morale shifts, will's mitigation of them, and the threshold of flight.

use super::{
    Between, Fault, Recorder, Sum, average, factor, hundredth, spare_will, spare_will_words, stat,
};
use crate::model::Number::*;
use crate::model::{
    Constants, Fighter, Hook, Modifier, Moment, Scene, Stat, TagsId, Who, limits, tags,
};

const MOST: i64 = limits::FORMULA_VALUE as i64;

/// What shifts morale.
#[derive(Clone, Copy, Debug)]
pub enum MoraleCause {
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
    /// An `add` effect.
    Effect {
        change: i32,
    },
    /// A resource rule or, with no moment, a cost.
    Resource {
        change: i32,
        when: Option<Moment>,
    },
}

pub struct Shift<R> {
    /// The real change.
    pub delta: Sum<R>,
    pub morale: i32,
    /// What counts toward the cap, which is more than the loss if morale runs out.
    pub toward_cap: i32,
}

#[inline(always)]
pub fn shift<R: Recorder>(scene: &Scene, who: Who, cause: MoraleCause) -> Shift<R> {
    let numbers = scene.constants();
    let (raw, mitigated, capped) = match cause {
        MoraleCause::Miss => (numbers[MoraleMiss], false, false),
        MoraleCause::Damage { .. } => (numbers[MoraleDamage], true, false),
        MoraleCause::GuardAbsorb => (numbers[MoraleGuardAbsorb], false, false),
        MoraleCause::KilledEnemy => (numbers[MoraleKilledEnemy], true, false),
        MoraleCause::EnemyDefeated => (numbers[MoraleEnemyDefeated], true, false),
        MoraleCause::AllyDefeated => (numbers[MoraleAllyDefeated], true, true),
        MoraleCause::Rout => (numbers[MoraleRout], false, true),
        MoraleCause::Effect { change } => (change, false, false),
        MoraleCause::Resource { change, when } => {
            let from_defeat = matches!(when, Some(Moment::DefeatEnemy | Moment::AllyDefeated));
            (change, from_defeat, from_defeat)
        }
    };
    let fighter = &scene[who];
    let mut delta = Sum::<R>::default();
    delta.add("raw", raw, || match cause {
        MoraleCause::Resource { when: Some(when), .. } => format!("the pack's rule for {when}"),
        MoraleCause::Resource { when: None, .. } => "spent".into(),
        MoraleCause::Effect { .. } => {
            scene.cause.map_or("", |cause| cause.name(scene.content())).into()
        }
        _ => String::new(),
    });
    if let MoraleCause::Damage { damage, hp_before } = cause {
        delta.add(
            "wound",
            -(((numbers[MoraleWound] * damage) as u32 / hp_before as u32) as i32),
            || format!("{} × {damage} / {hp_before} HP", numbers[MoraleWound]),
        );
    }
    if mitigated {
        let will = fighter.stats.will;
        delta.add("mitigated", mitigate(delta.value, will, numbers) - delta.value, || {
            format!("{}: × {}", stat(scene, who, Stat::Will), factor(percent_felt(will, numbers)))
        });
    }
    let mut toward_cap = 0;
    if capped {
        let cap = numbers[MoraleDefeatCap];
        delta.add("capped", (fighter.memory.lost_to_defeats - cap - delta.value).max(0), || {
            format!("{} of {cap} lost before, this tick", fighter.memory.lost_to_defeats)
        });
        toward_cap = (-delta.value).max(0);
    }
    let after =
        (fighter.morale + delta.value).clamp(*limits::MORALE.start(), *limits::MORALE.end());
    delta.adjust("clamp", after - fighter.morale, || format!("morale stops at {after}"));
    Shift { delta, morale: after, toward_cap }
}

/// Will's share of a shift, with halves rounded up.
#[inline(always)]
pub fn mitigate(raw: i32, will: i32, numbers: &Constants) -> i32 {
    let hundredths = i64::from(raw) * i64::from(percent_felt(will, numbers));
    if !(-MOST..=MOST).contains(&hundredths) {
        std::hint::cold_path();
        return (hundredths + 50).div_euclid(100).clamp(-MOST, MOST) as i32;
    }
    hundredth(hundredths as i32 + 50)
}

#[inline]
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
pub fn flee_threshold<R: Recorder>(scene: &Scene, who: Who) -> Result<Sum<R>, Fault> {
    let mut threshold = Sum::default();
    threshold.add("base", scene[who].traits.flee_threshold.into(), || {
        let tag = tags::flee_threshold(&scene.encounter[who].tags, scene.rules());
        tag.map_or("default".into(), |(tag, _)| format!("tag {tag}"))
    });
    threshold.resolve(scene, who);
    threshold.modify(
        scene,
        Modifier::FleeThreshold,
        Between::new(scene, who, who, TagsId::NONE),
        &mut average,
    )?;
    threshold.at_least(0);
    Ok(threshold)
}

/// A morale with which it is sure not to break. Only a modifier raises the threshold of its tags.
#[inline(always)]
pub fn safe_from(own: &Fighter) -> i32 {
    if own.has(Hook::Modifies(Modifier::FleeThreshold)) {
        i32::MAX
    } else {
        own.traits.flee_threshold.into()
    }
}

#[inline(always)]
pub fn is_broken(scene: &Scene, who: Who) -> Result<bool, Fault> {
    let own = &scene[who];
    Ok(own.morale < safe_from(own) && own.morale < flee_threshold::<()>(scene, who)?.value)
}
