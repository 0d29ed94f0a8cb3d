//! The words in quotes that `has`, the counts and `toward` take.

use crate::model::{Scene, State, StatusId, TagId, Who, Zone, ZoneId, ZoneTag};

/// All that a word can mean in its pack. To match one meaning is enough.
#[derive(Clone, Debug, PartialEq)]
pub struct Label(pub(super) Vec<Meaning>);

#[derive(Clone, Debug, PartialEq)]
pub enum Meaning {
    State(State),
    Tag(TagId),
    Status(StatusId),
    Id(String),
    Side(String),
    Zone(String),
    Terrain(ZoneTag),
    ZoneTag(String),
}

impl Meaning {
    fn fits_zone(&self, zone: &Zone) -> bool {
        match self {
            Self::Zone(id) => zone.id == *id,
            Self::Terrain(tag) => zone.tags().any(|own| own == *tag),
            Self::ZoneTag(tag) => zone.other_tags.contains(tag),
            Self::State(_) | Self::Tag(_) | Self::Status(_) | Self::Id(_) | Self::Side(_) => false,
        }
    }

    #[inline(never)]
    fn fits(&self, scene: &Scene, who: Who) -> bool {
        let encounter = scene.encounter();
        match self {
            Self::State(state) => scene[who].is(*state),
            Self::Tag(tag) => scene.answers(who, *tag),
            Self::Status(status) => scene.stacks(who, *status) > 0,
            Self::Id(id) => encounter[who].entity == *id || encounter[who].id == *id,
            Self::Side(side) => *encounter.sides[scene[who].side.index()] == **side,
            Self::Zone(_) | Self::Terrain(_) | Self::ZoneTag(_) => {
                self.fits_zone(scene.zone(scene[who].zone))
            }
        }
    }
}

impl Label {
    #[inline]
    pub fn matches(&self, scene: &Scene, who: Who) -> bool {
        self.0.iter().any(|meaning| meaning.fits(scene, who))
    }

    pub fn is_zone(&self, scene: &Scene, zone: ZoneId) -> bool {
        self.0.iter().any(|meaning| meaning.fits_zone(scene.zone(zone)))
    }

    fn statuses(&self) -> impl Iterator<Item = StatusId> {
        self.0.iter().filter_map(|meaning| {
            if let Meaning::Status(status) = meaning { Some(*status) } else { None }
        })
    }

    pub(super) fn is_status(&self) -> bool {
        self.statuses().next().is_some()
    }

    /// What `has` gives: the stacks of its statuses together, or else 1 for a match.
    pub(super) fn amount(&self, scene: &Scene, who: Who) -> i32 {
        let stacks =
            self.statuses().map(|status| scene.stacks(who, status)).fold(0, i32::saturating_add);
        stacks.max(self.matches(scene, who).into())
    }
}
