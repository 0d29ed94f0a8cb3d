//! What knobs stand at, with the settings applied.

use super::field::{EntityField, SheetField};
use super::{Field, Knob};
use crate::pack::plan::Plan;
use crate::pack::{Pack, PackError};
use indexmap::IndexSet;
use std::ops::RangeInclusive;

/// A knob's present value in one encounter.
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
    fn read(&self, knob: Knob, field: Field) -> Reading {
        let lines = self.lines.iter().filter(|line| line.sheet.entity == knob.owner);
        let present = lines.clone().filter(|line| line.copies > 0);
        let values: IndexSet<_> = match field {
            Field::Rule(constant) => [self.rules.constants[constant]].into(),
            Field::Param(position) => [self.rules.params[position]].into(),
            Field::Entity(EntityField::Sheet(field)) if present.clone().next().is_none() => {
                field.get(&self.rules.sheets[&knob.owner], &self.rules).into_iter().collect()
            }
            Field::Entity(EntityField::Sheet(field)) => {
                present.filter_map(|line| field.get(&line.sheet, &self.rules)).collect()
            }
            Field::Entity(EntityField::Hp) => present.map(|line| line.start_hp()).collect(),
            Field::Entity(EntityField::Count) => {
                [lines.map(|line| line.copies as i32).sum()].into()
            }
        };
        Reading {
            knob,
            field,
            values: values.into_iter().collect(),
            range: field.range(&self.rules),
        }
    }
}

impl Pack {
    /// The numbers of each entity in an encounter, and then the pack's params.
    pub(crate) fn readings(&self, encounter: &str) -> Result<Vec<Reading>, PackError> {
        let plan = &self.plan(Some(encounter))?;
        let of_entity = |entity| {
            SheetField::all(&plan.rules).map(move |field| {
                let knob = Knob::new(entity, field.name(&plan.rules));
                plan.read(knob, Field::Entity(EntityField::Sheet(field)))
            })
        };
        let params = plan.rules.params.keys().enumerate();
        let params = params
            .map(|(position, name)| plan.read(Knob::new("params", name), Field::Param(position)));
        let readings = plan.copies().into_keys().flat_map(of_entity).chain(params);
        Ok(readings.filter(|reading| !reading.values.is_empty()).collect())
    }

    pub(crate) fn reading(&self, knob: &Knob, encounter: &str) -> Result<Reading, PackError> {
        Ok(self.plan(Some(encounter))?.read(knob.clone(), self.field(knob)?))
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
                let id = pack.encounter_id(None).unwrap_or(encounter);
                pack.reading(knob, id).ok()
            };
            let (Some(before), Some(after)) = (read(old), read(self)) else { continue };
            let Knob { owner, key } = knob;
            let path = match after.field {
                Field::Entity(EntityField::Sheet(SheetField::Stat(_) | SheetField::Extra(_))) => {
                    format!("{owner}.stats.{key} ")
                }
                Field::Entity(EntityField::Sheet(SheetField::Resource(_))) => {
                    format!("{owner}.resources.{key} ")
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
