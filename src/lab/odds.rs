//! The chance of victory from the middle of a fight, by rollouts that never see its real dice. In a
//! campaign it is the chance of clearing every stage that is left.

use super::spread::{Finds, Totals};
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
    options: Vec<OptionOdds>,
    /// The best action, when its lead is beyond the noise.
    pub best: Option<Action>,
}

#[derive(Clone, Debug)]
struct OptionOdds {
    action: Action,
    /// Whether each rollout was won.
    wins: Vec<bool>,
    rate: Rate,
}

impl MenuOdds {
    pub fn new(fight: &Fight) -> Self {
        let untried = |action| OptionOdds { action, wins: Vec::new(), rate: Rate::default() };
        Self { options: fight.legal_actions().into_iter().map(untried).collect(), best: None }
    }

    pub fn after(&self, action: Action) -> Option<Rate> {
        let own = self.options.iter().find(|own| own.action == action)?;
        Some(own.rate).filter(|rate| rate.runs > 0)
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.options.iter().map(|own| own.action)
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
        let chosen =
            self.options.iter().enumerate().filter(|(_, own)| actions.contains(&own.action));
        let jobs = chosen.flat_map(|(index, own)| {
            let (done, needed) = (own.rate.runs, own.rate.runs_for(margin));
            (done..needed.min(3 * done).max(done + first_round)).map(move |number| (index, number))
        });
        let jobs: Vec<_> = jobs.collect();
        let rollouts = || RunRollouts::new(run, SERIES, &batch.control.stop);
        let play = |rollouts: &mut RunRollouts, won: &mut Finds<bool>, job: u64| {
            let (index, number) = jobs[job as usize];
            won.0.push(rollouts.wins(Some(self.options[index].action), batch.player, number)?);
            Ok(())
        };
        let (_, Finds(won)) = batch.spread(0..jobs.len() as u64, rollouts, Finds::default, play)?;
        if batch.control.is_stopped() {
            return Ok(());
        }
        for ((index, _), is_won) in jobs.into_iter().zip(won) {
            let own = &mut self.options[index];
            own.wins.push(is_won);
            own.rate.append(Rate { hits: is_won.into(), runs: 1 });
        }
        self.best = self.clear_leader();
        Ok(())
    }

    /// Two actions are compared on the rollouts that both have had.
    fn clear_leader(&self) -> Option<Action> {
        let leader =
            self.options.iter().max_by(|a, b| a.rate.share().total_cmp(&b.rate.share()))?;
        let leads = |rival: &OptionOdds| {
            let (own, other) = (&leader.wins, &rival.wins);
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
        let mut rivals = self.options.iter().filter(|own| own.action != leader.action).peekable();
        (rivals.peek().is_some() && rivals.all(leads)).then_some(leader.action)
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
