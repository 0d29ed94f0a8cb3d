//! What a combatant can do on its turn, and what the AI can mean by it.

use super::{AbilityId, Aim, Choice, Group, Scene, Who, ZoneId};
use enum_map::Enum;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumCount, EnumDiscriminants, EnumString, VariantArray};

/// One turn's action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumDiscriminants)]
#[serde(tag = "verb", rename_all = "lowercase")]
#[strum_discriminants(
    name(Verb),
    derive(Display, Enum, EnumCount, VariantArray),
    strum(serialize_all = "lowercase")
)]
#[non_exhaustive]
// As one word, it is passed in a register.
#[repr(u8, align(8))]
pub enum Action {
    /// Strike an enemy.
    Attack {
        #[serde(rename = "targetId")]
        target: Who,
    },
    /// Absorb part of the next blow.
    Guard,
    /// Guard, and resist being staggered or outflanked.
    Brace,
    /// Outflank an enemy or, with no target, recover one's footing.
    Reposition {
        #[serde(rename = "targetId", default, skip_serializing_if = "Option::is_none")]
        target: Option<Who>,
    },
    /// Break away from enemies into a neighbouring zone.
    Disengage {
        #[serde(rename = "zoneId")]
        to: ZoneId,
    },
    /// Walk into a neighbouring zone.
    Move {
        #[serde(rename = "zoneId")]
        to: ZoneId,
    },
    /// Leave the fight.
    Escape,
    /// Do nothing.
    Wait,
    /// Use an ability.
    Use {
        #[serde(rename = "abilityId")]
        ability: AbilityId,
        #[serde(flatten)]
        at: At,
    },
}

/// What an ability is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum At {
    /// One combatant, who may be the actor.
    #[serde(rename = "targetId")]
    One(Who),
    /// All of its targets in a zone.
    #[serde(rename = "zoneId")]
    Zone(ZoneId),
}

impl At {
    /// How an ability is aimed so as to fall on this one.
    pub(crate) fn of(scene: &Scene, aim: Aim, target: Who) -> Self {
        if aim.is_group() { Self::Zone(scene[target].zone) } else { Self::One(target) }
    }

    /// Those of a group whom it means.
    #[inline]
    pub(crate) fn among(self, scene: &Scene, group: Group) -> Group {
        group.within(match self {
            Self::One(who) => Group::of(who),
            Self::Zone(zone) => scene.occupants(zone),
        })
    }
}

impl Action {
    /// Its kind, without target or destination.
    #[inline]
    pub fn verb(self) -> Verb {
        self.into()
    }

    /// The ability that it uses, if any.
    #[inline]
    pub fn ability(self) -> Option<AbilityId> {
        if let Self::Use { ability, .. } = self { Some(ability) } else { None }
    }

    #[inline]
    pub(crate) fn choice(self) -> Choice {
        self.ability().map_or(Choice::Plain(self.verb()), Choice::Ability)
    }

    /// The one whom it singles out, if anyone.
    #[inline(always)]
    pub fn target(self) -> Option<Who> {
        match self {
            Self::Attack { target } | Self::Use { at: At::One(target), .. } => Some(target),
            Self::Reposition { target } => target,
            Self::Use { at: At::Zone(_), .. }
            | Self::Guard
            | Self::Brace
            | Self::Disengage { .. }
            | Self::Move { .. }
            | Self::Escape
            | Self::Wait => None,
        }
    }
}

/// The rows of the AI's table. A tie goes to the earlier one.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumCount, EnumString, VariantArray,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Intent {
    Finish,
    Pressure,
    Attack,
    Reposition,
    Protect,
    Brace,
    Guard,
    Disengage,
}
