//! Triggers wait until a deed is complete, and then fire in order.

use super::pending::Pending;
use super::turn::Turn;
use super::{Event, Remark, Sink, Unfired};
use crate::formula::{Fault, Frame, places};
use crate::model::{Held, Hook, Moment, Others, Reach, Scene, TagsId, Trigger, TriggerId, Who};

/// An event that triggers may answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    when: Moment,
    who: Who,
    other: Who,
    amount: i32,
    tags: TagsId,
}

impl Cue {
    /// One who is out of the fight answers only its own fall.
    #[inline(always)]
    fn reaches(&self, scene: &Scene, bearer: Who) -> bool {
        scene[bearer].is_fighting() || (self.when == Moment::Fall && self.who == bearer)
    }

    /// That in which a bearer's trigger answers it.
    #[inline(always)]
    fn frame(&self, bearer: Who, held: &Held, trigger: TriggerId) -> Frame {
        let other = if self.who == bearer { self.other } else { self.who };
        Frame {
            other,
            amount: self.amount,
            tags: self.tags,
            ..Frame::trigger(bearer, held, trigger)
        }
    }
}

impl Pending {
    /// Whether a trigger whose event has come fires. The sink is told why.
    #[inline(always)]
    fn lets_fire(
        &self,
        scene: &Scene,
        sink: &mut impl Sink,
        id: TriggerId,
        trigger: &Trigger,
        frame: Frame,
    ) -> Result<bool, Fault> {
        let Frame { own: bearer, other, .. } = frame;
        let unfired = if self.running.contains(&(bearer, id)) {
            Some(Unfired::Running)
        } else if trigger.limit.is_some_and(|limit| scene.kit(bearer).firings(id) >= limit) {
            Some(Unfired::Limit)
        } else {
            (!frame.passes(scene, &trigger.condition, other)?).then_some(Unfired::Condition)
        };
        let condition = || Some(trigger.condition.as_ref()?.detail(&frame.context(scene, other)));
        sink.remark(|| Remark::Trigger { bearer, trigger: id, unfired, condition: condition() });
        Ok(unfired.is_none())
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
        let (scene, content) = (&*self.scene, self.content);
        if !scene[bearer].has(hook) || !cue.reaches(scene, bearer) {
            return Ok(());
        }
        // Nothing changes until one fires, so only those after it have to wait.
        let (mut first, earlier) = (None, self.pending.due.len());
        for held in scene.held(bearer).iter().filter(|held| held.hooks.contains(hook)) {
            for &id in &content[held.holder].triggers {
                let (trigger, frame) = (&content[id], cue.frame(bearer, held, id));
                if !answers(scene, bearer, trigger, cue) {
                    continue;
                }
                if first.is_some() {
                    self.pending.due.push((id, held.status));
                } else if self.pending.lets_fire(scene, self.sink, id, trigger, frame)? {
                    first = Some((id, held));
                }
            }
        }
        match first {
            Some((id, held)) => self.fire_all(id, &cue.frame(bearer, held, id), earlier, cue),
            None => Ok(()),
        }
    }

    /// Fires one trigger, and then those that have come due since there were `earlier` of them.
    #[inline(never)]
    fn fire_all(
        &mut self,
        first: TriggerId,
        frame: &Frame,
        earlier: usize,
        cue: &Cue,
    ) -> Result<(), Fault> {
        self.fire(first, frame)?;
        for index in earlier..self.pending.due.len() {
            let ((id, status), bearer) = (self.pending.due[index], frame.own);
            let held = match status {
                Some(status) => self.scene.status(bearer, status).copied(),
                None => Some(Held::lasting(self.content, self.content[id].holder, bearer)),
            };
            if let Some(held) = held {
                self.try_firing(id, bearer, &held, cue)?;
            }
        }
        self.pending.due.truncate(earlier);
        Ok(())
    }

    /// Fires the `expire` triggers of a status that has just gone.
    pub fn expire(&mut self, who: Who, held: Held) -> Result<(), Fault> {
        let cue = &Cue { when: Moment::Expire, who, other: who, amount: 0, tags: TagsId::NONE };
        for &trigger in &self.content[held.holder].triggers {
            if answers(self.scene, who, &self.content[trigger], cue) {
                self.try_firing(trigger, who, &held, cue)?;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn try_firing(
        &mut self,
        id: TriggerId,
        bearer: Who,
        held: &Held,
        cue: &Cue,
    ) -> Result<(), Fault> {
        let (trigger, frame) = (&self.content[id], cue.frame(bearer, held, id));
        if cue.reaches(self.scene, bearer)
            && self.pending.lets_fire(self.scene, self.sink, id, trigger, frame)?
        {
            self.fire(id, &frame)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn fire(&mut self, id: TriggerId, frame: &Frame) -> Result<(), Fault> {
        let (trigger, bearer) = (&self.content[id], frame.own);
        if trigger.limit.is_some() {
            *self.scene.kit_mut(bearer).firings_mut(id) += 1;
        }
        self.pending.running.push((bearer, id));
        let outer = std::mem::replace(&mut self.scene.cause, frame.cause);
        self.emit(Event::TriggerFired { who: bearer, trigger: id, when: trigger.when });
        self.run_effects(&trigger.effects, frame, bearer)?;
        self.scene.cause = outer;
        self.pending.running.pop();
        Ok(())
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
