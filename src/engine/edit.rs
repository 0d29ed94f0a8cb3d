//! The designer's changes to a fight in progress.

use super::turn::Turn;
use super::{Event, Fight, Sink, Source};
use crate::formula::Fault;
use crate::model::{
    AbilityId, ExtraId, Moment, Presence, ResourceId, Scene, Stat, State, StatusId, Used, Who,
    ZoneId, ZoneTag, limits, tags,
};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "edit", rename_all = "camelCase")]
pub enum Edit {
    #[serde(rename = "combatant")]
    Change {
        #[serde(rename = "entityId")]
        who: Who,
        #[serde(flatten)]
        change: Change,
    },
    ZoneTag {
        #[serde(rename = "zoneId")]
        zone: ZoneId,
        tag: ZoneTag,
        on: bool,
    },
    /// Brings in another copy of one of the pack's entities.
    Add {
        entity: String,
        #[serde(rename = "zoneId")]
        zone: ZoneId,
    },
    /// Decides the next roll or, with `None`, leaves it to the dice again.
    Force { success: Option<bool> },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "change", rename_all = "camelCase")]
pub enum Change {
    Hp {
        value: i32,
    },
    MaxHp {
        value: i32,
    },
    Morale {
        value: i32,
    },
    Stat {
        stat: Stat,
        value: i32,
    },
    ExtraStat {
        #[serde(rename = "extraStat")]
        stat: ExtraId,
        value: i32,
    },
    /// With 0 stacks it is removed, and without `turns` it lasts the fight.
    Status {
        #[serde(rename = "statusId")]
        status: StatusId,
        stacks: i32,
        turns: Option<u32>,
    },
    /// The turns of its own, the present one included, on which it cannot use an ability.
    Cooldown {
        #[serde(rename = "abilityId")]
        ability: AbilityId,
        turns: u32,
    },
    /// How often it has used an ability.
    Uses {
        #[serde(rename = "abilityId")]
        ability: AbilityId,
        times: u32,
    },
    Resource {
        resource: ResourceId,
        value: i32,
    },
    Tags {
        tags: Vec<String>,
    },
    State {
        state: State,
        on: bool,
    },
    Zone {
        #[serde(rename = "zoneId")]
        zone: ZoneId,
    },
    Remove,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EditError {
    #[error("the fight is over; undo first")]
    Over,
    #[error("that combatant is out of the fight")]
    Gone,
    #[error("the value must be from {} to {}", .0.start(), .0.end())]
    OutOfRange(RangeInclusive<i32>),
    #[error("{0} follows from tags and position, and cannot be set here")]
    Derived(State),
    #[error("the pack decides who the player is")]
    Player,
    #[error("the pack has no entity `{0}`")]
    UnknownEntity(String),
    #[error("a fight holds at most {} combatants", limits::COMBATANTS)]
    Full,
    #[error("it does not have that ability")]
    NotItsAbility,
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl Fight {
    /// Applies an edit. It takes no turn. A refused one changes nothing.
    pub(crate) fn edit(&mut self, edit: &Edit, sink: &mut impl Sink) -> Result<(), EditError> {
        let actor = self.actor().ok_or(EditError::Over)?;
        self.make_edit(edit, sink)?;
        // Before anything has happened in a tick, a new order can hold at once.
        let starts_turns = self.content.takes(Moment::TurnStart);
        let has_acted = self.order[..self.turn].iter().any(|&who| self.scene[who].is_fighting());
        if !(has_acted || starts_turns || self.scene.has_used_free) {
            self.settle_order(sink);
            self.turn =
                self.order.iter().position(|&who| self.scene[who].is_fighting()).unwrap_or(0);
        }
        if !self.test(sink)? && (self.order[self.turn] != actor || !self.scene[actor].is_fighting())
        {
            self.find_actor(sink)?;
        }
        Ok(())
    }

    pub(super) fn make_edit(&mut self, edit: &Edit, sink: &mut impl Sink) -> Result<(), EditError> {
        check(&self.scene, edit)?;
        let (actor, known) = (self.actor().unwrap_or_default(), self.scene.encounter.cast.len());
        let mut turn = self.turn_of(actor, sink);
        turn.emit(Event::Edit { actor, edit: edit.clone() });
        turn.make(edit);
        // One who is added acts in this tick already, after everyone else.
        self.order.extend(self.scene.fighting().iter().filter(|who| who.index() >= known));
        self.scene.order_is_stale = true;
        Ok(())
    }
}

fn check(scene: &Scene, edit: &Edit) -> Result<(), EditError> {
    let is_player = |tags: &[String]| tags.iter().any(|tag| tag.eq_ignore_ascii_case(tags::PLAYER));
    let (who, change) = match edit {
        Edit::Change { who, change } => (*who, change),
        Edit::Add { entity, .. } => {
            return match scene.rules().sheets.get(entity) {
                None => Err(EditError::UnknownEntity(entity.clone())),
                Some(sheet) if sheet.is_player() => Err(EditError::Player),
                Some(_) if scene.encounter.cast.len() >= limits::COMBATANTS => Err(EditError::Full),
                Some(_) => Ok(()),
            };
        }
        Edit::ZoneTag { .. } | Edit::Force { .. } => return Ok(()),
    };
    let within = |value, range: RangeInclusive<i32>| {
        if range.contains(&value) { Ok(()) } else { Err(EditError::OutOfRange(range)) }
    };
    let fighter = &scene[who];
    let is_fixed = |state| match state {
        State::Engaged => !scene.rules().engagement || scene.is_in_chokepoint(who),
        _ => !State::SETTABLE.contains(&state),
    };
    match *change {
        _ if !fighter.is_fighting() => Err(EditError::Gone),
        Change::Hp { value } => within(value, 1..=fighter.max_hp),
        Change::MaxHp { value } => within(value, limits::HP),
        Change::Morale { value } => within(value, limits::MORALE),
        Change::Status { status, stacks, turns } => {
            within(turns.map_or(1, |turns| turns.try_into().unwrap_or(0)), limits::TICKS)?;
            within(stacks, 0..=scene.content()[status].max_stacks)
        }
        Change::Cooldown { ability, .. } | Change::Uses { ability, .. }
            if scene.abilities(who).all(|own| own != ability) =>
        {
            Err(EditError::NotItsAbility)
        }
        Change::Cooldown { turns: count, .. } | Change::Uses { times: count, .. } => {
            within(count.try_into().unwrap_or(-1), 0..=*limits::TICKS.end())
        }
        Change::Stat { value, .. } | Change::ExtraStat { value, .. } => within(value, limits::STAT),
        Change::Resource { resource, value } => {
            within(value, 0..=scene.rules().resources[resource.index()].cap)
        }
        Change::Tags { ref tags } if is_player(tags) != fighter.traits.player => {
            Err(EditError::Player)
        }
        Change::State { state, .. } if is_fixed(state) => Err(EditError::Derived(state)),
        Change::Tags { .. } | Change::State { .. } | Change::Zone { .. } | Change::Remove => Ok(()),
    }
}

impl<S: Sink> Turn<'_, S> {
    fn make(&mut self, edit: &Edit) {
        match *edit {
            Edit::Change { who, ref change } => self.alter(who, change),
            Edit::ZoneTag { zone, tag, on } => {
                self.scene.revise(|encounter| encounter.map.zones[zone.index()].set(tag, on));
                if tag == ZoneTag::Chokepoint {
                    self.reevaluate(zone);
                }
            }
            Edit::Add { ref entity, zone } => {
                self.scene.revise(|encounter| {
                    let mut sheet = encounter.rules.sheets[entity].clone();
                    let copies = encounter
                        .cast
                        .iter()
                        .filter(|own| own.entity == *entity && !own.is_summoned);
                    // An encounter's line may have put the entity on another side than its own.
                    if let Some(latest) = copies.max_by_key(|own| own.copy) {
                        sheet.side = encounter.sides[latest.start.side.index()].clone();
                    }
                    encounter.enlist(&sheet, zone, Some(encounter.next_copy(entity)));
                    // Past the limit, its summons fail.
                    _ = encounter.reserve_summons();
                });
                self.reevaluate(zone);
            }
            Edit::Force { success } => self.scene.forced = success,
        }
    }

    fn alter(&mut self, who: Who, change: &Change) {
        let zone = self.scene[who].zone;
        match *change {
            Change::Hp { value } => self.scene.set_hp(who, value),
            Change::MaxHp { value } => {
                self.scene.revise(|encounter| {
                    let start = &mut encounter.cast[who.index()].start;
                    (start.max_hp, start.hp) = (value, start.hp.min(value));
                });
                self.scene.update(who, |own| {
                    own.hp = if own.hp == own.max_hp { value } else { own.hp.min(value) };
                    own.max_hp = value;
                });
            }
            Change::Morale { value } => self.scene.set_morale(who, value),
            Change::Stat { stat, value } => {
                self.scene
                    .revise(|encounter| encounter.cast[who.index()].start.stats[stat] = value);
                self.scene.restat(who);
            }
            Change::ExtraStat { stat, value } => {
                self.scene.revise(|encounter| {
                    let own = &mut encounter.cast[who.index()].start_extra;
                    own.retain(|&(other, _)| other != stat);
                    own.push((stat, value));
                });
                self.scene.restat(who);
            }
            Change::Resource { resource, value } => self.scene.set_resource(who, resource, value),
            Change::Tags { ref tags } => {
                self.scene.revise(|encounter| {
                    let own = &mut encounter.cast[who.index()];
                    own.start.traits = own.retag(
                        tags.iter().map(|tag| tag.to_lowercase()).collect(),
                        &encounter.rules,
                    );
                });
                let traits = self.scene.encounter[who].start.traits;
                self.scene.update(who, |fighter| fighter.traits = traits);
            }
            Change::State { state, on: true } if state.is_combat() => {
                self.give(who, state, Source::Edit)
            }
            Change::State { state, on } => self.set(who, state, on, Source::Edit),
            Change::Status { status, stacks: 0, .. } => {
                _ = self.remove_status(who, status, i32::MAX)
            }
            Change::Status { status, stacks, turns } => {
                let source = self.scene.status(who, status).map_or(who, |held| held.source);
                self.scene.revise(|encounter| _ = encounter.reserve_summons_with(&[status]));
                self.emit(Event::StatusApplied { who, status, stacks, turns, source });
                // It is there before the actor has chosen, so the actor's turn counts.
                self.scene.kit_mut(who).let_turn_count(|held| held.status == Some(status));
            }
            Change::Cooldown { ability, turns } => {
                let used = self.scene.kit(who).use_of(ability);
                self.scene.set_use(who, ability, Used { cooldown: turns, ..used })
            }
            Change::Uses { ability, times } => {
                let used = self.scene.kit(who).use_of(ability);
                self.scene.set_use(who, ability, Used { times, ..used })
            }
            Change::Zone { zone: to } => {
                self.scene.place(who, to);
                self.arrive(who, zone);
            }
            Change::Remove => {
                self.scene.update(who, |fighter| fighter.presence = Presence::Removed);
                self.reevaluate(zone);
            }
        }
        for occupant in self.scene.occupants(zone).iter() {
            self.refresh(occupant);
        }
    }
}
