//! A run that starts at a later stage of its campaign.

use super::PlayError;
use crate::ai::{Player, Policy, Stop};
use crate::campaign::{Campaign, PartyMember, Run};
use crate::model::Controls;
use serde::{Deserialize, Serialize};
use std::num::NonZeroUsize;
use std::sync::Arc;

/// The typical party is the median of this many that reach the stage,
const PARTIES: usize = 51;
/// out of at most this many runs.
const MOST_RUNS: u64 = 500;

/// A replay holds the party itself, so it does not depend on the AI that brought it there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Jump {
    /// Counted from 1.
    pub stage: NonZeroUsize,
    /// How the earlier stages were played.
    controls: Controls,
    pub policy: Policy,
    /// Empty if no run got so far. Anyone who is not listed is fresh.
    pub party: Vec<PartyMember>,
}

impl Jump {
    /// The party with the median HP, of those that reach the stage at this position.
    pub fn typical(
        campaign: &Arc<Campaign>,
        position: usize,
        player: Player,
        stop: &Stop,
    ) -> Result<Self, PlayError> {
        let player = if player.policy.is_quick() { player } else { player.with(Policy::Skilled) };
        let (mut run, mut parties) = (Run::new(campaign.clone(), 0), Vec::new());
        for seed in 0..MOST_RUNS {
            run.restart(seed);
            while run.position() < position && run.outcome().is_none() {
                stop.check()?;
                run.play_stage(player, (), stop)?;
                run.advance();
            }
            parties.extend((run.position() == position).then(|| run.party()));
            if parties.len() == PARTIES {
                break;
            }
        }
        let hp = |member: &PartyMember| member.hp.max(0) as usize;
        parties.sort_by_cached_key(|party| party.iter().map(hp).sum::<usize>());
        Ok(Self {
            stage: NonZeroUsize::MIN.saturating_add(position),
            controls: player.controls,
            policy: player.policy,
            party: parties.get(parties.len() / 2).cloned().unwrap_or_default(),
        })
    }

    /// That of its stage, from 0.
    pub fn position(&self) -> usize {
        self.stage.get() - 1
    }

    /// The same jump in another version of the campaign, or as far as that goes.
    pub fn again_in(&self, campaign: &Arc<Campaign>, stop: &Stop) -> Result<Self, PlayError> {
        let position = self.position().min(campaign.stages.len() - 1);
        Self::typical(
            campaign,
            position,
            Player { controls: self.controls, policy: self.policy },
            stop,
        )
    }
}
