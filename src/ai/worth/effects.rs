//! What an action or a trigger is worth: the sum of its prospects.
//!
//! Prospects seldom depend on more than the stances of those concerned: their stats, tags, holders
//! and states. Such prospects are worked out once for an encounter, and only valued on each turn.

use super::Estimator;
use super::prospects::{self, Forecaster, Path};
use crate::ai::account::Notes;
use crate::expr::{FormulaKind, Subject};
use crate::formula::{Fault, Frame};
use crate::model::{AbilityId, At, Effect, Group, Hook, Key, Prospect, Prospects, Upshot, Who};

/// How much prospects count.
#[derive(Clone, Copy)]
pub struct Weight {
    /// How often they will come, from 0 up.
    pub likelihood: f32,
    /// How many statuses deep they are.
    pub depth: u8,
}

impl Weight {
    pub const FULL: Self = Self { likelihood: 1.0, depth: 0 };
}

/// The actor's plain attack, or an ability of its that is one direct effect, ready to be tried on
/// one target after another.
#[derive(Clone, Copy)]
pub struct Attempt {
    ability: Option<AbilityId>,
    key: Key,
}

/// An effect in its frame or, without one, the plain attack.
#[derive(Clone, Copy)]
struct Doing<'a> {
    effect: Option<&'a Effect>,
    frame: &'a Frame,
    weight: Weight,
}

impl Estimator<'_> {
    #[inline(always)]
    pub fn attempt(&self, ability: Option<AbilityId>) -> Attempt {
        let number = ability.map_or(0, |ability| ability.index() as u64 + 1);
        Attempt { ability, key: Key::START.with(self.scene[self.actor].stance() ^ number << 32) }
    }

    /// What an attempt is worth on one target.
    #[inline(always)]
    pub fn on(&self, attempt: Attempt, target: Who, notes: &mut impl Notes) -> Result<f32, Fault> {
        let key =
            attempt.key.with(self.scene[target].stance() ^ u64::from(target == self.actor) << 32);
        let Some(Some(known)) = self.profiles.prospects.at_hand(key) else {
            return self.not_at_hand(key, attempt.ability, target, notes);
        };
        self.value(known, [self.actor, target, target], Weight::FULL, notes)
    }

    #[cold]
    fn not_at_hand(
        &self,
        key: Key,
        ability: Option<AbilityId>,
        target: Who,
        notes: &mut impl Notes,
    ) -> Result<f32, Fault> {
        let (scene, content) = (self.scene, self.scene.content());
        let frame = &match ability {
            None => Frame::of(self.actor),
            Some(id) => Frame::ability(scene, self.actor, id, At::One(target)),
        };
        let effect = ability.map(|id| &content[id].effects[0]);
        self.kept(key, Doing { effect, frame, weight: Weight::FULL }, target, notes)
    }

    /// What any effects are worth. `default` are the targets of one that has no `to`.
    pub(super) fn effects(
        &self,
        effects: &[Effect],
        frame: &Frame,
        default: &Group,
        weight: Weight,
        notes: &mut impl Notes,
    ) -> Result<f32, Fault> {
        let (scene, &Frame { own, other, source, stacks, amount, .. }) = (self.scene, frame);
        let part =
            |who| scene[who].stance() ^ u64::from(who == own) << 32 ^ u64::from(who == other) << 33;
        let given = u64::from(stacks as u32) << 32 | u64::from(amount as u32);
        let key =
            Key::START.with(given).with(scene[own].stance()).with(part(other)).with(part(source));
        let mut worth = 0.0;
        for effect in effects {
            let (targets, times) = match effect.is_direct() {
                true => (*default, 1.0),
                false => prospects::targets(scene, frame, effect, *default)?,
            };
            // The encounter owns both the effect and the table, so an address names it.
            let key = key.with(std::ptr::from_ref(effect).addr() as u64);
            let weight = Weight { likelihood: weight.likelihood * times, ..weight };
            for target in targets.iter() {
                let key = key.with(part(target));
                worth += match self.profiles.prospects.at_hand(key) {
                    Some(Some(known)) => self.value(known, [own, other, target], weight, notes)?,
                    _ => self.kept(
                        key,
                        Doing { effect: Some(effect), frame, weight },
                        target,
                        notes,
                    )?,
                };
            }
        }
        Ok(worth)
    }

    /// By the prospects that are kept under a key or, if they cannot be, by a fresh forecast.
    #[cold]
    fn kept(
        &self,
        key: Key,
        doing: Doing,
        target: Who,
        notes: &mut impl Notes,
    ) -> Result<f32, Fault> {
        let Doing { frame: &Frame { own, other, .. }, weight, .. } = doing;
        if let Some(Some(known)) =
            self.profiles.prospects.get_or_make(key, || self.steady_prospects(doing, target))
        {
            return self.value(known, [own, other, target], weight, notes);
        }
        let mut worth = 0.0;
        self.forecast(doing, target, &mut |who, prospect| {
            self.prospect(who, &prospect, own, weight, notes).map(|each| worth += each)
        })?;
        Ok(worth)
    }

    #[inline(always)]
    fn value(
        &self,
        known: &Prospects,
        [own, other, target]: [Who; 3],
        weight: Weight,
        notes: &mut impl Notes,
    ) -> Result<f32, Fault> {
        let mut worth = 0.0;
        if known.damage > 0 {
            worth = self.damage(target, known.damage, known.likelihood, weight, notes);
        }
        for (subject, prospect) in &known.others {
            let who = match subject {
                Subject::Target => target,
                Subject::Other => other,
                Subject::Own | Subject::Source => own,
            };
            worth += self.prospect(who, prospect, own, weight, notes)?;
        }
        Ok(worth)
    }

    /// The prospects on one target, if they hold for everyone in the same stances.
    fn steady_prospects(&self, doing: Doing, target: Who) -> Option<Prospects> {
        let (scene, &Frame { own, other, source, .. }) = (self.scene, doing.frame);
        let overrides = [FormulaKind::HitChance, FormulaKind::Damage]
            .map(|kind| scene.rules().overrides[kind as usize].as_ref());
        let is_steady =
            [own, other, source, target].iter().all(|&who| !scene[who].has(Hook::Unsteady))
                && doing.effect.is_none_or(prospects::is_steady)
                && overrides.into_iter().flatten().all(|own| own.is_steady());
        let (mut blow, mut others) = (None, is_steady.then(Vec::new)?);
        let keep = &mut |who, prospect: Prospect| {
            let Prospect { upshot, likelihood, after_damage } = prospect;
            match upshot {
                Upshot::Damage(damage)
                    if who == target
                        && blow.is_none()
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

    fn forecast(
        &self,
        Doing { effect, frame, .. }: Doing,
        target: Who,
        each: &mut dyn FnMut(Who, Prospect) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut forecaster = Forecaster { scene: self.scene, each };
        match effect {
            Some(effect) => forecaster.effect(effect, frame, target, Path::SURE),
            None => forecaster.attack(frame.own, target),
        }
    }
}
