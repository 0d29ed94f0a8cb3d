//! Packs that are made from other packs.

use super::format::{EncounterFile, EntityFile, LineFile, ZoneFile};
use super::{Pack, PackError};
use crate::model::{Rules, Scene, Sheet, State};
use indexmap::IndexMap;

impl Pack {
    /// A pack with the same rules, whose one encounter starts as this scene stands.
    pub(crate) fn snapshot(&self, scene: &Scene) -> Result<Self, PackError> {
        let (encounter, rules) = (scene.encounter(), scene.rules());
        let mut entities: IndexMap<_, _> =
            rules.sheets.iter().map(|(id, sheet)| (id.clone(), entity(sheet, rules))).collect();
        let mut combatants = Vec::new();
        for who in encounter.everyone().filter(|&who| scene[who].is_fighting()) {
            let (combatant, fighter) = (&encounter[who], &scene[who]);
            let sheet = Sheet {
                entity: combatant.id.clone(),
                name: combatant.name.as_str().into(),
                side: encounter.sides[fighter.side.index()].clone(),
                tags: combatant.tags.clone(),
                max_hp: fighter.max_hp,
                morale: fighter.morale,
                stats: fighter.stats,
                resources: scene.holdings(who).collect(),
                extra: Vec::new(),
                policy: combatant.policy,
                holder: None,
                statuses: Vec::new(),
            };
            entities.insert(combatant.id.clone(), entity(&sheet, rules));
            let line = LineFile {
                entity: combatant.id.clone(),
                zone: scene.zone(fighter.zone).id.clone(),
                hold: combatant.hold.then_some(true),
                hp: (fighter.hp < fighter.max_hp).then_some(fighter.hp),
                states: State::SETTABLE.into_iter().filter(|&state| fighter.is(state)).collect(),
                ..LineFile::default()
            };
            combatants.push((fighter.side, line));
        }
        // Without a player, it is the first line that says which side is the party.
        let has_player = encounter.player.is_some_and(|player| scene[player].is_fighting());
        if let Some(first) =
            combatants.iter().position(|(side, _)| !has_player && *side == encounter.party())
        {
            combatants[..=first].rotate_right(1);
        }
        let zones = encounter.map.zones.iter().map(|zone| ZoneFile {
            id: zone.id.clone(),
            name: Some(zone.name.clone()).filter(|name| *name != zone.id),
            tags: zone.tags().map(|tag| tag.to_string()).collect(),
            neighbors: zone
                .neighbors
                .iter()
                .map(|&neighbor| scene.zone(neighbor).id.clone())
                .collect(),
            ..ZoneFile::default()
        });
        let mut file = (*self.file).clone();
        file.entities = entities.into_values().collect();
        file.encounters = vec![EncounterFile {
            id: encounter.id.clone(),
            name: Some(format!("{}, from tick {}", encounter.name, scene.tick())),
            description: None,
            tick_limit: Some(encounter.tick_limit + 1 - scene.tick()),
            zones: zones.collect(),
            combatants: combatants.into_iter().map(|(_, line)| line).collect(),
            player: self.choose(Some(&encounter.id)).ok().and_then(|own| own.player.clone()),
            ..EncounterFile::default()
        }];
        Self::revise(&file, "the exported pack")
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

fn entity(sheet: &Sheet, rules: &Rules) -> EntityFile {
    let stats = [sheet.stats.vigor, sheet.stats.instinct, sheet.stats.will];
    EntityFile {
        id: sheet.entity.clone(),
        name: Some(sheet.name.to_string()),
        extends: None,
        side: Some(sheet.side.to_string()),
        tags: Some(sheet.tags.to_vec()),
        max_hp: Some(sheet.max_hp),
        morale: Some(sheet.morale),
        stats: rules.stat_names.names().map(String::from).into_iter().zip(stats).collect(),
        resources: sheet
            .resources
            .iter()
            .map(|&(id, amount)| (rules.resources[id.index()].name.clone(), amount))
            .collect(),
        policy: Some(sheet.policy).filter(|&policy| policy != Default::default()),
        ..EntityFile::default()
    }
}
