//! One combatant as the actor sees it, and what its HP are worth.

use super::{HORIZON, least, most};
use crate::model::{Fighter, Profile, State, Who};

/// One who is FLEEING will still do about this share of what it could.
const FLEEING: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Mark<'a> {
    pub who: Who,
    pub own: &'a Fighter,
    pub profile: &'a Profile,
    /// Whether its good is the actor's own.
    pub is_friend: bool,
    /// The turns that it is taken to lose if it falls.
    pub horizon: f32,
}

impl Mark<'_> {
    /// 1 for a friend, and -1 for anyone else.
    #[inline(always)]
    pub fn favor(self) -> f32 {
        if self.is_friend { 1.0 } else { -1.0 }
    }

    #[inline(always)]
    pub fn hp(self) -> f32 {
        self.own.hp as f32
    }

    /// What it costs its side if it loses `lost` of the `hp` that it has: the HP themselves, and
    /// that share of all that it would still do.
    #[inline(always)]
    pub fn harm(self, lost: f32, hp: f32) -> f32 {
        let share = least(lost, hp) / hp;
        // A prize counts only as its fall comes near, unless it is an enemy and there is no time to lose.
        let nearness = if !self.is_friend && self.profile.is_urgent { 1.0 } else { share };
        share * (hp + self.will_do() + self.profile.prize * nearness)
    }

    /// The same of its present HP, leaving aside that its fall may decide the fight.
    pub fn wear(self, lost: f32) -> f32 {
        least(lost, self.hp()) / self.hp() * (self.hp() + self.will_do())
    }

    #[inline(always)]
    fn will_do(self) -> f32 {
        let all = self.profile.power * self.horizon;
        if self.own.is(State::Fleeing) {
            std::hint::cold_path();
            return all * FLEEING;
        }
        all
    }

    /// What its loss of these HP is worth to the actor.
    #[inline(always)]
    pub fn loss(self, lost: f32) -> f32 {
        if self.is_friend { -self.harm(lost, self.hp()) } else { self.harm(lost, self.hp()) }
    }

    /// What HP that are healed or shielded are worth to its side: they undo that much harm.
    #[inline(always)]
    pub fn relief(self, hp: f32) -> f32 {
        self.harm(hp, self.hp() + hp)
    }

    /// The turns that it can be expected to last with these HP.
    #[inline(always)]
    pub fn life(self, hp: f32) -> f32 {
        most(least(hp / self.profile.pressure, HORIZON), 1.0)
    }
}
