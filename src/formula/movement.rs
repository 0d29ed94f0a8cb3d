//! The chances to disengage and to reposition.

use super::{Fault, Recorder, StateTerms, Sum, custom};
use crate::model::State::*;
use crate::model::{FormulaKind, Scene, Stat, Who};

pub fn disengage<R: Recorder>(scene: &Scene, actor: Who) -> Result<Sum<R>, Fault> {
    static OWN: StateTerms = StateTerms::own(&[(Engaged, -15), (Backline, 15), (Isolated, -10)]);

    let mut chance = custom::or(scene, FormulaKind::DisengageChance, actor, actor, || {
        let mut chance = Sum::base(40);
        chance.stat("speed", scene, actor, Stat::Instinct, 5);
        chance.stat("resolve", scene, actor, Stat::Will, 2);
        chance
    })?;
    chance.states(&OWN, scene[actor].states);
    chance.add_if(scene.is_in_chokepoint(actor), "chokepoint", -10);
    add_modifiers(&mut chance, scene, actor)?;
    chance.clamp(5, 90);
    Ok(chance)
}

pub fn reposition<R: Recorder>(
    scene: &Scene,
    actor: Who,
    target: Option<Who>,
) -> Result<Sum<R>, Fault> {
    static OWN: StateTerms = StateTerms::own(&[(Engaged, -10), (Backline, 10), (OffBalance, -20)]);

    let mut chance = custom::or(scene, FormulaKind::RepositionChance, actor, actor, || {
        let mut chance = Sum::base(45);
        chance.stat("speed", scene, actor, Stat::Instinct, 5);
        chance
    })?;
    chance.states(&OWN, scene[actor].states);
    chance.add_if(scene.is_in_chokepoint(actor), "chokepoint", -15);
    let braced = scene.enemies(actor).any(|enemy| scene[enemy].is_braced());
    chance.add_if(braced, "an enemy is braced", -20);
    chance.add_if(target.is_some_and(|target| scene[target].is(Guarded)), "target GUARDED", 15);
    add_modifiers(&mut chance, scene, actor)?;
    chance.clamp(10, 90);
    Ok(chance)
}

fn add_modifiers<R: Recorder>(chance: &mut Sum<R>, scene: &Scene, actor: Who) -> Result<(), Fault> {
    chance.spends(scene, |spend| spend.chance_bonus);
    match &scene.rules().movement_modifier {
        Some(modifier) => custom::add(chance, modifier, &"movement modifier", scene, actor, actor),
        None => Ok(()),
    }
}
