//! The part of the page that is about one encounter or campaign.

use super::board::Board;
use super::panel::{Bar, Card, Tone, headline, length};
use super::story::StoryOfFight;
use crate::ai::Stop;
use crate::campaign::Run;
use crate::lab::{Review, Tally, Toll, Topic, unit};
use crate::replay::PlayError;
use crate::text::{count, percent};
use serde::Serialize;

const LENGTH_COLUMNS: usize = 16;

#[derive(Serialize)]
pub struct Chapter<'a> {
    name: &'a str,
    description: &'a str,
    is_campaign: bool,
    /// How many runs the figures rest on, and who played them.
    basis: String,
    findings: usize,
    outcome_bar: Bar,
    cost_bar: Bar,
    outcomes: Vec<Share>,
    victory: String,
    hp_lost: String,
    fallen: String,
    ticks: String,
    stages: Option<Card>,
    /// Those that stand side by side.
    panels: Vec<Card>,
    lengths: Vec<Share>,
    /// Only an encounter has one. A campaign's are in its stories.
    board: Option<Board>,
    /// Those that are folded away.
    details: Vec<Card>,
    stories: Vec<StoryOfFight>,
}

#[derive(Serialize)]
struct Share {
    label: String,
    figure: String,
    tone: Tone,
    length: f64,
}

impl<'a> Chapter<'a> {
    pub fn new(review: &'a Review, stop: &Stop) -> Result<Self, PlayError> {
        let lone = (!review.is_campaign)
            .then(|| (&*review.campaign.stages[0].encounter, &review.totals.stages[0].tally));
        let outcomes = review.outcomes.iter().filter(|own| own.rate.hits > 0).map(|own| Share {
            label: own.outcome.to_string(),
            figure: own.rate.to_string(),
            tone: own.outcome.into(),
            length: own.rate.points(),
        });
        let outcomes: Vec<_> = outcomes.collect();
        let topics = [
            Topic::Players,
            Topic::Cost,
            Topic::Choices,
            Topic::Endings,
            Topic::FirstFalls,
            Topic::Tension,
        ];
        let typical =
            [("A typical win", &review.typical_win), ("A typical loss", &review.typical_loss)];
        let stories = typical.into_iter().filter_map(|(title, own)| {
            Some(StoryOfFight::play(title, review, own.as_ref()?.seed, stop))
        });
        let mean = |id: Toll| {
            review.costs.iter().find(|own| own.id == id).map_or(0.0, |own| own.mean.value)
        };
        let [victory, hp_lost, ticks] =
            headline(review.victory(), review.totals.hp_lost(), review.totals.mean_ticks());
        Ok(Self {
            name: &review.name,
            description: &review.description,
            is_campaign: review.is_campaign,
            basis: format!(
                "{}, with the {} player steering {}",
                count(review.runs, unit(&review.campaign)),
                review.player,
                review.playing
            ),
            findings: review.findings.len(),
            outcome_bar: Bar::stacked(outcomes.iter().map(|own| (own.tone, own.length))),
            cost_bar: Bar::stacked([(Tone::Plain, mean(Toll::HpLost))]),
            outcomes,
            victory,
            hp_lost,
            fallen: format!("{:.1}", mean(Toll::Fallen)),
            ticks,
            stages: Card::topic(review, Topic::Stages),
            panels: topics
                .into_iter()
                .filter_map(|topic| Card::topic(review, topic))
                .chain(Card::values(review))
                .collect(),
            lengths: lone.map(|(_, tally)| lengths(tally)).unwrap_or_default(),
            board: lone.map(|_| Board::new(Run::new(review.campaign.clone(), 0).fight.scene())),
            details: (lone
                .map(|(encounter, tally)| Card::combatants(encounter, tally))
                .into_iter())
            .chain(Card::topic(review, Topic::Usage))
            .collect(),
            stories: stories.collect::<Result<_, _>>()?,
        })
    }
}

fn lengths(tally: &Tally) -> Vec<Share> {
    let columns = tally.histogram(LENGTH_COLUMNS);
    let tallest = columns.iter().map(|&(_, fights)| fights).max().unwrap_or(0).max(1);
    let column = |(tick, fights): (usize, u64)| Share {
        label: tick.to_string(),
        figure: percent(tally.rate(fights).share(), 0),
        tone: Tone::Plain,
        length: length(100.0 * fights as f64 / tallest as f64),
    };
    columns.into_iter().map(column).collect()
}
