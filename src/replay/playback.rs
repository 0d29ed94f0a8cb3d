//! Goes forward through a recording, and makes its events again.

use super::adopt::adopt;
use super::{Recording, Step};
use crate::engine::{Event, Fight, Sink};
use crate::narrate::{Entry, Scribe};

/// Iterates over the steps, with their events and words.
pub struct Playback<'a> {
    recording: &'a Recording,
    position: usize,
    /// The fight at the position that it has reached.
    pub fight: Fight,
}

impl<'a> Playback<'a> {
    pub(super) fn new(recording: &'a Recording, position: usize, fight: Fight) -> Self {
        Self { recording, position, fight }
    }

    pub fn skip_to(&mut self, position: usize) {
        (self.position..position).for_each(|_| _ = self.pass(&mut ()));
    }

    /// Goes past the next step. One that is as recorded is returned, and tells the sink nothing.
    pub fn pass(&mut self, sink: &mut impl Sink) -> Option<&'a Step> {
        let (position, recording) = (self.position, self.recording);
        let input = recording.input(position)?;
        self.position += 1;
        if let Some(step) = recording.whole(position).filter(|step| step.as_recorded) {
            adopt(&mut self.fight, step);
            return Some(step);
        }
        // It was played from this very moment before, so it cannot fail.
        _ = input.apply(&mut self.fight, sink);
        None
    }

    /// The next step's events without their words, which is much quicker.
    pub fn events(&mut self) -> Vec<Entry> {
        let (tick, mut events) = (self.fight.scene().tick(), Vec::<Event>::new());
        match self.pass(&mut events) {
            Some(step) => step.entries.clone(),
            None => events.into_iter().map(|event| Entry::bare(tick, event)).collect(),
        }
    }
}

impl Iterator for Playback<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let choice = self.recording.choice(self.position)?;
        let (input, mut scribe) =
            (self.recording.input(self.position)?, Scribe::new(self.fight.seed()));
        Some(self.pass(&mut scribe).cloned().unwrap_or(Step {
            tick: choice.tick,
            actor: choice.actor,
            input,
            entries: scribe.entries,
            as_recorded: false,
        }))
    }
}
