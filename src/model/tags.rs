//! What an entity's tags mean: the built-in tables, and the traits that they give.

use super::{Intent, Rules};
use strum::EnumCount;

pub const PLAYER: &str = "player";
pub const ALLY: &str = "ally";
pub const BODYGUARD: &str = "bodyguard";
pub const BACKLINE: [&str; 2] = ["ranged", "caster"];
pub const ROLE_PREFIX: &str = "role:";

/// What a role adds to the chance to intercept.
const ROLE_BONUSES: [(&str, i32); 14] = [
    ("role:bodyguard", 15),
    ("role:sentinel", 8),
    ("role:brute", 5),
    ("role:elite", 5),
    ("role:minion", -5),
    ("role:skirmisher", -8),
    ("role:backliner", -10),
    ("role:coward", -12),
    ("companion:fighter", 8),
    ("companion:scout", -5),
    ("companion:smuggler", -5),
    ("companion:healer", -8),
    ("companion:diplomat", -10),
    ("companion:scholar", -10),
];

/// The cover that the AI expects from a target's ally. The first row that matches counts.
const COVER: [(&str, i32); 6] = [
    ("role:bodyguard", 15),
    ("role:sentinel", 15),
    ("role:brute", 8),
    ("role:elite", 8),
    ("role:coward", 2),
    ("role:backliner", 2),
];
const DEFAULT_COVER: i32 = 5;

const FLEE_THRESHOLDS: [(&str, i32); 5] =
    [("zombie", 0), ("undead", 5), ("feral", 5), ("samurai", 15), ("criminal", 45)];
const DEFAULT_FLEE_THRESHOLD: i32 = 15;

#[rustfmt::skip]
const BIASES: [(&str, Bias); 14] = [
    //                       finish press attack repos protect brace guard diseng  morale
    ("zombie",          bias([   0,    0,   25,  -15,   -20,  -20,  -25,  -25],  0)),
    ("undead",          bias([   0,    0,   15,  -10,     0,   -5,  -10,  -20],  5)),
    ("feral",           bias([  15,    0,   20,    5,   -15,  -20,  -20,  -15],  5)),
    ("samurai",         bias([   0,    0,    5,   -5,    10,   15,   15,  -10], 15)),
    ("criminal",        bias([   0,    0,   -5,   10,     0,   -5,    5,   15], 45)),
    ("pirate",          bias([  10,   15,   10,   10,    -5,   -5,    0,   -5], 30)),
    ("assassin",        bias([  20,   10,    5,   15,     0,  -15,  -10,   10], 30)),
    ("role:bodyguard",  bias([   0,    0,   -2,    0,     5,    0,    4,   -3], 30)),
    ("role:brute",      bias([   3,    0,    5,    0,     0,    0,   -2,   -3], 15)),
    ("role:elite",      bias([   2,    2,    2,    0,     0,    0,    2,    0], 15)),
    ("role:skirmisher", bias([   0,    5,    2,    0,     0,    0,   -3,    3], 30)),
    ("role:backliner",  bias([   0,    0,   -2,    0,     2,    0,    3,    5], 30)),
    ("role:minion",     bias([   0,    3,    3,    0,    -3,    0,   -5,   -3], 40)),
    ("role:coward",     bias([  -3,    0,   -3,    0,     0,    0,    2,    8], 50)),
];

/// What a tag adds to each of the AI's intents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bias {
    pub scores: [i16; Intent::COUNT],
    /// The morale below which the AI leans toward disengaging.
    pub nerve: i32,
}

impl Bias {
    pub const NONE: Self = bias([0; Intent::COUNT], 30);
}

const fn bias(scores: [i16; Intent::COUNT], nerve: i32) -> Bias {
    Bias { scores, nerve }
}

/// Everything that the rules read from a combatant's tags, worked out once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    pub player: bool,
    pub bodyguard: bool,
    pub ranged: bool,
    pub role_bonus: i32,
    pub cover: i32,
    /// Before will lowers it.
    pub flee_threshold: i32,
    pub bias: Bias,
}

impl Traits {
    pub fn of(tags: &[String], rules: &Rules) -> Self {
        let has = |tag: &str| tags.iter().any(|own| own == tag);
        Self {
            player: has(PLAYER),
            bodyguard: has(BODYGUARD),
            ranged: BACKLINE.into_iter().any(has),
            role_bonus: role_bonus(tags).map_or(0, |(_, bonus)| bonus),
            cover: COVER.into_iter().find(|&(tag, _)| has(tag)).map_or(DEFAULT_COVER, |row| row.1),
            flee_threshold: flee_threshold(tags, rules).map_or(DEFAULT_FLEE_THRESHOLD, |row| row.1),
            bias: bias_of(tags, rules).map_or(Bias::NONE, |(_, bias)| bias),
        }
    }
}

/// The first `role:` tag with a bonus, else the first such `companion:` tag.
pub fn role_bonus(tags: &[String]) -> Option<(&str, i32)> {
    first(roles(tags).chain(others(tags)), |tag| row(&ROLE_BONUSES, tag))
}

/// The first tag with a flee threshold, the pack's or the built-in one.
pub fn flee_threshold<'a>(tags: &'a [String], rules: &Rules) -> Option<(&'a str, i32)> {
    first(tags.iter(), |tag| rules.flee_thresholds.get(tag).copied().or(row(&FLEE_THRESHOLDS, tag)))
}

/// The first tag with a bias, `role:` tags last.
pub fn bias_of<'a>(tags: &'a [String], rules: &Rules) -> Option<(&'a str, Bias)> {
    first(others(tags).chain(roles(tags)), |tag| {
        rules.biases.get(tag).copied().or(row(&BIASES, tag))
    })
}

/// Every tag that means something without a pack saying so. Some come more than once.
pub fn built_in<'a>() -> impl Iterator<Item = &'a str> {
    let numbered = ROLE_BONUSES.into_iter().chain(FLEE_THRESHOLDS).map(|(tag, _)| tag);
    let biased = BIASES.into_iter().map(|(tag, _)| tag);
    let plain: [&'a str; 3] = [PLAYER, ALLY, BODYGUARD];
    plain.into_iter().chain(BACKLINE).chain(numbered).chain(biased)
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

fn row<T: Copy>(table: &[(&str, T)], tag: &str) -> Option<T> {
    table.iter().find(|(own, _)| *own == tag).map(|&(_, value)| value)
}
