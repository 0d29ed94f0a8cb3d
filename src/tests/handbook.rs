//! The handbook's tables and worked numbers. Where a printed figure is a slip, the formula holds.

use super::harness::{Bout, encounter};
use crate::formula::{intercept, morale};

fn intercept_chance(bout: &Bout, ally: &str) -> i32 {
    intercept::chance::<()>(bout.scene(), bout.who(ally), bout.who("p")).unwrap().value
}

#[track_caller]
fn assert_intercepts(cases: &[(&str, i32)]) {
    for &(ally, chance) in cases {
        let bout = Bout::new(&format!("p player; a ally {ally}; foe"));
        assert_eq!(intercept_chance(&bout, "a"), chance, "{ally}");
    }
}

#[test]
fn role_bonuses() {
    let bonuses = [
        ("role:bodyguard", 15),
        ("role:sentinel", 8),
        ("role:brute", 5),
        ("role:elite", 5),
        ("companion:fighter", 8),
        ("role:minion", -5),
        ("companion:scout", -5),
        ("companion:smuggler", -5),
        ("role:skirmisher", -8),
        ("companion:healer", -8),
        ("role:backliner", -10),
        ("companion:diplomat", -10),
        ("companion:scholar", -10),
        ("role:coward", -12),
        // One tag counts: the first role with a bonus, else the first such companion.
        ("companion:fighter role:coward", -12),
        ("role:minion role:bodyguard", -5),
        ("role:cook role:brute", 5),
        ("role:cook companion:healer", -8),
        ("companion:cook companion:scout companion:fighter", -5),
    ];
    assert_intercepts(&bonuses.map(|(tags, bonus)| (tags, 31 + bonus)));
}

#[test]
fn the_balance_table() {
    assert_intercepts(&[
        ("", 31),
        ("instinct=7", 36),
        ("instinct=10", 44),
        ("will=5", 34),
        ("hp=10", 27),
        ("hp=4", 9),
        ("morale=30", 25),
        ("morale=90", 34),
        ("FLEEING", 0),
        ("OFF_BALANCE", 21),
        ("GUARDED", 39),
        ("role:bodyguard", 46),
        ("role:coward", 19),
    ]);
}

#[test]
fn interception_at_its_extremes_and_edges() {
    assert_intercepts(&[
        ("role:bodyguard GUARDED will=6 morale=90 instinct=7", 66),
        ("role:coward hp=10 morale=20 OFF_BALANCE", 5),
        ("instinct=40", 90),
        ("instinct=0", 19),
        ("will=0", 31),
        ("will=4", 32),
        ("hp=5", 25),
        ("hp=19", 30),
        ("morale=0", 28 - 8),
        ("morale=49", 28 - 1),
        ("morale=50", 28),
        ("morale=100", 28 + 7),
    ]);
}

#[test]
fn protection_adds_15_between_two_clamps() {
    assert_intercepts(&[
        ("bodyguard", 46),
        ("bodyguard role:bodyguard", 61),
        ("bodyguard role:coward hp=10 morale=20 OFF_BALANCE", 20),
        ("bodyguard instinct=25", 90),
        ("bodyguard FLEEING", 0),
    ]);
}

#[test]
fn the_three_archetypes() {
    let bout = Bout::of(encounter(
        "
entities:
  - id: iron-shield
    tags: [ally, role:bodyguard]
    stats: { vigor: 6, instinct: 7, will: 5 }
  - id: sage
    tags: [ally, companion:scholar]
    stats: { vigor: 3, instinct: 4, will: 6 }
  - id: old-knight
    tags: [ally, role:sentinel]
    stats: { vigor: 5, instinct: 5, will: 7 }
  - { id: p, tags: [player] }
  - { id: foe }
encounters:
  - id: e
    zones: [{ id: z }]
    combatants:
      - { entity: iron-shield, zone: z }
      - { entity: sage, zone: z }
      - { entity: old-knight, zone: z }
      - { entity: p, zone: z }
      - { entity: foe, zone: z }
",
    ));
    let chances = ["iron-shield", "sage", "old-knight"].map(|id| intercept_chance(&bout, id));
    assert_eq!(chances, [54, 23, 45]);
}

#[test]
fn will_mitigation() {
    let table = [(3, -12), (5, -10), (7, -7), (10, -4), (1000, -4), (0, -16)];
    for (will, felt) in table {
        assert_eq!(morale::mitigate(-12, will, &Default::default()), felt, "will {will}");
    }
    // Halves round up on both sides of zero.
    assert_eq!([-15, 5].map(|raw| morale::mitigate(raw, 8, &Default::default())), [-7, 3]);
}

#[test]
fn flee_thresholds_by_tag_and_will() {
    let rules = "moraleFleeThresholds: { pirate: 25, samurai: 60 }";
    for (rules, tags, by_will) in [
        ("", "zombie", [0, 0, 0, 0]),
        ("", "undead", [5, 5, 0, 0]),
        ("", "feral", [5, 5, 0, 0]),
        ("", "samurai", [15, 15, 9, 5]),
        ("", "criminal", [45, 45, 39, 35]),
        ("", "", [15, 15, 9, 5]),
        ("", "tall criminal zombie", [45, 45, 39, 35]),
        ("", "zombie criminal", [0, 0, 0, 0]),
        (rules, "pirate criminal", [25, 25, 19, 15]),
        (rules, "criminal pirate", [45, 45, 39, 35]),
        (rules, "samurai", [60, 60, 54, 50]),
    ] {
        let thresholds = [0, 3, 5, 7].map(|will| {
            let bout = Bout::with(rules, &format!("a ally {tags} will={will}; b"));
            morale::flee_threshold::<()>(bout.scene(), bout.who("a")).unwrap().value
        });
        assert_eq!(thresholds, by_will, "{tags}");
    }
}

#[test]
fn the_chance_to_hit() {
    for (attacker, target, chance) in [
        ("", "", 60),
        ("instinct=8", "instinct=2", 84),
        ("", "ENGAGED", 65),
        ("", "ranged", 50),
        ("", "EXPOSED", 80),
        ("", "OFF_BALANCE", 70),
        ("", "FLEEING", 70),
        ("", "GUARDED", 60),
        ("OFF_BALANCE", "", 45),
        ("ENGAGED EXPOSED", "", 60),
        ("", "caster EXPOSED", 70),
        ("instinct=20", "", 95),
        ("", "instinct=30", 5),
        // Clamped once, after all terms.
        ("instinct=14 OFF_BALANCE", "", 90),
        ("", "instinct=25 EXPOSED", 20),
    ] {
        let bout = Bout::new(&format!("a ally {attacker}; b {target}"));
        assert_eq!(bout.chance("attack b"), chance, "{attacker} on {target}");
    }
}

#[test]
fn the_chance_to_disengage() {
    for (cast, chance) in [
        ("a ally; c ally; b", 71),
        ("a ally instinct=2 will=6; c ally; b", 62),
        ("a ally ENGAGED; c ally; b", 56),
        ("a ally ranged; c ally; b", 86),
        ("a ally; b", 61),
        ("a ally instinct=20; b", 90),
        ("a ally @gate; c ally @gate; b @gate", 71 - 25),
        ("a ally @gate instinct=0 will=0; b @gate", 5),
    ] {
        let exit = if cast.contains("@gate") { "disengage yard" } else { "disengage road" };
        assert_eq!(Bout::new(cast).chance(exit), chance, "{cast}");
    }
}

#[test]
fn the_chance_to_reposition() {
    for (cast, action, chance) in [
        ("a ally; b", "reposition b", 70),
        ("a ally instinct=2; b", "reposition", 55),
        ("a ally ENGAGED; b", "reposition b", 60),
        ("a ally ranged; b", "reposition b", 80),
        ("a ally @gate; b @gate", "reposition b", 45),
        ("a ally OFF_BALANCE; b", "reposition", 50),
        ("a ally; b GUARDED", "reposition b", 85),
        ("a ally; b GUARDED", "reposition", 70),
        ("a ally; b; c GUARDED", "reposition b", 70),
        ("a ally instinct=10; b", "reposition b", 90),
        ("a ally @gate instinct=0 OFF_BALANCE; b @gate", "reposition b", 10),
    ] {
        assert_eq!(Bout::new(cast).chance(action), chance, "{cast}: {action}");
    }
}

#[test]
fn exit_quality() {
    for (others, exit, quality) in [
        ("c ally @road", "road", 15),
        ("c", "road", 10),
        ("c", "wood", 10),
        ("c @road", "road", 5),
        ("c @road side=third", "road", 5),
        ("c @road; d ally @road", "road", 10),
        ("c", "gate", 5),
        ("c ally @gate", "gate", 10),
        ("c @gate", "gate", 0),
    ] {
        let bout = Bout::new(&format!("a ally; b; {others}"));
        let found = crate::formula::places::exit_quality::<()>(
            bout.scene(),
            bout.who("a"),
            bout.zone(exit),
        );
        assert_eq!(found.value, quality, "{exit} with {others}");
    }
}

#[test]
fn cover_takes_three_fifths_off_an_attack_up_to_10() {
    for (others, penalty) in [
        ("c role:bodyguard", 9),
        ("c role:sentinel", 9),
        ("c role:brute", 4),
        ("c role:elite", 4),
        ("c role:coward", 1),
        ("c role:backliner", 1),
        ("c", 3),
        ("c bodyguard", 3),
        ("c role:brute; d role:coward", 6),
        ("c role:bodyguard; d", 10),
        ("c role:bodyguard FLEEING", 0),
        ("c role:bodyguard @road", 0),
        ("c role:bodyguard side=third", 0),
    ] {
        let bout = Bout::new(&format!("a ally; b role:sentinel; {others}"));
        assert_eq!(bout.score("a", "attack b"), Some(66 - penalty), "{others}");
    }
}

/// What tags add to each intent, and then the morale below which they lean toward leaving.
fn bias(rules: &str, tags: &str) -> [i32; 9] {
    let lift = |morale: i32, intent: &str| {
        let [with, without] = [tags, ""].map(|tags| {
            let cast = format!("a ally {tags} morale={morale}; p player hp=5; b ranged FLEEING");
            Bout::with(rules, &cast).score("a", intent).unwrap()
        });
        with - without
    };
    let intents = "attack b,pressure b,finish b,guard,brace,disengage,reposition b,protect";
    let mut row: Vec<_> = intents.split(',').map(|intent| lift(100, intent)).collect();
    row.push(30 + (lift(0, "disengage") - lift(100, "disengage")) / 2);
    row.try_into().unwrap()
}

#[test]
fn the_bias_table() {
    for (tag, row) in [
        ("zombie", [25, 0, 0, -25, -20, -25, -15, -20, 0]),
        ("undead", [15, 0, 0, -10, -5, -20, -10, 0, 5]),
        ("feral", [20, 0, 15, -20, -20, -15, 5, -15, 5]),
        ("samurai", [5, 0, 0, 15, 15, -10, -5, 10, 15]),
        ("criminal", [-5, 0, 0, 5, -5, 15, 10, 0, 45]),
        ("pirate", [10, 15, 10, 0, -5, -5, 10, -5, 30]),
        ("assassin", [5, 10, 20, -10, -15, 10, 15, 0, 30]),
        ("role:bodyguard", [-2, 0, 0, 4, 0, -3, 0, 5, 30]),
        ("role:brute", [5, 0, 3, -2, 0, -3, 0, 0, 15]),
        ("role:elite", [2, 2, 2, 2, 0, 0, 0, 0, 15]),
        ("role:skirmisher", [2, 5, 0, -3, 0, 3, 0, 0, 30]),
        ("role:backliner", [-2, 0, 0, 3, 0, 5, 0, 2, 30]),
        ("role:minion", [3, 3, 0, -5, 0, -3, 0, -3, 40]),
        ("role:coward", [-3, 0, -3, 2, 0, 8, 0, 0, 50]),
        ("role:sentinel", [0, 0, 0, 0, 0, 0, 0, 0, 30]),
    ] {
        assert_eq!(bias("", tag), row, "{tag}");
    }
}

#[test]
fn one_bias_counts_with_roles_last_and_a_pack_replaces_it_whole() {
    assert_eq!(bias("", "role:brute tall pirate zombie"), bias("", "pirate"));
    assert_eq!(bias("", "role:sentinel role:coward role:brute"), bias("", "role:coward"));
    let rules = "packBiases: [{ tag: zombie, modifiers: { guard: 7 } }, \
        { tag: monk, modifiers: { finish: -9, protect: 4 }, moraleFleeThreshold: 10 }]";
    assert_eq!(bias(rules, "zombie"), [0, 0, 0, 7, 0, 0, 0, 0, 30]);
    assert_eq!(bias(rules, "monk zombie"), [0, 0, -9, 0, 0, 0, 0, 4, 10]);
}
