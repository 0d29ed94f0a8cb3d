//! The parts that the batches' JSON and CSV share.

use super::load::Playable;
pub use crate::lab::rounded;
use crate::lab::{Batch, Estimate, Paired, Rate};
use crate::model::{Controls, Policy};
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;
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
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bans: Vec<String>,
    #[serde(flatten)]
    results: T,
}

pub fn about<'a, T>(subject: &'a Playable, batch: &Batch, runs: u64, results: T) -> About<'a, T> {
    About {
        pack: subject.pack.name(),
        encounter: subject.id(),
        runs,
        seed: batch.seed,
        player: batch.player.policy,
        controls: batch.player.controls,
        bans: batch.bans.clone(),
        results,
    }
}

/// A rate and its interval.
#[derive(Clone, Copy, Serialize)]
pub struct Percent {
    percent: f64,
    low: f64,
    high: f64,
}

impl From<Estimate> for Percent {
    fn from(figure: Estimate) -> Self {
        let [percent, low, high] = figure.rounded();
        Self { percent, low, high }
    }
}

impl Percent {
    /// `None` if it rests on no fights.
    pub fn of(rate: Rate) -> Option<Self> {
        (rate.runs > 0).then(|| Estimate::from(rate).into())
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
        let [victory, victory_low, victory_high] = Estimate::from(rate).rounded();
        Self { runs: rate.runs, victory, victory_low, victory_high }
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
        let [difference, difference_low, difference_high] = Estimate::from(change).rounded();
        Self { difference, difference_low, difference_high }
    }
}

pub type ByName<T> = IndexMap<String, T>;

/// A value for each variant of an enum, under the name that the manual gives it.
pub fn by_name<K: VariantArray + Copy + ToString, T>(value: impl Fn(K) -> T) -> ByName<T> {
    K::VARIANTS.iter().map(|&key| (key.to_string(), value(key))).collect()
}

/// One value of a report, as a row of its CSV.
#[derive(Serialize)]
pub struct ValueRow {
    section: String,
    subject: Option<String>,
    measure: String,
    value: Value,
}

/// All that a report's JSON holds, one value a row.
pub fn every_value(report: impl Serialize) -> Vec<ValueRow> {
    let mut rows = Vec::new();
    flatten(serde_json::json!(report), &mut Vec::new(), &mut rows);
    rows
}

fn flatten(value: Value, path: &mut Vec<String>, rows: &mut Vec<ValueRow>) {
    let parts: Vec<(String, Value)> = match value {
        Value::Object(fields) => fields.into_iter().collect(),
        Value::Array(items) => (1..)
            .zip(items)
            .map(|(number, item)| {
                (item["id"].as_str().map_or(format!("{number}"), String::from), item)
            })
            .collect(),
        _ => {
            let measure = path.get(2..).unwrap_or_default().join(".");
            return rows.push(ValueRow {
                section: path[0].clone(),
                subject: path.get(1).cloned(),
                measure,
                value,
            });
        }
    };
    for (key, part) in parts {
        path.push(key);
        flatten(part, path, rows);
        path.pop();
    }
}
