//! `tune`: the values that come closest to some targets.

use super::args::Tune;
use super::json::{ByName, Percent, about, rounded};
use super::output::{Printout, bar, table, title};
use super::{ExitStatus, progress};
use crate::engine::Outcome;
use crate::lab::{Closeness, Estimate, TuneGoal, Tuning, Variation};
use crate::pack::{Measure, Setting};
use crate::text::percent;
use anyhow::Result;
use serde::Serialize;

/// The values shown on each side of the chosen one.
const NEIGHBOURS: usize = 3;

/// Its results are null if it was stopped before it had any. Those from `path` to `confirmed` are
/// about the first value and the first target.
#[derive(Serialize)]
struct TuneJson<'a> {
    path: String,
    value: Option<i32>,
    target: f64,
    victory: Option<Percent>,
    confirmed: Option<Percent>,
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
    target: f64,
    searched: Estimate,
    confirmed: Option<Estimate>,
    reach: Closeness,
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
    all: ByName<serde_json::Value>,
}

fn as_percent(figure: Estimate) -> Percent {
    let [percent, low, high] = [figure.value, figure.low, figure.high].map(rounded);
    Percent { percent, low, high }
}

pub fn tune(args: &Tune) -> Result<ExitStatus> {
    let (control, subject) = (progress::interruptible()?, args.target.subject()?);
    let batch = args.batch.batch(&control, &subject, progress::DEFAULT_RUNS)?;
    let victory = args
        .victory
        .map(|value| TuneGoal { metric: Measure::Outcome(Outcome::Victory).into(), value });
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
    let target = |(index, goal): (usize, &TuneGoal)| {
        let Tuning { searched, confirmed, reach, .. } = tuning?;
        let confirmed = confirmed.as_ref().map(|figures| figures[index]);
        Some(TargetJson {
            key: goal.metric.to_string(),
            target: goal.value,
            searched: searched[index],
            confirmed,
            reach: reach[index],
        })
    };
    let json = TuneJson {
        path: args.vary[0].heading(),
        value: tuning.map(|tuning| tuning.values[0]),
        target: goals[0].value,
        victory: tuning.map(|tuning| as_percent(tuning.searched[0])),
        confirmed: tuning.and_then(|tuning| Some(as_percent(tuning.confirmed.as_ref()?[0]))),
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
    lines.extend(
        tuning
            .into_iter()
            .flat_map(|tuning| [nearby(&args.vary, &goals, tuning), conclusion(&goals, tuning)]),
    );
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

fn curve(variations: &[Variation], goals: &[TuneGoal], tuning: &Tuning) -> Vec<CurveRow> {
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
            first: as_percent(figures[0]),
            all,
        }
    };
    tuning.curve.iter().map(row).collect()
}

fn in_units(goal: &TuneGoal, value: f64, decimals: usize) -> String {
    if goal.metric.measure == Measure::Ticks {
        format!("{value:.1}")
    } else {
        percent(value / 100.0, decimals)
    }
}

fn with_margin(goal: &TuneGoal, figure: Estimate) -> String {
    format!("{} ±{:.1}", in_units(goal, figure.value, 1), (figure.margin() * 10.0).ceil() / 10.0)
}

/// The chosen candidate among its neighbours or, with several values, among the others that were
/// played in full.
fn nearby(
    variations: &[Variation],
    goals: &[TuneGoal],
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

fn conclusion(goals: &[TuneGoal], tuning: &Tuning) -> String {
    let settings = Vec::from_iter(tuning.settings.iter().map(Setting::to_string)).join(", ");
    let Some(confirmed) = &tuning.confirmed else {
        return format!("{settings} is the closest so far.");
    };
    let found = goals
        .iter()
        .zip(confirmed)
        .map(|(goal, &figure)| format!("{} {}", goal.metric, with_margin(goal, figure)));
    let verdicts = goals.iter().zip(&tuning.reach).enumerate().map(|(index, (goal, reach))| {
        let figures = || tuning.curve.values().map(|figures| figures[index].value);
        let [least, most] = [figures().fold(f64::MAX, f64::min), figures().fold(0.0, f64::max)].map(|end| in_units(goal, end, 0));
        let unit = if goal.metric.measure == Measure::Ticks { " ticks" } else { "%" };
        let target = format!("{}{unit}{}", goal.value, if goals.len() > 1 { format!(" for {}", goal.metric) } else { String::new() });
        match reach {
            Closeness::OnTarget => format!("That is on the target of {target}."),
            Closeness::BetweenSteps if goals.len() > 1 => format!("The target of {target} is not met together with the others. Vary another value too."),
            Closeness::BetweenSteps => format!("The target of {target} is out of reach: it falls between two values. Vary a finer one too, such as maxHp."),
            Closeness::OutOfReach => format!("The target of {target} is out of reach: this range gives from {least} to {most}."),
        }
    });
    format!(
        "{settings} gives {} on fresh seeds.\n{}",
        Vec::from_iter(found).join(" and "),
        Vec::from_iter(verdicts).join("\n")
    )
}
