//! Finds the seeds of fights in which given things happen.

use super::batch::Observer;
use super::spread::Finds;
use super::{Batch, LabError};
use crate::campaign::Campaign;
use crate::engine::{AnySink, Event, Outcome, Query, Sink, Watch};
use crate::model::Scene;
use std::sync::Arc;

/// Rounds grow to this size. Only one round's finds are held beyond the limit.
const LARGEST_ROUND: u64 = 65_536;

/// One query's watch for each stage in which it names anything.
pub struct Watches(Vec<Option<Watch>>);

impl Watches {
    pub fn new(query: &Query, campaign: &Campaign) -> Result<Self, String> {
        let watches: Vec<_> =
            campaign.stages.iter().map(|stage| Watch::new(query, &stage.encounter).ok()).collect();
        if watches.iter().all(Option::is_none) {
            return Err(query.unknown_in(campaign.encounters().map(|own| &**own)));
        }
        Ok(Self(watches))
    }

    pub fn in_stage(&self, position: usize) -> Option<Watch> {
        self.0[position]
    }
}

/// Notes which of some things happen in a run.
pub struct EventWatcher<'a> {
    watches: &'a [Watches],
    /// Those of the present stage, each with its position.
    active: Vec<(usize, Watch)>,
    /// For each query, whether its thing happened in the latest run.
    pub seen: Vec<bool>,
}

impl<'a> EventWatcher<'a> {
    pub fn new(watches: &'a [Watches]) -> Self {
        Self { watches, active: Vec::new(), seen: vec![false; watches.len()] }
    }
}

impl Observer for EventWatcher<'_> {
    type Sink<'a>
        = AnySink<'a, ()>
    where
        Self: 'a;

    fn enter(&mut self, _: u64, stage: usize, _: &Scene) -> Self::Sink<'_> {
        if stage == 0 {
            self.seen.fill(false);
        }
        self.active.clear();
        self.active.extend(
            self.watches.iter().enumerate().filter_map(|(index, own)| Some((index, own.0[stage]?))),
        );
        AnySink::new(self)
    }
}

impl Sink for EventWatcher<'_> {
    type Terms = ();

    fn emit(&mut self, scene: &Scene, event: Event<()>) {
        for (index, watch) in &self.active {
            if watch.sees(scene, &event) {
                self.seen[*index] = true;
            }
        }
    }
}

pub struct Criteria {
    pub outcome: Option<Outcome>,
    pub watches: Vec<Watches>,
    pub limit: usize,
}

impl Batch {
    /// The first seeds that match, and how many fights it took to find them.
    pub fn find(
        &self,
        campaign: &Arc<Campaign>,
        criteria: &Criteria,
    ) -> Result<(Vec<u64>, u64), LabError> {
        let (seeds, mut found, mut searched) = (self.seeds()?, Vec::new(), 0);
        self.control.plan(self.runs);
        while searched < self.runs && !self.control.is_stopped() {
            let start = seeds.start + searched;
            let round = start..seeds.end.min(start + searched.clamp(64, LARGEST_ROUND));
            let workspace = || (self.runner(campaign), EventWatcher::new(&criteria.watches));
            let (played, Finds(more)) =
                self.spread(round, workspace, Finds::default, |(runner, watcher), found, seed| {
                    let outcome = runner.play(seed, watcher)?.outcome;
                    let matches = criteria.outcome.is_none_or(|wanted| wanted == outcome)
                        && !watcher.seen.contains(&false);
                    found.0.extend(matches.then_some(seed));
                    Ok(())
                })?;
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
