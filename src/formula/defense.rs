//! What a guard absorbs, and the three rolls that follow an absorbed blow.

use super::{Recorder, Sum, spare_will, spare_will_words};
use crate::model::Number::*;
use crate::model::{Scene, Stat, State, Who};

/// The percentage that a guard takes off a blow.
pub fn guard<R: Recorder>(scene: &Scene, defender: Who) -> Sum<R> {
    let numbers = scene.constants();
    let mut percent = Sum::base(numbers[GuardBase]);
    percent.add_nonzero(
        "resolve",
        numbers[GuardPerWill] * spare_will(scene, defender).max(0),
        || format!("{} × {}", spare_will_words(scene, defender), numbers[GuardPerWill]),
    );
    percent.add_if(scene[defender].is(State::Protected), "PROTECTED", numbers[GuardProtected]);
    percent.clamp(0, numbers[GuardMax]);
    percent
}

pub fn counter<R: Recorder>(scene: &Scene, defender: Who) -> Sum<R> {
    let numbers = scene.constants();
    let mut chance = Sum::base(numbers[CounterBase]);
    chance.stat("reflex", scene, defender, Stat::Instinct, numbers[CounterPerInstinct]);
    chance.stat("resolve", scene, defender, Stat::Will, numbers[CounterPerWill]);
    chance.clamp(0, numbers[CounterMax]);
    chance
}

pub fn breakthrough<R: Recorder>(scene: &Scene, attacker: Who, defender: Who) -> Sum<R> {
    let numbers = scene.constants();
    let mut chance = Sum::base(numbers[BreakthroughBase]);
    chance.stat("force", scene, attacker, Stat::Vigor, numbers[BreakthroughPerVigor]);
    chance.stat("resistance", scene, defender, Stat::Will, numbers[BreakthroughPerWill]);
    chance.clamp(0, numbers[BreakthroughMax]);
    chance
}

pub fn stabilize<R: Recorder>(scene: &Scene, who: Who) -> Sum<R> {
    let numbers = scene.constants();
    let mut chance = Sum::base(numbers[StabilizeBase]);
    chance.add_if(scene.is_in_chokepoint(who), "chokepoint", numbers[StabilizeChokepoint]);
    chance.clamp(0, 100);
    chance
}
