//! Who steps in front of a blow, and what it costs them.

use super::harness::Bout;
use crate::engine::Event;

#[test]
fn who_rolls_to_intercept() {
    for (cast, rollers) in [
        ("a; t player; x ally; y ally ENGAGED; z ally ranged", "x y z"),
        ("a; t player ranged; x ally", "x"),
        ("a; t player; x ally FLEEING; y ally @road; z side=third", ""),
        ("a; t ally ranged; x ally; y ally ENGAGED; z ally ENGAGED FLEEING", "y"),
        ("a; t ally ranged; p player ENGAGED", "p"),
        ("a; t ally ranged; p player", ""),
        ("a; t ally; x ally ENGAGED bodyguard", ""),
        ("a; t ally ranged ENGAGED; x ally ENGAGED", ""),
        // Screening works alike on every side.
        ("a player; t caster; x ENGAGED; y; z ally ENGAGED", "x"),
        ("a player; t ranged side=third; x ENGAGED side=third; y ENGAGED", "x"),
        // In the order listed, not by chance or speed.
        ("a; z ally instinct=1; t player; x ally instinct=9 role:bodyguard; y ally", "z x y"),
    ] {
        let rolls: Vec<_> =
            rollers.split_whitespace().map(|id| format!("roll intercept {id}")).collect();
        let mut bout = Bout::new(cast);
        bout.play("a attack t", &format!("hit+{}", " intercept-".repeat(rolls.len())));
        assert_eq!(bout.told("roll"), [vec!["roll hit a".into()], rolls].concat().join(", "));
        assert!(bout["t"].hp < 20, "{cast}");
    }
}

#[test]
fn nobody_rolls_for_a_miss_and_the_fallen_never_roll() {
    let mut bout = Bout::new("a; p player; x ally hp=1");
    assert_eq!(bout.play("a attack p", "hit-").told("roll"), "roll hit a");
    bout.play("a attack x", "hit+");
    assert_eq!(bout.play("a attack p", "hit+").told("roll"), "roll hit a");
}

#[test]
fn the_first_to_succeed_takes_the_whole_blow() {
    let mut bout = Bout::new("a; p player ranged; x ally; y ally role:brute; z ally");
    bout.play("a attack p", "hit+50 intercept-31 intercept+36");
    assert_eq!(bout.told("intercepted damage morale"), "intercepted y, damage y 5, morale y -10");
    assert_eq!(
        ["a", "p", "y"].map(|id| bout.states(id)),
        ["ENGAGED ISOLATED", "BACKLINE", "ENGAGED"]
    );
    assert_eq!(bout["p"].hp, 20);
}

#[test]
fn the_victims_states_shape_the_damage_and_the_targets_exposure_is_used_up() {
    for (target, ally, rolls, damage, left) in [
        ("EXPOSED OFF_BALANCE GUARDED", "", "", 5, "GUARDED OFF_BALANCE"),
        ("", "EXPOSED OFF_BALANCE", "", 8, ""),
        ("", "GUARDED", "counter-", 2, ""),
    ] {
        let mut bout = Bout::new(&format!("a; p player {target}; x ally {ally}"));
        bout.play("a attack p", &format!("hit+ intercept+ {rolls}"));
        assert_eq!((bout["x"].hp, &*bout.states("p")), (20 - damage, left), "{target} / {ally}");
        assert!(!bout.states("x").contains("EXPOSED") && !bout.states("x").contains("GUARDED"));
    }
}

#[test]
fn it_is_heroic_under_30_percent_hp_before_the_blow() {
    for (hp, told) in [(30, "intercepted x"), (29, "intercepted x heroically")] {
        let mut bout = Bout::new(&format!("a; p player; x ally maxHp=100 hp={hp}"));
        assert_eq!(bout.play("a attack p", "hit+ intercept+").told("intercepted"), told);
    }
}

#[test]
fn a_defeat_says_who_fell_to_whom_where_and_whether_it_was_intercepting() {
    for (action, rolls, was_interceptor) in
        [("a attack p", "hit+ intercept+", true), ("a attack x", "hit+", false)]
    {
        let mut bout = Bout::new("a @road; p player @road; x ally hp=5 @road");
        bout.play(action, rolls);
        let (who, by, zone) = (bout.who("x"), bout.who("a"), bout.zone("road"));
        assert!(bout.events.contains(&Event::Defeated { who, by, zone, was_interceptor }));
    }
}
