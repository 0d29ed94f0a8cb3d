//! The Inspector panel, which follows the selection of the panel last in focus.

use super::{FightView, Panel, interception};
use crate::ai::{Player, Policy};
use crate::model::Action;
use crate::narrate::{Page, inspect};
use crate::text::count;
use crate::tui::canvas::{Canvas, padded};
use crate::tui::cells;
use crate::tui::theme::{FAINT, STRONG};
use ratatui::layout::Rect;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

/// A page that leaves this many rows blank is followed by another.
const LEAST_SPARE: usize = 12;

impl FightView<'_> {
    pub(super) fn draw_inspector(&self, canvas: &mut Canvas, panel: Rect) {
        let page = self.page().unwrap_or_default();
        let (title, width) =
            (format!("Inspector: {}", page.title), usize::from(padded(panel).width));
        let fits = !page.title.is_empty() && title.width() <= width;
        let title = if fits { &title } else { "Inspector" };
        canvas.title(panel, title, self.is_focused(Panel::Inspector));
        let mut lines =
            if fits { Vec::new() } else { cells::paragraph(&page.title, width, STRONG) };
        lines.extend(cells::page(&page, width.min(56)));
        let spare = usize::from(padded(panel).height).saturating_sub(lines.len());
        if let Some(more) = (spare >= LEAST_SPARE).then(|| self.second_page()).flatten() {
            lines.push(Line::default());
            lines.push(Line::styled("─".repeat(width.min(56)), FAINT));
            lines.extend(cells::paragraph(&more.title, width, STRONG));
            lines.extend(cells::page(&more, width.min(56)));
        }
        canvas.drawn.dock = Some(panel).filter(|_| !self.tab.is_zoomed);
        canvas.drawn.scroll_limit = canvas.text(padded(panel), lines, self.tab.scroll);
    }

    /// Under an action's page in a tall panel: what the AI or the policy would do, and why.
    fn second_page(&self) -> Option<Page> {
        let actor = self.actor().filter(|_| self.leads(Panel::Actions))?;
        self.tab.menu.offer(self.tab.menu.selected)?;
        Some(inspect::decision(self.scene(), actor, self.playtest.player()))
    }

    fn page(&self) -> Option<Page> {
        let (tab, scene, player) = (self.tab, self.scene(), self.playtest.player());
        Some(match (tab.panel, self.actor()) {
            (Panel::Zones, _) => {
                match tab.past().filter(|past| past.query.subject == tab.subject) {
                    Some(past) => inspect::combatant(scene, tab.subject, &past.history, player),
                    None => {
                        Page::new(format!("Reading the history of {}…", scene.name(tab.subject)))
                    }
                }
            }
            (Panel::Interception, _) => {
                let allies = interception::allies(scene, tab.subject);
                inspect::interception(scene, *allies.get(tab.ally).or(allies.last())?, tab.subject)
            }
            (Panel::Narration, _) => {
                let recording = self.playtest.recording();
                let line = tab.line.filter(|line| line.step < recording.end())?;
                let step = Some(recording.step(line.step))
                    .filter(|step| line.entry < step.entries.len())?;
                inspect::past(
                    &recording.fight_of_step(line.step),
                    &step.entries,
                    line.entry,
                    player,
                )
            }
            (Panel::Actions | Panel::Inspector, None) => {
                self.way_on_page().unwrap_or_else(|| self.summary_page())
            }
            (Panel::Actions | Panel::Inspector, Some(actor)) => {
                match (tab.menu.offer(tab.menu.selected), tab.menu.action(tab.menu.selected)) {
                    (None, _) => inspect::decision(scene, actor, player),
                    (Some(offer), None) => inspect::offer(self.playtest.fight(), offer),
                    (_, Some(action)) => self.action_page(action)?,
                }
            }
        })
    }

    fn action_page(&self, action: Action) -> Option<Page> {
        let menu = &self.tab.menu;
        let mut page = menu.page(self.playtest.fight(), menu.selected)?.clone();
        if let Some(rate) = self.odds.menu.after(action) {
            let Player { controls, policy } = self.playtest.player();
            page.heading(match policy {
                Policy::Ai => "If the AI plays on, in this turn order".into(),
                _ => format!("If {policy} plays the {controls} from there"),
            });
            page.figure(format!("{}, in {}", self.success(), count(rate.runs, "rollout")), rate);
        }
        self.odds.failure.iter().for_each(|failure| page.alert(failure));
        Some(page)
    }
}
