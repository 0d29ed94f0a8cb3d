//! `sim` for people.

use super::{Simulation, Victories};
use crate::cli::output::{bar, table, title};
use crate::engine::{Mechanic, Outcome};
use crate::lab::{Rate, Tally, steered};
use crate::model::{Policy, Verb};
use crate::narrate::sparkline;
use crate::text::{count, percent};
use strum::VariantArray;

/// `encounters` holds each encounter's simulations, one for each policy asked for.
pub fn text(encounters: &[Vec<Simulation>], victories: &[Victories]) -> String {
    let ([played], [victories]) = (encounters, victories) else {
        return overview(encounters, victories);
    };
    let first = &played[0];
    if let [only] = &played[..] {
        let heading = title(only.setup, &only.batch, only.tally.runs);
        return [heading, outcomes(&only.tally), policies(only, victories), details(only)]
            .join("\n");
    }
    let (pack, encounter) = (first.setup.pack.name(), &first.setup.encounter.name);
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
        let Simulation { setup, batch, tally } = &played[0];
        let whom = steered(&setup.encounter, batch.player.controls);
        let rates = policies.iter().map(|&policy| known(rates[policy]));
        let ticks = match tally.runs {
            0 => "-".into(),
            _ => format!("{:.1} as {}", tally.mean_ticks(), batch.player.policy),
        };
        row(&setup.encounter.id, [whom].into_iter().chain(rates).chain([ticks]))
    });
    let titles = policies.iter().map(Policy::to_string).chain(["ticks".into()]);
    let first = &encounters[0][0];
    format!(
        "{}: victory by player, from seed {}. Name an encounter for more.\n\n{}",
        first.setup.pack.name(),
        first.batch.seed,
        table(2, row("encounter", ["playing".into()].into_iter().chain(titles)), lines)
    )
}

/// One column for each policy.
fn side_by_side(played: &[Simulation]) -> String {
    let across = |label: String, figure: &dyn Fn(&Tally) -> String| {
        row(label, played.iter().map(|one| figure(&one.tally)))
    };
    let mut lines = vec![across("over".into(), &|tally| count(tally.runs, "fight"))];
    for &outcome in Outcome::VARIANTS {
        lines.push(across(outcome.to_string(), &|tally| known(Some(tally.outcome(outcome)))));
    }
    lines.push(across("mean ticks".into(), &|tally| format!("{:.1}", tally.mean_ticks())));
    for &mechanic in Mechanic::VARIANTS {
        let share =
            |tally: &Tally| percent(tally.rate(tally.mechanics[mechanic].fights).share(), 1);
        lines.push(across(mechanic.to_string(), &share));
    }
    for (index, combatant) in played[0].setup.encounter.cast.iter().enumerate() {
        let share = |tally: &Tally| percent(tally.rate(tally.combatants[index].defeats).share(), 0);
        lines.push(across(format!("{} falls", combatant.id), &share));
    }
    table(1, row("player", played.iter().map(|one| one.batch.player.policy.to_string())), lines)
}

fn policies(Simulation { setup, batch, .. }: &Simulation, victories: &Victories) -> String {
    let lines = victories.iter().filter_map(|(policy, rate)| {
        let rate = rate.filter(|rate| rate.runs > 0)?;
        Some(row(policy, [bar(rate.share(), 20), rate.to_string()]))
    });
    let whom = steered(&setup.encounter, batch.player.controls);
    table(2, ["player", &format!("playing {whom}"), "victory"], lines)
}

fn outcomes(tally: &Tally) -> String {
    let lines = Outcome::VARIANTS.iter().map(|&outcome| {
        let (rate, [share, interval]) = (tally.outcome(outcome), tally.outcome_figures(outcome));
        row(outcome, [bar(rate.share(), 20), share, interval, rate.hits.to_string()])
    });
    table(2, [&["outcome", ""], &Tally::OUTCOME_COLUMNS, &["fights"][..]].concat(), lines)
}

fn details(Simulation { setup, tally, .. }: &Simulation) -> String {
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
    let everyone = || setup.encounter.cast.iter().zip(&tally.combatants);
    let combatants =
        everyone().map(|(combatant, own)| row(&combatant.id, tally.combatant_figures(own)));
    let mixes = everyone().map(|(combatant, own)| {
        row(&combatant.id, Verb::VARIANTS.iter().map(|&verb| percent(own.action_share(verb), 0)))
    });
    [
        length,
        table(1, ["mechanic"].into_iter().chain(Tally::MECHANIC_COLUMNS), mechanics),
        table(1, ["per fight"].into_iter().chain(Tally::COMBATANT_COLUMNS), combatants),
        table(1, row("actions", Verb::VARIANTS.iter().map(Verb::to_string)), mixes),
    ]
    .join("\n")
}
