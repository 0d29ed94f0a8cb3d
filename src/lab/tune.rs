//! Finds the value that comes closest to a target victory rate.
//!
//! It assumes nothing about the curve's shape, since more of a stat is not always harder. It takes
//! three steps:
//!
//! 1. Screen the whole range with short runs, and look closer wherever the answer may hide.
//! 2. Play the closest values in full, and choose the best of them.
//! 3. Play that one on fresh seeds, since the seeds that chose it flatter it.

use super::{Batch, LabError, Rate, Variation};
use crate::pack::Pack;
use serde::Serialize;
use std::collections::BTreeMap;

/// The most values in one round of screening.
const SCREENED: usize = 120;
/// Screening ends once it has tried this many.
const MOST_SCREENED: usize = 4 * SCREENED;
/// A gap that may hide the answer is tried at this many values, its ends included.
const POINTS_PER_GAP: usize = 9;
/// Screening plays this fraction of the runs, but no fewer than `FEWEST_SCREENING_RUNS`.
const SCREENING_DIVISOR: u64 = 8;
const FEWEST_SCREENING_RUNS: u64 = 500;
const FINALISTS: usize = 11;
/// A confirmed rate this many points beyond its margin from the target still counts as on it.
const TOLERANCE: f64 = 1.0;

/// The victory rate at each value tried.
type Curve = BTreeMap<i32, Rate>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Closeness {
    OnTarget,
    /// Some values are above the target and some below, but none is on it.
    BetweenSteps,
    OutOfReach,
}

#[derive(Clone, Debug)]
pub struct Tuning {
    pub value: i32,
    pub searched: Rate,
    /// On the seeds that follow those of the search.
    pub confirmed: Rate,
    pub reach: Closeness,
    /// Every value tried, in order.
    pub curve: Curve,
}

struct Tuner<'a> {
    pack: &'a Pack,
    encounter: &'a str,
    variation: &'a Variation,
    /// In percent.
    target: f64,
}

impl Batch {
    /// `None` if it was stopped before it had any result.
    pub fn tune(
        &self,
        pack: &Pack,
        encounter: &str,
        variation: &Variation,
        target: f64,
    ) -> Result<Option<Tuning>, LabError> {
        variation.check(pack, encounter)?;
        for end in variation.ends() {
            pack.with(&[end], Some(encounter))?;
        }
        let fresh = Self { seed: self.seeds()?.end, ..self.clone() };
        fresh.seeds()?;
        let tuner = Tuner { pack, encounter, variation, target };

        let short_runs = (self.runs / SCREENING_DIVISOR).max(FEWEST_SCREENING_RUNS).min(self.runs);
        let mut curve = tuner.screen(&self.with_runs(short_runs))?;

        let mut finalists = tuner.closest(&curve, FINALISTS);
        let in_full = tuner.measure(self, finalists.keys().copied())?;
        // After a stop, a finalist's full run may be shorter than its screening was.
        finalists.extend(in_full.into_iter().filter(|(value, rate)| rate.runs > curve[value].runs));
        let Some((value, searched)) = tuner.closest(&finalists, 1).pop_first() else {
            return Ok(None);
        };
        curve.extend(finalists);

        let confirmed = tuner.measure(&fresh, [value])?.remove(&value);
        let reach = tuner.reach(confirmed.unwrap_or(searched), &curve);
        Ok(Some(Tuning { value, searched, confirmed: confirmed.unwrap_or_default(), reach, curve }))
    }
}

impl Tuner<'_> {
    fn measure(
        &self,
        batch: &Batch,
        values: impl IntoIterator<Item = i32>,
    ) -> Result<Curve, LabError> {
        let versions: Vec<_> =
            values.into_iter().map(|value| vec![self.variation.at(value)]).collect();
        let mut curve = Curve::new();
        batch.try_versions(self.pack, self.encounter, &versions, |row| {
            curve.insert(row.settings[0].value, row.trial.victory());
        })?;
        Ok(curve)
    }

    fn screen(&self, batch: &Batch) -> Result<Curve, LabError> {
        let mut curve = Curve::new();
        let mut pending = self.spaced(self.variation.low, self.variation.high, SCREENED);
        while !pending.is_empty() && !batch.control.is_stopped() {
            curve.extend(self.measure(batch, pending)?);
            if curve.len() > MOST_SCREENED
                || curve.values().any(|rate| rate.points() == self.target)
            {
                break;
            }
            pending = self.worth_a_closer_look(&curve);
        }
        Ok(curve)
    }

    /// Untried values in each gap where the curve crosses the target, and beside the closest value.
    fn worth_a_closer_look(&self, curve: &Curve) -> Vec<i32> {
        let best = self.closest(curve, 1);
        let is_below = |value| curve[value].points() < self.target;
        let gaps = curve.keys().zip(curve.keys().skip(1));
        gaps.filter(|&(low, high)| {
            is_below(low) != is_below(high) || best.contains_key(low) || best.contains_key(high)
        })
        .flat_map(|(&low, &high)| self.spaced(low, high, POINTS_PER_GAP))
        .filter(|value| !curve.contains_key(value))
        .take(SCREENED)
        .collect()
    }

    /// The `count` points that are nearest to the target.
    fn closest(&self, curve: &Curve, count: usize) -> Curve {
        let mut points: Vec<_> = curve.clone().into_iter().collect();
        points.sort_by(|&(_, a), &(_, b)| self.miss(a).total_cmp(&self.miss(b)));
        points.into_iter().take(count).collect()
    }

    fn miss(&self, rate: Rate) -> f64 {
        (rate.points() - self.target).abs()
    }

    fn reach(&self, best: Rate, curve: &Curve) -> Closeness {
        let points = || curve.values().map(|rate| rate.points());
        if self.miss(best) <= best.margin() + TOLERANCE {
            Closeness::OnTarget
        } else if points().any(|rate| rate < self.target) && points().any(|rate| rate > self.target)
        {
            Closeness::BetweenSteps
        } else {
            Closeness::OutOfReach
        }
    }

    /// At most `count` of the variation's values from `low` to `high`, evenly spread and with both ends.
    fn spaced(&self, low: i32, high: i32, count: usize) -> Vec<i32> {
        let step = self.variation.step;
        let steps = high.abs_diff(low) as usize / step;
        let gaps = steps.min(count - 1);
        (0..=gaps).map(|point| low + (point * steps / gaps.max(1) * step) as i32).collect()
    }
}
