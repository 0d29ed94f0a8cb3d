//! Keeps the fight in progress on disk, step by step, in a file of its own.

use crate::replay::{Format, Header, Lineage, Recording, Writer};
use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub struct Autosave {
    folder: PathBuf,
    current: Option<Journal>,
    /// The autosave that this fight was resumed from, with the position and stamp of its end.
    resumed: Option<(PathBuf, usize, Option<u64>)>,
}

struct Journal {
    /// Locked, so that another sandbox can tell that it is in use.
    file: File,
    path: PathBuf,
    /// For each position written, its stamp and the file's length there.
    marks: Vec<(Option<u64>, u64)>,
}

impl Autosave {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, current: None, resumed: None }
    }

    /// Lets the file that a recording was read from go, once a save holds all of it and more.
    pub fn succeed(&mut self, path: PathBuf, recording: &Recording) {
        self.resumed = Some((path, recording.end(), recording.stamp(recording.end())));
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Leaves the present file as it is for good. The next save starts another.
    pub fn keep(&mut self) {
        (self.current, self.resumed) = (None, None);
    }

    pub fn save(&mut self, recording: &Recording, lineage: Option<&Lineage>) -> io::Result<()> {
        if let Some(journal) = self.current.as_mut().filter(|journal| journal.is_of(recording)) {
            return journal.catch_up(recording);
        }
        // A new pack needs a new first line. The old file goes only once the new one is whole.
        let journal = Journal::create(&self.folder, recording, lineage)?;
        let replaced = self.current.replace(journal).map(|journal| journal.path);
        let resumed = self.resumed.take().filter(|&(_, end, stamp)| recording.stamp(end) == stamp);
        for path in replaced.into_iter().chain(resumed.map(|(path, ..)| path)) {
            if File::open(&path).is_ok_and(|file| file.try_lock_shared().is_ok()) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }
}

impl Journal {
    fn create(folder: &Path, recording: &Recording, lineage: Option<&Lineage>) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let (mut file, draft) = draft(folder, recording)?.into_parts();
        // Where a lock would bar readers, or cannot be had, the file is still worth writing.
        if cfg!(unix) {
            _ = file.try_lock();
        }
        let mut header = Vec::new();
        Writer::new(&mut header, Format::Jsonl)
            .start(&recording.setup, &Header { lineage: lineage.cloned(), ..recording.header() })?;
        file.write_all(&header)?;
        let mut journal = Self {
            file,
            path: draft.to_path_buf(),
            marks: vec![(recording.stamp(0), header.len() as u64)],
        };
        journal.catch_up(recording)?;
        draft.keep()?;
        Ok(journal)
    }

    fn is_of(&self, recording: &Recording) -> bool {
        self.marks[0].0 == recording.stamp(0) && self.path.exists()
    }

    /// Cuts off what the recording no longer has, and appends what is new.
    fn catch_up(&mut self, recording: &Recording) -> io::Result<()> {
        let is_shared = |position: &usize| self.marks[*position].0 == recording.stamp(*position);
        let shared = (0..self.marks.len()).rfind(is_shared).unwrap_or(0);
        // Second thoughts about one turn are not worth a file, but a longer line of play is.
        if self.marks.len() - 1 - shared > 2 * recording.setup.encounter.cast.len() {
            let folder = self.path.parent().unwrap_or(Path::new("."));
            let copy = draft(folder, recording)?;
            fs::copy(&self.path, &copy)?;
            copy.keep()?;
        }
        self.marks.truncate(shared + 1);
        let length = self.marks[shared].1;
        let (mut bytes, mut marks) = (Vec::new(), Vec::new());
        for (position, step) in (shared + 1..).zip(&recording.steps()[shared..]) {
            Writer::new(&mut bytes, Format::Jsonl)
                .step(step, recording.latest().scene().encounter())?;
            marks.push((recording.stamp(position), length + bytes.len() as u64));
        }
        self.file.set_len(length)?;
        self.file.seek(SeekFrom::Start(length))?;
        self.file.write_all(&bytes)?;
        self.marks.extend(marks);
        Ok(())
    }
}

/// A new file for a fight, which is removed again unless it is kept.
fn draft(folder: &Path, recording: &Recording) -> io::Result<tempfile::NamedTempFile> {
    let prefix = format!("{}-", recording.setup.file_stem());
    tempfile::Builder::new().prefix(&prefix).suffix(".jsonl").tempfile_in(folder)
}
