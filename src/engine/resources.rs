//! Resource rules, spends, and any other change to a resource.

use super::turn::Turn;
use super::{Event, Sink};
use crate::formula::Fault;
use crate::formula::morale::MoraleCause;
use crate::model::{Moment, Pool, ResourceId, TagId, Verb, Who};

impl<S: Sink> Turn<'_, S> {
    #[inline(always)]
    pub fn follow_resource_rules(&mut self, who: Who, moment: Moment) -> Result<(), Fault> {
        for rule in &self.content.resource_rules[moment] {
            if self.applies(who, rule.tag) {
                let cause = MoraleCause::Resource { change: rule.change, when: Some(moment) };
                self.change(who, rule.pool, rule.change, cause)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn pay_spends(&mut self, verb: Verb) -> Result<(), Fault> {
        for spend in &self.content.spends {
            if spend.verb == verb
                && self.scene.pool(self.actor, spend.pool).is_some_and(|has| has >= spend.cost)
                && self.applies(self.actor, spend.tag)
            {
                self.scene.paid.push(*spend);
                self.pay(spend.pool, spend.cost)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn pay(&mut self, pool: Pool, cost: i32) -> Result<(), Fault> {
        self.change(self.actor, pool, -cost, MoraleCause::Resource { change: -cost, when: None })
    }

    /// Whether a rule that asks for this tag, or for none, is for a combatant.
    #[inline(always)]
    fn applies(&self, who: Who, tag: Option<TagId>) -> bool {
        tag.is_none_or(|tag| self.scene.answers(who, tag))
    }

    /// Changes a resource that the combatant has, or its morale as `cause` has it.
    #[inline(always)]
    pub fn change(
        &mut self,
        who: Who,
        pool: Pool,
        change: i32,
        cause: MoraleCause,
    ) -> Result<(), Fault> {
        let Pool::Resource(resource) = pool else {
            std::hint::cold_path();
            return self.change_morale(who, change, cause);
        };
        let trigger = if let MoraleCause::Resource { when, .. } = cause { when } else { None };
        self.change_resource(who, resource, change, trigger);
        Ok(())
    }

    #[inline(never)]
    fn change_morale(&mut self, who: Who, change: i32, cause: MoraleCause) -> Result<(), Fault> {
        if change < 0 {
            return self.unnerve(who, cause);
        }
        self.shift_morale(who, cause);
        Ok(())
    }

    #[inline(always)]
    fn change_resource(
        &mut self,
        who: Who,
        resource: ResourceId,
        change: i32,
        trigger: Option<Moment>,
    ) {
        let stock = self.scene.stock(who, resource);
        let amount = stock.fit(stock.amount + change);
        if stock.is_had && amount != stock.amount {
            self.emit(Event::Resource {
                who,
                resource,
                delta: amount - stock.amount,
                amount,
                trigger,
            });
        }
    }
}
