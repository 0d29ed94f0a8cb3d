//! What a status is worth: what its modifiers, limits and triggers would do over its turns.

use super::effects::Case;
use super::{HORIZON, Judge, TURN, profiles};
use crate::expr::Given;
use crate::formula::{Fault, Frame, average, morale, places};
use crate::model::{Group, Held, Hook, Modifier, Moment, Reach, StatusId, Trigger, Who};

/// A status that a status's trigger applies still counts, but no further.
const DEEPEST: u8 = 2;
/// What comes later may not come at all.
const LATER: f32 = 0.9;
/// Each further turn of a status takes this share off the worth of all of them.
const FADING: f32 = 0.08;
/// The share of an enemy's new weakness that its opponents make use of.
const FOLLOWED_UP: f32 = 0.35;

impl Judge<'_> {
    /// What it is worth to the judge to apply a status. It is nothing if that adds no stack.
    pub(super) fn more_of(
        &self,
        status: StatusId,
        bearer: Who,
        stacks: i32,
        turns: Option<u32>,
        case: Case,
    ) -> Result<f32, Fault> {
        let before = self.scene.status(bearer, status);
        let (stacks, turns) = self.scene.with_more(bearer, status, stacks, turns);
        if stacks <= before.map_or(0, |held| held.stacks) {
            return Ok(0.0);
        }
        let after = Held::status(self.scene.content(), status, stacks, turns, case.frame.own);
        let had = before.map_or(Ok(0.0), |held| self.status(status, bearer, held, case.depth))?;
        Ok(self.status(status, bearer, &after, case.depth)? - had)
    }

    /// What it is worth to the judge to take stacks away.
    pub(super) fn less_of(
        &self,
        status: StatusId,
        bearer: Who,
        stacks: i32,
        case: Case,
    ) -> Result<f32, Fault> {
        let Some(held) = self.scene.status(bearer, status) else { return Ok(0.0) };
        let share = stacks.clamp(0, held.stacks) as f32 / held.stacks as f32;
        Ok(-share * self.status(status, bearer, held, case.depth)?)
    }

    /// What it is worth to the judge that someone bears a status.
    fn status(&self, id: StatusId, bearer: Who, held: &Held, depth: u8) -> Result<f32, Fault> {
        let (status, frame) = (&self.scene.content()[id], Frame::held(bearer, held));
        let lapses = status.lasts_while.as_ref().map_or(Ok(false), |condition| {
            // A `while` may ask for the status itself, which its bearer does not have yet.
            frame.holds(self.scene, "while", condition, bearer).map(|holds| !holds)
        })?;
        if depth >= DEEPEST || lapses {
            return Ok(0.0);
        }
        let estimate = self.estimate(id, bearer, held, depth)?;
        let Some(written) = &status.worth else { return Ok(estimate) };
        let written = frame.value(self.scene, "worth", written, bearer)? as f32;
        // A worth above 0 goes the way of the estimate, and where there is none, of whoever gave it.
        Ok(match estimate {
            _ if written < 0.0 => written * self.favor(bearer),
            0.0 => written * self.favor(held.source),
            _ => written * estimate.signum(),
        })
    }

    fn estimate(&self, id: StatusId, bearer: Who, held: &Held, depth: u8) -> Result<f32, Fault> {
        let (scene, content) = (self.scene, self.scene.content());
        let (holder, near, life) =
            (&content[held.holder], self.nearness(bearer), self.life(bearer, scene[bearer].hp));
        let turns = held.turns.map_or(life, |turns| life.min(turns as f32));
        // One who has no enemy yet spends a turn on the way.
        let turns = if near < 1.0 { (turns - 1.0).max(0.0) * near } else { turns };
        let turns = turns * (1.0 - FADING * (turns - 1.0).max(0.0));
        let mut to_bearer = 0.0;
        if !self.is_raw {
            let shift = profiles::shift(scene, self.profiles, id, bearer);
            let of_all = |[first, further]: [f32; 2]| first + further * (held.stacks - 1) as f32;
            // To be denied some abilities by one's own is a cooldown, and no reason never to use them.
            let is_recharge = bearer == self.actor && !holder.forbids.abilities.is_empty();
            let power = of_all(shift.power);
            to_bearer += turns * TURN * if is_recharge { power.max(0.0) } else { power };
            to_bearer += self.sparing(bearer, of_all(shift.spared), turns);
        }
        if content[id].absorbs {
            let coming = self.profile(bearer).pressure
                * self.focus(bearer)
                * held.turns.map_or(HORIZON, |turns| HORIZON.min(turns as f32));
            to_bearer += near * LATER * self.relief(bearer, coming.min(held.stacks as f32));
        }
        if holder.threat != 0 || holder.covered {
            to_bearer += turns
                * self.redirection(
                    bearer,
                    if holder.covered { -0.4 } else { holder.threat.signum() as f32 },
                );
        }
        if holder.hooks.contains(Hook::Modifies(Modifier::FleeThreshold))
            || holder.hooks.contains(Hook::Modifies(Modifier::HealingTaken))
            || holder.hooks.contains(Hook::Modifies(Modifier::InterceptChance))
        {
            to_bearer += self.lesser_modifiers(bearer, held, turns)?;
        }
        let mut worth = self.favor(bearer) * to_bearer;
        for &trigger in &holder.triggers {
            let (frame, trigger) = (Frame::trigger(bearer, held, trigger), &content[trigger]);
            let lasts = held.turns.map_or(life, |turns| life.min(turns as f32));
            let firings = match trigger.when {
                Moment::TurnStart | Moment::TurnEnd if trigger.of.is_none() => lasts,
                Moment::Expire => held.turns.map_or(0.0, |turns| (life / turns as f32).min(1.0)),
                _ => turns * self.rate(trigger, bearer),
            };
            let firings = firings.min(trigger.limit.map_or(f32::MAX, |limit| limit as f32));
            let frame = self.typical(frame, trigger);
            if firings > 0.0 && frame.passes(scene, &trigger.condition, frame.other)? {
                let case = Case { frame: &frame, likelihood: firings * LATER, depth: depth + 1 };
                worth += self.effects(&trigger.effects, case, Group::of(bearer), &mut ())?;
            }
        }
        Ok(worth)
    }

    /// What it is worth to be spared this share of all harm for some turns. Below 0 it suffers more.
    fn sparing(&self, bearer: Who, share: f32, turns: f32) -> f32 {
        if share == 0.0 {
            return 0.0;
        }
        let (coming, hp) = (
            turns * self.profile(bearer).pressure * self.focus(bearer),
            self.scene[bearer].hp as f32,
        );
        if share > 0.0 {
            return self.relief(bearer, share * coming);
        }
        // No more blows come than it takes to fell it.
        -FOLLOWED_UP * self.wear(bearer, -share * coming.min(hp / (1.0 - share)), hp)
    }

    /// 1 for one who is in a fight or can be reached by the judge's side, less for one who is about
    /// to be, and 0 for anyone else.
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
        if trigger.of.is_none() && !trigger.when.has_other() {
            return frame;
        }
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
