//! The vocabulary of the game: a validated encounter and the state it is in.

mod action;
mod company;
mod constants;
mod content;
mod effect;
mod encounter;
mod estimates;
mod fighter;
mod hooks;
mod ids;
pub mod limits;
mod memo;
mod moment;
mod naming;
mod numbers;
mod player;
mod reserve;
mod resource;
mod resume;
mod rules;
mod scene;
mod seed;
mod set;
mod state;
pub mod tags;
mod zone;

pub use crate::expr::{FormulaKind, Override};
pub use action::{Action, At, Intent, Verb};
pub use company::{Aid, Company};
pub use constants::{Constant, Constants};
pub use content::{
    Ability, Aim, AnyStat, Arrival, Cause, Choice, Content, Due, Forbids, Holder, Modifier,
    Objective, Others, Status, Tactic, Trigger,
};
pub use effect::{
    Applied, Deed, DeedKind, Destination, Effect, Goal, Pick, Reach, Recipient, Summon,
};
pub use encounter::{Encounter, Sheet};
pub use estimates::{
    Application, Concerned, Estimates, Mixed, Profile, Profiles, Prospect, Prospects, StatusShift,
    Upshot, Wound,
};
pub use fighter::{Fighter, Memory, Presence, Stat, Stats};
pub use hooks::{Hook, Hooks};
pub use ids::{
    AbilityId, ById, ExtraId, Group, HolderId, ObjectiveId, ResourceId, SideId, StatusId, SummonId,
    TagId, TagsId, TriggerId, Who, ZoneId,
};
pub use memo::{Key, Memo};
pub use moment::Moment;
pub use numbers::Number;
pub use player::{Controls, Player, Policy};
pub use reserve::Overfull;
pub use resource::{Pool, Resource, ResourceRule, Spend, Stock};
pub use resume::{Resume, ResumedFighter};
pub use rules::Rules;
pub use scene::{Held, Known, Scene, Shared, Used};
pub use seed::{Seed, mix};
pub use set::Set;
pub use state::{State, States};
pub use zone::{Map, Zone, ZoneTag};
