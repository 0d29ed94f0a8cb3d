//! Statuses come, count down and go.

use super::turn::Turn;
use super::{Event, Sink};
use crate::formula::{Fault, Frame};
use crate::model::{Cause, Hook, StatusId, Who};

impl<S: Sink> Turn<'_, S> {
    #[inline(never)]
    pub fn apply_status(
        &mut self,
        who: Who,
        status: StatusId,
        added: i32,
        turns: Option<u32>,
        source: Who,
    ) {
        if added > 0 {
            let (stacks, turns) =
                self.content[status].with_more(self.scene.status(who, status), added, turns);
            self.emit(Event::StatusApplied { who, status, stacks, turns, source });
        }
    }

    /// Removes up to this many stacks, and returns how many there were to remove.
    pub fn remove_status(&mut self, who: Who, status: StatusId, most: i32) -> i32 {
        let before = self.scene.stacks(who, status);
        let removed = before.min(most).max(0);
        if removed > 0 {
            self.emit(Event::StatusRemoved { who, status, stacks: before - removed, removed });
        }
        removed
    }

    /// Ends a status by its own rule.
    fn lapse(&mut self, who: Who, status: StatusId) {
        self.scene.cause = Some(Cause::Status(status));
        self.remove_status(who, status, i32::MAX);
        self.note_change();
        self.scene.cause = None;
    }

    /// A combatant's next status after this one, however they have changed meanwhile.
    fn status_after(&self, who: Who, last: Option<StatusId>) -> Option<StatusId> {
        self.scene.statuses(who).map(|(status, _)| status).find(|&status| Some(status) > last)
    }

    /// Counts the actor's turn off its statuses.
    #[inline]
    pub fn count_down(&mut self) -> Result<(), Fault> {
        let own = &self.scene[self.actor];
        let is_done = !own.has(Hook::CountsDown)
            || !own.is_fighting()
            || self.scene.kit_mut(self.actor).count_down_all();
        if is_done { Ok(()) } else { self.count_down_one_by_one() }
    }

    /// What one does when it expires can change the others.
    fn count_down_one_by_one(&mut self) -> Result<(), Fault> {
        let (actor, mut last) = (self.actor, None);
        while self.scene[actor].has(Hook::CountsDown)
            && self.scene[actor].is_fighting()
            && let Some(status) = self.status_after(actor, last)
        {
            last = Some(status);
            if self.scene.kit_mut(actor).count_down(status)
                && let Some(&held) = self.scene.status(actor, status)
            {
                self.lapse(actor, status);
                self.expire(actor, held)?;
            }
        }
        Ok(())
    }

    /// Removes the statuses whose `while` is false, in one pass.
    #[inline(never)]
    pub fn test_statuses(&mut self) -> Result<(), Fault> {
        for who in self.scene.conditional.iter() {
            let mut last = None;
            while self.scene[who].is_fighting()
                && let Some(status) = self.status_after(who, last)
            {
                last = Some(status);
                if let (Some(condition), Some(held)) =
                    (&self.content[status].lasts_while, self.scene.status(who, status))
                    && !Frame::held(who, held).holds(self.scene, "while", condition, who)?
                {
                    self.lapse(who, status);
                }
            }
        }
        Ok(())
    }
}
