//! The list in the Zones panel: everyone with their bars, statuses and states.

use super::map::label;
use super::{FightView, Panel};
use crate::formula::{intercept, morale};
use crate::model::{Presence, Scene, Stat, Who, ZoneId};
use crate::tui::canvas::Canvas;
use crate::tui::cells::{self, pointer};
use crate::tui::click::Click;
use crate::tui::table::{Cell, Row, Table, exactly, widest};
use crate::tui::theme::{self, ACCENT, BAD, FAINT, GOOD, HEADING, LOUD, NOTABLE, PLAIN, STRONG};
use ratatui::layout::Constraint::Fill;
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};
use strum::VariantArray;

/// A crowd is set in as many lists of this width as fit.
const CROWD_LIST: usize = 56;
/// From this width a zone's name stands beside its first combatant, and from the next the stats show.
const WITH_GUTTER: usize = 72;
const WITH_STATS: usize = 125;
/// The columns that badges start in: on a combatant's own row, and on further ones.
const BADGES: usize = 8;
const MORE_BADGES: usize = 3;

/// The party first, and then each other side.
pub fn by_side(scene: &Scene, mut all: Vec<Who>) -> Vec<Who> {
    let party = scene.encounter().party();
    all.sort_by_cached_key(
        |&who| if scene[who].side == party { 0 } else { 1 + scene[who].side.index() },
    );
    all
}

/// Everyone who has come, by side.
pub fn arrived(scene: &Scene) -> Vec<Who> {
    let has_come = |&who: &Who| scene[who].presence != Presence::Waiting;
    by_side(scene, scene.encounter().everyone().filter(has_come).collect())
}

/// The same in the order shown: by zone, and those who are out last.
pub fn listed(scene: &Scene) -> Vec<Who> {
    let mut all = arrived(scene);
    all.sort_by_cached_key(|&who| place(scene, who).map_or(usize::MAX, ZoneId::index));
    all
}

fn place(scene: &Scene, who: Who) -> Option<ZoneId> {
    scene[who].is_fighting().then_some(scene[who].zone)
}

pub struct RosterView {
    table: Table,
    rows: Vec<Row>,
    /// The row that must be in view.
    anchor: usize,
    /// How many lists stand side by side.
    lists: usize,
}

impl RosterView {
    pub fn height(&self) -> usize {
        self.rows.len().div_ceil(self.lists)
    }

    /// Names the columns in the row `y`, and returns where the names end.
    pub fn draw(self, canvas: &mut Canvas, area: Rect, y: u16) -> u16 {
        let height = self.height().min(area.height.into());
        let area = Rect { height: height as u16, ..area };
        let shown = canvas.scroll_around(area, self.lists, self.rows.len(), self.anchor);
        let (mut rows, mut end) = (self.rows.into_iter().skip(shown.start), area.x);
        for &list in Layout::horizontal(vec![Fill(1); self.lists]).spacing(1).split(area).iter() {
            end = self.table.name_columns(canvas, list, y).map_or(end, Rect::right);
            self.table.draw(canvas, list, rows.by_ref().take(height).collect());
        }
        end
    }
}

impl FightView<'_> {
    /// A crowd that is far too long for its height gets one row each, and several lists.
    pub(super) fn roster(&self, width: usize, height: usize, is_map_whole: bool) -> RosterView {
        let (scene, listed) = (self.scene(), listed(self.scene()));
        let is_crowd = listed.len() > (height * 5 / 4).max(16);
        let lists = if is_crowd { (width / CROWD_LIST).max(1) } else { 1 };
        let width = (width + 1) / lists - 1;
        let is_spread =
            scene.fighting().iter().any(|who| Some(scene[who].zone) != place(scene, listed[0]));
        let has_gutter = is_spread && is_map_whole && width >= WITH_GUTTER && !is_crowd;
        let has_headings = (is_spread || !is_map_whole) && !has_gutter;
        let opened = |index: usize| {
            let own = place(scene, listed[index]);
            own.filter(|_| index == 0 || place(scene, listed[index - 1]) != own)
        };
        let own_row = |(index, &who)| {
            let gutter = opened(index).filter(|_| has_gutter);
            (self.figures(who, gutter, width >= WITH_STATS), Some(Click::Combatant(who)))
        };
        let own_rows: Vec<Row> = listed.iter().enumerate().map(own_row).collect();
        let table = columns(scene, &own_rows, width);
        let rooms = [BADGES, MORE_BADGES].map(|column| table.room_from(column, width));

        let (mut rows, mut anchor, watched) = (Vec::new(), 0, self.watched());
        for (index, (mut cells, click)) in own_rows.into_iter().enumerate() {
            if let Some(zone) = opened(index).filter(|_| has_headings) {
                rows.push((vec![Cell::Line(heading(scene, zone, is_map_whole, width))], None));
            }
            let who = listed[index];
            anchor = if who == watched { rows.len() } else { anchor };
            let lines = match scene[who].presence {
                Presence::Fighting => flow(badges(scene, who), rooms, !is_crowd),
                out => vec![Span::styled(out.to_string(), FAINT).into()],
            };
            for line in lines {
                cells.push(Cell::Line(line));
                rows.push((cells, click));
                cells = [Cell::BLANK; MORE_BADGES].into();
            }
        }
        RosterView { table, rows, anchor, lists }
    }

    /// A combatant's cells before its badges. One who is out has only its name.
    fn figures(&self, who: Who, gutter: Option<ZoneId>, has_stats: bool) -> Vec<Cell> {
        let (scene, fight) = (self.scene(), self.playtest.fight());
        let (fighter, (glyph, side_style)) = (&scene[who], theme::side_now(scene, who));
        let turn = fight.upcoming().take(2).position(|next| next == who);
        let marker = match turn.filter(|_| fight.actor().is_some()) {
            _ if who == self.tab.subject && self.leads(Panel::Zones) => pointer(true),
            Some(0) => Span::styled("»", LOUD),
            _ if self.aimed_at() == Some(who) => Span::styled("→", HEADING),
            Some(_) => Span::styled("›", FAINT),
            None => Span::raw(" "),
        };
        let style = match who {
            _ if !fighter.is_fighting() => FAINT,
            _ if fight.actor() == Some(who) => side_style.patch(STRONG),
            _ => side_style,
        };
        let glyph = Span::styled(if self.playtest.controls(who) { "@" } else { glyph }, style);
        let zone = gutter.map(|zone| format!(" {}", scene.zone(zone).name));
        let mut cells = vec![
            Cell::text(&zone.unwrap_or_default(), HEADING),
            Cell::Line(vec![marker, glyph].into()),
            Cell::name(scene.name(who), style),
        ];
        if !fighter.is_fighting() {
            return cells;
        }
        let threshold = morale::flee_threshold::<()>(scene, who).unwrap_or_default().value;
        let mark = (threshold > 0).then(|| f64::from(threshold.min(99)) / 100.0);
        let hp_style = if intercept::is_critical(scene, who) { BAD } else { GOOD };
        let morale_style = if fighter.morale < threshold { BAD } else { ACCENT };
        let stats = Stat::VARIANTS.iter().filter(|_| has_stats).map(|&stat| {
            let name = cells::cut(&scene.rules().stat_names[stat], 8);
            format!(" {name} {:<2}", fighter.stats[stat])
        });
        cells.extend([
            Cell::Bar(f64::from(fighter.hp) / f64::from(fighter.max_hp), None, hp_style),
            Cell::text(&format!("{}/{}", fighter.hp, fighter.max_hp), PLAIN),
            Cell::Bar(f64::from(fighter.morale) / 100.0, mark, morale_style),
            Cell::text(&fighter.morale.to_string(), PLAIN),
            Cell::text(&Vec::from_iter(stats).join(" "), FAINT),
        ]);
        cells
    }
}

/// The bars take what the names and the usual badges leave.
fn columns(scene: &Scene, rows: &[Row], width: usize) -> Table {
    let zone = widest(rows, 0).min(width / 7);
    let name = widest(rows, 2).clamp(6, (width / 5).clamp(8, 24));
    // It stays as wide while HP falls, so that the columns do not move.
    let most_hp = scene.fighters().iter().map(|own| own.max_hp).max().unwrap_or(1);
    let hp = 2 * most_hp.to_string().len() + 1;
    let rest = if scene.content().statuses.is_empty() { 43 } else { 53 };
    let bar = exactly((width.saturating_sub(zone + name + hp + rest) / 2).clamp(4, 12));
    Table::default()
        .left("", exactly(zone))
        .left("", exactly(2))
        .left("", exactly(name))
        .left("HP", bar)
        .right("", exactly(hp))
        .left("morale", bar)
        .right("", exactly(widest(rows, 6).max(2)))
        .left("", exactly(widest(rows, 7)))
        .left("", Fill(1))
}

/// The most pressing first, since a crowd's rows have no room for all.
fn badges(scene: &Scene, who: Who) -> Vec<Span<'static>> {
    let (fighter, content) = (&scene[who], scene.content());
    let mut statuses: Vec<_> = scene.statuses(who).collect();
    statuses.sort_by_cached_key(|&(status, _)| usize::from(!content.is_wind_up(status)));
    let statuses = statuses.into_iter().map(|(status, held)| {
        let stacks = if held.stacks > 1 { format!("×{}", held.stacks) } else { String::new() };
        let turns = held.turns.map(|turns| format!(" {turns}t")).unwrap_or_default();
        let text = format!("{}{stacks}{turns}", cells::cut(&content[status].name, 16));
        match content.is_wind_up(status) {
            true => Span::styled(format!("*{text}"), theme::WIND_UP),
            false => Span::styled(text, NOTABLE),
        }
    });
    let states = fighter.states.iter().map(|state| {
        let left = fighter.last_tick_of(state).map(|tick| tick.saturating_sub(scene.tick()));
        let left = left.map(|ticks| format!(" {ticks}")).unwrap_or_default();
        Span::styled(format!("{state}{left}"), theme::state(state))
    });
    let stance = fighter.is_braced().then(|| Span::styled("braced", ACCENT));
    let resources = scene.holdings(who).take(8).map(|(resource, amount)| {
        Span::styled(format!("{} {amount}", scene.rules().resources[resource.index()].name), FAINT)
    });
    statuses.chain(states).chain(stance).chain(resources).collect()
}

/// Sets badges in a first line of one width, and later ones of another. Unless it `wraps`, it counts
/// those that the first has no room for.
fn flow(
    badges: Vec<Span<'static>>,
    [mut room, later]: [usize; 2],
    wraps: bool,
) -> Vec<Line<'static>> {
    let (mut lines, mut line, count) = (Vec::new(), Line::default(), badges.len());
    for (index, badge) in badges.into_iter().enumerate() {
        let to_count = if wraps || index + 1 == count { 0 } else { 3 };
        if line.width() + badge.width() + to_count > room {
            if !wraps {
                line.push_span(Span::styled(format!("+{}", count - index), FAINT));
                break;
            }
            lines.push(std::mem::take(&mut line));
            room = later;
        }
        line.extend([badge, " ".into()]);
    }
    lines.push(line);
    lines
}

/// A zone's name, with its exits if the map does not show them all.
fn heading(scene: &Scene, zone: ZoneId, is_map_whole: bool, width: usize) -> Line<'static> {
    let title = Span::styled(cells::cut(&format!(" {}", label(scene, zone)), width), HEADING);
    let exits = scene.zone(zone).neighbors.iter().take(if is_map_whole { 0 } else { 20 });
    let exits: Vec<_> = exits.map(|&exit| scene.zone(exit).name.as_str()).collect();
    let links = if exits.is_empty() { String::new() } else { format!(" ─ {}", exits.join(", ")) };
    let links = Span::styled(cells::cut(&links, width - title.width()), FAINT);
    Line::from(vec![title, links])
}
