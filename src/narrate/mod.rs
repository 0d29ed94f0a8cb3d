//! Events, content and breakdowns in words.

pub mod about;
mod actions;
mod bounds;
mod cascade;
pub mod chart;
mod deeds;
mod edits;
mod ending;
mod entry;
mod importance;
pub mod inspect;
mod lines;
mod page;
mod preview;
mod results;
mod standings;

pub use actions::{Offer, aim, label, offers};
pub use bounds::Bounds;
pub use entry::{Entry, Narrator};
pub use importance::{Importance, KeyMoment, Weight};
pub use lines::tell;
pub use page::{Page, Row, sparkline};
pub use preview::{Preview, preview};
pub use results::gist;
pub use standings::{Standing, Standings};
