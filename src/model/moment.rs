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
        self.tells() != Tells::Nothing
    }

    /// Whether its event tells of HP lost.
    pub fn has_amount(self) -> bool {
        self.tells() == Tells::OtherAndAmount
    }

    fn tells(self) -> Tells {
        use Moment::*;
        match self {
            FightStart | TurnStart | TurnEnd | Flee | EnterZone | Expire => Tells::Nothing,
            Intercept | GuardAbsorb | Fall | DefeatEnemy | AllyDefeated | Use => Tells::Other,
            AttackHit | AttackMiss | Struck | Missed | TakeDamage => Tells::OtherAndAmount,
        }
    }
}

/// What an event gives a trigger to read.
#[derive(PartialEq, Eq)]
enum Tells {
    Nothing,
    Other,
    OtherAndAmount,
}
