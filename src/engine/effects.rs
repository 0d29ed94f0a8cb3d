//! Runs effects: whom each falls on, whether it goes ahead, and what follows.

use super::turn::Turn;
use super::{Event, Remark, RollKind, Sink};
use crate::expr::{self, Expr};
use crate::formula::deeds::{self, EffectChance};
use crate::formula::{Fault, Frame, places};
use crate::model::{Applied, Cause, Deed, Effect, Group, Pick, Who};

impl<S: Sink> Turn<'_, S> {
    /// `default` are the targets of an effect that has no `to`.
    pub fn run_effects(
        &mut self,
        effects: &[Effect],
        frame: &Frame,
        default: Group,
    ) -> Result<(), Fault> {
        self.pending.depth += 1;
        for effect in effects {
            if self.is_cut_short(frame) {
                break;
            }
            for _ in 0..self.whole_or(1, frame, "times", &effect.times, frame.other)? {
                if self.is_cut_short(frame) {
                    break;
                }
                self.run_once(effect, frame, default)?;
            }
        }
        self.pending.depth -= 1;
        Ok(())
    }

    /// An ability stops once its actor is out. A trigger goes on.
    fn is_cut_short(&self, frame: &Frame) -> bool {
        matches!(frame.cause, Some(Cause::Ability(_))) && !self.scene[frame.own].is_fighting()
    }

    fn run_once(&mut self, effect: &Effect, frame: &Frame, default: Group) -> Result<(), Fault> {
        let mut targets = places::targets(self.scene, frame, effect, default);
        if let Some(pick) = &effect.pick {
            targets = self.pick(effect, pick, frame, targets)?.into_iter().collect();
        }
        if targets.is_empty() {
            self.count_effect()?;
        }
        for target in targets.iter() {
            self.count_effect()?;
            if effect.takes(self.scene[target].presence) && !self.is_cut_short(frame) {
                self.fall_on(target, effect, frame)?;
            }
        }
        Ok(())
    }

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
        let earlier = self.pending.cues.len();
        self.scene.has_changed = true;
        let done = match self.goes_ahead(target, effect, frame)? {
            true => self.do_deed(effect, frame, target)?,
            false => None,
        };
        self.run_triggers(earlier)?;
        match done {
            Some((on, amount)) if !effect.then.is_empty() => {
                self.run_effects(&effect.then, &frame.then(effect, amount), Group::of(on))
            }
            None if !effect.otherwise.is_empty() => {
                self.run_effects(&effect.otherwise, frame, Group::of(target))
            }
            _ => Ok(()),
        }
    }

    /// Tests an effect's `if`, and rolls its chance.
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
        if let Some(Deed::Apply { what: Applied::Status(status), .. }) = effect.deed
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
        expr.as_ref().map_or(Ok(default), |expr| self.whole(frame, key, expr, target))
    }
}
