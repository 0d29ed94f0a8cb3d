//! Draws the Lab tab: its heading, and the pages that there is room for.

use super::layout::{PAGES, Pane};
use super::{LabTab, Section, Study};
use crate::lab::{Review, Tally, unit};
use crate::model::{Encounter, Policy};
use crate::text::count;
use crate::tui::canvas::{Canvas, padded};
use crate::tui::cells::cut;
use crate::tui::chrome::{Hint, Notice, notice};
use crate::tui::click::Click;
use crate::tui::keymap::{Command, Tab};
use crate::tui::theme::{ALERT, FAINT, HEADING, STRONG};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use strum::VariantArray;

pub(super) struct LabView<'a> {
    pub tab: &'a LabTab,
    pub study: &'a Study,
    pub review: &'a Review,
    /// The fight that the mechanics, lengths and combatants are those of.
    pub encounter: &'a Encounter,
    pub tally: &'a Tally,
}

impl LabTab {
    fn view(&self) -> Option<LabView<'_>> {
        let (study, review) = (self.study.as_ref()?, self.review()?);
        let (_, encounter, tally) = self.fight()?;
        Some(LabView { tab: self, study, review, encounter, tally })
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Vec<Hint> {
        let [status, players, body] = Layout::vertical([Length(1), Length(1), Fill(1)]).areas(area);
        let failure = self.study.as_ref().and_then(|study| study.failure.as_deref());
        match self.view() {
            Some(view) => {
                let (pages, panes) = view.layout(body);
                view.draw_status(canvas, status, pages);
                view.draw_players(canvas, players);
                view.draw(canvas, panes);
                if let Some(failure) = failure {
                    notice(canvas, body, &Notice::Error(failure.into()));
                }
            }
            None => {
                canvas.borders(&[body], None);
                let (text, style) = failure
                    .map_or(("Playing the first fights…", FAINT), |failure| (failure, ALERT));
                canvas.paragraph(padded(body), text, style);
            }
        }
        let own: &[Hint] = match self.section {
            Section::Values => &[
                (Command::Turn(-1), "less"),
                (Command::Turn(1), "more"),
                (Command::Confirm, "type a range"),
            ],
            _ => &[(Command::Confirm, "open such a fight"), (Command::Right, "page")],
        };
        let turned: &[Hint] = if self.turned.is_some() {
            &[(Command::Write, "write"), (Command::Undo, "put back")]
        } else {
            &[]
        };
        let rest = [
            (Command::NextPanel, "panel"),
            (Command::NextLabPolicy, "player"),
            (Command::OpenPack, "edit pack"),
            (Command::Show(Tab::Fight), "fight"),
        ];
        [turned, &[(Command::Down, "select")], own, &rest].concat()
    }
}

impl LabView<'_> {
    fn draw_status(&self, canvas: &mut Canvas, area: Rect, shown: std::ops::Range<usize>) {
        let widths = PAGES.iter().map(|(name, _)| Length(name.len() as u16 + 2));
        let places = Layout::horizontal([Fill(1)].into_iter().chain(widths)).split(area);
        let working =
            if self.study.is_done || self.study.failure.is_some() { "" } else { ", working…" };
        let whom = if area.width < 100 {
            String::new()
        } else {
            format!(", playing {}", cut(&self.review.playing, 16))
        };
        let fights = format!(" {}{whom}", count(self.review.runs, unit(&self.review.campaign)));
        canvas.line(places[0], vec![Span::raw(fights), Span::styled(working, FAINT)]);
        for (page, (&place, (name, _))) in places[1..].iter().zip(PAGES).enumerate() {
            let [before, after] = [(shown.start, '['), (shown.end - 1, ']')]
                .map(|(end, mark)| if page == end { mark } else { ' ' });
            let style = if shown.contains(&page) { HEADING } else { FAINT };
            canvas.line(place, Span::styled(format!("{before}{name}{after}"), style));
            if let Some(section) = self.tab.first_on(page) {
                canvas.target(place, Click::Section(section));
            }
        }
    }

    /// The victory rate under each quick policy. The one that the rest of the tab is about is marked.
    fn draw_players(&self, canvas: &mut Canvas, area: Rect) {
        let own = self.study.player.policy;
        let shown =
            Policy::VARIANTS.iter().copied().filter(|&policy| policy.is_quick() || policy == own);
        let decimals = usize::from(area.width >= 100);
        let rates = shown.map(|policy| {
            let rate =
                self.review.players.iter().find(|row| row.policy == policy).map(|row| row.victory);
            let rate = rate.map_or("…".into(), |rate| format!("{rate:.decimals$}"));
            if policy == own {
                Span::styled(format!("[{policy} {rate}]"), STRONG)
            } else {
                Span::raw(format!(" {policy} {rate} "))
            }
        });
        // With the expert there is no room for the label in a small window.
        let whom = cut(self.review.playing.trim_start_matches("the whole "), 10);
        let label = match (decimals, own.is_quick()) {
            (0, true) => format!(" Victory, {whom} as"),
            (0, false) => String::new(),
            _ => " Victory as ".into(),
        };
        canvas.line(area, Line::from_iter([Span::raw(label)].into_iter().chain(rates)));
    }

    fn draw(&self, canvas: &mut Canvas, panes: Vec<(Pane, Rect)>) {
        canvas.borders_of(&panes, Pane::Of(self.tab.section));
        for (pane, area) in panes {
            if let Pane::Of(section) = pane {
                canvas.target(area, Click::Section(section));
            }
            match pane {
                Pane::Of(Section::Findings) => self.draw_findings(canvas, area),
                Pane::Of(Section::Table(topic)) => self.draw_topic(canvas, area, topic),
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

    /// A title, which in a campaign names the fight that it is about.
    pub fn of_fight(&self, title: &str) -> String {
        if self.review.is_campaign {
            format!("{title} in {}", cut(&self.encounter.id, 12))
        } else {
            title.into()
        }
    }

    pub fn is_focused(&self, section: Section) -> bool {
        self.tab.section == section
    }

    /// The row that has the pointer, if the section is in focus.
    pub fn pointed(&self, section: Section) -> Option<usize> {
        self.is_focused(section).then(|| self.tab.row(section))
    }
}
