//! Why triggers fired or did not, and why conditions held.

use crate::engine::{Event, Remark, Unfired};
use crate::model::{Cause, Scene};
use crate::narrate::{Page, about};
use indexmap::IndexSet;

const SHOWN: usize = 30;

pub fn add<'a>(
    page: &mut Page,
    scene: &Scene,
    heading: &str,
    all: impl Iterator<Item = &'a Remark>,
) {
    let lines: IndexSet<_> = all.map(|remark| words(scene, remark)).collect();
    if !lines.is_empty() {
        page.heading(heading);
    }
    lines.iter().take(SHOWN).for_each(|line| page.text(line));
    page.left_out(lines.len(), SHOWN);
}

fn words(scene: &Scene, remark: &Remark) -> String {
    let content = scene.content();
    match *remark {
        Remark::Trigger { bearer, trigger, unfired, ref condition } => {
            let (own, test) = (&content[trigger], condition.as_deref().unwrap_or_default());
            let verdict = match unfired {
                None if test.is_empty() => "fires".into(),
                None => format!("fires, as its `if` holds: {test}"),
                Some(Unfired::Condition) => format!("does not fire, as its `if` fails: {test}"),
                Some(Unfired::Limit) => {
                    format!("does not fire: it has reached its limit of {}", own.limit.unwrap_or(0))
                }
                Some(Unfired::Running) => "does not fire: it set this off itself".into(),
            };
            let name = about::cause_name(content, Cause::Trigger(trigger));
            format!("{name} ({}, for {}) {verdict}.", own.when, scene.name(bearer))
        }
        Remark::Condition { cause, target, holds, ref detail } => format!(
            "An `if` of {} {} for {}: {detail}.",
            cause.map_or("the rest".into(), |cause| about::cause_name(content, cause)),
            if holds { "holds" } else { "fails" },
            scene.name(target)
        ),
    }
}

/// "2d6" and its total, if the event is a throw of dice.
pub fn dice<R>(event: &Event<R>) -> Option<(String, i32)> {
    let Event::Dice { count, sides, total, .. } = *event else { return None };
    Some((format!("{count}d{sides}"), total))
}
