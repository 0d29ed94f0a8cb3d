//! The pack's file: reloading the fight when it changes, and opening it in an editor.

use super::Sandbox;
use super::saving::latest;
use super::watcher::watcher;
use crate::pack::{Origin, Pack, PackError};
use crate::replay::{Lineage, Setup};
use crate::text::{file_stem, printable};
use crate::tui::chrome::Notice;
use crate::tui::keymap::{Command, key};
use crate::tui::overlay::Overlay;
use crate::tui::reply::{Effect, Reply};
use notify::RecommendedWatcher;

pub struct PackFile {
    lineage: Lineage,
    /// The text as last seen, since a file can be touched without being changed.
    text: Option<String>,
    pub error: Option<PackError>,
    _watcher: Option<RecommendedWatcher>,
}

impl PackFile {
    /// The lineage with a path that holds from any folder.
    pub fn portable_lineage(&self) -> Lineage {
        let origin = match &self.lineage.origin {
            Origin::File(path) => Origin::File(std::path::absolute(path).unwrap_or(path.clone())),
            built_in => built_in.clone(),
        };
        Lineage { origin, settings: self.lineage.settings.clone() }
    }
}

impl Sandbox {
    pub(super) fn watch(&mut self, lineage: Lineage) -> Option<Reply> {
        let (watcher, reply) = match &lineage.origin {
            Origin::BuiltIn(_) => (None, None),
            Origin::File(path) => match watcher(path, self.outbox.clone()) {
                Ok(watcher) => (Some(watcher), None),
                Err(error) => (
                    None,
                    Reply::error(format!(
                        "Cannot watch {} for changes: {error}",
                        lineage.origin.label()
                    )),
                ),
            },
        };
        self.pack_file = Some(PackFile {
            text: lineage.origin.text().ok(),
            lineage,
            error: None,
            _watcher: watcher,
        });
        reply
    }

    pub(super) fn look_at_pack(&mut self) -> Option<Reply> {
        let file = self.pack_file.as_mut()?;
        let text = file.lineage.origin.text().ok();
        let is_same = std::mem::replace(&mut file.text, text) == file.text;
        if is_same { None } else { self.catch_up() }
    }

    /// Reloads, if the file no longer holds the pack that is in play.
    pub(super) fn catch_up(&mut self) -> Option<Reply> {
        let (file, present) = (self.pack_file.as_mut()?, self.playtest.setup());
        let Lineage { origin, settings } = &file.lineage;
        let pack = file
            .text
            .as_ref()
            .map_or_else(|| origin.load(), |text| Pack::from_yaml(text, &origin.label()));
        let setup = pack.and_then(|pack| {
            Setup::adjusted(&pack, Some(&present.encounter.id), settings, present.seed)
        });
        let was_broken =
            std::mem::replace(&mut file.error, setup.as_ref().err().cloned()).is_some();
        match setup {
            Ok(setup)
                if !was_broken
                    && setup.pack.to_json() == present.pack.to_json()
                    && setup.pack.settings() == present.pack.settings() =>
            {
                None
            }
            Ok(setup) => self.reload(setup),
            Err(error) => {
                log::error!(target: "reload", "{}", error.brief());
                self.report()
            }
        }
    }

    pub(super) fn reload(&mut self, setup: Setup) -> Option<Reply> {
        let (before, had_departed) = (self.playtest.setup().clone(), self.playtest.has_departed());
        let subject = self.scene().encounter()[self.fight.subject()].id.clone();
        let comparison = self.playtest.reload(setup);
        self.fight.select(&subject, &self.playtest);
        self.next_beat = None;
        // The fight as the user played it stays on disk. Its later versions replace one another.
        if self.playtest.has_departed() && !had_departed {
            self.saving.autosave.keep();
        }
        let changed = match &comparison.changes[..] {
            [] => "nothing changed".into(),
            [only] => only.clone(),
            [first, more @ ..] => format!("{first}, and {} more", more.len()),
        };
        let sequel = match (&comparison.interruption, &comparison.endings) {
            (Some(reason), _) if comparison.turn.is_some() => format!(" Stopped at {reason}."),
            (None, [was, is]) if was != is => format!(" Was {was}; now {is}."),
            _ => String::new(),
        };
        let go = if comparison.is_same() {
            String::new()
        } else {
            format!(" ({} goes there)", key(Command::GoToDifference))
        };
        let summary = format!("Reloaded: {changed}. {}{go}.{sequel}", comparison.headline());
        log::info!(target: "reload", "{}", printable(&summary));
        if !comparison.changes.is_empty() {
            self.lab.supersede(before, comparison.changes.clone());
        }
        self.reloaded = Some((comparison, latest(&self.playtest)));
        Some(Reply::Reloaded(Notice::Info(summary)))
    }

    pub(super) fn report(&self) -> Option<Reply> {
        if let Some(error) = self.pack_file.as_ref().and_then(|file| file.error.as_ref()) {
            return Reply::open(Overlay::report(
                "The pack has errors; the last good one stays in play",
                error,
            ));
        }
        let warnings = self.playtest.setup().pack.warnings().iter().map(ToString::to_string);
        let parts: Vec<_> = self
            .reloaded
            .iter()
            .map(|(comparison, _)| format!("The last reload\n{}", comparison.lines().join("\n")))
            .chain(warnings)
            .collect();
        if parts.is_empty() {
            Reply::info("The pack has no warnings")
        } else {
            Reply::open(Overlay::report("The pack", parts.join("\n\n")))
        }
    }

    /// A pack that has no file gets one in the working folder first.
    pub(super) fn open_pack(&mut self) -> Option<Reply> {
        let pack = &self.playtest.setup().pack;
        let (stem, text, settings) = match self
            .pack_file
            .as_ref()
            .map(|file| (&file.lineage, &file.text))
        {
            Some((Lineage { origin: Origin::File(path), .. }, _)) => {
                return Some(Reply::Do(Effect::Edit(path.clone())));
            }
            Some((Lineage { origin: Origin::BuiltIn(name), settings }, Some(text))) => {
                (file_stem(name), text.clone(), settings.clone())
            }
            _ => (file_stem(&pack.name().to_lowercase()), pack.to_yaml(), pack.settings().to_vec()),
        };
        match self.create(&stem, "yaml", |out| out.write_all(text.as_bytes())) {
            Ok(path) => self
                .watch(Lineage { origin: Origin::File(path.clone()), settings })
                .or(Some(Reply::Do(Effect::Edit(path)))),
            Err(error) => Reply::error(format!("Cannot write a copy of the pack to edit: {error}")),
        }
    }
}
