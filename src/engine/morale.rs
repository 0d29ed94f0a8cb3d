//! Applies morale shifts, and makes the broken flee.

use super::turn::Turn;
use super::{Event, MoraleReason, Sink, Source};
use crate::formula::morale::{self, Shift, Stir};
use crate::formula::{Fault, Sum};
use crate::model::{Moment, Number, State, Who};

impl<S: Sink> Turn<'_, S> {
    #[inline(always)]
    pub fn shift_morale(&mut self, who: Who, stir: Stir) {
        let Shift { delta: Sum { value: delta, terms }, toward_cap } =
            morale::shift(self.scene, who, stir);
        if toward_cap > 0 {
            self.scene.memory(who).lost_to_defeats += toward_cap;
        }
        let morale = self.scene[who].morale + delta;
        if delta != 0 {
            self.emit(Event::MoraleShift { who, delta, reason: reason(stir), morale, terms });
        }
    }

    #[inline(always)]
    pub fn flee_check(&mut self, who: Who) -> Result<(), Fault> {
        if morale::is_broken(self.scene, who)? && !self.scene[who].is(State::Fleeing) {
            self.flee(who)?;
        }
        Ok(())
    }

    fn flee(&mut self, who: Who) -> Result<(), Fault> {
        let Sum { value: threshold, terms } = morale::flee_threshold(self.scene, who)?;
        self.emit(Event::Flee { who, morale: self.scene[who].morale, threshold, terms });
        let duration = self.scene.constants()[Number::DurationBroken].unsigned_abs();
        self.give_for(who, State::Fleeing, duration, Source::MoraleCollapse);
        self.cue_own(Moment::Flee, who);
        Ok(())
    }
}

#[inline(always)]
fn reason(stir: Stir) -> MoraleReason {
    match stir {
        Stir::Miss => MoraleReason::Miss,
        Stir::Damage { .. } => MoraleReason::Damage,
        Stir::GuardAbsorb => MoraleReason::GuardAbsorb,
        Stir::KilledEnemy => MoraleReason::KilledEnemy,
        Stir::EnemyDefeated => MoraleReason::EnemyDefeated,
        Stir::AllyDefeated => MoraleReason::AllyDefeated,
        Stir::Effect { .. } => MoraleReason::Effect,
        Stir::Rout => MoraleReason::Rout,
        Stir::Resource { .. } => MoraleReason::Resource,
    }
}
