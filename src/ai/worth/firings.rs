//! What a status's triggers are worth: how often their events would come, and what they then do.

use super::effects::Weight;
use super::statuses::{Borne, LATER};
use super::{Estimator, breaks, least};
use crate::formula::Frame;
use crate::model::{Moment, Others, TagsId, Trigger, Who};

impl Estimator<'_> {
    /// What one of a status's triggers is worth.
    #[inline(always)]
    pub(super) fn firings(&self, trigger: &Trigger, borne: Borne) -> f32 {
        if trigger.comes_each_turn() && trigger.condition.is_none() {
            self.answers(trigger, borne, borne.lived(borne.mark.hp()), || borne.frame())
        } else {
            self.typical_firings(trigger, borne)
        }
    }

    /// The same for one whose events have to be imagined.
    #[inline(never)]
    fn typical_firings(&self, trigger: &Trigger, borne @ Borne { mark, .. }: Borne) -> f32 {
        let mut frame = borne.frame();
        if trigger.of.is_some() || trigger.when.has_other() {
            frame = self.typical(frame, trigger);
        }
        if frame.passes(self.scene, &trigger.condition, frame.other) != Ok(true) {
            return 0.0;
        }
        let events = match trigger.when {
            _ if trigger.comes_each_turn() => borne.lived(borne.mark.hp()),
            Moment::Expire => least(mark.life(mark.hp()) / borne.turns, 1.0),
            _ => self.useful(borne) * self.rate(trigger, mark.who),
        };
        if events > 0.0 { self.answers(trigger, borne, events, || frame) } else { 0.0 }
    }

    /// What a trigger does about so many events.
    #[inline(always)]
    fn answers(
        &self,
        trigger: &Trigger,
        Borne { mark, weight, .. }: Borne,
        events: f32,
        frame: impl Fn() -> Frame,
    ) -> f32 {
        let firings = trigger.limit.map_or(events, |limit| least(events, limit as f32));
        self.answer(
            &trigger.effects,
            mark,
            frame,
            Weight { likelihood: firings * LATER, depth: weight.depth + 1 },
        )
    }

    /// The turns that can be expected to pass before its own triggers have taken it off.
    pub(super) fn unbroken(&self, borne @ Borne { mark, held, .. }: Borne) -> f32 {
        let triggers = self.content[held.holder].triggers.iter().map(|&id| &self.content[id]);
        let each_turn = |trigger| {
            let frame = self.typical(borne.frame(), trigger);
            breaks::share(self.scene, held, trigger, &frame) * self.rate(trigger, mark.who)
        };
        1.0 / triggers.map(each_turn).fold(0.0, |all, more| all + more)
    }

    /// How often in a turn a trigger's event comes.
    #[inline(never)]
    fn rate(&self, trigger: &Trigger, bearer: Who) -> f32 {
        let company = &self[bearer].company;
        let even = f32::from(company.enemies.max(1)) / f32::from(company.allies + 1);
        let blows = || even * f32::midpoint(1.0, self.focus(bearer));
        let each = match trigger.when {
            Moment::TurnStart | Moment::TurnEnd => 1.0,
            Moment::AttackHit => 0.6,
            Moment::AttackMiss | Moment::Use => 0.3,
            Moment::Struck | Moment::TakeDamage => 0.6 * blows(),
            Moment::Missed => 0.35 * blows(),
            Moment::Fall => 1.0 / self.mark(bearer).life(self[bearer].hp as f32) * 0.6,
            Moment::DefeatEnemy
            | Moment::AllyDefeated
            | Moment::Intercept
            | Moment::GuardAbsorb => 0.12,
            Moment::Flee | Moment::EnterZone => 0.05,
            Moment::FightStart | Moment::Expire => 0.0,
        };
        each * trigger.of.map_or(1.0, |others| match others {
            Others::Allies => f32::from(company.allies),
            Others::Enemies => f32::from(company.enemies),
        })
    }

    /// A trigger's frame for a typical event: with the first one here who could be its other party.
    fn typical(&self, frame: Frame, trigger: &Trigger) -> Frame {
        let (scene, bearer) = (self.scene, frame.own);
        let is_ally = trigger
            .of
            .map_or(matches!(trigger.when, Moment::Intercept | Moment::AllyDefeated), |of| {
                of == Others::Allies
            });
        let foes = scene.fighting().outside(scene.members(scene[bearer].side));
        let other = if is_ally {
            scene.allies(bearer).next()
        } else {
            scene.enemies(bearer).chain(foes.iter()).next()
        };
        let other = other.unwrap_or(bearer);
        let striker = if trigger.when == Moment::AttackHit { bearer } else { other };
        Frame { other, amount: self.profile(striker).blow as i32, tags: TagsId::ATTACK, ..frame }
    }
}
