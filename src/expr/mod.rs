//! Expressions: their syntax, their compiled form and their values.
//!
//! [`compile`] reads a text against a [`Scope`], which says what its names stand for, and folds
//! all that is known at load. [`Expr::value`] then works it out in a [`Context`].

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
#[cfg(test)]
mod tests;
mod words;

pub use context::Context;
pub use eval::{Trouble, is_true};
pub use fault::Fault;
pub use fraction::Extremes;
pub use label::Label;
pub use names::{Compiled, Complaint, NameProblem, label};
pub use overrides::{CustomTerm, FormulaKind, Override};
pub use parse::compile;
pub use scope::{Given, Labels, PROPERTIES, Scope, Subject};
pub use slips::thousands_point;
pub use words::Naming;

use crate::model::Pool;
use node::{Node, Readable};

/// A compiled expression.
#[derive(Clone, Debug)]
pub struct Expr {
    source: String,
    node: Node,
    /// What it reads, as it is written there.
    readings: Vec<(String, Node)>,
    has_dice: bool,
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

impl Expr {
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Its value, if that is known at load.
    pub fn constant(&self) -> Option<f64> {
        if let Node::Number(number) = self.node { Some(number) } else { None }
    }

    /// Its value, if it is the same whatever the params are too.
    pub fn literal(&self) -> Option<f64> {
        self.constant().filter(|_| self.readings.is_empty())
    }

    pub fn reads(&self, given: Given) -> bool {
        self.readings.iter().any(|(_, node)| node.input() == Some(Readable::Given(given)))
    }

    pub fn has_dice(&self) -> bool {
        self.has_dice
    }

    /// The resources that it reads.
    pub fn pools(&self) -> impl Iterator<Item = Pool> {
        self.readings.iter().filter_map(|(_, node)| match node.input()? {
            Readable::Resource(_, resource) => Some(Pool::Resource(resource)),
            _ => None,
        })
    }
}
