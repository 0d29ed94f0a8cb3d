//! A pack, one of its encounters or campaigns, and a seed.

use super::{Jump, PlayError, Watcher};
use crate::ai::Stop;
use crate::campaign::{Campaign, Run};
use crate::engine::{AnySink, Event, Fight};
use crate::model::{Encounter, Player, Scene, SideId};
use crate::pack::{Pack, PackError, Setting};
use std::sync::Arc;

/// All that a run starts from.
#[derive(Clone, Debug)]
pub struct Setup {
    pub pack: Arc<Pack>,
    /// A lone encounter is a campaign of one fight.
    pub campaign: Arc<Campaign>,
    pub seed: u64,
    /// Where it starts, if not at the first stage.
    pub jump: Option<Jump>,
}

impl Setup {
    /// The setup of a pack with some of its numbers changed.
    pub fn adjusted(
        pack: &Pack,
        id: Option<&str>,
        settings: &[Setting],
        seed: u64,
    ) -> Result<Self, PackError> {
        let id = Some(pack.campaign_id(id)?);
        Self::new(pack.with(settings, id)?, id, seed)
    }

    pub fn new(pack: Pack, id: Option<&str>, seed: u64) -> Result<Self, PackError> {
        Ok(Self { campaign: pack.campaign(id)?.into(), pack: pack.into(), seed, jump: None })
    }

    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// A short seed, easy to note down.
    pub fn random_seed() -> u64 {
        rand::random_range(1..100_000)
    }

    /// What files about this fight are called.
    pub fn file_stem(&self) -> String {
        format!("{}-{}", crate::text::file_stem(&self.campaign.id), self.seed)
    }

    /// The run before its first step. An opening in which nothing happens is no step.
    pub fn run(&self) -> Run {
        let (unopened, mut is_eventful) = (self.unopened(), false);
        let mut opened = unopened.clone();
        let result = opened
            .open(&mut AnySink::new(&mut Watcher(|_: &Scene, _: &Event<()>| is_eventful = true)));
        if is_eventful || result.is_err() { unopened } else { opened }
    }

    fn unopened(&self) -> Run {
        let mut run = Run::new(self.campaign.clone(), self.seed);
        self.jump.iter().for_each(|jump| run.skip_to(jump.position(), &jump.party));
        run
    }

    /// Its first fight, at the first action.
    pub fn fight(&self) -> Fight {
        Fight::new(self.encounter().clone(), self.seed)
    }

    /// That of its first stage.
    pub fn encounter(&self) -> &Arc<Encounter> {
        &self.campaign.stages[0].encounter
    }

    /// The same, as if the pack named this player.
    pub fn played_by(&self, player: Player) -> Self {
        let mut setup = self.clone();
        if setup.campaign.played_by != player {
            Arc::make_mut(&mut setup.campaign).played_by = player;
        }
        setup
    }

    /// The ids in the order of their first turns.
    pub fn order(&self) -> Vec<String> {
        let fight = self.unopened().fight;
        fight.order().iter().map(|&who| fight.scene().encounter()[who].id.clone()).collect()
    }

    /// The name of the side whose victory is counted.
    pub fn party(&self) -> &str {
        &self.encounter().sides[self.encounter().party().index()]
    }

    /// Whether both have the same numbers.
    pub fn has_same_pack(&self, other: &Self) -> bool {
        self.pack.settings() == other.pack.settings() && self.pack.to_json() == other.pack.to_json()
    }

    /// Gives a new version of the pack what this setup has beyond its own. A fight from 0.1.0 may
    /// have another party than its pack gives today, and keeps it. A jump is made again, with the
    /// party that is typical now.
    pub fn pass_to(&self, next: Self, stop: &Stop) -> Result<Self, PlayError> {
        let jump = match &self.jump {
            Some(jump) if !self.has_same_pack(&next) => Some(jump.again_in(&next.campaign, stop)?),
            same => same.clone(),
        };
        let today = self.pack.encounter(Some(&self.campaign.id));
        let is_unusual = today.is_ok_and(|today| today.party() != self.encounter().party());
        Ok(Self { jump, ..if is_unusual { next.with_party(self.party()) } else { next } })
    }

    /// The same, with this side as the party if it is a lone encounter with such a side.
    pub fn with_party(&self, name: &str) -> Self {
        let side = self.encounter().sides.iter().position(|side| **side == *name);
        let Some(side) = side.filter(|_| name != self.party() && self.campaign.is_lone()) else {
            return self.clone();
        };
        let encounter = Encounter { party: SideId::at(side), ..Encounter::clone(self.encounter()) };
        Self { campaign: Campaign::of_one(encounter).into(), ..self.clone() }
    }
}
