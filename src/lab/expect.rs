//! Checks an encounter's `expect` ranges.

use super::find::Scout;
use super::stats::mean;
use super::{Batch, LabError};
use crate::engine::Watch;
use crate::pack::{Measure, Pack};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Verdict {
    pub key: String,
    pub range: [f64; 2],
    pub value: f64,
    pub runs: u64,
    pub passed: bool,
}

impl Verdict {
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
    pub fn check_expectations(&self, pack: &Pack, id: &str) -> Result<Vec<Verdict>, LabError> {
        let expectations = pack.expectations(id);
        if expectations.is_empty() {
            return Ok(Vec::new());
        }
        let encounter = Arc::new(pack.encounter(Some(id))?);
        let queries = expectations.iter().filter_map(|(_, measure, _)| match measure {
            Measure::Happens(query) => {
                Some(Watch::new(query, &encounter).map_err(LabError::Request))
            }
            _ => None,
        });
        let watches: Vec<_> = queries.collect::<Result<_, _>>()?;
        let state = || (Scout::new(&encounter, &watches), vec![0; expectations.len()]);
        let threads = self.spread(self.seeds()?, &encounter, state, |(scout, totals), seed| {
            let outcome = scout.play(seed, self.player)?;
            let mut seen = scout.seen().iter();
            for ((_, measure, _), total) in expectations.iter().zip(totals) {
                *total += match *measure {
                    Measure::Ticks => u64::from(scout.arena.fight.scene().tick()),
                    Measure::Outcome(expected) => 100 * u64::from(outcome == expected),
                    Measure::Happens(_) => 100 * u64::from(seen.next() == Some(&true)),
                };
            }

            Ok(())
        })?;
        let runs = threads.iter().map(|(scout, _)| scout.played).sum();
        let verdicts = expectations.iter().enumerate().map(|(index, &(key, _, range))| {
            let value = mean(threads.iter().map(|(_, totals)| totals[index]).sum(), runs);
            Verdict {
                key: key.into(),
                range,
                value,
                runs,
                passed: (range[0]..=range[1]).contains(&value),
            }
        });
        Ok(verdicts.filter(|verdict| verdict.runs > 0).collect())
    }
}
