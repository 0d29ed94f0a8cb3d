//! The live odds as far as they are known: for each action of the menu, and for the fight's past.

use super::FightTab;
use super::estimate::{self, OddsNews, OddsResult, SAMPLES};
use crate::ai::Player;
use crate::lab::{MenuOdds, Rate};
use crate::model::Action;
use crate::playtest::Playtest;
use crate::replay::Recording;
use crate::tui::message::{Message, Worker};
use std::collections::HashMap;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};

/// About as many rows of the menu as a window shows.
const ROWS_ON_SHOW: usize = 14;
const SWINGS: usize = 5;

pub struct Swing {
    /// The position right after it.
    pub position: usize,
    pub from: f64,
    pub to: f64,
}

#[derive(Default)]
pub struct Odds {
    stamp: Option<u64>,
    pub(super) menu: MenuOdds,
    pub(super) failure: Option<String>,
    pub(super) has_given_up: bool,
    player: Player,
    moments: HashMap<u64, Rate>,
    /// The stamp of the start of the recording that `moments` is about.
    origin: Option<u64>,
    /// The actions around the selection, which the worker takes first.
    on_show: Arc<Mutex<Vec<Action>>>,
    worker: Option<Worker>,
}

/// Rollouts never prove that a fight is decided, so an estimate never reads as 0% or 100%.
pub fn rounded(rate: Rate, with_margin: bool) -> String {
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
        swings.sort_by_cached_key(|swing| (1e6 * (1.0 - (swing.to - swing.from).abs())) as usize);
        swings.truncate(SWINGS);
        swings
    }

    pub fn receive(&mut self, OddsNews(stamp, player, finding): OddsNews) {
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
        let (origin, stamp) = (recording.stamp(0), playtest.stamp());
        let Some(stamp) = stamp.filter(|_| (stamp, player) != (self.stamp, self.player)) else {
            return;
        };
        let is_same_fight = (origin, player) == (self.origin, self.player);
        let moments =
            if is_same_fight { std::mem::take(&mut self.moments) } else { HashMap::new() };
        let on_show = self.on_show.clone();
        *self = Self { stamp: Some(stamp), player, origin, moments, on_show, ..Self::default() };
        let unknown =
            samples(recording).rev().filter(|&position| self.at(recording, position).is_none());
        self.worker =
            Some(estimate::start(playtest, unknown.collect(), self.on_show.clone(), outbox));
    }
}
