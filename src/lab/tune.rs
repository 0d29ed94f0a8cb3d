//! Finds the values that come closest to some targets.
//!
//! It assumes nothing about the curves' shapes, since more of a stat is not always harder. It takes
//! three steps:
//!
//! 1. Screen the ranges with short runs, and look closer wherever the answer may hide.
//! 2. Play the best candidates in full, and choose among them.
//! 3. Play that one on fresh seeds, since the seeds that chose it flatter it.

use super::find::Watches;
use super::{Batch, Estimate, LabError, Target, Variation, sort_by_figures};
use crate::engine::Outcome;
use crate::pack::{Measure, Metric, Pack, Setting};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// The most candidates in one round of screening.
const SCREENED: usize = 120;
/// Screening ends once it has tried this many.
const MOST_SCREENED: usize = 4 * SCREENED;
const MOST_VARIED: usize = 6;
/// A gap that may hide the answer is tried at this many values, its ends included.
const POINTS_PER_GAP: usize = 9;
/// With several values, it looks closer around this many of the best candidates.
const LEADERS: usize = 4;
/// Screening plays this fraction of the runs, but no fewer than `FEWEST_SCREENING_RUNS`.
const SCREENING_DIVISOR: u64 = 8;
const FEWEST_SCREENING_RUNS: u64 = 500;
const FINALISTS: usize = 11;

/// For each candidate, which has a value for each variation, a figure for each goal.
type Measured = BTreeMap<Vec<i32>, Vec<Estimate>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Closeness {
    OnTarget,
    /// Some candidates are above the target and some below, but the best is not on it.
    BetweenSteps,
    OutOfReach,
}

#[derive(Clone, Debug)]
pub struct Tuning {
    pub values: Vec<i32>,
    pub settings: Vec<Setting>,
    pub searched: Vec<Estimate>,
    /// On the seeds that follow those of the search. A stop may leave it without.
    pub confirmed: Option<Vec<Estimate>>,
    /// On the same seeds. They lower the victories without making a fight hard.
    pub stalemates: Option<Estimate>,
    /// For each goal.
    pub reach: Vec<Closeness>,
    /// For each goal that is out of reach, the ranges that come nearer to it, each widened that way.
    pub wider: Vec<Vec<Variation>>,
    /// Every candidate tried, in order.
    pub curve: Measured,
}

struct Tuner<'a> {
    pack: &'a Pack,
    id: &'a str,
    variations: &'a [Variation],
    /// The value of each variation that would change nothing, and the size of what it varies.
    present: Vec<(i32, f64)>,
    goals: &'a [Target],
}

impl Batch {
    /// `None` if it was stopped before it had any result.
    pub fn tune(
        &self,
        pack: &Pack,
        id: &str,
        variations: &[Variation],
        goals: &[Target],
    ) -> Result<Option<Tuning>, LabError> {
        let tuner = Tuner::new(pack, id, variations, goals)?;
        let fresh = Self { seed: self.seeds()?.end, ..self.clone() };
        fresh.seeds()?;

        let short_runs = (self.runs / SCREENING_DIVISOR).max(FEWEST_SCREENING_RUNS).min(self.runs);
        let mut curve = tuner.screen(&self.with_runs(short_runs))?;

        // Half are chosen as if noise were not there, so that the very closest is among them.
        let mut finalists = tuner.best(&curve, FINALISTS / 2 + 1, None);
        finalists.extend(tuner.best(
            &curve,
            if tuner.is_simple() { FINALISTS } else { FINALISTS - 3 },
            Some(0.5),
        ));
        let in_full = tuner.measure(self, finalists.keys().cloned().collect(), &[])?;
        // After a stop, a finalist's full run may be shorter than its screening was.
        finalists.extend(
            in_full.into_iter().filter(|(values, figures)| figures[0].runs > curve[values][0].runs),
        );
        let Some((values, searched)) = tuner.best(&finalists, 1, Some(0.0)).pop_first() else {
            return Ok(None);
        };
        curve.extend(finalists);

        let stalemate = Measure::Outcome(Outcome::Stalemate).into();
        let mut confirmed =
            tuner.measure(&fresh, [values.clone()].into(), &[stalemate])?.remove(&values);
        let stalemates = confirmed.as_mut().and_then(Vec::pop);
        let figures = confirmed.as_ref().unwrap_or(&searched).iter().enumerate();
        let reach: Vec<_> =
            figures.map(|(goal, &figure)| tuner.reach(goal, figure, &curve)).collect();
        let wider = |(goal, &reach): (usize, &Closeness)| {
            let axes = (0..variations.len()).filter(|_| reach == Closeness::OutOfReach);
            axes.filter_map(|axis| tuner.wider(goal, axis, &curve)).collect()
        };
        Ok(Some(Tuning {
            settings: Variation::settings(variations, &values),
            values,
            searched,
            confirmed,
            stalemates,
            wider: reach.iter().enumerate().map(wider).collect(),
            reach,
            curve,
        }))
    }
}

impl<'a> Tuner<'a> {
    fn new(
        pack: &'a Pack,
        id: &'a str,
        variations: &'a [Variation],
        goals: &'a [Target],
    ) -> Result<Self, LabError> {
        if variations.len() > MOST_VARIED {
            return Err(LabError::Request(format!(
                "at most {MOST_VARIED} values can be tuned together"
            )));
        }
        Variation::check_all(variations, pack, id)?;
        let (campaign, mut present) = (pack.campaign(Some(id))?, Vec::new());
        for goal in goals {
            if let Measure::Happens(query) = &goal.metric.measure {
                Watches::new(query, &campaign).map_err(LabError::Request)?;
            }
        }
        for variation in variations {
            variation.check_ends(pack, id)?;
            let reading = pack.reading(&variation.knob, id)?;
            let first = reading.values.first().copied().unwrap_or(0);
            present.push((variation.present(&reading).unwrap_or(first), first.abs().max(1).into()));
        }
        Ok(Self { pack, id, variations, present, goals })
    }

    fn is_simple(&self) -> bool {
        self.variations.len() == 1 && self.goals.len() == 1
    }

    /// Values that the pack cannot take together are passed over.
    /// The figures of `extra` follow those of the goals.
    fn measure(
        &self,
        batch: &Batch,
        candidates: BTreeSet<Vec<i32>>,
        extra: &[Metric],
    ) -> Result<Measured, LabError> {
        let (metrics, mut curve) = (
            Vec::from_iter(self.goals.iter().map(|goal| &goal.metric).chain(extra)),
            Measured::new(),
        );
        batch.control.plan(batch.runs.saturating_mul(candidates.len() as u64));
        for values in candidates.into_iter().take_while(|_| !batch.control.is_stopped()) {
            let settings = Variation::settings(self.variations, &values);
            let Ok(version) = self.pack.version(self.id, &settings) else { continue };
            let figures: Option<Vec<_>> = batch.measure(&version, &metrics)?.into_iter().collect();
            curve.extend(figures.map(|figures| (values, figures)));
        }
        Ok(curve)
    }

    fn screen(&self, batch: &Batch) -> Result<Measured, LabError> {
        let each =
            ((SCREENED as f64).powf(1.0 / self.variations.len() as f64).round() as usize).max(2);
        let grid = Variation::grid(self.variations, |own| own.spaced(own.low, own.high, each));
        let mut pending: BTreeSet<_> = grid.into_iter().chain([self.unchanged()]).collect();
        let mut curve = Measured::new();
        while !pending.is_empty() && curve.len() <= MOST_SCREENED && !batch.control.is_stopped() {
            let before = curve.len();
            curve.extend(self.measure(batch, pending, &[])?);
            if curve.len() == before {
                break;
            }
            let closer = self.worth_a_closer_look(&curve).into_iter();
            pending = closer.filter(|values| !curve.contains_key(values)).take(SCREENED).collect();
        }
        Ok(curve)
    }

    /// The candidate that is nearest to the pack as it is.
    fn unchanged(&self) -> Vec<i32> {
        self.variations
            .iter()
            .zip(&self.present)
            .map(|(variation, &(now, _))| variation.nearest(now))
            .collect()
    }

    /// For one value, the gaps where a curve crosses its target, and those beside the best. For
    /// several, a step along each from the best, and halfway to their neighbours and to no change.
    fn worth_a_closer_look(&self, curve: &Measured) -> Vec<Vec<i32>> {
        if let [variation] = self.variations {
            let best = self.best(curve, 1, Some(0.0));
            let sides = |values| {
                self.goals.iter().zip(&curve[values]).map(|(goal, figure)| goal.side(figure.value))
            };
            let gaps = curve.keys().zip(curve.keys().skip(1));
            let gaps = gaps.filter(|&(low, high)| {
                sides(low).ne(sides(high)) || best.contains_key(low) || best.contains_key(high)
            });
            return gaps
                .flat_map(|(low, high)| variation.spaced(low[0], high[0], POINTS_PER_GAP))
                .map(|value| vec![value])
                .collect();
        }
        let (mut leaders, mut closer) = (self.best(curve, LEADERS, Some(0.5)), Vec::new());
        leaders.extend(self.best(curve, LEADERS / 2, None));
        // The answer with the smallest change often leaves all the other values alone.
        for from in leaders.into_keys().chain([self.unchanged()]) {
            for (axis, variation) in self.variations.iter().enumerate() {
                let (value, now, step) = (from[axis], self.present[axis].0, variation.step as i32);
                let strides = std::iter::successors(Some(step), |stride| stride.checked_mul(3));
                let strides =
                    strides.take_while(|&stride| stride <= variation.high - variation.low);
                for moved in strides
                    .flat_map(|stride| [value - stride, value + stride])
                    .chain([now, now.midpoint(value)])
                {
                    let mut values = from.clone();
                    values[axis] = variation.nearest(moved);
                    closer.push(values);
                }
            }
        }
        closer
    }

    /// The closest few. Given a `doubt`, all that are on target count as equally close, unless there
    /// is only one value and one goal. Among equals, the smallest change wins.
    fn best(&self, curve: &Measured, count: usize, doubt: Option<f64>) -> Measured {
        let doubt = doubt.filter(|_| !self.is_simple());
        let rank = |(values, figures): (&Vec<i32>, &Vec<Estimate>)| {
            let misses = self
                .goals
                .iter()
                .zip(figures)
                .map(|(goal, &figure)| goal.miss(figure, doubt.unwrap_or(0.0)));
            let miss: f64 = misses
                .map(|miss| if doubt.is_some() { (miss - 1.0).max(0.0) } else { miss }.powi(2))
                .sum();
            let changes = values
                .iter()
                .zip(&self.present)
                .map(|(value, (now, size))| f64::from(value.abs_diff(*now)) / size);
            [miss, changes.sum()]
        };
        let mut ranked = Vec::from_iter(curve);
        sort_by_figures(&mut ranked, |&point| rank(point));
        ranked
            .into_iter()
            .take(count)
            .map(|(values, figures)| (values.clone(), figures.clone()))
            .collect()
    }

    fn reach(&self, index: usize, best: Estimate, curve: &Measured) -> Closeness {
        let goal = &self.goals[index];
        let sides = || curve.values().map(|figures| goal.side(figures[index].value));
        if goal.miss(best, 1.0) <= 1.0 {
            Closeness::OnTarget
        } else if sides().any(|side| side.is_le()) && sides().any(|side| side.is_ge()) {
            Closeness::BetweenSteps
        } else {
            Closeness::OutOfReach
        }
    }

    /// One variation, widened at the end where a goal is nearest. There is none if its ends do alike,
    /// if the middle does better than both, or if the pack cannot take more.
    fn wider(&self, goal: usize, axis: usize, curve: &Measured) -> Option<Variation> {
        let (variation, distance) =
            (&self.variations[axis], |own: Estimate| self.goals[goal].distance(own.value));
        let nearest = |value: Option<i32>| {
            let there =
                curve.iter().filter(|(values, _)| value.is_none_or(|own| own == values[axis]));
            there
                .map(|(_, figures)| figures[goal])
                .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
        };
        let [low, high] = variation.ends().map(|end| nearest(Some(end.value)));
        let (low, high) = (low?, high?);
        let is_nearer =
            |a: Estimate, b: Estimate| distance(b) - distance(a) > a.margin().max(b.margin());
        let is_upward = is_nearer(high, low);
        if !(is_upward || is_nearer(low, high))
            || is_nearer(nearest(None)?, if is_upward { high } else { low })
        {
            return None;
        }
        let steps = std::iter::successors(Some(variation.points() - 1), |steps| Some(steps / 2));
        let mut wider =
            steps.take_while(|&steps| steps > 0).map(|steps| variation.widened(is_upward, steps));
        wider.find(|own| own.check_ends(self.pack, self.id).is_ok())
    }
}
