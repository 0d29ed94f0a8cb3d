//! The Zones panel: the map, and everyone with their bars and states.

use super::{Panel, View};
use crate::formula::{intercept, morale};
use crate::model::{Action, Map, Scene, Stat, Who, ZoneId};
use crate::tui::canvas::{Canvas, Click, ListRow, inside};
use crate::tui::cells::{self, bar, pointer, right};
use crate::tui::theme::{self, ACCENT, BAD, FAINT, GOOD, HEADING, LOUD, PLAIN, STRONG};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use std::collections::BTreeSet;
use strum::VariantArray;
use unicode_width::UnicodeWidthStr;

/// A larger map is told zone by zone instead, in the headings.
const MAP_ROWS: usize = 3;

/// Everyone in the order shown: by zone, the party first, and those out of the fight last.
pub fn listed(scene: &Scene) -> Vec<Who> {
    let mut all: Vec<_> = scene.encounter().everyone().collect();
    let party = scene.encounter().party();
    all.sort_by_key(|&who| {
        let fighter = &scene[who];
        (
            !fighter.is_fighting(),
            fighter.is_fighting().then_some(fighter.zone),
            fighter.side != party,
            fighter.side,
        )
    });
    all
}

/// The widths of a row's parts.
struct Columns {
    name: usize,
    bar: usize,
    hp: usize,
    has_stats: bool,
    total: usize,
}

impl Columns {
    fn new(scene: &Scene, panel_width: u16) -> Self {
        let total = usize::from(panel_width) - 2;
        let longest = scene
            .encounter()
            .cast
            .iter()
            .map(|combatant| combatant.name.width())
            .max()
            .unwrap_or(0);
        let digits = scene
            .fighters
            .iter()
            .map(|fighter| fighter.max_hp.ilog10() as usize + 1)
            .max()
            .unwrap_or(1);
        let name = longest.clamp(6, (total / 5).clamp(8, 24));
        let bar = (total.saturating_sub(name + 2 * digits + 44) / 2).clamp(4, 12);
        Self { name, bar, hp: 2 * digits + 2, has_stats: total >= 125, total }
    }

    fn hp_start(&self) -> usize {
        4 + self.name
    }

    fn morale_start(&self) -> usize {
        self.hp_start() + self.bar + self.hp + 1
    }
}

impl View<'_> {
    pub(super) fn draw_zones(&self, canvas: &mut Canvas, panel: Rect) {
        let columns = Columns::new(self.scene(), panel.width);
        canvas.title(panel, "Zones", self.is_focused(Panel::Zones));
        canvas.label(panel, columns.hp_start() - 1, "HP");
        canvas.label(panel, columns.morale_start() - 1, "morale");
        let (rows, anchor) = self.zone_rows(panel.width);
        canvas.list(inside(panel), rows, anchor);
    }

    /// The rows, and the one that must be in view.
    pub(super) fn zone_rows(&self, panel_width: u16) -> (Vec<ListRow>, usize) {
        let (scene, columns) = (self.scene(), Columns::new(self.scene(), panel_width));
        let listed = listed(scene);
        let place = |who: Who| scene[who].is_fighting().then_some(scene[who].zone);
        let is_spread =
            listed.iter().filter_map(|&who| place(who)).collect::<BTreeSet<_>>().len() > 1;
        let map = map_lines(scene, columns.total - 1);
        let has_map = map.len() <= MAP_ROWS;
        let mut rows: Vec<ListRow> =
            map.into_iter().filter(|_| has_map).map(|line| (line, None)).collect();
        let (watched, mut anchor) = (self.watched(), 0);
        for (index, &who) in listed.iter().enumerate() {
            let opens_zone = index == 0 || place(listed[index - 1]) != place(who);
            if let Some(zone) = place(who).filter(|_| opens_zone && (is_spread || !has_map)) {
                rows.push((heading(scene, zone, has_map, columns.total), None));
            }
            anchor = if who == watched { rows.len() } else { anchor };
            let click = Some(Click::Row(Panel::Zones as usize, who.index()));
            rows.extend(self.combatant(who, &columns).into_iter().map(|line| (line, click)));
        }
        (rows, anchor)
    }

    /// Whom the panel keeps in view.
    fn watched(&self) -> Who {
        let target = match self.tab.menu.get(self.tab.action).map(|item| item.action) {
            Some(Ok(Action::Attack { target } | Action::Reposition { target: Some(target) })) => {
                Some(target)
            }
            _ => None,
        };
        let is_crowded = self.scene().fighters.len() > 12;
        let in_play = target.filter(|_| is_crowded).or(self.playtest.fight().actor());
        in_play.filter(|_| self.leads(Panel::Actions)).unwrap_or(self.tab.subject)
    }

    fn combatant(&self, who: Who, columns: &Columns) -> Vec<Line<'static>> {
        let (scene, fight) = (self.scene(), self.playtest.fight());
        let (fighter, (glyph, side_style)) = (&scene[who], theme::side(scene, who));
        let turn = match fight
            .upcoming()
            .take(2)
            .position(|next| next == who)
            .filter(|_| fight.actor().is_some())
        {
            Some(0) => Span::styled("»", LOUD),
            Some(_) => Span::styled("›", FAINT),
            None => Span::raw(" "),
        };
        let style = match who {
            _ if !fighter.is_fighting() => FAINT,
            _ if fight.actor() == Some(who) => side_style.patch(STRONG),
            _ => side_style,
        };
        let marker =
            if who == self.tab.subject && self.leads(Panel::Zones) { pointer(true) } else { turn };
        let glyph = Span::styled(
            format!("{} ", if self.playtest.controls(who) { '@' } else { glyph }),
            style,
        );
        let mut spans =
            vec![marker, glyph, cells::name(scene.name(who), columns.name, style), " ".into()];
        if !fighter.is_fighting() {
            spans.push(Span::styled(fighter.presence.to_string(), FAINT));
            return vec![spans.into()];
        }

        let health = if fighter.is_under(intercept::CRITICAL_HP) { BAD } else { GOOD };
        spans.extend(bar(
            f64::from(fighter.hp) / f64::from(fighter.max_hp),
            None,
            columns.bar,
            health,
        ));
        spans.extend([
            right(&format!("{}/{}", fighter.hp, fighter.max_hp), columns.hp, PLAIN),
            " ".into(),
        ]);
        let threshold = morale::flee_threshold::<()>(scene, who).value;
        let nerve = if morale::is_broken(scene, who) { BAD } else { ACCENT };
        let mark = (threshold > 0).then(|| f64::from(threshold.min(99)) / 100.0);
        spans.extend(bar(f64::from(fighter.morale) / 100.0, mark, columns.bar, nerve));
        spans.push(right(
            &fighter.morale.to_string(),
            if scene.fighters.iter().any(|any| any.morale == 100) { 4 } else { 3 },
            PLAIN,
        ));
        for &stat in Stat::VARIANTS.iter().filter(|_| columns.has_stats) {
            spans.push(Span::styled(
                format!(
                    "  {} {:<2}",
                    cells::cut(&scene.rules().stat_names[stat], 8),
                    fighter.stats[stat]
                ),
                FAINT,
            ));
        }
        flow(spans.into(), badges(scene, who), columns)
    }
}

fn badges(scene: &Scene, who: Who) -> impl Iterator<Item = Span<'static>> {
    let fighter = &scene[who];
    let states = fighter.states.iter().map(move |state| {
        let left = fighter
            .last_tick_of(state)
            .map(|tick| format!(" {}", tick.saturating_sub(scene.tick())));
        Span::styled(format!(" {state}{}", left.unwrap_or_default()), theme::state(state))
    });
    let resources = scene.holdings(who).map(|(resource, amount)| {
        format!(" {} {amount}", scene.rules().resources[resource.index()].name)
    });
    let stance = fighter.is_braced().then(|| Span::styled(" braced", ACCENT));
    states.chain(stance).chain(resources.take(8).map(|text| Span::styled(text, FAINT)))
}

/// Appends the badges, going on under the bars when the row is full.
fn flow(
    first: Line<'static>,
    badges: impl Iterator<Item = Span<'static>>,
    columns: &Columns,
) -> Vec<Line<'static>> {
    let (mut lines, mut line) = (Vec::new(), first);
    for badge in badges {
        if line.width() + badge.width() > columns.total {
            lines.push(std::mem::replace(&mut line, Line::raw(" ".repeat(columns.hp_start() - 1))));
        }
        line.push_span(badge);
    }
    lines.push(line);
    lines
}

fn label(scene: &Scene, zone: ZoneId) -> String {
    let tags: Vec<_> =
        scene.zone(zone).tags().map(|tag| tag.to_string().replace("_entry", "")).collect();
    let name = cells::cut(&scene.zone(zone).name, 24);
    if tags.is_empty() { name } else { format!("{name} ({})", tags.join(", ")) }
}

fn heading(scene: &Scene, zone: ZoneId, has_map: bool, width: usize) -> Line<'static> {
    let title = Span::styled(format!(" {}", label(scene, zone)), HEADING);
    let exits: Vec<_> = scene
        .zone(zone)
        .neighbors
        .iter()
        .take(20)
        .map(|&exit| scene.zone(exit).name.as_str())
        .collect();
    let links = if has_map || exits.is_empty() {
        String::new()
    } else {
        format!(" ─ {}", exits.join(", "))
    };
    let links = Span::styled(cells::cut(&links, width.saturating_sub(title.width())), FAINT);
    Line::from(vec![title, links])
}

/// Every link once, strung into trails. Zones with anyone in them are in brackets.
fn map_lines(scene: &Scene, width: usize) -> Vec<Line<'static>> {
    let (mut lines, mut line) = (Vec::new(), Line::default());
    for trail in trails(&scene.encounter().map) {
        for (index, &zone) in trail.iter().enumerate() {
            let name = match scene.occupants(zone).is_empty() {
                true => Span::styled(label(scene, zone), PLAIN),
                false => Span::styled(format!("[{}]", label(scene, zone)), HEADING),
            };
            if line.width() > 0 && line.width() + 3 + name.width() > width {
                lines.push(std::mem::take(&mut line));
            }
            let joint = if index > 0 {
                " ─ "
            } else if line.width() > 0 {
                " · "
            } else {
                " "
            };
            line.extend([Span::styled(joint, FAINT), name]);
        }
    }
    lines.push(line);
    lines
}

fn trails(map: &Map) -> Vec<Vec<ZoneId>> {
    const MOST_LINKS: usize = 60;
    // Far more than this would not fit anyway.
    let links = map.ids().flat_map(|from| {
        map[from].neighbors.iter().filter(move |&&to| from < to).map(move |&to| (from, to))
    });
    let mut left: Vec<_> = links.take(MOST_LINKS).collect();
    let mut trails = Vec::new();
    while let Some(&(start, _)) = left.first() {
        let mut trail = vec![start];
        for _direction in 0..2 {
            trail.reverse();
            while let Some(index) =
                left.iter().position(|&(from, to)| [Some(&from), Some(&to)].contains(&trail.last()))
            {
                let (from, to) = left.remove(index);
                trail.push(if trail.last() == Some(&from) { to } else { from });
            }
        }
        trail.reverse();
        trails.push(trail);
    }
    trails.extend(map.ids().filter(|&zone| map[zone].neighbors.is_empty()).map(|zone| vec![zone]));
    trails
}
