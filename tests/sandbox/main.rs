//! The sandbox, driven by its keys.

mod branches;
mod campaigns;
mod content;
mod files;
mod long;
mod monkey;
mod play;
mod screens;
#[cfg(unix)]
mod terminal;
mod what_if;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use shieldwall::Controls;
use shieldwall::internal::Origin;
use shieldwall::internal::{App, AppEffect, Launch, Message, Opening, Places};
use shieldwall::internal::{Lineage, Reader, Setup};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

const BENCHMARK: &str = include_str!("../../benches/benchmark.yaml");
const BARROW: &str = include_str!("../packs/barrow.yaml");
const EXAMPLE: &str = include_str!("../packs/example.yaml");
/// How long a test waits for something that should come at once, before it fails.
const PATIENCE: Duration = Duration::from_secs(60);

/// The interface without a terminal, in a folder of its own.
struct Seat {
    app: App,
    inbox: Receiver<Message>,
    size: (u16, u16),
    folder: Arc<TempDir>,
}

fn places(folder: &TempDir) -> Places {
    Places { work: folder.path().into(), autosaves: folder.path().join("state") }
}

impl Seat {
    fn new(folder: impl Into<Arc<TempDir>>, launch: Launch) -> Self {
        let (folder, (outbox, inbox)) = (folder.into(), mpsc::channel());
        Self { app: App::new(launch, places(&folder), outbox), inbox, size: (120, 36), folder }
    }

    /// Plays `pack.yaml`, which holds this text.
    fn playing(yaml: &str, seed: u64) -> Self {
        Self::playing_as(yaml, seed, None)
    }

    fn playing_as(yaml: &str, seed: u64, controls: Option<Controls>) -> Self {
        Self::playing_in(TempDir::new().unwrap(), yaml, None, seed, controls)
    }

    /// Plays a campaign or an encounter of the barrow.
    fn in_barrow(id: &str, seed: u64) -> Self {
        Self::playing_in(TempDir::new().unwrap(), BARROW, Some(id), seed, None)
    }

    fn playing_in(
        folder: TempDir,
        yaml: &str,
        id: Option<&str>,
        seed: u64,
        controls: Option<Controls>,
    ) -> Self {
        std::fs::write(folder.path().join("pack.yaml"), yaml).unwrap();
        let origin = Origin::File(folder.path().join("pack.yaml"));
        let setup = Setup::new(origin.load().unwrap(), id, seed).unwrap();
        Self::new(folder, Opening::Play(setup, Lineage { controls, ..Lineage::new(origin) }).into())
    }

    /// Quits, and starts again at the picker.
    fn reopened(self) -> Self {
        drop(self.app);
        Self::new(self.folder, Launch::Picker)
    }

    /// A second sandbox, at the picker.
    fn beside(&self) -> Self {
        Self::new(self.folder.clone(), Launch::Picker)
    }

    /// Saves the pack, and waits for the reload.
    fn save_pack(&mut self, yaml: &str) -> &mut Self {
        std::fs::write(self.path("pack.yaml"), yaml).unwrap();
        self.app.update(Message::FolderChanged);
        self.finish();
        self
    }

    /// The files of the autosaves.
    fn autosaves(&self) -> Vec<PathBuf> {
        let entries = std::fs::read_dir(self.path("state")).into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }

    /// Saves a replay with `s`, checks that it verifies, and returns its lines.
    #[track_caller]
    fn verified(&mut self) -> Vec<serde_json::Value> {
        self.press("s");
        let files = std::fs::read_dir(self.path("")).unwrap().map(|entry| entry.unwrap().path());
        let file = files
            .into_iter()
            .find(|path| path.extension().is_some_and(|own| own == "jsonl"))
            .unwrap();
        let (replay, text) =
            (Reader::open(&file).unwrap().load(), std::fs::read_to_string(&file).unwrap());
        assert_eq!((replay.difference, replay.damage), (None, None));
        std::fs::remove_file(file).unwrap();
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn verify_autosaves(&self) {
        for file in self.autosaves() {
            let replay = Reader::open(&file).unwrap().load();
            assert_eq!((replay.difference, replay.damage), (None, None));
        }
    }

    fn sized(self, width: u16, height: u16) -> Self {
        Self { size: (width, height), ..self }
    }

    /// Presses keys, given with spaces between them. A word that names no key is typed.
    fn press(&mut self, keys: &str) -> &mut Self {
        for word in keys.split_whitespace() {
            let codes = match word {
                "Enter" => vec![KeyCode::Enter],
                "Space" => vec![KeyCode::Char(' ')],
                "Esc" => vec![KeyCode::Esc],
                "Tab" => vec![KeyCode::Tab],
                "Up" => vec![KeyCode::Up],
                "Down" => vec![KeyCode::Down],
                "Left" => vec![KeyCode::Left],
                "Right" => vec![KeyCode::Right],
                "Home" => vec![KeyCode::Home],
                "End" => vec![KeyCode::End],
                _ => word.chars().map(KeyCode::Char).collect(),
            };
            for code in codes {
                self.send(Event::Key(KeyEvent::new(code, KeyModifiers::NONE)));
            }
        }
        self
    }

    fn send(&mut self, event: Event) -> Option<AppEffect> {
        self.buffer();
        let effect = self.app.update(Message::Input(event));
        self.finish();
        effect
    }

    /// Waits for what was asked for, but lets no odds in.
    fn finish(&mut self) {
        while self.app.is_busy() {
            std::thread::sleep(Duration::from_millis(1));
            self.app.update(Message::TaskDone);
        }
    }

    /// Lets the workers' news in until the screen shows a text. Otherwise none is let in, so a
    /// screen does not depend on timing.
    #[track_caller]
    fn awaits(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !self.has(text) {
            let message =
                self.inbox.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            let Ok(message) = message else { panic!("no `{text}` on\n{}", self.screen()) };
            self.app.update(message);
            self.finish();
        }
        self
    }

    fn buffer(&mut self) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        terminal.draw(|frame| self.app.show(frame)).unwrap().buffer.clone()
    }

    fn screen(&mut self) -> String {
        let buffer = self.buffer();
        let rows = buffer.content.chunks(self.size.0.into()).map(|cells| {
            let mut row = String::new();
            for (column, cell) in cells.iter().enumerate() {
                // A wide character covers the next cell too.
                if row.width() <= column {
                    row.push_str(cell.symbol());
                }
            }
            row.trim_end().to_owned()
        });
        rows.collect::<Vec<_>>().join("\n")
    }

    /// Whether the screen has a text, wherever its lines break.
    fn has(&mut self, text: &str) -> bool {
        self.screen().split_whitespace().collect::<Vec<_>>().join(" ").contains(text)
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.has(text), "no `{text}` on\n{}", self.screen());
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }
}
