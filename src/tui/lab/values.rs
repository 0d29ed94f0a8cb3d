//! What one point less or more of each value does, the selected value's curve, and turning it.

use super::chart::LineChart;
use super::table::ShownRow;
use super::view::LabView;
use super::{Baseline, LabTab, Section, Turned};
use crate::lab::{Direction, SweepRow, Worth, cliffs};
use crate::pack::Operator;
use crate::text::percent;
use crate::tui::canvas::{Canvas, padded};
use crate::tui::cells::cut;
use crate::tui::keymap::{Command, key};
use crate::tui::reply::Reply;
use crate::tui::theme::{BAD, FAINT, GOOD, LOUD};
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

impl LabTab {
    /// Moves the selected value, in the lab alone.
    pub(super) fn turn_value(&mut self, points: i32) -> Option<Reply> {
        let ((from, _), knob) = (self.subject.as_ref()?, &self.selected_value()?.reading.knob);
        let mut settings =
            self.turned.as_ref().map(|turned| turned.settings.clone()).unwrap_or_default();
        match settings.iter_mut().find(|own| own.knob == *knob) {
            Some(own) => own.value += points,
            None => settings.push(knob.setting(Operator::Add, points)),
        }
        settings.retain(|own| own.value != 0);
        let version = match from.with(&settings) {
            Ok(version) => version,
            Err(error) => return Reply::error(error.brief()),
        };
        let change = |own: &crate::pack::Setting| {
            let [was, is] =
                [from, &version].map(|version| version.pack.reading(&own.knob, &version.id).ok());
            Some(format!("{} {} → {}", own.knob, was?, is?))
        };
        let from = Baseline {
            changes: settings.iter().filter_map(change).collect(),
            version: from.clone(),
        };
        self.turned = (!settings.is_empty()).then_some(Turned { settings, version, from });
        None
    }

    /// The reload that follows takes the turned values over from the file.
    pub(super) fn write(&self) -> Option<Reply> {
        let Some(Turned { settings, from: Baseline { version, .. }, .. }) = &self.turned else {
            return Reply::info(format!(
                "Nothing to write yet: under Values, {} and {} turn one",
                key(Command::Turn(-1)),
                key(Command::Turn(1))
            ));
        };
        match version.pack.rewrite_for(settings, &version.id).and_then(|rewrite| rewrite.save()) {
            Ok(lines) => Reply::info(format!("Wrote {}", lines.join("; "))),
            Err(error) => Reply::error(error.brief()),
        }
    }
}

impl LabView<'_> {
    fn is_turned(&self, worth: &Worth) -> bool {
        let mut settings = self.tab.turned.iter().flat_map(|turned| &turned.settings);
        settings.any(|own| own.knob == worth.reading.knob)
    }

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
        let row = |worth: &Worth| ShownRow {
            label: worth.reading.knob.to_string(),
            figures: vec![
                match cut(&worth.reading.to_string(), 12) {
                    now if self.is_turned(worth) => Span::styled(format!("*{now}"), LOUD),
                    now => now.into(),
                },
                self.gain(worth, Direction::Less),
                self.gain(worth, Direction::More),
                Span::styled(worth.cliff().map_or(String::new(), |_| worth.remark()), LOUD),
            ],
            ..ShownRow::default()
        };
        let rows: Vec<_> = self.tab.values.iter().map(row).collect();
        self.table(canvas, panel, Section::Values, &["now", "victory at -1", "at +1", ""], rows);
    }

    pub(super) fn draw_sweep(&self, canvas: &mut Canvas, panel: Rect) {
        let Some(curve) = &self.study.curve else { return };
        let (variation, rows) = (&curve.variation, &curve.rows);
        let margin = rows.iter().map(|row| row.trial.victory().margin().ceil()).reduce(f64::max);
        let margin = margin.map(|margin| format!(", to ±{margin}")).unwrap_or_default();
        canvas.title(panel, &format!("Victory by {}{margin}", variation.heading()), false);
        let [plot, caption] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(padded(panel));
        let value = |row: &SweepRow| row.settings[0].value;
        let point = |row: &SweepRow| (f64::from(value(row)), row.trial.victory().points());
        let worth = self.tab.values.iter().find(|worth| worth.reading.knob == variation.knob);
        let now = curve.reading.as_ref().and_then(|reading| variation.present(reading));
        let points: Vec<_> = rows.iter().map(point).collect();
        let marked = rows.iter().find(|row| Some(value(row)) == now).map(point);
        let (ends, across) = ([variation.low, variation.high], &variation.heading());
        LineChart { points: &points, marked, ends, across, unit: "%" }.draw(canvas, plot);

        let slope = worth.and_then(|worth| {
            Some(format!("at {}, +1 is {}", worth.reading, worth.gain(Direction::More)?))
        });
        let drops =
            rows.windows(2).zip(cliffs(rows).into_iter().skip(1)).filter(|&(_, is_cliff)| is_cliff);
        let drops =
            drops.map(|(pair, _)| format!("cliff from {} to {}", value(&pair[0]), value(&pair[1])));
        let turned = self.study.change.as_ref().filter(|_| self.tab.turned.is_some());
        let turned = turned.map(|(_, trial)| format!("{} against the file", trial.gain()));
        let mut words: Vec<_> = turned.into_iter().chain(slope).chain(drops).collect();
        let used: usize = words.iter().map(|word| word.len() + 3).sum();
        let shown = usize::from(caption.width).saturating_sub(used) / 11;
        let every = rows.len().saturating_sub(1).div_ceil(shown.max(2) - 1).max(1);
        let sampled = rows.iter().step_by(every).take(if shown > 1 { shown } else { 0 });
        let victory = |row: &SweepRow| percent(row.trial.victory().share(), 0);
        words.extend(sampled.map(|row| format!("{}: {}", value(row), victory(row))));
        canvas.line(caption, Line::raw(cut(&words.join("   "), caption.width.into())));
    }
}
