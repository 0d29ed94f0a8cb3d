//! The files of one fight's autosave.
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

#[derive(Default)]
pub struct Journal {
    /// The file of the line that was saved last, and what it holds.
    pub file: Option<(SavedFile, Revision)>,
    /// What is not saved yet, the oldest first.
    pub waiting: VecDeque<LineOfPlay>,
}

pub struct LineOfPlay {
    pub recording: Recording,
    pub lineage: Option<Lineage>,
    pub branch: Option<String>,
    /// A revision under an older pack whose file this line makes needless.
    pub replaces: Option<Revision>,
}

/// An autosave as it was last read or written. Another length means that someone else wrote to it.
pub struct SavedFile {
    path: PathBuf,
    length: u64,
}

impl Journal {
    /// A line that goes on from the last one waiting takes its place.
    pub fn add(&mut self, mut line: LineOfPlay) {
        let goes_on = |earlier: &mut LineOfPlay| line.recording.holds(earlier.recording.revision());
        if let Some(earlier) = self.waiting.pop_back_if(goes_on) {
            line = LineOfPlay { recording: line.recording, ..earlier };
        }
        self.waiting.push_back(line);
    }

    /// How many steps a save of this recording would write.
    pub fn steps_to_write(&self, recording: &Recording) -> usize {
        let held = self.file.as_ref().filter(|&&(_, held)| recording.extends(held));
        recording.end() - held.map_or(0, |(_, held)| held.end)
    }

    /// Saves all that is waiting.
    pub fn flush(&mut self, folder: &Path) -> io::Result<()> {
        while let Some(line) = self.waiting.front() {
            let saved = write(line, self.file.as_ref(), folder)?;
            self.file = Some((saved, line.recording.revision()));
            self.waiting.pop_front();
        }
        Ok(())
    }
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
    let jumped =
        recording.setup.jump.as_ref().map(|jump| format!("from a jump to stage {}", jump.stage));
    let header = Header {
        lineage: line.lineage.clone(),
        branch: line.branch.clone().or(jumped),
        ..recording.header()
    };
    Writer::new(&mut bytes, Format::Jsonl).start(&recording.setup, &header)?;
    bytes.extend(steps(recording, 0, 0)?);

    fs::create_dir_all(folder)?;
    // The picker takes files whose names differ only after the last dash for one fight's branches.
    let prefix =
        format!("{}-{}-", recording.setup.file_stem(), file_stem(recording.setup.pack.name()));
    // It gets its name once it is whole, so that a crash leaves no autosave without its first line.
    let mut draft = tempfile::Builder::new().prefix(&prefix).suffix(".part").tempfile_in(folder)?;
    draft.as_file_mut().write_all(&bytes)?;
    let path = draft.path().with_extension("jsonl");
    draft.persist_noclobber(&path)?;
    Ok(SavedFile { path, length: bytes.len() as u64 })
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
    drop(writer);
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
