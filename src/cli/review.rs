//! `review`: what is wrong with each encounter and campaign.

use super::args::{BatchArgs, ReviewArgs};
use super::find::play_command;
use super::json::{ByName, ValueRow, every_value, rounded};
use super::load::Playable;
use super::output::{Printout, section, title};
use super::{ExitStatus, progress};
use crate::lab::{Batch, Control, Review};
use crate::text::{count, wrap};
use anyhow::Result;
use serde::Serialize;

const WIDTH: usize = 100;
/// About how many batches of its runs a review takes, for the progress bar.
const BATCHES_EACH: u64 = 7;

#[derive(Serialize)]
struct ReviewsJson<'a> {
    pack: &'a str,
    seed: u64,
    encounters: &'a [ReviewJson<'a>],
}

#[derive(Serialize)]
struct ReviewJson<'a> {
    #[serde(flatten)]
    review: &'a Review,
    /// The victory rate of each policy, in percent.
    players: ByName<f64>,
}

#[derive(Serialize)]
struct ReviewRow<'a> {
    encounter: &'a str,
    #[serde(flatten)]
    value: ValueRow,
}

/// Reviews each subject in turn, under one progress bar. A stop leaves out the last ones.
pub fn reviews(
    args: &BatchArgs,
    control: &Control,
    subjects: &[Playable],
) -> Result<Vec<(Batch, Review)>> {
    let batches = subjects.iter().map(|subject| args.batch(control, subject, Review::RUNS));
    let batches: Vec<_> = batches.collect::<Result<_>>()?;
    control.plan(
        batches
            .iter()
            .map(|batch| batch.runs.saturating_mul(BATCHES_EACH))
            .fold(0, u64::saturating_add),
    );
    let mut reviews: Vec<_> = progress::show(control, || {
        let wanted = batches.into_iter().zip(subjects).take_while(|_| !control.is_stopped());
        wanted
            .map(|(batch, subject)| {
                batch.review(&subject.pack, subject.id()).map(|review| (batch, review))
            })
            .collect()
    })?;
    reviews.retain(|(_, review)| review.runs > 0);
    Ok(reviews)
}

pub fn review(args: &ReviewArgs) -> Result<ExitStatus> {
    let (control, subjects) = (progress::interruptible()?, args.target.subjects()?);
    let reviews = reviews(&args.batch, &control, &subjects)?;

    let mut parts = vec![findings(args, &subjects, &reviews, control.is_stopped())];
    for (subject, (batch, review)) in subjects.iter().zip(&reviews) {
        parts.push(format!("── {}", title(subject, batch, review.runs)));
        parts.extend(review.tables().iter().filter(|table| !table.rows.is_empty()).map(section));
    }
    let players = |review: &Review| {
        review
            .players
            .iter()
            .map(|row| (row.policy.to_string(), rounded(row.victory.points())))
            .collect()
    };
    let encounters: Vec<_> =
        reviews.iter().map(|(_, review)| ReviewJson { review, players: players(review) }).collect();
    let rows = encounters.iter().filter(|_| args.batch.output.csv).flat_map(|own| {
        every_value(own).into_iter().map(|value| ReviewRow { encounter: &own.review.id, value })
    });
    let json = ReviewsJson {
        pack: subjects[0].pack.name(),
        seed: args.batch.seed,
        encounters: &encounters,
    };
    Printout::new(parts.join("\n"), json, rows).conclude(&control, args.batch.output)
}

/// Those of all the reviews together, the most important first.
fn findings(
    args: &ReviewArgs,
    subjects: &[Playable],
    reviews: &[(Batch, Review)],
    is_partial: bool,
) -> String {
    let all = subjects.iter().zip(reviews).flat_map(|(subject, (_, review))| {
        review.findings.iter().map(move |finding| (subject, finding))
    });
    let mut all: Vec<_> = all.collect();
    // A campaign does not repeat what is said of one of its fights.
    let of_fights = all.clone();
    all.retain(|(subject, finding)| {
        let is_stage = |other: &Playable| {
            other.id() != subject.id()
                && subject.campaign.encounters().any(|own| own.id == other.id())
        };
        !of_fights.iter().any(|(other, own)| {
            is_stage(other) && (own.kind, &own.subject) == (finding.kind, &finding.subject)
        })
    });
    all.sort_by_key(|(_, finding)| finding.kind);
    let (pack, so_far) = (subjects[0].pack.name(), if is_partial { " so far" } else { "" });
    let mut text = match all.len() {
        0 => format!("{pack}: no findings{so_far}.\n"),
        found => format!("{pack}: {}{so_far}\n", count(found as u64, "finding")),
    };
    for (number, (subject, finding)) in (1..).zip(all) {
        let words = format!("{number:>2}. {} ({}): {}", subject.id(), finding.kind, finding.text);
        let how = match args.batch.ban[..] {
            [] => play_command(&args.target, &args.batch, subject, &finding.example),
            _ => format!("seed {}", finding.example.seed),
        };
        text += &format!("\n{}\n    {how}\n", wrap(&words, WIDTH, "    ").join("\n"));
    }
    text
}
