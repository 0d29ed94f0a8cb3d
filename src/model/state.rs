//! The four engagement states and the four combat states.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// An engagement state or a combat state.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    enum_map::Enum,
    Hash,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE", ascii_case_insensitive)]
pub enum State {
    /// In melee contact.
    Engaged,
    /// Shielded by an ally tagged `bodyguard`.
    Protected,
    /// Tagged `ranged` or `caster`, and not engaged.
    Backline,
    /// Without an ally in the zone.
    Isolated,
    /// Will absorb part of the next blow.
    Guarded,
    /// Staggered.
    OffBalance,
    /// Open to the next attack.
    Exposed,
    /// Running away.
    Fleeing,
}

impl State {
    /// The states that expire by themselves.
    pub const COMBAT: [Self; 4] = [Self::Guarded, Self::OffBalance, Self::Exposed, Self::Fleeing];
    /// The states that an encounter or an edit may set; the others follow from who stands where.
    pub const SETTABLE: [Self; 5] =
        [Self::Engaged, Self::Guarded, Self::OffBalance, Self::Exposed, Self::Fleeing];

    /// Whether this is one of the states that expire.
    pub const fn is_combat(self) -> bool {
        const { States::of(&Self::COMBAT) }.has(self)
    }

    /// Its position in [`Self::COMBAT`], if it is there. Those are the last variants, in order.
    #[inline]
    pub(super) fn among_combat(self) -> Option<usize> {
        (self as usize).checked_sub(Self::COMBAT[0] as usize)
    }

    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// A set of states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct States(u8);

impl States {
    pub const fn has(self, state: State) -> bool {
        self.0 & state.bit() != 0
    }

    pub const fn bits(self) -> u8 {
        self.0
    }

    pub const fn of(states: &[State]) -> Self {
        match states {
            [] => Self(0),
            [first, rest @ ..] => Self::of(rest).with(*first),
        }
    }

    pub const fn with(self, state: State) -> Self {
        Self(self.0 | state.bit())
    }

    pub const fn with_if(self, state: State, on: bool) -> Self {
        Self(self.0 | (state.bit() * on as u8))
    }

    pub const fn without_combat_states(self) -> Self {
        Self(self.0 & !const { Self::of(&State::COMBAT) }.0)
    }

    /// Those that only one of the two has.
    pub const fn differing(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    pub const fn has_any(self, states: Self) -> bool {
        self.0 & states.0 != 0
    }

    pub const fn has_combat_state(self) -> bool {
        self.has_any(const { Self::of(&State::COMBAT) })
    }

    pub fn set(&mut self, state: State, on: bool) {
        self.0 = if on { self.0 | state.bit() } else { self.0 & !state.bit() };
    }

    pub fn iter(self) -> impl Iterator<Item = State> {
        State::VARIANTS.iter().copied().filter(move |&state| self.has(state))
    }
}
