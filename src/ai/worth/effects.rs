//! What an action or a trigger is worth: the sum of its prospects.
//!
//! Prospects seldom depend on more than the stances of those concerned: their stats, tags, holders
//! and states. Such prospects are worked out once for an encounter, and only valued on each turn.

use super::prospects::{self, Deeds};
use super::{Estimator, Mark};
use crate::ai::account::Notes;
use crate::formula::{Fault, Frame};
use crate::model::{AbilityId, At, Concerned, Effect, Group, Key, Mixed, Prospect, Prospects, Who};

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

/// The actor's plain attack or an ability of its, ready to be tried on one target after another.
#[derive(Clone, Copy)]
pub struct Attempt {
    ability: Option<AbilityId>,
    key: Key,
}

impl Estimator<'_> {
    #[inline(always)]
    pub fn attempt(&self, ability: Option<AbilityId>) -> Attempt {
        let number = ability.map_or(0, |ability| ability.index() as u64 + 1);
        Attempt { ability, key: Key::START.with(self.stance ^ number << 32) }
    }

    /// What an attempt is worth on one target.
    #[inline(always)]
    pub fn on(&self, attempt: Attempt, target: Who, notes: &mut impl Notes) -> f32 {
        let (mark, is_own) = (self.mark(target), attempt.ability.is_some() && target == self.actor);
        let key = if is_own { attempt.key } else { attempt.key.and(mark.own.stance()) };
        match self.memo.at_hand(key) {
            Some(Some(known)) => self.value(known, mark, [self.actor, target], Weight::FULL, notes),
            _ => self.not_at_hand(key, attempt.ability, target, notes),
        }
    }

    #[cold]
    fn not_at_hand(
        &self,
        key: Key,
        ability: Option<AbilityId>,
        target: Who,
        notes: &mut impl Notes,
    ) -> f32 {
        let (scene, actor) = (self.scene, self.actor);
        let (deeds, frame) = match ability.map(|id| (id, &self.content[id])) {
            None => (Deeds::Attack, Frame::of(actor)),
            Some((id, ability)) => {
                let at = At::of(scene, ability.aim, target);
                (Deeds::All(&ability.effects), Frame::ability(scene, actor, id, at))
            }
        };
        self.checked(self.kept(key, deeds, &frame, target, Weight::FULL, notes))
    }

    /// What a trigger's effects are worth. The frame is that of their `bearer`.
    #[inline(always)]
    pub(super) fn answer(
        &self,
        effects: &[Effect],
        bearer: Mark,
        frame: impl Fn() -> Frame,
        weight: Weight,
    ) -> f32 {
        let Frame { own, other, .. } = frame();
        // The encounter owns both the effects and the table, so an address names them.
        let key = self.key(&frame()).with(effects.as_ptr().addr() as u64);
        match self.memo.at_hand(key) {
            Some(Some(known)) => self.value(known, bearer, [own, other], weight, &mut ()),
            _ => self.kept(key, Deeds::All(effects), &frame(), own, weight, &mut ()).unwrap_or(0.0),
        }
    }

    /// A hash of what a frame's names stand for.
    #[inline(always)]
    fn key(&self, &Frame { own, other, source, stacks, amount, .. }: &Frame) -> Key {
        let given = u64::from(stacks as u32) << 32 | u64::from(amount as u32);
        let mut key = Key::START.with(self[own].stance()).with(given);
        if other != own {
            key = key.with(self[other].stance());
        }
        if source != own {
            key = key.with(self[source].stance() ^ (1 + u64::from(source == other)) << 32);
        }
        key
    }

    /// What any effects are worth. `default` are the targets of one that has no `to`.
    #[inline(never)]
    pub(super) fn effects(
        &self,
        effects: &[Effect],
        frame: &Frame,
        default: Group,
        weight: Weight,
        notes: &mut impl Notes,
    ) -> f32 {
        let mut worth = 0.0;
        for (index, effect) in effects.iter().enumerate() {
            let each = self.effect(effect, frame, default, weight, notes);
            // Only the first of an action meets the scene as it is. Another's fault is imagined.
            worth += if index == 0 && weight.depth == 0 {
                self.checked(each)
            } else {
                each.unwrap_or(0.0)
            };
        }
        worth
    }

    #[inline(never)]
    fn effect(
        &self,
        effect: &Effect,
        frame: &Frame,
        default: Group,
        weight: Weight,
        notes: &mut impl Notes,
    ) -> Result<f32, Fault> {
        let (targets, times) = prospects::targets(self.scene, frame, effect, default)?;
        let key = self.key(frame).with(std::ptr::from_ref(effect).addr() as u64);
        let (weight, mut worth) = (Weight { likelihood: weight.likelihood * times, ..weight }, 0.0);
        for target in targets.members() {
            let roles = u64::from(target == frame.own) | u64::from(target == frame.other) << 1;
            let (mark, who) = (self.mark(target), [frame.own, frame.other]);
            let key = key.with(mark.own.stance() ^ roles << 32);
            worth += match self.memo.at_hand(key) {
                Some(Some(known)) => self.value(known, mark, who, weight, notes),
                _ => self.kept(key, Deeds::One(effect), frame, target, weight, notes)?,
            };
        }
        Ok(worth)
    }

    /// By the prospects that are kept under a key or, if they cannot be, by a fresh forecast.
    #[cold]
    fn kept(
        &self,
        key: Key,
        deeds: Deeds,
        frame: &Frame,
        target: Who,
        weight: Weight,
        notes: &mut impl Notes,
    ) -> Result<f32, Fault> {
        let make = || self.memo.get_or_make(key, || self.steady_prospects(deeds, frame, target));
        if let Some(Some(known)) = self.memo.at_hand(key).or_else(make) {
            return Ok(self.value(
                known,
                self.mark(target),
                [frame.own, frame.other],
                weight,
                notes,
            ));
        }
        // Of several effects, or on several targets, some prospects may be kept all the same.
        if let Deeds::All(effects) = deeds
            && !matches!(effects, [only] if only.is_direct())
        {
            return Ok(self.effects(effects, frame, Group::of(target), weight, notes));
        }
        let mut worth = 0.0;
        deeds.forecast(self.scene, frame, target, &mut |who, prospect| {
            worth += self.any_prospect(who, &prospect, frame.own, weight, notes)
        })?;
        Ok(worth)
    }

    #[inline(always)]
    fn value(
        &self,
        known: &Prospects,
        target: Mark,
        [own, other]: [Who; 2],
        weight: Weight,
        notes: &mut impl Notes,
    ) -> f32 {
        match *known {
            Prospects::Only(wound) => self.damage(target, wound, weight, notes),
            Prospects::Mixed(ref mixed) => self.mixed(mixed, target.who, own, other, weight, notes),
        }
    }

    #[inline(never)]
    fn mixed(
        &self,
        mixed: &Mixed,
        target: Who,
        own: Who,
        other: Who,
        weight: Weight,
        notes: &mut impl Notes,
    ) -> f32 {
        let worth =
            mixed.wound.map_or(0.0, |wound| self.damage(self.mark(target), wound, weight, notes));
        let who = |concerned| match concerned {
            Concerned::Target => target,
            Concerned::Own => own,
            Concerned::Other => other,
        };
        if let [(concerned, ref only)] = mixed.others[..] {
            return worth + self.prospect(who(concerned), only, own, weight, notes);
        }
        std::hint::cold_path();
        mixed.others.iter().fold(worth, |worth, &(concerned, ref each)| {
            worth + self.any_prospect(who(concerned), each, own, weight, notes)
        })
    }

    #[inline(never)]
    fn any_prospect(
        &self,
        who: Who,
        prospect: &Prospect,
        source: Who,
        weight: Weight,
        notes: &mut impl Notes,
    ) -> f32 {
        self.prospect(who, prospect, source, weight, notes)
    }
}
