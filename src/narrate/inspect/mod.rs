//! The pages of the inspector. Their numbers all come from the formulas and the engine.

mod action;
mod combatant;
mod decision;
mod interception;
mod outlook;
mod past;
mod remarks;

pub use action::{ability, action, breakdowns, offer, status};
pub use combatant::combatant;
pub use decision::{decision, tried};
pub use interception::interception;
pub use outlook::{Outlook, Prospect};
pub use past::past;
