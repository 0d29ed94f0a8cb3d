//! What is wrong with an encounter or a campaign, and the figures that show it.
//!
//! A [`Review`] is data. Its fields serialize as `review --json` has them, and [`Review::tables`]
//! gives them in words.

mod findings;
mod losses;
mod notes;
mod sections;
mod tables;
mod unused;
mod uses;
mod what_if;

use super::spread::Totals;
use super::{
    Batch, Estimate, ExampleFight, LabError, Paired, Rate, RunTally, StageRow, Usage, Worth,
    sort_by_figures, whom_played,
};
use crate::campaign::Campaign;
use crate::engine::Outcome;
use crate::model::{Choice, Controls, Policy};
use crate::pack::Pack;
use notes::Notes;
use serde::Serialize;
use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Review {
    pub id: String,
    pub name: String,
    pub description: String,
    pub is_campaign: bool,
    pub player: Policy,
    pub controls: Controls,
    /// Whom the policy plays, in words.
    pub playing: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bans: Vec<String>,
    pub runs: u64,
    /// The most important first.
    pub findings: Vec<Finding>,
    pub outcomes: Vec<OutcomeRow>,
    #[serde(rename = "policies")]
    pub players: Vec<PlayerRow>,
    pub costs: Vec<CostRow>,
    /// Only a campaign has any.
    pub stages: Vec<StageRow>,
    /// Those of the controlled.
    pub choices: Vec<ChoiceRow>,
    /// Everyone's abilities, statuses and triggers.
    pub usage: Vec<Usage>,
    /// How the losses end, the commonest first.
    pub endings: Vec<LossRow>,
    /// Who falls first in the fight that is lost, and to what.
    pub first_falls: Vec<LossRow>,
    /// One for each fight.
    pub tension: Vec<Tension>,
    /// A win and a loss of the most usual length.
    pub typical_win: Option<ExampleFight>,
    pub typical_loss: Option<ExampleFight>,
    #[serde(skip)]
    pub values: Vec<Worth>,
    /// The totals behind the figures, with a `Tally` for each stage.
    #[serde(skip)]
    pub totals: RunTally,
    /// As it is played, with the bans.
    #[serde(skip)]
    pub campaign: Arc<Campaign>,
}

/// In the order of their importance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FindingKind {
    Stalemate,
    SuddenDeath,
    Trap,
    NoChoice,
    NeverUsed,
    Backwards,
    Cliff,
}

impl FindingKind {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Stalemate => "Drags on",
            Self::SuddenDeath => "Lost too soon",
            Self::Trap => "A trap",
            Self::NoChoice => "Skill does not matter",
            Self::NeverUsed => "Never used",
            Self::Backwards => "Works backwards",
            Self::Cliff => "A cliff",
        }
    }

    pub fn is_grave(self) -> bool {
        self <= Self::Trap
    }

    /// Whether it comes from trying each value, which is done last.
    pub fn is_of_value(self) -> bool {
        self >= Self::Backwards
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub kind: FindingKind,
    /// The id of what it is about, or the path of a value.
    pub subject: String,
    pub text: String,
    /// In percent or in points. It ranks findings of one kind.
    pub figure: f64,
    #[serde(flatten)]
    pub example: ExampleFight,
}

#[derive(Clone, Debug, Serialize)]
pub struct OutcomeRow {
    pub outcome: Outcome,
    pub rate: Rate,
    pub example: Option<ExampleFight>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PlayerRow {
    pub policy: Policy,
    pub victory: Rate,
    pub hp_lost: Estimate,
    pub example: ExampleFight,
}

/// What a fight can cost the party.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Toll {
    HpLost,
    Fallen,
    #[serde(untagged)]
    Resource(String),
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CostRow {
    pub id: Toll,
    pub label: String,
    /// "%" or nothing.
    pub unit: &'static str,
    pub mean: Estimate,
    /// One run in ten costs this much or more.
    pub bad_tenth: f64,
    pub example: Option<ExampleFight>,
}

/// Its figures are means over the runs.
#[derive(Clone, Debug, Serialize)]
pub struct ChoiceRow {
    pub id: String,
    pub name: String,
    pub uses: f64,
    pub damage: f64,
    pub healing: f64,
    /// The change in victory when it is forbidden, once that has been tried.
    pub without: Option<Paired>,
    /// The change in the percentage of its HP that the party then loses.
    #[serde(rename = "hpLostWithout")]
    pub hp_lost_without: Option<Estimate>,
    pub example: Option<ExampleFight>,
    #[serde(skip)]
    choice: Choice,
}

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LossRow {
    pub text: String,
    /// Of the runs that are not won.
    pub share: Rate,
    pub mean_tick: f64,
    pub example: ExampleFight,
    /// Only an ending of a campaign has them.
    #[serde(flatten)]
    pub causes: Option<LossCauses>,
}

/// Whether a stage is lost in the fight itself, or on the way there.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LossCauses {
    /// The percentage of its HP with which the party starts the stage in these runs.
    pub came_with: f64,
    /// The same in the runs that win it, if any does.
    pub winners_came_with: Option<f64>,
    /// What takes the most HP from the party in that fight, and its percentage of all that is taken.
    pub most_harm: Option<(String, f64)>,
}

/// The *lead* is the party's share of its HP less the share that its enemies have of theirs.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Tension {
    pub encounter: String,
    /// Of the fights, those that are won from well behind.
    pub comebacks: Rate,
    /// Those that are lost from well ahead.
    pub thrown_leads: Rate,
    /// In half of the fights, and in nine of ten, the winner is ahead for good by this tick.
    pub settled_by: [u32; 2],
    pub mean_ticks: f64,
    pub comeback: Option<ExampleFight>,
    pub thrown_lead: Option<ExampleFight>,
}

impl Review {
    /// The runs that the figures rest on, and the most that any one question gets.
    pub const RUNS: u64 = 2_000;

    pub fn victory(&self) -> Rate {
        self.totals.outcome(Outcome::Victory)
    }

    /// The findings of several reviews, the most important first, each with the position of its
    /// review and its own position there. A campaign does not repeat what is said of one of its fights,
    /// and what is unused in several is told once.
    pub fn ranked_findings(reviews: &[&Self]) -> Vec<(usize, usize)> {
        let (mut all, mut told) = (Vec::new(), HashSet::new());
        for (position, review) in reviews.iter().enumerate() {
            let is_stage = |other: &&&Self| {
                other.id != review.id && review.campaign.encounters().any(|own| own.id == other.id)
            };
            let of_stages: Vec<_> =
                reviews.iter().filter(is_stage).flat_map(|own| &own.findings).collect();
            for (index, finding) in review.findings.iter().enumerate() {
                let is_alike =
                    |own: &&Finding| own.kind == finding.kind && own.subject == finding.subject;
                let is_new = finding.kind != FindingKind::NeverUsed || told.insert(&finding.text);
                if is_new && !of_stages.iter().any(is_alike) {
                    all.push((position, index));
                }
            }
        }
        sort_by_figures(&mut all, |&(review, index)| {
            [f64::from(reviews[review].findings[index].kind as u8)]
        });
        all
    }

    fn add(&mut self, findings: impl IntoIterator<Item = Finding>) {
        self.findings.extend(findings);
        sort_by_figures(&mut self.findings, |own| [f64::from(own.kind as u8), -own.figure.abs()]);
    }
}

/// One review in the making.
struct Reviewer<'a> {
    batch: Batch,
    /// The runs that were asked for. The batch has fewer if time ran out.
    asked: u64,
    pack: &'a Pack,
    campaign: Arc<Campaign>,
}

impl Batch {
    /// Reviews the encounter or campaign with this id, all but its values. After a stop it has only
    /// some of its parts.
    pub fn quick_review(&self, pack: &Pack, id: &str) -> Result<Review, LabError> {
        self.begin_review(pack, id, Duration::MAX, &|_| {})
    }

    /// Adds the slow part: what one point less and one more of each value does.
    pub fn review_values(&self, pack: &Pack, review: &mut Review) -> Result<(), LabError> {
        if self.control.is_stopped() {
            return Ok(());
        }
        let reviewer = Reviewer::new(self.clone(), pack, &review.id)?;
        Reviewer { batch: self.with_runs(review.runs), ..reviewer }.values(review)
    }

    /// The whole review, which `each` is shown as it grows. If the first figures take longer than
    /// `patience`, all of it rests on fewer runs.
    pub fn review_within(
        &self,
        pack: &Pack,
        id: &str,
        patience: Duration,
        each: impl Fn(&Review),
    ) -> Result<Review, LabError> {
        let mut review = self.begin_review(pack, id, patience, &each)?;
        self.review_values(pack, &mut review)?;
        if !self.control.is_stopped() {
            each(&review);
        }
        Ok(review)
    }

    fn begin_review(
        &self,
        pack: &Pack,
        id: &str,
        patience: Duration,
        each: &dyn Fn(&Review),
    ) -> Result<Review, LabError> {
        let mut reviewer = Reviewer::new(self.clone(), pack, id)?;
        let (started, mut notes) =
            (Instant::now(), Notes::new(&reviewer.campaign, self.player.controls));
        self.seeds()?;
        while notes.totals.runs < self.runs
            && started.elapsed() < patience
            && !self.control.is_stopped()
        {
            let done = notes.totals.runs;
            let round = self.between(done, (3 * done).max(done + 2).min(self.runs));
            let new = || Notes::new(&reviewer.campaign, self.player.controls);
            notes.append(round.observe(&reviewer.campaign, new)?);
            if notes.totals.runs > 0 {
                each(&reviewer.sections(&notes));
            }
        }
        reviewer.batch.runs = notes.totals.runs;
        let mut review = reviewer.sections(&notes);
        review.add(reviewer.long_and_short_fights(&notes));
        let players = |own: &Reviewer, review: &mut Review| own.players(&notes, review);
        let steps: [&dyn Fn(&_, &mut _) -> _; 3] =
            [&players, &Reviewer::unused_content, &Reviewer::choices];
        for step in steps {
            if !self.control.is_stopped() {
                step(&reviewer, &mut review)?;
                each(&review);
            }
        }
        Ok(review)
    }
}

impl<'a> Reviewer<'a> {
    fn new(batch: Batch, pack: &'a Pack, id: &str) -> Result<Self, LabError> {
        Ok(Self { asked: batch.runs, batch, pack, campaign: pack.campaign(Some(id))?.into() })
    }

    fn playing(&self) -> String {
        whom_played(&self.campaign, self.batch.player.controls)
    }

    /// "fight" or "run".
    fn unit(&self) -> &'static str {
        super::unit(&self.campaign)
    }

    /// The expert is too slow to be asked many questions, so `skilled` answers for it.
    fn quick(&self) -> Batch {
        /// Time that ran out for the expert is still enough for so many of these.
        const LEAST_RUNS: u64 = 200;
        if self.batch.player.policy.is_quick() {
            return self.batch.clone();
        }
        self.batch
            .played_as(Policy::Skilled)
            .with_runs(self.batch.runs.max(self.asked.min(LEAST_RUNS)))
    }
}
