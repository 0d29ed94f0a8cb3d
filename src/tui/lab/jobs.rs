//! The Lab tab's work. Results arrive in rounds, and a slow encounter gets fewer fights.

use crate::ai::Player;
use crate::campaign::Campaign;
use crate::lab::{
    Batch, Control, ExampleFight, LabError, Review, SweepRow, Trial, Variation, Worth,
};
use crate::pack::{Pack, PackError, Reading, Setting};
use crate::playtest::{Example, StartingPoint};
use crate::replay::Setup;
use crate::tui::message::{Message, Worker};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

const FEWEST_RUNS: u64 = 20;
/// More than a whole pack's review gives to each, since the tab has only one subject.
const REVIEW_RUNS: u64 = 2 * Review::RUNS;
const MOST_RUNS: u64 = 10_000;
const MOST_RUNS_PER_POINT: u64 = 2_500;
/// Looking closer at all the values takes about this many times as long as the first figures.
const VALUES_EFFORT: u64 = 10;
/// No round is begun after this long.
const PATIENCE: Duration = Duration::from_millis(400);

/// An encounter or a campaign, in a pack with its settings.
#[derive(Clone)]
pub struct Version {
    pub pack: Arc<Pack>,
    pub id: String,
}

impl Version {
    pub fn of(setup: &Setup) -> Self {
        Self { pack: setup.pack.clone(), id: setup.campaign.id.clone() }
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pack, &other.pack) && self.id == other.id
    }

    pub fn with(&self, settings: &[Setting]) -> Result<Self, PackError> {
        Ok(Self { pack: self.pack.with(settings, Some(&self.id))?.into(), id: self.id.clone() })
    }

    fn campaign(&self) -> Result<Arc<Campaign>, PackError> {
        self.pack.campaign(Some(&self.id)).map(Arc::new)
    }

    pub fn setup(&self, seed: u64) -> Result<Setup, PackError> {
        Setup::new((*self.pack).clone(), Some(&self.id), seed)
    }
}

pub enum LabNews {
    Review(Box<Review>),
    /// The review has all of its findings.
    Reviewed,
    Change(Box<(Trial, Trial)>),
    Values(Vec<Worth>),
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
    let work = move |control: Control, send: &dyn Fn(Message)| {
        let send = |news| send(Message::Lab(control.clone(), news));
        if let Err(error) = work(Batch { player, control: control.clone(), ..Batch::of(0) }, &send)
        {
            send(LabNews::Failed(error.brief()));
        }
    };
    Worker::start(outbox, Box::new(work))
}

/// Does some work with ever more runs while there is time.
fn grow(
    batch: &Batch,
    most: u64,
    patience: Duration,
    work: impl Fn(Batch) -> Result<(), LabError>,
) -> Result<(), LabError> {
    let (started, mut runs) = (Instant::now(), 0);
    while runs < most && started.elapsed() < patience && !batch.control.is_stopped() {
        runs = (4 * runs).clamp(FEWEST_RUNS, most);
        work(batch.with_runs(runs))?;
    }
    Ok(())
}

pub fn survey(Version { pack, id }: Version, player: Player, outbox: &Sender<Message>) -> Worker {
    start(player, outbox, move |batch, send| {
        let started = Instant::now();
        send(LabNews::Values(Worth::list(&pack, &id)?));
        let show = |review: &Review| send(LabNews::Review(review.clone().into()));
        let review = batch.with_runs(REVIEW_RUNS).review_within(&pack, &id, PATIENCE, show)?;
        log::info!(target: "lab", "{} runs, player {}, reviewed in {:.0?}", review.runs, player.policy, started.elapsed());
        send(LabNews::Reviewed);

        // A review leaves a value alone once it is known to be no finding, which is too soon to rank it.
        let mut values = review.values;
        send(LabNews::Values(values.clone()));
        let runs =
            (review.runs * VALUES_EFFORT / (2 * values.len()).max(1) as u64).min(review.runs);
        let listed = values.clone();
        batch.with_runs(runs).worth(&pack, &id, &listed, |position, direction, trial| {
            let own = &mut values[position].trials[direction];
            *own = own.take().filter(|own| own.runs >= trial.runs).or(Some(trial));
        })?;
        Worth::rank(&mut values);
        send(LabNews::Values(values));
        send(LabNews::Done);
        Ok(())
    })
}

pub fn change(before: Version, after: Version, player: Player, outbox: &Sender<Message>) -> Worker {
    start(player, outbox, move |batch, send| {
        // An earlier version that cannot be played leaves nothing to compare with.
        let (Ok(before), after) = (before.campaign(), [after.campaign()?]) else { return Ok(()) };
        let compare = |batch: Batch| {
            let (before, mut after) = batch.compare(&before, &after)?;
            send(LabNews::Change((before, after.remove(0)).into()));
            Ok(())
        };
        grow(&batch, MOST_RUNS, PATIENCE, compare)
    })
}

pub fn sweep(
    version: Version,
    variation: Variation,
    player: Player,
    outbox: &Sender<Message>,
) -> Worker {
    start(player, outbox, move |batch, send| {
        let Version { pack, id } = &version;
        send(LabNews::Reading(pack.reading(&variation.knob, id)?));
        let sweep = |batch: Batch| {
            let point = |row: SweepRow| send(LabNews::Point(row.into()));
            batch.sweep(pack, id, std::slice::from_ref(&variation), point).map(drop)
        };
        grow(&batch, MOST_RUNS_PER_POINT, 4 * PATIENCE, sweep)
    })
}

/// Plays a fight to its sighting or, given an earlier version's setup, to where it parts from that.
pub fn example(
    setup: Setup,
    example: ExampleFight,
    earlier: Option<Setup>,
    player: Player,
    outbox: &Sender<Message>,
) -> Worker {
    start(player, outbox, move |batch, send| {
        let moment = match earlier {
            Some(earlier) => StartingPoint::Parting(earlier),
            None => StartingPoint::of(&example.at, example.stage, &setup.campaign)
                .map_err(LabError::Request)?,
        };
        let example = Example::play(setup, player, &moment, &batch.control)
            .map_err(|error| LabError::Request(error.to_string()))?;
        send(LabNews::Example(example.into()));
        Ok(())
    })
}
