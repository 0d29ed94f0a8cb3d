//! Spreads numbered jobs over threads.

use crate::ai::{self, Halt, Player, Stop};
use crate::engine::{Fight, KeyedDice, Outcome, Sink};
use crate::formula::Fault;
use crate::model::{Encounter, limits};
use crate::pack::PackError;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The most actions that a thread may take on at once, which bounds the wait after a stop.
const ACTIONS_PER_CHUNK: usize = 20_000;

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

    /// Does a job for each number, and returns each thread's state. After a stop, the jobs done
    /// are those of the first so many numbers. Of several faults, the first is reported.
    pub(super) fn spread<W: Send>(
        &self,
        numbers: Range<u64>,
        encounter: &Encounter,
        state: impl Fn() -> W + Sync,
        job: impl Fn(&mut W, u64) -> Result<(), Halt> + Sync,
    ) -> Result<Vec<W>, LabError> {
        let longest_fight = encounter.cast.len() * encounter.tick_limit as usize;
        let chunk = if !self.player.policy.is_quick() {
            1
        } else {
            (ACTIONS_PER_CHUNK / longest_fight).clamp(1, 64) as u64
        };
        let (next, failed) = (AtomicU64::new(numbers.start), AtomicBool::new(false));
        self.control.plan(numbers.end - numbers.start);
        let work = || {
            let mut state = state();
            while !self.control.is_stopped() && !failed.load(Relaxed) {
                let start = next.fetch_add(chunk, Relaxed);
                let end = (start + chunk).min(numbers.end);
                if start >= end {
                    break;
                }
                for number in start..end {
                    if let Err(Halt::Fault(fault)) = job(&mut state, number) {
                        failed.store(true, Relaxed);
                        return Err((number, fault));
                    }
                }
                self.control.done.fetch_add(end - start, Relaxed);
            }
            Ok(state)
        };
        let mut results: Vec<Result<W, (u64, Fault)>> = std::thread::scope(|scope| {
            let helpers: Vec<_> = (1..self.threads).map(|_| scope.spawn(work)).collect();
            let own = work();
            let joined = helpers.into_iter().map(|helper| {
                helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            });
            joined.chain([own]).collect()
        });
        results.sort_by_key(|result| result.as_ref().err().map(|&(number, _)| number));
        results
            .into_iter()
            .collect::<Result<_, _>>()
            .map_err(|(seed, fault)| LabError::Fault { seed, fault })
    }
}

/// One fight state, used again for seed after seed.
pub struct Arena {
    start: Fight,
    pub fight: Fight,
    stop: Stop,
}

impl Arena {
    pub fn new(encounter: &Arc<Encounter>) -> Self {
        let start = Fight::new(encounter.clone(), 0);
        Self { fight: start.clone(), start, stop: Stop::default() }
    }

    pub fn play(
        &mut self,
        seed: u64,
        player: Player,
        sink: &mut impl Sink,
    ) -> Result<Outcome, Halt> {
        self.fight.restart(&self.start, seed);
        ai::play_out(&mut self.fight, player, &mut KeyedDice::new(seed), sink, &self.stop)
    }
}
