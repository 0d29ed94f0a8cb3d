//! Finds fractions that rounding down would turn into nothing, such as a chance of `0.75`.
//!
//! No rule of syntax tells `0.5 + attacker.instinct / 100` from a chance in percent, so the
//! expression is tried on made-up combatants, from the weakest to the strongest of the pack.

use super::Expr;
use super::eval::{floor, is_true};
use super::node::{Node, Readable, Whole};
use crate::model::{Rules, Sheet, Stat, limits};
use std::fmt::Debug;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use strum::VariantArray;

const TRIALS: u32 = 24;
/// A sum of shares can pass 1 before its clamp, but no chance in percent stays below this.
const HIGHEST_SHARE: f64 = 3.0;

/// The highest values that a pack's combatants have.
pub struct Extremes {
    caps: Vec<i32>,
    stat: i32,
    hp: i32,
}

struct Probe<'a> {
    extremes: &'a Extremes,
    number: u32,
}

impl Extremes {
    pub fn of(rules: &Rules) -> Self {
        let highest = |value: fn(&Sheet) -> Option<i32>| {
            rules.sheets.values().filter_map(value).fold(10, i32::max)
        };
        let stat = highest(|sheet| {
            let stats = Stat::VARIANTS.iter().map(|&stat| sheet.stats[stat]);
            stats.chain(sheet.extra.iter().map(|&(_, value)| value)).max()
        });
        Self {
            caps: rules.resources.iter().map(|resource| resource.cap).collect(),
            stat,
            hp: highest(|sheet| Some(sheet.max_hp)),
        }
    }

    /// Whether these terms add up to a share of 1, and not to a number of percent.
    pub fn is_share(&self, terms: &[&Expr]) -> bool {
        let sums = self.sums(terms);
        sums.iter().any(|&sum| is_true(sum) && floor(sum) == 0.0)
            && sums.iter().all(|sum| sum.abs() < HIGHEST_SHARE)
    }

    /// Whether a term is a fraction that is always rounded down to 0.
    pub fn vanishes(&self, term: &Expr) -> bool {
        let values = self.sums(&[term]);
        values.iter().any(|&value| is_true(value))
            && values.iter().all(|&value| floor(value) == 0.0)
    }

    fn sums(&self, terms: &[&Expr]) -> Vec<f64> {
        // Sums of whole numbers have no fraction to lose.
        let trials =
            if terms.iter().all(|term| matches!(term.0.node, Node::Whole(_))) { 0 } else { TRIALS };
        let sum = |number| {
            let trial = Probe { extremes: self, number };
            let values = terms.iter().map(|term| trial.fill(&term.0.node).number());
            values.sum::<Option<f64>>()
        };
        (0..trials).filter_map(sum).collect()
    }
}

impl Expr {
    /// A percentage, such as 50, with which it compares an `hpRatio`.
    pub fn percent_for_ratio(&self) -> Option<f64> {
        fn search(node: &Node) -> Option<f64> {
            match node {
                Node::Binary(op, both) => match &**both {
                    [Node::HpRatio(_), Node::Number(number)]
                    | [Node::Number(number), Node::HpRatio(_)]
                        if op.compares() =>
                    {
                        Some(*number).filter(|&number| number > 1.0)
                    }
                    _ => both.iter().find_map(search),
                },
                Node::Unary(_, operand) => search(operand),
                Node::If(parts) => parts.iter().find_map(search),
                _ => None,
            }
        }
        search(&self.0.node)
    }

    /// Whether it reads nothing and still has no value, like `1 / 0`.
    pub fn is_void(&self) -> bool {
        self.0.readings.is_empty() && !self.has_dice() && self.constant().is_none()
    }
}

impl Probe<'_> {
    /// A number up to `most` that is the same whenever this trial is asked the same thing. In the
    /// first trial it is `most` itself, and in the second 1.
    fn up_to(&self, most: i32, asked: &impl Debug) -> i32 {
        let luck = BuildHasherDefault::<DefaultHasher>::new()
            .hash_one((self.number, format!("{asked:?}")));
        match self.number {
            0 => most,
            1 => most.min(1),
            _ => (luck % (most as u64 + 1)) as i32,
        }
    }

    fn read(&self, input: Readable) -> i32 {
        let Extremes { ref caps, stat, hp } = *self.extremes;
        let most = match input {
            Readable::MaxHp(_) => return hp,
            Readable::Hp(_) | Readable::Given(_) => hp,
            Readable::Tick | Readable::Morale(_) => *limits::MORALE.end(),
            Readable::Stat(..) | Readable::ExtraStat(..) => stat,
            Readable::Resource(_, resource) => caps[resource.index()],
            Readable::Allies(_) | Readable::Enemies(_) | Readable::Stacks(..) => 8,
            Readable::Tagged(_) | Readable::HasState(..) | Readable::HasTag(..) => 1,
        };
        self.up_to(most, &input)
    }

    /// With a number for every input it folds to a number, unless it has no value.
    fn fill(&self, node: &Node) -> Node {
        let read = |input| f64::from(self.read(input));
        match node {
            Node::Number(_) => node.clone(),
            Node::Whole(Whole { constant, parts }) => {
                let parts = parts.iter().map(|&(factor, input)| factor as f64 * read(input));
                Node::Number(*constant as f64 + parts.sum::<f64>())
            }
            &Node::HpRatio(who) => {
                Node::Number(read(Readable::Hp(who)) / read(Readable::MaxHp(who)))
            }
            Node::Ask(question) => Node::Number(self.up_to(2, question).into()),
            Node::Dice(dice) => Node::Number(dice.average()),
            Node::Unary(op, operand) => Node::unary(*op, self.fill(operand)),
            Node::Binary(op, both) => Node::binary(*op, self.fill(&both[0]), self.fill(&both[1])),
            Node::If(parts) => Node::branch(parts.each_ref().map(|part| self.fill(part))),
        }
    }
}
