//! Ranks the parties that can be made from some entities.

use super::spread::{Finds, Totals};
use super::{Batch, LabError, Rate, sort_by_figures};
use crate::engine::Outcome;
use crate::pack::Pack;
use serde::Serialize;

const MOST_PARTIES: usize = 20_000;
/// Every party gets this fraction of the runs, and each round three times those before it.
const FIRST_DIVISOR: u64 = 50;
/// The first round may take this many runs in all, so with few parties it is longer.
const FIRST_ROUND: u64 = 20_000;
/// This many always get all the runs.
const FINALISTS: usize = 10;

#[derive(Clone, Debug)]
pub struct Lineup {
    pub members: Vec<String>,
    pub victory: Rate,
    /// The mean percentage of its HP, which ranks parties that win as often.
    pub hp_lost: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct MemberWorth {
    pub id: String,
    /// The mean victory rate of the parties that have it, in percent.
    pub with: f64,
    /// That less the mean of those without it, in points, unless it is in every party.
    pub worth: Option<f64>,
    /// The 95% margin of `worth`.
    pub margin: f64,
}

#[derive(Clone, Debug, Default)]
pub struct Roster {
    /// The best first. Those that were dropped early come after all that outlasted them.
    pub parties: Vec<Lineup>,
    /// The best first.
    pub members: Vec<MemberWorth>,
}

/// Every way to take `size` of them, in order, or `None` if there are too many.
fn combinations<'a>(from: &[&'a str], size: usize) -> Option<Vec<Vec<&'a str>>> {
    let mut all = vec![(Vec::new(), 0)];
    for left in (0..size).rev() {
        let longer = all.iter().flat_map(|(taken, next): &(Vec<_>, usize)| {
            (*next..from.len() - left)
                .map(move |index| ([&taken[..], &[from[index]]].concat(), index + 1))
        });
        all = Some(longer.take(MOST_PARTIES + 1).collect::<Vec<_>>())
            .filter(|all| all.len() <= MOST_PARTIES)?;
    }
    Some(all.into_iter().map(|(taken, _)| taken).collect())
}

impl Batch {
    /// Plays each party of `size` of the `pool` in the place of `party`.
    pub fn roster(
        &self,
        pack: &Pack,
        id: &str,
        party: &str,
        pool: &[&str],
        size: usize,
    ) -> Result<Roster, LabError> {
        let refuse = |message: String| Err(LabError::Request(message));
        if !pack.fields_party(party, id) {
            return refuse(format!(
                "no line of `{id}` names the party `{party}`; write one as `{{ party: {party}, zone: … }}`"
            ));
        } else if size > pool.len() {
            return refuse(format!("a party of {size} cannot be made from {}", pool.join(", ")));
        }
        let Some(all) = combinations(pool, size) else {
            return refuse(format!(
                "that makes more than {MOST_PARTIES} parties; choose from fewer"
            ));
        };
        let lineup = |members: Vec<&str>| Lineup {
            members: members.into_iter().map(String::from).collect(),
            victory: Rate::default(),
            hp_lost: 0.0,
        };
        let mut parties: Vec<_> =
            all.into_iter().filter(|members| pack.can_team_up(members)).map(lineup).collect();
        if parties.is_empty() {
            return refuse("each such party would have two players".into());
        }

        let (mut left, mut done, mut members) = (parties.len(), 0, Vec::new());
        let first = (self.runs / FIRST_DIVISOR).max(FIRST_ROUND / left as u64).max(1);
        while done < self.runs && !self.control.is_stopped() {
            let runs = (3 * done).max(first).min(self.runs);
            self.between(done, runs).play_parties(pack, id, party, &mut parties[..left])?;
            // Only the first round has played all alike, without regard to their luck.
            if done == 0 {
                members = worths(pool, &parties);
            }
            sort_by_figures(&mut parties[..left], |Lineup { victory, hp_lost, .. }| {
                [-(victory.runs as f64), -(victory.hits as f64), *hp_lost]
            });
            // One that cannot be among the finalists is dropped, and so are the worse three quarters.
            let bar = parties[FINALISTS.min(left) - 1].victory.interval()[0];
            let hopeful =
                parties[..left].iter().take_while(|own| own.victory.interval()[1] >= bar).count();
            (left, done) = (hopeful.min(left / 4).max(FINALISTS.min(left)), runs);
        }
        parties.retain(|own| own.victory.runs > 0);
        Ok(Roster { parties, members })
    }

    /// Each thread takes whole parties, so that building them is shared out too.
    fn play_parties(
        &self,
        pack: &Pack,
        id: &str,
        party: &str,
        parties: &mut [Lineup],
    ) -> Result<(), LabError> {
        let alone = Self { threads: 1, control: self.control.unfollowed(), ..self.clone() };
        let play = |lineup: &Lineup| {
            let members: Vec<_> = lineup.members.iter().map(String::as_str).collect();
            let campaign = pack.with_members(party, &members)?.campaign(Some(id))?;
            let totals = alone.tally(&campaign.into())?;
            Ok::<_, LabError>((totals.outcome(Outcome::Victory), totals.hp_lost().value))
        };
        let job = |(): &mut (), results: &mut Finds<_>, index| {
            results.0.push(play(&parties[index as usize]));
            self.control.stop.check()
        };
        let (_, Finds(results)) =
            self.spread(0..parties.len() as u64, || (), Finds::default, job)?;
        for (Lineup { members, victory, hp_lost }, result) in parties.iter_mut().zip(results) {
            let (more, lost) = result.map_err(|error| {
                LabError::Request(format!(
                    "for the party {}, {}",
                    members.join(", "),
                    error.brief()
                ))
            })?;
            let runs = victory.runs + more.runs;
            *hp_lost =
                (*hp_lost * victory.runs as f64 + lost * more.runs as f64) / runs.max(1) as f64;
            victory.append(more);
        }
        Ok(())
    }
}

fn worths(pool: &[&str], parties: &[Lineup]) -> Vec<MemberWorth> {
    let worth = |&id: &&str| {
        let (mut with, mut without) = (Rate::default(), Rate::default());
        for party in parties {
            let has_it = party.members.iter().any(|member| member == id);
            let sum = if has_it { &mut with } else { &mut without };
            sum.append(party.victory);
        }
        let worth = (without.runs > 0).then(|| with.points() - without.points());
        (with.runs > 0).then(|| MemberWorth {
            id: id.into(),
            with: with.points(),
            worth,
            margin: worth.map_or(0.0, |_| with.margin().hypot(without.margin())),
        })
    };
    let mut members: Vec<_> = pool.iter().filter_map(worth).collect();
    sort_by_figures(&mut members, |own| [-own.with]);
    members
}
