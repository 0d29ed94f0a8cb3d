//! The stand-ins for a person, and the AI's use of abilities that it has never seen.

use super::harness::{BENCHMARK, Bout, encounter};
use crate::ai::{self, Stop};
use crate::engine::{Event, Fight, Outcome};
use crate::model::{Action, Controls, Player, Policy};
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
