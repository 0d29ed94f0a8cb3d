//! `find`: the seeds of fights in which given things happen.

use super::args::{BatchArgs, TargetArgs, one_of};
use super::json::about;
use super::load::Playable;
use super::output::Printout;
use super::{ExitStatus, note, progress, shell};
use crate::engine::{Outcome, Query};
use crate::lab::{Criteria, ExampleFight, Watches};
use crate::text::count;
use anyhow::{Error, Result};
use clap::{Args, value_parser};
use serde_json::json;

#[derive(Args)]
pub struct Find {
    #[command(flatten)]
    pub target: TargetArgs,
    /// How the fight ends
    #[arg(long, value_parser = one_of::<Outcome>(), required_unless_present = "events")]
    pub outcome: Option<Outcome>,
    /// An event's type, or interception, heroic, screening, ambush, flight, rout or collapse; with
    /// :ID, only for that combatant, entity, side, zone, ability, status or trigger; repeatable
    #[arg(long = "event", value_name = "TYPE[:ID]")]
    pub events: Vec<Query>,
    /// How many seeds to list
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub limit: u32,
    #[command(flatten)]
    pub batch: BatchArgs,
}

const SEARCHED_RUNS: u64 = 100_000;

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
    let command = seeds.first().map(|&seed| {
        let end = ExampleFight::end(seed);
        let example = ExampleFight { at: args.events.first().unwrap_or(&end.at).clone(), ..end };
        play_command(&args.target, &args.batch, &subject, &example)
    });
    note(match command {
        None => format!("{summary}; --runs searches more"),
        Some(None) => format!("{summary}. `play` has no --ban, so it plays them otherwise"),
        Some(Some(command)) => format!("{summary}. To open the first at that moment:\n  {command}"),
    });
    let text = seeds.iter().map(|seed| format!("{seed}\n")).collect();
    let json = about(&subject, &batch, searched, json!({ "seeds": seeds }));
    let mut printout = Printout::new(text, json, seeds.iter().map(|seed| json!({ "seed": seed })));
    printout.columns = vec!["seed".into()];
    printout.conclude(&control, args.batch.output)
}

/// The command that opens a fight that a batch played. One with a ban has none.
pub fn play_command(
    target: &TargetArgs,
    batch: &BatchArgs,
    subject: &Playable,
    example: &ExampleFight,
) -> Option<String> {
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
    add("--at", example.at.to_string());
    let stage = example.stage.filter(|_| !campaign.is_lone());
    stage.iter().for_each(|stage| add("--stage", (stage + 1).to_string()));
    batch.ban.is_empty().then(|| shell::command(&words))
}
