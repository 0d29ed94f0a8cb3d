//! In memory things are indexes, and in a replay they are the pack's ids. Each kind of index says
//! here what it is called, so any type that holds one is written and read by name.

use super::{
    AbilityId, Encounter, ExtraId, ObjectiveId, ResourceId, StatusId, TriggerId, Who, ZoneId,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

// Serde has no other way to give a derived `Serialize` a context.
scoped_tls::scoped_thread_local!(static NAMES: Encounter);

macro_rules! named {
    ($($id:ty: |$encounter:ident, $index:ident| $name:expr;)*) => {
        $(
            impl $id {
                fn name_at($encounter: &Encounter, $index: usize) -> Option<&str> {
                    Some($name)
                }

                fn names(encounter: &Encounter) -> impl Iterator<Item = &str> {
                    (0..).map_while(|index| Self::name_at(encounter, index))
                }
            }

            impl Serialize for $id {
                fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                    if !NAMES.is_set() {
                        return self.index().serialize(out);
                    }
                    NAMES.with(|encounter| Self::name_at(encounter, self.index()).serialize(out))
                }
            }

            impl<'de> Deserialize<'de> for $id {
                fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                    if !NAMES.is_set() {
                        return usize::deserialize(from).map(Self::at);
                    }
                    let name = String::deserialize(from)?;
                    let index = NAMES.with(|names| Self::names(names).position(|own| own == name));
                    index.map(Self::at).ok_or_else(|| D::Error::custom(format!("the fight has no {name:?}")))
                }
            }
        )*

        impl Encounter {
            /// Whether every index means the same in both.
            pub(crate) fn has_same_ids(&self, other: &Self) -> bool {
                $(<$id>::names(self).eq(<$id>::names(other)))&&*
            }
        }
    };
}

named! {
    Who: |encounter, index| &encounter.cast.get(index)?.id;
    ZoneId: |encounter, index| &encounter.map.zones.get(index)?.id;
    ResourceId: |encounter, index| &encounter.rules.resources.get(index)?.name;
    ExtraId: |encounter, index| encounter.rules.extra_stats.get_index(index)?.0;
    AbilityId: |encounter, index| &encounter.rules.content.abilities.get(index)?.id;
    StatusId: |encounter, index| &encounter.rules.content.statuses.get(index)?.id;
    TriggerId: |encounter, index| &encounter.rules.content.triggers.get(index)?.id;
    ObjectiveId: |encounter, index| &encounter.objective(ObjectiveId::at(index))?.words;
}

impl Encounter {
    /// Within `work`, serde writes and reads indexes as this encounter's ids.
    pub(crate) fn naming<T>(&self, work: impl FnOnce() -> T) -> T {
        NAMES.set(self, work)
    }
}
