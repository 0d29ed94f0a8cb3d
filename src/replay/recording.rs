//! A fight from its start, with quick access to every moment of it.

use super::{Header, Input, PlayError, Setup, Step};
use crate::ai::Player;
use crate::engine::Fight;
use crate::narrate::Entry;
use std::sync::atomic::{AtomicU64, Ordering};

/// A seek repeats at most this many steps.
const CHECKPOINT_EVERY: usize = 64;

/// A *position* is a number of steps: 0 is the start, and `end()` is the latest moment.
#[derive(Clone, Debug)]
pub struct Recording {
    pub setup: Setup,
    /// The version of the earliest AI whose choices it holds.
    pub ai: u32,
    steps: Vec<Step>,
    checkpoints: Vec<Fight>,
    stamps: Vec<u64>,
    latest: Fight,
}

impl Recording {
    pub fn new(setup: Setup) -> Self {
        let latest = setup.fight();
        Self {
            setup,
            ai: crate::ai::VERSION,
            steps: Vec::new(),
            checkpoints: vec![latest.clone()],
            stamps: vec![fresh_stamp()],
            latest,
        }
    }

    pub fn header(&self) -> Header {
        Header { ai: self.ai, ..Header::of(&self.setup) }
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn end(&self) -> usize {
        self.steps.len()
    }

    pub fn latest(&self) -> &Fight {
        &self.latest
    }

    /// A number that no other moment of any recording has, by which to remember things about it.
    pub fn stamp(&self, position: usize) -> Option<u64> {
        self.stamps.get(position).copied()
    }

    pub fn fight_at(&self, position: usize) -> Fight {
        let checkpoint = position / CHECKPOINT_EVERY;
        let mut fight = self.checkpoints[checkpoint].clone();
        self.steps[checkpoint * CHECKPOINT_EVERY..position]
            .iter()
            .for_each(|step| step.repeat(&mut fight));
        fight
    }

    /// Every entry before a position, the latest first.
    pub fn history(&self, position: usize) -> impl Iterator<Item = &Entry> + Clone {
        self.steps[..position].iter().flat_map(|step| &step.entries).rev()
    }

    /// The position at which a tick starts, or else the end.
    pub fn start_of_tick(&self, tick: u32) -> usize {
        self.steps.partition_point(|step| step.tick < tick)
    }

    pub fn play(&mut self, input: Input) -> Result<(), PlayError> {
        let step = Step::play(&mut self.latest, input)?;
        self.keep(step);
        Ok(())
    }

    /// Plays by the AI and the player until the fight ends or `stop` holds.
    pub fn play_until(
        &mut self,
        player: Player,
        stop: impl Fn(&Fight) -> bool,
    ) -> Result<(), PlayError> {
        while self.latest.outcome().is_none() && !stop(&self.latest) {
            self.play(Input::auto(&self.latest, player)?)?;
        }
        Ok(())
    }

    /// Adds a step that was played from the latest moment.
    pub fn push(&mut self, step: Step) {
        step.repeat(&mut self.latest);
        self.keep(step);
    }

    pub fn truncate(&mut self, position: usize) {
        if position < self.end() {
            self.latest = self.fight_at(position);
            self.steps.truncate(position);
            self.stamps.truncate(position + 1);
            self.checkpoints.truncate(position / CHECKPOINT_EVERY + 1);
        }
    }

    fn keep(&mut self, step: Step) {
        self.steps.push(step);
        self.stamps.push(fresh_stamp());
        if self.steps.len().is_multiple_of(CHECKPOINT_EVERY) {
            self.checkpoints.push(self.latest.clone());
        }
    }
}

fn fresh_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
