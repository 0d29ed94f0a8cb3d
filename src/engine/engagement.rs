//! Keeps the engagement states true as combatants come and go.

use super::turn::Turn;
use super::{Event, Sink, Source};
use crate::model::State::*;
use crate::model::{Fighter, Moment, States, Who, ZoneId};

impl<S: Sink> Turn<'_, S> {
    pub fn engage(&mut self, who: Who, source: Source) {
        if !self.scene[who].is(Engaged) && self.scene.rules().engagement {
            self.set(who, Engaged, true, source);
            self.lose(who, Backline, source);
        }
    }

    pub fn enter(&mut self, who: Who, to: ZoneId) {
        let from = self.scene[who].zone;
        self.scene.needs_test |= !S::IS_PLAIN;
        self.emit(Event::Moved { who, from, to });
        self.lose(who, Guarded, Source::Action);
        self.arrive(who, from);
        self.cue_own(Moment::EnterZone, who);
        let trapped = self.scene.zone(to).ambush_entry && self.scene.rules().engagement;
        if trapped && self.scene.has_enemy(who) {
            self.emit(Event::Ambush { who, zone: to });
            self.give(who, Exposed, Source::Ambush);
        }
    }

    /// Settles both zones once a combatant stands in its new one.
    pub fn arrive(&mut self, who: Who, from: ZoneId) {
        let to = self.scene[who].zone;
        if !self.scene.is_in_chokepoint(who) {
            self.lose(who, Engaged, Source::Position);
        }
        self.reevaluate(from);
        self.reevaluate(to);
    }

    pub fn reevaluate(&mut self, zone: ZoneId) {
        for who in self.scene.occupants(zone).iter() {
            self.scene.memory(who).outflanked = false;
            let own = &self.scene[who];
            self.settle_states(who, due_states(own, own.is(Engaged) & (own.company.enemies > 0)));
        }
    }

    /// Sets the states that follow from a combatant's tags and company.
    pub fn refresh(&mut self, who: Who) {
        self.settle_states(who, due_states(&self.scene[who], self.scene[who].is(Engaged)));
    }

    #[inline(always)]
    fn settle_states(&mut self, who: Who, due: States) {
        let differing = due.differing(self.scene[who].states.without_combat_states());
        if differing != States::default() {
            for state in [Engaged, Protected, Backline, Isolated] {
                if differing.has(state) && (state == Engaged || self.scene.rules().engagement) {
                    self.set(who, state, due.has(state), Source::Position);
                }
            }
        }
    }
}

#[inline(always)]
fn due_states(own: &Fighter, is_in_melee: bool) -> States {
    let is_engaged = is_in_melee | own.company.in_chokepoint;
    States::default()
        .with_if(Engaged, is_engaged)
        .with_if(Protected, (own.company.bodyguards > 0) & !own.memory.outflanked)
        .with_if(Backline, own.traits.ranged & !is_engaged)
        .with_if(Isolated, own.company.allies == 0)
}
