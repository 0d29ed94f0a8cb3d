//! Works out a compiled expression.

use super::node::{Binary, LabelCount, Node, Readable, Unary, Whole};
use super::{DiceRoll, Subject};
use crate::model::limits;

/// Binary fractions miss decimal ones by far less than this, and real inputs differ by far more.
/// Without it, `floor((0.7 - 1) * 20)` would be -7.
const SLACK: f64 = 1e-9;

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Trouble {
    #[error("divides by zero")]
    DivisionByZero,
    #[error("gives a result that is not finite")]
    NotFinite,
    #[error("gives a result beyond ±{}", limits::FORMULA_VALUE)]
    TooLarge,
}

impl Trouble {
    /// A value floored, if it is within the limit.
    #[inline]
    pub fn floored(value: f64) -> Result<i32, Self> {
        // The same as `floor`, which is a call on the processors that a default build is for.
        let (value, whole) = (finite(value)? + SLACK, (value + SLACK) as i64);
        Self::limited(whole.saturating_sub((whole as f64 > value).into()))
    }

    #[inline]
    pub fn limited(value: i64) -> Result<i32, Self> {
        let most = i64::from(limits::FORMULA_VALUE);
        if (-most..=most).contains(&value) { Ok(value as i32) } else { Err(Self::TooLarge) }
    }
}

/// Where the leaves of an expression get their values.
pub trait World {
    fn read(&self, input: Readable) -> i32;
    fn answer(&self, question: &LabelCount) -> i32;
}

impl Whole {
    #[inline(always)]
    pub fn value(&self, world: &impl World) -> i64 {
        let mut sum = self.constant;
        for &(factor, input) in &self.parts {
            sum += factor * i64::from(world.read(input));
        }
        sum
    }
}

/// One working-out. It notes the first trouble and goes on, which keeps numbers in registers.
struct Walk<'a, W, D> {
    world: &'a W,
    roll: D,
    trouble: Option<Trouble>,
}

pub fn value(
    node: &Node,
    world: &impl World,
    roll: impl FnMut(DiceRoll) -> f64,
) -> Result<f64, Trouble> {
    let mut walk = Walk { world, roll, trouble: None };
    let value = walk.operate(node);
    walk.trouble.map_or(Ok(value), Err)
}

impl<W: World, D: FnMut(DiceRoll) -> f64> Walk<'_, W, D> {
    /// Leaves are most of an expression, and are worked out here without a call.
    #[inline(always)]
    fn operand(&mut self, node: &Node) -> f64 {
        match node {
            Node::Number(number) => *number,
            Node::Whole(whole) => whole.value(self.world) as f64,
            _ => self.operate(node),
        }
    }

    fn operate(&mut self, node: &Node) -> f64 {
        match node {
            Node::Number(_) | Node::Whole(_) => self.operand(node),
            Node::HpRatio(who) => self.hp_ratio(*who),
            Node::Ask(question) => self.world.answer(question).into(),
            Node::Dice(dice) => (self.roll)(*dice),
            Node::Unary(op, operand) => unary(*op, self.operand(operand)),
            Node::Binary(op, operands) => {
                let left = self.operand(&operands[0]);
                if let Some(value) = shortcut(*op, left) {
                    return value;
                }
                binary(*op, left, self.operand(&operands[1])).unwrap_or_else(|trouble| {
                    self.trouble.get_or_insert(trouble);
                    0.0
                })
            }
            Node::If(parts) => {
                let [test, then, otherwise] = &**parts;
                let taken = if is_true(self.operand(test)) { then } else { otherwise };
                self.operand(taken)
            }
        }
    }

    fn hp_ratio(&self, who: Subject) -> f64 {
        f64::from(self.world.read(Readable::Hp(who)))
            / f64::from(self.world.read(Readable::MaxHp(who)))
    }
}

#[inline]
pub fn unary(op: Unary, value: f64) -> f64 {
    match op {
        Unary::Not => (!is_true(value)).into(),
        Unary::Floor => floor(value),
        Unary::Ceil => -floor(-value),
        Unary::Round => floor(value + 0.5),
    }
}

/// The result of `and` or `or`, if its left side settles it.
#[inline]
pub fn shortcut(op: Binary, left: f64) -> Option<f64> {
    match op {
        Binary::And if !is_true(left) => Some(0.0),
        Binary::Or if is_true(left) => Some(1.0),
        _ => None,
    }
}

#[inline(always)]
pub fn binary(op: Binary, left: f64, right: f64) -> Result<f64, Trouble> {
    Ok(match op {
        Binary::Divide | Binary::Remainder if !is_true(right) => {
            return Err(Trouble::DivisionByZero);
        }
        Binary::Add => finite(left + right)?,
        Binary::Subtract => finite(left - right)?,
        Binary::Multiply => finite(left * right)?,
        Binary::Divide => finite(left / right)?,
        Binary::Remainder => finite(left - right * floor(left / right))?,
        Binary::Min => left.min(right),
        Binary::Max => left.max(right),
        Binary::Less => (left < right - SLACK).into(),
        Binary::AtMost => (left <= right + SLACK).into(),
        Binary::Greater => (left > right + SLACK).into(),
        Binary::AtLeast => (left >= right - SLACK).into(),
        Binary::Equal => (!is_true(left - right)).into(),
        Binary::Unequal => is_true(left - right).into(),
        Binary::And => (is_true(left) && is_true(right)).into(),
        Binary::Or => (is_true(left) || is_true(right)).into(),
    })
}

#[inline]
pub fn floor(value: f64) -> f64 {
    (value + SLACK).floor()
}

#[inline]
pub fn is_true(value: f64) -> bool {
    value.abs() > SLACK
}

#[inline]
fn finite(value: f64) -> Result<f64, Trouble> {
    if value.is_finite() { Ok(value) } else { Err(Trouble::NotFinite) }
}
