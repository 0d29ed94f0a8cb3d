//! Makes a fight follow a step that today's rules do not reproduce, by taking its events as fact.

use super::Step;
use crate::engine::Fight;
use crate::model::{Scene, States};
use crate::narrate::Standing;

pub fn adopt(fight: &mut Fight, step: &Step) {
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
}
