//! Keeps the party between fights: what each takes out of one, and brings into the next.

use super::Carried;
use crate::model::{
    Controls, Encounter, Map, Player, Presence, Scene, SideId, States, Who, Zone, ZoneId, limits,
};

/// The party of an encounter, without those whom it summons.
pub fn party(encounter: &Encounter) -> impl Iterator<Item = Who> + use<> {
    encounter.controlled(Controls::Party).iter()
}

/// An encounter of everyone who is of the party in any of these fights, each as it first comes.
pub fn pitch<'a>(
    fights: impl Iterator<Item = &'a Encounter> + Clone,
    played_by: Player,
) -> Option<Encounter> {
    let first = fights.clone().next()?;
    let zone = Zone { id: "camp".into(), name: "camp".into(), ..Zone::default() };
    let mut camp = Encounter {
        id: "rest".into(),
        name: "A rest".into(),
        description: String::new(),
        map: Map::new(vec![zone]),
        sides: vec![first.sides[first.party.index()].clone()],
        party: SideId::default(),
        played_by,
        cast: Vec::new(),
        player: None,
        victory: Vec::new(),
        defeat: Vec::new(),
        arrivals: Vec::new(),
        estimates: Default::default(),
        ..first.clone()
    };
    camp.rules.engagement = false;
    for member in fights.flat_map(|fight| party(fight).map(|who| &fight[who])) {
        if camp.find(&member.id).is_none() && camp.cast.len() < limits::COMBATANTS {
            let mut member = member.clone();
            let start = &mut member.start;
            (start.zone, start.side, start.presence, start.states) =
                (ZoneId::default(), camp.party, Presence::Fighting, States::default());
            // Those that only its line gives belong to that fight.
            member.start_statuses.clone_from(&camp.rules.sheets[&member.entity].statuses);
            camp.cast.push(member);
        }
    }
    Some(camp)
}

/// Takes a member out of a fight that is over. What is not carried goes back to how it started.
pub fn come_back(camp: &mut Scene, [there, here]: [Who; 2], fight: &Scene, carry: &[Carried]) {
    let (own, start) = (&fight[here], camp.encounter[there].start);
    let has_fallen = own.presence == Presence::Defeated && carry.contains(&Carried::Hp);
    camp.update(there, |member| {
        member.presence = if has_fallen { Presence::Defeated } else { Presence::Fighting };
        (member.hp, member.max_hp) = if carry.contains(&Carried::Hp) {
            (own.hp, own.max_hp)
        } else {
            (start.hp, start.max_hp)
        };
        member.morale = if carry.contains(&Carried::Morale) { own.morale } else { start.morale };
        member.states = States::default();
    });
    for (resource, amount) in fight.holdings(here) {
        let usual = || camp.encounter[there].start_amount(resource).unwrap_or(amount);
        camp.set_resource(
            there,
            resource,
            if carry.contains(&Carried::Resources) { amount } else { usual() },
        );
    }
    camp.equip(there);
    if carry.contains(&Carried::Statuses) {
        for index in 0..camp.encounter[there].start_statuses.len() {
            let status = camp.encounter[there].start_statuses[index];
            if camp.content()[status].duration.is_none() {
                camp.reduce(there, status, 0);
            }
        }
        for (status, held) in fight.statuses(here).filter(|(_, held)| held.turns.is_none()) {
            camp.hold(there, status, held.stacks, None, there);
        }
    }
}

/// Brings a member into a fight with what it carries, and with whatever a rest has changed. In all
/// else it is as that fight's line has it.
pub fn set_out(camp: &Scene, [there, here]: [Who; 2], fight: &mut Scene, carried: &[Carried]) {
    let (own, sheet) = (&camp[there], &camp.encounter[there]);
    if carried.contains(&Carried::Hp) {
        fight.set_hp(here, own.hp);
    } else {
        fight.set_hp(here, fight[here].hp + own.hp - sheet.start.hp);
    }
    if own.presence == Presence::Defeated {
        fight.update(here, |member| member.presence = Presence::Defeated);
    }
    if carried.contains(&Carried::Morale) {
        fight.set_morale(here, own.morale);
    } else {
        fight.set_morale(here, fight[here].morale + own.morale - sheet.start.morale);
    }
    for (resource, amount) in camp.holdings(there) {
        if carried.contains(&Carried::Resources) || Some(amount) != sheet.start_amount(resource) {
            fight.set_resource(here, resource, amount);
        }
    }
    for &status in sheet.start_statuses.iter().filter(|&&status| camp.stacks(there, status) == 0) {
        fight.reduce(here, status, 0);
    }
    for (status, held) in camp.statuses(there) {
        fight.hold(here, status, held.stacks, held.turns, here);
    }
}
