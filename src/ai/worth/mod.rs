//! What an action is worth, in HP, to the side that takes it.
//!
//! Chances and amounts come from the formulas that resolve the action, with average dice. What is
//! the AI's own is only how much each result matters, and those weights are named below.

mod abilities;
mod alterations;
mod breaks;
mod defense;
mod effects;
mod firings;
mod mark;
mod profiles;
mod prospects;
mod statuses;
mod steady;
mod upshots;

pub use defense::Strength;
pub use profiles::of as profiles;

use crate::formula::Fault;
use crate::formula::attack::Strike;
use crate::model::{
    ById, Content, Fighter, Memo, Profile, Profiles, Prospects, Scene, SideId, Who,
};
use mark::Mark;
use std::cell::OnceCell;

/// A turn that is lost costs this many times its damage, since damage also brings a fall nearer.
const TURN: f32 = 1.7;
/// No estimate looks further ahead than this many turns.
const HORIZON: f32 = 5.0;
/// The share of all blows that seek out the weakest.
const FOCUS: f32 = 0.45;

pub struct Estimator<'a> {
    scene: &'a Scene,
    actor: Who,
    side: SideId,
    profiles: &'a Profiles,
    /// The scene's fighters and their profiles, which every estimate reads.
    fighters: &'a [Fighter],
    cast: &'a [Profile],
    pub content: &'a Content,
    memo: &'a Memo<Option<Prospects>>,
    /// The actor's.
    stance: u64,
    /// Whether HP count as they are, whoever has them. The profiles are made this way.
    is_raw: bool,
    /// The turns that one who is felled is taken to lose.
    horizon: f32,
    /// The first that an estimate has met. The estimate goes on with 0.
    fault: OnceCell<Fault>,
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
            fighters: scene.fighters(),
            cast: &profiles.cast,
            content: scene.content(),
            memo: &profiles.prospects,
            stance: scene[actor].stance(),
            is_raw,
            fault: OnceCell::new(),
            horizon: if is_raw { 0.0 } else { HORIZON },
        }
    }

    /// A value or, if it is a fault, 0.
    #[inline(always)]
    pub fn checked<T: Default>(&self, value: Result<T, Fault>) -> T {
        value.unwrap_or_else(|fault| {
            std::hint::cold_path();
            _ = self.fault.set(fault);
            T::default()
        })
    }

    /// Whether all its estimates were sound.
    #[inline(always)]
    pub fn finish(self) -> Result<(), Fault> {
        self.fault.into_inner().map_or(Ok(()), Err)
    }

    #[inline]
    pub fn profile(&self, who: Who) -> &'a Profile {
        self.cast.at(who)
    }

    #[inline(always)]
    fn mark(&self, who: Who) -> Mark<'a> {
        let own = self.fighters.at(who);
        Mark {
            who,
            own,
            profile: self.profile(who),
            is_friend: own.side == self.side,
            horizon: self.horizon,
        }
    }

    /// What one of a combatant's turns is worth to its side.
    pub fn turn(&self, who: Who) -> f32 {
        self.profile(who).power * if self.is_raw { 1.0 } else { TURN }
    }

    /// How many times its even share of the blows a combatant can expect. The weakest draws most.
    fn focus(&self, who: Who) -> f32 {
        let own = &self[who];
        let is_weakest = || self.scene.allies(who).all(|ally| self[ally].hp >= own.hp);
        match self.is_raw {
            true => 1.0,
            false if is_weakest() => 1.0 + FOCUS * f32::from(own.company.allies),
            false => 1.0 - FOCUS,
        }
    }

    /// A plain attack's chance from 0 to 1, and the HP that it takes from its target.
    fn strike(&self, attacker: Who, target: Who) -> Result<(f32, i32), Fault> {
        let (chance, damage) = prospects::strike(self.scene, Strike::plain(attacker, target))?;
        Ok((chance, damage.min(self[target].hp)))
    }
}

impl std::ops::Index<Who> for Estimator<'_> {
    type Output = Fighter;

    #[inline(always)]
    fn index(&self, who: Who) -> &Fighter {
        self.fighters.at(who)
    }
}

/// `min` without its care for NaN, which no estimate is.
#[inline(always)]
fn least(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn most(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// " × 67%", unless it is certain.
fn odds(likelihood: f32) -> String {
    if likelihood == 1.0 { String::new() } else { format!(" × {:.0}%", likelihood * 100.0) }
}
