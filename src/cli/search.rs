//! `find` and `test`: the commands that look for things in many fights.

use super::args::{Find, Test};
use super::output::{Report, about, joined, table};
use super::{Status, load, note, progress};
use crate::ai::Policy;
use crate::engine::{EventKind, Watch};
use crate::lab::Sought;
use crate::text::{count, printable};
use anyhow::{Error, Result};
use serde_json::json;

const SEARCHED_RUNS: u64 = 100_000;

pub fn find(args: &Find) -> Result<Status> {
    let batch = args.batch.batch(SEARCHED_RUNS)?;
    let setup = args.target.setup(0)?;
    let watches =
        args.events.iter().map(|query| Watch::new(query, &setup.encounter).map_err(Error::msg));
    let sought = Sought {
        outcome: args.outcome,
        watches: watches.collect::<Result<_>>()?,
        limit: args.limit as usize,
    };

    let (seeds, searched) = progress::show(&batch, || batch.find(&setup.encounter, &sought))?;

    let summary = format!("{} in {}", count(seeds.len() as u64, "seed"), count(searched, "fight"));
    match seeds.first() {
        None => note(format_args!("{summary}; --runs searches more")),
        Some(seed) => {
            let fight = format!("{} --seed {seed}", run_arguments(args, &setup.encounter.id));
            let at =
                args.events.first().map_or(EventKind::FightEnd.to_string(), ToString::to_string);
            note(format_args!("{summary}. To open the first at that moment:"));
            note(format_args!("  shieldwall play {fight} --at {}", shell_words::quote(&at)));
        }
    }
    let text = seeds.iter().map(|seed| format!("{seed}\n")).collect();
    let rows = seeds.iter().map(|seed| json!({ "seed": seed })).collect();
    let report =
        Report::new(text, about(&setup, &batch, searched, json!({ "seeds": seeds })), rows);
    Report { columns: vec!["seed".into()], ..report }.conclude(&batch, args.batch.output)
}

/// What `run` needs, besides a seed, to play a fight that was searched.
fn run_arguments(args: &Find, encounter: &str) -> String {
    let policy = args.batch.player.over(crate::ai::Player::AI).policy;
    let mut words = vec![args.target.pack.to_string_lossy().into_owned(), encounter.into()];
    words.extend(args.target.settings.set.iter().flat_map(|set| ["--set".into(), set.to_string()]));
    if policy != Policy::Ai {
        words.extend(["--player".into(), policy.to_string()]);
    }
    shell_words::join(words)
}

pub fn test(args: &Test) -> Result<Status> {
    let batch = args.batch.batch(progress::DEFAULT_RUNS)?;
    let packs: Vec<_> = args
        .of
        .packs
        .iter()
        .map(|path| load::pack(path)?.with(&args.of.settings.set, None))
        .collect::<Result<_, _>>()?;
    let (mut rows, mut lines, mut misses) = (Vec::new(), Vec::new(), 0);
    for (path, pack) in args.of.packs.iter().zip(&packs) {
        let name = printable(&path.to_string_lossy());
        let checked_before = rows.len();
        for encounter in pack.encounters() {
            for verdict in progress::show(&batch, || batch.check_expectations(pack, encounter.id))?
            {
                let ([low, high], word) =
                    (verdict.range, if verdict.passed { "ok" } else { "MISS" });
                let cells = [
                    word,
                    &name,
                    encounter.id,
                    &verdict.key,
                    &verdict.found(),
                    &format!("{low} to {high}"),
                ];
                lines.push(cells.map(String::from).to_vec());
                misses += u64::from(!verdict.passed);
                let row = json!({ "key": verdict.key, "value": verdict.value, "low": low, "high": high, "passed": verdict.passed });
                rows.push(joined(
                    json!({ "pack": name, "encounter": encounter.id, "runs": verdict.runs }),
                    row,
                ));
            }
        }
        if rows.len() == checked_before && !batch.control.is_stopped() {
            note(format_args!("warning: {name} has no `expect` ranges to check"));
        }
    }
    let total = rows.len() as u64;
    let runs = rows.iter().filter_map(|row| row["runs"].as_u64()).min().unwrap_or(0);
    let summary = format!(
        "{} of {} met, over {} each",
        total - misses,
        count(total, "range"),
        count(runs, "fight")
    );
    let table = table(4, ["", "pack", "encounter", "measure", "found", "expected"], lines);
    let text = if total == 0 { "no ranges checked".into() } else { format!("{table}\n{summary}") };
    let json = json!({ "passed": misses == 0 && !batch.control.is_stopped(), "runs": runs, "seed": batch.seed, "results": rows });
    let status = Report::new(text, json, rows).conclude(&batch, args.batch.output)?;
    Ok(if status == Status::Success { Status::of_check(misses == 0) } else { status })
}
