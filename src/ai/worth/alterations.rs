//! What a status is worth by itself: what it absorbs, and what its stats, modifiers and limits change.

use super::statuses::{Borne, LATER};
use super::{Estimator, FOCUS, HORIZON, TURN, least, most, profiles};
use crate::ai::account::Notes;
use crate::expr::Given;
use crate::formula::{Frame, average};
use crate::model::{Held, Holder, Hook, Modifier, Who};

/// What a status does to a friend's turn counts this many times its damage. For an enemy it is `TURN`.
const FRIENDS_TURN: f32 = 1.3;
/// A turn that the actor gives up would have been worth at most so many of its blows.
const OWN_TURN: f32 = 2.2;
/// The share of an enemy's new weakness that its opponents make use of.
const FOLLOWED_UP: f32 = 0.5;
/// The share of the blows on one who is covered that its allies take.
const COVERED: f32 = 0.4;

impl Estimator<'_> {
    #[inline(always)]
    pub(super) fn absorption(&self, Borne { mark, held, turns, .. }: Borne) -> f32 {
        let (turns, mut absorbed) = (least(HORIZON, turns), held.stacks as f32);
        // A small shield is used up even on one whom few blows seek out.
        if mark.profile.pressure * (1.0 - FOCUS) * turns < absorbed {
            absorbed = least(self.coming(mark.who, held) * turns, absorbed);
        }
        mark.favor() * self.nearness(mark) * LATER * mark.relief(absorbed)
    }

    /// What a status's stats, modifiers and limits are worth.
    #[inline(always)]
    pub(super) fn alteration(
        &self,
        borne @ Borne { mark, held, .. }: Borne,
        notes: &mut impl Notes,
    ) -> f32 {
        let (who, holder, mut worth) = (mark.who, || &self.content[held.holder], 0.0);
        let turns = self.useful(borne);
        let mut add =
            |part: f32, what| worth += self.part(borne, mark.favor() * part, notes, || what);
        if let Some(id) = held.status.filter(|_| !self.is_raw) {
            let shift = profiles::shift(self.scene, self.profiles, id, who);
            let of_all = |[first, further]: [f32; 2]| first + further * (held.stacks - 1) as f32;
            add(turns * self.turn_change(borne, of_all(shift.power)), "what its turns would do");
            let spared = of_all(shift.spared);
            if spared != 0.0 {
                add(self.sparing(who, held, spared, turns), "the harm that it would take");
            }
        }
        if borne.has(Hook::Threat) || borne.has(Hook::Covered) {
            let draws = if holder().covered { -COVERED } else { holder().threat.signum() as f32 };
            let each = self.redirection(who, draws);
            // To hide or cover an enemy is never taken to harm its side.
            add(
                turns * if mark.is_friend || draws > 0.0 { each } else { most(each, 0.0) },
                "where blows would land",
            );
        }
        let lesser = [Modifier::FleeThreshold, Modifier::HealingTaken, Modifier::InterceptChance];
        if lesser.iter().any(|&modifier| borne.has(Hook::Modifies(modifier))) {
            add(self.lesser_modifiers(borne.frame(), holder(), turns), "nerve, healing and cover");
        }
        worth
    }

    /// What it is worth to its side that one of the bearer's turns does `power` more HP.
    #[inline(always)]
    fn turn_change(&self, borne @ Borne { mark, held, .. }: Borne, mut power: f32) -> f32 {
        if mark.who == self.actor {
            // To be denied some abilities by one's own is a cooldown, and no reason never to use them.
            let is_recharge = !self.content[held.holder].forbids.abilities.is_empty();
            power = most(power, if is_recharge { 0.0 } else { -OWN_TURN * mark.profile.blow });
        }
        // The wounded guard, flee and fall, so their blows matter less. A lost turn denies them those too.
        let fit = if borne.has(Hook::Helpless) { 1.0 } else { mark.hp() / mark.own.max_hp as f32 };
        fit * power * if mark.is_friend { FRIENDS_TURN } else { TURN }
    }

    /// What one can expect to lose in a tick while it bears a status. One that taunts draws it all.
    #[inline(never)]
    fn coming(&self, who: Who, held: &Held) -> f32 {
        let taunts = held.hooks.contains(Hook::Threat) && self.content[held.holder].threat > 0;
        self.profile(who).pressure
            * if taunts { f32::from(self[who].company.allies + 1) } else { self.focus(who) }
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
        let followed_up = if mark.is_friend { 1.0 } else { FOLLOWED_UP };
        -followed_up * mark.wear(-share * coming.min(mark.hp() / (1.0 - share)))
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
        let healing = if self.profiles.has_healing {
            0.15 * term(Modifier::HealingTaken, 8) as f32
        } else {
            0.0
        };
        let cover = if scene[bearer].company.allies > 0 {
            0.005 * pressure * term(Modifier::InterceptChance, 30) as f32
        } else {
            0.0
        };
        nerve + turns * (healing + cover)
    }
}
