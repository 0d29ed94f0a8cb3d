//! The autosave, and the files that the user asks for.

use super::Sandbox;
use super::tasks::Job;
use crate::ai::Stop;
use crate::files;
use crate::playtest::Autosave;
use crate::replay::{Format, Input, Step, Writer};
use crate::tui::chrome::Notice;
use crate::tui::keymap::{Command, key};
use crate::tui::reply::Reply;
use std::io::{self, Write};
use std::path::PathBuf;

/// A longer fight's replay would take over a hundred megabytes with its events.
const MOST_STEPS_IN_FULL: usize = 100_000;

impl Sandbox {
    /// The open run's, and those of the others.
    fn autosaves(&mut self) -> impl Iterator<Item = &mut Autosave> {
        self.runs.autosaves().chain([&mut self.autosave])
    }

    pub(super) fn is_unsaved(&self) -> bool {
        self.autosave.is_behind() || self.runs.is_behind()
    }

    /// Tries again to save what could not be, and returns whether all is saved now.
    pub fn save_the_rest(&mut self) -> bool {
        self.autosaves().for_each(|autosave| _ = autosave.retry());
        !self.is_unsaved()
    }

    /// Returns the autosaves that are behind, and what to say of a file that was not finished.
    pub fn close(mut self) -> (Vec<Autosave>, Option<String>) {
        let unwritten = self.finish_saving();
        self.save_the_rest();
        let all = self.runs.into_autosaves().chain([self.autosave]);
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
        self.in_background(Job::Saving, work, move |sandbox, (saved, recording)| {
            if is_replay && saved.is_ok() {
                sandbox.autosaves().for_each(|autosave| autosave.saved_elsewhere(&recording));
            }
            announce(saved, "")
        })
    }

    /// Before a stage has begun, the moment that is exported is the start of the next fight.
    pub(super) fn export(&self) -> Option<Reply> {
        let (setup, mut run) = (self.playtest.setup(), self.playtest.run().clone());
        let refuse = |reason| Reply::error(format!("Cannot export this moment: {reason}"));
        while run.awaits_opening() {
            if let Err(error) = Step::take(&mut run, Input::Open) {
                return refuse(error.to_string());
            }
        }
        let yaml = match setup.pack.snapshot(&run.fight) {
            Ok(yaml) => yaml,
            Err(error) => return refuse(error.brief()),
        };
        let (mut stem, mut remark) = (setup.file_stem(), String::new());
        if !setup.campaign.is_lone() {
            let (stage, save) = (run.position() + 1, key(Command::Save));
            stem += &format!("-stage-{stage}");
            remark = format!(
                ". It holds only the fight of stage {stage}, with the party as it stands. {save} saves the whole run"
            );
        }
        let stem = format!("{stem}-tick-{}", run.fight.scene().tick());
        announce(self.create_pack(&stem, &yaml), &remark)
    }

    pub(super) fn create_pack(&self, stem: &str, yaml: &str) -> io::Result<PathBuf> {
        files::create_numbered(&self.places.work, stem, "yaml", &|out| {
            out.write_all(yaml.as_bytes())
        })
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

fn announce(saved: io::Result<PathBuf>, remark: &str) -> Option<Reply> {
    match saved {
        Ok(path) => {
            let name = path.file_name().unwrap_or_default().display();
            log::info!(target: "files", "saved {name}");
            Reply::info(format!("Saved {name}{remark}"))
        }
        Err(error) => Reply::error(format!("Cannot save in this folder: {error}")),
    }
}
