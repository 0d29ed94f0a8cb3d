//! The numbers of one combatant: small, flat and free to copy.

use super::tags::Traits;
use super::{Aid, Company, Controls, Policy, SideId, State, States, ZoneId};
use serde::{Deserialize, Serialize};
use std::ops::{Index, IndexMut};
use strum::{Display, EnumString, VariantArray};

/// One of the three stats, by its default name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(ascii_case_insensitive)]
pub enum Stat {
    Vigor,
    Instinct,
    Will,
}

/// One value for each stat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats<T = i32> {
    pub vigor: T,
    pub instinct: T,
    pub will: T,
}

impl Stats {
    pub const DEFAULT: Self = Self { vigor: 5, instinct: 5, will: 3 };
}

impl Stats<String> {
    /// The stat that a pack calls by this name.
    pub fn named(&self, name: &str) -> Option<Stat> {
        Stat::VARIANTS.iter().copied().find(|&stat| self[stat] == name)
    }

    pub fn names(&self) -> [&str; 3] {
        [&self.vigor, &self.instinct, &self.will]
    }
}

impl<T> Index<Stat> for Stats<T> {
    type Output = T;

    fn index(&self, stat: Stat) -> &T {
        match stat {
            Stat::Vigor => &self.vigor,
            Stat::Instinct => &self.instinct,
            Stat::Will => &self.will,
        }
    }
}

impl<T> IndexMut<Stat> for Stats<T> {
    fn index_mut(&mut self, stat: Stat) -> &mut T {
        match stat {
            Stat::Vigor => &mut self.vigor,
            Stat::Instinct => &mut self.instinct,
            Stat::Will => &mut self.will,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, Serialize, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Presence {
    #[serde(rename = "standing")]
    #[strum(to_string = "standing")]
    Fighting,
    Defeated,
    Escaped,
    /// Taken out by an edit.
    Removed,
    /// It has yet to arrive or to be summoned.
    #[default]
    Waiting,
}

/// What the rules remember of a combatant's latest turns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Memory {
    pub outflanked: bool,
    /// Ends of its own turns that a brace has still to last.
    pub braced_turns: u16,
    /// Its latest turns in a row that had an enemy and no attack.
    pub idle_turns: i32,
    /// Its latest turns in a row on which it guarded with no enemy at hand.
    pub waited: u16,
    /// Morale lost to defeats in this tick, toward the cap.
    pub lost_to_defeats: i32,
}

/// A combatant's present numbers. Its name and tags are in the [`Encounter`](super::Encounter).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
// With a size of 128 bytes, one is found by a shift.
#[repr(align(64))]
pub struct Fighter {
    /// Hit points left.
    pub hp: i32,
    /// Hit points when unhurt.
    pub max_hp: i32,
    /// From 0 to 100.
    pub morale: i32,
    /// Vigor, instinct and will, whatever the pack calls them.
    pub stats: Stats,
    /// Where it stands, or last stood.
    pub zone: ZoneId,
    pub(crate) side: SideId,
    pub(crate) company: Company,
    /// Its position in the turn order as last settled.
    pub(crate) place: u16,
    pub(crate) presence: Presence,
    pub(crate) states: States,
    /// The last tick of each combat state.
    pub(crate) ends: [u16; State::COMBAT.len()],
    pub(crate) memory: Memory,
    pub(crate) traits: Traits,
    /// Whether any ability of its is cooling down.
    pub(crate) is_cooling: bool,
    /// Those of all its holders together.
    pub(crate) hooks: super::Hooks,
    /// A hash of its own stats and tags, and of its holders with their stacks.
    pub(crate) makeup: u64,
    /// The narrowest controls that include it, and how it plays when they are not used.
    pub(crate) controls: Option<Controls>,
    pub(crate) policy: Policy,
    /// What the dice know it by: its entity id and copy number.
    pub(crate) identity: u64,
}

impl Fighter {
    /// That of a newcomer, which comes after all others.
    pub(crate) const NO_PLACE: u16 = u16::MAX;

    /// Whether it has this state.
    pub fn is(&self, state: State) -> bool {
        self.states.has(state)
    }

    #[inline(always)]
    pub(crate) fn has(&self, hook: super::Hook) -> bool {
        self.hooks.contains(hook)
    }

    /// A hash of all about it that changes seldom: its stats, tags, holders and states.
    #[inline]
    pub(crate) fn stance(&self) -> u64 {
        self.makeup ^ u64::from(u16::from_le_bytes([self.states.bits(), self.presence as u8]))
    }

    /// Whether it is still in the fight.
    pub fn is_fighting(&self) -> bool {
        self.presence == Presence::Fighting
    }

    /// Whether its HP is strictly below this share of the maximum.
    pub fn is_under(&self, percent: i32) -> bool {
        self.hp * 100 < self.max_hp * percent
    }

    /// Its share of HP times a scale from 0 up, rounded down.
    pub(crate) fn hp_share(&self, scale: i32) -> i32 {
        ((scale * self.hp) as u32 / self.max_hp as u32) as i32
    }

    /// The tick at whose end a combat state that it has will end.
    #[inline]
    pub fn last_tick_of(&self, state: State) -> Option<u32> {
        state.among_combat().filter(|_| self.is(state)).map(|index| self.ends[index].into())
    }

    /// When a combat state would end if it were given until `tick`: it keeps the later end.
    #[inline]
    pub(crate) fn end_with(&self, state: State, tick: u32) -> u32 {
        self.last_tick_of(state).map_or(tick, |end| end.max(tick)).min(u16::MAX.into())
    }

    #[inline]
    pub(crate) fn set_end(&mut self, state: State, tick: u32) {
        if let Some(index) = state.among_combat() {
            self.ends[index] = tick.try_into().unwrap_or(u16::MAX);
        }
    }

    pub(crate) fn is_braced(&self) -> bool {
        self.memory.braced_turns > 0
    }

    #[inline]
    pub(crate) fn aid(&self) -> Aid {
        let cover = if self.is(State::Fleeing) { 0 } else { self.traits.cover };
        Aid { is_bodyguard: self.traits.bodyguard, cover }
    }
}
