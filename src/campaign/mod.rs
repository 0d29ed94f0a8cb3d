//! Fights and rests in a row. A lone encounter is a campaign of one fight, so whatever plays a
//! campaign plays that too.

mod camp;
mod member;
mod run;

pub use member::PartyMember;
pub use run::{Run, RunRollouts};

use crate::engine::Fight;
use crate::model::{Effect, Encounter, Player, Rules, Who};
use serde::Serialize;
use std::sync::Arc;
use strum::{Display, VariantArray};

/// What the party can keep from one fight to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Carried {
    Hp,
    Resources,
    Morale,
    /// Those without a duration.
    Statuses,
}

/// A stage as it is written.
#[derive(Clone, Debug)]
pub enum Part {
    Fight(Box<Encounter>),
    Rest(Vec<Effect>),
}

/// A campaign that is ready to be played, from [`Pack::campaign`](crate::Pack::campaign).
#[derive(Clone, Debug)]
pub struct Campaign {
    /// Its id in the pack.
    pub id: String,
    /// Its name for people.
    pub name: String,
    pub(crate) description: String,
    /// Who stands in for the user, unless a command says otherwise.
    pub played_by: Player,
    pub(crate) stages: Vec<Stage>,
    carry: Vec<Carried>,
    /// The whole party in one place, where it rests and is kept between fights. A lone encounter
    /// has none.
    camp: Option<Fight>,
}

#[derive(Clone, Debug)]
pub struct Stage {
    /// For a rest, the party's camp.
    pub encounter: Arc<Encounter>,
    pub rest: Option<Vec<Effect>>,
    /// What each run starts from.
    start: Fight,
    /// Each of the party as the camp knows it, and as this stage does.
    members: Vec<[Who; 2]>,
}

impl Campaign {
    /// One encounter on its own.
    pub fn of_one(encounter: impl Into<Arc<Encounter>>) -> Self {
        let encounter = encounter.into();
        Self {
            id: encounter.id.clone(),
            name: encounter.name.clone(),
            description: encounter.description.clone(),
            played_by: encounter.played_by,
            stages: vec![Stage::new(encounter, None, None)],
            carry: Vec::new(),
            camp: None,
        }
    }

    /// `None` if there is no fight among the parts.
    pub(crate) fn new(
        [id, name, description]: [String; 3],
        played_by: Player,
        carry: Vec<Carried>,
        parts: Vec<Part>,
    ) -> Option<Self> {
        let fights = parts
            .iter()
            .filter_map(|part| if let Part::Fight(own) = part { Some(&**own) } else { None });
        let camp = Arc::new(camp::pitch(fights, played_by)?);
        let last_fight = parts.iter().rposition(|part| matches!(part, Part::Fight(_)))?;
        // The statuses that the party may bring to the next fight.
        let mut brought = Vec::new();
        let stages = parts.into_iter().enumerate().map(|(index, part)| match part {
            Part::Rest(effects) => {
                Effect::visit(&effects, &mut |effect| brought.extend(effect.applied_status()));
                Stage::new(camp.clone(), Some(effects), Some(&camp))
            }
            Part::Fight(mut encounter) => {
                // Past the limit on combatants, their summons fail.
                _ = encounter.reserve_summons_with(&brought);
                brought = match carry.contains(&Carried::Statuses) {
                    true => encounter.within_reach(&brought).statuses.into_iter().collect(),
                    false => Vec::new(),
                };
                encounter.played_by = played_by;
                encounter.saves_resources =
                    index < last_fight && carry.contains(&Carried::Resources);
                Stage::new(encounter.into(), None, Some(&camp))
            }
        });
        let stages = stages.collect();
        Some(Self {
            id,
            name,
            description,
            played_by,
            stages,
            carry,
            camp: Some(Fight::unopened(camp, 0)),
        })
    }

    /// Whether it is only an encounter, and not one of the pack's campaigns.
    pub fn is_lone(&self) -> bool {
        self.camp.is_none()
    }

    /// The encounters of its fights, in order.
    pub fn encounters(&self) -> impl Iterator<Item = &Arc<Encounter>> + Clone {
        self.fights().map(|(_, encounter)| encounter)
    }

    /// The same, each with the position of its stage.
    pub(crate) fn fights(&self) -> impl Iterator<Item = (usize, &Arc<Encounter>)> + Clone {
        let fights = self.stages.iter().enumerate().filter(|(_, stage)| stage.rest.is_none());
        fights.map(|(position, stage)| (position, &stage.encounter))
    }

    /// Its content and resources are the same in every stage.
    pub(crate) fn rules(&self) -> &Rules {
        &self.stages[0].encounter.rules
    }

    /// A copy in which each fight's encounter is changed, though not who takes part in it.
    pub(crate) fn changed(&self, mut change: impl FnMut(&mut Encounter)) -> Self {
        let mut copy = self.clone();
        for stage in copy.stages.iter_mut().filter(|stage| stage.rest.is_none()) {
            change(Arc::make_mut(&mut stage.encounter));
            stage.start = Fight::unopened(stage.encounter.clone(), 0);
        }
        copy
    }
}

impl Stage {
    fn new(encounter: Arc<Encounter>, rest: Option<Vec<Effect>>, camp: Option<&Encounter>) -> Self {
        let members =
            camp::party(&encounter).filter_map(|who| Some([camp?.find(&encounter[who].id)?, who]));
        Self {
            members: members.collect(),
            start: Fight::unopened(encounter.clone(), 0),
            encounter,
            rest,
        }
    }
}
