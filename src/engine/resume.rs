//! A fight that is taken up in the middle, as an exported moment is.

use super::Fight;
use crate::model::{Resume, Who};

impl Fight {
    /// Puts an unopened fight at its encounter's moment.
    pub(super) fn take_up(&mut self, resume: &Resume) {
        self.scene.take_up(resume);
        self.pending.throws = resume.throws;
        let is_given = |who| resume.cast.iter().any(|own| own.who == who && own.states.is_some());
        for who in self.scene.fighting().iter().filter(|&who| !is_given(who)) {
            self.turn_of(who, &mut ()).refresh(who);
        }
        self.take_up_order(resume);
    }

    /// The order that is given holds for this tick, and the next settles it as usual.
    pub(super) fn take_up_order(&mut self, resume: &Resume) {
        self.tie_seed = resume.ties.unwrap_or(self.tie_seed);
        if resume.order.is_empty() {
            self.settle_order(&mut ());
        } else {
            self.order.clone_from(&resume.order);
            self.scene.set_places(&self.order);
            self.scene.order_is_stale = true;
            // One whom an edit has added comes last. One who has arrived waits for the next tick.
            let is_left_out = |who: &Who| {
                self.scene.encounter[*who].start.is_fighting() && !resume.order.contains(who)
            };
            self.order.extend(self.scene.encounter.everyone().filter(is_left_out));
        }
        let is_actor =
            |&who: &Who| resume.turn.map_or(self.scene[who].is_fighting(), |own| own == who);
        self.turn = self.order.iter().position(is_actor).unwrap_or(0);
    }

    /// The seed that settled ties, and how many rolls and dice the turn's effects have made.
    pub(crate) fn luck(&self) -> (u64, u32) {
        (self.tie_seed, self.pending.throws)
    }
}
