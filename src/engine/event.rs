//! Everything that can happen in a fight. The serde names are those of the replay format.

use super::{Edit, RollKind};
use crate::formula::Terms;
use crate::model::{
    Action, Group, Moment, ObjectiveId, ResourceId, State, StatusId, TriggerId, Who, ZoneId,
};
use enum_map::Enum;
use serde::{Deserialize, Serialize};
use strum::{
    Display, EnumCount, EnumDiscriminants, EnumString, IntoStaticStr, VariantArray, VariantNames,
};

/// How a fight ended, for the party.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    Enum,
    EnumCount,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Outcome {
    /// Only the party is in the fight.
    Victory,
    /// The player is defeated, or nobody of the party is in the fight.
    Defeat,
    /// The player escaped.
    Retreat,
    /// The tick limit has passed.
    Stalemate,
}

/// Who chose an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum By {
    Ai,
    User,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MoraleReason {
    Miss,
    Damage,
    GuardAbsorb,
    KilledEnemy,
    EnemyDefeated,
    AllyDefeated,
    Rout,
    Resource,
    Effect,
}

/// Why a state came or went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Source {
    /// The combatant's own action.
    Action,
    /// Its own roll to disengage or reposition failed.
    Fumble,
    Attack,
    Counter,
    Breakthrough,
    Outflanked,
    Ambush,
    MoraleCollapse,
    /// Who stands in the zone, or its tags.
    Position,
    Expired,
    Effect,
    Edit,
}

/// Something that happened in a fight. `R` holds the terms of its number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, EnumDiscriminants)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
#[strum_discriminants(
    name(EventKind),
    derive(Display, Enum, EnumCount, IntoStaticStr, VariantArray)
)]
#[non_exhaustive]
// With a tag of its own, an event whose kind is known need never be put in memory.
#[repr(u8)]
pub enum Event<R = Terms> {
    /// A combatant takes its turn.
    #[serde(rename = "action")]
    #[strum_discriminants(strum(to_string = "action"))]
    Action {
        #[serde(rename = "actorId")]
        actor: Who,
        #[serde(flatten)]
        action: Action,
        by: By,
    },
    /// A d100 is rolled against a chance.
    #[serde(rename = "roll")]
    #[strum_discriminants(strum(to_string = "roll"))]
    Roll {
        kind: RollKind,
        #[serde(rename = "actorId")]
        roller: Who,
        #[serde(rename = "targetId", default, skip_serializing_if = "Option::is_none")]
        target: Option<Who>,
        chance: i32,
        roll: i32,
        success: bool,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        forced: bool,
        terms: R,
    },
    /// An attack hits.
    #[serde(rename = "combat.hit")]
    #[strum_discriminants(strum(to_string = "combat.hit"))]
    Hit {
        #[serde(rename = "attackerId")]
        attacker: Who,
        #[serde(rename = "targetId")]
        target: Who,
    },
    /// An attack misses.
    #[serde(rename = "combat.miss")]
    #[strum_discriminants(strum(to_string = "combat.miss"))]
    Miss {
        #[serde(rename = "attackerId")]
        attacker: Who,
        #[serde(rename = "targetId")]
        target: Who,
    },
    /// An ally takes a blow meant for the target.
    #[serde(rename = "combat.companion.intercepted")]
    #[strum_discriminants(strum(to_string = "combat.companion.intercepted"))]
    Intercepted {
        #[serde(rename = "interceptorId")]
        interceptor: Who,
        #[serde(rename = "targetId")]
        target: Who,
        #[serde(rename = "attackerId")]
        attacker: Who,
        heroic: bool,
        /// Whether the target was BACKLINE.
        screening: bool,
    },
    /// A blow lands.
    #[serde(rename = "combat.damage")]
    #[strum_discriminants(strum(to_string = "combat.damage"))]
    Damage {
        #[serde(rename = "entityId")]
        victim: Who,
        #[serde(rename = "attackerId")]
        attacker: Who,
        damage: i32,
        /// The damage, or all the HP that the victim had.
        hp_lost: i32,
        hp: i32,
        absorbed: i32,
        intercepted: bool,
        terms: R,
    },
    /// A combatant reaches 0 HP.
    #[serde(rename = "combat.entity.defeated")]
    #[strum_discriminants(strum(to_string = "combat.entity.defeated"))]
    Defeated {
        #[serde(rename = "entityId")]
        who: Who,
        #[serde(rename = "defeatedBy")]
        by: Who,
        #[serde(rename = "defeatZoneId")]
        zone: ZoneId,
        was_interceptor: bool,
    },
    /// A combatant's morale changes.
    #[serde(rename = "combat.morale.shift")]
    #[strum_discriminants(strum(to_string = "combat.morale.shift"))]
    MoraleShift {
        #[serde(rename = "entityId")]
        who: Who,
        delta: i32,
        reason: MoraleReason,
        morale: i32,
        terms: R,
    },
    /// A combatant's morale is below its threshold, and it breaks.
    #[serde(rename = "combat.morale.flee")]
    #[strum_discriminants(strum(to_string = "combat.morale.flee"))]
    Flee {
        #[serde(rename = "entityId")]
        who: Who,
        morale: i32,
        threshold: i32,
        terms: R,
    },
    /// A shaken combatant loses its last ally.
    #[serde(rename = "combat.morale.rout")]
    #[strum_discriminants(strum(to_string = "combat.morale.rout"))]
    Rout {
        #[serde(rename = "entityId")]
        who: Who,
    },
    /// A combatant walks into an ambush.
    #[serde(rename = "combat.ambush.triggered")]
    #[strum_discriminants(strum(to_string = "combat.ambush.triggered"))]
    Ambush {
        #[serde(rename = "entityId")]
        who: Who,
        #[serde(rename = "zoneId")]
        zone: ZoneId,
    },
    /// A side's last ENGAGED member in a zone falls, and leaves its backline open.
    #[serde(rename = "combat.frontline.collapsed")]
    #[strum_discriminants(strum(to_string = "combat.frontline.collapsed"))]
    Collapse {
        #[serde(rename = "zoneId")]
        zone: ZoneId,
        #[serde(rename = "exposedIds")]
        exposed: Group,
    },
    /// A state is given or renewed.
    #[serde(rename = "combat.state.gained")]
    #[strum_discriminants(strum(to_string = "combat.state.gained"))]
    StateGained {
        #[serde(rename = "entityId")]
        who: Who,
        state: State,
        source: Source,
        /// The last tick of a combat state.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        until: Option<u32>,
    },
    /// A state ends.
    #[serde(rename = "combat.state.lost")]
    #[strum_discriminants(strum(to_string = "combat.state.lost"))]
    StateLost {
        #[serde(rename = "entityId")]
        who: Who,
        state: State,
        source: Source,
    },
    /// A combatant enters a zone.
    #[serde(rename = "combat.entity.moved")]
    #[strum_discriminants(strum(to_string = "combat.entity.moved"))]
    Moved {
        #[serde(rename = "entityId")]
        who: Who,
        #[serde(rename = "fromZoneId")]
        from: ZoneId,
        #[serde(rename = "zoneId")]
        to: ZoneId,
    },
    /// A combatant leaves the fight on its feet.
    #[serde(rename = "combat.entity.escaped")]
    #[strum_discriminants(strum(to_string = "combat.entity.escaped"))]
    Escaped {
        #[serde(rename = "entityId")]
        who: Who,
    },
    /// A resource is gained, drained or, with no trigger, spent.
    #[serde(rename = "combat.resource.changed")]
    #[strum_discriminants(strum(to_string = "combat.resource.changed"))]
    Resource {
        #[serde(rename = "entityId")]
        who: Who,
        resource: ResourceId,
        delta: i32,
        amount: i32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        trigger: Option<Moment>,
    },
    /// Dice are rolled for an expression, or for a random pick.
    #[serde(rename = "dice")]
    #[strum_discriminants(strum(to_string = "dice"))]
    Dice {
        #[serde(rename = "actorId")]
        roller: Who,
        count: u32,
        sides: u32,
        total: i32,
    },
    /// A combatant is healed.
    #[serde(rename = "combat.healed")]
    #[strum_discriminants(strum(to_string = "combat.healed"))]
    Healed {
        #[serde(rename = "entityId")]
        who: Who,
        #[serde(rename = "healerId")]
        healer: Who,
        /// Without any overhealing.
        amount: i32,
        hp: i32,
        terms: R,
    },
    /// One who had fallen returns.
    #[serde(rename = "combat.entity.revived")]
    #[strum_discriminants(strum(to_string = "combat.entity.revived"))]
    Revived {
        #[serde(rename = "entityId")]
        who: Who,
        amount: i32,
        hp: i32,
    },
    /// A status is given, or given again.
    #[serde(rename = "combat.status.applied")]
    #[strum_discriminants(strum(to_string = "combat.status.applied"))]
    StatusApplied {
        #[serde(rename = "entityId")]
        who: Who,
        #[serde(rename = "statusId")]
        status: StatusId,
        /// All that it now has.
        stacks: i32,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        turns: Option<u32>,
        #[serde(rename = "sourceId")]
        source: Who,
    },
    /// A status fails to take hold of one who resists it.
    #[serde(rename = "combat.status.resisted")]
    #[strum_discriminants(strum(to_string = "combat.status.resisted"))]
    StatusResisted {
        #[serde(rename = "entityId")]
        who: Who,
        #[serde(rename = "statusId")]
        status: StatusId,
        stacks: i32,
    },
    /// A status loses stacks.
    #[serde(rename = "combat.status.removed")]
    #[strum_discriminants(strum(to_string = "combat.status.removed"))]
    StatusRemoved {
        #[serde(rename = "entityId")]
        who: Who,
        #[serde(rename = "statusId")]
        status: StatusId,
        /// Those that are left. At 0 it is gone.
        stacks: i32,
        removed: i32,
    },
    /// A trigger fires for its bearer.
    #[serde(rename = "combat.trigger.fired")]
    #[strum_discriminants(strum(to_string = "combat.trigger.fired"))]
    TriggerFired {
        #[serde(rename = "entityId")]
        who: Who,
        #[serde(rename = "triggerId")]
        trigger: TriggerId,
        when: Moment,
    },
    /// A combatant joins the fight, as its line says or by a summons.
    #[serde(rename = "combat.entity.arrived")]
    #[strum_discriminants(strum(to_string = "combat.entity.arrived"))]
    Arrived {
        #[serde(rename = "entityId")]
        who: Who,
        #[serde(rename = "zoneId")]
        zone: ZoneId,
        #[serde(rename = "summonerId", default, skip_serializing_if = "Option::is_none")]
        summoner: Option<Who>,
    },
    /// An effect adds a line of narration.
    #[serde(rename = "combat.said")]
    #[strum_discriminants(strum(to_string = "combat.said"))]
    Said {
        #[serde(rename = "entityId")]
        who: Who,
        text: String,
    },
    /// The turn order is settled anew, and differs. It includes the fallen.
    #[serde(rename = "tick.order")]
    #[strum_discriminants(strum(to_string = "tick.order"))]
    TickOrder { order: Vec<Who> },
    /// A stage of a campaign starts. A rest has no encounter and no order.
    #[serde(rename = "stage.start")]
    #[strum_discriminants(strum(to_string = "stage.start"))]
    StageStart {
        /// Counted from 1.
        stage: usize,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        encounter: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        order: Option<Vec<Who>>,
    },
    /// The designer changes the fight, before the turn of `actor`.
    #[serde(rename = "edit")]
    #[strum_discriminants(strum(to_string = "edit"))]
    Edit {
        #[serde(rename = "actorId")]
        actor: Who,
        #[serde(flatten)]
        edit: Edit,
    },
    /// Everyone has had a turn, and states have expired.
    #[serde(rename = "tick.end")]
    #[strum_discriminants(strum(to_string = "tick.end"))]
    TickEnd,
    /// The fight is decided.
    #[serde(rename = "fight.end")]
    #[strum_discriminants(strum(to_string = "fight.end"))]
    FightEnd {
        outcome: Outcome,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        objective: Option<ObjectiveId>,
    },
}

impl Event<()> {
    /// Drops it, at no cost for the kinds that own no memory. A sink that only counts ends so.
    #[inline(always)]
    pub(crate) fn discard(self) {
        if !matches!(
            self,
            Self::Said { .. }
                | Self::TickOrder { .. }
                | Self::StageStart { .. }
                | Self::Edit { .. }
        ) {
            std::mem::forget(self);
        }
    }
}

impl<R> Event<R> {
    /// Its type, without its fields.
    #[inline(always)]
    pub fn kind(&self) -> EventKind {
        self.into()
    }

    /// Its subject or, for a collapse, all who are left exposed.
    pub(crate) fn subjects(&self) -> Group {
        match *self {
            Self::Collapse { exposed, .. } => exposed,
            _ => self.subject().into_iter().collect(),
        }
    }

    /// The combatant that it is chiefly about.
    pub fn subject(&self) -> Option<Who> {
        match *self {
            Self::Action { actor: who, .. }
            | Self::Roll { roller: who, .. }
            | Self::Hit { attacker: who, .. }
            | Self::Miss { attacker: who, .. }
            | Self::Intercepted { interceptor: who, .. }
            | Self::Damage { victim: who, .. }
            | Self::Defeated { who, .. }
            | Self::MoraleShift { who, .. }
            | Self::Flee { who, .. }
            | Self::Rout { who }
            | Self::Dice { roller: who, .. }
            | Self::Healed { who, .. }
            | Self::Revived { who, .. }
            | Self::StatusApplied { who, .. }
            | Self::StatusResisted { who, .. }
            | Self::StatusRemoved { who, .. }
            | Self::TriggerFired { who, .. }
            | Self::Arrived { who, .. }
            | Self::Said { who, .. }
            | Self::Ambush { who, .. }
            | Self::StateGained { who, .. }
            | Self::StateLost { who, .. }
            | Self::Moved { who, .. }
            | Self::Escaped { who }
            | Self::Resource { who, .. }
            | Self::Edit { edit: Edit::Change { who, .. }, .. } => Some(who),
            Self::Collapse { exposed, .. } => exposed.iter().next(),
            Self::Edit { .. }
            | Self::StageStart { .. }
            | Self::TickOrder { .. }
            | Self::TickEnd
            | Self::FightEnd { .. } => None,
        }
    }
}
