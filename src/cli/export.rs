//! `export`: a pack's entities, abilities and rules, with everything resolved.

use super::args::Export;
use super::output::Printout;
use super::{ExitStatus, load};
use crate::pack::ExportedList;
use anyhow::Result;

pub fn export(args: &Export) -> Result<ExitStatus> {
    let resolved = load::pack(&args.pack)?.with(&args.settings.set, None)?.resolved()?;
    let (columns, rows) = resolved.table(args.table.unwrap_or(ExportedList::Entities));
    let mut printout = Printout::new(resolved.yaml(), resolved.json(), rows);
    printout.columns = columns;
    printout.print(args.output)?;
    Ok(ExitStatus::Success)
}
