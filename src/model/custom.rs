//! Formulas that a pack or an embedding program puts in place of the built-in ones.

use super::{Pool, Scene, Stat, State, TagId, Who};
use std::{fmt, sync::Arc};
use strum::{Display, EnumCount, VariantArray};

/// A formula that can be overridden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumCount, VariantArray)]
#[strum(serialize_all = "camelCase")]
pub enum FormulaKind {
    /// About the ally who may step in, and the target.
    InterceptChance,
    /// About the attacker and the target.
    HitChance,
    /// About the attacker and the target.
    Damage,
    /// About the actor alone.
    DisengageChance,
    /// About the actor alone.
    RepositionChance,
}

impl FormulaKind {
    /// What an expression calls the combatants that it is about.
    pub fn subjects(self) -> &'static [(&'static str, Subject)] {
        match self {
            Self::InterceptChance => &[("ally", Subject::Actor), ("target", Subject::Target)],
            Self::HitChance | Self::Damage => {
                &[("attacker", Subject::Actor), ("target", Subject::Target)]
            }
            Self::DisengageChance | Self::RepositionChance => &[("actor", Subject::Actor)],
        }
    }
}

pub type Closure = Arc<dyn Fn(&Scene, Who, Who) -> f64 + Send + Sync>;

#[derive(Clone)]
pub enum Override {
    Terms(Vec<CustomTerm>),
    Closure(Closure),
}

impl fmt::Debug for Override {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Terms(terms) => terms.fmt(f),
            Self::Closure(_) => f.write_str("Closure"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct CustomTerm {
    pub name: String,
    pub source: String,
    pub expr: Expr,
    /// What the expression reads, as it is written there.
    pub inputs: Vec<(String, Input)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(f64),
    Read(Input),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    If(Box<[Expr; 3]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Not,
    Floor,
    Ceil,
    Round,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Tick,
    Of(Subject, Property),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Actor,
    Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Stat(Stat),
    Hp,
    MaxHp,
    HpRatio,
    Pool(Pool),
    Allies,
    Enemies,
    HasState(State),
    HasTag(TagId),
}
