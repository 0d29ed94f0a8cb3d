//! The first line of a replay.

use super::{Jump, Setup};
use crate::campaign::Campaign;
use crate::model::{Controls, Player, Policy};
use crate::pack::{Origin, Pack, PackError, Setting};
use serde::{Deserialize, Serialize};
use serde_json::Value;

pub const FORMAT: u64 = 2;

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename = "fight.start")]
pub struct Header {
    pub tick: u32,
    pub format: u64,
    /// The version of the earliest AI whose choices it holds.
    #[serde(default = "first_ai")]
    pub ai: u32,
    pub seed: u64,
    /// The id of an encounter or of a campaign.
    pub encounter: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub jump: Option<Jump>,
    /// The side whose victory is counted.
    pub party: Option<String>,
    pub order: Vec<String>,
    /// Whether the file was written with the fight's end, so that a cut between lines shows.
    #[serde(default)]
    pub complete: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lineage: Option<Lineage>,
    /// How an autosave parts from the earlier ones of its fight, in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub branch: Option<String>,
    /// What was changed from outside the pack. In format 1 the pack itself was rewritten.
    #[serde(default)]
    pub settings: Vec<Setting>,
    pub pack: Value,
}

fn first_ai() -> u32 {
    1
}

/// How a fight was asked for. Only an autosave keeps it, to go on watching the pack's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lineage {
    pub origin: Origin,
    pub settings: Vec<Setting>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub controls: Option<Controls>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub policy: Option<Policy>,
}

impl Lineage {
    /// A pack just as it is written.
    pub fn new(origin: Origin) -> Self {
        Self { origin, settings: Vec::new(), controls: None, policy: None }
    }

    /// The pack's player, with what was asked for instead.
    pub fn player(&self, campaign: &Campaign) -> Player {
        let Player { controls, policy } = campaign.played_by;
        Player {
            controls: self.controls.unwrap_or(controls),
            policy: self.policy.unwrap_or(policy),
        }
    }
}

impl Header {
    pub fn of(setup: &Setup) -> Self {
        let Setup { pack, campaign, seed, jump } = setup;
        Self {
            tick: 0,
            format: FORMAT,
            ai: crate::ai::VERSION,
            seed: *seed,
            encounter: campaign.id.clone(),
            jump: jump.clone(),
            party: Some(setup.party().into()),
            order: setup.order(),
            complete: false,
            lineage: None,
            branch: None,
            settings: pack.settings().to_vec(),
            pack: pack.to_json(),
        }
    }

    pub fn setup(&self) -> Result<Setup, PackError> {
        let pack = Pack::from_json(&self.pack, "the replay's pack")?;
        let setup = Setup::adjusted(&pack, Some(&self.encounter), &self.settings, self.seed)?;
        let setup = Setup { jump: self.jump.clone(), ..setup };
        // Format 1 names no party: it was the player's side, or else the first combatant's.
        let encounter = setup.encounter();
        let leader = encounter.cast.get(encounter.player.unwrap_or_default().index());
        let side = leader.map(|leader| &*encounter.sides[leader.start.side.index()]);
        Ok(setup.with_party(self.party.as_deref().or(side).unwrap_or_default()))
    }
}
