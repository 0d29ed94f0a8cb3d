//! An event as the log keeps it, with its tick and its words.

use super::{Importance, Standing, Standings, Weight, tell};
use crate::engine::{Event, Sink};
use crate::formula::Terms;
use crate::model::{Cause, Scene};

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
                let sign = if roll <= chance { '≤' } else { '>' };
                format!("{description} ({roll} {sign} {chance})")
            }
            _ => description.clone(),
        })
    }
}

/// The sink that keeps everything.
pub struct Narrator {
    seed: u64,
    pub entries: Vec<Entry>,
}

impl Narrator {
    pub fn new(seed: u64) -> Self {
        Self { seed, entries: Vec::new() }
    }
}

impl Sink for Narrator {
    type Terms = Terms;

    fn emit(&mut self, scene: &Scene, event: Event) {
        let combatants = Standings::with(&event, scene);
        let description = tell(scene, self.seed, &event, scene.cause);
        self.entries.push(Entry { description, combatants, ..Entry::bare(scene, event) });
    }
}
