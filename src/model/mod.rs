//! The vocabulary of the game: a validated encounter and the state it is in.

mod action;
mod constants;
mod encounter;
mod fighter;
mod ids;
pub mod limits;
mod numbers;
mod player;
mod resource;
mod rules;
mod scene;
mod set;
mod state;
pub mod tags;
mod zone;

pub use crate::expr::{FormulaKind, Override};
pub use action::{Action, Intent, Verb};
pub use constants::{Constant, Constants, UpsideDown};
pub use encounter::{Encounter, Sheet};
pub use fighter::{Company, Fighter, Presence, Stat, Stats};
pub use ids::{ExtraId, Group, ResourceId, SideId, TagId, Who, ZoneId};
pub use numbers::Number;
pub use player::{Controls, Player, Policy};
pub use resource::{Pool, Resource, Spend, Trigger, TriggerRule};
pub use rules::Rules;
pub use scene::Scene;
pub use set::Set;
pub use state::{State, States};
pub use zone::{Map, Zone, ZoneTag};
