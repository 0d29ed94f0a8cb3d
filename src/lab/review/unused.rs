//! The findings about what never comes into play, each with its reason.

use super::uses::{Nearness, Thing, UseRecord};
use super::{Finding, FindingKind, Review, Reviewer};
use crate::engine::EventKind;
use crate::lab::batch::choice_id;
use crate::lab::players::is_careless;
use crate::lab::{Batch, ExampleFight, LabError};
use crate::model::{Choice, Due, Player, Policy};
use crate::text::count;
use std::sync::Arc;

/// What is there in fewer runs than this has had no fair chance.
const FAIR_CHANCE: u64 = 100;

impl Reviewer<'_> {
    pub(super) fn unused_content(&self, review: &mut Review) -> Result<(), LabError> {
        // The careless use no tactics and few abilities, which says nothing of the pack. Nor does
        // what a ban keeps out of play.
        let mut batch = Batch { bans: Vec::new(), ..self.quick() };
        if is_careless(batch.player.policy) {
            batch = batch.played_as(Policy::Ai);
        }
        let (_, mut idle) = batch.watch_uses(&self.campaign, &|_| true)?;
        idle.retain(|_, record| record.runs >= FAIR_CHANCE.min(self.asked.div_ceil(2)));
        // What a stage has no use for is no flaw if its campaign has.
        let is_borne = |thing: &Thing| !matches!(thing, Thing::Arrival(..) | Thing::Objective(..));
        for listing in self.pack.campaigns().filter(|_| self.campaign.is_lone()) {
            let whole = Arc::new(self.pack.campaign(Some(listing.id))?);
            if idle.keys().any(is_borne) && whole.encounters().any(|own| own.id == self.campaign.id)
            {
                let found = batch
                    .with_runs(batch.runs.div_ceil(4))
                    .watch_uses(&whole, &|thing| is_borne(thing) && idle.contains_key(thing));
                let used = found.map(|(used, _)| used).unwrap_or_default();
                idle.retain(|thing, _| !(is_borne(thing) && used.contains(thing)));
            }
        }
        if !batch.control.is_stopped() {
            review.add(
                idle.iter()
                    .filter_map(|(&thing, record)| self.never_used(thing, record, batch.player)),
            );
        }
        Ok(())
    }

    fn never_used(&self, thing: Thing, record: &UseRecord, player: Player) -> Option<Finding> {
        use Nearness::*;
        let ((stage, bearer), [seed, _]) = (record.place, record.seeds?);
        let encounter = &self.campaign.stages[stage].encounter;
        let (content, bearer) = (&encounter.rules.content, bearer.map(|who| &encounter[who]));
        let refused = match record.nearest {
            NoOccasion | Passed | Used => None,
            NotLegal => Some("it is never legal"),
            Forbidden => Some("it is always forbidden"),
            Unaffordable => Some("it is never affordable"),
            NoTarget => Some("there is never a target for it"),
        };
        let (subject, what, why) = match thing {
            Thing::Ability(ability) => {
                let is_named = |holder: &crate::model::Holder| {
                    holder.tactics.iter().any(|own| own.choice == Choice::Ability(ability))
                };
                let why = match record.nearest {
                    NoOccasion => "nobody who has it gets a turn",
                    _ if bearer?.holder.is_some_and(|holder| is_named(&content[holder])) => {
                        "it is left to a tactic that is never taken"
                    }
                    _ => "it is always outscored",
                };
                let id = &content[ability].id;
                (
                    id.clone(),
                    format!("The ability `{id}` is never used"),
                    refused.unwrap_or(why).to_owned(),
                )
            }
            Thing::Tactic(holder, index) => {
                let holder = &content[holder];
                let id = choice_id(holder.tactics[index].choice, content);
                let why = match record.nearest {
                    NoOccasion => {
                        "an earlier tactic always comes first, or its bearer gets no turn"
                    }
                    NoTarget if holder.tactics[index].condition.is_some() => {
                        "there is never a target for which its `if` holds"
                    }
                    _ => refused.unwrap_or("its `chance` never comes up"),
                };
                let what =
                    format!("Tactic {} of {}, `do: {id}`, is never taken", index + 1, holder.name);
                (id, what, why.into())
            }
            Thing::Trigger(trigger) => {
                let own = &content[trigger];
                let why = if record.nearest == Passed {
                    "its `if` never holds".into()
                } else {
                    format!("`{}` never comes for it", own.when)
                };
                (
                    own.id.clone(),
                    format!("The trigger `{}` of {} never fires", own.id, content[own.holder].name),
                    why,
                )
            }
            Thing::Arrival(_, index) => {
                let why = match &encounter.arrivals[index].due {
                    Due::Tick(tick) => format!("the fight is always over before tick {tick}"),
                    Due::When(condition) => format!("`{}` never holds", condition.source()),
                };
                let entity = &bearer?.entity;
                (
                    entity.clone(),
                    format!("The line of `{entity}` in {} never arrives", encounter.id),
                    why,
                )
            }
            Thing::Objective(_, id) => {
                let own = encounter.objective(id)?;
                let why =
                    format!("the fight is always over before `{}` holds", own.condition.source());
                (
                    own.words.clone(),
                    format!("The objective \"{}\" of {} never decides", own.words, encounter.id),
                    why,
                )
            }
        };
        let example = match (thing, bearer) {
            (Thing::Ability(_) | Thing::Tactic(..), Some(own))
                if refused.is_some() || record.nearest == Passed =>
            {
                ExampleFight::of(seed, EventKind::Action, Some(&own.id))
            }
            _ => ExampleFight::end(seed),
        };
        let text = format!("{what} in {}: {why}.", count(record.runs, self.unit()));
        Some(Finding {
            kind: FindingKind::NeverUsed,
            subject,
            text,
            figure: 0.0,
            example: example.in_stage(stage).played_as(player.policy),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pack::Pack;

    #[test]
    fn a_review_that_ran_out_of_time_calls_nothing_unused() {
        let yaml = "
abilities: [{ id: idle, target: self, if: tick < 0, effects: [{ heal: 1 }] }]
entities: [{ id: a, tags: [player], abilities: [idle] }, { id: b }]
encounters:
  - id: e
    zones: [{ id: yard }]
    combatants: [{ entity: a, zone: yard }, { entity: b, zone: yard }]";
        let pack = Pack::from_yaml(yaml, "test.yaml").unwrap();
        for (asked, findings) in [(6, 1), (Review::RUNS, 0)] {
            let mut review = Batch::of(6).quick_review(&pack, "e").unwrap();
            let mut reviewer = Reviewer::new(Batch::of(asked), &pack, "e").unwrap();
            (reviewer.batch.runs, review.findings) = (6, Vec::new());
            reviewer.unused_content(&mut review).unwrap();
            assert_eq!(review.findings.len(), findings, "of {asked} runs");
        }
    }
}
