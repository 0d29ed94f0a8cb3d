//! Who may step in front of a blow, and with what chance.

use super::{
    Between, Fault, Recorder, StateTerms, Sum, average, custom, factor, percent_of, spare_will,
    spare_will_words, stat,
};
use crate::model::Number::*;
use crate::model::State::*;
use crate::model::{Fighter, FormulaKind, Hook, Modifier, Scene, Stat, TagsId, Who, tags};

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
    #[error("forbidden to")]
    Forbidden,
}

/// Whether its allies step in for it as for the player.
#[inline]
fn is_covered(target: &Fighter) -> bool {
    target.traits.player || target.has(Hook::Covered)
}

/// Whether anyone at all may intercept for this target.
#[inline]
pub fn is_screened(target: &Fighter) -> bool {
    is_covered(target) || target.is(Backline)
}

#[inline]
pub fn eligibility(scene: &Scene, ally: Who, target: Who) -> Result<(), Ineligible> {
    let unless = |holds: bool, reason| if holds { Ok(()) } else { Err(reason) };
    unless(ally != target, Ineligible::Itself)?;
    let may = || !scene.is_forbidden_to_intercept(ally);
    let (ally, target) = (&scene[ally], &scene[target]);
    unless(ally.is_fighting(), Ineligible::Gone)?;
    unless(ally.side == target.side, Ineligible::OtherSide)?;
    unless(ally.zone == target.zone, Ineligible::Elsewhere)?;
    unless(is_screened(target), Ineligible::Unscreened)?;
    unless(!ally.is(Fleeing), Ineligible::Fleeing)?;
    unless(ally.is(Engaged) || is_covered(target), Ineligible::NotEngaged)?;
    unless(may(), Ineligible::Forbidden)
}

/// Against a plain attack.
pub fn chance<R: Recorder>(scene: &Scene, ally: Who, target: Who) -> Result<Sum<R>, Fault> {
    chance_against(scene, ally, target, TagsId::ATTACK)
}

#[inline(always)]
pub fn chance_against<R: Recorder>(
    scene: &Scene,
    ally: Who,
    target: Who,
    tags: TagsId,
) -> Result<Sum<R>, Fault> {
    if scene[ally].is(Fleeing) {
        let mut never = Sum::default();
        never.add("FLEEING", 0, || "never intercepts".into());
        return Ok(never);
    }
    let mut chance =
        custom::or(scene, FormulaKind::InterceptChance, [ally, target], &mut average, || {
            scored(scene, ally)
        })?;
    let numbers = scene.constants();
    chance.add_if(scene[target].is(Protected), "target PROTECTED", numbers[InterceptionProtected]);
    chance.modify(
        scene,
        Modifier::InterceptChance,
        Between::new(scene, ally, target, tags),
        &mut average,
    )?;
    chance.clamp(numbers[InterceptionMin], numbers[InterceptionMax]);
    Ok(chance)
}

#[inline(always)]
fn scored<R: Recorder>(scene: &Scene, who: Who) -> Sum<R> {
    const STANCE: StateTerms =
        StateTerms::own(&[(OffBalance, InterceptionOffBalance), (Guarded, InterceptionGuarded)]);

    let (ally, numbers) = (&scene[who], scene.constants());
    let mut chance = Sum::base(numbers[InterceptionBase]);
    chance.add("reaction", percent_of(ally.stats.instinct, numbers[InterceptionReaction]), || {
        format!("{} × {}", stat(scene, who, Stat::Instinct), factor(numbers[InterceptionReaction]))
    });
    let composure = numbers[InterceptionComposure];
    chance.add("composure", percent_of(spare_will(scene, who).max(0), composure), || {
        format!("{} × {}", spare_will_words(scene, who), factor(composure))
    });
    chance.health(ally, numbers[InterceptionHealth]);
    if is_critical(scene, who) {
        chance.add("critical HP", numbers[InterceptionCritical], || {
            format!("under {}%", numbers[InterceptionCriticalHp])
        });
    }
    chance.morale(ally, numbers[InterceptionMorale], numbers);
    chance.states(&STANCE, ally.states, numbers);
    chance.add_nonzero("role", ally.traits.role_bonus.into(), || {
        tags::role_bonus(&scene.encounter[who].tags, scene.rules())
            .map_or("", |(tag, _)| tag)
            .into()
    });
    chance.clamp(numbers[InterceptionMin], numbers[InterceptionMax]);
    chance
}

/// Whether it is so badly hurt that it is far less likely to step in.
pub fn is_critical(scene: &Scene, who: Who) -> bool {
    scene[who].is_under(scene.constants()[InterceptionCriticalHp])
}
