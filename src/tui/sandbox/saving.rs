//! The autosave, and the files that the user asks for.

use super::Sandbox;
use super::tasks::Job;
use crate::ai::Stop;
use crate::playtest::{Autosave, files};
use crate::replay::{Format, Writer};
use crate::tui::chrome::Notice;
use crate::tui::reply::Reply;
use std::io::{self, Write};
use std::path::PathBuf;

/// A longer fight's replay would take over a hundred megabytes with its events.
const MOST_STEPS_IN_FULL: usize = 100_000;

impl Sandbox {
    /// The open fight's, and those of fights that were set aside or left unsaved.
    fn autosaves(&mut self) -> impl Iterator<Item = &mut Autosave> {
        let parked = self.parked.as_mut().map(|(_, autosave)| autosave);
        self.unsaved.iter_mut().chain(parked).chain([&mut self.autosave])
    }

    pub(super) fn is_unsaved(&self) -> bool {
        let parked = self.parked.as_ref().map(|(_, autosave)| autosave);
        self.unsaved.iter().chain(parked).chain([&self.autosave]).any(Autosave::is_behind)
    }

    /// Tries again to save what could not be, and returns whether all is saved now.
    pub fn save_the_rest(&mut self) -> bool {
        self.autosaves().for_each(|autosave| _ = autosave.retry());
        !self.is_unsaved()
    }

    /// Holds on to the autosave of a fight that is being left, unless all of it is on disk.
    pub(super) fn retire(&mut self, autosave: Autosave) {
        self.unsaved.extend(Some(autosave).filter(|autosave| !autosave.is_done()));
    }

    /// Returns the autosaves that are behind, and what to say of a file that was not finished.
    pub fn close(mut self) -> (Vec<Autosave>, Option<String>) {
        let unwritten = self.finish_saving();
        self.save_the_rest();
        let parked = self.parked.map(|(_, autosave)| autosave);
        let all = self.unsaved.into_iter().chain(parked).chain([self.autosave]);
        (all.filter(Autosave::is_behind).collect(), unwritten)
    }

    /// Says so when saving first fails. From then on the header does.
    pub(super) fn save_as_it_goes(&mut self) -> Option<Notice> {
        let had_failed = self.autosave.is_behind();
        let lineage = self.pack_file.as_ref().map(|file| file.portable_lineage());
        let Err(error) = self.autosave.save(self.playtest.recording(), lineage.as_ref()) else {
            if had_failed && self.autosave.is_done() {
                self.save_the_rest();
            }
            return None;
        };
        let folder = self.autosave.folder().display();
        let failure = format!("Not saved. Cannot save the fight as it goes, in {folder}: {error}");
        log::error!(target: "files", "{}", crate::text::printable(&failure));
        (!had_failed).then_some(Notice::Error(failure))
    }

    /// Writes the fight as a replay or as a transcript.
    pub(super) fn save_as(&mut self, format: Format) -> Option<Reply> {
        let (recording, folder) = (self.playtest.recording().clone(), self.places.work.clone());
        let is_replay = format == Format::Jsonl;
        let work = move |stop: &Stop| {
            let extension = if is_replay { "jsonl" } else { "md" };
            let saved =
                files::create_numbered(&folder, &recording.setup.file_stem(), extension, &|out| {
                    let writer = Writer::new(Stoppable { out, stop }, format);
                    if is_replay && recording.end() > MOST_STEPS_IN_FULL {
                        writer.whole_abridged(&recording)
                    } else {
                        writer.whole(&recording)
                    }
                });
            (saved, recording)
        };
        self.aside(Job::Saving, work, move |sandbox, (saved, recording)| {
            if is_replay && saved.is_ok() {
                sandbox.autosaves().for_each(|autosave| autosave.saved_elsewhere(&recording));
            }
            announce(saved)
        })
    }

    pub(super) fn export(&self) -> Option<Reply> {
        let setup = self.playtest.setup();
        match setup.pack.snapshot(self.playtest.fight()) {
            Ok(yaml) => {
                let stem = format!("{}-tick-{}", setup.file_stem(), self.scene().tick());
                announce(self.create(&stem, "yaml", |out| out.write_all(yaml.as_bytes())))
            }
            Err(error) => Reply::error(format!("Cannot export this moment: {}", error.brief())),
        }
    }

    pub(super) fn create(
        &self,
        stem: &str,
        extension: &str,
        write: impl Fn(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<PathBuf> {
        files::create_numbered(&self.places.work, stem, extension, &write)
    }
}

struct Stoppable<'a> {
    out: &'a mut dyn Write,
    stop: &'a Stop,
}

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stop.check().map_err(io::Error::other)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn announce(saved: io::Result<PathBuf>) -> Option<Reply> {
    match saved {
        Ok(path) => {
            let name = path.file_name().unwrap_or_default().display();
            log::info!(target: "files", "saved {name}");
            Reply::info(format!("Saved {name}"))
        }
        Err(error) => Reply::error(format!("Cannot save in this folder: {error}")),
    }
}
