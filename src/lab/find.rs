//! Finds the seeds of fights in which given things happen.

use super::batch::Arena;
use super::{Batch, LabError};
use crate::engine::{Event, Outcome, Sink, Watch};
use crate::model::{Encounter, Scene};
use std::sync::Arc;

/// Rounds grow to this size. Only one round's finds are held beyond the limit.
const LARGEST_ROUND: u64 = 65_536;

/// The sink that notes which of some things happened.
pub struct Lookout<'a> {
    watches: &'a [Watch],
    pub seen: Vec<bool>,
}

impl<'a> Lookout<'a> {
    pub fn new(watches: &'a [Watch]) -> Self {
        Self { watches, seen: vec![false; watches.len()] }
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
            let state = || (Arena::new(encounter), Lookout::new(&sought.watches), Vec::new(), 0);
            let threads =
                self.spread(round, encounter, state, |(arena, lookout, found, played), seed| {
                    lookout.seen.fill(false);
                    let outcome = arena.play(seed, self.policy, lookout)?;
                    if sought.outcome.is_none_or(|wanted| wanted == outcome)
                        && !lookout.seen.contains(&false)
                    {
                        found.push(seed);
                    }
                    *played += 1;
                    Ok(())
                })?;
            let earlier = found.len();
            for (_, _, seeds, played) in threads {
                found.extend(seeds);
                searched += played;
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
