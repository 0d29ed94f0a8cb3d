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

    pub fn iter(self) -> impl Iterator<Item = Who> {
        let (mut words, mut first) = (self.0, 0);
        std::iter::from_fn(move || {
            // The words slide down as they are used up, which keeps them in registers.
            while let [0, second, third, fourth] = words {
                (words, first) = (
                    Some([second, third, fourth, 0]).filter(|_| second | third | fourth != 0)?,
                    first + 64,
                );
            }
            Some(Who::at(first + take_lowest(&mut words[0])))
        })
    }

    /// Those who are, or are not, in another group too. Knowing their number spares a search for
    /// the end.
    #[inline(always)]
    pub fn sift<'a>(
        &'a self,
        other: &'a Self,
        are_in: bool,
        count: i32,
    ) -> impl Iterator<Item = Who> {
        let read =
            move |word: usize| self.0[word] & if are_in { other.0[word] } else { !other.0[word] };
        let (mut bits, mut word) = (read(0), 0);
        (0..count).map(move |_| {
            while bits == 0 {
                word += 1;
                bits = read(word);
            }
            Who::at(word * 64 + take_lowest(&mut bits))
        })
    }
}

fn take_lowest(bits: &mut u64) -> usize {
    let lowest = bits.trailing_zeros() as usize;
    *bits &= *bits - 1;
    lowest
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
