//! Finds the value that comes closest to a target victory rate.
//!
//! It assumes nothing about the curve's shape: it screens the whole range with short runs, plays
//! the closest values in full, and confirms the best on seeds that had no part in choosing it.

use super::{Batch, LabError, Range, Rate};
use crate::pack::Pack;
use serde::Serialize;
use std::collections::BTreeMap;

/// A wider range is screened at this many points, and then again around the closest of them.
const SCREENED: usize = 120;
const FINALISTS: usize = 11;
/// A confirmed rate this many points beyond its margin from the target still counts as on it.
const TOLERANCE: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Reach {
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
    pub reach: Reach,
    /// Every value tried, in order.
    pub curve: BTreeMap<i32, Rate>,
}

impl Batch {
    /// `None` if it was stopped before it had any result.
    pub fn tune(
        &self,
        pack: &Pack,
        encounter: &str,
        range: &Range,
        target: f64,
    ) -> Result<Option<Tuning>, LabError> {
        range.check(pack, encounter)?;
        let fresh = Self { seed: self.seeds()?.end, ..self.clone() };
        fresh.seeds()?;
        let measure = |batch: &Self, values: &[i32], curve: &mut BTreeMap<i32, Rate>| {
            let versions: Vec<_> = values.iter().map(|&value| vec![range.knob.at(value)]).collect();
            batch.try_versions(pack, encounter, &versions, |row| {
                let known = curve.entry(row.settings[0].value).or_default();
                *known = std::cmp::max_by_key(*known, row.trial.victory(), |rate| rate.runs);
            })
        };
        let closest = |curve: &BTreeMap<i32, Rate>, count: usize| {
            let mut values: Vec<_> = curve.keys().copied().collect();
            values.sort_by(|a, b| {
                (curve[a].points() - target).abs().total_cmp(&(curve[b].points() - target).abs())
            });
            values.truncate(count);
            values
        };

        let screening = Self { runs: (self.runs / 8).max(self.runs.min(500)), ..self.clone() };
        let (mut curve, mut pending) =
            (BTreeMap::new(), spaced(range, range.low, range.high, SCREENED));
        while !pending.is_empty() && !self.control.is_stopped() {
            measure(&screening, &pending, &mut curve)?;
            // The answer may hide in a gap that the curve crosses the target in, or beside the closest value.
            let best = closest(&curve, 1);
            let gaps =
                curve.iter().zip(curve.iter().skip(1)).filter(|((low, below), (high, above))| {
                    (below.points() < target) != (above.points() < target)
                        || best.contains(low)
                        || best.contains(high)
                });
            let inside = gaps.flat_map(|((&low, _), (&high, _))| spaced(range, low, high, 9));
            let is_settled = best.iter().any(|value| curve[value].points() == target)
                || curve.len() > 4 * SCREENED;
            pending = inside
                .filter(|value| !is_settled && !curve.contains_key(value))
                .take(SCREENED)
                .collect();
        }

        let mut finalists: BTreeMap<_, _> =
            closest(&curve, FINALISTS).into_iter().map(|value| (value, curve[&value])).collect();
        measure(self, &finalists.keys().copied().collect::<Vec<_>>(), &mut finalists)?;
        let Some(&value) = closest(&finalists, 1).first() else { return Ok(None) };
        curve.extend(finalists);
        let mut confirmation = BTreeMap::from([(value, Rate::default())]);
        measure(&fresh, &[value], &mut confirmation)?;

        let confirmed = confirmation[&value];
        let judged = if confirmed.runs > 0 { confirmed } else { curve[&value] };
        let is_straddled = curve.values().any(|rate| rate.points() < target)
            && curve.values().any(|rate| rate.points() > target);
        let reach = match (judged.points() - target).abs() <= judged.margin() + TOLERANCE {
            true => Reach::OnTarget,
            false if is_straddled => Reach::BetweenSteps,
            false => Reach::OutOfReach,
        };
        Ok(Some(Tuning { value, searched: curve[&value], confirmed, reach, curve }))
    }
}

/// At most `count` of the range's values from `low` to `high`, evenly spread and with both ends.
fn spaced(range: &Range, low: i32, high: i32, count: usize) -> Vec<i32> {
    let steps = high.abs_diff(low) as usize / range.step;
    let gaps = steps.min(count - 1);
    (0..=gaps).map(|point| low + (point * steps / gaps.max(1) * range.step) as i32).collect()
}
