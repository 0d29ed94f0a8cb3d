//! The defeat flow: morale, the cap, rout and frontline collapse.

use super::harness::{Bout, NO_ENGAGEMENT};
use crate::engine::{Change, Event, MoraleReason, Source};
use crate::model::State;

#[test]
fn each_witness_reacts_in_order_by_its_side_and_will() {
    let mut bout = Bout::new(
        "w will=5; a ally; f ally; b hp=1; t side=third will=7; x will=10; far @road; g ally @road",
    );
    assert_eq!(
        bout.play("a attack b", "hit+").told("morale"),
        "morale w -10, morale a +8, morale f +5, morale t +3, morale x -4"
    );
}

#[test]
fn a_shift_is_the_real_change_and_none_is_no_event() {
    let mut bout = Bout::new("a ally morale=97; f ally morale=100; b hp=1; w zombie morale=5; x");
    let told = bout.play("a attack b", "hit+").told("morale");
    assert_eq!(told, "morale a +3, morale w -5, morale x -12");
}

#[test]
fn the_flow_is_morale_then_the_zone_then_collapse_then_triggers() {
    let rules =
        "resourceProfile: { gains: [{ trigger: defeat-enemy, resource: rage, amount: 1 }] }";
    let mut bout = Bout::with(rules, "w ranged morale=30; a ally rage=0 ENGAGED; b hp=1 ENGAGED");
    bout.play("a attack b", "hit+");
    assert_eq!(
        bout.told("defeated morale rout flee gains collapse resource"),
        "defeated b, morale w -12, rout w, morale w -8, flee w, gains w FLEEING, morale a +8, \
         gains w ISOLATED, collapse w, resource a +1"
    );
    assert!(bout.events.contains(&Event::StateGained {
        who: bout.who("w"),
        state: State::Fleeing,
        source: Source::MoraleCollapse,
        until: Some(4),
    }));
}

#[test]
fn three_defeats_in_a_tick_cost_20_and_the_next_tick_starts_afresh() {
    let mut bout = Bout::new("a ally count=3; m hp=1 count=4; w; x");
    let turns = ["a-1 attack m-1", "a-2 attack m-2", "a-3 attack m-3", "a-1 attack m-4"];
    assert_eq!(turns.map(|turn| bout.play(turn, "hit+")["w"].morale), [58, 50, 50, 38]);
}

#[test]
fn wounds_do_not_count_toward_the_cap() {
    let mut bout = Bout::new("a ally count=3; m hp=1 count=2; w; x");
    let turns = ["a-1 attack w", "a-2 attack m-1", "a-3 attack m-2"];
    assert_eq!(turns.map(|turn| bout.play(turn, "hit+")["w"].morale), [60, 48, 40]);
}

#[test]
fn the_cap_counts_a_loss_that_morale_was_too_low_to_pay() {
    let mut bout = Bout::new("a ally count=2; w morale=2; m hp=1 count=2; x");
    assert_eq!(bout.play("a-1 attack m-1", "hit+")["w"].morale, 0);
    bout.change("w", Change::Morale { value: 50 }).unwrap();
    assert_eq!(bout.play("a-2 attack m-2", "hit+")["w"].morale, 42);
}

#[test]
fn each_shift_gives_its_reason() {
    use MoraleReason::*;
    let rules =
        "resourceProfile: { gains: [{ trigger: defeat-enemy, resource: morale, amount: 1 }] }";
    for (turn, rolls, expected) in [
        ("a attack b", "hit-", &[Miss][..]),
        ("a attack w", "hit+ counter-", &[GuardAbsorb, Damage]),
        ("a attack b", "hit+", &[KilledEnemy, EnemyDefeated, AllyDefeated, Rout, Resource]),
    ] {
        let mut bout = Bout::with(rules, "a ally; f ally; b hp=1; w GUARDED morale=30");
        let reasons = bout.play(turn, rolls).events.iter().filter_map(|event| match *event {
            Event::MoraleShift { reason, .. } => Some(reason),
            _ => None,
        });
        assert_eq!(reasons.collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_rout_needs_no_ally_and_morale_of_20_or_less() {
    for (witness, told) in [
        ("w morale=33", "morale w -12"),
        ("w morale=32", "morale w -12, rout w, morale w -8, flee w"),
        ("w morale=32; far @road", "morale w -12, rout w, morale w -8, flee w"),
        ("w morale=32; x will=10", "morale w -12, morale x -4"),
        ("w morale=26; x will=10", "morale w -12, flee w, morale x -4"),
        // Will softens the grief, but not the rout.
        ("w morale=24 will=10", "morale w -4, rout w, morale w -10"),
        ("w morale=0 zombie", "rout w"),
        ("w morale=32 FLEEING", "morale w -12, rout w, morale w -8"),
    ] {
        let mut bout = Bout::new(&format!("a ally morale=100; b hp=1; {witness}"));
        assert_eq!(bout.play("a attack b", "hit+").told("morale rout flee"), told, "{witness}");
    }
}

#[test]
fn a_rout_fires_even_when_the_cap_leaves_nothing() {
    let mut bout = Bout::new("a ally morale=100 count=2; m hp=1 count=2; w morale=40");
    bout.play("a-1 attack m-1", "hit+").play("a-2 attack m-2", "hit+");
    assert_eq!(bout.told("morale rout flee"), "morale w -8, rout w");
}

#[test]
fn a_rout_does_not_need_engagement() {
    let mut bout = Bout::with(NO_ENGAGEMENT, "a ally; b hp=1 ENGAGED; w ranged morale=30");
    assert_eq!(bout.play("a attack b", "hit+").told("rout collapse"), "rout w");
}

#[test]
fn the_front_collapses_when_its_last_engaged_member_falls_before_a_backline() {
    for (side, told) in [
        ("b hp=1 ENGAGED; x ranged; y; z caster", "collapse x z"),
        ("b hp=1 ENGAGED; x ranged; y ENGAGED @road", "collapse x"),
        // The killing blow's own contact does not make a front line.
        ("b hp=1; x ranged", ""),
        ("b hp=1 ENGAGED; x ranged; y ENGAGED", ""),
        ("b hp=1 ENGAGED; x", ""),
        ("b hp=1 ENGAGED; x ranged @road", ""),
        ("b hp=1 ENGAGED; x ranged side=third", ""),
    ] {
        let mut bout = Bout::new(&format!("a ally; {side}"));
        assert_eq!(bout.play("a attack b", "hit+").told("collapse"), told, "{side}");
    }
}

#[test]
fn a_collapse_gives_no_state_and_can_follow_an_interception() {
    let mut bout = Bout::new("a; t ally ranged; x ally hp=1 ENGAGED");
    assert_eq!(bout.play("a attack t", "hit+ intercept+").told("collapse"), "collapse t");
    assert_eq!(bout.states("t"), "BACKLINE ISOLATED");
}
