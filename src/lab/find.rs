//! Finds the seeds of fights in which given things happen.

use super::batch::Arena;
use super::{Batch, LabError};
use crate::ai::Halt;
use crate::ai::Player;
use crate::engine::{Event, Outcome, Sink, Watch};
use crate::model::{Encounter, Scene};
use std::sync::Arc;

/// Rounds grow to this size. Only one round's finds are held beyond the limit.
const LARGEST_ROUND: u64 = 65_536;

/// Plays fights, and notes which of some things happened in the latest.
pub struct Scout<'a> {
    pub arena: Arena,
    lookout: Lookout<'a>,
    pub played: u64,
}

struct Lookout<'a> {
    watches: &'a [Watch],
    seen: Vec<bool>,
}

impl<'a> Scout<'a> {
    pub fn new(encounter: &Arc<Encounter>, watches: &'a [Watch]) -> Self {
        Self {
            arena: Arena::new(encounter),
            lookout: Lookout { watches, seen: vec![false; watches.len()] },
            played: 0,
        }
    }

    pub fn play(&mut self, seed: u64, player: Player) -> Result<Outcome, Halt> {
        self.lookout.seen.fill(false);
        self.played += 1;
        self.arena.play(seed, player, &mut self.lookout)
    }

    pub fn seen(&self) -> &[bool] {
        &self.lookout.seen
    }
}

impl Sink for Lookout<'_> {
    type Terms = ();

    #[inline(always)]
    fn emit(&mut self, scene: &Scene, event: Event<()>) {
        for (watch, seen) in self.watches.iter().zip(&mut self.seen) {
            *seen |= watch.sees(scene, &event);
        }
    }
}

pub struct Sought {
    pub outcome: Option<Outcome>,
    pub watches: Vec<Watch>,
    pub limit: usize,
}

impl Batch {
    /// The first seeds that match, and how many fights it took to find them.
    pub fn find(
        &self,
        encounter: &Arc<Encounter>,
        sought: &Sought,
    ) -> Result<(Vec<u64>, u64), LabError> {
        let (seeds, mut found, mut searched) = (self.seeds()?, Vec::new(), 0);
        self.control.plan(self.runs);
        while searched < self.runs && !self.control.is_stopped() {
            let start = seeds.start + searched;
            let round = start..seeds.end.min(start + searched.clamp(64, LARGEST_ROUND));
            let state = || (Scout::new(encounter, &sought.watches), Vec::new());
            let threads = self.spread(round, encounter, state, |(scout, found), seed| {
                let outcome = scout.play(seed, self.player)?;
                if sought.outcome.is_none_or(|wanted| wanted == outcome)
                    && !scout.seen().contains(&false)
                {
                    found.push(seed);
                }

                Ok(())
            })?;
            let earlier = found.len();
            for (scout, seeds) in threads {
                found.extend(seeds);
                searched += scout.played;
            }
            found[earlier..].sort_unstable();
            if let Some(&last) = found.get(sought.limit - 1) {
                found.truncate(sought.limit);
                return Ok((found, last + 1 - seeds.start));
            }
        }
        Ok((found, searched))
    }
}
