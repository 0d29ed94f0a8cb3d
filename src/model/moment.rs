//! The moments at which triggers fire.

use enum_map::Enum;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

// What one deed sets off is taken in this order.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Enum,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Moment {
    FightStart,
    TurnStart,
    TurnEnd,
    Intercept,
    AttackHit,
    AttackMiss,
    Struck,
    Missed,
    TakeDamage,
    GuardAbsorb,
    Flee,
    Fall,
    DefeatEnemy,
    AllyDefeated,
    EnterZone,
    Use,
    Expire,
}

impl Moment {
    /// Whether its event has a second party.
    pub fn has_other(self) -> bool {
        !matches!(
            self,
            Self::FightStart
                | Self::TurnStart
                | Self::TurnEnd
                | Self::Flee
                | Self::EnterZone
                | Self::Expire
        )
    }

    /// Whether its event tells of HP lost.
    pub fn has_amount(self) -> bool {
        matches!(
            self,
            Self::AttackHit | Self::AttackMiss | Self::Struck | Self::Missed | Self::TakeDamage
        )
    }
}
