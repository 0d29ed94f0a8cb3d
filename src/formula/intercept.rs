//! Who may step in front of a blow, and with what chance.

use super::{Fault, Recorder, StateTerms, Sum, custom, stat};
use crate::model::State::*;
use crate::model::{Fighter, FormulaKind, Scene, Stat, Who, tags};

/// Below this percentage of its HP, an ally's interception is heroic.
pub const HEROIC_HP: i32 = 30;
/// Below this percentage of its HP, an ally is far less likely to step in.
pub const CRITICAL_HP: i32 = 25;

/// Why a combatant does not roll to intercept for a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ineligible {
    #[error("is the target")]
    Itself,
    #[error("out of the fight")]
    Gone,
    #[error("of another side")]
    OtherSide,
    #[error("in another zone")]
    Elsewhere,
    #[error("target is neither the player nor BACKLINE")]
    Unscreened,
    #[error("FLEEING")]
    Fleeing,
    #[error("not ENGAGED")]
    NotEngaged,
}

/// Whether anyone at all may intercept for this target.
pub fn is_screened(target: &Fighter) -> bool {
    target.traits.player || target.is(Backline)
}

#[inline]
pub fn eligibility(scene: &Scene, ally: Who, target: Who) -> Result<(), Ineligible> {
    let unless = |holds: bool, reason| if holds { Ok(()) } else { Err(reason) };
    unless(ally != target, Ineligible::Itself)?;
    let (ally, target) = (&scene[ally], &scene[target]);
    unless(ally.is_fighting(), Ineligible::Gone)?;
    unless(ally.side == target.side, Ineligible::OtherSide)?;
    unless(ally.zone == target.zone, Ineligible::Elsewhere)?;
    unless(is_screened(target), Ineligible::Unscreened)?;
    unless(!ally.is(Fleeing), Ineligible::Fleeing)?;
    unless(ally.is(Engaged) || target.traits.player, Ineligible::NotEngaged)
}

#[inline(always)]
pub fn chance<R: Recorder>(scene: &Scene, ally: Who, target: Who) -> Result<Sum<R>, Fault> {
    if scene[ally].is(Fleeing) {
        let mut never = Sum::default();
        never.add("FLEEING", 0, || "never intercepts".into());
        return Ok(never);
    }
    let mut chance =
        custom::or(scene, FormulaKind::InterceptChance, ally, target, || scored(scene, ally))?;
    chance.add_if(scene[target].is(Protected), "target PROTECTED", 15);
    chance.clamp(5, 90);
    Ok(chance)
}

#[inline(always)]
fn scored<R: Recorder>(scene: &Scene, who: Who) -> Sum<R> {
    static STANCE: StateTerms = StateTerms::own(&[(OffBalance, -10), (Guarded, 8)]);

    let ally = &scene[who];
    let mut chance = Sum::base(8);
    chance.add("reaction", ally.stats.instinct * 5 / 2, || {
        format!("{} × 2.5", stat(scene, who, Stat::Instinct))
    });
    chance.add("composure", (ally.stats.will - 3).max(0) * 3 / 2, || {
        format!("({} - 3) × 1.5", stat(scene, who, Stat::Will))
    });
    chance.add("health", ally.hp_share(8), || format!("HP {}/{} × 8", ally.hp, ally.max_hp));
    if ally.is_under(CRITICAL_HP) {
        chance.add("critical HP", -15, || format!("under {CRITICAL_HP}%"));
    }
    chance.add("morale", ((ally.morale - 50) * 15).div_euclid(100), || {
        format!("({} - 50) × 0.15", ally.morale)
    });
    chance.states(&STANCE, ally.states);
    chance.add_nonzero("role", ally.traits.role_bonus, || {
        tags::role_bonus(&scene.encounter[who].tags).map_or("", |(tag, _)| tag).into()
    });
    chance.clamp(5, 90);
    chance
}
