//! Many fights: their statistics, and what follows from comparing versions.
//!
//! Each analysis returns data, which the terminal, the Lab tab, JSON and CSV only render. Every
//! total is an integer, so no result depends on the number of threads.

mod batch;
mod expect;
mod figures;
mod find;
mod odds;
mod players;
mod spread;
mod stats;
mod sweep;
mod tally;
mod trial;
mod tune;
mod variation;
mod worth;

pub use batch::{Batch, Control, LabError, all_cores};
pub use expect::Expectation;
pub use find::Criteria;
pub use odds::{MenuOdds, odds_from};
pub use players::{quick_policies, steered};
pub use stats::{Paired, Rate};
pub use sweep::{SweepRow, cliffs};
pub use tally::{CombatantTally, Tally};
pub use trial::{Flip, Trial};
pub use tune::{Closeness, Tuning};
pub use variation::Variation;
pub use worth::{Direction, Worth};
