//! The designer's live edits.

use super::harness::{Bout, MAP, NO_ENGAGEMENT, encounter, pack};
use crate::engine::{Change, Edit, EditError, Event, Outcome};
use crate::model::State::*;
use crate::model::{ResourceId, Stat, ZoneTag};

/// An edit may sort the turns anew, so these casts set their order by instinct.
fn bout(cast: &str) -> Bout {
    Bout::seeded(encounter(&pack("", MAP, cast)), 0)
}

fn tags(words: &str) -> Change {
    Change::Tags { tags: words.split_whitespace().map(String::from).collect() }
}

#[test]
fn numbers_change_at_once_and_take_no_turn() {
    let mut bout = bout("a ally instinct=6 ki=1; b");
    for change in [
        Change::MaxHp { value: 40 },
        Change::Hp { value: 30 },
        Change::Morale { value: 5 },
        Change::Stat { stat: Stat::Instinct, value: 9 },
        Change::Resource { resource: ResourceId::at(0), value: 7 },
    ] {
        bout.change("a", change).unwrap();
        assert!(matches!(bout.events[..], [Event::Edit { .. }]));
    }
    let a = bout["a"];
    assert_eq!((a.hp, a.max_hp, a.morale, bout.holds("a", "ki")), (30, 40, 5, Some(7)));
    assert_eq!((bout.actor(), bout.chance("attack b")), ("a", 80));
    bout.change("a", Change::MaxHp { value: 10 }).unwrap();
    assert_eq!(bout["a"].hp, 10);
}

#[test]
fn new_tags_reach_states_odds_and_the_ai() {
    let mut bout = bout("a ally instinct=6; b; c");
    bout.change("b", tags("ranged")).unwrap();
    bout.change("c", tags("bodyguard role:sentinel")).unwrap();
    assert_eq!(bout.states("b"), "PROTECTED BACKLINE");
    assert_eq!((bout.chance("attack b"), bout.score("a", "attack b")), (55, Some(57)));
    bout.change("c", tags("")).unwrap();
    assert_eq!((&*bout.states("b"), bout.score("a", "attack b")), ("BACKLINE", Some(63)));
}

#[test]
fn edited_tags_match_in_any_letter_case() {
    let mut bout = bout("a ally; b");
    bout.change("b", tags("Ranged")).unwrap();
    assert!(bout["b"].is(Backline));
}

#[test]
fn states_can_be_given_and_taken() {
    let mut bout = bout("a ally instinct=6; b ranged; c");
    bout.change("c", Change::State { state: Fleeing, on: true }).unwrap();
    assert_eq!((bout.lasts_until("c", Fleeing), bout.score("a", "attack b")), (3, Some(66)));
    for (on, states) in [(true, "ENGAGED"), (false, "BACKLINE")] {
        bout.change("b", Change::State { state: Engaged, on }).unwrap();
        assert_eq!(bout.states("b"), states);
    }
}

#[test]
fn placing_a_combatant_settles_both_zones_and_springs_no_ambush() {
    let mut bout = bout("a ally ENGAGED; f ally; b ENGAGED @wood; c @wood");
    bout.change("a", Change::Zone { zone: bout.zone("wood") }).unwrap();
    assert_eq!([bout.states("a"), bout.states("f")], ["ISOLATED"; 2]);
    bout.change("a", Change::Zone { zone: bout.zone("gate") }).unwrap();
    assert_eq!([bout.states("a"), bout.states("b")], ["ENGAGED ISOLATED", ""]);
}

#[test]
fn zone_tags_can_be_toggled() {
    let mut bout = bout("a ally ranged instinct=6; b @road");
    let (yard, road) = (bout.zone("yard"), bout.zone("road"));
    for (on, states) in [(true, "ENGAGED ISOLATED"), (false, "BACKLINE ISOLATED")] {
        bout.edit(Edit::ZoneTag { zone: yard, tag: ZoneTag::Chokepoint, on }).unwrap();
        assert_eq!(bout.states("a"), states);
    }
    bout.edit(Edit::ZoneTag { zone: road, tag: ZoneTag::AmbushEntry, on: true }).unwrap();
    assert_eq!(bout.play("a move road", "").told("ambush"), "ambush a");
}

#[test]
fn a_newcomer_is_a_fresh_numbered_copy_that_takes_its_turns() {
    let mut bout = bout("a ally instinct=6; b bodyguard hp=3");
    bout.edit(Edit::Add { entity: "b".into(), zone: bout.zone("yard") }).unwrap();
    assert_eq!((bout["b-2"].hp, &*bout.states("b")), (20, "PROTECTED"));
    assert_eq!(bout.until("b-2").scene().tick(), 1);
    assert_eq!(bout.play("b-2 attack a", "hit+")["a"].hp, 13);
}

#[test]
fn a_removal_is_no_defeat_but_passes_the_turn_and_can_end_the_fight() {
    let mut bout = bout("a ally instinct=7; b instinct=6; c");
    bout.wait();
    bout.change("b", Change::Remove).unwrap();
    assert_eq!((bout.actor(), bout["c"].morale, &*bout.states("c")), ("c", 70, "ISOLATED"));
    assert_eq!(bout.change("b", Change::Hp { value: 1 }), Err(EditError::Gone));
    bout.change("c", Change::Remove).unwrap();
    assert_eq!(bout.fight.outcome(), Some(Outcome::Victory));
    assert_eq!(bout.edit(Edit::Force { success: None }), Err(EditError::Over));
}

#[test]
fn a_new_instinct_gives_nobody_a_second_turn_in_the_tick() {
    let mut bout = bout("a ally instinct=7; b instinct=6; c");
    bout.wait();
    bout.change("a", Change::Stat { stat: Stat::Instinct, value: 0 }).unwrap();
    let turns = [(); 5].map(|()| {
        let actor = format!("{}{}", bout.actor(), bout.scene().tick());
        bout.wait();
        actor
    });
    assert_eq!(turns, ["b1", "c1", "b2", "c2", "a2"]);
}

#[test]
fn a_forced_roll_is_the_next_one_only() {
    for (success, rolls, told) in [
        (Some(true), "intercept+", "damage g 5"),
        (Some(false), "", ""),
        (None, "hit+ intercept-", "damage p 5"),
    ] {
        let mut bout = bout("a; p player instinct=30; g ally");
        bout.edit(Edit::Force { success: Some(true) }).unwrap();
        bout.edit(Edit::Force { success }).unwrap();
        assert_eq!(bout.play("a attack p", rolls).told("damage"), told);
    }
}

#[test]
fn a_refused_edit_changes_nothing() {
    let start = bout("p player ki=0; b @gate");
    let (zone, ki) = (start.zone("yard"), ResourceId::at(0));
    let change = |id, change| Edit::Change { who: start.who(id), change };
    for (edit, error) in [
        (change("p", Change::Hp { value: 0 }), EditError::OutOfRange(1..=20)),
        (change("p", Change::Hp { value: 21 }), EditError::OutOfRange(1..=20)),
        (change("p", Change::MaxHp { value: 0 }), EditError::OutOfRange(1..=1_000_000)),
        (change("p", Change::Morale { value: 101 }), EditError::OutOfRange(0..=100)),
        (
            change("p", Change::Stat { stat: Stat::Will, value: -1 }),
            EditError::OutOfRange(0..=1000),
        ),
        (
            change("p", Change::Resource { resource: ki, value: 101 }),
            EditError::OutOfRange(0..=100),
        ),
        (change("p", Change::State { state: Isolated, on: false }), EditError::Derived(Isolated)),
        (change("b", Change::State { state: Engaged, on: false }), EditError::Derived(Engaged)),
        (change("p", tags("ally")), EditError::Player),
        (change("b", tags("player")), EditError::Player),
        (Edit::Add { entity: "p".into(), zone }, EditError::Player),
        (Edit::Add { entity: "x".into(), zone }, EditError::UnknownEntity("x".into())),
    ] {
        let mut bout = start.clone();
        assert_eq!(bout.edit(edit), Err(error));
        assert!(bout.events.is_empty() && bout.fight == start.fight);
    }
    let engage = Change::State { state: Engaged, on: true };
    let refusal = Bout::with(NO_ENGAGEMENT, "a ally; b").change("a", engage);
    assert_eq!(refusal, Err(EditError::Derived(Engaged)));
    let refusal = bout("a ally; b count=255").edit(Edit::Add { entity: "b".into(), zone });
    assert_eq!(refusal, Err(EditError::Full));
}
