//! An event as the log keeps it, with its tick and its words.

use super::describe;
use crate::engine::{Event, RollKind, Sink};
use crate::formula::Terms;
use crate::model::{Presence, Scene, State, Who, ZoneId};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub tick: u32,
    pub event: Event,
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
        };
        (is_end || matches!(event, Event::TickEnd)).then(|| Self {
            combatants: those(Presence::Fighting).map(standing).collect(),
            fallen: is_end.then(|| those(Presence::Defeated).collect()),
            escaped: is_end.then(|| those(Presence::Escaped).collect()),
        })
    }
}

impl Entry {
    /// Everyone in the fight, if this entry lists them.
    pub fn standings(&self) -> impl Iterator<Item = &Standing> {
        self.combatants.iter().flat_map(|all| &all.combatants)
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
}

/// How much a line matters to someone who follows the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Detail,
    Normal,
    High,
}

impl Entry {
    pub fn weight(&self) -> Weight {
        match self.event {
            Event::Intercepted { heroic: true, .. }
            | Event::Defeated { .. }
            | Event::Flee { .. }
            | Event::Rout { .. }
            | Event::Collapse { .. }
            | Event::FightEnd { .. } => Weight::High,
            Event::Roll {
                kind: RollKind::Hit | RollKind::Disengage | RollKind::Reposition,
                ..
            }
            | Event::Action { .. }
            | Event::Intercepted { .. }
            | Event::Moved { .. }
            | Event::Ambush { .. }
            | Event::Escaped { .. }
            | Event::Edit { .. } => Weight::Normal,
            _ => Weight::Detail,
        }
    }

    /// Whether it is the line that a turn or an edit starts with.
    pub fn is_lead(&self) -> bool {
        self.weight() == Weight::Normal
            && matches!(
                self.event,
                Event::Roll { .. }
                    | Event::Action { .. }
                    | Event::Moved { .. }
                    | Event::Edit { .. }
                    | Event::Escaped { .. }
            )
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
        self.entries.push(Entry { tick: scene.tick(), event, description, combatants });
    }
}
