//! The pack file as it is written. After each field's type comes the form that reads it, and its
//! doc comment is its description in the schema.

mod content;
mod resume;

pub use content::*;
pub use resume::*;

use super::constants::Numbers;
use super::expect::Expectations;
use super::form::{
    Either, Flag, List, MapOf, Nested, OneOrMap, Prose, Required, Suggested, Text, WholeNumber,
    Word, record,
};
use super::place::{Place, at};
use super::schema;
use crate::campaign::Carried;
use crate::model::limits::{self, BONUS, HP, MORALE, RESOURCE, STAT, TICKS};
use crate::model::{Controls, Moment, Player, Policy, State, Verb};
use indexmap::IndexMap;
use strum::VariantArray;

const MOST_STATUSES: usize = 5_000;
const MOST_ABILITIES: usize = 10_000;
const MOST_STAGES: usize = 1_000;
/// Every copy of an entity looks through its tags.
const MOST_TAGS: usize = 256;
const TAG: Suggested = Suggested(schema::tags);
const POLICY: Word<Policy> = Word("policy", Policy::VARIANTS);
const TRIGGERS: [Moment; 5] = [
    Moment::DefeatEnemy,
    Moment::AllyDefeated,
    Moment::AttackHit,
    Moment::TakeDamage,
    Moment::GuardAbsorb,
];

/// One expression, or named terms.
pub type FormulaFile = Either<String, IndexMap<String, String>>;

record! {
    pub struct PackFile {
        /// The pack's name for people. The default is the file's name.
        pub name: Option<String> = Text,
        /// What the pack is about.
        pub description: Option<String> = Prose,
        /// Other files, YAML or CSV, that are read ahead of this one. They are sought beside it.
        pub include: Vec<String> = few(Text).or_one(),
        /// Who plays in batches and at the keyboard, unless an encounter says otherwise.
        pub player: Option<PlayerFile> = Nested::<PlayerFile>::RECORD,
        /// Numbers of the rules and of the AI. `shieldwall rules` lists them.
        pub rules: IndexMap<String, i32> = Numbers,
        /// Whole numbers of your own, which expressions read as `params.NAME`.
        pub params: IndexMap<String, i32> = MapOf::of(WholeNumber(limits::PARAM)),
        /// Your own names for the three stats, to be used throughout the pack.
        pub stat_mapping: Option<StatMapping> = Nested::<StatMapping>::RECORD,
        /// Stats of your own, each with its default. Expressions read them as `who.NAME`.
        pub extra_stats: IndexMap<String, i32> = MapOf::of(WholeNumber(STAT)),
        /// Parts of the game that can be switched off.
        pub modules: Option<Modules> = Nested::<Modules>::RECORD,
        /// For each tag, the morale below which its bearer flees. Will lowers it.
        pub morale_flee_thresholds: IndexMap<String, i32> = MapOf::of(WholeNumber(MORALE)),
        /// What tags add to the AI's scores. A bias replaces the built-in one of its tag whole.
        pub pack_biases: Vec<BiasFile> = List::of(Nested::<BiasFile>::RECORD),
        /// For each tag, lines that narrate its bearer's defeat. `{name}` stands for the fallen.
        pub pack_flavor: IndexMap<String, Vec<String>> = MapOf::of(List::of(Text)),
        /// How resources are gained, drained and spent.
        pub resource_profile: Option<ResourceProfile> = Nested::<ResourceProfile>::RECORD,
        /// Overrides of the built-in formulas: one expression, or named terms that add up.
        pub formulas: IndexMap<String, FormulaFile> =
            MapOf::of(OneOrMap(Text, MapOf::of(Text))).only("formula", schema::formulas),
        /// Modifiers, abilities, tactics and triggers that every combatant has.
        pub everyone: Option<HolderFile> = Nested::<HolderFile>::RECORD,
        /// What someone can have for a while.
        pub statuses: Vec<StatusFile> = List::of(Nested::<StatusFile>::RECORD).length(0..=MOST_STATUSES),
        /// Effects that are chosen as an action.
        pub abilities: Vec<AbilityFile> = List::of(Nested::<AbilityFile>::RECORD).length(0..=MOST_ABILITIES),
        /// Everyone who can take part in an encounter.
        pub entities: Vec<EntityFile> = List::of(Nested::<EntityFile>::RECORD),
        /// Lists of entities that one line of `combatants` can stand for.
        pub parties: Vec<PartyFile> = List::of(Nested::<PartyFile>::RECORD),
        /// The fights.
        pub encounters: Vec<EncounterFile> = List::of(Nested::<EncounterFile>::RECORD),
        /// Fights and rests in a row.
        pub campaigns: Vec<CampaignFile> = List::of(Nested::<CampaignFile>::RECORD),
    }
}

record! {
    pub struct PlayerFile {
        /// Whom the keyboard or the policy plays. The default is `player`.
        pub controls: Option<Controls> = Word("choice of whom to control", Controls::VARIANTS),
        /// How they are played in a batch. The default is `ai`.
        pub policy: Option<Policy> = POLICY,
    }
}

record! {
    pub struct StatMapping {
        /// The stat that sets damage. The default is `vigor`.
        pub attack: Option<String> = Text,
        /// The stat that sets turn order, aim and evasion. The default is `instinct`.
        pub precision: Option<String> = Text,
        /// The stat that steadies morale and guard. The default is `will`.
        pub resolve: Option<String> = Text,
    }
}

record! {
    pub struct Modules {
        /// When false there are no engagement states, and zone tags do nothing.
        pub engagement: Option<bool> = Flag,
        /// When false the log holds no descriptions, and screens use plain words without flavour.
        pub narration: Option<bool> = Flag,
    }
}

record! {
    pub struct BiasFile {
        /// The tag that carries the bias.
        pub tag: String = Required(TAG),
        /// What is added to each intent's score.
        pub modifiers: IndexMap<String, i32> = MapOf::of(WholeNumber(BONUS)).only("intent", schema::intents),
        /// The morale below which the AI leans toward disengaging. The default is 30.
        pub morale_flee_threshold: Option<i32> = WholeNumber(MORALE),
    }
}

record! {
    pub struct ResourceProfile {
        /// The most of each resource that anyone can hold. The default is 100.
        pub caps: IndexMap<String, i32> = MapOf::of(WholeNumber(RESOURCE)),
        /// What adds to a resource.
        pub gains: Vec<ResourceRuleFile> = List::of(Nested::<ResourceRuleFile>::RECORD),
        /// What takes from a resource.
        pub drains: Vec<ResourceRuleFile> = List::of(Nested::<ResourceRuleFile>::RECORD),
        /// What a resource buys. It is paid whenever the actor takes the action and can afford it.
        pub spends: Vec<SpendFile> = List::of(Nested::<SpendFile>::RECORD),
    }
}

record! {
    pub struct ResourceRuleFile {
        /// When the rule fires.
        pub trigger: Option<Moment> = Required(Word("trigger", &TRIGGERS)),
        /// A resource that some entity has, or `morale`.
        pub resource: String = Required(Text),
        /// By how much it changes.
        pub amount: i32 = Required(WholeNumber(RESOURCE)),
        /// Limits the rule to those with this tag.
        pub tag: Option<String> = TAG,
    }
}

record! {
    pub struct SpendFile {
        /// The action that pays.
        pub action: Option<SpendAction> = Required(Word("action", SpendAction::VARIANTS)),
        /// A resource that some entity has, or `morale`.
        pub resource: String = Required(Text),
        /// The price.
        pub amount: i32 = Required(WholeNumber(RESOURCE)),
        /// Limits the rule to those with this tag.
        pub tag: Option<String> = TAG,
        /// Added to the chance to reposition or disengage.
        pub success_bonus: Option<i32> = WholeNumber(BONUS),
        /// Added to an attack's chance to hit.
        pub hit_bonus: Option<i32> = WholeNumber(BONUS),
        /// Added to an attack's damage.
        pub damage_bonus: Option<i32> = WholeNumber(BONUS),
    }
}

#[derive(Clone, Copy, Debug, serde::Serialize, strum::Display, VariantArray)]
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

const UNDER_STATS: &str = "write it under `stats`: `stats: { {key}: … }`";

record! {
    pub struct EntityFile {
        /// What encounters and commands call it.
        pub id: String = Required(Text),
        /// Its name for people. The default is made from the id.
        pub name: Option<String> = Text,
        /// The id of an entity to take every unset field from. `stats` and `resources` merge by key.
        pub extends: Option<String> = Text,
        /// Whose side it is on. The default is `party` for a `player` or `ally`, else `enemy`.
        pub side: Option<String> = Text,
        /// What it is, such as `player`, `ally`, `ranged`, `bodyguard` or `role:brute`. Order matters.
        pub tags: Option<Vec<String>> = List::of(TAG).length(0..=MOST_TAGS),
        /// Its hit points when unhurt. The default is 20.
        pub max_hp: Option<i32> = WholeNumber(HP),
        /// Its morale at the start. The default is 70.
        pub morale: Option<i32> = WholeNumber(MORALE),
        /// Its stats, by the names in `statMapping` if there is one, and its `extraStats`.
        pub stats: IndexMap<String, i32> = MapOf::of(WholeNumber(STAT)).offering(schema::stats),
        /// The resources that it has, with their amounts at the start.
        pub resources: IndexMap<String, i32> = MapOf::of(WholeNumber(RESOURCE)),
        /// How it is played when the player does not control it. The default is `ai`.
        pub policy: Option<Policy> = POLICY,
        /// The statuses that it starts with.
        pub statuses: Option<Vec<String>> = few(Text).or_one(),
        ..holder: HolderFile
    }
    advice {
        "role" | "companion" => "write it as a tag, without a space: `tags: [{key}:…]`",
        "hp" => "did you mean `maxHp`? An encounter's line can set `hp`",
        "states" | "count" | "zone" | "hold" =>
            "set it on this entity's line under an encounter's `combatants`",
        "vigor" | "instinct" | "will" => UNDER_STATS,
    }
}

record! {
    pub struct EncounterFile {
        /// What commands call it.
        pub id: String = Required(Text),
        /// Its name for people.
        pub name: Option<String> = Text,
        /// What the picker says about it.
        pub description: Option<String> = Prose,
        /// Who plays it. What this leaves out comes from the pack's `player`.
        pub player: Option<PlayerFile> = Nested::<PlayerFile>::RECORD,
        /// The ticks after which it is a stalemate. The default is 100.
        pub tick_limit: Option<u32> = WholeNumber(*TICKS.start() as u32..=*TICKS.end() as u32),
        /// The places where it is fought.
        pub zones: Vec<ZoneFile> =
            Required(List::of(Nested::<ZoneFile>::RECORD).length(1..=limits::ZONES)),
        /// Who takes part. Allies roll to intercept in this order.
        pub combatants: Vec<LineFile> =
            Required(List::of(Nested::<LineFile>::RECORD).length(1..=limits::COMBATANTS)),
        /// Ways to win, each in words with its condition. They replace having nobody left to fight.
        pub victory: IndexMap<String, String> = MapOf::of(Text),
        /// More ways to lose, each in words with its condition.
        pub defeat: IndexMap<String, String> = MapOf::of(Text),
        /// A moment of this fight from which it goes on, as `X` in the sandbox writes it.
        pub resume: Option<ResumeFile> = Nested::<ResumeFile>::RECORD,
        /// Ranges for `shieldwall test`, as `[low, high]`: the percentage of fights with an outcome,
        /// a mechanic or an event, or for `ticks` the mean length.
        pub expect: IndexMap<String, [f64; 2]> = Expectations,
    }
}

record! {
    pub struct ZoneFile {
        /// What the encounter calls it.
        pub id: String = Required(Text),
        /// Its name for people.
        pub name: Option<String> = Text,
        /// Its terrain: `chokepoint`, `ambush_entry` or both.
        pub tags: Vec<String> = List::of(Suggested(schema::zone_tags)),
        /// The zones that it links to. A link goes both ways.
        pub neighbors: Vec<String> = List::of(Text),
        ..holder: HolderFile
    }
}

record! {
    pub struct LineFile {
        /// The id of an entity.
        pub entity: String = Text,
        /// The id of a party, instead of an entity.
        pub party: Option<String> = Text,
        /// The id of the zone where it starts.
        pub zone: String = Required(Text),
        /// How many copies take part. They are numbered: `wolf-1`, `wolf-2`.
        pub count: Option<u32> = WholeNumber(1..=limits::COMBATANTS as u32),
        /// When true, the AI stays and guards until an enemy comes.
        pub hold: Option<bool> = Flag,
        /// Its hit points at the start, if it is hurt.
        pub hp: Option<i32> = WholeNumber(HP),
        /// Replaces the entity's `maxHp`.
        pub max_hp: Option<i32> = WholeNumber(HP),
        /// Replaces the entity's `morale`.
        pub morale: Option<i32> = WholeNumber(MORALE),
        /// Replaces the entity's `side`.
        pub side: Option<String> = Text,
        /// Replaces some of the entity's stats.
        pub stats: IndexMap<String, i32> = MapOf::of(WholeNumber(STAT)).offering(schema::stats),
        /// The states that it starts with.
        pub states: Vec<State> = List::of(Word("state", &State::SETTABLE)),
        /// Statuses that it starts with, beside the entity's.
        pub statuses: Vec<String> = few(Text).or_one(),
        /// Replaces the entity's `tactics`.
        pub tactics: Option<Vec<TacticFile>> = few(Nested::<TacticFile>::RECORD),
        /// The tick in which it comes, or a condition on which it does.
        pub arrives: Option<String> = Text,
    }
    advice {
        "vigor" | "instinct" | "will" => UNDER_STATS,
        "policy" | "tags" | "resources" | "abilities" | "triggers" | "modifiers" =>
            "set it on the entity, or on a new one that `extends` it",
    }
}

record! {
    pub struct CampaignFile {
        /// What commands call it.
        pub id: String = Required(Text),
        /// Its name for people.
        pub name: Option<String> = Text,
        /// What the picker says about it.
        pub description: Option<String> = Prose,
        /// Who plays it. What this leaves out comes from the pack's `player`.
        pub player: Option<PlayerFile> = Nested::<PlayerFile>::RECORD,
        /// Its fights and rests, in order.
        pub stages: Vec<StageFile> = Required(List::of(Nested::<StageFile>::RECORD).length(1..=MOST_STAGES)),
        /// What the party keeps between fights. The default is `[hp, resources]`.
        pub carry: Option<Vec<Carried>> = few(Word("thing to carry", Carried::VARIANTS)).or_one(),
        /// Ranges for `shieldwall test`, as `[low, high]`.
        pub expect: IndexMap<String, [f64; 2]> = Expectations,
    }
}

record! {
    pub struct StageFile {
        /// The id of an encounter.
        pub fight: Option<String> = Text,
        /// Effects that fall on each member of the party.
        pub rest: Option<Vec<EffectFile>> = effects(),
    }
}

impl LineFile {
    pub fn copies(&self) -> u32 {
        self.count.unwrap_or(1)
    }
}

impl PackFile {
    /// Who plays an encounter or a campaign: as it says, else as the pack does, else the default.
    pub fn played_by(&self, own: Option<&PlayerFile>) -> Player {
        let written = || own.into_iter().chain(&self.player);
        Player {
            controls: written().find_map(|player| player.controls).unwrap_or_default(),
            policy: written().find_map(|player| player.policy).unwrap_or_default(),
        }
    }

    /// Whether this field could be read in every entity.
    pub fn every_entity(&self, field: impl Fn(&EntityFile) -> Place) -> bool {
        at!(self.entities).is_whole() && self.entities.iter().all(|entity| field(entity).is_whole())
    }
}
