//! What every rule needs while an action resolves: the scene, the dice and the sink.

use super::{Dice, Event, RollKind, Sink, Source, Throw};
use crate::formula::Sum;
use crate::model::{Scene, State, Who};

pub struct Turn<'a, D, S> {
    pub scene: &'a mut Scene,
    pub actor: Who,
    pub dice: &'a mut D,
    pub sink: &'a mut S,
    /// Whether anyone left the fight, which is the only way to decide it early.
    pub someone_left: bool,
}

impl<'a, D: Dice, S: Sink> Turn<'a, D, S> {
    pub fn new(scene: &'a mut Scene, actor: Who, dice: &'a mut D, sink: &'a mut S) -> Self {
        Self { scene, actor, dice, sink, someone_left: false }
    }

    #[inline(always)]
    pub fn emit(&mut self, event: Event<S::Terms>) {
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
        let forced = self.scene.forced.take();
        let roll = match forced {
            Some(true) => 1,
            Some(false) => 100,
            None => self.dice.roll(Throw {
                kind,
                tick: self.scene.tick,
                turn_of: self.scene[self.actor].identity,
                roller: self.scene[roller].identity,
                chance,
            }),
        };
        let (success, forced) = (forced.unwrap_or(roll <= chance), forced.is_some());
        self.emit(Event::Roll { kind, roller, target, chance, roll, success, forced, terms });
        success
    }

    /// Gives a combat state for as long as the rules have it last.
    #[inline(always)]
    pub fn give(&mut self, who: Who, state: State, source: Source) {
        self.give_for(who, state, self.scene.constants().duration(state), source);
    }

    /// Gives a combat state until the end of the tick `duration` after this one.
    #[inline(always)]
    pub fn give_for(&mut self, who: Who, state: State, duration: u32, source: Source) {
        let end = self.scene.tick + duration;
        let until = Some(self.scene[who].extend(state, end));
        self.scene.set_state(who, state, true);
        self.emit(Event::StateGained { who, state, source, until });
    }

    #[inline(always)]
    pub fn lose(&mut self, who: Who, state: State, source: Source) {
        self.set(who, state, false, source);
    }

    /// Sets an engagement state, or ends any state.
    #[inline(always)]
    pub fn set(&mut self, who: Who, state: State, on: bool, source: Source) {
        if self.scene[who].is(state) == on {
            return;
        }
        self.scene.set_state(who, state, on);
        self.emit(if on {
            Event::StateGained { who, state, source, until: None }
        } else {
            Event::StateLost { who, state, source }
        });
    }
}
