//! Names for the things that a designer counts, seeks and sets expectations on.

use super::{Event, EventKind};
use crate::model::{AbilityId, Cause, Encounter, Group, Scene, StatusId, TriggerId, Verb, ZoneId};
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

/// `TYPE` or `TYPE:ID`, where the id is that of a combatant, an entity, a side, a zone, an
/// ability, a status, a trigger, a plain action or an encounter.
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
    Doing(Verb),
    /// One id can be that of all three.
    Of(Option<AbilityId>, Option<StatusId>, Option<TriggerId>),
}

impl From<Happening> for Watch {
    fn from(happening: Happening) -> Self {
        Self { happening, whom: Whom::Anyone }
    }
}

impl Query {
    /// The error for an id that names nothing in these encounters.
    pub fn unknown_in<'a>(&self, encounters: impl Iterator<Item = &'a Encounter>) -> String {
        let id = self.id.as_deref().unwrap_or_default();
        let mut encounters = encounters.peekable();
        if let Some(content) = encounters.peek().map(|own| &own.rules.content)
            && let Some(status) = content.trigger_named(id).and_then(|own| content.status_with(own))
        {
            let (event, status) = (self.happening.name(), &content[status].id);
            return format!(
                "what the trigger `{id}` does is the doing of its status: write `{event}:{status}`"
            );
        }
        let known: indexmap::IndexSet<_> = encounters
            .flat_map(|encounter| {
                let content = &encounter.rules.content;
                let cast = encounter.cast.iter().flat_map(|own| [&own.id, &own.entity]);
                let of_content = content
                    .abilities
                    .iter()
                    .map(|own| &own.id)
                    .chain(content.statuses.iter().map(|own| &own.id));
                let ids = cast
                    .chain(encounter.map.zones.iter().map(|own| &own.id))
                    .chain(of_content)
                    .chain(content.triggers.iter().map(|own| &own.id));
                ids.map(String::as_str).chain(encounter.sides.iter().map(|side| &**side))
            })
            .collect();
        format!(
            "there is no combatant, side, zone, ability, status or trigger `{id}` here: {}",
            text::suggest(id, known.iter().copied())
        )
    }
}

impl Watch {
    pub fn new(query: &Query, encounter: &Encounter) -> Result<Self, String> {
        use EventKind::*;
        let Some(id) = query.id.as_deref() else { return Ok(query.happening.into()) };
        let among = |is_meant: &dyn Fn(crate::model::Who) -> bool| {
            let group: Group = encounter.everyone().filter(|&who| is_meant(who)).collect();
            (!group.is_empty()).then_some(Whom::Among(group))
        };
        let content = &encounter.rules.content;
        // What a status's trigger does is the status's doing, so only its firing can be sought.
        let is_firing = query.happening == Happening::Event(TriggerFired);
        let trigger = content
            .trigger_named(id)
            .filter(|&own| is_firing || content.status_with(own).is_none());
        let (ability, status) = (content.ability_named(id), content.status_named(id));
        let of_content = (ability.is_some() || status.is_some() || trigger.is_some())
            .then_some(Whom::Of(ability, status, trigger));
        let whole = (id == encounter.id).then_some(Whom::Anyone);
        // Where an id names several things, it means the one that such an event is about.
        let likeliest = match query.happening {
            Happening::Event(Action) => of_content.filter(|_| ability.is_some()),
            Happening::Event(StatusApplied | StatusResisted | StatusRemoved) => {
                of_content.filter(|_| status.is_some())
            }
            Happening::Event(TriggerFired) => of_content.filter(|_| trigger.is_some()),
            Happening::Event(StageStart | TickOrder | TickEnd | FightEnd) => whole,
            _ => None,
        };
        let verb = Verb::VARIANTS
            .iter()
            .find(|verb| query.happening == Happening::Event(Action) && verb.to_string() == id);
        let whom = likeliest
            .or_else(|| among(&|who| encounter[who].id == id || encounter[who].entity == id))
            .or_else(|| among(&|who| *encounter.sides[encounter[who].start.side.index()] == *id))
            .or(encounter.map.find(id).map(Whom::In))
            .or(of_content)
            .or(verb.copied().map(Whom::Doing))
            .or(whole);
        let whom = whom.ok_or_else(|| query.unknown_in([encounter].into_iter()))?;
        Ok(Self { happening: query.happening, whom })
    }

    #[inline(always)]
    pub fn sees<R>(&self, scene: &Scene, event: &Event<R>) -> bool {
        self.happening.is(event) && self.whom.has(scene, event)
    }
}

impl Whom {
    fn has<R>(self, scene: &Scene, event: &Event<R>) -> bool {
        match self {
            Self::Anyone => true,
            Self::In(zone) => event.subject().is_some_and(|who| scene[who].zone == zone),
            Self::Among(group) => !group.within(event.subjects()).is_empty(),
            Self::Doing(verb) => {
                matches!(event, Event::Action { action, .. } if action.verb() == verb)
            }
            Self::Of(ability, status, trigger) => {
                let causes = [
                    ability.map(Cause::Ability),
                    status.map(Cause::Status),
                    trigger.map(Cause::Trigger),
                ];
                let named = match *event {
                    Event::Action { action, .. } => action.ability().map(Cause::Ability),
                    Event::StatusApplied { status, .. }
                    | Event::StatusResisted { status, .. }
                    | Event::StatusRemoved { status, .. } => Some(Cause::Status(status)),
                    Event::TriggerFired { trigger, .. } => Some(Cause::Trigger(trigger)),
                    _ => None,
                };
                [named, scene.cause]
                    .into_iter()
                    .any(|cause| cause.is_some() && causes.contains(&cause))
            }
        }
    }
}
