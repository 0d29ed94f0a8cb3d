//! One of the party between two stages, by the pack's ids, so that a file can hold it.

use crate::model::{Presence, Scene, Who};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartyMember {
    pub id: String,
    /// 0 for one who has fallen.
    pub hp: i32,
    morale: i32,
    resources: IndexMap<String, i32>,
    statuses: IndexMap<String, Borne>,
    /// Whether it has been in a fight, and so has something to carry.
    pub(super) veteran: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Borne {
    stacks: i32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    turns: Option<u32>,
}

impl PartyMember {
    pub(super) fn of(camp: &Scene, who: Who, veteran: bool) -> Self {
        let name = |resource: crate::model::ResourceId| {
            camp.rules().resources[resource.index()].name.clone()
        };
        let statuses = camp.statuses(who).map(|(status, held)| {
            (camp.content()[status].id.clone(), Borne { stacks: held.stacks, turns: held.turns })
        });
        Self {
            id: camp.encounter[who].id.clone(),
            hp: camp[who].hp,
            morale: camp[who].morale,
            resources: camp.holdings(who).map(|(id, amount)| (name(id), amount)).collect(),
            statuses: statuses.collect(),
            veteran,
        }
    }

    /// Puts one in the camp in this shape, as far as the pack allows.
    pub(super) fn give_to(&self, camp: &mut Scene, who: Who) {
        camp.set_hp(who, self.hp);
        if self.hp <= 0 {
            camp.update(who, |own| own.presence = Presence::Defeated);
        }
        camp.set_morale(who, self.morale);
        for (resource, usual) in camp.holdings(who).collect::<Vec<_>>() {
            let amount = self.resources.get(&camp.rules().resources[resource.index()].name);
            camp.set_resource(who, resource, amount.copied().unwrap_or(usual));
        }
        for status in camp.statuses(who).map(|(status, _)| status).collect::<Vec<_>>() {
            camp.reduce(who, status, 0);
        }
        for (id, &Borne { stacks, turns }) in &self.statuses {
            let Some(status) = camp.content().status_named(id) else { continue };
            let stacks = stacks.min(camp.content()[status].max_stacks).max(1);
            camp.hold(who, status, stacks, turns.map(|turns| turns.max(1)), who);
        }
    }
}
