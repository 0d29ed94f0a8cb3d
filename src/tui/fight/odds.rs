//! Keeps the live odds coming: for each action of the menu, and for the fight's past.

use super::FightTab;
use crate::ai::{self, Player, Policy};
use crate::campaign::Run;
use crate::lab::{Batch, Control, LabError, MenuOdds, Rate, odds_from};
use crate::model::Action;
use crate::playtest::Playtest;
use crate::replay::Recording;
use crate::tui::message::{Message, Worker};
use std::collections::HashMap;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// A long fight's course is sampled at no more moments than this.
const SAMPLES: usize = 128;
const ROLLOUTS_PER_SAMPLE: u64 = 2_000;
/// A sample starts with this many, which show how many more there is time for.
const TRIAL_ROLLOUTS: u64 = 16;
/// In percentage points: what the menu's odds come to at first, and what in the end.
const ROUGH_MARGIN: f64 = 3.0;
const WANTED_MARGIN: f64 = 1.0;
/// The odds of the moment itself have the threads to themselves for at most this long.
const HEAD_START: Duration = Duration::from_millis(150);
/// About as many rows of the menu as a window shows.
const ROWS_ON_SHOW: usize = 14;
/// A huge fight settles for wider margins, so that the sandbox does come to rest.
const PATIENCE: Duration = Duration::from_secs(4);
/// Work on one moment ends after this long, even in the middle of its first rollouts.
const DEADLINE: Duration = Duration::from_secs(30);
const SWINGS: usize = 5;

/// What was found about the moment with this stamp, as this player plays on from it.
pub struct OddsNews(u64, Player, OddsResult);

enum OddsResult {
    Menu(MenuOdds),
    Moment(Rate),
    Failed(String),
    OutOfTime,
}

pub struct Swing {
    /// The position right after it.
    pub position: usize,
    pub from: f64,
    pub to: f64,
}

#[derive(Default)]
pub struct Odds {
    stamp: Option<u64>,
    menu: MenuOdds,
    failure: Option<String>,
    has_given_up: bool,
    player: Player,
    moments: HashMap<u64, Rate>,
    /// The stamp of the start of the recording that `moments` is about.
    origin: Option<u64>,
    /// The actions around the selection, which the worker takes first.
    on_show: Arc<Mutex<Vec<Action>>>,
    worker: Option<Worker>,
}

/// Rollouts never prove that a fight is decided, so an estimate never reads as 0% or 100%.
pub fn estimate(rate: Rate, with_margin: bool) -> String {
    let share = crate::text::percent(rate.share().clamp(0.001, 0.999), 0);
    if with_margin { format!("{share} ±{}", rate.margin().ceil()) } else { share }
}

/// The positions whose odds are worked out. They stay the same as the fight grows.
fn samples(recording: &Recording) -> impl DoubleEndedIterator<Item = usize> + use<> {
    let end = recording.end();
    (0..end).step_by(stride(recording)).chain([end])
}

fn stride(recording: &Recording) -> usize {
    (recording.end() / SAMPLES + 1).next_power_of_two()
}

impl Odds {
    pub fn menu(&self) -> &MenuOdds {
        &self.menu
    }

    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    pub fn has_given_up(&self) -> bool {
        self.has_given_up
    }

    pub fn at(&self, recording: &Recording, position: usize) -> Option<Rate> {
        self.moments.get(&recording.stamp(position)?).copied()
    }

    /// The odds at a position, or else at the sample before it.
    pub fn near(&self, recording: &Recording, position: usize) -> Option<Rate> {
        self.at(recording, position)
            .or_else(|| self.at(recording, position - position % stride(recording)))
    }

    /// The biggest first.
    pub fn swings(&self, recording: &Recording) -> Vec<Swing> {
        let known: Vec<_> = samples(recording)
            .filter_map(|position| Some((position, self.at(recording, position)?)))
            .collect();
        let is_real = |pair: &&[(usize, Rate)]| {
            (pair[0].1.points() - pair[1].1.points()).abs()
                > pair[0].1.margin() + pair[1].1.margin()
        };
        let swing = |pair: &[(usize, Rate)]| Swing {
            position: pair[1].0,
            from: pair[0].1.share(),
            to: pair[1].1.share(),
        };
        let mut swings: Vec<_> = known.windows(2).filter(is_real).map(swing).collect();
        swings.sort_by(|a, b| (b.to - b.from).abs().total_cmp(&(a.to - a.from).abs()));
        swings.truncate(SWINGS);
        swings
    }

    pub fn hear(&mut self, OddsNews(stamp, player, finding): OddsNews) {
        match finding {
            _ if player != self.player => {}
            OddsResult::Moment(rate) => {
                let known = self.moments.entry(stamp).or_default();
                *known = std::cmp::max_by_key(*known, rate, |rate| rate.runs);
            }
            _ if Some(stamp) != self.stamp => {}
            OddsResult::Menu(menu) => self.menu = menu,
            OddsResult::Failed(failure) => self.failure = Some(failure),
            OddsResult::OutOfTime => self.has_given_up = true,
        }
    }

    /// Starts over when the moment on screen, or the player, is another.
    pub fn follow(&mut self, playtest: &Playtest, tab: &FightTab, outbox: &Sender<Message>) {
        if let Ok(mut on_show) = self.on_show.lock() {
            *on_show = tab.menu.nearest_actions().take(ROWS_ON_SHOW).collect();
        }
        let (recording, player) = (playtest.recording(), playtest.player());
        let (origin, stamp) = (recording.stamp(0), recording.stamp(playtest.cursor()));
        let Some(stamp) = stamp.filter(|_| (stamp, player) != (self.stamp, self.player)) else {
            return;
        };
        let is_same_fight = (origin, player) == (self.origin, self.player);
        let moments =
            if is_same_fight { std::mem::take(&mut self.moments) } else { HashMap::new() };
        let on_show = self.on_show.clone();
        *self = Self {
            stamp: Some(stamp),
            player,
            origin,
            moments,
            on_show: on_show.clone(),
            ..Self::default()
        };
        let unknown =
            samples(recording).rev().filter(|&position| self.at(recording, position).is_none());
        let past: Vec<_> = unknown.collect();
        let (recording, mut run) = (recording.clone(), playtest.run().clone());
        // An action opens its stage first. If that faults, so do the rollouts, which report it.
        _ = run.open(&mut ());
        self.worker = Some(Worker::start(outbox, move |control, send| {
            let send = |stamp, finding| send(Message::Odds(OddsNews(stamp, player, finding)));
            let batch = Batch { control, player, ..Batch::of(ROLLOUTS_PER_SAMPLE) };
            let job = LiveEstimate {
                stamp,
                run,
                recording,
                batch,
                on_show,
                started: Instant::now(),
                send: &send,
            };
            match within_deadline(&job.batch.control, || job.work(&past)) {
                Some(Err(LabError::Fault { fault, .. })) => {
                    log::warn!(target: "odds", "in a rollout, {fault}");
                    send(stamp, OddsResult::Failed(format!("No odds: in a rollout, {fault}")));
                }
                Some(_) => {}
                None => send(stamp, OddsResult::OutOfTime),
            }
        }));
    }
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
