//! The help page, made from the table of keys.

use crate::text::wrap;
use crate::tui::canvas::{Canvas, padded};
use crate::tui::cells::left;
use crate::tui::chrome::Hint;
use crate::tui::keymap::{Command, KeyScope};
use crate::tui::theme::{ACCENT, PLAIN, STRONG};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};
use strum::VariantArray;

const KEYS_WIDTH: usize = 11;
const COLUMN_WIDTH: u16 = 56;
const SIGNS: [(&str, &str); 7] = [
    ("@ ● ○ ◇", "Played by you, of the party, of other sides"),
    ("» ›", "Acts now, acts next"),
    ("━╋━┄", "Morale, with the flee threshold marked"),
    ("GUARDED 2", "Lasts this tick and 2 more"),
    ("34 ≤ 67", "The roll, and the chance that it met"),
    ("ai ★", "The AI's choice; the best action, beyond the noise"),
    ("✕ ! * + ◆", "On the timeline: defeat, upset, wind-up, arrival, interception"),
];

pub fn draw(canvas: &mut Canvas, area: Rect, scroll: usize) -> &'static [Hint] {
    canvas.dialog(area, "Help");
    let count = (padded(area).width / COLUMN_WIDTH).max(1);
    let columns =
        Layout::horizontal((0..count).map(|_| Constraint::Fill(1))).spacing(2).split(padded(area));
    let width = usize::from(columns[0].width) - KEYS_WIDTH - 1;
    let signs = SIGNS.map(|(sign, meaning)| (sign.into(), meaning));
    let mut sections = vec![section("Signs".into(), signs.into(), width)];
    // The keys that work everywhere come last.
    for scope in KeyScope::VARIANTS[1..].iter().chain(&[KeyScope::Everywhere]) {
        let rows = scope.bindings().map(|binding| (binding.keys.join(" "), binding.help));
        sections.push(section(scope.to_string(), rows.collect(), width));
    }

    // Whole sections fill each column up to its share of the lines.
    let share = sections.iter().map(Vec::len).sum::<usize>().div_ceil(columns.len());
    let (mut filled, mut before) = (vec![Vec::new(); columns.len()], 0);
    for lines in sections {
        let column = (before + lines.len() / 2) / share;
        before += lines.len();
        filled[column.min(columns.len() - 1)].extend(lines);
    }
    let limits =
        columns.iter().zip(filled).map(|(&column, lines)| canvas.text(column, lines, scroll));
    canvas.drawn.scroll_limit = limits.max().unwrap_or(0);
    &[(Command::Down, "scroll"), (Command::PageDown, "page")]
}

fn section(title: String, rows: Vec<(String, &str)>, width: usize) -> Vec<Line<'static>> {
    let mut lines = vec![Line::styled(title, STRONG)];
    for (mut keys, help) in rows {
        for part in wrap(help, width, "") {
            let keys = left(&std::mem::take(&mut keys), KEYS_WIDTH, ACCENT);
            lines.push(Line::from(vec![keys, Span::styled(part, PLAIN)]));
        }
    }
    lines.push(Line::default());
    lines
}
