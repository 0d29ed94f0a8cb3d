//! A review's sections in words.

use super::{LossRow, Review};
use crate::lab::figures::{amount, rough, rough_mean};
use crate::lab::{StageRow, Table, TableRow, Topic, Usage, plus_minus};
use crate::text::percent;
use strum::VariantArray;

impl Review {
    /// Every section but the findings, in order. Some may have no rows.
    pub fn tables(&self) -> Vec<Table> {
        Topic::VARIANTS.iter().map(|&topic| self.table(topic)).collect()
    }

    pub fn table(&self, topic: Topic) -> Table {
        match topic {
            Topic::Players => self.players_table(),
            Topic::Cost => self.cost_table(),
            Topic::Stages => StageRow::table(&self.stages),
            Topic::Choices => self.choices_table(),
            Topic::Usage => Usage::table(&self.usage),
            Topic::Endings => losses(topic, &self.endings),
            Topic::FirstFalls => losses(topic, &self.first_falls),
            Topic::Tension => self.tension_table(),
        }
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
                format!("{:.1}{} {}", row.mean.value, row.unit, plus_minus(row.mean.margin())),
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
                    row.hp_lost_without.map_or("-".into(), rough_mean),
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

/// The commonest few.
fn losses(topic: Topic, rows: &[LossRow]) -> Table {
    const SHOWN: usize = 8;
    let has_causes = rows.iter().any(|row| row.causes.is_some());
    let rows = rows.iter().take(SHOWN).map(|row| {
        let (mut label, whole) = (row.text.clone(), |points: f64| percent(points / 100.0, 0));
        let mut figures = vec![format!("{:.0}", row.share), format!("{:.1}", row.mean_tick)];
        if let Some(causes) = &row.causes {
            figures.extend([
                whole(causes.came_with),
                causes.winners_came_with.map_or("-".into(), whole),
            ]);
            if let Some((harm, share)) = &causes.most_harm {
                label += &format!("; {harm} did {}", whole(*share));
            }
        }
        TableRow {
            label,
            share: Some(row.share.share()),
            figures,
            example: Some(row.example.clone()),
        }
    });
    let columns = ["of losses", "tick", "with HP", "winners"];
    Table::new(topic, &columns[..if has_causes { 4 } else { 2 }], rows)
}
