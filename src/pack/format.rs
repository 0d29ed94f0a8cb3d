//! The pack file as it is written. The doc comments are the descriptions in its schema, and the
//! schema is what the loader checks a file against.

use super::schema::{self, Within};
use crate::model::limits::{BONUS, HP, MORALE, RESOURCE, TICKS};
use crate::model::{State, Trigger, Verb, limits};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

/// Every copy of an entity looks through its tags.
const MOST_TAGS: usize = 256;

type Amounts = IndexMap<String, Within<{ *RESOURCE.start() }, { *RESOURCE.end() }>>;
type Thresholds = IndexMap<String, Within<{ *MORALE.start() }, { *MORALE.end() }>>;

/// A shieldwall pack: entities, and encounters that set them against each other.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schemars(title = "shieldwall pack")]
pub struct PackFile {
    /// The pack's name for people. The default is the file's name.
    pub name: Option<String>,
    /// What the pack is about.
    pub description: Option<String>,
    /// Your own names for the three stats, to be used throughout the pack.
    pub stat_mapping: Option<StatMapping>,
    /// Parts of the game that can be switched off.
    pub modules: Option<Modules>,
    /// For each tag, the morale below which its bearer flees. Will lowers it.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schemars(with = "Thresholds")]
    pub morale_flee_thresholds: IndexMap<String, i32>,
    /// What tags add to the AI's scores. A bias replaces the built-in one of its tag whole.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pack_biases: Vec<BiasFile>,
    /// For each tag, lines that narrate its bearer's defeat. `{name}` stands for the fallen.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub pack_flavor: IndexMap<String, Vec<String>>,
    /// How resources are gained, drained and spent.
    pub resource_profile: Option<ResourceProfile>,
    /// Overrides of the built-in formulas: one expression, or named terms that add up.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schemars(schema_with = "schema::formulas")]
    pub formulas: IndexMap<String, FormulaFile>,
    /// Everyone who can take part in an encounter.
    #[schemars(length(min = 1))]
    pub entities: Vec<EntityFile>,
    /// The fights.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub encounters: Vec<EncounterFile>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StatMapping {
    /// The stat that sets damage. The default is `vigor`.
    pub attack: Option<String>,
    /// The stat that sets turn order, aim and evasion. The default is `instinct`.
    pub precision: Option<String>,
    /// The stat that steadies morale and guard. The default is `will`.
    pub resolve: Option<String>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Modules {
    /// When false there are no engagement states, and zone tags do nothing.
    pub engagement: Option<bool>,
    /// When false the log holds no descriptions, and screens use plain words without flavour.
    pub narration: Option<bool>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct BiasFile {
    /// The tag that carries the bias.
    pub tag: String,
    /// What is added to each intent's score.
    #[serde(default)]
    #[schemars(schema_with = "schema::intents")]
    pub modifiers: IndexMap<String, i16>,
    /// The morale below which the AI leans toward disengaging. The default is 30.
    #[schemars(range(min = *MORALE.start(), max = *MORALE.end()))]
    pub morale_flee_threshold: Option<i32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ResourceProfile {
    /// The most of each resource that anyone can hold. The default is 100.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schemars(with = "Amounts")]
    pub caps: IndexMap<String, i32>,
    /// What adds to a resource.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gains: Vec<TriggerFile>,
    /// What takes from a resource.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drains: Vec<TriggerFile>,
    /// What a resource buys. It is paid whenever the actor takes the action and can afford it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub spends: Vec<SpendFile>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TriggerFile {
    /// When the rule fires.
    #[schemars(title = "trigger")]
    pub trigger: Trigger,
    /// A resource that some entity has, or `morale`.
    pub resource: String,
    /// By how much it changes.
    #[schemars(range(min = *RESOURCE.start(), max = *RESOURCE.end()))]
    pub amount: i32,
    /// Limits the rule to those with this tag.
    pub tag: Option<String>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct SpendFile {
    /// The action that pays.
    #[schemars(title = "action")]
    pub action: SpendAction,
    /// A resource that some entity has, or `morale`.
    pub resource: String,
    /// The price.
    #[schemars(range(min = *RESOURCE.start(), max = *RESOURCE.end()))]
    pub amount: i32,
    /// Limits the rule to those with this tag.
    pub tag: Option<String>,
    /// Added to the chance to reposition or disengage.
    #[schemars(range(min = *BONUS.start(), max = *BONUS.end()))]
    pub success_bonus: Option<i32>,
    /// Added to an attack's chance to hit.
    #[schemars(range(min = *BONUS.start(), max = *BONUS.end()))]
    pub hit_bonus: Option<i32>,
    /// Added to an attack's damage.
    #[schemars(range(min = *BONUS.start(), max = *BONUS.end()))]
    pub damage_bonus: Option<i32>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SpendAction {
    Attack,
    Reposition,
    Disengage,
}

impl From<SpendAction> for Verb {
    fn from(action: SpendAction) -> Self {
        match action {
            SpendAction::Attack => Self::Attack,
            SpendAction::Reposition => Self::Reposition,
            SpendAction::Disengage => Self::Disengage,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum FormulaFile {
    Expression(String),
    Terms(IndexMap<String, String>),
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct EntityFile {
    /// What encounters and commands call it.
    pub id: String,
    /// Its name for people. The default is made from the id.
    pub name: Option<String>,
    /// The id of an entity to take every unset field from. `stats` and `resources` merge by key.
    pub extends: Option<String>,
    /// Whose side it is on. The default is `party` for a `player` or `ally`, else `enemy`.
    pub side: Option<String>,
    /// What it is, such as `player`, `ally`, `ranged`, `bodyguard` or `role:brute`. Order matters.
    #[schemars(length(max = MOST_TAGS))]
    pub tags: Option<Vec<String>>,
    /// Its hit points when unhurt. The default is 20.
    #[schemars(range(min = *HP.start(), max = *HP.end()))]
    pub max_hp: Option<i32>,
    /// Its morale at the start. The default is 70.
    #[schemars(range(min = *MORALE.start(), max = *MORALE.end()))]
    pub morale: Option<i32>,
    /// Its stats, by the names in `statMapping` if there is one.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schemars(schema_with = "schema::stats")]
    pub stats: IndexMap<String, i32>,
    /// The resources that it has, with their amounts at the start.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schemars(with = "Amounts")]
    pub resources: IndexMap<String, i32>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct EncounterFile {
    /// What commands call it.
    pub id: String,
    /// Its name for people.
    pub name: Option<String>,
    /// What the picker says about it.
    pub description: Option<String>,
    /// The ticks after which it is a stalemate. The default is 100.
    #[schemars(range(min = *TICKS.start(), max = *TICKS.end()))]
    pub tick_limit: Option<u32>,
    /// The places where it is fought.
    #[schemars(length(min = 1, max = limits::ZONES))]
    pub zones: Vec<ZoneFile>,
    /// Who takes part. Allies roll to intercept in this order.
    #[schemars(length(min = 1, max = limits::COMBATANTS))]
    pub combatants: Vec<LineFile>,
    /// Ranges for `shieldwall test`, as `[low, high]`: the percentage of fights with an outcome,
    /// a mechanic or an event, or for `ticks` the mean length.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub expect: IndexMap<String, [f64; 2]>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ZoneFile {
    /// What the encounter calls it.
    pub id: String,
    /// Its name for people.
    pub name: Option<String>,
    /// Its terrain: `chokepoint`, `ambush_entry` or both.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    /// The zones that it links to. A link goes both ways.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub neighbors: Vec<String>,
}

#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct LineFile {
    /// The id of an entity.
    pub entity: String,
    /// The id of the zone where it starts.
    pub zone: String,
    /// How many copies take part. They are numbered: `wolf-1`, `wolf-2`.
    #[schemars(range(min = 1, max = limits::COMBATANTS))]
    pub count: Option<u32>,
    /// When true, the AI stays and guards until an enemy comes.
    pub hold: Option<bool>,
    /// Its hit points at the start, if it is hurt.
    #[schemars(range(min = *HP.start(), max = *HP.end()))]
    pub hp: Option<i32>,
    /// Replaces the entity's `maxHp`.
    #[schemars(range(min = *HP.start(), max = *HP.end()))]
    pub max_hp: Option<i32>,
    /// Replaces the entity's `morale`.
    #[schemars(range(min = *MORALE.start(), max = *MORALE.end()))]
    pub morale: Option<i32>,
    /// Replaces the entity's `side`.
    pub side: Option<String>,
    /// Replaces some of the entity's stats.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[schemars(schema_with = "schema::stats")]
    pub stats: IndexMap<String, i32>,
    /// The states that it starts with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(schema_with = "schema::states")]
    pub states: Vec<State>,
}

impl LineFile {
    pub fn copies(&self) -> u32 {
        self.count.unwrap_or(1)
    }
}
