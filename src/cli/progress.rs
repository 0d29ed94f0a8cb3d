//! Runs a batch with a progress bar, and lets Ctrl-C cut it short.

use super::args::BatchArgs;
use super::load::Playable;
use crate::lab::{Batch, Control, LabError, all_cores};
use crate::model::Player;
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

/// From here on, Ctrl-C stops the batches of this control instead of the program.
pub fn interruptible() -> Result<Control> {
    let control = Control::default();
    // A second Ctrl-C does not wait for the report.
    signal_hook::flag::register_conditional_default(SIGINT, control.stop.0.clone())?;
    signal_hook::flag::register(SIGINT, control.stop.0.clone())?;
    Ok(control)
}

impl BatchArgs {
    /// A batch played by the subject's own player, unless the options replace it.
    pub fn batch(&self, control: &Control, subject: &Playable, default_runs: u64) -> Result<Batch> {
        let batch =
            self.batch_for(control, self.player.over(subject.campaign.played_by), default_runs);
        batch.check_bans(&[&subject.campaign])?;
        Ok(batch)
    }

    pub fn batch_for(&self, control: &Control, player: Player, default_runs: u64) -> Batch {
        let discount = if player.policy.is_quick() { 1 } else { EXPERT_DISCOUNT };
        Batch {
            seed: self.seed,
            runs: self.runs.unwrap_or(default_runs / discount),
            threads: self.threads.map_or_else(all_cores, usize::from),
            player,
            bans: self.ban.clone(),
            control: control.clone(),
        }
    }
}

/// The bar shows only on a terminal, and only for work that takes a while.
pub fn show<T>(control: &Control, work: impl FnOnce() -> Result<T, LabError>) -> Result<T> {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left  Ctrl-C stops")?;
    std::thread::scope(|scope| {
        // The bar follows the control until the sender is dropped.
        let (_working, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let bar = ProgressBar::no_length().with_style(style);
            while finished.recv_timeout(REFRESH) == Err(RecvTimeoutError::Timeout) {
                bar.set_length(control.planned.load(Relaxed));
                bar.set_position(control.done.load(Relaxed));
            }
            bar.finish_and_clear();
        });
        Ok(work()?)
    })
}
