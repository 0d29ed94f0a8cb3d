//! The chance to hit, and the damage of a blow.

use super::{Between, Fault, Frame, Recorder, Roller, StateTerms, Sum, average, custom, defense};
use crate::expr::{Expr, Given};
use crate::model::Number::*;
use crate::model::State::*;
use crate::model::{FormulaKind, Modifier, Scene, Stat, TagsId, Who};

/// An attack as it is aimed.
#[derive(Clone, Copy)]
pub struct Strike<'a> {
    pub attacker: Who,
    pub target: Who,
    pub tags: TagsId,
    /// What an `attack` effect changes about it.
    pub deed: Option<&'a AttackDeed<'a>>,
    /// Whether the scene is known to have no content, which spares the look for holders.
    pub skips_content: bool,
}

pub struct AttackDeed<'a> {
    pub frame: &'a Frame,
    pub damage: &'a Option<Expr>,
    pub hit_bonus: &'a Option<Expr>,
}

impl<'a> Strike<'a> {
    /// That of an `attack` effect.
    pub fn by(deed: &'a AttackDeed<'a>, target: Who, tags: TagsId) -> Self {
        Self { tags, deed: Some(deed), ..Self::plain(deed.frame.own, target) }
    }

    /// That of the plain action.
    pub fn plain(attacker: Who, target: Who) -> Self {
        Self { attacker, target, tags: TagsId::ATTACK, deed: None, skips_content: false }
    }

    #[inline(always)]
    fn between(&self, scene: &Scene, own: Who, other: Who) -> Between {
        let between = Between::new(scene, own, other, self.tags);
        if self.skips_content { between.without_holders() } else { between }
    }
}

#[inline(always)]
pub fn hit<R: Recorder>(scene: &Scene, strike: Strike) -> Result<Sum<R>, Fault> {
    const TARGET: StateTerms = StateTerms::target(&[
        (Backline, HitTargetBackline),
        (Exposed, HitTargetExposed),
        (OffBalance, HitTargetOffBalance),
        (Fleeing, HitTargetFleeing),
    ]);

    let (Strike { attacker, target, deed, .. }, numbers) = (strike, scene.constants());
    let (own, other) = (&scene[attacker], &scene[target]);
    let (aim, evasion) =
        (strike.between(scene, attacker, target), strike.between(scene, target, attacker));
    let mut chance =
        custom::or(scene, FormulaKind::HitChance, [attacker, target], &mut average, || {
            let mut chance = Sum::base(numbers[HitBase]);
            chance.stat("aim", scene, attacker, Stat::Instinct, numbers[HitPerInstinct]);
            chance.stat("evasion", scene, target, Stat::Instinct, numbers[HitPerTargetInstinct]);
            chance
        })?;
    chance.add_if(other.is(Engaged), "target ENGAGED", numbers[HitTargetEngaged]);
    chance.states(&TARGET, other.states, numbers);
    chance.add_if(own.is(OffBalance), "attacker OFF_BALANCE", numbers[HitOffBalance]);
    chance.spends(scene, |spend| spend.chance_bonus);
    if let Some(AttackDeed { frame, hit_bonus: Some(bonus), .. }) = deed {
        let context = frame.context(scene, target);
        let term = frame.whole_in(&context, "hitBonus", bonus, &mut average)?;
        chance.add_deed(frame, term, bonus, &context);
    }
    chance.modify(scene, Modifier::HitChance, aim, &mut average)?;
    chance.modify(scene, Modifier::Evasion, evasion, &mut average)?;
    chance.clamp(numbers[HitMin], numbers[HitMax]);
    Ok(chance)
}

/// Damage as it reaches its victim.
pub struct Blow<R> {
    pub damage: Sum<R>,
    /// What the victim's guard took off.
    pub guarded: i32,
    /// What its statuses took off, at a stack a point.
    pub shielded: i32,
}

/// The blow as it lands on `victim`, who is the target or an interceptor.
#[inline(always)]
pub fn blow<R: Recorder>(
    scene: &Scene,
    strike: Strike,
    victim: Who,
    roll: Roller,
) -> Result<Blow<R>, Fault> {
    const VICTIM: StateTerms = StateTerms::new(
        "victim ",
        &[(Exposed, DamageVictimExposed), (OffBalance, DamageVictimOffBalance)],
    );

    let (Strike { attacker, target, deed, .. }, numbers) = (strike, scene.constants());
    let (own, taker, is_isolated) = (&scene[attacker], &scene[victim], scene[target].is(Isolated));
    let (dealt, taken) =
        (strike.between(scene, attacker, victim), strike.between(scene, victim, attacker));
    let mut damage = match deed {
        Some(AttackDeed { frame, damage: Some(expr), .. }) => {
            let mut context = frame.context(scene, victim);
            if expr.reads(Given::Base) {
                context.given[Given::Base] = base::<()>(scene, strike, roll)?.value;
            }
            let mut damage = Sum::default();
            damage.add_deed(
                frame,
                frame.whole_in(&context, "damage", expr, roll)?.max(0),
                expr,
                &context,
            );
            damage
        }
        _ => base(scene, strike, roll)?,
    };
    damage.add_if(own.is(Backline), "attacker BACKLINE", numbers[DamageBackline]);
    damage.add_if(is_isolated, "target ISOLATED", numbers[DamageTargetIsolated]);
    damage.spends(scene, |spend| spend.damage_bonus);
    damage.modify(scene, Modifier::DamageDealt, dealt, roll)?;
    damage.at_least(numbers[DamageMin]);

    let mut guarded = 0;
    if taker.is(Guarded) {
        let (raw, percent) = (damage.value, defense::guard::<()>(scene, victim).value);
        let through = (i64::from(raw) * i64::from(100 - percent) / 100) as i32;
        guarded = raw - through.max(numbers[DamageMin]);
        damage.add("victim GUARDED", -guarded, || format!("{percent}% off {raw}"));
    }
    damage.states(&VICTIM, taker.states, numbers);
    let shielded = damage.receive(scene, taken, roll)?;
    Ok(Blow { damage, guarded, shielded })
}

#[inline(always)]
fn base<R: Recorder>(
    scene: &Scene,
    Strike { attacker, target, .. }: Strike,
    roll: Roller,
) -> Result<Sum<R>, Fault> {
    custom::or(scene, FormulaKind::Damage, [attacker, target], roll, || {
        let mut damage = Sum::default();
        damage.stat("strength", scene, attacker, Stat::Vigor, scene.constants()[DamagePerVigor]);
        damage
    })
}

impl<R: Recorder> Sum<R> {
    /// The victim's part in any damage. Returns what its statuses absorbed.
    #[inline(always)]
    pub(super) fn receive(
        &mut self,
        scene: &Scene,
        between: Between,
        roll: Roller,
    ) -> Result<i32, Fault> {
        self.modify(scene, Modifier::DamageTaken, between, roll)?;
        self.at_least(0);
        self.resist(scene, between);
        Ok(self.absorb(scene, between))
    }
}
