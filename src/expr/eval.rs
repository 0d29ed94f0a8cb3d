//! What each operator does, at load and in a fight.

use super::node::{Binary, Unary};
use crate::model::limits;

/// Binary fractions miss decimal ones by far less than this, and real inputs differ by far more.
/// Without it, `floor((0.7 - 1) * 20)` would be -7.
const SLACK: f64 = 1e-9;

/// Numbers of this size have no fraction, so adding it rounds any number within ±2^51.
const ROUNDER: f64 = (3_u64 << 51) as f64;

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
        Self::rounded(floor_small(value))
    }

    /// The same for a value without a fraction.
    #[inline(always)]
    pub fn rounded(value: f64) -> Result<i32, Self> {
        if value.abs() <= f64::from(limits::FORMULA_VALUE) {
            // The last bits of the sum are the whole number. A cast would test the range again.
            return Ok((value + ROUNDER).to_bits() as i32);
        }
        std::hint::cold_path();
        Err(finite(value).err().unwrap_or(Self::TooLarge))
    }

    /// The sum of two numbers that are within the limit, if it is too.
    #[inline(always)]
    pub fn sum(first: i32, second: i32) -> Result<i32, Self> {
        let (sum, most) = (first.wrapping_add(second), limits::FORMULA_VALUE);
        if (-most..=most).contains(&sum) { Ok(sum) } else { Err(Self::TooLarge) }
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

#[inline(always)]
pub fn floor(value: f64) -> f64 {
    if value.abs() < ROUNDER / 4.0 { floor_small(value) } else { value.floor() }
}

/// Exact within ±2^51. `f64::floor` is a call on the processors that a default build is for.
#[inline(always)]
fn floor_small(value: f64) -> f64 {
    let value = value + SLACK;
    let nearest = value + ROUNDER - ROUNDER;
    if nearest > value { nearest - 1.0 } else { nearest }
}

#[inline]
pub fn is_true(value: f64) -> bool {
    value.abs() > SLACK
}

#[inline]
fn finite(value: f64) -> Result<f64, Trouble> {
    if value.abs() <= f64::MAX { Ok(value) } else { Err(Trouble::NotFinite) }
}
