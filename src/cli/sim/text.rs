//! `sim` for people.

use super::{Simulation, Victories};
use crate::cli::load::Playable;
use crate::cli::output::{bar, section, table, title};
use crate::engine::{Mechanic, Outcome};
use crate::lab::{Rate, RunTally, StageRow, Tally, Usage, unit, whom_played};
use crate::model::{Encounter, Policy, Verb};
use crate::narrate::sparkline;
use crate::text::percent;
use strum::VariantArray;

/// `encounters` holds each encounter's simulations, one for each policy asked for.
pub fn text(encounters: &[Vec<Simulation>], victories: &[Victories]) -> String {
    let ([played], [victories]) = (encounters, victories) else {
        return overview(encounters, victories);
    };
    let first = &played[0];
    if let [only @ Simulation { subject: Playable { campaign, .. }, totals, .. }] = &played[..] {
        let (heading, usage) =
            (title(only.subject, &only.batch, totals.runs), totals.usage(campaign));
        let details = match campaign.is_lone() {
            true => details(&totals.stages[0].tally, &campaign.stages[0].encounter),
            false => section(&StageRow::table(&totals.stage_rows(campaign))),
        };
        let cost = format!("cost    {:.1}% of the party's HP\n", totals.hp_lost().value);
        let usage = (!usage.is_empty()).then(|| section(&Usage::table(&usage)));
        let parts = [
            heading,
            outcomes(totals, unit(campaign)),
            policies(only, victories),
            cost + if campaign.is_lone() { "" } else { "\n" } + &details,
        ];
        return Vec::from_iter(parts.into_iter().chain(usage)).join("\n");
    }
    let (pack, encounter) = (first.subject.pack.name(), &first.subject.campaign.name);
    let heading = format!("{pack} › {encounter}: from seed {}\n", first.batch.seed);
    [heading, side_by_side(played), policies(first, victories)].join("\n")
}

fn row(label: impl ToString, figures: impl IntoIterator<Item = String>) -> Vec<String> {
    [label.to_string()].into_iter().chain(figures).collect()
}

fn known(rate: Option<Rate>) -> String {
    rate.filter(|rate| rate.runs > 0).map_or("-".into(), |rate| rate.to_string())
}

/// One row for each encounter.
fn overview(encounters: &[Vec<Simulation>], victories: &[Victories]) -> String {
    let is_shown = |policy: &Policy| victories.iter().any(|rates| rates[*policy].is_some());
    let policies: Vec<_> = Policy::VARIANTS.iter().copied().filter(is_shown).collect();
    let lines = encounters.iter().zip(victories).map(|(played, rates)| {
        let Simulation { subject, batch, totals } = &played[0];
        let whom = whom_played(&subject.campaign, batch.player.controls);
        let rates = policies.iter().map(|&policy| known(rates[policy]));
        let ticks = match totals.runs {
            0 => "-".into(),
            _ => format!("{:.1} as {}", totals.mean_ticks(), batch.player.policy),
        };
        row(subject.id(), [whom].into_iter().chain(rates).chain([ticks]))
    });
    let titles = policies.iter().map(Policy::to_string).chain(["ticks".into()]);
    let first = &encounters[0][0];
    format!(
        "{}: victory by player, from seed {}. Name an encounter for more.\n\n{}",
        first.subject.pack.name(),
        first.batch.seed,
        table(2, row("encounter", ["playing".into()].into_iter().chain(titles)), lines)
    )
}

/// One column for each policy.
fn side_by_side(played: &[Simulation]) -> String {
    let across = |label: String, figure: &dyn Fn(&RunTally) -> String| {
        row(label, played.iter().map(|one| figure(&one.totals)))
    };
    let Simulation { subject, totals: first, .. } = &played[0];
    let mut lines = vec![across("over".into(), &|totals| subject.count(totals.runs))];
    for &outcome in Outcome::VARIANTS {
        lines.push(across(outcome.to_string(), &|totals| known(Some(totals.outcome(outcome)))));
    }
    lines.push(across("mean ticks".into(), &|totals| format!("{:.1}", totals.mean_ticks())));
    lines.push(across("HP lost".into(), &|totals| format!("{:.1}%", totals.hp_lost().value)));
    for StageRow { stage, encounter, .. } in first.stage_rows(&subject.campaign) {
        let reach =
            |totals: &RunTally| known(Some(totals.rate(totals.stages[stage - 1].tally.runs)));
        lines.extend(encounter.map(|id| across(format!("reach {stage} {id}"), &reach)));
    }
    if subject.campaign.is_lone() {
        for &mechanic in Mechanic::VARIANTS {
            let share = |totals: &RunTally| {
                percent(totals.rate(totals.stages[0].tally.mechanics[mechanic].fights).share(), 1)
            };
            lines.push(across(mechanic.to_string(), &share));
        }
        for (index, _) in first.stages[0].tally.participants() {
            let share = |totals: &RunTally| {
                let (tally, own) =
                    (&totals.stages[0].tally, &totals.stages[0].tally.combatants[index]);
                percent(tally.rate_for(own, own.defeats).share(), 0)
            };
            lines.push(across(
                format!("{} falls", subject.campaign.stages[0].encounter.cast[index].id),
                &share,
            ));
        }
    }
    table(1, row("player", played.iter().map(|one| one.batch.player.policy.to_string())), lines)
}

fn policies(Simulation { subject, batch, .. }: &Simulation, victories: &Victories) -> String {
    let lines = victories.iter().filter_map(|(policy, rate)| {
        let rate = rate.filter(|rate| rate.runs > 0)?;
        Some(row(policy, [bar(rate.share(), 20), rate.to_string()]))
    });
    let whom = whom_played(&subject.campaign, batch.player.controls);
    table(2, ["player", &format!("playing {whom}"), "victory"], lines)
}

fn outcomes(totals: &RunTally, unit: &str) -> String {
    let lines = Outcome::VARIANTS.iter().map(|&outcome| {
        let (rate, [share, interval]) =
            (totals.outcome(outcome), totals.outcome(outcome).figures());
        row(outcome, [bar(rate.share(), 20), share, interval, rate.hits.to_string()])
    });
    table(2, [&["outcome", ""], &Rate::COLUMNS, &[&*format!("{unit}s")][..]].concat(), lines)
}

fn details(tally: &Tally, encounter: &Encounter) -> String {
    let bins = tally.histogram(40);
    let tallest = bins.iter().map(|&(_, fights)| fights).max().unwrap_or(0).max(1);
    let length = format!(
        "length  mean {:.1} ticks, median {}, longest {}:  {} {} {}\n",
        tally.mean_ticks(),
        tally.ticks_percentile(50),
        tally.ticks_percentile(100),
        tally.ticks_percentile(0),
        sparkline(bins.iter().map(|&(_, fights)| fights as f64 / tallest as f64)),
        tally.ticks_percentile(99),
    );
    let mechanics =
        Mechanic::VARIANTS.iter().map(|&mechanic| row(mechanic, tally.mechanic_figures(mechanic)));
    let everyone = || tally.participants().map(|(index, own)| (&encounter.cast[index], own));
    let combatants =
        everyone().map(|(combatant, own)| row(&combatant.id, tally.combatant_figures(own)));
    let has_abilities = !encounter.rules.content.abilities.is_empty();
    let verbs = || Verb::VARIANTS.iter().filter(|&&verb| verb != Verb::Use || has_abilities);
    let mixes = everyone().map(|(combatant, own)| {
        row(&combatant.id, verbs().map(|&verb| percent(own.action_share(verb), 0)))
    });
    [
        length,
        table(1, ["mechanic"].into_iter().chain(Tally::MECHANIC_COLUMNS), mechanics),
        table(1, ["per fight"].into_iter().chain(Tally::COMBATANT_COLUMNS), combatants),
        table(1, row("actions", verbs().map(Verb::to_string)), mixes),
    ]
    .join("\n")
}
