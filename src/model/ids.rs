//! Indexes that stand in for names while a fight runs.

use super::set::Member;

macro_rules! index {
    ($(#[$doc:meta])* $name:ident($width:ty)) => {
        $(#[$doc])*
        #[derive(
            Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash,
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

        impl Member for $name {
            fn position(self) -> usize {
                self.index()
            }

            fn from_position(position: usize) -> Self {
                Self::at(position)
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

index!(
    /// One of a pack's extra stats.
    ExtraId(u8)
);

index!(
    /// One of a pack's abilities.
    AbilityId(u16)
);
index!(
    /// One of a pack's statuses.
    StatusId(u16)
);
index!(
    /// One of a pack's triggers.
    TriggerId(u32)
);
index!(
/// One of an encounter's objectives.
ObjectiveId(u16));
index!(HolderId(u32));
index!(SummonId(u32));
index!(
    /// A list of tags that a deed or an ability carries.
    TagsId(u32)
);

/// A set of combatants. It iterates in the order that the encounter lists them.
pub type Group = super::Set<Who>;

/// A list with an item for each id. Like indexing, it fails loudly on a stray id. But it keeps no
/// numbers at hand for the message, which is 2% of a fight.
pub trait ById<T> {
    fn at(&self, id: impl Member) -> &T;
    fn at_mut(&mut self, id: impl Member) -> &mut T;
}

pub(super) const STRAY: &str = "an id of another encounter";

impl<T> ById<T> for [T] {
    #[inline(always)]
    fn at(&self, id: impl Member) -> &T {
        self.get(id.position()).expect(STRAY)
    }

    #[inline(always)]
    fn at_mut(&mut self, id: impl Member) -> &mut T {
        self.get_mut(id.position()).expect(STRAY)
    }
}
