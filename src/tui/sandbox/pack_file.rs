//! The pack's file: reloading the fight when it changes, and opening it in an editor.

use super::Sandbox;
use super::tasks::Job;
use super::watcher::FileWatch;
use crate::ai::Stop;
use crate::pack::{Origin, Pack, PackError};
use crate::playtest::Reloaded;
use crate::replay::{Lineage, Setup};
use crate::text::{file_stem, printable};
use crate::tui::chrome::Notice;
use crate::tui::keymap::{Command, key};
use crate::tui::overlay::Overlay;
use crate::tui::reply::{Effect, Reply};

pub struct WatchedPack {
    lineage: Lineage,
    /// Its origin by a path that holds from any folder, and when the working folder is made anew.
    place: Origin,
    /// The text as last seen, since a file can be touched without being changed.
    text: Option<String>,
    pub error: Option<PackError>,
    _watch: Option<FileWatch>,
}

impl WatchedPack {
    pub fn portable_lineage(&self) -> Lineage {
        Lineage { origin: self.place.clone(), ..self.lineage.clone() }
    }
}

impl Sandbox {
    pub(super) fn watch(&mut self, lineage: Lineage) -> Option<Reply> {
        let (place, watch) = match &lineage.origin {
            Origin::BuiltIn(_) => (lineage.origin.clone(), Ok(None)),
            Origin::File(path) => {
                let path = std::path::absolute(path).unwrap_or(path.clone());
                (Origin::File(path.clone()), FileWatch::start(path, self.outbox.clone()).map(Some))
            }
        };
        let label = lineage.origin.label();
        let failure =
            watch.as_ref().err().map(|error| format!("Cannot watch {label} for changes: {error}"));
        let (text, _watch) = (place.text().ok(), watch.unwrap_or_default());
        self.pack_file = Some(WatchedPack { lineage, place, text, error: None, _watch });
        failure.and_then(Reply::error)
    }

    pub(super) fn look_at_pack(&mut self) -> Option<Reply> {
        let file = self.pack_file.as_mut()?;
        let is_same = std::mem::replace(&mut file.text, file.place.text().ok()) == file.text;
        if is_same { None } else { self.catch_up() }
    }

    /// Reloads, if the file no longer holds the pack that is in play.
    pub(super) fn catch_up(&mut self) -> Option<Reply> {
        let (file, present) = (self.pack_file.as_ref()?, self.playtest.setup().clone());
        let (Lineage { origin, settings, .. }, text) = (file.lineage.clone(), file.text.clone());
        let work = move |_: &Stop| {
            let pack =
                text.map_or_else(|| origin.load(), |text| Pack::from_yaml(&text, &origin.label()))?;
            let setup =
                Setup::adjusted(&pack, Some(&present.campaign.id), &settings, present.seed)?;
            let [was, is] = [&present, &setup].map(|own| (own.pack.to_json(), own.pack.settings()));
            let is_same = was == is;
            Ok::<_, PackError>((setup, is_same))
        };
        self.aside(Job::Reloading, work, |sandbox, loaded| {
            let error = &mut sandbox.pack_file.as_mut()?.error;
            let was_broken = std::mem::replace(error, loaded.as_ref().err().cloned()).is_some();
            match loaded {
                Ok((_, true)) if !was_broken => None,
                Ok((setup, _)) => sandbox.reload(setup),
                Err(error) => {
                    log::error!(target: "reload", "{}", error.brief());
                    sandbox.report()
                }
            }
        })
    }

    /// Keys go on working meanwhile. If they change the fight, the reload starts over.
    pub(super) fn reload(&mut self, setup: Setup) -> Option<Reply> {
        self.next_beat = None;
        let (playtest, from) = (self.playtest.clone(), self.playtest.recording().revision());
        let seeded = setup.with_seed(playtest.setup().seed);
        let work = move |stop: &Stop| playtest.rerun(seeded, stop);
        self.aside(Job::Reloading, work, move |sandbox, reloaded| {
            let is_current = sandbox.playtest.recording().revision() == from;
            if is_current { sandbox.finish_reload(reloaded) } else { sandbox.reload(setup) }
        })
    }

    fn finish_reload(&mut self, reloaded: Reloaded) -> Option<Reply> {
        let (before, steps) = (self.playtest.setup().clone(), self.playtest.recording().end());
        let subject = self.scene().encounter()[self.fight.subject()].id.clone();
        let comparison = self.playtest.switch_to(reloaded);
        self.fight.select(&subject, &self.playtest);
        self.next_beat = None;
        if comparison.numbers.is_none() && self.playtest.recording().end() >= steps {
            self.autosave.carry_over_to(self.playtest.recording());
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
        let (stem, text) = match &self.pack_file {
            Some(WatchedPack { place: Origin::File(path), .. }) => {
                return Some(Reply::Do(Effect::Edit(path.clone())));
            }
            Some(WatchedPack { place: Origin::BuiltIn(name), text: Some(text), .. }) => {
                (file_stem(name), text.clone())
            }
            _ => (file_stem(&pack.name().to_lowercase()), pack.to_yaml()),
        };
        let asked = self.pack_file.as_ref().map(|file| file.lineage.clone());
        let settings = pack.settings().to_vec();
        let lineage = |origin| match asked {
            Some(asked) => Lineage { origin, ..asked },
            None => Lineage { settings, ..Lineage::new(origin) },
        };
        match self.create(&stem, "yaml", |out| out.write_all(text.as_bytes())) {
            Ok(path) => self
                .watch(lineage(Origin::File(path.clone())))
                .or(Some(Reply::Do(Effect::Edit(path)))),
            Err(error) => Reply::error(format!("Cannot write a copy of the pack to edit: {error}")),
        }
    }
}
