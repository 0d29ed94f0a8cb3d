//! Works out overrides, and stops on a result that is no number.

use super::{Recorder, Sum};
use crate::model::{
    Binary, CustomTerm, Expr, FormulaKind, Input, Override, Property, Scene, Subject, Unary, Who,
    limits,
};
use std::fmt::Display;

/// Binary fractions miss decimal ones by far less than this, and real inputs differ by far more.
/// Without it, `floor((0.7 - 1) * 20)` would be -7.
const SLACK: f64 = 1e-9;

/// An override divided by zero or gave no usable number. Its text names the formula and its inputs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(Box<Account>);

/// Boxed, so that a result that may be a fault stays as small as a pointer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
struct Account(String);

#[derive(Clone, Copy, Debug, thiserror::Error)]
enum Trouble {
    #[error("divides by zero")]
    DivisionByZero,
    #[error("gives a result that is not finite")]
    NotFinite,
    #[error("gives a result beyond ±{}", limits::FORMULA_VALUE)]
    TooLarge,
}

/// The override of a formula if there is one, else its built-in terms.
#[inline(always)]
pub fn or<R: Recorder>(
    scene: &Scene,
    kind: FormulaKind,
    actor: Who,
    target: Who,
    built_in: impl FnOnce() -> Sum<R>,
) -> Result<Sum<R>, Fault> {
    let Some(custom) = &scene.rules().overrides[kind as usize] else {
        return Ok(built_in());
    };
    let mut sum = Sum::default();
    add(&mut sum, custom, &kind, scene, actor, target)?;
    Ok(sum)
}

pub fn add<R: Recorder>(
    sum: &mut Sum<R>,
    custom: &Override,
    formula: &dyn Display,
    scene: &Scene,
    actor: Who,
    target: Who,
) -> Result<(), Fault> {
    let context = Context { scene, actor, target };
    match custom {
        Override::Terms(terms) => terms.iter().try_for_each(|term| {
            let value = context.eval(&term.expr).and_then(|value| whole(value, sum.value));
            let value = value.map_err(|trouble| context.fault(formula, trouble, Some(term)))?;
            sum.add_named(|| term.name.clone().into(), value, || context.detail(term));
            Ok(())
        }),
        Override::Closure(closure) => {
            let value =
                finite(closure(scene, actor, target)).and_then(|value| whole(value, sum.value));
            let value = value.map_err(|trouble| context.fault(formula, trouble, None))?;
            sum.add_named(|| formula.to_string().into(), value, || "closure".into());
            Ok(())
        }
    }
}

struct Context<'a> {
    scene: &'a Scene,
    actor: Who,
    target: Who,
}

impl Context<'_> {
    /// Leaves are most of an expression, and are worked out here without a call.
    #[inline(always)]
    fn eval(&self, expr: &Expr) -> Result<f64, Trouble> {
        match expr {
            Expr::Number(number) => Ok(*number),
            Expr::Read(input) => Ok(self.read(*input)),
            _ => self.operate(expr),
        }
    }

    fn operate(&self, expr: &Expr) -> Result<f64, Trouble> {
        match expr {
            Expr::Unary(op, operand) => Ok(unary(*op, self.eval(operand)?)),
            Expr::Binary(op, operands) => match (op, self.eval(&operands[0])?) {
                (Binary::And, left) if !is_true(left) => Ok(0.0),
                (Binary::Or, left) if is_true(left) => Ok(1.0),
                (_, left) => binary(*op, left, self.eval(&operands[1])?),
            },
            Expr::If(parts) => {
                self.eval(&parts[if is_true(self.eval(&parts[0])?) { 1 } else { 2 }])
            }
            Expr::Number(_) | Expr::Read(_) => self.eval(expr),
        }
    }

    fn read(&self, input: Input) -> f64 {
        let scene = self.scene;
        let (who, property) = match input {
            Input::Tick => return scene.tick.into(),
            Input::Of(Subject::Actor, property) => (self.actor, property),
            Input::Of(Subject::Target, property) => (self.target, property),
        };
        let fighter = &scene[who];
        match property {
            Property::Stat(stat) => fighter.stats[stat].into(),
            Property::Hp => fighter.hp.into(),
            Property::MaxHp => fighter.max_hp.into(),
            Property::HpRatio => f64::from(fighter.hp) / f64::from(fighter.max_hp),
            Property::Pool(pool) => scene.pool(who, pool).unwrap_or(0).into(),
            Property::Allies => scene.ally_count(who).into(),
            Property::Enemies => scene.enemy_count(who).into(),
            Property::HasState(state) => fighter.is(state).into(),
            Property::HasTag(tag) => scene.answers(who, tag).into(),
        }
    }

    /// The expression and what it read: "ally.cunning * 2, where ally.cunning = 5".
    fn detail(&self, term: &CustomTerm) -> String {
        let inputs = term.inputs.iter().map(|(text, input)| match (input, self.read(*input)) {
            (Input::Of(_, Property::HasState(_) | Property::HasTag(_)), value) => {
                format!("{text} = {}", is_true(value))
            }
            (_, value) => format!("{text} = {}", (value * 1000.0).round() / 1000.0),
        });
        match &term.expr {
            Expr::Number(number) if number.fract() == 0.0 => String::new(),
            Expr::Read(_) => inputs.collect(),
            _ if term.inputs.is_empty() => term.source.clone(),
            _ => format!("{}, where {}", term.source, inputs.collect::<Vec<_>>().join(", ")),
        }
    }

    #[cold]
    fn fault(&self, formula: &dyn Display, trouble: Trouble, term: Option<&CustomTerm>) -> Fault {
        let mut about = self.scene.name(self.actor).to_owned();
        if self.target != self.actor {
            about = format!("{about} and {}", self.scene.name(self.target));
        }
        let mut text =
            format!("the formula {formula} {trouble} in tick {} for {about}", self.scene.tick);
        if let Some(term) = term {
            let detail = Some(self.detail(term)).filter(|detail| !detail.is_empty());
            text =
                format!("{text}: `{}` is {}", term.name, detail.as_ref().unwrap_or(&term.source));
        }
        Fault(Account(text).into())
    }
}

fn unary(op: Unary, value: f64) -> f64 {
    match op {
        Unary::Negate => -value,
        Unary::Not => (!is_true(value)).into(),
        Unary::Floor => floor(value),
        Unary::Ceil => -floor(-value),
        Unary::Round => floor(value + 0.5),
    }
}

#[inline(always)]
fn binary(op: Binary, left: f64, right: f64) -> Result<f64, Trouble> {
    finite(match op {
        Binary::Divide | Binary::Remainder if !is_true(right) => {
            return Err(Trouble::DivisionByZero);
        }
        Binary::Add => left + right,
        Binary::Subtract => left - right,
        Binary::Multiply => left * right,
        Binary::Divide => left / right,
        Binary::Remainder => left - right * floor(left / right),
        Binary::Min => left.min(right),
        Binary::Max => left.max(right),
        Binary::Less => (left < right - SLACK).into(),
        Binary::AtMost => (left <= right + SLACK).into(),
        Binary::Greater => (left > right + SLACK).into(),
        Binary::AtLeast => (left >= right - SLACK).into(),
        Binary::Equal => (!is_true(left - right)).into(),
        Binary::Unequal => is_true(left - right).into(),
        Binary::And | Binary::Or => is_true(right).into(),
    })
}

fn floor(value: f64) -> f64 {
    (value + SLACK).floor()
}

fn is_true(value: f64) -> bool {
    value.abs() > SLACK
}

fn finite(value: f64) -> Result<f64, Trouble> {
    if value.is_finite() { Ok(value) } else { Err(Trouble::NotFinite) }
}

/// A term's value, floored, if both it and the sum with it stay within the limit.
fn whole(value: f64, sum_so_far: i32) -> Result<i32, Trouble> {
    let value = floor(value);
    let size = value.abs().max((value + f64::from(sum_so_far)).abs());
    if size <= limits::FORMULA_VALUE.into() { Ok(value as i32) } else { Err(Trouble::TooLarge) }
}
