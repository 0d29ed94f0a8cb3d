//! Keeps the running totals true as combatants come, go and move.

use super::{Groups, Scene};
use crate::model::{Aid, ById, Company, Controls, Encounter, Fighter, Presence, Stock, Who};
use std::sync::Arc;

impl Scene {
    /// Changes the encounter itself, as only an edit does.
    pub(crate) fn revise(&mut self, change: impl FnOnce(&mut Encounter)) {
        let encounter = Arc::make_mut(&mut self.encounter.0);
        change(encounter);
        encounter.estimates = Default::default();
        self.admit_newcomers();
    }

    /// Changes anything about a combatant, and keeps everyone's company true.
    pub(crate) fn update(&mut self, who: Who, change: impl FnOnce(&mut Fighter)) {
        self.part(who);
        change(self.fighter_mut(who));
        self.join(who);
    }

    /// Brings in those whom the encounter lists and the scene does not have yet.
    pub(super) fn admit_newcomers(&mut self) {
        let encounter = self.encounter.clone();
        for who in encounter.everyone().skip(self.fighters.len()) {
            self.fighters.push(encounter[who].start);
            self.extra.push(encounter.rules.extra_stats.values().copied());
            self.resources.push(encounter.rules.resources.iter().map(Stock::none_of));
            for &(resource, amount) in &encounter[who].start_resources {
                self.set_resource(who, resource, amount);
            }
            for &(stat, value) in &encounter[who].start_extra {
                self.set_extra_stat(who, stat, value);
            }
            self.equip(who);
        }
        self.recount();
    }

    /// Works out who stands where afresh, as is needed when the encounter itself has changed.
    fn recount(&mut self) {
        self.crowds = Groups::new(self.encounter.map.zones.len());
        self.sides = Groups::new(self.encounter.sides.len());
        for who in self.encounter.everyone() {
            let is_in = |&controls: &Controls| self.encounter.is_controlled(who, controls);
            let controls = [Controls::Player, Controls::Party].into_iter().find(is_in);
            let policy = self.encounter[who].policy;
            let own = self.fighter_mut(who);
            (own.controls, own.policy) = (controls, policy);
            self.rekey(who);
            self.join(who);
        }
    }

    fn join(&mut self, who: Who) {
        self.note_hurt(who);
        self.defeated.set(who, self[who].presence == Presence::Defeated);
        let (own, mut company) = (&self[who], Company::default());
        if own.is_fighting() {
            let (zone, side, aid) = (own.zone, own.side, own.aid());
            company.in_chokepoint = self.is_chokepoint(zone);
            let (occupants, numbers) = (self.occupants(zone), &self.encounter.rules.constants);
            for other in occupants.iter() {
                let other = self.fighters.at_mut(other);
                let is_ally = other.side == side;
                other.company.count(is_ally.then_some(aid), 1, numbers);
                company.count(is_ally.then(|| other.aid()), 1, numbers);
            }
            self.crowds[zone].insert(who);
            self.sides[side].insert(who);
        }
        self.fighter_mut(who).company = company;
    }

    fn part(&mut self, who: Who) {
        let own = &self[who];
        if own.is_fighting() {
            let (zone, side, aid) = (own.zone, own.side, own.aid());
            self.crowds[zone].remove(who);
            self.sides[side].remove(who);
            let (occupants, numbers) = (self.occupants(zone), &self.encounter.rules.constants);
            for other in occupants.iter() {
                let other = self.fighters.at_mut(other);
                other.company.count((other.side == side).then_some(aid), -1, numbers);
            }
        }
    }

    /// One who is FLEEING gives no cover.
    pub(super) fn recount_cover(&mut self, who: Who, before: Aid) {
        let change = self[who].aid().cover - before.cover;
        if self[who].is_fighting() {
            for ally in self.squadmates(who).without(who).iter() {
                self.fighters[ally.index()]
                    .company
                    .add_cover(change, &self.encounter.rules.constants);
            }
        }
    }
}
