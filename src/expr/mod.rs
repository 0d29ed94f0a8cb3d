//! Expressions: their syntax, their compiled form and their values.
//!
//! [`compile`] reads a text against a [`Scope`], which says what its names stand for, and folds
//! all that is known at load. [`Expr::value`] then works it out in a [`Context`].

mod code;
mod context;
mod eval;
mod fault;
mod fraction;
mod label;
mod names;
mod nearness;
mod node;
mod overrides;
mod parse;
mod scope;
mod slips;
mod steadiness;
#[cfg(test)]
mod tests;
mod words;

pub use code::Work;
pub use context::Context;
pub use eval::{Trouble, is_true};
pub use fault::Fault;
pub use fraction::Extremes;
pub use label::Label;
pub use names::{Compiled, Complaint, NameProblem, label};
pub use overrides::{Closure, CustomTerm, FormulaKind, Override};
pub use parse::compile;
pub use scope::{Given, Labels, PROPERTIES, Scope, Subject};
pub use slips::thousands_point;
pub use words::Naming;

use crate::model::{Pool, Stat, Who};
use code::Code;
use enum_map::EnumMap;
use node::{Node, Readable, Whole};
use std::sync::Arc;

/// A compiled expression.
#[derive(Clone, Debug)]
pub struct Expr(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    source: String,
    node: Node,
    /// What it reads, as it is written there.
    readings: Vec<(String, Node)>,
    has_dice: bool,
    code: Code,
    shape: Shape,
    /// Which of the given values it reads.
    given: EnumMap<Given, bool>,
}

/// What is known of a value at load.
#[derive(Clone, Copy, Debug)]
enum Shape {
    /// All of it, floored.
    Fixed(i32),
    /// That it is a small multiple of a stat, as most terms are. That needs no call and no check.
    Multiple(i16, Subject, Stat),
    /// That it has no fraction.
    Whole,
    Any,
}

impl Shape {
    fn of(node: &Node) -> Self {
        match node {
            &Node::Number(number) if let Ok(value) = Trouble::floored(number) => Self::Fixed(value),
            Node::Whole(Whole { constant: 0, parts })
                if let [(factor, Readable::Stat(of, stat))] = parts[..]
                    && let Ok(factor) = factor.try_into() =>
            {
                Self::Multiple(factor, of, stat)
            }
            _ if node.is_whole() => Self::Whole,
            _ => Self::Any,
        }
    }
}

/// `2d6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DiceRoll {
    pub count: u32,
    pub sides: u32,
}

impl DiceRoll {
    /// Stands in for a roll where only an estimate is wanted.
    pub fn average(self) -> f64 {
        f64::from(self.count) * f64::from(self.sides + 1) / 2.0
    }
}

/// Rolls dice for someone.
pub type Roller<'a> = &'a mut dyn FnMut(Who, DiceRoll) -> f64;

/// The roller of estimates, and of expressions that cannot have dice.
pub fn average(_: Who, dice: DiceRoll) -> f64 {
    dice.average()
}

impl Expr {
    fn new(source: String, node: Node, readings: Vec<(String, Node)>, has_dice: bool) -> Self {
        let reads =
            |given| readings.iter().any(|(_, node)| node.input() == Some(Readable::Given(given)));
        Self(Arc::new(Parts {
            code: Code::of(&node),
            shape: Shape::of(&node),
            given: EnumMap::from_fn(reads),
            source,
            node,
            readings,
            has_dice,
        }))
    }

    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// Its value, if that is known at load.
    pub fn constant(&self) -> Option<f64> {
        self.0.node.number()
    }

    /// The same, floored.
    #[inline]
    pub fn fixed(&self) -> Option<i32> {
        if let Shape::Fixed(value) = self.0.shape { Some(value) } else { None }
    }

    /// Its value, if it is the same whatever the params are too.
    pub fn literal(&self) -> Option<f64> {
        self.constant().filter(|_| self.0.readings.is_empty())
    }

    #[inline]
    pub fn reads(&self, given: Given) -> bool {
        self.0.given[given]
    }

    pub fn has_dice(&self) -> bool {
        self.0.has_dice
    }

    /// The resources that it reads.
    pub fn pools(&self) -> impl Iterator<Item = Pool> {
        self.0.readings.iter().filter_map(|(_, node)| match node.input()? {
            Readable::Resource(_, resource) => Some(Pool::Resource(resource)),
            _ => None,
        })
    }
}
