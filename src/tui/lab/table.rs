//! A section's selectable rows as a table, with the columns' names in the panel's top border.

use super::Section;
use super::view::LabView;
use crate::tui::canvas::{Canvas, Click, inside};
use crate::tui::cells::{self, bar, pointer};
use enum_map::Enum;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table, Widget};

/// Figures are left out, from the right, sooner than labels get less room than this.
const LEAST_LABEL_WIDTH: usize = 16;

/// The eye does not follow a row across more than these.
const WIDEST_BAR: usize = 48;
const WIDEST_GAP: usize = 12;

#[derive(Default)]
pub struct ShownRow {
    pub glyph: Option<char>,
    pub label: String,
    pub style: Style,
    /// A share, drawn in whatever room is left.
    pub bar: Option<(f64, Style)>,
    pub figures: Vec<Span<'static>>,
}

impl ShownRow {
    fn lead(&self) -> Span<'static> {
        Span::styled(self.glyph.map_or(" ".into(), |glyph| format!("{glyph} ")), self.style)
    }
}

impl LabView<'_> {
    pub(super) fn table(
        &self,
        canvas: &mut Canvas,
        panel: Rect,
        section: Section,
        columns: &[&str],
        rows: &[ShownRow],
    ) {
        let (area, is_focused) = (inside(panel), self.is_focused(section));
        // Each has a cell of air on both sides.
        let width = |(column, name): (usize, &&str)| {
            let figures = rows.iter().filter_map(|row| row.figures.get(column)).map(Span::width);
            figures.fold(name.len(), usize::max) + 2
        };
        let mut widths: Vec<_> = columns.iter().enumerate().map(width).collect();
        let room = |widths: &[usize]| usize::from(area.width).saturating_sub(widths.iter().sum());
        let longest =
            rows.iter().map(|row| row.lead().width() + Span::raw(&row.label).width()).max();
        let title = match section {
            Section::Mechanics | Section::Combatants => self.of_fight(&section.to_string()),
            _ => section.to_string(),
        };
        let wanted = longest.unwrap_or(0).max(Span::raw(&title).width()) + 2;
        while room(&widths) < wanted.min(LEAST_LABEL_WIDTH.max(title.len() + 2))
            && widths.pop().is_some()
        {}
        let labels = wanted.min(room(&widths));
        let has_bars = rows.iter().any(|row| row.bar.is_some());
        let bars = (room(&widths) - labels).min(if has_bars { WIDEST_BAR } else { WIDEST_GAP });

        let (selected, height) = (self.tab.row(section), usize::from(area.height));
        let last_page = rows.len().saturating_sub(height);
        let first = selected.saturating_sub(height.saturating_sub(1) * 2 / 3).min(last_page);
        let shown = rows.iter().enumerate().skip(first).take(height);
        let lines = shown.clone().map(|(index, row)| {
            let fit = if row.glyph.is_some() { cells::name } else { cells::left };
            let name = fit(&row.label, labels.saturating_sub(1 + row.lead().width()), row.style);
            let label =
                Line::from(vec![pointer(is_focused && index == selected), row.lead(), name]);
            let bar =
                row.bar.map(|(share, style)| bar(share, None, bars, style)).unwrap_or_default();
            let figures = row
                .figures
                .iter()
                .map(|figure| Line::from(vec![figure.clone(), " ".into()]).right_aligned());
            Row::new([label, bar.into()].into_iter().chain(figures))
        });
        let names = columns.iter().map(|name| match *name {
            "" => Line::default(),
            name => Line::from(Span::raw(format!(" {name} "))).right_aligned(),
        });
        let header = Row::new([Line::default(), Line::default()].into_iter().chain(names));
        let widths = [labels, bars].into_iter().chain(widths).map(|width| Length(width as u16));
        let with_border = Rect { y: panel.y, height: area.height + 1, ..area };
        Table::new(lines, widths)
            .header(header)
            .column_spacing(0)
            .render(with_border, canvas.buffer);

        canvas.title(panel, &title, is_focused);
        for (place, (index, _)) in area.rows().zip(shown) {
            canvas.target(place, Click::Row(section.into_usize(), index));
        }
        canvas.more(area, first > 0, first < last_page);
    }
}
