//! `tune`: the values that come closest to some targets.

use super::args::{BatchArgs, TargetArgs, points};
use super::json::{ByName, Percent, about, rounded};
use super::output::{Printout, bar, table, title};
use super::{ExitStatus, progress};
use crate::engine::Outcome;
use crate::lab::{Closeness, Estimate, RARE, Target, Tuning, Variation, plus_minus};
use crate::pack::{Measure, Setting};
use crate::text::percent;
use anyhow::Result;
use clap::Args;
use serde::Serialize;
use serde_json::Value;

#[derive(Args)]
pub struct Tune {
    #[command(flatten)]
    pub target: TargetArgs,
    /// The values to choose among, both ends included; with several, the smallest change wins
    #[arg(long, value_name = "PATH=LOW..HIGH[:STEP]", required = true)]
    pub vary: Vec<Variation>,
    /// The victory rate to aim for, in percent
    #[arg(long, value_name = "PERCENT", value_parser = points(0.0), required_unless_present = "goals")]
    pub victory: Option<f64>,
    /// A figure to aim for, by any key of `expect`, such as hpLost=40, or a range to stay in,
    /// such as reckless.victory=0..35; repeatable
    #[arg(long = "target", value_name = "KEY=VALUE")]
    pub goals: Vec<Target>,
    /// Put the result in the file that has the number, unless a target lies beyond the range
    #[arg(long)]
    pub write: bool,
    #[command(flatten)]
    pub batch: BatchArgs,
}

/// The values shown on each side of the chosen one.
const NEIGHBOURS: usize = 3;

/// Its results are null if it was stopped before it had any. Those from `path` to `confirmed` are
/// about the first value and the first target.
#[derive(Serialize)]
struct TuneJson<'a> {
    path: String,
    value: Option<i32>,
    target: Value,
    victory: Option<Percent>,
    confirmed: Option<Percent>,
    stalemates: Option<Percent>,
    reached: bool,
    reach: Option<Closeness>,
    values: ByName<i32>,
    targets: Vec<TargetJson>,
    written: &'a [String],
    curve: &'a [CurveRow],
}

#[derive(Serialize)]
struct TargetJson {
    key: String,
    target: Value,
    searched: Estimate,
    confirmed: Option<Estimate>,
    reach: Closeness,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    wider: Vec<String>,
}

#[derive(Serialize)]
struct CurveRow {
    value: i32,
    chosen: bool,
    runs: u64,
    #[serde(flatten)]
    first: Percent,
    /// With several values or targets, a column for each.
    #[serde(flatten)]
    all: ByName<Value>,
}

/// A number, or `[low, high]`.
fn aim(&Target { range: [low, high], .. }: &Target) -> Value {
    if low < high { [low, high].into() } else { low.into() }
}

pub fn tune(args: &Tune) -> Result<ExitStatus> {
    let (control, subject) = (progress::interruptible()?, args.target.subject()?);
    let batch = args.batch.batch(&control, &subject, progress::DEFAULT_RUNS)?;
    let victory = args.victory.map(|value| Target {
        metric: Measure::Outcome(Outcome::Victory).into(),
        range: [value; 2],
    });
    let goals: Vec<_> = victory.into_iter().chain(args.goals.iter().cloned()).collect();
    let tuning =
        progress::show(&control, || batch.tune(&subject.pack, subject.id(), &args.vary, &goals))?;

    let tuning = tuning.as_ref();
    let reach = tuning.and_then(|tuning| tuning.reach.iter().copied().max());
    // A value that lies between two steps has the nearer of them as its answer.
    let is_answer = reach < Some(Closeness::OutOfReach) && !control.is_stopped();
    let saved = tuning
        .filter(|_| args.write && is_answer)
        .map(|tuning| subject.pack.rewrite_for(&tuning.settings, subject.id())?.save());
    let (written, failure) = match saved {
        Some(Err(failure)) => (Vec::new(), Some(failure)),
        saved => (saved.into_iter().flatten().flatten().collect(), None),
    };

    let rows = tuning.map(|tuning| curve(&args.vary, &goals, tuning)).unwrap_or_default();
    let runs = tuning.map_or(0, |tuning| tuning.searched[0].runs);
    let target = |(index, goal): (usize, &Target)| {
        let Tuning { searched, confirmed, reach, wider, .. } = tuning?;
        let confirmed = confirmed.as_ref().map(|figures| figures[index]);
        Some(TargetJson {
            key: goal.metric.to_string(),
            target: aim(goal),
            searched: searched[index],
            confirmed,
            reach: reach[index],
            wider: wider[index].iter().map(Variation::to_string).collect(),
        })
    };
    let json = TuneJson {
        path: args.vary[0].heading(),
        value: tuning.map(|tuning| tuning.values[0]),
        target: aim(&goals[0]),
        victory: tuning.map(|tuning| tuning.searched[0].into()),
        confirmed: tuning.and_then(|tuning| Some(tuning.confirmed.as_ref()?[0].into())),
        stalemates: tuning.and_then(|tuning| Some(tuning.stalemates?.into())),
        reached: reach == Some(Closeness::OnTarget),
        reach,
        values: args
            .vary
            .iter()
            .map(Variation::heading)
            .zip(tuning.iter().flat_map(|tuning| tuning.values.clone()))
            .collect(),
        targets: goals.iter().enumerate().filter_map(target).collect(),
        written: &written,
        curve: &rows,
    };
    let mut lines = vec![title(&subject, &batch, runs)];
    lines.extend(tuning.into_iter().flat_map(|tuning| {
        [nearby(&args.vary, &goals, tuning), conclusion(&args.vary, &goals, tuning)]
    }));
    lines.extend(written.iter().map(|line| format!("Wrote {line}")));
    if args.write && written.is_empty() && failure.is_none() {
        lines.push(
            if is_answer { "The file has that already." } else { "Nothing was written." }.into(),
        );
    }
    let status = Printout::new(lines.join("\n"), about(&subject, &batch, runs, json), &rows)
        .conclude(&control, args.batch.output)?;
    failure.map_or(Ok(status), |failure| Err(failure.into()))
}

fn curve(variations: &[Variation], goals: &[Target], tuning: &Tuning) -> Vec<CurveRow> {
    let row = |(values, figures): (&Vec<i32>, &Vec<Estimate>)| {
        let settings =
            variations.iter().map(Variation::heading).zip(values.iter().map(|&value| value.into()));
        let found = goals
            .iter()
            .zip(figures)
            .map(|(goal, figure)| (goal.metric.to_string(), rounded(figure.value).into()));
        let all = settings.chain(found).filter(|_| variations.len() + goals.len() > 2).collect();
        CurveRow {
            value: values[0],
            chosen: *values == tuning.values,
            runs: figures[0].runs,
            first: figures[0].into(),
            all,
        }
    };
    tuning.curve.iter().map(row).collect()
}

fn in_units(goal: &Target, value: f64, decimals: usize) -> String {
    if goal.metric.measure == Measure::Ticks {
        format!("{value:.1}")
    } else {
        percent(value / 100.0, decimals)
    }
}

fn with_margin(goal: &Target, figure: Estimate) -> String {
    format!("{} {}", in_units(goal, figure.value, 1), plus_minus(figure.margin()))
}

/// The chosen candidate among its neighbours or, with several values, among the others that were
/// played in full.
fn nearby(
    variations: &[Variation],
    goals: &[Target],
    Tuning { values, curve, searched, .. }: &Tuning,
) -> String {
    let shown: Vec<_> = curve
        .iter()
        .filter(|(_, figures)| variations.len() == 1 || figures[0].runs == searched[0].runs)
        .collect();
    let first = shown.partition_point(|(own, _)| *own < values).saturating_sub(NEIGHBOURS);
    let has_bars = goals[0].metric.measure != Measure::Ticks && goals.len() == 1;
    let lines = shown.into_iter().skip(first).take(2 * NEIGHBOURS + 1).map(|(tried, figures)| {
        let bar = has_bars.then(|| bar(figures[0].value / 100.0, 24));
        let found = goals.iter().zip(figures).map(|(goal, &figure)| with_margin(goal, figure));
        let mark = if tried != values {
            ""
        } else if variations.len() + goals.len() > 2 {
            "chosen"
        } else {
            "closest"
        };
        tried.iter().map(i32::to_string).chain(bar).chain(found).chain([mark.into()]).collect()
    });
    let keys = goals.iter().map(|goal| goal.metric.to_string());
    table(
        0,
        variations
            .iter()
            .map(Variation::heading)
            .chain(has_bars.then(String::new))
            .chain(keys)
            .chain([String::new()]),
        lines,
    )
}

fn conclusion(variations: &[Variation], goals: &[Target], tuning: &Tuning) -> String {
    let settings = Vec::from_iter(tuning.settings.iter().map(Setting::to_string)).join(", ");
    let Some(confirmed) = &tuning.confirmed else {
        return format!("{settings} is the closest so far.");
    };
    let found = goals
        .iter()
        .zip(confirmed)
        .map(|(goal, &figure)| format!("{} {}", goal.metric, with_margin(goal, figure)));
    let verdicts = (0..goals.len()).map(|index| verdict(variations, goals, index, tuning));
    let is_watched =
        goals.iter().any(|goal| goal.metric == Measure::Outcome(Outcome::Stalemate).into());
    let caution = tuning.stalemates.filter(|own| own.low > RARE && !is_watched).map(|own| {
        let share = percent(own.value / 100.0, 1);
        format!("But {share} end in a stalemate, and not in a defeat. `review` says why.")
    });
    format!(
        "{settings} gives {} on fresh seeds.\n{}",
        Vec::from_iter(found).join(" and "),
        Vec::from_iter(verdicts.chain(caution)).join("\n")
    )
}

/// Whether one goal is met and, if not, what to try.
fn verdict(variations: &[Variation], goals: &[Target], index: usize, tuning: &Tuning) -> String {
    let goal = &goals[index];
    let target =
        if goals.len() > 1 { format!("{goal} for {}", goal.metric) } else { goal.to_string() };
    let trouble: &str = match tuning.reach[index] {
        Closeness::OnTarget => return format!("That is on the target of {target}."),
        Closeness::BetweenSteps if goals.len() > 1 => {
            "not met together with the others. Vary another value too"
        }
        Closeness::BetweenSteps => {
            "out of reach: it falls between two values. Vary a finer one too, such as maxHp"
        }
        Closeness::OutOfReach => {
            let figures = || tuning.curve.values().map(|figures| figures[index].value);
            let [least, most] = [figures().fold(f64::MAX, f64::min), figures().fold(0.0, f64::max)]
                .map(|end| in_units(goal, end, 0));
            let advice = |wider: &Variation| {
                let is_lower =
                    variations.iter().any(|own| own.knob == wider.knob && wider.low < own.low);
                format!(
                    "Widen the range {}: --vary {wider}",
                    if is_lower { "downward" } else { "upward" }
                )
            };
            let advice = match &tuning.wider[index][..] {
[] => "A wider range is not possible, or shows no sign of helping. Vary another value.".into(),
all => Vec::from_iter(all.iter().map(advice)).join("\n"),
};
            return format!(
                "The target of {target} is out of reach: this range gives from {least} to {most}.\n{advice}"
            );
        }
    };
    format!("The target of {target} is {trouble}.")
}
