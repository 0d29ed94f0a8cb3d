//! What a combatant's holders add to the formulas.

use super::{Fault, Frame, Recorder, Roller, Sum, Term};
use crate::expr::{Given, Trouble};
use crate::model::{Hook, Modifier, Scene, TagId, TagsId, Who, limits};

/// Whose modifiers count, against whom, and what `tagged` asks about.
#[derive(Clone, Copy)]
pub struct Between(pub Who, pub Who, pub TagsId);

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
        if scene[between.0].has(Hook::Modifies(modifier)) {
            self.value = modified(self.value, &mut self.terms, scene, modifier, between, roll)?;
        }
        Ok(())
    }

    /// Takes off what is resisted, leaving the rest rounded down.
    #[inline(always)]
    pub fn resist(&mut self, scene: &Scene, victim: Who, tags: TagsId) {
        if scene[victim].has(Hook::Resists)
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
    pub fn absorb(&mut self, scene: &Scene, victim: Who) -> i32 {
        let before = self.value;
        if scene[victim].has(Hook::Absorbs) {
            for (held, holder) in scene.holders(victim, Hook::Absorbs) {
                self.add_named(
                    || holder.name.clone().into(),
                    -held.stacks.min(self.value),
                    || format!("absorbs up to {}", held.stacks),
                );
            }
        }
        before - self.value
    }
}

#[inline]
fn modified<R: Recorder>(
    mut value: i32,
    terms: &mut R,
    scene: &Scene,
    modifier: Modifier,
    Between(own, other, tags): Between,
    roll: Roller,
) -> Result<i32, Fault> {
    for (held, holder) in scene.holders(own, Hook::Modifies(modifier)) {
        let Some(expr) = &holder.modifiers[modifier] else { continue };
        let frame = Frame { other, tags, ..Frame::held(own, held) };
        let mut context = frame.context(scene, other);
        context.given[Given::Value] = value;
        let term = frame.whole_in(&context, modifier.into(), expr, roll)?;
        let term = if modifier == Modifier::Evasion { -term } else { term };
        value = Trouble::limited(i64::from(value) + i64::from(term))
            .map_err(|trouble| context.fault(&modifier, trouble, None))?;
        terms.record(|| {
            [Term { name: holder.name.clone().into(), value: term, detail: expr.detail(&context) }]
        });
    }
    Ok(value)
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
