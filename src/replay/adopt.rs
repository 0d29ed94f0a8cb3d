//! Makes a fight follow a step that today's rules do not reproduce, by taking its events as fact.

use super::{Input, Step};
use crate::engine::{Event, Fight, Outcome};
use crate::model::{Presence, Scene, State, States};
use crate::narrate::Standing;

pub fn adopt(fight: &mut Fight, step: &Step) {
    fight.scene.tick = step.tick.clamp(1, fight.scene.encounter.tick_limit);
    fight.turn = fight.order.iter().position(|&who| who == step.actor).unwrap_or(0);
    match &step.input {
        // An edit that is refused today leaves only its recorded effects.
        Input::Edit(edit) => _ = fight.edit(edit, &mut ()),
        Input::Act(..) => fight.turn += 1,
    }
    fight.outcome = None;
    for entry in &step.entries {
        take_as_fact(&mut fight.scene, &entry.event);
        entry.standings().for_each(|standing| stand(&mut fight.scene, standing));
        match entry.event {
            Event::TickEnd => {
                fight.scene.tick =
                    entry.tick.saturating_add(1).min(fight.scene.encounter.tick_limit);
                fight.scene.fallen.clear();
                fight.turn = 0;
            }
            Event::FightEnd { outcome } => fight.outcome = Some(outcome),
            _ => {}
        }
    }
    // Whatever the file says, the fight must stay one that the rules can go on with.
    for fighter in fight.scene.fighters.iter_mut() {
        fighter.hp = fighter.hp.clamp(fighter.is_fighting().into(), fighter.max_hp);
        fighter.morale = fighter.morale.clamp(0, 100);
    }
    fight.scene.recount();
    let places = fight.order.len();
    let next = (0..places)
        .map(|ahead| (fight.turn + ahead) % places)
        .find(|&place| fight.scene[fight.order[place]].is_fighting());
    fight.turn = next.unwrap_or(0);
    fight.outcome = fight.outcome.or(next.is_none().then_some(Outcome::Defeat));
}

fn take_as_fact(scene: &mut Scene, event: &Event) {
    match *event {
        Event::Damage { victim, hp, .. } => scene[victim].hp = hp.clamp(0, scene[victim].max_hp),
        Event::MoraleShift { who, morale, .. } => scene[who].morale = morale,
        Event::Defeated { who, .. } => {
            scene.update(who, |fighter| fighter.presence = Presence::Defeated)
        }
        Event::Escaped { who } => scene.update(who, |fighter| fighter.presence = Presence::Escaped),
        Event::Moved { who, to, .. } => scene.update(who, |fighter| fighter.zone = to),
        Event::StateGained { who, state, until, .. } => {
            if let Some(tick) = until.filter(|_| state.is_combat()) {
                scene[who].extend(state, tick);
            }
            scene.set_state(who, state, true);
        }
        Event::StateLost { who, state, .. } => scene.set_state(who, state, false),
        Event::Resource { who, resource, amount, .. } => {
            _ = scene.set_resource(who, resource, amount)
        }
        _ => {}
    }
}

fn stand(scene: &mut Scene, standing: &Standing) {
    scene.update(standing.id, |fighter| {
        (fighter.zone, fighter.hp, fighter.morale) =
            (standing.zone_id, standing.hp.clamp(0, fighter.max_hp), standing.morale);
        fighter.states = States::default();
        fighter.grief = 0;
        standing.states.iter().for_each(|&state: &State| fighter.states.set(state, true));
    });
}
