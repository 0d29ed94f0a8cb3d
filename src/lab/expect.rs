//! Checks an encounter's `expect` ranges.

use super::batch::Arena;
use super::find::Lookout;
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
        let state =
            || (Arena::new(&encounter), Lookout::new(&watches), vec![0; expectations.len()], 0);
        let threads = self.spread(
            self.seeds()?,
            &encounter,
            state,
            |(arena, lookout, totals, runs), seed| {
                lookout.seen.fill(false);
                let outcome = arena.play(seed, self.policy, lookout)?;
                let mut seen = lookout.seen.iter();
                for ((_, measure, _), total) in expectations.iter().zip(totals) {
                    *total += match *measure {
                        Measure::Ticks => u64::from(arena.fight.scene().tick()),
                        Measure::Outcome(expected) => 100 * u64::from(outcome == expected),
                        Measure::Happens(_) => 100 * u64::from(seen.next() == Some(&true)),
                    };
                }
                *runs += 1;
                Ok(())
            },
        )?;
        let runs = threads.iter().map(|thread| thread.3).sum();
        let verdicts = expectations.iter().enumerate().map(|(index, &(key, _, range))| {
            let value = mean(threads.iter().map(|thread| thread.2[index]).sum(), runs);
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
