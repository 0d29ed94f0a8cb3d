//! Draws the Fight tab, and chooses its hints.

use super::layout::PanelAreas;
use super::{FightTab, Odds, Panel};
use crate::model::{Policy, Scene, Who};
use crate::playtest::Playtest;
use crate::tui::canvas::Canvas;
use crate::tui::chrome::Hint;
use crate::tui::click::Click;
use crate::tui::keymap::{Command, Tab};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

pub struct FightView<'a> {
    pub tab: &'a FightTab,
    pub playtest: &'a Playtest,
    pub odds: &'a Odds,
}

impl FightView<'_> {
    pub(super) fn scene(&self) -> &Scene {
        self.playtest.scene()
    }

    pub(super) fn actor(&self) -> Option<Who> {
        self.playtest.fight().actor()
    }

    pub(super) fn is_focused(&self, panel: Panel) -> bool {
        self.tab.focus() == panel
    }

    /// Whether a panel's selection is the one that the inspector follows.
    pub(super) fn leads(&self, panel: Panel) -> bool {
        self.tab.panel == panel
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Vec<Hint> {
        let [timeline, body] =
            Layout::vertical([Length(if area.height >= 30 { 2 } else { 1 }), Fill(1)]).areas(area);
        self.draw_timeline(canvas, timeline);
        let PanelAreas { panels, mut zones } = self.layout(body);
        canvas.borders_of(&panels, self.tab.focus());
        for (panel, area) in panels {
            canvas.target(area, Click::Panel(panel));
            match panel {
                Panel::Zones => {
                    zones.take().into_iter().for_each(|plan| self.draw_zones(canvas, area, plan))
                }
                Panel::Interception => self.draw_interception(canvas, area),
                Panel::Narration => self.draw_narration(canvas, area),
                Panel::Actions if self.tab.menu.is_empty() => self.draw_summary(canvas, area),
                Panel::Actions => self.draw_actions(canvas, area),
                Panel::Inspector => self.draw_inspector(canvas, area),
            }
        }
        self.hints()
    }

    fn hints(&self) -> Vec<Hint> {
        use Command::*;
        let is_past = self.playtest.cursor() < self.playtest.recording().end();
        let leave_it =
            (LetPolicy, if self.playtest.player().policy == Policy::Ai { "AI" } else { "auto" });
        let own: &[Hint] = match self.tab.focus() {
            Panel::Inspector => &[(Down, "scroll"), (Inspect, "back"), (Zoom, "zoom")],
            Panel::Actions if self.way_on().is_some() => {
                &[(Confirm, "go on"), (Undo, "undo"), (Save, "save")]
            }
            Panel::Actions if self.tab.menu.is_empty() => &[
                (Restart, "again"),
                (NewSeed, "new seed"),
                (Undo, "undo"),
                (Save, "save"),
                (Left, "rewind"),
            ],
            Panel::Actions if is_past => &[
                (Right, "step"),
                (NextMoment, "key moment"),
                (Confirm, "take over"),
                (Redo, "redo"),
            ],
            Panel::Actions if self.tab.menu.folds => &[
                (Confirm, "act"),
                (NextTarget, "target"),
                leave_it,
                (Undo, "undo"),
                (Inspect, "inspect"),
                (Edit, "edit"),
            ],
            Panel::Actions => {
                &[(Confirm, "act"), leave_it, (Undo, "undo"), (Inspect, "inspect"), (Edit, "edit")]
            }
            Panel::Zones => &[
                (Down, "select"),
                (ToggleControl, "control"),
                (Edit, "edit"),
                (Inspect, "inspect"),
            ],
            Panel::Interception => &[(Down, "select"), (Inspect, "inspect")],
            Panel::Narration => &[
                (Down, "select"),
                (Inspect, "inspect"),
                (Confirm, "rewind here"),
                (Search, "search"),
            ],
        };
        let more = [
            (NextPanel, "panel"),
            (Inspect, "inspect"),
            (Undo, "undo"),
            (Left, "rewind"),
            (Autoplay, "autoplay"),
            (Save, "save"),
            (Show(Tab::Lab), "lab"),
            (OpenPack, "edit pack"),
            (NextPolicy, "policy"),
            (Step, "one action"),
            (Swing, "swings"),
            (Restart, "restart"),
            (Back, "back"),
        ];
        let is_new = |&(command, _): &Hint| {
            own.iter().all(|&(shown, _)| shown != command && (shown, command) != (Right, Left))
        };
        own.iter().copied().chain(more.into_iter().filter(is_new)).collect()
    }
}
