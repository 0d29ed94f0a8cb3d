//! Plays the user's recorded choices again under another pack.

use super::{Input, PlayError, Recording, Setup, Step, codec};
use crate::ai::Player;
use crate::engine::Fight;
use crate::model::{Encounter, Scene};
use crate::narrate::label;
use std::collections::VecDeque;

pub struct Rerun {
    /// It goes as far as the old fight went, or up to the interruption.
    pub recording: Recording,
    /// Why a recorded choice could not be made again.
    pub interruption: Option<String>,
}

impl Rerun {
    /// A choice is made again on the same combatant's turn in the same tick.
    pub fn of(old: &Recording, setup: Setup) -> Self {
        let mut recording = Recording::new(setup);
        let interruption = follow(old, &mut recording).err();
        Self { recording, interruption }
    }
}

fn follow(old: &Recording, new: &mut Recording) -> Result<(), String> {
    let old_scene = old.latest().scene();
    let id = |step: &Step| &old_scene.encounter()[step.actor].id;
    let Some(last) = old.steps().last() else { return Ok(()) };
    let mut choices: VecDeque<&Step> =
        old.steps().iter().filter(|step| step.input.is_users()).collect();
    let awaited =
        old.latest().actor().map(|actor| (old_scene.tick(), &old_scene.encounter()[actor].id));
    let mut is_caught_up = false;
    while let Some(actor) = new.latest().actor() {
        let (tick, actor) =
            (new.latest().scene().tick(), new.latest().scene().encounter()[actor].id.clone());
        if choices.is_empty()
            && (is_caught_up || tick > last.tick || awaited == Some((tick, &actor)))
        {
            break;
        }
        let mut due = choices.iter().take_while(|choice| choice.tick <= tick);
        let due = due.position(|choice| choice.tick < tick || *id(choice) == actor);
        let Some(choice) = due.and_then(|index| choices.remove(index)) else {
            Input::auto(new.latest(), Player::AI)
                .and_then(|input| new.play(input))
                .map_err(|error| error.to_string())?;
            is_caught_up |= tick == last.tick && actor == *id(last) && !last.input.is_users();
            continue;
        };
        repeat(choice, old_scene, new)?;
        is_caught_up |= std::ptr::eq(choice, last);
    }
    Ok(())
}

/// Makes a recorded choice again, or says why it cannot be made.
fn repeat(choice: &Step, old: &Scene, new: &mut Recording) -> Result<(), String> {
    let illegal = |reason: String| {
        let what = match choice.input {
            Input::Act(action, _) => {
                format!("{} for {}", label(old, action), old.name(choice.actor))
            }
            Input::Edit(_) => choice.entries[0].description.clone().unwrap_or_default(),
        };
        format!("tick {}: the recorded choice \"{what}\" is no longer legal: {reason}", choice.tick)
    };
    let input = translate(choice, old.encounter(), new.latest()).map_err(illegal)?;
    new.play(input).map_err(|error| match error {
        PlayError::Fault(fault) => fault.to_string(),
        refusal => illegal(refusal.to_string()),
    })
}

/// The same input for another version of the encounter, by way of the ids.
fn translate(choice: &Step, old: &Encounter, fight: &Fight) -> Result<Input, String> {
    let mut line = codec::encode(&choice.entries[0], old);
    if matches!(choice.input, Input::Edit(_)) {
        // It does not matter whose turn an edit came before, nor whether they still exist.
        line["actorId"] = fight.scene().encounter().cast[0].id.as_str().into();
    } else if choice.tick < fight.scene().tick() {
        return Err("it had no turn in that tick".into());
    }
    let entry = codec::decode(&line, fight.scene().encounter())?;
    Input::of(&entry.event).map(|(_, input)| input).ok_or_else(String::new)
}
