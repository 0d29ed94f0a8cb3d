//! Figures in words, for any renderer to lay out, and the fights that show them.

use crate::engine::{EventKind, Happening, Query};
use crate::model::Policy;
use crate::pack::Setting;
use serde::{Serialize, Serializer};

/// A fight that shows something, and where to open it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ExampleFight {
    pub seed: u64,
    /// The first such event. With no stage, a fight's end means that of the whole run.
    #[serde(serialize_with = "in_words")]
    pub at: Query,
    /// From 0, though it is written from 1.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "from_one")]
    pub stage: Option<usize>,
    /// The policy, if it may not be the batch's.
    #[serde(rename = "player", skip_serializing_if = "Option::is_none")]
    pub policy: Option<Policy>,
    /// With this, the fight ends otherwise than without.
    #[serde(rename = "set", skip_serializing_if = "Option::is_none")]
    pub setting: Option<Setting>,
}

fn in_words<S: Serializer>(query: &Query, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(query)
}

fn from_one<S: Serializer>(stage: &Option<usize>, serializer: S) -> Result<S::Ok, S::Error> {
    stage.map(|stage| stage + 1).serialize(serializer)
}

impl ExampleFight {
    pub fn at(seed: u64, happening: Happening, id: Option<&str>) -> Self {
        Self {
            seed,
            at: Query { happening, id: id.map(String::from) },
            stage: None,
            policy: None,
            setting: None,
        }
    }

    pub fn of(seed: u64, kind: EventKind, id: Option<&str>) -> Self {
        Self::at(seed, Happening::Event(kind), id)
    }

    pub fn end(seed: u64) -> Self {
        Self::of(seed, EventKind::FightEnd, None)
    }

    pub fn in_stage(self, stage: usize) -> Self {
        Self { stage: Some(stage), ..self }
    }

    pub fn played_as(self, policy: Policy) -> Self {
        Self { policy: Some(policy), ..self }
    }
}

/// What a table is about. It displays as its title.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, enum_map::Enum, strum::Display, strum::VariantArray,
)]
pub enum Topic {
    Players,
    Cost,
    Stages,
    Choices,
    #[strum(to_string = "Content")]
    Usage,
    #[strum(to_string = "Why we lose")]
    Endings,
    #[strum(to_string = "Who falls first")]
    FirstFalls,
    Tension,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub topic: Topic,
    /// One for each figure of a row.
    pub columns: Vec<&'static str>,
    pub rows: Vec<TableRow>,
}

#[derive(Clone, Debug)]
pub struct TableRow {
    pub label: String,
    /// What a bar beside it would show, from 0 to 1.
    pub share: Option<f64>,
    /// One that starts with `~` is within the noise.
    pub figures: Vec<String>,
    pub example: Option<ExampleFight>,
}

impl Table {
    pub(super) fn new(
        topic: Topic,
        columns: &[&'static str],
        rows: impl Iterator<Item = TableRow>,
    ) -> Self {
        let mut table = Self { topic, columns: columns.into(), rows: rows.collect() };
        ["damage", "healing"].into_iter().for_each(|column| table.blank_zeros(column));
        table
    }

    /// Leaves a column's zeros blank, and takes it out if that is all it has.
    fn blank_zeros(&mut self, name: &str) {
        let Some(column) = self.columns.iter().position(|&own| own == name) else { return };
        let figures = self.rows.iter_mut().map(|row| &mut row.figures[column]);
        figures.filter(|figure| *figure == "0").for_each(String::clear);
        if self.rows.iter().all(|row| row.figures[column].is_empty()) {
            self.columns.remove(column);
            self.rows.iter_mut().for_each(|row| _ = row.figures.remove(column));
        }
    }
}
