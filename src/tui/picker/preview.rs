//! What the picker shows of the selected pack, campaign, encounter or saved fight.

use crate::campaign::Campaign;
use crate::engine::Fight;
use crate::model::{Encounter, Stat};
use crate::narrate::about;
use crate::pack::Pack;
use crate::playtest::folders::ReplayFile;
use crate::replay::when;
use crate::text::{count, printable, wrap};
use crate::tui::canvas::{Canvas, padded};
use crate::tui::cells::paragraph;
use crate::tui::table::{Cell, Row, Table, exactly, widest};
use crate::tui::theme::{self, FAINT, HEADING, LOUD, PLAIN};
use ratatui::layout::Constraint::Fill;
use ratatui::layout::Rect;
use ratatui::text::Line;
use std::sync::Arc;
use strum::VariantArray;

/// From this width an encounter's preview has the stats.
const WITH_STATS: u16 = 91;

pub fn introduction(pack: &Pack, width: usize) -> Vec<Line<'static>> {
    let (mut lines, warnings) =
        (paragraph(pack.description(), width, PLAIN), pack.warnings().len() as u64);
    lines.retain(|line| line.width() > 0);
    lines.extend((warnings > 0).then(|| Line::styled(count(warnings, "warning"), LOUD)));
    lines.extend((!lines.is_empty()).then(Line::default));
    lines
}

/// A description, and a table under it.
fn draw_described(
    canvas: &mut Canvas,
    area: Rect,
    description: &str,
    table: &Table,
    rows: Vec<Row>,
) {
    let mut lines = paragraph(description, area.width.into(), PLAIN);
    lines.push(Line::default());
    let lines = lines.into_iter().filter(|_| !description.is_empty());
    let all = lines.map(|line| (vec![Cell::Line(line)], None)).chain(rows);
    table.draw_around(canvas, area, all.collect(), 0);
}

pub fn draw_campaign(canvas: &mut Canvas, panel: Rect, campaign: &Campaign) {
    canvas.title(panel, &campaign.name, false);
    if campaign.is_lone() {
        return draw_encounter(canvas, padded(panel), &campaign.stages[0].encounter);
    }
    let rows = campaign.stages.iter().enumerate().map(|(position, stage)| {
        let encounter = &*stage.encounter;
        let foes = encounter
            .cast
            .iter()
            .filter(|own| own.start.side != encounter.party() && !own.is_summoned);
        let about = match &stage.rest {
            Some(effects) => about::rest(&encounter.rules, effects),
            None => format!("against {}", foes.count()),
        };
        let name = format!("{} {}", position + 1, encounter.name);
        (vec![Cell::text(&name, PLAIN), Cell::text(&about, FAINT)], None)
    });
    let rows: Vec<_> = rows.collect();
    let table = Table::default().left("", exactly(widest(&rows, 0) + 1)).left("", Fill(1));
    draw_described(canvas, padded(panel), &campaign.description, &table, rows);
}

fn draw_encounter(canvas: &mut Canvas, area: Rect, encounter: &Arc<Encounter>) {
    let (fight, mut rows) = (Fight::new(encounter.clone(), 0), Vec::new());
    let scene = fight.scene();
    for zone in encounter.map.ids() {
        let tags: String = scene.zone(zone).tags().map(|tag| format!(" ({tag})")).collect();
        rows.push((vec![Cell::text(&format!("{}{tags}", scene.zone(zone).name), HEADING)], None));
        for who in scene.occupants(zone).iter() {
            let ((glyph, style), fighter) = (theme::side(encounter, who), &scene[who]);
            let stats = Stat::VARIANTS.iter().filter(|_| area.width >= WITH_STATS).map(|&stat| {
                format!(" {} {:<2} ", scene.rules().stat_names[stat], fighter.stats[stat])
            });
            let cells = vec![
                Cell::text(glyph, style),
                Cell::name(scene.name(who), style),
                Cell::text(&format!("{} HP", fighter.hp), PLAIN),
                Cell::text(&String::from_iter(stats), PLAIN),
                Cell::text(&encounter[who].tags.join(", "), FAINT),
            ];
            rows.push((cells, None));
        }
    }
    let table = Table::default()
        .left("", exactly(1))
        .left("", exactly(widest(&rows, 1).min(20)))
        .right("", exactly(widest(&rows, 2) + 1))
        .left("", exactly(widest(&rows, 3)))
        .left("", Fill(1));
    draw_described(canvas, area, &encounter.description, &table, rows);
}

pub fn draw_saved(canvas: &mut Canvas, panel: Rect, fight: &ReplayFile) {
    const LABELS: usize = 8;
    canvas.title(panel, &fight.encounter, false);
    let ending = fight.outcome.map_or("unfinished".into(), |outcome| outcome.to_string());
    let facts = [
        ("pack", fight.pack.clone()),
        ("seed", fight.seed.to_string()),
        ("outcome", format!("{ending}, in {}", when(fight.stage, fight.tick))),
        ("branch", fight.branch.clone().unwrap_or_default()),
        ("saved", date(fight, "%Y-%m-%d %H:%M")),
        ("file", printable(&fight.path.to_string_lossy())),
    ];
    let (area, mut rows) = (padded(panel), Vec::new());
    for (mut label, value) in facts.into_iter().filter(|(_, value)| !value.is_empty()) {
        for line in wrap(&value, usize::from(area.width) - LABELS - 1, "") {
            let label = Cell::text(std::mem::take(&mut label), FAINT);
            rows.push((vec![label, Cell::text(&line, PLAIN)], None));
        }
    }
    Table::default().left("", exactly(LABELS)).left("", Fill(1)).draw_around(canvas, area, rows, 0);
}

pub fn date(fight: &ReplayFile, format: &str) -> String {
    jiff::Zoned::try_from(fight.saved)
        .map(|time| time.strftime(format).to_string())
        .unwrap_or_default()
}
