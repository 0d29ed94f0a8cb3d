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

    #[inline]
    pub fn of(member: T) -> Self {
        let mut set = Self::EMPTY;
        set.insert(member);
        set
    }

    #[inline]
    pub fn insert(&mut self, member: T) {
        let (word, bit) = word_and_bit(member);
        self.0[word] |= bit;
    }

    #[inline]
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

    #[inline]
    pub fn without(mut self, member: T) -> Self {
        self.remove(member);
        self
    }

    #[inline(always)]
    pub fn contains(&self, member: T) -> bool {
        let (word, bit) = word_and_bit(member);
        self.0[word] & bit != 0
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0[0] == 0 && self.0[1..].iter().fold(0, |any, word| any | word) == 0
    }

    pub fn count(self) -> i32 {
        self.0.iter().filter(|&&word| word != 0).map(|word| word.count_ones() as i32).sum()
    }

    #[inline]
    pub fn within(self, other: Self) -> Self {
        self.merged(other, |own, other| own & other)
    }

    #[inline]
    pub fn outside(self, other: Self) -> Self {
        self.merged(other, |own, other| own & !other)
    }

    #[inline]
    pub fn joined(self, other: Self) -> Self {
        self.merged(other, |own, other| own | other)
    }

    #[inline]
    fn merged(mut self, other: Self, merge: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = merge(self.0[word], other.0[word]);
        }
        self
    }
}

impl<T: Member> Set<T> {
    #[inline(always)]
    pub fn try_filter<E>(&self, mut keeps: impl FnMut(T) -> Result<bool, E>) -> Result<Self, E> {
        let mut kept = Self::EMPTY;
        for member in self.members() {
            if keeps(member)? {
                kept.insert(member);
            }
        }
        Ok(kept)
    }

    /// From the lowest position up.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = T> + Clone {
        members(self.0, |words, word| words[word], |words| words[1] | words[2] | words[3] == 0)
    }

    #[inline(always)]
    pub fn first(&self) -> Option<T> {
        self.members().next()
    }

    /// The same as `iter`, without a copy.
    #[inline(always)]
    pub fn members(&self) -> impl Iterator<Item = T> + Clone {
        members(&self.0, |words, word| words[word], |words| words[1] | words[2] | words[3] == 0)
    }

    /// The members of what `combine` makes of three sets, word by word. None is at `end` or beyond,
    /// so in most fights only one word is worked out.
    #[inline(always)]
    pub fn combined(
        [a, b, c]: [&Self; 3],
        end: usize,
        combine: impl Fn(u64, u64, u64) -> u64 + Clone,
    ) -> impl Iterator<Item = T> + Clone {
        members((), move |(), word| combine(a.0[word], b.0[word], c.0[word]), move |()| end <= WORD)
    }
}

#[inline(always)]
fn members<T: Member, S: Clone>(
    source: S,
    word: impl Fn(&S, usize) -> u64 + Clone,
    is_one_word: impl Fn(&S) -> bool + Clone,
) -> impl Iterator<Item = T> + Clone {
    let (mut bits, mut first) = (word(&source, 0), 0);
    std::iter::from_fn(move || {
        while bits == 0 {
            if is_one_word(&source) {
                return None;
            }
            std::hint::cold_path();
            first += WORD;
            bits = word(&source, Some(first / WORD).filter(|&next| next < 4)?);
        }
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        Some(T::from_position(first + lowest))
    })
}

impl<T: Member, const WORDS: usize> FromIterator<T> for Set<T, WORDS> {
    #[inline]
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
