//! Lays out the Lab tab: all at once if there is room, else the page of the section in focus.

use super::{LabTab, Section, Study};
use crate::lab::Tally;
use crate::text::count;
use crate::tui::canvas::{Canvas, Click, ListRow, beside, inside, padded, stack};
use crate::tui::cells::{paragraph, pointer};
use crate::tui::chrome::Hint;
use crate::tui::keymap::{Command, Tab};
use crate::tui::theme::{ACCENT, ALERT, FAINT, HEADING, PLAIN, STRONG};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Widget};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pane {
    Of(Section),
    Lengths,
    Morale,
    Sweep,
}

pub struct View<'a> {
    pub tab: &'a LabTab,
    pub study: &'a Study,
    pub tally: &'a Tally,
}

impl LabTab {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Vec<Hint> {
        let [status, body] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        let is_paged = area.width < 116 || area.height < 33;
        let failure = self.study.as_ref().and_then(|study| study.failure.as_deref());
        match self
            .study
            .as_ref()
            .and_then(|study| Some(View { tab: self, study, tally: study.tally.as_ref()? }))
        {
            Some(view) => {
                view.draw_status(canvas, status, is_paged);
                view.draw(canvas, body, is_paged);
                failure.into_iter().for_each(|failure| {
                    crate::tui::chrome::notice(
                        canvas,
                        body,
                        &crate::tui::chrome::Notice::error(failure),
                    )
                });
            }
            None => {
                canvas.borders([body], None);
                let (text, style) = failure
                    .map_or(("Playing the first fights…", FAINT), |failure| (failure, ALERT));
                canvas.text(
                    padded(body),
                    paragraph(text, padded(body).width.into(), style).collect(),
                    0,
                );
            }
        }
        let own: &[Hint] = match self.section {
            Section::Values => &[(Command::Right, "value"), (Command::Confirm, "type a range")],
            Section::Combatants => &[],
            _ => &[(Command::Confirm, "open such a fight")],
        };
        let rest = [
            (Command::NextPanel, "panel"),
            (Command::NextPolicy, "player"),
            (Command::OpenPack, "edit pack"),
            (Command::Show(Tab::Fight), "fight"),
        ];
        [&[(Command::Down, "select")], own, &rest].concat()
    }
}

impl View<'_> {
    fn draw_status(&self, canvas: &mut Canvas, area: Rect, is_paged: bool) {
        let pages = [
            ("Overview", Section::Outcomes),
            ("Combatants", Section::Combatants),
            ("Values", Section::Values),
        ];
        let current =
            pages.iter().rposition(|&(_, first)| first as usize <= self.tab.section as usize);
        let [about, names @ ..] =
            Layout::horizontal([Fill(1), Length(10), Length(12), Length(9)]).areas::<4>(area);
        let fights = format!(" {}, player ", count(self.tally.runs, "fight"));
        let working =
            if self.study.is_done || self.study.failure.is_some() { "" } else { ", working…" };
        canvas.line(
            about,
            vec![
                Span::raw(fights),
                Span::styled(self.study.policy.to_string(), STRONG),
                Span::styled(working, FAINT),
            ],
        );
        for (page, (place, (name, section))) in
            names.into_iter().zip(pages).enumerate().filter(|_| is_paged)
        {
            let is_current = Some(page) == current;
            canvas.line(
                place,
                Span::styled(
                    if is_current { format!("[{name}]") } else { format!(" {name}") },
                    if is_current { HEADING } else { FAINT },
                ),
            );
            canvas.target(place, Click::Panel(section as usize));
        }
    }

    fn layout(&self, area: Rect, is_paged: bool) -> Vec<(Pane, Rect)> {
        use {Pane::*, Section::*};
        let pair = |row, panes: [Pane; 2], width| {
            panes.into_iter().zip(beside(row, [Length(width), Fill(1)]))
        };
        let listed = |section, most: u16| (self.tab.length(section) as u16 + 2).min(most);
        if !is_paged {
            let [outcomes, mechanics, combatants, values] =
                stack(area, [Length((area.height / 5).max(6)), Length(9), Fill(1), Fill(1)]);
            let width = (area.width * 3 / 5).min(96);
            let rows = [
                pair(outcomes, [Of(Outcomes), Lengths], width),
                pair(mechanics, [Of(Mechanics), Of(Changes)], width),
                pair(combatants, [Of(Combatants), Morale], width),
                pair(values, [Of(Values), Sweep], width),
            ];
            return rows.into_iter().flatten().collect();
        }
        let (section, chart) = match self.tab.section {
            Combatants => (Combatants, Morale),
            Values => (Values, Sweep),
            _ => {
                let [outcomes, mechanics, rest] = stack(area, [Length(6), Length(9), Fill(1)]);
                let panes = [(Of(Outcomes), outcomes), (Of(Mechanics), mechanics)];
                return panes
                    .into_iter()
                    .chain(pair(rest, [Lengths, Of(Changes)], area.width / 2))
                    .collect();
            }
        };
        let [table, below] = stack(area, [Length(listed(section, area.height / 2)), Fill(1)]);
        vec![(Of(section), table), (chart, below)]
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, is_paged: bool) {
        let panes = self.layout(area, is_paged);
        let focused = panes
            .iter()
            .find(|&&(pane, _)| pane == Pane::Of(self.tab.section))
            .map(|&(_, area)| area);
        canvas.borders(panes.iter().map(|&(_, area)| area), focused);
        for (pane, area) in panes {
            if let Pane::Of(section) = pane {
                canvas.target(area, Click::Panel(section as usize));
            }
            match pane {
                Pane::Of(Section::Outcomes) => self.draw_outcomes(canvas, area),
                Pane::Of(Section::Mechanics) => self.draw_mechanics(canvas, area),
                Pane::Of(Section::Changes) => self.draw_changes(canvas, area),
                Pane::Of(Section::Combatants) => self.draw_combatants(canvas, area),
                Pane::Of(Section::Values) => self.draw_values(canvas, area),
                Pane::Lengths => self.draw_lengths(canvas, area),
                Pane::Morale => self.draw_morale(canvas, area),
                Pane::Sweep => self.draw_sweep(canvas, area),
            }
        }
    }

    pub fn is_focused(&self, section: Section) -> bool {
        self.tab.section == section
    }

    /// A section's selectable rows.
    pub fn rows(
        &self,
        section: Section,
        cells: impl Iterator<Item = Vec<Span<'static>>>,
    ) -> Vec<ListRow> {
        let row = |(row, cells): (usize, Vec<_>)| {
            let pointer = pointer(self.is_focused(section) && row == self.tab.row(section));
            (
                Line::from_iter([pointer].into_iter().chain(cells)),
                Some(Click::Row(section as usize, row)),
            )
        };
        cells.enumerate().map(row).collect()
    }

    /// Draws a section as a table. Each column has a name, set right in the border, and a width.
    pub fn table(
        &self,
        canvas: &mut Canvas,
        (section, panel, title): (Section, Rect, &str),
        columns: &[(&str, usize)],
        cells: impl Iterator<Item = Vec<Span<'static>>>,
    ) {
        let mut end = 1;
        for &(name, width) in columns {
            end += width;
            if !name.is_empty() {
                canvas.label(panel, end.saturating_sub(Span::raw(name).width() + 1), name);
            }
        }
        canvas.title(panel, title, self.is_focused(section));
        canvas.list(inside(panel), self.rows(section, cells), self.tab.row(section));
    }
}

/// A line over a scale from 0 to 100, with one point of it marked.
pub fn chart(
    canvas: &mut Canvas,
    area: Rect,
    points: &[(f64, f64)],
    marked: &[(f64, f64)],
    [low, high]: [f64; 2],
    unit: &str,
) {
    let line = Dataset::default()
        .marker(Marker::Braille)
        .graph_type(GraphType::Line)
        .style(ACCENT)
        .data(points);
    let mark = Dataset::default().marker(Marker::Dot).style(PLAIN.magenta().bold()).data(marked);
    let [scale, right] = Layout::horizontal([Length(4 + unit.len() as u16), Fill(1)]).areas(area);
    let [plot, ends] = Layout::vertical([Fill(1), Length(1)]).areas(right);
    let (across, up) =
        (Axis::default().bounds([low, high.max(low + 1.0)]), Axis::default().bounds([0.0, 100.0]));
    for step in [100, 50, 0].into_iter().filter(|&step| step != 50 || plot.height > 4) {
        let y = plot.y + plot.height.saturating_sub(1) * (100 - step) / 100;
        canvas.line(Rect { y, ..scale }, Span::styled(format!("{step:>3}{unit}"), FAINT));
    }
    // The library's own axes would take two of the few rows that there are.
    Chart::new(vec![line, mark]).x_axis(across).y_axis(up).render(plot, canvas.buffer);
    let (low, high) = (low.to_string(), high.to_string());
    let rule = "─".repeat(usize::from(ends.width).saturating_sub(low.len() + high.len() + 2));
    canvas.line(ends, Span::styled(format!("{low} {rule} {high}"), FAINT));
}
