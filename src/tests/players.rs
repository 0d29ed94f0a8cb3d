//! The stand-ins for a person, and the AI's use of abilities that it has never seen.

use super::harness::{BENCHMARK, Bout, MAP, encounter, pack};
use crate::ai::{self, Stop};
use crate::engine::{Event, Fight, Outcome};
use crate::model::{Action, Controls, Player, Policy, State, Who};
use std::sync::Arc;

const STATUSES: &str = "statuses:
  - { id: stunned, duration: 2, forbids: [all] }
  - { id: poisoned, duration: 3, triggers: [{ when: turn-start, effects: [{ damage: 3 }] }] }
  - { id: warded, absorbs: true }
  - { id: keen, duration: 4, modifiers: { hitChance: 20, damageDealt: 3 } }
  - { id: cursed, duration: 4, modifiers: { hitChance: -40 } }
  - { id: charging, duration: 1, forbids: [all], triggers: [{ when: expire, effects: [{ damage: 7, to: enemies }] }] }
  - { id: thorns, duration: 5, triggers: [{ when: struck, effects: [{ damage: 6, to: other }] }] }
  - { id: defiant, duration: 3, threat: 1, modifiers: { damageTaken: -2 } }
  - { id: idle, duration: 3 }
  - { id: gathering, duration: 2, forbids: [all], triggers: [{ when: expire, effects: [{ damage: 8, to: enemies }] }] }
  - { id: asleep, duration: 5, forbids: [all], triggers: [{ when: take-damage, effects: [{ remove: asleep, to: self }] }] }
  - { id: blighted, duration: 3, modifiers: { healingTaken: -value } }
  - { id: sheltered, duration: 2, covered: true }
";

fn party(policy: Policy) -> Player {
    Player { policy, controls: Controls::Party }
}

/// The victories and the uses of abilities in so many fights.
fn play(yaml: &str, player: Player, fights: u64) -> (i32, usize) {
    let (encounter, mut wins, mut events) = (Arc::new(encounter(yaml)), 0, Vec::<Event<()>>::new());
    for seed in 0..fights {
        let mut fight = Fight::new(encounter.clone(), seed);
        let outcome = ai::play_out(&mut fight, player, &mut events, &Stop::default());
        wins += i32::from(outcome.unwrap() == Outcome::Victory);
    }
    let is_use =
        |event: &&Event<()>| matches!(event, Event::Action { action: Action::Use { .. }, .. });
    (wins, events.iter().filter(is_use).count())
}

/// The benchmark, in which one combatant has this ability and perhaps a tactic for it.
fn with_ability(who: &str, ability: &str, tactic: Option<&str>) -> String {
    let tactics = tactic.map(|tactic| format!("tactics: [{{ do: x, {tactic} }}], "));
    let lists = format!(
        "{STATUSES}abilities: [{{ id: x, {ability} }}]\nentities:\n  - {{ id: imp, maxHp: 10 }}"
    );
    let own = format!("id: {who}, abilities: [x], {}", tactics.unwrap_or_default());
    BENCHMARK.replace("entities:", &lists).replace(&format!("id: {who}, "), &own)
}

#[test]
fn the_ai_gets_most_of_what_a_tactic_gets_from_an_ability() {
    const WEAKEST: &str = "pick: { lowest: target.hp }";
    const STRONGEST: &str = "pick: { highest: target.vigor }";
    const ALWAYS: &str = "if: tick";
    let wins = |yaml: &str| play(yaml, Player::AI, 500).0;
    let without = wins(BENCHMARK);
    let compare = |who, ability: &str, tactic| {
        let [own, scripted] =
            [None, Some(tactic)].map(|tactic| wins(&with_ability(who, ability, tactic)) - without);
        assert!(own > 25 && own * 10 > scripted * 6, "{ability}: {own} against {scripted}");
    };
    for (ability, tactic) in [
        (
            "target: [self, ally], cooldown: 1, effects: [{ heal: 10 }]",
            "if: target.hpRatio < 0.6, pick: { lowest: target.hp }",
        ),
        ("target: enemies, cooldown: 2, effects: [{ damage: 2d4 }]", ALWAYS),
        ("target: enemy, cooldown: 1, effects: [{ apply: stunned }]", STRONGEST),
        ("target: enemy, effects: [{ apply: poisoned }]", "if: 'not has(target, \"poisoned\")'"),
        ("target: [self, ally], cooldown: 1, effects: [{ apply: warded, stacks: 10 }]", WEAKEST),
        ("target: [self, allies], uses: 1, effects: [{ apply: keen }]", ALWAYS),
        ("target: enemy, cooldown: 1, effects: [{ apply: cursed }]", STRONGEST),
        ("target: self, cooldown: 2, effects: [{ summon: imp, limit: 2 }]", ALWAYS),
        ("target: self, cooldown: 2, effects: [{ apply: charging }]", ALWAYS),
        ("target: self, cooldown: 3, effects: [{ apply: gathering }]", ALWAYS),
    ] {
        compare("sage", ability, tactic);
    }
    compare("shield", "target: self, cooldown: 3, effects: [{ apply: defiant }]", ALWAYS);
    compare("shield", "target: self, cooldown: 4, effects: [{ apply: thorns }]", ALWAYS);
}

#[test]
fn an_ability_that_does_nothing_or_helps_the_enemy_is_never_used() {
    for ability in [
        "target: enemy, effects: [{ apply: idle }]",
        "target: self, free: true, effects: [{ say: Hah }]",
        "target: enemy, free: true, effects: [{ heal: 5 }, { apply: keen }]",
        "target: enemies, effects: [{ apply: warded, stacks: 5 }]",
        "target: ally, free: true, effects: [{ damage: 2 }]",
        "target: enemy, effects: [{ attack: { damage: base - 1 } }]",
        "target: enemy, effects: [{ apply: stunned }, { remove: stunned }]",
        "target: enemy, free: true, effects: [{ apply: blighted }]",
        "target: enemy, free: true, effects: [{ apply: sheltered }]",
    ] {
        for (who, player) in
            [("ogre", Player::AI), ("sage", Player::AI), ("sage", party(Policy::Skilled))]
        {
            assert_eq!(
                play(&with_ability(who, ability, None), player, 40).1,
                0,
                "{who}: {ability}"
            );
        }
    }
}

#[test]
fn a_skilled_party_wins_the_benchmark_and_an_expert_does_no_worse() {
    assert!(play(BENCHMARK, party(Policy::Skilled), 1000).0 >= 960);
    let harder = BENCHMARK.replace("maxHp: 36", "maxHp: 70");
    let [skilled, expert] =
        [Policy::Skilled, Policy::Expert].map(|policy| play(&harder, party(policy), 20).0);
    assert!(expert >= skilled - 2, "{expert} against {skilled}");
}

#[test]
fn skilled_does_what_a_sensible_person_would() {
    let choice = |cast: &str| {
        let bout = Bout::new(cast);
        (bout.fight.suggestion_of(party(Policy::Skilled)).unwrap(), bout)
    };
    let (action, bout) = choice("a player; big vigor=7 maxHp=40; weak hp=3");
    assert_eq!(action, Action::Attack { target: bout.who("weak") }, "it finishes a kill");

    let (action, _) = choice("a ally vigor=2; p player hp=4 vigor=8; c ally vigor=8; b maxHp=60");
    assert!(matches!(action, Action::Guard | Action::Brace), "it guards a player about to fall");

    let (action, _) = choice("a player; c ally @wood; b @road hold=true; d @road hold=true");
    assert_eq!(action, Action::Guard, "it waits for its companion");

    let burning = "zones: [{ id: yard, neighbors: [road], triggers: [{ when: turn-end, effects: [{ damage: 2 }] }] }, { id: road }, { id: pit }]";
    let bout = Bout::on(burning, "a player; b @pit");
    let action = bout.fight.suggestion_of(party(Policy::Skilled));
    assert_eq!(action, Some(Action::Move { to: bout.zone("road") }), "it steps out of a fire");
}

/// What `skilled` does as the first of a cast.
fn choice_in(rules: &str, map: &str, cast: &str) -> (Action, Bout) {
    let fight = Fight::new(encounter(&pack(rules, map, cast)), 0);
    let fight = fight.on_turn_of(Who::at(0)).unwrap();
    (fight.suggestion_of(party(Policy::Skilled)).unwrap(), Bout { fight, events: Vec::new() })
}

#[test]
fn skilled_fells_a_quarrys_helpers_first_unless_time_is_short() {
    // For each of its HP the imp deals ten times as much as the boss.
    let (slay, late) = ("victory: { Slay: 'fallen(\"boss\") > 0' }", "defeat: { Late: tick > 9 }");
    for (keys, hp, target) in [
        (slay.to_owned(), 200, "imp"),
        (slay.to_owned(), 5, "boss"),
        (format!("{slay}, {late}"), 60, "boss"),
    ] {
        let cast = format!("a ally; boss maxHp=200 hp={hp}; imp maxHp=20");
        let (action, bout) = choice_in("", &format!("{MAP}, {keys}"), &cast);
        assert_eq!(action, Action::Attack { target: bout.who(target) }, "{keys} at {hp} HP");
    }
}

#[test]
fn skilled_breaks_a_wind_up_if_its_blow_is_hard_enough() {
    let rules = "statuses: [{ id: chant, duration: 1, triggers: [
        { when: take-damage, if: amount >= 7, effects: [{ remove: chant, to: self }] },
        { when: expire, effects: [{ damage: 9, to: enemies }] }] }]";
    for (vigor, target) in [(7, "chanter"), (6, "weak")] {
        let cast =
            format!("a ally vigor={vigor}; chanter maxHp=40 | statuses: [chant]; weak hp=12");
        let (action, bout) = choice_in(rules, MAP, &cast);
        assert_eq!(action, Action::Attack { target: bout.who(target) }, "with vigor {vigor}");
    }
}

#[test]
fn a_status_that_ends_itself_counts_only_while_it_would_last() {
    // A turn spent on making one blow three quarters harder is a loss. For the rest of the fight it is a gain.
    let ends = "triggers: [{ when: attack-hit, effects: [{ remove: keen, to: self }] },
        { when: attack-miss, effects: [{ remove: keen, to: self }] }]";
    for (triggers, is_used) in [("triggers: []", true), (ends, false)] {
        let rules = format!(
            "statuses: [{{ id: keen, modifiers: {{ damageDealt: value * 3 / 4 }}, {triggers} }}]
abilities: [{{ id: x, target: self, effects: [{{ apply: keen }}] }}]"
        );
        let (action, _) =
            choice_in(&rules, MAP, "a ally vigor=8 maxHp=60 | abilities: [x]; b maxHp=99");
        assert_eq!(action.ability().is_some(), is_used, "{triggers}");
    }

    let rules = format!(
        "{STATUSES}abilities: [{{ id: x, target: enemy, effects: [{{ apply: asleep }}, {{ damage: 1 }}] }}]"
    );
    let (action, _) = choice_in(&rules, MAP, "a ally | abilities: [x]; b maxHp=99");
    assert_eq!(action.ability(), None, "the dart wakes its own sleeper");
}

#[test]
fn a_weak_fighter_with_a_spell_that_reaches_stays_out_of_the_melee() {
    let rules =
        "abilities: [{ id: spark, target: enemy, reach: adjacent, effects: [{ damage: 2 }] },
        { id: nova, target: enemies, cost: { mana: 1 }, effects: [{ damage: 20 }] }]";
    let cast =
        "a ally vigor=2 mana=0 | abilities: [spark, nova]; c ally @road; b @road count=3 maxHp=40";
    assert!(matches!(choice_in(rules, MAP, cast).0, Action::Use { .. }));
}

#[test]
fn an_archer_does_not_walk_up_to_an_enemy_because_it_guards() {
    let rules =
        "abilities: [{ id: shoot, target: enemy, reach: adjacent, effects: [{ attack: {} }] }]";
    let cast = "a ally vigor=7 | abilities: [shoot]; c ally @road; b @road will=9 maxHp=99 GUARDED";
    let (action, bout) = choice_in(rules, MAP, cast);
    assert!(bout.scene()[bout.who("b")].is(State::Guarded));
    assert!(action.ability().is_some(), "{action:?}");
}

#[test]
fn skilled_goes_after_a_quarry_that_would_escape() {
    let map = format!("{MAP}, victory: {{ Slay: 'fallen(\"boss\") > 0' }}");
    let (action, bout) = choice_in("", &map, "a ally; boss @road morale=1 FLEEING; imp @gate");
    assert_eq!(action, Action::Move { to: bout.zone("road") });
}
