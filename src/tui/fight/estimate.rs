//! Works out the live odds in the background, the most wanted first.

use crate::ai::{self, Player, Policy};
use crate::campaign::Run;
use crate::lab::{Batch, Control, LabError, MenuOdds, Rate, odds_from};
use crate::model::Action;
use crate::playtest::Playtest;
use crate::replay::Recording;
use crate::tui::message::{Message, Worker};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// A long fight's course is sampled at no more moments than this.
pub const SAMPLES: usize = 128;
const ROLLOUTS_PER_SAMPLE: u64 = 2_000;
/// A sample starts with this many, which show how many more there is time for.
const TRIAL_ROLLOUTS: u64 = 16;
/// In percentage points: what the menu's odds come to at first, and what in the end.
const ROUGH_MARGIN: f64 = 3.0;
const WANTED_MARGIN: f64 = 1.0;
/// The odds of the moment itself have the threads to themselves for at most this long.
const HEAD_START: Duration = Duration::from_millis(150);
/// A huge fight settles for wider margins, so that the sandbox does come to rest.
const PATIENCE: Duration = Duration::from_secs(4);
/// Work on one moment ends after this long, even in the middle of its first rollouts.
const DEADLINE: Duration = Duration::from_secs(30);

/// What was found about the moment with this stamp, as this player plays on from it.
pub struct OddsNews(pub(super) u64, pub(super) Player, pub(super) OddsResult);

pub(super) enum OddsResult {
    Menu(MenuOdds),
    Moment(Rate),
    Failed(String),
    OutOfTime,
}

/// Starts on the moment on show, and then on the `past` positions.
pub fn start(
    playtest: &Playtest,
    past: Vec<usize>,
    on_show: Arc<Mutex<Vec<Action>>>,
    outbox: &Sender<Message>,
) -> Worker {
    let (recording, mut run) = (playtest.recording().clone(), playtest.run().clone());
    let (stamp, player) = (playtest.stamp().unwrap_or_default(), playtest.player());
    // An action opens its stage first. If that faults, so do the rollouts, which report it.
    _ = run.open(&mut ());
    let work = move |control, send: &dyn Fn(Message)| {
        let send = |stamp, finding| send(Message::Odds(OddsNews(stamp, player, finding)));
        let batch = Batch { control, player, ..Batch::of(ROLLOUTS_PER_SAMPLE) };
        let started = Instant::now();
        let job = LiveEstimate { stamp, run, recording, batch, on_show, started, send: &send };
        match within_deadline(&job.batch.control, || job.work(&past)) {
            Some(Err(LabError::Fault { fault, .. })) => {
                log::warn!(target: "odds", "in a rollout, {fault}");
                send(stamp, OddsResult::Failed(format!("No odds: in a rollout, {fault}")));
            }
            Some(_) => {}
            None => send(stamp, OddsResult::OutOfTime),
        }
    };
    Worker::start(outbox, Box::new(work))
}

/// Does some work, and stops it at the deadline. Returns `None` if it came to that.
fn within_deadline<T>(control: &Control, work: impl FnOnce() -> T) -> Option<T> {
    let ((working, ended), control) = (mpsc::channel::<()>(), control.clone());
    let timer = std::thread::spawn(move || {
        let is_late = ended.recv_timeout(DEADLINE) == Err(RecvTimeoutError::Timeout);
        is_late.then(|| control.cancel())
    });
    let result = work();
    drop(working);
    matches!(timer.join(), Ok(None)).then_some(result)
}

/// The work on one moment's odds.
struct LiveEstimate<'a> {
    stamp: u64,
    run: Run,
    recording: Recording,
    batch: Batch,
    on_show: Arc<Mutex<Vec<Action>>>,
    started: Instant,
    send: &'a dyn Fn(u64, OddsResult),
}

impl LiveEstimate<'_> {
    /// `past` has the positions whose odds are not known yet, the latest first.
    fn work(&self, past: &[usize]) -> Result<(), LabError> {
        // The odds from here are those of the action that comes next, where that is plain.
        let Batch { player, ref control, .. } = self.batch;
        let is_plain = player.policy.is_quick() && player.policy != Policy::Random;
        let next = (is_plain && self.run.fight.outcome().is_none())
            .then(|| ai::decide(&self.run.fight, player, &control.stop));
        let next = next.and_then(Result::ok).map(|(action, _)| action);
        if next.is_none() {
            self.sample(self.stamp, &self.run, PATIENCE / 4)?;
        }
        let mut menu = MenuOdds::new(&self.run.fight);
        // A tick's worth of the past comes before precision, and a whole replay's after.
        let (recent, older) = past.split_at(past.len().min(12));
        let on_show = || self.on_show.lock().map(|actions| actions.clone()).unwrap_or_default();
        let all: Vec<_> = menu.actions().collect();
        let mut refine = |actions: &dyn Fn() -> Vec<Action>, margin, patience| {
            self.refine(&mut menu, next, actions, margin, patience)
        };
        refine(&|| Vec::from_iter(next), ROUGH_MARGIN, HEAD_START)?;
        refine(&on_show, ROUGH_MARGIN, PATIENCE / 4)?;
        self.fill(recent)?;
        refine(&|| all.clone(), ROUGH_MARGIN, PATIENCE / 2)?;
        refine(&on_show, WANTED_MARGIN, PATIENCE)?;
        refine(&|| all.clone(), WANTED_MARGIN, PATIENCE)?;
        self.fill(older)?;
        log::debug!(target: "odds", "{} rollouts in {:.0?}", control.jobs_done(), self.started.elapsed());
        Ok(())
    }

    fn is_stopped(&self) -> bool {
        self.batch.control.is_stopped()
    }

    /// Brings some actions, asked for anew in each round, to a margin. Each gets its first round
    /// however late that is.
    fn refine(
        &self,
        menu: &mut MenuOdds,
        next: Option<Action>,
        actions: &dyn Fn() -> Vec<Action>,
        margin: f64,
        patience: Duration,
    ) -> Result<(), LabError> {
        while !self.is_stopped() {
            let has_time = self.started.elapsed() < patience;
            let mut lacking = actions();
            lacking.retain(|&action| {
                menu.actions().any(|own| own == action)
                    && menu.after(action).is_none_or(|rate| has_time && rate.margin() > margin)
            });
            if lacking.is_empty() {
                break;
            }
            menu.refine(&self.run, &self.batch, &lacking, margin)?;
            if let Some(rate) = next.and_then(|action| menu.after(action)) {
                (self.send)(self.stamp, OddsResult::Moment(rate));
            }
            (self.send)(self.stamp, OddsResult::Menu(menu.clone()));
        }
        Ok(())
    }

    fn fill(&self, positions: &[usize]) -> Result<(), LabError> {
        for &position in positions.iter().take_while(|_| !self.is_stopped()) {
            let stamp = self.recording.stamp(position).unwrap_or(self.stamp);
            self.sample(stamp, &self.recording.run_at(position), PATIENCE / SAMPLES as u32)?;
        }
        Ok(())
    }

    /// Finds the odds of one moment, with as many rollouts as there is time for.
    fn sample(&self, stamp: u64, run: &Run, time: Duration) -> Result<(), LabError> {
        let tell = |runs| {
            let rate = odds_from(run, &Batch { runs, ..self.batch.clone() })?;
            if !self.is_stopped() {
                (self.send)(stamp, OddsResult::Moment(rate));
            }
            Ok(())
        };
        let begun = Instant::now();
        tell(TRIAL_ROLLOUTS)?;
        let affordable = (time.div_duration_f64(begun.elapsed()) * TRIAL_ROLLOUTS as f64) as u64;
        if affordable > 2 * TRIAL_ROLLOUTS { tell(affordable.min(self.batch.runs)) } else { Ok(()) }
    }
}
