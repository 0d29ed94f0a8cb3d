//! `compare`, `sweep` and `tune`: the commands that set versions against each other.

use super::args::{Compare, Sweep, Tune};
use super::output::{
    Report, about, bar, joined, rate_json, rounded, table, title, victory_columns,
};
use super::{Status, load, progress};
use crate::engine::Outcome;
use crate::lab::{Range, Reach, SweepRow, Trial, Tuning};
use crate::text::{abridged, percent};
use anyhow::Result;
use serde_json::{Value, json};
use strum::VariantArray;

pub fn compare(args: &Compare) -> Result<Status> {
    let batch = args.batch.batch(progress::DEFAULT_RUNS)?;
    let target = &args.target;
    let pack = load::pack(&target.pack)?;
    let first = load::setup(&pack, target.encounter.as_deref(), &target.settings.set, 0)?;
    let other = args.with.as_deref().map_or(Ok(pack), load::pack)?;
    // Two packs of one encounter each are compared whatever those are called.
    let id = Some(first.encounter.id.as_str())
        .filter(|_| target.encounter.is_some() || other.encounters().count() > 1);
    let second = load::setup(&other, id, &[&target.settings.set[..], &args.with_set].concat(), 0)?;

    let (a, mut trials) = progress::show(&batch, || {
        batch.compare(&first.encounter, std::slice::from_ref(&second.encounter))
    })?;
    let b = trials.remove(0);

    let outcomes = Outcome::VARIANTS.iter().copied();
    let lines = outcomes.clone().map(|outcome| {
        vec![
            outcome.to_string(),
            a.outcome(outcome).to_string(),
            b.outcome(outcome).to_string(),
            b.change(outcome).to_string(),
        ]
    });
    let [before, after] = [&a, &b].map(Trial::mean_ticks);
    let ticks = vec![
        "mean ticks".into(),
        format!("{before:.2}"),
        format!("{after:.2}"),
        format!("{:+.2}", after - before),
    ];
    let changes = second.pack.changes_since(&first.pack);
    let gain = b.gain();
    let verdict = match gain.points() {
        _ if gain.gained + gain.lost == 0 => "No fight is won by one version alone.".into(),
        points if gain.is_beyond_noise() => format!(
            "B is {} for the party, beyond the noise.",
            if points > 0.0 { "easier" } else { "harder" }
        ),
        _ => "The difference is within the noise.".to_owned(),
    };
    let flips: Vec<_> =
        b.flips.iter().map(|flip| format!("{} ({} → {})", flip.seed, flip.from, flip.to)).collect();
    let text = [
        title(&first, &batch, a.runs)
            + &abridged(&changes).map(|change| format!("B changes {change}\n")).collect::<String>(),
        table(1, ["", "A", "B", "B - A, paired"], lines.chain([ticks])),
        verdict
            + &if flips.is_empty() {
                String::new()
            } else {
                format!("\nSeeds that flip: {}", flips.join(", "))
            },
    ];
    let version = |trial: &Trial| {
        let counts: Value = outcomes
            .clone()
            .map(|outcome| (outcome.to_string(), trial.outcome(outcome).hits))
            .collect();
        json!({ "outcomes": counts, "victory": rate_json(trial.victory()), "ticks": { "mean": trial.mean_ticks() } })
    };
    let json = json!({
        "victoryDifference": gain.points(), "interval": gain.interval().map(rounded), "beyondNoise": gain.is_beyond_noise(),
        "gained": gain.gained, "lost": gain.lost, "a": version(&a), "b": version(&b), "changes": changes, "flips": b.flips,
    });
    let rows = outcomes.clone().map(|outcome| {
        let ([a, b], change) = ([&a, &b].map(|trial| rounded(trial.outcome(outcome).points())), b.change(outcome));
        let [low, high] = change.interval().map(rounded);
        json!({ "outcome": outcome, "a": a, "b": b, "difference": rounded(change.points()), "differenceLow": low, "differenceHigh": high })
    });
    Report::new(text.join("\n"), about(&first, &batch, a.runs, json), rows.collect())
        .conclude(&batch, args.batch.output)
}

pub fn sweep(args: &Sweep) -> Result<Status> {
    let batch = args.batch.batch(progress::DEFAULT_RUNS)?;
    let setup = args.target.setup(0)?;
    let (pack, id) = (&setup.pack, &setup.encounter.id);
    let mut found = Vec::new();
    let base = progress::show(&batch, || match &args.vary[..] {
        [] => batch.worth(pack, id, |row| found.push(row)),
        ranges => batch.sweep(pack, id, ranges, |row| found.push(row)),
    })?;
    let body = match &args.vary[..] {
        [] => worth_table(&found),
        [down, across] => grid(down, across, &found),
        ranges => curve(ranges, &found),
    };
    let text = format!(
        "{}as it stands: victory {}\n\n{body}",
        title(&setup, &batch, base.runs),
        base.victory()
    );
    let row = |row: &SweepRow| {
        let values = match &row.settings[..] {
            [only] if args.vary.is_empty() => {
                json!({ "path": only.knob.to_string(), "value": only.value })
            }
            settings => {
                settings.iter().map(|setting| (setting.knob.to_string(), setting.value)).collect()
            }
        };
        let ticks = json!({ "meanTicks": rounded(row.trial.mean_ticks()) });
        joined(joined(values, victory_columns(row.trial.victory(), row.trial.gain())), ticks)
    };
    let rows: Vec<_> = found.iter().map(row).collect();
    let json = about(
        &setup,
        &batch,
        base.runs,
        json!({ "baseline": rate_json(base.victory()), "rows": rows }),
    );
    Report::new(text, json, rows).conclude(&batch, args.batch.output)
}

fn curve(ranges: &[Range], found: &[SweepRow]) -> String {
    let header = ranges
        .iter()
        .map(|range| range.knob.to_string())
        .chain(["", "victory", "change, paired", "ticks"].map(String::from));
    let lines = found.iter().map(|SweepRow { settings, trial }| {
        let figures = [
            bar(trial.victory().share(), 24),
            trial.victory().to_string(),
            trial.gain().to_string(),
            format!("{:.1}", trial.mean_ticks()),
        ];
        settings.iter().map(|setting| setting.value.to_string()).chain(figures).collect()
    });
    table(0, header, lines)
}

fn grid(down: &Range, across: &Range, found: &[SweepRow]) -> String {
    let header =
        [down.knob.to_string()].into_iter().chain(across.values().map(|value| value.to_string()));
    let lines = found.chunks(across.points()).map(|rows| {
        let rates = rows.iter().map(|row| percent(row.trial.victory().share(), 1));
        [rows[0].settings[0].value.to_string()].into_iter().chain(rates).collect()
    });
    let margin = found.iter().map(|row| row.trial.victory().margin()).fold(0.0, f64::max);
    format!(
        "victory, to ±{margin:.1} points, with {} across\n{}",
        across.knob,
        table(0, header, lines)
    )
}

fn worth_table(found: &[SweepRow]) -> String {
    let mut ranked: Vec<_> = found.iter().collect();
    ranked.sort_by(|a, b| b.trial.gain().points().abs().total_cmp(&a.trial.gain().points().abs()));
    let lines = ranked.into_iter().map(|SweepRow { settings, trial }| {
        let caveat = if trial.gain().is_beyond_noise() { "" } else { "within noise" };
        vec![
            settings[0].knob.to_string(),
            format!("{} → {}", settings[0].value - 1, settings[0].value),
            trial.gain().to_string(),
            caveat.into(),
        ]
    });
    table(1, ["one more point of", "", "victory, paired", ""], lines)
}

pub fn tune(args: &Tune) -> Result<Status> {
    let batch = args.batch.batch(progress::DEFAULT_RUNS)?;
    let setup = args.target.setup(0)?;
    let (knob, target) = (&args.vary.knob, args.victory);
    let tuning = progress::show(&batch, || {
        batch.tune(&setup.pack, &setup.encounter.id, &args.vary, target)
    })?;
    let Some(Tuning { value, searched, confirmed, reach, curve }) = tuning else {
        return Report::new(String::new(), json!({ "value": null }), Vec::new())
            .conclude(&batch, args.batch.output);
    };
    let shares = || curve.values().map(|rate| rate.share());
    let [least, most] =
        [shares().fold(1.0, f64::min), shares().fold(0.0, f64::max)].map(|share| percent(share, 0));
    let verdict = match reach {
        Reach::OnTarget => format!("That is on the target of {target}%."),
        Reach::BetweenSteps => format!(
            "The target of {target}% is out of reach: it falls between two values. Vary a finer one too, such as maxHp."
        ),
        Reach::OutOfReach => format!(
            "The target of {target}% is out of reach: this range gives from {least} to {most}."
        ),
    };
    let position = curve.keys().position(|&tried| tried == value).unwrap_or(0);
    let nearby = curve.iter().skip(position.saturating_sub(3)).take(7).map(|(&tried, rate)| {
        vec![
            tried.to_string(),
            bar(rate.share(), 24),
            rate.to_string(),
            if tried == value { "closest" } else { "" }.into(),
        ]
    });
    let conclusion = match confirmed.runs {
        0 => "is the closest so far.".into(),
        _ => format!("gives victory {confirmed} on fresh seeds.\n{verdict}"),
    };
    let text = format!(
        "{}\n{}\n{} {conclusion}",
        title(&setup, &batch, searched.runs),
        table(0, [&knob.to_string(), "", "victory", ""], nearby),
        knob.at(value),
    );
    let point = |(&tried, &rate): (&i32, &crate::lab::Rate)| {
        joined(
            json!({ "value": tried, "chosen": tried == value, "runs": rate.runs }),
            rate_json(rate),
        )
    };
    let rows: Vec<_> = curve.iter().map(point).collect();
    let json = json!({
        "path": knob.to_string(), "value": value, "target": target, "reached": reach == Reach::OnTarget, "reach": reach,
        "victory": rate_json(searched), "confirmed": rate_json(confirmed), "curve": rows,
    });
    Report::new(text, about(&setup, &batch, searched.runs, json), rows)
        .conclude(&batch, args.batch.output)
}
