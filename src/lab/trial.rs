//! Plays several versions of an encounter on the same seeds.

use super::batch::Arena;
use super::stats::mean;
use super::{Batch, LabError, Paired, Rate};
use crate::engine::Outcome;
use crate::model::Encounter;
use std::sync::Arc;
use strum::EnumCount;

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
    outcomes: [u64; Outcome::COUNT],
    /// For each outcome, the fights that gained it and those that lost it.
    changes: [[u64; 2]; Outcome::COUNT],
    ticks: u64,
    /// The first few.
    pub flips: Vec<Flip>,
}

impl Trial {
    pub fn outcome(&self, outcome: Outcome) -> Rate {
        Rate { hits: self.outcomes[outcome as usize], runs: self.runs }
    }

    pub fn change(&self, outcome: Outcome) -> Paired {
        let [gained, lost] = self.changes[outcome as usize];
        Paired { gained, lost, runs: self.runs }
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

    fn note(&mut self, flip: Flip, ticks: u32) {
        self.runs += 1;
        self.ticks += u64::from(ticks);
        self.outcomes[flip.to as usize] += 1;
        if flip.from != flip.to {
            self.changes[flip.to as usize][0] += 1;
            self.changes[flip.from as usize][1] += 1;
            self.flips.extend((self.flips.len() < FLIPS_KEPT).then_some(flip));
        }
    }

    fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        self.ticks += other.ticks;
        let own = self.outcomes.iter_mut().chain(self.changes.as_flattened_mut());
        own.zip(other.outcomes.iter().chain(other.changes.as_flattened()))
            .for_each(|(own, other)| *own += other);
        self.flips.extend(&other.flips);
        self.flips.sort_by_key(|flip| flip.seed);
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
        let start = || -> Vec<_> {
            [base]
                .into_iter()
                .chain(versions)
                .map(|version| (Arena::new(version), Trial::default()))
                .collect()
        };
        let threads = self.spread(self.seeds()?, base, start, |lanes, seed| {
            let mut first = None;
            for (arena, trial) in lanes {
                let to = arena.play(seed, self.player, &mut ())?;
                trial.note(
                    Flip { seed, from: *first.get_or_insert(to), to },
                    arena.fight.scene().tick(),
                );
            }
            Ok(())
        })?;
        let mut trials = vec![Trial::default(); versions.len() + 1];
        for lanes in &threads {
            trials.iter_mut().zip(lanes).for_each(|(total, (_, trial))| total.add(trial));
        }
        Ok((trials.remove(0), trials))
    }
}
