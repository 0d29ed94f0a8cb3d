//! A fight: the scene, whose turn it is, and the course of a tick.

use super::triggers::Pending;
use super::turn::Turn;
use super::{ActError, By, Dice, Event, KeyedDice, Outcome, Sink, Source};
use crate::formula::{Fault, Frame, Recorder};
use crate::model::{
    Action, Content, Effect, Encounter, Group, Moment, ObjectiveId, Presence, Scene, Shared, State,
    Verb, Who,
};
use educe::Educe;
use std::cmp::Reverse;
use std::sync::Arc;

/// One fight of an encounter. The same seed and the same choices always give the same fight.
#[derive(Debug, PartialEq, Educe)]
#[educe(Clone)]
pub struct Fight {
    pub(crate) scene: Scene,
    pub(super) content: Shared<Content>,
    pub(super) pending: Pending,
    /// The seed that settled ties in the turn order. A rollout has other dice, but the same ties.
    pub(super) tie_seed: u64,
    /// In turn order, everyone who was there when it was last settled, or has been.
    pub(super) order: Vec<Who>,
    /// The position in `order` of the one to act.
    pub(super) turn: usize,
    /// Whether all that comes before the first action has happened.
    pub(super) is_open: bool,
    pub(super) outcome: Option<Outcome>,
    pub(super) objective: Option<ObjectiveId>,
}

impl Fight {
    /// A fight at its first action. If a trigger faults before that, the first action reports it.
    pub fn new(encounter: impl Into<Arc<Encounter>>, seed: u64) -> Self {
        let unopened = Self::unopened(encounter.into(), seed);
        let mut fight = unopened.clone();
        fight.open(&mut KeyedDice::new(seed), &mut ()).map_or(unopened, |()| fight)
    }

    /// A fight in which nothing at all has happened, not even `fight-start`.
    pub(crate) fn unopened(encounter: Arc<Encounter>, seed: u64) -> Self {
        let mut fight = Self {
            content: Shared(encounter.rules.content.clone()),
            scene: Scene::new(encounter),
            pending: Pending::default(),
            tie_seed: seed,
            order: Vec::new(),
            turn: 0,
            is_open: false,
            outcome: None,
            objective: None,
        };
        fight.scene.seed = seed;
        match fight.scene.encounter.resume.clone() {
            Some(resume) => fight.take_up(&resume),
            None => fight.prepare(|_| {}),
        }
        fight
    }

    /// Changes how an unopened fight starts.
    pub(crate) fn prepare(&mut self, change: impl FnOnce(&mut Scene)) {
        let (seed, mut dice) = (self.seed(), self.dice());
        change(&mut self.scene);
        for who in self.scene.fighting().iter() {
            self.turn_of(who, &mut dice, &mut ()).refresh(who);
        }
        self.reseed(seed);
    }

    /// Opens a fight that is only a rest: each effect falls on each member, and sets off nothing.
    pub(crate) fn rest(
        &mut self,
        effects: &[Effect],
        dice: &mut impl Dice,
        sink: &mut impl Sink,
    ) -> Result<(), Fault> {
        (self.is_open, self.outcome, self.pending.is_resting) =
            (true, Some(Outcome::Victory), true);
        for effect in effects {
            for who in self.scene.encounter.everyone() {
                self.turn_of(who, dice, sink).run_effects(
                    std::slice::from_ref(effect),
                    &Frame::of(who),
                    Group::of(who),
                )?;
            }
        }
        Ok(())
    }

    /// Becomes what `unopened` gives for this seed, given what it gave for any other.
    pub(crate) fn restart(&mut self, unopened: &Self, seed: u64) {
        self.clone_from(unopened);
        self.reseed(seed);
    }

    fn reseed(&mut self, seed: u64) {
        (self.scene.seed, self.tie_seed) = (seed, seed);
        match self.scene.encounter.resume.clone() {
            Some(resume) => self.take_up_order(&resume),
            None => self.settle_order(&mut ()),
        }
    }

    /// The fight as it stands.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Whose turn it is, until the fight is over.
    #[inline]
    pub fn actor(&self) -> Option<Who> {
        self.standing().ok()
    }

    /// Whose turn it is, or else how the fight ended.
    #[inline]
    pub(crate) fn standing(&self) -> Result<Who, Outcome> {
        self.outcome.map_or_else(|| Ok(self.order.get(self.turn).copied().unwrap_or_default()), Err)
    }

    /// How the fight ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The words of the objective that decided it, if one did.
    pub fn objective(&self) -> Option<&str> {
        Some(&self.scene.encounter.objective(self.objective?)?.words)
    }

    /// Plays an action of the actor, and returns what happened. On an error the fight is as it was.
    pub fn act(&mut self, action: Action) -> Result<Vec<Event>, ActError> {
        let mut events = Vec::new();
        self.attempt(|fight| {
            Ok::<_, ActError>({
                fight.check(action)?;
                fight.resolve(action, By::User, &mut fight.dice(), &mut events)?
            })
        })?;
        Ok(events)
    }

    /// Makes a change whole or not at all.
    pub(crate) fn attempt<E>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut next = self.clone();
        change(&mut next).map(|()| *self = next)
    }

    pub(crate) fn seed(&self) -> u64 {
        self.scene.seed
    }

    pub(crate) fn dice(&self) -> KeyedDice {
        KeyedDice::new(self.scene.seed)
    }

    pub(crate) fn order(&self) -> &[Who] {
        &self.order
    }

    pub(crate) fn is_open(&self) -> bool {
        self.is_open
    }

    /// Everyone in the fight in the order of their next turns, the actor first.
    pub(crate) fn upcoming(&self) -> impl Iterator<Item = Who> + Clone {
        let (acted, waiting) = self.order.split_at(self.turn.min(self.order.len()));
        waiting.iter().chain(acted).copied().filter(|&who| self.scene[who].is_fighting())
    }

    /// The same moment, were it this combatant's turn. `None` if it can have none.
    pub(crate) fn on_turn_of(&self, who: Who) -> Option<Self> {
        let turn = self.order.iter().position(|&own| own == who)?;
        (self.outcome.is_none() && self.scene[who].is_fighting())
            .then(|| Self { turn, ..self.clone() })
    }

    /// The scene as the first roll of a plain action of this kind would see it.
    pub(crate) fn prepared(&self, actor: Who, verb: Verb) -> Result<Scene, Fault> {
        let mut fight = self.clone();
        fight.turn_of(actor, &mut self.dice(), &mut ()).prepare(verb)?;
        Ok(fight.scene)
    }

    #[inline(always)]
    pub(super) fn turn_of<'a, D, S>(
        &'a mut self,
        actor: Who,
        dice: &'a mut D,
        sink: &'a mut S,
    ) -> Turn<'a, D, S> {
        let Self { scene, content, pending, .. } = self;
        Turn { scene, content, pending, actor, dice, sink, someone_left: false }
    }

    /// Plays all that comes before the first action, unless that has been done.
    pub(crate) fn open(&mut self, dice: &mut impl Dice, sink: &mut impl Sink) -> Result<(), Fault> {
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
                let mut turn = self.turn_of(who, dice, sink);
                turn.cue_own(Moment::FightStart, who);
                turn.run_triggers(0)?;
            }
        }
        // A setting may have left a side empty.
        if self.test(dice, sink)? {
            return Ok(());
        }
        if self.scene.order_is_stale {
            self.settle_order(sink);
        }
        self.find_actor(dice, sink)
    }

    /// Plays a legal action, and on to the next choice. A fault leaves the fight in the middle.
    #[inline(always)]
    pub(crate) fn resolve(
        &mut self,
        action: Action,
        by: By,
        dice: &mut impl Dice,
        sink: &mut impl Sink,
    ) -> Result<(), Fault> {
        if self.perform(action, by, dice, sink)? {
            return Ok(());
        }
        if !self.scene.is_plain && self.end_turn(dice, sink)? {
            return Ok(());
        }
        self.turn += 1;
        self.find_actor(dice, sink)
    }

    /// Plays a legal action and the test after it. Returns whether the turn stays where it is.
    #[inline(always)]
    pub(super) fn perform(
        &mut self,
        action: Action,
        by: By,
        dice: &mut impl Dice,
        sink: &mut impl Sink,
    ) -> Result<bool, Fault> {
        if !self.is_open {
            self.open(dice, sink)?;
        }
        let actor = self.order[self.turn];
        let mut turn = self.turn_of(actor, dice, sink);
        turn.emit(Event::Action { actor, action, by });
        let goes_on = turn.perform(action)?;
        let is_over = (turn.someone_left || !turn.scene.is_plain) && self.test(dice, sink)?;
        Ok(is_over || (goes_on && self.scene[actor].is_fighting()))
    }

    /// Returns whether the fight is over.
    pub(super) fn test(
        &mut self,
        dice: &mut impl Dice,
        sink: &mut impl Sink,
    ) -> Result<bool, Fault> {
        let actor = self.order.get(self.turn).copied().unwrap_or_default();
        self.scene.has_changed = false;
        self.turn_of(actor, dice, sink).test()?;
        let verdict = self.scene.verdict()?;
        Ok(verdict.map(|(outcome, objective)| self.end(outcome, objective, sink)).is_some())
    }

    /// Returns whether the fight is over.
    fn end_turn(&mut self, dice: &mut impl Dice, sink: &mut impl Sink) -> Result<bool, Fault> {
        let actor = self.order[self.turn];
        if self.content.holders.is_empty() {
            return self.test_if_changed(dice, sink);
        }
        self.scene.kit_mut(actor).cool_down();
        if !self.scene[actor].is_fighting() {
            return Ok(false);
        }
        let mut turn = self.turn_of(actor, dice, sink);
        turn.cue_own(Moment::TurnEnd, actor);
        turn.run_triggers(0)?;
        turn.count_down()?;
        self.test_if_changed(dice, sink)
    }

    /// Returns whether the actor is there to act, or the fight is over.
    fn begin_turn(
        &mut self,
        actor: Who,
        dice: &mut impl Dice,
        sink: &mut impl Sink,
    ) -> Result<bool, Fault> {
        self.pending.begin_turn();
        self.scene.has_used_free = false;
        if self.content.holders.is_empty() {
            return self.test_if_changed(dice, sink).map(|_| true);
        }
        let mut turn = self.turn_of(actor, dice, sink);
        turn.cue_own(Moment::TurnStart, actor);
        turn.run_triggers(0)?;
        self.scene.kit_mut(actor).let_turn_count(|_| true);
        Ok(self.test_if_changed(dice, sink)? || self.scene[actor].is_fighting())
    }

    /// A test gives nothing new unless something has happened since the last began.
    fn test_if_changed(
        &mut self,
        dice: &mut impl Dice,
        sink: &mut impl Sink,
    ) -> Result<bool, Fault> {
        if self.scene.has_changed { self.test(dice, sink) } else { Ok(false) }
    }

    /// Begins the turn of the next one in the fight, through the end of the tick if need be.
    #[inline(always)]
    pub(super) fn find_actor(
        &mut self,
        dice: &mut impl Dice,
        sink: &mut impl Sink,
    ) -> Result<(), Fault> {
        loop {
            match self.order.get(self.turn).copied() {
                Some(who)
                    if self.scene[who].is_fighting()
                        && (self.scene.is_plain || self.begin_turn(who, dice, sink)?) =>
                {
                    return Ok(());
                }
                Some(_) => self.turn += 1,
                None if self.end_tick(dice, sink)? => return Ok(()),
                None => {}
            }
        }
    }

    /// Returns whether the fight is over.
    fn end_tick(&mut self, dice: &mut impl Dice, sink: &mut impl Sink) -> Result<bool, Fault> {
        let mut turn = self.turn_of(Who::default(), dice, sink);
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
            if self.test(dice, sink)? {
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
