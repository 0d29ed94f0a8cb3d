//! What a status is worth: what its modifiers, limits and triggers would do over its turns.

use super::effects::Weight;
use super::{Estimator, FOCUS, HORIZON, Mark, TURN, least, most, profiles};
use crate::expr::Given;
use crate::formula::{Frame, average, places};
use crate::model::{
    Application, Held, Holder, Hook, Modifier, Moment, Reach, StatusId, Trigger, Who, ZoneId,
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

/// A status on someone, as it is or as it would be.
#[derive(Clone, Copy)]
struct Borne<'a> {
    mark: Mark<'a>,
    /// Its source and turns are those below.
    held: &'a Held,
    source: Who,
    /// Infinite if it lasts the fight.
    turns: f32,
    /// How many statuses deep it is.
    depth: u8,
}

impl<'a> Borne<'a> {
    #[inline(always)]
    fn new(mark: Mark<'a>, held: &'a Held, depth: u8) -> Self {
        let turns = held.turns.map_or(f32::INFINITY, |turns| turns as f32);
        Self { mark, held, source: held.source, turns, depth }
    }

    #[inline(always)]
    fn has(self, hook: Hook) -> bool {
        self.held.hooks.contains(hook)
    }

    /// Those of its turns that its bearer can be expected to live through.
    #[inline(always)]
    fn lived(self) -> f32 {
        least(self.mark.life(self.mark.own.hp), self.turns)
    }

    /// That of its expressions and its triggers.
    #[inline(always)]
    fn frame(self) -> Frame {
        Frame { source: self.source, is_passive: true, ..Frame::held(self.mark.who, self.held) }
    }
}

impl Estimator<'_> {
    /// What it is worth to the actor to apply a status.
    #[inline(always)]
    pub(super) fn more_of(&self, mark: Mark, applied: &Application, source: Who, depth: u8) -> f32 {
        let (mut after, mut worth) =
            (Borne { source, ..Borne::new(mark, &applied.held, depth) }, 0.0);
        if applied.adds
            && let Some(had) = applied.held.status.and_then(|id| self.scene.status(mark.who, id))
        {
            let before = Borne::new(mark, had, depth);
            after.turns = most(after.turns, before.turns);
            worth -= self.present_status(before);
        }
        worth + self.status(after)
    }

    #[inline(never)]
    fn present_status(&self, borne: Borne) -> f32 {
        self.status(borne)
    }

    /// What it is worth to the actor to take stacks away.
    pub(super) fn less_of(&self, status: StatusId, mark: Mark, stacks: i32, depth: u8) -> f32 {
        let Some(held) = self.scene.status(mark.who, status) else { return 0.0 };
        let share = stacks.clamp(0, held.stacks) as f32 / held.stacks as f32;
        -share * self.present_status(Borne::new(mark, held, depth))
    }

    /// What it is worth to the actor that someone bears a status.
    #[inline(always)]
    fn status(&self, borne: Borne) -> f32 {
        if borne.depth >= DEEPEST {
            0.0
        } else if borne.has(Hook::LastsWhile) || borne.has(Hook::Worth) {
            self.as_written(borne)
        } else {
            self.estimate(borne)
        }
    }

    /// The same, heeding its `while` and its own `worth`.
    #[cold]
    fn as_written(&self, borne: Borne) -> f32 {
        let Some(status) = borne.held.status.map(|id| &self.content[id]) else { return 0.0 };
        let (scene, frame, who) = (self.scene, borne.frame(), borne.mark.who);
        if let Some(condition) = &status.lasts_while
            && !frame.holds(scene, "while", condition, who).unwrap_or(false)
        {
            return 0.0;
        }
        let estimate = self.estimate(borne);
        let Some(written) = &status.worth else { return estimate };
        // The forecast reports a fault here, unless it is only imagined.
        let written = frame.value(scene, "worth", written, who).unwrap_or(0.0) as f32;
        // A worth above 0 goes the way of the estimate, and where there is none, of whoever gave it.
        match estimate {
            _ if written < 0.0 => written * borne.mark.favor(),
            0.0 => written * self.mark(borne.source).favor(),
            _ => written * estimate.signum(),
        }
    }

    #[inline(always)]
    fn estimate(&self, borne: Borne) -> f32 {
        let mut worth = 0.0;
        if borne.has(Hook::Absorbs) {
            worth = self.absorption(borne);
        }
        if borne.has(Hook::Alters) {
            worth += self.alteration(borne);
        }
        if borne.has(Hook::Triggers) {
            for &trigger in &self.content[borne.held.holder].triggers {
                worth += self.firings(&self.content[trigger], borne);
            }
        }
        worth
    }

    /// What one can expect to lose in a tick while it bears a status. One that taunts draws it all.
    #[inline(never)]
    fn coming(&self, who: Who, held: &Held) -> f32 {
        let taunts = held.hooks.contains(Hook::Threat) && self.content[held.holder].threat > 0;
        self.profile(who).pressure
            * if taunts { f32::from(self[who].company.allies + 1) } else { self.focus(who) }
    }

    /// How many of a status's turns are of use.
    #[inline(always)]
    fn useful(&self, borne: Borne) -> f32 {
        // One who has no enemy yet spends a turn on the way.
        let (turns, nearness) = (borne.lived(), self.nearness(borne.mark));
        let turns = if nearness < 1.0 { (turns - 1.0).max(0.0) * nearness } else { turns };
        if turns > 1.0 { turns * (1.0 - FADING * (turns - 1.0)) } else { turns }
    }

    #[inline(always)]
    fn absorption(&self, Borne { mark, held, turns, .. }: Borne) -> f32 {
        let (turns, mut absorbed) = (least(HORIZON, turns), held.stacks as f32);
        // A small shield is used up even on one whom few blows seek out.
        if mark.profile.pressure * (1.0 - FOCUS) * turns < absorbed {
            absorbed = least(self.coming(mark.who, held) * turns, absorbed);
        }
        mark.favor() * self.nearness(mark) * LATER * mark.relief(absorbed)
    }

    /// What a status's stats, modifiers and limits are worth.
    #[inline(always)]
    fn alteration(&self, borne @ Borne { mark, held, .. }: Borne) -> f32 {
        let (who, holder, mut worth) = (mark.who, || &self.content[held.holder], 0.0);
        let turns = self.useful(borne);
        if let Some(id) = held.status.filter(|_| !self.is_raw) {
            let shift = profiles::shift(self.scene, self.profiles, id, who);
            let of_all = |[first, further]: [f32; 2]| first + further * (held.stacks - 1) as f32;
            // To be denied some abilities by one's own is a cooldown, and no reason never to use them.
            let is_recharge = who == self.actor && !holder().forbids.abilities.is_empty();
            let (power, spared) = (of_all(shift.power), of_all(shift.spared));
            // The wounded guard, flee and fall, so their blows matter less. A lost turn denies them those too.
            let fit =
                if borne.has(Hook::Helpless) { 1.0 } else { mark.hp() / mark.own.max_hp as f32 };
            worth += turns * TURN * fit * if is_recharge { power.max(0.0) } else { power };
            if spared != 0.0 {
                worth += self.sparing(who, held, spared, turns);
            }
        }
        if borne.has(Hook::Threat) || borne.has(Hook::Covered) {
            let draws = if holder().covered { -COVERED } else { holder().threat.signum() as f32 };
            worth += turns * self.redirection(who, draws);
        }
        let lesser = [Modifier::FleeThreshold, Modifier::HealingTaken, Modifier::InterceptChance];
        if lesser.iter().any(|&modifier| borne.has(Hook::Modifies(modifier))) {
            worth += self.lesser_modifiers(borne.frame(), holder(), turns);
        }
        mark.favor() * worth
    }

    /// What one of a status's triggers is worth.
    #[inline(always)]
    fn firings(&self, trigger: &Trigger, borne: Borne) -> f32 {
        if trigger.comes_each_turn() && trigger.condition.is_none() {
            self.answers(trigger, borne, borne.lived(), || borne.frame())
        } else {
            self.typical_firings(trigger, borne)
        }
    }

    /// The same for one whose events have to be imagined.
    #[inline(never)]
    fn typical_firings(&self, trigger: &Trigger, borne @ Borne { mark, .. }: Borne) -> f32 {
        let mut frame = borne.frame();
        if trigger.of.is_some() || trigger.when.has_other() {
            frame = self.typical(frame, trigger);
        }
        if frame.passes(self.scene, &trigger.condition, frame.other) != Ok(true) {
            return 0.0;
        }
        let events = match trigger.when {
            _ if trigger.comes_each_turn() => borne.lived(),
            Moment::Expire => least(mark.life(mark.own.hp) / borne.turns, 1.0),
            _ => self.useful(borne) * self.rate(trigger, mark.who),
        };
        if events > 0.0 { self.answers(trigger, borne, events, || frame) } else { 0.0 }
    }

    /// What a trigger does about so many events.
    #[inline(always)]
    fn answers(
        &self,
        trigger: &Trigger,
        Borne { mark, depth, .. }: Borne,
        events: f32,
        frame: impl Fn() -> Frame,
    ) -> f32 {
        let firings = trigger.limit.map_or(events, |limit| least(events, limit as f32));
        self.answer(
            &trigger.effects,
            mark,
            frame,
            Weight { likelihood: firings * LATER, depth: depth + 1 },
        )
    }

    /// What it is worth to be spared this share of all harm for some turns. Below 0 it suffers more.
    #[inline(never)]
    fn sparing(&self, who: Who, held: &Held, share: f32, turns: f32) -> f32 {
        let mark = self.mark(who);
        let coming = turns * self.coming(who, held);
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
    fn lesser_modifiers(&self, frame: Frame, holder: &Holder, turns: f32) -> f32 {
        let (scene, bearer) = (self.scene, frame.own);
        let term = |modifier: Modifier, value| {
            let Some(expr) = &holder.modifiers[modifier] else {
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
