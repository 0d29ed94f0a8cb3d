//! `review`: what is wrong with each encounter and campaign.

use super::args::{BatchArgs, TargetArgs};
use super::find::play_command;
use super::json::{ByName, ValueRow, every_value, rounded};
use super::load::Playable;
use super::output::{Printout, print, section, title};
use super::{ExitStatus, progress};
use crate::lab::{Batch, Control, Review};
use crate::text::{count, wrap};
use anyhow::Result;
use clap::Args;
use serde::Serialize;

#[derive(Args)]
pub struct ReviewArgs {
    #[command(flatten)]
    pub target: TargetArgs,
    /// Leave out the slow part, which tries one point less and one more of each value
    #[arg(long)]
    pub quick: bool,

    #[command(flatten)]
    pub batch: BatchArgs,
}

const WIDTH: usize = 100;
/// About how many batches of its runs a review takes, for the progress bar.
const BATCHES_EACH: u64 = 7;

#[derive(Serialize)]
struct ReviewsJson<'a> {
    pack: &'a str,
    seed: u64,
    /// Whether the values were left out.
    quick: bool,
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

/// Reviews each subject in turn, all but its values. A stop leaves out the last ones.
pub fn quick_reviews(
    args: &BatchArgs,
    control: &Control,
    subjects: &[Playable],
) -> Result<Vec<(Batch, Review)>> {
    let batches = subjects.iter().map(|subject| args.batch(control, subject, Review::RUNS));
    let batches: Vec<_> = batches.collect::<Result<_>>()?;
    let runs = batches.iter().map(|batch| batch.runs).fold(0, u64::saturating_add);
    control.plan(runs.saturating_mul(BATCHES_EACH));
    let mut reviews = Vec::new();
    for (batch, subject) in batches.into_iter().zip(subjects).take_while(|_| !control.is_stopped())
    {
        let review = progress::show(control, || batch.quick_review(&subject.pack, subject.id()))?;
        reviews.extend((review.runs > 0).then_some((batch, review)));
    }
    Ok(reviews)
}

/// Adds the slow part to each.
pub fn add_values(subjects: &[Playable], reviews: &mut [(Batch, Review)]) -> Result<()> {
    for (subject, (batch, review)) in subjects.iter().zip(reviews) {
        progress::show(&batch.control, || batch.review_values(&subject.pack, review))?;
    }
    Ok(())
}

pub fn review(args: &ReviewArgs) -> Result<ExitStatus> {
    let (control, subjects) = (progress::interruptible()?, args.target.subjects()?);
    let (mut reviews, output) =
        (quick_reviews(&args.batch, &control, &subjects)?, args.batch.output);
    let has_values = !args.quick && !control.is_stopped();
    let so_far = if args.quick && !control.is_stopped() { "" } else { " so far" };
    let heading = |found: &str| format!("{}: {found}{so_far}", subjects[0].pack.name());
    let mut parts = vec![findings(args, &subjects, &reviews, false, &heading)];
    for (subject, (batch, review)) in subjects.iter().zip(&reviews) {
        parts.push(format!("── {}", title(subject, batch, review.runs)));
        parts.extend(review.tables().iter().filter(|table| !table.rows.is_empty()).map(section));
    }
    let mut text = parts.join("\n");
    if has_values {
        // The rest takes several times as long, and all this can be read meanwhile.
        if !output.json && !output.csv {
            print(text + "\n")?;
        }
        add_values(&subjects, &mut reviews)?;
        let heading = |found: &str| format!("── One point less or more of each value: {found}");
        text = findings(args, &subjects, &reviews, true, &heading);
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
    let rows = encounters.iter().filter(|_| output.csv).flat_map(|own| {
        every_value(own).into_iter().map(|value| ReviewRow { encounter: &own.review.id, value })
    });
    let json = ReviewsJson {
        pack: subjects[0].pack.name(),
        seed: args.batch.seed,
        quick: args.quick,
        encounters: &encounters,
    };
    Printout::new(text, json, rows).conclude(&control, output)
}

/// Those about values, or all the others, under a heading that is given their count in words.
fn findings(
    args: &ReviewArgs,
    subjects: &[Playable],
    reviews: &[(Batch, Review)],
    of_values: bool,
    heading: &dyn Fn(&str) -> String,
) -> String {
    let reviews: Vec<_> = reviews.iter().map(|(_, review)| review).collect();
    let (mut text, mut found) = (String::new(), 0);
    for (number, (review, index)) in (1..).zip(Review::ranked_findings(&reviews)) {
        let (subject, finding) = (&subjects[review], &reviews[review].findings[index]);
        if finding.kind.is_of_value() == of_values {
            let words =
                format!("{number:>2}. {} ({}): {}", subject.id(), finding.kind, finding.text);
            let how = play_command(&args.target, &args.batch, subject, &finding.example)
                .unwrap_or_else(|| format!("seed {}", finding.example.seed));
            text += &format!("\n{}\n    {how}\n", wrap(&words, WIDTH, "    ").join("\n"));
            found += 1;
        }
    }
    match found {
        0 => heading("no findings") + ".\n",
        _ => heading(&count(found, "finding")) + "\n" + &text,
    }
}
