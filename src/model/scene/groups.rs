//! A group for each zone, or for each side. Every id has one, so a lookup cannot fail: nobody is in
//! a zone that the encounter does not have.

use crate::model::Group;
use crate::model::set::Member;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// Ids are one byte wide.
const IDS: usize = u8::MAX as usize + 1;

pub struct Groups<Id> {
    all: Box<[Group; IDS]>,
    /// How many ids the encounter has.
    used: usize,
    id: PhantomData<Id>,
}

impl<Id> Groups<Id> {
    pub fn new(used: usize) -> Self {
        Self { all: Box::new([Group::EMPTY; IDS]), used, id: PhantomData }
    }

    pub fn used(&self) -> &[Group] {
        &self.all[..self.used]
    }
}

impl<Id: Member> Index<Id> for Groups<Id> {
    type Output = Group;

    #[inline]
    fn index(&self, id: Id) -> &Group {
        &self.all[id.position()]
    }
}

impl<Id: Member> IndexMut<Id> for Groups<Id> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Group {
        debug_assert!(id.position() < self.used, "an id of another encounter");
        &mut self.all[id.position()]
    }
}

impl<Id> Clone for Groups<Id> {
    fn clone(&self) -> Self {
        Self { all: self.all.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        let either = self.used.max(other.used);
        self.all[..either].copy_from_slice(&other.all[..either]);
        self.used = other.used;
    }
}

impl<Id> PartialEq for Groups<Id> {
    fn eq(&self, other: &Self) -> bool {
        self.used() == other.used()
    }
}

impl<Id> std::fmt::Debug for Groups<Id> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.used().fmt(formatter)
    }
}
