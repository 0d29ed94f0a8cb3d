//! A pack's resources, and the rules that fill, drain and spend them.

use super::{ResourceId, TagId, Verb};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumCount};

#[derive(Clone, Debug)]
pub struct Resource {
    pub name: String,
    pub cap: i32,
}

/// What a resource rule works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pool {
    Morale,
    Resource(ResourceId),
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Display, EnumCount,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Trigger {
    DefeatEnemy,
    AllyDefeated,
    AttackHit,
    TakeDamage,
    GuardAbsorb,
}

impl Trigger {
    pub fn is_defeat(self) -> bool {
        matches!(self, Self::DefeatEnemy | Self::AllyDefeated)
    }
}

/// A gain or, with a negative change, a drain.
#[derive(Clone, Copy, Debug)]
pub struct TriggerRule {
    pub pool: Pool,
    pub change: i32,
    pub tag: Option<TagId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Spend {
    pub verb: Verb,
    pub pool: Pool,
    pub cost: i32,
    pub tag: Option<TagId>,
    /// Added to the chance of the action's roll.
    pub chance_bonus: i32,
    pub damage_bonus: i32,
}
