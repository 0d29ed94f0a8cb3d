//! Lays out the Fight tab. The panel in focus gets more room.

use super::{FightTab, Odds, Panel, interception};
use crate::model::{Policy, Scene};
use crate::playtest::Playtest;
use crate::tui::canvas::{Canvas, Click, beside, stack};
use crate::tui::chrome::Hint;
use crate::tui::keymap::{Command, Tab};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

/// From this width the inspector has a column of its own.
const WIDE: u16 = 110;

pub struct FightView<'a> {
    pub tab: &'a FightTab,
    pub playtest: &'a Playtest,
    pub odds: &'a Odds,
}

impl FightView<'_> {
    pub(super) fn scene(&self) -> &Scene {
        self.playtest.fight().scene()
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
        let panels = self.layout(body);
        let focused =
            panels.iter().find(|&&(panel, _)| self.is_focused(panel)).map(|&(_, area)| area);
        canvas.borders(panels.iter().map(|&(_, area)| area), focused);
        for (panel, area) in panels {
            canvas.target(area, Click::Panel(panel as usize));
            match panel {
                Panel::Zones => self.draw_zones(canvas, area),
                Panel::Interception => self.draw_interception(canvas, area),
                Panel::Narration => self.draw_narration(canvas, area),
                Panel::Actions if self.tab.menu.is_empty() => self.draw_summary(canvas, area),
                Panel::Actions => self.draw_actions(canvas, area),
                Panel::Inspector => self.draw_inspector(canvas, area),
            }
        }
        self.hints()
    }

    fn layout(&self, area: Rect) -> Vec<(Panel, Rect)> {
        use Panel::*;
        if self.tab.is_zoomed {
            return vec![(self.tab.focus(), area)];
        }
        let actions_wanted = if self.tab.menu.is_empty() {
            self.scene().fighters().len()
        } else {
            self.tab.menu.len() + 1
        };
        let allies = interception::allies(self.scene(), self.tab.subject).len() as u16;
        let heights = |zones_width| {
            self.heights(area.height, self.zone_rows(zones_width).0.len(), actions_wanted)
        };
        let is_wide = area.width >= WIDE;
        let [left, right] = beside(
            area,
            [
                Fill(1),
                Length(if is_wide { (area.width * 7 / 20).min(64) } else { area.width * 9 / 20 }),
            ],
        );
        if is_wide || self.is_focused(Interception) {
            let [zones, narration, actions] = stack(left, heights(left.width));
            let [interception, inspector] =
                stack(right, [Length((allies.max(1) + 3).min(area.height / 3)), Fill(1)]);
            return vec![
                (Zones, zones),
                (Interception, interception),
                (Narration, narration),
                (Actions, actions),
                (Inspector, inspector),
            ];
        }

        if self.tab.is_inspecting {
            let [zones, narration, actions] = stack(left, heights(left.width));
            return vec![
                (Zones, zones),
                (Narration, narration),
                (Actions, actions),
                (Inspector, right),
            ];
        }
        let split = [Fill(1), Length(area.width * 11 / 40)];
        let [top, narration, actions] = stack(area, heights(beside(area, split)[0].width));
        let [zones, interception] = beside(top, split);
        let [narration, actions] = [narration, actions].map(|row| row.intersection(left));
        let inspector = Rect { y: narration.y, height: area.bottom() - narration.y, ..right };
        vec![
            (Zones, zones),
            (Interception, interception),
            (Narration, narration),
            (Actions, actions),
            (Inspector, inspector),
        ]
    }

    /// The heights of Zones, Narration and Actions, given how many rows the first and last want.
    fn heights(
        &self,
        height: u16,
        zones: usize,
        actions: usize,
    ) -> [ratatui::layout::Constraint; 3] {
        let rows = usize::from(height) - 4;
        let (zones_percent, narration_percent) = match self.tab.panel {
            Panel::Narration => (30, 55),
            Panel::Zones if zones > rows * 53 / 100 && rows > 24 => (66, 16),
            _ => (53, 24),
        };
        let zones = zones.clamp(4, rows * zones_percent / 100);
        let actions = actions.min(rows - zones - rows * narration_percent / 100).min(rows * 2 / 5);
        [Length(zones as u16 + 2), Fill(1), Length(actions as u16 + 2)]
    }

    fn hints(&self) -> Vec<Hint> {
        use Command::*;
        let is_past = self.playtest.cursor() < self.playtest.recording().end();
        let own: &[Hint] = match self.tab.focus() {
            Panel::Inspector => &[(Down, "scroll"), (Inspect, "back"), (Zoom, "zoom")],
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
            Panel::Actions => &[
                (Confirm, "act"),
                (LetAi, if self.playtest.player().policy == Policy::Ai { "AI" } else { "auto" }),
                (Undo, "undo"),
                (Inspect, "inspect"),
                (Edit, "edit"),
            ],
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
            (NextStandIn, "policy"),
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
