//! A table of what has been worked out before, which all threads fill and read without a lock.

use std::sync::OnceLock;

/// A key is looked for in this many slots. If others have them all, its value is not kept.
const TRIES: usize = 8;

/// A hash of all that a value depends on. With 64 bits, equal keys are taken to mean equal inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(u64);

impl Key {
    /// An odd number without a pattern: the fraction of the golden ratio.
    pub const START: Self = Self(0x9e37_79b9_7f4a_7c15);

    #[inline]
    pub fn with(self, part: u64) -> Self {
        Self((self.0 ^ part).wrapping_mul(Self::START.0).rotate_left(u64::BITS / 2))
    }

    /// The same for a last part that is a hash already.
    #[inline]
    pub fn and(self, hash: u64) -> Self {
        Self(self.0 ^ hash)
    }
}

impl From<Key> for u64 {
    fn from(key: Key) -> Self {
        key.0
    }
}

type Slot<V> = OnceLock<Box<(Key, V)>>;

/// It never grows and never forgets.
pub struct Memo<V> {
    /// Most stay empty, and so are kept small.
    slots: Box<[Slot<V>]>,
    /// These bits of a key are the position of its first slot.
    mask: usize,
}

impl<V> Memo<V> {
    pub fn with_room(values: usize) -> Self {
        let room = values.next_power_of_two().max(2);
        let slots = (0..room + TRIES).map(|_| OnceLock::new()).collect();
        Self { slots, mask: room - 1 }
    }

    /// The value, if it is where it is first looked for.
    #[inline(always)]
    pub fn at_hand(&self, key: Key) -> Option<&V> {
        let (own, value) = &**self.slots.get(key.0 as usize & self.mask)?.get()?;
        (*own == key).then_some(value)
    }

    /// The value, unless it is new and there is no room for it.
    pub fn get_or_make(&self, key: Key, make: impl Fn() -> V) -> Option<&V> {
        let slots = self.slots[key.0 as usize & self.mask..].iter().take(TRIES);
        let mut filled = slots.map(|slot| &**slot.get_or_init(|| Box::new((key, make()))));
        filled.find(|(own, _)| *own == key).map(|(_, value)| value)
    }
}
