//! A pack's resources, and the rules that fill, drain and spend them.

use super::{ResourceId, TagId, Verb};

#[derive(Clone, Debug)]
pub struct Resource {
    pub name: String,
    pub cap: i32,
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

#[derive(Clone, Copy, Debug)]
pub struct Spend {
    pub verb: Verb,
    pub pool: Pool,
    pub cost: i32,
    pub tag: Option<TagId>,
    /// Added to the chance of the action's roll.
    pub chance_bonus: i32,
    pub damage_bonus: i32,
}
