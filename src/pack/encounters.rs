//! Checks a pack's encounters.

use super::entities::check_stats;
use super::format::{EncounterFile, PackFile};
use super::lint;
use super::node::Path;
use super::plan::{map, sheet};
use super::problem::{Place, Problems};
use crate::engine::{Happening, Outcome, Query};
use crate::model::{Rules, Sheet, limits};
use indexmap::{IndexMap, IndexSet};
use std::cell::LazyCell;
use std::collections::HashSet;
use std::str::FromStr;

/// The values that say who is on which side, who is where, and how much HP each can have.
const SIDES: &[&str] =
    &["entities.extends", "entities.tags", "entities.side", "encounters.combatants.side"];
const PLACES: &[&str] = &["encounters.zones", "encounters.combatants.zone"];
const MAX_HP: &[&str] = &["entities.extends", "entities.maxHp", "encounters.combatants.maxHp"];

/// What a key of `expect` measures.
#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    Outcome(Outcome),
    Ticks,
    Happens(Query),
}

impl FromStr for Measure {
    type Err = ();

    fn from_str(key: &str) -> Result<Self, ()> {
        let happens = || key.parse().map(Self::Happens).map_err(drop);
        if key == "ticks" {
            Ok(Self::Ticks)
        } else {
            key.parse().map(Self::Outcome).or_else(|_| happens())
        }
    }
}

pub fn check(file: &PackFile, rules: &Rules, problems: &mut Problems) {
    let mut ids = HashSet::new();
    for (index, encounter) in file.encounters.iter().enumerate() {
        let at = Path::top("encounters").index(index);
        if !ids.insert(&encounter.id) {
            let message = format!("duplicate encounter id `{}`", encounter.id);
            problems.error(at.key("id"), message, "give each encounter its own id");
        }
        let errors_before = problems.errors();
        let zones = check_zones(encounter, &at.key("zones"), problems);
        let sheets = check_lines(encounter, &zones, &at, rules, problems);
        if sheets.len() == encounter.combatants.len() && !problems.lacks(SIDES) {
            check_sides(encounter, &sheets, &at.key("combatants"), problems);
            if problems.errors() == errors_before && !problems.lacks(PLACES) {
                lint::sides(encounter, &sheets, &map(encounter), &at.key("combatants"), problems);
            }
        }
        check_expectations(encounter, rules, &at.key("expect"), problems);
    }
}

fn check_zones<'a>(
    encounter: &'a EncounterFile,
    at: &Path,
    problems: &mut Problems,
) -> IndexSet<&'a str> {
    let mut ids = IndexSet::new();
    for (index, zone) in encounter.zones.iter().enumerate() {
        if !ids.insert(zone.id.as_str()) {
            problems.error(
                at.index(index).key("id"),
                format!("duplicate zone id `{}`", zone.id),
                "give each zone its own id",
            );
        }
    }
    for (index, zone) in encounter.zones.iter().enumerate() {
        for (link, neighbor) in zone.neighbors.iter().enumerate() {
            let at = || at.index(index).key("neighbors").index(link);
            if *neighbor == zone.id {
                problems.error(
                    at(),
                    format!("`{neighbor}` is its own neighbour"),
                    "name another zone",
                );
            } else if !ids.contains(neighbor.as_str()) && !problems.lacks(&["encounters.zones.id"])
            {
                problems.unknown(at(), "zone", neighbor, ids.iter().copied());
            }
        }
        lint::zone_tags(&zone.tags, &at.index(index).key("tags"), problems);
    }
    ids
}

/// Returns the sheet of each line whose entity is known.
fn check_lines(
    encounter: &EncounterFile,
    zones: &IndexSet<&str>,
    owner: &Path,
    rules: &Rules,
    problems: &mut Problems,
) -> Vec<Sheet> {
    let copies = copies(encounter);
    let (mut sheets, mut total) = (Vec::new(), 0);
    for (index, line) in encounter.combatants.iter().enumerate() {
        let at = owner.key("combatants").index(index);
        if !zones.contains(line.zone.as_str()) && !problems.lacks(&["encounters.zones.id"]) {
            problems.unknown(at.key("zone"), "zone", &line.zone, zones.iter().copied());
        }
        check_stats(&line.stats, &at, rules, problems);
        let was_within = total <= limits::COMBATANTS;
        total += line.copies() as usize;
        if was_within && total > limits::COMBATANTS {
            let help = format!("the limit is {} in an encounter", limits::COMBATANTS);
            problems.error(at.key("count"), "too many combatants", help);
        }
        if copies[line.entity.as_str()] == 1 && is_numbered_copy(&line.entity, &copies) {
            let message = format!("duplicate id `{}`: a numbered copy has it too", line.entity);
            problems.error(at.key("entity"), message, "give this entity another id");
        }
        let Some(sheet) = sheet(line, rules) else {
            if !problems.lacks(&["entities.id"]) {
                problems.unknown(
                    at.key("entity"),
                    "entity",
                    &line.entity,
                    rules.sheets.keys().map(String::as_str),
                );
            }
            continue;
        };
        if line.hp > Some(sheet.max_hp) && !problems.lacks(MAX_HP) {
            let message = format!("`hp` is out of range: `maxHp` is {}", sheet.max_hp);
            problems.error(at.key("hp"), message, "lower `hp`, or raise `maxHp`");
        }
        sheets.push(sheet);
    }
    sheets
}

fn check_sides(encounter: &EncounterFile, sheets: &[Sheet], at: &Path, problems: &mut Problems) {
    let players = encounter.combatants.iter().zip(sheets).enumerate();
    let mut players = players
        .filter(|(_, (_, sheet))| sheet.is_player())
        .flat_map(|(index, (line, _))| (0..line.copies()).map(move |_| index));
    if let Some(second) = players.nth(1) {
        let help = "keep the tag `player` on one combatant, and tag the others `ally`";
        problems.error(at.index(second).key("entity"), "this encounter has two players", help);
    }
    if let Some(first) =
        sheets.first().filter(|first| sheets.iter().all(|sheet| sheet.side == first.side))
    {
        let message = format!("this encounter has only one side, `{}`", first.side);
        let help = "add an opponent. A `player` or `ally` is of side `party`, anyone else of side `enemy`, unless `side` says otherwise";
        problems.error(Place::Key(at.clone()), message, help);
    }
}

/// All that an expectation can be about: entities and their copies, sides and zones.
pub fn ids(encounter: &EncounterFile, rules: &Rules) -> IndexSet<String> {
    let copies = copies(encounter);
    let entities = copies.keys().map(|&entity| entity.into());
    let sheets = encounter.combatants.iter().filter_map(|line| sheet(line, rules));
    let zones = encounter.zones.iter().map(|zone| zone.id.clone());
    let numbered = copies
        .iter()
        .filter(|&(_, &total)| total > 1)
        .flat_map(|(entity, &total)| (1..=total).map(move |copy| format!("{entity}-{copy}")));
    entities
        .chain(sheets.map(|sheet| sheet.side.to_string()))
        .chain(zones)
        .chain(numbered.take(limits::COMBATANTS))
        .collect()
}

fn check_expectations(
    encounter: &EncounterFile,
    rules: &Rules,
    at: &Path,
    problems: &mut Problems,
) {
    let ids = LazyCell::new(|| ids(encounter, rules));
    for (key, &[low, high]) in &encounter.expect {
        let at = at.key(key);
        let most = match key.parse() {
            Ok(Measure::Ticks) => *limits::TICKS.end(),
            Ok(Measure::Happens(Query { id: Some(id), .. })) if !ids.contains(&id) => {
                problems.unknown(
                    Place::Key(at),
                    "entity, side or zone",
                    &id,
                    ids.iter().map(String::as_str),
                );
                continue;
            }
            Ok(_) => 100,
            Err(()) => {
                let known = ["victory", "defeat", "retreat", "stalemate", "ticks"];
                let known = known.into_iter().chain(Happening::all().map(Happening::name));
                problems.unknown(
                    Place::Key(at),
                    "outcome or event",
                    key.split(':').next().unwrap_or(key),
                    known,
                );
                continue;
            }
        };
        let is_readable =
            !problems.is_unreadable(&at.index(0)) && !problems.is_unreadable(&at.index(1));
        if is_readable && !(0.0 <= low && low <= high && high <= most.into()) {
            problems.error(
                at,
                format!("`{key}` is out of range"),
                format!("write `[low, high]`, in that order, from 0 to {most}"),
            );
        }
    }
}

/// How many of each entity take part.
pub fn copies(encounter: &EncounterFile) -> IndexMap<&str, u32> {
    let mut copies = IndexMap::new();
    for line in &encounter.combatants {
        *copies.entry(line.entity.as_str()).or_default() += line.copies();
    }
    copies
}

fn is_numbered_copy(id: &str, copies: &IndexMap<&str, u32>) -> bool {
    let Some((entity, number)) = id.rsplit_once('-') else { return false };
    copies
        .get(entity)
        .is_some_and(|&total| total > 1 && (1..=total).any(|copy| copy.to_string() == number))
}
