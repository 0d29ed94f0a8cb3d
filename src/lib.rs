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
//! Only what this page lists is the library's interface. The hidden modules are public for the
//! program, its tests and its benchmarks, and change freely.

#[doc(hidden)]
pub mod ai;
#[doc(hidden)]
pub mod campaign;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod engine;
mod expr;
#[doc(hidden)]
pub mod formula;
#[doc(hidden)]
pub mod lab;
#[doc(hidden)]
pub mod model;
mod narrate;
#[doc(hidden)]
pub mod pack;
#[doc(hidden)]
pub mod playtest;
#[doc(hidden)]
pub mod replay;
mod report;
#[cfg(test)]
mod tests;
mod text;
#[doc(hidden)]
pub mod tui;

#[doc(inline)]
pub use {
    engine::{ActError, By, Event, Fight, MoraleReason, Outcome, Refusal, RollKind, Source},
    formula::{Fault, Term},
    model::{Action, Encounter, Fighter, FormulaKind, Scene, State, Stats, Who, ZoneId},
    pack::{Diagnostic, Listing, Pack, PackError, Severity},
};
