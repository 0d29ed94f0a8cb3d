//! What one point less or more of each value does, and the selected value's curve.

use super::Section;
use super::table::TableRow;
use super::view::{LabView, chart};
use crate::lab::{Direction, SweepRow, Worth, cliffs};
use crate::text::percent;
use crate::tui::canvas::{Canvas, padded};
use crate::tui::cells::cut;
use crate::tui::theme::{BAD, FAINT, GOOD, LOUD};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

impl LabView<'_> {
    fn gain(&self, worth: &Worth, direction: Direction) -> Span<'static> {
        match worth.gain(direction) {
            Some(gain) if !gain.is_beyond_noise() => Span::styled(format!("~{gain}"), FAINT),
            Some(gain) => {
                Span::styled(gain.to_string(), if gain.points() > 0.0 { GOOD } else { BAD })
            }
            None => Span::styled(if self.study.is_done { "-" } else { "…" }, FAINT),
        }
    }

    pub(super) fn draw_values(&self, canvas: &mut Canvas, panel: Rect) {
        let row = |worth: &Worth| TableRow {
            label: worth.reading.knob.to_string(),
            figures: vec![
                cut(&worth.reading.to_string(), 12).into(),
                self.gain(worth, Direction::Less),
                self.gain(worth, Direction::More),
                Span::styled(worth.cliff().map_or(String::new(), |_| worth.remark()), LOUD),
            ],
            ..TableRow::default()
        };
        let rows: Vec<_> = self.study.values.iter().map(row).collect();
        self.table(canvas, panel, Section::Values, &["now", "victory at -1", "at +1", ""], &rows);
    }

    pub(super) fn draw_sweep(&self, canvas: &mut Canvas, panel: Rect) {
        let Some(curve) = &self.study.curve else { return };
        let (variation, rows) = (&curve.variation, &curve.rows);
        canvas.title(panel, &format!("Victory by {}", variation.heading()), false);
        let [plot, caption] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(padded(panel));
        let value = |row: &SweepRow| row.settings[0].value;
        let point = |row: &SweepRow| (f64::from(value(row)), row.trial.victory().points());
        let worth = self.study.values.iter().find(|worth| worth.reading.knob == variation.knob);
        let now = curve.reading.as_ref().and_then(|reading| variation.present(reading));
        let points: Vec<_> = rows.iter().map(point).collect();
        let marked: Vec<_> = rows.iter().filter(|row| Some(value(row)) == now).map(point).collect();
        chart(canvas, plot, &points, &marked, [variation.low, variation.high].map(f64::from), "%");

        let slope = worth.and_then(|worth| {
            Some(format!("at {}, +1 is {}", worth.reading, worth.gain(Direction::More)?))
        });
        let drops =
            rows.windows(2).zip(cliffs(rows).into_iter().skip(1)).filter(|&(_, is_cliff)| is_cliff);
        let drops =
            drops.map(|(pair, _)| format!("cliff from {} to {}", value(&pair[0]), value(&pair[1])));
        let mut words: Vec<_> = slope.into_iter().chain(drops).collect();
        let used: usize = words.iter().map(|word| word.len() + 3).sum();
        let shown = usize::from(caption.width).saturating_sub(used) / 11;
        let every = rows.len().saturating_sub(1).div_ceil(shown.max(2) - 1).max(1);
        let sampled = rows.iter().step_by(every).take(if shown > 1 { shown } else { 0 });
        words.extend(
            sampled
                .map(|row| format!("{}: {}", value(row), percent(row.trial.victory().share(), 0))),
        );
        canvas.line(caption, Line::raw(cut(&words.join("   "), caption.width.into())));
    }
}
