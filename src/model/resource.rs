//! A pack's resources, and the rules that fill, drain and spend them.

use super::{ResourceId, TagId, Verb};

#[derive(Clone, Debug)]
pub struct Resource {
    pub name: String,
    pub cap: i32,
}

/// A resource as one combatant has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stock {
    pub is_had: bool,
    pub amount: i32,
    cap: u32,
}

impl Stock {
    pub fn none_of(resource: &Resource) -> Self {
        Self { is_had: false, amount: 0, cap: resource.cap.unsigned_abs() }
    }

    /// The nearest amount that it can hold.
    #[inline]
    pub fn fit(self, amount: i32) -> i32 {
        amount.max(0).unsigned_abs().min(self.cap) as i32
    }
}

/// What a resource rule works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pool {
    Morale,
    Resource(ResourceId),
}

/// A gain or, with a negative change, a drain.
#[derive(Clone, Copy, Debug)]
pub struct ResourceRule {
    pub pool: Pool,
    pub change: i32,
    pub tag: Option<TagId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spend {
    pub verb: Verb,
    pub pool: Pool,
    pub cost: i32,
    pub tag: Option<TagId>,
    /// Added to the chance of the action's roll.
    pub chance_bonus: i32,
    pub damage_bonus: i32,
}
