//! What the names in an ability's, trigger's or tactic's expressions stand for.

use super::Fault;
use crate::expr::{Context, CustomTerm, Expr, Given, Roller, Subject, Trouble, average};
use crate::model::{
    AbilityId, At, Cause, Deed, Effect, Held, Scene, TagsId, TriggerId, Who, ZoneId,
};

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub cause: Option<Cause>,
    pub own: Who,
    pub other: Who,
    pub source: Who,
    /// The ability's zone, if it was aimed at one.
    pub zone: Option<ZoneId>,
    pub stacks: i32,
    pub amount: i32,
    /// What `tagged` asks about.
    pub tags: TagsId,
    /// Whether damage dealt from here is passive.
    pub is_passive: bool,
}

impl Frame {
    /// In which every name stands for the same combatant.
    pub fn of(own: Who) -> Self {
        let tags = TagsId::NONE;
        Self {
            cause: None,
            own,
            other: own,
            source: own,
            zone: None,
            stacks: 1,
            amount: 0,
            tags,
            is_passive: false,
        }
    }

    /// For a holder's modifiers, triggers and tactics.
    pub fn held(own: Who, held: &Held) -> Self {
        Self {
            cause: held.status.map(Cause::Status),
            source: held.source,
            stacks: held.stacks,
            ..Self::of(own)
        }
    }

    #[inline]
    pub fn ability(scene: &Scene, own: Who, ability: AbilityId, at: At) -> Self {
        let frame = Self {
            cause: Some(Cause::Ability(ability)),
            tags: scene.content()[ability].tags,
            ..Self::of(own)
        };
        match at {
            At::One(other) => Self { other, ..frame },
            At::Zone(zone) => Self { zone: Some(zone), ..frame },
        }
    }

    /// What a status's trigger does is the status's doing.
    #[inline]
    pub fn trigger(own: Who, held: &Held, trigger: TriggerId) -> Self {
        let cause = Some(held.status.map_or(Cause::Trigger(trigger), Cause::Status));
        Self { cause, is_passive: true, ..Self::held(own, held) }
    }

    /// For the `then` of an effect, which lost or healed `hp` if it was of that kind.
    pub fn then(&self, effect: &Effect, hp: Option<i32>) -> Self {
        let is_passive = self.is_passive || matches!(effect.deed, Some(Deed::Attack { .. }));
        Self { amount: hp.unwrap_or(self.amount), is_passive, ..*self }
    }

    /// The zone that `there` means.
    pub fn there(&self, scene: &Scene) -> ZoneId {
        self.zone.unwrap_or(scene[self.other].zone)
    }

    /// Who deals a `damage` effect: what a status does to its bearer is dealt by its source.
    pub fn dealer(&self, victim: Who) -> Who {
        if victim == self.own { self.source } else { self.own }
    }

    #[inline(always)]
    pub fn context<'a>(&self, scene: &'a Scene, target: Who) -> Context<'a> {
        let mut context = Context::new(scene, self.own, target);
        (context.who[Subject::Other], context.who[Subject::Source]) = (self.other, self.source);
        (context.given[Given::Stacks], context.given[Given::Amount]) = (self.stacks, self.amount);
        context.tags = self.tags;
        context
    }

    /// An expression's value, floored. A fault calls it by its `key`.
    #[inline]
    pub fn whole(
        &self,
        scene: &Scene,
        key: &str,
        expr: &Expr,
        target: Who,
        roll: Roller,
    ) -> Result<i32, Fault> {
        self.whole_in(&self.context(scene, target), key, expr, roll)
    }

    #[inline(always)]
    pub fn whole_in(
        &self,
        context: &Context,
        key: &str,
        expr: &Expr,
        roll: Roller,
    ) -> Result<i32, Fault> {
        expr.whole(context, roll)
            .map_err(|trouble| Self::fault(self.cause, context, key, expr, trouble))
    }

    /// The same for a key that may be left out.
    #[inline(always)]
    pub fn whole_or(
        &self,
        default: i32,
        scene: &Scene,
        key: &str,
        expr: &Option<Expr>,
        target: Who,
        roll: Roller,
    ) -> Result<i32, Fault> {
        expr.as_ref().map_or(Ok(default), |expr| self.whole(scene, key, expr, target, roll))
    }

    #[inline]
    pub fn value(&self, scene: &Scene, key: &str, expr: &Expr, target: Who) -> Result<f64, Fault> {
        let context = self.context(scene, target);
        expr.value(&context, &mut average)
            .map_err(|trouble| Self::fault(self.cause, &context, key, expr, trouble))
    }

    #[inline]
    pub fn holds(
        &self,
        scene: &Scene,
        key: &str,
        condition: &Expr,
        target: Who,
    ) -> Result<bool, Fault> {
        self.holds_in(&self.context(scene, target), key, condition)
    }

    #[inline(always)]
    pub fn holds_in(&self, context: &Context, key: &str, condition: &Expr) -> Result<bool, Fault> {
        match condition.value(context, &mut average) {
            Ok(value) => Ok(crate::expr::is_true(value)),
            Err(trouble) => Err(Self::fault(self.cause, context, key, condition, trouble)),
        }
    }

    /// Whether an `if` holds, or there is none.
    #[inline(always)]
    pub fn passes(
        &self,
        scene: &Scene,
        condition: &Option<Expr>,
        target: Who,
    ) -> Result<bool, Fault> {
        match condition {
            Some(condition) => self.holds(scene, "if", condition, target),
            None => Ok(true),
        }
    }

    #[cold]
    pub(super) fn fault(
        cause: Option<Cause>,
        context: &Context,
        key: &str,
        expr: &Expr,
        trouble: Trouble,
    ) -> Fault {
        let formula = match cause {
            Some(cause) => {
                format!("of the {} `{}`", cause.noun(), cause.id(context.scene.content()))
            }
            None => format!("`{key}`"),
        };
        context.fault(&formula, trouble, Some(&CustomTerm { name: key.into(), expr: expr.clone() }))
    }
}
