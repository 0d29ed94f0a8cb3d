//! Resource rules, spends, and any other change to a resource.

use super::turn::Turn;
use super::{Event, Sink};
use crate::formula::Fault;
use crate::formula::morale::Stir;
use crate::model::{Moment, Pool, TagId, Verb, Who};

impl<S: Sink> Turn<'_, S> {
    #[inline(always)]
    pub fn follow_resource_rules(&mut self, who: Who, moment: Moment) -> Result<(), Fault> {
        for index in 0..self.scene.rules().resource_rules.len() {
            let rule = self.scene.rules().resource_rules[index];
            if rule.when == moment && self.holding(who, rule.pool, rule.tag).is_some() {
                self.change(
                    who,
                    rule.pool,
                    rule.change,
                    Stir::Resource { change: rule.change, when: Some(moment) },
                )?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn pay_spends(&mut self, verb: Verb) -> Result<(), Fault> {
        for index in 0..self.scene.rules().spends.len() {
            let spend = self.scene.rules().spends[index];
            if spend.verb == verb
                && self.holding(self.actor, spend.pool, spend.tag) >= Some(spend.cost)
            {
                self.scene.paid.push(index);
                self.pay(spend.pool, spend.cost)?;
            }
        }
        Ok(())
    }

    pub fn pay(&mut self, pool: Pool, cost: i32) -> Result<(), Fault> {
        self.change(self.actor, pool, -cost, Stir::Resource { change: -cost, when: None })
    }

    /// What a combatant has in a rule's pool, if the rule applies to it.
    fn holding(&self, who: Who, pool: Pool, tag: Option<TagId>) -> Option<i32> {
        self.scene.pool(who, pool).filter(|_| tag.is_none_or(|tag| self.scene.answers(who, tag)))
    }

    /// Changes a resource that the combatant has, or its morale as `stir` has it.
    pub fn change(&mut self, who: Who, pool: Pool, change: i32, stir: Stir) -> Result<(), Fault> {
        match (pool, self.scene.pool(who, pool)) {
            (Pool::Morale, _) => {
                self.shift_morale(who, stir);
                if change < 0 {
                    self.flee_check(who)?;
                }
            }
            (Pool::Resource(resource), Some(before)) => {
                let amount =
                    (before + change).clamp(0, self.scene.rules().resources[resource.index()].cap);
                let trigger = if let Stir::Resource { when, .. } = stir { when } else { None };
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
            (Pool::Resource(_), None) => {}
        }
        Ok(())
    }
}
