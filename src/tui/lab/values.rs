//! What one more point of each value is worth, and the selected value's curve.

use super::view::{View, chart};
use super::{KNOBS_PER_ENTITY, Section};
use crate::pack::Setting;
use crate::text::percent;
use crate::tui::canvas::{Canvas, inside, padded};
use crate::tui::cells::{cut, left};
use crate::tui::theme::{BAD, CURRENT, FAINT, GOOD, PLAIN};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

const CELL: usize = 10;

impl View<'_> {
    fn worth(&self, setting: &Setting) -> Option<crate::lab::Paired> {
        self.study
            .worth
            .iter()
            .find(|row| row.settings[0].knob == setting.knob)
            .map(|row| row.trial.gain())
    }

    pub(super) fn draw_values(&self, canvas: &mut Canvas, panel: Rect) {
        let names = (usize::from(inside(panel).width) - 2 - KNOBS_PER_ENTITY * CELL).min(28);
        let selected = (self.tab.row(Section::Values), self.tab.column);
        let cells = self.study.knobs.chunks(KNOBS_PER_ENTITY).enumerate().map(|(row, settings)| {
            let mut cells = vec![left(&format!(" {}", settings[0].knob.entity), names, PLAIN)];
            for (column, setting) in settings.iter().enumerate() {
                let (text, style) = match self.worth(setting) {
                    Some(gain) if !gain.is_beyond_noise() => {
                        (format!("~{:.1}", gain.points().abs()), FAINT)
                    }
                    Some(gain) => (
                        format!("{:+.1}", gain.points()),
                        if gain.points() > 0.0 { GOOD } else { BAD },
                    ),
                    None => (if self.study.is_done { "" } else { "…" }.into(), FAINT),
                };
                let is_selected = (row, column) == selected && self.is_focused(Section::Values);
                let value = format!("{}{}", if is_selected { "▶" } else { "" }, setting.value);
                let padding =
                    Span::raw(" ".repeat((CELL - 6).saturating_sub(Span::raw(&value).width())));
                let value = Span::styled(value, if is_selected { CURRENT } else { PLAIN });
                let worth = left(
                    &format!(" {text}"),
                    CELL.saturating_sub(padding.width() + value.width()),
                    style,
                );
                cells.extend([padding, value, worth]);
            }
            cells
        });
        let fields: Vec<_> = self
            .study
            .knobs
            .iter()
            .take(KNOBS_PER_ENTITY)
            .map(|setting| cut(&setting.knob.field, CELL - 2))
            .collect();
        let columns: Vec<_> = [("", names)]
            .into_iter()
            .chain(fields.iter().map(|field| (field.as_str(), CELL)))
            .collect();
        self.table(canvas, (Section::Values, panel, "Victory for +1"), &columns, cells);
    }

    pub(super) fn draw_sweep(&self, canvas: &mut Canvas, panel: Rect) {
        let Some(sweep) = &self.study.sweep else { return };
        let range = &sweep.range;
        canvas.title(panel, &format!("Victory by {}", range.knob), false);
        let [plot, caption] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(padded(panel));
        let points: Vec<_> = sweep
            .rows
            .iter()
            .map(|row| (row.settings[0].value.into(), row.trial.victory().points()))
            .collect();
        let now = self.study.knobs.iter().find(|setting| setting.knob == range.knob);
        let marked: Vec<_> = points
            .iter()
            .copied()
            .filter(|point| now.is_some_and(|now| f64::from(now.value) == point.0))
            .collect();
        chart(canvas, plot, &points, &marked, [range.low, range.high].map(f64::from), "%");

        let mut words: Vec<_> = now
            .and_then(|now| Some(format!("at {}, +1 is {}", now.value, self.worth(now)?)))
            .into_iter()
            .collect();
        let shown = (usize::from(caption.width).saturating_sub(24) / 10).max(2);
        let sampled = sweep
            .rows
            .iter()
            .step_by(sweep.rows.len().saturating_sub(1).div_ceil(shown - 1).max(1));
        words.extend(sampled.map(|row| {
            format!("{}: {}", row.settings[0].value, percent(row.trial.victory().share(), 0))
        }));
        canvas.line(caption, Line::raw(cut(&words.join("   "), caption.width.into())));
    }
}
