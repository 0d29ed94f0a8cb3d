//! The rows that frame every screen: the header and the footer.

use super::canvas::Canvas;
use super::cells::{cut, paragraph};
use super::click::Click;
use super::keymap::{Command, Tab, key};
use super::theme::{ACCENT, ALERT, CURRENT, FAINT, GOOD, HEADING, PLAIN, STRONG};
use crate::text::{printable, wrap};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};
use unicode_width::UnicodeWidthStr;

/// A command and a word for it in the footer.
pub type Hint = (Command, &'static str);

/// What the last command has to say. It stays until the next key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Info(String),
    Error(String),
}

/// Draws spans side by side, each with its click.
fn buttons(canvas: &mut Canvas, area: Rect, buttons: Vec<(Line<'static>, Command)>) {
    let mut rest = area;
    for (line, command) in buttons {
        let width = (line.width() as u16).min(rest.width);
        canvas.target(Rect { width, ..rest }, Click::Command(command));
        canvas.line(rest, line);
        (rest.x, rest.width) = (rest.x + width, rest.width - width);
    }
}

pub fn header(
    canvas: &mut Canvas,
    area: Rect,
    names: [&str; 2],
    seed: u64,
    badge: Option<Span<'static>>,
    current: Tab,
) {
    let [about, tabs] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(23)]).areas(area);
    let (seed, badge) = (format!("  seed {seed}  "), badge.unwrap_or_default());
    let room = usize::from(about.width).saturating_sub(2 + seed.len() + badge.width());
    let [pack, encounter] = names;
    let pack = if pack.width() + encounter.width() + 3 <= room {
        format!(" {pack} › ")
    } else {
        " ".into()
    };
    canvas.line(
        about,
        vec![Span::raw(pack), Span::styled(cut(encounter, room), STRONG), Span::raw(seed), badge],
    );
    let tab = |(tab, name)| {
        let text = format!(" {} {name} ", key(Command::Show(tab)));
        let style = if tab == current { ACCENT.patch(CURRENT) } else { PLAIN };
        (Line::from(Span::styled(text, style)), Command::Show(tab))
    };
    let all = [(Tab::Fight, "Fight"), (Tab::Lab, "Lab"), (Tab::Log, "Log")];
    buttons(canvas, tabs, all.map(tab).into());
}

/// Shows as many of `hints` as fit, and always those in `last`.
pub fn footer(canvas: &mut Canvas, area: Rect, hints: &[Hint], last: &[Hint]) {
    let button = |&(command, word): &Hint| {
        let keys = match command {
            Command::Up | Command::Down => "↑↓",
            Command::Left | Command::Right => "←→",
            _ => key(command),
        };
        let keys = Span::styled(format!(" {keys}"), HEADING);
        (Line::from(vec![keys, Span::raw(format!(" {word} "))]), command)
    };
    let mut used: usize = last.iter().map(|hint| button(hint).0.width()).sum();
    let fits = |(line, _): &(Line, Command)| {
        used += line.width();
        used <= area.width.into()
    };
    let shown = hints.iter().map(button).take_while(fits);
    buttons(canvas, area, shown.chain(last.iter().map(button)).collect());
}

/// Lies over the bottom of an area, on as many rows as it needs.
pub fn notice(canvas: &mut Canvas, area: Rect, notice: &Notice) {
    let (text, glyph, style) = match notice {
        Notice::Info(text) => (text, " » ", GOOD),
        Notice::Error(text) => (text, " ✕ ", ALERT),
    };
    let lines = wrap(&printable(text), usize::from(area.width).saturating_sub(4), "");
    let height = lines.len().min(4) as u16;
    let place = Rect { y: area.bottom().saturating_sub(height), height, ..area };
    Clear.render(place, canvas.buffer);
    for (number, (row, line)) in place.rows().zip(lines).enumerate() {
        let glyph = Span::styled(if number == 0 { glyph } else { "   " }, style);
        canvas.line(row, vec![glyph, Span::styled(line, style.patch(STRONG))]);
    }
}

pub fn too_small(canvas: &mut Canvas, area: Rect, least: (u16, u16)) {
    let text = format!(
        "The window is too small: {}×{}, and shieldwall needs {}×{}.",
        area.width, area.height, least.0, least.1
    );
    let width = area.width.into();
    let lines = [paragraph(&text, width, STRONG), paragraph("q quits", width, FAINT)];
    canvas.text(area, lines.concat(), 0);
}
