//! Loads the pack and the encounter that a command names.

use super::args::TargetArgs;
use super::note;
use crate::campaign::Campaign;
use crate::pack::{Diagnostic, Pack, PackError, Setting};
use crate::replay::Setup;
use crate::text;
use anyhow::Context;
use std::path::Path;
use std::sync::Arc;

/// Loads a pack and shows its warnings.
pub fn pack(file_or_name: &Path) -> Result<Pack, PackError> {
    let pack = Pack::open(file_or_name)?;
    show(pack.warnings());
    Ok(pack)
}

pub fn show(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        note(diagnostic);
        note("");
    }
}

pub fn setup(
    pack: &Pack,
    encounter: Option<&str>,
    settings: &[Setting],
    seed: u64,
) -> Result<Setup, PackError> {
    let setup = Setup::adjusted(pack, encounter, settings, seed)?;
    warn_of_idle(pack, settings, &setup.campaign.id);
    Ok(setup)
}

/// The position of the stage with this number.
pub fn stage(campaign: &Campaign, number: usize) -> anyhow::Result<usize> {
    let stages = text::count(campaign.stages.len() as u64, "stage");
    let position = number.checked_sub(1).filter(|&position| position < campaign.stages.len());
    position.with_context(|| format!("there is no stage {number}: `{}` has {stages}", campaign.id))
}

fn warn_of_idle(pack: &Pack, settings: &[Setting], id: &str) {
    for setting in settings.iter().filter(|setting| !pack.bears_on(&setting.knob, id)) {
        note(format_args!(
            "warning: {setting} changes nothing, since `{}` is not in the encounter `{id}`",
            setting.knob.owner
        ));
    }
}

/// What a batch plays: an encounter or a campaign, and its pack with the settings.
pub struct Playable {
    pub pack: Pack,
    pub campaign: Arc<Campaign>,
}

impl Playable {
    pub fn new(pack: &Pack, id: Option<&str>, settings: &[Setting]) -> Result<Self, PackError> {
        let id = pack.campaign_id(id)?;
        let adjusted = pack.with(settings, Some(id))?;
        warn_of_idle(pack, settings, id);
        Ok(Self { campaign: adjusted.campaign(Some(id))?.into(), pack: adjusted })
    }

    /// Every encounter of a pack, and then every campaign.
    pub fn all(pack: &Pack, settings: &[Setting]) -> Result<Vec<Self>, PackError> {
        let pack = pack.with(settings, None)?;
        let is_idle = |setting: &&Setting| {
            !pack.encounters().any(|listing| pack.bears_on(&setting.knob, listing.id))
        };
        for setting in settings.iter().filter(is_idle) {
            note(format_args!(
                "warning: {setting} changes nothing, since `{}` is in no encounter",
                setting.knob.owner
            ));
        }
        pack.encounters()
            .chain(pack.campaigns())
            .map(|listing| Self::new(&pack, Some(listing.id), &[]))
            .collect()
    }

    pub fn id(&self) -> &str {
        &self.campaign.id
    }

    /// "500 fights", or for a campaign "500 runs".
    pub fn count(&self, runs: u64) -> String {
        crate::text::count(runs, crate::lab::unit(&self.campaign))
    }
}

impl TargetArgs {
    pub fn setup(&self, seed: u64) -> Result<Setup, PackError> {
        setup(&pack(&self.pack)?, self.encounter.as_deref(), &self.settings.set, seed)
    }

    pub fn subject(&self) -> Result<Playable, PackError> {
        Playable::new(&pack(&self.pack)?, self.encounter.as_deref(), &self.settings.set)
    }

    /// The one that is named or, if none is, every one.
    pub fn subjects(&self) -> Result<Vec<Playable>, PackError> {
        let (pack, settings) = (pack(&self.pack)?, &self.settings.set);
        if self.encounter.is_some() || pack.encounters().count() + pack.campaigns().count() < 2 {
            return Ok(vec![Playable::new(&pack, self.encounter.as_deref(), settings)?]);
        }
        Playable::all(&pack, settings)
    }
}
