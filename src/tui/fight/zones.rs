//! The Zones panel: the map, and everyone with their bars and states.

use super::map::{label, map_lines};
use super::{FightView, Panel};
use crate::formula::{intercept, morale};
use crate::model::{Action, Scene, Stat, Who, ZoneId};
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
            .fighters()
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

impl FightView<'_> {
    pub(super) fn draw_zones(&self, canvas: &mut Canvas, panel: Rect) {
        let columns = Columns::new(self.scene(), panel.width);
        canvas.title(panel, "Zones", self.is_focused(Panel::Zones));
        canvas.label(panel, columns.hp_start() - 1, "HP");
        canvas.label(panel, columns.morale_start() - 1, "morale");
        let (rows, anchor) = self.zone_rows(panel.width);
        // A crowd scrolls its headings out of sight.
        if rows.len() > 2 * usize::from(inside(panel).height) {
            let (scene, start) = (self.scene(), columns.morale_start() + 8);
            let zone = scene[self.watched()].zone;
            let counts = head_count(scene, zone);
            let name = cells::cut(
                &scene.zone(zone).name,
                columns.total.saturating_sub(start + counts.width() + 2),
            );
            canvas.label(panel, start, &format!("{name}{counts}"));
        }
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
        let is_crowded = self.scene().fighters().len() > 12;
        let in_play = target.filter(|_| is_crowded).or(self.playtest.fight().actor());
        in_play.filter(|_| self.leads(Panel::Actions)).unwrap_or(self.tab.subject)
    }

    fn combatant(&self, who: Who, columns: &Columns) -> Vec<Line<'static>> {
        let (scene, fight) = (self.scene(), self.playtest.fight());
        let (fighter, (glyph, side_style)) = (&scene[who], theme::side(scene.encounter(), who));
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

        let health = if intercept::is_critical(scene, who) { BAD } else { GOOD };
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
        let threshold = morale::flee_threshold::<()>(scene, who).unwrap_or_default().value;
        let nerve = if fighter.morale < threshold { BAD } else { ACCENT };
        let mark = (threshold > 0).then(|| f64::from(threshold.min(99)) / 100.0);
        spans.extend(bar(f64::from(fighter.morale) / 100.0, mark, columns.bar, nerve));
        spans.push(right(
            &fighter.morale.to_string(),
            if scene.fighters().iter().any(|any| any.morale == 100) { 4 } else { 3 },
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

/// How many of each side stand in a zone: " ● 12 ○ 9".
fn head_count(scene: &Scene, zone: ZoneId) -> String {
    let mut sides = indexmap::IndexMap::<char, usize>::new();
    scene
        .occupants(zone)
        .iter()
        .for_each(|who| *sides.entry(theme::side(scene.encounter(), who).0).or_default() += 1);
    sides.iter().map(|(glyph, count)| format!(" {glyph} {count}")).collect()
}
