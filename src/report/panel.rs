//! The lab's tables, each row with a bar that shows its main figure.

use super::Reviewed;
use crate::engine::Outcome;
use crate::lab::{
    Direction, Estimate, Paired, Rate, Review, Table, Tally, Toll, Topic, Usage, Worth, plus_minus,
    rough, rough_mean,
};
use crate::model::{Controls, Encounter, Policy};
use crate::text::{capitalized, percent};
use serde::Serialize;

/// Values beyond these matter too little to be shown.
const MOST_VALUES: usize = 8;
/// A chart of changes in victory spans at least this many points each way, so that noise looks small.
const LEAST_SPAN: f64 = 5.0;

#[derive(Serialize)]
pub struct Card {
    title: String,
    /// How to read it.
    caption: String,
    columns: Vec<&'static str>,
    rows: Vec<CardRow>,
}

#[derive(Default, Serialize)]
struct CardRow {
    label: String,
    note: String,
    bars: Vec<Bar>,
    figures: Vec<String>,
}

/// Its lengths are percentages of the room that it has.
#[derive(Default, Serialize)]
pub struct Bar {
    parts: Vec<CardPart>,
    /// The 95% interval, as a start and a length.
    interval: Option<[f64; 2]>,
    /// Where 0 is, or a second figure.
    mark: Option<f64>,
}

#[derive(Serialize)]
struct CardPart {
    tone: Tone,
    start: f64,
    length: f64,
}

/// Each is a colour of the style sheet.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Good,
    Bad,
    Wary,
    Faint,
    Plain,
}

impl From<Outcome> for Tone {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Victory => Self::Good,
            Outcome::Defeat => Self::Bad,
            Outcome::Retreat => Self::Wary,
            Outcome::Stalemate => Self::Faint,
        }
    }
}

/// No screen shows more than a tenth of a percent.
pub fn length(percent: f64) -> f64 {
    (percent.clamp(0.0, 100.0) * 10.0).round() / 10.0
}

impl Bar {
    pub fn stacked(parts: impl IntoIterator<Item = (Tone, f64)>) -> Self {
        let mut end = 0.0;
        let parts = parts.into_iter().filter(|&(_, size)| size > 0.0).map(|(tone, size)| {
            end += size;
            CardPart { tone, start: length(end - size), length: length(size) }
        });
        Self { parts: parts.collect(), ..Self::default() }
    }

    /// `full` is the figure that fills it.
    fn of(tone: Tone, estimate: impl Into<Estimate>, full: f64) -> Self {
        let Estimate { value, low, high, .. } = estimate.into();
        let [value, low, high] = [value, low, high].map(|figure| 100.0 * figure / full);
        Self::stacked([(tone, value)]).within(low, high)
    }

    /// From the middle, to the right for a gain. One within the noise has no colour.
    fn change(change: Paired, span: f64) -> Self {
        let Estimate { value: points, low, high, .. } = change.into();
        let [low, high, end] = [low, high, points].map(|points| 50.0 + 50.0 * points / span);
        let tone = match change.is_beyond_noise() {
            false => Tone::Faint,
            true if points > 0.0 => Tone::Good,
            true => Tone::Bad,
        };
        let part =
            CardPart { tone, start: length(end.min(50.0)), length: length((end - 50.0).abs()) };
        Self { parts: vec![part], interval: None, mark: Some(50.0) }.within(low, high)
    }

    fn within(self, low: f64, high: f64) -> Self {
        Self { interval: Some([length(low), length(length(high) - length(low))]), ..self }
    }
}

/// The points each way that hold all of these changes.
fn span(changes: impl Iterator<Item = Paired>) -> f64 {
    changes.flat_map(Paired::interval).map(f64::abs).fold(LEAST_SPAN, f64::max)
}

impl Card {
    /// One of the lab's tables. `dress` is given each row with the item that it was made from.
    fn of<T>(
        table: Table,
        caption: impl Into<String>,
        items: impl IntoIterator<Item = T>,
        dress: impl Fn(T, &mut CardRow),
    ) -> Self {
        let rows = table.rows.into_iter().zip(items).map(|(own, item)| {
            let mut row = CardRow { label: own.label, figures: own.figures, ..CardRow::default() };
            dress(item, &mut row);
            row
        });
        Self {
            title: table.topic.to_string(),
            caption: caption.into(),
            columns: table.columns,
            rows: rows.collect(),
        }
    }

    /// A table of a review with its chart, unless it has no rows.
    pub fn topic(review: &Review, topic: Topic) -> Option<Self> {
        let table = Some(review.table(topic)).filter(|own| !own.rows.is_empty())?;
        let unit = crate::lab::unit(&review.campaign);
        Some(match topic {
            Topic::Players => {
                let caption = format!(
                    "Does skill matter? Victory as each kind of player steers {}.",
                    review.playing
                );
                Self::of(table, caption, &review.players, |own, row| {
                    row.note = manner(own.policy).into();
                    row.bars.push(Bar::of(
                        if own.policy == review.player { Tone::Good } else { Tone::Plain },
                        own.victory,
                        100.0,
                    ));
                })
            }
            Topic::Cost => {
                let caption = format!(
                    "What a {unit} costs the party. One in ten costs as much as the mark, or more."
                );
                Self::of(table, caption, &review.costs, |own, row| {
                    let full = match own.id {
                        Toll::HpLost => 100.0,
                        Toll::Fallen => review
                            .campaign
                            .encounters()
                            .map(|own| own.controlled(Controls::Party).count())
                            .max()
                            .unwrap_or(1)
                            .into(),
                        Toll::Resource(_) => own.bad_tenth * 1.25,
                    };
                    let full = full.max(own.mean.high).max(own.bad_tenth).max(1.0);
                    row.bars.push(Bar {
                        mark: Some(length(100.0 * own.bad_tenth / full)),
                        ..Bar::of(Tone::Wary, own.mean, full)
                    });
                })
            }
            Topic::Choices => {
                let caption = format!(
                    "What {} does in a {unit}, and the points of victory gained or lost when that is forbidden. A bar to the left marks a choice that is needed, and one to the right a trap.",
                    review.playing
                );
                let span = span(review.choices.iter().filter_map(|own| own.without));
                Self::of(table, caption, &review.choices, |own, row| {
                    row.label = capitalized(&own.name);
                    row.bars.extend(own.without.map(|change| Bar::change(change, span)));
                })
            }
            Topic::Usage => {
                let caption = format!(
                    "Everyone's, in a {unit}. Uptime is the share of its bearers' turns that they take with a status."
                );
                Self::of(table, caption, Usage::telling(&review.usage), |own, row| {
                    row.label.clone_from(&own.name)
                })
            }
            Topic::Endings | Topic::FirstFalls => {
                let (caption, losses) = match topic {
                    Topic::Endings if review.is_campaign => (
"How a run ends when it is not won, and what did most of that fight's damage. Last come the HP with which the party starts that fight, and that of the parties that win it.".into(),
&review.endings,
),
Topic::Endings => (
                        format!("How a {unit} ends when it is not won, and when."),
                        &review.endings,
                    ),
                    _ => (
                        "In the fight that is lost: who, to what, and when.".into(),
                        &review.first_falls,
                    ),
                };
                Self::of(table, caption, losses, |own, row| {
                    row.bars.push(Bar::of(Tone::Bad, own.share, 100.0))
                })
            }
            Topic::Tension => {
                let caption = "Fights won from well behind, and lost from well ahead. The bar is the length of a fight: in its blue part the result is usually still open.";
                let longest = review.tension.iter().map(|own| own.mean_ticks).fold(1.0, f64::max);
                Self::of(table, caption, &review.tension, |own, row| {
                    let fight =
                        review.campaign.encounters().find(|fight| fight.id == own.encounter);
                    fight.into_iter().for_each(|fight| row.label.clone_from(&fight.name));
                    let open = own.mean_ticks.min(own.settled_by[0].into());
                    let parts = [(Tone::Good, open), (Tone::Faint, own.mean_ticks - open)];
                    row.bars.push(Bar::stacked(
                        parts.map(|(tone, ticks)| (tone, 100.0 * ticks / longest)),
                    ));
                })
            }
            Topic::Stages => {
                let caption = "Who gets to each stage, in what shape, and how many of those are stopped there.";
                Self::of(table, caption, &review.stages, |own, row| {
                    row.label.clone_from(&own.name);
                    let stopped = own.reach.points() * own.stopped.share();
                    row.bars.push(Bar::stacked([
                        (Tone::Good, own.reach.points() - stopped),
                        (Tone::Bad, stopped),
                    ]));
                    row.bars.push(Bar::stacked([(Tone::Wary, own.hp.value)]));
                })
            }
        })
    }

    /// The values of which one point matters most, if any matters.
    pub fn values(review: &Review) -> Option<Self> {
        let gains = |own: &Worth| [Direction::Less, Direction::More].map(|way| own.gain(way));
        let mut values = review.values.clone();
        values.retain(|own| gains(own).into_iter().flatten().any(Paired::is_beyond_noise));
        values.truncate(MOST_VALUES);
        let span = span(values.iter().flat_map(gains).flatten());
        let rows = values.iter().map(|own| CardRow {
            label: own.reading.knob.to_string(),
            note: format!("now {}", own.reading),
            bars: gains(own)
                .map(|gain| gain.map(|gain| Bar::change(gain, span)).unwrap_or_default())
                .into(),
            figures: gains(own).map(|gain| gain.map_or("-".into(), rough)).into(),
        });
        (!values.is_empty()).then(|| Self {
            title: "Values".into(),
            caption: "The numbers that matter most: the points of victory gained or lost with one less (upper bar) and one more.".into(),
            columns: vec!["one less", "one more"],
            rows: rows.collect(),
        })
    }

    pub fn combatants(encounter: &Encounter, tally: &Tally) -> Self {
        /// Of the lab's columns: the three fates, and the damage dealt and taken.
        const SHOWN: usize = 5;
        let rows = tally.participants().map(|(index, own)| {
            let fates = tally.fates(own).map(|fights| tally.rate_for(own, fights).points());
            let combatant = &encounter.cast[index];
            CardRow {
                label: combatant.name.clone(),
                note: if combatant.is_summoned {
                    "summoned".into()
                } else {
                    encounter.sides[combatant.start.side.index()].to_string()
                },
                bars: vec![Bar::stacked(
                    [Tone::Plain, Tone::Wary, Tone::Bad].into_iter().zip(fates),
                )],
                figures: tally.combatant_figures(own)[..SHOWN].into(),
            }
        });
        Self {
            title: "Combatants".into(),
            caption: "How each leaves the fight (stays, escapes or falls), and the damage that it deals and takes.".into(),
            columns: Tally::COMBATANT_COLUMNS[..SHOWN].into(),
            rows: rows.collect(),
        }
    }
}

/// What the changes since an older pack did to each encounter and campaign: a row for its figures,
/// and one for their paired differences.
pub fn effects(reviewed: &[Reviewed]) -> Card {
    let span = span(reviewed.iter().filter_map(|own| Some(own.earlier.as_ref()?[1].gain())));
    let mut rows = Vec::new();
    for Reviewed { review, earlier, .. } in reviewed {
        let (label, figures) = (
            review.name.clone(),
            headline(review.victory(), review.totals.hp_lost(), review.totals.mean_ticks()),
        );
        let Some([before, after]) = earlier else {
            rows.push(CardRow {
                label,
                note: "new".into(),
                bars: Vec::new(),
                figures: figures.into(),
            });
            continue;
        };
        let gain = after.gain();
        let note = match gain.is_beyond_noise() {
            _ if gain.is_exact => "unchanged",
            false => "",
            true if gain.points() > 0.0 => "easier",
            true => "harder",
        };
        let pairs = headline(before.victory(), before.hp_lost(), before.mean_ticks())
            .into_iter()
            .zip(figures);
        let figures =
            pairs.map(|(old, new)| if old == new { new } else { format!("{old} →\u{a0}{new}") });
        let bars = vec![Bar::change(gain, span)];
        rows.push(CardRow { label, note: note.into(), bars, figures: figures.collect() });
        if !gain.is_exact {
            let [hp_lost, ticks] = [after.hp_lost_change(), after.ticks_change()]
                .map(|own| format!("{} {}", rough_mean(own), plus_minus(own.margin())));
            let figures = vec![rough(gain), hp_lost, ticks];
            rows.push(CardRow { note: "change".into(), figures, ..CardRow::default() });
        }
    }
    Card {
        title: "What that did".into(),
        caption: "Both versions met the same luck. The bar is the change in victory, in points."
            .into(),
        columns: vec!["victory", "HP lost", "ticks"],
        rows,
    }
}

/// Victory, the party's HP lost, and the length in ticks.
pub fn headline(victory: Rate, hp_lost: Estimate, ticks: f64) -> [String; 3] {
    [percent(victory.share(), 0), percent(hp_lost.value / 100.0, 0), format!("{ticks:.1}")]
}

fn manner(policy: Policy) -> &'static str {
    match policy {
        Policy::Ai => "plays as the monsters do",
        Policy::Reckless => "only attacks",
        Policy::Random => "picks at random",
        Policy::Skilled => "a sensible person",
        Policy::Expert => "looks ahead",
    }
}
