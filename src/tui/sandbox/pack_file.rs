//! The pack's files: reloading the fight when one changes, and opening them in an editor.

use super::Sandbox;
use super::tasks::Job;
use super::watcher::FileWatch;
use crate::ai::Stop;
use crate::pack::{Diagnostic, Origin, Pack, PackError};
use crate::playtest::Reloaded;
use crate::replay::{Lineage, Setup};
use crate::text::{file_stem, printable};
use crate::tui::chrome::Notice;
use crate::tui::keymap::{Command, key};
use crate::tui::overlay::Overlay;
use crate::tui::reply::{AppEffect, Reply, diagnostics};
use std::path::PathBuf;

pub struct WatchedPack {
    lineage: Lineage,
    /// Its origin by a path that holds from any folder, and when the working folder is made anew.
    place: Origin,
    /// The other files that it was last seen to name.
    included: Vec<PathBuf>,
    /// Those of the files as they are now, though a moved line reloads nothing.
    diagnostics: Vec<Diagnostic>,
    pub error: Option<PackError>,
    _watch: Option<FileWatch>,
}

impl WatchedPack {
    pub fn portable_lineage(&self) -> Lineage {
        Lineage { origin: self.place.clone(), ..self.lineage.clone() }
    }
}

impl Sandbox {
    /// Starts to watch the files of a pack, which this lineage has given.
    pub(super) fn watch(&mut self, lineage: Lineage, pack: &Pack) -> Option<Reply> {
        let place = match &lineage.origin {
            Origin::File(path) => Origin::File(absolute(path)),
            built_in => built_in.clone(),
        };
        let diagnostics = pack.warnings().into();
        self.pack_file = Some(WatchedPack {
            lineage,
            place,
            included: Vec::new(),
            diagnostics,
            error: None,
            _watch: None,
        });
        self.watch_with(pack.files().into())
    }

    fn watch_with(&mut self, included: Vec<PathBuf>) -> Option<Reply> {
        let file = self.pack_file.as_mut()?;
        file.included = included;
        let Origin::File(root) = &file.place else { return None };
        let paths = file.included.iter().chain([root]).map(|path| absolute(path)).collect();
        let watch = FileWatch::start(paths, self.outbox.clone());
        let error = watch.map(|watch| file._watch = Some(watch)).err()?;
        Reply::error(format!("Cannot watch {} for changes: {error}", file.lineage.origin.label()))
    }

    /// Reloads, if the files no longer hold the pack that is in play.
    pub(super) fn catch_up(&mut self) -> Option<Reply> {
        let (file, present) = (self.pack_file.as_ref()?, self.playtest.setup().clone());
        let (Lineage { origin, settings, .. }, place) = (file.lineage.clone(), file.place.clone());
        let work = move |_: &Stop| {
            let pack = place
                .text()
                .map_or_else(|_| origin.load(), |text| Pack::from_yaml(&text, &origin.label()));
            let included =
                pack.as_ref().map_or_else(|_| origin.includes(), |pack| pack.files().into());
            let said = diagnostics(&pack).to_vec();
            let setup = pack.and_then(|pack| {
                Setup::adjusted(&pack, Some(&present.campaign.id), &settings, present.seed)
            });
            (setup.map(|setup| (present.has_same_pack(&setup), setup)), included, said)
        };
        self.in_background(Job::Reloading, work, |sandbox, (loaded, included, diagnostics)| {
            let file = sandbox.pack_file.as_mut()?;
            if included != file.included {
                // One of them may have been saved before it was watched, so they are read again.
                return sandbox.watch_with(included).or(sandbox.catch_up());
            }
            file.diagnostics = diagnostics;
            let before = std::mem::replace(&mut file.error, loaded.as_ref().err().cloned());
            match (loaded, before) {
                (Ok((true, _)), None) => None,
                (Ok((_, setup)), _) => sandbox.reload(setup),
                (Err(error), Some(before)) if error.to_string() == before.to_string() => None,
                (Err(error), _) => {
                    log::error!(target: "reload", "{}", error.brief());
                    sandbox.report()
                }
            }
        })
    }

    /// Keys go on working meanwhile. If they change the fight, the reload starts over.
    pub(super) fn reload(&mut self, setup: Setup) -> Option<Reply> {
        self.autoplay_due = None;
        let (playtest, from) = (self.playtest.clone(), self.playtest.recording().revision());
        let seeded = setup.with_seed(playtest.setup().seed);
        let work = move |stop: &Stop| playtest.rerun(seeded, stop);
        self.in_background(Job::Reloading, work, move |sandbox, reloaded| {
            let is_current = sandbox.playtest.recording().revision() == from;
            if is_current { sandbox.finish_reload(reloaded) } else { sandbox.reload(setup) }
        })
    }

    fn finish_reload(&mut self, reloaded: Reloaded) -> Option<Reply> {
        let (before, steps) = (self.playtest.setup().clone(), self.playtest.recording().end());
        let subject = self.scene().encounter()[self.fight.subject()].id.clone();
        let comparison = self.playtest.switch_to(reloaded);
        self.fight.select(&subject, &self.playtest);
        self.autoplay_due = None;
        if comparison.numbers.is_none() && self.playtest.recording().end() >= steps {
            self.autosave.carry_over_to(self.playtest.recording());
        }
        let changed = match &comparison.changes[..] {
            [] => "nothing changed".into(),
            [only] => only.clone(),
            [first, more @ ..] => format!("{first}, and {} more", more.len()),
        };
        let ending = match (&comparison.interruption, &comparison.endings) {
            (Some(reason), _) if comparison.turn.is_some() => format!(" Stopped at {reason}."),
            (None, [was, is]) if was != is => format!(" Was {was}; now {is}."),
            _ => String::new(),
        };
        let go = if comparison.is_same() {
            String::new()
        } else {
            format!(" ({} goes there)", key(Command::GoToDifference))
        };
        let summary = format!("Reloaded: {changed}. {}{go}.{ending}", comparison.headline());
        log::info!(target: "reload", "{}", printable(&summary));
        if !comparison.changes.is_empty() {
            self.lab.compare_with(before, comparison.changes.clone());
        }
        self.reloaded = Some((comparison, self.playtest.recording().revision()));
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
        let reload = self.reloaded.iter().map(|(comparison, _)| comparison.lines().join("\n"));
        let parts: Vec<_> =
            reload.map(|lines| format!("The last reload\n{lines}")).chain(warnings).collect();
        if parts.is_empty() {
            Reply::info("The pack has no warnings")
        } else {
            Reply::open(Overlay::report("The pack", parts.join("\n\n")))
        }
    }

    /// A pack that has no file gets one in the working folder first.
    pub(super) fn open_pack(&mut self) -> Option<Reply> {
        let pack = self.playtest.setup().pack.clone();
        let (stem, text) = match &self.pack_file {
            Some(WatchedPack { place: Origin::File(path), diagnostics, .. }) => {
                return Some(Reply::Do(AppEffect::edit(path, diagnostics)));
            }
            Some(WatchedPack { place: place @ Origin::BuiltIn(name), .. })
                if let Ok(text) = place.text() =>
            {
                (file_stem(name), text)
            }
            _ => (file_stem(&pack.name().to_lowercase()), pack.to_yaml()),
        };
        let asked = self.pack_file.as_ref().map(|file| file.lineage.clone());
        let settings = pack.settings().to_vec();
        let lineage = |origin| match asked {
            Some(asked) => Lineage { origin, ..asked },
            None => Lineage { settings, ..Lineage::new(origin) },
        };
        match self.create_pack(&stem, &text) {
            Ok(path) => self
                .watch(lineage(Origin::File(path.clone())), &pack)
                .or(Some(Reply::Do(AppEffect::Edit(path, None)))),
            Err(error) => Reply::error(format!("Cannot write a copy of the pack to edit: {error}")),
        }
    }
}

fn absolute(path: &std::path::Path) -> PathBuf {
    std::path::absolute(path).unwrap_or(path.into())
}
