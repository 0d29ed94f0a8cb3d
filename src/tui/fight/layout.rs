//! Gives the Fight tab's panels their places. The panel in focus gets more room.

use super::zones::ZonesPlan;
use super::{FightView, Panel, interception, roster};
use crate::formula::intercept;
use crate::tui::canvas::{beside, stack};
use Panel::*;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Rect;
use strum::VariantArray;

/// From this width the inspector has a column of its own, and from the next the narration has too.
const TWO_COLUMNS: u16 = 110;
const THREE_COLUMNS: u16 = 170;
const LEAST_NARRATION: u16 = 22;
/// More combatants than this need the width of two columns.
const CROWD: usize = 24;

/// In the order that they are drawn. A large window has a place for each.
const ALL: [Panel; Panel::VARIANTS.len()] = [Zones, Interception, Narration, Actions, Inspector];

pub struct PanelAreas {
    pub panels: Vec<(Panel, Rect)>,
    pub zones: Option<ZonesPlan>,
}

impl PanelAreas {
    fn with(zones: ZonesPlan, panels: Vec<(Panel, Rect)>) -> Self {
        Self { panels, zones: Some(zones) }
    }

    fn of_all(zones: ZonesPlan, places: [Rect; ALL.len()]) -> Self {
        Self::with(zones, ALL.into_iter().zip(places).collect())
    }
}

impl FightView<'_> {
    pub(super) fn layout(&self, area: Rect) -> PanelAreas {
        match (area.width, self.tab.focus()) {
            (_, focus) if self.tab.is_zoomed => PanelAreas {
                panels: vec![(focus, area)],
                zones: (focus == Zones).then(|| self.plan_zones(area.width, area.height)),
            },
            (THREE_COLUMNS.., _) if roster::listed(self.scene()).len() <= CROWD => {
                self.three_columns(area)
            }
            (TWO_COLUMNS.., _) => self.two_columns(area, (area.width * 7 / 20).min(60)),
            (_, Interception) => self.two_columns(area, area.width * 9 / 20),
            (_, Inspector) => self.inspecting(area),
            _ => self.two_rows(area),
        }
    }

    /// With its borders.
    fn actions_height(&self) -> u16 {
        2 + match self.tab.menu.is_empty() {
            true => self.summary_height(),
            false => self.tab.menu.height() as u16,
        }
    }

    fn interception_height(&self, area: Rect) -> u16 {
        let allies = interception::allies(self.scene(), self.protected()).len() as u16;
        (allies.max(1) + 3).min((area.height / 3).min(10))
    }

    fn three_columns(&self, area: Rect) -> PanelAreas {
        let inspector = Length((area.width * 7 / 25).min(60));
        let [left, narration, right] =
            beside(area, [Length(area.width * 9 / 20), Fill(1), inspector]);
        let actions = self.actions_height().clamp(area.height / 3, area.height * 2 / 5);
        let plan = self.plan_zones(left.width, area.height + 1 - actions);
        let [zones, actions] = stack(left, [Length(plan.height), Fill(1)]);
        let [interception, inspector] =
            stack(right, [Length(self.interception_height(area)), Fill(1)]);
        PanelAreas::of_all(plan, [zones, interception, narration, actions, inspector])
    }

    fn two_columns(&self, area: Rect, right_width: u16) -> PanelAreas {
        let [left, right] = beside(area, [Fill(1), Length(right_width)]);
        let [interception, inspector] =
            stack(right, [Length(self.interception_height(area)), Fill(1)]);
        let (plan, [zones, narration, actions]) = match area.width {
            THREE_COLUMNS.. => self.zones_above(left),
            _ => self.stacked(left),
        };
        PanelAreas::of_all(plan, [zones, interception, narration, actions, inspector])
    }

    /// Zones, Narration and Actions, with the last two side by side.
    fn zones_above(&self, area: Rect) -> (ZonesPlan, [Rect; 3]) {
        let percent = if self.leads(Narration) { 50 } else { 72 };
        let plan = self.plan_zones(area.width, area.height * percent / 100);
        let [zones, below] = stack(area, [Length(plan.height), Fill(1)]);
        let [actions, narration] = beside(below, [Fill(3), Fill(2)]);
        (plan, [zones, narration, actions])
    }

    /// Zones, Narration and Actions, one under another.
    fn stacked(&self, area: Rect) -> (ZonesPlan, [Rect; 3]) {
        let rows = area.height - 4;
        let (zones_percent, narration_percent) = match self.tab.panel {
            Narration => (30, 55),
            Zones if rows > 24 => (66, 16),
            _ => (50, 20),
        };
        let plan = self.plan_zones(area.width, rows * zones_percent / 100 + 2);
        let spare = area.height - plan.height - rows * narration_percent / 100;
        let actions = self.actions_height().min(spare).min(rows * 2 / 5 + 2);
        let places = stack(area, [Length(plan.height), Fill(1), Length(actions)]);
        (plan, places)
    }

    /// In a small window, the inspector at its full height beside the panel that it follows.
    fn inspecting(&self, area: Rect) -> PanelAreas {
        let [left, inspector] = beside(area, [Fill(1), Length(area.width * 9 / 20)]);
        let plan = self.plan_zones(left.width, area.height / 2);
        let [zones, below] = stack(left, [Length(plan.height), Fill(1)]);
        let other = if self.leads(Zones) { Narration } else { self.tab.panel };
        PanelAreas::with(plan, vec![(Zones, zones), (other, below), (Inspector, inspector)])
    }

    /// In a small window, the zones above the two other panels that matter most just now.
    fn two_rows(&self, area: Rect) -> PanelAreas {
        let (scene, subject) = (self.scene(), self.protected());
        let is_over = self.leads(Actions) && self.tab.menu.is_empty();
        let below = |row: Rect, [left, right]: [Panel; 2], width: u16| {
            [left, right].into_iter().zip(beside(row, [Length(width), Fill(1)]))
        };
        let narrated = |row| below(row, [Narration, Inspector], area.width * 11 / 20);
        if is_over {
            let height = self.actions_height().min(area.height / 2 + 1);
            let [summary, row] = stack(area, [Length(height), Fill(1)]);
            let panels = [(Actions, summary)].into_iter().chain(narrated(row));
            return PanelAreas { panels: panels.collect(), zones: None };
        }

        // Statuses need the width, so with them the interceptions are a key away.
        let has_cover =
            scene.content().statuses.is_empty() && intercept::is_screened(&scene[subject]);
        let beside_zones = if has_cover { area.width * 11 / 40 } else { 1 };
        let percent = if self.leads(Narration) { 36 } else { 58 };
        let plan = self.plan_zones(area.width + 1 - beside_zones, area.height * percent / 100);
        let [top, row] = stack(area, [Length(plan.height.max(6)), Fill(1)]);
        let mut panels: Vec<_> = match has_cover {
            true => below(top, [Zones, Interception], area.width + 1 - beside_zones).collect(),
            false => vec![(Zones, top)],
        };
        // The menu takes what its names need, as long as the narration can still be read.
        let usual = area.width * if self.tab.menu.folds { 52 } else { 45 } / 80;
        let actions = self.actions_width().clamp(usual, area.width - LEAST_NARRATION);
        panels.extend(match self.leads(Actions) {
            true => below(row, [Actions, Narration], actions),
            false => narrated(row),
        });
        PanelAreas::with(plan, panels)
    }
}
