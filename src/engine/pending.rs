//! The work in hand during a turn, and the limits that stop it when it runs away.

use super::Sink;
use super::triggers::Cue;
use super::turn::Turn;
use crate::formula::Fault;
use crate::model::{StatusId, TriggerId, Who, limits};
use educe::Educe;
use indexmap::IndexSet;

/// Far more than a turn can throw.
const BETWEEN_TURNS: u32 = 1 << 31;

/// So few effects cannot pass any limit.
const HARMLESS_EFFECTS: u32 = 8;

/// Its lists are stacks, which nested triggers share, and which are empty between actions.
#[derive(Debug, Default, PartialEq, Educe)]
#[educe(Clone)]
pub struct Pending {
    pub cues: Vec<Cue>,
    /// The triggers that bearers held when their part came.
    pub due: Vec<(TriggerId, Option<StatusId>)>,
    pub running: Vec<(Who, TriggerId)>,
    pub costs: Vec<i32>,
    /// How many rolls and dice the turn's effects have made. It keeps them independent.
    pub throws: u32,
    effects: u32,
    /// How many effects are running inside one another.
    pub depth: u32,
    /// A rest sets off no trigger.
    pub is_resting: bool,
}

impl Pending {
    pub fn next_throw(&mut self) -> u32 {
        self.throws += 1;
        self.throws
    }

    /// What happens between turns must not meet the dice of the turn that follows.
    pub fn between_turns(&mut self) {
        (self.throws, self.effects) = (BETWEEN_TURNS, 0);
    }

    pub fn begin_turn(&mut self) {
        (self.throws, self.effects) = (0, 0);
    }
}

impl<S: Sink> Turn<'_, S> {
    #[inline]
    pub fn count_effect(&mut self) -> Result<(), Fault> {
        self.pending.effects += 1;
        if self.pending.effects > HARMLESS_EFFECTS { self.check_limits() } else { Ok(()) }
    }

    #[cold]
    fn check_limits(&self) -> Result<(), Fault> {
        if self.pending.effects > limits::EFFECTS_IN_A_TURN {
            return Err(self.runaway(format!(
                "a turn has more than {}",
                crate::text::count(limits::EFFECTS_IN_A_TURN.into(), "effect")
            )));
        }
        if self.pending.depth >= limits::EFFECT_DEPTH {
            return Err(self.runaway(format!(
                "more than {} effects are running inside one another",
                limits::EFFECT_DEPTH
            )));
        }
        if self.pending.throws % BETWEEN_TURNS > limits::DICE_IN_A_TURN {
            return Err(
                self.runaway(format!("a turn rolls more than {} dice", limits::DICE_IN_A_TURN))
            );
        }
        Ok(())
    }

    #[cold]
    fn runaway(&self, what: String) -> Fault {
        let triggers = self
            .pending
            .running
            .iter()
            .map(|&(_, trigger)| format!("the trigger `{}`", self.content[trigger].id));
        let mut culprits: IndexSet<_> = triggers.collect();
        if let Some(cause) = self.scene.cause.filter(|_| culprits.is_empty()) {
            culprits.insert(format!("the {} `{}`", cause.noun(), cause.id(self.content)));
        }
        if self.pending.is_resting {
            return Fault::new(format!("{what}: it is in a rest. Lower `times`"));
        }
        Fault::new(format!(
            "{what}, in tick {} on the turn of {}: it is in {}. Lower `times`, or give a trigger an `if` or a `limit`",
            self.scene.tick(),
            self.scene.name(self.actor),
            Vec::from_iter(culprits).join(", then "),
        ))
    }
}
