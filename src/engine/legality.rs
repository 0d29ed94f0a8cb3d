//! Which actions the actor may take, and why not the others.

use super::Fight;
use crate::formula::Fault;
use crate::model::{Action, State, Verb};
use strum::VariantArray;

/// Why an action is not allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the fight is over")]
    Over,
    #[error("not while FLEEING")]
    Fleeing,
    #[error("only while FLEEING")]
    NotFleeing,
    #[error("no enemy is here")]
    NoEnemy,
    #[error("enemies are here")]
    EnemiesHere,
    #[error("the target is not an enemy in this zone")]
    NotAnEnemy,
    #[error("this zone has no exit")]
    NoExit,
    #[error("that zone is not a neighbour")]
    NotANeighbor,
}

/// Why an action was not played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ActError {
    /// The rules do not allow it.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// An override failed.
    #[error(transparent)]
    Fault(#[from] Fault),
}

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

impl Fight {
    /// Whether the actor may take some action of this kind.
    pub(crate) fn allows(&self, verb: Verb) -> Result<(), Refusal> {
        let actor = self.actor().ok_or(Refusal::Over)?;
        let fleeing = self.scene[actor].is(State::Fleeing);
        let has_enemy = self.scene.has_enemy(actor);
        let steady = require(!fleeing, Refusal::Fleeing);
        let opposed = require(has_enemy, Refusal::NoEnemy);
        let free = require(!has_enemy, Refusal::EnemiesHere);
        let exit =
            require(!self.scene.zone(self.scene[actor].zone).neighbors.is_empty(), Refusal::NoExit);
        match verb {
            Verb::Attack | Verb::Reposition => steady.and(opposed),
            Verb::Guard | Verb::Brace => steady,
            Verb::Disengage => opposed.and(exit),
            Verb::Move => free.and(exit),
            Verb::Escape => require(fleeing, Refusal::NotFleeing).and(free),
            Verb::Wait => Ok(()),
        }
    }

    /// Whether the actor may take this action.
    pub fn check(&self, action: Action) -> Result<(), Refusal> {
        self.allows(action.verb())?;
        let refusal = match action {
            Action::Disengage { .. } | Action::Move { .. } => Refusal::NotANeighbor,
            _ => Refusal::NotAnEnemy,
        };
        require(self.options(action.verb()).contains(&action), refusal)
    }

    /// Every action that the actor may take.
    pub fn legal_actions(&self) -> Vec<Action> {
        Verb::VARIANTS.iter().flat_map(|&verb| self.options(verb)).collect()
    }

    /// The actions of one kind that the actor may take.
    pub(crate) fn options(&self, verb: Verb) -> Vec<Action> {
        let Some(actor) = self.actor().filter(|_| self.allows(verb).is_ok()) else {
            return Vec::new();
        };
        let enemies = self.scene.enemies(actor);
        let exits = self.scene.zone(self.scene[actor].zone).neighbors.iter();
        match verb {
            Verb::Attack => enemies.map(|target| Action::Attack { target }).collect(),
            Verb::Guard => vec![Action::Guard],
            Verb::Brace => vec![Action::Brace],
            Verb::Reposition => enemies
                .map(Some)
                .chain([None])
                .map(|target| Action::Reposition { target })
                .collect(),
            Verb::Disengage => exits.map(|&to| Action::Disengage { to }).collect(),
            Verb::Move => exits.map(|&to| Action::Move { to }).collect(),
            Verb::Escape => vec![Action::Escape],
            Verb::Wait => vec![Action::Wait],
        }
    }
}
