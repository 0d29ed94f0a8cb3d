//! The commands that play a fight or move through it.

use super::Sandbox;
use super::tasks::Job;
use crate::ai::{Policy, Stop};
use crate::engine::{Edit, Event};
use crate::narrate::KeyMoment;
use crate::playtest::{Autosave, Example, Playtest};
use crate::replay::{PlayError, Setup};
use crate::text::percent;
use crate::tui::fight::{Confirmed, FightTab};
use crate::tui::keymap::{Command, Tab, key};
use crate::tui::overlay::{Editor, Overlay, Question};
use crate::tui::reply::Reply;
use std::sync::Arc;
use std::time::{Duration, Instant};
use strum::VariantArray;

const BEAT: Duration = Duration::from_millis(300);
/// A key that is held down must not play on for long after it is let go.
const MOST_TYPED_AHEAD: usize = 8;

pub fn replay_hint() -> String {
    let [step, tick, moment] = [Command::Right, Command::NextTick, Command::NextMoment].map(key);
    format!(
        "Replay: {step} next action, {tick} next tick, {moment} next key moment. Act to take over"
    )
}

fn reported(result: Result<(), PlayError>) -> Option<Reply> {
    match result.err()? {
        PlayError::Refused(refusal) => Reply::error(format!("Cannot act: {refusal}")),
        error => Reply::error(error),
    }
}

impl Sandbox {
    /// Plays the turns that come before the user's first.
    pub(super) fn begin(&mut self) -> Option<Reply> {
        let reply = self.advance(|own| own.play_on(1));
        self.autosave.start_unplayed(self.playtest.recording());
        reply
    }

    pub(super) fn restart(&mut self, seed: u64) -> Option<Reply> {
        let left = self.switch(self.playtest.restarted(self.playtest.setup().with_seed(seed)));
        self.parked
            .take()
            .into_iter()
            .chain([left])
            .for_each(|(_, autosave)| self.retire(autosave));
        self.begin()
    }

    /// Returns the fight that was open, with its autosave.
    fn switch(&mut self, playtest: Playtest) -> (Playtest, Autosave) {
        (self.fight, self.next_beat) = (FightTab::new(&playtest), None);
        let mut autosave = Autosave::new(self.places.autosaves.clone());
        autosave.start_unplayed(playtest.recording());
        (
            std::mem::replace(&mut self.playtest, playtest),
            std::mem::replace(&mut self.autosave, autosave),
        )
    }

    /// Plays some turns: at once or, where a policy is slow, on a copy that a worker has.
    fn advance(
        &mut self,
        play: impl FnOnce(&mut Playtest) -> Result<(), PlayError> + Send + 'static,
    ) -> Option<Reply> {
        if !self.playtest.is_slow() {
            let result = play(&mut self.playtest);
            return self.advanced(result);
        }
        let moment = |playtest: &Playtest| (playtest.recording().revision(), playtest.cursor());
        let (mut copy, from) = (self.playtest.clone(), moment(&self.playtest));
        let work = move |stop: &Stop| {
            copy.stop = stop.clone();
            let result = play(&mut copy);
            copy.stop = Stop::default();
            (copy, result)
        };
        self.aside(Job::Thinking, work, move |sandbox, (played, result)| {
            if moment(&sandbox.playtest) != from {
                sandbox.typed_ahead.clear();
                return None;
            }
            sandbox.playtest = played;
            sandbox.advanced(result)
        })
    }

    fn advanced(&mut self, result: Result<(), PlayError>) -> Option<Reply> {
        if result.is_err() || self.playtest.run().outcome().is_some() {
            self.next_beat = None;
            self.typed_ahead.clear();
        }
        reported(result)
            .or_else(|| self.typed_ahead.pop_front().and_then(|next| self.play(next, 0)))
    }

    pub(super) fn beat(&mut self) -> Option<Reply> {
        self.next_beat = Some(Instant::now() + BEAT);
        let cursor = self.playtest.cursor();
        if self.is_doing(Job::Thinking) {
            None
        } else if cursor < self.playtest.recording().end() {
            self.playtest.seek(cursor + 1);
            self.advanced(Ok(()))
        } else {
            self.advance(Playtest::step)
        }
    }

    pub(super) fn play(&mut self, command: Command, scroll_limit: usize) -> Option<Reply> {
        let was_playing = self.next_beat.is_some();
        if !matches!(
            command,
            Command::Up
                | Command::Down
                | Command::NextPanel
                | Command::PreviousPanel
                | Command::Zoom
                | Command::Inspect
        ) {
            self.next_beat = None;
            self.cancel(Job::Searching);
            if self.is_doing(Job::Thinking) {
                if matches!(command, Command::LetAi | Command::Step) {
                    self.typed_ahead.push_back(command);
                    self.typed_ahead.truncate(MOST_TYPED_AHEAD);
                    return None;
                }
                self.cancel(Job::Thinking);
                self.typed_ahead.clear();
                if command == Command::Back {
                    return None;
                }
            }
        }
        let playtest = &mut self.playtest;
        let (cursor, who) = (playtest.cursor(), self.fight.subject());
        match command {
            Command::Confirm => match self.fight.confirm() {
                Confirmed::Act(action) => return self.advance(move |own| own.take_turn(action)),
                Confirmed::Refuse(refusal) => return reported(Err(refusal.into())),
                Confirmed::Rewind(position) => {
                    playtest.seek(position);
                    return Reply::info(format!(
                        "Just before that turn. Act to take over, or press {} to return",
                        key(Command::Last)
                    ));
                }
                Confirmed::Nothing => {}
            },
            Command::LetAi => return self.advance(|own| own.take_turn(None)),
            Command::Step => return self.advance(Playtest::step),
            Command::Autoplay if was_playing => {}
            Command::Autoplay => return self.beat(),
            Command::Back if was_playing => {}
            Command::Back => {
                return if self.fight.back(self.parked.is_some()) { None } else { self.leave() };
            }
            Command::ToggleControl => {
                playtest.toggle_control(who);
                let player = if playtest.controls(who) { "You play" } else { "The AI plays" };
                return Reply::info(format!("{player} {}", playtest.fight().scene().name(who)));
            }
            Command::NextStandIn => {
                let player = playtest.player();
                let mut later =
                    Policy::VARIANTS.iter().skip_while(|&&policy| policy != player.policy);
                let policy = later.nth(1).copied().unwrap_or(Policy::VARIANTS[0]);
                playtest.play_as(player.with(policy));
                let (space, controls) = (key(Command::LetAi), player.controls);
                return Reply::info(format!(
                    "{space} and the odds now play the {controls} as {policy}"
                ));
            }
            Command::Undo => {
                return if playtest.undo() { None } else { Reply::info("Nothing to undo") };
            }
            Command::Redo => {
                return if playtest.redo() { None } else { Reply::info("Nothing to redo") };
            }
            Command::Left => playtest.seek(cursor.saturating_sub(1)),
            Command::Right
                if cursor == playtest.recording().end() && playtest.run().outcome().is_none() =>
            {
                return Reply::info(format!(
                    "This is the latest moment. {} plays one more action",
                    key(Command::Step)
                ));
            }
            Command::Right => playtest.seek(cursor + 1),
            Command::First => playtest.seek(0),
            Command::Last => playtest.seek(usize::MAX),
            Command::PreviousTick => playtest.previous_tick(),
            Command::NextTick => playtest.next_tick(),
            Command::GoToTick => {
                let last = playtest.last_tick();
                return Reply::open(Question::Tick.ask(format!("Go to tick, 1 to {last}"), ""));
            }
            Command::NextMoment | Command::PreviousMoment => {
                let Some(step) = playtest.key_step(command == Command::NextMoment) else {
                    return Reply::info("No more key moments that way");
                };
                let content = playtest.fight().scene().rules().content.clone();
                self.look_after(step, |event| KeyMoment::of(&content, event).is_some());
            }
            Command::Swing => return self.next_swing(),
            Command::Restart => return self.restart(self.playtest.setup().seed),
            Command::NewSeed => return self.restart(Setup::random_seed()),
            Command::Jump => return self.ask_for_stage(),
            Command::TypeSeed => return Reply::open(Question::Seed.ask("Play seed", "")),
            Command::Edit if playtest.fight().outcome().is_some() => {
                return Reply::error(crate::engine::EditError::Over);
            }
            Command::Edit => return Reply::open(Overlay::Editor(Editor::new(who))),
            Command::Force(success) => {
                let success = (playtest.fight().scene().forced != Some(success)).then_some(success);
                return reported(playtest.edit(Edit::Force { success }));
            }
            Command::GoToDifference => return self.go_to_difference(),
            _ => self.fight.run(command, playtest, scroll_limit),
        }
        None
    }

    /// Shows the moment after a step, with the wanted line of it selected, or else its first.
    fn look_after(&mut self, step: usize, is_wanted: impl Fn(&Event) -> bool) {
        self.playtest.seek(step + 1);
        self.fight.inspect_latest(&self.playtest, is_wanted);
    }

    fn next_swing(&mut self) -> Option<Reply> {
        let swings = self.odds.swings(self.playtest.recording());
        let present = swings.iter().position(|swing| swing.position == self.playtest.cursor());
        let rank = present.map_or(0, |rank| (rank + 1) % swings.len());
        let Some(swing) = swings.get(rank) else {
            return Reply::info("The odds have not swung yet");
        };
        self.look_after(swing.position - 1, |_| false);
        let [from, to] = [swing.from, swing.to].map(|share| percent(share, 0));
        Reply::info(format!(
            "Swing {} of {}: victory went from {from} to {to}",
            rank + 1,
            swings.len()
        ))
    }

    /// Shows a fight from the lab, and keeps the user's own to come back to.
    pub(super) fn visit(&mut self, example: Example) -> Option<Reply> {
        self.park_for(Playtest::new(self.playtest.setup().clone()));
        self.tab = Tab::Fight;
        self.show(example)
    }

    /// Opens another fight, and sets the user's own aside unless that is done.
    pub(super) fn park_for(&mut self, playtest: Playtest) {
        let left = self.switch(playtest);
        match self.parked {
            None => self.parked = Some(left),
            Some(_) => self.retire(left.1),
        }
    }

    pub(super) fn show(&mut self, example: Example) -> Option<Reply> {
        let Example { recording, moment, about, player } = example;
        self.switch(Playtest::open(recording));
        self.playtest.play_as(player);
        if let Some((step, wanted)) = moment {
            self.look_after(step, |event| wanted.as_ref() == Some(event));
        }
        let [rewind, earlier, back] =
            [Command::Left, Command::PreviousMoment, Command::Back].map(key);
        let way_back = if self.parked.is_some() {
            format!("; {back} returns to your own fight")
        } else {
            String::new()
        };
        Reply::info(format!("{about}. {rewind} and {earlier} rewind{way_back}"))
    }

    fn leave(&mut self) -> Option<Reply> {
        let Some((own, autosave)) = self.parked.take() else { return Some(Reply::Leave) };
        let present = self.playtest.setup().with_seed(own.setup().seed);
        let (_, visited) = self.switch(own);
        self.retire(visited);
        self.autosave = autosave;
        if Arc::ptr_eq(&present.pack, &self.playtest.setup().pack) {
            Reply::info("Back in your own fight")
        } else {
            self.reload(present)
        }
    }

    fn go_to_difference(&mut self) -> Option<Reply> {
        let recording = self.playtest.recording();
        let reloaded = self
            .reloaded
            .as_ref()
            .filter(|(comparison, end)| !comparison.is_same() && *end == recording.revision());
        let Some((comparison, _)) = reloaded else {
            return Reply::info("No reload has changed the fight since you last played");
        };
        let headline = comparison.headline();
        match comparison.position() {
            Some(step) => self.look_after(step, |_| false),
            None => self.playtest.seek(recording.end()),
        }
        Reply::info(headline)
    }
}
