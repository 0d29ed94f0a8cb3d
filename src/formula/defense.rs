//! What a guard absorbs, and the three rolls that follow an absorbed blow.

use super::{Recorder, Sum, stat};
use crate::model::{Scene, Stat, State, Who};

/// The percentage that a guard takes off a blow.
pub fn guard<R: Recorder>(scene: &Scene, defender: Who) -> Sum<R> {
    let mut percent = Sum::base(50);
    percent.add_nonzero("resolve", 3 * (scene[defender].stats.will - 3).max(0), || {
        format!("({} - 3) × 3", stat(scene, defender, Stat::Will))
    });
    percent.add_if(scene[defender].is(State::Protected), "PROTECTED", 10);
    percent.at_most(75);
    percent
}

pub fn counter<R: Recorder>(scene: &Scene, defender: Who) -> Sum<R> {
    let mut chance = Sum::base(25);
    chance.stat("reflex", scene, defender, Stat::Instinct, 2);
    chance.stat("resolve", scene, defender, Stat::Will, 2);
    chance.at_most(95);
    chance
}

pub fn breakthrough<R: Recorder>(scene: &Scene, attacker: Who, defender: Who) -> Sum<R> {
    let mut chance = Sum::base(-10);
    chance.stat("force", scene, attacker, Stat::Vigor, 5);
    chance.stat("resistance", scene, defender, Stat::Will, -5);
    chance.clamp(0, 25);
    chance
}

pub fn stabilize<R: Recorder>(scene: &Scene, who: Who) -> Sum<R> {
    let mut chance = Sum::base(70);
    chance.add_if(scene.is_in_chokepoint(who), "chokepoint", 15);
    chance
}
