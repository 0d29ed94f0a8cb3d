//! Resource triggers, caps and spends.

use super::harness::Bout;

fn bout(profile: &str, cast: &str) -> Bout {
    Bout::with(&format!("resourceProfile: {{ {profile} }}"), cast)
}

fn rule(list: &str, trigger: &str, resource: &str, amount: i32) -> String {
    format!("{list}: [{{ trigger: {trigger}, resource: {resource}, amount: {amount} }}]")
}

#[test]
fn each_trigger_fires_on_its_own_combatants() {
    let turns = [
        ("a attack b", "hit-"),
        ("a attack b", "hit+"),
        ("a attack g", "hit+ counter-"),
        ("a attack r", "hit+ intercept+"),
        ("a attack weak", "hit+"),
    ];
    let cast = "a ally ki=0; f ally ki=0; b ENGAGED ki=0; g GUARDED ki=0; r ranged ki=0; \
        weak hp=1; far @road ki=0";
    for (trigger, gainers) in [
        ("attack-hit", ["", "a", "a", "a", "a"]),
        ("take-damage", ["", "b", "g", "b", ""]),
        ("guard-absorb", ["", "", "g", "", ""]),
        ("defeat-enemy", ["", "", "", "", "a"]),
        ("ally-defeated", ["", "", "", "", "b g r"]),
    ] {
        for ((turn, rolls), gainers) in turns.into_iter().zip(gainers) {
            let gains: Vec<_> =
                gainers.split_whitespace().map(|id| format!("resource {id} +2")).collect();
            let told =
                bout(&rule("gains", trigger, "ki", 2), cast).play(turn, rolls).told("resource");
            assert_eq!(told, gains.join(", "), "{trigger} on {turn} {rolls}");
        }
    }
}

#[test]
fn a_resource_stays_between_0_and_its_cap() {
    for (profile, start, end) in [
        (rule("gains", "attack-hit", "ki", 5), 98, 100),
        (rule("gains", "attack-hit", "ki", 5) + ", caps: { ki: 6 }", 3, 6),
        (rule("gains", "attack-hit", "ki", 5) + ", caps: { ki: 500 }", 98, 103),
        (rule("drains", "attack-hit", "ki", 5), 8, 3),
        (rule("drains", "attack-hit", "ki", 5), 3, 0),
    ] {
        let mut bout = bout(&profile, &format!("a ally ki={start}; b"));
        assert_eq!(bout.play("a attack b", "hit+").holds("a", "ki"), Some(end), "{profile}");
    }
}

#[test]
fn a_rule_needs_its_resource_and_its_tag() {
    let profile = "gains: [{ trigger: ally-defeated, resource: ki, amount: 2, tag: Monk }]";
    let mut bout = bout(profile, "a ally; b hp=1; both monk ki=1; tag monk; pool ki=1");
    bout.play("a attack b", "hit+");
    assert_eq!(["both", "tag", "pool"].map(|id| bout.holds(id, "ki")), [Some(3), None, Some(1)]);
}

#[test]
fn morale_from_a_defeat_trigger_is_mitigated_capped_and_checked() {
    for (list, amount, witness, told) in [
        ("drains", 5, "", "morale w -12, morale w -5"),
        ("drains", 5, "will=7", "morale w -7, morale w -3"),
        ("drains", 15, "", "morale w -12, morale w -8"),
        ("drains", 5, "criminal morale=60", "morale w -12, morale w -5, flee w"),
        ("gains", 30, "will=7", "morale w -7, morale w +18"),
    ] {
        let profile = rule(list, "ally-defeated", "morale", amount);
        let mut bout = bout(&profile, &format!("a ally morale=100; b hp=1; w {witness}"));
        assert_eq!(bout.play("a attack b", "hit+").told("morale flee"), told, "{profile}");
    }
}

#[test]
fn a_drain_on_a_defeat_uses_up_the_cap() {
    let profile = rule("drains", "ally-defeated", "morale", 5);
    let mut bout = bout(&profile, "a ally count=2; m hp=1 count=2; w");
    assert_eq!(bout.play("a-1 attack m-1", "hit+")["w"].morale, 53);
    assert_eq!(bout.play("a-2 attack m-2", "hit+")["w"].morale, 50);
}

#[test]
fn morale_from_other_triggers_is_not_mitigated_but_a_loss_is_checked() {
    for (list, attacker, told) in [
        ("drains", "will=7", "morale a -12"),
        ("drains", "morale=26", "morale a -12, flee a"),
        ("gains", "morale=1", "morale a +12"),
    ] {
        let profile = rule(list, "attack-hit", "morale", 12);
        let mut bout = bout(&profile, &format!("a ally {attacker}; b zombie morale=0"));
        assert_eq!(bout.play("a attack b", "hit+").told("morale flee"), told);
    }
}

#[test]
fn a_spend_is_paid_when_it_can_be_whatever_the_roll() {
    let profile = "spends: [\
        { action: attack, resource: ki, amount: 2, hitBonus: 10, damageBonus: 3 }, \
        { action: reposition, resource: ki, amount: 3, successBonus: 15 }, \
        { action: disengage, resource: ki, amount: 1, successBonus: 20, tag: monk }]";
    for (actor, action, rolls, left, hp) in [
        ("ki=2", "attack b", "hit+70", Some(0), 12),
        ("ki=5", "attack b", "hit-70", Some(3), 20),
        ("ki=1", "attack b", "hit+60", Some(1), 15),
        ("", "attack b", "hit+60", None, 15),
        ("ki=5", "reposition b", "reposition+85", Some(2), 20),
        ("ki=5 instinct=8", "reposition", "reposition-90", Some(2), 20),
        ("ki=5 monk", "disengage road", "disengage-81", Some(4), 20),
        ("ki=5", "disengage road", "disengage-61", Some(5), 20),
        ("ki=5 monk", "guard", "", Some(5), 20),
    ] {
        let mut bout = bout(profile, &format!("a ally {actor}; b; c monk ki=0"));
        bout.play(&format!("a {action}"), rolls);
        assert_eq!((bout.holds("a", "ki"), bout["b"].hp), (left, hp), "{actor}: {action}");
    }
}

#[test]
fn spends_are_paid_in_order_while_the_resource_lasts_and_buy_one_action() {
    let profile = "spends: [{ action: attack, resource: ki, amount: 2, hitBonus: 10 }, \
        { action: attack, resource: ki, amount: 2, hitBonus: 1 }]";
    let mut bout = bout(profile, "a ally ki=7; b");
    let left =
        ["hit-71", "hit-70", "hit-60"].map(|roll| bout.play("a attack b", roll).holds("a", "ki"));
    assert_eq!(left, [Some(3), Some(1), Some(1)]);
}

#[test]
fn morale_can_be_spent_and_spending_it_can_break_the_actor() {
    let profile = "spends: [{ action: attack, resource: morale, amount: 10, hitBonus: 5 }]";
    let mut bout = bout(profile, "a ally morale=20; b");
    let told = bout.play("a attack b", "hit+65").told("morale flee damage");
    assert_eq!(told, "morale a -10, flee a, damage b 7, morale b -12");
}
