//! Applies morale shifts, and makes the broken flee.

use super::turn::Turn;
use super::{Dice, Event, MoraleReason, Sink, Source};
use crate::formula::Sum;
use crate::formula::morale::{self, Cause, Shift};
use crate::model::{Number, State, Who};

impl<D: Dice, S: Sink> Turn<'_, D, S> {
    #[inline(always)]
    pub fn shift_morale(&mut self, who: Who, cause: Cause) {
        let Shift { delta: Sum { value: delta, terms }, grief } =
            morale::shift(self.scene, who, cause);
        let fighter = &mut self.scene[who];
        fighter.grief += grief;
        fighter.morale += delta;
        let morale = fighter.morale;
        if delta != 0 {
            self.emit(Event::MoraleShift { who, delta, reason: reason(cause), morale, terms });
        }
    }

    #[inline(always)]
    pub fn flee_check(&mut self, who: Who) {
        if morale::is_broken(self.scene, who) && !self.scene[who].is(State::Fleeing) {
            self.flee(who);
        }
    }

    fn flee(&mut self, who: Who) {
        let Sum { value: threshold, terms } = morale::flee_threshold(self.scene, who);
        self.emit(Event::Flee { who, morale: self.scene[who].morale, threshold, terms });
        let duration = self.scene.constants()[Number::DurationBroken].unsigned_abs();
        self.give_for(who, State::Fleeing, duration, Source::MoraleCollapse);
    }
}

#[inline(always)]
fn reason(cause: Cause) -> MoraleReason {
    match cause {
        Cause::Miss => MoraleReason::Miss,
        Cause::Damage { .. } => MoraleReason::Damage,
        Cause::GuardAbsorb => MoraleReason::GuardAbsorb,
        Cause::KilledEnemy => MoraleReason::KilledEnemy,
        Cause::EnemyDefeated => MoraleReason::EnemyDefeated,
        Cause::AllyDefeated => MoraleReason::AllyDefeated,
        Cause::Rout => MoraleReason::Rout,
        Cause::Resource { .. } => MoraleReason::Resource,
    }
}
