//! Which prospects can be kept: those that follow from the stances of those concerned.
//!
//! The built-in chance to hit and damage read nothing else. If one of them comes to read HP, morale
//! or the zone, that must go into `Fighter::stance`.

use super::Estimator;
use super::prospects::Deeds;
use crate::expr::{Expr, FormulaKind};
use crate::formula::Frame;
use crate::model::{
    Applied, Concerned, Content, Deed, Effect, Hook, Mixed, Prospect, Prospects, Recipient, Upshot,
    Who, Wound,
};
use smallvec::SmallVec;

/// Whether an effect's prospects on one target follow from the stances of `self`, `other` and it.
fn is_steady(content: &Content, effect: &Effect) -> bool {
    let all = |exprs: &[&Option<Expr>]| exprs.iter().copied().flatten().all(Expr::is_steady);
    let deed = effect.deed.as_ref().is_none_or(|deed| match deed {
        Deed::Attack { damage, hit_bonus } => all(&[damage, hit_bonus]),
        Deed::Damage(amount) | Deed::Heal(amount) | Deed::Revive(amount) => amount.is_steady(),
        Deed::Add(amounts) => amounts.iter().all(|(_, amount)| amount.is_steady()),
        Deed::Apply { what: Applied::Status(status), stacks, duration } => {
            all(&[stacks, duration, &content[*status].worth])
        }
        Deed::Apply { duration, .. } => all(&[duration]),
        Deed::Remove { stacks, .. } => all(&[stacks]),
        Deed::Leave | Deed::Say(_) => true,
        Deed::Move(_) | Deed::Summon(_) => false,
    });
    deed && all(&[&effect.condition, &effect.chance])
        && are_steady(content, &effect.then)
        && are_steady(content, &effect.otherwise)
}

/// The same for a list of effects, which must also say steadily whom they fall on.
fn are_steady(content: &Content, effects: &[Effect]) -> bool {
    effects.iter().all(|effect| {
        matches!(effect.to[..], [] | [Recipient::Own | Recipient::Other])
            && effect.pick.is_none()
            && effect.times.iter().all(Expr::is_steady)
            && is_steady(content, effect)
    })
}

impl Estimator<'_> {
    /// The prospects on one target, if they hold for everyone in the same stances.
    pub(super) fn steady_prospects(
        &self,
        deeds: Deeds,
        frame: &Frame,
        target: Who,
    ) -> Option<Prospects> {
        let (scene, &Frame { own, other, source, .. }) = (self.scene, frame);
        let overrides = [FormulaKind::HitChance, FormulaKind::Damage]
            .map(|kind| scene.rules().overrides[kind as usize].as_ref());
        let holds = [own, source].iter().all(|&who| !scene[who].has(Hook::DealsUnsteadily))
            && [own, other, target].iter().all(|&who| !scene[who].has(Hook::TakesUnsteadily))
            && match deeds {
                Deeds::Attack => true,
                Deeds::All(effects) => are_steady(self.content, effects),
                Deeds::One(effect) => is_steady(self.content, effect),
            }
            && overrides.into_iter().flatten().all(|own| own.is_steady());
        let (mut wound, mut others) = (None, holds.then(SmallVec::new)?);
        let keep = &mut |who, prospect @ Prospect { upshot, likelihood, least_hp }| match upshot {
            Upshot::Damage(damage @ 1..)
                if who == target
                    && wound.is_none()
                    && others.is_empty()
                    && least_hp == 0
                    && likelihood <= 1.0 =>
            {
                wound = Some(Wound { damage: damage as f32, likelihood })
            }
            _ if who == target => others.push((Concerned::Target, prospect)),
            _ if who == own => others.push((Concerned::Own, prospect)),
            _ => others.push((Concerned::Other, prospect)),
        };
        deeds.forecast(scene, frame, target, keep).ok()?;
        Some(match wound {
            Some(wound) if others.is_empty() => Prospects::Only(wound),
            _ => Prospects::Mixed(Mixed { wound, others }),
        })
    }
}
