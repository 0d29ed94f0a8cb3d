//! Watches the pack's file, and reloads the fight when it changes.

use super::Sandbox;
use crate::pack::{Origin, Pack, PackError};
use crate::playtest::Reload;
use crate::replay::{Lineage, Setup};
use crate::text::{file_stem, printable};
use crate::tui::Message;
use crate::tui::app::{Effect, Reply};
use crate::tui::chrome::Notice;
use crate::tui::keymap::{Command, key};
use crate::tui::overlay::Overlay;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

/// An editor saves in several steps. The file is read once it has been still for this long.
const SETTLING: Duration = Duration::from_millis(30);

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

/// Watches the folder, as a watch on the file itself dies when an editor saves by renaming.
fn watcher(path: &Path, outbox: Sender<Message>) -> notify::Result<RecommendedWatcher> {
    let paths: Vec<PathBuf> =
        [std::path::absolute(path), path.canonicalize()].into_iter().flatten().collect();
    let names: Vec<_> =
        paths.iter().filter_map(|path| Some(path.file_name()?.to_owned())).collect();
    let (touch, touches) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        let is_ours = |path: &PathBuf| names.iter().any(|name| path.ends_with(name));
        // Reading the file is an event too, and must not set off another reading.
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(is_ours)) {
            _ = touch.send(());
        }
    })?;
    paths
        .iter()
        .filter_map(|path| path.parent())
        .try_for_each(|folder| watcher.watch(folder, RecursiveMode::NonRecursive))?;
    std::thread::spawn(move || {
        while touches.recv().is_ok() {
            while touches.recv_timeout(SETTLING).is_ok() {}
            _ = outbox.send(Message::FolderChanged);
        }
    });
    Ok(watcher)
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
        let Lineage { origin, settings } = &file.lineage;
        let text = origin.text();
        if text.as_ref().ok() == file.text.as_ref() {
            return None;
        }
        file.text = text.as_ref().ok().cloned();
        let Setup { encounter, seed, .. } = self.playtest.setup();
        let id = Some(encounter.id.as_str());
        let setup = text.and_then(|text| {
            let pack = Pack::from_yaml(&text, &origin.label())?;
            Setup::new(pack.with(settings, Some(pack.encounter_id(id)?))?, id, *seed)
        });
        file.error = setup.as_ref().err().cloned();
        match setup {
            Ok(setup) => self.reload(setup),
            Err(error) => {
                log::error!(target: "reload", "{}", error.brief());
                self.report()
            }
        }
    }

    pub(super) fn reload(&mut self, setup: Setup) -> Option<Reply> {
        let before = self.playtest.setup().clone();
        let Reload { changes, comparison, interruption, departs, endings: [was, is] } =
            self.playtest.reload(setup);
        if departs {
            self.saving.autosave.keep();
        }
        let changed = match &changes[..] {
            [] => "nothing changed".into(),
            [only] => only.clone(),
            [first, more @ ..] => format!("{first}, and {} more", more.len()),
        };
        let mut summary = format!("Reloaded: {changed}. ");
        let mut account: Vec<_> =
            changes.iter().map(|change| format!("changed: {change}")).collect();
        match &comparison.play {
            Some(first) => {
                summary +=
                    &format!("First difference ({}): {first}. ", key(Command::GoToDifference));
                account.extend(
                    [format!("first difference: {first}")].into_iter().chain(first.retold()),
                );
            }
            None if interruption.is_none() => summary += "The fight plays the same. ",
            None => {}
        }
        match &interruption {
            Some(reason) => summary += &format!("Stopped at {reason}. Play on from here."),
            None if was != is => summary += &format!("Was {was}; now {is}."),
            None => {}
        }
        account.extend(
            interruption.into_iter().chain([format!("before: {was}"), format!("now:    {is}")]),
        );
        log::info!(target: "reload", "{}", printable(&summary));
        self.reloaded = Some((account.join("\n"), comparison.play.map(|first| first.position)));
        if !changes.is_empty() {
            self.lab.supersede(before, changes);
        }
        Some(Reply::Mended(Notice::Info(summary)))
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
            .map(|(account, _)| format!("The last reload\n{account}"))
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
        let (stem, text, settings) =
            match self.pack_file.as_ref().map(|file| (&file.lineage, &file.text)) {
                Some((Lineage { origin: Origin::File(path), .. }, _)) => {
                    return Some(Reply::Do(Effect::Edit(path.clone())));
                }
                Some((Lineage { origin: Origin::BuiltIn(name), settings }, Some(text))) => {
                    (file_stem(name), text.clone(), settings.clone())
                }
                _ => (file_stem(&pack.name().to_lowercase()), pack.to_yaml(), Vec::new()),
            };
        match self.create(&stem, "yaml", |out| out.write_all(text.as_bytes())) {
            Ok(path) => self
                .watch(Lineage { origin: Origin::File(path.clone()), settings })
                .or(Some(Reply::Do(Effect::Edit(path)))),
            Err(error) => Reply::error(format!("Cannot write a copy of the pack to edit: {error}")),
        }
    }
}
