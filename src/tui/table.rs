//! Tables. Each cell is shortened to its column, and the columns are named in a panel's border.

use super::canvas::Canvas;
use super::cells;
use super::click::Click;
use ratatui::layout::{Alignment, Constraint, Flex, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{self, Widget};
use std::borrow::Cow;
use unicode_width::UnicodeWidthStr;

const SPACING: u16 = 1;

pub enum Cell {
    /// If it is too long, it ends in an ellipsis.
    Text(Span<'static>),
    /// If it is too long, it loses its first words.
    Name(Span<'static>),
    /// A share, and another to point out.
    Bar(f64, Option<f64>, Style),
    /// Shown as it is.
    Line(Line<'static>),
}

impl Cell {
    pub const BLANK: Self = Self::Text(Span { style: Style::new(), content: Cow::Borrowed("") });

    pub fn text(text: &str, style: Style) -> Self {
        Self::Text(Span::styled(text.to_owned(), style))
    }

    pub fn name(name: &str, style: Style) -> Self {
        Self::Name(Span::styled(name.to_owned(), style))
    }

    /// The selection's pointer, and a glyph or a key after it.
    pub fn pointer(is_selected: bool, glyph: &str, style: Style) -> Self {
        Self::Line(vec![cells::pointer(is_selected), Span::styled(glyph.to_owned(), style)].into())
    }

    fn width(&self) -> usize {
        match self {
            Self::Text(text) | Self::Name(text) => text.width(),
            Self::Bar(..) => 0,
            Self::Line(line) => line.width(),
        }
    }

    fn fitted(self, width: usize) -> Line<'static> {
        match self {
            Self::Text(text) => Span::styled(cells::cut(&text.content, width), text.style).into(),
            Self::Name(name) => Span::styled(cells::name(&name.content, width), name.style).into(),
            Self::Bar(share, mark, style) => cells::bar(share, mark, width, style).into(),
            Self::Line(line) => line,
        }
    }
}

/// If it has fewer cells than there are columns, its last runs on to the table's edge.
pub type Row = (Vec<Cell>, Option<Click>);

pub fn exactly(width: usize) -> Constraint {
    Constraint::Length(width.try_into().unwrap_or(u16::MAX))
}

/// The width of a column's widest cell.
pub fn widest(rows: &[Row], column: usize) -> usize {
    rows.iter().filter_map(|(cells, _)| cells.get(column)).map(Cell::width).max().unwrap_or(0)
}

struct Column {
    name: String,
    width: Constraint,
    alignment: Alignment,
}

/// The columns of a table. One of exactly no width is left out, with its cells.
#[derive(Default)]
pub struct Table {
    columns: Vec<Column>,
    margin: u16,
}

impl Table {
    pub fn left(mut self, name: &str, width: Constraint) -> Self {
        self.columns.push(Column { name: name.into(), width, alignment: Alignment::Left });
        self
    }

    pub fn right(mut self, name: &str, width: Constraint) -> Self {
        self.columns.push(Column { name: name.into(), width, alignment: Alignment::Right });
        self
    }

    /// Keeps a cell of air at the right edge.
    pub fn with_margin(self) -> Self {
        Self { margin: 1, ..self }
    }

    fn within(&self, area: Rect) -> Rect {
        Rect { width: area.width.saturating_sub(self.margin), ..area }
    }

    fn shown(&self) -> impl Iterator<Item = (usize, &Column)> {
        self.columns.iter().enumerate().filter(|(_, column)| column.width != Constraint::Length(0))
    }

    fn widths(&self) -> Vec<Constraint> {
        self.shown().map(|(_, column)| column.width).collect()
    }

    /// Where each column that is shown lies, with its number.
    fn places(&self, area: Rect) -> Vec<(usize, Rect)> {
        let layout = Layout::horizontal(self.widths()).flex(Flex::Start).spacing(SPACING);
        self.shown()
            .map(|(number, _)| number)
            .zip(layout.split(self.within(area)).iter().copied())
            .collect()
    }

    /// How many cells there are from a column's start to the edge of a table of this width.
    pub fn room_from(&self, column: usize, width: usize) -> usize {
        let places = self.places(Rect::new(0, 0, width as u16, 1));
        let first = places.into_iter().find(|&(number, _)| number >= column);
        first.map_or(0, |(_, place)| width - usize::from(place.x))
    }

    /// Writes the columns' names in the row `y`. Returns the part of that row that they take.
    pub fn name_columns(&self, canvas: &mut Canvas, area: Rect, y: u16) -> Option<Rect> {
        let mut taken: Option<Rect> = None;
        for (number, place) in self.places(area) {
            let Column { name, alignment, .. } = &self.columns[number];
            let width = name.width() as u16 + 2;
            let x = match alignment {
                _ if name.is_empty() => continue,
                Alignment::Right => (place.right() + 1).saturating_sub(width),
                _ => place.x.saturating_sub(1),
            };
            let own = Rect::new(x, y, width, 1).intersection(Rect { y, height: 1, ..area });
            canvas.line(own, Span::raw(format!(" {name} ")));
            taken = Some(taken.map_or(own, |taken| taken.union(own)));
        }
        taken
    }

    /// Shows the rows around `anchor`.
    pub fn draw_around(&self, canvas: &mut Canvas, area: Rect, mut rows: Vec<Row>, anchor: usize) {
        let shown = canvas.scroll_around(area, 1, rows.len(), anchor);
        rows.truncate(shown.end);
        self.draw(canvas, area, rows.split_off(shown.start));
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, rows: Vec<Row>) {
        let (places, mut fitted) = (self.places(area), Vec::new());
        for ((cells, click), line) in rows.into_iter().zip(area.rows()) {
            fitted.push(self.fitted(cells, &places));
            if let Some(click) = click {
                canvas.target(line, click);
            }
        }
        let table = widgets::Table::new(fitted, self.widths());
        table.flex(Flex::Start).column_spacing(SPACING).render(self.within(area), canvas.buffer);
    }

    fn fitted(&self, mut cells: Vec<Cell>, places: &[(usize, Rect)]) -> widgets::Row<'static> {
        let (is_short, mut fitted) = (cells.len() < self.columns.len(), Vec::new());
        let last = cells.pop_if(|_| is_short);
        for &(number, place) in places {
            let Some(cell) = cells.get_mut(number) else { break };
            let line = std::mem::replace(cell, Cell::BLANK).fitted(place.width.into());
            fitted.push(widgets::Cell::from(line.alignment(self.columns[number].alignment)));
        }
        if let (Some(last), rest @ [(_, first), ..]) = (last, &places[fitted.len()..]) {
            let line = last.fitted(first.union(rest[rest.len() - 1].1).width.into());
            fitted.push(widgets::Cell::from(line).column_span(rest.len() as u16));
        }
        widgets::Row::new(fitted)
    }
}
