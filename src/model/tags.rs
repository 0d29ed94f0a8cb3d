//! What an entity's tags mean: the built-in tables, and the traits that they give.

use super::numbers::{BONUS, PERCENT};
use super::{Intent, Number, Rules};
use std::ops::RangeInclusive;
use strum::EnumCount;

pub const PLAYER: &str = "player";
pub const ALLY: &str = "ally";
pub const BODYGUARD: &str = "bodyguard";
pub const BACKLINE: [&str; 2] = ["ranged", "caster"];
pub const ROLE_PREFIX: &str = "role:";

/// Numbers of the rules that go by tag. Each row has a default for each column.
pub(super) struct TagTable {
    pub prefix: &'static str,
    pub columns: &'static [Column],
    pub rows: &'static [(&'static str, &'static [i32])],
}

pub(super) struct Column {
    name: &'static str,
    pub range: RangeInclusive<i32>,
    pub meaning: &'static str,
}

const fn column(name: &'static str, range: RangeInclusive<i32>, meaning: &'static str) -> Column {
    Column { name, range, meaning }
}

impl TagTable {
    pub const fn len(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = (&'static str, &Column, i32)> {
        self.rows.iter().flat_map(|&(tag, defaults)| {
            self.columns.iter().zip(defaults).map(move |(column, &default)| (tag, column, default))
        })
    }

    /// Such as `ai.bias.role.brute.attack`.
    pub fn name(&self, tag: &str, column: &Column) -> String {
        let parts = [self.prefix].into_iter().chain(tag.split(':')).chain([column.name]);
        parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(".")
    }
}

const ROLE_BONUSES: TagTable = TagTable {
    prefix: "interception",
    columns: &[column("", BONUS, "If it is tagged `{tag}`")],
    rows: &[
        ("role:bodyguard", &[15]),
        ("role:sentinel", &[8]),
        ("role:brute", &[5]),
        ("role:elite", &[5]),
        ("role:minion", &[-5]),
        ("role:skirmisher", &[-8]),
        ("role:backliner", &[-10]),
        ("role:coward", &[-12]),
        ("companion:fighter", &[8]),
        ("companion:scout", &[-5]),
        ("companion:smuggler", &[-5]),
        ("companion:healer", &[-8]),
        ("companion:diplomat", &[-10]),
        ("companion:scholar", &[-10]),
    ],
};

const FLEE_THRESHOLDS: TagTable = TagTable {
    prefix: "morale.thresholds",
    columns: &[column("", PERCENT, "The flee threshold of one tagged `{tag}`")],
    rows: &[
        ("zombie", &[0]),
        ("undead", &[5]),
        ("feral", &[5]),
        ("samurai", &[15]),
        ("criminal", &[45]),
    ],
};

/// The first row that matches counts.
const COVER: TagTable = TagTable {
    prefix: "ai.cover",
    columns: &[column("", PERCENT, "The cover that an ally tagged `{tag}` gives")],
    rows: &[
        ("role:bodyguard", &[15]),
        ("role:sentinel", &[15]),
        ("role:brute", &[8]),
        ("role:elite", &[8]),
        ("role:coward", &[2]),
        ("role:backliner", &[2]),
    ],
};

#[rustfmt::skip]
const BIASES: TagTable = TagTable {
    prefix: "ai.bias",
    columns: &[
        column("finish", BONUS, "What the tag `{tag}` adds to finish"),
        column("pressure", BONUS, "What the tag `{tag}` adds to pressure"),
        column("attack", BONUS, "What the tag `{tag}` adds to attack"),
        column("reposition", BONUS, "What the tag `{tag}` adds to reposition"),
        column("protect", BONUS, "What the tag `{tag}` adds to protect"),
        column("brace", BONUS, "What the tag `{tag}` adds to brace"),
        column("guard", BONUS, "What the tag `{tag}` adds to guard"),
        column("disengage", BONUS, "What the tag `{tag}` adds to disengage"),
        column("afraidBelow", PERCENT, "One tagged `{tag}` is afraid below this morale"),
    ],
    rows: &[
        ("zombie",          &[ 0,  0, 25, -15, -20, -20, -25, -25,  0]),
        ("undead",          &[ 0,  0, 15, -10,   0,  -5, -10, -20,  5]),
        ("feral",           &[15,  0, 20,   5, -15, -20, -20, -15,  5]),
        ("samurai",         &[ 0,  0,  5,  -5,  10,  15,  15, -10, 15]),
        ("criminal",        &[ 0,  0, -5,  10,   0,  -5,   5,  15, 45]),
        ("pirate",          &[10, 15, 10,  10,  -5,  -5,   0,  -5, 30]),
        ("assassin",        &[20, 10,  5,  15,   0, -15, -10,  10, 30]),
        ("role:bodyguard",  &[ 0,  0, -2,   0,   5,   0,   4,  -3, 30]),
        ("role:brute",      &[ 3,  0,  5,   0,   0,   0,  -2,  -3, 15]),
        ("role:elite",      &[ 2,  2,  2,   0,   0,   0,   2,   0, 15]),
        ("role:skirmisher", &[ 0,  5,  2,   0,   0,   0,  -3,   3, 30]),
        ("role:backliner",  &[ 0,  0, -2,   0,   2,   0,   3,   5, 30]),
        ("role:minion",     &[ 0,  3,  3,   0,  -3,   0,  -5,  -3, 40]),
        ("role:coward",     &[-3,  0, -3,   0,   0,   0,   2,   8, 50]),
    ],
};

pub(super) const TABLES: [&TagTable; 4] = [&ROLE_BONUSES, &FLEE_THRESHOLDS, &COVER, &BIASES];
pub(super) const NUMBERS: usize =
    ROLE_BONUSES.len() + FLEE_THRESHOLDS.len() + COVER.len() + BIASES.len();

/// What a tag adds to each of the AI's intents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bias {
    pub scores: [i16; Intent::COUNT],
    /// The morale below which the AI leans toward disengaging, if not the usual.
    pub afraid_below: Option<i32>,
}

/// Everything that the rules read from a combatant's tags, worked out once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    pub player: bool,
    pub bodyguard: bool,
    pub ranged: bool,
    pub role_bonus: i16,
    pub cover: i16,
    /// Before will lowers it.
    pub flee_threshold: i16,
    pub bias: [i16; Intent::COUNT],
    pub afraid_below: i16,
}

impl Traits {
    pub fn of(tags: &[String], rules: &Rules) -> Self {
        let (has, numbers) = (|tag: &str| tags.iter().any(|own| own == tag), &rules.constants);
        let cover = COVER.rows.iter().find(|&&(tag, _)| has(tag));
        let cover = cover.and_then(|&(tag, _)| numbers.row(&COVER, tag));
        let bias = bias_of(tags, rules).map(|(_, bias)| bias).unwrap_or_default();
        Self {
            player: has(PLAYER),
            bodyguard: has(BODYGUARD),
            ranged: BACKLINE.into_iter().any(has),
            role_bonus: role_bonus(tags, rules).map_or(0, |(_, bonus)| bonus) as i16,
            cover: cover.map_or(numbers[Number::AiCoverOthers], |row| row[0]) as i16,
            flee_threshold: flee_threshold(tags, rules)
                .map_or(numbers[Number::MoraleThreshold], |row| row.1)
                as i16,
            bias: bias.scores,
            afraid_below: bias.afraid_below.unwrap_or(numbers[Number::AiDisengageAfraidBelow])
                as i16,
        }
    }
}

/// The first `role:` tag with a bonus, else the first such `companion:` tag.
pub fn role_bonus<'a>(tags: &'a [String], rules: &Rules) -> Option<(&'a str, i32)> {
    first(roles(tags).chain(others(tags)), |tag| Some(rules.constants.row(&ROLE_BONUSES, tag)?[0]))
}

/// The first tag with a flee threshold, the pack's or the built-in one.
pub fn flee_threshold<'a>(tags: &'a [String], rules: &Rules) -> Option<(&'a str, i32)> {
    let built_in = |tag: &str| Some(rules.constants.row(&FLEE_THRESHOLDS, tag)?[0]);
    first(tags.iter(), |tag| rules.flee_thresholds.get(tag).copied().or_else(|| built_in(tag)))
}

/// The first tag with a bias, `role:` tags last.
pub fn bias_of<'a>(tags: &'a [String], rules: &Rules) -> Option<(&'a str, Bias)> {
    let built_in = |tag: &str| {
        let (&afraid_below, scores) = rules.constants.row(&BIASES, tag)?.split_last()?;
        let scores = std::array::from_fn(|intent| scores[intent] as i16);
        Some(Bias { scores, afraid_below: Some(afraid_below) })
    };
    first(others(tags).chain(roles(tags)), |tag| {
        rules.biases.get(tag).copied().or_else(|| built_in(tag))
    })
}

/// Every tag that means something without a pack saying so. Some come more than once.
pub fn built_in<'a>() -> impl Iterator<Item = &'a str> {
    let numbered = TABLES.into_iter().flat_map(|table| table.rows).map(|&(tag, _)| tag);
    let plain: [&'a str; 3] = [PLAYER, ALLY, BODYGUARD];
    plain.into_iter().chain(BACKLINE).chain(numbered)
}

fn roles(tags: &[String]) -> impl Iterator<Item = &String> {
    tags.iter().filter(|tag| tag.starts_with(ROLE_PREFIX))
}

fn others(tags: &[String]) -> impl Iterator<Item = &String> {
    tags.iter().filter(|tag| !tag.starts_with(ROLE_PREFIX))
}

fn first<'a, T>(
    mut tags: impl Iterator<Item = &'a String>,
    look_up: impl Fn(&str) -> Option<T>,
) -> Option<(&'a str, T)> {
    tags.find_map(|tag| Some((tag.as_str(), look_up(tag)?)))
}
