//! No line of play is ever dropped.

use super::Seat;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;
use serde_json::Value;
use shieldwall::internal::Reader;
use std::collections::HashSet;
use std::fs;
use std::path::Path;

const DUEL: &str = "
packBiases: [{ tag: player, modifiers: { guard: 0 } }]
entities:
  - { id: hero, tags: [player], maxHp: 900, morale: 100, stats: { instinct: 6, will: 13 } }
  - { id: ogre, tags: [zombie], maxHp: 901 }
encounters:
  - id: duel
    tickLimit: 500
    zones: [{ id: pit }]
    combatants: [{ entity: hero, zone: pit }, { entity: ogre, zone: pit }]";

/// The seed and every event of a replay, whoever chose each action.
fn line_of_play(path: &Path) -> Vec<String> {
    let events = fs::read_to_string(path).unwrap();
    let events = events.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let told = events.map(|event| match event["type"].as_str() {
        Some("fight.start") => event["seed"].to_string(),
        _ => event.to_string().replace(r#""by":"user""#, r#""by":"ai""#),
    });
    told.collect()
}

/// How many steps each autosave has, the fewest first.
fn lengths(seat: &Seat) -> Vec<usize> {
    let mut lengths: Vec<_> =
        seat.autosaves().iter().map(|file| Reader::open(file).unwrap().count()).collect();
    lengths.sort_unstable();
    lengths
}

#[test]
fn whatever_two_sandboxes_show_stays_on_disk() {
    const KEYS: [&str; 16] = [
        "Space",
        "Space",
        "Space",
        "Enter",
        "g Enter",
        "b Enter",
        ".",
        "u",
        "u",
        "Left Left Left",
        "Home",
        "End",
        "f",
        "e Right Esc",
        "r",
        "# 2 Enter",
    ];
    for seed in 0..4 {
        let mut dice = SplitMix64::seed_from_u64(seed);
        let mut first = Seat::playing(DUEL, 1).sized(80, 24);
        let mut second = first.press("Space").beside().sized(80, 24);
        second.press("Enter").shows("Resumed");
        let (mut seats, mut shown) = ([first, second], HashSet::new());
        for _ in 0..120 {
            let seat = &mut seats[dice.random_range(0..2)];
            match dice.random_range(0..20) {
                0 => {
                    _ = seat
                        .save_pack(&DUEL.replace("901", ["901", "800"][dice.random_range(0..2)]))
                }
                1 => {
                    _ = seat.save_pack(&DUEL.replace("500", ["500", "3"][dice.random_range(0..2)]))
                }
                2 => _ = std::mem::replace(seat, seat.beside().sized(80, 24)).app.close(),
                _ => _ = seat.press(KEYS[dice.random_range(0..KEYS.len())]),
            }
            while seat.has("Pick an encounter") {
                seat.press("Enter");
            }
            // A saved replay is the fight as this sandbox holds it.
            seat.press("s");
            let files = fs::read_dir(seat.path("")).unwrap().map(|entry| entry.unwrap().path());
            let saved: Vec<_> =
                files.filter(|path| path.extension().is_some_and(|own| own == "jsonl")).collect();
            assert_eq!(saved.len(), 1, "{}", seat.screen());
            shown.insert(line_of_play(&saved[0]));
            fs::remove_file(&saved[0]).unwrap();
        }
        let files = seats[0].autosaves();
        let on_disk: Vec<_> = files.iter().map(|file| line_of_play(file)).collect();
        for line in shown.iter().filter(|line| line.len() > 1) {
            assert!(
                on_disk.iter().any(|kept| kept.starts_with(line)),
                "seed {seed} lost {line:#?}"
            );
        }
        for replay in files.iter().map(|file| Reader::open(file).unwrap().load()) {
            assert_eq!((replay.difference, replay.damage), (None, None));
        }
    }
}

#[test]
fn a_fight_that_two_sandboxes_play_on_survives_in_both_forms() {
    let mut first = Seat::playing(DUEL, 1);
    let mut second = first.press("Space").beside();
    second.press("Enter").shows("tick 2");
    first.press(&"Space ".repeat(40));
    drop(first);
    assert_eq!(lengths(second.press("g Enter")), [4, 82]);
}

#[test]
fn resuming_a_fight_adds_to_its_file() {
    let mut seat = Seat::playing(DUEL, 1);
    seat.press("Space");
    assert_eq!(lengths(seat.reopened().press("Enter Space")), [4]);
}

#[test]
fn a_fights_branches_are_listed_together_and_can_be_opened_and_deleted() {
    let mut seat = Seat::playing(DUEL, 1);
    seat.press("g Enter g Enter g Enter u u");
    // Files are ordered by the time that they were written.
    std::thread::sleep(std::time::Duration::from_millis(20));
    assert_eq!(lengths(seat.press("b Enter")), [4, 6]);
    let mut seat = seat.reopened();
    seat.shows("2× duel #1 tick 3").shows("from tick 2: Hero braces");
    seat.press("Right Down Enter").shows("tick 4 Hero to act");
    assert_eq!(lengths(seat.press("Esc Right x").shows("x again to delete 1 autosave")), [4, 6]);
    assert_eq!(lengths(seat.press("Up Down x")), [4, 6]);
    assert_eq!(lengths(seat.press("x").shows("Deleted")), [6]);
    assert!(seat.press("Left x x").autosaves().is_empty() && !seat.has("Resume"));
}

#[test]
fn an_action_that_the_user_repeats_after_the_ai_is_the_users() {
    let mut seat = Seat::playing(DUEL, 1);
    seat.press("Space Space u u a Enter").shows("step 2 of 4");
    assert_eq!(lengths(&seat), [4]);
    assert!(fs::read_to_string(&seat.autosaves()[0]).unwrap().contains(r#""by":"user""#));
    seat.save_pack(&DUEL.replace("guard: 0", "guard: 99")).press("Home Right");
    assert!(!seat.has("Hero guards"));
    seat.press("End").shows("Hero guards");
}

#[test]
fn what_could_not_be_saved_is_saved_later_or_said() {
    let mut seat = Seat::playing(DUEL, 1);
    fs::write(seat.path("state"), "a file where the folder should be").unwrap();
    seat.press("g Enter").shows("Not saved").press(&"Space ".repeat(5)).press("r b Enter");
    fs::remove_file(seat.path("state")).unwrap();
    seat.save_pack(&DUEL.replace("901", "7"));
    assert_eq!(lengths(&seat), [2, 2, 12]);

    fs::remove_dir_all(seat.path("state")).unwrap();
    fs::write(seat.path("state"), "").unwrap();
    seat.press("g Enter");
    assert!(seat.app.close().unwrap_err().contains("not saved"));
}

#[test]
fn the_picker_finds_a_fight_that_another_sandbox_has_moved_to_a_new_file() {
    let mut first = Seat::playing(DUEL, 1);
    let mut second = first.press("g Enter").beside();
    first.save_pack(&DUEL.replace("500", "400")).press("g Enter");
    second.press("Enter").shows("has gone").press("Enter").shows("tick 3 Hero to act");
}
