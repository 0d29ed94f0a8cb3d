//! Finds the seeds of fights in which given things happen.

use super::batch::{Arena, Played};
use super::spread::Finds;
use super::{Batch, LabError};
use crate::ai::Halt;
use crate::engine::{Event, Outcome, Sink, Watch};
use crate::model::{Encounter, Scene};
use std::sync::Arc;

/// Rounds grow to this size. Only one round's finds are held beyond the limit.
const LARGEST_ROUND: u64 = 65_536;

/// Notes which of some things happen in a fight.
pub struct Sightings<'a> {
    watches: &'a [Watch],
    /// For each watch, whether it saw its thing in the latest fight.
    pub seen: Vec<bool>,
}

impl<'a> Sightings<'a> {
    pub fn new(watches: &'a [Watch]) -> Self {
        Self { watches, seen: vec![false; watches.len()] }
    }

    pub fn play(&mut self, arena: &mut Arena, seed: u64) -> Result<Played, Halt> {
        self.seen.fill(false);
        arena.play(seed, self)
    }
}

impl Sink for Sightings<'_> {
    type Terms = ();

    #[inline(always)]
    fn emit(&mut self, scene: &Scene, event: Event<()>) {
        for (watch, seen) in self.watches.iter().zip(&mut self.seen) {
            *seen |= watch.sees(scene, &event);
        }
    }
}

pub struct Criteria {
    pub outcome: Option<Outcome>,
    pub watches: Vec<Watch>,
    pub limit: usize,
}

impl Batch {
    /// The first seeds that match, and how many fights it took to find them.
    pub fn find(
        &self,
        encounter: &Arc<Encounter>,
        criteria: &Criteria,
    ) -> Result<(Vec<u64>, u64), LabError> {
        let (seeds, mut found, mut searched) = (self.seeds()?, Vec::new(), 0);
        self.control.plan(self.runs);
        while searched < self.runs && !self.control.is_stopped() {
            let start = seeds.start + searched;
            let round = start..seeds.end.min(start + searched.clamp(64, LARGEST_ROUND));
            let workspace = || (self.arena(encounter), Sightings::new(&criteria.watches));
            let (played, Finds(more)) = self.spread(
                round,
                workspace,
                Finds::default,
                |(arena, sightings), found, seed| {
                    let outcome = sightings.play(arena, seed)?.outcome;
                    let matches = criteria.outcome.is_none_or(|wanted| wanted == outcome)
                        && !sightings.seen.contains(&false);
                    found.0.extend(matches.then_some(seed));
                    Ok(())
                },
            )?;
            found.extend(more);
            searched += played;
            if let Some(&last) = found.get(criteria.limit - 1) {
                found.truncate(criteria.limit);
                return Ok((found, last + 1 - seeds.start));
            }
        }
        Ok((found, searched))
    }
}
