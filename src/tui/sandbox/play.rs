//! The commands that play a fight or move through it.

use super::Sandbox;
use super::tasks::Job;
use crate::ai::Stop;
use crate::engine::{Edit, Event};
use crate::model::Action;
use crate::narrate::KeyMoment;
use crate::playtest::Playtest;
use crate::replay::{PlayError, Setup};
use crate::text::percent;
use crate::tui::fight::Confirmed;
use crate::tui::keymap::{Command, key, next_policy};
use crate::tui::overlay::{Editor, Overlay, Question};
use crate::tui::reply::Reply;
use std::time::{Duration, Instant};

const AUTOPLAY_INTERVAL: Duration = Duration::from_millis(300);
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

/// Plays some turns of a fight.
type Turns = Box<dyn FnOnce(&mut Playtest) -> Result<(), PlayError> + Send>;

impl Sandbox {
    /// Plays the turns that come before the user's first.
    pub(super) fn begin(&mut self) -> Option<Reply> {
        let reply = self.advance(Box::new(|playtest| playtest.play_on(1)));
        self.autosave.start_unplayed(self.playtest.recording());
        reply
    }

    fn take_turn(&mut self, action: Option<Action>) -> Option<Reply> {
        self.advance(Box::new(move |playtest| playtest.take_turn(action)))
    }

    /// Plays some turns: at once or, where a policy is slow, on a copy that a worker has.
    fn advance(&mut self, turns: Turns) -> Option<Reply> {
        if !self.playtest.is_slow() {
            let result = turns(&mut self.playtest);
            return self.advanced(result);
        }
        let moment = |playtest: &Playtest| (playtest.recording().revision(), playtest.cursor());
        let (mut copy, from) = (self.playtest.clone(), moment(&self.playtest));
        let work = move |stop: &Stop| {
            copy.stop = stop.clone();
            let result = turns(&mut copy);
            copy.stop = Stop::default();
            (copy, result)
        };
        self.in_background(Job::Thinking, work, move |sandbox, (played, result)| {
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
            self.autoplay_due = None;
            self.typed_ahead.clear();
        }
        reported(result)
            .or_else(|| self.typed_ahead.pop_front().and_then(|next| self.play(next, 0)))
    }

    pub(super) fn autoplay(&mut self) -> Option<Reply> {
        self.autoplay_due = Some(Instant::now() + AUTOPLAY_INTERVAL);
        let cursor = self.playtest.cursor();
        if self.is_doing(Job::Thinking) {
            None
        } else if cursor < self.playtest.recording().end() {
            self.playtest.seek(cursor + 1);
            self.advanced(Ok(()))
        } else {
            self.advance(Box::new(Playtest::step))
        }
    }

    /// Stops what is going on, unless the command only looks around. Returns whether that has dealt
    /// with the command.
    fn interrupt(&mut self, command: Command) -> bool {
        use Command::*;
        if matches!(command, Up | Down | NextPanel | PreviousPanel | Zoom | Inspect) {
            return false;
        }
        self.autoplay_due = None;
        self.cancel(Job::Searching);
        if !self.is_doing(Job::Thinking) {
            return false;
        }
        if matches!(command, LetPolicy | Step) {
            self.typed_ahead.push_back(command);
            self.typed_ahead.truncate(MOST_TYPED_AHEAD);
            return true;
        }
        self.cancel(Job::Thinking);
        self.typed_ahead.clear();
        command == Back
    }

    pub(super) fn play(&mut self, command: Command, scroll_limit: usize) -> Option<Reply> {
        let was_playing = self.autoplay_due.is_some();
        if self.interrupt(command) {
            return None;
        }
        let playtest = &mut self.playtest;
        let (cursor, who) = (playtest.cursor(), self.fight.subject());
        match command {
            Command::Confirm => match self.fight.confirm() {
                Confirmed::Act(action) => return self.take_turn(action),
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
            Command::LetPolicy => return self.take_turn(None),
            Command::Step => return self.advance(Box::new(Playtest::step)),
            Command::Autoplay | Command::Back if was_playing => {}
            Command::Autoplay => return self.autoplay(),
            Command::Back => {
                return if self.fight.back(self.start.is_visit) { None } else { self.leave() };
            }
            Command::ToggleControl => {
                playtest.toggle_control(who);
                let player = if playtest.controls(who) { "You play" } else { "The AI plays" };
                return Reply::info(format!("{player} {}", playtest.scene().name(who)));
            }
            Command::NextPolicy => {
                let player = playtest.player();
                let policy = next_policy(player.policy);
                playtest.play_as(player.with(policy));
                let (space, controls) = (key(Command::LetPolicy), player.controls);
                return Reply::info(format!(
                    "{space} and the odds now play the {controls} as {policy}"
                ));
            }
            Command::Undo => return self.undo(),
            Command::Redo => return self.redo(),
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
                let content = playtest.scene().rules().content.clone();
                self.show_step(step, &|event| KeyMoment::of(&content, event).is_some());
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
                let success = (playtest.scene().forced != Some(success)).then_some(success);
                return reported(playtest.edit(Edit::Force { success }));
            }
            Command::GoToDifference => return self.go_to_difference(),
            _ => self.fight.run(command, playtest, scroll_limit),
        }
        None
    }

    /// Shows the moment after a step, with the wanted line of it selected, or else its first.
    pub(super) fn show_step(&mut self, step: usize, is_wanted: &dyn Fn(&Event) -> bool) {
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
        self.show_step(swing.position - 1, &|_| false);
        let [from, to] = [swing.from, swing.to].map(|share| percent(share, 0));
        Reply::info(format!(
            "Swing {} of {}: victory went from {from} to {to}",
            rank + 1,
            swings.len()
        ))
    }

    fn go_to_difference(&mut self) -> Option<Reply> {
        let recording = self.playtest.recording();
        let latest = self.reloaded.as_ref().filter(|(_, end)| *end == recording.revision());
        let Some((comparison, _)) = latest.filter(|(comparison, _)| !comparison.is_same()) else {
            return Reply::info("No reload has changed the fight since you last played");
        };
        let headline = comparison.headline();
        match comparison.position() {
            Some(step) => self.show_step(step, &|_| false),
            None => self.playtest.seek(recording.end()),
        }
        Reply::info(headline)
    }
}
