//! A campaign, from stage to stage.

use super::Seat;
use serde_json::{Value, json};
use shieldwall::internal::Launch;
use tempfile::TempDir;

/// Each fight is won in its first turn, at the cost of 10 HP. The two have different casts.
const CELLAR: &str = "
abilities: [{ id: blast, target: enemies, effects: [{ damage: 10, to: self }, { damage: 99 }] }]
entities:
  - { id: hero, tags: [player], maxHp: 50, stats: { instinct: 9 }, abilities: [blast], tactics: [{ do: blast }] }
  - { id: rat }
  - { id: bat }
encounters:
  - { id: stairs, zones: [{ id: top }], combatants: [{ entity: rat, zone: top, count: 3 }, { entity: hero, zone: top }] }
  - { id: vault, zones: [{ id: pit }], combatants: [{ entity: hero, zone: pit }, { entity: bat, zone: pit }] }
campaigns:
  - { id: cellar, stages: [{ fight: stairs }, { rest: [{ heal: 3 }] }, { fight: vault }] }";

fn cellar() -> Seat {
    Seat::playing_in(TempDir::new().unwrap(), CELLAR, Some("cellar"), 1, None)
}

/// Each fight's stage, and the hero's HP at its end.
fn ends(seat: &mut Seat) -> Value {
    let ends = seat.verified().into_iter().filter(|line| line["type"] == "fight.end");
    ends.map(|end| json!([end["stage"], end["combatants"][0]["hp"]])).collect()
}

#[test]
fn one_replay_holds_the_run_with_what_was_carried() {
    let mut seat = cellar();
    assert_eq!(ends(seat.press("Space Enter Space Space")), json!([[1, 40], [3, 33]]));
    seat.reopened().shows("Recent fights").shows("victory");
}

#[test]
fn undo_goes_back_across_a_stages_start() {
    let mut seat = cellar();
    seat.press("Space Space Space Space u").shows("43/50").press("u u u").shows("50/50");
    seat.press("u").shows("Nothing to undo").press("e Left Esc Space Space Space Space");
    assert_eq!(ends(&mut seat), json!([[1, 39], [3, 32]]));
    seat.verify_autosaves();
}

#[test]
fn a_reload_plays_every_stage_again() {
    let mut seat = cellar();
    seat.press("Space Space Space e Down Down Left Esc Space");
    seat.save_pack(&CELLAR.replace("heal: 3", "heal: 5")).shows("stage 2");
    assert_eq!(ends(&mut seat), json!([[1, 40], [3, 35]]));
    assert!(seat.verified().iter().any(|line| line["type"] == "edit" && line["stage"] == 3));
}

#[test]
fn a_jump_brings_the_party_that_the_stages_before_leave() {
    let mut seat = cellar();
    seat.press("S vault Enter").shows("43/50").press("Space");
    assert_eq!(ends(&mut seat), json!([[3, 33]]));
    seat.save_pack(&CELLAR.replace("heal: 3", "heal: 5"));
    assert_eq!(ends(&mut seat), json!([[3, 35]]));
    seat.press("Esc").shows("50/50").press("S 3 Enter r").shows("45/50");
}

#[test]
fn a_run_is_resumed_between_stages() {
    let mut seat = cellar();
    seat.press("Space");
    let mut seat = seat.reopened();
    seat.shows("Resume").shows("stage 1").press("Enter Space Space Space");
    assert_eq!((ends(&mut seat), seat.autosaves().len()), (json!([[1, 40], [3, 33]]), 1));
}

#[test]
fn the_picker_reaches_a_campaigns_first_fight_in_two_keys() {
    let mut seat = Seat::new(cellar().folder, Launch::Picker);
    seat.shows("campaign cellar").shows("against 3").press("Enter Enter").shows("Rat 3");
}

#[test]
fn undo_takes_back_a_jump_or_a_restart_and_redo_makes_it_again() {
    let mut seat = cellar();
    seat.press("e Left Esc S vault Enter e Left Esc").shows("42/50");
    seat.press("u").shows("43/50").press("u").shows("stage 1 of 3").shows("49/50");
    seat.press("U").shows("43/50").press("U").shows("42/50").press("U").shows("Nothing to redo");
    seat.press("r").shows("43/50").press("u").shows("42/50");
    seat.press("# 7 Enter").shows("seed 7").press("Esc").shows("seed 1").shows("49/50");
    // A jump from a past moment is made again from there, and not from the latest.
    seat.press("Left S vault Enter u").shows("50/50").press("U").shows("43/50");
    seat.save_pack(&CELLAR.replace("maxHp: 50", "maxHp: 60")).press("u").shows("60/60");
    seat.verify_autosaves();
}

#[test]
fn esc_finds_the_users_own_run_after_any_number_of_jumps() {
    let mut seat = cellar();
    seat.press("e Left Esc S vault Enter").press(&"r ".repeat(40)).press("Esc").shows("49/50");
}

#[test]
fn an_export_holds_the_present_fight_or_else_the_next_and_says_so() {
    let mut seat = cellar();
    seat.press("Space X").shows("only the fight of stage 3");
    let pack = shieldwall::Pack::open(seat.path("cellar-1-stage-3-tick-1.yaml")).unwrap();
    let fight = shieldwall::Fight::new(pack.encounter(Some("vault")).unwrap(), 0);
    assert_eq!(fight.scene()[fight.scene().encounter().hero()].hp, 43);
    seat.press("Home X").shows("Saved cellar-1-stage-1-tick-1.yaml");
    seat.press("End Space Space Space X").shows("the fight is over");
}

#[test]
fn a_new_turn_order_at_a_stages_start_is_a_difference_and_the_old_line_is_kept() {
    let mut seat = cellar();
    let newt = "{ entity: newt, zone: top }, { entity: hero, zone: top }";
    let slow = CELLAR
        .replace("{ entity: hero, zone: top }", newt)
        .replace("- { id: bat }", "- { id: bat }\n  - { id: newt, stats: { instinct: 1 } }");
    let before = seat.save_pack(&slow).press("e Left Esc").autosaves();
    seat.save_pack(&slow.replace("instinct: 1 ", "instinct: 8 "));
    assert!(before.iter().all(|file| file.exists()));
    seat.press("!").shows("order of stage.start");
}
