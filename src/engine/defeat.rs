//! What follows when a combatant falls.

use super::turn::Turn;
use super::{Event, Sink};
use crate::formula::Fault;
use crate::formula::morale::MoraleCause;
use crate::model::{Moment, Number, State, TagsId, Who};

impl<S: Sink> Turn<'_, S> {
    pub fn defeat(
        &mut self,
        fallen: Who,
        dealer: Who,
        tags: TagsId,
        was_engaged: bool,
        was_interceptor: bool,
    ) -> Result<(), Fault> {
        let (zone, side) = (self.scene[fallen].zone, self.scene[fallen].side);
        let killer = Some(dealer)
            .filter(|&dealer| self.scene[dealer].is_fighting() && self.scene[dealer].side != side);
        self.scene.needs_test = true;
        self.emit(Event::Defeated { who: fallen, by: dealer, zone, was_interceptor });
        self.cue(Moment::Fall, fallen, dealer, 0, tags);

        for witness in self.scene.occupants(zone).iter() {
            if self.scene[witness].side == side {
                self.mourn(witness)?;
            } else if Some(witness) == killer {
                self.shift_morale(witness, MoraleCause::KilledEnemy);
            } else {
                self.shift_morale(witness, MoraleCause::EnemyDefeated);
            }
        }

        self.reevaluate(zone);
        if was_engaged {
            self.test_front_line(fallen);
        }

        if let Some(killer) = killer {
            self.cue(Moment::DefeatEnemy, killer, fallen, 0, tags);
            self.follow_resource_rules(killer, Moment::DefeatEnemy)?;
        }
        for ally in self.scene.squadmates(fallen).iter() {
            self.cue(Moment::AllyDefeated, ally, fallen, 0, tags);
            self.follow_resource_rules(ally, Moment::AllyDefeated)?;
        }
        Ok(())
    }

    fn mourn(&mut self, who: Who) -> Result<(), Fault> {
        self.shift_morale(who, MoraleCause::AllyDefeated);
        let own = &self.scene[who];
        if own.company.allies == 0 && own.morale <= self.scene.constants()[Number::MoraleRoutAt] {
            self.emit(Event::Rout { who });
            self.shift_morale(who, MoraleCause::Rout);
        }
        self.flee_check(who)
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
