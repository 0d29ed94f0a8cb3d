//! Dialogs that lie over a screen and take its keys.

mod editor;
mod help;
mod prompt;

pub use editor::Editor;
pub use prompt::{Prompt, Question};

use super::canvas::{Canvas, Click, padded};
use super::cells;
use super::chrome::Hint;
use super::keymap::Command;
use super::theme::{ACCENT, ALERT, LOUD, PLAIN};
use crate::engine::Edit;
use crate::lab::Variation;
use crate::model::Scene;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;

pub enum Overlay {
    /// With how far it is scrolled.
    Help(usize),
    Report(TextBox),
    Prompt(Prompt),
    Editor(Editor),
}

/// A text to read, such as a pack's diagnostics.
pub struct TextBox {
    title: String,
    text: String,
    scroll: usize,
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
    pub fn report(title: impl Into<String>, text: impl std::fmt::Display) -> Self {
        Self::Report(TextBox {
            title: title.into(),
            text: crate::text::printable_lines(&text.to_string()),
            scroll: 0,
        })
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
            (Self::Help(scroll) | Self::Report(TextBox { scroll, .. }), ..) => {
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
                Click::Row(_, row),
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

impl TextBox {
    fn draw(&self, canvas: &mut Canvas, area: Rect) -> &'static [Hint] {
        let width = area.width.min(110);
        let lines = report_lines(&self.text, usize::from(width) - 4);
        let panel = area.centered(
            Constraint::Length(width),
            Constraint::Length(lines.len().min(200) as u16 + 2),
        );
        canvas.dialog(panel, &self.title);
        canvas.drawn.scroll_limit = canvas.text(padded(panel), lines, self.scroll);
        &[(Command::Down, "scroll"), (Command::OpenPack, "edit the pack")]
    }
}

/// Colours diagnostics as a compiler does. A source line and its marks stay unwrapped, and slide
/// left together until the marks show.
pub fn report_lines(text: &str, width: usize) -> Vec<Line<'static>> {
    let all: Vec<_> = text.lines().collect();
    let gutter = |line: &str| {
        line.find('|').filter(|&bar| line[..bar].chars().all(|c| c == ' ' || c.is_ascii_digit()))
    };
    let overshoot = |line: &&str| {
        line.rfind('^')
            .filter(|_| line.trim_start().starts_with('|'))
            .map(|end| (end + 8).saturating_sub(width))
    };
    let mut lines = Vec::new();
    for (index, &line) in all.iter().enumerate() {
        if let Some(bar) = gutter(line) {
            let slide =
                overshoot(&line).or_else(|| all.get(index + 1).and_then(overshoot)).unwrap_or(0);
            let (margin, source) = line.split_at(bar + 1);
            let shown = format!("{margin}{}", source.chars().skip(slide).collect::<String>());
            lines.push(Line::styled(
                cells::cut(&shown, width),
                if overshoot(&line).is_some() { ALERT } else { PLAIN },
            ));
            continue;
        }
        let style = match line.trim_start() {
            start if start.starts_with("error") => ALERT,
            start if start.starts_with("warning") => LOUD,
            start if start.starts_with("= help") => ACCENT,
            _ => PLAIN,
        };
        lines.extend(
            cells::wrap(line, width, "     ").into_iter().map(|part| Line::styled(part, style)),
        );
    }
    lines
}
