//! Builds the encounter that is to be fought, from a pack that has passed its checks.

use super::compile::Scripts;
use super::entities::merge_stats;
use super::format::{EncounterFile, LineFile};
use super::problem::Problems;
use super::{Pack, PackError, Setting, resume};
use crate::model::{
    Due, Encounter, Map, Overfull, Player, Rules, Set, Sheet, SideId, Zone, ZoneId, ZoneTag,
};
use indexmap::{IndexMap, IndexSet};
use std::sync::Arc;

const DEFAULT_TICK_LIMIT: u32 = 100;
pub const FEWER_SUMMONS: &str = "lower a `limit` of a `summon`, or a `count`";
const PARTY: &str = "party";

/// An encounter with every default, `extends` and line resolved, but its copies not yet made.
/// This is what settings change.
pub struct Plan<'a> {
    pub file: &'a EncounterFile,
    /// The position of `file` among the pack's encounters.
    index: usize,
    pub scripts: Arc<Scripts>,
    played_by: Player,
    settings: &'a [Setting],
    pub rules: Rules,
    pub lines: Vec<PlannedLine<'a>>,
}

pub struct PlannedLine<'a> {
    pub file: &'a LineFile,
    pub sheet: Sheet,
    due: Option<Due>,
    pub copies: u32,
    /// `None` if it starts unhurt.
    pub hp: Option<i32>,
    /// Whether `hp` was set above the maximum, which a later setting then has to raise.
    pub needs_max_hp: bool,
}

impl PlannedLine<'_> {
    /// A lower maximum takes the starting HP down with it.
    pub fn start_hp(&self) -> i32 {
        self.hp.unwrap_or(self.sheet.max_hp).min(self.sheet.max_hp)
    }
}

impl Pack {
    /// The encounter with this id or, given none, the only one.
    pub fn encounter(&self, id: Option<&str>) -> Result<Encounter, PackError> {
        let plan = self.plan(id)?;
        plan.build(&mut Problems::default()).map_err(|overfull| {
            PackError::plain(format!("in `{}`, {overfull}", plan.file.id), FEWER_SUMMONS)
        })
    }

    pub(super) fn plan(&self, id: Option<&str>) -> Result<Plan<'_>, PackError> {
        let file = self.choose(id)?;
        let index = self.file.encounters.element_offset(file).unwrap_or_default();
        let mut rules = self.rules_as_set()?;
        let scripts = if rules.params == self.rules.params {
            self.scripts.clone()
        } else {
            self.recompile(&mut rules)
        };
        let lines = file.combatants.iter().zip(&scripts.encounters[index].lines).filter_map(
            |(line, script)| {
                let mut sheet = sheet(line, &self.rules)?;
                sheet.holder = script.holder.or(sheet.holder);
                sheet.statuses = IndexSet::<_>::from_iter(
                    sheet.statuses.iter().chain(&script.statuses).copied(),
                )
                .into_iter()
                .collect();
                Some(PlannedLine {
                    file: line,
                    sheet,
                    due: script.due.clone(),
                    copies: line.copies(),
                    hp: line.hp,
                    needs_max_hp: false,
                })
            },
        );
        let (lines, played_by) = (lines.collect(), self.file.played_by(file.player.as_ref()));
        let mut plan =
            Plan { file, index, scripts, played_by, settings: &self.settings, rules, lines };
        self.apply_settings(&mut plan)?;
        if file.resume.is_some() && plan.lines.iter().any(|own| own.copies != own.file.copies()) {
            let message = format!("`{}` has a `resume`, which fixes who is there", file.id);
            return Err(PackError::plain(
                message,
                "change the count in the encounter that it is from",
            ));
        }
        Ok(plan)
    }
}

/// A line's entity, with what the line replaces.
pub fn sheet(line: &LineFile, rules: &Rules) -> Option<Sheet> {
    let mut sheet = rules.sheets.get(&line.entity)?.clone();
    sheet.max_hp = line.max_hp.unwrap_or(sheet.max_hp);
    sheet.morale = line.morale.unwrap_or(sheet.morale);
    sheet.side = line.side.as_ref().map_or(sheet.side, |side| side.to_lowercase().into());
    merge_stats(&mut sheet, &line.stats, rules);
    Some(sheet)
}

pub fn map(encounter: &EncounterFile) -> Map {
    let ids: IndexSet<_> = encounter.zones.iter().map(|zone| &zone.id).collect();
    let mut links = vec![Set::default(); encounter.zones.len()];
    for (from, zone) in encounter.zones.iter().enumerate() {
        for to in zone.neighbors.iter().filter_map(|neighbor| ids.get_index_of(neighbor)) {
            links[from].insert(ZoneId::at(to));
            links[to].insert(ZoneId::at(from));
        }
    }
    let zones = encounter.zones.iter().zip(links).map(|(zone, neighbors)| {
        let has = |tag| zone.tags.iter().any(|written| written.parse() == Ok(tag));
        Zone {
            id: zone.id.clone(),
            name: zone.name.clone().unwrap_or_else(|| zone.id.clone()),
            chokepoint: has(ZoneTag::Chokepoint),
            ambush_entry: has(ZoneTag::AmbushEntry),
            neighbors: neighbors.iter().collect(),
            other_tags: zone
                .tags
                .iter()
                .filter(|tag| tag.parse::<ZoneTag>().is_err())
                .map(|tag| tag.to_lowercase())
                .collect(),
            holder: None,
        }
    });
    Map::new(zones.collect())
}

/// The player's side, or else the one named `party`, or else the first line's. Lines without
/// copies count too, so no setting changes it.
pub fn party_side<'a>(mut sheets: impl Iterator<Item = &'a Sheet> + Clone) -> Arc<str> {
    let player = sheets.clone().find(|sheet| sheet.is_player());
    let leader = player.or(sheets.clone().find(|sheet| &*sheet.side == PARTY)).or(sheets.next());
    leader.map_or(PARTY.into(), |sheet| sheet.side.clone())
}

impl Plan<'_> {
    /// How many there are of each entity that takes part.
    pub fn copies(&self) -> IndexMap<&str, u32> {
        let mut copies = IndexMap::new();
        for line in self.lines.iter().filter(|line| line.copies > 0) {
            *copies.entry(line.sheet.entity.as_str()).or_default() += line.copies;
        }
        copies
    }

    /// The problems are those of its `resume`.
    pub(super) fn build(&self, problems: &mut Problems) -> Result<Encounter, Overfull> {
        let (file, script) = (self.file, &self.scripts.encounters[self.index]);
        let mut encounter = Encounter {
            id: file.id.clone(),
            name: file.name.clone().unwrap_or_else(|| file.id.clone()),
            description: file.description.clone().unwrap_or_default(),
            tick_limit: file.tick_limit.unwrap_or(DEFAULT_TICK_LIMIT),
            rules: self.rules.clone(),
            map: map(file),
            sides: Vec::new(),
            cast: Vec::new(),
            victory: script.victory.clone(),
            defeat: script.defeat.clone(),
            arrivals: Vec::new(),
            resume: None,
            saves_resources: false,
            estimates: Default::default(),
            player: None,
            party: SideId::default(),
            played_by: self.played_by,
        };
        for (zone, &holder) in encounter.map.zones.iter_mut().zip(&script.zones) {
            zone.holder = holder;
        }
        let (totals, engagement) = (self.copies(), self.rules.engagement);
        let mut enlisted: IndexMap<&str, u32> = IndexMap::new();
        for line in &self.lines {
            let entity = line.sheet.entity.as_str();
            let Some(zone) = encounter.map.find(&line.file.zone) else { continue };
            let first = encounter.cast.len();
            for _ in 0..line.copies {
                let copy = enlisted.entry(entity).or_default();
                *copy += 1;
                let combatant =
                    encounter.enlist(&line.sheet, zone, (totals[entity] > 1).then_some(*copy));
                combatant.hold = line.file.hold.unwrap_or(false);
                combatant.start.hp = line.start_hp();
                for &state in
                    line.file.states.iter().filter(|state| engagement || state.is_combat())
                {
                    if state.is_combat() {
                        combatant.start.set_end(state, self.rules.constants.duration(state));
                    }
                    combatant.start.states.set(state, true);
                }
            }
            if let Some(due) = line.due.clone().filter(|_| line.copies > 0) {
                encounter.delay(encounter.everyone().skip(first).collect(), due);
            }
        }
        let mut sides: IndexSet<_> = encounter.sides.drain(..).collect();
        encounter.party =
            SideId::at(sides.insert_full(party_side(self.lines.iter().map(|line| &line.sheet))).0);
        encounter.sides.extend(sides);
        encounter.reserve_summons()?;
        if let Some(moment) = &file.resume {
            resume::take_up(moment, &mut encounter, self.settings, problems);
        }
        Ok(encounter)
    }
}
