//! Events, content and breakdowns in words.

pub mod about;
mod actions;
mod cascade;
pub mod chart;
mod deeds;
mod entry;
pub mod inspect;
mod lines;
mod page;
mod preview;
mod results;
mod span;

pub use actions::{Offer, aim, label, offers};
pub use entry::{Entry, Importance, KeyMoment, Scribe, Standing, Standings, Weight};
pub use lines::{describe, tell};
pub use page::{Page, Row, sparkline};
pub use preview::{Preview, preview};
pub use span::Span;
