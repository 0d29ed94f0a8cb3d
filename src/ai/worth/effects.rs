//! What an action or a trigger is worth: the sum of its prospects.
//!
//! Prospects seldom depend on more than the stances of those concerned: their stats, tags, holders
//! and states. Such prospects are worked out once for an encounter, and only valued on each turn.

use super::{Estimator, Mark};
use super::prospects::{self, Forecaster, Path};
use crate::ai::account::Notes;
use crate::expr::Subject;
use crate::formula::{Fault, Frame};
use crate::model::{AbilityId, At, Effect, Group, Key, OtherProspects, Prospect, Prospects, Who, limits};
use enum_map::EnumMap;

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

/// What is done to one target.
#[derive(Clone, Copy)]
pub enum Deeds<'a> {
    Attack,
    /// It is their default target.
    All(&'a [Effect]),
    /// This falls on it, whatever its `to` says.
    One(&'a Effect),
}

#[derive(Clone, Copy)]
pub struct Doing<'a> {
    pub deeds: Deeds<'a>,
    pub frame: &'a Frame,
    weight: Weight,
}

impl Estimator<'_> {
    #[inline(always)]
    pub fn attempt(&self, ability: Option<AbilityId>) -> Attempt {
        let number = ability.map_or(0, |ability| ability.index() as u64 + 1);
        let key = Key::START.with(self[self.actor].stance() ^ number << 32);
        Attempt { ability, key }
    }

    /// What an attempt is worth on one target.
    #[inline(always)]
    pub fn on(&self, attempt: Attempt, target: Who, notes: &mut impl Notes) -> Result<f32, Fault> {
        let mark = self.mark(target);
        let is_own = attempt.ability.is_some() && target == self.actor;
        let key = if is_own { attempt.key } else { attempt.key.and(mark.own.stance()) };
        let Some(Some(known)) = self.profiles.prospects.at_hand(key) else {
            return self.not_at_hand(key, attempt.ability, target, notes);
        };
        self.value(known, mark, [self.actor, target], Weight::FULL, notes)
    }

    #[cold]
    fn not_at_hand(
        &self,
        key: Key,
        ability: Option<AbilityId>,
        target: Who,
        notes: &mut impl Notes,
    ) -> Result<f32, Fault> {
        let (scene, actor) = (self.scene, self.actor);
        let (deeds, frame) = &match ability.map(|id| (id, &scene.content()[id])) {
            None => (Deeds::Attack, Frame::of(actor)),
            Some((id, ability)) => (
                Deeds::All(&ability.effects),
                Frame::ability(scene, actor, id, At::of(scene, ability.aim, target)),
            ),
        };
        self.kept(key, Doing { deeds: *deeds, frame, weight: Weight::FULL }, target, notes)
    }

    /// What a trigger's effects are worth.
    #[inline(always)]
    pub(super) fn answer(&self, effects: &[Effect], frame: impl Fn() -> Frame, weight: Weight) -> Result<f32, Fault> {
        let Frame { own, other, .. } = frame();
        // The encounter owns both the effects and the table, so an address names them.
        let key = self.key(&frame()).with(effects.as_ptr().addr() as u64);
        match self.profiles.prospects.at_hand(key) {
            Some(Some(known)) => self.value(known, self.mark(own), [own, other], weight, &mut ()),
            _ => self.kept(key, Doing { deeds: Deeds::All(effects), frame: &frame(), weight }, own, &mut ()),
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
    pub(super) fn effects(
        &self,
        effects: &[Effect],
        frame: &Frame,
        default: Group,
        weight: Weight,
        notes: &mut impl Notes,
    ) -> Result<f32, Fault> {
        let (key, mut worth) = (self.key(frame), 0.0);
        let mut add = |effect: &Effect| {
            let (targets, times) = prospects::targets(self.scene, frame, effect, default)?;
            let key = key.with(std::ptr::from_ref(effect).addr() as u64);
            let weight = Weight { likelihood: weight.likelihood * times, ..weight };
            for target in targets.iter() {
                let roles = u64::from(target == frame.own) | u64::from(target == frame.other) << 1;
                let key = key.with(self[target].stance() ^ roles << 32);
                let doing = Doing { deeds: Deeds::One(effect), frame, weight };
                worth += self.kept(key, doing, target, notes)?;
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
    #[inline(never)]
    fn kept(
        &self,
        key: Key,
        doing: Doing,
        target: Who,
        notes: &mut impl Notes,
    ) -> Result<f32, Fault> {
        let Doing { deeds, frame: frame @ &Frame { own, other, .. }, weight } = doing;
        if let Some(Some(known)) =
            self.profiles.prospects.get_or_make(key, || self.steady_prospects(doing, target))
        {
            return self.value(known, self.mark(target), [own, other], weight, notes);
        }
        if let Deeds::All(effects) = deeds {
            return self.effects(effects, frame, Group::of(target), weight, notes);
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
        target: Mark,
        [own, other]: [Who; 2],
        weight: Weight,
        notes: &mut impl Notes,
    ) -> Result<f32, Fault> {
        let mut worth = 0.0;
        if known.damage > 0 {
            worth = self.damage(target, known.damage, known.likelihood, weight, notes);
        }
        let who = EnumMap::from_array([own, target.who, other, own]);
        match &known.others {
            OtherProspects::None => {}
            OtherProspects::One(only) => worth += self.kept_prospect(only, who, weight, notes)?,
            OtherProspects::Several(all) => {
                std::hint::cold_path();
                for each in all {
                    worth += self.kept_prospect(each, who, weight, notes)?;
                }
            }
        }
        Ok(worth)
    }

    #[inline(never)]
    fn kept_prospect(
        &self,
        (subject, prospect): &(Subject, Prospect),
        who: EnumMap<Subject, Who>,
        weight: Weight,
        notes: &mut impl Notes,
    ) -> Result<f32, Fault> {
        self.prospect(who[*subject], prospect, who[Subject::Own], weight, notes)
    }

    pub(super) fn forecast(
        &self,
        Doing { deeds, frame, .. }: Doing,
        target: Who,
        each: &mut dyn FnMut(Who, Prospect) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut forecaster =
            Forecaster { scene: self.scene, each, left: limits::EFFECTS_IN_A_TURN };
        match deeds {
            Deeds::Attack => forecaster.attack(frame.own, target),
            Deeds::All(effects) => forecaster.effects(effects, frame, target, Path::SURE),
            Deeds::One(effect) => forecaster.effect(effect, frame, target, Path::SURE),
        }
    }
}
