//! Saving, resuming and reloading.

use super::Seat;
use super::play::DUEL;
use crossterm::event::{Event, KeyCode};
use shieldwall::Pack;
use shieldwall::internal::AppEffect;
use shieldwall::internal::Reader;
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
    seat.press("q").shows("q again loses it").press("Down").shows("tick 3");
    let quit = Event::Key(KeyCode::Char('q').into());
    assert_eq!([seat.send(quit.clone()), seat.send(quit)], [None, Some(AppEffect::Quit)]);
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

#[test]
fn a_paste_goes_to_a_prompt_or_nowhere() {
    let mut seat = Seat::playing(DUEL, 1);
    seat.send(Event::Paste("stats:\n  vigor: 9\n".into()));
    seat.shows("nowhere to paste")
        .shows("step 0 of 0")
        .press("#")
        .send(Event::Paste("42\nsX".into()));
    seat.press("Enter").shows("seed 42");
    assert_eq!(fs::read_dir(seat.path("")).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn reloading_outlives_the_packs_folder_and_follows_its_link() {
    use shieldwall::internal::{Lineage, Setup};
    use std::os::unix::fs::symlink;

    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().to_owned();
    let write = |name: &str, hp: u32| {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), DUEL.replace("maxHp: 30", &format!("maxHp: {hp}"))).unwrap();
    };
    write("a/deep/pack.yaml", 30);
    symlink("a/deep/pack.yaml", root.join("link.yaml")).unwrap();
    let origin = shieldwall::internal::Origin::File(root.join("link.yaml"));
    let setup = Setup::new(origin.load().unwrap(), None, 1).unwrap();
    let mut seat =
        Seat::new(folder, shieldwall::internal::Opening::Play(setup, Lineage::new(origin)).into());

    fs::remove_dir_all(root.join("a")).unwrap();
    seat.awaits("cannot read");
    write("a/deep/pack.yaml", 31);
    seat.awaits("31/31");
    write("a/deep/pack.yaml", 32);
    seat.awaits("32/32");

    write("b/other.yaml", 33);
    fs::remove_file(root.join("link.yaml")).unwrap();
    symlink("b/other.yaml", root.join("link.yaml")).unwrap();
    seat.awaits("33/33");
    write("b/other.yaml", 34);
    seat.awaits("34/34");
}

#[test]
fn an_export_from_before_the_opening_has_what_the_opening_does() {
    let opening = "maxHp: 40, triggers: [{ when: fight-start, effects: [{ damage: 10 }] }]";
    let mut seat = Seat::playing(&DUEL.replace("maxHp: 40", opening), 1);
    seat.press("Home").shows("40/40").press("X");
    let pack = Pack::open(seat.path("duel-1-tick-1.yaml")).unwrap();
    let fight = shieldwall::Fight::new(pack.encounter(None).unwrap(), 0);
    assert_eq!(fight.scene()[fight.scene().encounter().hero()].hp, 30);
}
