//! What the names in an expression can stand for.

use super::node::{Node, Readable};
use crate::model::{ExtraId, Pool, Rules, StatusId};
use enum_map::Enum;
use indexmap::{IndexMap, IndexSet};
use strum::{EnumString, IntoStaticStr};

/// A combatant whom an expression can be about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum)]
pub enum Subject {
    /// Whose expression it is: `self`, or a formula's attacker, ally or actor.
    Own,
    Target,
    Other,
    Source,
}

/// A value that is handed to an expression, and that it names bare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Given {
    Base,
    Value,
    Amount,
    Stacks,
}

impl Given {
    /// Where it may be written.
    pub(super) fn home(self) -> &'static str {
        match self {
            Self::Base => "in the `damage` of an `attack`",
            Self::Value => "in a modifier",
            Self::Amount => "under `then`, and in a trigger for a hit or for damage",
            Self::Stacks => "in a status",
        }
    }
}

/// What may be written in one place of a pack.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope<'a> {
    /// What messages call the place.
    pub name: &'a str,
    pub subjects: &'a [(&'a str, Subject)],
    pub given: &'a [Given],
    pub dice: bool,
    /// Whether there is an attack, damage, healing or ability for `tagged` to ask about.
    pub tagged: bool,
    /// Whether a label that is some entity's tag means that alone.
    pub tags_first: bool,
}

/// What labels can name in a pack, beside the states.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    /// In lower case.
    pub tags: IndexSet<String>,
    /// By id or by tag, in lower case.
    pub statuses: IndexMap<String, Vec<StatusId>>,
    /// Whether the ids of the rules' entities are labels.
    pub has_ids: bool,
    /// In lower case.
    pub sides: IndexSet<String>,
    pub zones: IndexSet<String>,
    /// In lower case.
    pub zone_tags: IndexSet<String>,
}

impl Labels {
    /// Whether it is the id of an entity, or of a numbered copy of one.
    pub(super) fn is_id(&self, label: &str, rules: &Rules) -> bool {
        let copied = label.rsplit_once('-').filter(|(_, copy)| copy.parse::<u32>().is_ok());
        let is_entity = |id: &str| self.has_ids && rules.sheets.contains_key(id);
        is_entity(label) || copied.is_some_and(|(id, _)| is_entity(id))
    }
}

/// What everyone has beside stats and resources.
pub const PROPERTIES: [&str; 6] = ["hp", "maxHp", "hpRatio", "morale", "allies", "enemies"];

/// `who.name`.
pub(super) fn property(who: Subject, name: &str, rules: &Rules) -> Option<Node> {
    let input = match (name, rules.pool_named(name)) {
        ("hpRatio", _) => return Some(Node::HpRatio(who)),
        ("hp", _) => Readable::Hp(who),
        ("maxHp", _) => Readable::MaxHp(who),
        ("allies", _) => Readable::Allies(who),
        ("enemies", _) => Readable::Enemies(who),
        (_, Some(Pool::Morale)) => Readable::Morale(who),
        (_, Some(Pool::Resource(resource))) => Readable::Resource(who, resource),
        (_, None) => match rules.stat_names.named(name) {
            Some(stat) => Readable::Stat(who, stat),
            None => Readable::ExtraStat(who, ExtraId::at(rules.extra_stats.get_index_of(name)?)),
        },
    };
    Some(input.into())
}

/// Every name that can follow `who.`.
pub(super) fn properties(rules: &Rules) -> impl Iterator<Item = &str> + Clone {
    let resources = rules.resources.iter().map(|resource| resource.name.as_str());
    let extra = rules.extra_stats.keys().map(String::as_str);
    rules.stat_names.names().into_iter().chain(extra).chain(resources).chain(PROPERTIES)
}
