//! Panels and lists, and the record of where each can be clicked.

use super::cells::cut;
use super::keymap::Command;
use super::theme::{ACCENT, CURRENT, FAINT, PLAIN, STRONG};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Position, Rect, Spacing};
use ratatui::symbols::merge::MergeStrategy;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

/// What a click means. Panels are numbered by the screen that owns them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    Command(Command),
    Panel(usize),
    /// A panel, and a row of it.
    Row(usize, usize),
    /// A line of narration, by its step and entry.
    Line(usize, usize),
    Seek(usize),
}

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

/// The first row of a window that has `anchor` two thirds of the way down.
fn first_shown(anchor: usize, rows: usize) -> usize {
    anchor.saturating_sub(rows.saturating_sub(1) * 2 / 3)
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
    pub fn borders(&mut self, panels: impl IntoIterator<Item = Rect>, focused: Option<Rect>) {
        let faint = panels.into_iter().map(|panel| (panel, FAINT));
        for (panel, style) in faint.chain(focused.map(|panel| (panel, ACCENT.not_dim()))) {
            let block = Block::bordered()
                .border_type(BorderType::Rounded)
                .merge_borders(MergeStrategy::Fuzzy);
            block.border_style(style).render(panel, self.buffer);
        }
    }

    pub fn title(&mut self, panel: Rect, title: &str, is_focused: bool) {
        let text = format!(" {} ", cut(title, usize::from(panel.width).saturating_sub(4)));
        let style = if is_focused {
            ACCENT.patch(CURRENT)
        } else {
            STRONG.fg(ratatui::style::Color::Reset)
        };
        self.line(panel.inner(Margin::new(1, 0)), Span::styled(text, style.not_dim()));
    }

    /// Writes a column's name into a panel's top border, starting `offset` cells into the panel.
    pub fn label(&mut self, panel: Rect, offset: usize, label: &str) {
        let top = panel.inner(Margin::new(1, 0));
        let offset = (offset as u16).min(top.width);
        self.line(
            Rect { x: top.x + offset, width: top.width - offset, ..top },
            Span::styled(format!(" {label} "), PLAIN),
        );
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
        self.borders([], Some(panel));
        self.title(panel, title, true);
    }

    /// Shows the rows around `anchor`.
    pub fn list(&mut self, area: Rect, rows: Vec<ListRow>, anchor: usize) {
        self.columns(area, 1, rows, anchor);
    }

    /// The same, going on from the foot of each column at the head of the next.
    pub fn columns(&mut self, area: Rect, columns: usize, mut rows: Vec<ListRow>, anchor: usize) {
        let height = rows.len().div_ceil(columns).min(area.height.into());
        let first = first_shown(anchor, height * columns);
        let area = Rect { height: height as u16, ..area };
        self.window(area, columns, rows.len(), first, |row| std::mem::take(&mut rows[row]));
    }

    /// A list whose rows are dear to make, so that only those on show are made.
    pub fn long_list(
        &mut self,
        area: Rect,
        length: usize,
        anchor: usize,
        row: impl FnMut(usize) -> ListRow,
    ) {
        self.window(area, 1, length, first_shown(anchor, area.height.into()), row);
    }

    /// Shows lines from `first` on, and returns how far they can scroll.
    pub fn text(&mut self, area: Rect, mut lines: Vec<Line<'static>>, first: usize) -> usize {
        self.window(area, 1, lines.len(), first, |row| (std::mem::take(&mut lines[row]), None))
    }

    fn window(
        &mut self,
        area: Rect,
        columns: usize,
        length: usize,
        first: usize,
        mut row: impl FnMut(usize) -> ListRow,
    ) -> usize {
        let limit = length.saturating_sub(usize::from(area.height) * columns);
        let first = first.min(limit);
        let columns = Layout::horizontal(vec![Constraint::Fill(1); columns]).spacing(1).split(area);
        for (place, index) in columns.iter().flat_map(|column| column.rows()).zip(first..length) {
            let (line, click) = row(index);
            self.line(place, line);
            click.into_iter().for_each(|click| self.target(place, click));
        }
        self.more(area, first > 0, first < limit);
        limit
    }

    /// Marks, just right of an area, that there is more above or below.
    pub fn more(&mut self, area: Rect, above: bool, below: bool) {
        for (is_more, y, arrow) in
            [(above, area.top(), "▲"), (below, area.bottom().saturating_sub(1), "▼")]
        {
            if let Some(cell) =
                self.buffer.cell_mut((area.right(), y)).filter(|_| is_more && area.height > 0)
            {
                cell.set_symbol(arrow).set_style(ACCENT.not_dim());
            }
        }
    }
}
