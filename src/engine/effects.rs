//! Runs effects: whom each falls on, whether it goes ahead, and what follows.

use super::turn::Turn;
use super::{Event, Remark, RollKind, Sink};
use crate::expr::{self, Expr};
use crate::formula::deeds::{self, EffectChance};
use crate::formula::{Fault, Frame, places};
use crate::model::{Cause, Deed, Effect, Group, Hook, Pick, Who};

impl<S: Sink> Turn<'_, S> {
    /// `default` is the target of an effect that has no `to`.
    #[inline(always)]
    pub fn run_effects(
        &mut self,
        effects: &[Effect],
        frame: &Frame,
        default: Who,
    ) -> Result<(), Fault> {
        for effect in effects {
            match places::lone_target(frame, effect, default) {
                Some(target) => self.fall_on(target, effect, frame)?,
                None => self.run_effect_on(effect, frame, default)?,
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn run_effect_on(&mut self, effect: &Effect, frame: &Frame, default: Who) -> Result<(), Fault> {
        self.run_effect(effect, frame, Group::of(default))
    }

    /// One effect, with any number of default targets.
    pub fn run_effect(
        &mut self,
        effect: &Effect,
        frame: &Frame,
        default: Group,
    ) -> Result<(), Fault> {
        if self.is_cut_short(frame) {
            return Ok(());
        }
        for _ in 0..self.whole_or(1, frame, "times", &effect.times, frame.other)? {
            let mut targets = places::targets(self.scene, frame, effect, default);
            if let Some(pick) = &effect.pick {
                targets = self.pick(effect, pick, frame, targets)?.into_iter().collect();
            }
            if targets.is_empty() {
                self.count_effect()?;
            }
            for target in targets.iter() {
                self.fall_on(target, effect, frame)?;
            }
            if self.is_cut_short(frame) {
                break;
            }
        }
        Ok(())
    }

    /// An ability stops once its actor is out. A trigger goes on.
    fn is_cut_short(&self, frame: &Frame) -> bool {
        matches!(frame.cause, Some(Cause::Ability(_))) && !self.scene[frame.own].is_fighting()
    }

    #[inline(never)]
    fn pick(
        &mut self,
        effect: &Effect,
        pick: &Pick,
        frame: &Frame,
        among: Group,
    ) -> Result<Option<Who>, Fault> {
        let among = places::pickable(self.scene, frame, effect, among)?;
        Ok(match (pick, among.count()) {
            (_, ..=1) => among.iter().next(),
            (Pick::Random, sides) => {
                let face = self.with_dice().1(
                    frame.own,
                    expr::DiceRoll { count: 1, sides: sides.unsigned_abs() },
                );
                among.iter().nth(face as usize - 1)
            }
            _ => places::extreme(self.scene, frame, pick, among)?,
        })
    }

    fn fall_on(&mut self, target: Who, effect: &Effect, frame: &Frame) -> Result<(), Fault> {
        self.count_effect()?;
        if !effect.takes(self.scene[target].presence) || self.is_cut_short(frame) {
            return Ok(());
        }
        let earlier = self.pending.cues.len();
        self.pending.depth += 1;
        let is_sure = effect.condition.is_none()
            && effect.chance.is_none()
            && !(matches!(effect.deed, Some(Deed::Apply { .. }))
                && self.scene[target].has(Hook::Resists));
        let done = match is_sure || self.goes_ahead(target, effect, frame)? {
            true => self.do_deed(effect, frame, target)?,
            false => None,
        };
        self.note_change();
        self.run_triggers(earlier)?;
        match done {
            Some(_) if effect.then.is_empty() => {}
            Some((on, amount)) => {
                self.run_effects(&effect.then, &frame.then(effect, amount), on)?
            }
            None => self.run_effects(&effect.otherwise, frame, target)?,
        }
        self.pending.depth -= 1;
        Ok(())
    }

    /// Tests an effect's `if`, and rolls its chance.
    #[inline(never)]
    fn goes_ahead(&mut self, target: Who, effect: &Effect, frame: &Frame) -> Result<bool, Fault> {
        if let Some(condition) = &effect.condition {
            let holds = frame.holds(self.scene, "if", condition, target)?;
            let detail = || condition.detail(&frame.context(self.scene, target));
            self.sink.remark(|| Remark::Condition {
                cause: frame.cause,
                target,
                holds,
                detail: detail(),
            });
            if !holds {
                return Ok(false);
            }
        }
        let EffectChance { chance, is_resisted } =
            deeds::chance(self.scene, frame, effect, target)?;
        let passes = match chance.value {
            ..=0 => false,
            100.. => true,
            _ => self.roll(RollKind::Effect, frame.own, Some(target), chance),
        };
        if let Some(status) = effect.applied_status()
            && is_resisted
            && !passes
        {
            self.emit(Event::StatusResisted {
                who: target,
                status,
                stacks: self.scene.stacks(target, status),
            });
        }
        Ok(passes)
    }

    /// An expression's value, with its dice rolled.
    pub fn whole(
        &mut self,
        frame: &Frame,
        key: &str,
        expr: &Expr,
        target: Who,
    ) -> Result<i32, Fault> {
        let (scene, mut roll) = self.with_dice();
        frame.whole(scene, key, expr, target, &mut roll)
    }

    #[inline]
    pub fn whole_or(
        &mut self,
        default: i32,
        frame: &Frame,
        key: &str,
        expr: &Option<Expr>,
        target: Who,
    ) -> Result<i32, Fault> {
        let Some(expr) = expr else { return Ok(default) };
        expr.fixed().map_or_else(|| self.whole(frame, key, expr, target), Ok)
    }
}
