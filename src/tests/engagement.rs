//! The four engagement states, and what zones do to them.

use super::harness::{Bout, NO_ENGAGEMENT};
use crate::model::State::*;

#[test]
fn the_states_hold_from_the_start() {
    for (cast, states) in [
        ("a ally; b", "ISOLATED"),
        ("a ally; b; c ally @road", "ISOLATED"),
        ("a ally; b; c ally", ""),
        ("a ally; b; c ally side=third", "ISOLATED"),
        ("a ally ranged; b; c ally", "BACKLINE"),
        ("a ally Caster; b", "BACKLINE ISOLATED"),
        ("a ally ranged ENGAGED; b; c ally", "ENGAGED"),
        ("a ally; b; c ally bodyguard", "PROTECTED"),
        ("a ally; b; c ally bodyguard FLEEING", "PROTECTED"),
        ("a ally; b; c ally role:bodyguard", ""),
        ("a ally bodyguard; b bodyguard; c ally; d ally bodyguard @road", ""),
        ("a ally bodyguard; b; c ally bodyguard", "PROTECTED"),
        ("a ranged; b ally; c bodyguard", "PROTECTED BACKLINE"),
        ("a ally ranged @gate; b", "ENGAGED ISOLATED"),
        // Starting in a zone is not entering it.
        ("a ally @wood; b @wood", "ISOLATED"),
    ] {
        assert_eq!(Bout::new(cast).states("a"), states, "{cast}");
    }
}

#[test]
fn a_move_changes_the_company_in_both_zones() {
    let mut bout = Bout::new("a ally bodyguard GUARDED; left ally; met ally @road; b @pit");
    bout.play("a move road", "");
    assert_eq!(["a", "left", "met"].map(|id| bout.states(id)), ["", "ISOLATED", "PROTECTED"]);
}

#[test]
fn protection_ends_with_the_last_bodyguard() {
    let mut bout = Bout::new("a ally; b; c bodyguard hp=1; d bodyguard hp=1");
    assert_eq!(bout.play("a attack c", "hit+").states("b"), "PROTECTED");
    assert_eq!(bout.play("a attack d", "hit+").states("b"), "ISOLATED");
}

#[test]
fn engagement_ends_for_the_mover_and_for_those_left_without_an_enemy() {
    let mut bout = Bout::new("a ally ranged ENGAGED; c ally ENGAGED; b ranged ENGAGED; d @road");
    bout.play("a disengage road", "disengage+");
    assert!(bout["a"].is(Backline) && bout["b"].is(Engaged) && bout["c"].is(Engaged));
    bout.play("c disengage road", "disengage+");
    assert_eq!(bout.states("b"), "BACKLINE ISOLATED");
}

#[test]
fn defeating_the_last_enemy_in_a_zone_frees_the_victor() {
    for (other, states) in [("@road", "BACKLINE ISOLATED"), ("@yard", "ENGAGED ISOLATED")] {
        let mut bout = Bout::new(&format!("a ally ranged; b hp=1; c {other}"));
        assert_eq!(bout.play("a attack b", "hit+").states("a"), states);
    }
}

#[test]
fn a_chokepoint_engages_everyone_in_it_always() {
    let mut bout = Bout::new("a ally ranged; b hp=1 @gate; c @pit");
    assert_eq!(bout.play("a move gate", "").states("a"), "ENGAGED ISOLATED");
    assert_eq!(bout.play("a attack b", "hit+65").states("a"), "ENGAGED ISOLATED");
    assert_eq!(bout.play("a move yard", "").states("a"), "BACKLINE ISOLATED");

    let mut bout = Bout::new("a ally ENGAGED; b");
    assert!(bout.play("a disengage gate", "disengage+")["a"].is(Engaged));
}

#[test]
fn an_ambush_needs_an_enemy_in_the_zone_entered() {
    for (cast, action, rolls, sprung) in [
        ("a ally; b @wood", "a move wood", "", true),
        ("a; b ally @wood", "a move wood", "", true),
        ("a ally; b @wood; c", "a disengage wood", "disengage+", true),
        ("a ally; b @road", "a move wood", "", false),
        ("a ally; b @road; c ally @wood", "a move wood", "", false),
        ("a ally; b @road", "a move road", "", false),
        ("a ally @wood; b", "a move yard", "", false),
    ] {
        let mut bout = Bout::new(cast);
        bout.play(action, rolls);
        assert_eq!(bout.told("ambush"), if sprung { "ambush a" } else { "" }, "{cast}");
        assert_eq!((bout["a"].is(Exposed), bout["b"].is(Exposed)), (sprung, false), "{cast}");
    }
}

#[test]
fn an_ambush_renews_exposure_and_pays_off_once() {
    let mut bout = Bout::new("a ally EXPOSED; b @wood; c @wood");
    assert_eq!(bout.play("a move wood", "").told("ambush"), "ambush a");
    assert_eq!(bout.lasts_until("a", Exposed), 2);
    assert_eq!(bout.play("b attack a", "hit+80").told("damage"), "damage a 9");
    assert_eq!(bout.play("c attack a", "hit+65").told("damage"), "damage a 7");
}

#[test]
fn an_outflanked_target_is_unprotected_until_its_zone_is_reevaluated() {
    for (action, rolls, protected) in [
        ("c wait", "", false),
        ("a attack b", "hit+", false),
        ("far move gate", "", true),
        ("c disengage yard", "disengage+", true),
        ("a attack c", "hit+", true),
        ("aside move yard", "", false),
    ] {
        let mut bout =
            Bout::new("a ally @gate; b @gate; g bodyguard @gate; c hp=1 @gate; far; aside @road");
        bout.play("a reposition b", "reposition+").next_tick().next_tick();
        assert!(!bout["b"].is(Protected) && bout["c"].is(Protected));
        assert_eq!(bout.play(action, rolls)["b"].is(Protected), protected, "{action}");
    }
}

#[test]
fn an_escape_reevaluates_its_zone() {
    let mut bout = Bout::new("a ally FLEEING; c ally ENGAGED; d ally; b @road");
    assert_eq!(bout.states("c"), "ENGAGED");
    assert_eq!(bout.play("a escape", "").states("c"), "");
}

#[test]
fn switched_off_there_are_no_engagement_states_and_zone_tags_do_nothing() {
    let cast = "a ally ranged ENGAGED @gate; b caster @gate; g bodyguard @gate; d ally; e @wood";
    let mut bout = Bout::with(NO_ENGAGEMENT, cast);
    assert_eq!([bout.chance("disengage yard"), bout.chance("reposition")], [71, 70]);
    assert_eq!(bout.score("a", "brace"), Some(25));
    assert_eq!(bout.play("a attack b", "hit+60").told("damage"), "damage b 5");
    assert_eq!(bout.play("b attack a", "hit+60").told("damage"), "damage a 5");
    assert_eq!(bout.play("d move wood", "").told("ambush"), "");
    assert_eq!(["a", "b", "g", "d", "e"].map(|id| bout.states(id)), [""; 5]);
}

#[test]
fn switched_off_the_player_is_still_intercepted_for() {
    let mut bout = Bout::with(NO_ENGAGEMENT, "b; p player; g ally bodyguard");
    assert_eq!(bout.play("b attack p", "hit+ intercept+31").told("damage"), "damage g 5");
}
