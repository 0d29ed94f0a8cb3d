//! Triggers wait until a deed is complete, and then fire in order.

use super::turn::Turn;
use super::{Event, Remark, Sink, Unfired};
use crate::formula::{Fault, Frame, places};
use crate::model::{
    Held, Hook, Moment, Others, Reach, Scene, StatusId, TagsId, Trigger, TriggerId, Who, limits,
};
use educe::Educe;
use indexmap::IndexSet;

/// Far more than a turn can throw.
const BETWEEN_TURNS: u32 = 1 << 31;

/// So few effects cannot pass any limit.
const HARMLESS_EFFECTS: u32 = 8;

/// An event that triggers may answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    when: Moment,
    who: Who,
    other: Who,
    amount: i32,
    tags: TagsId,
}

/// The work in hand during a turn. Its lists are stacks, which nested triggers share, and which
/// are empty between actions.
#[derive(Debug, Default, PartialEq, Educe)]
#[educe(Clone)]
pub struct Pending {
    pub cues: Vec<Cue>,
    /// The triggers that bearers held when their part came.
    due: Vec<(TriggerId, Option<StatusId>)>,
    running: Vec<(Who, TriggerId)>,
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
    /// Notes an event of `who`, if any trigger of the pack is for such events.
    #[inline(always)]
    pub fn cue(&mut self, when: Moment, who: Who, other: Who, amount: i32, tags: TagsId) {
        if !S::IS_PLAIN && self.content.takes(when) {
            self.pending.cues.push(Cue { when, who, other, amount, tags });
        }
    }

    /// An event of the actor's that comes alone, and so is answered at once.
    #[inline(always)]
    pub fn announce(&mut self, when: Moment, other: Who, tags: TagsId) -> Result<(), Fault> {
        if !S::IS_PLAIN && self.content.has_taker(when, &self.scene[self.actor]) {
            self.answer(&Cue { when, who: self.actor, other, amount: 0, tags })?;
        }
        Ok(())
    }

    /// An event that has no second party.
    #[inline(always)]
    pub fn cue_own(&mut self, when: Moment, who: Who) {
        self.cue(when, who, who, 0, TagsId::NONE);
    }

    /// The two sides of one event.
    #[inline(always)]
    pub fn cue_both(
        &mut self,
        [(first, one), (second, other)]: [(Moment, Who); 2],
        amount: i32,
        tags: TagsId,
    ) {
        self.cue(first, one, other, amount, tags);
        self.cue(second, other, one, amount, tags);
    }

    /// Answers the cues that have come since there were `earlier` of them.
    #[inline(always)]
    pub fn run_triggers(&mut self, earlier: usize) -> Result<(), Fault> {
        if !S::IS_PLAIN && self.pending.cues.len() > earlier {
            self.answer_cues(earlier)
        } else {
            Ok(())
        }
    }

    #[inline(never)]
    fn answer_cues(&mut self, earlier: usize) -> Result<(), Fault> {
        let Pending { cues, is_resting, .. } = self.pending;
        match cues[earlier..] {
            [only] if !*is_resting => {
                cues.truncate(earlier);
                if self.content.has_taker(only.when, &self.scene[only.who]) {
                    self.answer(&only)
                } else {
                    Ok(())
                }
            }
            _ => self.answer_in_order(earlier),
        }
    }

    #[inline(never)]
    fn answer_in_order(&mut self, earlier: usize) -> Result<(), Fault> {
        self.pending.cues[earlier..].sort_by_key(|cue| cue.when);
        for index in earlier..self.pending.cues.len() {
            let cue = self.pending.cues[index];
            if !self.pending.is_resting {
                self.answer(&cue)?;
            }
        }
        self.pending.cues.truncate(earlier);
        Ok(())
    }

    #[inline(never)]
    fn answer(&mut self, cue: &Cue) -> Result<(), Fault> {
        self.take_part(cue.who, Hook::FiresOn(cue.when), cue)?;
        if self.content.hooks.contains(Hook::Hears(cue.when)) {
            self.tell_listeners(cue)?;
        }
        Ok(())
    }

    /// One who comes into the fight meanwhile hears of it too, if its part has not passed.
    #[inline(never)]
    fn tell_listeners(&mut self, cue: &Cue) -> Result<(), Fault> {
        for listener in self.scene.encounter.everyone() {
            if self.scene[listener].is_fighting() && listener != cue.who {
                self.take_part(listener, Hook::Hears(cue.when), cue)?;
            }
        }
        Ok(())
    }

    /// Fires the triggers that one bearer holds now, less those of any status lost meanwhile.
    #[inline(always)]
    fn take_part(&mut self, bearer: Who, hook: Hook, cue: &Cue) -> Result<(), Fault> {
        if !self.scene[bearer].has(hook) {
            return Ok(());
        }
        let earlier = self.pending.due.len();
        for held in self.scene.held(bearer) {
            if held.hooks.contains(hook) {
                for &trigger in &self.content[held.holder].triggers {
                    if answers(self.scene, bearer, &self.content[trigger], cue) {
                        self.pending.due.push((trigger, held.status));
                    }
                }
            }
        }
        for index in earlier..self.pending.due.len() {
            let (trigger, status) = self.pending.due[index];
            self.fire_if_held(bearer, trigger, status, cue)?;
        }
        self.pending.due.truncate(earlier);
        Ok(())
    }

    #[inline(never)]
    fn fire_if_held(
        &mut self,
        bearer: Who,
        trigger: TriggerId,
        status: Option<StatusId>,
        cue: &Cue,
    ) -> Result<(), Fault> {
        let is_its_fall = || cue.when == Moment::Fall && cue.who == bearer;
        let frame = match status.map(|status| self.scene.status(bearer, status)) {
            _ if !self.scene[bearer].is_fighting() && !is_its_fall() => return Ok(()),
            Some(Some(held)) => Frame::trigger(bearer, held, trigger),
            Some(None) => return Ok(()),
            None => Frame::own_trigger(bearer, trigger),
        };
        self.fire(trigger, frame, cue)
    }

    /// Fires the `expire` triggers of a status that has just gone.
    pub fn expire(&mut self, who: Who, held: Held) -> Result<(), Fault> {
        let cue = &Cue { when: Moment::Expire, who, other: who, amount: 0, tags: TagsId::NONE };
        for &trigger in &self.content[held.holder].triggers {
            if answers(self.scene, who, &self.content[trigger], cue)
                && self.scene[who].is_fighting()
            {
                self.fire(trigger, Frame::trigger(who, &held, trigger), cue)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn fire(&mut self, id: TriggerId, frame: Frame, cue: &Cue) -> Result<(), Fault> {
        let (trigger, bearer) = (&self.content[id], frame.own);
        let other = if cue.who == bearer { cue.other } else { cue.who };
        let frame = Frame { other, amount: cue.amount, tags: cue.tags, ..frame };
        let unfired = if self.pending.running.contains(&(bearer, id)) {
            Some(Unfired::Running)
        } else if trigger.limit.is_some_and(|limit| self.scene.kit(bearer).firings(id) >= limit) {
            Some(Unfired::Limit)
        } else {
            (!frame.passes(self.scene, &trigger.condition, other)?).then_some(Unfired::Condition)
        };
        let condition =
            || Some(trigger.condition.as_ref()?.detail(&frame.context(self.scene, other)));
        self.sink.remark(|| Remark::Trigger {
            bearer,
            trigger: id,
            unfired,
            condition: condition(),
        });
        if unfired.is_some() {
            return Ok(());
        }

        if trigger.limit.is_some() {
            *self.scene.kit_mut(bearer).firings_mut(id) += 1;
        }
        self.pending.running.push((bearer, id));
        let outer = std::mem::replace(&mut self.scene.cause, frame.cause);
        self.emit(Event::TriggerFired { who: bearer, trigger: id, when: cue.when });
        self.run_effects(&trigger.effects, &frame, bearer)?;
        self.scene.cause = outer;
        self.pending.running.pop();
        Ok(())
    }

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

/// Whether a trigger is for this event, if this combatant bears it.
#[inline(always)]
fn answers(scene: &Scene, bearer: Who, trigger: &Trigger, cue: &Cue) -> bool {
    trigger.when == cue.when
        && match trigger.of {
            None => bearer == cue.who,
            Some(others) => hears(scene, bearer, others, trigger.reach, cue.who),
        }
}

#[inline(never)]
fn hears(scene: &Scene, bearer: Who, others: Others, reach: Reach, subject: Who) -> bool {
    let (own, other) = (&scene[bearer], &scene[subject]);
    bearer != subject
        && (others == Others::Allies) == (own.side == other.side)
        && places::is_within(scene, reach, own.zone, other.zone)
}
