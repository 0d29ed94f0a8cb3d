//! A zone-based combat engine whose every number explains itself.
//!
//! The `shieldwall` program is the usual way in. This library is for a Rust program that wants to
//! play the same fights, or to give a formula as a closure.
//!
//! ```
//! use shieldwall::{Event, Fight, FormulaKind, Pack, RollKind};
//!
//! let pack = Pack::from_yaml(
//!     "
//!     entities:
//!       - { id: mara, tags: [player], resources: { swagger: 3 } }
//!       - { id: bosun, tags: [ally], maxHp: 200 }
//!       - { id: ogre, maxHp: 120 }
//!     encounters:
//!       - id: brawl
//!         zones: [{ id: deck }]
//!         combatants:
//!           - { entity: mara, zone: deck }
//!           - { entity: bosun, zone: deck }
//!           - { entity: ogre, zone: deck }
//!     ",
//!     "brawl.yaml",
//! )?;
//! let mut encounter = pack.encounter(None)?;
//!
//! // An ally is twice as likely to step in for someone who is badly hurt.
//! encounter.override_formula(FormulaKind::InterceptChance, |scene, _ally, target| {
//!     if scene[target].is_under(50) { 80.0 } else { 40.0 }
//! });
//! // Swagger helps to reposition and to disengage.
//! encounter.set_movement_modifier(|scene, actor| {
//!     f64::from(scene.resource(actor, "swagger").unwrap_or(0) * 5)
//! });
//!
//! let mut fight = Fight::new(encounter, 7);
//! let mut chances = Vec::new();
//! while let Some(action) = fight.suggestion() {
//!     for event in fight.act(action)? {
//!         if let Event::Roll { kind: RollKind::Intercept, chance, .. } = event {
//!             chances.push(chance);
//!         }
//!     }
//! }
//! assert!(fight.outcome().is_some());
//! assert_eq!(chances.first(), Some(&40));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Campaign::simulate`] plays many runs at once. Only what this page lists is the library's interface.

mod ai;
mod campaign;
mod cli;
mod engine;
mod expr;
mod files;
mod formula;
mod lab;
mod model;
mod narrate;
mod pack;
mod playtest;
mod replay;
mod report;
#[cfg(test)]
mod tests;
mod text;
mod tui;

pub use campaign::Campaign;
pub use engine::{
    ActError, By, Change, Edit, Event, EventKind, Fight, MoraleReason, Outcome, Refusal, RollKind,
    Source,
};
pub use formula::{Fault, Term};
pub use lab::{LabError, Simulation};
pub use model::{
    AbilityId, Action, At, Controls, Encounter, ExtraId, Fighter, FormulaKind, Group, Moment,
    ObjectiveId, Player, Policy, ResourceId, Scene, Stat, State, Stats, StatusId, TriggerId, Who,
    ZoneId,
};
pub use pack::{Diagnostic, Listing, Pack, PackError, Severity};

/// What the program, its tests and its benchmarks reach for. It changes freely.
#[doc(hidden)]
pub mod internal {
    pub use crate::ai::VERSION as AI_VERSION;
    pub use crate::cli::{Cli, main};
    pub use crate::engine::Happening;
    pub use crate::lab::Batch;
    pub use crate::model::Constant;
    pub use crate::pack::{BUILT_IN, Origin, schema};
    pub use crate::playtest::Autosave;
    pub use crate::replay::{
        Comparison, Format, Input, Lineage, Reader, Recording, Replay, Rerun, Setup, Step, Time,
        Writer,
    };
    pub use crate::tui::{App, AppEffect, Console, Launch, Message, Opening, Places, key_table};
}
