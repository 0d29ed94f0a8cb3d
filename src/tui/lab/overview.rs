//! The lab's outcomes, fight lengths and mechanics, and the change since the last version.

use super::Section;
use super::table::ShownRow;
use super::view::LabView;
use crate::engine::{Mechanic, Outcome};
use crate::lab::{Paired, Rate, Tally};
use crate::text::percent;
use crate::tui::canvas::{Canvas, ListRow, inside, padded};
use crate::tui::cells::{cut, left, pointer};
use crate::tui::click::Click;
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

impl LabView<'_> {
    pub(super) fn draw_outcomes(&self, canvas: &mut Canvas, panel: Rect) {
        let rows = Outcome::VARIANTS.iter().map(|&outcome| {
            let rate = self.review.totals.outcome(outcome);
            let [share, interval] = rate.figures();
            let figures = [Span::styled(share, STRONG), Span::styled(interval, FAINT)];
            let change = self.study.change.as_ref().map(|(_, trial)| trial.change(outcome));
            let change = change.map(|change| Span::styled(change.to_string(), emphasis(change)));
            ShownRow {
                label: outcome.to_string(),
                bar: Some((rate.share(), if outcome == Outcome::Victory { GOOD } else { BAD })),
                figures: figures.into_iter().chain(change).collect(),
                ..ShownRow::default()
            }
        });
        let change = self.study.change.as_ref().map(|_| "change");
        let columns: Vec<_> = Rate::COLUMNS.into_iter().chain(change).collect();
        self.table(canvas, panel, Section::Outcomes, &columns, rows.collect());
    }

    pub(super) fn draw_mechanics(&self, canvas: &mut Canvas, panel: Rect) {
        let rows = Mechanic::VARIANTS.iter().map(|&mechanic| {
            let share = self.tally.rate(self.tally.mechanics[mechanic].fights).share();
            let style = if share == 0.0 { FAINT } else { PLAIN };
            let figures =
                self.tally.mechanic_figures(mechanic).map(|text| Span::styled(text, style)).into();
            let (label, bar) = (mechanic.to_string(), Some((share, ACCENT)));
            ShownRow { glyph: None, label, style, bar, figures }
        });
        self.table(canvas, panel, Section::Mechanics, &Tally::MECHANIC_COLUMNS, rows.collect());
    }

    pub(super) fn draw_lengths(&self, canvas: &mut Canvas, panel: Rect) {
        let tally = self.tally;
        let (mean, longest) = (tally.mean_ticks(), tally.ticks_percentile(100));
        let title = self.of_fight("Fights by ticks");
        canvas.title(panel, &format!("{title}: mean {mean:.1}, longest {longest}"), false);
        let [scale, right] =
            Layout::horizontal([Constraint::Length(5), Constraint::Fill(1)]).areas(padded(panel));
        let [plot, axis] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(right);
        let bins = tally.histogram(plot.width.into());
        let tallest = bins.iter().map(|&(_, fights)| fights).max().unwrap_or(0);
        for (index, place) in scale.rows().take(plot.height.into()).enumerate() {
            let label = match index {
                0 => format!("{:>4}┤", percent(tally.rate(tallest).share(), 0)),
                _ if index + 1 == usize::from(plot.height) => "  0%┤".into(),
                _ => "    │".into(),
            };
            canvas.line(place, Span::styled(label, FAINT));
        }
        let each = (usize::from(plot.width) / bins.len()).clamp(1, 6);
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
        let labels = labels.map(|(tick, _)| left(&tick.to_string(), every * each, FAINT));
        canvas.line(axis, Line::from_iter(labels));
    }

    pub(super) fn draw_changes(&self, canvas: &mut Canvas, panel: Rect) {
        let title =
            if self.tab.turned.is_some() { "Against the file" } else { "Since the last version" };
        canvas.title(panel, title, self.is_focused(Section::Changes));
        let width = usize::from(padded(panel).width);
        let Some(previous) = self.tab.baseline() else { return };
        let more = (previous.changes.len() > 2)
            .then(|| format!("and {} more ({})", previous.changes.len() - 1, key(Command::Report)));
        let changes =
            previous.changes.iter().take(2 - usize::from(more.is_some())).cloned().chain(more);
        let mut rows: Vec<ListRow> =
            changes.map(|change| (Line::raw(format!(" {}", cut(&change, width))), None)).collect();
        let mut anchor = 0;
        if let Some((before, after)) = &self.study.change {
            let [was, is] = [before, after].map(|trial| percent(trial.victory().share(), 1));
            let victory = Span::styled(format!(" victory {was} → {is}  "), STRONG);
            let gain = Span::styled(after.gain().to_string(), emphasis(after.gain()));
            rows.push((vec![victory, gain].into(), None));
            let pointed = self.pointed(Section::Changes);
            anchor = pointed.map_or(0, |row| rows.len() + row);
            for (row, flip) in after.flips.iter().enumerate() {
                let text = format!("seed {}: {} → {}", flip.seed, flip.from, flip.to);
                let line = Line::from(vec![pointer(pointed == Some(row)), text.into()]);
                rows.push((line, Some(Click::SectionRow(Section::Changes, row))));
            }
        }
        canvas.list(inside(panel), rows, anchor);
    }
}
