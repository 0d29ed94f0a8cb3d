//! The AI's standing estimates of an encounter's cast. They are made once, when first needed.

use super::{AbilityId, Pool};
use std::sync::OnceLock;

#[derive(Clone, Default)]
pub struct Estimates(pub OnceLock<Profiles>);

/// They follow from the rest of the encounter, so they add nothing to its description.
impl std::fmt::Debug for Estimates {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Estimates")
    }
}

#[derive(Clone, Default)]
pub struct Profiles {
    /// One for each combatant.
    pub cast: Vec<Profile>,
    /// For each status, what it changes for each combatant.
    pub statuses: Vec<OnceLock<Vec<StatusShift>>>,
}

/// One combatant against typical opponents, in HP.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// What one of its turns does.
    pub power: f32,
    /// What one of its blows costs, if it hits.
    pub blow: f32,
    /// What it can expect to lose in a tick.
    pub pressure: f32,
    /// What its fall is worth beyond its own part in the fight, if that would decide the fight.
    pub prize: f32,
    /// Whether an objective asks for its defeat.
    pub is_quarry: bool,
    /// What each of its abilities does beyond a plain attack.
    pub gains: Vec<(AbilityId, f32)>,
    /// The most that a point of each resource buys it.
    pub prices: Vec<(Pool, f32)>,
}

/// What a status changes for its bearer on each turn, apart from its triggers.
#[derive(Clone, Copy, Debug, Default)]
pub struct StatusShift {
    /// The HP more that its turn does, for the first stack and for each further one.
    pub power: [f32; 2],
    /// The same for the share of harm that it is spared.
    pub spared: [f32; 2],
}
