//! The chances to disengage and to reposition.

use super::{Between, Fault, Recorder, StateTerms, Sum, average, custom};
use crate::expr::Context;
use crate::model::Number::*;
use crate::model::State::*;
use crate::model::{FormulaKind, Modifier, Scene, Stat, TagsId, Who};

pub fn disengage<R: Recorder>(scene: &Scene, actor: Who) -> Result<Sum<R>, Fault> {
    const OWN: StateTerms = StateTerms::own(&[
        (Engaged, DisengageEngaged),
        (Backline, DisengageBackline),
        (Isolated, DisengageIsolated),
    ]);

    let numbers = scene.constants();
    let mut chance =
        custom::or(scene, FormulaKind::DisengageChance, [actor; 2], &mut average, || {
            let mut chance = Sum::base(numbers[DisengageBase]);
            chance.stat("speed", scene, actor, Stat::Instinct, numbers[DisengagePerInstinct]);
            chance.stat("resolve", scene, actor, Stat::Will, numbers[DisengagePerWill]);
            chance
        })?;
    chance.states(&OWN, scene[actor].states, numbers);
    chance.add_if(scene.is_in_chokepoint(actor), "chokepoint", numbers[DisengageChokepoint]);
    add_modifiers(&mut chance, scene, actor)?;
    chance.modify(
        scene,
        Modifier::DisengageChance,
        Between::new(scene, actor, actor, TagsId::NONE),
        &mut average,
    )?;
    chance.clamp(numbers[DisengageMin], numbers[DisengageMax]);
    Ok(chance)
}

pub fn reposition<R: Recorder>(
    scene: &Scene,
    actor: Who,
    target: Option<Who>,
) -> Result<Sum<R>, Fault> {
    const OWN: StateTerms = StateTerms::own(&[
        (Engaged, RepositionEngaged),
        (Backline, RepositionBackline),
        (OffBalance, RepositionOffBalance),
    ]);

    let numbers = scene.constants();
    let mut chance =
        custom::or(scene, FormulaKind::RepositionChance, [actor; 2], &mut average, || {
            let mut chance = Sum::base(numbers[RepositionBase]);
            chance.stat("speed", scene, actor, Stat::Instinct, numbers[RepositionPerInstinct]);
            chance
        })?;
    chance.states(&OWN, scene[actor].states, numbers);
    chance.add_if(scene.is_in_chokepoint(actor), "chokepoint", numbers[RepositionChokepoint]);
    let braced = scene.enemies(actor).any(|enemy| scene[enemy].is_braced());
    chance.add_if(braced, "an enemy is braced", numbers[RepositionEnemyBraced]);
    chance.add_if(
        target.is_some_and(|target| scene[target].is(Guarded)),
        "target GUARDED",
        numbers[RepositionTargetGuarded],
    );
    add_modifiers(&mut chance, scene, actor)?;
    let between = Between::new(scene, actor, target.unwrap_or(actor), TagsId::NONE);
    chance.modify(scene, Modifier::RepositionChance, between, &mut average)?;
    chance.clamp(numbers[RepositionMin], numbers[RepositionMax]);
    Ok(chance)
}

#[inline(always)]
fn add_modifiers<R: Recorder>(chance: &mut Sum<R>, scene: &Scene, actor: Who) -> Result<(), Fault> {
    chance.spends(scene, |spend| spend.chance_bonus);
    match &scene.rules().movement_modifier {
        Some(modifier) => {
            custom::add(chance, modifier, None, &Context::new(scene, actor, actor), &mut average)
        }
        None => Ok(()),
    }
}
