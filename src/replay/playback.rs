//! Goes forward through a recording, and makes its events again.

use super::adopt::adopt;
use super::step::stage_of;
use super::{Recording, Step};
use crate::campaign::Run;
use crate::engine::{Event, Sink};
use crate::formula::Terms;
use crate::model::Scene;
use crate::narrate::{Entry, Narrator};

/// Iterates over the steps, with their events and words.
pub struct Playback<'a> {
    recording: &'a Recording,
    position: usize,
    /// The run at the position that it has reached.
    pub run: Run,
}

impl<'a> Playback<'a> {
    pub(super) fn new(recording: &'a Recording, position: usize, run: Run) -> Self {
        Self { recording, position, run }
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
            adopt(&mut self.run, step);
            return Some(step);
        }
        // It was played from this very moment before, so it cannot fail.
        _ = input.apply(&mut self.run, sink);
        None
    }

    /// The next step's events without their words, which is much quicker.
    pub fn events(&mut self) -> Vec<Entry> {
        let mut events = Wordless(Vec::new());
        self.pass(&mut events).map_or(events.0, |step| step.entries.clone())
    }
}

/// A sink that hands each event, without its terms, to a closure.
pub struct Watcher<F>(pub F);

impl<F: FnMut(&Scene, &Event<()>)> Sink for Watcher<F> {
    type Terms = ();

    #[inline]
    fn emit(&mut self, scene: &Scene, event: Event<()>) {
        self.0(scene, &event);
    }
}

struct Wordless(Vec<Entry>);

impl Sink for Wordless {
    type Terms = Terms;

    fn emit(&mut self, scene: &Scene, event: Event) {
        self.0.push(Entry::bare(scene, event));
    }
}

impl Iterator for Playback<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let (recording, position) = (self.recording, self.position);
        if let Some(step) = recording.whole(position) {
            self.pass(&mut ());
            return Some(Step::clone(step));
        }
        let (choice, input) = (recording.choice(position)?, recording.input(position)?);
        let mut narrator = Narrator::new(self.run.fight.seed());
        self.pass(&mut narrator);
        Some(Step {
            stage: stage_of(&self.run),
            tick: choice.tick,
            actor: choice.actor,
            input,
            entries: narrator.entries,
            as_recorded: false,
        })
    }
}
