//! Settings: numbers of a pack that are changed from outside its file.
//!
//! A [`Knob`] is a number's path as it is typed, and a [`Field`] is what that path means in one
//! pack. A pack keeps its settings beside its file, and applies them whenever it builds an
//! encounter.

mod apply;
mod field;
mod reading;
mod syntax;

pub use field::Field;
pub use reading::Reading;
pub use syntax::{Knob, Operator, Setting};

use super::{Pack, PackError};
use std::collections::HashMap;

impl Pack {
    /// A copy with more settings, once they are known to fit the given encounter or, given none,
    /// every one.
    pub(crate) fn with(
        &self,
        settings: &[Setting],
        encounter: Option<&str>,
    ) -> Result<Self, PackError> {
        let mut pack = self.clone();
        if settings.is_empty() {
            return Ok(pack);
        }
        let all = || self.encounters().map(|listing| listing.id).collect();
        let ids: Vec<_> = encounter.map_or_else(all, |id| vec![id]);
        for setting in settings {
            self.check_setting(setting)?;
        }
        pack.settings.extend_from_slice(settings);
        pack.rules_as_set()?;
        let mut idle: Vec<_> = settings.iter().map(|setting| &setting.knob).collect();
        for id in ids {
            let plan = pack.plan(Some(id))?;
            idle.retain(|knob| !plan.lines.iter().any(|line| line.sheet.entity == knob.owner));
        }
        match idle.into_iter().find(|knob| self.field(knob).is_ok_and(Field::needs_a_line)) {
            None => Ok(pack),
            Some(knob) => Err(PackError::plain(
                format!("{knob} belongs to an encounter's line, and `{}` has none", knob.owner),
                "add it under `combatants`",
            )),
        }
    }

    /// The checks that need no encounter: the name, and the range of a value that is given outright.
    pub(crate) fn check_setting(&self, setting: &Setting) -> Result<(), PackError> {
        let range = self.field(&setting.knob)?.range(&self.rules);
        if setting.operator != Operator::Set || range.contains(&setting.value) {
            return Ok(());
        }
        let help = format!("give a number from {} to {}", range.start(), range.end());
        Err(PackError::plain(format!("{setting} is out of range"), help))
    }

    /// Whether a knob bears on an encounter. An entity's does if the entity is there, itself or
    /// through one that extends it.
    pub(crate) fn bears_on(&self, knob: &Knob, encounter: &str) -> bool {
        if !matches!(self.field(knob), Ok(Field::Entity(_))) {
            return true;
        }
        let entities = self.file.entities.iter();
        let parents: HashMap<_, _> =
            entities.filter_map(|own| Some((own.id.as_str(), own.extends.as_deref()?))).collect();
        let mut lines =
            self.choose(Some(encounter)).into_iter().flat_map(|encounter| &encounter.combatants);
        lines.any(|line| {
            std::iter::successors(Some(line.entity.as_str()), |id| parents.get(id).copied())
                .any(|id| id == knob.owner)
        })
    }
}
