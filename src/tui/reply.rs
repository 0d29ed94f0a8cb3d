//! What the screens ask of the application, and it of the terminal.

use super::chrome::Notice;
use super::overlay::Overlay;
use crate::ai::Stop;
use crate::pack::{Diagnostic, Pack, PackError};
use crate::playtest::{Example, SavedFile, folders};
use crate::replay::{Lineage, Replay, Setup};
use std::path::{Path, PathBuf};

/// What the sandbox is to open.
pub enum Opening {
    Play(Setup, Lineage),
    /// A replay, from its start.
    Replay(Replay),
    /// An autosave, to be played on, and its file if that can be added to.
    Resume(Replay, Option<SavedFile>),
    /// A replay, carried over to another setup.
    Rerun(Replay, Setup, Option<Lineage>),
    Example(Example, Lineage),
}

/// Reads what is to be opened, off the interface's thread.
pub type Opener = Box<dyn FnOnce(&Stop) -> anyhow::Result<Opening> + Send>;

/// What an update asks of the terminal.
#[derive(Debug, PartialEq, Eq)]
pub enum AppEffect {
    Quit,
    Suspend,
    /// Opens a file in the user's editor, at a line.
    Edit(PathBuf, Option<usize>),
}

impl AppEffect {
    /// Opens a pack at the first of its diagnostics that has a place, or else at its top.
    pub(super) fn edit(root: &Path, diagnostics: &[Diagnostic]) -> Self {
        match diagnostics.iter().find_map(Diagnostic::place) {
            Some((file, line)) if Path::new(file).is_file() => Self::Edit(file.into(), Some(line)),
            _ => Self::Edit(root.into(), None),
        }
    }
}

/// A pack's errors or, if it loads, its warnings.
pub fn diagnostics(loaded: &Result<Pack, PackError>) -> &[Diagnostic] {
    loaded.as_ref().map_or_else(|error| &error.0[..], Pack::warnings)
}

/// The folders that the interface reads and writes.
#[derive(Clone, Debug)]
pub struct Places {
    pub work: PathBuf,
    pub autosaves: PathBuf,
}

impl Places {
    pub fn usual() -> Self {
        Self { work: ".".into(), autosaves: folders::autosave_folder() }
    }
}

/// What a screen asks for after a command.
pub enum Reply {
    Say(Notice),
    Open(Overlay),
    /// Closes the dialogs that were about the old pack, and says this.
    Reloaded(Notice),
    Start(Opener),
    /// From the picker to the sandbox, or the other way.
    Leave,
    Do(AppEffect),
}

impl Reply {
    pub fn info(text: impl Into<String>) -> Option<Self> {
        Some(Self::Say(Notice::Info(text.into())))
    }

    pub fn error(error: impl std::fmt::Display) -> Option<Self> {
        Some(Self::Say(Notice::Error(error.to_string())))
    }

    pub fn open(overlay: impl Into<Overlay>) -> Option<Self> {
        Some(Self::Open(overlay.into()))
    }
}

/// The text of a search, in any letter case.
#[derive(Clone)]
pub struct SearchText(String);

impl SearchText {
    pub fn new(text: &str) -> Self {
        Self(text.to_lowercase())
    }

    pub fn is_in(&self, text: &str) -> bool {
        text.to_lowercase().contains(&self.0)
    }

    pub fn unless_found(&self, is_found: bool) -> Option<Reply> {
        if is_found { None } else { Reply::error(format!("Nothing matches \"{}\"", self.0)) }
    }
}
