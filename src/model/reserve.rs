//! Those who are in an encounter's cast from the start, but not yet in its fight.

use super::{
    Arrival, Deed, Due, Effect, Encounter, Group, HolderId, Presence, StatusId, SummonId, Who,
    ZoneId, limits,
};
use indexmap::{IndexMap, IndexSet};

/// The summons would bring the cast past its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("with all that can be summoned there are {0} combatants, and the limit is {most}", most = limits::COMBATANTS)]
pub struct Overfull(pub usize);

/// The content that can come into a fight.
pub struct InReach {
    pub holders: IndexSet<HolderId>,
    pub statuses: IndexSet<StatusId>,
    pub summons: IndexSet<SummonId>,
}

impl Encounter {
    /// Keeps the combatants of one line out of the fight until they are due.
    pub(crate) fn delay(&mut self, members: Group, due: Due) {
        members.iter().for_each(|who| self.cast[who.index()].start.presence = Presence::Waiting);
        self.arrivals.push(Arrival { due, members });
    }

    /// Adds to the cast all that its combatants could ever summon, or as many as there is room for.
    pub(crate) fn reserve_summons(&mut self) -> Result<(), Overfull> {
        self.reserve_summons_with(&[])
    }

    /// The same, if someone were also given these statuses.
    pub(crate) fn reserve_summons_with(&mut self, given: &[StatusId]) -> Result<(), Overfull> {
        let (content, sheets) = (self.rules.content.clone(), self.rules.sheets.clone());
        if content.summons.is_empty() {
            return Ok(());
        }
        let mut missing = IndexMap::<&str, usize>::new();
        for summon in self.within_reach(given).summons.into_iter().map(|id| &content[id]) {
            *missing.entry(&summon.entity).or_default() += summon.limit as usize;
        }
        for (&entity, copies) in &mut missing {
            let reserved = self.cast.iter().filter(|own| own.is_summoned && own.entity == entity);
            *copies = copies.saturating_sub(reserved.count());
        }
        let total = self.cast.len() + missing.values().sum::<usize>();
        let copies =
            missing.iter().flat_map(|(&entity, &copies)| std::iter::repeat_n(entity, copies));
        for entity in copies.take(limits::COMBATANTS.saturating_sub(self.cast.len())) {
            let number = self.next_copy(entity);
            let reserve = self.enlist(&sheets[entity], ZoneId::default(), Some(number));
            (reserve.is_summoned, reserve.start.presence) = (true, Presence::Waiting);
        }
        if total > limits::COMBATANTS { Err(Overfull(total)) } else { Ok(()) }
    }

    /// The number that one more copy of an entity gets.
    pub(crate) fn next_copy(&self, entity: &str) -> u32 {
        let copies = self.cast.iter().filter(|own| own.entity == entity);
        let mut number = copies.map(|own| own.copy).max().unwrap_or(0) + 1;
        while self.find(&format!("{entity}-{number}")).is_some() {
            number += 1;
        }
        number
    }

    /// Those who wait to be summoned as this entity.
    pub(crate) fn reserves(&self, entity: &str) -> impl Iterator<Item = Who> {
        self.everyone().filter(move |&who| self[who].is_summoned && self[who].entity == entity)
    }

    /// All that its holders and the given statuses can come to.
    pub(crate) fn within_reach(&self, given: &[StatusId]) -> InReach {
        let content = &self.rules.content;
        let mut statuses: IndexSet<_> =
            self.cast.iter().flat_map(|own| &own.start_statuses).chain(given).copied().collect();
        let of_cast = self.cast.iter().flat_map(|own| {
            own.start_statuses.iter().map(|&status| content[status].holder).chain(own.holder)
        });
        let of_zones = self.map.zones.iter().filter_map(|zone| zone.holder);
        let given = given.iter().map(|&status| content[status].holder);
        let mut holders: IndexSet<_> =
            of_cast.chain(of_zones).chain(content.everyone).chain(given).collect();
        let (mut summons, mut followed) = (IndexSet::new(), 0);
        while let Some(&holder) = holders.get_index(followed) {
            followed += 1;
            let abilities = content[holder].abilities.iter().map(|&id| &content[id].effects);
            let triggers = content[holder].triggers.iter().map(|&id| &content[id].effects);
            for effects in abilities.chain(triggers) {
                Effect::visit(effects, &mut |effect| {
                    if let Some(status) = effect.applied_status() {
                        statuses.insert(status);
                        holders.insert(content[status].holder);
                    } else if let Some(Deed::Summon(summon)) = effect.deed {
                        let sheet = &self.rules.sheets[&content[summon].entity];
                        summons.insert(summon);
                        holders.extend(sheet.statuses.iter().map(|&status| content[status].holder));
                        holders.extend(sheet.holder);
                    }
                });
            }
        }
        InReach { holders, statuses, summons }
    }
}
