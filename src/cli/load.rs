//! Loads the pack and the encounter that a command names.

use super::args::Target;
use super::note;
use crate::pack::{Diagnostic, Pack, PackError, Setting};
use crate::replay::Setup;
use std::path::Path;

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
    let id = &setup.encounter.id;
    for setting in settings.iter().filter(|setting| !pack.bears_on(&setting.knob, id)) {
        note(format_args!(
            "warning: {setting} changes nothing, since `{}` is not in the encounter `{id}`",
            setting.knob.owner
        ));
    }
    Ok(setup)
}

/// The encounter that is named or, if none is, every one.
pub fn every_setup(target: &Target) -> Result<Vec<Setup>, PackError> {
    let (pack, settings) = (pack(&target.pack)?, &target.settings.set);
    if target.encounter.is_some() || pack.encounters().count() < 2 {
        return Ok(vec![setup(&pack, target.encounter.as_deref(), settings, 0)?]);
    }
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
    pack.encounters().map(|listing| Setup::new(pack.clone(), Some(listing.id), 0)).collect()
}

impl Target {
    pub fn setup(&self, seed: u64) -> Result<Setup, PackError> {
        setup(&pack(&self.pack)?, self.encounter.as_deref(), &self.settings.set, seed)
    }
}
