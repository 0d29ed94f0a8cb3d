//! `sim` for scripts. Counts are totals over the fights.

use super::Simulation;
use crate::cli::json::{About, ByName, Percent, VictoryColumns, about, by_name, rounded};
use crate::engine::{EventKind, Mechanic, Outcome};
use crate::lab::{Estimate, StageRow, Sums, Tally};
use crate::model::{Cause, Controls, Encounter, Policy, Verb, Who};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SimJson<'a> {
    #[serde(flatten)]
    whole: WholeJson<'a>,
    hp_lost: Estimate,
    abilities: ByName<UsageJson>,
    statuses: ByName<UsageJson>,
    triggers: ByName<UsageJson>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum WholeJson<'a> {
    Encounter(TallyJson<'a>),
    Campaign {
        actions: u64,
        outcomes: ByName<u64>,
        rates: ByName<Option<Percent>>,
        ticks: LengthJson,
        events: ByName<u64>,
        stages: Vec<StageJson<'a>>,
    },
}

#[derive(Serialize)]
struct LengthJson {
    mean: f64,
    total: u64,
}

#[derive(Serialize)]
struct StageJson<'a> {
    reached: u64,
    #[serde(flatten)]
    row: StageRow,
    #[serde(flatten)]
    tally: TallyJson<'a>,
}

#[derive(Serialize)]
struct UsageJson {
    #[serde(flatten)]
    sums: Sums,
    #[serde(skip_serializing_if = "Option::is_none")]
    uptime: Option<f64>,
}

#[derive(Serialize)]
struct TallyJson<'a> {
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
    took_part: u64,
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

pub fn report<'a>(Simulation { subject, batch, totals }: &'a Simulation) -> About<'a, SimJson<'a>> {
    let (campaign, usage) = (&subject.campaign, totals.usage(&subject.campaign));
    let of_stage =
        |index: usize| tally_json(&totals.stages[index].tally, &campaign.stages[index].encounter);
    let stage =
        |row: StageRow| StageJson { reached: row.reach.hits, tally: of_stage(row.stage - 1), row };
    let whole = if campaign.is_lone() {
        WholeJson::Encounter(of_stage(0))
    } else {
        WholeJson::Campaign {
            actions: totals.events(EventKind::Action),
            outcomes: by_name(|outcome| totals.outcome(outcome).hits),
            rates: by_name(|outcome| Percent::of(totals.outcome(outcome))),
            ticks: LengthJson { mean: totals.mean_ticks(), total: totals.total_ticks() },
            events: by_name(|kind| totals.events(kind)),
            stages: totals.stage_rows(campaign).into_iter().map(stage).collect(),
        }
    };
    let [mut abilities, mut statuses, mut triggers] = [(); 3].map(|()| ByName::new());
    for own in &usage {
        let alike = match own.cause {
            Cause::Ability(_) => &mut abilities,
            Cause::Status(_) => &mut statuses,
            Cause::Trigger(_) => &mut triggers,
        };
        alike.insert(own.id.clone(), UsageJson { sums: own.sums, uptime: own.uptime.map(rounded) });
    }
    about(
        subject,
        batch,
        totals.runs,
        SimJson { whole, hp_lost: totals.hp_lost(), abilities, statuses, triggers },
    )
}

fn tally_json<'a>(tally: &Tally, encounter: &'a Encounter) -> TallyJson<'a> {
    TallyJson {
        actions: tally.events(EventKind::Action),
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
        combatants: encounter.everyone().map(|who| combatant(tally, encounter, who)).collect(),
    }
}

fn combatant<'a>(tally: &Tally, encounter: &'a Encounter, who: Who) -> CombatantJson<'a> {
    let (combatant, own) = (&encounter[who], &tally.combatants[who.index()]);
    let [stayed, escaped, fell] = tally.fates(own);
    CombatantJson {
        id: &combatant.id,
        name: &combatant.name,
        took_part: stayed + escaped + fell,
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
        mean_morale_by_tick: tally.mean_morale(who.index()).map(rounded).collect(),
    }
}

/// Whole reports, under the name of what they differ in.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Reports<'a> {
    Players(Vec<About<'a, SimJson<'a>>>),
    Encounters(Vec<About<'a, SimJson<'a>>>),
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
    let percent = |outcome| rounded(one.totals.outcome(outcome).points());
    SummaryRow {
        encounter: one.subject.id(),
        player: one.batch.player.policy,
        controls: one.batch.player.controls,
        victory: one.victory().into(),
        defeat: percent(Outcome::Defeat),
        retreat: percent(Outcome::Retreat),
        stalemate: percent(Outcome::Stalemate),
        mean_ticks: rounded(one.totals.mean_ticks()),
    }
}
