//! Fights as logs: recording, writing, reading, verifying and re-running them.

mod abridged;
mod adopt;
mod codec;
mod comparison;
mod difference;
mod header;
mod jump;
mod kept;
mod lines;
mod playback;
mod reader;
mod recording;
mod rerun;
mod setup;
mod step;
mod writer;

pub use comparison::Comparison;
pub use difference::Difference;
pub use header::{Header, Lineage};
pub use jump::Jump;
pub use kept::{KeptStep, Time};
pub use playback::{Playback, Watcher};
pub use reader::{Reader, Replay};
pub use recording::{Recording, Revision};
pub use rerun::Rerun;
pub use setup::Setup;
pub use step::{Input, PlayError, Step, when};
pub use writer::{Format, Writer};
