//! Abilities, statuses, triggers, tactics and effects, as they are written.

use crate::model::{Aim, Moment, Others, Reach, Recipient, limits};
use crate::pack::form::{
    Either, Flag, List, MapOf, Nested, OneOrMap, Prose, Required, Text, WholeNumber, Word, record,
};
use crate::pack::schema;
use indexmap::IndexMap;
use serde::Serialize;
use strum::{Display, VariantArray};

/// The longest list of effects, tactics, triggers, tags or names.
pub const MOST_ITEMS: usize = 256;
/// In a pack. They are large, and aliases can repeat them.
const MOST_EFFECTS: usize = 100_000;
pub const MOST_STACKS: i32 = crate::model::limits::STACKS;
const TURNS: WholeNumber<u32> = WholeNumber(1..=*limits::TICKS.end() as u32);
const NEAR_OR_FAR: Word<Reach> = Word("reach", &[Reach::Here, Reach::Adjacent, Reach::Anywhere]);
const PICK: OneOrMap<Word<Random>, Nested<PickFile>> =
    OneOrMap(Word("pick", Random::VARIANTS), Nested::RECORD);

pub fn few<F>(item: F) -> List<F> {
    List::of(item).length(0..=MOST_ITEMS)
}

pub fn effects() -> List<Nested<EffectFile>> {
    few(Nested::RECORD).or_one()
}

#[derive(Clone, Copy, Debug, Serialize, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Random {
    Random,
}

#[derive(Clone, Copy, Debug, Serialize, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum NamedPlace {
    Here,
    There,
    Exit,
}

record! {
    pub struct HolderFile {
        /// A term to add to each of these formulas. `value` is the sum so far.
        pub modifiers: IndexMap<String, String> = MapOf::of(Text).only("modifier", schema::modifiers),
        /// By tag, the percent taken off damage and off the chance of a status. Below 0 is a weakness.
        pub resist: IndexMap<String, i32> = MapOf::of(WholeNumber(limits::BONUS)),
        /// Plain actions, abilities or their tags that it cannot use; or `intercept`, or `all`.
        pub forbids: Option<Vec<String>> = few(Text).or_one(),
        /// Enemies can single out only those of the highest threat. So 1 taunts and -1 hides.
        pub threat: Option<i32> = WholeNumber(limits::BONUS),
        /// When true, allies step in for it as for the player.
        pub covered: Option<bool> = Flag,
        /// The ids of abilities that it can use.
        pub abilities: Option<Vec<String>> = few(Text).or_one(),
        /// What it does when it can, tried in order before the AI chooses.
        pub tactics: Option<Vec<TacticFile>> = few(Nested::<TacticFile>::RECORD),
        /// Effects that follow an event.
        pub triggers: Option<Vec<TriggerFile>> = few(Nested::<TriggerFile>::RECORD),
    }
}

impl HolderFile {
    /// False if it has only empty maps, which a saved pack leaves out.
    pub fn says_anything(&self) -> bool {
        let Self {
            modifiers, resist, forbids, threat, covered, abilities, tactics, triggers, ..
        } = self;
        !(modifiers.is_empty() && resist.is_empty())
            || [
                forbids.is_some(),
                threat.is_some(),
                covered.is_some(),
                abilities.is_some(),
                tactics.is_some(),
                triggers.is_some(),
            ]
            .contains(&true)
    }
}

record! {
    pub struct AbilityFile {
        /// What entities and commands call it.
        pub id: String = Required(Text),
        /// Its name for people. The default is made from the id.
        pub name: Option<String> = Text,
        /// What the inspector says about it.
        pub description: Option<String> = Prose,
        /// What `resist`, `forbids` and `tagged` know it and its deeds by.
        pub tags: Vec<String> = few(Text).or_one(),
        /// Whom it is used on. A list adds the actor: `[self, ally]`.
        pub target: Vec<Aim> = Required(List::of(Word("target", Aim::VARIANTS)).length(1..=2).or_one()),
        /// How far away its targets can be. The default is `here`.
        pub reach: Option<Reach> = NEAR_OR_FAR,
        /// It can be aimed only at those for whom this holds.
        pub r#if: Option<String> = Text,
        /// The resources or morale that it takes.
        pub cost: IndexMap<String, String> = MapOf::of(Text),
        /// On how many of the actor's next turns it cannot be used.
        pub cooldown: Option<String> = Text,
        /// The most uses in one fight.
        pub uses: Option<u32> = TURNS,
        /// When true the turn goes on. A turn has at most one free use.
        pub free: Option<bool> = Flag,
        /// What it does, in order.
        pub effects: Vec<EffectFile> = effects(),
        /// What the AI takes it to be worth for each target, in HP, instead of its own estimate.
        pub worth: Option<String> = Text,
    }
    advice {
        "damage" | "heal" | "attack" | "apply" | "summon" =>
            "write it as an effect: `effects: [{ {key}: … }]`",
    }
}

record! {
    pub struct StatusFile {
        /// What effects call it.
        pub id: String = Required(Text),
        /// Its name for people. The default is made from the id.
        pub name: Option<String> = Text,
        /// What the inspector says about it.
        pub description: Option<String> = Prose,
        /// What `resist`, `remove` and `has` know it by, beside its id.
        pub tags: Vec<String> = few(Text).or_one(),
        /// How many of its bearer's turns it lasts. Without this it lasts the fight.
        pub duration: Option<u32> = TURNS,
        /// It is removed once this is false.
        pub r#while: Option<String> = Text,
        /// Stacks add up to this. The default is 1, or no limit if it `absorbs`.
        pub max_stacks: Option<i32> = WholeNumber(1..=MOST_STACKS),
        /// Added to its bearer's stats for each stack.
        pub stats: IndexMap<String, i32> = MapOf::of(WholeNumber(limits::BONUS)).offering(schema::stats),
        /// When true, each stack takes one point of damage and is used up.
        pub absorbs: Option<bool> = Flag,
        /// What the AI takes it to be worth to its bearer, in HP, instead of its own estimate.
        pub worth: Option<String> = Text,
        ..holder: HolderFile
    }
    advice {
        "effects" | "damage" | "heal" =>
            "write it in a trigger: `triggers: [{ when: turn-start, effects: [ … ] }]`",
    }
}

record! {
    pub struct TriggerFile {
        /// The event that sets it off.
        pub when: Option<Moment> = Required(Word("moment", Moment::VARIANTS)),
        /// What the log calls it. The default is made from its holder.
        pub id: Option<String> = Text,
        /// Whose events it hears instead of its bearer's. `other` is then the one whose event it is.
        pub of: Option<Others> = Word("group", &[Others::Allies, Others::Enemies]),
        /// How far away it hears them. The default is `here`.
        pub reach: Option<Reach> = NEAR_OR_FAR,
        /// It fires only if this holds.
        pub r#if: Option<String> = Text,
        /// How often in a fight it fires for each bearer.
        pub limit: Option<u32> = TURNS,
        /// What it does, in order.
        pub effects: Vec<EffectFile> = Required(effects()),
    }
    advice {
        "chance" | "to" => "write it on one of the `effects`",
    }
}

record! {
    pub struct TacticFile {
        /// A plain action, or the id of an ability.
        pub r#do: String = Required(Text),
        /// It is taken only for a target for whom this holds.
        pub r#if: Option<String> = Text,
        /// How often it is taken when it can be, in percent.
        pub chance: Option<String> = Text,
        /// Which of the targets. The default is the one that the AI likes best.
        pub pick: Option<Either<Random, PickFile>> = PICK,
        /// For `move` and `disengage`: the zone, or the one in it, to step toward.
        pub toward: Option<String> = Text,
    }
}

record! {
    pub struct PickFile {
        /// The one for whom this is lowest.
        pub lowest: Option<String> = Text,
        /// The one for whom this is highest.
        pub highest: Option<String> = Text,
    }
}

record! {
    pub struct AttackFile {
        /// Replaces the usual base damage, which it can read as `base`.
        pub damage: Option<String> = Text,
        /// Added to the chance to hit.
        pub hit_bonus: Option<String> = Text,
    }
}

record! {
    pub struct TowardFile {
        /// The zone, or the one in it, to take one step toward.
        pub toward: String = Required(Text),
    }
}

/// Under these keys an expression that is only a number is exported as one.
pub const AMOUNT_KEYS: &[&str] = &[
    "damage",
    "heal",
    "revive",
    "hitBonus",
    "stacks",
    "duration",
    "chance",
    "times",
    "cooldown",
    "worth",
    "arrives",
    "cost",
    "add",
    "modifiers",
];

/// These hold words, even where the words are digits, so no setting changes them.
pub const WORD_KEYS: &[&str] = &[
    "id",
    "name",
    "description",
    "tags",
    "say",
    "apply",
    "remove",
    "summon",
    "abilities",
    "forbids",
    "do",
    "toward",
];

record! {
    pub struct EffectFile {
        /// Damage with no hit roll, interception or guard.
        pub damage: Option<String> = Text,
        /// A whole attack by `self`. `{}` is a plain one.
        pub attack: Option<AttackFile> = Nested::<AttackFile>::RECORD,
        /// HP given back, up to `maxHp`.
        pub heal: Option<String> = Text,
        /// The HP with which a fallen one returns.
        pub revive: Option<String> = Text,
        /// What is added to resources or morale.
        pub add: IndexMap<String, String> = MapOf::of(Text),
        /// A status or a combat state to give.
        pub apply: Option<String> = Text,
        /// A status, a tag of statuses or a combat state to take away.
        pub remove: Option<String> = Text,
        /// Where it goes.
        pub r#move: Option<Either<NamedPlace, TowardFile>> =
            OneOrMap(Word("place", NamedPlace::VARIANTS), Nested::<TowardFile>::RECORD),
        /// An entity of which a copy arrives, on the side of `self`.
        pub summon: Option<String> = Text,
        /// When true, it is out of the fight as if it had escaped.
        pub leave: Option<bool> = Flag,
        /// A line of narration, with `{self}` and `{target}`.
        pub say: Option<String> = Text,
        /// For `apply` and `remove`: how many stacks.
        pub stacks: Option<String> = Text,
        /// For `apply`: replaces the usual duration.
        pub duration: Option<String> = Text,
        /// For `summon`: the most that it brings in a fight. The default is 8.
        pub limit: Option<u32> = WholeNumber(1..=limits::COMBATANTS as u32),
        /// Whom it falls on. The default is the ability's targets, or in a trigger `self`.
        pub to: Vec<Recipient> = few(Word("recipient", Recipient::VARIANTS)).or_one(),
        /// Where `allies`, `enemies` and `fallen` are sought. The default is `here`.
        pub reach: Option<Reach> =
            Word("reach", &[Reach::Here, Reach::There, Reach::Adjacent, Reach::Anywhere]),
        /// Only one of those for whom `if` holds.
        pub pick: Option<Either<Random, PickFile>> = PICK,
        /// It goes ahead only if this holds.
        pub r#if: Option<String> = Text,
        /// Its chance to go ahead, in percent.
        pub chance: Option<String> = Text,
        /// How often all of this is done, the choice of targets included.
        pub times: Option<String> = Text,
        /// What follows if it went ahead, and an attack hit.
        pub then: Vec<EffectFile> = effects(),
        /// What follows if not.
        pub r#else: Vec<EffectFile> = effects(),
        /// Tags for this deed, beside those of its ability or status.
        pub tags: Vec<String> = few(Text).or_one(),
    }
    advice {
        "target" => "an effect says whom it falls on with `to`",
        "hitBonus" => "write it inside the attack: `attack: { hitBonus: … }`",
        "toward" => "write `move: { toward: … }`",
    }
    most { MOST_EFFECTS, "effects" }
}

record! {
    pub struct PartyFile {
        /// What a line of `combatants` calls it.
        pub id: String = Required(Text),
        /// The ids of its entities.
        pub members: Vec<String> = Required(List::of(Text).length(1..=limits::COMBATANTS)),
    }
}
