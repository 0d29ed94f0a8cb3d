//! `tune`: the value that comes closest to a victory rate.

use super::args::Tune;
use super::json::{Percent, about};
use super::output::{Printout, bar, table, title};
use super::{Status, progress};
use crate::lab::{Closeness, Rate, Tuning};
use crate::text::percent;
use anyhow::Result;
use serde::Serialize;

/// The values shown on each side of the chosen one.
const NEIGHBOURS: usize = 3;

/// Its results are null if it was stopped before it had any.
#[derive(Serialize)]
struct TuneJson<'a> {
    path: String,
    value: Option<i32>,
    target: f64,
    reached: bool,
    reach: Option<Closeness>,
    victory: Option<Percent>,
    confirmed: Option<Percent>,
    curve: &'a [CurveRow],
}

#[derive(Serialize)]
struct CurveRow {
    value: i32,
    chosen: bool,
    runs: u64,
    #[serde(flatten)]
    victory: Option<Percent>,
}

pub fn tune(args: &Tune) -> Result<Status> {
    let control = progress::interruptible()?;
    let setup = args.target.setup(0)?;
    let batch = args.batch.batch(&control, &setup.encounter, progress::DEFAULT_RUNS);
    let tuning = progress::show(&control, || {
        batch.tune(&setup.pack, &setup.encounter.id, &args.vary, args.victory)
    })?;

    let tuning = tuning.as_ref();
    let (value, reach) = tuning.map(|tuning| (tuning.value, tuning.reach)).unzip();
    let (searched, confirmed) =
        tuning.map_or_else(Default::default, |tuning| (tuning.searched, tuning.confirmed));
    let row = |(&tried, &rate): (&i32, &Rate)| CurveRow {
        value: tried,
        chosen: Some(tried) == value,
        runs: rate.runs,
        victory: Percent::of(rate),
    };
    let rows: Vec<_> = tuning.iter().flat_map(|tuning| &tuning.curve).map(row).collect();
    let json = TuneJson {
        path: args.vary.heading(),
        value,
        target: args.victory,
        reached: reach == Some(Closeness::OnTarget),
        reach,
        victory: Percent::of(searched),
        confirmed: Percent::of(confirmed),
        curve: &rows,
    };
    let body =
        tuning.map(|tuning| format!("{}\n{}", nearby(args, tuning), conclusion(args, tuning)));
    let text = format!("{}\n{}", title(&setup, &batch, searched.runs), body.unwrap_or_default());
    Printout::new(text, about(&setup, &batch, searched.runs, json), &rows)
        .conclude(&control, args.batch.output)
}

fn nearby(args: &Tune, Tuning { value, curve, .. }: &Tuning) -> String {
    let first = curve.range(..value).count().saturating_sub(NEIGHBOURS);
    let lines = curve.iter().skip(first).take(2 * NEIGHBOURS + 1).map(|(tried, rate)| {
        let mark = if tried == value { "closest" } else { "" };
        vec![tried.to_string(), bar(rate.share(), 24), rate.to_string(), mark.into()]
    });
    table(0, [&args.vary.heading(), "", "victory", ""], lines)
}

fn conclusion(args: &Tune, tuning: &Tuning) -> String {
    let (setting, target) = (args.vary.at(tuning.value), args.victory);
    if tuning.confirmed.runs == 0 {
        return format!("{setting} is the closest so far.");
    }
    let shares = || tuning.curve.values().map(|rate| rate.share());
    let [least, most] =
        [shares().fold(1.0, f64::min), shares().fold(0.0, f64::max)].map(|share| percent(share, 0));
    let verdict = match tuning.reach {
        Closeness::OnTarget => format!("That is on the target of {target}%."),
        Closeness::BetweenSteps => format!(
            "The target of {target}% is out of reach: it falls between two values. Vary a finer one too, such as maxHp."
        ),
        Closeness::OutOfReach => format!(
            "The target of {target}% is out of reach: this range gives from {least} to {most}."
        ),
    };
    format!("{setting} gives victory {} on fresh seeds.\n{verdict}", tuning.confirmed)
}
