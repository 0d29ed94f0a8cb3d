//! The Zones panel: the map, what the fight is heading for, and everyone in it.

use super::map::{MapPlan, head_count, label};
use super::roster::RosterView;
use super::{FightView, Panel};
use crate::model::{Who, ZoneId};
use crate::tui::canvas::{Canvas, inside};
use crate::tui::cells;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::{Line, Span};

/// With more combatants than this, the panel keeps the selected action's target in view.
const CROWD: usize = 8;
/// From this many rows a panel counts as large.
const LARGE: usize = 20;

/// What the panel shows in the room that it has.
pub struct ZonesPlan {
    /// A lone zone has no map.
    map: Option<MapPlan>,
    goals: Vec<Line<'static>>,
    /// Whether the columns are named just above the list, as the border is far from it.
    has_header: bool,
    roster: RosterView,
    /// With its borders.
    pub height: u16,
}

impl FightView<'_> {
    /// Plans a panel of this width, and at most this height.
    pub(super) fn plan_zones(&self, width: u16, height: u16) -> ZonesPlan {
        let (scene, zones) = (self.scene(), &self.scene().encounter().map);
        let (width, height) = (usize::from(width) - 2, usize::from(height) - 2);
        let goals = self.goals(width, (height / 4).max(2));
        let is_large = height >= LARGE;
        let room = height - goals.len() - usize::from(is_large);
        let listed = |is_map_whole, room| self.roster(width, room, is_map_whole);
        let spare = room.saturating_sub(listed(true, room).height());
        // A large panel spares a third for the map, even if the list must scroll for it.
        let spare = if is_large { spare.max(room / 3) } else { spare };
        let rows = [spare.max((room / 3).max(3).min(room / 2)), spare];
        let map = (zones.zones.len() > 1)
            .then(|| MapPlan::new(scene, &self.tab.charts, self.centre(), width - 2, rows));
        let has_header = is_large && map.as_ref().is_some_and(MapPlan::is_boxed);
        let above = goals.len() + usize::from(has_header) + map.as_ref().map_or(0, MapPlan::height);
        let roster = listed(map.as_ref().is_none_or(|map| map.is_whole(zones)), height - above);
        ZonesPlan {
            height: (above + roster.height()).clamp(3, height) as u16 + 2,
            map,
            goals,
            has_header,
            roster,
        }
    }

    pub(super) fn draw_zones(&self, canvas: &mut Canvas, panel: Rect, plan: ZonesPlan) {
        let ZonesPlan { map, goals, has_header, roster, .. } = plan;
        let heights =
            [map.as_ref().map_or(0, MapPlan::height), goals.len() + usize::from(has_header)];
        let [above, between] = heights.map(|rows| Length(rows as u16));
        let [top, middle, list] = Layout::vertical([above, between, Fill(1)]).areas(inside(panel));
        canvas.title(panel, "Zones", self.is_focused(Panel::Zones));
        let y = if has_header { list.y - 1 } else { panel.y };
        // A crowd scrolls its headings out of sight, and a lone zone has none.
        let names_zone = map.is_none() || roster.height() > 2 * usize::from(list.height);
        let x = roster.draw(canvas, list, y) + 1;
        if names_zone {
            let room = usize::from(list.right().saturating_sub(x + 2));
            let counts = head_count(self.scene(), self.centre(), room / 2).to_string();
            let name = label(self.scene(), self.centre());
            let name = cells::cut(&name, room.saturating_sub(counts.chars().count()));
            let place = Rect::new(x, y, list.right().saturating_sub(x), 1);
            canvas.line(place, Span::raw(format!(" {name}{counts} ")));
        }
        if let Some(map) = map {
            map.draw(canvas, top.inner(Margin::new(1, 0)), self.scene(), self.centre());
        }
        canvas.text(middle, goals, 0);
    }

    /// The zone that the map keeps in view.
    fn centre(&self) -> ZoneId {
        let actor = self.actor().filter(|_| self.leads(Panel::Actions));
        self.scene()[actor.unwrap_or(self.tab.subject)].zone
    }

    /// Whom the selected action singles out.
    pub(super) fn aimed_at(&self) -> Option<Who> {
        let menu = &self.tab.menu;
        menu.action(menu.selected)?.target().filter(|_| self.leads(Panel::Actions))
    }

    /// Whom the list keeps in view.
    pub(super) fn watched(&self) -> Who {
        let is_crowded = self.scene().fighting().count() as usize > CROWD;
        let in_play = self.aimed_at().filter(|_| is_crowded).or(self.actor());
        in_play.filter(|_| self.leads(Panel::Actions)).unwrap_or(self.tab.subject)
    }
}
