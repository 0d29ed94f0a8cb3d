//! A pack with everything resolved, for the programmer who builds the game from it.

use super::entities::parents_first;
use super::export::write_numbers;
use super::format::{AMOUNT_KEYS, EntityFile, HolderFile, PackFile};
use super::rules::all_stats;
use super::spreadsheet::Columns;
use super::{Pack, PackError, yaml};
use crate::model::{Aim, Constant, Rules};
use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value, json};
use std::collections::HashMap;

/// A list of a pack that can be given as a table.
#[derive(Clone, Copy, Debug, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum ExportedList {
    Entities,
    Abilities,
    Statuses,
    Rules,
}

/// One file without `include` or `extends`, with the defaults and the settings written out.
pub struct Resolved {
    file: PackFile,
    rules: Rules,
}

impl Pack {
    pub(crate) fn resolved(&self) -> Result<Resolved, PackError> {
        let (mut file, rules) = (self.file_without_includes()?, self.rules_of_any_encounter()?);
        write_numbers(&rules, &mut file);
        file.rules = Constant::all().map(|own| (own.name().into(), rules.constants[own])).collect();
        file.entities = flattened(&file, &rules);
        for resource in &rules.resources {
            file.resource_profile
                .get_or_insert_default()
                .caps
                .insert(resource.name.clone(), resource.cap);
        }
        for (own, ability) in file.abilities.iter_mut().zip(&rules.content.abilities) {
            (own.name, own.free) = (Some(ability.name.clone()), Some(ability.free));
            own.reach = (ability.aim != Aim::Own).then_some(ability.reach).or(own.reach);
        }
        for (own, status) in file.statuses.iter_mut().zip(&rules.content.statuses) {
            (own.name, own.max_stacks) = (Some(status.name.clone()), Some(status.max_stacks));
        }
        for own in &mut file.encounters {
            *own = self.encounter_as_set(&own.id)?;
        }
        Ok(Resolved { file, rules })
    }
}

/// Each entity with all that it inherits.
fn flattened(file: &PackFile, rules: &Rules) -> Vec<EntityFile> {
    let mut holders = HashMap::<&str, HolderFile>::new();
    for entity in parents_first(file) {
        let inherited = entity.extends.as_deref().and_then(|parent| holders.get(parent)).cloned();
        let holder = match (inherited, entity.holder.as_deref().cloned()) {
            (Some(parent), Some(own)) => Some(HolderFile {
                modifiers: parent.modifiers.into_iter().chain(own.modifiers).collect(),
                resist: parent.resist.into_iter().chain(own.resist).collect(),
                forbids: own.forbids.or(parent.forbids),
                threat: own.threat.or(parent.threat),
                covered: own.covered.or(parent.covered),
                abilities: own.abilities.or(parent.abilities),
                tactics: own.tactics.or(parent.tactics),
                triggers: own.triggers.or(parent.triggers),
                at: own.at,
            }),
            (parent, own) => own.or(parent),
        };
        holders.extend(holder.map(|holder| (entity.id.as_str(), holder)));
    }
    let flatten = |entity: &EntityFile| {
        let sheet = &rules.sheets[&entity.id];
        let statuses: Vec<_> =
            sheet.statuses.iter().map(|&own| rules.content[own].id.clone()).collect();
        EntityFile {
            name: Some(sheet.name.trim().to_owned()).filter(|name| !name.is_empty()),
            extends: None,
            side: Some(sheet.side.to_string()),
            tags: Some(sheet.tags.to_vec()),
            policy: Some(sheet.policy),
            statuses: Some(statuses).filter(|own| !own.is_empty()),
            holder: holders.remove(&*entity.id).map(Box::new),
            ..entity.clone()
        }
    };
    file.entities.iter().map(flatten).collect()
}

impl Resolved {
    /// It is a pack, and plays as the one that it is from.
    pub fn json(&self) -> Value {
        let mut json = json!(self.file);
        for list in ["entities", "abilities", "statuses"] {
            if json[list].is_null() {
                json[list] = json!([]);
            }
        }
        for list in ["everyone", "entities", "abilities", "statuses", "encounters", "campaigns"] {
            json.get_mut(list).into_iter().for_each(|own| with_numbers(own, false));
        }
        json
    }

    pub fn yaml(&self) -> String {
        yaml::print(&self.json())
    }

    /// A table's columns, and a flat object for each row. That of entities can be included again.
    pub fn table(&self, list: ExportedList) -> (Vec<String>, Vec<Value>) {
        let (json, mut columns) = (self.json(), IndexSet::new());
        let records =
            |key: &str| json[key].as_array().into_iter().flatten().filter_map(Value::as_object);
        let rows: Vec<Map<_, _>> = match list {
            ExportedList::Entities => {
                // The pack that includes the sheet may have no entity of its own.
                let others =
                    PackFile { entities: Vec::new(), resource_profile: None, ..self.file.clone() };
                let known = Columns::of([&others].into_iter());
                let stats = all_stats(&self.rules);
                let numbers = stats.map(|name| ("stats", name));
                let numbers =
                    numbers.chain(self.rules.resources.iter().map(|own| ("resources", &*own.name)));
                let headings: IndexMap<_, _> =
                    numbers.map(|own| (own, known.heading(own.0, own.1))).collect();
                columns.extend(["id", "name", "side", "tags", "maxHp", "morale"].map(String::from));
                columns.extend(headings.values().cloned());
                let row = |entity: &Map<String, Value>| {
                    let mut row = cells(entity);
                    row.retain(|key, _| key != "stats" && key != "resources");
                    for (&(field, name), heading) in &headings {
                        row.extend(
                            entity
                                .get(field)
                                .and_then(|own| own.get(name))
                                .map(|own| (heading.clone(), own.clone())),
                        );
                    }
                    row
                };
                records("entities").map(row).collect()
            }
            ExportedList::Abilities => records("abilities").map(cells).collect(),
            ExportedList::Statuses => records("statuses").map(cells).collect(),
            ExportedList::Rules => [("rules", &self.file.rules), ("params", &self.file.params)]
                .into_iter()
                .flat_map(|(group, numbers)| {
                    numbers.iter().map(move |(name, &value)| (format!("{group}.{name}"), value))
                })
                .map(|(id, value)| {
                    Map::from_iter([("id".into(), id.into()), ("value".into(), value.into())])
                })
                .collect(),
        };
        columns.insert("id".into());
        columns.extend(rows.iter().flat_map(Map::keys).cloned());
        (columns.into_iter().collect(), rows.into_iter().map(Value::Object).collect())
    }
}

fn with_numbers(value: &mut Value, is_amount: bool) {
    match value {
        Value::String(text) if is_amount => {
            if let Ok(number) = text.parse::<i32>() {
                *value = number.into();
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| with_numbers(item, false)),
        Value::Object(entries) => entries
            .iter_mut()
            .for_each(|(key, own)| with_numbers(own, is_amount || AMOUNT_KEYS.contains(&&**key))),
        _ => {}
    }
}

fn word(item: &Value) -> Option<&str> {
    item.as_str().filter(|word| !word.contains([' ', ',', ';', '[']))
}

/// A list of words is parted by spaces, and anything else that has parts is written as JSON.
fn cells(record: &Map<String, Value>) -> Map<String, Value> {
    let cell = |value: &Value| match value {
        Value::Array(items)
            if let Some(words) = items.iter().map(word).collect::<Option<Vec<_>>>() =>
        {
            words.join(" ").into()
        }
        Value::Array(_) | Value::Object(_) => value.to_string().into(),
        _ => value.clone(),
    };
    record.iter().map(|(key, value)| (key.clone(), cell(value))).collect()
}
