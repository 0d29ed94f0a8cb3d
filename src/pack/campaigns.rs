//! Campaigns: fights and rests in a row, with what the party carries from one to the next.

use super::format::{EncounterFile, PackFile};
use super::place::at;
use super::plan::sheet;
use super::problem::Problems;
use super::{Listing, Pack, PackError, Setting, encounters, expect};
use crate::campaign::{Campaign, Carried, Part};
use crate::model::Rules;
use indexmap::{IndexMap, IndexSet};
use std::sync::Arc;

impl Pack {
    /// Its campaigns, in the order written.
    pub fn campaigns(&self) -> impl Iterator<Item = Listing<'_>> + Clone {
        self.file.campaigns.iter().map(|campaign| Listing {
            id: &campaign.id,
            name: campaign.name.as_ref().unwrap_or(&campaign.id),
            description: campaign.description.as_deref().unwrap_or_default(),
        })
    }

    /// All that can be played: its campaigns, and then its encounters.
    pub(crate) fn listings(&self) -> impl Iterator<Item = Listing<'_>> + Clone {
        self.campaigns().chain(self.encounters())
    }

    /// The id of what `campaign` gives.
    pub(crate) fn campaign_id(&self, id: Option<&str>) -> Result<&str, PackError> {
        let campaign = self.campaigns().find(|listing| Some(listing.id) == id);
        campaign.map_or_else(|| self.encounter_id(id), |listing| Ok(listing.id))
    }

    /// The campaign with this id, or else the encounter as a campaign of one fight. Given no id,
    /// it is the only encounter.
    pub fn campaign(&self, id: Option<&str>) -> Result<Campaign, PackError> {
        let Some((index, listing)) =
            self.campaigns().enumerate().find(|(_, own)| Some(own.id) == id)
        else {
            return self.encounter(id).map(Campaign::of_one);
        };
        let file = &self.file.campaigns[index];
        // The rests read the params as the settings leave them.
        let scripts =
            self.plan(file.stages.iter().find_map(|stage| stage.fight.as_deref()))?.scripts;
        let parts =
            file.stages.iter().zip(&scripts.rests[index]).map(|(stage, rest)| match &stage.fight {
                Some(id) => Ok(Part::Fight(self.encounter(Some(id))?.into())),
                None => Ok(Part::Rest(rest.clone())),
            });
        let campaign = Campaign::new(
            [listing.id, listing.name, listing.description].map(String::from),
            self.file.played_by(file.player.as_ref()),
            file.carry.clone().unwrap_or(vec![Carried::Hp, Carried::Resources]),
            parts.collect::<Result<_, PackError>>()?,
        );
        campaign
            .ok_or_else(|| PackError::plain("this campaign has no fight", "add one under `stages`"))
    }

    /// An encounter or a campaign with more settings.
    pub(crate) fn version(
        &self,
        id: &str,
        settings: &[Setting],
    ) -> Result<Arc<Campaign>, PackError> {
        self.with(settings, Some(id))?.campaign(Some(id)).map(Arc::new)
    }

    /// Whether an encounter is a fight of some campaign.
    pub(crate) fn is_stage(&self, id: &str) -> bool {
        self.file
            .campaigns
            .iter()
            .flat_map(|own| &own.stages)
            .any(|own| own.fight.as_deref() == Some(id))
    }
}

pub fn check(file: &PackFile, rules: &Rules, problems: &mut Problems) {
    let is_clean = problems.errors() == 0;
    let encounters: IndexMap<_, _> =
        file.encounters.iter().map(|own| (own.id.as_str(), own)).collect();
    let knows_ids =
        at!(file.encounters).is_whole() && file.encounters.iter().all(|own| at!(own.id).is_whole());
    problems.positions("campaign", &file.campaigns, |own| (&own.id, at!(own.id)));
    for campaign in &file.campaigns {
        if let Some(namesake) = encounters.get(&*campaign.id) {
            let message = format!("an encounter has the id `{}` too", campaign.id);
            problems.twice(at!(campaign.id), &at!(namesake.id), message);
        }
        let (mut fights, mut before) = (Vec::new(), IndexSet::new());
        for stage in campaign.stages.iter().filter(|stage| stage.at.is_whole()) {
            let (Some(id), None) = (&stage.fight, &stage.rest) else {
                if stage.fight.is_some() == stage.rest.is_some() {
                    let help = "write `- fight: ENCOUNTER` or `- rest: [effects]`";
                    problems.error(stage.at.place(), "a stage is either a fight or a rest", help);
                }
                continue;
            };
            let Some(&encounter) = encounters.get(id.as_str()) else {
                if knows_ids {
                    problems.unknown(at!(stage.fight), "encounter", id, encounters.keys().copied());
                }
                continue;
            };
            if encounter.resume.is_some() {
                let message =
                    format!("`{id}` has a `resume`, but a stage starts from its beginning");
                problems.error(at!(stage.fight), message, "name an encounter without one");
            }
            let party = party(encounter, rules);
            if is_clean && !fights.is_empty() && party.is_disjoint(&before) {
                let help =
                    "the party is matched by id: use the same entities and counts, or one `party`";
                problems.warn(
                    at!(stage.fight),
                    format!("nobody carries anything into `{id}`"),
                    help,
                );
            }
            before.extend(party);
            fights.push(encounter);
        }
        if campaign.stages.iter().all(|stage| stage.fight.is_none() && stage.rest.is_some()) {
            problems.error(
                at!(campaign.stages),
                "this campaign has no fight",
                "add `- fight: ENCOUNTER`",
            );
        }
        let is_known = problems.errors() == 0;
        let ids = || {
            is_known.then(|| fights.iter().flat_map(|own| encounters::ids(own, rules)).collect())
        };
        expect::check(&campaign.expect, at!(campaign.expect), ids, problems);
    }
}

/// The entities of an encounter's party, and whether each is numbered: together, their ids.
fn party<'a>(encounter: &'a EncounterFile, rules: &Rules) -> IndexSet<(&'a str, bool)> {
    let sheets: Vec<_> =
        encounter.combatants.iter().filter_map(|line| Some((line, sheet(line, rules)?))).collect();
    let side = super::plan::party_side(sheets.iter().map(|(_, sheet)| sheet));
    let copies = encounters::copies(encounter);
    let members = sheets.iter().filter(|(_, sheet)| sheet.side == side);
    members.map(|(line, _)| (line.entity.as_str(), copies[line.entity.as_str()] > 1)).collect()
}
