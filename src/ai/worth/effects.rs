//! What an action or a trigger is worth: the sum of its prospects.
//!
//! Prospects seldom depend on more than the stances of those concerned: their stats, tags, holders
//! and states. Such prospects are worked out once for an encounter, and only valued on each turn.

use super::Estimator;
use super::prospects::{self, Forecaster, Path};
use crate::ai::account::Notes;
use crate::expr::Subject;
use crate::formula::{Fault, Frame};
use crate::model::{AbilityId, At, Effect, Group, Key, Prospect, Prospects, Who, limits};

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
pub struct Doing<'a> {
    pub effect: Option<&'a Effect>,
    pub frame: &'a Frame,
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
        let mut add = |effect: &Effect| {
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
            Ok(())
        };
        for (index, effect) in effects.iter().enumerate() {
            // Only the first of an action meets the scene as it is. Another's fault is imagined.
            add(effect).or_else(|fault| {
                if index == 0 && weight.depth == 0 { Err(fault) } else { Ok(()) }
            })?;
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

    pub(super) fn forecast(
        &self,
        Doing { effect, frame, .. }: Doing,
        target: Who,
        each: &mut dyn FnMut(Who, Prospect) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut forecaster =
            Forecaster { scene: self.scene, each, left: limits::EFFECTS_IN_A_TURN };
        match effect {
            Some(effect) => forecaster.effect(effect, frame, target, Path::SURE),
            None => forecaster.attack(frame.own, target),
        }
    }
}
