//! Who is played from outside the rules' AI, and how.

use enum_map::Enum;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

/// Whom the keyboard, or a policy in its place, plays.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Controls {
    /// The player or, without one, the first of the party.
    #[default]
    Player,
    Party,
}

/// A way to play.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Enum,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Policy {
    // As the rules' AI plays everyone else.
    #[default]
    Ai,
    // Attacks any enemy in reach, and never defends.
    Reckless,
    // Any legal action.
    Random,
    // Takes the action of the highest worth, without looking ahead.
    Skilled,
    // Looks ahead from `Skilled`, by rollouts.
    Expert,
}

impl Policy {
    /// Whether a turn costs about as little as one of the AI's.
    pub fn is_quick(self) -> bool {
        self != Self::Expert
    }
}

/// Who stands in for the user, and whom it plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Player {
    /// Whom it plays.
    pub controls: Controls,
    /// How it plays them.
    pub policy: Policy,
}

impl Player {
    /// Leaves everyone to the AI.
    pub const AI: Self = Self { controls: Controls::Player, policy: Policy::Ai };

    /// The same combatants, played another way.
    pub fn with(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }
}
