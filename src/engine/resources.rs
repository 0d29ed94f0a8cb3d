//! Resource triggers and spends.

use super::turn::Turn;
use super::{Dice, Event, Sink};
use crate::formula::morale::Cause;
use crate::model::{Pool, TagId, Trigger, Verb, Who};

impl<D: Dice, S: Sink> Turn<'_, D, S> {
    #[inline(always)]
    pub fn trigger(&mut self, who: Who, trigger: Trigger) {
        for index in 0..self.scene.rules().triggers[trigger as usize].len() {
            let rule = self.scene.rules().triggers[trigger as usize][index];
            if self.holding(who, rule.pool, rule.tag).is_some() {
                self.change(who, rule.pool, rule.change, Some(trigger));
            }
        }
    }

    #[inline(always)]
    pub fn pay_spends(&mut self, verb: Verb) {
        for index in 0..self.scene.rules().spends.len() {
            let spend = self.scene.rules().spends[index];
            if spend.verb == verb
                && self.holding(self.actor, spend.pool, spend.tag) >= Some(spend.cost)
            {
                self.scene.paid.push(index);
                self.change(self.actor, spend.pool, -spend.cost, None);
            }
        }
    }

    /// What a combatant has in a rule's pool, if the rule applies to it.
    fn holding(&self, who: Who, pool: Pool, tag: Option<TagId>) -> Option<i32> {
        self.scene.pool(who, pool).filter(|_| tag.is_none_or(|tag| self.scene.answers(who, tag)))
    }

    fn change(&mut self, who: Who, pool: Pool, change: i32, trigger: Option<Trigger>) {
        match pool {
            Pool::Morale => {
                self.shift_morale(who, Cause::Resource { change, trigger });
                if change < 0 {
                    self.flee_check(who);
                }
            }
            Pool::Resource(resource) => {
                let before = self.scene.pool(who, pool).unwrap_or(0);
                let amount = self.scene.set_resource(who, resource, before + change);
                if amount != before {
                    self.emit(Event::Resource {
                        who,
                        resource,
                        delta: amount - before,
                        amount,
                        trigger,
                    });
                }
            }
        }
    }
}
