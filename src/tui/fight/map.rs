//! The zones as a map: a box for each with who stands there, and the links between them.

use super::roster::by_side;
use crate::model::{Map, Scene, Who, ZoneId};
use crate::narrate::chart::{Cell, Chart};
use crate::tui::canvas::{Canvas, padded};
use crate::tui::cells::{self, cut};
use crate::tui::click::Click;
use crate::tui::theme::{self, ACCENT, FAINT, HEADING, PLAIN};
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};
use std::cell::RefCell;
use unicode_width::UnicodeWidthStr;

/// The cells between two columns. There is one row between two rows.
const GAP: usize = 3;
const WIDEST_BOX: usize = 40;
const TALLEST_BOX: usize = 9;
/// A side that is larger than this is counted, where a smaller one has a glyph for each.
const MOST_GLYPHS: usize = 8;

/// The zones, each with its neighbours, and the most columns and rows.
type MapRequest = (Vec<(ZoneId, Vec<ZoneId>)>, usize, usize);

/// The latest chart, since finding one takes longer than drawing a frame.
#[derive(Default)]
pub struct Charts(RefCell<Option<(MapRequest, Chart)>>);

impl Charts {
    fn get(&self, map: &Map, zones: &[ZoneId], columns: usize, rows: usize) -> Chart {
        let links = zones.iter().map(|&zone| (zone, map[zone].neighbors.clone()));
        let question = (links.collect(), columns, rows);
        let known = self.0.take().filter(|(asked, _)| *asked == question);
        let chart = known.map_or_else(|| Chart::of(map, zones, columns, rows), |(_, chart)| chart);
        self.0.replace(Some((question, chart.clone())));
        chart
    }
}

/// How the map fits its room. A zone is a box or, where that is too tall, one line.
pub struct MapPlan {
    chart: Chart,
    widths: Vec<usize>,
    heights: Vec<usize>,
}

/// A zone's name and tags.
pub fn label(scene: &Scene, zone: ZoneId) -> String {
    let (name, tags) = (cut(&scene.zone(zone).name, 24), tags(scene, zone));
    if tags.is_empty() { name } else { format!("{name} ({tags})") }
}

fn tags(scene: &Scene, zone: ZoneId) -> String {
    let known = scene.zone(zone).tags().map(|tag| tag.to_string().replace("_entry", ""));
    known.chain(scene.zone(zone).other_tags.iter().cloned()).collect::<Vec<_>>().join(", ")
}

/// Those in a zone, the party first.
fn present(scene: &Scene, zone: ZoneId) -> Vec<Who> {
    by_side(scene, scene.occupants(zone).iter().collect())
}

/// How many of each side stand in a zone: " ●●● ○12".
pub fn head_count(scene: &Scene, zone: ZoneId, width: usize) -> Line<'static> {
    let all = present(scene, zone);
    let told = |most_glyphs| {
        Line::from_iter(all.chunk_by(|&a, &b| scene[a].side == scene[b].side).map(|side| {
            let (glyph, style) = theme::side_now(scene, side[0]);
            match side.len() {
                count if count > most_glyphs => Span::styled(format!(" {glyph}{count}"), style),
                count => Span::styled(format!(" {}", glyph.repeat(count)), style),
            }
        }))
    };
    Some(told(MOST_GLYPHS)).filter(|line| line.width() <= width).unwrap_or_else(|| told(2))
}

/// Everyone in a zone by name. Each side starts a line.
fn names_in(scene: &Scene, zone: ZoneId, width: usize) -> Vec<Line<'static>> {
    let (mut lines, mut side) = (Vec::<Line>::new(), None);
    for who in present(scene, zone) {
        let (glyph, style) = theme::side_now(scene, who);
        let name = cells::name(scene.name(who), width - 2);
        let name = Span::styled(format!("{glyph} {name}"), style);
        let is_same_side = side.replace(scene[who].side) == side;
        match lines.last_mut() {
            Some(line) if is_same_side && line.width() + 1 + name.width() <= width => {
                line.extend([" ".into(), name])
            }
            _ => lines.push(name.into()),
        }
    }
    lines
}

impl MapPlan {
    /// It takes at most `most_rows`, and has boxes only if they fit in `spare_rows`. Of more zones
    /// than fit, it has those nearest to `centre`.
    pub fn new(
        scene: &Scene,
        charts: &Charts,
        centre: ZoneId,
        width: usize,
        [most_rows, spare_rows]: [usize; 2],
    ) -> Self {
        let map = &scene.encounter().map;
        let longest = map.zones.iter().map(|zone| zone.name.width()).max().unwrap_or(0);
        let columns = ((width + GAP) / (longest.clamp(7, 10) + 5 + GAP)).max(1);
        let rows = most_rows.div_ceil(2).max(1);
        let mut zones: Vec<_> = map.ids().collect();
        if zones.len() > columns * rows {
            // A grid that is not full leaves room to put linked zones side by side.
            let nearest = [centre].into_iter().chain(map.routes(centre).iter().map(|way| way.to));
            zones = nearest.take((columns * rows * 2 / 3).max(columns)).collect();
            zones.sort_by_cached_key(|zone| zone.index());
        }
        let chart = charts.get(map, &zones, columns, rows);
        let room = width - GAP * (chart.columns - 1);

        if let Some(mut spare) = (spare_rows + 1).checked_sub(4 * chart.rows) {
            let (width, mut heights) =
                ((room / chart.columns).min(WIDEST_BOX), vec![3; chart.rows]);
            // A row grows if that lets a box name everyone in it.
            let mut boxes = chart.zones.clone();
            boxes.sort_by_cached_key(|&(zone, _)| usize::from(zone != centre));
            for (zone, Cell { row, .. }) in boxes {
                let wanted = names_in(scene, zone, width - 4).len() + 2;
                let more = wanted.saturating_sub(heights[row]);
                if more <= spare && wanted <= TALLEST_BOX {
                    (heights[row], spare) = (heights[row] + more, spare - more);
                }
            }
            return Self { widths: vec![width; chart.columns], heights, chart };
        }
        let mut widths = vec![0; chart.columns];
        for &(zone, cell) in &chart.zones {
            let own = label(scene, zone).width() + head_count(scene, zone, width).width() + 3;
            widths[cell.column] = widths[cell.column].max(own);
        }
        for _excess in room..widths.iter().sum() {
            widths.iter_mut().max().into_iter().for_each(|widest| *widest -= 1);
        }
        Self { widths, heights: vec![1; chart.rows], chart }
    }

    pub fn height(&self) -> usize {
        self.heights.iter().sum::<usize>() + self.chart.rows - 1
    }

    pub fn is_boxed(&self) -> bool {
        self.heights[0] > 1
    }

    /// The neighbours of a zone to which no line is drawn.
    fn unseen_exits(&self, map: &Map, zone: ZoneId) -> impl Iterator<Item = ZoneId> {
        let own = self.chart.cell(zone);
        let is_seen = move |exit| own.zip(self.chart.cell(exit)).is_some_and(|(a, b)| a.touches(b));
        map[zone].neighbors.iter().copied().filter(move |&exit| !is_seen(exit))
    }

    /// Whether it shows every zone and every link.
    pub fn is_whole(&self, map: &Map) -> bool {
        self.chart.zones.len() == map.zones.len()
            && map.ids().all(|zone| self.unseen_exits(map, zone).next().is_none())
    }

    fn place(&self, area: Rect, cell: Cell) -> Rect {
        let start =
            |sizes: &[usize], gap| sizes.iter().map(|size| size + gap).sum::<usize>() as u16;
        Rect {
            x: area.x + start(&self.widths[..cell.column], GAP),
            y: area.y + start(&self.heights[..cell.row], 1),
            width: self.widths[cell.column] as u16,
            height: self.heights[cell.row] as u16,
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, scene: &Scene, centre: ZoneId) {
        let map = &scene.encounter().map;
        for &(zone, cell) in &self.chart.zones {
            let place = self.place(area, cell).intersection(area);
            let exits: Vec<_> = self.unseen_exits(map, zone).collect();
            match self.is_boxed() {
                false => {
                    canvas.line(place, line(scene, zone, !exits.is_empty(), place.width.into()))
                }
                true => draw_box(canvas, place, scene, zone, &exits, zone == centre),
            }
            if let Some(&first) = present(scene, zone).first() {
                canvas.target(place, Click::Combatant(first));
            }
        }
        for mut ends in self.chart.links(map).filter(|[from, to]| from.touches(*to)) {
            if (ends[0].row, ends[0].column) > (ends[1].row, ends[1].column) {
                ends.reverse();
            }
            self.draw_link(canvas, area, ends.map(|cell| self.place(area, cell)));
        }
    }

    /// `from` is above `to`, or else to its left.
    fn draw_link(&self, canvas: &mut Canvas, area: Rect, [from, to]: [Rect; 2]) {
        let is_boxed = self.is_boxed();
        let mut put = |x: u16, y: u16, symbol: &str| {
            let cell = canvas.buffer.cell_mut((x, y)).filter(|_| area.contains((x, y).into()));
            if let Some(cell) = cell {
                let crosses = matches!((cell.symbol(), symbol), ("╲", "╱") | ("╱", "╲"));
                cell.set_symbol(if crosses { "╳" } else { symbol });
            }
        };
        if from.y == to.y {
            let y = from.y + from.height / 2;
            (from.right()..to.x).for_each(|x| put(x, y, "─"));
            if is_boxed {
                put(from.right() - 1, y, "├");
                put(to.x, y, "┤");
            }
        } else if from.x == to.x {
            // A box's name is at its left, and so are its tags.
            let x = if is_boxed { from.right() - 2 } else { from.x + from.width / 2 };
            put(x, from.bottom(), "│");
            if is_boxed {
                put(x, from.bottom() - 1, "┬");
                put(x, to.y, "┴");
            }
        } else {
            let (x, step, symbol) = if from.x < to.x {
                (from.right() + 1, 1, "╲")
            } else {
                (to.right() + 1, -1, "╱")
            };
            for along in if is_boxed { -1..=1 } else { 0..=0 } {
                let y = from.bottom().saturating_add_signed(along);
                put(x.saturating_add_signed(along * step), y, symbol);
            }
        }
    }
}

fn name_style(scene: &Scene, zone: ZoneId) -> ratatui::style::Style {
    if scene.occupants(zone).is_empty() { PLAIN } else { HEADING }
}

/// "[Span ○○○]", which ends in an arrow if it has exits that are not drawn.
fn line(scene: &Scene, zone: ZoneId, leads_on: bool, width: usize) -> Line<'static> {
    let (room, name) = (width.saturating_sub(3), &scene.zone(zone).name);
    let count = head_count(scene, zone, room.saturating_sub(name.width()));
    let room = room.saturating_sub(count.width());
    let label = Some(label(scene, zone)).filter(|label| label.width() <= room);
    let name = cells::left(label.as_ref().unwrap_or(name), room, name_style(scene, zone));
    let end = Span::styled(if leads_on { "→]" } else { " ]" }, FAINT);
    Line::from_iter([Span::styled("[", FAINT), name].into_iter().chain(count.spans).chain([end]))
}

fn draw_box(
    canvas: &mut Canvas,
    place: Rect,
    scene: &Scene,
    zone: ZoneId,
    unseen_exits: &[ZoneId],
    is_centre: bool,
) {
    let (inner, room) = (padded(place), usize::from(place.width).saturating_sub(5));
    let exits: Vec<_> = unseen_exits.iter().map(|&exit| scene.zone(exit).name.as_str()).collect();
    let foot = match exits.is_empty() {
        true => tags(scene, zone),
        false => format!("→ {}", exits.join(", ")),
    };
    let title = |text: &str, style| match text {
        "" => Span::raw(""),
        _ => Span::styled(format!(" {} ", cut(text, room)), style),
    };
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(if is_centre { ACCENT } else { PLAIN })
        .title(title(&scene.zone(zone).name, name_style(scene, zone)))
        .title_bottom(title(&foot, FAINT))
        .render(place, canvas.buffer);
    let names = names_in(scene, zone, usize::from(inner.width).max(2));
    if names.len() <= inner.height.into() {
        canvas.text(inner, names, 0);
    } else {
        let row = Rect { x: inner.x - 1, width: inner.width + 2, ..inner };
        canvas.line(row, head_count(scene, zone, row.width.into()));
    }
}
