//! Keeps every line of play on disk, each in a file of its own.

use super::journal::{Journal, LineOfPlay, SavedFile};
use crate::replay::{Lineage, Recording, Revision, when};
use std::io;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

/// A save of more steps than this is done on a thread, so that the next key does not wait for it.
const MOST_STEPS_AT_ONCE: usize = 50_000;

pub struct Autosave {
    folder: PathBuf,
    /// Empty while `writer` has it.
    journal: Journal,
    writer: Option<JoinHandle<(Journal, io::Result<()>)>>,
    /// The fight when it was last seen, and whether it is saved or waiting to be.
    seen: Option<(Recording, bool)>,
    /// A revision under a new pack that plays just as the one seen did.
    same_play: Option<Revision>,
}

impl Autosave {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, journal: Journal::default(), writer: None, seen: None, same_play: None }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Starts from a fight that its seed gives again, which is saved once the user changes it.
    pub fn start_unplayed(&mut self, recording: &Recording) {
        self.seen = Some((recording.clone(), false));
    }

    /// Starts from a fight that is on disk. Given its autosave, further steps are added to that.
    pub fn start_saved(&mut self, recording: &Recording, file: Option<SavedFile>) {
        self.seen = Some((recording.clone(), true));
        self.journal.file = file.map(|file| (file, recording.revision()));
    }

    /// Says that a reload changed nothing in the fight, so that one file will do for both.
    pub fn carry_over_to(&mut self, recording: &Recording) {
        self.same_play = Some(recording.revision());
    }

    /// Whether any line of play is waiting for a save that works.
    pub fn is_behind(&self) -> bool {
        !self.journal.waiting.is_empty()
    }

    /// Whether all is on disk, so that it may be dropped.
    pub fn is_done(&self) -> bool {
        self.writer.is_none() && !self.is_behind()
    }

    /// Stops waiting to save what the user has saved elsewhere.
    pub fn saved_elsewhere(&mut self, recording: &Recording) {
        self.journal.waiting.retain(|line| !recording.holds(line.recording.revision()));
    }

    /// Saves the fight if it has changed. What cannot be saved is held, and tried again next time.
    pub fn save(&mut self, recording: &Recording, lineage: Option<&Lineage>) -> io::Result<()> {
        let earlier = if self.writer.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait()
        } else {
            Ok(())
        };
        let lines = self.unsaved_lines(recording, lineage);
        if lines.is_empty() {
            return earlier;
        }
        let is_long =
            |line: &LineOfPlay| self.journal.steps_to_write(&line.recording) > MOST_STEPS_AT_ONCE;
        if self.writer.is_none() && !lines.iter().any(is_long) {
            lines.into_iter().for_each(|line| self.journal.add(line));
            return self.retry();
        }
        // Each writer takes the journal over from the one before.
        let (before, own, folder) =
            (self.writer.take(), std::mem::take(&mut self.journal), self.folder.clone());
        self.writer = Some(thread::spawn(move || {
            let mut journal =
                before.and_then(|writer| writer.join().ok()).map_or(own, |(journal, _)| journal);
            lines.into_iter().for_each(|line| journal.add(line));
            let result = journal.flush(&folder);
            (journal, result)
        }));
        earlier
    }

    /// Saves all that is waiting, however long that takes.
    pub fn retry(&mut self) -> io::Result<()> {
        _ = self.wait();
        self.journal.flush(&self.folder)
    }

    fn wait(&mut self) -> io::Result<()> {
        let Some(Ok((journal, result))) = self.writer.take().map(JoinHandle::join) else {
            return Ok(());
        };
        self.journal = journal;
        result
    }

    /// The fight if it has changed and, before it, any unsaved line that it has parted from.
    fn unsaved_lines(
        &mut self,
        recording: &Recording,
        lineage: Option<&Lineage>,
    ) -> Vec<LineOfPlay> {
        if self.seen.as_ref().is_some_and(|(seen, _)| seen.revision() == recording.revision()) {
            return Vec::new();
        }
        let line = |recording| LineOfPlay {
            recording,
            lineage: lineage.cloned(),
            branch: None,
            replaces: None,
        };
        let (mut left, mut new) = (None, line(recording.clone()));
        match self.seen.replace((recording.clone(), true)) {
            Some((old, _)) if self.same_play == Some(recording.revision()) => {
                new.replaces = Some(old.revision())
            }
            Some((old, is_saved)) if !recording.holds(old.revision()) => {
                new.branch = Some(parting_words(&old, recording));
                left = (!is_saved && old.end() > 0).then(|| line(old));
            }
            _ => {}
        }
        left.into_iter().chain([new]).collect()
    }
}

fn parting_words(old: &Recording, new: &Recording) -> String {
    let Some(position) = new.parting(old).filter(|&position| position < new.end()) else {
        return "after a change to the pack".into();
    };
    let step = new.step(position);
    let told = step.entries.iter().find_map(|entry| entry.description.as_deref());
    format!("from {}: {}", when(step.stage, step.tick), told.unwrap_or("another choice"))
}
