//! Plays several versions of an encounter on the same seeds.

use super::batch::Played;
use super::spread::Totals;
use super::stats::mean;
use super::{Batch, LabError, Paired, Rate};
use crate::engine::Outcome;
use crate::model::{Encounter, Rules};
use enum_map::EnumMap;
use std::cell::LazyCell;
use std::sync::Arc;

const FLIPS_KEPT: usize = 5;

/// A seed on which a version ends otherwise than the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Flip {
    pub seed: u64,
    pub from: Outcome,
    pub to: Outcome,
}

/// How one version did, on its own and against the first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trial {
    pub runs: u64,
    /// The fights by their outcome in the first version, and then in this one.
    outcomes: EnumMap<Outcome, EnumMap<Outcome, u64>>,
    ticks: u64,
    is_same_version: bool,
    /// The first few.
    pub flips: Vec<Flip>,
}

impl Trial {
    pub fn outcome(&self, outcome: Outcome) -> Rate {
        Rate { hits: self.outcomes.values().map(|here| here[outcome]).sum(), runs: self.runs }
    }

    pub fn change(&self, outcome: Outcome) -> Paired {
        let in_both = self.outcomes[outcome][outcome];
        Paired {
            gained: self.outcome(outcome).hits - in_both,
            lost: self.outcomes[outcome].values().sum::<u64>() - in_both,
            runs: self.runs,
            is_exact: self.is_same_version,
        }
    }

    pub fn victory(&self) -> Rate {
        self.outcome(Outcome::Victory)
    }

    pub fn gain(&self) -> Paired {
        self.change(Outcome::Victory)
    }

    pub fn mean_ticks(&self) -> f64 {
        mean(self.ticks, self.runs)
    }

    fn note(&mut self, from: Outcome, Played { seed, outcome: to, ticks }: Played) {
        self.runs += 1;
        self.ticks += u64::from(ticks);
        self.outcomes[from][to] += 1;
        if from != to && self.flips.len() < FLIPS_KEPT {
            self.flips.push(Flip { seed, from, to });
        }
    }
}

impl Totals for Trial {
    fn append(&mut self, later: Self) {
        self.runs += later.runs;
        self.ticks += later.ticks;
        for (from, row) in later.outcomes {
            row.into_iter().for_each(|(to, fights)| self.outcomes[from][to] += fights);
        }
        self.flips.extend(later.flips);
        self.flips.truncate(FLIPS_KEPT);
    }
}

impl Batch {
    /// One trial for `base`, and then one for each version.
    pub fn compare(
        &self,
        base: &Arc<Encounter>,
        versions: &[Arc<Encounter>],
    ) -> Result<(Trial, Vec<Trial>), LabError> {
        let all = || [base].into_iter().chain(versions);
        let arenas = || all().map(|version| self.arena(version)).collect::<Vec<_>>();
        let empty = || vec![Trial::default(); versions.len() + 1];
        let (_, mut trials) =
            self.spread(self.seeds()?, arenas, empty, |arenas, trials, seed| {
                let mut first = None;
                for (arena, trial) in arenas.iter_mut().zip(trials) {
                    let played = arena.play(seed, &mut ())?;
                    trial.note(*first.get_or_insert(played.outcome), played);
                }
                Ok(())
            })?;
        let unchanged = LazyCell::new(|| substance(base));
        for (trial, version) in trials.iter_mut().zip(all()) {
            trial.is_same_version =
                trial.runs > 0 && trial.flips.is_empty() && substance(version) == *unchanged;
        }
        Ok((trials.remove(0), trials))
    }
}

/// All of an encounter but its titles and the entities that take no part. It is compared as text
/// because formulas, which may be closures, have no equality.
fn substance(encounter: &Encounter) -> String {
    let rules =
        Rules { pack_name: String::new(), sheets: Arc::default(), ..encounter.rules.clone() };
    let [id, name, description] = Default::default();
    format!("{:?}", Encounter { id, name, description, rules, ..encounter.clone() })
}
