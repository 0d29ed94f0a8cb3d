//! Plays the user's recorded choices again under another pack.
//!
//! The new fight is played turn by turn. A turn on which the user made a choice gets that choice,
//! and any other is the AI's. It stops where the old fight stopped. A campaign is followed stage by
//! stage: where one is won sooner, the choices that were left in it are dropped.

use super::{Input, PlayError, Playback, Recording, Setup, Time, codec, when};
use crate::ai::{self, Player, Stop};
use crate::narrate::label;
use std::collections::VecDeque;

pub struct Rerun {
    /// It goes as far as the old fight went, or up to the interruption.
    pub recording: Recording,
    /// Why a recorded choice could not be made again.
    pub interruption: Option<String>,
}

/// A moment to act, in terms that hold under any version of a pack.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Slot<'a> {
    time: Time,
    actor: &'a str,
    /// How many actions the actor has taken in this turn so far.
    taken: usize,
}

impl<'a> Slot<'a> {
    /// The slot of the step at a position or, at the end, the one that the fight is waiting on.
    fn at(recording: &'a Recording, position: usize) -> Option<Self> {
        let (time, actor) = match recording.choice(position) {
            Some(choice) => (choice.time(), choice.actor),
            None => (Time::of(recording.run()), recording.latest().actor()?),
        };
        let turn = recording
            .choices(0..position)
            .rev()
            .take_while(|own| (own.time(), own.actor) == (time, actor));
        let taken = turn.filter(|own| own.act.is_some()).count();
        Some(Self { time, actor: &recording.encounter_of(time.stage)[actor].id, taken })
    }

    /// Whether a choice that was made in this slot must be made now, or has missed its turn.
    fn is_due(self, now: Self) -> bool {
        self.time < now.time || (self.actor == now.actor && self.taken <= now.taken)
    }
}

impl Rerun {
    pub fn of(old: &Recording, setup: Setup, stop: &Stop) -> Self {
        let passed = old.setup.pass_to(setup.clone(), stop).map_err(|error| error.to_string());
        let mut recording = Recording::new(passed.clone().unwrap_or(setup));
        let interruption = passed.and_then(|_| follow(old, &mut recording, stop)).err();
        Self { recording, interruption }
    }
}

fn follow(old: &Recording, new: &mut Recording, stop: &Stop) -> Result<(), String> {
    let Some(last_position) = old.end().checked_sub(1) else { return Ok(()) };
    let (last, awaited) = (Slot::at(old, last_position), Slot::at(old, old.end()));
    let users = old.choices(0..old.end()).enumerate().filter(|(_, choice)| choice.is_users());
    // The positions of the user's choices that are still to be made.
    let mut pending: VecDeque<_> = users.map(|(position, _)| position).collect();
    let ends_with_ai = pending.back() != Some(&last_position);
    let stages = old.setup.campaign.stages.iter().zip(&new.setup.campaign.stages);
    let has_same_ids: Vec<_> =
        stages.map(|(old, new)| old.encounter.has_same_ids(&new.encounter)).collect();
    let is_comparable = has_same_ids.iter().all(|&same| same);
    let mut earlier_ai = (old.ai != ai::VERSION && is_comparable).then(|| old.playback(0));

    let mut has_made_last_step = false;
    loop {
        if !new.latest().is_open()
            || (new.run().is_between_stages() && new.run().position() < old.run().position())
        {
            new.play(Input::Open).map_err(|error| error.to_string())?;
            let stage = new.run().position();
            pending.retain(|&position| {
                old.choice(position).is_some_and(|own| own.time().stage >= stage)
            });
            continue;
        }
        let Some(now) = Slot::at(new, new.end()) else { break };
        // The last step's actor may be gone, so being past it counts too.
        let is_past = last.is_some_and(|last| now.time > last.time) || Some(now) == awaited;
        if pending.is_empty() && (has_made_last_step || is_past) {
            break;
        }
        stop.check().map_err(|halt| halt.to_string())?;
        let slots = pending.iter().filter_map(|&position| Slot::at(old, position));
        let due = slots.take_while(|slot| slot.time <= now.time).position(|slot| slot.is_due(now));
        if let Some(position) = due.and_then(|index| pending.remove(index)) {
            repeat(old, position, new, has_same_ids[now.time.stage])?;
            has_made_last_step |= position == last_position;
        } else {
            has_made_last_step |= ends_with_ai && Some(now) == last;
            let_ai_act(old, earlier_ai.as_mut(), new, stop).map_err(|error| error.to_string())?;
        }
        // An earlier AI's choices apply only while the two fights keep in step.
        let latest = new.end() - 1;
        earlier_ai.take_if(|_| old.input(latest) != new.input(latest));
    }
    Ok(())
}

/// An earlier AI's choice is made again, unless the change to the pack bears on it: unless today's
/// AI chooses otherwise in the new fight than in the old.
fn let_ai_act(
    old: &Recording,
    earlier_ai: Option<&mut Playback>,
    new: &mut Recording,
    stop: &Stop,
) -> Result<(), PlayError> {
    let today = Input::auto_unless(new.latest(), Player::AI, stop)?;
    if let Some(playback) = earlier_ai {
        playback.skip_to(new.end());
        let is_unaffected = playback.run.fight.actor() == new.latest().actor()
            && Input::auto_unless(&playback.run.fight, Player::AI, stop)
                .is_ok_and(|then| then == today);
        let given = old
            .input(new.end())
            .filter(|given| is_unaffected && !given.is_users() && *given != today);
        if given.is_some_and(|given| new.play(given).is_ok()) {
            new.ai = old.ai;
            return Ok(());
        }
    }
    new.play(today)
}

/// Makes a recorded choice again, or says why it cannot be made.
fn repeat(
    old: &Recording,
    position: usize,
    new: &mut Recording,
    has_same_ids: bool,
) -> Result<(), String> {
    let (Some(choice), Some(input)) = (old.choice(position), old.input(position)) else {
        return Ok(());
    };
    let illegal = |reason: String| {
        let fight = old.fight_at(position);
        let scene = fight.scene();
        let what = match choice.act {
            Some((action, _)) => {
                format!("{} for {}", label(scene, action), scene.name(choice.actor))
            }
            None => old.step(position).entries[0].description.clone().unwrap_or_default(),
        };
        let when = when(old.step(position).stage, choice.tick);
        format!("{when}: the recorded choice \"{what}\" is no longer legal: {reason}")
    };
    if choice.act.is_some() && choice.tick < new.latest().scene().tick() {
        return Err(illegal("it had no turn in that tick".into()));
    }
    let input = if has_same_ids {
        input
    } else {
        let by_ids = codec::encode_input(&input, old.encounter_at(position));
        codec::decode_input(by_ids, new.latest().scene().encounter()).map_err(illegal)?
    };
    new.play(input).map_err(|error| match error {
        PlayError::Fault(fault) => fault.to_string(),
        refusal => illegal(refusal.to_string()),
    })
}
