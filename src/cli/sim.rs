//! `sim`: what many fights come to.

use super::args::Sim;
use super::output::{Report, about, bar, joined, rate_json, rounded, table, title};
use super::{Status, note, progress};
use crate::engine::{EventKind, Mechanic, Outcome};
use crate::lab::Tally;
use crate::model::{Encounter, Verb, limits};
use crate::narrate::sparkline;
use crate::text::{count, percent};
use anyhow::Result;
use serde_json::{Value, json};
use std::time::Instant;
use strum::VariantArray;

pub fn sim(args: &Sim) -> Result<Status> {
    let mut batch = args.batch.batch(progress::DEFAULT_RUNS)?;
    let setup = args.target.setup(0)?;
    if args.precision.is_some() {
        batch.runs = args.batch.runs.unwrap_or(limits::SEEDS - batch.seed);
    }
    let started = Instant::now();
    let tally = progress::show(&batch, || match args.precision {
        Some(points) => batch.simulate_to(&setup.encounter, points),
        None => batch.simulate(&setup.encounter),
    })?;
    let seconds = started.elapsed().as_secs_f64();
    let per_second = |total: u64, noun| count((total as f64 / seconds) as u64, noun);
    note(format_args!(
        "{seconds:.2} s: {} and {} a second",
        per_second(tally.runs, "fight"),
        per_second(actions(&tally), "action")
    ));
    if args.precision.is_some_and(|points| tally.outcome(Outcome::Victory).margin() > points)
        && !batch.control.is_stopped()
    {
        note("warning: --runs was reached before the precision");
    }
    let text = format!("{}\n{}", title(&setup, &batch, tally.runs), text(&tally, &setup.encounter));
    let json = about(&setup, &batch, tally.runs, json(&tally, &setup.encounter));
    let mut rows = Vec::new();
    if args.batch.output.csv {
        flatten(&json, &mut Vec::new(), &mut rows);
    }
    Report::new(text, json, rows).conclude(&batch, args.batch.output)
}

fn actions(tally: &Tally) -> u64 {
    tally.events[EventKind::Action as usize]
}

fn text(tally: &Tally, encounter: &Encounter) -> String {
    let outcomes = Outcome::VARIANTS.iter().map(|&outcome| {
        let rate = tally.outcome(outcome);
        [
            &[outcome.to_string(), bar(rate.share(), 20)],
            &tally.outcome_figures(outcome),
            &[rate.hits.to_string()][..],
        ]
        .concat()
    });
    let bins = tally.histogram(40);
    let tallest = bins.iter().map(|&(_, fights)| fights).max().unwrap_or(0).max(1);
    let length = format!(
        "length  mean {:.1} ticks, median {}, longest {}:  {} {} {}\n",
        tally.per_fight(tally.total_ticks()),
        tally.ticks_percentile(50),
        tally.ticks_percentile(100),
        tally.ticks_percentile(0),
        sparkline(bins.iter().map(|&(_, fights)| fights as f64 / tallest as f64)),
        tally.ticks_percentile(99),
    );
    let mechanics = Mechanic::VARIANTS
        .iter()
        .map(|&mechanic| [&[mechanic.to_string()], &tally.mechanic_figures(mechanic)[..]].concat());
    let everyone = || encounter.cast.iter().zip(&tally.combatants);
    let combatants = everyone().map(|(combatant, own)| {
        [combatant.id.clone()].into_iter().chain(tally.combatant_figures(own)).collect()
    });
    let mixes = everyone().map(|(combatant, own)| {
        let shares = Verb::VARIANTS.iter().map(|&verb| percent(own.action_share(verb), 0));
        [combatant.id.clone()].into_iter().chain(shares).collect()
    });
    [
        table(2, [&["outcome", ""], &Tally::OUTCOME_COLUMNS, &["fights"][..]].concat(), outcomes),
        length,
        table(1, ["mechanic"].into_iter().chain(Tally::MECHANIC_COLUMNS), mechanics),
        table(1, ["per fight"].into_iter().chain(Tally::COMBATANT_COLUMNS), combatants),
        table(
            1,
            ["actions".into()].into_iter().chain(Verb::VARIANTS.iter().map(Verb::to_string)),
            mixes,
        ),
    ]
    .join("\n")
}

fn by_name<T: Copy + ToString>(all: &[T], value: impl Fn(T) -> Value) -> Value {
    all.iter().map(|&one| (one.to_string(), value(one))).collect()
}

fn json(tally: &Tally, encounter: &Encounter) -> Value {
    let combatants = encounter.cast.iter().zip(&tally.combatants).map(|(combatant, own)| {
        json!({
            "id": combatant.id, "name": combatant.name,
            "survived": tally.runs - own.defeats, "fled": own.flights, "escaped": own.escapes,
            "damageDealt": own.damage_dealt, "damageTaken": own.damage_taken,
            "damageAbsorbed": own.damage_absorbed, "damageIntercepted": own.damage_intercepted,
            "interceptionsTried": own.interceptions_tried, "interceptionsMade": own.interceptions_made,
            "actions": by_name(Verb::VARIANTS, |verb| own.actions[verb as usize].into()),
            "meanMoraleByTick": own.mean_morale().map(rounded).collect::<Value>(),
        })
    });
    let lengths = tally.lengths.iter().enumerate().filter(|&(_, &fights)| fights > 0);
    json!({
        "actions": actions(tally),
        "outcomes": by_name(Outcome::VARIANTS, |outcome| tally.outcome(outcome).hits.into()),
        "rates": by_name(Outcome::VARIANTS, |outcome| rate_json(tally.outcome(outcome))),
        "ticks": {
            "mean": tally.per_fight(tally.total_ticks()), "total": tally.total_ticks(),
            "median": tally.ticks_percentile(50), "max": tally.ticks_percentile(100),
            "histogram": lengths.map(|(ticks, &fights)| (ticks.to_string(), fights)).collect::<Value>(),
        },
        "events": by_name(EventKind::VARIANTS, |kind| tally.events[kind as usize].into()),
        "mechanics": by_name(Mechanic::VARIANTS, |mechanic| {
            let [with, without] = tally.victory_by(mechanic);
            let counts = json!({ "count": tally.firings[mechanic as usize], "fights": with.runs });
            joined(counts, json!({ "victoryWith": rate_json(with), "victoryWithout": rate_json(without) }))
        }),
        "combatants": combatants.collect::<Value>(),
    })
}

/// The CSV holds all that the JSON does, one value a row.
fn flatten(value: &Value, path: &mut Vec<String>, rows: &mut Vec<Value>) {
    let parts: Vec<(String, &Value)> = match value {
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
        Value::Array(items) => (1..)
            .zip(items)
            .map(|(number, item)| {
                (item["id"].as_str().map_or(format!("{number}"), String::from), item)
            })
            .collect(),
        _ => {
            let measure = path.get(2..).unwrap_or_default().join(".");
            return rows.push(json!({ "section": path[0], "subject": path.get(1), "measure": measure, "value": value }));
        }
    };
    for (key, part) in parts {
        path.push(key);
        flatten(part, path, rows);
        path.pop();
    }
}
