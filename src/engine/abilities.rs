//! The steps of using an ability.

use super::turn::Turn;
use super::{Sink, Source, legality};
use crate::formula::{Fault, Frame};
use crate::model::{AbilityId, At, Moment, State};

impl<S: Sink> Turn<'_, S> {
    pub fn use_ability(&mut self, id: AbilityId, at: At) -> Result<(), Fault> {
        let (actor, ability) = (self.actor, &self.content[id]);
        let frame = Frame::ability(self.scene, actor, id, at);
        let targets = legality::targets(self.scene, actor, id, at)?;
        self.scene.has_used_free |= ability.free;
        if ability.aim.is_hostile() {
            self.lose(actor, State::Guarded, Source::Action);
        }

        self.scene.cause = frame.cause;
        // Every cost is worked out before any is paid.
        self.pending.costs.clear();
        for (_, cost) in &ability.cost {
            self.pending.costs.push(legality::price(self.scene, actor, id, cost)?);
        }
        for (index, &(pool, _)) in ability.cost.iter().enumerate() {
            self.pay(pool, self.pending.costs[index])?;
        }
        let cooldown = self.whole_or(0, &frame, "cooldown", &ability.cooldown, frame.other)?;
        let used = self.scene.kit_mut(actor).use_of_mut(id);
        used.times += 1;
        // The end of this turn is counted off too.
        used.cooldown = if cooldown > 0 { cooldown.unsigned_abs() + 1 } else { 0 };
        self.run_triggers(0)?;

        self.run_effects(&ability.effects, &frame, targets)?;
        self.scene.cause = None;
        self.cue(Moment::Use, actor, frame.other, 0, ability.tags);
        self.run_triggers(0)
    }
}
