//! Playing, rewinding, editing and the lab.

use super::{BENCHMARK, Seat};
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use shieldwall::Controls;
use shieldwall::internal::{AppEffect, Launch, Message};

pub const DUEL: &str = "
entities:
  - { id: hero, tags: [player], maxHp: 40, stats: { instinct: 6 } }
  - { id: ogre, maxHp: 30, morale: 100, stats: { will: 13 } }
encounters:
  - id: duel
    zones: [{ id: pit, neighbors: [door] }, { id: door }]
    combatants: [{ entity: hero, zone: pit }, { entity: ogre, zone: pit }]";

#[test]
fn enter_alone_gets_from_the_picker_to_the_end_of_a_fight() {
    let mut seat = Seat::new(tempfile::tempdir().unwrap(), Launch::Picker).sized(80, 24);
    seat.shows("tutorial").press(&"Enter ".repeat(110)).shows("Summary");
}

#[test]
fn a_turn_plays_one_tick_and_undo_takes_it_back() {
    let mut seat = Seat::playing(DUEL, 1);
    seat.shows("tick 1 Hero to act")
        .press("g Enter")
        .shows("tick 2 Hero to act")
        .shows("Hero guards");
    let after = seat.screen();
    seat.press("u").shows("tick 1 Hero to act").press("U");
    assert_eq!(seat.screen(), after);
    seat.press(".").shows("tick 2 Ogre to act").press("u").shows("tick 2 Hero to act");
}

#[test]
fn the_timeline_goes_by_action_by_tick_and_by_key_moment() {
    let mut seat = Seat::playing(BENCHMARK, 5);
    seat.press(&"Space ".repeat(30))
        .press("Home")
        .shows("step 0 of")
        .press("Right Right")
        .shows("step 2 of");
    seat.press("]")
        .shows("step 8 of")
        .press("t 3 Enter")
        .shows("tick 3")
        .press("[")
        .shows("step 8 of");
    seat.press("Home");
    let reaches_defeat = (0..20).any(|_| seat.press(">").has("falls to"));
    assert!(reaches_defeat);
}

#[test]
fn a_combatant_can_be_taken_over_and_handed_back() {
    let mut seat = Seat::playing(DUEL, 1);
    seat.press("Tab Down c Esc Enter").shows("tick 1 Ogre to act");
    seat.press("c Enter Enter").shows("tick 3 Hero to act");
}

#[test]
fn autoplay_goes_on_until_a_key_or_the_end() {
    let mut seat = Seat::playing(DUEL, 1);
    assert!(seat.press("p").app.autoplay_due().is_some());
    assert!(seat.press("p").app.autoplay_due().is_none());
    seat.press("p");
    while seat.app.autoplay_due().is_some() {
        seat.app.update(Message::Autoplay);
    }
    seat.shows("Summary");
}

#[test]
fn an_edit_moves_the_odds_at_once_and_can_be_undone() {
    let mut seat = Seat::playing(DUEL, 1);
    // 50 + 6 × 5 - 5 × 3, and then with instinct 7 and 2.
    seat.shows("Attack Ogre 65%").press("e Down Down Down Down Right").shows("Attack Ogre 70%");
    seat.press("Enter 1001 Enter")
        .shows("from 0 to 1000")
        .press("Esc Esc u")
        .shows("Attack Ogre 65%");
    seat.press("F a Enter").shows("Hero misses Ogre (forced, at 65%)");
    seat.press("# 12x Enter")
        .shows("whole number")
        .press("Esc # 12 Enter")
        .shows("seed 12")
        .shows("tick 1");
}

#[test]
fn a_formula_that_fails_is_named_and_the_sandbox_stays_open() {
    let mut seat =
        Seat::playing(&format!("formulas: {{ hitChance: 50 / attacker.allies }}{DUEL}"), 1);
    seat.shows("pack error")
        .press("Enter")
        .shows("hitChance divides by zero")
        .shows("attacker.allies = 0");
    seat.shows("tick 1 Hero to act").press("?").shows("Help");
}

#[test]
fn live_odds_arrive_and_mark_a_clear_best() {
    let yaml = DUEL.replace("maxHp: 30", "maxHp: 5").replace("maxHp: 40", "maxHp: 1");
    // Against an ogre that always attacks, only striking first can help.
    let yaml = yaml.replace("id: ogre,", "id: ogre, tactics: [{ do: attack }],");
    Seat::playing(&yaml, 1).awaits("±1 ★").press("Enter Enter Enter Home").awaits("victory");
}

#[test]
fn the_lab_opens_a_fight_at_the_moment_of_a_mechanic() {
    let mut seat = Seat::playing(BENCHMARK, 5);
    seat.press("Enter 2")
        .awaits("Outcomes")
        .press("Left")
        .awaits(", +1 is")
        .press("Right Right Tab Tab Enter")
        .awaits("Who covered");
    seat.press("Esc").shows("seed 5").shows("tick 2 Captain to act");
}

#[test]
fn a_release_is_not_a_press_and_ctrl_c_quits_a_dialog_too() {
    let mut seat = Seat::playing(DUEL, 1);
    seat.send(Event::Key(KeyEvent::new_with_kind(
        KeyCode::Enter,
        KeyModifiers::NONE,
        KeyEventKind::Release,
    )));
    seat.shows("tick 1 Hero to act").press("e Enter");
    assert_eq!(
        seat.send(Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL))),
        Some(AppEffect::Quit)
    );
}

#[test]
fn a_click_selects_an_action_and_a_second_takes_it() {
    let mut seat = Seat::playing(DUEL, 1);
    let row = seat.screen().lines().position(|line| line.contains("Brace")).unwrap() as u16;
    let click = Event::Mouse(MouseEvent {
        kind: MouseEventKind::Down(MouseButton::Left),
        column: 6,
        row,
        modifiers: KeyModifiers::NONE,
    });
    seat.send(click.clone());
    seat.shows("Inspector: Brace").send(click);
    seat.shows("Hero braces");
}

#[test]
fn a_verbs_key_keeps_a_selection_of_that_verb_until_it_is_pressed_again() {
    let yaml = "
entities: [{ id: hero, tags: [player], stats: { instinct: 6 } }, { id: orc }]
encounters:
  - id: fork
    zones: [{ id: fork, neighbors: [lair, cliff] }, { id: lair }, { id: cliff }]
    combatants: [{ entity: hero, zone: fork }, { entity: orc, zone: lair, hold: true }]";
    let mut seat = Seat::playing(yaml, 1);
    seat.shows("Inspector: Move to lair").press("m").shows("Inspector: Move to lair");
    seat.press("m").shows("Inspector: Move to cliff");
}

#[test]
fn the_keyboard_can_have_the_whole_party() {
    let yaml = DUEL
        .replace("entities:", "entities:\n  - { id: pal, tags: [ally], stats: { instinct: 1 } }");
    let yaml = yaml.replace("combatants: [", "combatants: [{ entity: pal, zone: pit }, ");
    Seat::playing(&yaml, 1).press("Enter").shows("tick 2 Hero to act");
    let mut seat = Seat::playing_as(&yaml, 1, Some(Controls::Party));
    seat.press("Enter").shows("tick 1 Pal to act").press("Space").shows("tick 2 Hero to act");
    seat.press("u");
    seat.reopened().press("Enter Space").shows("tick 2 Pal to act");
}

#[test]
fn space_and_the_odds_follow_the_chosen_policy() {
    // This hero's own AI does nothing but guard, and so never wins.
    let yaml = format!("packBiases: [{{ tag: player, modifiers: {{ guard: 999 }} }}]{DUEL}");
    let mut seat = Seat::playing(
        &yaml.replace("maxHp: 30", "maxHp: 1").replace("id: duel", "id: duel\n    tickLimit: 20"),
        1,
    );
    seat.awaits("victory <1%").shows("(ai)").press("P").shows("as reckless").awaits("victory >99%");
    seat.shows("(reckless)").press("f Space").shows("VICTORY");
    while !seat.press("P").has("as expert") {}
    seat.press("u u Space").press("End");
    assert!(seat.has("step 1 of 1") || seat.has("step 2 of 2"));
}

#[test]
fn a_value_that_is_turned_in_the_lab_stays_out_of_the_users_own_fight() {
    let mut seat = Seat::playing(DUEL, 1);
    let own = seat.press("g Enter").verified();
    seat.press("2").awaits("Outcomes").press("Left").awaits(", +1 is").press("+");
    seat.awaits("against the file").press("Right Tab Enter").awaits("returns to your own fight");
    assert_eq!(seat.press("Esc").verified(), own);
}
