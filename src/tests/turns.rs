//! Turn order, ticks and the ways that a fight ends.

use super::harness::{Bout, MAP, encounter, pack};
use crate::engine::{Outcome, Refusal};
use crate::model::{Action, Stats};
use std::collections::HashSet;

fn one_tick(bout: &mut Bout) -> String {
    let (tick, mut actors) = (bout.scene().tick(), String::new());
    while bout.scene().tick() == tick {
        actors += bout.actor();
        bout.wait();
    }
    actors
}

#[test]
fn the_defaults() {
    let bout = Bout::new("a ally; b");
    let a = bout["a"];
    assert_eq!(a.stats, Stats { vigor: 5, instinct: 5, will: 3 });
    assert_eq!((a.hp, a.max_hp, a.morale, bout.scene().tick()), (20, 20, 70, 1));
}

#[test]
fn the_highest_instinct_goes_first_and_the_seed_settles_ties_once() {
    let encounter = encounter(&pack("", MAP, "s ally instinct=1; a ally; b; c @pit; f instinct=9"));
    let orders: HashSet<_> = (0..100)
        .map(|seed| {
            let mut bout = Bout::seeded(encounter.clone(), seed);
            let first = one_tick(&mut bout);
            assert_eq!([one_tick(&mut bout), one_tick(&mut bout)], [&*first; 2]);
            first
        })
        .collect();
    let all = ["fabcs", "facbs", "fbacs", "fbcas", "fcabs", "fcbas"];
    assert_eq!(orders, all.map(String::from).into());
}

#[test]
fn the_fallen_lose_their_turn() {
    let mut bout = Bout::new("a ally; b hp=1; c");
    bout.play("a attack b", "hit+");
    assert_eq!([one_tick(&mut bout), one_tick(&mut bout)], ["c", "ac"]);
}

#[test]
fn outcomes() {
    use Outcome::*;
    for (cast, turn, outcome) in [
        ("a player; b hp=1", "a attack b", Some(Victory)),
        ("a player; b hp=1; c @pit", "a attack b", None),
        ("a player; b hp=1; c side=third", "a attack b", None),
        ("a FLEEING; p player @road", "a escape", Some(Victory)),
        ("a; b player hp=1; c ally @road", "a attack b", Some(Defeat)),
        ("a; b ally hp=1; p player @road", "a attack b", None),
        ("a player FLEEING; c ally; b @road", "a escape", Some(Retreat)),
        // Nobody of the party is left either, but a retreat is tested first.
        ("a player FLEEING; b @road", "a escape", Some(Retreat)),
        // With no player, the party is the side named so, or else the side listed first.
        ("a; b ally hp=1", "a attack b", Some(Defeat)),
        ("a; b side=third hp=1", "a attack b", Some(Victory)),
        ("b hp=1; a side=other; c side=third", "a attack b", Some(Defeat)),
        ("b hp=1; a side=other; c @road", "a attack b", None),
        ("a ally FLEEING; b @road", "a escape", Some(Defeat)),
    ] {
        let mut bout = Bout::new(cast);
        bout.play(turn, if turn.contains("attack") { "hit+" } else { "" });
        assert_eq!(bout.fight.outcome(), outcome, "{cast}");
    }
}

#[test]
fn a_deciding_action_ends_the_fight_at_once_even_in_the_last_turn_of_all() {
    let mut bout = Bout::on(&format!("{MAP}, tickLimit: 1"), "b hp=1; a player");
    assert_eq!(bout.play("a attack b", "hit+").told("end"), "end in victory");
    assert_eq!((bout.fight.actor(), bout.fight.legal_actions()), (None, vec![]));
    assert_eq!(bout.fight.check(Action::Wait), Err(Refusal::Over));
}

#[test]
fn a_stalemate_follows_the_whole_of_the_last_tick() {
    for (map, ticks) in [(format!("{MAP}, tickLimit: 3"), 3), (MAP.into(), 100)] {
        let mut bout = Bout::on(&map, "a player; b");
        (0..2 * ticks).for_each(|_| bout.wait());
        assert_eq!(bout.told("end"), "end of tick, end in stalemate");
        assert_eq!(bout.scene().tick(), ticks);
    }
}
