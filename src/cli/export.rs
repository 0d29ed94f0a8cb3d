//! `export`: a pack's entities, abilities and rules, with everything resolved.

use super::args::{Output, Settings, one_of};
use super::output::{csv, print};
use super::{ExitStatus, load};
use crate::pack::ExportedList;
use anyhow::Result;
use clap::{Args, ValueHint};
use std::path::PathBuf;

#[derive(Args)]
pub struct Export {
    /// A YAML file, or the name of a built-in pack
    #[arg(value_hint = ValueHint::FilePath)]
    pub pack: PathBuf,
    /// Which list the CSV holds [default: entities]
    #[arg(long, value_name = "LIST", requires = "csv", ignore_case = true, value_parser = one_of::<ExportedList>())]
    pub table: Option<ExportedList>,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub output: Output,
}

pub fn export(args: &Export) -> Result<ExitStatus> {
    let resolved = load::pack(&args.pack)?.with(&args.settings.set, None)?.resolved()?;
    print(match args.output {
        Output { json: true, .. } => format!("{:#}", resolved.json()),
        Output { csv: true, .. } => {
            let (columns, rows) = resolved.table(args.table.unwrap_or(ExportedList::Entities));
            csv(&columns, &rows)?
        }
        _ => resolved.yaml(),
    })?;
    Ok(ExitStatus::Success)
}
