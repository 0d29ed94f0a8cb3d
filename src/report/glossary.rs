//! Who takes part, and what each ability and status does.

use super::Reviewed;
use crate::model::{AbilityId, Rules, Sheet, StatusId};
use crate::narrate::about;
use indexmap::IndexSet;
use serde::Serialize;

#[derive(Serialize)]
pub struct GlossarySection {
    title: &'static str,
    terms: Vec<GlossaryEntry>,
}

#[derive(Serialize)]
struct GlossaryEntry {
    name: String,
    /// What the pack says of it, or an entity's numbers.
    note: String,
    text: String,
}

pub fn of(reviewed: &[Reviewed]) -> Vec<GlossarySection> {
    let fights = || reviewed.iter().flat_map(|own| own.review.campaign.encounters());
    let Some(rules) = fights().next().map(|own| &own.rules) else { return Vec::new() };
    let entities: IndexSet<_> = fights().flat_map(|own| &own.cast).map(|own| &own.entity).collect();
    let content = &rules.content;
    let everyone = content.everyone.map(|own| GlossaryEntry {
        name: "Everyone".into(),
        note: String::new(),
        text: about::holder(rules, &content[own]).join(" "),
    });
    let abilities = content.abilities.iter().enumerate().map(|(index, own)| GlossaryEntry {
        name: own.name.clone(),
        note: own.description.clone(),
        text: about::ability(rules, AbilityId::at(index)),
    });
    let statuses = content.statuses.iter().enumerate().map(|(index, own)| GlossaryEntry {
        name: own.name.clone(),
        note: own.description.clone(),
        text: about::status(rules, StatusId::at(index)),
    });
    let cast = entities.into_iter().map(|id| entity(rules, &rules.sheets[id])).chain(everyone);
    let sections = [
        ("Cast", cast.collect()),
        ("Abilities", abilities.collect()),
        ("Statuses", Vec::from_iter(statuses)),
    ];
    let sections = sections.into_iter().filter(|(_, terms)| !terms.is_empty());
    sections.map(|(title, terms)| GlossarySection { title, terms }).collect()
}

fn entity(rules: &Rules, sheet: &Sheet) -> GlossaryEntry {
    let resources = sheet
        .resources
        .iter()
        .map(|&(id, amount)| (rules.resources[id.index()].name.clone(), amount));
    let numbers = [("HP".into(), sheet.max_hp), ("morale".into(), sheet.morale)].into_iter();
    let numbers = numbers.chain(rules.named_stats(sheet.stats, &sheet.extra)).chain(resources);
    let parts: Vec<_> = numbers
        .map(|(name, value)| format!("{name}\u{a0}{value}"))
        .chain(sheet.tags.iter().cloned())
        .collect();
    let mut sentences =
        sheet.holder.map(|own| about::holder(rules, &rules.content[own])).unwrap_or_default();
    sentences.extend(
        sheet.statuses.iter().map(|&own| format!("It starts with {}.", rules.content[own].name)),
    );
    GlossaryEntry {
        name: sheet.name.to_string(),
        note: parts.join(" · "),
        text: sentences.join(" "),
    }
}
