//! Adds the terms of an override to a sum.

use super::{Fault, Recorder, Roller, Sum};
use crate::expr::{Context, FormulaKind, Override, Trouble};
use crate::model::{Scene, Who};
use std::fmt::Display;

/// The override of a formula if there is one, else its built-in terms.
#[inline(always)]
pub fn or<R: Recorder>(
    scene: &Scene,
    kind: FormulaKind,
    [actor, target]: [Who; 2],
    roll: Roller,
    built_in: impl FnOnce() -> Sum<R>,
) -> Result<Sum<R>, Fault> {
    let Some(custom) = &scene.rules().overrides[kind as usize] else {
        return Ok(built_in());
    };
    let mut sum = Sum::default();
    add(&mut sum, custom, &kind, scene, [actor, target], roll)?;
    Ok(sum)
}

pub fn add<R: Recorder>(
    sum: &mut Sum<R>,
    custom: &Override,
    formula: &dyn Display,
    scene: &Scene,
    [actor, target]: [Who; 2],
    roll: Roller,
) -> Result<(), Fault> {
    let context = &Context::new(scene, actor, target);
    // The sum must stay within the limit as well as each term.
    let fit =
        |value: i32, sum: i32| Trouble::limited(i64::from(value) + i64::from(sum)).map(|_| value);
    match custom {
        Override::Terms(terms) => {
            for term in terms {
                match term.expr.whole(context, roll).and_then(|value| fit(value, sum.value)) {
                    Ok(value) => sum.add_named(
                        || term.name.clone().into(),
                        value,
                        || term.expr.detail(context),
                    ),
                    Err(trouble) => return Err(context.fault(formula, trouble, Some(term))),
                }
            }
        }
        Override::Closure(closure) => {
            let value = Trouble::floored(closure(scene, actor, target))
                .and_then(|value| fit(value, sum.value));
            let value = value.map_err(|trouble| context.fault(formula, trouble, None))?;
            sum.add_named(|| formula.to_string().into(), value, || "closure".into());
        }
    }
    Ok(())
}
