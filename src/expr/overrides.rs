//! Formulas that a pack or an embedding program puts in place of the built-in ones.

use super::{Expr, Subject};
use crate::model::{Scene, Who};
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
    pub(crate) fn subjects(self) -> &'static [(&'static str, Subject)] {
        match self {
            Self::InterceptChance => &[("ally", Subject::Own), ("target", Subject::Target)],
            Self::HitChance | Self::Damage => {
                &[("attacker", Subject::Own), ("target", Subject::Target)]
            }
            Self::DisengageChance | Self::RepositionChance => &[("actor", Subject::Own)],
        }
    }

    /// Whether its value is in percent.
    pub(crate) fn is_chance(self) -> bool {
        self != Self::Damage
    }
}

pub type Closure = Arc<dyn Fn(&Scene, Who, Who) -> f64 + Send + Sync>;

#[derive(Clone)]
#[repr(u8)]
pub enum Override {
    Terms(Vec<CustomTerm>),
    Closure(Closure),
}

impl Override {
    pub fn has_dice(&self) -> bool {
        matches!(self, Self::Terms(terms) if terms.iter().any(|term| term.expr.has_dice()))
    }

    /// Nobody knows what a closure reads.
    pub fn is_steady(&self) -> bool {
        matches!(self, Self::Terms(terms) if terms.iter().all(|term| term.expr.is_steady()))
    }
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
    pub expr: Expr,
}
