//! A set of combatants, sides or zones, of which there are at most 256.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::marker::PhantomData;

const WORD: u8 = u64::BITS as u8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Set<T>([u64; 4], PhantomData<T>);

fn word_and_bit(member: impl Into<u8>) -> (usize, u64) {
    let index = member.into();
    (usize::from(index / WORD), 1 << (index % WORD))
}

impl<T: Copy + From<u8> + Into<u8>> Set<T> {
    pub const EMPTY: Self = Self([0; 4], PhantomData);

    pub fn of(member: T) -> Self {
        [member].into_iter().collect()
    }

    pub fn insert(&mut self, member: T) {
        let (word, bit) = word_and_bit(member);
        self.0[word] |= bit;
    }

    pub fn remove(&mut self, member: T) {
        let (word, bit) = word_and_bit(member);
        self.0[word] &= !bit;
    }

    pub fn clear(&mut self) {
        *self = Self::EMPTY;
    }

    pub fn without(mut self, member: T) -> Self {
        self.remove(member);
        self
    }

    pub fn contains(&self, member: T) -> bool {
        let (word, bit) = word_and_bit(member);
        self.0[word] & bit != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == [0; 4]
    }

    pub fn count(self) -> i32 {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as i32).sum()
    }

    pub fn within(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]), PhantomData)
    }

    pub fn outside(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]), PhantomData)
    }

    pub fn joined(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]), PhantomData)
    }

    /// From the lowest index up.
    pub fn iter(self) -> impl Iterator<Item = T> + Clone {
        let (mut words, mut first) = (self.0, 0);
        std::iter::from_fn(move || {
            // The words slide down as they are used up, which keeps them in registers.
            while let [0, second, third, fourth] = words {
                if second | third | fourth == 0 {
                    return None;
                }
                (words, first) = ([second, third, fourth, 0], first + WORD);
            }
            let lowest = words[0].trailing_zeros() as u8;
            words[0] &= words[0] - 1;
            Some(T::from(first + lowest))
        })
    }
}

impl<T: Copy + From<u8> + Into<u8>> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl<T: Copy + From<u8> + Into<u8> + Serialize> Serialize for Set<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, T: Copy + From<u8> + Into<u8> + Deserialize<'de>> Deserialize<'de> for Set<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}
