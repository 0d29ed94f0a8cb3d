//! Takes the figures that `expect` has ranges for, and checks them.

use super::find::{EventWatcher, Watches};
use super::stats::Sample;
use super::{Batch, Estimate, LabError, Rate};
use crate::campaign::Campaign;
use crate::model::Policy;
use crate::pack::{Measure, Metric, Pack};
use std::sync::Arc;
use strum::VariantArray;

/// One range of `expect`, and the figure that it is held against.
#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    pub key: String,
    pub metric: Metric,
    pub range: [f64; 2],
    pub figure: Estimate,
}

impl Expectation {
    pub fn is_met(&self) -> bool {
        (self.range[0]..=self.range[1]).contains(&self.figure.value)
    }

    /// The value to two decimals, or in full where those would hide on which side of a bound it is.
    pub fn found(&self) -> String {
        let value = self.figure.value;
        let is_near =
            self.range.iter().any(|&bound| bound != value && (bound - value).abs() <= 0.005);
        if is_near { value.to_string() } else { format!("{value:.2}") }
    }

    /// Whole numbers around the figure, with room for other seeds and for a harmless change.
    pub fn range_around(&self) -> [f64; 2] {
        let (value, measure) = (self.figure.value, &self.metric.measure);
        let least = if *measure == Measure::Ticks { value / 10.0 } else { 3.0 };
        let room = least.max(2.0 * self.figure.margin());
        [(value - room).floor().max(0.0), (value + room).ceil().min(measure.most())]
    }
}

impl Batch {
    /// Each metric's figure, under its own policy if it has one. One that names somebody who takes
    /// no part has none.
    pub fn measure(
        &self,
        campaign: &Arc<Campaign>,
        metrics: &[&Metric],
    ) -> Result<Vec<Option<Estimate>>, LabError> {
        let policy_of = |metric: &Metric| metric.policy.unwrap_or(self.player.policy);
        let mut figures = vec![None; metrics.len()];
        let is_asked = |policy: &&Policy| metrics.iter().any(|own| policy_of(own) == **policy);
        for &policy in Policy::VARIANTS.iter().filter(is_asked) {
            let (mut own, mut watches) = (Vec::new(), Vec::new());
            for (index, metric) in
                metrics.iter().enumerate().filter(|(_, metric)| policy_of(metric) == policy)
            {
                if let Measure::Happens(query) = &metric.measure {
                    let Ok(found) = Watches::new(query, campaign) else { continue };
                    watches.push(found);
                }
                own.push((index, &metric.measure));
            }
            let batch = self.scaled_for(policy);
            let workspace = || (batch.runner(campaign), EventWatcher::new(&watches));
            let empty = || vec![Sample::default(); own.len()];
            let (_, samples) = batch.spread(
                batch.seeds()?,
                workspace,
                empty,
                |(runner, watcher), samples, seed| {
                    let played = runner.play(seed, watcher)?;
                    let mut seen = watcher.seen.iter();
                    for ((_, measure), sample) in own.iter().zip(samples) {
                        sample.add(match **measure {
                            Measure::Ticks => played.ticks.into(),
                            Measure::HpLost => runner.hp_lost(),
                            Measure::Outcome(expected) => (played.outcome == expected).into(),
                            Measure::Happens(_) => (seen.next() == Some(&true)).into(),
                        });
                    }
                    Ok(())
                },
            )?;
            for (&(index, measure), sample) in
                own.iter().zip(samples).filter(|(_, sample)| sample.count > 0)
            {
                figures[index] = Some(match measure {
                    Measure::Ticks => sample.mean(),
                    Measure::HpLost => sample.percent(),
                    Measure::Outcome(_) | Measure::Happens(_) => {
                        Rate { hits: sample.total(), runs: sample.count }.into()
                    }
                });
            }
        }
        Ok(figures)
    }

    /// The pack's checks found everyone whom a key names, so one who is missing was left out by a
    /// setting, and nothing can be expected of them.
    pub fn check_ranges(
        &self,
        pack: &Pack,
        id: &str,
        ranges: Vec<(&str, Metric, [f64; 2])>,
    ) -> Result<Vec<Expectation>, LabError> {
        let metrics: Vec<_> = ranges.iter().map(|(_, metric, _)| metric).collect();
        let figures = self.measure(&pack.campaign(Some(id))?.into(), &metrics)?;
        let checked = ranges.into_iter().zip(figures);
        Ok(checked
            .filter_map(|((key, metric, range), figure)| {
                Some(Expectation { key: key.into(), metric, range, figure: figure? })
            })
            .collect())
    }
}
