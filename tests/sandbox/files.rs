//! Saving, resuming and reloading.

use super::Seat;
use super::play::DUEL;
use crossterm::event::{Event, KeyCode};
use shieldwall::Pack;
use shieldwall::replay::Reader;
use shieldwall::tui::Effect;
use std::fs;

/// Saves as most editors do.
fn save_by_renaming(seat: &Seat, yaml: &str) {
    fs::write(seat.path("pack.yaml~"), yaml).unwrap();
    fs::rename(seat.path("pack.yaml~"), seat.path("pack.yaml")).unwrap();
}

#[test]
fn three_saves_in_a_row_are_noticed_the_broken_one_too() {
    let mut seat = Seat::playing(DUEL, 1);
    seat.press("g Enter");
    save_by_renaming(&seat, &DUEL.replace("maxHp: 30", "maxHp: 31"));
    seat.awaits("ogre.maxHp 30 → 31")
        .shows("31/31")
        .shows("Only amounts differ")
        .shows("Hero guards");
    save_by_renaming(&seat, &DUEL.replace("instinct", "instict"));
    seat.awaits("unknown stat `instict`").shows("did you mean `instinct`").shows("31/31");
    save_by_renaming(&seat, &DUEL.replace("maxHp: 30", "maxHp: 60"));
    seat.awaits("ogre.maxHp 31 → 60").shows("60/60").shows("tick 2 Hero to act");
    assert!(!seat.has("unknown stat"));
    seat.press("2").awaits("victory → defeat").press("Tab Tab Enter").awaits("The fight turns in");
}

#[test]
fn a_fight_is_resumed_from_the_picker() {
    let mut seat = Seat::playing(DUEL, 1);
    seat.press("g Enter b Enter");
    let mut seat = seat.reopened();
    seat.shows("Resume")
        .shows("duel #1 tick 3")
        .press("Enter")
        .shows("tick 3 Hero to act")
        .shows("Hero braces");
    save_by_renaming(&seat, &DUEL.replace("maxHp: 30", "maxHp: 31"));
    seat.awaits("Reloaded");
}

#[test]
fn saving_never_replaces_a_file_and_taking_over_never_alters_one() {
    let mut seat = Seat::playing(DUEL, 1);
    fs::write(seat.path("duel-1.jsonl"), "mine").unwrap();
    seat.press(&"Space ".repeat(40))
        .press("s")
        .shows("Saved duel-1-2.jsonl")
        .press("T")
        .shows("Saved duel-1.md");
    let saved = seat.read("duel-1-2.jsonl");
    assert!(seat.read("duel-1.md").contains("## Tick 1"));
    assert_eq!(Reader::new(saved.as_bytes()).unwrap().load().difference, None);

    let mut seat = seat.reopened();
    seat.press("/ duel Space 1 Enter")
        .shows("Saved replays")
        .press("Enter")
        .shows("step 0 of")
        .press("b Enter")
        .shows("step 2 of 2");
    assert_eq!([seat.read("duel-1.jsonl"), seat.read("duel-1-2.jsonl")], ["mine".into(), saved]);
}

#[test]
fn a_moment_is_exported_as_a_pack() {
    let mut seat = Seat::playing(DUEL, 1);
    seat.press("e Enter 7 Enter Esc X").shows("Saved duel-1-tick-1.yaml");
    let fight = shieldwall::Fight::new(
        Pack::open(seat.path("duel-1-tick-1.yaml")).unwrap().encounter(None).unwrap(),
        0,
    );
    assert_eq!(fight.scene()[fight.scene().encounter().hero()].hp, 7);
}

#[test]
fn a_failed_save_is_shown_and_holds_back_a_quit() {
    let mut seat = Seat::playing(DUEL, 1);
    fs::write(seat.path("state"), "a file where the folder should be").unwrap();
    seat.press("Enter")
        .shows("Cannot save the fight as it goes")
        .press("Enter")
        .shows("not saved")
        .shows("tick 3");
    seat.press("r").shows("r again loses it").press("Down").shows("tick 3");
    let quit = Event::Key(KeyCode::Char('q').into());
    assert_eq!([seat.send(quit.clone()), seat.send(quit)], [None, Some(Effect::Quit)]);
    fs::remove_dir_all(seat.path("")).unwrap();
    seat.press("s").shows("Cannot save in this folder").shows("tick 3");
}

#[test]
fn a_damaged_replay_opens_up_to_the_damage() {
    let mut seat = Seat::playing(DUEL, 1);
    seat.press("Enter Enter Enter s");
    let saved = seat.read("duel-1.jsonl");
    fs::write(seat.path("duel-1.jsonl"), &saved[..saved.len() - 20]).unwrap();
    let damage = format!("damaged at line {}", saved.lines().count());
    seat.reopened()
        .press("/ duel Space 1 Enter Enter")
        .shows(&damage)
        .press("Esc End")
        .shows("tick 4");
}

#[test]
fn a_resumed_fight_catches_up_with_its_pack_and_keeps_the_users_combatants() {
    let mut seat = Seat::playing(DUEL, 1);
    seat.press("Tab Down c Esc g Enter g Enter g Enter");
    fs::write(seat.path("pack.yaml"), DUEL.replace("maxHp: 30", "maxHp: 99")).unwrap();
    seat.reopened().press("Enter").shows("ogre.maxHp 30 → 99").shows("99/99").shows("@ Ogre");
}

#[test]
fn a_reload_leaves_a_typed_seed_and_the_selection_alone() {
    let mut seat = Seat::playing(DUEL, 1);
    seat.press("Tab Down # 12");
    let swapped = DUEL.replace(
        "[{ entity: hero, zone: pit }, { entity: ogre, zone: pit }]",
        "[{ entity: ogre, zone: pit }, { entity: hero, zone: pit }]",
    );
    save_by_renaming(&seat, &swapped);
    seat.awaits("Reloaded").shows("Inspector: Ogre").press("3 Enter").shows("seed 123");
}
