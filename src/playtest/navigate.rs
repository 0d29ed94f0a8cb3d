//! Moving through a fight's time. Nothing here changes the recording.

use super::Playtest;
use crate::engine::{Event, Mechanic};
use crate::replay::Step;
use strum::VariantArray;

/// An interception, ambush, defeat, flight, rout or collapse.
pub fn is_key_moment(event: &Event) -> bool {
    matches!(event, Event::Defeated { .. })
        || Mechanic::VARIANTS.iter().any(|mechanic| mechanic.fires_in(event))
}

impl Playtest {
    pub fn seek(&mut self, position: usize) {
        self.undone.clear();
        self.look_at(position);
    }

    /// Goes back to before the user's latest choice. Returns whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let Some(position) = (0..self.cursor).rev().find(|&position| self.is_choice(position))
        else {
            return false;
        };
        self.undone.push(self.cursor);
        self.look_at(position);
        true
    }

    pub fn redo(&mut self) -> bool {
        let next_choice =
            (self.cursor + 1..=self.recording.end()).find(|&position| self.is_choice(position));
        let Some(position) = self.undone.pop().or(next_choice) else { return false };
        self.look_at(position);
        true
    }

    pub fn seek_tick(&mut self, tick: u32) {
        self.seek(self.recording.start_of_tick(tick));
    }

    /// Goes to the start of this tick or, from there, of the one before.
    pub fn previous_tick(&mut self) {
        self.seek_tick(self.recording.steps()[..self.cursor].last().map_or(1, |step| step.tick));
    }

    /// The next or the previous position that comes right after such an event.
    pub fn find(&self, forward: bool, is_wanted: impl Fn(&Event) -> bool) -> Option<usize> {
        let holds = |step: &Step| step.entries.iter().any(|entry| is_wanted(&entry.event));
        let steps = self.recording.steps();
        match forward {
            true => {
                steps[self.cursor..].iter().position(holds).map(|ahead| self.cursor + ahead + 1)
            }
            false => steps[..self.cursor.saturating_sub(1)]
                .iter()
                .rposition(holds)
                .map(|index| index + 1),
        }
    }

    fn look_at(&mut self, position: usize) {
        self.cursor = position.min(self.recording.end());
        self.fight = self.recording.fight_at(self.cursor);
    }

    /// Whether undo and redo stop here: where the user chose, or could have.
    fn is_choice(&self, position: usize) -> bool {
        let steps = self.recording.steps();
        let Some(step) = steps.get(position) else { return true };
        let opens_tick = position == 0 || steps[position - 1].tick != step.tick;
        let is_watched = self.controlled.is_empty() && opens_tick;
        self.gestures.contains(&position)
            || step.input.is_users()
            || self.controls(step.actor)
            || is_watched
    }
}
