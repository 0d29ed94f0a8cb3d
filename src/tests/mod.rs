//! The rules, tested from outside the engine. Expected values are worked out from the handbook.

mod actions;
mod ai;
pub mod arbitrary;
mod attack;
mod content;
mod defeat;
mod dice;
mod edits;
mod engagement;
mod explanations;
mod exports;
mod handbook;
mod harness;
mod interception;
mod narration;
mod overrides;
mod players;
mod properties;
mod real_fights;
mod resources;
mod time;
mod turns;
mod wording;
