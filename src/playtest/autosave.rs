//! Keeps every line of play on disk, each in a file of its own.
//!
//! A file is only ever added to. It is removed only when another one holds all of it.

use crate::replay::{Format, Header, Lineage, Recording, Revision, Writer};
use crate::text::file_stem;
use std::collections::VecDeque;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Steps are saved without their events when there are more than this many to save at once,
const MOST_STEPS_IN_FULL: usize = 2_000;
/// or when the file is this long already.
const MOST_BYTES_IN_FULL: u64 = 16 << 20;

pub struct Autosave {
    folder: PathBuf,
    /// The file of the line that was saved last, and what it holds.
    file: Option<(SavedFile, Revision)>,
    /// The fight when it was last seen, and whether it is saved or waiting to be.
    seen: Option<(Recording, bool)>,
    /// What could not be saved yet, the oldest first.
    waiting: VecDeque<LineOfPlay>,
    /// A revision under a new pack that plays just as the one seen did.
    same_play: Option<Revision>,
}

struct LineOfPlay {
    recording: Recording,
    lineage: Option<Lineage>,
    branch: Option<String>,
    /// A revision under an older pack whose file this line makes needless.
    replaces: Option<Revision>,
}

/// An autosave as it was last read or written. Another length means that someone else wrote to it.
pub struct SavedFile {
    path: PathBuf,
    length: u64,
}

impl Autosave {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, file: None, seen: None, waiting: VecDeque::new(), same_play: None }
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
        self.file = file.map(|file| (file, recording.revision()));
    }

    /// Says that a reload changed nothing in the fight, so that one file will do for both.
    pub fn carry_over_to(&mut self, recording: &Recording) {
        self.same_play = Some(recording.revision());
    }

    /// Whether any line of play is waiting for a save that works.
    pub fn is_behind(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Stops waiting to save what the user has saved elsewhere.
    pub fn saved_elsewhere(&mut self, recording: &Recording) {
        self.waiting.retain(|line| !recording.holds(line.recording.revision()));
    }

    /// Saves the fight if it has changed. What cannot be saved is held, and tried again next time.
    pub fn save(&mut self, recording: &Recording, lineage: Option<&Lineage>) -> io::Result<()> {
        if self.seen.as_ref().is_some_and(|(seen, _)| seen.revision() == recording.revision()) {
            return Ok(());
        }
        let line = |recording| LineOfPlay {
            recording,
            lineage: lineage.cloned(),
            branch: None,
            replaces: None,
        };
        let mut new = line(recording.clone());
        match self.seen.replace((recording.clone(), true)) {
            Some((old, _)) if self.same_play == Some(recording.revision()) => {
                new.replaces = Some(old.revision());
            }
            Some((old, is_saved)) if !recording.holds(old.revision()) => {
                new.branch = Some(parting_words(&old, recording));
                self.waiting.extend((!is_saved && old.end() > 0).then(|| line(old)));
            }
            _ => {}
        }
        if let Some(earlier) =
            self.waiting.pop_back_if(|earlier| recording.holds(earlier.recording.revision()))
        {
            new = LineOfPlay { recording: new.recording, ..earlier };
        }
        self.waiting.push_back(new);
        self.retry()
    }

    /// Saves all that is waiting.
    pub fn retry(&mut self) -> io::Result<()> {
        while let Some(line) = self.waiting.front() {
            let saved = write(line, self.file.as_ref(), &self.folder)?;
            self.file = Some((saved, line.recording.revision()));
            self.waiting.pop_front();
        }
        Ok(())
    }
}

fn parting_words(old: &Recording, new: &Recording) -> String {
    let Some(position) = new.parting(old).filter(|&position| position < new.end()) else {
        return "after a change to the pack".into();
    };
    let step = new.step(position);
    let told = step.entries.iter().find_map(|entry| entry.description.as_deref());
    format!("from tick {}: {}", step.tick, told.unwrap_or("another choice"))
}

/// Adds to the last file if the line goes on from it, and otherwise starts another.
fn write(
    line: &LineOfPlay,
    last: Option<&(SavedFile, Revision)>,
    folder: &Path,
) -> io::Result<SavedFile> {
    let recording = &line.recording;
    if let Some((saved, held)) = last.filter(|&&(_, held)| recording.extends(held))
        && let Some(mut file) = saved.open_unchanged()
    {
        let bytes = steps(recording, held.end, saved.length)?;
        file.write_all(&bytes).inspect_err(|_| _ = file.set_len(saved.length))?;
        return Ok(SavedFile {
            path: saved.path.clone(),
            length: saved.length + bytes.len() as u64,
        });
    }
    let new = create(line, folder)?;
    if let Some((saved, held)) = last
        && (recording.holds(*held) || line.replaces == Some(*held))
        && let Some(_locked) = saved.open_unchanged()
    {
        // If it stays, it is only one branch too many.
        _ = fs::remove_file(&saved.path);
    }
    Ok(new)
}

fn create(line: &LineOfPlay, folder: &Path) -> io::Result<SavedFile> {
    let (recording, mut bytes) = (&line.recording, Vec::new());
    let header =
        Header { lineage: line.lineage.clone(), branch: line.branch.clone(), ..recording.header() };
    Writer::new(&mut bytes, Format::Jsonl).start(&recording.setup, &header)?;
    bytes.extend(steps(recording, 0, 0)?);

    fs::create_dir_all(folder)?;
    // The picker takes files whose names differ only after the last dash for one fight's branches.
    let prefix =
        format!("{}-{}-", recording.setup.file_stem(), file_stem(recording.setup.pack.name()));
    let mut draft =
        tempfile::Builder::new().prefix(&prefix).suffix(".jsonl").tempfile_in(folder)?;
    draft.as_file_mut().write_all(&bytes)?;
    Ok(SavedFile { path: draft.keep()?.1, length: bytes.len() as u64 })
}

/// The lines for the steps from a position on, in a file that is so long.
fn steps(recording: &Recording, from: usize, length: u64) -> io::Result<Vec<u8>> {
    let (positions, mut bytes) = (from..recording.end(), Vec::new());
    let mut writer = Writer::new(&mut bytes, Format::Jsonl);
    if positions.len() > MOST_STEPS_IN_FULL || length > MOST_BYTES_IN_FULL {
        writer.abridged(recording, positions)?;
    } else {
        writer.steps(recording, positions)?;
    }
    Ok(bytes)
}

impl SavedFile {
    /// The file as it is now. Ask before reading it, so that a later change shows.
    pub fn at(path: PathBuf) -> io::Result<Self> {
        Ok(Self { length: path.metadata()?.len(), path })
    }

    /// Opens and locks it, unless another sandbox has written to it or is doing so.
    fn open_unchanged(&self) -> Option<File> {
        let file = File::options().read(true).append(true).open(&self.path).ok()?;
        // Where there are no locks, the length alone must do.
        let is_busy = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        let is_unchanged = self.path.metadata().is_ok_and(|now| now.len() == self.length);
        (!is_busy && is_unchanged).then_some(file)
    }
}
