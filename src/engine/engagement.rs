//! Keeps the engagement states true as combatants come and go.

use super::turn::Turn;
use super::{Event, Sink, Source};
use crate::model::State::*;
use crate::model::{Moment, Who, ZoneId};

impl<S: Sink> Turn<'_, S> {
    #[inline(always)]
    pub fn engage(&mut self, who: Who, source: Source) {
        if !self.scene[who].is(Engaged) && self.scene.rules().engagement {
            self.set(who, Engaged, true, source);
            self.lose(who, Backline, source);
        }
    }

    pub fn enter(&mut self, who: Who, to: ZoneId) {
        let from = self.scene[who].zone;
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
            if !self.scene.has_enemy(who) && !self.scene.is_in_chokepoint(who) {
                self.lose(who, Engaged, Source::Position);
            }
            self.refresh(who);
        }
    }

    /// Sets the states that follow from a combatant's tags and company.
    #[inline(always)]
    pub fn refresh(&mut self, who: Who) {
        let scene = &*self.scene;
        if !scene.rules().engagement {
            return;
        }
        let fighter = &scene[who];
        let mut states = fighter.states;
        states.set(Engaged, states.has(Engaged) || scene.is_in_chokepoint(who));
        states.set(Protected, fighter.company.bodyguards > 0 && !fighter.memory.outflanked);
        states.set(Backline, fighter.traits.ranged && !states.has(Engaged));
        states.set(Isolated, fighter.company.allies == 0);
        if states != fighter.states {
            for state in [Engaged, Protected, Backline, Isolated] {
                self.set(who, state, states.has(state), Source::Position);
            }
        }
    }
}
