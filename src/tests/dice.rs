//! The keyed dice: fair, independent and the same for ever.

use super::harness::{BENCHMARK, Bout, MAP, encounter, pack};
use crate::engine::RollKind::{self, *};
use crate::engine::{Event, Outcome};
use crate::lab::Batch;

const CAST: &str = "a ally; w count=2";

/// Pearson's test against equal shares, at five standard deviations either way.
#[track_caller]
fn assert_even(cells: impl Iterator<Item = i32>, case: &str) {
    let mut counts = [0.0_f64; 100];
    cells.for_each(|cell| counts[cell as usize] += 1.0);
    let expected = counts.iter().sum::<f64>() / 100.0;
    let statistic: f64 = counts.iter().map(|count| (count - expected).powi(2) / expected).sum();
    assert!((statistic - 99.0).abs() < 5.0 * 198_f64.sqrt(), "{case}: {statistic}");
}

#[test]
fn every_face_is_as_likely_as_any_other() {
    let bout = Bout::new(CAST);
    assert_even((0..50_000).map(|seed| bout.die(seed, 1, "a", "a", Hit) - 1), "over seeds");
    assert_even((1..=10_000).map(|tick| bout.die(0, tick, "a", "a", Hit) - 1), "over ticks");
}

#[test]
fn neighbouring_keys_roll_independently() {
    type Key = (u64, u32, &'static str, &'static str, RollKind);
    let bout = Bout::new(CAST);
    let pairs: [(Key, Key); 8] = [
        ((0, 1, "a", "a", Hit), (1, 1, "a", "a", Hit)),
        ((0, 1, "a", "a", Hit), (0, 2, "a", "a", Hit)),
        ((0, 2, "a", "a", Hit), (1, 1, "a", "a", Hit)),
        ((0, 1, "a", "a", Hit), (0, 1, "a", "a", Breakthrough)),
        ((0, 1, "w-1", "w-1", Hit), (0, 1, "w-2", "w-2", Hit)),
        ((0, 1, "a", "w-1", Intercept), (0, 1, "a", "w-2", Intercept)),
        ((0, 1, "w-1", "a", Counter), (0, 1, "w-2", "a", Counter)),
        ((0, 1, "a", "w-1", Counter), (0, 1, "w-1", "a", Counter)),
    ];
    for (first, second) in pairs {
        let face = |seed: u64, (offset, tick, turn_of, roller, kind): Key| {
            bout.die(seed + offset, tick, turn_of, roller, kind) - 1
        };
        let faces = (0..20_000).map(|seed| (face(2 * seed, first), face(2 * seed, second)));
        let case = format!("{first:?} and {second:?}");
        assert_even(faces.clone().map(|(a, b)| a / 10 * 10 + b / 10), &case);
        assert_even(faces.map(|(a, b)| (a - b).rem_euclid(100)), &case);
    }
}

/// Saved replays rest on these: SplitMix64 over the key, with FNV-1a of the id and copy number.
#[test]
fn the_rolls_never_change() {
    let bout = Bout::new(CAST);
    let rolls = [
        bout.die(0, 1, "a", "a", Hit),
        bout.die(1, 1, "a", "a", Hit),
        bout.die(0, 2, "a", "a", Hit),
        bout.die(7, 3, "a", "w-1", Intercept),
        bout.die(7, 3, "a", "w-2", Intercept),
        bout.die(7, 3, "w-2", "a", Counter),
        bout.die(7, 3, "w-1", "w-1", Breakthrough),
        bout.die(7, 3, "a", "w-1", Stabilize),
        bout.die(42, 100, "a", "a", Disengage),
        bout.die(999_999_999_999_999, 10_000, "w-2", "w-2", Reposition),
    ];
    assert_eq!(rolls, [40, 46, 22, 25, 48, 65, 39, 69, 74, 3]);
}

#[test]
fn a_fight_rolls_the_die_of_its_seed_tick_turn_and_roller() {
    let mut kinds = Vec::new();
    for seed in 0..20 {
        let mut bout = Bout::seeded(encounter(BENCHMARK), seed);
        while let Some(action) = bout.fight.suggestion() {
            let (tick, actor) = (bout.scene().tick(), bout.actor().to_owned());
            for event in bout.fight.act(action).unwrap() {
                if let Event::Roll { kind, roller, roll, .. } = event {
                    assert_eq!(roll, bout.die(seed, tick, &actor, bout.id(roller), kind));
                    kinds.push(kind);
                }
            }
        }
    }
    assert!([Hit, Intercept, Counter].iter().all(|kind| kinds.contains(kind)));
}

#[test]
fn luck_follows_the_entity_and_its_copy_number_and_not_the_list() {
    let story = |cast: &str, seed| {
        Bout::seeded(encounter(&pack("", MAP, cast)), seed)
            .played_out()
            .told("roll damage defeated")
    };
    for seed in 0..20 {
        let plain = story("a player; w; x @pit", seed);
        assert!(plain.contains("roll hit"));
        assert_eq!(story("y @pit count=3; w; a player", seed), plain);
    }
    let (lone, several) = (Bout::new("w; a ally"), Bout::new(CAST));
    for seed in 0..20 {
        assert_eq!(lone.die(seed, 1, "w", "a", Hit), several.die(seed, 1, "w-1", "a", Hit));
    }
}

#[test]
fn a_mirror_match_is_even() {
    for cast in ["a side=red; b side=blue", "a side=red count=3; b side=blue count=3"] {
        let tally = Batch::of(10_000).simulate(&encounter(&pack("", MAP, cast)).into()).unwrap();
        let [won, lost] = [Outcome::Victory, Outcome::Defeat].map(|end| tally.outcome(end).hits);
        // The difference has a standard deviation of 100.
        assert!(won + lost > 9_000 && won.abs_diff(lost) < 400, "{cast}: {won} to {lost}");
    }
}

#[test]
fn content_that_nobody_has_changes_no_dice() {
    let story = |more: &str, seed| {
        let yaml = pack(&format!("formulas: {{ damage: 2d6 }}\n{more}"), MAP, "a player; w");
        Bout::seeded(encounter(&yaml), seed).played_out().told("damage")
    };
    for seed in 0..5 {
        assert_eq!(story("statuses: [{ id: unused, threat: 1 }]", seed), story("", seed));
    }
}
