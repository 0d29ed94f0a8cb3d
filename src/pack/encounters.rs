//! Checks a pack's encounters.

use super::entities::{check_side, check_stats, inherits_whole};
use super::format::{EncounterFile, LineFile, PackFile};
use super::place::{Place, at};
use super::plan::{map, sheet};
use super::problem::Problems;
use super::{expect, lint};
use crate::model::{Rules, Sheet, limits};
use indexmap::{IndexMap, IndexSet};

/// A pack, and which facts about its entities could be read.
struct Checker<'a> {
    file: &'a PackFile,
    rules: &'a Rules,
    problems: &'a mut Problems,
    knows_ids: bool,
    knows_max_hp: bool,
}

pub fn check(file: &PackFile, rules: &Rules, problems: &mut Problems) {
    let knows_sides = inherits_whole(file, rules, |entity| at!(entity.tags))
        && file.every_entity(|entity| at!(entity.side));
    let knows_ids = file.every_entity(|entity| at!(entity.id));
    let knows_max_hp = inherits_whole(file, rules, |entity| at!(entity.max_hp));
    let is_clean = problems.errors() == 0;
    problems.positions("encounter", &file.encounters, |own| (&own.id, at!(own.id)));
    let mut checker = Checker { file, rules, problems, knows_ids, knows_max_hp };
    for encounter in &file.encounters {
        let errors_before = checker.problems.errors();
        let zones = checker.zones(encounter);
        let sheets = checker.lines(encounter, zones.as_ref());
        let lines = &encounter.combatants;
        let knows_cast = knows_sides
            && at!(encounter.combatants).is_whole()
            && sheets.len() == lines.len()
            && lines.iter().all(|line| at!(line.side).is_whole() && at!(line.count).is_whole());
        if knows_cast {
            checker.sides(encounter, &sheets);
            if is_clean && checker.problems.errors() == errors_before {
                let map = map(encounter);
                lint::sides(encounter, &sheets, checker.problems);
                lint::isolation(encounter, &sheets, &map, checker.problems);
                if rules.engagement && encounter.resume.is_none() {
                    lint::engaged(encounter, &sheets, &map, checker.problems);
                }
            }
        }
        let ids = || (knows_cast && zones.is_some()).then(|| ids(encounter, rules));
        expect::check(&encounter.expect, at!(encounter.expect), ids, checker.problems);
    }
}

impl Checker<'_> {
    /// Returns their ids, if all could be read.
    fn zones<'e>(&mut self, encounter: &'e EncounterFile) -> Option<IndexSet<&'e str>> {
        let ids = self.problems.positions("zone", &encounter.zones, |own| (&own.id, at!(own.id)));
        let is_whole = at!(encounter.zones).is_whole()
            && encounter.zones.iter().all(|zone| at!(zone.id).is_whole());
        let ids = is_whole.then(|| IndexSet::from_iter(ids.into_keys()));
        for zone in &encounter.zones {
            for (link, neighbor) in zone.neighbors.iter().enumerate() {
                let at = at!(zone.neighbors).item(link);
                if *neighbor == zone.id {
                    self.problems.error(
                        at,
                        format!("`{neighbor}` is its own neighbour"),
                        "name another zone",
                    );
                } else {
                    self.zone(neighbor, at, ids.as_ref());
                }
            }
            lint::zone_tags(zone, self.problems);
        }
        ids
    }

    fn zone(&mut self, id: &str, at: Place, zones: Option<&IndexSet<&str>>) {
        if let Some(zones) = zones.filter(|zones| !zones.contains(id)) {
            self.problems.unknown(at, "zone", id, zones.iter().copied());
        }
    }

    /// Returns the sheet of each line whose entity is known.
    fn lines(&mut self, encounter: &EncounterFile, zones: Option<&IndexSet<&str>>) -> Vec<Sheet> {
        let copies = copies(encounter);
        let (mut sheets, mut total) = (Vec::new(), 0);
        for line in &encounter.combatants {
            self.zone(&line.zone, at!(line.zone), zones);
            let was_within = total <= limits::COMBATANTS;
            total += line.copies() as usize;
            if was_within && total > limits::COMBATANTS {
                let help = format!("the limit is {} in an encounter", limits::COMBATANTS);
                self.problems.error(at!(line.count), "too many combatants", help);
            }
            if copies[line.entity.as_str()] == 1 && is_numbered_copy(&line.entity, &copies) {
                let message = format!("duplicate id `{}`: a numbered copy has it too", line.entity);
                self.problems.error(at!(line.entity), message, "give this entity another id");
            }
            sheets.extend(self.line(line));
        }
        sheets
    }

    fn line(&mut self, line: &LineFile) -> Option<Sheet> {
        check_stats(&line.stats, at!(line.stats), self.file, self.rules, self.problems);
        check_side(line.side.as_deref(), at!(line.side), self.problems);
        let Some(sheet) = sheet(line, self.rules) else {
            if self.knows_ids && !line.entity.is_empty() {
                let known = self.rules.sheets.keys().map(String::as_str);
                self.problems.unknown(at!(line.entity), "entity", &line.entity, known);
            }
            return None;
        };
        if line.hp > Some(sheet.max_hp) && self.knows_max_hp && at!(line.max_hp).is_whole() {
            let message = format!("`hp` is out of range: `maxHp` is {}", sheet.max_hp);
            self.problems.error(at!(line.hp), message, "lower `hp`, or raise `maxHp`");
        }
        Some(sheet)
    }

    fn sides(&mut self, encounter: &EncounterFile, sheets: &[Sheet]) {
        let players =
            encounter.combatants.iter().zip(sheets).filter(|(_, sheet)| sheet.is_player());
        if let Some(second) =
            players.flat_map(|(line, _)| (0..line.copies()).map(move |_| line)).nth(1)
        {
            let help = "keep the tag `player` on one combatant, and tag the others `ally`";
            self.problems.error(at!(second.entity), "this encounter has two players", help);
        }
        if let Some(first) =
            sheets.first().filter(|first| sheets.iter().all(|sheet| sheet.side == first.side))
        {
            let message = format!("this encounter has only one side, `{}`", first.side);
            let help = "add an opponent. A `player` or `ally` is of side `party`, anyone else of side `enemy`, unless `side` says otherwise";
            self.problems.error(at!(encounter.combatants).key(), message, help);
        }
    }
}

/// All that an expectation can be about: entities and their copies, sides, zones and content.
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
        .chain(expect::ids_of_content(&rules.content))
        .chain([encounter.id.clone()])
        .collect()
}

/// How many of each entity take part.
pub fn copies(encounter: &EncounterFile) -> IndexMap<&str, u32> {
    let mut copies = IndexMap::new();
    for line in &encounter.combatants {
        *copies.entry(line.entity.as_str()).or_default() += line.copies();
    }
    copies
}

/// Whether an id is also that of one of several copies, as `wolf-2` is.
pub fn is_numbered_copy(id: &str, copies: &IndexMap<&str, u32>) -> bool {
    let Some((entity, number)) = id.rsplit_once('-') else { return false };
    copies
        .get(entity)
        .is_some_and(|&total| total > 1 && (1..=total).any(|copy| copy.to_string() == number))
}
