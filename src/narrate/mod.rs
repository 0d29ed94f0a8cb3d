//! Events and breakdowns in words.

mod actions;
mod cascade;
pub mod chart;
mod entry;
pub mod inspect;
mod lines;
mod page;

pub use actions::{MenuItem, label, menu};
pub use entry::{Entry, Importance, KeyMoment, Scribe, Standing, Standings, Weight};
pub use lines::describe;
pub use page::{Page, Row, sparkline};
