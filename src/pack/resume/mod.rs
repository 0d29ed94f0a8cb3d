//! An encounter's `resume`: a moment of its fight, from which it goes on.

mod read;
mod write;

pub use read::take_up;

use crate::model::{Deed, Effect, Encounter, SummonId, TriggerId};
use indexmap::{IndexMap, IndexSet};

/// The triggers that anyone can bear in an encounter. Unlike their ids, these names do not depend
/// on the pack's other encounters.
fn triggers(encounter: &Encounter) -> IndexMap<String, TriggerId> {
    let (rules, content) = (&encounter.rules, &encounter.rules.content);
    let holders = (rules.sheets.values().map(|sheet| sheet.holder))
        .chain(content.statuses.iter().map(|status| Some(status.holder)))
        .chain([content.everyone])
        .chain(encounter.map.zones.iter().map(|zone| zone.holder));
    let all: IndexSet<_> = holders.flatten().flat_map(|own| &content[own].triggers).collect();
    numbered(all.into_iter().map(|&trigger| {
        let id = content[trigger].id.as_str();
        let stem = id.rsplit_once('#').filter(|(_, number)| number.parse::<u32>().is_ok());
        (stem.map_or(id, |(stem, _)| stem), trigger)
    }))
}

/// The effects that summon, each called after its ability or trigger.
fn summons(encounter: &Encounter) -> IndexMap<String, SummonId> {
    let (content, triggers) = (&encounter.rules.content, triggers(encounter));
    let of_abilities = content.abilities.iter().map(|own| (&own.id, &own.effects));
    let of_triggers = triggers.iter().map(|(name, &trigger)| (name, &content[trigger].effects));
    let mut all = Vec::new();
    for (name, effects) in of_abilities.chain(of_triggers) {
        Effect::visit(effects, &mut |effect| {
            if let Some(Deed::Summon(summon)) = effect.deed {
                all.push((name.as_str(), summon));
            }
        });
    }
    numbered(all.into_iter())
}

/// The second of a name is `name#2`.
fn numbered<'a, T>(all: impl Iterator<Item = (&'a str, T)>) -> IndexMap<String, T> {
    let mut counts = IndexMap::<_, u32>::new();
    all.map(|(name, item)| {
        let count = counts.entry(name).or_default();
        *count += 1;
        (if *count == 1 { name.into() } else { format!("{name}#{count}") }, item)
    })
    .collect()
}
