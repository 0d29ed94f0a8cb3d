//! The lab's outcomes, fight lengths and mechanics, and the change since the last version.

use super::Section;
use super::view::View;
use crate::engine::{Mechanic, Outcome};
use crate::lab::{Paired, Tally};
use crate::text::percent;
use crate::tui::canvas::{Canvas, ListRow, inside, padded};
use crate::tui::cells::{bar, cut, left, paragraph, right};
use crate::tui::keymap::{Command, key};
use crate::tui::theme::{ACCENT, BAD, FAINT, GOOD, LOUD, PLAIN, STRONG};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Sparkline, Widget};
use strum::VariantArray;

fn emphasis(change: Paired) -> Style {
    if change.is_beyond_noise() { LOUD } else { FAINT }
}

impl View<'_> {
    pub(super) fn draw_outcomes(&self, canvas: &mut Canvas, panel: Rect) {
        let change = if self.tab.previous.is_some() { 12 } else { 0 };
        let length = usize::from(inside(panel).width) - 39 - change;
        let cells = Outcome::VARIANTS.iter().map(|&outcome| {
            let rate = self.tally.outcome(outcome);
            let [share, interval] = self.tally.outcome_figures(outcome);
            let mut cells = vec![left(&format!(" {outcome}"), 11, PLAIN)];
            cells.extend(bar(
                rate.share(),
                None,
                length,
                if outcome == Outcome::Victory { GOOD } else { BAD },
            ));
            cells.extend([right(&share, 8, STRONG), right(&interval, 18, FAINT)]);
            let moved = self.study.change.as_ref().map(|(_, trial)| trial.change(outcome));
            cells.extend(moved.map(|moved| right(&moved.to_string(), change, emphasis(moved))));
            cells
        });
        let [share, interval] = Tally::OUTCOME_COLUMNS;
        let columns = [("", 11 + length), (share, 8), (interval, 18), ("change", change)];
        self.table(
            canvas,
            (Section::Outcomes, panel, "Outcomes"),
            &columns[..3 + usize::from(change > 0)],
            cells,
        );
    }

    pub(super) fn draw_mechanics(&self, canvas: &mut Canvas, panel: Rect) {
        let length = usize::from(inside(panel).width) - 57;
        let widths = [8, 7, 15, 11];
        let cells = Mechanic::VARIANTS.iter().map(|&mechanic| {
            let share = self.tally.rate(self.tally.mechanics[mechanic as usize].fights).share();
            let style = if share == 0.0 { FAINT } else { PLAIN };
            let mut cells = vec![left(&format!(" {mechanic}"), 14, style)];
            cells.extend(bar(share, None, length, ACCENT));
            cells.extend(
                self.tally
                    .mechanic_figures(mechanic)
                    .iter()
                    .zip(widths)
                    .map(|(text, width)| right(text, width, style)),
            );
            cells
        });
        let columns: Vec<_> = [("", 14 + length)]
            .into_iter()
            .chain(Tally::MECHANIC_COLUMNS.into_iter().zip(widths))
            .collect();
        self.table(canvas, (Section::Mechanics, panel, "Mechanics"), &columns, cells);
    }

    pub(super) fn draw_lengths(&self, canvas: &mut Canvas, panel: Rect) {
        let tally = self.tally;
        canvas.title(
            panel,
            &format!(
                "Ticks: mean {:.1}, longest {}",
                tally.per_fight(tally.total_ticks()),
                tally.ticks_percentile(100)
            ),
            false,
        );
        let [plot, axis] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(padded(panel));
        let bins = tally.histogram(plot.width.into());
        let each = (usize::from(plot.width) / bins.len()).min(6);
        let gap = usize::from(each > 2);
        let heights = bins.iter().flat_map(|&(_, fights)| {
            std::iter::repeat_n(fights, each - gap).chain(std::iter::repeat_n(0, gap))
        });
        Sparkline::default()
            .data(heights.collect::<Vec<_>>())
            .style(ACCENT)
            .render(plot, canvas.buffer);
        let digits = tally.ticks_percentile(99).to_string().len();
        let every = (digits + 2).div_ceil(each);
        let labels = bins.iter().step_by(every).take(usize::from(axis.width) / (every * each));
        canvas.line(
            axis,
            Line::from_iter(labels.map(|(tick, _)| left(&tick.to_string(), every * each, FAINT))),
        );
    }

    pub(super) fn draw_changes(&self, canvas: &mut Canvas, panel: Rect) {
        canvas.title(panel, "Since the last version", self.is_focused(Section::Changes));
        let width = usize::from(padded(panel).width);
        let Some(previous) = &self.tab.previous else {
            let hint = format!(
                "Save the pack in any editor, or press {}, and this shows what the change did, seed for seed.",
                key(Command::OpenPack)
            );
            canvas.text(padded(panel), paragraph(&hint, width, FAINT).collect(), 0);
            return;
        };
        let plain = |line: Line<'static>| (line, None);
        let more = (previous.changes.len() > 2)
            .then(|| format!("and {} more ({})", previous.changes.len() - 1, key(Command::Report)));
        let changes =
            previous.changes.iter().take(2 - usize::from(more.is_some())).cloned().chain(more);
        let mut rows: Vec<ListRow> =
            changes.map(|change| plain(Line::raw(format!(" {}", cut(&change, width))))).collect();
        let mut anchor = 0;
        if let Some((before, after)) = &self.study.change {
            let [was, is] = [before, after].map(|trial| percent(trial.victory().share(), 1));
            rows.push(plain(
                vec![
                    Span::styled(format!(" victory {was} → {is}  "), STRONG),
                    Span::styled(after.gain().to_string(), emphasis(after.gain())),
                ]
                .into(),
            ));
            anchor = if self.is_focused(Section::Changes) {
                rows.len() + self.tab.row(Section::Changes)
            } else {
                0
            };
            let flips = after.flips.iter().map(|flip| {
                vec![Span::raw(format!("seed {}: {} → {}", flip.seed, flip.from, flip.to))]
            });
            rows.extend(self.rows(Section::Changes, flips));
        }
        canvas.list(inside(panel), rows, anchor);
    }
}
