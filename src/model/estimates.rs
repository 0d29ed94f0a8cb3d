//! The AI's standing estimates of an encounter's cast. They are made once, when first needed.

use super::{AbilityId, Group, Held, Memo, Pool, State, StatusId, Who, ZoneId};
use smallvec::SmallVec;
use std::sync::OnceLock;

#[derive(Default)]
pub struct Estimates(pub OnceLock<Profiles>);

/// An encounter is copied in order to be changed, so the copy starts without them.
impl Clone for Estimates {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// They follow from the rest of the encounter, so they add nothing to its description.
impl std::fmt::Debug for Estimates {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Estimates")
    }
}

pub struct Profiles {
    /// One for each combatant.
    pub cast: Vec<Profile>,
    /// For each status, what it changes for each combatant.
    pub statuses: Vec<OnceLock<Vec<StatusShift>>>,
    /// Those whose defeat an objective asks of the party, and of anyone else.
    pub quarries_of_party: Option<Group>,
    pub quarries_of_others: Option<Group>,
    /// Whether any ability or trigger heals.
    pub has_healing: bool,
    /// What each action and trigger does between two stances, unless that depends on more than the stances.
    pub prospects: Memo<Option<Prospects>>,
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
    /// Whether its enemies go for that from the first blow. Otherwise it pays to fell its helpers first.
    pub is_urgent: bool,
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

/// All that an action or a trigger may do.
#[repr(u8)]
pub enum Prospects {
    /// That is all that most do.
    Only(Wound),
    Mixed(Mixed),
}

pub struct Mixed {
    pub wound: Option<Wound>,
    pub others: SmallVec<[(Concerned, Prospect); 1]>,
}

/// Damage to the target that comes at most once, and before all else.
#[derive(Clone, Copy)]
pub struct Wound {
    pub damage: f32,
    pub likelihood: f32,
}

/// Whom a prospect is for, by the name that the effects have for it.
#[derive(Clone, Copy)]
pub enum Concerned {
    Target,
    Own,
    Other,
}

/// One thing that may happen to someone, whatever HP it has.
#[derive(Clone, Copy, Debug)]
pub struct Prospect {
    pub upshot: Upshot,
    /// How often it happens, from 0 up.
    pub likelihood: f32,
    /// With fewer HP it is felled by the damage that comes first, and this does not happen.
    pub least_hp: i32,
}

/// A status as it would be once it was applied, but for its source and any turns that are left.
#[derive(Clone, Copy, Debug)]
pub struct Application {
    pub held: Held,
    /// Whether its bearer has some of it already.
    pub adds: bool,
}

#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub enum Upshot {
    Damage(i32),
    Healing(i32),
    Revival(i32),
    Addition(Pool, i32),
    Status(Application),
    State {
        state: State,
        ticks: u32,
    },
    LessOf {
        status: StatusId,
        stacks: i32,
    },
    /// A blow ends it, by a trigger of the status itself.
    Break(StatusId),
    EndOf(State),
    Move(ZoneId),
    Summons(Who),
    Leaving,
}
