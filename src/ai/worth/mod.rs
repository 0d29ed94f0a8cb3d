//! What an action is worth, in HP, to the side that takes it.
//!
//! Chances and amounts come from the formulas that resolve the action, with average dice. What is
//! the AI's own is only how much each result matters, and those weights are named below.

mod abilities;
mod effects;
mod profiles;
mod stance;
mod statuses;

pub use stance::Strength;

use super::account::Notes;
use crate::formula::attack::{self, Strike};
use crate::formula::{Fault, average};
use crate::model::{Profile, Profiles, Scene, SideId, State, Who};

/// A turn that is lost costs this many times its damage, since damage also brings a fall nearer.
const TURN: f32 = 1.7;
/// No estimate looks further ahead than this many turns.
const HORIZON: f32 = 5.0;
/// One who is FLEEING will still do about this share of what it could.
const FLEEING: f32 = 0.3;
/// The share of all blows that seek out the weakest.
const FOCUS: f32 = 0.45;

pub struct Judge<'a> {
    scene: &'a Scene,
    actor: Who,
    side: SideId,
    profiles: &'a Profiles,
    /// Whether HP count as they are, whoever has them. The profiles are made this way.
    is_raw: bool,
}

impl<'a> Judge<'a> {
    pub fn new(scene: &'a Scene, actor: Who) -> Self {
        Self { scene, actor, side: scene[actor].side, profiles: profiles::of(scene), is_raw: false }
    }

    pub fn profile(&self, who: Who) -> &'a Profile {
        &self.profiles.cast[who.index()]
    }

    /// 1 for one whose good is the judge's own, and -1 for anyone else.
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
        let share = lost.min(hp) / hp;
        // A prize is pursued from the first blow, but feared for only as its fall comes near.
        let nearness = if self.scene[who].side == self.side { share * share } else { share };
        self.wear(who, lost, hp) + self.profile(who).prize * nearness
    }

    /// The same, leaving aside that its fall may decide the fight.
    #[inline(always)]
    fn wear(&self, who: Who, lost: f32, hp: f32) -> f32 {
        let lost = lost.min(hp);
        if self.is_raw {
            return lost;
        }
        let is_fleeing = self.scene[who].is(State::Fleeing);
        let will_do = self.profile(who).power * HORIZON * if is_fleeing { FLEEING } else { 1.0 };
        lost + will_do * lost / hp
    }

    /// What the loss of these HP is worth to the judge.
    #[inline(always)]
    fn loss(&self, who: Who, lost: f32) -> f32 {
        -self.favor(who) * self.harm(who, lost, self.scene[who].hp as f32)
    }

    /// The turns that a combatant can be expected to last.
    fn life(&self, who: Who, hp: i32) -> f32 {
        (hp as f32 / self.profile(who).pressure).clamp(1.0, HORIZON)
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

    /// An attack's chance from 0 to 1, and the HP that it takes from its target.
    #[inline(always)]
    fn strike(&self, strike: Strike) -> Result<(f32, i32), Fault> {
        let chance = attack::hit::<()>(self.scene, strike)?.value as f32 / 100.0;
        let blow = attack::blow::<()>(self.scene, strike, strike.target, &mut average)?;
        Ok((
            chance,
            blow.damage.value.saturating_add(blow.shielded / 2).min(self.scene[strike.target].hp),
        ))
    }

    /// The plain attack.
    #[inline]
    pub fn attack(&self, target: Who, notes: &mut impl Notes) -> Result<f32, Fault> {
        let (chance, lost) = self.strike(Strike::plain(self.actor, target))?;
        Ok(self.note_loss(target, lost, chance, notes))
    }

    #[inline(always)]
    fn note_loss(&self, who: Who, lost: i32, likelihood: f32, notes: &mut impl Notes) -> f32 {
        let (name, worth) = (|| self.scene.name(who), likelihood * self.loss(who, lost as f32));
        let plain = -self.favor(who) * likelihood * lost as f32;
        notes.term(plain, || format!("{lost} damage to {}{}", name(), odds(likelihood)));
        notes.term(worth - plain, || match lost == self.scene[who].hp {
            true => format!("{} would fall", name()),
            false => format!("{} is nearer to falling", name()),
        });
        worth
    }
}

/// " × 67%", unless it is certain.
fn odds(likelihood: f32) -> String {
    if likelihood == 1.0 { String::new() } else { format!(" × {:.0}%", likelihood * 100.0) }
}
