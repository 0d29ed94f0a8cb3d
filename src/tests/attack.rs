//! The seven steps of an attack.

use super::harness::Bout;
use crate::model::State::*;

#[test]
fn a_miss_costs_2_morale_and_uses_up_exposure() {
    let mut bout = Bout::new("a ally will=10; b EXPOSED GUARDED; c");
    bout.play("a attack b", "hit-80");
    assert_eq!((bout["a"].morale, bout["b"].hp, bout["b"].morale), (68, 20, 70));
    assert_eq!([bout.states("a"), bout.states("b")], ["ISOLATED", "GUARDED"]);
}

#[test]
fn a_miss_breaks_an_attacker_only_below_its_threshold() {
    for (morale, told) in [(17, "morale a -2"), (16, "morale a -2, flee a"), (0, "flee a")] {
        let mut bout = Bout::new(&format!("a ally morale={morale}; b"));
        assert_eq!(bout.play("a attack b", "hit-").told("morale flee"), told);
    }
}

#[test]
fn damage() {
    for (cast, damage) in [
        ("a ally; b; c", 5),
        ("a ally vigor=9; b; c", 9),
        ("a ally; b", 7),
        ("a ally ranged; b; c", 4),
        ("a ally ranged ENGAGED; b; c", 5),
        ("a ally ranged vigor=1; b; c", 1),
        ("a ally ranged vigor=0; b", 1),
        ("a ally; b EXPOSED; c", 7),
        ("a ally; b OFF_BALANCE; c", 6),
        ("a ally; b EXPOSED OFF_BALANCE", 10),
        ("a ally vigor=0; b EXPOSED; c", 3),
        ("a ally EXPOSED OFF_BALANCE; b FLEEING; c", 5),
    ] {
        assert_eq!(Bout::new(cast).play("a attack b", "hit+")["b"].hp, 20 - damage, "{cast}");
    }
}

#[test]
fn a_guard_takes_its_share_off_before_exposure_adds() {
    for (vigor, defenders, damage) in [
        (100, "; c", 50),
        (100, "will=0; c", 50),
        (100, "will=5; c", 44),
        (100, "will=11; c", 26),
        (100, "will=12; c", 25),
        (100, "; c bodyguard", 40),
        (100, "will=9; c bodyguard", 25),
        (100, "", 51),
        (100, "EXPOSED OFF_BALANCE; c", 53),
        (5, "; c", 2),
        (1, "; c", 1),
    ] {
        let mut bout = Bout::new(&format!("a ally vigor={vigor}; b maxHp=200 GUARDED {defenders}"));
        let rolls = if vigor > 5 { "hit+ counter- breakthrough-" } else { "hit+ counter-" };
        assert_eq!(bout.play("a attack b", rolls)["b"].hp, 200 - damage, "{vigor} on {defenders}");
        assert!(!bout["b"].is(Guarded));
    }
}

#[test]
fn a_hit_engages_both_and_ends_exposure_but_not_a_stagger() {
    let mut bout = Bout::new("a ally ranged; b caster EXPOSED OFF_BALANCE; c; d ally");
    bout.play("a attack b", "hit+");
    assert_eq!(["a", "b", "c"].map(|id| bout.states(id)), ["ENGAGED", "ENGAGED OFF_BALANCE", ""]);
}

#[test]
fn a_killing_blow_stops_at_0_hp_and_ends_the_action() {
    let mut bout = Bout::new("a ally vigor=50; b GUARDED morale=1; c");
    bout.play("a attack b", "hit+");
    assert_eq!((bout["b"].hp, bout["b"].is_fighting()), (0, false));
    assert_eq!(bout.told("defeated morale flee"), "defeated b, morale a +8, morale c -12");
}

#[test]
fn an_absorbed_blow_heartens_then_counters_then_breaks_through_then_hurts() {
    let mut bout = Bout::new("a ally vigor=8; b GUARDED will=5; c");
    bout.play("a attack b", "hit+ counter-45 breakthrough-5");
    // 44% of 8 is 3, and will 5 feels 80% of -5 - 3.
    assert_eq!(
        bout.told("roll damage morale"),
        "roll hit a, damage b 3, morale b +3, roll counter b, roll breakthrough a, morale b -6"
    );
}

#[test]
fn the_chances_to_counter_and_to_break_through() {
    for (vigor, defender, rolls) in [
        (5, "", "counter-41"),
        (2, "instinct=9 will=1", "counter-45"),
        (6, "", "counter-41 breakthrough-5"),
        (9, "", "counter-41 breakthrough-20"),
        (11, "", "counter-41 breakthrough-25"),
        (11, "will=40", "counter-95"),
    ] {
        let mut bout = Bout::new(&format!("a ally vigor={vigor}; b GUARDED {defender}"));
        bout.play("a attack b", &format!("hit+ {rolls}"));
        assert!(!bout["a"].is(OffBalance) && !bout["b"].is(OffBalance));
    }
}

#[test]
fn a_counter_staggers_the_attacker_and_a_breakthrough_the_victim() {
    for (rolls, staggered) in [
        ("counter+ breakthrough-", [true, false]),
        ("counter- breakthrough+", [false, true]),
        ("counter+ breakthrough+", [true, true]),
    ] {
        let mut bout = Bout::new("a ally vigor=7; b GUARDED");
        bout.play("a attack b", &format!("hit+ {rolls}"));
        assert_eq!(["a", "b"].map(|id| bout[id].is(OffBalance)), staggered, "{rolls}");
    }
}

#[test]
fn the_braced_roll_to_stay_on_their_feet() {
    for (zone, roll, staggered) in [
        ("yard", "stabilize+70", false),
        ("yard", "stabilize-70", true),
        ("gate", "stabilize+85", false),
    ] {
        let mut bout = Bout::new(&format!("b @{zone}; a ally vigor=7 @{zone}"));
        bout.play("b brace", "").play("a attack b", &format!("hit+ counter- breakthrough+ {roll}"));
        assert_eq!(bout["b"].is(OffBalance), staggered, "{roll}");
    }
}

#[test]
fn a_brace_still_steadies_the_attack_of_the_next_turn() {
    let mut bout = Bout::new("a ally; b");
    bout.play("a brace", "").play("b guard", "").play("a attack b", "hit+ counter+ stabilize+");
    assert!(!bout["a"].is(OffBalance));
    bout.play("b guard", "").play("a attack b", "hit+ counter+");
    assert!(bout["a"].is(OffBalance));
}

#[test]
fn a_wound_costs_morale_by_its_share_of_the_hp_left() {
    for (victim, told) in [
        ("", "morale b -10"),
        ("hp=7", "morale b -19"),
        ("maxHp=101", "morale b -5"),
        ("will=5", "morale b -8"),
        ("will=8 hp=10", "morale b -7"),
        ("EXPOSED", "morale b -12"),
        // The cap is for defeats alone.
        ("hp=6", "morale b -21"),
        ("morale=25", "morale b -10"),
        ("morale=24", "morale b -10, flee b"),
        ("morale=4", "morale b -4, flee b"),
        ("morale=4 zombie", "morale b -4"),
        ("morale=4 FLEEING", "morale b -4"),
    ] {
        let mut bout = Bout::new(&format!("a ally; b {victim}; c"));
        assert_eq!(bout.play("a attack b", "hit+").told("morale flee"), told, "{victim}");
    }
}
