//! An event as the log keeps it, with its tick and its words.

use super::describe;
use crate::engine::{Event, MoraleReason, RollKind, Sink, Source};
use crate::formula::Terms;
use crate::model::{Cause, Content, Presence, ResourceId, Scene, State, StatusId, Who, ZoneId};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub tick: u32,
    pub event: Event,
    /// The ability, status or trigger whose effect it is.
    pub cause: Option<Cause>,
    /// `None` for an event that other lines already tell.
    pub description: Option<String>,
    /// How everyone stands, at the end of a tick or of the fight.
    pub combatants: Option<Standings>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    /// Those still in the fight.
    pub combatants: Vec<Standing>,
    /// Only the end of the fight lists these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fallen: Option<Vec<Who>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub escaped: Option<Vec<Who>>,
}

impl Standings {
    /// What the log says about everyone along with this event, if anything.
    pub fn with<R>(event: &Event<R>, scene: &Scene) -> Option<Self> {
        let is_end = matches!(event, Event::FightEnd { .. });
        let those = |presence| {
            scene.encounter().everyone().filter(move |&who| scene[who].presence == presence)
        };
        let standing = |id: Who| Standing {
            id,
            zone_id: scene[id].zone,
            hp: scene[id].hp,
            morale: scene[id].morale,
            states: scene[id].states.iter().collect(),
            statuses: scene.statuses(id).map(|(status, held)| (status, held.stacks)).collect(),
            resources: scene.holdings(id).collect(),
        };
        (is_end || matches!(event, Event::TickEnd)).then(|| Self {
            combatants: those(Presence::Fighting).map(standing).collect(),
            fallen: is_end.then(|| those(Presence::Defeated).collect()),
            escaped: is_end.then(|| those(Presence::Escaped).collect()),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    pub id: Who,
    pub zone_id: ZoneId,
    pub hp: i32,
    pub morale: i32,
    pub states: Vec<State>,
    /// With their stacks. Format 1 has neither these nor resources.
    #[serde(default)]
    pub statuses: IndexMap<StatusId, i32>,
    #[serde(default)]
    pub resources: IndexMap<ResourceId, i32>,
}

/// How much a line matters to someone who follows the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Detail,
    Normal,
    High,
}

/// What the timeline marks and the keys jump to, the gravest last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeyMoment {
    Interception,
    Arrival,
    WindUp,
    /// An ambush, a flight, a rout or a collapse.
    Upset,
    Defeat,
    Stage,
}

impl KeyMoment {
    pub fn of<R>(content: &Content, event: &Event<R>) -> Option<Self> {
        match *event {
            Event::StatusApplied { status, .. } if content.is_wind_up(status) => Some(Self::WindUp),
            Event::Arrived { .. } | Event::Revived { .. } => Some(Self::Arrival),
            Event::StageStart { .. } => Some(Self::Stage),
            _ => Importance::of(event).key_moment,
        }
    }
}

/// How much an event matters, to each of those that must choose among events.
#[derive(Clone, Copy, Debug)]
pub struct Importance {
    pub weight: Weight,
    /// Whether it can be the line that a turn or an edit starts with.
    pub is_lead: bool,
    key_moment: Option<KeyMoment>,
    /// Whether two fights that differ in it have taken different courses.
    pub sets_course: bool,
}

impl Importance {
    #[inline]
    pub fn of<R>(event: &Event<R>) -> Self {
        use {KeyMoment::*, Weight::*};
        let detail = Self { weight: Detail, is_lead: false, key_moment: None, sets_course: false };
        let lead = Self { weight: Normal, is_lead: true, ..detail };
        let key = |weight, moment| Self { weight, key_moment: Some(moment), ..detail };
        let course = |importance| Self { sets_course: true, ..importance };
        match *event {
            Event::Action { .. }
            | Event::Roll {
                kind: RollKind::Hit | RollKind::Disengage | RollKind::Reposition,
                ..
            } => course(lead),
            Event::Moved { .. } | Event::Escaped { .. } | Event::Edit { .. } => lead,
            Event::Intercepted { heroic, .. } => {
                key(if heroic { High } else { Normal }, Interception)
            }
            Event::Ambush { .. } => course(key(Normal, Upset)),
            Event::Flee { .. } | Event::Rout { .. } | Event::Collapse { .. } => {
                course(key(High, Upset))
            }
            Event::Defeated { .. } => course(key(High, Defeat)),
            Event::FightEnd { .. } => course(Self { weight: High, ..detail }),
            Event::StageStart { .. } => course(Self { weight: High, ..detail }),
            // Nothing else would tell that an effect failed.
            Event::Roll { kind: RollKind::Effect, success: false, .. }
            | Event::Revived { .. }
            | Event::Arrived { .. } => course(Self { weight: Normal, ..detail }),
            Event::Roll { .. } => course(detail),
            Event::Healed { .. }
            | Event::StatusApplied { .. }
            | Event::StatusResisted { .. }
            | Event::StateGained { source: Source::Effect, .. }
            | Event::MoraleShift { reason: MoraleReason::Effect, .. }
            | Event::TriggerFired { .. }
            | Event::Said { .. } => Self { weight: Normal, ..detail },
            Event::Dice { .. }
            | Event::StatusRemoved { .. }
            | Event::TickOrder { .. }
            | Event::Hit { .. }
            | Event::Miss { .. }
            | Event::Damage { .. }
            | Event::MoraleShift { .. }
            | Event::StateGained { .. }
            | Event::StateLost { .. }
            | Event::Resource { .. }
            | Event::TickEnd => detail,
        }
    }
}

impl Entry {
    /// An event without its words.
    pub fn bare(scene: &Scene, event: Event) -> Self {
        Self { tick: scene.tick(), event, cause: scene.cause, description: None, combatants: None }
    }

    pub fn weight(&self) -> Weight {
        match (&self.event, self.cause) {
            // No hit's line tells of an effect's damage.
            (Event::Damage { .. }, Some(_)) => Weight::Normal,
            (event, _) => Importance::of(event).weight,
        }
    }

    pub fn is_lead(&self) -> bool {
        let is_choice = matches!(self.event, Event::Action { .. });
        Importance::of(&self.event).is_lead && (is_choice || self.cause.is_none())
    }

    /// Everyone in the fight, if this entry lists them.
    pub fn standings(&self) -> impl Iterator<Item = &Standing> {
        self.combatants.iter().flat_map(|all| &all.combatants)
    }

    /// The description and, for a roll, how the die fell: "Gunner hits Mara (34 ≤ 67)".
    pub fn line(&self) -> Option<String> {
        let description = self.description.as_ref()?;
        Some(match self.event {
            Event::Roll { forced: true, chance, .. } => {
                format!("{description} (forced, at {chance}%)")
            }
            Event::Roll { roll, chance, .. } => {
                format!(
                    "{description} ({roll} {} {chance})",
                    if roll <= chance { '≤' } else { '>' }
                )
            }
            _ => description.clone(),
        })
    }
}

/// The sink that keeps everything.
pub struct Scribe {
    seed: u64,
    pub entries: Vec<Entry>,
}

impl Scribe {
    pub fn new(seed: u64) -> Self {
        Self { seed, entries: Vec::new() }
    }
}

impl Sink for Scribe {
    type Terms = Terms;

    fn emit(&mut self, scene: &Scene, event: Event) {
        let combatants = Standings::with(&event, scene);
        let description = describe(scene, self.seed, &event);
        self.entries.push(Entry { description, combatants, ..Entry::bare(scene, event) });
    }
}
