//! Dialogs that lie over a screen and take its keys.

mod editor;
mod help;
mod prompt;
mod report;

pub use editor::Editor;
pub use prompt::{Prompt, Question};
pub use report::{Report, report_lines};

use super::canvas::Canvas;
use super::chrome::Hint;
use super::click::Click;
use super::keymap::Command;
use crate::engine::Edit;
use crate::lab::Variation;
use crate::model::Scene;
use ratatui::layout::Rect;

pub enum Overlay {
    /// With how far it is scrolled.
    Help(usize),
    Report(Report),
    Prompt(Prompt),
    Editor(Editor),
}

/// What a dialog wants after a key.
pub enum DialogNext {
    Stay,
    Close,
    Ask(Prompt),
    Search(String),
    Answer(Answer),
}

#[derive(Clone)]
pub enum Answer {
    Seed(u64),
    /// The position of a stage to jump to.
    Stage(usize),
    Tick(u32),
    Sweep(Variation),
    Edit(Edit),
}

impl From<Prompt> for Overlay {
    fn from(prompt: Prompt) -> Self {
        Self::Prompt(prompt)
    }
}

impl Overlay {
    pub fn report(title: &str, text: impl std::fmt::Display) -> Self {
        Self::Report(Report::new(title, &text.to_string()))
    }

    pub fn run(
        &mut self,
        command: Command,
        scene: Option<&Scene>,
        scroll_limit: usize,
    ) -> DialogNext {
        match (self, command, scene) {
            (_, Command::Back | Command::Quit, _) => DialogNext::Close,
            (
                Self::Help(_) | Self::Report(_),
                Command::Confirm | Command::Help | Command::Report,
                _,
            ) => DialogNext::Close,
            (Self::Help(scroll) | Self::Report(Report { scroll, .. }), ..) => {
                *scroll =
                    scroll.saturating_add_signed(command.rows().unwrap_or(0)).min(scroll_limit);
                DialogNext::Stay
            }
            (Self::Prompt(prompt), ..) => prompt.run(command),
            (Self::Editor(editor), _, Some(scene)) => editor.run(command, scene),
            (Self::Editor(_), _, None) => DialogNext::Close,
        }
    }

    /// Any other dialog may be about someone whom a new pack no longer has.
    pub fn outlives_reload(&self) -> bool {
        match self {
            Self::Help(_) => true,
            Self::Prompt(prompt) => !prompt.is_edit(),
            Self::Report(_) | Self::Editor(_) => false,
        }
    }

    /// Selects a row, and returns whether it was selected already.
    pub fn click(&mut self, click: Click) -> bool {
        match (self, click) {
            (
                Self::Editor(Editor { selected, .. }) | Self::Prompt(Prompt { selected, .. }),
                Click::DialogRow(row),
            ) => std::mem::replace(selected, row) == row,
            _ => false,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, scene: Option<&Scene>) -> &'static [Hint] {
        match self {
            Self::Help(scroll) => help::draw(canvas, area, *scroll),
            Self::Report(report) => report.draw(canvas, area),
            Self::Prompt(prompt) => prompt.draw(canvas, area),
            Self::Editor(editor) => scene.map_or(&[], |scene| editor.draw(canvas, area, scene)),
        }
    }
}
