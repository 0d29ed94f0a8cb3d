//! Which parts of the rules a holder has a say in. A part that nobody hooks into costs one test.

use super::Modifier::*;
use super::set::Member;
use super::{Content, Fighter, Forbids, Holder, Modifier, Moment, Set, StatusId, TriggerId};
use crate::expr::Expr;
use enum_map::Enum;
use indexmap::IndexSet;
use std::collections::HashSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum Hook {
    Modifies(Modifier),
    /// It has a trigger for its bearer's own event.
    FiresOn(Moment),
    /// It has a trigger for the events of others.
    Hears(Moment),
    /// It has a modifier of what its bearer does to others, and that reads more than stances.
    DealsUnsteadily,
    /// The same of what is done to its bearer.
    TakesUnsteadily,
    Resists,
    Absorbs,
    Stats,
    /// It is a status with more to it than triggers and what it absorbs.
    Alters,
    Forbids,
    /// It forbids everything.
    Helpless,
    Threat,
    Covered,
    Abilities,
    FreeAbilities,
    Tactics,
    /// It is a status that was given a number of turns.
    CountsDown,
    /// It is a status with a `while`.
    LastsWhile,
    /// It is a status with a `worth` of its own.
    Worth,
    Triggers,
    /// It is a status with a trigger that removes it.
    Breaks,
}

pub type Hooks = Set<Hook, 1>;

impl Member for Hook {
    #[inline(always)]
    fn position(self) -> usize {
        const { assert!(size_of::<<Self as Enum>::Array<u8>>() <= 64) };
        self.into_usize()
    }

    fn from_position(position: usize) -> Self {
        Self::from_usize(position)
    }
}

impl Content {
    /// Works out the hooks, once everything has been added.
    pub fn indexed(mut self) -> Self {
        for index in 0..self.holders.len() {
            // An ability that is listed twice is had once, with one cooldown.
            let abilities = &mut self.holders[index].abilities;
            *abilities = IndexSet::<_>::from_iter(abilities.drain(..)).into_iter().collect();
            self.holders[index].hooks = self.hooks_of(&self.holders[index]);
        }
        for (index, status) in self.statuses.iter().enumerate() {
            let holder = &self.holders[status.holder.index()];
            let alters = !status.stats.is_empty()
                || holder.modifiers.values().any(Option::is_some)
                || [Hook::Resists, Hook::Forbids, Hook::Threat, Hook::Covered, Hook::Abilities]
                    .iter()
                    .any(|&hook| holder.hooks.contains(hook));
            let removes = |&id: &TriggerId| self[id].removal(StatusId::at(index)).is_some();
            let own = [
                (Hook::Breaks, holder.triggers.iter().any(removes)),
                (Hook::Alters, alters),
                (Hook::Stats, !status.stats.is_empty()),
                (Hook::Absorbs, status.absorbs),
                (Hook::Worth, status.worth.is_some()),
                (Hook::LastsWhile, status.lasts_while.is_some()),
            ];
            let hooks = &mut self.holders[status.holder.index()].hooks;
            own.into_iter().filter(|&(_, has)| has).for_each(|(hook, _)| hooks.insert(hook));
        }
        let resisted: HashSet<_> =
            self.holders.iter().flat_map(|holder| &holder.resist).map(|&(tag, _)| tag).collect();
        let is_resisted = |tags: &Vec<_>| tags.iter().any(|tag| resisted.contains(tag));
        self.resistible = self.tag_lists.iter().map(is_resisted).collect();
        self.hooks = self.holders.iter().fold(Hooks::EMPTY, |all, holder| all.joined(holder.hooks));
        self
    }

    /// Whether any trigger of the pack is for such events.
    #[inline(always)]
    pub fn takes(&self, when: Moment) -> bool {
        self.hooks.contains(Hook::FiresOn(when)) || self.hooks.contains(Hook::Hears(when))
    }

    /// Whether any trigger that is held just now could be for an event of this combatant.
    #[inline(always)]
    pub fn has_taker(&self, when: Moment, own: &Fighter) -> bool {
        own.has(Hook::FiresOn(when)) || self.hooks.contains(Hook::Hears(when))
    }

    fn hooks_of(&self, holder: &Holder) -> Hooks {
        let Holder {
            name: _,
            modifiers,
            resist,
            forbids,
            threat,
            covered,
            abilities,
            tactics,
            triggers,
            hooks: _,
        } = holder;
        let terms =
            modifiers.iter().map(|(formula, term)| (Hook::Modifies(formula), term.is_some()));
        let moments = triggers.iter().map(|&trigger| match self[trigger].of {
            Some(_) => (Hook::Hears(self[trigger].when), true),
            None => (Hook::FiresOn(self[trigger].when), true),
        });
        let is_unsteady =
            |some: &[Modifier]| !some.iter().flat_map(|&own| &modifiers[own]).all(Expr::is_steady);
        let others = [
            (Hook::DealsUnsteadily, is_unsteady(&[HitChance, DamageDealt])),
            (Hook::TakesUnsteadily, is_unsteady(&[Evasion, DamageTaken, HealingTaken])),
            (Hook::Resists, !resist.is_empty()),
            (Hook::Forbids, *forbids != Forbids::default()),
            (Hook::Helpless, forbids.all),
            (Hook::Threat, *threat != 0),
            (Hook::Covered, *covered),
            (Hook::Abilities, !abilities.is_empty()),
            (Hook::FreeAbilities, abilities.iter().any(|&ability| self[ability].free)),
            (Hook::Triggers, !triggers.is_empty()),
            (Hook::Tactics, !tactics.is_empty()),
        ];
        terms.chain(moments).chain(others).filter(|&(_, has)| has).map(|(hook, _)| hook).collect()
    }
}
