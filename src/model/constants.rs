//! The numbers of the rules as one encounter has them, and their names for packs and settings.

use super::State;
use super::numbers::{CLAMPS, NUMBERS, Number};
use super::tags::{self, TagTable};
use std::fmt;
use std::ops::{Index, IndexMut, RangeInclusive};
use std::sync::LazyLock;

const COUNT: usize = NUMBERS.len() + tags::NUMBERS;

struct Declaration {
    name: String,
    default: i32,
    range: RangeInclusive<i32>,
    meaning: String,
}

static DECLARED: LazyLock<Vec<Declaration>> = LazyLock::new(|| {
    let plain = NUMBERS.iter().cloned().map(|(name, default, range, meaning)| Declaration {
        name: name.into(),
        default,
        range,
        meaning: meaning.into(),
    });
    let by_tag = tags::TABLES.iter().flat_map(|table| {
        table.cells().map(|(tag, column, default)| Declaration {
            name: table.name(tag, column),
            default,
            range: column.range.clone(),
            meaning: column.meaning.replace("{tag}", tag),
        })
    });
    plain.chain(by_tag).collect()
});

/// Any one number of the rules. It displays as its name, such as `hit.base`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Constant(usize);

impl Constant {
    /// Those of one group come together.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let group = |constant: &Self| constant.name().split('.').next();
        let mut all: Vec<_> = (0..COUNT).map(Self).collect();
        all.sort_by_cached_key(|own| {
            (0..COUNT).position(|first| group(&Self(first)) == group(own))
        });
        all.into_iter()
    }

    pub fn named(name: &str) -> Option<Self> {
        DECLARED.iter().position(|declared| declared.name == name).map(Self)
    }

    /// Without the `rules.` that a setting puts before it.
    pub fn name(self) -> &'static str {
        &DECLARED[self.0].name
    }

    pub fn default(self) -> i32 {
        DECLARED[self.0].default
    }

    pub fn range(self) -> RangeInclusive<i32> {
        DECLARED[self.0].range.clone()
    }

    pub fn meaning(self) -> &'static str {
        &DECLARED[self.0].meaning
    }
}

impl From<Number> for Constant {
    fn from(number: Number) -> Self {
        Self(number as usize)
    }
}

impl fmt::Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A clamp whose low end is above its high end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`rules.{low}` is {low_value}, which is above `rules.{high}` at {high_value}")]
pub struct UpsideDown {
    pub low: Constant,
    pub high: Constant,
    low_value: i32,
    high_value: i32,
}

/// A value for every [`Constant`]. Whoever sets one keeps it within its range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constants([i32; COUNT]);

impl Default for Constants {
    fn default() -> Self {
        let by_tag = tags::TABLES.iter().flat_map(|table| table.cells().map(|cell| cell.2));
        let mut defaults = NUMBERS.iter().map(|row| row.1).chain(by_tag);
        Self(std::array::from_fn(|_| defaults.next().expect("a default for each")))
    }
}

impl Constants {
    pub fn upside_down(&self) -> impl Iterator<Item = UpsideDown> {
        CLAMPS.into_iter().filter(|&[low, high]| self[low] > self[high]).map(|[low, high]| {
            let (low_value, high_value) = (self[low], self[high]);
            UpsideDown { low: low.into(), high: high.into(), low_value, high_value }
        })
    }

    /// The ticks after this one that a combat state lasts, unless a rule says otherwise.
    #[inline]
    pub fn duration(&self, state: State) -> u32 {
        let number = match state {
            State::Guarded => Number::DurationGuarded,
            State::OffBalance => Number::DurationOffBalance,
            State::Exposed => Number::DurationExposed,
            State::Fleeing => Number::DurationFleeing,
            State::Engaged | State::Protected | State::Backline | State::Isolated => return 0,
        };
        self[number].unsigned_abs()
    }

    /// A tag's row of a table, if it has one.
    pub(super) fn row(&self, table: &TagTable, tag: &str) -> Option<&[i32]> {
        let row = table.rows.iter().position(|&(own, _)| own == tag)?;
        let before = tags::TABLES.iter().take_while(|other| other.prefix != table.prefix);
        let start = NUMBERS.len() + before.map(|other| other.len()).sum::<usize>();
        self.0[start..].chunks(table.columns.len()).nth(row)
    }
}

impl<C: Into<Constant>> Index<C> for Constants {
    type Output = i32;

    #[inline]
    fn index(&self, constant: C) -> &i32 {
        &self.0[constant.into().0]
    }
}

impl IndexMut<Constant> for Constants {
    fn index_mut(&mut self, constant: Constant) -> &mut i32 {
        &mut self.0[constant.0]
    }
}
