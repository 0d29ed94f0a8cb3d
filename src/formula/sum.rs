//! The accumulator that both adds terms and records them.

use crate::model::{Constants, Number, State, States};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// One line of a breakdown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term {
    /// What the term is.
    pub name: Cow<'static, str>,
    /// What it adds.
    pub value: i32,
    /// The input behind it, such as "instinct 7 × 2.5".
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub detail: String,
}

pub type Terms = Vec<Term>;

/// Where the terms of a sum go.
pub trait Recorder: Default + Clone {
    fn record<I: IntoIterator<Item = Term>>(&mut self, terms: impl FnOnce() -> I);

    /// Makes something else that only people need, or an empty one if there are none to read it.
    fn keep<T: Default>(make: impl FnOnce() -> T) -> T;
}

impl Recorder for () {
    #[inline(always)]
    fn record<I>(&mut self, _: impl FnOnce() -> I) {}

    fn keep<T: Default>(_: impl FnOnce() -> T) -> T {
        T::default()
    }
}

impl Recorder for Terms {
    fn record<I: IntoIterator<Item = Term>>(&mut self, terms: impl FnOnce() -> I) {
        self.extend(terms());
    }

    fn keep<T: Default>(make: impl FnOnce() -> T) -> T {
        make()
    }
}

/// A value and the terms that add up to it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Sum<R = Terms> {
    pub value: i32,
    pub terms: R,
}

impl<R: Recorder> Sum<R> {
    #[inline(always)]
    pub fn base(value: i32) -> Self {
        let mut sum = Self::default();
        sum.add("base", value, String::new);
        sum
    }

    #[inline(always)]
    pub fn add(&mut self, name: &'static str, value: i32, detail: impl FnOnce() -> String) {
        self.add_named(|| name.into(), value, detail);
    }

    #[inline(always)]
    pub fn add_named(
        &mut self,
        name: impl FnOnce() -> Cow<'static, str>,
        value: i32,
        detail: impl FnOnce() -> String,
    ) {
        self.value += value;
        self.terms.record(|| [Term { name: name(), value, detail: detail() }]);
    }

    /// Adds a term that is not worth a line when it is 0.
    #[inline(always)]
    pub fn add_nonzero(&mut self, name: &'static str, value: i32, detail: impl FnOnce() -> String) {
        self.value += value;
        self.terms
            .record(|| (value != 0).then(|| Term { name: name.into(), value, detail: detail() }));
    }

    #[inline(always)]
    pub fn add_if(&mut self, applies: bool, name: &'static str, value: i32) {
        if applies {
            self.add(name, value, String::new);
        }
    }

    /// Like `add_if`, for a term whose name holds a number of the rules.
    #[inline(always)]
    pub fn add_when(&mut self, applies: bool, name: impl FnOnce() -> String, value: i32) {
        if applies {
            self.add_named(|| name().into(), value, String::new);
        }
    }

    /// Adds a term for each state in the table that the combatant has.
    #[inline(always)]
    pub fn states(&mut self, table: &StateTerms, states: States, numbers: &Constants) {
        if table.applies(states) {
            for &(state, number) in table.rows {
                if states.has(state) {
                    let name = || format!("{}{state}", table.whose).into();
                    self.add_named(name, numbers[number], String::new);
                }
            }
        }
    }

    /// Moves the value to `value`; the difference, if any, is a term.
    #[inline(always)]
    pub fn adjust(&mut self, name: &'static str, value: i32, detail: impl FnOnce() -> String) {
        self.add_nonzero(name, value - self.value, detail);
    }

    #[inline(always)]
    pub fn at_least(&mut self, least: i32) {
        self.adjust("clamp", self.value.max(least), || format!("at least {least}"));
    }

    #[inline(always)]
    pub fn at_most(&mut self, most: i32) {
        self.adjust("clamp", self.value.min(most), || format!("at most {most}"));
    }

    #[inline(always)]
    pub fn clamp(&mut self, least: i32, most: i32) {
        self.at_least(least);
        self.at_most(most);
    }
}

/// What each of some states adds to a formula.
pub struct StateTerms {
    /// What the terms' names start with.
    whose: &'static str,
    rows: &'static [(State, Number)],
    any: States,
}

impl StateTerms {
    pub const fn own(rows: &'static [(State, Number)]) -> Self {
        Self::new("", rows)
    }

    pub const fn target(rows: &'static [(State, Number)]) -> Self {
        Self::new("target ", rows)
    }

    /// Whether it has a row for any of these.
    #[inline(always)]
    pub fn applies(&self, states: States) -> bool {
        states.has_any(self.any)
    }

    pub const fn new(whose: &'static str, rows: &'static [(State, Number)]) -> Self {
        let any = match rows {
            [] => States::of(&[]),
            [(state, _), rest @ ..] => Self::new(whose, rest).any.with(*state),
        };
        Self { whose, rows, any }
    }
}

/// This percentage of a number, rounded down.
#[inline]
pub fn percent_of(number: i32, percent: i32) -> i32 {
    hundredth(number * percent)
}

/// A hundredth of a number within ±2,000 million, rounded down.
#[inline]
pub fn hundredth(number: i32) -> i32 {
    // Counted from below the lowest, that is a plain division.
    const LOWEST: i32 = -2_000_000_000;
    (number.wrapping_sub(LOWEST) as u32 / 100) as i32 + LOWEST / 100
}

/// A percentage as the factor that a breakdown shows: 250 is "2.5".
pub fn factor(percent: i32) -> f64 {
    f64::from(percent) / 100.0
}
