//! The help page, made from the table of keys.

use crate::text::wrap;
use crate::tui::canvas::{Canvas, padded};
use crate::tui::cells::left;
use crate::tui::chrome::Hint;
use crate::tui::keymap::{BINDINGS, Command, KeyScope};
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
    let section = |title: String, rows: Vec<(String, &str)>| {
        let mut lines = vec![Line::styled(title, STRONG)];
        for (keys, help) in rows {
            for (number, part) in wrap(help, usize::from(columns[0].width) - KEYS_WIDTH - 1, "")
                .into_iter()
                .enumerate()
            {
                lines.push(Line::from(vec![
                    left(if number == 0 { &keys } else { "" }, KEYS_WIDTH, ACCENT),
                    Span::styled(part, PLAIN),
                ]));
            }
        }
        lines.push(Line::default());
        lines
    };
    let keys =
        KeyScope::VARIANTS.iter().cycle().skip(1).take(KeyScope::VARIANTS.len()).map(|&scope| {
            let bindings = BINDINGS.iter().filter(|binding| binding.scope == scope);
            section(
                scope.to_string(),
                bindings.map(|binding| (binding.keys.join(" "), binding.help)).collect(),
            )
        });
    let mut sections: Vec<_> = keys.collect();
    sections.insert(
        0,
        section("Signs".into(), SIGNS.map(|(sign, meaning)| (sign.into(), meaning)).into()),
    );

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
