//! Which prospects can be kept: those that follow from the stances of those concerned.
//!
//! The built-in chance to hit and damage read nothing else. If one of them comes to read HP, morale
//! or the zone, that must go into `Fighter::stance`.

use super::Estimator;
use super::effects::Doing;
use crate::expr::{Expr, FormulaKind, Subject};
use crate::formula::Frame;
use crate::model::{Deed, Effect, Hook, Prospect, Prospects, Recipient, Upshot, Who};

/// Whether an effect's prospects on one target follow from the stances of `self`, `other` and it.
fn is_steady(effect: &Effect) -> bool {
    let all = |exprs: &[&Option<Expr>]| exprs.iter().copied().flatten().all(Expr::is_steady);
    let deed = effect.deed.as_ref().is_none_or(|deed| match deed {
        Deed::Attack { damage, hit_bonus } => all(&[damage, hit_bonus]),
        Deed::Damage(amount) | Deed::Heal(amount) | Deed::Revive(amount) => amount.is_steady(),
        Deed::Add(amounts) => amounts.iter().all(|(_, amount)| amount.is_steady()),
        Deed::Apply { stacks, duration, .. } => all(&[stacks, duration]),
        Deed::Remove { stacks, .. } => all(&[stacks]),
        Deed::Leave | Deed::Say(_) => true,
        Deed::Move(_) | Deed::Summon(_) => false,
    });
    let follows_steadily = |next: &Effect| {
        matches!(next.to[..], [] | [Recipient::Own | Recipient::Other])
            && next.pick.is_none()
            && all(&[&next.times])
            && is_steady(next)
    };
    deed && all(&[&effect.condition, &effect.chance])
        && effect.then.iter().chain(&effect.otherwise).all(follows_steadily)
}

impl Estimator<'_> {
    /// The prospects on one target, if they hold for everyone in the same stances.
    pub(super) fn steady_prospects(&self, doing: Doing, target: Who) -> Option<Prospects> {
        let (scene, &Frame { own, other, source, .. }) = (self.scene, doing.frame);
        let overrides = [FormulaKind::HitChance, FormulaKind::Damage]
            .map(|kind| scene.rules().overrides[kind as usize].as_ref());
        let holds = [own, other, source, target].iter().all(|&who| !scene[who].has(Hook::Unsteady))
            && doing.effect.is_none_or(is_steady)
            && overrides.into_iter().flatten().all(|own| own.is_steady());
        let (mut blow, mut others) = (None, holds.then(Vec::new)?);
        let keep = &mut |who, prospect: Prospect| {
            let Prospect { upshot, likelihood, after_damage } = prospect;
            match upshot {
                Upshot::Damage(damage)
                    if who == target
                        && blow.is_none()
                        && others.is_empty()
                        && after_damage.is_none()
                        && likelihood <= 1.0 =>
                {
                    blow = Some((damage, likelihood))
                }
                _ if who == target => others.push((Subject::Target, prospect)),
                _ if who == own => others.push((Subject::Own, prospect)),
                _ => others.push((Subject::Other, prospect)),
            }
            Ok(())
        };
        self.forecast(doing, target, keep).ok()?;
        let (damage, likelihood) = blow.unwrap_or_default();
        Some(Prospects { damage, likelihood, others: others.into() })
    }
}
