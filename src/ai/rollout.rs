//! Plays a fight on from where it stands, with dice that are not the fight's own.

use super::{Halt, Player, Stop, play_out};
use crate::engine::{By, Fight, Outcome, mix};
use crate::model::Action;

/// Set in every rollout's seed, which puts it far above the seed of any real fight.
const NOT_A_REAL_SEED: u64 = 1 << 63;

pub struct Rollouts<'a> {
    from: &'a Fight,
    scratch: Fight,
    series: u64,
    stop: &'a Stop,
}

impl<'a> Rollouts<'a> {
    /// Rollouts of one series and number meet the same luck, whatever their first action.
    pub fn new(from: &'a Fight, series: u64, stop: &'a Stop) -> Self {
        Self { from, scratch: from.clone(), series: mix(series, NOT_A_REAL_SEED), stop }
    }

    /// Whether the party wins if the actor takes `first`, and `then` plays after it.
    pub fn wins(&mut self, first: Option<Action>, then: Player, number: u64) -> Result<bool, Halt> {
        self.scratch.clone_from(self.from);
        self.scratch.seed = mix(self.series, number) | NOT_A_REAL_SEED;
        let mut dice = self.scratch.dice();
        if let Some(action) = first {
            self.scratch.resolve(action, By::User, &mut dice, &mut ())?;
        }
        Ok(play_out(&mut self.scratch, then, &mut dice, &mut (), self.stop)? == Outcome::Victory)
    }
}
