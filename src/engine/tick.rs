//! The course of a tick: the opening, each turn with its tests, and the turn order.

use super::{By, Event, Fight, KeyedDice, Outcome, Sink};
use crate::formula::{Fault, Recorder};
use crate::model::{Action, Fighter, Hook, Moment, ObjectiveId, Presence, TagsId, Who};
use std::cmp::Reverse;

impl Fight {
    /// Plays all that comes before the first action, unless that has been done.
    pub(crate) fn open(&mut self, sink: &mut impl Sink) -> Result<(), Fault> {
        if std::mem::replace(&mut self.is_open, true) {
            return Ok(());
        }
        // The turn of a moment that is taken up has begun. One written by hand may be decided.
        if self.scene.encounter.resume.is_some() {
            if let Some((outcome, objective)) = self.scene.verdict()? {
                self.end(outcome, objective, sink);
            }
            return Ok(());
        }
        if self.scene.has_content {
            self.pending.between_turns();
        }
        if self.content.takes(Moment::FightStart) {
            for who in self.scene.fighting().iter() {
                self.pending.between_turns();
                let mut turn = self.turn_of(who, sink);
                turn.announce(Moment::FightStart, who, TagsId::NONE)?;
            }
        }
        // A setting may have left a side empty.
        if self.test(sink)? {
            return Ok(());
        }
        if self.scene.order_is_stale {
            self.settle_order(sink);
        }
        self.find_actor(sink).map(drop)
    }

    /// Plays a legal action, and on to the next choice. A fault leaves the fight in the middle.
    #[inline(never)]
    pub(crate) fn resolve(
        &mut self,
        action: Action,
        by: By,
        sink: &mut impl Sink,
    ) -> Result<(), Fault> {
        let actor = self.opened_actor(sink)?;
        self.take_turn(actor, action, by, sink).map(drop)
    }

    /// The same, in a fight that is open and whose actor this is. Returns the next actor, if any.
    #[inline(always)]
    pub(crate) fn take_turn<S: Sink>(
        &mut self,
        actor: Who,
        action: Action,
        by: By,
        sink: &mut S,
    ) -> Result<Option<Who>, Fault> {
        if self.perform(actor, action, by, sink)?
            || (self.has_content::<S>() && self.end_turn(actor, sink)?)
        {
            return Ok(self.actor());
        }
        let memory = self.scene.memory(actor);
        if memory.braced_turns > 0 {
            memory.braced_turns -= 1;
        }
        self.turn += 1;
        self.find_actor(sink)
    }

    #[inline(always)]
    fn has_content<S: Sink>(&self) -> bool {
        !S::IS_PLAIN && self.scene.has_content
    }

    pub(super) fn opened_actor(&mut self, sink: &mut impl Sink) -> Result<Who, Fault> {
        self.open(sink)?;
        Ok(self.order[self.turn])
    }

    /// Plays a legal action and the test after it. Returns whether the turn stays where it is.
    #[inline(always)]
    pub(super) fn perform(
        &mut self,
        actor: Who,
        action: Action,
        by: By,
        sink: &mut impl Sink,
    ) -> Result<bool, Fault> {
        let mut turn = self.turn_of(actor, sink);
        turn.emit(Event::Action { actor, action, by });
        let goes_on = turn.perform(action)?;
        turn.note_change();
        Ok(self.test_if_needed(sink)? || (goes_on && self.scene[actor].is_fighting()))
    }

    /// Returns whether the fight is over.
    pub(super) fn test(&mut self, sink: &mut impl Sink) -> Result<bool, Fault> {
        let actor = self.order.get(self.turn).copied().unwrap_or_default();
        self.scene.needs_test = false;
        self.turn_of(actor, sink).test()?;
        let verdict = self.scene.verdict()?;
        Ok(verdict.map(|(outcome, objective)| self.end(outcome, objective, sink)).is_some())
    }

    /// Returns whether the fight is over.
    #[inline(always)]
    fn end_turn(&mut self, actor: Who, sink: &mut impl Sink) -> Result<bool, Fault> {
        self.scene.cool_down(actor);
        if self.has_work_at(Moment::TurnEnd, actor) && self.scene[actor].is_fighting() {
            let mut turn = self.turn_of(actor, sink);
            turn.announce(Moment::TurnEnd, actor, TagsId::NONE)?;
            turn.count_down()?;
        }
        self.test_if_needed(sink)
    }

    /// Returns whether the actor is there to act, or the fight is over.
    #[inline(always)]
    fn begin_turn(&mut self, actor: Who, sink: &mut impl Sink) -> Result<bool, Fault> {
        self.pending.begin_turn();
        self.scene.has_used_free = false;
        if self.has_work_at(Moment::TurnStart, actor) {
            self.turn_of(actor, sink).announce(Moment::TurnStart, actor, TagsId::NONE)?;
            self.scene.kit_mut(actor).let_turn_count(|_| true);
        } else if !self.scene.needs_test {
            return Ok(true);
        }
        Ok(self.test_if_needed(sink)? || self.scene[actor].is_fighting())
    }

    /// Whether an end of the actor's turn matters to any trigger, or to a status of its.
    #[inline(always)]
    fn has_work_at(&self, when: Moment, actor: Who) -> bool {
        let own = &self.scene[actor];
        own.has(Hook::CountsDown) || self.content.has_taker(when, own)
    }

    #[inline]
    fn test_if_needed(&mut self, sink: &mut impl Sink) -> Result<bool, Fault> {
        if self.scene.needs_test { self.test(sink) } else { Ok(false) }
    }

    /// Begins the turn of the next one in the fight, through the end of the tick if need be.
    #[inline(always)]
    pub(super) fn find_actor<S: Sink>(&mut self, sink: &mut S) -> Result<Option<Who>, Fault> {
        loop {
            match self.order.get(self.turn).copied() {
                Some(who) if !self.scene[who].is_fighting() => self.turn += 1,
                Some(who) if !self.has_content::<S>() => return Ok(Some(who)),
                Some(who) if self.begin_turn(who, sink)? => {
                    return Ok(self.outcome.is_none().then_some(who));
                }
                Some(_) => self.turn += 1,
                None if self.end_tick(sink)? => return Ok(None),
                None => {}
            }
        }
    }

    /// Returns whether the fight is over.
    #[inline(never)]
    fn end_tick<S: Sink>(&mut self, sink: &mut S) -> Result<bool, Fault> {
        let mut turn = self.turn_of(Who::default(), sink);
        let is_affected = |own: &Fighter| own.states.has_combat_state() && own.is_fighting();
        let mut next = 0;
        while let Some(passed) = turn.scene.fighters()[next..].iter().position(is_affected) {
            turn.let_states_run_out(Who::at(next + passed));
            next += passed + 1;
        }
        turn.emit(Event::TickEnd);
        if self.scene.tick >= self.scene.encounter.tick_limit {
            self.turn = 0;
            self.end(Outcome::Stalemate, None, sink);
            return Ok(true);
        }
        self.next_tick();
        if self.has_content::<S>() {
            self.pending.between_turns();
            if self.test(sink)? {
                return Ok(true);
            }
        }
        if self.scene.order_is_stale {
            self.settle_order(sink);
        }
        Ok(false)
    }

    pub(super) fn next_tick(&mut self) {
        self.turn = 0;
        self.scene.tick = (self.scene.tick + 1).min(self.scene.encounter.tick_limit);
        if !self.scene.fallen.is_empty() {
            self.scene.forget_defeats();
        }
    }

    fn end(&mut self, outcome: Outcome, objective: Option<ObjectiveId>, sink: &mut impl Sink) {
        (self.outcome, self.objective) = (Some(outcome), objective);
        sink.emit(&self.scene, Event::FightEnd { outcome, objective });
    }

    /// Sorts everyone who has come by instinct, and tells of it if that is a new order.
    pub(super) fn settle_order<S: Sink>(&mut self, sink: &mut S) {
        let (scene, dice) = (&self.scene, KeyedDice::new(self.tie_seed));
        let speed = |who: Who| Reverse(scene[who].stats.instinct);
        let luck = |who: Who| dice.tie_break(scene[who].identity);
        let has_come = |who: &Who| scene[*who].presence != Presence::Waiting;
        // If it has the right ones, the order so far is nearly right, and so the quickest to sort.
        let come = scene.fighters().iter().filter(|own| own.presence != Presence::Waiting).count();
        if self.order.len() != come || !self.order.iter().all(has_come) {
            self.order.clear();
            self.order.extend(scene.encounter.everyone().filter(has_come));
        }
        self.order
            .sort_unstable_by(|&a, &b| speed(a).cmp(&speed(b)).then_with(|| luck(a).cmp(&luck(b))));
        self.scene.order_is_stale = false;
        if self.scene.set_places(&self.order) {
            let order = S::Terms::keep(|| self.order.clone());
            sink.emit(&self.scene, Event::TickOrder { order });
        }
    }

    /// Takes an order as given. Those in the fight whom it leaves out come last.
    pub(crate) fn adopt_order(&mut self, order: &[Who]) {
        let all: indexmap::IndexSet<_> =
            order.iter().copied().chain(self.order.drain(..)).collect();
        self.order.extend(all);
        self.scene.set_places(&self.order);
    }
}
