//! The designer's changes to a fight in progress.

use super::turn::Turn;
use super::{Dice, Event, Fight, Sink, Source};
use crate::model::{Presence, ResourceId, Scene, Stat, State, Who, ZoneId, ZoneTag, limits, tags};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::sync::Arc;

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
}

impl Fight {
    /// Applies an edit. It takes no turn, and on an error changes nothing.
    pub(crate) fn edit(&mut self, edit: &Edit, sink: &mut impl Sink) -> Result<(), EditError> {
        let actor = self.actor().ok_or(EditError::Over)?;
        check(&self.scene, edit)?;
        let mut dice = self.dice();
        let mut turn = Turn::new(&mut self.scene, actor, &mut dice, sink);
        turn.emit(Event::Edit { actor, edit: edit.clone() });
        turn.apply(edit);

        self.order.extend(self.scene.encounter.everyone().skip(self.order.len()));
        self.order_is_stale = true;
        // Before anyone has acted in a tick, a new order can hold at once.
        if self.order[..self.turn].iter().all(|&who| !self.scene[who].is_fighting()) {
            self.sort_order();
            self.turn = 0;
        }
        if !self.decide(sink) && !self.scene[self.order[self.turn]].is_fighting() {
            self.pass_turn(sink);
        }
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
                Some(_) if scene.fighters.len() >= limits::COMBATANTS => Err(EditError::Full),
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
        Change::Stat { value, .. } => within(value, limits::STAT),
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

impl<D: Dice, S: Sink> Turn<'_, D, S> {
    fn apply(&mut self, edit: &Edit) {
        match *edit {
            Edit::Change { who, ref change } => self.alter(who, change),
            Edit::ZoneTag { zone, tag, on } => {
                Arc::make_mut(&mut self.scene.encounter.0).map.zones[zone.index()].set(tag, on);
                if tag == ZoneTag::Chokepoint {
                    self.scene.recount();
                    self.reevaluate(zone);
                }
            }
            Edit::Add { ref entity, zone } => {
                let encounter = Arc::make_mut(&mut self.scene.encounter.0);
                let mut sheet = encounter.rules.sheets[entity].clone();
                let copies = encounter.cast.iter().filter(|combatant| combatant.entity == *entity);
                let latest = copies.max_by_key(|combatant| combatant.copy);
                // An encounter's line may have put the entity on another side than its own.
                sheet.side = latest
                    .map_or(sheet.side, |copy| encounter.sides[copy.start.side.index()].clone());
                let first_free = latest.map_or(1, |copy| copy.copy + 1);
                let number = (first_free..)
                    .find(|copy| encounter.find(&format!("{entity}-{copy}")).is_none());
                encounter.enlist(&sheet, zone, number);
                self.scene.admit_newcomers();
                self.reevaluate(zone);
            }
            Edit::Force { success } => self.scene.forced = success,
        }
    }

    fn alter(&mut self, who: Who, change: &Change) {
        let zone = self.scene[who].zone;
        let fighter = &mut self.scene[who];
        match *change {
            Change::Hp { value } => fighter.hp = value,
            Change::MaxHp { value } => {
                fighter.hp =
                    if fighter.hp == fighter.max_hp { value } else { fighter.hp.min(value) };
                fighter.max_hp = value;
            }
            Change::Morale { value } => fighter.morale = value,
            Change::Stat { stat, value } => fighter.stats[stat] = value,
            Change::Resource { resource, value } => {
                _ = self.scene.set_resource(who, resource, value)
            }
            Change::Tags { ref tags } => {
                let encounter = Arc::make_mut(&mut self.scene.encounter.0);
                let traits = encounter.cast[who.index()]
                    .retag(tags.iter().map(|tag| tag.to_lowercase()).collect(), &encounter.rules);
                self.scene.update(who, |fighter| fighter.traits = traits);
            }
            Change::State { state, on: true } if state.is_combat() => {
                self.give(who, state, Source::Edit);
            }
            Change::State { state, on } => self.set(who, state, on, Source::Edit),
            Change::Zone { zone: to } => {
                self.scene.update(who, |fighter| fighter.zone = to);
                self.arrive(who, zone);
            }
            Change::Remove => {
                self.leave(who, Presence::Removed);
                self.reevaluate(zone);
            }
        }
        self.scene.recount();
        for occupant in self.scene.occupants(zone).iter() {
            self.refresh(occupant);
        }
    }
}
