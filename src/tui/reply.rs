//! What the screens ask of the application, and it of the terminal.

use super::chrome::Notice;
use super::overlay::Overlay;
use crate::playtest::{Example, shelf};
use crate::replay::{Lineage, Replay, Setup};
use std::path::PathBuf;

/// What the sandbox is to open.
pub enum Opening {
    Play(Setup, Lineage),
    /// A replay, from its start.
    Replay(Replay),
    /// An autosave, to be played on.
    Resume(Replay, PathBuf),
    /// A replay, carried over to another setup.
    Rerun(Replay, Setup, Option<Lineage>),
    Example(Example, Lineage),
}

/// What an update asks of the terminal.
#[derive(Debug, PartialEq, Eq)]
pub enum Effect {
    Quit,
    Suspend,
    Edit(PathBuf),
}

/// The folders that the interface reads and writes.
#[derive(Clone, Debug)]
pub struct Places {
    pub work: PathBuf,
    pub autosaves: PathBuf,
}

impl Places {
    pub fn usual() -> Self {
        Self { work: ".".into(), autosaves: shelf::autosave_folder() }
    }
}

/// What a screen asks for after a command.
pub enum Reply {
    Say(Notice),
    Open(Overlay),
    /// Closes the dialogs that were about the old pack, and says this.
    Reloaded(Notice),
    Start(Box<Opening>),
    /// From the picker to the sandbox, or the other way.
    Leave,
    Do(Effect),
}

impl Reply {
    pub fn info(text: impl Into<String>) -> Option<Self> {
        Some(Self::Say(Notice::Info(text.into())))
    }

    pub fn error(error: impl std::fmt::Display) -> Option<Self> {
        Some(Self::Say(Notice::error(error)))
    }

    pub fn open(overlay: impl Into<Overlay>) -> Option<Self> {
        Some(Self::Open(overlay.into()))
    }
}
