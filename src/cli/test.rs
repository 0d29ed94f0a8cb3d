//! `test`: the `expect` ranges, checked or brought up to date.

use super::args::{BatchArgs, Packs};
use super::load::{self, Playable};
use super::output::{Printout, table};
use super::{ExitStatus, note, progress};
use crate::engine::Outcome;
use crate::lab::{Control, Expectation};
use crate::model::Policy;
use crate::pack::{Measure, Pack, Rewrite};
use crate::text::{count, printable};
use anyhow::Result;
use clap::Args;
use serde::Serialize;

#[derive(Args)]
pub struct Test {
    #[command(flatten)]
    pub of: Packs,
    /// Write a range around today's figure where one is missed, and add some where there are none,
    /// but not to the fights of a campaign
    #[arg(long, conflicts_with_all = ["set", "ban", "policies", "controls"])]
    pub update: bool,
    #[command(flatten)]
    pub batch: BatchArgs,
}

/// A range that holds any rate says nothing yet, so `--update` narrows it.
const ANY_RATE: [f64; 2] = [0.0, 100.0];

#[derive(Serialize)]
struct TestJson<'a> {
    passed: bool,
    /// The fewest that any result rests on.
    runs: u64,
    seed: u64,
    results: &'a [RangeRow],
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<&'a [String]>,
}

#[derive(Serialize)]
struct RangeRow {
    pack: String,
    encounter: String,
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

pub fn test(args: &Test) -> Result<ExitStatus> {
    let control = progress::interruptible()?;
    let packs =
        args.of.packs.iter().map(|path| load::pack(path)?.with(&args.of.settings.set, None));
    let packs: Vec<_> = packs.collect::<Result<_, _>>()?;
    let (mut rows, mut rewrite) = (Vec::new(), Rewrite::default());
    for (path, pack) in args.of.packs.iter().zip(&packs) {
        let name = printable(&path.to_string_lossy());
        let own = check(args, &control, (&name, pack), &mut rewrite)?;
        if own.is_empty() && !control.is_stopped() {
            note(format_args!(
                "warning: {name} has no `expect` ranges to check; --update adds some"
            ));
        }
        rows.extend(own);
    }
    let written = (args.update && !control.is_stopped()).then(|| rewrite.save()).transpose()?;

    let all_met = rows.iter().all(|row| row.passed);
    let runs = rows.iter().map(|row| row.runs).min().unwrap_or(0);
    let json = TestJson {
        passed: all_met && !control.is_stopped(),
        runs,
        seed: args.batch.seed,
        results: &rows,
        written: written.as_deref(),
    };
    let changes = match written.as_deref() {
        Some([]) => "\nNo range needed a change.".into(),
        None if args.update => "\nNothing was written.".into(),
        written => {
            written.into_iter().flatten().map(|line| format!("\nWrote {line}")).collect::<String>()
        }
    };
    let status = Printout::new(ranges(&rows, runs) + &changes, json, &rows)
        .conclude(&control, args.batch.output)?;
    Ok(if status == ExitStatus::Success { ExitStatus::of_check(all_met) } else { status })
}

fn check(
    args: &Test,
    control: &Control,
    (name, pack): (&str, &Pack),
    rewrite: &mut Rewrite,
) -> Result<Vec<RangeRow>> {
    let mut rows = Vec::new();
    for listing in pack.encounters().chain(pack.campaigns()).take_while(|_| !control.is_stopped()) {
        let (id, mut ranges) = (listing.id, pack.ranges(listing.id));
        // A stage played alone, by a fresh party, is not what the designer has tuned.
        if ranges.is_empty() && args.update && !pack.is_stage(id) {
            let usual =
                [("victory", Measure::Outcome(Outcome::Victory)), ("hpLost", Measure::HpLost)];
            ranges.extend(usual.map(|(key, measure)| (key, measure.into(), ANY_RATE)));
        }
        let batch = args.batch.batch(
            control,
            &Playable::new(pack, Some(id), &[])?,
            progress::DEFAULT_RUNS,
        )?;
        for mut own in progress::show(control, || batch.check_ranges(pack, id, ranges))? {
            if args.update && !control.is_stopped() && (!own.is_met() || own.range == ANY_RATE) {
                own.range = own.range_around();
                pack.rewrite_range(rewrite, id, &own.key, own.range)?;
            }
            let (passed, found, Expectation { key, metric, range: [low, high], figure }) =
                (own.is_met(), own.found(), own);
            let player = metric.policy.unwrap_or(batch.player.policy);
            rows.push(RangeRow {
                pack: name.into(),
                encounter: id.into(),
                runs: figure.runs,
                key,
                value: figure.value,
                low,
                high,
                passed,
                player,
                found,
            });
        }
    }
    Ok(rows)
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
            &row.encounter,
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
