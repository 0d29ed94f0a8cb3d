//! The steps of using an ability.

use super::turn::Turn;
use super::{Sink, Source, legality};
use crate::formula::{Fault, Frame};
use crate::model::{AbilityId, At, Moment, State};

impl<S: Sink> Turn<'_, S> {
    pub fn use_ability(&mut self, id: AbilityId, at: At) -> Result<(), Fault> {
        let (actor, ability) = (self.actor, &self.content[id]);
        let frame = Frame::ability(self.scene, actor, id, at);
        let group = match at {
            At::One(_) if ability.condition.is_none() => None,
            _ => Some(at.among(self.scene, legality::candidates(self.scene, actor, id)?)),
        };
        self.scene.has_used_free |= ability.free;
        if ability.aim.is_hostile() {
            self.lose(actor, State::Guarded, Source::Action);
        }

        self.scene.cause = frame.cause;
        if !ability.cost.is_empty() {
            self.pay_for(id)?;
        }
        let cooldown = self.whole_or(0, &frame, "cooldown", &ability.cooldown, frame.other)?;
        // The end of this turn is counted off too.
        let cooldown = if cooldown > 0 { cooldown.unsigned_abs() + 1 } else { 0 };
        self.scene.count_use(actor, id, cooldown);
        self.run_triggers(0)?;
        match group {
            Some(group) => {
                ability.effects.iter().try_for_each(|own| self.run_effect(own, &frame, group))?
            }
            None => self.run_effects(&ability.effects, &frame, frame.other)?,
        }
        self.scene.cause = None;

        self.announce(Moment::Use, frame.other, ability.tags)
    }

    /// Every cost is worked out before any is paid.
    #[inline(never)]
    fn pay_for(&mut self, id: AbilityId) -> Result<(), Fault> {
        let costs = &self.content[id].cost;
        self.pending.costs.clear();
        for (_, cost) in costs {
            self.pending.costs.push(legality::price(self.scene, self.actor, id, cost)?);
        }
        for (index, &(pool, _)) in costs.iter().enumerate() {
            self.pay(pool, self.pending.costs[index])?;
        }
        Ok(())
    }
}
