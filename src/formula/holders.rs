//! What a combatant's holders add to the formulas.

use super::{Fault, Frame, Recorder, Roller, Sum, Term};
use crate::expr::{Context, Given, Subject, Trouble};
use crate::model::{Cause, Held, Hook, Hooks, Modifier, Scene, TagId, TagsId, Who, limits};

/// Whose holders count, against whom, and what `tagged` asks about.
#[derive(Clone, Copy)]
pub struct Between {
    own: Who,
    hooks: Hooks,
    other: Who,
    tags: TagsId,
}

impl Between {
    #[inline(always)]
    pub fn new(scene: &Scene, own: Who, other: Who, tags: TagsId) -> Self {
        Self { own, hooks: scene[own].hooks, other, tags }
    }

    pub fn without_holders(self) -> Self {
        Self { hooks: Hooks::EMPTY, ..self }
    }
}

impl<R: Recorder> Sum<R> {
    /// Adds a term for each holder with this modifier.
    #[inline(always)]
    pub fn modify(
        &mut self,
        scene: &Scene,
        modifier: Modifier,
        between: Between,
        roll: Roller,
    ) -> Result<(), Fault> {
        if between.hooks.contains(Hook::Modifies(modifier)) {
            let Between { own, other, tags, .. } = between;
            let mut context = Context { tags, ..Context::new(scene, own, other) };
            (context.who[Subject::Other], context.given[Given::Value]) = (other, self.value);
            for held in scene.held(own) {
                if held.hooks.contains(Hook::Modifies(modifier)) {
                    add_term(&mut context, held, modifier, &mut self.terms, roll)?;
                }
            }
            self.value = context.given[Given::Value];
        }
        Ok(())
    }

    /// Takes off what is resisted, leaving the rest rounded down.
    #[inline(always)]
    pub fn resist(&mut self, scene: &Scene, Between { own: victim, hooks, tags, .. }: Between) {
        if hooks.contains(Hook::Resists)
            && scene.content().resistible[tags.index()]
            && let Some((tag, percent)) = resistance(scene, victim, scene.content().tags(tags))
        {
            let (before, most) = (self.value, limits::FORMULA_VALUE.into());
            let left = (i64::from(before) * i64::from(100 - percent) / 100).min(most) as i32;
            self.add_named(
                || resisters(scene, victim, tag).into(),
                left - before,
                || {
                    let tag = &scene.rules().asked_tags[tag.index()];
                    match percent {
                        100 => format!("immune to {tag}"),
                        0.. => format!("resists {tag}, {percent}% off {before}"),
                        _ => format!("weak to {tag}, {}% more than {before}", -percent),
                    }
                },
            );
        }
    }

    /// Takes off what statuses absorb, and returns how much that is.
    #[inline(always)]
    pub fn absorb(&mut self, scene: &Scene, Between { own: victim, hooks, .. }: Between) -> i32 {
        let before = self.value;
        if hooks.contains(Hook::Absorbs) {
            for (_, held) in
                scene.statuses(victim).filter(|(_, held)| held.hooks.contains(Hook::Absorbs))
            {
                self.add_named(
                    || scene.content()[held.holder].name.clone().into(),
                    -held.stacks.min(self.value),
                    || format!("absorbs up to {}", held.stacks),
                );
            }
        }
        before - self.value
    }
}

/// Adds a holder's term to the context's `value`.
#[inline(always)]
fn add_term<R: Recorder>(
    context: &mut Context,
    held: &Held,
    modifier: Modifier,
    terms: &mut R,
    roll: Roller,
) -> Result<(), Fault> {
    let holder = &context.scene.content()[held.holder];
    let Some(expr) = &holder.modifiers[modifier] else { return Ok(()) };
    (context.who[Subject::Source], context.given[Given::Stacks]) = (held.source, held.stacks);
    let term = match expr.whole(context, roll) {
        Ok(term) if modifier == Modifier::Evasion => -term,
        Ok(term) => term,
        Err(trouble) => {
            let cause = held.status.map(Cause::Status);
            return Err(Frame::fault(cause, context, modifier.into(), expr, trouble));
        }
    };
    terms.record(|| {
        [Term { name: holder.name.clone().into(), value: term, detail: expr.detail(context) }]
    });
    match Trouble::sum(context.given[Given::Value], term) {
        Ok(value) => context.given[Given::Value] = value,
        Err(trouble) => return Err(context.fault(&<&str>::from(modifier), trouble, None)),
    }
    Ok(())
}

/// Of these tags that a combatant's holders list, the one that it resists most, up to 100%.
pub fn resistance(scene: &Scene, who: Who, tags: &[TagId]) -> Option<(TagId, i32)> {
    let mut most = None;
    for &tag in tags {
        let mut total = None;
        for (_, holder) in scene.holders(who, Hook::Resists) {
            for &(_, percent) in holder.resist.iter().filter(|&&(own, _)| own == tag) {
                total = Some(percent.saturating_add(total.unwrap_or(0)));
            }
        }
        let total = total.map(|total: i32| total.clamp(-1_000_000, 100));
        if let Some(total) = total.filter(|&total| most.is_none_or(|(_, most)| total >= most)) {
            most = Some((tag, total));
        }
    }
    most
}

/// The names of the holders that list a tag.
pub fn resisters(scene: &Scene, who: Who, tag: TagId) -> String {
    let holders = scene.holders(who, Hook::Resists).map(|(_, holder)| holder);
    let listing = holders.filter(|holder| holder.resist.iter().any(|&(own, _)| own == tag));
    listing.map(|holder| holder.name.as_str()).collect::<Vec<_>>().join(", ")
}
