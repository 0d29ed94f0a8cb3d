//! Fights as logs: recording, writing, reading, verifying and re-running them.

mod adopt;
mod codec;
mod comparison;
mod difference;
mod header;
mod lines;
mod reader;
mod recording;
mod rerun;
mod setup;
mod step;
mod writer;

pub use comparison::Comparison;
pub use difference::Difference;
pub use header::{Header, Lineage};
pub use reader::{Reader, Replay};
pub use recording::Recording;
pub use rerun::Rerun;
pub use setup::Setup;
pub use step::{Input, PlayError, Step};
pub use writer::{Format, Writer};
