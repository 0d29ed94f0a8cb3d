//! The number that all of a fight's luck follows from.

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

/// Scrambles two words into one, by a step of SplitMix64. Changing it changes every fight.
#[inline(always)]
pub fn mix(key: u64, part: u64) -> u64 {
    let mut bits = (key ^ part).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    #[test]
    fn it_is_splitmix64() {
        for state in [0, 1, 1_234_567, u64::MAX] {
            let mut reference = rand_xoshiro::SplitMix64::from_seed(state.to_le_bytes());
            assert_eq!(super::mix(state, 0), reference.next_u64());
        }
    }
}
