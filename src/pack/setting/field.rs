//! What a knob's path means in one pack.

use super::Knob;
use super::content::ContentField;
use crate::model::{Constant, ExtraId, ResourceId, Rules, Sheet, Stat, limits};
use crate::pack::{Pack, PackError};
use crate::text;
use std::ops::RangeInclusive;
use strum::VariantArray;

/// A number that a setting can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// One of the entity that the knob names.
    Entity(EntityField),
    Rule(Constant),
    /// By its position among the pack's `params`.
    Param(usize),
    /// One of an ability or a status.
    Content(ContentField),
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
    Extra(ExtraId),
}

impl Field {
    pub fn range(self, rules: &Rules) -> RangeInclusive<i32> {
        match self {
            Self::Entity(EntityField::Sheet(field)) => field.range(rules),
            Self::Entity(EntityField::Hp) => limits::HP,
            Self::Entity(EntityField::Count) => 0..=limits::COMBATANTS as i32,
            Self::Rule(constant) => constant.range(),
            Self::Param(_) => limits::PARAM,
            Self::Content(field) => field.range(),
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

    /// Whether more of it should only ever help the one who has it.
    pub fn is_strength(self) -> bool {
        matches!(self, Self::Entity(EntityField::Sheet(SheetField::Stat(_) | SheetField::MaxHp)))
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
        let extra = (0..rules.extra_stats.len()).map(ExtraId::at).map(Self::Extra);
        stats.chain([Self::MaxHp, Self::Morale]).chain(extra).chain(resources)
    }

    pub fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Stat(stat) => &rules.stat_names[stat],
            Self::MaxHp => "maxHp",
            Self::Morale => "morale",
            Self::Resource(resource) => &rules.resources[resource.index()].name,
            Self::Extra(stat) => {
                rules.extra_stats.get_index(stat.index()).map_or("", |(name, _)| name)
            }
        }
    }

    pub fn range(self, rules: &Rules) -> RangeInclusive<i32> {
        match self {
            Self::Stat(_) | Self::Extra(_) => limits::STAT,
            Self::MaxHp => limits::HP,
            Self::Morale => limits::MORALE,
            Self::Resource(resource) => 0..=rules.resources[resource.index()].cap,
        }
    }

    /// The key of the map that it is written in, if that is not the entity or the line itself.
    pub fn table(self) -> Option<&'static str> {
        match self {
            Self::Stat(_) | Self::Extra(_) => Some("stats"),
            Self::Resource(_) => Some("resources"),
            Self::MaxHp | Self::Morale => None,
        }
    }

    /// `None` for a resource that the sheet does not have.
    pub fn get(self, sheet: &Sheet, rules: &Rules) -> Option<i32> {
        match self {
            Self::Stat(stat) => Some(sheet.stats[stat]),
            Self::MaxHp => Some(sheet.max_hp),
            Self::Morale => Some(sheet.morale),
            Self::Resource(resource) => look_up(&sheet.resources, resource),
            Self::Extra(stat) => {
                look_up(&sheet.extra, stat).or(Some(rules.extra_stats[stat.index()]))
            }
        }
    }

    pub fn set(self, sheet: &mut Sheet, value: i32) {
        match self {
            Self::Stat(stat) => sheet.stats[stat] = value,
            Self::MaxHp => sheet.max_hp = value,
            Self::Morale => sheet.morale = value,
            Self::Resource(resource) => enter(&mut sheet.resources, resource, value),
            Self::Extra(stat) => enter(&mut sheet.extra, stat, value),
        }
    }
}

fn look_up<Id: PartialEq>(values: &[(Id, i32)], id: Id) -> Option<i32> {
    values.iter().find(|(own, _)| *own == id).map(|&(_, value)| value)
}

fn enter<Id: PartialEq>(values: &mut Vec<(Id, i32)>, id: Id, value: i32) {
    match values.iter_mut().find(|(own, _)| *own == id) {
        Some((_, own)) => *own = value,
        None => values.push((id, value)),
    }
}

impl Pack {
    /// An entity that is called `rules` or `params` keeps its own fields.
    pub(crate) fn field(&self, knob: &Knob) -> Result<Field, PackError> {
        let (Knob { owner, key }, path, rules) = (knob, knob.to_string(), &self.rules);
        let is_entity = rules.sheets.contains_key(owner);
        if let Some((_, field)) = EntityField::all(rules).find(|(name, _)| is_entity && name == key)
        {
            return Ok(Field::Entity(field));
        }
        let unknown = |what: String, help| PackError::plain(format!("unknown {what}"), help);
        if let Some(name) = path.strip_prefix("rules.") {
            Constant::named(name).map(Field::Rule).ok_or_else(|| {
                let likely = text::closest(name, Constant::all().map(Constant::name));
                let help = likely.map(|likely| format!("did you mean `rules.{likely}`?"));
                unknown(
                    format!("rule `{path}`"),
                    help.unwrap_or("`shieldwall rules` lists them".into()),
                )
            })
        } else if let Some(name) = path.strip_prefix("params.") {
            rules.params.get_index_of(name).map(Field::Param).ok_or_else(|| {
                unknown(
                    format!("param `{name}`"),
                    text::suggest(name, rules.params.keys().map(String::as_str)),
                )
            })
        } else if let Some(field) = self.content_field(knob) {
            field
        } else if is_entity {
            let help = text::suggest(key, EntityField::all(rules).map(|(name, _)| name));
            Err(unknown(format!("field `{key}` in {knob}"), help))
        } else if rules.content.trigger_named(owner).is_some() {
            let help = "write `params.NAME` for the number in the trigger, and set that";
            Err(PackError::plain(
                format!("`{owner}` is a trigger, which has no field to set"),
                help,
            ))
        } else {
            let help = match Constant::named(&path) {
                Some(_) => format!("did you mean `rules.{path}`?"),
                None => {
                    let abilities = self.file.abilities.iter().map(|own| &own.id);
                    let statuses = self.file.statuses.iter().map(|own| &own.id);
                    text::suggest(
                        owner,
                        rules.sheets.keys().chain(abilities).chain(statuses).map(String::as_str),
                    )
                }
            };
            Err(unknown(format!("entity `{owner}` in {knob}"), help))
        }
    }
}
