//! The Lab tab's work. Results arrive in rounds, and a slow encounter gets fewer fights.

use crate::ai::{Player, Policy};
use crate::engine::Outcome;
use crate::lab::{
    Batch, Control, Direction, LabError, Rate, SweepRow, Tally, Trial, Variation, Worth,
    quick_policies,
};
use crate::pack::Reading;
use crate::playtest::{Example, Moment};
use crate::replay::Setup;
use crate::tui::message::{Message, Worker};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

const FEWEST_RUNS_PER_VERSION: u64 = 20;
const MOST_RUNS: u64 = 20_000;
const MOST_RUNS_PER_VERSION: u64 = 5_000;
/// No round is begun after this long.
const PATIENCE: Duration = Duration::from_millis(1500);

pub enum LabNews {
    Tally(Box<Tally>),
    Change(Box<(Trial, Trial)>),
    Victory(Policy, Rate),
    Values(Vec<Worth>),
    /// Of the value at this position.
    Worth(usize, Direction, Box<Trial>),
    /// Where the knob of the curve stands.
    Reading(Reading),
    Point(Box<SweepRow>),
    Example(Box<Example>),
    Failed(String),
    Done,
}

fn start(
    player: Player,
    outbox: &Sender<Message>,
    work: impl FnOnce(Batch, &dyn Fn(LabNews)) -> Result<(), LabError> + Send + 'static,
) -> Worker {
    Worker::start(outbox, move |control: Control, send| {
        let send = |news| send(Message::Lab(control.clone(), news));
        if let Err(error) = work(Batch { player, control: control.clone(), ..Batch::of(0) }, &send)
        {
            send(LabNews::Failed(error.brief()));
        }
    })
}

/// Simulates in growing rounds, and returns how many fights there was time for.
fn simulate(
    setup: &Setup,
    batch: &Batch,
    most: u64,
    patience: Duration,
    each: impl Fn(&Tally),
) -> Result<u64, LabError> {
    let (started, mut total) = (Instant::now(), Tally::new(&setup.encounter));
    while total.runs < most && started.elapsed() < patience && !batch.control.is_stopped() {
        let runs = (total.runs * 3 / 2).max(2).min(most - total.runs);
        total.add(&Batch { seed: total.runs, runs, ..batch.clone() }.simulate(&setup.encounter)?);
        if total.runs > 0 {
            each(&total);
        }
    }
    Ok(total.runs)
}

pub fn survey(
    setup: Setup,
    previous: Option<Setup>,
    player: Player,
    outbox: &Sender<Message>,
) -> Worker {
    start(player, outbox, move |batch, send| {
        let (started, id) = (Instant::now(), &setup.encounter.id);
        let values = Worth::list(&setup.pack, id)?;
        send(LabNews::Values(values.clone()));
        let runs = simulate(&setup, &batch, MOST_RUNS, PATIENCE, |tally| {
            send(LabNews::Tally(tally.clone().into()))
        })?;
        log::info!(target: "lab", "{runs} fights, player {}, in {:.0?}", player.policy, started.elapsed());
        if let Some(previous) = previous {
            let (before, mut after) = batch
                .with_runs(runs)
                .compare(&previous.encounter, std::slice::from_ref(&setup.encounter))?;
            send(LabNews::Change((before, after.remove(0)).into()));
        }
        for policy in quick_policies().filter(|&policy| policy != player.policy) {
            let batch = batch.played_as(policy);
            let report =
                |tally: &Tally| send(LabNews::Victory(policy, tally.outcome(Outcome::Victory)));
            // A fault that only another policy runs into is no reason to show nothing.
            if let Err(error) = simulate(&setup, &batch, MOST_RUNS / 2, PATIENCE / 4, report) {
                log::warn!(target: "lab", "as {policy}, {error}");
            }
        }
        let each =
            batch.with_runs((runs / 4).clamp(FEWEST_RUNS_PER_VERSION, MOST_RUNS_PER_VERSION));
        each.worth(&setup.pack, id, &values, |position, direction, trial| {
            send(LabNews::Worth(position, direction, trial.into()))
        })?;
        send(LabNews::Done);
        Ok(())
    })
}

pub fn sweep(
    setup: Setup,
    variation: Variation,
    player: Player,
    outbox: &Sender<Message>,
) -> Worker {
    start(player, outbox, move |batch, send| {
        let (pack, id) = (&setup.pack, &setup.encounter.id);
        send(LabNews::Reading(pack.reading(&variation.knob, id)?));
        let runs = simulate(&setup, &batch, MOST_RUNS_PER_VERSION / 2, PATIENCE / 10, |_| {})?;
        batch
            .with_runs(runs)
            .sweep(pack, id, &[variation], |row| send(LabNews::Point(row.into())))
            .map(drop)
    })
}

pub fn example(setup: Setup, player: Player, moment: Moment, outbox: &Sender<Message>) -> Worker {
    start(player, outbox, move |batch, send| {
        let example = Example::play(setup, player, &moment, &batch.control);
        send(LabNews::Example(
            example.map_err(|error| LabError::Request(error.to_string()))?.into(),
        ));
        Ok(())
    })
}
