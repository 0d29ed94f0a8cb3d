//! Names for the things that a designer counts, seeks and sets expectations on.

use super::{Event, EventKind};
use crate::model::{Encounter, Group, Scene, ZoneId};
use crate::text;
use std::str::FromStr;
use strum::{Display, EnumCount, IntoStaticStr, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Display,
    enum_map::Enum,
    EnumCount,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Mechanic {
    Interception,
    /// An interception by an ally under 30% HP.
    Heroic,
    /// An interception for a BACKLINE target.
    Screening,
    Ambush,
    Flight,
    Rout,
    Collapse,
}

impl Mechanic {
    #[inline(always)]
    pub fn fires_in<R>(self, event: &Event<R>) -> bool {
        matches!(
            (self, event),
            (Self::Interception, Event::Intercepted { .. })
                | (Self::Heroic, Event::Intercepted { heroic: true, .. })
                | (Self::Screening, Event::Intercepted { screening: true, .. })
                | (Self::Ambush, Event::Ambush { .. })
                | (Self::Flight, Event::Flee { .. })
                | (Self::Rout, Event::Rout { .. })
                | (Self::Collapse, Event::Collapse { .. })
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    Event(EventKind),
    Mechanic(Mechanic),
}

impl Happening {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let mechanics = Mechanic::VARIANTS.iter().copied().map(Self::Mechanic);
        mechanics.chain(EventKind::VARIANTS.iter().copied().map(Self::Event))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Event(kind) => kind.into(),
            Self::Mechanic(mechanic) => mechanic.into(),
        }
    }

    #[inline(always)]
    pub fn is<R>(self, event: &Event<R>) -> bool {
        match self {
            Self::Event(kind) => event.kind() == kind,
            Self::Mechanic(mechanic) => mechanic.fires_in(event),
        }
    }
}

/// `TYPE` or `TYPE:ID`, where the id is that of a combatant, an entity, a side or a zone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    pub happening: Happening,
    pub id: Option<String>,
}

impl FromStr for Query {
    type Err = String;

    fn from_str(query: &str) -> Result<Self, String> {
        let (name, id) = query.split_once(':').map_or((query, None), |(name, id)| (name, Some(id)));
        let happening = Happening::all().find(|known| known.name().eq_ignore_ascii_case(name));
        let help = || text::suggest(name, Happening::all().map(Happening::name));
        let happening = happening.ok_or_else(|| format!("unknown event `{name}`: {}", help()))?;
        Ok(Self { happening, id: id.map(String::from) })
    }
}

impl std::fmt::Display for Query {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.happening.name())?;
        self.id.iter().try_for_each(|id| write!(f, ":{id}"))
    }
}

/// A query with its id looked up in an encounter.
#[derive(Clone, Copy, Debug)]
pub struct Watch {
    happening: Happening,
    whom: Whom,
}

#[derive(Clone, Copy, Debug)]
enum Whom {
    Anyone,
    Among(Group),
    In(ZoneId),
}

impl From<Happening> for Watch {
    fn from(happening: Happening) -> Self {
        Self { happening, whom: Whom::Anyone }
    }
}

impl Watch {
    pub fn new(query: &Query, encounter: &Encounter) -> Result<Self, String> {
        let Some(id) = query.id.as_deref() else { return Ok(query.happening.into()) };
        let names = |who| {
            let combatant = &encounter[who];
            [&*combatant.id, &combatant.entity, &encounter.sides[combatant.start.side.index()]]
        };
        let named = |kinds: std::ops::Range<usize>| {
            let group: Group = encounter
                .everyone()
                .filter(|&who| names(who)[kinds.clone()].contains(&id))
                .collect();
            (!group.is_empty()).then_some(Whom::Among(group))
        };
        let zone = || encounter.map.find(id).map(Whom::In);
        let whom = named(0..2).or_else(|| named(2..3)).or_else(zone).ok_or_else(|| {
            let zones = encounter.map.zones.iter().map(|zone| zone.id.as_str());
            let known: indexmap::IndexSet<_> =
                encounter.everyone().flat_map(names).chain(zones).collect();
            format!(
                "this encounter has no combatant, side or zone `{id}`: {}",
                text::suggest(id, known.iter().copied())
            )
        })?;
        Ok(Self { happening: query.happening, whom })
    }

    #[inline(always)]
    pub fn sees<R>(&self, scene: &Scene, event: &Event<R>) -> bool {
        self.happening.is(event)
            && match self.whom {
                Whom::Anyone => true,
                Whom::In(zone) => event.subject().is_some_and(|who| scene[who].zone == zone),
                Whom::Among(group) => !group.within(event.subjects()).is_empty(),
            }
    }
}
