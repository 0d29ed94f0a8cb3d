//! Going from one run to another: a restart, a jump or a fight from the lab, and the way back.

use super::Sandbox;
use crate::playtest::{Autosave, Example, Playtest};
use crate::tui::fight::FightTab;
use crate::tui::keymap::{Command, Tab, key};
use crate::tui::reply::Reply;
use std::mem;

/// Undo goes back through this many runs. Older ones are in the picker.
const MOST_KEPT: usize = 32;

/// How a run came to be played.
#[derive(Clone, Copy, Default)]
pub struct Start {
    /// Whether it is a jump or a fight from the lab, from which Esc returns to the user's own.
    pub is_visit: bool,
    /// The stamp of the moment that was left for it.
    from: Option<u64>,
}

struct KeptRun {
    playtest: Playtest,
    autosave: Autosave,
    start: Start,
}

/// The runs that are not on show.
#[derive(Default)]
pub struct Runs {
    /// Those that undo goes to, and those that redo does. The nearest is last.
    earlier: Vec<KeptRun>,
    later: Vec<KeptRun>,
    /// The autosaves of runs that were dropped before all of them was on disk.
    unsaved: Vec<Autosave>,
}

impl Runs {
    pub fn autosaves(&mut self) -> impl Iterator<Item = &mut Autosave> {
        let kept = self.earlier.iter_mut().chain(&mut self.later);
        self.unsaved.iter_mut().chain(kept.map(|run| &mut run.autosave))
    }

    pub fn is_behind(&self) -> bool {
        let kept = self.earlier.iter().chain(&self.later);
        self.unsaved.iter().chain(kept.map(|run| &run.autosave)).any(Autosave::is_behind)
    }

    pub fn into_autosaves(self) -> impl Iterator<Item = Autosave> {
        let kept = self.earlier.into_iter().chain(self.later);
        self.unsaved.into_iter().chain(kept.map(|run| run.autosave))
    }

    fn push(&mut self, left: KeptRun) {
        self.earlier.push(left);
        let mut dropped = mem::take(&mut self.later);
        if self.earlier.len() > MOST_KEPT {
            // The run that Esc returns to stays.
            let is_only_own = self.earlier[1..].iter().all(|run| run.start.is_visit);
            dropped.push(self.earlier.remove(is_only_own.into()));
        }
        let autosaves = dropped.into_iter().map(|run| run.autosave);
        self.unsaved.extend(autosaves.filter(|autosave| !autosave.is_done()));
    }
}

impl Sandbox {
    /// Opens another run, and keeps the present one to come back to.
    pub(super) fn start_run(&mut self, playtest: Playtest, is_visit: bool) {
        let mut autosave = Autosave::new(self.places.autosaves.clone());
        autosave.start_unplayed(playtest.recording());
        let start = Start { is_visit, from: self.playtest.stamp() };
        let left = self.switch(KeptRun { playtest, autosave, start });
        self.runs.push(left);
    }

    /// Returns the run that was on show.
    fn switch(&mut self, KeptRun { playtest, autosave, start }: KeptRun) -> KeptRun {
        (self.fight, self.autoplay_due) = (FightTab::new(&playtest), None);
        KeptRun {
            playtest: mem::replace(&mut self.playtest, playtest),
            autosave: mem::replace(&mut self.autosave, autosave),
            start: mem::replace(&mut self.start, start),
        }
    }

    pub(super) fn restart(&mut self, seed: u64) -> Option<Reply> {
        let restarted = self.playtest.restarted(self.playtest.setup().with_seed(seed));
        self.start_run(restarted, self.start.is_visit);
        self.begin()
    }

    /// Returns whether there was a run to go back to.
    fn go_back(&mut self) -> bool {
        let Some(earlier) = self.runs.earlier.pop() else { return false };
        let left = self.switch(earlier);
        self.runs.later.push(left);
        true
    }

    /// Takes back the latest choice or, before the first, the start of this run.
    pub(super) fn undo(&mut self) -> Option<Reply> {
        if self.playtest.undo() {
            None
        } else if self.go_back() {
            self.arrived(format!("Back in what you played before. {} returns", key(Command::Redo)))
        } else {
            Reply::info("Nothing to undo")
        }
    }

    pub(super) fn redo(&mut self) -> Option<Reply> {
        let here = self.playtest.stamp();
        let was_left_here = self.runs.later.last().is_some_and(|next| next.start.from == here);
        if !was_left_here && self.playtest.redo() {
            return None;
        }
        let Some(later) = self.runs.later.pop() else { return Reply::info("Nothing to redo") };
        let left = self.switch(later);
        self.runs.earlier.push(left);
        self.arrived(format!("On to what you played next. {} returns", key(Command::Undo)))
    }

    /// From a visit to the user's own run, and from there to the picker.
    pub(super) fn leave(&mut self) -> Option<Reply> {
        if !self.start.is_visit {
            return Some(Reply::Leave);
        }
        while self.start.is_visit && self.go_back() {}
        self.arrived(format!("Back in your own fight. {} returns", key(Command::Redo)))
    }

    /// The pack may have changed while this run was not on show.
    fn arrived(&mut self, words: String) -> Option<Reply> {
        self.catch_up().or(Reply::info(words))
    }

    pub(super) fn visit(&mut self, example: Example) -> Option<Reply> {
        self.start_run(Playtest::open(example.recording.clone()), true);
        self.tab = Tab::Fight;
        self.show(example)
    }

    /// Goes to the moment of the example that is open.
    pub(super) fn show(&mut self, Example { moment, about, player, .. }: Example) -> Option<Reply> {
        self.playtest.play_as(player);
        if let Some((step, wanted)) = moment {
            self.show_step(step, &|event| wanted.as_ref() == Some(event));
        }
        let [rewind, earlier, back] =
            [Command::Left, Command::PreviousMoment, Command::Back].map(key);
        let way_back = self.start.is_visit.then(|| format!("; {back} returns to your own fight"));
        Reply::info(format!(
            "{about}. {rewind} and {earlier} rewind{}",
            way_back.unwrap_or_default()
        ))
    }
}
