//! The Inspector panel, which follows the selection of the panel last in focus.

use super::{FightView, Panel, interception};
use crate::ai::{Player, Policy};
use crate::narrate::{Page, inspect};
use crate::tui::canvas::{Canvas, padded};
use crate::tui::cells;
use crate::tui::theme::STRONG;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

impl FightView<'_> {
    pub(super) fn draw_inspector(&self, canvas: &mut Canvas, panel: Rect) {
        let page = self.page().unwrap_or_default();
        let (title, width) =
            (format!("Inspector: {}", page.title), usize::from(padded(panel).width));
        let fits = !page.title.is_empty() && title.width() <= width;
        canvas.title(
            panel,
            if fits { &title } else { "Inspector" },
            self.is_focused(Panel::Inspector),
        );
        let heading = cells::paragraph(&page.title, width, STRONG).filter(|_| !fits);
        let lines = heading.chain(cells::page(&page, width.min(56))).collect();
        canvas.drawn.dock = Some(panel).filter(|_| !self.tab.is_zoomed);
        canvas.drawn.scroll_limit = canvas.text(padded(panel), lines, self.tab.scroll);
    }

    fn page(&self) -> Option<Page> {
        let (tab, scene, fight, recording) =
            (self.tab, self.scene(), self.playtest.fight(), self.playtest.recording());
        Some(match (tab.panel, fight.actor()) {
            (Panel::Zones, _) => {
                match tab.past().filter(|past| past.query.subject == tab.subject) {
                    Some(past) => inspect::combatant(
                        scene,
                        tab.subject,
                        past.history.iter().rev(),
                        self.playtest.player(),
                    ),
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
                let line = tab.line.filter(|line| line.step < recording.end())?;
                let step = Some(recording.step(line.step))
                    .filter(|step| line.entry < step.entries.len())?;
                inspect::past(
                    &recording.fight_at(line.step),
                    &step.entries,
                    line.entry,
                    self.playtest.player(),
                )
            }
            (_, None) => self.summary_page(),
            (_, Some(actor)) => match tab.menu.get(tab.action).map(|item| (item, item.action)) {
                None => inspect::decision(scene, actor, self.playtest.player()),
                Some((item, Err(refusal))) => {
                    let mut page = Page::new(&item.label);
                    page.text(format!("Not allowed: {refusal}."));
                    page
                }
                Some((_, Ok(action))) => {
                    let mut page = inspect::action(fight, action);
                    if let Some(rate) = self.odds.menu().after(action) {
                        let Player { controls, policy } = self.playtest.player();
                        page.heading(match policy {
                            Policy::Ai => "If the AI plays on, in this turn order".into(),
                            _ => format!("If {policy} plays the {controls} from there"),
                        });
                        page.figure(
                            format!("victory, in {}", crate::text::count(rate.runs, "rollout")),
                            rate,
                        );
                    }
                    self.odds.failure().into_iter().for_each(|failure| page.alert(failure));
                    page
                }
            },
        })
    }
}
