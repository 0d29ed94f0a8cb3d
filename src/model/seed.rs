//! The number that all of a fight's luck follows from.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seed {
    number: u64,
    key: u64,
}

impl Seed {
    pub fn new(number: u64) -> Self {
        Self { number, key: mix(number, 0) }
    }

    pub fn number(self) -> u64 {
        self.number
    }

    /// The number scrambled, so that neighbouring seeds have nothing in common.
    pub fn key(self) -> u64 {
        self.key
    }
}

/// Scrambles two words into one, by a generator whose output never changes between releases.
#[inline]
pub fn mix(key: u64, part: u64) -> u64 {
    SplitMix64::from_seed((key ^ part).to_le_bytes()).next_u64()
}
