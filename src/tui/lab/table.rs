//! A section's selectable rows as a table: a label, perhaps a bar, and figures.

use super::Section;
use super::view::LabView;
use crate::tui::canvas::{Canvas, inside};
use crate::tui::click::Click;
use crate::tui::table::{Cell, Row, Table, exactly, widest};
use ratatui::layout::Constraint::Max;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

/// Figures are left out, from the right, sooner than labels get less room than this.
const LEAST_LABEL_WIDTH: usize = 14;
/// The eye does not follow a row across more than these.
const WIDEST_BAR: u16 = 48;
const WIDEST_GAP: u16 = 12;
/// The pointer, the label and the bar come before it.
const FIRST_FIGURE: usize = 3;

#[derive(Default)]
pub struct ShownRow {
    /// That of a combatant's side.
    pub glyph: Option<&'static str>,
    pub label: String,
    pub style: Style,
    /// A share, drawn in whatever room is left.
    pub bar: Option<(f64, Style)>,
    pub figures: Vec<Span<'static>>,
}

impl LabView<'_> {
    pub(super) fn table(
        &self,
        canvas: &mut Canvas,
        panel: Rect,
        section: Section,
        columns: &[&str],
        shown: Vec<ShownRow>,
    ) {
        let (area, selected) = (inside(panel), self.tab.row(section));
        let (is_focused, has_bars) =
            (self.is_focused(section), shown.iter().any(|row| row.bar.is_some()));
        let row = |(index, row): (usize, ShownRow)| {
            let label = if row.glyph.is_some() { Cell::name } else { Cell::text };
            let mut cells = vec![
                Cell::pointer(is_focused && index == selected, row.glyph.unwrap_or(""), row.style),
                label(&row.label, row.style),
                row.bar.map_or(Cell::BLANK, |(share, style)| Cell::Bar(share, None, style)),
            ];
            cells.extend(row.figures.into_iter().map(Cell::Text));
            cells.resize_with(FIRST_FIGURE + columns.len(), || Cell::BLANK);
            (cells, Some(Click::SectionRow(section, index)))
        };
        let rows: Vec<Row> = shown.into_iter().enumerate().map(row).collect();
        let title = match section {
            Section::Mechanics | Section::Combatants => self.of_fight(&section.to_string()),
            _ => section.to_string(),
        };

        let (pointer, wanted) = (widest(&rows, 0), widest(&rows, 1).max(title.width()));
        let least = wanted.min(LEAST_LABEL_WIDTH.max(title.width()));
        let (mut room, mut widths) =
            (usize::from(area.width).saturating_sub(pointer + 2), Vec::new());
        for (column, name) in columns.iter().enumerate() {
            // With the table's own space, there are two between figures.
            let width = widest(&rows, FIRST_FIGURE + column).max(name.width()) + 1;
            let fits = room > least + width && !widths.contains(&0);
            room -= if fits { width + 1 } else { 0 };
            widths.push(if fits { width } else { 0 });
        }
        let bar = if room <= wanted + 1 {
            exactly(0)
        } else {
            Max(if has_bars { WIDEST_BAR } else { WIDEST_GAP })
        };
        let table = Table::default()
            .left("", exactly(pointer))
            .left("", exactly(wanted.min(room)))
            .left("", bar);
        let figures = columns.iter().zip(widths);
        let table = figures
            .fold(table, |table, (name, width)| table.right(name, exactly(width)))
            .with_margin();
        table.name_columns(canvas, area, panel.y);
        canvas.title(panel, &title, is_focused);
        table.draw_around(canvas, area, rows, selected);
    }
}
