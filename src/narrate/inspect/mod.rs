//! The pages of the inspector. Their numbers all come from the formulas and the engine.

mod action;
mod combatant;
mod decision;
mod interception;
mod past;

pub use action::action;
pub use combatant::combatant;
pub use decision::decision;
pub use interception::interception;
pub use past::past;
