//! The sandbox: one fight, its three tabs, and its files.

mod jump;
mod pack_file;
mod play;
mod runs;
mod saving;
mod tasks;
mod watcher;

use super::Message;
use super::canvas::Canvas;
use super::chrome::{self, Hint, Notice};
use super::click::Click;
use super::fight::{FightTab, FightView, Odds, search_narration};
use super::keymap::{Command, KeyScope, Tab, key};
use super::lab::{LabNews, LabTab};
use super::log_tab::LogTab;
use super::message::Task;
use super::overlay::{Answer, Overlay};
use super::reply::{Opening, Places, Reply, SearchText};
use super::theme::{ALERT, LOUD};
use crate::ai::Stop;
use crate::model::Scene;
use crate::playtest::{Autosave, Playtest};
use crate::replay::{Comparison, Format, Recording, Replay, Revision};
use pack_file::WatchedPack;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;
use runs::{Runs, Start};
use std::collections::VecDeque;
use std::sync::mpsc::Sender;
use std::time::Instant;
use tasks::{FollowUp, Job};

pub struct Sandbox {
    playtest: Playtest,
    /// How that came to be played, and the runs before and after it.
    start: Start,
    runs: Runs,
    tab: Tab,
    fight: FightTab,
    odds: Odds,
    lab: LabTab,
    log: LogTab,
    /// `None` for a replay, which holds its pack but knows no file.
    pack_file: Option<WatchedPack>,
    /// What the last reload did, and the fight that it left.
    reloaded: Option<(Comparison, Revision)>,
    autosave: Autosave,
    tasks: Vec<(Job, Task<FollowUp>)>,
    /// Turns that were asked for while a slow policy was choosing.
    typed_ahead: VecDeque<Command>,
    pub autoplay_due: Option<Instant>,
    places: Places,
    outbox: Sender<Message>,
}

impl Sandbox {
    pub fn open(
        opening: Opening,
        places: &Places,
        outbox: &Sender<Message>,
    ) -> (Self, Option<Reply>) {
        let new = |recording| Self::new(Playtest::open(recording), places, outbox);
        match opening {
            Opening::Play(setup, lineage) => {
                log::info!(target: "sandbox", "playing {} with seed {}", setup.campaign.name, setup.seed);
                let (pack, mut sandbox) = (setup.pack.clone(), new(Recording::new(setup)));
                sandbox.playtest.play_as(lineage.player(&sandbox.playtest.setup().campaign));
                let reply = sandbox.watch(lineage, &pack).or(sandbox.begin());
                (sandbox, reply)
            }
            Opening::Example(example, lineage) => {
                let (pack, mut sandbox) =
                    (example.recording.setup.pack.clone(), new(example.recording.clone()));
                sandbox.autosave.start_unplayed(&example.recording);
                let reply = sandbox.watch(lineage, &pack).or(sandbox.show(example));
                (sandbox, reply)
            }
            Opening::Replay(replay) => {
                let reply = flaws(&replay).or(Reply::info(play::replay_hint()));
                (new(replay.recording), reply)
            }
            Opening::Resume(replay, file) => {
                let (flaws, mut sandbox) = (flaws(&replay), new(replay.recording));
                let Self { playtest, autosave, .. } = &mut sandbox;
                if let Some(lineage) = &replay.lineage {
                    playtest.play_as(lineage.player(&playtest.setup().campaign));
                }
                playtest.resume();
                autosave.start_saved(playtest.recording(), file.filter(|_| flaws.is_none()));
                let pack = playtest.setup().pack.clone();
                let news = replay.lineage.and_then(|lineage| {
                    sandbox.watch(lineage, &pack).or_else(|| sandbox.catch_up())
                });
                (sandbox, flaws.or(news).or(Reply::info("Resumed")))
            }
            Opening::Rerun(replay, setup, lineage) => {
                let (flaws, mut sandbox) = (flaws(&replay), new(replay.recording));
                sandbox.playtest.resume();
                let unwatched = lineage.and_then(|lineage| sandbox.watch(lineage, &setup.pack));
                let reloaded = sandbox.reload(setup);
                (sandbox, flaws.or(unwatched).or(reloaded))
            }
        }
    }

    fn new(playtest: Playtest, places: &Places, outbox: &Sender<Message>) -> Self {
        let mut autosave = Autosave::new(places.autosaves.clone());
        autosave.start_saved(playtest.recording(), None);
        Self {
            fight: FightTab::new(&playtest),
            autosave,
            tasks: Vec::new(),
            typed_ahead: VecDeque::new(),
            playtest,
            start: Start::default(),
            runs: Runs::default(),
            tab: Tab::Fight,
            odds: Odds::default(),
            lab: LabTab::default(),
            log: LogTab::default(),
            pack_file: None,
            reloaded: None,
            autoplay_due: None,
            places: places.clone(),
            outbox: outbox.clone(),
        }
    }

    pub fn scene(&self) -> &Scene {
        self.playtest.scene()
    }

    pub fn scopes(&self) -> &'static [KeyScope] {
        match self.tab {
            Tab::Fight => &[KeyScope::Play, KeyScope::Time, KeyScope::WhatIf, KeyScope::Sandbox],
            Tab::Lab => &[KeyScope::Lab, KeyScope::Sandbox],
            Tab::Log => &[KeyScope::Log, KeyScope::Sandbox],
        }
    }

    /// Brings the panels, the workers and the autosave up to date with the fight.
    pub fn refresh(&mut self) -> Option<Notice> {
        self.fight.follow(&self.playtest);
        self.count_the_past();
        self.odds.follow(&self.playtest, &self.fight, &self.outbox);
        if self.tab == Tab::Lab {
            self.lab.follow(&self.playtest.setup().played_by(self.playtest.player()), &self.outbox);
        } else {
            self.lab.pause();
        }
        self.save_as_it_goes()
    }

    fn count_the_past(&mut self) {
        let Some(wanted) = self.fight.ask_about_past(&self.playtest) else { return };
        let recording = self.playtest.recording().clone();
        let work = move |stop: &Stop| wanted.read(&recording, stop);
        self.in_background(Job::Counting, work, |sandbox, past| {
            sandbox.fight.learn(past);
            None
        });
    }

    pub fn receive(&mut self, message: Message) -> Option<Reply> {
        match message {
            Message::Autoplay => return self.autoplay(),
            Message::FolderChanged => return self.catch_up(),
            Message::Odds(news) => self.odds.receive(news),
            Message::Lab(control, _) if control.is_stopped() => {}
            Message::Lab(_, LabNews::Example(example)) => return self.visit(*example),
            Message::Lab(_, news) => self.lab.receive(news),
            _ => {}
        }
        None
    }

    pub fn run(&mut self, command: Command, scroll_limit: usize) -> Option<Reply> {
        match (self.tab, command) {
            (_, Command::Show(tab)) => self.tab = tab,
            (_, Command::OpenPack) => return self.open_pack(),
            (_, Command::Report) => return self.report(),
            (_, Command::Save) => return self.save_as(Format::Jsonl),
            (_, Command::Transcript) => return self.save_as(Format::Markdown),
            (_, Command::Export) => return self.export(),
            (Tab::Lab | Tab::Log, Command::Back) => self.tab = Tab::Fight,
            (Tab::Fight, _) => return self.play(command, scroll_limit),
            (Tab::Lab, _) => return self.lab.command(command, &self.outbox),
            (Tab::Log, _) => self.log.run(command),
        }
        None
    }

    pub fn answer(&mut self, answer: Answer) -> Result<Option<Reply>, String> {
        match answer {
            Answer::Seed(seed) => return Ok(self.restart(seed)),
            Answer::Stage(position) => return Ok(self.jump(position)),
            Answer::Tick(tick) => self.playtest.seek_tick(tick),
            Answer::Sweep(range) => self.lab.sweep_over(range, self.playtest.setup())?,
            Answer::Edit(edit) => self.playtest.edit(edit).map_err(|error| error.to_string())?,
        }
        Ok(None)
    }

    /// Selects what was clicked, and returns whether it was selected already.
    pub fn click(&mut self, click: Click) -> bool {
        match (self.tab, click) {
            (_, Click::Seek(position)) => self.playtest.seek(position),
            (Tab::Fight, _) => return self.fight.click(click, &self.playtest),
            (Tab::Lab, _) => return self.lab.click(click),
            (Tab::Log, _) => {}
        }
        false
    }

    /// Finds the next combatant by name in the Zones panel, and elsewhere a line of narration.
    pub fn search(&mut self, sought: SearchText) -> Option<Reply> {
        self.tab = Tab::Fight;
        if let Some(is_found) = self.fight.search_zones(&self.playtest, &sought) {
            return sought.unless_found(is_found);
        }
        let (recording, from) =
            (self.playtest.recording().clone(), self.fight.search_start(&self.playtest));
        let (searched, text) = (recording.revision(), sought.clone());
        let work = move |stop: &Stop| search_narration(&recording, from, &text, stop);
        self.in_background(Job::Searching, work, move |Self { fight, playtest, .. }, found| {
            if let Some(line) = found.filter(|_| playtest.recording().holds(searched)) {
                fight.show_line(playtest, line);
            }
            sought.unless_found(found.is_some())
        })
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Vec<Hint> {
        let [header, body] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        let setup = self.playtest.setup();
        let names = [setup.pack.name(), &setup.campaign.name];
        chrome::header(canvas, header, names, setup.seed, self.badge(), self.tab);
        match self.tab {
            Tab::Fight => {
                FightView { tab: &self.fight, playtest: &self.playtest, odds: &self.odds }
                    .draw(canvas, body)
            }
            Tab::Lab => self.lab.draw(canvas, body),
            Tab::Log => self.log.draw(canvas, body),
        }
    }

    /// The one thing most worth knowing that no panel shows.
    fn badge(&self) -> Option<Span<'static>> {
        let report = key(Command::Report);
        let warnings = self.playtest.setup().pack.warnings().len() as u64;
        Some(match self.scene().forced {
            _ if self.is_unsaved() => Span::styled("not saved", ALERT),
            _ if let Some((job, _)) = self.tasks.first() => Span::styled(format!("{job}…"), LOUD),
            _ if self.pack_file.as_ref().is_some_and(|file| file.error.is_some()) => {
                Span::styled(format!("pack has errors ({report})"), ALERT)
            }
            _ if self.autoplay_due.is_some() => Span::styled("autoplay", LOUD),
            Some(success) => {
                Span::styled(if success { "next roll succeeds" } else { "next roll fails" }, LOUD)
            }
            None if warnings > 0 => Span::styled(
                format!("{} ({report})", crate::text::count(warnings, "warning")),
                LOUD,
            ),
            None => return None,
        })
    }
}

/// A report on what is wrong with a replay, if anything is.
fn flaws(replay: &Replay) -> Option<Reply> {
    let damaged = replay
        .damage
        .iter()
        .map(|damage| format!("The file is damaged at {damage}.\nIt is open up to there."));
    let differs = replay.difference.iter().map(|first| format!("Today's rules do not reproduce it, so it is shown as recorded.\nThe first difference: {first}"));
    let flaws: Vec<_> = damaged.chain(differs).collect();
    if flaws.is_empty() {
        None
    } else {
        Reply::open(Overlay::report("About this replay", flaws.join("\n\n")))
    }
}
