//! Settings: numbers of a pack that are changed from outside its file.
//!
//! A [`Knob`] is a number's path as it is typed, and a [`Field`] is what that path means in one
//! pack. A pack keeps its settings beside its file, and applies them whenever it builds an
//! encounter.

mod apply;
mod content;
mod field;
mod party;
mod reading;
mod rewrite;
mod syntax;
mod write;

pub use field::Field;
pub use reading::Reading;
pub use rewrite::Rewrite;
pub use syntax::{Knob, Operator, Setting};

use super::format::EncounterFile;
use super::{Pack, PackError};
use indexmap::IndexSet;
use std::collections::HashMap;

impl Pack {
    /// A copy with more settings, once they are known to fit the given encounter or campaign or,
    /// given none, every one.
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
        let ids: Vec<_> = encounter.map_or_else(all, |id| self.fight_ids(id));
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
    /// through one that extends it, or can be summoned.
    pub(crate) fn bears_on(&self, knob: &Knob, encounter: &str) -> bool {
        if !matches!(self.field(knob), Ok(Field::Entity(_))) {
            return true;
        }
        let lines = self.fights_of(encounter).flat_map(|encounter| &encounter.combatants);
        let summoned = self.summoned_in(encounter);
        let entities: IndexSet<_> = lines.map(|line| &line.entity).chain(&summoned).collect();
        self.descendants(&knob.owner, entities.into_iter().map(String::as_str)).next().is_some()
    }

    /// Those of some entities that are this one, or extend it.
    pub(crate) fn descendants<'a>(
        &'a self,
        ancestor: &'a str,
        entities: impl Iterator<Item = &'a str>,
    ) -> impl Iterator<Item = &'a str> {
        let all = self.file.entities.iter();
        let parents: HashMap<_, _> =
            all.filter_map(|own| Some((own.id.as_str(), own.extends.as_deref()?))).collect();
        entities.filter(move |&entity| {
            std::iter::successors(Some(entity), |id| parents.get(id).copied())
                .any(|id| id == ancestor)
        })
    }

    /// The ids of a campaign's encounters, each once. Any other id stands for itself.
    fn fight_ids<'a>(&'a self, id: &'a str) -> Vec<&'a str> {
        let Some(campaign) = self.file.campaigns.iter().find(|own| own.id == id) else {
            return vec![id];
        };
        let ids: IndexSet<_> =
            campaign.stages.iter().filter_map(|stage| stage.fight.as_deref()).collect();
        ids.into_iter().collect()
    }

    fn fights_of<'a>(&'a self, id: &'a str) -> impl Iterator<Item = &'a EncounterFile> {
        self.fight_ids(id).into_iter().filter_map(|id| self.choose(Some(id)).ok())
    }

    /// The entities that can be summoned in an encounter or a campaign.
    fn summoned_in(&self, id: &str) -> IndexSet<String> {
        let fights =
            self.fight_ids(id).into_iter().filter(|_| !self.rules.content.summons.is_empty());
        let cast = fights
            .filter_map(|id| self.encounter(Some(id)).ok())
            .flat_map(|encounter| encounter.cast);
        cast.filter(|own| own.is_summoned).map(|own| own.entity).collect()
    }
}
