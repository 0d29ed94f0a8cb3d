//! Adds the terms of an override to a sum.

use super::{Fault, Recorder, Roller, Sum};
use crate::expr::{Closure, Context, CustomTerm, FormulaKind, Override, Subject, Trouble, Work};
use crate::model::{Scene, Who};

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
    add(&mut sum, custom, Some(kind), &Context::new(scene, actor, target), roll)?;
    Ok(sum)
}

/// Without a kind it is the movement modifier.
#[inline(always)]
pub fn add<R: Recorder>(
    sum: &mut Sum<R>,
    custom: &Override,
    kind: Option<FormulaKind>,
    context: &Context,
    roll: Roller,
) -> Result<(), Fault> {
    let terms = match custom {
        Override::Terms(terms) => terms,
        Override::Closure(closure) => {
            let value = by_closure(closure, sum.value, kind, context)?;
            sum.add_named(|| name(kind).into(), value, || "closure".into());
            return Ok(());
        }
    };
    let mut work = Work::new(context, roll);
    for term in terms {
        match work.whole(&term.expr).and_then(|value| fitting(value, sum.value)) {
            Ok(value) => {
                sum.add_named(|| term.name.clone().into(), value, || term.expr.detail(context))
            }
            Err(trouble) => return Err(fault(context, kind, trouble, Some(term))),
        }
    }
    Ok(())
}

#[inline(never)]
fn by_closure(
    closure: &Closure,
    sum: i32,
    kind: Option<FormulaKind>,
    context: &Context,
) -> Result<i32, Fault> {
    let value = closure(context.scene, context.who[Subject::Own], context.who[Subject::Target]);
    let value = Trouble::floored(value).and_then(|value| fitting(value, sum));
    value.map_err(|trouble| fault(context, kind, trouble, None))
}

/// The sum must stay within the limit as well as each term.
#[inline(always)]
fn fitting(value: i32, sum: i32) -> Result<i32, Trouble> {
    Trouble::sum(sum, value).map(|_| value)
}

fn name(kind: Option<FormulaKind>) -> String {
    kind.map_or("movement modifier".into(), |kind| kind.to_string())
}

#[cold]
fn fault(
    context: &Context,
    kind: Option<FormulaKind>,
    trouble: Trouble,
    term: Option<&CustomTerm>,
) -> Fault {
    context.fault(&name(kind), trouble, term)
}
