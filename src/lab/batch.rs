//! A batch: which seeds to play, by whom, and how to follow or stop the work.

use crate::ai::{self, Halt, Player, Stop};
use crate::engine::{Fight, KeyedDice, Outcome, Sink};
use crate::formula::Fault;
use crate::model::{Encounter, limits};
use crate::pack::PackError;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Debug, thiserror::Error)]
pub enum LabError {
    #[error("with seed {seed}, {fault}")]
    Fault { seed: u64, fault: Fault },
    #[error(transparent)]
    Pack(#[from] PackError),
    #[error("{0}")]
    Request(String),
}

impl LabError {
    /// The error on one line.
    pub fn brief(&self) -> String {
        if let Self::Pack(error) = self { error.brief() } else { self.to_string() }
    }
}

/// Lets another thread stop long work and follow its progress.
#[derive(Clone, Debug, Default)]
pub struct Control {
    pub stop: Stop,
    pub done: Arc<AtomicU64>,
    pub planned: Arc<AtomicU64>,
}

impl Control {
    pub fn cancel(&self) {
        self.stop.set();
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_set()
    }

    pub fn jobs_done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// Says that at least this many more jobs are to come.
    pub fn plan(&self, jobs: u64) {
        self.planned.fetch_max(self.done.load(Relaxed).saturating_add(jobs), Relaxed);
    }
}

#[derive(Clone, Debug)]
pub struct Batch {
    pub seed: u64,
    pub runs: u64,
    pub threads: usize,
    pub player: Player,
    pub control: Control,
}

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl Batch {
    /// From seed 0, played by the AI, on all cores.
    pub fn of(runs: u64) -> Self {
        Self {
            seed: 0,
            runs,
            threads: all_cores(),
            player: Player::AI,
            control: Control::default(),
        }
    }

    pub(super) fn seeds(&self) -> Result<Range<u64>, LabError> {
        let end = self.seed.checked_add(self.runs).filter(|&end| end <= limits::SEEDS);
        end.map(|end| self.seed..end)
            .ok_or_else(|| LabError::Request("these runs would need seeds of 10^15 or more".into()))
    }

    /// The same batch with another number of fights.
    pub fn with_runs(&self, runs: u64) -> Self {
        Self { runs, ..self.clone() }
    }

    pub(super) fn arena(&self, encounter: &Arc<Encounter>) -> Arena<'_> {
        let start = Fight::unopened(encounter.clone(), 0);
        Arena { batch: self, fight: start.clone(), start }
    }
}

/// Plays a batch's fights in one fight state, used again for seed after seed.
pub struct Arena<'a> {
    batch: &'a Batch,
    start: Fight,
    fight: Fight,
}

/// How one fight of a batch ended.
#[derive(Clone, Copy)]
pub struct Played {
    pub seed: u64,
    pub outcome: Outcome,
    pub ticks: u32,
}

impl Arena<'_> {
    pub fn play(&mut self, seed: u64, sink: &mut impl Sink) -> Result<Played, Halt> {
        let (Batch { player, control, .. }, fight) = (self.batch, &mut self.fight);
        fight.restart(&self.start, seed);
        let outcome = ai::play_out(fight, *player, &mut KeyedDice::new(seed), sink, &control.stop)?;
        Ok(Played { seed, outcome, ticks: fight.scene().tick() })
    }
}
