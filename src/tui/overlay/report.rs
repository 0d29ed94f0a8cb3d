//! A text to read, such as a pack's diagnostics.

use crate::text::{printable_lines, wrap};
use crate::tui::canvas::{Canvas, padded};
use crate::tui::cells;
use crate::tui::chrome::Hint;
use crate::tui::keymap::Command;
use crate::tui::theme::{ACCENT, ALERT, LOUD, PLAIN};
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;

pub struct Report {
    title: String,
    text: String,
    pub scroll: usize,
}

impl Report {
    pub fn new(title: &str, text: &str) -> Self {
        Self { title: title.into(), text: printable_lines(text), scroll: 0 }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> &'static [Hint] {
        let width = area.width.min(110);
        let lines = report_lines(&self.text, usize::from(width) - 4);
        let height = lines.len().min(200) as u16 + 2;
        let panel = area.centered(Constraint::Length(width), Constraint::Length(height));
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
            let style = if overshoot(&line).is_some() { ALERT } else { PLAIN };
            lines.push(Line::styled(cells::cut(&shown, width), style));
            continue;
        }
        let style = match line.trim_start() {
            start if start.starts_with("error") => ALERT,
            start if start.starts_with("warning") => LOUD,
            start if start.starts_with("= help") => ACCENT,
            _ => PLAIN,
        };
        lines.extend(wrap(line, width, "     ").into_iter().map(|part| Line::styled(part, style)));
    }
    lines
}
