//! The JSON Schema of the pack format, and the words that it offers to editors.

use super::form::{Definitions, Form, Nested};
use super::format::PackFile;
use crate::model::{FormulaKind, Intent, Modifier, ZoneTag, tags};
use indexmap::IndexSet;
use serde_json::{Value, json};
use strum::VariantArray;

/// The schema for editors. It accepts what the loader does, but knows nothing of a pack's own names.
pub fn schema() -> Value {
    let mut definitions = Definitions::default();
    let mut schema = Nested::<PackFile>::RECORD.schema(&mut definitions);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("shieldwall pack");
    schema["description"] = json!("Entities, and encounters that set them against each other.");
    schema["definitions"] = definitions.named.into();
    schema
}

pub fn tags() -> Vec<String> {
    IndexSet::<_>::from_iter(tags::built_in()).into_iter().map(String::from).collect()
}

pub fn zone_tags() -> Vec<String> {
    ZoneTag::VARIANTS.iter().map(ZoneTag::to_string).collect()
}

pub fn stats() -> Vec<(String, String)> {
    let stats = [
        ("vigor", "Damage dealt. The default is 5."),
        ("instinct", "Turn order, aim and evasion. The default is 5."),
        ("will", "Steadies morale and guard. The default is 3."),
    ];
    stats.map(|(stat, description)| (stat.into(), description.into())).into()
}

pub fn intents() -> Vec<(String, String)> {
    let describe = |intent| (format!("{intent}"), format!("Added to the score of {intent}."));
    Intent::VARIANTS.iter().map(describe).collect()
}

pub fn modifiers() -> Vec<(String, String)> {
    let describe = |modifier: &Modifier| match modifier {
        Modifier::Evasion => {
            (modifier.to_string(), "Taken off the chance to hit its bearer.".into())
        }
        _ => (modifier.to_string(), format!("Added to its bearer's {modifier}.")),
    };
    Modifier::VARIANTS.iter().map(describe).collect()
}

pub fn formulas() -> Vec<(String, String)> {
    let describe = |kind: &FormulaKind| {
        let subjects: Vec<_> =
            kind.subjects().iter().map(|(name, _)| format!("`{name}`")).collect();
        let unit = if kind.is_chance() { "In percent. " } else { "" };
        (kind.to_string(), format!("{unit}It can read {} and `tick`.", subjects.join(", ")))
    };
    FormulaKind::VARIANTS.iter().map(describe).collect()
}
