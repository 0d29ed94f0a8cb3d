//! Changes what a combatant bears, and keeps true all that follows from it.

use super::{Held, Kit, Scene, Used};
use crate::model::{
    AbilityId, AnyStat, ById, ExtraId, HolderId, Hook, Hooks, Stat, StatusId, Who, limits, mix,
};
use strum::VariantArray;

impl Scene {
    pub(crate) fn set_use(&mut self, who: Who, ability: AbilityId, used: Used) {
        let kit = self.kits.at_mut(who);
        *kit.use_mut(ability) = used;
        let is_cooling = kit.known().iter().any(|own| own.used.cooldown > 0);
        self.fighter_mut(who).is_cooling = is_cooling;
    }

    /// Counts one more use of an ability that is not cooling down.
    #[inline]
    pub(crate) fn count_use(&mut self, who: Who, ability: AbilityId, cooldown: u32) {
        let used = self.kit_mut(who).use_mut(ability);
        *used = Used { times: used.times + 1, cooldown };
        if cooldown > 0 {
            self.fighter_mut(who).is_cooling = true;
        }
    }

    /// Counts the present turn off its cooldowns.
    #[inline]
    pub(crate) fn cool_down(&mut self, who: Who) {
        if self[who].is_cooling {
            self.fighter_mut(who).is_cooling = self.kit_mut(who).cool_down();
        }
    }

    /// Gives a status, replacing what there was of it.
    #[inline(always)]
    pub(crate) fn hold(
        &mut self,
        who: Who,
        status: StatusId,
        stacks: i32,
        turns: Option<u32>,
        source: Who,
    ) {
        let own = Held::status(self.content(), status, stacks, turns, source);
        let (kit, fighter) = (self.kits.at_mut(who), self.fighters.at_mut(who));
        fighter.makeup ^= own.hash();
        match kit.position(status) {
            Ok(index) => {
                let before = std::mem::replace(&mut kit.held[index], own);
                fighter.makeup ^= before.hash();
                if before.hooks != own.hooks {
                    self.rehook(who, own.hooks);
                }
            }
            Err(index) => {
                kit.held.insert(index, own);
                fighter.hooks = fighter.hooks.joined(own.hooks);
                self.follow_hooks(who, own.hooks);
            }
        }
        self.settle_stats_of(who, status, own.hooks);
    }

    /// Leaves a status with this many stacks. At 0 it is gone.
    pub(crate) fn reduce(&mut self, who: Who, status: StatusId, stacks: i32) {
        let kit = self.kits.at_mut(who);
        let Ok(index) = kit.position(status) else { return };
        let before = kit.held[index];
        if stacks > 0 {
            kit.held[index].stacks = stacks;
            self.fighter_mut(who).makeup ^= before.hash() ^ Held { stacks, ..before }.hash();
        } else {
            kit.held.remove(index);
            self.fighter_mut(who).makeup ^= before.hash();
            self.rehook(who, before.hooks);
        }
        self.settle_stats_of(who, status, before.hooks);
    }

    /// Gives a combatant the holders and statuses that it starts with, and no others.
    pub(crate) fn equip(&mut self, who: Who) {
        if self.content().holders.is_empty() {
            return;
        }
        self.kits.resize_with(self.fighters.len(), Kit::default);
        let (content, kit) = (&self.encounter.rules.content, self.kits.at_mut(who));
        let zone = self.encounter.map[self.fighters[who.index()].zone].holder;
        let holders = [content.everyone, self.encounter[who].holder, zone].into_iter().flatten();
        let hash = |kit: &Kit| kit.held.iter().fold(0, |all, held| all ^ held.hash());
        let gone = hash(kit);
        kit.held.clear();
        kit.held.extend(holders.map(|holder| Held::lasting(content, holder, who)));
        (kit.lasting, kit.zone) = (kit.held.len(), zone);
        self.fighters[who.index()].makeup ^= gone ^ hash(kit);
        self.rehook(who, Hooks::ALL);
        for index in 0..self.encounter[who].start_statuses.len() {
            let status = self.encounter[who].start_statuses[index];
            self.hold(who, status, 1, self.content()[status].duration, who);
        }
        self.restat(who);
    }

    /// Gives a combatant the holder of the zone that it is now in.
    pub(crate) fn relocate(&mut self, who: Who) {
        self.set_zone_holder(who, self.encounter.map[self[who].zone].holder);
    }

    pub(crate) fn set_zone_holder(&mut self, who: Who, zone: Option<HolderId>) {
        let Some(kit) = self.kits.get_mut(who.index()).filter(|kit| kit.zone != zone) else {
            return;
        };
        let (own, mut changed) = (self.fighters.at_mut(who), Hooks::EMPTY);
        if std::mem::replace(&mut kit.zone, zone).is_some() {
            kit.lasting -= 1;
            let old = kit.held.remove(kit.lasting);
            (own.makeup, changed) = (own.makeup ^ old.hash(), old.hooks);
        }
        if let Some(holder) = zone {
            let new = Held::lasting(&self.encounter.rules.content, holder, who);
            kit.held.insert(kit.lasting, new);
            kit.lasting += 1;
            (own.makeup, changed) = (own.makeup ^ new.hash(), changed.joined(new.hooks));
        }
        self.rehook(who, changed);
    }

    /// Works out what a combatant's holders give it together, when one with these hooks has come or gone.
    #[inline]
    fn rehook(&mut self, who: Who, changed: Hooks) {
        let hooks = self.held(who).iter().map(|held| held.hooks).fold(Hooks::EMPTY, Hooks::joined);
        self.fighter_mut(who).hooks = hooks;
        self.follow_hooks(who, changed);
    }

    #[inline(always)]
    fn follow_hooks(&mut self, who: Who, changed: Hooks) {
        if changed.contains(Hook::Threat) {
            self.add_up_threat(who);
        }
        if changed.contains(Hook::LastsWhile) {
            self.conditional.set(who, self[who].has(Hook::LastsWhile));
            self.tests_every_change =
                !self.conditional.is_empty() || !self.encounter.reads_only_presence();
        }
        if changed.contains(Hook::Abilities) || changed.contains(Hook::Tactics) {
            self.kits[who.index()].gather_abilities(&self.encounter.rules.content);
        }
    }

    #[inline(never)]
    fn add_up_threat(&mut self, who: Who) {
        let threat = self.holders(who, Hook::Threat).map(|(_, holder)| holder.threat).sum();
        self.kits[who.index()].threat = threat;
        self.threatening.set(who, threat != 0);
        self.has_threats = !self.threatening.is_empty();
    }

    #[inline]
    fn settle_stats_of(&mut self, who: Who, status: StatusId, hooks: Hooks) {
        if hooks.contains(Hook::Stats) {
            for index in 0..self.content()[status].stats.len() {
                self.settle_stat(who, self.content()[status].stats[index].0);
            }
        }
    }

    /// Works out a combatant's `makeup` afresh.
    pub(super) fn rekey(&mut self, who: Who) {
        let own = &self.encounter[who];
        let numbers = self.stats().map(|stat| self.own_stat(who, stat)).chain([own.start.max_hp]);
        let kind = numbers
            .chain(own.answers.iter().map(|&has| has.into()))
            .fold(1, |hash, part| mix(hash, part as u64));
        self.fighter_mut(who).makeup =
            self.held(who).iter().fold(kind, |all, held| all ^ held.hash());
    }

    /// A stat before any status adds to it.
    pub(crate) fn own_stat(&self, who: Who, stat: AnyStat) -> i32 {
        let own = &self.encounter[who];
        match stat {
            AnyStat::Plain(stat) => own.start.stats[stat],
            AnyStat::Extra(stat) => {
                let written = own.start_extra.iter().rfind(|&&(id, _)| id == stat);
                written.map_or(self.rules().extra_stats[stat.index()], |&(_, value)| value)
            }
        }
    }

    fn stats(&self) -> impl Iterator<Item = AnyStat> + use<> {
        let extra = (0..self.rules().extra_stats.len()).map(ExtraId::at).map(AnyStat::Extra);
        Stat::VARIANTS.iter().map(|&stat| AnyStat::Plain(stat)).chain(extra)
    }

    /// Works a combatant's stats out from its own and its statuses.
    pub(crate) fn restat(&mut self, who: Who) {
        self.stats().for_each(|stat| self.settle_stat(who, stat));
    }

    fn settle_stat(&mut self, who: Who, stat: AnyStat) {
        let mut value = i64::from(self.own_stat(who, stat));
        for (status, held) in self.statuses(who) {
            for &(_, each) in self.content()[status].stats.iter().filter(|&&(own, _)| own == stat) {
                value += i64::from(each) * i64::from(held.stacks);
            }
        }
        let value =
            value.clamp((*limits::STAT.start()).into(), (*limits::STAT.end()).into()) as i32;
        match stat {
            AnyStat::Plain(stat) => {
                let before = std::mem::replace(&mut self.fighter_mut(who).stats[stat], value);
                self.order_is_stale |= stat == Stat::Instinct && before != value;
            }
            AnyStat::Extra(stat) => self.set_extra_stat(who, stat, value),
        }
    }
}
