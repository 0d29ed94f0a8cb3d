//! A review's sections in words.

use super::{LossRow, Review};
use crate::lab::figures::{amount, rough};
use crate::lab::{Estimate, StageRow, Table, TableRow, Topic, Usage};
use crate::text::percent;

impl Review {
    /// Every section but the findings, in order. Some may have no rows.
    pub fn tables(&self) -> Vec<Table> {
        vec![
            self.players_table(),
            self.cost_table(),
            StageRow::table(&self.stages),
            self.choices_table(),
            Usage::table(&self.usage),
            losses(Topic::Endings, &self.endings),
            losses(Topic::FirstFalls, &self.first_falls),
            self.tension_table(),
        ]
    }

    fn players_table(&self) -> Table {
        let rows = self.players.iter().map(|row| TableRow {
            label: row.policy.to_string(),
            share: Some(row.victory.share()),
            figures: vec![row.victory.to_string(), format!("{:.0}%", row.hp_lost.value)],
            example: Some(row.example.clone()),
        });
        Table::new(Topic::Players, &["victory", "HP lost"], rows)
    }

    fn cost_table(&self) -> Table {
        let rows = self.costs.iter().map(|row| TableRow {
            label: row.label.clone(),
            share: None,
            figures: vec![
                format!(
                    "{:.1}{} ±{:.1}",
                    row.mean.value,
                    row.unit,
                    (row.mean.margin() * 10.0).ceil() / 10.0
                ),
                format!("{}{}", row.bad_tenth, row.unit),
            ],
            example: row.example.clone(),
        });
        Table::new(Topic::Cost, &["mean", "bad tenth"], rows)
    }

    fn choices_table(&self) -> Table {
        let rows = self.choices.iter().map(|row| TableRow {
            label: row.id.clone(),
            share: None,
            figures: [row.uses, row.damage, row.healing]
                .map(amount)
                .into_iter()
                .chain([
                    row.without.map_or("-".into(), rough),
                    row.hp_lost_without.map_or("-".into(), rough_cost),
                ])
                .collect(),
            example: row.example.clone(),
        });
        Table::new(
            Topic::Choices,
            &["uses", "damage", "healing", "victory without", "HP lost"],
            rows,
        )
    }

    fn tension_table(&self) -> Table {
        let rows = self.tension.iter().map(|row| TableRow {
            label: row.encounter.clone(),
            share: None,
            figures: vec![
                percent(row.comebacks.share(), 1),
                percent(row.thrown_leads.share(), 1),
                format!("tick {} of {:.0}", row.settled_by[0], row.mean_ticks),
            ],
            example: row.comeback.clone().or(row.thrown_lead.clone()),
        });
        Table::new(Topic::Tension, &["comebacks", "thrown leads", "settled by"], rows)
    }
}

fn rough_cost(change: Estimate) -> String {
    format!(
        "{}{:+.1}",
        if change.low <= 0.0 && 0.0 <= change.high { "~" } else { "" },
        change.value
    )
}

/// The commonest few.
fn losses(topic: Topic, rows: &[LossRow]) -> Table {
    const SHOWN: usize = 8;
    let rows = rows.iter().take(SHOWN).map(|row| TableRow {
        label: row.text.clone(),
        share: Some(row.share.share()),
        figures: vec![format!("{:.0}", row.share), format!("{:.1}", row.mean_tick)],
        example: Some(row.example.clone()),
    });
    Table::new(topic, &["of losses", "tick"], rows)
}
