//! `sim`: what many fights come to.

mod json;
mod text;

use super::args::{BatchArgs, TargetArgs, points};
use super::load::Playable;
use super::output::Printout;
use super::{ExitStatus, note, progress};
use crate::engine::{EventKind, Outcome};
use crate::lab::{Batch, Control, LabError, Rate, RunTally, quick_policies};
use crate::model::{Policy, limits};
use crate::text::count;
use anyhow::Result;
use clap::Args;
use enum_map::EnumMap;
use std::time::{Duration, Instant};

#[derive(Args)]
pub struct Sim {
    #[command(flatten)]
    pub target: TargetArgs,
    /// Run until the victory rate is known to ±P points, or --runs is reached
    #[arg(long, value_name = "P", value_parser = points(0.001))]
    pub precision: Option<f64>,
    #[command(flatten)]
    pub batch: BatchArgs,
}

/// One encounter or campaign under one player.
struct Simulation<'a> {
    subject: &'a Playable,
    batch: Batch,
    totals: RunTally,
}

/// The victory rate of one encounter under each policy that was played.
type Victories = EnumMap<Policy, Option<Rate>>;

pub fn sim(args: &Sim) -> Result<ExitStatus> {
    let control = progress::interruptible()?;
    let subjects = args.target.subjects()?;
    let planned: Vec<_> = subjects.iter().map(|subject| batches(args, &control, subject)).collect();
    planned[0][0].check_bans(&[&subjects[0].campaign])?;
    if args.precision.is_none() {
        control.plan(planned.iter().flatten().map(|batch| batch.runs).fold(0, u64::saturating_add));
    }

    let (started, mut encounters) = (Instant::now(), Vec::new());
    for (subject, batches) in subjects.iter().zip(planned) {
        let simulations = batches.into_iter().map(|batch| simulate(args, subject, batch));
        encounters.push(progress::show(&control, || simulations.collect::<Result<Vec<_>, _>>())?);
    }
    let all: Vec<_> = encounters.iter().flatten().collect();
    note(speed(&all, started.elapsed()));
    let is_rough = |points| all.iter().any(|one| one.victory().margin() > points);
    if args.precision.is_some_and(is_rough) && !control.is_stopped() {
        note("warning: --runs was reached before the precision");
    }

    let output = args.batch.output;
    let text = if output.json || output.csv {
        String::new()
    } else {
        let victories = progress::show(&control, || {
            Ok(encounters.iter().map(|played| victories(played)).collect::<Vec<_>>())
        })?;
        text::text(&encounters, &victories)
    };
    let printout = match all[..] {
        [only] => Printout::new(
            text,
            json::report(only),
            if output.csv { super::json::every_value(json::report(only)) } else { Vec::new() },
        ),
        _ => Printout::new(
            text,
            json::reports(&all, subjects.len()),
            all.iter().map(|one| json::summary(one)),
        ),
    };
    printout.conclude(&control, output)
}

/// One for each policy that was asked for, or else the encounter's own.
fn batches(args: &Sim, control: &Control, subject: &Playable) -> Vec<Batch> {
    let player = args.batch.player.over(subject.campaign.played_by);
    let mut policies = vec![player.policy];
    for policy in &args.batch.player.policies {
        if !policies.contains(policy) {
            policies.push(*policy);
        }
    }
    let batch = |policy| {
        let batch = args.batch.batch_for(control, player.with(policy), progress::DEFAULT_RUNS);
        let is_unlimited = args.precision.is_some() && args.batch.runs.is_none();
        if is_unlimited { batch.with_runs(limits::SEEDS - batch.seed) } else { batch }
    };
    policies.into_iter().map(batch).collect()
}

fn simulate<'a>(
    args: &Sim,
    subject: &'a Playable,
    batch: Batch,
) -> Result<Simulation<'a>, LabError> {
    let totals = match args.precision {
        Some(points) => batch.tally_to(&subject.campaign, points)?,
        None => batch.tally(&subject.campaign)?,
    };
    Ok(Simulation { subject, batch, totals })
}

impl Simulation<'_> {
    fn victory(&self) -> Rate {
        self.totals.outcome(Outcome::Victory)
    }
}

/// Adds the quick policies that were not asked for. They are only a sidelight, so they get no more
/// than the default number of fights, and a fault in one of them fails nothing.
fn victories(played: &[Simulation]) -> Victories {
    let (mut victories, first) = (Victories::default(), &played[0]);
    played.iter().for_each(|one| victories[one.batch.player.policy] = Some(one.victory()));
    let batch = first.batch.with_runs(first.totals.runs.min(progress::DEFAULT_RUNS));
    for policy in quick_policies() {
        if victories[policy].is_none() {
            let rate = batch.played_as(policy).victory(&first.subject.campaign);
            victories[policy] =
                rate.map_err(|error| note(format_args!("warning: as {policy}, {error}"))).ok();
        }
    }
    victories
}

fn speed(all: &[&Simulation], taken: Duration) -> String {
    let seconds = taken.as_secs_f64();
    let per_second = |total: fn(&RunTally) -> u64, noun| {
        count((all.iter().map(|one| total(&one.totals)).sum::<u64>() as f64 / seconds) as u64, noun)
    };
    let fights = per_second(|totals| totals.events(EventKind::FightEnd), "fight");
    format!(
        "{seconds:.2} s: {fights} and {} a second",
        per_second(|totals| totals.events(EventKind::Action), "action")
    )
}
