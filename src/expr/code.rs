//! Turns a folded expression into closures, each of which knows its own operator or input. That is
//! about three times as quick as a walk over the tree.

use super::eval::{self, Trouble};
use super::node::{Binary, Node, Readable, Unary, Whole};
use super::{Context, Expr, Roller, Shape, Subject};
use crate::model::Pool;
use std::fmt;

/// Works expressions out in a context. It notes the first trouble and goes on, which keeps numbers
/// in registers.
pub struct Work<'a> {
    context: &'a Context<'a>,
    roll: Roller<'a>,
    trouble: Option<Trouble>,
}

impl<'a> Work<'a> {
    /// `roll` is asked for each of the dice in the branches taken, from left to right.
    #[inline(always)]
    pub fn new(context: &'a Context<'a>, roll: Roller<'a>) -> Self {
        Self { context, roll, trouble: None }
    }

    /// An expression's value, floored.
    #[inline(always)]
    pub fn whole(&mut self, Expr(parts): &Expr) -> Result<i32, Trouble> {
        match parts.shape {
            Shape::Fixed(value) => Ok(value),
            Shape::Multiple(factor, of, stat) => {
                Ok(i32::from(factor) * self.context.fighter(of).stats[stat])
            }
            Shape::Whole => Trouble::rounded(self.run(&parts.code)?),
            Shape::Any => Trouble::floored(self.run(&parts.code)?),
        }
    }

    #[inline(always)]
    pub(super) fn run(&mut self, code: &Code) -> Result<f64, Trouble> {
        let value = code.value(self);
        if let Some(trouble) = self.trouble {
            std::hint::cold_path();
            return Err(trouble);
        }
        Ok(value)
    }
}

pub struct Code(Box<dyn Fn(&mut Work) -> f64 + Send + Sync>);

/// It follows from the tree, so it adds nothing to an expression's description.
impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Code")
    }
}

/// A part that is still to be worked out, or a number, which needs no call.
trait Operand: Send + Sync + 'static {
    fn value(&self, work: &mut Work) -> f64;
}

impl Operand for Code {
    #[inline]
    fn value(&self, work: &mut Work) -> f64 {
        self.0(work)
    }
}

impl Operand for f64 {
    #[inline]
    fn value(&self, _: &mut Work) -> f64 {
        *self
    }
}

/// Calls `$make` with a closure that gives the operator, so that each gets code of its own.
macro_rules! for_each {
    ($op:expr, $kind:ident: $($name:ident)*, $make:ident $operands:ident) => {
        match $op {
            $($kind::$name => $make(|| $kind::$name, $operands),)*
        }
    };
}

impl Code {
    fn new(code: impl Fn(&mut Work) -> f64 + Send + Sync + 'static) -> Self {
        Self(Box::new(code))
    }

    pub fn of(node: &Node) -> Self {
        match *node {
            Node::Number(number) => Self::new(move |_| number),
            Node::Whole(Whole { constant, ref parts }) => sum(constant, parts),
            Node::HpRatio(who) => Self::new(move |work| {
                let fighter = work.context.fighter(who);
                f64::from(fighter.hp) / f64::from(fighter.max_hp)
            }),
            Node::Ask(ref question) => {
                let question = question.clone();
                Self::new(move |work| work.context.answer(&question).into())
            }
            Node::Dice(dice) => {
                Self::new(move |work| (work.roll)(work.context.who[Subject::Own], dice))
            }
            Node::Unary(op, ref operand) => {
                for_each!(op, Unary: Not Floor Ceil Round, unary operand)
            }
            Node::Binary(op, ref operands) => for_each!(
                op,
                Binary: Add Subtract Multiply Divide Remainder Min Max
                    Less AtMost Greater AtLeast Equal Unequal And Or,
                binary operands
            ),
            Node::If(ref parts) => {
                let [test, then, otherwise] = &**parts;
                match (then, otherwise) {
                    (&Node::Number(then), &Node::Number(otherwise)) => {
                        branch(test, then, otherwise)
                    }
                    (_, &Node::Number(otherwise)) => branch(test, Self::of(then), otherwise),
                    _ => branch(test, Self::of(then), Self::of(otherwise)),
                }
            }
        }
    }
}

fn branch(test: &Node, then: impl Operand, otherwise: impl Operand) -> Code {
    let test = Code::of(test);
    Code::new(move |work| {
        if eval::is_true(test.value(work)) { then.value(work) } else { otherwise.value(work) }
    })
}

fn unary(op: impl Fn() -> Unary + Send + Sync + 'static, operand: &Node) -> Code {
    let operand = Code::of(operand);
    Code::new(move |work| eval::unary(op(), operand.value(work)))
}

fn binary(op: impl Fn() -> Binary + Send + Sync + 'static, operands: &[Node; 2]) -> Code {
    match operands {
        [left, Node::Number(right)] => join(op, Code::of(left), *right),
        [Node::Number(left), right] if op().commutes() => join(op, Code::of(right), *left),
        [Node::Number(left), right] => join(op, *left, Code::of(right)),
        [left, right] => join(op, Code::of(left), Code::of(right)),
    }
}

fn join(
    op: impl Fn() -> Binary + Send + Sync + 'static,
    left: impl Operand,
    right: impl Operand,
) -> Code {
    Code::new(move |work| {
        let left = left.value(work);
        eval::shortcut(op(), left).unwrap_or_else(|| {
            eval::binary(op(), left, right.value(work)).unwrap_or_else(|trouble| {
                std::hint::cold_path();
                work.trouble.get_or_insert(trouble);
                0.0
            })
        })
    })
}

/// Halves, so that a long sum does not nest deeply.
fn sum(constant: i64, parts: &[(i64, Readable)]) -> Code {
    match *parts {
        [] => Code::new(move |_| constant as f64),
        [(factor, input)] => Scaled { factor, constant }.of(input),
        _ => {
            let (first, second) = parts.split_at(parts.len() / 2);
            let (first, second) = (sum(constant, first), sum(0, second));
            Code::new(move |work| first.value(work) + second.value(work))
        }
    }
}

/// An input times a factor, plus a constant.
struct Scaled {
    factor: i64,
    constant: i64,
}

impl Scaled {
    fn of(self, input: Readable) -> Code {
        match input {
            Readable::Tick => self.read(|now| now.scene.tick()),
            Readable::Given(given) => self.read(move |now| now.given[given]),
            Readable::Tagged(tag) => self.read(move |now| {
                now.scene.content().tags(now.tags).iter().any(|own| own.index() == tag.index())
            }),
            Readable::Stat(of, stat) => self.read(move |now| now.fighter(of).stats[stat]),
            Readable::ExtraStat(of, stat) => {
                self.read(move |now| now.scene.extra_stat(now.who[of], stat))
            }
            Readable::Hp(of) => self.read(move |now| now.fighter(of).hp),
            Readable::MaxHp(of) => self.read(move |now| now.fighter(of).max_hp),
            Readable::Morale(of) => self.read(move |now| now.fighter(of).morale),
            Readable::Resource(of, id) => {
                self.read(move |now| now.scene.pool(now.who[of], Pool::Resource(id)).unwrap_or(0))
            }
            Readable::Allies(of) => self.read(move |now| now.scene.ally_count(now.who[of])),
            Readable::Enemies(of) => self.read(move |now| now.scene.enemy_count(now.who[of])),
            Readable::HasState(of, state) => self.read(move |now| now.fighter(of).is(state)),
            Readable::Stacks(of, id) => self.read(move |now| now.scene.stacks(now.who[of], id)),
            Readable::HasTag(of, tag) => self.read(move |now| now.scene.answers(now.who[of], tag)),
        }
    }

    fn read<T: Into<i64>>(self, input: impl Fn(&Context) -> T + Send + Sync + 'static) -> Code {
        Code::new(move |work| (self.factor * input(work.context).into() + self.constant) as f64)
    }
}
