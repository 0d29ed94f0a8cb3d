//! Batches, as the library offers them.

use super::{Batch, LabError, RunTally};
use crate::campaign::Campaign;
use crate::engine::Outcome;
use crate::model::Player;

/// How many runs of an encounter or a campaign went.
#[derive(Debug)]
pub struct Simulation(RunTally);

impl Simulation {
    /// The percentage of the runs that ended so.
    pub fn percent(&self, outcome: Outcome) -> f64 {
        self.0.outcome(outcome).points()
    }

    /// The 95% interval around that percentage.
    pub fn interval(&self, outcome: Outcome) -> [f64; 2] {
        self.0.outcome(outcome).interval()
    }

    /// The mean length of a run.
    pub fn mean_ticks(&self) -> f64 {
        self.0.mean_ticks()
    }
}

impl Campaign {
    /// Plays it with each seed from 0 up to `runs`, on all cores, as `sim` does.
    ///
    /// ```
    /// use shieldwall::{Outcome, Pack};
    ///
    /// let duel = "
    ///     entities: [{ id: mara, tags: [player], maxHp: 60 }, { id: rat, maxHp: 4 }]
    ///     encounters:
    ///       - id: duel
    ///         zones: [{ id: deck }]
    ///         combatants: [{ entity: mara, zone: deck }, { entity: rat, zone: deck }]";
    /// let duel = Pack::from_yaml(duel, "duel.yaml")?.campaign(None)?;
    /// let simulation = duel.simulate(duel.played_by, 1_000)?;
    /// let [low, high] = simulation.interval(Outcome::Victory);
    /// assert!(95.0 < low && low < simulation.percent(Outcome::Victory) && high < 100.01);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn simulate(&self, player: Player, runs: u64) -> Result<Simulation, LabError> {
        Batch { player, ..Batch::of(runs) }.tally(&self.clone().into()).map(Simulation)
    }
}
