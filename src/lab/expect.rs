//! Checks an encounter's `expect` ranges.

use super::find::Sightings;
use super::stats::mean;
use super::{Batch, LabError};
use crate::engine::Watch;
use crate::pack::{Measure, Pack};
use std::sync::Arc;

/// One range of `expect`, and the figure that it is held against.
#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    pub key: String,
    pub range: [f64; 2],
    pub value: f64,
    pub runs: u64,
    pub passed: bool,
}

impl Expectation {
    /// The value to two decimals, or in full where those would hide on which side of a bound it is.
    pub fn found(&self) -> String {
        let is_near = self
            .range
            .iter()
            .any(|&bound| bound != self.value && (bound - self.value).abs() <= 0.005);
        if is_near { self.value.to_string() } else { format!("{:.2}", self.value) }
    }
}

impl Batch {
    pub fn check_expectations(&self, pack: &Pack, id: &str) -> Result<Vec<Expectation>, LabError> {
        let encounter = Arc::new(pack.encounter(Some(id))?);
        let (mut expectations, mut watches) = (pack.expectations(id), Vec::new());
        // The pack's checks found everyone whom a key names, so one who is missing was left out by
        // a setting, and nothing can be expected of them.
        expectations.retain(|(_, measure, _)| match measure {
            Measure::Happens(query) => {
                Watch::new(query, &encounter).map(|watch| watches.push(watch)).is_ok()
            }
            Measure::Ticks | Measure::Outcome(_) => true,
        });
        if expectations.is_empty() {
            return Ok(Vec::new());
        }
        let workspace = || (self.arena(&encounter), Sightings::new(&watches));
        let empty = || vec![0; expectations.len()];
        let (runs, totals) =
            self.spread(self.seeds()?, workspace, empty, |(arena, sightings), totals, seed| {
                let played = sightings.play(arena, seed)?;
                let mut seen = sightings.seen.iter();
                for ((_, measure, _), total) in expectations.iter().zip(totals) {
                    *total += match *measure {
                        Measure::Ticks => u64::from(played.ticks),
                        Measure::Outcome(expected) => 100 * u64::from(played.outcome == expected),
                        Measure::Happens(_) => 100 * u64::from(seen.next() == Some(&true)),
                    };
                }
                Ok(())
            })?;
        let checked = expectations.iter().zip(totals).map(|(&(key, _, range), total)| {
            let value = mean(total, runs);
            let passed = (range[0]..=range[1]).contains(&value);
            Expectation { key: key.into(), range, value, runs, passed }
        });
        Ok(checked.filter(|_| runs > 0).collect())
    }
}
