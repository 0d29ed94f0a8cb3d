//! What each operator does, at load and in a fight.

use super::node::{Binary, Unary};
use crate::model::limits;

/// Binary fractions miss decimal ones by far less than this, and real inputs differ by far more.
/// Without it, `floor((0.7 - 1) * 20)` would be -7.
const SLACK: f64 = 1e-9;

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
// As wide as a whole number, so that a result that may be either stays in registers.
#[repr(u32)]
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
    #[inline(always)]
    pub fn floored(value: f64) -> Result<i32, Self> {
        let whole = whole_below(value + SLACK);
        if Self::is_within(whole) {
            return Ok(whole as i32);
        }
        std::hint::cold_path();
        Err(finite(value).err().unwrap_or(Self::TooLarge))
    }

    #[inline(always)]
    pub fn is_within(value: i64) -> bool {
        let most = i64::from(limits::FORMULA_VALUE);
        (-most..=most).contains(&value)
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
        Binary::Min if left < right => left,
        Binary::Max if left > right => left,
        Binary::Min | Binary::Max => right,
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
    let whole = whole_below(value + SLACK);
    if Trouble::is_within(whole) { whole as f64 } else { (value + SLACK).floor() }
}

/// `floor` for a value within ±2^51, and a number far out of that range for any other. `floor`
/// itself is a call on the processors that a default build is for.
#[inline(always)]
fn whole_below(value: f64) -> i64 {
    // Numbers of this size have no fraction, so adding it rounds, and the last bits are the result.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let rounded = value + ROUNDER;
    let nearest = rounded.to_bits().wrapping_sub(ROUNDER.to_bits());
    nearest.wrapping_sub((rounded - ROUNDER > value).into()) as i64
}

#[inline]
pub fn is_true(value: f64) -> bool {
    value.abs() > SLACK
}

#[inline]
fn finite(value: f64) -> Result<f64, Trouble> {
    if value.abs() <= f64::MAX { Ok(value) } else { Err(Trouble::NotFinite) }
}
