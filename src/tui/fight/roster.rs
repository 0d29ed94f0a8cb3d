//! The list in the Zones panel: everyone with their bars, statuses and states.

use super::map::label;
use super::{FightView, Panel};
use crate::formula::{intercept, morale};
use crate::model::{Presence, Scene, Stat, Who, ZoneId};
use crate::tui::canvas::{Canvas, Click, ListRow};
use crate::tui::cells::{self, bar, left, pointer, right};
use crate::tui::theme::{self, ACCENT, BAD, FAINT, GOOD, HEADING, LOUD, NOTABLE, PLAIN, STRONG};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use strum::VariantArray;
use unicode_width::UnicodeWidthStr;

/// A crowd is set in as many columns of this width as fit.
const CROWD_COLUMN: usize = 56;
/// From this width a zone's name stands beside its first combatant, and takes no row.
const WITH_GUTTER: usize = 72;

/// Everyone who has come, in the order shown: by zone, the party first, and those who are out last.
pub fn listed(scene: &Scene) -> Vec<Who> {
    let has_come = |&who: &Who| scene[who].presence != Presence::Waiting;
    let mut all: Vec<_> = scene.encounter().everyone().filter(has_come).collect();
    let party = scene.encounter().party();
    all.sort_by_key(|&who| {
        let side = scene[who].side;
        (!scene[who].is_fighting(), place(scene, who), side != party, side)
    });
    all
}

fn place(scene: &Scene, who: Who) -> Option<ZoneId> {
    scene[who].is_fighting().then_some(scene[who].zone)
}

/// The widths of a row's parts.
struct RosterColumns {
    zone: usize,
    name: usize,
    bar: usize,
    hp: usize,
    morale: usize,
    has_stats: bool,
    /// Whether badges that do not fit get a row of their own.
    wraps: bool,
    total: usize,
}

impl RosterColumns {
    fn new(scene: &Scene, listed: &[Who], total: usize, has_gutter: bool, wraps: bool) -> Self {
        let most = |measure: &dyn Fn(Who) -> usize| {
            listed.iter().map(|&who| measure(who)).max().unwrap_or(0)
        };
        let digits = most(&|who| scene[who].max_hp.ilog10() as usize + 1);
        let zones = most(&|who| scene.zone(scene[who].zone).name.width());
        let zone = if has_gutter { zones.min(total / 9) + 2 } else { 0 };
        let name = most(&|who| scene.name(who).width()).clamp(6, (total / 5).clamp(8, 24));
        let badges = if scene.content().statuses.is_empty() { 44 } else { 54 };
        let bar = (total.saturating_sub(zone + name + 2 * digits + badges) / 2).clamp(4, 12);
        let morale = most(&|who| scene[who].morale.to_string().len()).max(2) + 1;
        Self { zone, name, bar, hp: 2 * digits + 2, morale, has_stats: total >= 125, wraps, total }
    }

    fn hp_start(&self) -> usize {
        self.zone + 4 + self.name
    }

    fn morale_start(&self) -> usize {
        self.hp_start() + self.bar + self.hp + 1
    }
}

pub struct RosterView {
    rows: Vec<ListRow>,
    /// The row that must be in view.
    anchor: usize,
    columns: RosterColumns,
    /// How many lists stand side by side.
    lists: usize,
}

impl RosterView {
    pub fn height(&self) -> usize {
        self.rows.len().div_ceil(self.lists)
    }

    /// Names the columns in the panel's border, and returns where that leaves room.
    pub fn label_columns(&self, canvas: &mut Canvas, panel: Rect) -> usize {
        let starts = (0..self.lists).map(|list| list * (self.columns.total + 1));
        for start in starts.clone() {
            canvas.label(panel, start + self.columns.hp_start() - 1, "HP");
            canvas.label(panel, start + self.columns.morale_start() - 1, "morale");
        }
        starts.max().unwrap_or(0) + self.columns.morale_start() + 8
    }

    pub fn draw(self, canvas: &mut Canvas, area: Rect) {
        canvas.columns(area, self.lists, self.rows, self.anchor);
    }
}

impl FightView<'_> {
    /// A crowd that is far too long for its height gets one row each, and columns.
    pub(super) fn roster(&self, width: usize, height: usize, is_map_whole: bool) -> RosterView {
        let (scene, listed) = (self.scene(), listed(self.scene()));
        let is_crowd = listed.len() > (height * 5 / 4).max(16);
        let lists = if is_crowd { (width / CROWD_COLUMN).max(1) } else { 1 };
        let width = (width + 1) / lists - 1;
        let is_spread =
            scene.fighting().iter().any(|who| Some(scene[who].zone) != place(scene, listed[0]));
        let has_gutter = is_spread && is_map_whole && width >= WITH_GUTTER && !is_crowd;
        let has_headings = (is_spread || !is_map_whole) && !has_gutter;
        let columns = RosterColumns::new(scene, &listed, width, has_gutter, !is_crowd);

        let (mut rows, mut anchor, watched) = (Vec::new(), 0, self.watched());
        for (index, &who) in listed.iter().enumerate() {
            let opens_zone = index == 0 || place(scene, listed[index - 1]) != place(scene, who);
            let opened = place(scene, who).filter(|_| opens_zone);
            if let Some(zone) = opened.filter(|_| has_headings) {
                rows.push((heading(scene, zone, is_map_whole, width), None));
            }
            anchor = if who == watched { rows.len() } else { anchor };
            let name = |zone| cells::cut(&scene.zone(zone).name, columns.zone.saturating_sub(2));
            let zone = opened.map(|zone| format!(" {}", name(zone)));
            let mut line = Line::from(left(&zone.unwrap_or_default(), columns.zone, HEADING));
            line.extend(self.name_tag(who, &columns));
            let lines = if scene[who].is_fighting() {
                line.extend(figures(scene, who, &columns));
                flow(line, badges(scene, who), &columns)
            } else {
                line.push_span(Span::styled(scene[who].presence.to_string(), FAINT));
                vec![line]
            };
            let click = Some(Click::Row(Panel::Zones as usize, who.index()));
            rows.extend(lines.into_iter().map(|line| (line, click)));
        }
        RosterView { rows, anchor, columns, lists }
    }

    fn name_tag(&self, who: Who, columns: &RosterColumns) -> [Span<'static>; 4] {
        let (scene, fight) = (self.scene(), self.playtest.fight());
        let (glyph, side_style) = theme::side_now(scene, who);
        let turn = fight.upcoming().take(2).position(|next| next == who);
        let marker = match turn.filter(|_| fight.actor().is_some()) {
            _ if who == self.tab.subject && self.leads(Panel::Zones) => pointer(true),
            Some(0) => Span::styled("»", LOUD),
            _ if self.aimed_at() == Some(who) => Span::styled("→", HEADING),
            Some(_) => Span::styled("›", FAINT),
            None => Span::raw(" "),
        };
        let style = match who {
            _ if !scene[who].is_fighting() => FAINT,
            _ if fight.actor() == Some(who) => side_style.patch(STRONG),
            _ => side_style,
        };
        let glyph = if self.playtest.controls(who) { '@' } else { glyph };
        let name = cells::name(scene.name(who), columns.name, style);
        [marker, Span::styled(format!("{glyph} "), style), name, " ".into()]
    }
}

fn figures(scene: &Scene, who: Who, columns: &RosterColumns) -> Vec<Span<'static>> {
    let fighter = &scene[who];
    let health = if intercept::is_critical(scene, who) { BAD } else { GOOD };
    let mut spans =
        bar(f64::from(fighter.hp) / f64::from(fighter.max_hp), None, columns.bar, health);
    spans.push(right(&format!("{}/{}", fighter.hp, fighter.max_hp), columns.hp, PLAIN));
    spans.push(" ".into());
    let threshold = morale::flee_threshold::<()>(scene, who).unwrap_or_default().value;
    let nerve = if fighter.morale < threshold { BAD } else { ACCENT };
    let mark = (threshold > 0).then(|| f64::from(threshold.min(99)) / 100.0);
    spans.extend(bar(f64::from(fighter.morale) / 100.0, mark, columns.bar, nerve));
    spans.push(right(&fighter.morale.to_string(), columns.morale, PLAIN));
    for &stat in Stat::VARIANTS.iter().filter(|_| columns.has_stats) {
        let name = cells::cut(&scene.rules().stat_names[stat], 8);
        spans.push(Span::styled(format!("  {name} {:<2}", fighter.stats[stat]), FAINT));
    }
    spans
}

/// The most pressing first, since a crowd's rows have no room for all.
fn badges(scene: &Scene, who: Who) -> Vec<Span<'static>> {
    let (fighter, content) = (&scene[who], scene.content());
    let mut statuses: Vec<_> = scene.statuses(who).collect();
    statuses.sort_by_key(|&(status, _)| !content.is_wind_up(status));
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

/// Appends the badges. When the row is full it goes on under the bars, or counts the rest.
fn flow(
    first: Line<'static>,
    badges: Vec<Span<'static>>,
    columns: &RosterColumns,
) -> Vec<Line<'static>> {
    let (mut lines, mut line, count) = (Vec::new(), first, badges.len());
    for (index, badge) in badges.into_iter().enumerate() {
        let to_count = if columns.wraps || index + 1 == count { 0 } else { 3 };
        if line.width() + 1 + badge.width() + to_count > columns.total {
            if !columns.wraps {
                line.push_span(Span::styled(format!(" +{}", count - index), FAINT));
                break;
            }
            lines.push(std::mem::replace(&mut line, Line::raw(" ".repeat(columns.hp_start() - 1))));
        }
        line.extend([" ".into(), badge]);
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
