//! An encounter's map, with who starts where and what the fight is about.

use super::panel::length;
use crate::model::{Presence, Scene, ZoneId};
use crate::narrate::about;
use crate::narrate::chart::{Cell, Chart};
use indexmap::IndexMap;
use serde::Serialize;

/// As many as a phone has room for.
const COLUMNS: usize = 3;

#[derive(Serialize)]
pub struct Board {
    columns: usize,
    zones: Vec<Tile>,
    /// Each is x and y of one end and then of the other, in percent.
    links: Vec<[f64; 4]>,
    /// Each with its label: objectives, arrivals, and what zones do.
    notes: Vec<(String, String)>,
}

#[derive(Serialize)]
struct Tile {
    position: usize,
    name: String,
    column: usize,
    row: usize,
    tags: Vec<String>,
    /// The neighbours that are too far off for a line.
    leads_to: Vec<String>,
    groups: Vec<BoardGroup>,
}

/// Copies of one entity that start together.
#[derive(Serialize)]
struct BoardGroup {
    name: String,
    copies: usize,
    hp: i32,
    is_party: bool,
    is_late: bool,
}

impl Board {
    pub fn new(scene: &Scene) -> Self {
        let encounter = scene.encounter();
        let (map, rules) = (&encounter.map, &encounter.rules);
        let chart = Chart::new(map, COLUMNS);
        let tile = |&(id, cell): &(ZoneId, Cell)| {
            let zone = &map[id];
            let far = zone
                .neighbors
                .iter()
                .filter(|&&other| chart.cell(other).is_some_and(|own| !own.touches(cell)));
            Tile {
                position: id.index(),
                name: zone.name.clone(),
                column: cell.column + 1,
                row: cell.row + 1,
                tags: zone
                    .tags()
                    .map(|tag| tag.to_string().replace('_', " "))
                    .chain(zone.other_tags.clone())
                    .collect(),
                leads_to: far.map(|&other| map[other].name.clone()).collect(),
                groups: groups(scene, id),
            }
        };
        let middle =
            |place: usize, places: usize| length(100.0 * (place as f64 + 0.5) / places as f64);
        let links = chart.links(map).filter(|&[from, to]| from.touches(to)).map(|[from, to]| {
            [
                middle(from.column, chart.columns),
                middle(from.row, chart.rows),
                middle(to.column, chart.columns),
                middle(to.row, chart.rows),
            ]
        });
        let mut notes = Vec::new();
        for (label, objectives) in [("To win", &encounter.victory), ("Lost if", &encounter.defeat)]
        {
            notes.extend(objectives.iter().map(|own| (label.into(), own.words.clone())));
        }
        notes.extend(
            encounter.arrivals.iter().map(|own| ("To come".into(), about::arrival(encounter, own))),
        );
        for zone in &map.zones {
            notes.extend(zone.holder.map(|own| {
                (zone.name.clone(), about::holder(rules, &rules.content[own]).join(" "))
            }));
        }
        Self {
            columns: chart.columns,
            zones: chart.zones.iter().map(tile).collect(),
            links: links.collect(),
            notes,
        }
    }
}

fn groups(scene: &Scene, zone: ZoneId) -> Vec<BoardGroup> {
    let (encounter, mut groups) = (scene.encounter(), IndexMap::new());
    for (combatant, own) in encounter.everyone().map(|who| (&encounter[who], &scene[who])) {
        let is_late = own.presence == Presence::Waiting && !combatant.is_summoned;
        let new = || BoardGroup {
            name: encounter.rules.sheets[&combatant.entity].name.to_string(),
            copies: 0,
            hp: own.hp,
            is_party: own.side == encounter.party,
            is_late,
        };
        if own.zone == zone && (own.is_fighting() || is_late) {
            groups
                .entry((&combatant.entity, own.side, own.hp, is_late))
                .or_insert_with(new)
                .copies += 1;
        }
    }
    groups.into_values().collect()
}
