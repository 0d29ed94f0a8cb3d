//! How long the sandbox takes from a key to its frame. Each should be under 16 ms.

mod workloads;

use criterion::{Criterion, criterion_group, criterion_main};
use crossterm::event::{Event, KeyCode};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use shieldwall::Pack;
use shieldwall::Player;
use shieldwall::internal::{App, Message, Opening, Places};
use shieldwall::internal::{Recording, Replay, Setup};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use tempfile::TempDir;

/// A sandbox at 200×50, on a fight that has been played for a while. Its workers run meanwhile.
struct Seat {
    app: App,
    terminal: Terminal<TestBackend>,
    inbox: Receiver<Message>,
    _folder: TempDir,
}

impl Seat {
    fn new(yaml: &str, ticks: u32) -> Self {
        let mut recording = Recording::new(
            Setup::new(Pack::from_yaml(yaml, "bench.yaml").unwrap(), None, 1).unwrap(),
        );
        let is_time = |fight: &shieldwall::Fight| {
            fight.scene().tick() > ticks && fight.actor() == Some(fight.scene().encounter().hero())
        };
        recording.play_until(Player::AI, is_time).unwrap();
        let replay = Replay { recording, lineage: None, difference: None, damage: None };
        let (folder, (outbox, inbox)) = (TempDir::new().unwrap(), mpsc::channel());
        let app = App::new(
            Opening::Replay(replay).into(),
            Places { work: folder.path().into(), autosaves: folder.path().into() },
            outbox,
        );
        let mut seat = Self {
            app,
            terminal: Terminal::new(TestBackend::new(200, 50)).unwrap(),
            inbox,
            _folder: folder,
        };
        seat.press(KeyCode::End);
        seat
    }

    fn press(&mut self, key: KeyCode) {
        self.inbox.try_iter().for_each(|news| _ = self.app.update(news));
        self.app.update(Message::Input(Event::Key(key.into())));
        self.terminal.draw(|frame| self.app.show(frame)).unwrap();
    }
}

fn key_to_frame(criterion: &mut Criterion) {
    use KeyCode::*;
    // Each iteration presses the next key of a cycle that comes back to where it began.
    let cycles: [(&str, &[KeyCode]); 6] = [
        ("select", &[Down]),
        ("panel", &[Tab]),
        ("undo", &[Char('u'), Char('U')]),
        ("seek", &[Home, End, Char('['), End]),
        ("turn", &[Char('g'), Enter, Char('u'), Char('b'), Enter, Char('u')]),
        ("lab", &[Char('2'), Down, Up]),
    ];
    for (name, yaml) in workloads::all() {
        let mut group = criterion.benchmark_group(name);
        let mut seat = Seat::new(&yaml, if name == "10,000 ticks" { 5_000 } else { 1 });
        for (what, keys) in cycles {
            seat.press(Char('a'));
            let mut cycle = keys.iter().cycle();
            group.bench_function(what, |bencher| {
                bencher.iter(|| seat.press(*cycle.next().unwrap()))
            });
            [Char('1'), End].into_iter().for_each(|key| seat.press(key));
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_millis(600));
    targets = key_to_frame
}
criterion_main!(benches);
