//! Whole fights from a pack, played by the AI: every mechanic fires, and as often as it should.

use super::harness::{BENCHMARK, Bout, EXAMPLE, MAP, encounter, pack};
use crate::engine::{Event, EventKind, Outcome};
use crate::lab::Batch;

fn fights(yaml: &str, runs: u64) -> impl Iterator<Item = Bout> + use<> {
    let encounter = encounter(yaml);
    (0..runs).map(move |seed| Bout::seeded(encounter.clone(), seed).played_out())
}

#[track_caller]
fn assert_happen(yaml: &str, happenings: &[&str]) {
    let kinds = "roll intercepted defeated flee rout ambush collapse gains resource end";
    let told: Vec<_> = fights(yaml, 300).map(|bout| bout.told(kinds)).collect();
    for happening in happenings {
        assert!(told.iter().any(|fight| fight.contains(happening)), "never: {happening}");
    }
}

#[test]
fn the_core_rules_fire_in_the_benchmark() {
    assert_happen(
        BENCHMARK,
        &[
            "intercepted shield",
            "heroically",
            "roll counter",
            "roll breakthrough",
            "roll reposition",
            "roll disengage",
            "flee cutthroat",
            "rout ",
            "OFF_BALANCE",
            "ISOLATED",
            "end in victory",
            "end in defeat",
        ],
    );
}

#[test]
fn zone_entry_and_resource_rules_fire_in_the_example() {
    assert_happen(EXAMPLE, &["ambush mara", "ambush bosun", "resource mara +2", "flee deckhand"]);
    for bout in fights(EXAMPLE, 50) {
        // Nobody waits on the gangplank, so only the chokepoint can engage her before the ambush.
        let told = bout.told("gains ambush");
        assert!(told[..told.find("ambush mara").unwrap()].contains("gains mara ENGAGED"));
    }
}

#[test]
fn every_side_screens_its_own_backline() {
    let cast = "a ally; a-bow ally ranged; b; b-bow ranged; c side=third; c-bow caster side=third";
    let mut screened = Vec::new();
    for bout in fights(&pack("", MAP, cast), 300) {
        for event in &bout.events {
            if let Event::Intercepted { interceptor, target, screening: true, .. } = *event {
                screened.push(format!("{} for {}", bout.id(interceptor), bout.id(target)));
            }
        }
    }
    screened.sort();
    screened.dedup();
    assert_eq!(screened, ["a for a-bow", "b for b-bow", "c for c-bow"]);
}

#[test]
fn a_thin_line_collapses() {
    let cast = "a player instinct=8; b hp=3 ENGAGED role:bodyguard; bow ranged instinct=1";
    assert_happen(&pack("", MAP, cast), &["collapse bow"]);
}

#[test]
fn the_rarer_rules_fire_too() {
    let braces = "packBiases: [{ tag: wall, modifiers: { brace: 40 } }]";
    assert_happen(&pack(braces, MAP, "a player vigor=9; b wall @gate"), &["roll stabilize"]);
    assert_happen(&pack("", MAP, "a player morale=20; b hold=true"), &["end in retreat"]);
    assert_happen(&pack("", MAP, "a player; b @pit"), &["end in stalemate"]);
    let spend =
        "resourceProfile: { spends: [{ action: attack, resource: ki, amount: 1, hitBonus: 5 }] }";
    assert_happen(&pack(spend, MAP, "a player ki=1; b"), &["resource a -1"]);
}

/// The figures come from 200,000 fights of a separate implementation with other dice.
#[test]
fn the_benchmark_agrees_with_the_cross_check() {
    const RUNS: u64 = 50_000;
    const SAMPLE: u64 = 1_000;
    let tally = Batch::of(RUNS).simulate(&encounter(BENCHMARK).into()).unwrap();
    let assert_near = |name: &str, total: u64, mean: f64, variance: f64, rounding: f64| {
        let error = (variance * (1.0 / RUNS as f64 + 5e-6)).sqrt();
        let found = total as f64 / RUNS as f64;
        assert!((found - mean).abs() <= 3.5 * error + rounding, "{name}: {found}, not {mean}");
    };

    for (outcome, share) in [
        (Outcome::Victory, 0.6591),
        (Outcome::Defeat, 0.2100),
        (Outcome::Retreat, 0.1309),
        (Outcome::Stalemate, 0.0),
    ] {
        let fights = tally.outcome(outcome).hits;
        assert_near(&outcome.to_string(), fights, share, share * (1.0 - share), 0.00005);
    }

    // A tally keeps no spread, so that is estimated from a smaller sample.
    let sample: Vec<_> = fights(BENCHMARK, SAMPLE).collect();
    let variance = |mean: f64, measure: &dyn Fn(&Bout) -> usize| {
        sample.iter().map(|bout| (measure(bout) as f64 - mean).powi(2)).sum::<f64>() / SAMPLE as f64
    };
    let spread = variance(9.48, &|bout| bout.scene().tick() as usize);
    assert_near("ticks", tally.total_ticks(), 9.48, spread, 0.005);
    for (kind, mean, rounding) in [
        (EventKind::Action, 55.07, 0.005),
        (EventKind::Roll, 48.14, 0.005),
        (EventKind::Intercepted, 1.149, 0.0005),
        (EventKind::Defeated, 4.095, 0.0005),
        (EventKind::Flee, 1.625, 0.0005),
        (EventKind::Rout, 0.097, 0.0005),
    ] {
        let spread =
            variance(mean, &|bout| bout.events.iter().filter(|event| event.kind() == kind).count());
        assert_near(kind.into(), tally.events[kind as usize], mean, spread, rounding);
    }
    // Too rare for the sample, and so near enough to Poisson.
    assert_near("collapses", tally.events[EventKind::Collapse as usize], 0.0018, 0.0018, 0.00005);
}
