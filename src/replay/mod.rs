//! Fights as logs: recording, writing, reading, verifying and re-running them.

mod adopt;
mod codec;
mod comparison;
mod difference;
mod reader;
mod recording;
mod rerun;
mod step;
mod writer;

pub use codec::{Header, Lineage};
pub use comparison::Comparison;
pub use difference::Difference;
pub use reader::{Reader, Replay};
pub use recording::{Recording, Setup};
pub use rerun::Rerun;
pub use step::{Input, PlayError, Step};
pub use writer::{Format, Writer};
