//! How everyone stands, as the log gives it at the end of a tick and of the fight.

use crate::engine::Event;
use crate::model::{Presence, ResourceId, Scene, State, StatusId, Who, ZoneId};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    /// Those still in the fight.
    pub combatants: Vec<Standing>,
    /// Only the end of the fight lists these.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fallen: Option<Vec<Who>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub escaped: Option<Vec<Who>>,
}

impl Standings {
    /// What the log says about everyone along with this event, if anything.
    pub fn with<R>(event: &Event<R>, scene: &Scene) -> Option<Self> {
        let is_end = matches!(event, Event::FightEnd { .. });
        let those = |presence| {
            scene.encounter().everyone().filter(move |&who| scene[who].presence == presence)
        };
        let standing = |id: Who| Standing {
            id,
            zone_id: scene[id].zone,
            hp: scene[id].hp,
            morale: scene[id].morale,
            states: scene[id].states.iter().collect(),
            statuses: scene.statuses(id).map(|(status, held)| (status, held.stacks)).collect(),
            resources: scene.holdings(id).collect(),
        };
        (is_end || matches!(event, Event::TickEnd)).then(|| Self {
            combatants: those(Presence::Fighting).map(standing).collect(),
            fallen: is_end.then(|| those(Presence::Defeated).collect()),
            escaped: is_end.then(|| those(Presence::Escaped).collect()),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    pub id: Who,
    pub zone_id: ZoneId,
    pub hp: i32,
    pub morale: i32,
    pub states: Vec<State>,
    /// With their stacks. Format 1 has neither these nor resources.
    #[serde(default)]
    pub statuses: IndexMap<StatusId, i32>,
    #[serde(default)]
    pub resources: IndexMap<ResourceId, i32>,
}
