//! `sweep`: the victory rate over values, or what one point of each is worth.

use super::args::{BatchArgs, TargetArgs};
use super::json::{ByName, DifferenceColumns, Percent, VictoryColumns, about, rounded};
use super::load::Playable;
use super::output::{Printout, bar, table, title};
use super::{ExitStatus, progress};
use crate::lab::{Batch, Direction, SweepRow, Trial, Variation, Worth, cliffs};
use crate::text::percent;
use anyhow::Result;
use clap::Args;
use serde::Serialize;
use strum::VariantArray;

#[derive(Args)]
pub struct Sweep {
    #[command(flatten)]
    pub target: TargetArgs,
    /// The values to try, both ends included; with += they are changes; give it twice for a grid
    #[arg(long, value_name = "PATH=LOW..HIGH[:STEP]")]
    pub vary: Vec<Variation>,
    #[command(flatten)]
    pub batch: BatchArgs,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SweepJson<'a, Row> {
    baseline: Option<Percent>,
    rows: &'a [Row],
    #[serde(skip_serializing_if = "Option::is_none")]
    rows_down: Option<&'a [Row]>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct TrialColumns {
    #[serde(flatten)]
    victory: VictoryColumns,
    #[serde(flatten)]
    difference: DifferenceColumns,
    mean_ticks: f64,
}

impl From<&Trial> for TrialColumns {
    fn from(trial: &Trial) -> Self {
        Self {
            victory: trial.victory().into(),
            difference: trial.gain().into(),
            mean_ticks: rounded(trial.mean_ticks()),
        }
    }
}

#[derive(Serialize)]
struct PointRow {
    #[serde(flatten)]
    values: ByName<i32>,
    #[serde(flatten)]
    trial: TrialColumns,
    /// Only a curve has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    cliff: Option<bool>,
}

#[derive(Serialize)]
struct WorthRow {
    path: String,
    /// That of the first copy, once moved.
    value: i32,
    #[serde(flatten)]
    trial: TrialColumns,
    step: i32,
    cliff: bool,
}

pub fn sweep(args: &Sweep) -> Result<ExitStatus> {
    let control = progress::interruptible()?;
    let subject = args.target.subject()?;
    let batch = args.batch.batch(&control, &subject, progress::DEFAULT_RUNS)?;
    let printout = match &args.vary[..] {
        [] => worth(&subject, &batch)?,
        variations => points(&subject, &batch, variations)?,
    };
    printout.conclude(&control, args.batch.output)
}

fn heading(subject: &Playable, batch: &Batch, base: &Trial) -> String {
    format!("{}as it stands: victory {}\n\n", title(subject, batch, base.runs), base.victory())
}

fn points(subject: &Playable, batch: &Batch, variations: &[Variation]) -> Result<Printout> {
    let mut found = Vec::new();
    let base = progress::show(&batch.control, || {
        batch.sweep(&subject.pack, subject.id(), variations, |row| found.push(row))
    })?;
    let cliffs = if variations.len() == 1 { cliffs(&found) } else { Vec::new() };
    let body = match variations {
        [down, across] => grid(down, across, &found),
        _ => curve(variations, &found, &cliffs),
    };
    let row = |(index, row): (usize, &SweepRow)| PointRow {
        values: variations
            .iter()
            .map(Variation::heading)
            .zip(row.settings.iter().map(|set| set.value))
            .collect(),
        trial: (&row.trial).into(),
        cliff: cliffs.get(index).copied(),
    };
    let rows: Vec<_> = found.iter().enumerate().map(row).collect();
    let json = SweepJson { baseline: Percent::of(base.victory()), rows: &rows, rows_down: None };
    Ok(Printout::new(
        heading(subject, batch, &base) + &body,
        about(subject, batch, base.runs, json),
        &rows,
    ))
}

fn curve(variations: &[Variation], found: &[SweepRow], cliffs: &[bool]) -> String {
    let figures = ["", "victory", "change, paired", "ticks", ""].map(String::from);
    let header = variations.iter().map(Variation::heading).chain(figures);
    let lines = found.iter().enumerate().map(|(index, SweepRow { settings, trial })| {
        let figures = [
            bar(trial.victory().share(), 24),
            trial.victory().to_string(),
            trial.gain().to_string(),
            format!("{:.1}", trial.mean_ticks()),
            if cliffs.get(index) == Some(&true) { "cliff" } else { "" }.into(),
        ];
        settings.iter().map(|setting| setting.value.to_string()).chain(figures).collect()
    });
    table(0, header, lines)
}

fn grid(down: &Variation, across: &Variation, found: &[SweepRow]) -> String {
    let header = [down.heading()].into_iter().chain(across.values().map(|value| value.to_string()));
    let lines = found.chunks(across.points()).map(|rows| {
        let rates = rows.iter().map(|row| percent(row.trial.victory().share(), 1));
        [rows[0].settings[0].value.to_string()].into_iter().chain(rates).collect()
    });
    let margin = found.iter().map(|row| row.trial.victory().margin()).fold(0.0, f64::max);
    format!(
        "victory, to ±{margin:.1} points, with {} across\n{}",
        across.heading(),
        table(0, header, lines)
    )
}

fn worth(subject: &Playable, batch: &Batch) -> Result<Printout> {
    let untried = Worth::list(&subject.pack, subject.id())?;
    let mut all = untried.clone();
    let base = progress::show(&batch.control, || {
        batch.worth(&subject.pack, subject.id(), &untried, |position, direction, trial| {
            all[position].trials[direction] = Some(trial)
        })
    })?;
    all.retain(|worth| worth.trials.values().any(Option::is_some));
    let [up, down] = [Direction::More, Direction::Less].map(|direction| {
        let row = |worth: &Worth| {
            Some(WorthRow {
                path: worth.reading.knob.to_string(),
                value: worth.reading.values.first()? + direction.step(),
                trial: worth.trials[direction].as_ref()?.into(),
                step: direction.step(),
                cliff: worth.cliff() == Some(direction),
            })
        };
        all.iter().filter_map(row).collect::<Vec<_>>()
    });
    Worth::rank(&mut all);
    let lines = all.iter().map(|worth| {
        let gain = |&direction| worth.gain(direction).map_or("-".into(), |gain| gain.to_string());
        let name = [worth.reading.knob.to_string(), worth.reading.to_string()];
        name.into_iter()
            .chain(Direction::VARIANTS.iter().map(gain))
            .chain([worth.remark()])
            .collect()
    });
    let body = table(1, ["victory, paired, with", "now", "one less", "one more", ""], lines);
    let json =
        SweepJson { baseline: Percent::of(base.victory()), rows: &up, rows_down: Some(&down) };
    Ok(Printout::new(
        heading(subject, batch, &base) + &body,
        about(subject, batch, base.runs, json),
        up.iter().chain(&down),
    ))
}
