//! The chance to hit, and the damage of a blow.

use super::{Fault, Recorder, StateTerms, Sum, custom, defense};
use crate::model::Number::*;
use crate::model::State::*;
use crate::model::{FormulaKind, Scene, Stat, Who};

#[inline(always)]
pub fn hit<R: Recorder>(scene: &Scene, attacker: Who, target: Who) -> Result<Sum<R>, Fault> {
    const TARGET: StateTerms = StateTerms::target(&[
        (Engaged, HitTargetEngaged),
        (Backline, HitTargetBackline),
        (Exposed, HitTargetExposed),
        (OffBalance, HitTargetOffBalance),
        (Fleeing, HitTargetFleeing),
    ]);
    const ATTACKER: StateTerms = StateTerms::new("attacker ", &[(OffBalance, HitOffBalance)]);

    let numbers = scene.constants();
    let mut chance = custom::or(scene, FormulaKind::HitChance, attacker, target, || {
        let mut chance = Sum::base(numbers[HitBase]);
        chance.stat("aim", scene, attacker, Stat::Instinct, numbers[HitPerInstinct]);
        chance.stat("evasion", scene, target, Stat::Instinct, numbers[HitPerTargetInstinct]);
        chance
    })?;
    chance.states(&TARGET, scene[target].states, numbers);
    chance.states(&ATTACKER, scene[attacker].states, numbers);
    chance.spends(scene, |spend| spend.chance_bonus);
    chance.clamp(numbers[HitMin], numbers[HitMax]);
    Ok(chance)
}

pub struct Blow<R> {
    pub damage: Sum<R>,
    /// What the victim's guard took off.
    pub absorbed: i32,
}

/// The blow aimed at `target` as it lands on `victim`, who is the target or an interceptor.
#[inline(always)]
pub fn blow<R: Recorder>(
    scene: &Scene,
    attacker: Who,
    target: Who,
    victim: Who,
) -> Result<Blow<R>, Fault> {
    const VICTIM: StateTerms = StateTerms::new(
        "victim ",
        &[(Exposed, DamageVictimExposed), (OffBalance, DamageVictimOffBalance)],
    );

    let numbers = scene.constants();
    let mut damage = custom::or(scene, FormulaKind::Damage, attacker, target, || {
        let mut damage = Sum::default();
        damage.stat("strength", scene, attacker, Stat::Vigor, numbers[DamagePerVigor]);
        damage
    })?;
    damage.add_if(scene[attacker].is(Backline), "attacker BACKLINE", numbers[DamageBackline]);
    damage.add_if(scene[target].is(Isolated), "target ISOLATED", numbers[DamageTargetIsolated]);
    damage.spends(scene, |spend| spend.damage_bonus);
    damage.at_least(numbers[DamageMin]);

    let mut absorbed = 0;
    if scene[victim].is(Guarded) {
        let (raw, percent) = (damage.value, defense::guard::<()>(scene, victim).value);
        let through = (i64::from(raw) * i64::from(100 - percent) / 100) as i32;
        absorbed = raw - through.max(numbers[DamageMin]);
        damage.add("victim GUARDED", -absorbed, || format!("{percent}% off {raw}"));
    }
    damage.states(&VICTIM, scene[victim].states, numbers);
    Ok(Blow { damage, absorbed })
}
