//! What a status is worth: what its modifiers, limits and triggers would do over its turns.

use super::effects::Weight;
use super::{Estimator, HORIZON, TURN, least, profiles};
use crate::expr::Given;
use crate::formula::{Fault, Frame, average, morale, places};
use crate::model::{
    Group, Held, Holder, Hook, Modifier, Moment, Reach, StatusId, Trigger, TriggerId, Who,
};
use std::cell::OnceCell;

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

/// One who has a status or may get it.
struct Bearer {
    who: Who,
    favor: f32,
    nearness: f32,
    /// The turns that it can be expected to last.
    life: f32,
    /// What it can expect to lose in a tick, once that has been asked.
    coming: OnceCell<f32>,
}

impl Bearer {
    /// How many of a status's turns are of use.
    fn useful(&self, turns: f32) -> f32 {
        // One who has no enemy yet spends a turn on the way.
        let turns =
            if self.nearness < 1.0 { (turns - 1.0).max(0.0) * self.nearness } else { turns };
        if turns > 1.0 { turns * (1.0 - FADING * (turns - 1.0)) } else { turns }
    }
}

impl Estimator<'_> {
    /// What it is worth to the actor to apply a status.
    #[inline]
    pub(super) fn more_of(
        &self,
        status: StatusId,
        who: Who,
        stacks: i32,
        turns: Option<u32>,
        source: Who,
        depth: u8,
    ) -> Result<f32, Fault> {
        let (scene, bearer) = (self.scene, &self.bearer(who));
        let (stacks, turns) = scene.with_more(who, status, stacks, turns);
        let after = Held::status(scene.content(), status, stacks, turns, source);
        let had = scene
            .status(who, status)
            .map_or(Ok(0.0), |held| self.status(status, bearer, held, depth))?;
        Ok(self.status(status, bearer, &after, depth)? - had)
    }

    /// What it is worth to the actor to take stacks away.
    pub(super) fn less_of(
        &self,
        status: StatusId,
        who: Who,
        stacks: i32,
        depth: u8,
    ) -> Result<f32, Fault> {
        let Some(held) = self.scene.status(who, status) else { return Ok(0.0) };
        let share = stacks.clamp(0, held.stacks) as f32 / held.stacks as f32;
        Ok(-share * self.status(status, &self.bearer(who), held, depth)?)
    }

    #[inline]
    fn bearer(&self, who: Who) -> Bearer {
        let (nearness, life) = (self.nearness(who), self.life(who, self.scene[who].hp));
        Bearer { who, favor: self.favor(who), nearness, life, coming: OnceCell::new() }
    }

    #[inline]
    fn coming(&self, bearer: &Bearer) -> f32 {
        *bearer.coming.get_or_init(|| self.profile(bearer.who).pressure * self.focus(bearer.who))
    }

    /// What it is worth to the actor that someone bears a status.
    #[inline]
    fn status(&self, id: StatusId, bearer: &Bearer, held: &Held, depth: u8) -> Result<f32, Fault> {
        let status = &self.scene.content()[id];
        match (&status.lasts_while, &status.worth) {
            _ if depth >= DEEPEST => Ok(0.0),
            (None, None) => self.estimate(id, bearer, held, depth),
            _ => self.as_written(id, bearer, held, depth),
        }
    }

    /// The same, heeding its `while` and its own `worth`.
    #[inline(never)]
    fn as_written(
        &self,
        id: StatusId,
        bearer: &Bearer,
        held: &Held,
        depth: u8,
    ) -> Result<f32, Fault> {
        let (scene, who) = (self.scene, bearer.who);
        let (status, frame) = (&scene.content()[id], Frame::held(who, held));
        if let Some(condition) = &status.lasts_while
            && !frame.holds(scene, "while", condition, who).unwrap_or(false)
        {
            return Ok(0.0);
        }
        let estimate = self.estimate(id, bearer, held, depth)?;
        let Some(written) = &status.worth else { return Ok(estimate) };
        let written = frame.value(scene, "worth", written, who)? as f32;
        // A worth above 0 goes the way of the estimate, and where there is none, of whoever gave it.
        Ok(match estimate {
            _ if written < 0.0 => written * bearer.favor,
            0.0 => written * self.favor(held.source),
            _ => written * estimate.signum(),
        })
    }

    fn estimate(
        &self,
        id: StatusId,
        bearer: &Bearer,
        held: &Held,
        depth: u8,
    ) -> Result<f32, Fault> {
        let (holder, who) = (&self.scene.content()[held.holder], bearer.who);
        let within = |most: f32| held.turns.map_or(most, |turns| least(most, turns as f32));
        let mut worth = 0.0;
        if held.hooks.contains(Hook::Absorbs) {
            let absorbed = least(self.coming(bearer) * within(HORIZON), held.stacks as f32);
            worth = bearer.favor * bearer.nearness * LATER * self.relief(who, absorbed);
        }
        let lasts = within(bearer.life);
        if held.hooks.contains(Hook::Alters) {
            worth +=
                bearer.favor * self.alteration(id, holder, bearer, held, bearer.useful(lasts))?;
        }
        for &trigger in &holder.triggers {
            worth += self.firings(trigger, bearer, held, lasts, depth)?;
        }
        Ok(worth)
    }

    /// What a status's stats, modifiers and limits are worth to its bearer's side over some turns.
    #[inline(never)]
    fn alteration(
        &self,
        id: StatusId,
        holder: &Holder,
        bearer: &Bearer,
        held: &Held,
        turns: f32,
    ) -> Result<f32, Fault> {
        let (who, mut worth) = (bearer.who, 0.0);
        if !self.is_raw {
            let shift = profiles::shift(self.scene, self.profiles, id, who);
            let of_all = |[first, further]: [f32; 2]| first + further * (held.stacks - 1) as f32;
            // To be denied some abilities by one's own is a cooldown, and no reason never to use them.
            let is_recharge = who == self.actor && !holder.forbids.abilities.is_empty();
            let power = of_all(shift.power);
            worth += turns * TURN * if is_recharge { power.max(0.0) } else { power };
            worth += self.sparing(bearer, of_all(shift.spared), turns);
        }
        if holder.threat != 0 || holder.covered {
            let draws = if holder.covered { -COVERED } else { holder.threat.signum() as f32 };
            worth += turns * self.redirection(who, draws);
        }
        let lesser = [Modifier::FleeThreshold, Modifier::HealingTaken, Modifier::InterceptChance];
        if lesser.iter().any(|&modifier| held.hooks.contains(Hook::Modifies(modifier))) {
            worth += self.lesser_modifiers(who, held, turns)?;
        }
        Ok(worth)
    }

    /// What one of its triggers is worth to the actor, if the status lasts so many turns.
    #[inline(never)]
    fn firings(
        &self,
        id: TriggerId,
        bearer: &Bearer,
        held: &Held,
        lasts: f32,
        depth: u8,
    ) -> Result<f32, Fault> {
        let (trigger, who) = (&self.scene.content()[id], bearer.who);
        let mut firings = match trigger.when {
            Moment::TurnStart | Moment::TurnEnd if trigger.of.is_none() => lasts,
            Moment::Expire => {
                held.turns.map_or(0.0, |turns| least(bearer.life / turns as f32, 1.0))
            }
            _ => bearer.useful(lasts) * self.rate(trigger, who),
        };
        if let Some(limit) = trigger.limit {
            firings = least(firings, limit as f32);
        }
        let mut frame = Frame::trigger(who, held, id);
        if trigger.of.is_some() || trigger.when.has_other() {
            frame = self.typical(frame, trigger);
        }
        if firings <= 0.0
            || !frame.passes(self.scene, &trigger.condition, frame.other).unwrap_or(false)
        {
            return Ok(0.0);
        }
        let weight = Weight { likelihood: firings * LATER, depth: depth + 1 };
        self.effects(&trigger.effects, &frame, &Group::of(who), weight, &mut ())
    }

    /// What it is worth to be spared this share of all harm for some turns. Below 0 it suffers more.
    #[inline]
    fn sparing(&self, bearer: &Bearer, share: f32, turns: f32) -> f32 {
        if share == 0.0 {
            return 0.0;
        }
        let (who, coming) = (bearer.who, turns * self.coming(bearer));
        let hp = self.scene[who].hp as f32;
        if share > 0.0 {
            return self.relief(who, share * coming);
        }
        // No more blows come than it takes to fell it.
        -FOLLOWED_UP * self.wear(who, -share * coming.min(hp / (1.0 - share)), hp)
    }

    /// 1 for one who is in a fight or can be reached by the actor's side, less for one who is about
    /// to be, and 0 for anyone else.
    #[inline]
    pub(super) fn nearness(&self, who: Who) -> f32 {
        let (scene, own) = (self.scene, &self.scene[who]);
        if scene.has_enemy(who) || own.side != self.side {
            return 1.0;
        }
        let around = places::standing(scene, Reach::Adjacent, own.zone);
        if around.outside(scene.members(own.side)).is_empty() { 0.0 } else { 0.6 }
    }

    /// How often in a turn a trigger's event comes.
    fn rate(&self, trigger: &Trigger, bearer: Who) -> f32 {
        let company = &self.scene[bearer].company;
        let blows = f32::from(company.enemies.max(1)) / f32::from(company.allies + 1);
        let each = match trigger.when {
            Moment::TurnStart | Moment::TurnEnd => 1.0,
            Moment::AttackHit => 0.6,
            Moment::AttackMiss | Moment::Use => 0.3,
            Moment::Struck | Moment::TakeDamage => 0.6 * blows,
            Moment::Missed => 0.35 * blows,
            Moment::Fall => 1.0 / self.life(bearer, self.scene[bearer].hp) * 0.6,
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
    fn redirection(&self, bearer: Who, draws: f32) -> f32 {
        let (scene, allies) = (self.scene, self.scene[bearer].company.allies);
        let blow = scene.enemies(bearer).next().map_or(0.0, |enemy| self.profile(enemy).blow);
        let dearness = |who: Who| {
            self.harm(who, blow, scene[who].hp as f32) / blow.min(scene[who].hp as f32).max(1.0)
        };
        let theirs = scene.allies(bearer).map(dearness).sum::<f32>() / f32::from(allies.max(1));
        let moved = self.profile(bearer).pressure
            * if draws > 0.0 { f32::from(allies) } else { f32::from(allies.min(1)) };
        draws * moved * (theirs - dearness(bearer))
    }

    /// The modifiers that no exchange of blows would show.
    fn lesser_modifiers(&self, bearer: Who, held: &Held, turns: f32) -> Result<f32, Fault> {
        let (scene, frame) = (self.scene, Frame::held(bearer, held));
        let term = |modifier: Modifier, value| {
            let Some(expr) = &scene.content()[held.holder].modifiers[modifier] else {
                return Ok(0);
            };
            let mut context = frame.context(scene, bearer);
            context.given[Given::Value] = value;
            frame.whole_in(&context, modifier.into(), expr, &mut average)
        };
        let (threshold, pressure) =
            (morale::flee_threshold::<()>(scene, bearer)?.value, self.profile(bearer).pressure);
        let nerve = self.nerve(
            bearer,
            scene[bearer].morale - threshold,
            -term(Modifier::FleeThreshold, threshold)?,
        );
        let healing = 0.15 * term(Modifier::HealingTaken, 8)? as f32;
        let cover = if scene[bearer].company.allies > 0 {
            0.005 * pressure * term(Modifier::InterceptChance, 30)? as f32
        } else {
            0.0
        };
        Ok(nerve + turns * (healing + cover))
    }
}
