//! Makes a fight follow a step that today's rules do not reproduce, by taking its events as fact.

use super::{Input, Step};
use crate::campaign::Run;
use crate::model::{Scene, States};
use crate::narrate::Standing;

pub fn adopt(run: &mut Run, step: &Step) {
    if step.input == Input::Open {
        run.advance();
        if run.stage().rest.is_some() {
            // With no effects it cannot fault.
            _ = run.fight.rest(&[], &mut ());
        }
    }
    let fight = &mut run.fight;
    for entry in &step.entries {
        entry.standings().for_each(|standing| stand(&mut fight.scene, standing));
        fight.follow(entry.tick, &entry.event);
    }
    fight.settle();
}

fn stand(scene: &mut Scene, standing: &Standing) {
    scene.set_hp(standing.id, standing.hp);
    scene.set_morale(standing.id, standing.morale);
    scene.update(standing.id, |fighter| {
        (fighter.zone, fighter.states) = (standing.zone_id, States::of(&standing.states))
    });
    scene.relocate(standing.id);
    for (&resource, &amount) in &standing.resources {
        scene.set_resource(standing.id, resource, amount);
    }
}
