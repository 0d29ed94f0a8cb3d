//! `sim` for scripts. Counts are totals over the fights.

use super::Simulation;
use crate::cli::args::Output;
use crate::cli::json::{About, ByName, Percent, VictoryColumns, about, by_name, rounded};
use crate::engine::{EventKind, Mechanic, Outcome};
use crate::lab::Tally;
use crate::model::{Controls, Encounter, Policy, Verb, Who};
use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct TallyJson<'a> {
    actions: u64,
    outcomes: ByName<u64>,
    rates: ByName<Option<Percent>>,
    ticks: TicksJson,
    events: ByName<u64>,
    mechanics: ByName<MechanicJson>,
    combatants: Vec<CombatantJson<'a>>,
}

#[derive(Serialize)]
struct TicksJson {
    mean: f64,
    total: u64,
    median: usize,
    max: usize,
    histogram: BTreeMap<usize, u64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MechanicJson {
    count: u64,
    fights: u64,
    victory_with: Option<Percent>,
    victory_without: Option<Percent>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct CombatantJson<'a> {
    id: &'a str,
    name: &'a str,
    survived: u64,
    fled: u64,
    stayed: u64,
    escaped: u64,
    fell: u64,
    damage_dealt: u64,
    damage_taken: u64,
    damage_absorbed: u64,
    damage_intercepted: u64,
    interceptions_tried: u64,
    interceptions_made: u64,
    actions: ByName<u64>,
    mean_morale_by_tick: Vec<f64>,
}

pub fn report<'a>(Simulation { setup, batch, tally }: &'a Simulation) -> About<'a, TallyJson<'a>> {
    let results = TallyJson {
        actions: tally.actions(),
        outcomes: by_name(|outcome| tally.outcome(outcome).hits),
        rates: by_name(|outcome| Percent::of(tally.outcome(outcome))),
        ticks: TicksJson {
            mean: tally.mean_ticks(),
            total: tally.total_ticks(),
            median: tally.ticks_percentile(50),
            max: tally.ticks_percentile(100),
            histogram: tally
                .lengths
                .iter()
                .copied()
                .enumerate()
                .filter(|&(_, fights)| fights > 0)
                .collect(),
        },
        events: by_name(|kind: EventKind| tally.events(kind)),
        mechanics: by_name(|mechanic: Mechanic| {
            let [with, without] = tally.victory_by(mechanic);
            MechanicJson {
                count: tally.firings(mechanic),
                fights: with.runs,
                victory_with: Percent::of(with),
                victory_without: Percent::of(without),
            }
        }),
        combatants: setup
            .encounter
            .everyone()
            .map(|who| combatant(tally, &setup.encounter, who))
            .collect(),
    };
    about(setup, batch, tally.runs, results)
}

fn combatant<'a>(tally: &Tally, encounter: &'a Encounter, who: Who) -> CombatantJson<'a> {
    let (combatant, own) = (&encounter[who], &tally.combatants[who.index()]);
    let [stayed, escaped, fell] = tally.fates(own);
    CombatantJson {
        id: &combatant.id,
        name: &combatant.name,
        survived: stayed + escaped,
        fled: own.flights,
        stayed,
        escaped,
        fell,
        damage_dealt: own.damage_dealt,
        damage_taken: own.damage_taken,
        damage_absorbed: own.damage_absorbed,
        damage_intercepted: own.damage_intercepted,
        interceptions_tried: own.interceptions_tried,
        interceptions_made: own.interceptions_made,
        actions: by_name(|verb: Verb| own.actions[verb]),
        mean_morale_by_tick: own.mean_morale().map(rounded).collect(),
    }
}

/// Whole reports, under the name of what they differ in.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Reports<'a> {
    Players(Vec<About<'a, TallyJson<'a>>>),
    Encounters(Vec<About<'a, TallyJson<'a>>>),
}

pub fn reports<'a>(all: &[&'a Simulation], encounters: usize) -> Reports<'a> {
    let reports = all.iter().map(|one| report(one)).collect();
    if encounters > 1 { Reports::Encounters(reports) } else { Reports::Players(reports) }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SummaryRow<'a> {
    encounter: &'a str,
    player: Policy,
    controls: Controls,
    #[serde(flatten)]
    victory: VictoryColumns,
    defeat: f64,
    retreat: f64,
    stalemate: f64,
    mean_ticks: f64,
}

pub fn summary<'a>(one: &'a Simulation) -> SummaryRow<'a> {
    let percent = |outcome| rounded(one.tally.outcome(outcome).points());
    SummaryRow {
        encounter: &one.setup.encounter.id,
        player: one.batch.player.policy,
        controls: one.batch.player.controls,
        victory: one.victory().into(),
        defeat: percent(Outcome::Defeat),
        retreat: percent(Outcome::Retreat),
        stalemate: percent(Outcome::Stalemate),
        mean_ticks: rounded(one.tally.mean_ticks()),
    }
}

#[derive(Serialize)]
pub struct ValueRow {
    section: String,
    subject: Option<String>,
    measure: String,
    value: Value,
}

/// The CSV of one report holds all that its JSON does, one value a row.
pub fn every_value(only: &Simulation, output: Output) -> Vec<ValueRow> {
    let mut rows = Vec::new();
    if output.csv {
        flatten(serde_json::json!(report(only)), &mut Vec::new(), &mut rows);
    }
    rows
}

fn flatten(value: Value, path: &mut Vec<String>, rows: &mut Vec<ValueRow>) {
    let parts: Vec<(String, Value)> = match value {
        Value::Object(fields) => fields.into_iter().collect(),
        Value::Array(items) => (1..)
            .zip(items)
            .map(|(number, item)| {
                (item["id"].as_str().map_or(format!("{number}"), String::from), item)
            })
            .collect(),
        _ => {
            let measure = path.get(2..).unwrap_or_default().join(".");
            return rows.push(ValueRow {
                section: path[0].clone(),
                subject: path.get(1).cloned(),
                measure,
                value,
            });
        }
    };
    for (key, part) in parts {
        path.push(key);
        flatten(part, path, rows);
        path.pop();
    }
}
