//! The sizes below which nothing overflows.

use std::ops::RangeInclusive;

pub const PACK_BYTES: usize = 4 << 20;
pub const PACK_NODES: usize = 1_000_000;
pub const COMBATANTS: usize = 256;
pub const ZONES: usize = 256;
pub const RESOURCES: usize = 256;
pub const EXTRA_STATS: usize = 256;
pub const STAT: RangeInclusive<i32> = 0..=1_000;
pub const HP: RangeInclusive<i32> = 1..=1_000_000;
pub const MORALE: RangeInclusive<i32> = 0..=100;
pub const RESOURCE: RangeInclusive<i32> = 0..=1_000_000;
pub const PARAM: RangeInclusive<i32> = -1_000_000..=1_000_000;
pub const BONUS: RangeInclusive<i32> = -1_000..=1_000;
pub const TICKS: RangeInclusive<i32> = 1..=10_000;
pub const EFFECTS_IN_A_TURN: u32 = 10_000;
pub const DICE_IN_A_TURN: u32 = 1_000_000;
/// Effects inside one another, by triggers, `then` or `else`. Enough for a fall to set off the next
/// through the largest cast, and few enough for a thread's stack.
pub const EFFECT_DEPTH: u32 = 300;
pub const EXPRESSION_CHARS: usize = 2_000;
pub const EXPRESSION_DEPTH: usize = 64;
/// The size of an override's terms and of their sum.
pub const FORMULA_VALUE: i32 = 1_000_000_000;
/// Seeds stay below this, so that JSON readers and spreadsheets keep every digit.
pub const SEEDS: u64 = 1_000_000_000_000_000;
/// Also the `maxStacks` of a status that has no limit.
pub const STACKS: i32 = 1_000_000;
