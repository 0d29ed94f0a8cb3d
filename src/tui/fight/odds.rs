//! Keeps the live odds coming: for each action of the menu, and for the fight's past.

use crate::engine::Fight;
use crate::lab::{Batch, Control, LabError, MenuOdds, Rate, odds_from};
use crate::playtest::Playtest;
use crate::replay::Recording;
use crate::tui::message::{Message, Worker};
use std::collections::HashMap;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

/// A long fight's course is sampled at no more moments than this.
const SAMPLES: usize = 128;
const ROLLOUTS_PER_SAMPLE: u64 = 2_000;
/// A sample starts with this many, which show how many more there is time for.
const TRIAL_ROLLOUTS: u64 = 16;
/// The past is filled in once the menu's odds are this good, in percentage points.
const ROUGH_MARGIN: f64 = 5.0;
/// A huge fight settles for wider margins, so that the sandbox does come to rest.
const PATIENCE: Duration = Duration::from_secs(4);
const SWINGS: usize = 5;

/// Each is about the moment with the given stamp.
pub enum OddsNews {
    Menu(u64, MenuOdds),
    Moment(u64, Rate),
    Failed(u64, String),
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
    moments: HashMap<u64, Rate>,
    /// The stamp of the start of the recording that `moments` is about.
    origin: Option<u64>,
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

    pub fn hear(&mut self, news: OddsNews) {
        match news {
            OddsNews::Menu(stamp, menu) if Some(stamp) == self.stamp => self.menu = menu,
            OddsNews::Failed(stamp, failure) if Some(stamp) == self.stamp => {
                self.failure = Some(failure)
            }
            OddsNews::Moment(stamp, rate) => {
                let known = self.moments.entry(stamp).or_default();
                *known = std::cmp::max_by_key(*known, rate, |rate| rate.runs);
            }
            OddsNews::Menu(..) | OddsNews::Failed(..) => {}
        }
    }

    /// Starts over when the moment on screen is another.
    pub fn follow(&mut self, playtest: &Playtest, outbox: &Sender<Message>) {
        let recording = playtest.recording();
        let Some(stamp) =
            recording.stamp(playtest.cursor()).filter(|&stamp| Some(stamp) != self.stamp)
        else {
            return;
        };
        if std::mem::replace(&mut self.origin, recording.stamp(0)) != recording.stamp(0) {
            self.moments.clear();
        }
        (self.stamp, self.menu, self.failure, self.worker) =
            (Some(stamp), MenuOdds::default(), None, None);
        let unknown =
            samples(recording).rev().filter(|&position| self.at(recording, position).is_none());
        let past = unknown
            .filter_map(|position| Some((recording.stamp(position)?, recording.fight_at(position))))
            .collect();
        let fight = playtest.fight().clone();
        self.worker = Some(Worker::start(outbox, move |control, send| {
            let send = |news| send(Message::Odds(news));
            if let Err(LabError::Fault { fault, .. }) = work(stamp, &fight, past, control, &send) {
                log::warn!(target: "odds", "in a rollout, {fault}");
                send(OddsNews::Failed(stamp, format!("No odds: in a rollout, {fault}")));
            }
        }));
    }
}

fn work(
    stamp: u64,
    fight: &Fight,
    past: Vec<(u64, Fight)>,
    control: Control,
    send: &dyn Fn(OddsNews),
) -> Result<(), LabError> {
    let (started, batch) = (Instant::now(), Batch { control, ..Batch::of(ROLLOUTS_PER_SAMPLE) });
    let mut menu = MenuOdds::new(fight);
    let mut refine_to = |margin: f64, patience: Duration| {
        while menu.margin() > margin && started.elapsed() < patience && !batch.control.is_stopped()
        {
            menu.refine(fight, &batch)?;
            // The odds from here are those of the action that the AI would take.
            fight
                .suggestion()
                .and_then(|action| menu.after(action))
                .into_iter()
                .for_each(|rate| send(OddsNews::Moment(stamp, rate)));
            send(OddsNews::Menu(stamp, menu.clone()));
        }
        Ok::<_, LabError>(())
    };
    refine_to(ROUGH_MARGIN, PATIENCE / 4)?;
    let fill = |moments: &[(u64, Fight)]| {
        for (stamp, fight) in moments {
            let (begun, mut rate) = (
                Instant::now(),
                odds_from(fight, &Batch { runs: TRIAL_ROLLOUTS, ..batch.clone() })?,
            );
            let affordable = (PATIENCE / SAMPLES as u32).div_duration_f64(begun.elapsed())
                * TRIAL_ROLLOUTS as f64;
            if affordable > 2.0 * TRIAL_ROLLOUTS as f64 {
                rate = odds_from(
                    fight,
                    &Batch { runs: (affordable as u64).min(batch.runs), ..batch.clone() },
                )?;
            }
            if batch.control.is_stopped() {
                break;
            }
            send(OddsNews::Moment(*stamp, rate));
        }
        Ok::<_, LabError>(())
    };
    // A tick's worth of the past comes before precision, and a whole replay's after.
    let (recent, older) = past.split_at(past.len().min(12));
    fill(recent)?;
    refine_to(MenuOdds::WANTED_MARGIN, PATIENCE)?;
    fill(older)?;
    log::debug!(target: "odds", "{} rollouts in {:.0?}", batch.control.jobs_done(), started.elapsed());
    Ok(())
}
