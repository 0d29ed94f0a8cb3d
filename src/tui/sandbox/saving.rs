//! The autosave, and the files that the user asks for.

use super::Sandbox;
use crate::playtest::{Autosave, Playtest, files};
use crate::replay::{Format, Writer};
use crate::tui::chrome::Notice;
use crate::tui::reply::{Places, Reply};
use std::io::{self, Write};
use std::path::PathBuf;

pub struct Saving {
    pub autosave: Autosave,
    /// The stamp of the latest moment that needs no more saving.
    settled: Option<u64>,
    has_failed: bool,
}

pub fn latest(playtest: &Playtest) -> Option<u64> {
    playtest.recording().stamp(playtest.recording().end())
}

impl Saving {
    pub fn new(places: &Places, playtest: &Playtest) -> Self {
        Self {
            autosave: Autosave::new(places.autosaves.clone()),
            settled: latest(playtest),
            has_failed: false,
        }
    }

    /// Says that the fight as it stands holds none of the user's work that is not on disk.
    pub fn spare(&mut self, playtest: &Playtest) {
        (self.settled, self.has_failed) = (latest(playtest), false);
    }
}

impl Sandbox {
    pub fn is_unsaved(&self) -> bool {
        self.saving.has_failed || self.parked.as_ref().is_some_and(|(_, saving)| saving.has_failed)
    }

    /// Says so when saving first fails. From then on the header does.
    pub(super) fn autosave(&mut self) -> Option<Notice> {
        let saving = &mut self.saving;
        if saving.settled == latest(&self.playtest) {
            return None;
        }
        saving.settled = latest(&self.playtest);
        let lineage = self.pack_file.as_ref().map(|file| file.portable_lineage());
        let result = saving.autosave.save(self.playtest.recording(), lineage.as_ref());
        let had_failed = std::mem::replace(&mut saving.has_failed, result.is_err());
        let failure = format!(
            "Cannot save the fight as it goes, in {}: {}",
            saving.autosave.folder().display(),
            result.err()?
        );
        log::error!(target: "files", "{}", crate::text::printable(&failure));
        (!had_failed).then_some(Notice::Error(failure))
    }

    pub(super) fn save_replay(&mut self) -> Option<Reply> {
        let saved = self.save_as(Format::Jsonl, "jsonl");
        self.saving.has_failed &= saved.is_err();
        announce(saved)
    }

    pub(super) fn save_transcript(&self) -> Option<Reply> {
        announce(self.save_as(Format::Markdown, "md"))
    }

    pub(super) fn export(&self) -> Option<Reply> {
        let setup = self.playtest.setup();
        match setup.pack.snapshot(self.scene()) {
            Ok(pack) => {
                let stem = format!("{}-tick-{}", setup.file_stem(), self.scene().tick());
                announce(self.create(&stem, "yaml", |out| out.write_all(pack.to_yaml().as_bytes())))
            }
            Err(error) => Reply::error(format!("Cannot export this moment: {}", error.brief())),
        }
    }

    fn save_as(&self, format: Format, extension: &str) -> io::Result<PathBuf> {
        self.create(&self.playtest.setup().file_stem(), extension, |out| {
            Writer::new(out, format).whole(self.playtest.recording())
        })
    }

    pub(super) fn create(
        &self,
        stem: &str,
        extension: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<PathBuf> {
        files::create_numbered(&self.places.work, stem, extension, write)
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
