//! The sandbox: one fight, its three tabs, and its files.

mod pack_file;
mod play;
mod saving;

use super::Message;
use super::app::{Places, Reply};
use super::canvas::{Canvas, Click};
use super::chrome::{self, Hint, Notice};
use super::fight::{FightTab, Odds, View};
use super::keymap::{Command, Scope, Tab, key};
use super::lab::LabTab;
use super::log_tab::LogTab;
use super::overlay::{Answer, Overlay};
use super::picker::Choice;
use super::theme::{ALERT, LOUD};
use crate::model::Scene;
use crate::playtest::{Autosave, Playtest};
use crate::replay::Replay;
use pack_file::PackFile;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;
use saving::Saving;
use std::sync::mpsc::Sender;
use std::time::Instant;

pub struct Sandbox {
    playtest: Playtest,
    tab: Tab,
    fight: FightTab,
    odds: Odds,
    lab: LabTab,
    log: LogTab,
    /// `None` for a replay, which holds its pack but knows no file.
    pack_file: Option<PackFile>,
    /// The last reload's account, and the position at which the fight first differed.
    reloaded: Option<(String, Option<usize>)>,
    saving: Saving,
    pub next_beat: Option<Instant>,
    places: Places,
    outbox: Sender<Message>,
}

impl Sandbox {
    pub fn open(
        choice: Choice,
        places: &Places,
        outbox: &Sender<Message>,
    ) -> (Self, Option<Reply>) {
        let blank = |playtest: Playtest, resumed| Self {
            fight: FightTab::new(&playtest),
            saving: Saving::new(Autosave::new(places.autosaves.clone(), resumed)),
            playtest,
            tab: Tab::Fight,
            odds: Odds::default(),
            lab: LabTab::default(),
            log: LogTab::default(),
            pack_file: None,
            reloaded: None,
            next_beat: None,
            places: places.clone(),
            outbox: outbox.clone(),
        };
        match choice {
            Choice::Play(setup, lineage) => {
                log::info!(target: "sandbox", "playing {} with seed {}", setup.encounter.name, setup.seed);
                let mut sandbox = blank(Playtest::new(setup), None);
                let reply = sandbox.watch(lineage).or(sandbox.begin());
                (sandbox, reply)
            }
            Choice::Replay {
                replay: Replay { recording, lineage, difference, damage },
                with,
                resumed,
            } => {
                let is_resumed = resumed.is_some();
                let mut sandbox = blank(Playtest::open(recording), resumed);
                sandbox.saving.spare(&sandbox.playtest);
                let mut reply =
                    Reply::info(if is_resumed { "Resumed".into() } else { play::replay_hint() });
                if is_resumed || with.is_some() {
                    sandbox.playtest.seek(usize::MAX);
                }
                let lineage = with
                    .as_ref()
                    .map_or(lineage.filter(|_| is_resumed), |(_, lineage)| lineage.clone());
                if let Some((setup, _)) = with {
                    reply = sandbox.reload(setup);
                }
                reply = lineage.and_then(|lineage| sandbox.watch(lineage)).or(reply);
                let differs = difference.map(|first| format!("Today's rules do not reproduce this replay. It is shown as it was recorded.\nThe first difference: {first}"));
                let flaws: Vec<_> = damage
                    .map(|damage| {
                        format!("The file is damaged at {damage}.\nIt is open up to there.")
                    })
                    .into_iter()
                    .chain(differs)
                    .collect();
                (
                    sandbox,
                    if flaws.is_empty() {
                        reply
                    } else {
                        Reply::open(Overlay::report("About this replay", flaws.join("\n\n")))
                    },
                )
            }
        }
    }

    pub fn scene(&self) -> &Scene {
        self.playtest.fight().scene()
    }

    pub fn is_busy(&self) -> bool {
        self.odds.is_busy() || self.lab.is_busy()
    }

    pub fn scopes(&self) -> &'static [Scope] {
        match self.tab {
            Tab::Fight => &[Scope::Play, Scope::Time, Scope::WhatIf, Scope::Sandbox],
            Tab::Lab => &[Scope::Lab, Scope::Sandbox],
            Tab::Log => &[Scope::Log, Scope::Sandbox],
        }
    }

    /// Brings the panels, the workers and the autosave up to date with the fight.
    pub fn settle(&mut self) -> Option<Notice> {
        self.fight.follow(&self.playtest);
        self.odds.follow(&self.playtest, &self.outbox);
        if self.tab == Tab::Lab {
            self.lab.follow(self.playtest.setup(), &self.outbox);
        }
        self.autosave()
    }

    pub fn hear(&mut self, message: Message) -> Option<Reply> {
        match message {
            Message::Beat => return self.beat(),
            Message::FolderChanged => return self.look_at_pack(),
            Message::Odds(news) => self.odds.hear(news),
            Message::Lab(control, news) if !control.is_stopped() => self.lab.hear(news),
            _ => {}
        }
        None
    }

    pub fn run(&mut self, command: Command, scroll_limit: usize) -> Option<Reply> {
        match (self.tab, command) {
            (_, Command::Show(tab)) => self.tab = tab,
            (_, Command::OpenPack) => return self.open_pack(),
            (_, Command::Report) => return self.report(),
            (_, Command::Save) => return self.save_replay(),
            (_, Command::Transcript) => return self.save_transcript(),
            (_, Command::Export) => return self.export(),
            (Tab::Lab | Tab::Log, Command::Back) => self.tab = Tab::Fight,
            (Tab::Fight, _) => return self.play(command, scroll_limit),
            (Tab::Lab, Command::Confirm) => {
                return self
                    .lab
                    .example()
                    .map_or_else(|reply| reply, |example| self.open_example(example));
            }
            (Tab::Lab, _) => self.lab.run(command),
            (Tab::Log, _) => self.log.run(command),
        }
        None
    }

    pub fn answer(&mut self, answer: Answer) -> Result<Option<Reply>, String> {
        match answer {
            Answer::Seed(seed) => return Ok(self.restart(seed)),
            Answer::Tick(tick) => self.playtest.seek_tick(tick),
            Answer::Sweep(range) => self.lab.sweep_over(range, self.playtest.setup())?,
            Answer::Edit(edit) => self.playtest.edit(edit).map_err(|error| error.to_string())?,
            Answer::Search(_) => {}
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

    pub fn search(&mut self, is_match: impl Fn(&str) -> bool) -> bool {
        self.tab = Tab::Fight;
        self.fight.search(&mut self.playtest, is_match)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Vec<Hint> {
        let [header, body] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(area);
        let setup = self.playtest.setup();
        chrome::header(
            canvas,
            header,
            [setup.pack.name(), &setup.encounter.name],
            setup.seed,
            self.badge(),
            self.tab,
        );
        match self.tab {
            Tab::Fight => View { tab: &self.fight, playtest: &self.playtest, odds: &self.odds }
                .draw(canvas, body),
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
            _ if self.pack_file.as_ref().is_some_and(|file| file.error.is_some()) => {
                Span::styled(format!("pack has errors ({report})"), ALERT)
            }
            _ if self.next_beat.is_some() => Span::styled("autoplay", LOUD),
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
