//! Moving through a fight's time. Nothing here changes the recording.

use super::Playtest;
use crate::replay::Choice;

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
        let last = self.recording.choices(0..self.cursor).next_back();
        self.seek_tick(last.map_or(1, |choice| choice.tick));
    }

    /// The next step with a key moment in it, or the previous one before the step on show.
    pub fn key_step(&self, forward: bool) -> Option<usize> {
        let (recording, is_key) = (&self.recording, |choice: Choice| choice.key_moment.is_some());
        if forward {
            recording
                .choices(self.cursor..recording.end())
                .position(is_key)
                .map(|ahead| self.cursor + ahead)
        } else {
            recording.choices(0..self.cursor.saturating_sub(1)).rposition(is_key)
        }
    }

    fn look_at(&mut self, position: usize) {
        self.cursor = position.min(self.recording.end());
        self.fight = self.recording.fight_at(self.cursor);
    }

    /// Whether undo and redo stop here: where the user chose, or could have.
    fn is_choice(&self, position: usize) -> bool {
        let Some(step) = self.recording.choice(position) else { return true };
        let before = self.recording.choices(0..position).next_back();
        let opens_tick = before.is_none_or(|before| before.tick != step.tick);
        let is_watched = self.controlled.is_empty() && opens_tick;
        self.gestures.contains(&position)
            || step.is_users()
            || self.controls(step.actor)
            || is_watched
    }
}
