//! A curve as an unbroken line, between labelled axes.

use crate::tui::canvas::Canvas;
use crate::tui::cells::cut;
use crate::tui::theme::{ACCENT, FAINT, LOUD, PLAIN};
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

/// The columns that the scale on the left takes, with its axis.
const SCALE: u16 = 5;

/// Its heights are from 0 to 100.
pub struct LineChart<'a> {
    /// From left to right.
    pub points: &'a [(f64, f64)],
    pub marked: Option<(f64, f64)>,
    pub ends: [i32; 2],
    /// What runs from left to right.
    pub across: &'a str,
    pub unit: &'a str,
}

impl LineChart<'_> {
    /// The line's height at a value, where the points reach that far.
    fn height_at(&self, x: f64) -> Option<f64> {
        let next = self.points.iter().position(|&(own, _)| own >= x - 1e-9)?;
        let ((x0, y0), (x1, y1)) = (self.points[next.saturating_sub(1)], self.points[next]);
        Some(if x1 > x0 { y0 + (y1 - y0) * (x - x0) / (x1 - x0) } else { y1 })
    }

    /// The part of 0 to 100 that holds the points, in an even number of tens.
    fn scale(&self) -> [i32; 2] {
        let tens = || self.points.iter().map(|&(_, y)| y / 10.0);
        let (low, high) =
            (tens().fold(8.0, f64::min) as i32, tens().fold(2.0, f64::max).ceil() as i32);
        let span = ((high - low).max(2) + 1) / 2 * 2;
        let low = low.min(10 - span);
        [10 * low, 10 * (low + span)]
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if area.width < SCALE + 8 || area.height < 4 {
            return;
        }
        let (columns, rows, [low, high]) = (area.width - SCALE, area.height - 2, self.ends);
        let span = f64::from((high - low).max(1));
        let column = |x: f64| ((x - f64::from(low)) / span * f64::from(columns - 1)).round() as u16;
        let [bottom, top] = self.scale();
        let row = |y: f64| {
            ((f64::from(top) - y) / f64::from(top - bottom) * f64::from(rows - 1)).round() as u16
        };
        let mut put = |x: u16, y: u16, text: &str, style: Style| {
            let room = area.width.saturating_sub(x).into();
            canvas.buffer.set_stringn(area.x + x, area.y + y, text, room, style);
        };

        (0..rows).for_each(|y| put(SCALE - 1, y, "│", FAINT));
        let gaps = if rows > 8 { 4 } else { 1 + i32::from(rows > 2) };
        for level in (0..=gaps).map(|gap| bottom + (top - bottom) * gap / gaps) {
            put(0, row(level.into()), &format!("{:>4}┤", format!("{level}{}", self.unit)), FAINT);
        }
        put(SCALE - 1, rows, &format!("└{}", "─".repeat(columns.into())), FAINT);
        let name = cut(self.across, usize::from(columns) / 2);
        put(area.width - name.width() as u16 - 2, rows, &format!(" {name} "), PLAIN);
        let digits = low.to_string().len().max(high.to_string().len());
        let every = (span * (digits + 3) as f64 / f64::from(columns)).ceil() as usize;
        for value in (low..=high).step_by(every.max(1)) {
            let label = value.to_string();
            let x = (SCALE + column(value.into())).min(area.width - label.len() as u16);
            put(x, rows + 1, &label, FAINT);
        }

        let mut before = None;
        for x in 0..columns {
            let value = f64::from(low) + span * f64::from(x) / f64::from(columns - 1);
            let Some(y) = self.height_at(value).map(row) else { break };
            let from = before.replace(y).unwrap_or(y);
            (from.min(y)..from.max(y)).for_each(|between| put(SCALE + x, between, "│", ACCENT));
            let [leaving, arriving] = match y.cmp(&from) {
                std::cmp::Ordering::Less => ["╯", "╭"],
                std::cmp::Ordering::Equal => ["─", "─"],
                std::cmp::Ordering::Greater => ["╮", "╰"],
            };
            put(SCALE + x, from, leaving, ACCENT);
            put(SCALE + x, y, arriving, ACCENT);
        }
        self.marked.into_iter().for_each(|(x, y)| put(SCALE + column(x), row(y), "●", LOUD));
    }
}
