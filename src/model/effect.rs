//! Effects: the things that abilities, triggers and rests do to someone.

use super::{Pool, Presence, State, StatusId, SummonId, TagId, TagsId};
use crate::expr::{Expr, Label};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumDiscriminants, VariantArray};

#[derive(Clone, Debug, Default)]
pub struct Effect {
    pub deed: Option<Deed>,
    /// Empty for the default: the ability's targets, a trigger's bearer, or whom the effect before
    /// `then` or `else` fell on.
    pub to: Vec<Recipient>,
    pub reach: Reach,
    pub pick: Option<Pick>,
    pub condition: Option<Expr>,
    pub chance: Option<Expr>,
    pub times: Option<Expr>,
    pub then: Vec<Effect>,
    pub otherwise: Vec<Effect>,
    /// Its own tags and those of its ability or status, and `attack` if it is one.
    pub tags: TagsId,
    /// The same and `passive`, for when its damage is that.
    pub passive_tags: TagsId,
}

#[derive(Clone, Debug, EnumDiscriminants)]
#[strum_discriminants(
    name(DeedKind),
    derive(Display, VariantArray),
    strum(serialize_all = "lowercase")
)]
// With a tag of its own, its kind is read in one step.
#[repr(u8)]
pub enum Deed {
    Attack {
        damage: Option<Expr>,
        hit_bonus: Option<Expr>,
    },
    Damage(Expr),
    Heal(Expr),
    Revive(Expr),
    Add(Vec<(Pool, Expr)>),
    Apply {
        what: Applied,
        stacks: Option<Expr>,
        duration: Option<Expr>,
    },
    /// Every status that the written id or tag names, or a combat state.
    Remove {
        statuses: Vec<StatusId>,
        state: Option<State>,
        stacks: Option<Expr>,
    },
    Move(Destination),
    Summon(SummonId),
    Leave,
    /// With `{self}` and `{target}`.
    Say(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Applied {
    Status(StatusId),
    /// A combat state, and its name as a tag for `resist`.
    State(State, TagId),
}

#[derive(Clone, Debug)]
pub enum Destination {
    Here,
    There,
    Exit,
    Toward(Goal),
}

/// What `toward` names: a zone, or someone in one.
#[derive(Clone, Debug)]
pub struct Goal {
    pub text: String,
    pub label: Label,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Recipient {
    #[serde(rename = "self")]
    #[strum(to_string = "self")]
    Own,
    Other,
    Source,
    Allies,
    Enemies,
    Fallen,
}

/// Which zones count. Only an effect can reach `there`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Reach {
    #[default]
    Here,
    There,
    Adjacent,
    Anywhere,
}

#[derive(Clone, Debug)]
pub enum Pick {
    Random,
    Lowest(Expr),
    Highest(Expr),
}

/// What one `summon` effect brings.
#[derive(Clone, Debug)]
pub struct Summon {
    pub entity: String,
    pub limit: u32,
}

impl Effect {
    /// Whether it can fall on someone who is in or out of the fight in this way.
    #[inline(always)]
    pub fn takes(&self, presence: Presence) -> bool {
        let revives = matches!(self.deed, Some(Deed::Revive(_)));
        if presence == Presence::Fighting {
            return !revives;
        }
        std::hint::cold_path();
        (revives && presence == Presence::Defeated)
            || matches!(self.deed, None | Some(Deed::Summon(_) | Deed::Say(_)))
    }

    pub fn harms(&self) -> bool {
        matches!(self.deed, Some(Deed::Attack { .. } | Deed::Damage(_)))
    }

    pub fn heals(&self) -> bool {
        matches!(self.deed, Some(Deed::Heal(_) | Deed::Revive(_)))
    }

    pub fn applied_status(&self) -> Option<StatusId> {
        match self.deed {
            Some(Deed::Apply { what: Applied::Status(status), .. }) => Some(status),
            _ => None,
        }
    }

    /// Whether it falls once on each of its default targets.
    #[inline]
    pub fn is_direct(&self) -> bool {
        self.to.is_empty() && self.pick.is_none() && self.times.is_none()
    }

    /// Whether any of these effects, or of those that follow from them, is meant.
    pub fn any(effects: &[Self], is_meant: impl Fn(&Self) -> bool) -> bool {
        let mut is_found = false;
        Self::visit(effects, &mut |effect| is_found |= is_meant(effect));
        is_found
    }

    /// Calls `each` with these effects and all that follow from them.
    pub fn visit<'a>(effects: &'a [Self], each: &mut impl FnMut(&'a Self)) {
        for effect in effects {
            each(effect);
            Self::visit(&effect.then, each);
            Self::visit(&effect.otherwise, each);
        }
    }
}
