//! What an action is worth, in HP, to the side that takes it.
//!
//! Chances and amounts come from the formulas that resolve the action, with average dice. What is
//! the AI's own is only how much each result matters, and those weights are named below.

mod abilities;
mod defense;
mod effects;
mod profiles;
mod prospects;
mod statuses;
mod steady;
mod upshots;

pub use defense::Strength;
pub use profiles::of as profiles;

use crate::formula::Fault;
use crate::formula::attack::Strike;
use crate::model::{Profile, Profiles, Scene, SideId, State, Who};

/// A turn that is lost costs this many times its damage, since damage also brings a fall nearer.
const TURN: f32 = 1.7;
/// No estimate looks further ahead than this many turns.
const HORIZON: f32 = 5.0;
/// One who is FLEEING will still do about this share of what it could.
const FLEEING: f32 = 0.3;
/// The share of all blows that seek out the weakest.
const FOCUS: f32 = 0.45;

#[derive(Clone, Copy)]
pub struct Estimator<'a> {
    scene: &'a Scene,
    actor: Who,
    side: SideId,
    profiles: &'a Profiles,
    /// Whether HP count as they are, whoever has them. The profiles are made this way.
    is_raw: bool,
    /// The turns that one who is felled is taken to lose.
    horizon: f32,
}

impl<'a> Estimator<'a> {
    #[inline]
    pub fn new(scene: &'a Scene, actor: Who) -> Self {
        Self::with(scene, actor, profiles::of(scene), false)
    }

    #[inline]
    fn with(scene: &'a Scene, actor: Who, profiles: &'a Profiles, is_raw: bool) -> Self {
        Self {
            scene,
            actor,
            side: scene[actor].side,
            profiles,
            is_raw,
            horizon: if is_raw { 0.0 } else { HORIZON },
        }
    }

    #[inline]
    pub fn profile(&self, who: Who) -> &'a Profile {
        &self.profiles.cast[who.index()]
    }

    /// 1 for one whose good is the actor's own, and -1 for anyone else.
    fn favor(&self, who: Who) -> f32 {
        if self.scene[who].side == self.side { 1.0 } else { -1.0 }
    }

    /// What one of a combatant's turns is worth to its side.
    pub fn turn(&self, who: Who) -> f32 {
        self.profile(who).power * if self.is_raw { 1.0 } else { TURN }
    }

    /// What it costs a combatant's side if it loses `lost` of the `hp` that it has: the HP
    /// themselves, and that share of all that it would still do.
    #[inline(always)]
    fn harm(&self, who: Who, lost: f32, hp: f32) -> f32 {
        let share = least(lost, hp) / hp;
        // A prize is pursued from the first blow, but feared for only as its fall comes near.
        let nearness = if self.scene[who].side == self.side { share } else { 1.0 };
        share * (hp + self.will_do(who) + self.profile(who).prize * nearness)
    }

    /// The same, leaving aside that its fall may decide the fight.
    fn wear(&self, who: Who, lost: f32, hp: f32) -> f32 {
        least(lost, hp) / hp * (hp + self.will_do(who))
    }

    #[inline(always)]
    fn will_do(&self, who: Who) -> f32 {
        let all = self.profile(who).power * self.horizon;
        if self.scene[who].is(State::Fleeing) {
            std::hint::cold_path();
            return all * FLEEING;
        }
        all
    }

    /// What the loss of these HP is worth to the actor.
    #[inline(always)]
    fn loss(&self, who: Who, lost: f32) -> f32 {
        let hp = self.scene[who].hp as f32;
        if self.scene[who].side == self.side {
            -self.harm(who, lost, hp)
        } else {
            self.harm(who, lost, hp)
        }
    }

    /// The turns that a combatant can be expected to last.
    fn life(&self, who: Who, hp: i32) -> f32 {
        least(hp as f32 / self.profile(who).pressure, HORIZON).max(1.0)
    }

    /// How many times its even share of the blows a combatant can expect. The weakest draws most.
    fn focus(&self, who: Who) -> f32 {
        let own = &self.scene[who];
        let is_weakest = || self.scene.allies(who).all(|ally| self.scene[ally].hp >= own.hp);
        match self.is_raw {
            true => 1.0,
            false if is_weakest() => 1.0 + FOCUS * f32::from(own.company.allies),
            false => 1.0 - FOCUS,
        }
    }

    /// A plain attack's chance from 0 to 1, and the HP that it takes from its target.
    fn strike(&self, attacker: Who, target: Who) -> Result<(f32, i32), Fault> {
        let (chance, damage) = prospects::strike(self.scene, Strike::plain(attacker, target))?;
        Ok((chance, damage.min(self.scene[target].hp)))
    }
}

/// `min` without its care for NaN, which no estimate is.
#[inline(always)]
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// " × 67%", unless it is certain.
fn odds(likelihood: f32) -> String {
    if likelihood == 1.0 { String::new() } else { format!(" × {:.0}%", likelihood * 100.0) }
}
