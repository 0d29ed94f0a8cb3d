//! `ENTITY.FIELD=VALUE`: one number of a pack, changed from outside its file.

use super::format::{EncounterFile, LineFile, PackFile};
use super::{Pack, PackError, encounters};
use crate::model::{Stat, limits};
use crate::text;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// The path of a number, as the user types it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Knob {
    pub entity: String,
    pub field: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    pub knob: Knob,
    pub value: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Stat(Stat),
    Hp,
    MaxHp,
    Morale,
    /// The copies on all of the entity's lines together.
    Count,
}

/// The three stats, maximum HP and morale.
pub const KNOBS_PER_ENTITY: usize = 5;

const FIELDS: [(&str, Field); 4] = [
    ("maxHp", Field::MaxHp),
    ("hp", Field::Hp),
    ("morale", Field::Morale),
    ("count", Field::Count),
];

impl Field {
    pub fn range(self) -> RangeInclusive<i32> {
        match self {
            Self::Stat(_) => limits::STAT,
            Self::Hp | Self::MaxHp => limits::HP,
            Self::Morale => limits::MORALE,
            Self::Count => 0..=limits::COMBATANTS as i32,
        }
    }
}

impl FromStr for Knob {
    type Err = String;

    fn from_str(path: &str) -> Result<Self, String> {
        let (entity, field) =
            path.trim().rsplit_once('.').ok_or("write ENTITY.FIELD, such as ogre.vigor")?;
        // Reports of changes name a stat by its place in the file.
        Ok(Self {
            entity: entity.strip_suffix(".stats").unwrap_or(entity).into(),
            field: field.into(),
        })
    }
}

impl fmt::Display for Knob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.entity, self.field)
    }
}

impl Knob {
    pub fn at(&self, value: i32) -> Setting {
        Setting { knob: self.clone(), value }
    }
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(setting: &str) -> Result<Self, String> {
        let (knob, value) =
            setting.rsplit_once('=').ok_or("write ENTITY.FIELD=VALUE, such as ogre.vigor=7")?;
        let value = value
            .trim()
            .parse()
            .map_err(|_| format!("`{value}` is not a whole number within the limits"))?;
        Ok(Self { knob: knob.parse()?, value })
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.knob, self.value)
    }
}

impl Pack {
    /// A copy with numbers changed: on the entity, and on its lines in the given encounter or,
    /// given none, in all.
    pub(crate) fn with(
        &self,
        settings: &[Setting],
        encounter: Option<&str>,
    ) -> Result<Self, PackError> {
        if settings.is_empty() {
            return Ok(self.clone());
        }
        let mut file = (*self.file).clone();
        for setting in settings {
            let field = self.field(&setting.knob)?;
            if !field.range().contains(&setting.value) {
                let help = format!(
                    "give a number from {} to {}",
                    field.range().start(),
                    field.range().end()
                );
                return Err(PackError::plain(format!("{setting} is out of range"), help));
            }
            apply(&mut file, setting, field, encounter)?;
        }
        fit_lines(&mut file, settings, encounter);
        let changes: Vec<_> = settings.iter().map(Setting::to_string).collect();
        let revised = Self::revise(&file, &format!("the pack with {}", changes.join(", ")))?;
        Ok(Self { warnings: self.warnings.clone(), ..revised })
    }

    pub(crate) fn field(&self, knob: &Knob) -> Result<Field, PackError> {
        let Knob { entity, field } = knob;
        if !self.rules.sheets.contains_key(entity) {
            let help = text::suggest(entity, self.rules.sheets.keys().map(String::as_str));
            return Err(PackError::plain(format!("unknown entity `{entity}` in {knob}"), help));
        }
        let fixed = FIELDS.iter().find(|(name, _)| name == field).map(|&(_, field)| field);
        fixed.or(self.rules.stat_names.named(field).map(Field::Stat)).ok_or_else(|| {
            let known =
                self.rules.stat_names.names().into_iter().chain(FIELDS.map(|(name, _)| name));
            PackError::plain(
                format!("unknown field `{field}` in {knob}"),
                text::suggest(field, known),
            )
        })
    }

    /// Whether an entity is in an encounter, itself or through one that extends it.
    pub(crate) fn takes_part(&self, entity: &str, encounter: &str) -> bool {
        let parents: std::collections::HashMap<_, _> = self
            .file
            .entities
            .iter()
            .filter_map(|own| Some((own.id.as_str(), own.extends.as_deref()?)))
            .collect();
        let mut lines =
            self.choose(Some(encounter)).into_iter().flat_map(|encounter| &encounter.combatants);
        lines.any(|line| {
            std::iter::successors(Some(line.entity.as_str()), |id| parents.get(id).copied())
                .any(|id| id == entity)
        })
    }

    /// The stats, maximum HP and morale of each entity in an encounter, as its first line has them.
    pub(crate) fn knobs(&self, encounter: &str) -> Vec<Setting> {
        let mut seen = IndexSet::new();
        let lines =
            self.choose(Some(encounter)).into_iter().flat_map(|encounter| &encounter.combatants);
        let sheets = lines
            .filter(|line| seen.insert(&line.entity))
            .filter_map(|line| super::plan::sheet(line, &self.rules));
        let names = self.rules.stat_names.names().into_iter().chain(["maxHp", "morale"]);
        let settings = sheets.flat_map(|sheet| {
            let values: [i32; KNOBS_PER_ENTITY] = [
                sheet.stats.vigor,
                sheet.stats.instinct,
                sheet.stats.will,
                sheet.max_hp,
                sheet.morale,
            ];
            let knob =
                move |field: &str| Knob { entity: sheet.entity.clone(), field: field.into() };
            names.clone().zip(values).map(move |(field, value)| knob(field).at(value))
        });
        settings.collect()
    }
}

/// Brings the encounters in line with settings that have been applied.
fn fit_lines(file: &mut PackFile, settings: &[Setting], chosen: Option<&str>) {
    let rules = super::rules::resolve(file, &mut Default::default());
    let set = |field| {
        settings.iter().filter(move |set| set.knob.field == field).map(|set| &set.knob.entity)
    };
    for encounter in &mut file.encounters {
        let is_chosen = chosen.is_none_or(|id| id == encounter.id);
        // A lower maximum takes a starting HP down with it, unless that was set here too.
        for line in &mut encounter.combatants {
            if !(is_chosen && set("hp").any(|entity| *entity == line.entity)) {
                line.hp = line.hp.min(super::plan::sheet(line, &rules).map(|sheet| sheet.max_hp));
            }
        }
        // An expectation about someone who is no longer there cannot be checked.
        if is_chosen && set("count").next().is_some() {
            let present = encounters::ids(encounter, &rules);
            encounter
                .expect
                .retain(|key, _| key.split_once(':').is_none_or(|(_, id)| present.contains(id)));
        }
    }
}

fn apply(
    file: &mut PackFile,
    setting: &Setting,
    field: Field,
    encounter: Option<&str>,
) -> Result<(), PackError> {
    let Setting { knob, value } = setting;
    for entity in file.entities.iter_mut().filter(|entity| entity.id == knob.entity) {
        match field {
            Field::Stat(_) => _ = entity.stats.insert(knob.field.clone(), *value),
            Field::MaxHp => entity.max_hp = Some(*value),
            Field::Morale => entity.morale = Some(*value),
            Field::Hp | Field::Count => {}
        }
    }
    let is_chosen = |file: &&mut EncounterFile| encounter.is_none_or(|id| id == file.id);
    let is_its = |line: &&mut LineFile| line.entity == knob.entity;
    let mut lines = 0;
    for chosen in file.encounters.iter_mut().filter(is_chosen) {
        let mut own: Vec<_> = chosen.combatants.iter_mut().filter(is_its).collect();
        lines += own.len();
        let shares = own.len() as u32;
        for (position, line) in (0..).zip(&mut own) {
            match field {
                Field::Stat(_) => _ = line.stats.shift_remove(&knob.field),
                Field::MaxHp => line.max_hp = None,
                Field::Morale => line.morale = None,
                Field::Hp => line.hp = Some(*value),
                // The copies are dealt out evenly among the lines, the first ones first.
                Field::Count => {
                    line.count = Some((value.unsigned_abs() + shares - 1 - position) / shares)
                }
            }
        }
        chosen.combatants.retain(|line| line.copies() > 0);
    }
    if lines == 0 && matches!(field, Field::Hp | Field::Count) {
        let message =
            format!("{knob} belongs to an encounter's line, and `{}` has none", knob.entity);
        return Err(PackError::plain(message, "add it under `combatants`"));
    }
    Ok(())
}
