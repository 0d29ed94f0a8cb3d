//! The Lab tab's work. Results arrive in rounds, and a slow encounter gets fewer fights.

use crate::ai::Player;
use crate::lab::{Batch, Control, LabError, Range, SweepRow, Tally, Trial};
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
    Worth(SweepRow),
    Point(SweepRow),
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
        each(&total);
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
        let started = Instant::now();
        let runs = simulate(&setup, &batch, MOST_RUNS, PATIENCE, |tally| {
            send(LabNews::Tally(tally.clone().into()))
        })?;
        log::info!(target: "lab", "{runs} fights, player {}, in {:.0?}", player.policy, started.elapsed());
        if let Some(previous) = previous {
            let (before, mut after) = Batch { runs, ..batch.clone() }
                .compare(&previous.encounter, std::slice::from_ref(&setup.encounter))?;
            send(LabNews::Change((before, after.remove(0)).into()));
        }
        let each = Batch {
            runs: (runs / 4).clamp(FEWEST_RUNS_PER_VERSION, MOST_RUNS_PER_VERSION),
            ..batch
        };
        each.worth(&setup.pack, &setup.encounter.id, |row| send(LabNews::Worth(row)))?;
        send(LabNews::Done);
        Ok(())
    })
}

pub fn sweep(setup: Setup, range: Range, player: Player, outbox: &Sender<Message>) -> Worker {
    start(player, outbox, move |batch, send| {
        let runs = simulate(&setup, &batch, MOST_RUNS_PER_VERSION / 2, PATIENCE / 10, |_| {})?;
        Batch { runs, ..batch }
            .sweep(&setup.pack, &setup.encounter.id, &[range], |row| send(LabNews::Point(row)))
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
