//! What a review learns by playing other versions: without a choice, or with a value moved.

use super::findings::Strictness;

use super::{Finding, FindingKind, Review, Reviewer};
use crate::campaign::Campaign;
use crate::engine::{EventKind, Outcome};
use crate::lab::spread::Totals;
use crate::lab::sweep::VERSIONS_AT_ONCE;
use crate::lab::{Direction, ExampleFight, LabError, Paired, Trial, Worth};
use crate::model::{Choice, Policy, Verb};
use crate::pack::{Operator, Reading};
use std::sync::Arc;
use strum::VariantArray;

/// A question is looked at after these fractions of the runs, and then after all of them.
const LOOKS: [u64; 3] = [20, 4, 1];
/// Where the result is all but certain, a few runs show whether a point changes that.
const QUICK_LOOKS: [u64; 3] = [40, 4, 1];
const FEWEST_RUNS: u64 = 20;
/// A trap or a backwards value moves victory by at least this many points.
const LEAST_POINTS: f64 = 1.0;
/// A cliff does so by this many, and by this many times as much as either step beside it.
const CLIFF_POINTS: f64 = 10.0;
const CLIFF_TIMES: f64 = 3.0;
/// What a choice is worth is known well enough to within this many points.
const CHOICE_MARGIN: f64 = 3.0;

/// Whether a change may well be above 0, so that more runs are worth their time.
fn leans_up(change: Paired) -> bool {
    change.gained as f64 - change.lost as f64 > ((change.gained + change.lost) as f64).sqrt() / 2.0
        && change.interval()[1] > LEAST_POINTS
}

fn gain(trials: &[Option<Trial>], index: usize) -> Option<Paired> {
    trials[index].as_ref().map(Trial::gain)
}

fn reversed(change: Paired) -> Paired {
    Paired { gained: change.lost, lost: change.gained, ..change }
}

impl Reviewer<'_> {
    /// Plays versions in growing rounds, each for as long as `is_open` says that it is in doubt.
    /// One that cannot be built, or runs into a fault, has no trial.
    fn settle(
        &self,
        versions: usize,
        looks: [u64; 3],
        build: impl Fn(usize) -> Option<Arc<Campaign>>,
        is_open: impl Fn(&[Option<Trial>], usize) -> bool,
    ) -> Vec<Option<Trial>> {
        let (batch, mut trials) = (self.quick(), vec![Some(Trial::default()); versions]);
        let (mut open, mut done) = (Vec::from_iter(0..versions), 0);
        for runs in looks.map(|part| (batch.runs / part).max(FEWEST_RUNS).min(batch.runs)) {
            let round = batch.between(std::mem::replace(&mut done, runs), runs);
            round.control.plan(round.runs * open.len().div_ceil(VERSIONS_AT_ONCE) as u64);
            for group in open.chunks(VERSIONS_AT_ONCE).take_while(|_| !batch.control.is_stopped()) {
                let built: Vec<_> = group.iter().map(|&index| build(index)).collect();
                for (&index, later) in group.iter().zip(round.compare_each(&self.campaign, &built))
                {
                    trials[index] = trials[index].take().zip(later).map(|(mut trial, later)| {
                        trial.append(later);
                        trial
                    });
                }
            }
            open.retain(|&index| trials[index].is_some() && is_open(&trials, index));
        }
        trials.into_iter().map(|trial| trial.filter(|trial| trial.runs > 0)).collect()
    }

    pub(super) fn choices(&self, review: &mut Review) -> Result<(), LabError> {
        let (batch, rows) = (self.quick(), &mut review.choices);
        let build = |index: usize| {
            let row = Some(&rows[index])
                .filter(|row| row.uses > 0.0 && row.choice != Choice::Plain(Verb::Wait))?;
            Some(
                self.campaign
                    .changed(|encounter| encounter.ban(row.choice, batch.player.controls))
                    .into(),
            )
        };
        let is_open = |trials: &[Option<Trial>], index: usize| {
            gain(trials, index).is_some_and(|gain| leans_up(gain) || gain.margin() > CHOICE_MARGIN)
        };
        let (trials, strictness) = (
            self.settle(rows.len(), LOOKS, build, is_open),
            Strictness::among(rows.len() * LOOKS.len()),
        );
        let mut findings = Vec::new();
        for (row, trial) in rows.iter_mut().zip(trials) {
            (row.without, row.hp_lost_without) =
                trial.as_ref().map(|trial| (trial.gain(), trial.hp_lost_change())).unzip();
            let Some(trial) = trial.filter(|trial| {
                strictness.bounds(trial.gain())[0] > 0.0
                    && trial.gain().points() >= LEAST_POINTS
                    && self.is_by_design(row.choice)
            }) else {
                continue;
            };
            let (gain, flip) =
                (trial.gain(), trial.flips.iter().find(|flip| flip.to == Outcome::Victory));
            let example = flip.map(|flip| {
                ExampleFight::of(flip.seed, EventKind::Action, Some(&row.id))
                    .played_as(batch.player.policy)
            });
            let (place, there) = self.worst_stage(row.choice, &row.id).unzip();
            let place = place.unwrap_or_default();
            findings.extend(there.or(example).or(row.example.clone()).map(|example| Finding {
                kind: FindingKind::Trap,
                subject: row.id.clone(),
                text: format!(
                    "The party wins more without `{}`: {gain} points when it is forbidden.{place}",
                    row.id
                ),
                figure: gain.points(),
                example,
            }));
        }
        review.add(findings);
        Ok(())
    }

    /// The fight of a campaign in which alone a ban helps most, in words and with a run that it turns.
    fn worst_stage(&self, choice: Choice, id: &str) -> Option<(String, ExampleFight)> {
        let (batch, stages) = (self.quick(), &self.campaign.stages);
        let fights: Vec<_> = self.campaign.fights().map(|(stage, _)| stage).collect();
        if !(2..=VERSIONS_AT_ONCE).contains(&fights.len()) {
            return None;
        }
        let banned_in = |stage: &usize| {
            let mut ahead = fights.iter();
            let version = self.campaign.changed(|encounter| {
                if ahead.next() == Some(stage) {
                    encounter.ban(choice, batch.player.controls);
                }
            });
            Some(Arc::new(version))
        };
        let versions: Vec<_> = fights.iter().map(banned_in).collect();
        let trials =
            batch.with_runs(batch.runs.div_ceil(2)).compare_each(&self.campaign, &versions);
        let trials = fights.iter().zip(trials).filter_map(|(&stage, trial)| Some((stage, trial?)));
        let (stage, trial) =
            trials.max_by(|a, b| a.1.gain().points().total_cmp(&b.1.gain().points()))?;
        let is_sure = Strictness::among(fights.len()).bounds(trial.gain())[0] > 0.0;
        let flip = trial.flips.iter().find(|flip| is_sure && flip.to == Outcome::Victory)?;
        let words = format!(
            " Forbidding it in {} alone gives {}.",
            stages[stage].encounter.id,
            trial.gain()
        );
        let example = ExampleFight::of(flip.seed, EventKind::Action, Some(id)).in_stage(stage);
        Some((words, example.played_as(batch.player.policy)))
    }

    /// The rules' AI and the careless misuse plain actions in any pack, which is no flaw of this one.
    fn is_by_design(&self, choice: Choice) -> bool {
        let player = self.quick().player;
        let has_tactic = |encounter: &Arc<crate::Encounter>| {
            let content = &encounter.rules.content;
            let own = encounter
                .controlled(player.controls)
                .iter()
                .filter_map(|who| encounter[who].holder);
            own.chain(content.everyone)
                .any(|holder| content[holder].tactics.iter().any(|tactic| tactic.choice == choice))
        };
        matches!(choice, Choice::Ability(_))
            || player.policy == Policy::Skilled
            || self.campaign.encounters().any(has_tactic)
    }

    /// Whether more of a value should help the party or harm it, if that is plain.
    fn should_help(&self, reading: &Reading) -> Option<bool> {
        let entities = self
            .campaign
            .encounters()
            .flat_map(|encounter| &encounter.cast)
            .map(|own| own.entity.as_str());
        let heirs: &Vec<_> = &self.pack.descendants(&reading.knob.owner, entities).collect();
        let mut sides = self.campaign.encounters().flat_map(|encounter| {
            let copies = encounter.cast.iter().filter(|own| heirs.contains(&&*own.entity));
            // A summoned one takes its summoner's side, and an enemy's enemy may be a help.
            copies.map(|own| {
                Some(own.start.side == encounter.party()).filter(|&is_party| {
                    !own.is_summoned && (is_party || encounter.sides.len() == 2)
                })
            })
        });
        let first = sides.next()?;
        first.filter(|_| reading.field.is_strength() && sides.all(|side| side == first))
    }

    pub(super) fn values(&self, review: &mut Review) -> Result<(), LabError> {
        let mut values = Worth::list(self.pack, &self.campaign.id)?;
        let helps: Vec<_> = values.iter().map(|own| self.should_help(&own.reading)).collect();
        // Each value has two versions in a row, one less and one more.
        let meaning = |index: usize| (index / 2, Direction::VARIANTS[index % 2]);
        let wrong_way = |index: usize, gain: Paired| {
            let (value, direction) = meaning(index);
            helps[value].map(|helps| {
                if helps == (direction == Direction::More) { reversed(gain) } else { gain }
            })
        };
        let is_steep = |trials: &[Option<Trial>], index: usize| {
            let (Some(own), Some(other)) = (gain(trials, index), gain(trials, index ^ 1)) else {
                return false;
            };
            let most = own.points().abs() + own.margin() / 2.0;
            most >= CLIFF_POINTS
                && most >= CLIFF_TIMES * (other.points().abs() - other.margin() / 2.0)
        };
        let is_open = |trials: &[Option<Trial>], index: usize| {
            is_steep(trials, index)
                || is_steep(trials, index ^ 1)
                || gain(trials, index).and_then(|gain| wrong_way(index, gain)).is_some_and(leans_up)
        };
        let build = |index: usize| {
            values[meaning(index).0].moved(self.pack, &self.campaign.id, meaning(index).1.step())
        };
        let is_foregone = !(1.0..=99.0).contains(&review.victory().points());
        let trials = self.settle(
            2 * values.len(),
            if is_foregone { QUICK_LOOKS } else { LOOKS },
            build,
            is_open,
        );

        let (strictness, batch) = (Strictness::among(trials.len() * LOOKS.len()), self.quick());
        for (index, trial) in trials.iter().enumerate() {
            let (Some(trial), (value, direction)) = (trial, meaning(index)) else { continue };
            values[value].trials[direction] = Some(trial.clone());
            let (reading, own, step) = (&values[value].reading, trial.gain(), direction.step());
            let finding = |kind, words: &str| {
                let (amount, operator) = match direction {
                    Direction::More => ("more", Operator::Add),
                    Direction::Less => ("less", Operator::Subtract),
                };
                let example = ExampleFight {
                    setting: Some(reading.knob.setting(operator, 1)),
                    ..ExampleFight::end(trial.flips.first()?.seed).played_as(batch.player.policy)
                };
                let text = format!(
                    "One point {amount} of {} (now {reading}) moves victory by {own}, {words}.",
                    reading.knob
                );
                Some(Finding {
                    kind,
                    subject: reading.knob.to_string(),
                    text,
                    figure: own.points(),
                    example,
                })
            };
            if wrong_way(index, own)
                .is_some_and(|wrong| strictness.bounds(wrong)[0] >= LEAST_POINTS)
            {
                review.add(finding(FindingKind::Backwards, "which is the wrong way"));
            }
            let stands_out = |beside: &Paired| {
                strictness.least(own) >= CLIFF_POINTS.max(CLIFF_TIMES * beside.points().abs())
            };
            if let Some(before) = gain(&trials, index ^ 1).filter(stands_out)
                && let Some(near) = values[value].moved(self.pack, &self.campaign.id, step)
                && let [Some(far)] = &batch.compare_each(
                    &near,
                    &[values[value].moved(self.pack, &self.campaign.id, 2 * step)],
                )[..]
                && stands_out(&far.gain())
                && !batch.control.is_stopped()
            {
                let [before, after] = [before, far.gain()].map(|gain| gain.points().abs());
                review.add(finding(
                    FindingKind::Cliff,
                    &format!("and the points beside it by only {before:.1} and {after:.1}"),
                ));
            }
        }
        Worth::rank(&mut values);
        review.values = values;
        Ok(())
    }
}
