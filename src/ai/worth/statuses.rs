//! What a status is worth: what its modifiers, limits and triggers would do over its turns.

use super::effects::Weight;
use super::{Estimator, HORIZON, Mark, TURN, least, profiles};
use crate::expr::Given;
use crate::formula::{Frame, average, places};
use crate::model::{
    Application, Held, Hook, Modifier, Moment, Reach, StatusId, Trigger, TriggerId, Who, ZoneId,
};

/// A status that a status's trigger applies still counts, but no further.
const DEEPEST: u8 = 2;
/// What comes later may not come at all.
const LATER: f32 = 0.9;
/// Each further turn of a status takes this share off the worth of all of them.
const FADING: f32 = 0.08;
/// The share of an enemy's new weakness that its opponents make use of.
const FOLLOWED_UP: f32 = 0.35;
/// The share of the blows on one who is covered that its allies take.
const COVERED: f32 = 0.4;

/// The turns that a status has, up to so many.
#[inline(always)]
fn within(held: &Held, most: f32) -> f32 {
    held.turns.map_or(most, |turns| least(most, turns as f32))
}

impl Estimator<'_> {
    /// What it is worth to the actor to apply a status.
    #[inline(never)]
    pub(super) fn more_of(&self, who: Who, applied: &Application, source: Who, depth: u8) -> f32 {
        let (mut after, mut worth) = (Held { source, ..applied.held }, 0.0);
        if let Some(had) =
            after.status.filter(|_| applied.adds).and_then(|id| self.scene.status(who, id))
        {
            after.turns = had.longer(after.turns);
            worth -= self.held_status(who, had, depth);
        }
        worth + self.status(who, &after, depth)
    }

    #[inline(never)]
    fn held_status(&self, who: Who, held: &Held, depth: u8) -> f32 {
        self.status(who, held, depth)
    }

    /// What it is worth to the actor to take stacks away.
    pub(super) fn less_of(&self, status: StatusId, who: Who, stacks: i32, depth: u8) -> f32 {
        let Some(held) = self.scene.status(who, status) else { return 0.0 };
        let share = stacks.clamp(0, held.stacks) as f32 / held.stacks as f32;
        -share * self.held_status(who, held, depth)
    }

    /// What it is worth to the actor that someone bears a status.
    #[inline(always)]
    fn status(&self, who: Who, held: &Held, depth: u8) -> f32 {
        if depth >= DEEPEST {
            0.0
        } else if held.hooks.contains(Hook::LastsWhile) || held.hooks.contains(Hook::Worth) {
            self.as_written(who, held, depth)
        } else {
            self.estimate(who, held, depth)
        }
    }

    /// The same, heeding its `while` and its own `worth`.
    #[inline(never)]
    fn as_written(&self, who: Who, held: &Held, depth: u8) -> f32 {
        let Some(status) = held.status.map(|id| &self.content[id]) else { return 0.0 };
        let (scene, frame) = (self.scene, Frame::held(who, held));
        if let Some(condition) = &status.lasts_while
            && !frame.holds(scene, "while", condition, who).unwrap_or(false)
        {
            return 0.0;
        }
        let estimate = self.estimate(who, held, depth);
        let Some(written) = &status.worth else { return estimate };
        // The forecast reports a fault here, unless it is only imagined.
        let written = frame.value(scene, "worth", written, who).unwrap_or(0.0) as f32;
        // A worth above 0 goes the way of the estimate, and where there is none, of whoever gave it.
        match estimate {
            _ if written < 0.0 => written * self.mark(who).favor(),
            0.0 => written * self.mark(held.source).favor(),
            _ => written * estimate.signum(),
        }
    }

    #[inline(always)]
    fn estimate(&self, who: Who, held: &Held, depth: u8) -> f32 {
        let mut worth = 0.0;
        if held.hooks.contains(Hook::Absorbs) {
            worth = self.absorption(who, held);
        }
        if held.hooks.contains(Hook::Alters) {
            worth += self.alteration(who, held);
        }
        if held.hooks.contains(Hook::Triggers) {
            for &trigger in &self.content[held.holder].triggers {
                worth += self.firings(trigger, who, held, depth);
            }
        }
        worth
    }

    /// What one can expect to lose in a tick while it bears a status. One that taunts draws it all.
    #[inline(always)]
    fn coming(&self, mark: Mark, held: &Held) -> f32 {
        let taunts = held.hooks.contains(Hook::Threat) && self.content[held.holder].threat > 0;
        mark.profile.pressure
            * if taunts { f32::from(mark.own.company.allies + 1) } else { self.focus(mark.who) }
    }

    /// How many of a status's turns are of use.
    #[inline(always)]
    fn useful(&self, mark: Mark, turns: f32) -> f32 {
        // One who has no enemy yet spends a turn on the way.
        let nearness = self.nearness(mark);
        let turns = if nearness < 1.0 { (turns - 1.0).max(0.0) * nearness } else { turns };
        if turns > 1.0 { turns * (1.0 - FADING * (turns - 1.0)) } else { turns }
    }

    #[inline(never)]
    fn absorption(&self, who: Who, held: &Held) -> f32 {
        let mark = self.mark(who);
        let absorbed = least(self.coming(mark, held) * within(held, HORIZON), held.stacks as f32);
        mark.favor() * self.nearness(mark) * LATER * mark.relief(absorbed)
    }

    /// What a status's stats, modifiers and limits are worth.
    #[inline(never)]
    fn alteration(&self, who: Who, held: &Held) -> f32 {
        let (mark, holder, mut worth) = (self.mark(who), || &self.content[held.holder], 0.0);
        let turns = self.useful(mark, within(held, mark.life(mark.own.hp)));
        if let Some(id) = held.status.filter(|_| !self.is_raw) {
            let shift = profiles::shift(self.scene, self.profiles, id, who);
            let of_all = |[first, further]: [f32; 2]| first + further * (held.stacks - 1) as f32;
            // To be denied some abilities by one's own is a cooldown, and no reason never to use them.
            let is_recharge = who == self.actor && !holder().forbids.abilities.is_empty();
            let (power, spared) = (of_all(shift.power), of_all(shift.spared));
            // The wounded guard, flee and fall, so their blows matter less. A lost turn denies them those too.
            let fit = if held.hooks.contains(Hook::Helpless) {
                1.0
            } else {
                mark.hp() / mark.own.max_hp as f32
            };
            worth += turns * TURN * fit * if is_recharge { power.max(0.0) } else { power };
            if spared != 0.0 {
                worth += self.sparing(who, held, spared, turns);
            }
        }
        if held.hooks.contains(Hook::Threat) || held.hooks.contains(Hook::Covered) {
            let draws = if holder().covered { -COVERED } else { holder().threat.signum() as f32 };
            worth += turns * self.redirection(who, draws);
        }
        let lesser = [Modifier::FleeThreshold, Modifier::HealingTaken, Modifier::InterceptChance];
        if lesser.iter().any(|&modifier| held.hooks.contains(Hook::Modifies(modifier))) {
            worth += self.lesser_modifiers(who, held, turns);
        }
        mark.favor() * worth
    }

    /// What one of a status's triggers is worth.
    #[inline(never)]
    fn firings(&self, id: TriggerId, who: Who, held: &Held, depth: u8) -> f32 {
        let (trigger, mark) = (&self.content[id], self.mark(who));
        let life = mark.life(mark.own.hp);
        let mut firings = match trigger.when {
            Moment::TurnStart | Moment::TurnEnd if trigger.of.is_none() => within(held, life),
            Moment::Expire => held.turns.map_or(0.0, |turns| least(life / turns as f32, 1.0)),
            _ => self.useful(mark, within(held, life)) * self.rate(trigger, who),
        };
        if let Some(limit) = trigger.limit {
            firings = least(firings, limit as f32);
        }
        let weight = Weight { likelihood: firings * LATER, depth: depth + 1 };
        if firings <= 0.0 {
            0.0
        } else if trigger.of.is_some() || trigger.when.has_other() || trigger.condition.is_some() {
            self.typical_answer(trigger, Frame::trigger(who, held, id), weight)
        } else {
            self.answer(&trigger.effects, || Frame::trigger(who, held, id), weight)
        }
    }

    #[inline(never)]
    fn typical_answer(&self, trigger: &Trigger, mut frame: Frame, weight: Weight) -> f32 {
        if trigger.of.is_some() || trigger.when.has_other() {
            frame = self.typical(frame, trigger);
        }
        match frame.passes(self.scene, &trigger.condition, frame.other) {
            Ok(true) => self.answer(&trigger.effects, || frame, weight),
            _ => 0.0,
        }
    }

    /// What it is worth to be spared this share of all harm for some turns. Below 0 it suffers more.
    #[inline(never)]
    fn sparing(&self, who: Who, held: &Held, share: f32, turns: f32) -> f32 {
        let mark = self.mark(who);
        let coming = turns * self.coming(mark, held);
        if share > 0.0 {
            return mark.relief(share * coming);
        }
        // No more blows come than it takes to fell it.
        -FOLLOWED_UP * mark.wear(-share * coming.min(mark.hp() / (1.0 - share)))
    }

    /// 1 for one who is in a fight or can be reached by the actor's side, less for one who is about
    /// to be, and 0 for anyone else.
    #[inline(always)]
    pub(super) fn nearness(&self, Mark { own, is_friend, .. }: Mark) -> f32 {
        if own.company.enemies > 0 || !is_friend { 1.0 } else { self.nearness_of_idle(own.zone) }
    }

    #[cold]
    fn nearness_of_idle(&self, zone: ZoneId) -> f32 {
        let around = places::standing(self.scene, Reach::Adjacent, zone);
        if around.outside(self.scene.members(self.side)).is_empty() { 0.0 } else { 0.6 }
    }

    /// How often in a turn a trigger's event comes.
    #[inline(never)]
    fn rate(&self, trigger: &Trigger, bearer: Who) -> f32 {
        let company = &self[bearer].company;
        let even = f32::from(company.enemies.max(1)) / f32::from(company.allies + 1);
        let blows = || even * f32::midpoint(1.0, self.focus(bearer));
        let each = match trigger.when {
            Moment::TurnStart | Moment::TurnEnd => 1.0,
            Moment::AttackHit => 0.6,
            Moment::AttackMiss | Moment::Use => 0.3,
            Moment::Struck | Moment::TakeDamage => 0.6 * blows(),
            Moment::Missed => 0.35 * blows(),
            Moment::Fall => 1.0 / self.mark(bearer).life(self[bearer].hp) * 0.6,
            Moment::DefeatEnemy
            | Moment::AllyDefeated
            | Moment::Intercept
            | Moment::GuardAbsorb => 0.12,
            Moment::Flee | Moment::EnterZone => 0.05,
            Moment::FightStart | Moment::Expire => 0.0,
        };
        each * trigger.of.map_or(1.0, |others| match others {
            crate::model::Others::Allies => f32::from(company.allies),
            crate::model::Others::Enemies => f32::from(company.enemies),
        })
    }

    /// A trigger's frame for a typical event: with the first one here who could be its other party.
    fn typical(&self, frame: Frame, trigger: &Trigger) -> Frame {
        let (scene, bearer) = (self.scene, frame.own);
        let is_ally = trigger
            .of
            .map_or(matches!(trigger.when, Moment::Intercept | Moment::AllyDefeated), |of| {
                of == crate::model::Others::Allies
            });
        let foes = scene.fighting().outside(scene.members(scene[bearer].side));
        let other = if is_ally {
            scene.allies(bearer).next()
        } else {
            scene.enemies(bearer).chain(foes.iter()).next()
        };
        let other = other.unwrap_or(bearer);
        let striker = if trigger.when == Moment::AttackHit { bearer } else { other };
        Frame {
            other,
            amount: self.profile(striker).blow as i32,
            tags: crate::model::TagsId::ATTACK,
            ..frame
        }
    }

    /// What it is worth in a turn to draw blows away from one's allies or, below 0, to leave them
    /// those blows. It pays when the blows then land where HP matter least.
    #[inline(never)]
    fn redirection(&self, bearer: Who, draws: f32) -> f32 {
        let (scene, allies) = (self.scene, self[bearer].company.allies);
        let blow = scene.enemies(bearer).next().map_or(0.0, |enemy| self.profile(enemy).blow);
        let dearness = |who: Who| {
            self.mark(who).harm(blow, scene[who].hp as f32)
                / blow.min(scene[who].hp as f32).max(1.0)
        };
        let theirs = scene.allies(bearer).map(dearness).sum::<f32>() / f32::from(allies.max(1));
        let moved = self.profile(bearer).pressure
            * if draws > 0.0 { f32::from(allies) } else { f32::from(allies.min(1)) };
        draws * moved * (theirs - dearness(bearer))
    }

    /// The modifiers that no exchange of blows would show.
    #[inline(never)]
    fn lesser_modifiers(&self, bearer: Who, held: &Held, turns: f32) -> f32 {
        let (scene, frame) = (self.scene, Frame::held(bearer, held));
        let term = |modifier: Modifier, value| {
            let Some(expr) = &scene.content()[held.holder].modifiers[modifier] else {
                return 0;
            };
            let mut context = frame.context(scene, bearer);
            context.given[Given::Value] = value;
            frame.whole_in(&context, modifier.into(), expr, &mut average).unwrap_or(0)
        };
        let (threshold, pressure) = (self.flee_threshold(bearer), self.profile(bearer).pressure);
        let nerve = self.nerve(
            bearer,
            scene[bearer].morale - threshold,
            -term(Modifier::FleeThreshold, threshold),
        );
        let healing = 0.15 * term(Modifier::HealingTaken, 8) as f32;
        let cover = if scene[bearer].company.allies > 0 {
            0.005 * pressure * term(Modifier::InterceptChance, 30) as f32
        } else {
            0.0
        };
        nerve + turns * (healing + cover)
    }
}
