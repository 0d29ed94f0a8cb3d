//! How much the way of playing matters.

use super::{Batch, LabError, Rate};
use crate::model::{Controls, Encounter, Policy};
use std::sync::Arc;
use strum::VariantArray;

/// The policies that are cheap enough to be shown beside any batch.
pub fn quick_policies() -> impl Iterator<Item = Policy> + Clone {
    Policy::VARIANTS.iter().copied().filter(|policy| policy.is_quick())
}

/// Whom a policy plays, in words.
pub fn steered(encounter: &Encounter, controls: Controls) -> String {
    let controlled: Vec<_> = encounter.controlled(controls).iter().collect();
    match controlled[..] {
        [] => "nobody".into(),
        [only] => encounter[only].name.clone(),
        _ => "the whole party".into(),
    }
}

impl Batch {
    /// The same batch, played another way.
    pub fn played_as(&self, policy: Policy) -> Self {
        Self { player: self.player.with(policy), ..self.clone() }
    }

    pub fn victory(&self, encounter: &Arc<Encounter>) -> Result<Rate, LabError> {
        Ok(self.compare(encounter, &[])?.0.victory())
    }
}
