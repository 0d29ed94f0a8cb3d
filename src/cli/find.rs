//! `find`: the seeds of fights in which given things happen.

use super::args::{BatchArgs, Find, TargetArgs};
use super::json::about;
use super::load::Playable;
use super::output::Printout;
use super::{ExitStatus, note, progress, shell};
use crate::lab::{Criteria, ExampleFight, Watches};
use crate::text::count;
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

pub fn find(args: &Find) -> Result<ExitStatus> {
    let control = progress::interruptible()?;
    let subject = args.target.subject()?;
    let batch = args.batch.batch(&control, &subject, SEARCHED_RUNS)?;
    let watches =
        args.events.iter().map(|query| Watches::new(query, &subject.campaign).map_err(Error::msg));
    let criteria = Criteria {
        outcome: args.outcome,
        watches: watches.collect::<Result<_>>()?,
        limit: args.limit as usize,
    };

    let (seeds, searched) = progress::show(&control, || batch.find(&subject.campaign, &criteria))?;

    let summary = format!("{} in {}", count(seeds.len() as u64, "seed"), subject.count(searched));
    match seeds.first() {
        None => note(format_args!("{summary}; --runs searches more")),
        Some(_) if !batch.bans.is_empty() => {
            note(format_args!("{summary}. `play` has no --ban, so it plays them otherwise"))
        }
        Some(&seed) => {
            let end = ExampleFight::end(seed);
            let example =
                ExampleFight { at: args.events.first().unwrap_or(&end.at).clone(), ..end };
            note(format_args!("{summary}. To open the first at that moment:"));
            note(format_args!("  {}", play_command(&args.target, &args.batch, &subject, &example)));
        }
    }
    let text = seeds.iter().map(|seed| format!("{seed}\n")).collect();
    let json = about(&subject, &batch, searched, FindJson { seeds: &seeds });
    let mut printout = Printout::new(text, json, seeds.iter().map(|&seed| SeedRow { seed }));
    printout.columns = vec!["seed".into()];
    printout.conclude(&control, args.batch.output)
}

/// The command that opens a fight that a batch played.
pub fn play_command(
    target: &TargetArgs,
    batch: &BatchArgs,
    subject: &Playable,
    example: &ExampleFight,
) -> String {
    let (player, campaign) = (&batch.player, &subject.campaign);
    let mut words =
        vec!["play".into(), target.pack.to_string_lossy().into_owned(), subject.id().into()];
    let mut add = |option: &str, value: String| words.extend([option.into(), value]);
    target
        .settings
        .set
        .iter()
        .chain(&example.setting)
        .for_each(|setting| add("--set", setting.to_string()));
    let policy = example.policy.or(player.policies.first().copied());
    policy
        .iter()
        .filter(|&&own| own != campaign.played_by.policy)
        .for_each(|policy| add("--player", policy.to_string()));
    player.controls.iter().for_each(|controls| add("--controls", controls.to_string()));
    add("--seed", example.seed.to_string());
    let mut at = example.at.clone();
    if let (None, Some(stage), false) = (&at.id, example.stage, campaign.is_lone()) {
        at.id = Some(campaign.stages[stage].encounter.id.clone());
    }
    add("--at", at.to_string());
    shell::command(&words)
}
