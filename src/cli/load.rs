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
    for setting in settings.iter().filter(|setting| !pack.takes_part(&setting.knob.entity, id)) {
        note(format_args!(
            "warning: {setting} changes nothing, since `{}` is not in the encounter `{id}`",
            setting.knob.entity
        ));
    }
    Ok(setup)
}

impl Target {
    pub fn setup(&self, seed: u64) -> Result<Setup, PackError> {
        setup(&pack(&self.pack)?, self.encounter.as_deref(), &self.settings.set, seed)
    }
}
