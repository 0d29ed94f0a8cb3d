//! When each action is allowed, what it does, and how long states last.

use super::harness::Bout;
use crate::engine::{ActError, Refusal};
use crate::model::State::*;

#[test]
fn the_legal_actions() {
    for (cast, legal) in [
        (
            "a ally @road; b @road; c ally @road; d",
            "attack b,guard,brace,reposition b,reposition,disengage yard,wait",
        ),
        ("a ally @pit; b @pit", "attack b,guard,brace,reposition b,reposition,wait"),
        ("a ally; b @road", "guard,brace,move road,move gate,move wood,wait"),
        ("a ally @pit; b", "guard,brace,wait"),
        ("a ally @road FLEEING; b @road", "disengage yard,wait"),
        ("a ally @pit FLEEING; b @pit", "wait"),
        ("a ally @road FLEEING; b", "move yard,escape,wait"),
    ] {
        let bout = Bout::new(cast);
        let legal: Vec<_> = legal.split(',').map(|words| bout.action(words)).collect();
        assert_eq!(bout.fight.legal_actions(), legal, "{cast}");
        assert!(legal.iter().all(|&action| bout.fight.check(action).is_ok()), "{cast}");
    }
}

#[test]
fn a_refusal_says_why_and_changes_nothing() {
    for (cast, action, refusal) in [
        ("a ally FLEEING; b", "attack b", Refusal::Fleeing),
        ("a ally FLEEING; b", "guard", Refusal::Fleeing),
        ("a ally FLEEING; b", "brace", Refusal::Fleeing),
        ("a ally FLEEING; b", "reposition", Refusal::Fleeing),
        ("a ally; b", "attack a", Refusal::NotAnEnemy),
        ("a ally; b; c ally", "attack c", Refusal::NotAnEnemy),
        ("a ally; b; c @road", "attack c", Refusal::NotAnEnemy),
        ("a ally; b; c ally", "reposition c", Refusal::NotAnEnemy),
        ("a ally; b @road", "reposition", Refusal::NoEnemy),
        ("a ally; b @road", "disengage gate", Refusal::NoEnemy),
        ("a ally; b", "disengage pit", Refusal::NotANeighbor),
        ("a ally @pit; b @pit", "disengage yard", Refusal::NoExit),
        ("a ally; b", "move road", Refusal::EnemiesHere),
        ("a ally @road; b", "move gate", Refusal::NotANeighbor),
        ("a ally; b @road", "escape", Refusal::NotFleeing),
        ("a ally FLEEING; b", "escape", Refusal::EnemiesHere),
    ] {
        let bout = Bout::new(cast);
        let mut fight = bout.fight.clone();
        assert_eq!(fight.act(bout.action(action)), Err(ActError::Refused(refusal)), "{cast}");
        assert_eq!(fight, bout.fight);
    }
}

#[test]
fn the_fallen_are_no_target() {
    let mut bout = Bout::new("a ally; c ally; b hp=1; d");
    bout.play("a attack b", "hit+");
    assert_eq!(bout.fight.check(bout.action("attack b")), Err(Refusal::NotAnEnemy));
}

#[test]
fn what_each_action_leaves_of_the_actors_states() {
    for (action, rolls, states) in [
        ("wait", "", "GUARDED OFF_BALANCE EXPOSED"),
        ("guard", "", "GUARDED EXPOSED"),
        ("brace", "", "GUARDED EXPOSED"),
        ("attack b", "hit-", "OFF_BALANCE EXPOSED"),
        ("reposition", "reposition+", ""),
        ("reposition", "reposition-", "OFF_BALANCE EXPOSED"),
        ("reposition b", "reposition+", "OFF_BALANCE EXPOSED"),
        ("disengage road", "disengage-", "OFF_BALANCE EXPOSED"),
        ("disengage road", "disengage+", "ISOLATED OFF_BALANCE EXPOSED FLEEING"),
    ] {
        let mut bout = Bout::new("a ally GUARDED OFF_BALANCE EXPOSED; b; c ally");
        assert_eq!(bout.play(&format!("a {action}"), rolls).states("a"), states, "{action}");
    }
}

#[test]
fn only_a_successful_disengage_changes_zone() {
    for (roll, zone, states) in
        [("disengage+", "road", "ISOLATED FLEEING"), ("disengage-", "yard", "ENGAGED EXPOSED")]
    {
        let mut bout = Bout::new("a ally ENGAGED; b; c ally");
        bout.play("a disengage road", roll);
        assert_eq!((bout["a"].zone, &*bout.states("a")), (bout.zone(zone), states));
    }
}

#[test]
fn outflanking_strips_the_target_and_engages_only_a_backline_actor() {
    for (tags, roll, actor, target) in [
        ("", "reposition+", "", "EXPOSED"),
        ("ranged", "reposition+", "ENGAGED", "EXPOSED"),
        ("ranged", "reposition-", "BACKLINE EXPOSED", "PROTECTED GUARDED"),
    ] {
        let mut bout = Bout::new(&format!("a ally {tags}; b GUARDED; c bodyguard; d ally"));
        bout.play("a reposition b", roll);
        assert_eq!([bout.states("a"), bout.states("b")], [actor, target], "{tags} {roll}");
    }
    let mut bout = Bout::new("a ally ranged; b");
    assert!(bout.play("a reposition", "reposition+")["a"].is(Backline));
}

#[test]
fn any_braced_enemy_hinders_repositioning_until_the_end_of_its_next_turn() {
    let mut bout = Bout::new("early ally; b; late ally; c; far @road");
    bout.play("early brace", "").play("b brace", "");
    assert_eq!(bout.until("late").chance("reposition c"), 50);
    assert_eq!(bout.chance("reposition b"), 65);
    bout.play("far brace", "");
    assert_eq!(bout.until("early").chance("reposition"), 50);
    // Neither a braced ally nor a braced foe elsewhere counts.
    bout.play("early brace", "");
    assert_eq!(bout.until("late").chance("reposition"), 70);
}

#[test]
fn one_who_escapes_is_out_of_the_fight() {
    let mut bout = Bout::new("a ally FLEEING; c ally; b @road");
    bout.play("a escape", "");
    assert!(!bout["a"].is_fighting());
    assert_eq!((&*bout.states("c"), bout["c"].morale), ("ISOLATED", 70));
    assert_eq!(bout.next_tick().actor(), "c");
}

#[test]
fn states_set_by_the_encounter_count_from_tick_0() {
    let bout = Bout::new("a ally GUARDED OFF_BALANCE EXPOSED FLEEING; b");
    let ends = [Guarded, OffBalance, Exposed, Fleeing].map(|state| bout.lasts_until("a", state));
    assert_eq!(ends, [2, 1, 1, 2]);
}

#[test]
fn a_state_lasts_its_duration_beyond_the_tick_that_gave_it() {
    for (action, rolls, id, state, duration) in [
        ("guard", "", "a", Guarded, 2),
        ("brace", "", "a", Guarded, 2),
        ("reposition", "reposition-", "a", Exposed, 1),
        ("reposition b", "reposition+", "b", Exposed, 1),
        ("disengage road", "disengage-", "a", Exposed, 1),
        ("disengage road", "disengage+", "a", Fleeing, 2),
        ("disengage wood", "disengage+", "a", Exposed, 1),
        ("attack b", "hit-", "a", Fleeing, 3),
        ("attack b", "hit+ counter+ breakthrough-", "a", OffBalance, 1),
        ("attack b", "hit+ counter- breakthrough+", "b", OffBalance, 1),
    ] {
        let mut bout = Bout::new("a ally morale=15 vigor=7; b GUARDED; c @wood");
        bout.next_tick().play(&format!("a {action}"), rolls);
        assert_eq!(bout.lasts_until(id, state), 2 + duration, "{action} {rolls}");
    }
}

#[test]
fn a_state_given_again_keeps_the_later_end() {
    let mut bout = Bout::new("a ally GUARDED; b");
    assert_eq!(bout.play("a guard", "").lasts_until("a", Guarded), 3);

    let mut bout = Bout::new("b; a ally morale=15");
    bout.play("b attack a", "hit+").play("a disengage road", "disengage+");
    assert_eq!(bout.lasts_until("a", Fleeing), 4);
}
