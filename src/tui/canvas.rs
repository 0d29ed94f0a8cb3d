//! Panels and lists, and the record of where each can be clicked.

use super::cells::{cut, paragraph};
use super::click::Click;
use super::theme::{ACCENT, CURRENT, FAINT, STRONG};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect, Spacing};
use ratatui::style::{Color, Style};
use ratatui::symbols::merge::MergeStrategy;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};
use std::ops::Range;

/// What only drawing can know.
#[derive(Debug, Default)]
pub struct Drawn {
    targets: Vec<(Rect, Click)>,
    /// How far the scrolling text in focus can scroll.
    pub scroll_limit: usize,
    pub cursor: Option<Position>,
    /// Where a dialog covers the least.
    pub dock: Option<Rect>,
}

impl Drawn {
    /// What lies under a point, the topmost first.
    pub fn at(&self, point: Position) -> impl Iterator<Item = Click> {
        self.targets
            .iter()
            .rev()
            .filter(move |(area, _)| area.contains(point))
            .map(|&(_, click)| click)
    }
}

pub type ListRow = (Line<'static>, Option<Click>);

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub drawn: Drawn,
}

/// Splits an area into rows that share their borders.
pub fn stack<const N: usize>(area: Rect, heights: [Constraint; N]) -> [Rect; N] {
    Layout::vertical(heights).spacing(Spacing::Overlap(1)).areas(area)
}

/// Splits an area into columns that share their borders.
pub fn beside<const N: usize>(area: Rect, widths: [Constraint; N]) -> [Rect; N] {
    Layout::horizontal(widths).spacing(Spacing::Overlap(1)).areas(area)
}

pub fn inside(panel: Rect) -> Rect {
    panel.inner(Margin::new(1, 1))
}

/// The inside of a panel, with a cell of air on each side.
pub fn padded(panel: Rect) -> Rect {
    panel.inner(Margin::new(2, 1))
}

impl Canvas<'_> {
    pub fn target(&mut self, area: Rect, click: Click) {
        self.drawn.targets.push((area, click));
    }

    /// Draws a line in the first row of an area.
    pub fn line<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) {
        line.into().render(Rect { height: area.height.min(1), ..area }, self.buffer);
    }

    /// Draws the borders of adjoining panels, before any of their titles.
    pub fn borders(&mut self, panels: &[Rect], focused: Option<Rect>) {
        let faint = panels.iter().map(|&panel| (panel, FAINT));
        for (panel, style) in faint.chain(focused.map(|panel| (panel, ACCENT.not_dim()))) {
            let block = Block::bordered()
                .border_type(BorderType::Rounded)
                .merge_borders(MergeStrategy::Fuzzy);
            block.border_style(style).render(panel, self.buffer);
        }
    }

    /// The same for panels that each show something.
    pub fn borders_of<T: PartialEq>(&mut self, panels: &[(T, Rect)], focus: T) {
        let focused = panels.iter().find(|(own, _)| *own == focus).map(|&(_, area)| area);
        self.borders(&Vec::from_iter(panels.iter().map(|&(_, area)| area)), focused);
    }

    pub fn title(&mut self, panel: Rect, title: &str, is_focused: bool) {
        let text = format!(" {} ", cut(title, usize::from(panel.width).saturating_sub(4)));
        let style = if is_focused { ACCENT.patch(CURRENT) } else { STRONG.fg(Color::Reset) };
        self.line(panel.inner(Margin::new(1, 0)), Span::styled(text, style.not_dim()));
    }

    /// Writes a note into a panel's bottom border.
    pub fn footnote(&mut self, panel: Rect, note: &str) {
        let border = Rect { y: panel.bottom() - 1, ..panel }.inner(Margin::new(1, 0));
        let note = cut(note, usize::from(border.width).saturating_sub(2));
        self.line(border, Span::raw(format!(" {note} ")));
    }

    /// A cleared, bordered area over whatever was there, which can no longer be clicked.
    pub fn dialog(&mut self, panel: Rect, title: &str) {
        self.drawn.targets.clear();
        Clear.render(panel, self.buffer);
        // A wide character just outside would spill over the border.
        for y in panel.top()..panel.bottom() {
            if let Some(cell) = panel.x.checked_sub(1).and_then(|x| self.buffer.cell_mut((x, y)))
                && Span::raw(cell.symbol()).width() > 1
            {
                cell.set_symbol(" ");
            }
        }
        self.borders(&[], Some(panel));
        self.title(panel, title, true);
    }

    /// Shows the rows around `anchor`.
    pub fn list(&mut self, area: Rect, rows: Vec<ListRow>, anchor: usize) {
        let shown = self.scroll_around(area, 1, rows.len(), anchor);
        for (place, (line, click)) in area.rows().zip(rows.into_iter().skip(shown.start)) {
            self.line(place, line);
            if let Some(click) = click {
                self.target(place, click);
            }
        }
    }

    /// Shows lines from `first` on, and returns how far they can scroll.
    pub fn text(&mut self, area: Rect, lines: Vec<Line<'static>>, first: usize) -> usize {
        let (length, height) = (lines.len(), area.height.into());
        let shown = self.scroll(area, height, length, first);
        for (place, line) in area.rows().zip(lines.into_iter().skip(shown.start)) {
            self.line(place, line);
        }
        length.saturating_sub(height)
    }

    pub fn paragraph(&mut self, area: Rect, text: &str, style: Style) {
        self.text(area, paragraph(text, area.width.into(), style), 0);
    }

    /// Which rows to show in some columns side by side, with `anchor` two thirds of the way through.
    pub fn scroll_around(
        &mut self,
        area: Rect,
        columns: usize,
        length: usize,
        anchor: usize,
    ) -> Range<usize> {
        let room = usize::from(area.height) * columns;
        self.scroll(area, room, length, anchor.saturating_sub(room.saturating_sub(1) * 2 / 3))
    }

    /// Which rows to show, from `first` on. Marks just right of the area say that there are more.
    fn scroll(&mut self, area: Rect, room: usize, length: usize, first: usize) -> Range<usize> {
        let first = first.min(length.saturating_sub(room));
        let shown = first..length.min(first + room);
        for (is_more, y, arrow) in [
            (first > 0, area.top(), "▲"),
            (shown.end < length, area.bottom().saturating_sub(1), "▼"),
        ] {
            if let Some(cell) =
                self.buffer.cell_mut((area.right(), y)).filter(|_| is_more && area.height > 0)
            {
                cell.set_symbol(arrow).set_style(ACCENT.not_dim());
            }
        }
        shown
    }
}
