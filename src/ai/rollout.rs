//! Plays a fight on from where it stands, with dice that are not the fight's own.

use super::policy::Foresight;
use super::{Halt, Player, Stop, play_on};
use crate::engine::{By, Fight, Outcome};
use crate::model::{Action, Seed, mix};

/// Set in every rollout's seed, which puts it far above the seed of any real fight.
const NOT_A_REAL_SEED: u64 = 1 << 63;

pub fn seed(series: u64, number: u64) -> u64 {
    mix(mix(series, NOT_A_REAL_SEED), number) | NOT_A_REAL_SEED
}

/// Those of an expert, in which nobody looks ahead again.
pub struct Rollouts<'a> {
    from: &'a Fight,
    latest: Fight,
    series: u64,
    stop: &'a Stop,
}

impl<'a> Rollouts<'a> {
    /// Rollouts of one series and number meet the same luck, whatever their first action.
    pub fn new(from: &'a Fight, series: u64, stop: &'a Stop) -> Self {
        Self { from, latest: from.clone(), series, stop }
    }

    /// How the fight ends if the actor takes `first`, and `then` plays after it.
    pub fn outcome(
        &mut self,
        first: Option<Action>,
        then: Player,
        number: u64,
    ) -> Result<Outcome, Halt> {
        self.latest.clone_from(self.from);
        self.latest.scene.seed = Seed::new(seed(self.series, number));
        if let Some(action) = first {
            self.latest.resolve(action, By::User, &mut ())?;
        }
        play_on(&mut self.latest, then, Foresight::Spent, (), self.stop)
    }
}
