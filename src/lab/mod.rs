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
mod review;
mod roster;
mod runs;
mod simulate;
mod spread;
mod stats;
mod sweep;
mod table;
mod tally;
mod target;
mod trial;
mod tune;
mod usage;
mod variation;
mod worth;

pub use batch::{Batch, Control, LabError, all_cores};
pub use expect::Expectation;
pub use figures::{rough, rough_mean};
pub use find::{Criteria, Watches};
pub use odds::{MenuOdds, odds_from};
pub use players::{quick_policies, unit, whom_played};
pub use review::{Review, Toll};
pub use roster::{Lineup, MemberWorth, Roster};
pub use runs::{RunTally, StageRow};
pub use simulate::Simulation;
pub use stats::{Estimate, Paired, RARE, Rate, plus_minus, rounded, signed, sort_by_figures};
pub use sweep::{SweepRow, cliffs};
pub use table::{ExampleFight, Table, TableRow, Topic};
pub use tally::{CombatantTally, Tally};
pub use target::Target;
pub use trial::{Flip, Trial};
pub use tune::{Closeness, Tuning};
pub use usage::{Sums, Usage};
pub use variation::Variation;
pub use worth::{Direction, Worth};
