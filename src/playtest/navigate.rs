//! Moving through a fight's time. Nothing here changes the recording.

use super::Playtest;
use crate::replay::{KeptStep, Time};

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

    /// Goes to a tick of the stage on show or, past its last, to its end.
    pub fn seek_tick(&mut self, tick: u32) {
        self.seek(self.recording.start_of(Time { stage: self.run.position(), tick: tick.max(1) }));
    }

    /// The last tick that has been played of the stage on show.
    pub fn last_tick(&self) -> u32 {
        let end = self.recording.start_of(Time { stage: self.run.position() + 1, tick: 0 });
        self.recording.fight_at(end).scene().tick()
    }

    /// Goes to the start of the next tick or, from a stage's end, of the next stage.
    pub fn next_tick(&mut self) {
        if self.run.awaits_opening() {
            self.seek(self.cursor + 1);
        } else {
            self.seek_tick(self.scene().tick() + 1);
        }
    }

    /// Goes to the start of this tick or, from there, of the one before.
    pub fn previous_tick(&mut self) {
        let last = self.recording.choices(0..self.cursor).next_back();
        self.seek(last.map_or(0, |choice| self.recording.start_of(choice.time())));
    }

    /// The next step with a key moment in it, or the previous one before the step on show.
    pub fn key_step(&self, forward: bool) -> Option<usize> {
        let is_key = |choice: KeptStep| choice.key_moment.is_some();
        if forward {
            let ahead =
                self.recording.choices(self.cursor..self.recording.end()).position(is_key)?;
            Some(self.cursor + ahead)
        } else {
            self.recording.choices(0..self.cursor.saturating_sub(1)).rposition(is_key)
        }
    }

    fn look_at(&mut self, position: usize) {
        self.cursor = position.min(self.recording.end());
        self.run = self.recording.run_at(self.cursor);
    }

    /// Whether undo and redo stop here: where the user chose, or could have.
    fn is_choice(&self, position: usize) -> bool {
        let Some(step) = self.recording.choice(position) else { return true };
        if step.is_opening() {
            // Before the first there is nothing to choose.
            return position > 0;
        }
        let encounter = self.recording.encounter_at(position);
        let before = self.recording.choices(0..position).next_back();
        let opens_tick = before.is_none_or(|before| before.tick != step.tick);
        self.moves.contains(&position)
            || step.is_users()
            || self.controls_in(encounter, step.actor)
            || (opens_tick && self.controlled_in(encounter).is_empty())
    }
}
