//! Many fights: their statistics, and what follows from comparing versions.
//!
//! Every total is an integer, so no result depends on the number of threads.

mod batch;
mod expect;
mod figures;
mod find;
mod odds;
mod stats;
mod sweep;
mod tally;
mod trial;
mod tune;

pub use batch::{Batch, Control, LabError, all_cores};
pub use find::Sought;
pub use odds::{MenuOdds, odds_from};
pub use stats::{Paired, Rate};
pub use sweep::{Range, SweepRow};
pub use tally::{CombatantTally, Tally};
pub use trial::Trial;
pub use tune::{Reach, Tuning};
