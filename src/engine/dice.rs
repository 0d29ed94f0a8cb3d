//! Keyed dice: a roll is a pure function of the seed and of what is being rolled.

use crate::model::{Seed, mix};
use serde::{Deserialize, Serialize};
use strum::Display;

/// What a roll decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
// The numbers are part of each roll's key: changing one changes every fight.
pub enum RollKind {
    Hit = 1,
    Intercept = 2,
    Counter = 3,
    Breakthrough = 4,
    Stabilize = 5,
    Disengage = 6,
    Reposition = 7,
    Effect = 8,
}

impl RollKind {
    /// Whether it decides what its roller set out to do, and is not an answer to another's deed.
    pub(crate) fn is_meant(self) -> bool {
        matches!(self, Self::Hit | Self::Disengage | Self::Reposition | Self::Effect)
    }
}

/// A request for one roll. Combatants are given by identity, never by position.
#[derive(Clone, Copy, Debug)]
pub struct Throw {
    pub kind: RollKind,
    pub tick: u32,
    pub turn_of: u64,
    pub roller: u64,
    /// Which of the turn's effect rolls and dice it is, from 1. A plain action's rolls have 0.
    pub ordinal: u32,
    pub sides: u32,
    pub chance: i32,
}

pub trait Dice {
    /// A d100 against a chance.
    fn roll(&mut self, throw: Throw) -> i32;

    /// One die of an expression or of a random pick.
    fn face(&mut self, throw: Throw) -> i32 {
        self.roll(throw)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct KeyedDice(pub Seed);

impl KeyedDice {
    pub fn new(seed: u64) -> Self {
        Self(Seed::new(seed))
    }

    /// Settles a tie in the turn order.
    pub fn tie_break(self, identity: u64) -> u64 {
        mix(self.0.key(), identity)
    }
}

impl Dice for KeyedDice {
    #[inline(always)]
    fn roll(&mut self, throw: Throw) -> i32 {
        let moment =
            u64::from(throw.ordinal) << 32 | u64::from(throw.tick) << 8 | throw.kind as u64;
        // The rotation keeps a combatant's two parts from cancelling when it rolls on its own turn.
        let bits = mix(mix(self.0.key() ^ moment, throw.turn_of), throw.roller.rotate_left(32));
        ((u128::from(bits) * u128::from(throw.sides)) >> 64) as i32 + 1
    }
}
