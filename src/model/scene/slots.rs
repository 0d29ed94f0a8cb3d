//! A list with room for every id of one byte, so that a release build need not check a lookup.
//! Those checks were a tenth of an action.

use std::fmt::{self, Debug};
use std::ops::{Deref, DerefMut};

const ROOM: usize = u8::MAX as usize + 1;

pub struct Slots<T> {
    all: Box<[T; ROOM]>,
    used: usize,
}

impl<T: Copy + Default> Slots<T> {
    pub fn new(used: usize) -> Self {
        Self { all: Box::new([T::default(); ROOM]), used }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.used
    }

    pub fn push(&mut self, item: T) {
        self.all[self.used] = item;
        self.used += 1;
    }

    #[inline(always)]
    pub fn at(&self, index: usize) -> &T {
        debug_assert!(index < self.used, "an id of another encounter");
        &self.all[index]
    }

    #[inline(always)]
    pub fn at_mut(&mut self, index: usize) -> &mut T {
        debug_assert!(index < self.used, "an id of another encounter");
        &mut self.all[index]
    }
}

impl<T: Copy> Clone for Slots<T> {
    fn clone(&self) -> Self {
        Self { all: self.all.clone(), used: self.used }
    }

    fn clone_from(&mut self, other: &Self) {
        self.used = other.used;
        self.copy_from_slice(other);
    }
}

impl<T> Deref for Slots<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.all[..self.used]
    }
}

impl<T> DerefMut for Slots<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.all[..self.used]
    }
}

impl<T: PartialEq> PartialEq for Slots<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Debug> Debug for Slots<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}
