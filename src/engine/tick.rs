//! The course of a tick: the opening, each turn with its tests, and the turn order.

use super::{By, Event, Fight, KeyedDice, Outcome, Sink, Source};
use crate::formula::{Fault, Recorder};
use crate::model::{Action, Moment, ObjectiveId, Presence, State, Who};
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
        if !self.scene.is_plain {
            for who in self.scene.fighting().iter() {
                self.pending.between_turns();
                let mut turn = self.turn_of(who, sink);
                turn.cue_own(Moment::FightStart, who);
                turn.run_triggers(0)?;
            }
        }
        // A setting may have left a side empty.
        if self.test(sink)? {
            return Ok(());
        }
        if self.scene.order_is_stale {
            self.settle_order(sink);
        }
        self.find_actor(sink)
    }

    /// Plays a legal action, and on to the next choice. A fault leaves the fight in the middle.
    #[inline(always)]
    pub(crate) fn resolve(
        &mut self,
        action: Action,
        by: By,
        sink: &mut impl Sink,
    ) -> Result<(), Fault> {
        if self.perform(action, by, sink)? {
            return Ok(());
        }
        if !self.scene.is_plain && self.end_turn(sink)? {
            return Ok(());
        }
        self.turn += 1;
        self.find_actor(sink)
    }

    /// Plays a legal action and the test after it. Returns whether the turn stays where it is.
    #[inline(always)]
    pub(super) fn perform(
        &mut self,
        action: Action,
        by: By,
        sink: &mut impl Sink,
    ) -> Result<bool, Fault> {
        if !self.is_open {
            self.open(sink)?;
        }
        let actor = self.order[self.turn];
        let mut turn = self.turn_of(actor, sink);
        turn.emit(Event::Action { actor, action, by });
        let goes_on = turn.perform(action)?;
        let is_over = (turn.someone_left || !turn.scene.is_plain) && self.test(sink)?;
        Ok(is_over || (goes_on && self.scene[actor].is_fighting()))
    }

    /// Returns whether the fight is over.
    pub(super) fn test(&mut self, sink: &mut impl Sink) -> Result<bool, Fault> {
        let actor = self.order.get(self.turn).copied().unwrap_or_default();
        self.scene.has_changed = false;
        self.turn_of(actor, sink).test()?;
        let verdict = self.scene.verdict()?;
        Ok(verdict.map(|(outcome, objective)| self.end(outcome, objective, sink)).is_some())
    }

    /// Returns whether the fight is over.
    fn end_turn(&mut self, sink: &mut impl Sink) -> Result<bool, Fault> {
        let actor = self.order[self.turn];
        if self.content.holders.is_empty() {
            return self.test_if_changed(sink);
        }
        self.scene.kit_mut(actor).cool_down();
        if !self.scene[actor].is_fighting() {
            return Ok(false);
        }
        let mut turn = self.turn_of(actor, sink);
        turn.cue_own(Moment::TurnEnd, actor);
        turn.run_triggers(0)?;
        turn.count_down()?;
        self.test_if_changed(sink)
    }

    /// Returns whether the actor is there to act, or the fight is over.
    fn begin_turn(&mut self, actor: Who, sink: &mut impl Sink) -> Result<bool, Fault> {
        self.pending.begin_turn();
        self.scene.has_used_free = false;
        if self.content.holders.is_empty() {
            return self.test_if_changed(sink).map(|_| true);
        }
        let mut turn = self.turn_of(actor, sink);
        turn.cue_own(Moment::TurnStart, actor);
        turn.run_triggers(0)?;
        self.scene.kit_mut(actor).let_turn_count(|_| true);
        Ok(self.test_if_changed(sink)? || self.scene[actor].is_fighting())
    }

    /// A test gives nothing new unless something has happened since the last began.
    fn test_if_changed(&mut self, sink: &mut impl Sink) -> Result<bool, Fault> {
        if self.scene.has_changed { self.test(sink) } else { Ok(false) }
    }

    /// Begins the turn of the next one in the fight, through the end of the tick if need be.
    #[inline(always)]
    pub(super) fn find_actor(&mut self, sink: &mut impl Sink) -> Result<(), Fault> {
        loop {
            match self.order.get(self.turn).copied() {
                Some(who)
                    if self.scene[who].is_fighting()
                        && (self.scene.is_plain || self.begin_turn(who, sink)?) =>
                {
                    return Ok(());
                }
                Some(_) => self.turn += 1,
                None if self.end_tick(sink)? => return Ok(()),
                None => {}
            }
        }
    }

    /// Returns whether the fight is over.
    fn end_tick(&mut self, sink: &mut impl Sink) -> Result<bool, Fault> {
        let mut turn = self.turn_of(Who::default(), sink);
        for who in turn.scene.encounter.everyone() {
            if turn.scene[who].states.has_combat_state() && turn.scene[who].is_fighting() {
                for state in State::COMBAT {
                    if turn.scene[who].last_tick_of(state).is_some_and(|end| end <= turn.scene.tick)
                    {
                        turn.lose(who, state, Source::Expired);
                    }
                }
            }
        }
        turn.emit(Event::TickEnd);
        if self.scene.tick >= self.scene.encounter.tick_limit {
            self.turn = 0;
            self.end(Outcome::Stalemate, None, sink);
            return Ok(true);
        }
        self.next_tick();
        if !self.scene.is_plain {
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
            self.scene.fallen.clear();
            self.scene
                .encounter
                .everyone()
                .for_each(|who| self.scene.memory(who).lost_to_defeats = 0);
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
        self.order.clear();
        self.order.extend(
            scene.encounter.everyone().filter(|&who| scene[who].presence != Presence::Waiting),
        );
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
