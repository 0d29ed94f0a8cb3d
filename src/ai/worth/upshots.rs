//! What each thing that can happen to someone is worth, as that one stands now.

use super::effects::Weight;
use super::{Estimator, HORIZON, least, odds};
use crate::ai::account::Notes;
use crate::formula::{Fault, morale};
use crate::model::{Pool, Prospect, State, Upshot, Who, ZoneId};

/// A combatant who breaks is lost to its side for about this share of what it would do.
const BROKEN: f32 = 0.42;
/// One who is this many points from breaking is taken to be safe from it.
const STEADY: f32 = 65.0;

impl Estimator<'_> {
    /// A blow that comes at most once each time that it is weighed.
    #[inline(always)]
    pub(super) fn damage(
        &self,
        who: Who,
        damage: i32,
        chance: f32,
        weight: Weight,
        notes: &mut impl Notes,
    ) -> f32 {
        let (hp, name) = (self.scene[who].hp, || self.scene.name(who));
        let (lost, mut likelihood) = (damage.min(hp), chance * weight.likelihood);
        if weight.likelihood > 1.0 {
            // However often it comes, it takes no more HP than there are.
            likelihood = least(likelihood, hp as f32 / lost.max(1) as f32);
        }
        let worth = likelihood * self.loss(who, lost as f32);
        let plain = -self.favor(who) * likelihood * lost as f32;
        notes.term(plain, || format!("{lost} damage to {}{}", name(), odds(likelihood)));
        notes.term(worth - plain, || match lost == hp {
            true => format!("{} would fall", name()),
            false => format!("{} is nearer to falling", name()),
        });
        worth
    }

    /// `source` is the one who brings it about.
    pub(super) fn prospect(
        &self,
        who: Who,
        &Prospect { ref upshot, likelihood, after_damage }: &Prospect,
        source: Who,
        weight: Weight,
        notes: &mut impl Notes,
    ) -> Result<f32, Fault> {
        let (scene, own, mut likelihood) =
            (self.scene, &self.scene[who], weight.likelihood * likelihood);
        let (favor, missing) = (self.favor(who), own.max_hp - own.hp);
        let each = match *upshot {
            _ if after_damage.is_some_and(|damage| own.hp <= damage) => return Ok(0.0),
            Upshot::Damage(damage) => {
                return Ok(self.damage(who, damage, 1.0, Weight { likelihood, ..weight }, notes));
            }
            Upshot::Healing(_) if missing == 0 => return Ok(0.0),
            Upshot::Healing(hp) => {
                likelihood = least(likelihood, missing as f32 / hp.clamp(1, missing) as f32);
                favor * self.relief(who, hp.min(missing) as f32)
            }
            Upshot::Revival(hp) => favor * self.body(who, hp),
            Upshot::Addition(pool, change) => favor * self.addition(who, pool, change)?,
            Upshot::Status { status, stacks, turns } => {
                self.more_of(status, who, stacks, turns, source, weight.depth)?
            }
            Upshot::State { state, .. } if own.is(state) => 0.0,
            Upshot::State { state, ticks } => favor * self.state(who, state, ticks),
            Upshot::LessOf { status, stacks } => self.less_of(status, who, stacks, weight.depth)?,
            Upshot::EndOf(state) => own
                .last_tick_of(state)
                .map_or(0.0, |end| -favor * self.state(who, state, end + 1 - scene.tick.min(end))),
            Upshot::Move(zone) => self.displacement(who, zone),
            Upshot::Summons(comer) => favor * self.body(comer, scene[comer].hp),
            Upshot::Leaving => self.loss(who, own.hp as f32),
        };
        Ok(notes.term(likelihood * each, || self.words(who, upshot) + &odds(likelihood)))
    }

    fn words(&self, who: Who, upshot: &Upshot) -> String {
        let (scene, name) = (self.scene, self.scene.name(who));
        match *upshot {
            Upshot::Damage(damage) => format!("{damage} damage to {name}"),
            Upshot::Healing(hp) => {
                format!("{} HP healed of {name}", hp.min(scene[who].max_hp - scene[who].hp))
            }
            Upshot::Revival(_) => format!("{name} returns"),
            Upshot::Addition(pool, change) => {
                format!("{change:+} {} for {name}", scene.rules().pool_name(pool))
            }
            Upshot::Status { status, .. } => format!("{} on {name}", scene.content()[status].name),
            Upshot::State { state, .. } => format!("{state} on {name}"),
            Upshot::LessOf { status, .. } => format!("{} off {name}", scene.content()[status].name),
            Upshot::EndOf(state) => format!("{state} off {name}"),
            Upshot::Move(zone) => format!("{name} to {}", scene.zone(zone).name),
            Upshot::Summons(comer) => format!("{} comes", scene.name(comer)),
            Upshot::Leaving => format!("{name} leaves"),
        }
    }

    /// What HP that are healed or shielded are worth to their side: they undo that much harm.
    pub(super) fn relief(&self, who: Who, hp: f32) -> f32 {
        self.harm(who, hp, self.scene[who].hp as f32 + hp)
    }

    /// What one more combatant is worth: the blows that it draws, and the turns that it takes.
    fn body(&self, who: Who, hp: i32) -> f32 {
        (hp as f32).min(self.profile(who).pressure * HORIZON) + self.turn(who) * self.life(who, hp)
    }

    /// What a change to a resource or to morale is worth to its side.
    pub(super) fn addition(&self, who: Who, pool: Pool, change: i32) -> Result<f32, Fault> {
        let Some(before) = self.scene.pool(who, pool) else { return Ok(0.0) };
        let change = before.saturating_add(change).clamp(0, self.scene.rules().cap(pool)) - before;
        if pool != Pool::Morale {
            return Ok(change as f32 * self.price(who, pool));
        }
        let threshold = morale::flee_threshold::<()>(self.scene, who)?.value;
        Ok(if threshold == 0 { 0.0 } else { self.nerve(who, before - threshold, change) })
    }

    /// What it is worth to its side to be `change` further from breaking, from `margin` points away.
    pub(super) fn nerve(&self, who: Who, margin: i32, change: i32) -> f32 {
        let own = &self.scene[who];
        let all = BROKEN * self.harm(who, own.hp as f32, own.hp as f32);
        let risk = |margin: i32| (1.0 - margin as f32 / STEADY).clamp(0.0, 1.0).powi(2);
        match change {
            _ if own.is(State::Fleeing) && change < 0 => 0.0,
            ..0 if margin + change < 0 => -all,
            // The further from breaking it is, the less a point matters.
            _ => all * (risk(margin) - risk(margin + change)),
        }
    }

    /// What a combat state is worth to its bearer's side.
    fn state(&self, who: Who, state: State, ticks: u32) -> f32 {
        let (turn, blows) = (
            self.turn(who),
            self.relief(who, self.profile(who).pressure.min(self.scene[who].hp as f32)),
        );
        let shares = match state {
            State::Guarded => 0.5 * blows,
            State::Exposed => -0.6 * blows,
            State::OffBalance => -0.25 * (blows + turn) * (ticks as f32).min(2.0),
            State::Fleeing => -turn * (ticks as f32 + 1.0).min(HORIZON),
            State::Engaged | State::Protected | State::Backline | State::Isolated => 0.0,
        };
        shares * self.nearness(who)
    }

    /// What it is worth to the actor that someone is moved: a turn lost by one who is taken away
    /// from its enemies, and one saved for a friend who is brought to them.
    fn displacement(&self, who: Who, to: ZoneId) -> f32 {
        let scene = self.scene;
        let meets_enemy = !scene.foes_in(to, who).is_empty();
        match (self.favor(who) > 0.0, scene.has_enemy(who), meets_enemy) {
            (true, false, true) => self.turn(who),
            (true, true, false) => -self.turn(who),
            (false, true, false) => self.turn(who),
            // An enemy that was out of reach can be struck, and is without its friends.
            (false, false, true) => 0.7 * self.turn(self.actor),
            _ => 0.0,
        }
    }
}
