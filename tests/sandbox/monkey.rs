//! No key, click or size makes the interface panic.

use super::{BARROW, BENCHMARK, EXAMPLE, Seat};
use crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;
use shieldwall::internal::{Message, Opening, Reader};

const LETTERS: &str = "  ...pcizzvxxHagbodmuuU[]t><wweeeffFrR#D112223!/n?q0579";
const KEYS: [KeyCode; 13] = {
    use KeyCode::*;
    [Enter, Esc, Tab, BackTab, Up, Down, Left, Right, PageUp, PageDown, Home, End, Backspace]
};

/// Forty against forty in twenty zones, with the largest numbers there are.
fn battle() -> String {
    let zones = (0..20).map(|zone| {
        format!("{{ id: zone-number-{zone}, neighbors: [zone-number-{}] }}", (zone + 1) % 20)
    });
    let lines = (0..20).map(|zone| {
        format!("{{ entity: {}, zone: zone-number-{zone}, count: 4 }}", ["red", "blue"][zone % 2])
    });
    let [zones, lines] = [zones.collect::<Vec<_>>(), lines.collect()].map(|parts| parts.join(", "));
    format!(
        "entities: [{{ id: red, maxHp: 1000000, stats: {{ vigor: 1000 }} }}, {{ id: blue, side: blue, tags: [ranged], name: 青い青い青い青い青い青い青い }}]\n\
         encounters: [{{ id: battle, tickLimit: 12, zones: [{zones}], combatants: [{lines}] }}]"
    )
}

#[test]
fn random_keys_clicks_and_sizes() {
    let rounds = std::env::var("MONKEY_ROUNDS").map_or(6, |rounds| rounds.parse().unwrap());
    for seed in 0..rounds {
        let mut dice = SplitMix64::seed_from_u64(seed);
        let packs = [BENCHMARK.to_owned(), EXAMPLE.to_owned(), battle()];
        let mut seat = Seat::playing(&packs[seed as usize % 3], seed);
        for _ in 0..700 {
            match dice.random_range(0..100) {
                0..1 => seat.size = (dice.random_range(1..80), dice.random_range(1..24)),
                1..7 => seat.size = (dice.random_range(80..150), dice.random_range(24..45)),
                7..8 => seat.size = (80, 24),
                8..9 => _ = seat.app.update(Message::Autoplay),
                9..10 => {
                    let changed = packs[seed as usize % 3]
                        .replace("count: 3", "count: 1")
                        .replace("count: 4", "count: 2");
                    std::fs::write(
                        seat.path("pack.yaml"),
                        [&changed, &packs[seed as usize % 3], "{"][dice.random_range(0..3)],
                    )
                    .unwrap();
                    seat.app.update(Message::FolderChanged);
                }
                10..20 => {
                    let kinds = [
                        MouseEventKind::Down(MouseButton::Left),
                        MouseEventKind::ScrollDown,
                        MouseEventKind::ScrollUp,
                    ];
                    let (column, row) =
                        (dice.random_range(0..seat.size.0), dice.random_range(0..seat.size.1));
                    let (kind, modifiers) = (kinds[dice.random_range(0..3)], KeyModifiers::NONE);
                    // No frame comes between it and the last key, so it may name what is gone.
                    seat.app.update(Message::Input(Event::Mouse(MouseEvent {
                        kind,
                        column,
                        row,
                        modifiers,
                    })));
                }
                20..32 => _ = seat.press("Enter"),
                32..65 => _ = seat.send(Event::Key(KEYS[dice.random_range(0..KEYS.len())].into())),
                _ => {
                    _ = seat.send(Event::Key(
                        KeyCode::Char(
                            LETTERS.as_bytes()[dice.random_range(0..LETTERS.len())].into(),
                        )
                        .into(),
                    ))
                }
            }
            seat.inbox.try_iter().take(20).for_each(|news| _ = seat.app.update(news));
        }
        seat.sized(80, 24).press("Esc Esc Esc ?").shows("Help");
    }
}

#[test]
fn every_screen_at_every_kind_of_size() {
    let mut seat = Seat::playing(&battle(), 1);
    let sizes = [
        (1, 1),
        (1, 60),
        (200, 1),
        (79, 24),
        (80, 23),
        (80, 24),
        (109, 29),
        (110, 24),
        (116, 34),
        (80, 90),
        (400, 24),
        (250, 80),
    ];
    for keys in [
        "Enter",
        "Tab",
        "Tab",
        "Tab",
        "Tab",
        "z",
        "z e",
        "Enter",
        "Esc Esc ?",
        "Esc 3",
        "2",
        "Tab",
        "Tab",
        "Tab",
        "1 Esc Esc Esc",
    ] {
        if seat.press(keys).has("Playing the first") {
            seat.awaits("Outcomes");
        }
        for size in sizes {
            seat.size = size;
            let is_large_enough = size.0 >= 80 && size.1 >= 24;
            assert_eq!(seat.screen().contains('╯'), is_large_enough, "{keys} at {size:?}");
        }
    }
}

#[test]
fn a_crowd_can_be_searched_by_name() {
    Seat::playing(&battle(), 1)
        .sized(80, 24)
        .press("Tab / red Space 37 Enter")
        .shows("▶● Red 37")
        .shows("Inspector: Red 37");
}

#[test]
fn random_keys_through_a_campaign() {
    let keys: Vec<_> = "Space Space Space Space Space Enter Enter . u U [ ] Left Right Home End End End < > Tab Tab \
        Up Down v x c f i w u u U r X S+Down+Enter S+4+Enter S+5+Enter e+Right+Esc e+Up+Enter+Esc t+2+Enter"
        .split_whitespace()
        .map(|keys| keys.replace('+', " "))
        .collect();
    let packs = [
        BARROW.to_owned(),
        BARROW.replace("maxHp: 40", "maxHp: 25"),
        BARROW.replace("      - fight: cave\n", ""),
    ];
    for seed in 0..std::env::var("MONKEY_ROUNDS").map_or(3, |rounds| rounds.parse().unwrap()) {
        let (mut dice, mut seat) =
            (SplitMix64::seed_from_u64(seed), Seat::in_barrow("barrow", seed));
        for _ in 0..250 {
            match dice.random_range(0..100) {
                0..2 => _ = seat.save_pack(&packs[dice.random_range(0..packs.len())]),
                2..6 => seat.size = [(80, 24), (140, 40)][dice.random_range(0..2)],
                6..12 => _ = seat.press(&"Space ".repeat(12)),
                _ => _ = seat.press(&keys[dice.random_range(0..keys.len())]),
            }
            if seat.has("back to the fight") {
                seat.press("Esc");
            }
        }
        assert!(!seat.autosaves().is_empty());
        seat.verify_autosaves();
    }
}

/// Drops, swaps or repeats lines, or gives one of a line's numbers another value.
fn mutate(lines: &mut Vec<String>, dice: &mut SplitMix64) {
    const NUMBERS: [&str; 7] = ["0", "1", "7", "-1", "999", "2147483647", "-2147483648"];
    let [one, other] = [(); 2].map(|()| dice.random_range(1..lines.len()));
    match dice.random_range(0..6) {
        0 => _ = lines.remove(one),
        1 => lines.swap(one, other),
        2 => lines.insert(one, lines[other].clone()),
        _ => {
            let line = &mut lines[one];
            let values = line.match_indices("\":").map(|(at, _)| at + 2);
            let numbers = Vec::from_iter(values.filter(|&at| line.as_bytes()[at].is_ascii_digit()));
            let start = numbers[dice.random_range(0..numbers.len())];
            let length = line[start..].bytes().take_while(u8::is_ascii_digit).count();
            line.replace_range(start..start + length, NUMBERS[dice.random_range(0..NUMBERS.len())]);
        }
    }
}

#[test]
fn random_keys_through_mutated_replays() {
    let keys: Vec<_> = "Right Right Left ] ] [ > > < End Home Tab Tab Tab Up Down Down i z Space Enter u e+Right+Esc X"
        .split_whitespace()
        .map(|keys| keys.replace('+', " "))
        .collect();
    let played = Seat::in_barrow("barrow", 1).press(&"Space ".repeat(40)).verified();
    for seed in 0..std::env::var("MONKEY_ROUNDS").map_or(8, |rounds| rounds.parse().unwrap()) {
        let mut dice = SplitMix64::seed_from_u64(seed);
        let mut lines: Vec<_> = played.iter().map(ToString::to_string).collect();
        (0..dice.random_range(1..12)).for_each(|_| mutate(&mut lines, &mut dice));
        let replay = Reader::new(lines.join("\n").as_bytes()).unwrap().load();
        let end = replay.recording.end();
        let mut seat = Seat::new(tempfile::tempdir().unwrap(), Opening::Replay(replay).into());
        if seat.has("About this replay") {
            seat.press("Esc");
        }
        seat.shows(&format!("step 0 of {end}"));
        for _ in 0..40 {
            seat.press(&keys[dice.random_range(0..keys.len())]);
        }
        // What is played on from it is saved whole, though not by today's rules alone.
        for file in seat.autosaves() {
            assert_eq!(Reader::open(&file).unwrap().load().damage, None, "seed {seed}");
        }
    }
}
