//! When a figure is a finding, and the findings about lengths and about players.

use super::losses::Ending;
use super::notes::{Notes, STALL_TICKS};
use super::{Finding, FindingKind, PlayerRow, Review, Reviewer};
use crate::engine::{EventKind, Outcome};

use crate::lab::players::is_careless;
use crate::lab::spread::Finds;
use crate::lab::stats::Sample;
use crate::lab::{ExampleFight, LabError, Paired, RARE, Rate, quick_policies, sort_by_figures};
use crate::model::Policy;
use crate::text::percent;
use enum_map::EnumMap;

/// The chance that one kind of question gives a finding by luck alone, over all that is asked.
const FALSE_ALARM: f64 = 0.01;
/// Skill that adds fewer points of victory than this does not matter.
const SKILL_POINTS: f64 = 5.0;
/// From this victory rate up, skill can only show in what a fight costs.
const EASY: f64 = 95.0;
/// It does if it saves this percentage of the party's HP.
const SKILL_HP: f64 = 2.0;

/// How many standard errors a figure must clear, given how many are looked at.
#[derive(Clone, Copy)]
pub struct Strictness(f64);

impl Strictness {
    /// A tail beyond z is below e^(-z²/2), and the chance of an alarm is shared out evenly.
    pub fn among(comparisons: usize) -> Self {
        Self((2.0 * (comparisons.max(1) as f64 / FALSE_ALARM).ln()).sqrt())
    }

    /// The least and the most that a difference can be.
    pub fn bounds(self, change: Paired) -> [f64; 2] {
        change.interval_at(self.0)
    }

    /// The least that its size can be.
    pub fn least(self, change: Paired) -> f64 {
        let [low, high] = self.bounds(change);
        low.max(-high).max(0.0)
    }

    fn is_common(self, rate: Rate) -> bool {
        rate.interval_at(self.0)[0] > RARE
    }
}

/// The change from one list of seeds won to another, over the first seeds.
fn paired(from: &Finds, to: &Finds, end: u64, runs: u64) -> Paired {
    let only = |own: &Finds, other: &Finds| {
        own.0.iter().filter(|&seed| *seed < end && other.0.binary_search(seed).is_err()).count()
            as u64
    };
    Paired { gained: only(to, from), lost: only(from, to), runs, is_exact: false }
}

impl Reviewer<'_> {
    pub(super) fn long_and_short_fights(&self, notes: &Notes) -> Vec<Finding> {
        let (strictness, unit, rate) =
            (Strictness::among(2), self.unit(), |hits| notes.totals.rate(hits));
        let finding = |kind, rate: Rate, text: String, example: Option<ExampleFight>| {
            let example = example.filter(|_| strictness.is_common(rate))?;
            let subject = self.campaign.stages[example.stage?].encounter.id.clone();
            let place = if self.campaign.is_lone() {
                String::new()
            } else {
                format!(" It happens in {subject}.")
            };
            Some(Finding {
                kind,
                subject,
                text: format!("{rate} of {unit}s {text}{place}"),
                figure: rate.points(),
                example,
            })
        };
        let (limit, stalls) = (notes.at_limit, notes.stalled);
        let (text, commoner) = match (limit.count(), stalls.count()) {
            (_, 0) => ("reach the tick limit undecided.".into(), limit),
            (0, _) => (format!("stall, with nobody hurt for {STALL_TICKS} ticks or more."), stalls),
            (a, b) => (
                format!(
                    "reach the tick limit undecided, or stall for {STALL_TICKS} ticks or more."
                ),
                if a < b { stalls } else { limit },
            ),
        };
        let (text, example) = match self.getaway(notes, commoner.count()) {
            Some((cause, example)) => (format!("{text} {cause}"), Some(example)),
            None => (text, commoner.example(EventKind::FightEnd, None)),
        };
        let stalemate =
            finding(FindingKind::Stalemate, rate(limit.count() + stalls.count()), text, example);
        let whom = self.playing().replace("the whole party", "anyone in the party");
        let text = format!("are lost before {whom} has had two turns.");
        let sudden = finding(
            FindingKind::SuddenDeath,
            rate(notes.sudden.count()),
            text,
            notes.sudden.example(EventKind::FightEnd, None),
        );
        stalemate.into_iter().chain(sudden).collect()
    }

    /// The cause in words and an example, if a quarry's escape explains most of so many stalemates.
    fn getaway(&self, notes: &Notes, stalemates: u64) -> Option<(String, ExampleFight)> {
        self.campaign.fights().find_map(|(stage, encounter)| {
            let mut endings = notes.stages[stage].endings.iter();
            let (quarry, cases) = endings.find_map(|(ending, losses)| match *ending {
                Ending::GetsAway(who) if 2 * losses.cases.count() > stalemates => {
                    Some((&encounter[who], losses.cases))
                }
                _ => None,
            })?;
            let cause = format!(
                "{} gets away, and then cannot be felled. Give it `forbids: [escape]`, or let an objective read `escaped(\"{}\")`.",
                quarry.name, quarry.entity
            );
            Some((cause, cases.example(EventKind::Escaped, Some(&quarry.id))?))
        })
    }

    /// Plays each other quick policy. One that runs into a fault is left out.
    pub(super) fn players(&self, notes: &Notes, review: &mut Review) -> Result<(), LabError> {
        let own = self.batch.player.policy;
        let mut wins = EnumMap::<Policy, Finds>::default();
        wins[own].0.clone_from(&notes.wins.0);
        for policy in quick_policies().filter(|&policy| policy != own) {
            let batch = self.quick().played_as(policy);
            let runner = || batch.runner(&self.campaign);
            let played = batch.spread(
                batch.seeds()?,
                runner,
                <(Finds, Sample)>::default,
                |runner, (won, hp_lost), seed| {
                    let is_won = runner.play(seed, &mut ())?.outcome == Outcome::Victory;
                    won.0.extend(is_won.then_some(seed));
                    hp_lost.add(runner.hp_lost());
                    Ok(())
                },
            );
            let Ok((runs @ 1.., (won, hp_lost))) = played else { continue };
            let (victory, hp_lost) = (Rate { hits: won.0.len() as u64, runs }, hp_lost.percent());
            review.players.push(PlayerRow {
                policy,
                victory,
                hp_lost,
                example: ExampleFight::end(batch.seed).played_as(policy),
            });
            wins[policy] = won;
        }
        sort_by_figures(&mut review.players, |row| [f64::from(row.policy as u8)]);

        let best_of = |careless: bool| {
            let rows = review.players.iter().filter(|row| is_careless(row.policy) == careless);
            rows.max_by(|a, b| {
                a.victory
                    .share()
                    .total_cmp(&b.victory.share())
                    .then(b.hp_lost.value.total_cmp(&a.hp_lost.value))
            })
        };
        let (Some(careless), Some(best), false) =
            (best_of(true), best_of(false), self.batch.control.is_stopped())
        else {
            return Ok(());
        };
        let runs = careless.victory.runs.min(best.victory.runs);
        let gain = paired(&wins[careless.policy], &wins[best.policy], self.batch.seed + runs, runs);
        let is_easy = best.victory.points() >= EASY;
        let saves_hp = careless.hp_lost.high - best.hp_lost.low >= SKILL_HP
            && careless.hp_lost.low > best.hp_lost.high;
        if Strictness::among(1).bounds(gain)[1] < SKILL_POINTS && !(is_easy && saves_hp) {
            let [a, b] = [careless, best]
                .map(|row| format!("{} wins {}", row.policy, percent(row.victory.share(), 1)));
            let cost = if is_easy {
                format!(
                    ", and they lose {:.0}% and {:.0}% of their HP",
                    careless.hp_lost.value, best.hp_lost.value
                )
            } else {
                String::new()
            };
            let text = format!("Careless play does as well as the best: {a} and {b}{cost}.");
            let (subject, example) = (careless.policy.to_string(), careless.example.clone());
            review.add([Finding {
                kind: FindingKind::NoChoice,
                subject,
                text,
                figure: gain.points(),
                example,
            }]);
        }
        Ok(())
    }
}
