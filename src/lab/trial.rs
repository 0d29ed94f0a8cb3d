//! Plays several versions of an encounter on the same seeds.

use super::batch::Played;

use super::spread::Totals;
use super::stats::{Sample, mean};
use super::{Batch, Estimate, LabError, Paired, Rate};
use crate::campaign::Campaign;
use crate::engine::Outcome;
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
    /// In hundredths of a percent.
    hp_lost: Sample,
    /// Each less the first version's.
    hp_lost_change: Sample,
    ticks_change: Sample,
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

    /// In percent of the party's.
    pub fn hp_lost(&self) -> Estimate {
        self.hp_lost.percent()
    }

    /// How much more of its HP the party loses than in the first version, in points.
    pub fn hp_lost_change(&self) -> Estimate {
        self.hp_lost_change.mean_change(100)
    }

    pub fn ticks_change(&self) -> Estimate {
        self.ticks_change.mean_change(1)
    }

    pub fn mean_ticks(&self) -> f64 {
        mean(self.ticks, self.runs)
    }

    /// Each version's run comes with the HP that it cost.
    fn note(&mut self, (first, first_hp_lost): (Played, u64), (own, hp_lost): (Played, u64)) {
        let (from, Played { seed, outcome: to, ticks }) = (first.outcome, own);
        self.runs += 1;
        self.ticks += u64::from(ticks);
        self.ticks_change.add_change(first.ticks.into(), ticks.into());
        self.hp_lost.add(hp_lost);
        self.hp_lost_change.add_change(first_hp_lost, hp_lost);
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
        self.ticks_change.append(later.ticks_change);
        self.hp_lost.append(later.hp_lost);
        self.hp_lost_change.append(later.hp_lost_change);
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
        base: &Arc<Campaign>,
        versions: &[Arc<Campaign>],
    ) -> Result<(Trial, Vec<Trial>), LabError> {
        let mut trials = self.trials(base, versions)?;
        let unchanged = LazyCell::new(|| fingerprint(base));
        for (trial, version) in trials.iter_mut().zip([base].into_iter().chain(versions)) {
            trial.is_same_version =
                trial.runs > 0 && trial.flips.is_empty() && fingerprint(version) == *unchanged;
        }
        Ok((trials.remove(0), trials))
    }

    /// The same in one list, without the slow test of whether two versions are alike.
    fn trials(
        &self,
        base: &Arc<Campaign>,
        versions: &[Arc<Campaign>],
    ) -> Result<Vec<Trial>, LabError> {
        let all = || [base].into_iter().chain(versions);
        let runners = || all().map(|version| self.runner(version)).collect::<Vec<_>>();
        let empty = || vec![Trial::default(); versions.len() + 1];
        let (_, trials) = self.spread(self.seeds()?, runners, empty, |runners, trials, seed| {
            let mut first = None;
            for (runner, trial) in runners.iter_mut().zip(trials) {
                let own = (runner.play(seed, &mut ())?, runner.hp_lost());
                trial.note(*first.get_or_insert(own), own);
            }
            Ok(())
        })?;
        Ok(trials)
    }

    /// A trial for each version that is there. Nobody asked for these, so one that runs into a
    /// fault is only left out.
    pub(super) fn compare_each(
        &self,
        base: &Arc<Campaign>,
        versions: &[Option<Arc<Campaign>>],
    ) -> Vec<Option<Trial>> {
        match (self.trials(base, &Vec::from_iter(versions.iter().flatten().cloned())), versions) {
            (Ok(trials), _) => {
                let mut trials = trials.into_iter().skip(1);
                versions
                    .iter()
                    .map(|version| version.as_ref().and_then(|_| trials.next()))
                    .collect()
            }
            (Err(_), [_]) => vec![None],
            (Err(_), _) => {
                versions.chunks(1).flat_map(|one| self.compare_each(base, one)).collect()
            }
        }
    }
}

/// All of a campaign but its titles and the entities that take no part. It is compared as text
/// because formulas, which may be closures, have no equality.
fn fingerprint(campaign: &Campaign) -> String {
    let mut bare = campaign.changed(|encounter| {
        (encounter.id, encounter.name, encounter.description) = Default::default();
        (encounter.rules.pack_name, encounter.rules.sheets, encounter.estimates) =
            Default::default();
    });
    (bare.id, bare.name, bare.description) = Default::default();
    let fights: Vec<_> = bare.encounters().collect();
    // A campaign also has its rests, and what it carries.
    if bare.is_lone() { format!("{fights:?}") } else { format!("{bare:?}") }
}
