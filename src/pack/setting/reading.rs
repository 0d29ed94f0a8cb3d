//! What knobs stand at, with the settings applied.

use super::content::ContentRecord;
use super::field::{EntityField, SheetField};
use super::{Field, Knob};
use crate::pack::format::PackFile;
use crate::pack::plan::Plan;
use crate::pack::{Pack, PackError};
use indexmap::IndexSet;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// A knob's present value in one encounter or campaign.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub knob: Knob,
    pub field: Field,
    /// More than one if the entity's lines differ, and none if it has no such number.
    pub values: Vec<i32>,
    pub range: RangeInclusive<i32>,
}

/// "8", or "2/14" if the lines differ.
impl std::fmt::Display for Reading {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let values: Vec<_> = self.values.iter().map(i32::to_string).collect();
        f.write_str(&if values.is_empty() { "unset".into() } else { values.join("/") })
    }
}

impl Plan<'_> {
    /// The values of one encounter. An entity that is only summoned has those of its sheet.
    fn read(&self, knob: &Knob, field: Field) -> Vec<i32> {
        let lines = self.lines.iter().filter(|line| line.sheet.entity == knob.owner);
        let present = lines.clone().filter(|line| line.copies > 0);
        match field {
            Field::Rule(constant) => vec![self.rules.constants[constant]],
            Field::Param(position) => vec![self.rules.params[position]],
            Field::Content(_) => Vec::new(),
            Field::Entity(EntityField::Sheet(field)) if present.clone().next().is_none() => {
                field.get(&self.rules.sheets[&knob.owner], &self.rules).into_iter().collect()
            }
            Field::Entity(EntityField::Sheet(field)) => {
                present.filter_map(|line| field.get(&line.sheet, &self.rules)).collect()
            }
            Field::Entity(EntityField::Hp) => present.map(|line| line.start_hp()).collect(),
            Field::Entity(EntityField::Count) => vec![lines.map(|line| line.copies as i32).sum()],
        }
    }
}

/// The fights of an encounter or a campaign, with the settings applied.
struct ValueReader<'a> {
    plans: Vec<Plan<'a>>,
    file: Cow<'a, PackFile>,
}

impl ValueReader<'_> {
    fn read(&self, knob: Knob, field: Field) -> Reading {
        let has_it = |plan: &&Plan| plan.lines.iter().any(|line| line.sheet.entity == knob.owner);
        let mut plans: Vec<_> = self.plans.iter().filter(has_it).collect();
        plans.extend(self.plans.first().filter(|_| plans.is_empty()));
        let values: IndexSet<_> = match field {
            Field::Content(field) => [field.get(&self.file)].into(),
            _ => plans.iter().flat_map(|plan| plan.read(&knob, field)).collect(),
        };
        let range = field.range(&self.plans[0].rules);
        Reading { knob, field, values: values.into_iter().collect(), range }
    }
}

impl Pack {
    fn reader<'a>(&'a self, id: &'a str) -> Result<ValueReader<'a>, PackError> {
        let plans = self.fight_ids(id).into_iter().map(|id| self.plan(Some(id)));
        Ok(ValueReader { plans: plans.collect::<Result<_, _>>()?, file: self.file_as_set()? })
    }

    /// The numbers of each entity in an encounter or a campaign, those of the abilities and
    /// statuses that it can bring into play, and then the pack's params.
    pub(crate) fn readings(&self, id: &str) -> Result<Vec<Reading>, PackError> {
        let (reader, rules, summoned) = (self.reader(id)?, &self.rules, self.summoned_in(id));
        let present = reader.plans.iter().flat_map(|plan| plan.copies().into_keys());
        let entities: IndexSet<_> = present.chain(summoned.iter().map(String::as_str)).collect();
        let of_entities = entities.iter().flat_map(|entity| {
            let named = |field: SheetField| {
                (Knob::new(entity, field.name(rules)), Field::Entity(EntityField::Sheet(field)))
            };
            SheetField::all(rules).map(named)
        });
        let of_content = self.records_in_play(id).into_iter().flat_map(|record| {
            let numbers = record.numbers(&self.file).into_iter();
            numbers.map(move |(key, field)| {
                (Knob::new(record.id(&self.file), &key), Field::Content(field))
            })
        });
        let of_content =
            of_content.filter(|(knob, field)| self.field(knob).is_ok_and(|meant| meant == *field));
        let params = rules
            .params
            .keys()
            .enumerate()
            .map(|(position, name)| (Knob::new("params", name), Field::Param(position)));
        let readings = of_entities
            .chain(of_content)
            .chain(params)
            .map(|(knob, field)| reader.read(knob, field));
        Ok(readings.filter(|reading| !reading.values.is_empty()).collect())
    }

    /// Follows each holder of the cast and the zones to its abilities, and to what those apply.
    fn records_in_play(&self, id: &str) -> Vec<ContentRecord> {
        let fights =
            self.fight_ids(id).into_iter().filter(|_| !self.rules.content.holders.is_empty());
        let (content, mut holders) = (&self.rules.content, IndexSet::new());
        for encounter in fights.filter_map(|id| self.encounter(Some(id)).ok()) {
            holders.extend(encounter.within_reach(&[]).holders);
        }
        let abilities = holders.iter().flat_map(|&holder| &content[holder].abilities);
        let abilities: BTreeSet<_> = abilities.map(|ability| ability.index()).collect();
        let statuses = (0..content.statuses.len())
            .filter(|&index| holders.contains(&content.statuses[index].holder));
        abilities
            .into_iter()
            .map(ContentRecord::Ability)
            .chain(statuses.map(ContentRecord::Status))
            .collect()
    }

    pub(crate) fn reading(&self, knob: &Knob, id: &str) -> Result<Reading, PackError> {
        Ok(self.reader(id)?.read(knob.clone(), self.field(knob)?))
    }

    /// One line for each value in which this pack differs from an older one, whether in the file or
    /// by a setting as this encounter has it: "ogre.stats.vigor 8 → 9".
    pub(crate) fn changes_in(&self, encounter: &str, old: &Self) -> Vec<String> {
        let mut changes = self.changes_since(old);
        if self.settings == old.settings {
            return changes;
        }
        let knobs: IndexSet<_> =
            old.settings.iter().chain(&self.settings).map(|setting| &setting.knob).collect();
        for knob in knobs {
            let read = |pack: &Self| {
                // Two packs of one encounter each are compared whatever those are called.
                let id = pack
                    .encounter_id(None)
                    .ok()
                    .filter(|_| pack.file.campaigns.is_empty())
                    .unwrap_or(encounter);
                pack.reading(knob, id).ok()
            };
            let (Some(before), Some(after)) = (read(old), read(self)) else { continue };
            let path = match after.field {
                Field::Entity(EntityField::Sheet(field)) if let Some(table) = field.table() => {
                    format!("{}.{table}.{} ", knob.owner, knob.key)
                }
                _ => format!("{knob} "),
            };
            // What the file says of this number is not what is played.
            changes.retain(|change| !change.starts_with(&path));
            if before.values != after.values {
                changes.push(format!("{path}{before} → {after}"));
            }
        }
        changes
    }
}
