//! `find` and `test`: the commands that look for things in many fights.

use super::args::{Find, Test};
use super::json::about;
use super::output::{Printout, table};
use super::{Status, load, note, progress, shell};
use crate::engine::{EventKind, Watch};
use crate::lab::Criteria;
use crate::model::Policy;
use crate::text::{count, printable};
use anyhow::{Error, Result};
use serde::Serialize;

const SEARCHED_RUNS: u64 = 100_000;

#[derive(Serialize)]
struct FindJson<'a> {
    seeds: &'a [u64],
}

#[derive(Serialize)]
struct SeedRow {
    seed: u64,
}

pub fn find(args: &Find) -> Result<Status> {
    let control = progress::interruptible()?;
    let setup = args.target.setup(0)?;
    let batch = args.batch.batch(&control, &setup.encounter, SEARCHED_RUNS);
    let watches =
        args.events.iter().map(|query| Watch::new(query, &setup.encounter).map_err(Error::msg));
    let criteria = Criteria {
        outcome: args.outcome,
        watches: watches.collect::<Result<_>>()?,
        limit: args.limit as usize,
    };

    let (seeds, searched) = progress::show(&control, || batch.find(&setup.encounter, &criteria))?;

    let summary = format!("{} in {}", count(seeds.len() as u64, "seed"), count(searched, "fight"));
    match seeds.first() {
        None => note(format_args!("{summary}; --runs searches more")),
        Some(&seed) => {
            note(format_args!("{summary}. To open the first at that moment:"));
            note(format_args!("  {}", opening(args, &setup.encounter.id, seed)));
        }
    }
    let text = seeds.iter().map(|seed| format!("{seed}\n")).collect();
    let json = about(&setup, &batch, searched, FindJson { seeds: &seeds });
    let mut printout = Printout::new(text, json, seeds.iter().map(|&seed| SeedRow { seed }));
    printout.columns = vec!["seed".into()];
    printout.conclude(&control, args.batch.output)
}

/// The command that opens a fight that was found.
fn opening(args: &Find, encounter: &str, seed: u64) -> String {
    let (pack, player) = (args.target.pack.to_string_lossy(), &args.batch.player);
    let mut words = vec!["play".into(), pack.into_owned(), encounter.into()];
    let mut add = |option: &str, value: String| words.extend([option.into(), value]);
    args.target.settings.set.iter().for_each(|setting| add("--set", setting.to_string()));
    player.policies.iter().for_each(|policy| add("--player", policy.to_string()));
    player.controls.iter().for_each(|controls| add("--controls", controls.to_string()));
    add("--seed", seed.to_string());
    add("--at", args.events.first().map_or(EventKind::FightEnd.to_string(), ToString::to_string));
    shell::command(&words)
}

#[derive(Serialize)]
struct TestJson<'a> {
    passed: bool,
    /// The fewest that any result rests on.
    runs: u64,
    seed: u64,
    results: &'a [RangeRow<'a>],
}

#[derive(Serialize)]
struct RangeRow<'a> {
    pack: String,
    encounter: &'a str,
    runs: u64,
    key: String,
    value: f64,
    low: f64,
    high: f64,
    passed: bool,
    player: Policy,
    #[serde(skip)]
    found: String,
}

pub fn test(args: &Test) -> Result<Status> {
    let control = progress::interruptible()?;
    let packs =
        args.of.packs.iter().map(|path| load::pack(path)?.with(&args.of.settings.set, None));
    let packs: Vec<_> = packs.collect::<Result<_, _>>()?;
    let mut rows = Vec::new();
    for (path, pack) in args.of.packs.iter().zip(&packs) {
        let (name, checked_before) = (printable(&path.to_string_lossy()), rows.len());
        for listing in pack.encounters().take_while(|_| !control.is_stopped()) {
            let batch = args.batch.batch(
                &control,
                &pack.encounter(Some(listing.id))?,
                progress::DEFAULT_RUNS,
            );
            let checked = progress::show(&control, || batch.check_expectations(pack, listing.id))?;
            rows.extend(checked.into_iter().map(|expectation| RangeRow {
                pack: name.clone(),
                encounter: listing.id,
                runs: expectation.runs,
                value: expectation.value,
                low: expectation.range[0],
                high: expectation.range[1],
                passed: expectation.passed,
                player: batch.player.policy,
                found: expectation.found(),
                key: expectation.key,
            }));
        }
        if rows.len() == checked_before && !control.is_stopped() {
            note(format_args!("warning: {name} has no `expect` ranges to check"));
        }
    }
    let all_met = rows.iter().all(|row| row.passed);
    let runs = rows.iter().map(|row| row.runs).min().unwrap_or(0);
    let json = TestJson {
        passed: all_met && !control.is_stopped(),
        runs,
        seed: args.batch.seed,
        results: &rows,
    };
    let status =
        Printout::new(ranges(&rows, runs), json, &rows).conclude(&control, args.batch.output)?;
    Ok(if status == Status::Success { Status::of_check(all_met) } else { status })
}

fn ranges(rows: &[RangeRow], runs: u64) -> String {
    if rows.is_empty() {
        return "no ranges checked".into();
    }
    let lines = rows.iter().map(|row| {
        let (word, expected) =
            (if row.passed { "ok" } else { "MISS" }, format!("{} to {}", row.low, row.high));
        let cells = [
            word,
            &row.pack,
            row.encounter,
            &row.player.to_string(),
            &row.key,
            &row.found,
            &expected,
        ];
        cells.map(String::from).to_vec()
    });
    let or_more = if rows.iter().all(|row| row.runs == runs) { "" } else { " or more" };
    format!(
        "{}\n{} of {} met, over {}{or_more} each",
        table(5, ["", "pack", "encounter", "player", "measure", "found", "expected"], lines),
        rows.iter().filter(|row| row.passed).count(),
        count(rows.len() as u64, "range"),
        count(runs, "fight")
    )
}
