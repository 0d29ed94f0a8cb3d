//! A list of at most 256 items, which an 8-bit index reads without a bounds check.

use std::ops::{Deref, DerefMut};

const CAPACITY: usize = 1 << u8::BITS;

#[derive(Clone)]
pub struct Table<T> {
    items: Box<[T; CAPACITY]>,
    len: usize,
}

impl<T: Copy> Table<T> {
    /// `len` copies of an item.
    pub fn filled(item: T, len: usize) -> Self {
        Self { items: Box::new([item; CAPACITY]), len }
    }

    pub fn push(&mut self, item: T) {
        self.items[self.len] = item;
        self.len += 1;
    }

    /// Copies only the items in use.
    pub fn restore(&mut self, other: &Self) {
        self.len = other.len;
        self.copy_from_slice(other);
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> &T {
        debug_assert!(index < self.len);
        &self.items[index % CAPACITY]
    }

    #[inline(always)]
    pub fn at_mut(&mut self, index: usize) -> &mut T {
        debug_assert!(index < self.len);
        &mut self.items[index % CAPACITY]
    }
}

impl<T> Deref for Table<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

impl<T> DerefMut for Table<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }
}

impl<T: std::fmt::Debug> std::fmt::Debug for Table<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.deref().fmt(f)
    }
}
