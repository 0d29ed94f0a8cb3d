//! `compare`: two versions on the same seeds.

use super::args::{BatchArgs, TargetArgs};
use super::json::{ByName, DifferenceColumns, Percent, about, by_name, rounded};
use super::load::Playable;
use super::output::{Printout, table, title};
use super::{ExitStatus, load, progress};
use crate::engine::Outcome;
use crate::lab::{Estimate, Flip, Trial, signed};
use crate::pack::Setting;
use crate::text::abridged;
use anyhow::Result;
use clap::{Args, ValueHint};
use serde::Serialize;
use std::path::PathBuf;
use strum::VariantArray;

#[derive(Args)]
pub struct Compare {
    #[command(flatten)]
    pub target: TargetArgs,
    /// The second version's pack [default: the same]
    #[arg(long, value_name = "PACK", value_hint = ValueHint::FilePath)]
    pub with: Option<PathBuf>,
    /// Change the second version only; --set changes both; repeatable
    #[arg(long, value_name = "PATH=VALUE", required_unless_present = "with")]
    pub with_set: Vec<Setting>,
    #[command(flatten)]
    pub batch: BatchArgs,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CompareJson<'a> {
    victory_difference: f64,
    interval: [f64; 2],
    beyond_noise: bool,
    hp_lost_difference: Estimate,
    ticks_difference: Estimate,
    gained: u64,
    lost: u64,
    a: VersionJson,
    b: VersionJson,
    changes: &'a [String],
    flips: &'a [Flip],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct VersionJson {
    outcomes: ByName<u64>,
    victory: Option<Percent>,
    ticks: Mean,
    hp_lost: Estimate,
}

#[derive(Serialize)]
struct Mean {
    mean: f64,
}

#[derive(Serialize)]
struct ComparedOutcome {
    outcome: Outcome,
    a: f64,
    b: f64,
    #[serde(flatten)]
    difference: DifferenceColumns,
}

pub fn compare(args: &Compare) -> Result<ExitStatus> {
    let (control, target) = (progress::interruptible()?, &args.target);
    let pack = load::pack(&target.pack)?;
    let first = Playable::new(&pack, target.encounter.as_deref(), &target.settings.set)?;
    let other = args.with.as_deref().map_or(Ok(pack), load::pack)?;
    // Two packs of one encounter each are compared whatever those are called.
    let id =
        Some(first.id()).filter(|_| target.encounter.is_some() || other.encounters().count() > 1);
    let second = Playable::new(&other, id, &[&target.settings.set[..], &args.with_set].concat())?;
    let batch = args.batch.batch_for(
        &control,
        args.batch.player.over(first.campaign.played_by),
        progress::DEFAULT_RUNS,
    );
    batch.check_bans(&[&first.campaign, &second.campaign])?;
    if args.batch.player.over(second.campaign.played_by) != batch.player {
        super::note("warning: the packs name different players; both are played as A's is");
    }

    let (a, mut trials) = progress::show(&control, || {
        batch.compare(&first.campaign, std::slice::from_ref(&second.campaign))
    })?;
    let b = trials.remove(0);

    let (changes, gain) = (second.pack.changes_in(second.id(), &first.pack), b.gain());
    let listed: String = abridged(&changes).map(|change| format!("B changes {change}\n")).collect();
    let text = format!(
        "{}{listed}\n{}\n{}",
        title(&first, &batch, a.runs),
        outcomes(&a, &b),
        conclusion(&b)
    );
    let version = |trial: &Trial| VersionJson {
        outcomes: by_name(|outcome| trial.outcome(outcome).hits),
        victory: Percent::of(trial.victory()),
        ticks: Mean { mean: trial.mean_ticks() },
        hp_lost: trial.hp_lost(),
    };
    let json = CompareJson {
        victory_difference: gain.points(),
        interval: gain.interval().map(rounded),
        beyond_noise: gain.is_beyond_noise(),
        hp_lost_difference: b.hp_lost_change(),
        ticks_difference: b.ticks_change(),
        gained: gain.gained,
        lost: gain.lost,
        a: version(&a),
        b: version(&b),
        changes: &changes,
        flips: &b.flips,
    };
    let rows = Outcome::VARIANTS.iter().map(|&outcome| ComparedOutcome {
        outcome,
        a: rounded(a.outcome(outcome).points()),
        b: rounded(b.outcome(outcome).points()),
        difference: b.change(outcome).into(),
    });
    Printout::new(text, about(&first, &batch, a.runs, json), rows)
        .conclude(&control, args.batch.output)
}

fn outcomes(a: &Trial, b: &Trial) -> String {
    let line = |label: &str, figure: &dyn Fn(&Trial) -> String, change: Estimate| {
        let interval = format!("{} to {}", signed(change.low), signed(change.high));
        vec![label.into(), figure(a), figure(b), signed(change.value), interval]
    };
    let lines = Outcome::VARIANTS.iter().map(|&outcome| {
        let change = b.change(outcome).into();
        line(&outcome.to_string(), &|own| own.outcome(outcome).to_string(), change)
    });
    let means = [
        line("mean ticks", &|own| format!("{:.1}", own.mean_ticks()), b.ticks_change()),
        line("HP lost", &|own| format!("{:.1}%", own.hp_lost().value), b.hp_lost_change()),
    ];
    table(1, ["", "A", "B", "B - A, paired", "95% interval"], lines.chain(means))
}

fn conclusion(b: &Trial) -> String {
    let gain = b.gain();
    let verdict = if gain.gained + gain.lost == 0 {
        "No fight is won by one version alone."
    } else if !gain.is_beyond_noise() && Estimate::from(gain).is_beyond_noise() {
        "The difference may still be noise; more --runs will tell."
    } else if !gain.is_beyond_noise() {
        "The difference is within the noise."
    } else if gain.points() > 0.0 {
        "B is easier for the party, beyond the noise."
    } else {
        "B is harder for the party, beyond the noise."
    };
    let flips: Vec<_> =
        b.flips.iter().map(|flip| format!("{} ({} → {})", flip.seed, flip.from, flip.to)).collect();
    if flips.is_empty() {
        verdict.into()
    } else {
        format!("{verdict}\nSeeds that flip: {}", flips.join(", "))
    }
}
