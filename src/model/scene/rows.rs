//! A row of values for each combatant.

use crate::model::Who;
use crate::model::ids::STRAY;
use educe::Educe;
use std::ops::{Index, IndexMut};

#[derive(Debug, PartialEq, Educe)]
#[educe(Clone)]
pub struct Rows<T> {
    cells: Vec<T>,
    width: usize,
}

impl<T> Rows<T> {
    pub fn new(width: usize) -> Self {
        Self { cells: Vec::new(), width }
    }

    pub fn push(&mut self, row: impl Iterator<Item = T>) {
        self.cells.extend(row);
    }
}

impl<T> Index<(Who, usize)> for Rows<T> {
    type Output = T;

    #[inline]
    fn index(&self, (who, column): (Who, usize)) -> &T {
        self.cells.get(who.index() * self.width + column).expect(STRAY)
    }
}

impl<T> IndexMut<(Who, usize)> for Rows<T> {
    #[inline]
    fn index_mut(&mut self, (who, column): (Who, usize)) -> &mut T {
        self.cells.get_mut(who.index() * self.width + column).expect(STRAY)
    }
}
