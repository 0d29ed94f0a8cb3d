//! Runs a batch with a progress bar, and lets Ctrl-C cut it short.

use super::args::BatchArgs;
use crate::ai::Policy;
use crate::lab::{Batch, LabError, all_cores};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::SIGINT;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

pub const DEFAULT_RUNS: u64 = 10_000;
/// The expert plays hundreds of rollouts for each of its turns.
const EXPERT_DISCOUNT: u64 = 20;
const REFRESH: Duration = Duration::from_millis(150);

impl BatchArgs {
    /// From here on, Ctrl-C stops the batch instead of the program.
    pub fn batch(&self, default_runs: u64) -> Result<Batch> {
        let policy = self.player.over(crate::ai::Player::AI).policy;
        let runs = self
            .runs
            .unwrap_or(default_runs / if policy == Policy::Expert { EXPERT_DISCOUNT } else { 1 });
        let threads = self.threads.map_or_else(all_cores, usize::from);
        let batch = Batch {
            seed: self.seed,
            threads,
            player: crate::ai::Player::AI.with(policy),
            ..Batch::of(runs)
        };
        // A second Ctrl-C does not wait for the fights in hand.
        signal_hook::flag::register_conditional_default(SIGINT, batch.control.stop.0.clone())?;
        signal_hook::flag::register(SIGINT, batch.control.stop.0.clone())?;
        Ok(batch)
    }
}

/// The bar shows only on a terminal, and only for work that takes a while.
pub fn show<T>(batch: &Batch, work: impl FnOnce() -> Result<T, LabError>) -> Result<T> {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left  Ctrl-C stops")?;
    let (working, finished) = mpsc::channel::<()>();
    let control = &batch.control;
    let result = std::thread::scope(|scope| {
        scope.spawn(move || {
            let bar = ProgressBar::no_length().with_style(style);
            while finished.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                bar.set_length(control.planned.load(Relaxed));
                bar.set_position(control.done.load(Relaxed));
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work()
    });
    Ok(result?)
}
