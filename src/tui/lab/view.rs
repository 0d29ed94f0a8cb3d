//! Lays out the Lab tab: all at once if there is room, else the page of the section in focus.

use super::{LabTab, Section, Study};
use crate::lab::{Tally, steered};
use crate::text::count;
use crate::tui::canvas::{Canvas, Click, beside, padded, stack};
use crate::tui::cells::{cut, paragraph};
use crate::tui::chrome::Hint;
use crate::tui::keymap::{Command, Tab};
use crate::tui::theme::{ACCENT, ALERT, FAINT, HEADING, PLAIN, STRONG};
use enum_map::Enum;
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

pub(super) struct LabView<'a> {
    pub tab: &'a LabTab,
    pub study: &'a Study,
    pub tally: &'a Tally,
}

impl LabTab {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Vec<Hint> {
        let [status, players, body] = Layout::vertical([Length(1), Length(1), Fill(1)]).areas(area);
        let is_paged = area.width < 116 || area.height < 33;
        let failure = self.study.as_ref().and_then(|study| study.failure.as_deref());
        match self
            .study
            .as_ref()
            .and_then(|study| Some(LabView { tab: self, study, tally: study.tally.as_ref()? }))
        {
            Some(view) => {
                view.draw_status(canvas, status, is_paged);
                view.draw_players(canvas, players);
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
            Section::Values => &[(Command::Confirm, "type a range")],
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

impl LabView<'_> {
    fn draw_status(&self, canvas: &mut Canvas, area: Rect, is_paged: bool) {
        let pages = [
            ("Overview", Section::Outcomes),
            ("Combatants", Section::Combatants),
            ("Values", Section::Values),
        ];
        let current = pages.iter().rposition(|&(_, first)| first <= self.tab.section);
        let [about, names @ ..] =
            Layout::horizontal([Fill(1), Length(10), Length(12), Length(9)]).areas::<4>(area);
        let whom = steered(&self.study.setup.encounter, self.study.player.controls);
        let working =
            if self.study.is_done || self.study.failure.is_some() { "" } else { ", working…" };
        let fights = format!(" {}, playing {}", count(self.tally.runs, "fight"), cut(&whom, 16));
        canvas.line(about, vec![Span::raw(fights), Span::styled(working, FAINT)]);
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
            canvas.target(place, Click::Panel(section.into_usize()));
        }
    }

    /// The victory rate under each quick policy. The one that the rest of the tab is about is marked.
    fn draw_players(&self, canvas: &mut Canvas, area: Rect) {
        let own = self.study.player.policy;
        let shown =
            self.study.victories.iter().filter(|&(policy, _)| policy.is_quick() || policy == own);
        let decimals = usize::from(area.width >= 100);
        let rates = shown.map(|(policy, rate)| {
            let rate = rate.map_or("…".into(), |rate| format!("{rate:.decimals$}"));
            if policy == own {
                Span::styled(format!("[{policy} {rate}]"), STRONG)
            } else {
                Span::raw(format!(" {policy} {rate} "))
            }
        });
        // With the expert there is no room for the label in a small window.
        let label = if own.is_quick() || decimals > 0 { " Victory as " } else { "" };
        canvas.line(area, Line::from_iter([Span::raw(label)].into_iter().chain(rates)));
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
            let width = (area.width * 2 / 3).min(96);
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
                canvas.target(area, Click::Panel(section.into_usize()));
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
