//! The parts that the batches' JSON and CSV share.

use crate::lab::{Batch, Paired, Rate};
use crate::model::{Controls, Policy};
use crate::replay::Setup;
use indexmap::IndexMap;
use serde::Serialize;
use strum::VariantArray;

/// What was played, followed by the results' own fields.
#[derive(Serialize)]
pub struct About<'a, T> {
    pack: &'a str,
    encounter: &'a str,
    runs: u64,
    seed: u64,
    player: Policy,
    controls: Controls,
    #[serde(flatten)]
    results: T,
}

pub fn about<'a, T>(setup: &'a Setup, batch: &Batch, runs: u64, results: T) -> About<'a, T> {
    About {
        pack: setup.pack.name(),
        encounter: &setup.encounter.id,
        runs,
        seed: batch.seed,
        player: batch.player.policy,
        controls: batch.player.controls,
        results,
    }
}

/// A rate and its interval.
#[derive(Clone, Copy, Serialize)]
pub struct Percent {
    pub percent: f64,
    pub low: f64,
    pub high: f64,
}

impl Percent {
    /// `None` if it rests on no fights.
    pub fn of(rate: Rate) -> Option<Self> {
        let [low, high] = rate.interval().map(rounded);
        (rate.runs > 0).then(|| Self { percent: rounded(rate.points()), low, high })
    }
}

/// A victory rate as the columns of a row.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct VictoryColumns {
    runs: u64,
    victory: f64,
    victory_low: f64,
    victory_high: f64,
}

impl From<Rate> for VictoryColumns {
    fn from(rate: Rate) -> Self {
        let [victory_low, victory_high] = rate.interval().map(rounded);
        Self { runs: rate.runs, victory: rounded(rate.points()), victory_low, victory_high }
    }
}

/// A paired difference as the columns of a row.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct DifferenceColumns {
    difference: f64,
    difference_low: f64,
    difference_high: f64,
}

impl From<Paired> for DifferenceColumns {
    fn from(change: Paired) -> Self {
        let [difference_low, difference_high] = change.interval().map(rounded);
        Self { difference: rounded(change.points()), difference_low, difference_high }
    }
}

pub type ByName<T> = IndexMap<String, T>;

/// A value for each variant of an enum, under the name that the manual gives it.
pub fn by_name<K: VariantArray + Copy + ToString, T>(value: impl Fn(K) -> T) -> ByName<T> {
    K::VARIANTS.iter().map(|&key| (key.to_string(), value(key))).collect()
}

/// Four decimals are more than any batch here can know.
pub fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}
