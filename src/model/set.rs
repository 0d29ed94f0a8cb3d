//! A set of things that have small positions, such as combatants, sides or zones.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::marker::PhantomData;

const WORD: usize = u64::BITS as usize;

pub trait Member: Copy {
    fn position(self) -> usize;
    fn from_position(position: usize) -> Self;
}

/// Each word holds 64 positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set<T, const WORDS: usize = 4>([u64; WORDS], PhantomData<T>);

impl<T: Member, const WORDS: usize> Default for Set<T, WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

#[inline(always)]
fn word_and_bit(member: impl Member) -> (usize, u64) {
    let index = member.position();
    (index / WORD, 1 << (index % WORD))
}

impl<T: Member, const WORDS: usize> Set<T, WORDS> {
    pub const EMPTY: Self = Self([0; WORDS], PhantomData);

    pub const ALL: Self = Self([u64::MAX; WORDS], PhantomData);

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

    #[inline(always)]
    pub fn set(&mut self, member: T, is_in: bool) {
        if is_in { self.insert(member) } else { self.remove(member) }
    }

    pub fn clear(&mut self) {
        *self = Self::EMPTY;
    }

    pub fn without(mut self, member: T) -> Self {
        self.remove(member);
        self
    }

    #[inline(always)]
    pub fn contains(&self, member: T) -> bool {
        let (word, bit) = word_and_bit(member);
        self.0[word] & bit != 0
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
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
}

impl<T: Member> Set<T> {
    pub fn try_filter<E>(self, mut keeps: impl FnMut(T) -> Result<bool, E>) -> Result<Self, E> {
        self.iter().try_fold(self, |set, member| {
            Ok(if keeps(member)? { set } else { set.without(member) })
        })
    }

    /// From the lowest index up.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = T> + Clone {
        let is_small = self.0[1] | self.0[2] | self.0[3] == 0;
        members(if is_small { WORD } else { 4 * WORD }, move |word| self.0[word])
    }

    /// The same as `within`, or with `is_inside` false `outside`, and then `iter`. It looks only at
    /// the positions below `end`, which in most fights are one word.
    #[inline(always)]
    pub fn compared<'a>(
        &'a self,
        is_inside: bool,
        other: &'a Self,
        end: usize,
    ) -> impl Iterator<Item = T> + Clone {
        members(end, move |word| {
            self.0[word] & if is_inside { other.0[word] } else { !other.0[word] }
        })
    }
}

#[inline(always)]
fn members<T: Member>(
    end: usize,
    word: impl Fn(usize) -> u64 + Clone,
) -> impl Iterator<Item = T> + Clone {
    let (mut bits, mut first) = (word(0), 0);
    std::iter::from_fn(move || {
        while bits == 0 {
            first += WORD;
            if first >= end {
                return None;
            }
            bits = word(first / WORD % 4);
        }
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(T::from_position(first + lowest))
    })
}

impl<T: Member, const WORDS: usize> FromIterator<T> for Set<T, WORDS> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl<T: Member + Serialize> Serialize for Set<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, T: Member + Deserialize<'de>> Deserialize<'de> for Set<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from_iter)
    }
}
