//! Text measured in terminal cells.

use super::theme::{ACCENT, ALERT, FAINT, HEADING, PLAIN, STRONG};
use crate::narrate::{Page, Row};
use crate::text::wrap;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

/// The text, or as much of it as fits before an ellipsis.
pub fn cut(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let mut used = 0;
    let fits = |grapheme: &&str| {
        used += grapheme.width();
        used < width
    };
    text.graphemes(true).take_while(fits).chain((width > 0).then_some("…")).collect()
}

/// Exactly `width` cells, set left.
pub fn left(text: &str, width: usize, style: Style) -> Span<'static> {
    let text = cut(text, width);
    Span::styled(format!("{text}{}", " ".repeat(width.saturating_sub(text.width()))), style)
}

/// Exactly `width` cells, set right.
pub fn right(text: &str, width: usize, style: Style) -> Span<'static> {
    let text = cut(text, width);
    Span::styled(format!("{}{text}", " ".repeat(width.saturating_sub(text.width()))), style)
}

/// A name in at most `width` cells. Its first words go first, since the last ones and a copy's number
/// are what tell it from others: "Northern Raider 12", "Raider 12", "Raid…12".
pub fn name(mut name: &str, width: usize) -> String {
    let (words, number) = last_word(name);
    while let Some((_, rest)) = name.split_once(' ')
        && name.width() > width
        && name.len() > words.len() + number.len()
    {
        name = rest;
    }
    if name.width() <= width {
        return name.into();
    }
    let number = number.trim_start();
    cut(&format!("{}{number}", cut(words, width.saturating_sub(number.len()))), width)
}

/// The least width in which a name needs no ellipsis.
pub fn least_name_width(name: &str) -> usize {
    let (word, number) = last_word(name);
    word.width() + number.len()
}

/// "Raider" and " 12".
fn last_word(name: &str) -> (&str, &str) {
    let numbered = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u16>().is_ok());
    let (words, number) = numbered.map_or((name, ""), |(words, _)| name.split_at(words.len()));
    (words.rsplit(' ').next().unwrap_or(words), number)
}

/// The glyph that shows the selection without colour.
pub fn pointer(is_selected: bool) -> Span<'static> {
    Span::styled(if is_selected { "▶" } else { " " }, HEADING)
}

/// A bar that is empty or full only when the share is. `mark` is a share to point out.
pub fn bar(share: f64, mark: Option<f64>, width: usize, style: Style) -> Vec<Span<'static>> {
    let filled = match (share * width as f64).round() as usize {
        _ if share >= 1.0 => width,
        cells => cells.min(width.saturating_sub(1)).max((share > 0.0).into()),
    };
    let marked = mark.map(|mark| (mark * width as f64) as usize);
    let cell = |index| match (index < filled, Some(index) == marked) {
        (true, true) => Span::styled("╋", style),
        (true, false) => Span::styled("━", style),
        (false, true) => Span::styled("┼", FAINT),
        (false, false) => Span::styled("┄", FAINT),
    };
    (0..width).map(cell).collect()
}

pub fn paragraph(text: &str, width: usize, style: Style) -> Vec<Line<'static>> {
    wrap(text, width, "").into_iter().map(|line| Line::styled(line, style)).collect()
}

pub fn page(page: &Page, width: usize) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    for row in &page.rows {
        let style = match row {
            Row::Heading(_) => HEADING,
            Row::Alert(_) => ALERT,
            Row::Total(..) => STRONG,
            Row::Curve { .. } => ACCENT,
            _ => PLAIN,
        };
        for (number, (text, value)) in row.lines(width).into_iter().enumerate() {
            let plain = match row {
                Row::Term(term) if number == 0 => text.floor_char_boundary(term.name.len()),
                Row::Term(_) => 0,
                _ => text.len(),
            };
            let value = right(&value, width.saturating_sub(text.width()), style);
            let (own, detail) = text.split_at(plain);
            lines.push(Line::from(vec![
                Span::styled(own.to_owned(), style),
                Span::styled(detail.to_owned(), FAINT),
                value,
            ]));
        }
    }
    lines
}
