//! What a knob's path means in one pack.

use super::Knob;
use crate::model::{ResourceId, Rules, Sheet, Stat, limits};
use crate::pack::{Pack, PackError};
use crate::text;
use std::ops::RangeInclusive;
use strum::VariantArray;

/// A number that a setting can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// One of the entity that the knob names.
    Entity(EntityField),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntityField {
    Sheet(SheetField),
    /// Its HP at the start.
    Hp,
    /// The copies on all of its lines together.
    Count,
}

/// A number that an entity has in any encounter, and passes on through `extends`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SheetField {
    Stat(Stat),
    MaxHp,
    Morale,
    Resource(ResourceId),
}

impl Field {
    pub fn range(self, rules: &Rules) -> RangeInclusive<i32> {
        match self {
            Self::Entity(EntityField::Sheet(field)) => field.range(rules),
            Self::Entity(EntityField::Hp) => limits::HP,
            Self::Entity(EntityField::Count) => 0..=limits::COMBATANTS as i32,
        }
    }

    /// How far from this value a chart should reach to show the curve's shape, and in what steps.
    pub fn stride(self, value: i32) -> (i32, i32) {
        if self == Self::Entity(EntityField::Sheet(SheetField::Morale)) {
            return (100, 10);
        }
        let step = ((value.abs() + 7) / 8).max(1);
        (6 * step, step)
    }

    pub(super) fn needs_a_line(self) -> bool {
        matches!(self, Self::Entity(EntityField::Hp | EntityField::Count))
    }
}

impl EntityField {
    fn all(rules: &Rules) -> impl Iterator<Item = (&str, Self)> + Clone {
        let of_sheets = SheetField::all(rules).map(|field| (field.name(rules), Self::Sheet(field)));
        of_sheets.chain([("hp", Self::Hp), ("count", Self::Count)])
    }
}

impl SheetField {
    pub fn all(rules: &Rules) -> impl Iterator<Item = Self> + Clone + use<> {
        let stats = Stat::VARIANTS.iter().copied().map(Self::Stat);
        let resources = (0..rules.resources.len()).map(ResourceId::at).map(Self::Resource);
        stats.chain([Self::MaxHp, Self::Morale]).chain(resources)
    }

    pub fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Stat(stat) => &rules.stat_names[stat],
            Self::MaxHp => "maxHp",
            Self::Morale => "morale",
            Self::Resource(resource) => &rules.resources[resource.index()].name,
        }
    }

    pub fn range(self, rules: &Rules) -> RangeInclusive<i32> {
        match self {
            Self::Stat(_) => limits::STAT,
            Self::MaxHp => limits::HP,
            Self::Morale => limits::MORALE,
            Self::Resource(resource) => 0..=rules.resources[resource.index()].cap,
        }
    }

    /// `None` for a resource that the sheet does not have.
    pub fn get(self, sheet: &Sheet) -> Option<i32> {
        match self {
            Self::Stat(stat) => Some(sheet.stats[stat]),
            Self::MaxHp => Some(sheet.max_hp),
            Self::Morale => Some(sheet.morale),
            Self::Resource(resource) => {
                sheet.resources.iter().find(|(held, _)| *held == resource).map(|&(_, held)| held)
            }
        }
    }

    pub fn set(self, sheet: &mut Sheet, value: i32) {
        match self {
            Self::Stat(stat) => sheet.stats[stat] = value,
            Self::MaxHp => sheet.max_hp = value,
            Self::Morale => sheet.morale = value,
            Self::Resource(resource) => {
                match sheet.resources.iter_mut().find(|(held, _)| *held == resource) {
                    Some((_, amount)) => *amount = value,
                    None => sheet.resources.push((resource, value)),
                }
            }
        }
    }
}

impl Pack {
    pub(crate) fn field(&self, knob: &Knob) -> Result<Field, PackError> {
        let (Knob { owner, key }, rules) = (knob, &self.rules);
        if !rules.sheets.contains_key(owner) {
            let help = text::suggest(owner, rules.sheets.keys().map(String::as_str));
            return Err(PackError::plain(format!("unknown entity `{owner}` in {knob}"), help));
        }
        let field = EntityField::all(rules).find(|(name, _)| name == key);
        field.map(|(_, field)| Field::Entity(field)).ok_or_else(|| {
            let help = text::suggest(key, EntityField::all(rules).map(|(name, _)| name));
            PackError::plain(format!("unknown field `{key}` in {knob}"), help)
        })
    }
}
