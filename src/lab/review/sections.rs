//! The notes as the sections of a review.

use super::notes::{Notes, position};
use super::{ChoiceRow, CostRow, OutcomeRow, PlayerRow, Review, Reviewer, Tension, Toll};
use crate::engine::{EventKind, Outcome};
use crate::lab::batch::{choice_id, choices};
use crate::lab::stats::Histogram;
use crate::lab::{Estimate, ExampleFight, sort_by_figures};
use crate::model::{Choice, Encounter};
use std::sync::Arc;
use strum::VariantArray;

impl Reviewer<'_> {
    pub(super) fn sections(&self, notes: &Notes) -> Review {
        let (campaign, totals, player) = (&self.campaign, &notes.totals, self.batch.player);
        let typical =
            |won: usize| notes.lengths[won].percentile(50).map(|(_, seed)| ExampleFight::end(seed));
        let outcome = |&outcome: &Outcome| OutcomeRow {
            outcome,
            rate: totals.outcome(outcome),
            example: totals.outcomes[outcome].first_seed.map(ExampleFight::end),
        };
        Review {
            id: campaign.id.clone(),
            name: campaign.name.clone(),
            description: campaign.description.clone(),
            is_campaign: !campaign.is_lone(),
            player: player.policy,
            controls: player.controls,
            playing: self.playing(),
            bans: self.batch.bans.clone(),
            runs: totals.runs,
            findings: Vec::new(),
            outcomes: Outcome::VARIANTS.iter().map(outcome).collect(),
            players: vec![PlayerRow {
                policy: player.policy,
                victory: totals.outcome(Outcome::Victory),
                hp_lost: totals.hp_lost(),
                example: ExampleFight::end(self.batch.seed),
            }],
            costs: self.costs(notes),
            stages: totals.stage_rows(campaign),
            choices: self.choice_rows(notes),
            usage: totals.usage(campaign),
            endings: self.endings(notes),
            first_falls: self.first_falls(notes),
            tension: self.tension(notes),
            typical_win: typical(1),
            typical_loss: typical(0),
            values: Vec::new(),
            totals: totals.clone(),
            campaign: self.batch.with_bans(campaign),
        }
    }

    fn costs(&self, notes: &Notes) -> Vec<CostRow> {
        let row = |id, label: String, unit, mean: Estimate, all: &Histogram| {
            let bad = all.percentile(90);
            let (bad_tenth, example) = (
                bad.map_or(0.0, |(cost, _)| cost.into()),
                bad.map(|(_, seed)| ExampleFight::end(seed)),
            );
            CostRow { id, label, unit, mean, bad_tenth, example }
        };
        let resources = self.campaign.rules().resources.iter().zip(&notes.spent);
        let spent = resources.filter(|(_, spent)| spent.mean().value > 0.0);
        let spent = spent.map(|(own, spent)| {
            row(
                Toll::Resource(own.name.clone()),
                format!("{} spent", own.name),
                "",
                spent.mean(),
                spent,
            )
        });
        let hp = row(Toll::HpLost, "HP lost".into(), "%", notes.totals.hp_lost(), &notes.hp_lost);
        [hp, row(Toll::Fallen, "fallen".into(), "", notes.fallen.mean(), &notes.fallen)]
            .into_iter()
            .chain(spent)
            .collect()
    }

    /// All that the controlled take, and the abilities that they start with and leave unused.
    fn choice_rows(&self, notes: &Notes) -> Vec<ChoiceRow> {
        let content = &self.campaign.rules().content;
        let holders = self.campaign.fights().flat_map(|(_, own)| {
            own.controlled(self.batch.player.controls).iter().filter_map(|who| own[who].holder)
        });
        let owned: Vec<_> = holders.flat_map(|holder| &content[holder].abilities).collect();
        let row = |choice: Choice| {
            let id = choice_id(choice, content);
            let (name, is_owned) = match choice {
                Choice::Plain(_) => (id.clone(), false),
                Choice::Ability(ability) => {
                    (content[ability].name.clone(), owned.contains(&&ability))
                }
            };
            let (sums, cases) =
                notes.choices.get(&position(choice)).copied().or(is_owned.then(Default::default))?;
            let [uses, damage, healing] = sums.means(notes.totals.runs);
            let example = cases.example(EventKind::Action, Some(&id));
            Some(ChoiceRow {
                id,
                name,
                uses,
                damage,
                healing,
                without: None,
                hp_lost_without: None,
                example,
                choice,
            })
        };
        let mut rows: Vec<_> = choices(content).filter_map(row).collect();
        sort_by_figures(&mut rows, |row| [-row.uses]);
        rows
    }

    fn tension(&self, notes: &Notes) -> Vec<Tension> {
        let row = |(stage, encounter): (usize, &Arc<Encounter>)| {
            let (own, tally) = (&notes.stages[stage], &notes.totals.stages[stage].tally);
            Some(Tension {
                encounter: encounter.id.clone(),
                comebacks: tally.rate(own.comebacks.count()),
                thrown_leads: tally.rate(own.thrown_leads.count()),
                settled_by: [own.settled.percentile(50)?.0, own.settled.percentile(90)?.0],
                mean_ticks: tally.mean_ticks(),
                comeback: own.comebacks.example(EventKind::FightEnd, None),
                thrown_lead: own.thrown_leads.example(EventKind::FightEnd, None),
            })
        };
        self.campaign.fights().filter_map(row).collect()
    }
}
