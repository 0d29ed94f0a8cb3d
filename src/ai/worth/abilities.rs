//! What using an ability is worth: its effects, less what its cost would buy.

use super::effects::Weight;
use super::{Estimator, Strength};
use crate::ai::account::Notes;
use crate::engine::legality;
use crate::formula::Frame;
use crate::model::{AbilityId, At, Effect, Group, Pool, Who};

/// A resource or a use is kept for a moment that gives at least this share of its typical gain.
const THRIFT: f32 = 0.5;
/// The same for the turns of a cooldown.
const PATIENCE: f32 = 0.15;
/// A fight in which the enemy can still take less than this share of one's HP is as good as won.
const WON: f32 = 0.2;

impl Estimator<'_> {
    /// What an ability's effects are worth, aimed so at these targets.
    #[inline]
    pub fn ability(&self, id: AbilityId, at: At, targets: &Group, notes: &mut impl Notes) -> f32 {
        let (scene, ability) = (self.scene, &self.scene.content()[id]);
        let frame = || Frame::ability(scene, self.actor, id, at);
        let mut sum = 0.0;
        if let Some(written) = &ability.worth {
            for target in targets.members() {
                let worth = self.checked(frame().value(scene, "worth", written, target)) as f32;
                sum += notes.term(worth, || format!("its own `worth` for {}", scene.name(target)));
            }
        } else if !ability.aim.is_group() || ability.effects.iter().all(Effect::is_direct) {
            let attempt = self.attempt(Some(id));
            for target in targets.members() {
                sum += self.on(attempt, target, notes);
            }
        } else {
            return self.effects(&ability.effects, &frame(), *targets, Weight::FULL, notes);
        }
        sum
    }

    /// What is given up by using an ability now and not later.
    #[inline(never)]
    pub fn cost(&self, id: AbilityId) -> f32 {
        let (scene, actor, ability) = (self.scene, self.actor, &self.scene.content()[id]);
        let gain = self
            .profile(actor)
            .gains
            .iter()
            .find(|&&(own, _)| own == id)
            .map_or(0.0, |&(_, gain)| gain);
        let mut cost = if ability.cooldown.is_some() { PATIENCE * gain } else { 0.0 };
        if ability.cost.is_empty() && ability.uses.is_none() {
            return cost;
        }
        let [ours, theirs] = Strength::of_sides(self);
        let turns_left = theirs.hp / ours.power.max(0.1);
        // What cannot all be spent before the fight ends is free, unless it is carried to the next.
        let scarcity = |casts: f32| ((turns_left - 1.0) / casts.max(1.0)).clamp(0.0, 1.0);
        if let Some(uses) = ability.uses {
            cost += THRIFT
                * gain
                * scarcity(uses.saturating_sub(scene.kit(actor).use_of(id).times) as f32);
        }
        let is_won = theirs.power * turns_left / 2.0 < WON * ours.hp;
        let is_carried = scene.encounter.saves_resources && self.side == scene.encounter.party;
        for &(pool, ref amount) in &ability.cost {
            let amount = self.checked(legality::price(scene, actor, id, amount));
            let casts = scene.pool(actor, pool).unwrap_or(0) as f32 / amount.max(1) as f32;
            let dearness = match pool {
                // Healing is carried on too. Nothing else outlasts the fight.
                Pool::Resource(_)
                    if is_carried && is_won && !ability.effects.iter().any(Effect::heals) =>
                {
                    return f32::MAX;
                }
                // It is of use later only if this fight is won.
                Pool::Resource(_) if is_carried => ours.against(theirs),
                Pool::Resource(_) => scarcity(casts),
                Pool::Morale => 1.0,
            };
            cost -= dearness * self.addition(actor, pool, -amount);
        }
        cost
    }

    /// What a point of a resource is worth to one who has it.
    pub(super) fn price(&self, who: Who, pool: Pool) -> f32 {
        let prices = &self.profile(who).prices;
        THRIFT * prices.iter().find(|&&(own, _)| own == pool).map_or(0.0, |&(_, price)| price)
    }
}
