//! Packs that are made from other packs.

use super::format::{EncounterFile, EntityFile, LineFile, PackFile, ZoneFile};
use super::{Pack, PackError};
use crate::model::{Constant, Rules};

impl Pack {
    /// Its file with only this encounter, and with each setting written where it belongs.
    pub(super) fn written_out(&self, id: &str) -> Result<PackFile, PackError> {
        let mut file = self.file_without_includes()?;
        if !self.settings.is_empty() {
            write_numbers(&self.plan(Some(id))?.rules, &mut file);
        }
        Ok(PackFile { encounters: vec![self.encounter_as_set(id)?], campaigns: Vec::new(), ..file })
    }

    pub(super) fn file_without_includes(&self) -> Result<PackFile, PackError> {
        Ok(PackFile { include: Vec::new(), ..self.file_as_set()?.into_owned() })
    }

    /// The rules and the entities as the settings leave them, which no encounter changes.
    pub(super) fn rules_of_any_encounter(&self) -> Result<Rules, PackError> {
        match self.file.encounters.first() {
            Some(encounter) => Ok(self.plan(Some(&encounter.id))?.rules),
            None if self.settings.is_empty() => Ok(self.rules.clone()),
            None => Err(PackError::plain(
                "settings need an encounter",
                "set them on a pack that has one",
            )),
        }
    }

    /// An encounter with a line for each of a party, and its lines' own numbers as they are set.
    pub(super) fn encounter_as_set(&self, id: &str) -> Result<EncounterFile, PackError> {
        let plan = self.plan(Some(id))?;
        let lines = plan.lines.iter().filter(|line| line.copies > 0).map(|line| {
            let (sheet, mut own) = (&line.sheet, line.file.clone());
            let stats = plan.rules.named_stats(sheet.stats, &sheet.extra);
            own.stats.iter_mut().for_each(|(name, value)| *value = stats[name]);
            LineFile {
                party: None,
                count: Some(line.copies).filter(|&copies| copies > 1),
                hp: line.hp.map(|_| line.start_hp()),
                max_hp: own.max_hp.and(Some(sheet.max_hp)),
                morale: own.morale.and(Some(sheet.morale)),
                ..own
            }
        });
        Ok(EncounterFile { combatants: lines.collect(), ..plan.file.clone() })
    }

    /// A copy with one encounter, in which these entities stand in one zone. An opponent waits
    /// out of their reach, since an encounter needs two sides.
    pub(crate) fn staged(&self, entities: &[&str]) -> Result<Self, PackError> {
        let zone = |id: &str| ZoneFile { id: id.into(), ..ZoneFile::default() };
        let line = |entity: &str, zone: &str| LineFile {
            entity: entity.into(),
            zone: zone.into(),
            ..LineFile::default()
        };
        if let Some(unknown) = entities.iter().find(|&&id| !self.rules.sheets.contains_key(id)) {
            let help = crate::text::suggest(unknown, self.rules.sheets.keys().map(String::as_str));
            return Err(PackError::plain(format!("unknown entity `{unknown}`"), help));
        }
        let (mut file, absent) = ((*self.file).clone(), "(nobody)");
        file.entities.push(EntityFile {
            id: absent.into(),
            side: Some(absent.into()),
            ..EntityFile::default()
        });
        file.encounters = vec![EncounterFile {
            id: "stage".into(),
            zones: vec![zone("stage"), zone("wings")],
            combatants: entities
                .iter()
                .map(|entity| line(entity, "stage"))
                .chain([line(absent, "wings")])
                .collect(),
            ..EncounterFile::default()
        }];
        Ok(Self { warnings: self.warnings.clone(), ..Self::revise(&file, self.name())? })
    }
}

/// Gives a file the rules' numbers, the params and the entities' numbers that these rules have.
pub fn write_numbers(rules: &Rules, file: &mut PackFile) {
    let changed = Constant::all().filter(|&own| rules.constants[own] != own.default());
    file.rules = changed.map(|own| (own.name().into(), rules.constants[own])).collect();
    file.params.clone_from(&rules.params);
    for entity in &mut file.entities {
        let sheet = &rules.sheets[&entity.id];
        (entity.max_hp, entity.morale) = (Some(sheet.max_hp), Some(sheet.morale));
        entity.stats = rules.named_stats(sheet.stats, &sheet.extra);
        let resources = sheet.resources.iter();
        entity.resources = resources
            .map(|&(id, amount)| (rules.resources[id.index()].name.clone(), amount))
            .collect();
    }
}
