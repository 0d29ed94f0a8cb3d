//! The chance to hit, and the damage of a blow.

use super::{Fault, Recorder, StateTerms, Sum, custom, defense, stat};
use crate::model::State::*;
use crate::model::{FormulaKind, Scene, Stat, Who};

#[inline(always)]
pub fn hit<R: Recorder>(scene: &Scene, attacker: Who, target: Who) -> Result<Sum<R>, Fault> {
    static TARGET: StateTerms = StateTerms::target(&[
        (Engaged, 5),
        (Backline, -10),
        (Exposed, 20),
        (OffBalance, 10),
        (Fleeing, 10),
    ]);
    static ATTACKER: StateTerms = StateTerms::new("attacker ", &[(OffBalance, -15)]);

    let mut chance = custom::or(scene, FormulaKind::HitChance, attacker, target, || {
        let mut chance = Sum::base(50);
        chance.stat("aim", scene, attacker, Stat::Instinct, 5);
        chance.stat("evasion", scene, target, Stat::Instinct, -3);
        chance
    })?;
    chance.states(&TARGET, scene[target].states);
    chance.states(&ATTACKER, scene[attacker].states);
    chance.spends(scene, |spend| spend.chance_bonus);
    chance.clamp(5, 95);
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
    static VICTIM: StateTerms = StateTerms::new("victim ", &[(Exposed, 2), (OffBalance, 1)]);

    let mut damage = custom::or(scene, FormulaKind::Damage, attacker, target, || {
        let mut damage = Sum::default();
        damage.add("strength", scene[attacker].stats.vigor, || stat(scene, attacker, Stat::Vigor));
        damage
    })?;
    damage.add_if(scene[attacker].is(Backline), "attacker BACKLINE", -1);
    damage.add_if(scene[target].is(Isolated), "target ISOLATED", 2);
    damage.spends(scene, |spend| spend.damage_bonus);
    damage.at_least(1);

    let mut absorbed = 0;
    if scene[victim].is(Guarded) {
        let (raw, percent) = (damage.value, defense::guard::<()>(scene, victim).value);
        let through = (i64::from(raw) * i64::from(100 - percent) / 100).max(1) as i32;
        absorbed = raw - through;
        damage.add("victim GUARDED", -absorbed, || format!("{percent}% off {raw}"));
    }
    damage.states(&VICTIM, scene[victim].states);
    Ok(Blow { damage, absorbed })
}
