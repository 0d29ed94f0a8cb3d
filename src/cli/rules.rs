//! `rules`: the numbers of the rules, as they are by default or in a pack.

use super::args::{Output, Settings};
use super::output::{Printout, table};
use super::{ExitStatus, load};
use crate::model::{Constant, Constants};
use anyhow::Result;
use clap::{Args, ValueHint};
use serde::Serialize;
use serde_json::json;
use std::path::PathBuf;

#[derive(Args)]
pub struct RulesArgs {
    /// Show the values that this pack gives them
    #[arg(value_hint = ValueHint::FilePath)]
    pub pack: Option<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Serialize)]
struct RuleRow {
    /// As `--set` takes it.
    name: String,
    value: i32,
    default: i32,
    min: i32,
    max: i32,
    meaning: &'static str,
}

pub fn rules(args: &RulesArgs) -> Result<ExitStatus> {
    let constants = match &args.pack {
        Some(pack) => load::pack(pack)?.with(&args.settings.set, None)?.rules_as_set()?.constants,
        None => Constants::default(),
    };
    let row = |constant: Constant| RuleRow {
        name: format!("rules.{constant}"),
        value: constants[constant],
        default: constant.default(),
        min: *constant.range().start(),
        max: *constant.range().end(),
        meaning: constant.meaning(),
    };
    let rows: Vec<_> = Constant::all().map(row).collect();
    let lines = rows.iter().map(|row| {
        let changed = if row.value == row.default {
            String::new()
        } else {
            format!(" (default {})", row.default)
        };
        vec![
            row.name.clone(),
            format!("{}{changed}", row.value),
            format!("{} to {}", row.min, row.max),
            row.meaning.into(),
        ]
    });
    let text = table(4, ["name", "value", "range", "meaning"], lines);
    Printout::new(text, json!({ "rules": rows }), &rows).print(args.output)?;
    Ok(ExitStatus::Success)
}
