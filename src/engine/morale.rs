//! Applies morale shifts, and makes the broken flee.

use super::turn::Turn;
use super::{Event, MoraleReason, Sink, Source};
use crate::formula::morale::{self, MoraleCause, Shift};
use crate::formula::{Fault, Sum};
use crate::model::{Moment, Number, State, Who};

impl<S: Sink> Turn<'_, S> {
    /// Returns the morale that is left.
    #[inline(always)]
    pub fn shift_morale(&mut self, who: Who, cause: MoraleCause) -> i32 {
        let Shift { delta: Sum { value: delta, terms }, morale, toward_cap } =
            morale::shift(self.scene, who, cause);
        if toward_cap > 0 {
            self.scene.memory(who).lost_to_defeats += toward_cap;
        }
        if delta != 0 {
            self.emit(Event::MoraleShift { who, delta, reason: reason(cause), morale, terms });
        }
        morale
    }

    /// A shift, and the flee check that follows it.
    #[inline(always)]
    pub fn unnerve(&mut self, who: Who, cause: MoraleCause) -> Result<(), Fault> {
        let safe = morale::safe_from(&self.scene[who]);
        if self.shift_morale(who, cause) < safe { self.flee_check(who) } else { Ok(()) }
    }

    #[inline(never)]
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
fn reason(cause: MoraleCause) -> MoraleReason {
    match cause {
        MoraleCause::Miss => MoraleReason::Miss,
        MoraleCause::Damage { .. } => MoraleReason::Damage,
        MoraleCause::GuardAbsorb => MoraleReason::GuardAbsorb,
        MoraleCause::KilledEnemy => MoraleReason::KilledEnemy,
        MoraleCause::EnemyDefeated => MoraleReason::EnemyDefeated,
        MoraleCause::AllyDefeated => MoraleReason::AllyDefeated,
        MoraleCause::Effect { .. } => MoraleReason::Effect,
        MoraleCause::Rout => MoraleReason::Rout,
        MoraleCause::Resource { .. } => MoraleReason::Resource,
    }
}
