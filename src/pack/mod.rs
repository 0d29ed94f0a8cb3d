//! Packs: from YAML to encounters, with located diagnostics.

mod brackets;
mod campaigns;
mod changes;
mod compile;
mod constants;
mod diagnostic;
mod document;
mod encounters;
mod entities;
mod expect;
mod export;
mod form;
mod format;
mod include;
mod join;
mod lint;
mod load;
mod origin;
mod parties;
mod place;
mod plan;
mod problem;
mod resolved;
mod resources;
mod resume;
mod rules;
mod schema;
mod setting;
mod spreadsheet;
mod syntax;
mod yaml;

pub use diagnostic::{Diagnostic, PackError, Severity};
pub use expect::{Measure, Metric};
pub use origin::{BUILT_IN, Origin, STARTER, STARTER_DUNGEON};
pub use resolved::ExportedList;
pub use schema::schema;
pub use setting::*;

use crate::expr::Labels;
use crate::model::{Encounter, FormulaKind, Override, Rules, Scene, Who};
use crate::text;
use format::{EncounterFile, PackFile};
use std::sync::Arc;

/// A pack that has passed every check.
#[derive(Clone, Debug)]
pub struct Pack {
    file: Arc<PackFile>,
    rules: Rules,
    labels: Arc<Labels>,
    scripts: Arc<compile::Scripts>,
    included: Arc<[std::path::PathBuf]>,
    warnings: Vec<Diagnostic>,
    settings: Vec<Setting>,
}

/// An encounter's entry in a list of them.
#[derive(Clone, Copy, Debug)]
pub struct Listing<'a> {
    /// What [`Pack::encounter`] takes.
    pub id: &'a str,
    /// Its name for people.
    pub name: &'a str,
    /// What the pack says about it.
    pub description: &'a str,
}

impl Pack {
    /// Loads a YAML file or, if there is no such file, the built-in pack of that name.
    pub fn open(file_or_name: impl AsRef<std::path::Path>) -> Result<Self, PackError> {
        Origin::new(file_or_name.as_ref()).load()
    }

    /// Its name for people.
    pub fn name(&self) -> &str {
        &self.rules.pack_name
    }

    /// The files that it includes, directly or through others.
    pub fn files(&self) -> &[std::path::PathBuf] {
        &self.included
    }

    /// What is legal in it but probably not meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Its encounters, in the order written.
    pub fn encounters(&self) -> impl Iterator<Item = Listing<'_>> + Clone {
        self.file.encounters.iter().map(|encounter| Listing {
            id: &encounter.id,
            name: encounter.name.as_ref().unwrap_or(&encounter.id),
            description: encounter.description.as_deref().unwrap_or_default(),
        })
    }

    /// The numbers that have been changed from outside the file.
    pub(crate) fn settings(&self) -> &[Setting] {
        &self.settings
    }

    pub(crate) fn encounter_id(&self, id: Option<&str>) -> Result<&str, PackError> {
        Ok(&self.choose(id)?.id)
    }

    pub(crate) fn description(&self) -> &str {
        self.file.description.as_deref().unwrap_or_default()
    }

    pub(crate) fn to_yaml(&self) -> String {
        yaml::print(&serde_json::json!(*self.file))
    }

    fn choose(&self, id: Option<&str>) -> Result<&EncounterFile, PackError> {
        let ids = self.encounters().map(|listing| listing.id);
        let listed = || format!("name one of: {}", ids.clone().collect::<Vec<_>>().join(", "));
        let (message, help) = match (id, &self.file.encounters[..]) {
            (_, []) => ("has no encounter".into(), "add one under `encounters`".into()),
            (None, [only]) => return Ok(only),
            (None, _) => ("has several encounters".into(), listed()),
            (Some(id), all) => match all.iter().find(|encounter| encounter.id == id) {
                Some(encounter) => return Ok(encounter),
                None => (format!("has no encounter `{id}`"), text::suggest(id, ids)),
            },
        };
        Err(PackError::plain(format!("{} {message}", self.name()), help))
    }
}

impl Encounter {
    /// Replaces a formula as a pack's `formulas` would, by a closure that sees the whole fight.
    ///
    /// The closure is given the attacker, ally or actor, and then the target. A formula without a
    /// target is given the actor twice. Its result is floored.
    pub fn override_formula(
        &mut self,
        kind: FormulaKind,
        formula: impl Fn(&Scene, Who, Who) -> f64 + Send + Sync + 'static,
    ) {
        self.rules.overrides[kind as usize] = Some(Override::Closure(Arc::new(formula)));
    }

    /// Adds a term, for the given actor, to every chance to reposition or disengage.
    pub fn set_movement_modifier(
        &mut self,
        modifier: impl Fn(&Scene, Who) -> f64 + Send + Sync + 'static,
    ) {
        let closure = move |scene: &Scene, actor, _| modifier(scene, actor);
        self.rules.movement_modifier = Some(Override::Closure(Arc::new(closure)));
    }
}
