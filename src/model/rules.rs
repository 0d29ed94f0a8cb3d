//! What a pack says for all of its encounters.

use super::tags::Bias;
use super::{Constants, Content, ExtraId, FormulaKind, Override, Pool, Resource, Sheet, Stats};
use indexmap::{IndexMap, IndexSet};
use std::sync::Arc;
use strum::EnumCount;

#[derive(Clone, Debug)]
pub struct Rules {
    pub pack_name: String,
    pub stat_names: Stats<String>,
    pub constants: Constants,
    /// What expressions read as `params.NAME`.
    pub params: IndexMap<String, i32>,
    /// Each with its default; an `ExtraId` is a position here.
    pub extra_stats: IndexMap<String, i32>,
    pub content: Arc<Content>,
    pub engagement: bool,
    pub narration: bool,
    pub flee_thresholds: IndexMap<String, i32>,
    pub biases: IndexMap<String, Bias>,
    pub defeat_flavor: IndexMap<String, Vec<String>>,
    pub resources: Vec<Resource>,
    /// The tags that formulas and resource rules ask about; a `TagId` is a position here.
    pub asked_tags: IndexSet<String>,
    pub overrides: [Option<Override>; FormulaKind::COUNT],
    pub movement_modifier: Option<Override>,
    /// Every entity of the pack, by id.
    pub sheets: Arc<IndexMap<String, Sheet>>,
}

impl Rules {
    /// Every stat by its name. An extra one that is not given has its default.
    pub fn named_stats(&self, plain: Stats, extra: &[(ExtraId, i32)]) -> IndexMap<String, i32> {
        let mut all = self.extra_stats.clone();
        extra.iter().for_each(|&(stat, value)| all[stat.index()] = value);
        let names = self.stat_names.names().map(String::from);
        names.into_iter().zip([plain.vigor, plain.instinct, plain.will]).chain(all).collect()
    }

    pub fn cap(&self, pool: Pool) -> i32 {
        match pool {
            Pool::Morale => *super::limits::MORALE.end(),
            Pool::Resource(resource) => self.resources[resource.index()].cap,
        }
    }

    pub fn pool_name(&self, pool: Pool) -> &str {
        match pool {
            Pool::Morale => "morale",
            Pool::Resource(resource) => &self.resources[resource.index()].name,
        }
    }
}
