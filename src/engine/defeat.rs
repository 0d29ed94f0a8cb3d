//! What follows when a combatant falls.

use super::turn::Turn;
use super::{Dice, Event, Sink};
use crate::formula::morale::Cause;
use crate::model::{Number, Presence, State, Trigger, Who};

impl<D: Dice, S: Sink> Turn<'_, D, S> {
    pub fn defeat(&mut self, fallen: Who, was_engaged: bool, was_interceptor: bool) {
        let (killer, zone, side) = (self.actor, self.scene[fallen].zone, self.scene[fallen].side);
        self.leave(fallen, Presence::Defeated);
        self.emit(Event::Defeated { who: fallen, by: killer, zone, was_interceptor });

        for witness in self.scene.occupants(zone).iter() {
            if self.scene[witness].side == side {
                self.mourn(witness);
            } else if witness == killer {
                self.shift_morale(witness, Cause::KilledEnemy);
            } else {
                self.shift_morale(witness, Cause::EnemyDefeated);
            }
        }

        self.reevaluate(zone);
        if was_engaged {
            self.test_front_line(fallen);
        }

        self.scene.fallen.insert(side);

        self.trigger(killer, Trigger::DefeatEnemy);
        for ally in self.scene.squadmates(fallen).iter() {
            self.trigger(ally, Trigger::AllyDefeated);
        }
    }

    fn mourn(&mut self, who: Who) {
        self.shift_morale(who, Cause::AllyDefeated);
        if self.scene.ally_count(who) == 0
            && self.scene[who].morale <= self.scene.constants()[Number::MoraleRoutAt]
        {
            self.emit(Event::Rout { who });
            self.shift_morale(who, Cause::Rout);
        }
        self.flee_check(who);
    }

    fn test_front_line(&mut self, fallen: Who) {
        let scene = &*self.scene;
        let with = |state| scene.allies(fallen).filter(move |&ally| scene[ally].is(state));
        if with(State::Engaged).next().is_none() && with(State::Backline).next().is_some() {
            let exposed = with(State::Backline).collect();
            self.emit(Event::Collapse { zone: self.scene[fallen].zone, exposed });
        }
    }
}
