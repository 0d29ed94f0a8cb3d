//! What the summary and the inspector need from all that has happened so far.

use crate::ai::Stop;
use crate::engine::Event;
use crate::lab::Tally;
use crate::model::Who;
use crate::narrate::Entry;
use crate::replay::{Recording, Time};

/// Of each kind of event about a combatant, the inspector needs no more than the latest so many.
const ENTRIES_KEPT: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PastQuery {
    pub stamp: Option<u64>,
    pub position: usize,
    pub subject: Who,
}

pub struct Past {
    pub query: PastQuery,
    pub tally: Tally,
    /// The subject's latest events of each kind, the latest last.
    pub history: Vec<Entry>,
}

impl PastQuery {
    pub fn read(self, recording: &Recording, stop: &Stop) -> Past {
        let stage = recording.run_at(self.position).position();
        let start = recording.start_of(Time { stage, tick: 0 });
        let (mut tally, mut history) = (Tally::new(recording.encounter_of(stage)), Vec::new());
        let mut playback = recording.playback(start);
        for position in (start..self.position).take_while(|_| !stop.is_set()) {
            for entry in playback.events() {
                tally.count(&entry.event);
                history.extend((entry.event.subject() == Some(self.subject)).then_some(entry));
            }
            if position % 4096 == 4095 {
                forget_the_oldest(&mut history);
            }
        }
        Past { query: self, tally, history }
    }
}

fn forget_the_oldest(history: &mut Vec<Entry>) {
    // A state that was gained long ago may still hold, so each state is a kind of its own.
    let kind = |event: &Event| match *event {
        Event::StateGained { state, .. } => (event.kind(), Some(state)),
        _ => (event.kind(), None),
    };
    let mut kept = Vec::new();
    history.reverse();
    history.retain(|entry| {
        let own = kind(&entry.event);
        let has_room = kept.iter().filter(|&&other| other == own).count() < ENTRIES_KEPT;
        kept.extend(has_room.then_some(own));
        has_room
    });
    history.reverse();
}
