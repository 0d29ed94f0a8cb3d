//! Formula overrides: the expression language, what each one replaces, faults and closures.

use super::harness::{Bout, MAP, encounter, pack};
use crate::engine::ActError;
use crate::formula::{Terms, attack};
use crate::model::{Encounter, FormulaKind};

const CAST: &str = "a ally role:brute vigor=7 hp=14 morale=49 ki=3 sea-legs=4 GUARDED; \
    f ally; b ranged instinct=2 will=9 maxHp=49 hp=1; c; d side=third; far @road";

#[track_caller]
fn assert_values(cases: &[(&str, i32)]) {
    for &(expression, value) in cases {
        let mut bout = Bout::with(
            &format!("formulas: {{ hitChance: {{ it: '{expression}', base: 50 }} }}"),
            CAST,
        );
        bout.next_tick();
        let sum =
            attack::hit::<Terms>(bout.scene(), attack::Strike::plain(bout.who("a"), bout.who("b")))
                .unwrap();
        assert_eq!(sum.terms[0].value, value, "{expression}");
    }
}

#[test]
fn operators_and_their_precedence() {
    assert_values(&[
        ("2 + 3 * 4", 14),
        ("(2 + 3) * 4", 20),
        ("10 - 4 - 3", 3),
        ("100 / 10 / 5", 2),
        ("7 / 2 * 2", 7),
        ("1 + 17 % 5 * 2", 5),
        ("-2 * -3 - -1", 7),
        ("-2 + 5", 3),
        ("(1 < 2) + (2 < 2) * 10", 1),
        ("(2 <= 2) + (3 <= 2) * 10", 1),
        ("(3 > 2) + (2 > 2) * 10", 1),
        ("(2 >= 2) + (1 >= 2) * 10", 1),
        ("(2 == 2) + (1 == 2) * 10", 1),
        ("(1 != 2) + (2 != 2) * 10", 1),
        ("1 + 1 == 2 * 1", 1),
        ("1 or 0 and 0", 1),
        ("0 and 0 or 1", 1),
        ("not 0 and 0", 0),
        ("not 1 == 2", 1),
        ("1 < 2 and 3 < 2", 0),
    ]);
}

#[test]
fn functions() {
    assert_values(&[
        ("floor(2.9) * 10", 20),
        ("floor(-2.1) * 10", -30),
        ("ceil(2.1)", 3),
        ("ceil(-2.9)", -2),
        ("round(2.5)", 3),
        ("round(2.4) * 10", 20),
        ("round(-7.5)", -7),
        ("min(4, 2, 3)", 2),
        ("max(4, 9, 3)", 9),
        ("clamp(50, 1, 9)", 9),
        ("clamp(-50, 1, 9)", 1),
        ("clamp(5, 1, 9)", 5),
        ("if(2 > 1, 7, 8)", 7),
        ("if(0, 7, 8)", 8),
        // What is not needed is not worked out, so a test can guard a division.
        ("if(0, 1 / 0, 8)", 8),
        ("0 and 1 / 0", 0),
        ("1 or 1 / 0", 1),
    ]);
}

#[test]
fn inputs() {
    assert_values(&[
        ("attacker.vigor", 7),
        ("target.instinct * 10 + target.will", 29),
        ("attacker.hp * 100 + attacker.maxHp", 1420),
        ("attacker.hpRatio * 100", 70),
        ("attacker.morale", 49),
        ("attacker.ki", 3),
        ("target.ki", 0),
        (r#"attacker["sea-legs"]"#, 4),
        ("attacker.allies * 10 + attacker.enemies", 13),
        ("tick", 2),
        (r#"has(attacker, "Role:Brute") + has(target, "role:brute") * 10"#, 1),
        (r#"has(target, "backline") + has(attacker, "BACKLINE") * 10"#, 1),
        (r#"has(attacker, "guarded")"#, 1),
    ]);
}

#[test]
fn labels_are_also_ids_sides_and_zones() {
    assert_values(&[
        (r#"has(target, "b") + has(attacker, "b") * 10"#, 1),
        (r#"has(attacker, "Party") + has(target, "party") * 10"#, 1),
        (r#"has(attacker, "yard") + has(attacker, "road") * 10"#, 1),
        ("count()", 6),
        (r#"count("enemy") * 10 + count("enemy", "road")"#, 31),
        (r#"count("ally", "guarded")"#, 1),
        (r#"allies(attacker, "party") * 10 + enemies(attacker, "enemy")"#, 12),
        (r#"enemies(attacker, "ranged") * 10 + allies(target, "ranged")"#, 10),
        ("allies(attacker) * 10 + enemies(attacker)", 13),
        (r#"fallen("enemy") + escaped("enemy")"#, 0),
    ]);
}

#[test]
fn the_fallen_are_counted_apart() {
    let rules = r#"formulas: { hitChance: '50 + fallen("enemy") * 10 + count("enemy")' }"#;
    let mut bout = Bout::with(rules, "a ally; b hp=1; c");
    bout.play("a attack b", "hit+52");
    let sum =
        attack::hit::<Terms>(bout.scene(), attack::Strike::plain(bout.who("a"), bout.who("c")))
            .unwrap();
    assert_eq!(sum.terms[0].value, 61);
}

#[test]
fn a_param_is_folded_and_still_shown() {
    let rules = "params: { aim: 30 }\nformulas: { hitChance: params.aim * 2 + attacker.will }";
    let bout = Bout::with(rules, "a ally; b");
    let sum =
        attack::hit::<Terms>(bout.scene(), attack::Strike::plain(bout.who("a"), bout.who("b")))
            .unwrap();
    let detail = "params.aim * 2 + attacker.will, where params.aim = 30, attacker.will = 3";
    assert_eq!((sum.value, &*sum.terms[0].detail), (63, detail));
}

#[test]
fn decimals_work_as_on_paper() {
    assert_values(&[
        ("floor((0.7 - 1) * 20)", -6),
        ("floor((attacker.hpRatio - 1) * 20)", -6),
        ("floor(49 / 49)", 1),
        ("floor(attacker.morale / 49)", 1),
        ("floor(48 / 49)", 0),
        ("target.hpRatio * 49", 1),
        ("0.29 * 100", 29),
        ("ceil(0.07 * 100)", 7),
        ("round(1.005 * 100)", 101),
        ("0.1 + 0.2 == 0.3", 1),
        ("0.1 + 0.2 > 0.3", 0),
        ("(attacker.morale - 50) * 0.15", -1),
        ("0.999999", 0),
    ]);
}

#[test]
fn each_named_term_is_floored_and_shown_by_itself() {
    let rules = "formulas: { hitChance: { base: 40.9, luck: 0.9, doubt: -0.5 } }";
    let bout = Bout::with(rules, "a ally; b");
    let sum =
        attack::hit::<Terms>(bout.scene(), attack::Strike::plain(bout.who("a"), bout.who("b")))
            .unwrap();
    let terms: Vec<_> = sum.terms.iter().map(|term| (&*term.name, term.value)).collect();
    assert_eq!((sum.value, terms), (39, vec![("base", 40), ("luck", 0), ("doubt", -1)]));
}

#[test]
fn an_override_replaces_the_base_and_leaves_modifiers_and_clamps() {
    let (duel, screened) = ("a ally; b", "a; b player; g ally role:coward hp=1 OFF_BALANCE");
    let protected = "a; b player; g ally bodyguard";
    for (formula, cast, action, rolls) in [
        ("hitChance: 40", "a ally instinct=9; b", "attack b", "hit-40"),
        ("hitChance: 40", "a ally OFF_BALANCE; b EXPOSED", "attack b", "hit-45"),
        ("hitChance: 400", duel, "attack b", "hit-95"),
        ("hitChance: -400", duel, "attack b", "hit-5"),
        ("disengageChance: actor.vigor * 10", duel, "disengage road", "disengage-40"),
        ("disengageChance: 50", "a ally @gate; b @gate", "disengage yard", "disengage-15"),
        ("disengageChance: 400", duel, "disengage road", "disengage-90"),
        ("repositionChance: 30", "a ally ranged; b GUARDED", "reposition b", "reposition-55"),
        ("repositionChance: 0", duel, "reposition", "reposition-10"),
        ("interceptChance: 50", screened, "attack b", "hit+ intercept-50"),
        ("interceptChance: target.hp + ally.hp * 2", screened, "attack b", "hit+ intercept-22"),
        ("interceptChance: 50", protected, "attack b", "hit+ intercept-65"),
        ("interceptChance: 80", protected, "attack b", "hit+ intercept-90"),
        // One clamp, where the built-in formula has two.
        ("interceptChance: -5", protected, "attack b", "hit+ intercept-10"),
        ("interceptChance: 50", "a; b player; g ally FLEEING", "attack b", "hit+"),
    ] {
        let mut bout = Bout::with(&format!("formulas: {{ {formula} }}"), cast);
        bout.play(&format!("a {action}"), rolls);
    }
}

#[test]
fn a_damage_override_replaces_vigor_in_the_blow_alone() {
    for (formula, cast, rolls, told) in [
        ("10", "a ally; b; c", "hit+", "damage b 10"),
        ("10", "a ally ranged; b EXPOSED", "hit+", "damage b 13"),
        ("-10", "a ally; b", "hit+", "damage b 1"),
        ("30", "a ally; b GUARDED; c", "hit+ counter-", "damage b 15"),
        ("target.will", "a; b player will=8; g ally", "hit+ intercept+", "damage g 8"),
    ] {
        let mut bout = Bout::with(&format!("formulas: {{ damage: {formula} }}"), cast);
        assert_eq!(bout.play("a attack b", rolls).told("damage"), told, "{cast}");
    }
}

/// The text of the fault, which must leave the fight as it was.
fn fault(bout: &Bout, action: &str) -> String {
    let mut fight = bout.fight.clone();
    let Err(ActError::Fault(fault)) = fight.act(bout.action(action)) else { panic!("no fault") };
    assert_eq!(fight, bout.fight);
    fault.to_string()
}

#[test]
fn a_fault_names_the_formula_and_its_inputs() {
    for (formula, action, parts) in [
        (
            "hitChance: { base: 50, crowd: attacker.vigor / target.allies }",
            "attack ogre",
            ["hitChance divides by zero", "`crowd`", "attacker.vigor = 5, target.allies = 0"],
        ),
        (
            "disengageChance: 5 % actor.allies",
            "disengage road",
            ["disengageChance", "zero", "Mara"],
        ),
        ("repositionChance: 1e308 * actor.hp", "reposition", ["reposition", "finite", "hp = 20"]),
        ("hitChance: 1e12", "attack ogre", ["hitChance", "beyond", "Mara and Ogre"]),
        // A later step must not turn the trouble into a number.
        ("hitChance: 'min(1 / 0, 5)'", "attack ogre", ["hitChance", "zero", "tick 1"]),
    ] {
        let bout = Bout::with(&format!("formulas: {{ {formula} }}"), "mara ally GUARDED; ogre");
        let text = fault(&bout, action);
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
    }
}

fn plain(cast: &str) -> Encounter {
    encounter(&pack("", MAP, cast))
}

#[test]
fn a_closure_sees_the_fight_and_is_floored() {
    let mut encounter = plain("a; p player hp=9; g ally bodyguard vigor=3");
    encounter.override_formula(FormulaKind::InterceptChance, |scene, ally, target| {
        f64::from(scene[ally].stats.vigor * 10 + scene[target].hp) + 0.9
    });
    encounter.override_formula(FormulaKind::Damage, |scene, attacker, _| {
        scene.enemies(attacker).count() as f64
    });
    let mut bout = Bout::of(encounter);
    assert_eq!(bout.play("a attack p", "hit+60 intercept+54").told("damage"), "damage g 2");
}

#[test]
fn a_movement_modifier_adds_to_both_ways_of_moving_and_to_nothing_else() {
    let mut encounter = plain("a ally ki=3; b");
    encounter.set_movement_modifier(|scene, who| f64::from(scene.resource(who, "ki").unwrap() * 2));
    let bout = Bout::of(encounter);
    let chances = ["disengage road", "reposition b", "attack b"].map(|action| bout.chance(action));
    assert_eq!(chances, [67, 76, 60]);
}

#[test]
fn a_closure_that_gives_no_number_is_a_fault() {
    for value in [f64::NAN, f64::INFINITY] {
        let mut encounter = plain("a ally; b");
        encounter.override_formula(FormulaKind::HitChance, move |_, _, _| value);
        encounter.set_movement_modifier(move |_, _| value);
        let bout = Bout::of(encounter);
        assert!(fault(&bout, "attack b").contains("hitChance gives a result that is not finite"));
        assert!(fault(&bout, "reposition").contains("movement modifier"));
    }
}
