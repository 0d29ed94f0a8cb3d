//! A pack, one of its encounters and a seed.

use crate::engine::Fight;
use crate::model::{Encounter, Player, SideId};
use crate::pack::{Pack, PackError, Setting};
use std::sync::Arc;

/// All that a fight starts from.
#[derive(Clone, Debug)]
pub struct Setup {
    pub pack: Arc<Pack>,
    pub encounter: Arc<Encounter>,
    pub seed: u64,
}

impl Setup {
    /// The setup of a pack with some of its numbers changed.
    pub fn adjusted(
        pack: &Pack,
        encounter: Option<&str>,
        settings: &[Setting],
        seed: u64,
    ) -> Result<Self, PackError> {
        let id = Some(pack.encounter_id(encounter)?);
        Self::new(pack.with(settings, id)?, id, seed)
    }

    pub fn new(pack: Pack, encounter: Option<&str>, seed: u64) -> Result<Self, PackError> {
        Ok(Self { encounter: pack.encounter(encounter)?.into(), pack: pack.into(), seed })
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
        format!("{}-{}", crate::text::file_stem(&self.encounter.id), self.seed)
    }

    pub fn fight(&self) -> Fight {
        Fight::new(self.encounter.clone(), self.seed)
    }

    /// The same, as if the pack named this player.
    pub fn played_by(&self, player: Player) -> Self {
        let mut setup = self.clone();
        if setup.encounter.played_by != player {
            Arc::make_mut(&mut setup.encounter).played_by = player;
        }
        setup
    }

    /// The ids in the order of their first turns.
    pub fn order(&self) -> Vec<String> {
        Fight::unopened(self.encounter.clone(), self.seed)
            .order()
            .iter()
            .map(|&who| self.encounter[who].id.clone())
            .collect()
    }

    /// The name of the side whose victory is counted.
    pub fn party(&self) -> &str {
        &self.encounter.sides[self.encounter.party().index()]
    }

    /// A fight from 0.1.0 may have another party than its pack gives today. It keeps that party
    /// under a new version of the pack.
    pub fn pass_party_to(&self, next: Self) -> Self {
        let today = self.pack.encounter(Some(&self.encounter.id));
        let is_usual = today.is_ok_and(|today| today.party() == self.encounter.party());
        if is_usual { next } else { next.with_party(self.party()) }
    }

    /// The same, with this side as the party if there is such a side.
    pub fn with_party(&self, name: &str) -> Self {
        let mut setup = self.clone();
        let side = self.encounter.sides.iter().position(|side| **side == *name);
        if let Some(side) = side.filter(|_| name != self.party()) {
            Arc::make_mut(&mut setup.encounter).party = SideId::at(side);
        }
        setup
    }
}
