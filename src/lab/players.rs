//! How much the way of playing matters.

use super::{Batch, LabError, Rate};
use crate::campaign::Campaign;
use crate::model::{Controls, Policy};
use std::sync::Arc;
use strum::VariantArray;

/// The policies that are cheap enough to be shown beside any batch.
pub fn quick_policies() -> impl Iterator<Item = Policy> + Clone {
    Policy::VARIANTS.iter().copied().filter(|policy| policy.is_quick())
}

pub(super) fn is_careless(policy: Policy) -> bool {
    matches!(policy, Policy::Reckless | Policy::Random)
}

/// Whom a policy plays, in words.
pub fn whom_played(campaign: &Campaign, controls: Controls) -> String {
    let names = campaign
        .encounters()
        .flat_map(|own| own.controlled(controls).iter().map(|who| &own[who].name));
    match Vec::from_iter(indexmap::IndexSet::<_>::from_iter(names))[..] {
        [] => "nobody".into(),
        [only] => only.clone(),
        _ if controls == Controls::Player => "the player".into(),
        _ => "the whole party".into(),
    }
}

/// What one of its plays is called.
pub fn unit(campaign: &Campaign) -> &'static str {
    if campaign.is_lone() { "fight" } else { "run" }
}

impl Batch {
    /// The same batch, played another way.
    pub fn played_as(&self, policy: Policy) -> Self {
        Self { player: self.player.with(policy), ..self.clone() }
    }

    /// The same, but with few runs if that is a slow policy that the batch was not sized for.
    pub(super) fn scaled_for(&self, policy: Policy) -> Self {
        const SLOW_RUNS: u64 = 500;
        let is_slower = self.player.policy.is_quick() && !policy.is_quick();
        self.played_as(policy).with_runs(if is_slower {
            self.runs.min(SLOW_RUNS)
        } else {
            self.runs
        })
    }

    pub fn victory(&self, campaign: &Arc<Campaign>) -> Result<Rate, LabError> {
        Ok(self.compare(campaign, &[])?.0.victory())
    }
}
