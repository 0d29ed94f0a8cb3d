//! Indexes that stand in for names while a fight runs.

use serde::{Deserialize, Serialize};

macro_rules! index {
    ($(#[$doc:meta])* $name:ident($width:ty)) => {
        $(#[$doc])*
        #[derive(
            Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
        )]
        pub struct $name($width);

        impl $name {
            /// The one at this position, which validation has kept within the limits.
            pub const fn at(index: usize) -> Self {
                Self(index as $width)
            }

            /// Its position in the list that defines it.
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    };
}

index!(
    /// A combatant of an encounter.
    Who(u8)
);
index!(
    /// A zone of an encounter.
    ZoneId(u8)
);
index!(SideId(u8));
index!(ResourceId(u8));
index!(
    /// A tag that a formula or a resource rule asks about.
    TagId(u32)
);

/// A set of combatants. It iterates in the order that the encounter lists them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Who>", into = "Vec<Who>")]
pub struct Group([u64; 4]);

impl Group {
    pub fn insert(&mut self, who: Who) {
        self.0[who.index() / 64] |= 1 << (who.index() % 64);
    }

    pub fn remove(&mut self, who: Who) {
        self.0[who.index() / 64] &= !(1 << (who.index() % 64));
    }

    pub fn contains(self, who: Who) -> bool {
        self.0[who.index() / 64] & 1 << (who.index() % 64) != 0
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    pub fn within(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn outside(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub fn iter(self) -> Members {
        Members { group: self, bits: self.0[0], word: 0 }
    }
}

pub struct Members {
    group: Group,
    bits: u64,
    word: usize,
}

impl Iterator for Members {
    type Item = Who;

    #[inline]
    fn next(&mut self) -> Option<Who> {
        while self.bits == 0 {
            self.word += 1;
            self.bits = *self.group.0.get(self.word)?;
        }
        let bit = self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(Who::at(self.word * 64 + bit))
    }
}

impl FromIterator<Who> for Group {
    fn from_iter<I: IntoIterator<Item = Who>>(members: I) -> Self {
        let mut group = Self::default();
        members.into_iter().for_each(|who| group.insert(who));
        group
    }
}

impl From<Vec<Who>> for Group {
    fn from(members: Vec<Who>) -> Self {
        members.into_iter().collect()
    }
}

impl From<Group> for Vec<Who> {
    fn from(group: Group) -> Self {
        group.iter().collect()
    }
}
