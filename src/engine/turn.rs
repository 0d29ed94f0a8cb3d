//! What every rule needs while an action resolves: the scene and the sink.

use super::pending::Pending;
use super::{Dice, Event, KeyedDice, RollKind, Sink, Source, Throw};
use crate::expr;
use crate::formula::Sum;
use crate::model::{Content, Scene, State, Who};

pub struct Turn<'a, S> {
    pub scene: &'a mut Scene,
    /// The scene's own, borrowed apart so that effects can be read while the scene changes.
    pub content: &'a Content,
    pub pending: &'a mut Pending,
    /// Whose turn it is.
    pub actor: Who,
    pub sink: &'a mut S,
}

impl<S: Sink> Turn<'_, S> {
    /// Makes something happen.
    #[inline(always)]
    pub fn emit(&mut self, event: Event<S::Terms>) {
        self.scene.apply(&event);
        self.sink.emit(self.scene, event);
    }

    #[inline(always)]
    pub fn roll(
        &mut self,
        kind: RollKind,
        roller: Who,
        target: Option<Who>,
        chance: Sum<S::Terms>,
    ) -> bool {
        let Sum { value: chance, terms } = chance;
        // The rolls of a plain action differ by kind and roller. Those of effects need not.
        let ordinal = if kind == RollKind::Effect || (!S::IS_PLAIN && self.scene.cause.is_some()) {
            self.pending.next_throw()
        } else {
            0
        };
        let forced = self.scene.forced;
        let roll = match forced {
            Some(passes) => {
                std::hint::cold_path();
                if passes { 1 } else { 100 }
            }
            None => {
                let throw =
                    Throw { ordinal, chance, ..throw(self.scene, kind, self.actor, roller) };
                match self.sink.dice() {
                    Some(dice) => dice.roll(throw),
                    None => KeyedDice(self.scene.seed).roll(throw),
                }
            }
        };
        let (success, forced) = (forced.unwrap_or(roll <= chance), forced.is_some());
        self.emit(Event::Roll { kind, roller, target, chance, roll, success, forced, terms });
        success
    }

    /// Notes a change in which nobody comes, goes or moves.
    #[inline]
    pub fn note_change(&mut self) {
        if !S::IS_PLAIN && self.scene.tests_every_change {
            std::hint::cold_path();
            self.scene.needs_test = true;
        }
    }

    /// The scene, and what rolls the dice of an expression that is worked out in it.
    #[inline(always)]
    pub fn with_dice(&mut self) -> (&Scene, impl FnMut(Who, expr::DiceRoll) -> f64) {
        let (scene, actor) = (&*self.scene, self.actor);
        let (pending, sink) = (&mut *self.pending, &mut *self.sink);
        (scene, move |roller, expr::DiceRoll { count, sides }| {
            let die = Throw { sides, ..throw(scene, RollKind::Effect, actor, roller) };
            let mut own = KeyedDice(scene.seed);
            let dice = sink.dice().unwrap_or(&mut own);
            let faces =
                (0..count).map(|_| dice.face(Throw { ordinal: pending.next_throw(), ..die }));
            let total = faces.fold(0, i32::saturating_add);
            sink.emit(scene, Event::Dice { roller, count, sides, total });
            total.into()
        })
    }

    /// Gives a combat state for as long as the rules have it last.
    #[inline(always)]
    pub fn give(&mut self, who: Who, state: State, source: Source) {
        self.give_for(who, state, self.scene.constants().duration(state), source);
    }

    /// Gives a combat state until the end of the tick `duration` after this one.
    #[inline(always)]
    pub fn give_for(&mut self, who: Who, state: State, duration: u32, source: Source) {
        let until = Some(self.scene[who].end_with(state, self.scene.tick + duration));
        self.emit(Event::StateGained { who, state, source, until });
    }

    /// Ends the combat states whose last tick this is.
    #[inline]
    pub fn let_states_run_out(&mut self, who: Who) {
        let (own, tick) = (&self.scene[who], self.scene.tick);
        let are_over =
            State::COMBAT.map(|state| own.last_tick_of(state).is_some_and(|end| end <= tick));
        for (state, is_over) in State::COMBAT.into_iter().zip(are_over) {
            if is_over {
                self.emit(Event::StateLost { who, state, source: Source::Expired });
            }
        }
    }

    #[inline(always)]
    pub fn lose(&mut self, who: Who, state: State, source: Source) {
        self.set(who, state, false, source);
    }

    /// Sets an engagement state, or ends any state.
    #[inline(always)]
    pub fn set(&mut self, who: Who, state: State, on: bool, source: Source) {
        match (self.scene[who].is(state), on) {
            (false, true) => self.emit(Event::StateGained { who, state, source, until: None }),
            (true, false) => self.emit(Event::StateLost { who, state, source }),
            _ => {}
        }
    }
}

#[inline(always)]
pub fn throw(scene: &Scene, kind: RollKind, turn_of: Who, roller: Who) -> Throw {
    let (turn_of, roller) = (scene[turn_of].identity, scene[roller].identity);
    Throw { kind, tick: scene.tick, turn_of, roller, ordinal: 0, sides: 100, chance: 0 }
}
