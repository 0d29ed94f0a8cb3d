//! The chance of victory from the middle of a fight, by rollouts that never see its real dice. In a
//! campaign it is the chance of clearing every stage that is left.

use super::spread::Finds;
use super::{Batch, LabError, Paired, Rate};
use crate::campaign::{Run, RunRollouts};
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
    pub fn new(fight: &Fight) -> Self {
        let wins: Vec<_> =
            fight.legal_actions().into_iter().map(|action| (action, Vec::new())).collect();
        Self { rates: vec![Rate::default(); wins.len()], wins, best: None }
    }

    pub fn after(&self, action: Action) -> Option<Rate> {
        let index = self.wins.iter().position(|(own, _)| *own == action)?;
        Some(self.rates[index]).filter(|rate| rate.runs > 0)
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.wins.iter().map(|&(action, _)| action)
    }

    /// Adds a round of rollouts for each of some actions, larger each time, toward a margin in
    /// percentage points. A round that is stopped adds nothing.
    pub fn refine(
        &mut self,
        run: &Run,
        batch: &Batch,
        actions: &[Action],
        margin: f64,
    ) -> Result<(), LabError> {
        // With many options even the first estimate is dear, so it rests on fewer rollouts.
        let first_round = (FIRST_ROUND * 16 / actions.len().max(16) as u64).max(2);
        let chosen = (0..self.wins.len()).filter(|&index| actions.contains(&self.wins[index].0));
        let jobs = chosen.flat_map(|index| {
            let (done, needed) = (self.rates[index].runs, self.rates[index].runs_for(margin));
            (done..needed.min(3 * done).max(done + first_round)).map(move |number| (index, number))
        });
        let jobs: Vec<_> = jobs.collect();
        let rollouts = || RunRollouts::new(run, SERIES, &batch.control.stop);
        let (_, Finds(won)) = batch.spread(
            0..jobs.len() as u64,
            rollouts,
            Finds::default,
            |rollouts, won, job| {
                let (index, number) = jobs[job as usize];
                let is_won = rollouts.wins(Some(self.wins[index].0), batch.player, number)?;
                won.0.extend(is_won.then_some(job));
                Ok(())
            },
        )?;
        if batch.control.is_stopped() {
            return Ok(());
        }
        for &(index, _) in &jobs {
            self.wins[index].1.push(false);
            self.rates[index].runs += 1;
        }
        for (index, number) in won.into_iter().map(|job| jobs[job as usize]) {
            self.wins[index].1[number as usize] = true;
            self.rates[index].hits += 1;
        }
        self.best = self.clear_leader();
        Ok(())
    }

    /// Two actions are compared on the rollouts that both have had.
    fn clear_leader(&self) -> Option<Action> {
        let share = |index: usize| self.rates[index].share();
        let leader = (0..self.rates.len()).max_by(|&a, &b| share(a).total_cmp(&share(b)))?;
        let (action, own) = &self.wins[leader];
        let leads = |(_, other): &(Action, Vec<bool>)| {
            let only =
                |a: &[bool], b: &[bool]| a.iter().zip(b).filter(|&(&a, &b)| a && !b).count() as u64;
            let lead = Paired {
                gained: only(own, other),
                lost: only(other, own),
                runs: own.len().min(other.len()) as u64,
                is_exact: false,
            };
            lead.gained >= 10 && lead.points() > CLEAR_LEAD * lead.margin()
        };
        let mut rivals = self.wins.iter().filter(|(rival, _)| rival != action).peekable();
        (rivals.peek().is_some() && rivals.all(leads)).then_some(*action)
    }
}

/// The chance of victory if the batch's player plays on from here, over `batch.runs` rollouts.
pub fn odds_from(run: &Run, batch: &Batch) -> Result<Rate, LabError> {
    let rollouts = || RunRollouts::new(run, SERIES, &batch.control.stop);
    let (runs, hits) =
        batch.spread(0..batch.runs, rollouts, u64::default, |rollouts, hits, number| {
            *hits += u64::from(rollouts.wins(None, batch.player, number)?);
            Ok(())
        })?;
    Ok(Rate { hits, runs })
}
