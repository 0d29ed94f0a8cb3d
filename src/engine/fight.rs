//! A fight: the scene, whose turn it is, and how it ends.

use super::turn::Turn;
use super::{ActError, By, Dice, Event, KeyedDice, Outcome, Sink, Source};
use crate::formula::Fault;
use crate::model::{Action, Encounter, Presence, Scene, State, Verb, Who};
use std::cmp::Reverse;
use std::sync::Arc;

/// One fight of an encounter. The same seed and the same choices always give the same fight.
#[derive(Debug, PartialEq, educe::Educe)]
#[educe(Clone)]
pub struct Fight {
    pub(crate) scene: Scene,
    /// The seed of the rolls to come.
    pub(crate) seed: u64,
    /// The seed that settled ties in the turn order. A rollout has other dice, but the same ties.
    pub(crate) tie_seed: u64,
    /// Everyone in turn order, those out of the fight included.
    pub(crate) order: Vec<Who>,
    /// The position in `order` of the one to act.
    pub(crate) turn: usize,
    /// Whether an edit calls for a new order in the next tick.
    pub(crate) order_is_stale: bool,
    pub(crate) outcome: Option<Outcome>,
}

impl Fight {
    /// The start of a fight.
    pub fn new(encounter: impl Into<Arc<Encounter>>, seed: u64) -> Self {
        let mut scene = Scene::new(encounter.into());
        let order: Vec<Who> = scene.encounter.everyone().collect();
        let mut dice = KeyedDice::new(seed);
        for &who in &order {
            Turn::new(&mut scene, who, &mut dice, &mut ()).refresh(who);
        }
        let mut fight = Self {
            scene,
            seed,
            tie_seed: seed,
            order,
            turn: 0,
            order_is_stale: false,
            outcome: None,
        };
        fight.sort_order();
        // A setting may have left a side empty.
        fight.decide(&mut ());
        fight
    }

    /// The fight as it stands.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Whose turn it is, until the fight is over.
    #[inline]
    pub fn actor(&self) -> Option<Who> {
        self.outcome.is_none().then(|| self.order[self.turn])
    }

    /// How the fight ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Plays the actor's turn, and returns what happened. On an error the fight is as it was.
    pub fn act(&mut self, action: Action) -> Result<Vec<Event>, ActError> {
        self.check(action)?;
        let (mut next, mut events) = (self.clone(), Vec::new());
        next.resolve(action, By::User, &mut self.dice(), &mut events)?;
        *self = next;
        Ok(events)
    }

    pub(crate) fn dice(&self) -> KeyedDice {
        KeyedDice::new(self.seed)
    }

    /// Everyone in the fight in the order of their next turns, the actor first.
    pub(crate) fn upcoming(&self) -> impl Iterator<Item = Who> {
        let (acted, waiting) = self.order.split_at(self.turn);
        waiting.iter().chain(acted).copied().filter(|&who| self.scene[who].is_fighting())
    }

    /// Becomes what `new` gives for this seed, given any fight's start.
    pub(crate) fn restart(&mut self, start: &Self, seed: u64) {
        self.clone_from(start);
        (self.seed, self.tie_seed) = (seed, seed);
        self.sort_order();
    }

    /// The scene as the first roll of an action of this kind would see it.
    pub(crate) fn prepared(&self, actor: Who, verb: Verb) -> Scene {
        let mut scene = self.scene.clone();
        Turn::new(&mut scene, actor, &mut self.dice(), &mut ()).prepare(verb);
        scene
    }

    /// Plays a legal action. A fault leaves the fight in the middle of it.
    #[inline(always)]
    pub(crate) fn resolve(
        &mut self,
        action: Action,
        by: By,
        dice: &mut impl Dice,
        sink: &mut impl Sink,
    ) -> Result<(), Fault> {
        let actor = self.order[self.turn];
        let mut turn = Turn::new(&mut self.scene, actor, dice, sink);
        turn.emit(Event::Action { actor, action, by });
        turn.perform(action)?;
        if !(turn.someone_left && self.decide(sink)) {
            self.pass_turn(sink);
        }
        Ok(())
    }

    /// Ends the fight if it is decided.
    pub(super) fn decide(&mut self, sink: &mut impl Sink) -> bool {
        let scene = &self.scene;
        let outcome = match scene.encounter.player.map(|player| scene[player].presence) {
            Some(Presence::Escaped) => Outcome::Retreat,
            Some(Presence::Defeated) => Outcome::Defeat,
            _ if scene.members(scene.encounter.party()).is_empty() => Outcome::Defeat,
            _ if scene.sides_left() == 1 => Outcome::Victory,
            _ => return false,
        };
        self.end(outcome, sink);
        true
    }

    /// Moves on to the next one in the fight, through the end of the tick if need be.
    #[inline(always)]
    pub(super) fn pass_turn(&mut self, sink: &mut impl Sink) {
        self.turn += 1;
        loop {
            match self.order.get(self.turn) {
                Some(&who) if self.scene[who].is_fighting() => return,
                Some(_) => self.turn += 1,
                None => {
                    self.end_tick(sink);
                    if self.outcome.is_some() {
                        return;
                    }
                }
            }
        }
    }

    fn end_tick(&mut self, sink: &mut impl Sink) {
        let mut dice = self.dice();
        let mut turn = Turn::new(&mut self.scene, Who::default(), &mut dice, sink);
        for who in (0..turn.scene.fighters.len()).map(Who::at) {
            let fighter = &mut turn.scene[who];
            fighter.grief = 0;
            if fighter.states.has_combat_state() && fighter.is_fighting() {
                for state in State::COMBAT {
                    if turn.scene[who].last_tick_of(state).is_some_and(|end| end <= turn.scene.tick)
                    {
                        turn.lose(who, state, Source::Expired);
                    }
                }
            }
        }
        turn.emit(Event::TickEnd);
        self.turn = 0;
        if self.scene.tick >= self.scene.encounter.tick_limit {
            return self.end(Outcome::Stalemate, sink);
        }
        self.scene.tick += 1;
        self.scene.fallen.clear();
        if self.order_is_stale {
            self.sort_order();
        }
    }

    fn end(&mut self, outcome: Outcome, sink: &mut impl Sink) {
        self.outcome = Some(outcome);
        sink.emit(&self.scene, Event::FightEnd { outcome });
    }

    pub(super) fn sort_order(&mut self) {
        let (scene, dice) = (&self.scene, KeyedDice::new(self.tie_seed));
        let speed = |who: Who| Reverse(scene[who].stats.instinct);
        let luck = |who: Who| dice.tie_break(scene[who].identity);
        self.order
            .sort_unstable_by(|&a, &b| speed(a).cmp(&speed(b)).then_with(|| luck(a).cmp(&luck(b))));
        self.order_is_stale = false;
        for (&who, place) in self.order.iter().zip(0..=u8::MAX) {
            self.scene[who].place = place;
        }
    }
}
