//! What is wrong with an encounter or a campaign, and the figures that show it.
//!
//! A [`Review`] is data. Its fields serialize as `review --json` has them, and [`Review::tables`]
//! gives them in words.

mod findings;
mod notes;
mod sections;
mod tables;
mod unused;
mod what_if;

use super::{
    Batch, Estimate, ExampleFight, LabError, Paired, Rate, RunTally, StageRow, Usage, Worth,
    whom_played,
};
use crate::campaign::Campaign;
use crate::engine::Outcome;
use crate::model::{Choice, Controls, Policy};
use crate::pack::Pack;
use notes::Notes;
use serde::Serialize;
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

#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CostRow {
    /// `hpLost`, `fallen`, or the name of a resource.
    pub id: String,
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

    fn add(&mut self, findings: impl IntoIterator<Item = Finding>) {
        self.findings.extend(findings);
        self.findings
            .sort_by(|a, b| a.kind.cmp(&b.kind).then(b.figure.abs().total_cmp(&a.figure.abs())));
    }
}

/// One review in the making.
struct Reviewer<'a> {
    batch: Batch,
    pack: &'a Pack,
    campaign: Arc<Campaign>,
}

impl Batch {
    /// Reviews the encounter or campaign with this id. After a stop it has only some of its parts.
    pub fn review(&self, pack: &Pack, id: &str) -> Result<Review, LabError> {
        self.review_within(pack, id, Duration::MAX, |_| {})
    }

    /// The same, but `each` is shown the review as it grows. If the first figures take longer than
    /// `patience`, all of it rests on fewer runs.
    pub fn review_within(
        &self,
        pack: &Pack,
        id: &str,
        patience: Duration,
        each: impl Fn(&Review),
    ) -> Result<Review, LabError> {
        let mut reviewer =
            Reviewer { batch: self.clone(), pack, campaign: pack.campaign(Some(id))?.into() };
        let (started, mut notes) =
            (Instant::now(), Notes::new(&reviewer.campaign, self.player.controls));
        self.seeds()?;
        while notes.totals.runs < self.runs
            && started.elapsed() < patience
            && !self.control.is_stopped()
        {
            let done = notes.totals.runs;
            reviewer
                .add_to(&mut notes, &self.between(done, (3 * done).max(done + 2).min(self.runs)))?;
            if notes.totals.runs > 0 {
                each(&reviewer.sections(&notes));
            }
        }
        reviewer.batch.runs = notes.totals.runs;
        let mut review = reviewer.sections(&notes);
        review.add(reviewer.long_and_short_fights(&notes));
        for step in
            [Reviewer::players, Reviewer::unused_content, Reviewer::choices, Reviewer::values]
        {
            if !self.control.is_stopped() {
                step(&reviewer, &notes, &mut review)?;
                each(&review);
            }
        }
        Ok(review)
    }
}

impl Reviewer<'_> {
    fn playing(&self) -> String {
        whom_played(&self.campaign, self.batch.player.controls)
    }

    /// "fight" or "run".
    fn unit(&self) -> &'static str {
        super::unit(&self.campaign)
    }

    /// The expert is too slow to be asked many questions, so `skilled` answers for it.
    fn quick(&self) -> Batch {
        let policy = self.batch.player.policy;
        self.batch.played_as(if policy.is_quick() { policy } else { Policy::Skilled })
    }
}
