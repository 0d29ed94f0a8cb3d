//! Builds the encounter that is to be fought, from a pack that has passed its checks.

use super::encounters::copies;
use super::entities::merge_stats;
use super::format::{EncounterFile, LineFile};
use super::{Pack, PackError};
use crate::model::{Encounter, Map, Player, Rules, Sheet, SideId, Zone, ZoneId, ZoneTag};
use indexmap::{IndexMap, IndexSet};

const DEFAULT_TICK_LIMIT: u32 = 100;

impl Pack {
    /// The encounter with this id or, given none, the only one.
    pub fn encounter(&self, id: Option<&str>) -> Result<Encounter, PackError> {
        Ok(build(self.choose(id)?, self.rules.clone()))
    }
}

/// A line's entity, with what the line replaces.
pub fn sheet(line: &LineFile, rules: &Rules) -> Option<Sheet> {
    let mut sheet = rules.sheets.get(&line.entity)?.clone();
    sheet.max_hp = line.max_hp.unwrap_or(sheet.max_hp);
    sheet.morale = line.morale.unwrap_or(sheet.morale);
    sheet.side = line.side.as_ref().map_or(sheet.side, |side| side.to_lowercase().into());
    merge_stats(&mut sheet.stats, &line.stats, rules);
    Some(sheet)
}

pub fn map(encounter: &EncounterFile) -> Map {
    let ids: IndexSet<_> = encounter.zones.iter().map(|zone| &zone.id).collect();
    let mut links = vec![Vec::new(); encounter.zones.len()];
    for (from, zone) in encounter.zones.iter().enumerate() {
        for to in zone.neighbors.iter().filter_map(|neighbor| ids.get_index_of(neighbor)) {
            links[from].push(ZoneId::at(to));
            links[to].push(ZoneId::at(from));
        }
    }
    let zones = encounter.zones.iter().zip(links).map(|(zone, mut neighbors)| {
        neighbors.sort();
        neighbors.dedup();
        let has = |tag| zone.tags.iter().any(|written| written.parse() == Ok(tag));
        Zone {
            id: zone.id.clone(),
            name: zone.name.clone().unwrap_or_else(|| zone.id.clone()),
            chokepoint: has(ZoneTag::Chokepoint),
            ambush_entry: has(ZoneTag::AmbushEntry),
            neighbors,
        }
    });
    Map::new(zones.collect())
}

/// Builds an encounter that has passed `check`.
pub fn build(file: &EncounterFile, rules: Rules) -> Encounter {
    let mut encounter = Encounter {
        id: file.id.clone(),
        name: file.name.clone().unwrap_or_else(|| file.id.clone()),
        description: file.description.clone().unwrap_or_default(),
        tick_limit: file.tick_limit.unwrap_or(DEFAULT_TICK_LIMIT),
        rules,
        map: map(file),
        sides: Vec::new(),
        cast: Vec::new(),
        player: None,
        party: SideId::default(),
        played_by: Player::default(),
    };
    let totals = copies(file);
    let mut enlisted: IndexMap<&str, u32> = IndexMap::new();
    let engagement = encounter.rules.engagement;
    for line in &file.combatants {
        let (Some(sheet), Some(zone)) =
            (sheet(line, &encounter.rules), encounter.map.find(&line.zone))
        else {
            continue;
        };
        for _ in 0..line.copies() {
            let copy = enlisted.entry(&line.entity).or_default();
            *copy += 1;
            let combatant =
                encounter.enlist(&sheet, zone, (totals[line.entity.as_str()] > 1).then_some(*copy));
            combatant.hold = line.hold.unwrap_or(false);
            combatant.start.hp = line.hp.unwrap_or(sheet.max_hp);
            for &state in line.states.iter().filter(|state| engagement || state.is_combat()) {
                if state.is_combat() {
                    combatant.start.extend(state, state.set_duration());
                }
                combatant.start.states.set(state, true);
            }
        }
    }
    encounter.party = encounter[encounter.player.unwrap_or_default()].start.side;
    encounter
}
