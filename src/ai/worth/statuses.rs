//! What a status is worth: what its modifiers, limits and triggers would do over its turns.

use super::effects::Weight;
use super::{Estimator, Mark, least, most, odds};
use crate::ai::account::Notes;
use crate::formula::{Frame, places};
use crate::model::{Application, Held, Hook, Reach, StatusId, Who, ZoneId};
use std::fmt::Display;

/// A status that a status's trigger applies still counts, but no further.
const DEEPEST: u8 = 2;
/// What comes later may not come at all.
pub const LATER: f32 = 0.75;
/// No more of a status's turns count than these.
const MOST_TURNS: f32 = 4.0;
/// An enemy who is worth a status is also worth attacking, and lasts this share of its usual time.
const HUNTED: f32 = 0.33;
/// Each further turn of a status takes this share off the worth of all of them.
const FADING: f32 = 0.08;

/// A status on someone, as it is or as it would be.
#[derive(Clone, Copy)]
pub struct Borne<'a> {
    pub mark: Mark<'a>,
    /// Its source and turns are those below.
    pub held: &'a Held,
    source: Who,
    /// Infinite if it lasts the fight.
    pub turns: f32,
    pub weight: Weight,
}

impl<'a> Borne<'a> {
    #[inline(always)]
    fn new(mark: Mark<'a>, held: &'a Held, weight: Weight) -> Self {
        let turns = held.turns.map_or(f32::INFINITY, |turns| turns as f32);
        Self { mark, held, source: held.source, turns, weight }
    }

    #[inline(always)]
    pub fn has(self, hook: Hook) -> bool {
        self.held.hooks.contains(hook)
    }

    /// Those of its turns that its bearer can be expected to live through, with these HP.
    #[inline(always)]
    pub fn lived(self, hp: f32) -> f32 {
        least(least(self.mark.life(hp), MOST_TURNS), self.turns)
    }

    /// That of its expressions and its triggers.
    #[inline(always)]
    pub fn frame(self) -> Frame {
        Frame { source: self.source, is_passive: true, ..Frame::held(self.mark.who, self.held) }
    }
}

impl Estimator<'_> {
    /// What it is worth to the actor to apply a status. Its terms are noted as `weight` has them.
    #[inline(always)]
    pub(super) fn more_of(
        &self,
        mark: Mark,
        applied: &Application,
        source: Who,
        weight: Weight,
        notes: &mut impl Notes,
    ) -> f32 {
        let (mut after, mut before) =
            (Borne { source, ..Borne::new(mark, &applied.held, weight) }, 0.0);
        if applied.adds
            && let Some(had) = applied.held.status.and_then(|id| self.scene.status(mark.who, id))
        {
            let had = Borne::new(mark, had, weight);
            after.turns = most(after.turns, had.turns);
            before = self.present_status(had);
        }
        self.status(after, notes) + self.part(after, -before, notes, || "it has some already")
    }

    #[inline(never)]
    fn present_status(&self, borne: Borne) -> f32 {
        self.status(borne, &mut ())
    }

    /// What it is worth to the actor to take stacks away.
    pub(super) fn less_of(&self, status: StatusId, mark: Mark, stacks: i32, weight: Weight) -> f32 {
        let Some(held) = self.scene.status(mark.who, status) else { return 0.0 };
        let share = stacks.clamp(0, held.stacks) as f32 / held.stacks as f32;
        -share * self.present_status(Borne::new(mark, held, weight))
    }

    /// What it is worth to the actor that someone bears a status.
    #[inline(always)]
    fn status(&self, borne: Borne, notes: &mut impl Notes) -> f32 {
        if borne.weight.depth >= DEEPEST {
            0.0
        } else if borne.has(Hook::LastsWhile) || borne.has(Hook::Worth) || borne.has(Hook::Breaks) {
            self.as_written(borne, notes)
        } else {
            self.estimate(borne, notes)
        }
    }

    /// The same, heeding its `while`, the triggers that end it, and its own `worth`.
    #[cold]
    fn as_written(&self, mut borne: Borne, notes: &mut impl Notes) -> f32 {
        let Some(id) = borne.held.status else { return 0.0 };
        let (scene, status, frame, who) =
            (self.scene, &self.content[id], borne.frame(), borne.mark.who);
        if let Some(condition) = &status.lasts_while
            && !frame.holds(scene, "while", condition, who).unwrap_or(false)
        {
            return 0.0;
        }
        // One who winds up hopes to get through it.
        if !self.content.is_wind_up(id) {
            borne.turns = least(borne.turns, self.unbroken(borne));
        }
        let Some(written) = &status.worth else { return self.estimate(borne, notes) };
        // The forecast reports a fault here, unless it is only imagined.
        let written = frame.value(scene, "worth", written, who).unwrap_or(0.0) as f32;
        // A worth above 0 goes the way of the estimate, and where there is none, of whoever gave it.
        let sign = match self.estimate(borne, &mut ()) {
            _ if written < 0.0 => borne.mark.favor(),
            0.0 => self.mark(borne.source).favor(),
            estimate => estimate.signum(),
        };
        self.part(borne, sign * written, notes, || "its own `worth`")
    }

    #[inline(always)]
    fn estimate(&self, borne: Borne, notes: &mut impl Notes) -> f32 {
        let mut worth = 0.0;
        if borne.has(Hook::Absorbs) {
            worth = self.part(borne, self.absorption(borne), notes, || "what it would absorb");
        }
        if borne.has(Hook::Alters) {
            worth += self.alteration(borne, notes);
        }
        if borne.has(Hook::Triggers) {
            for trigger in
                self.content[borne.held.holder].triggers.iter().map(|&id| &self.content[id])
            {
                let what = || format!("its trigger at {}", trigger.when);
                worth += self.part(borne, self.firings(trigger, borne), notes, what);
            }
        }
        worth
    }

    /// Notes one part of a status's worth, and returns it.
    #[inline(always)]
    pub(super) fn part<T: Display>(
        &self,
        borne: Borne,
        worth: f32,
        notes: &mut impl Notes,
        what: impl FnOnce() -> T,
    ) -> f32 {
        let Borne { mark, held, weight, .. } = borne;
        notes.term(weight.likelihood * worth, || {
            let (status, bearer) = (&self.content[held.holder].name, self.scene.name(mark.who));
            format!("{status} on {bearer}{}: {}", odds(weight.likelihood), what())
        });
        worth
    }

    /// How many of a status's turns are of use.
    #[inline(always)]
    pub(super) fn useful(&self, borne @ Borne { mark, .. }: Borne) -> f32 {
        let hp = if mark.is_friend { mark.hp() } else { HUNTED * mark.hp() };
        // One who has no enemy yet spends a turn on the way.
        let (turns, nearness) = (borne.lived(hp), self.nearness(mark));
        let turns = if nearness < 1.0 { (turns - 1.0).max(0.0) * nearness } else { turns };
        if turns > 1.0 { turns * (1.0 - FADING * (turns - 1.0)) } else { turns }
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
}
