//! The chance of victory from the middle of a fight, by rollouts that never see its real dice.

use super::spread::Finds;
use super::{Batch, LabError, Paired, Rate};
use crate::ai::rollout::Rollouts;
use crate::engine::Fight;
use crate::model::Action;

/// One series for every fight and moment, so that neighbouring estimates share their noise.
const SERIES: u64 = 0;
const FIRST_ROUND: u64 = 32;
/// A lead must be this many margins wide, since many options are compared again and again.
const CLEAR_LEAD: f64 = 1.4;

/// The chance of victory after each of some actions, if the batch's player plays on from there.
#[derive(Clone, Debug, Default)]
pub struct MenuOdds {
    /// For each action, whether each rollout was won.
    wins: Vec<(Action, Vec<bool>)>,
    rates: Vec<Rate>,
    /// The best action, when its lead is beyond the noise.
    pub best: Option<Action>,
}

impl MenuOdds {
    /// In percentage points.
    pub const WANTED_MARGIN: f64 = 1.0;

    pub fn new(fight: &Fight) -> Self {
        let wins: Vec<_> =
            fight.legal_actions().into_iter().map(|action| (action, Vec::new())).collect();
        Self { rates: vec![Rate::default(); wins.len()], wins, best: None }
    }

    pub fn after(&self, action: Action) -> Option<Rate> {
        let index = self.wins.iter().position(|(own, _)| *own == action)?;
        Some(self.rates[index]).filter(|rate| rate.runs > 0)
    }

    /// The widest margin of any action.
    pub fn margin(&self) -> f64 {
        self.rates.iter().map(|rate| rate.margin()).fold(0.0, f64::max)
    }

    /// Adds a round of rollouts, larger each time. A round that is stopped adds nothing.
    pub fn refine(&mut self, fight: &Fight, batch: &Batch) -> Result<(), LabError> {
        let (done, options) =
            (self.rates.first().map_or(0, |rate| rate.runs), self.wins.len() as u64);
        let needed =
            self.rates.iter().map(|rate| rate.runs_for(Self::WANTED_MARGIN)).max().unwrap_or(0);
        // With many options even the first estimate is dear, so it rests on fewer rollouts.
        let first_round = (FIRST_ROUND * 16 / options.max(16)).max(2);
        let runs = needed.min(3 * done).max(done + first_round);
        let rollouts = || Rollouts::new(fight, SERIES, &batch.control.stop);
        let jobs = done * options..runs * options;
        let (_, Finds(won)) =
            batch.spread(jobs, rollouts, Finds::default, |rollouts, won, job| {
                let action = self.wins[(job % options) as usize].0;
                won.0.extend(
                    rollouts.wins(Some(action), batch.player, job / options)?.then_some(job),
                );
                Ok(())
            })?;
        if batch.control.is_stopped() {
            return Ok(());
        }
        self.wins.iter_mut().for_each(|(_, wins)| wins.resize(runs as usize, false));
        self.rates.iter_mut().for_each(|rate| rate.runs = runs);
        for job in won {
            self.wins[(job % options) as usize].1[(job / options) as usize] = true;
            self.rates[(job % options) as usize].hits += 1;
        }
        self.best = self.clear_leader();
        Ok(())
    }

    fn clear_leader(&self) -> Option<Action> {
        let leader = (0..self.rates.len()).max_by_key(|&index| self.rates[index].hits)?;
        let (action, own) = &self.wins[leader];
        let leads = |(_, other): &(Action, Vec<bool>)| {
            let only =
                |a: &[bool], b: &[bool]| a.iter().zip(b).filter(|&(&a, &b)| a && !b).count() as u64;
            let lead = Paired {
                gained: only(own, other),
                lost: only(other, own),
                runs: own.len() as u64,
                is_exact: false,
            };
            lead.gained >= 10 && lead.points() > CLEAR_LEAD * lead.margin()
        };
        let mut rivals = self.wins.iter().filter(|(rival, _)| rival != action).peekable();
        (rivals.peek().is_some() && rivals.all(leads)).then_some(*action)
    }
}

/// The chance of victory if the batch's player plays on from here, over `batch.runs` rollouts.
pub fn odds_from(fight: &Fight, batch: &Batch) -> Result<Rate, LabError> {
    let rollouts = || Rollouts::new(fight, SERIES, &batch.control.stop);
    let (runs, hits) =
        batch.spread(0..batch.runs, rollouts, u64::default, |rollouts, hits, number| {
            *hits += u64::from(rollouts.wins(None, batch.player, number)?);
            Ok(())
        })?;
    Ok(Rate { hits, runs })
}
