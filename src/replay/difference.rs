//! The first place in which two logs disagree.

use crate::text::printable;
use serde::Serialize;
use serde_json::Value;
use std::fmt;

/// Words may change between releases, and names between versions of a pack.
const WORDS: [&str; 7] =
    ["description", "text", "priority", "name", "detail", "entityName", "defeatedByName"];
/// How a result came about, as against what it was.
const WORKINGS: [&str; 6] = ["terms", "chance", "roll", "threshold", "by", "damage"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strictness {
    /// Every number.
    Exact,
    /// What happened, whatever the odds were.
    Play,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    /// The line of the file, where one is being checked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// How many steps come before it.
    #[serde(skip)]
    pub position: usize,
    /// Counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<u64>,
    pub tick: u64,
    pub combatant: Option<String>,
    pub event: String,
    pub field: String,
    pub recorded: Value,
    pub present: Value,
}

impl Difference {
    /// A missing event is `Value::Null`.
    pub fn between(recorded: &Value, present: &Value, strictness: Strictness) -> Option<Self> {
        let either = if recorded.is_null() { present } else { recorded };
        let (field, owner, was, is) = match recorded["type"] == present["type"] {
            true => first(recorded, present, strictness)?,
            false => ("type".into(), None, &recorded["type"], &present["type"]),
        };
        let subject = ["entityId", "interceptorId", "actorId", "attackerId"]
            .iter()
            .find_map(|&key| either[key].as_str());
        Some(Self {
            line: None,
            position: 0,
            stage: either["stage"].as_u64(),
            tick: either["tick"].as_u64().unwrap_or(0),
            combatant: owner.or(subject).map(String::from),
            event: either["type"].as_str().unwrap_or_default().into(),
            field,
            recorded: was.clone(),
            present: is.clone(),
        })
    }

    /// The first difference between two runs of events, and how many events come before it.
    pub fn among(
        recorded: &[Value],
        present: &[Value],
        strictness: Strictness,
    ) -> Option<(usize, Self)> {
        (0..recorded.len().max(present.len())).find_map(|index| {
            let [recorded, present] =
                [recorded, present].map(|events| events.get(index).unwrap_or(&Value::Null));
            Some((index, Self::between(recorded, present, strictness)?))
        })
    }
}

/// In no order, since a program that sorts JSON keys also sorts the terms of a pack's formula.
fn term_values(event: &Value) -> Vec<Option<i64>> {
    let terms = event["terms"].as_array().into_iter().flatten();
    let mut values: Vec<_> = terms.map(|term| term["value"].as_i64()).collect();
    values.sort_unstable();
    values
}

/// The path of the first value that differs, the id of the combatant it belongs to, and both values.
fn first<'a>(
    was: &'a Value,
    is: &'a Value,
    strictness: Strictness,
) -> Option<(String, Option<&'a str>, &'a Value, &'a Value)> {
    match (was, is) {
        _ if was == is => None,
        (Value::Object(old), Value::Object(new)) => {
            let is_event = was["type"].is_string();
            let is_ignored = |key: &str| {
                // A status or a resource may have any name, but has a number and is in no event's top level.
                (WORDS.contains(&key) && !was[key].is_number() && !is[key].is_number())
                    || (is_event && key == "terms" && term_values(was) == term_values(is))
                    || (is_event && strictness == Strictness::Play && WORKINGS.contains(&key))
            };
            old.keys().chain(new.keys()).filter(|key| !is_ignored(key)).find_map(|key| {
                let (path, owner, old, new) = first(&was[key], &is[key], strictness)?;
                let dot = if path.is_empty() || path.starts_with('[') { "" } else { "." };
                let path = if owner.is_some() { path } else { format!("{key}{dot}{path}") };
                Some((path, owner.or(was["id"].as_str()), old, new))
            })
        }
        (Value::Array(old), Value::Array(new)) if old.iter().chain(new).any(Value::is_object) => {
            (0..old.len().max(new.len())).find_map(|index| {
                let (path, owner, old, new) = first(&was[index], &is[index], strictness)?;
                Some((
                    if owner.is_some() {
                        path
                    } else {
                        format!("[{index}].{path}").trim_end_matches('.').into()
                    },
                    owner,
                    old,
                    new,
                ))
            })
        }
        _ => Some((String::new(), None, was, is)),
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let show = |value: &Value| {
            if value.is_null() { "nothing".into() } else { value.to_string().replace('"', "") }
        };
        let line = self.line.map(|line| format!("line {line}, ")).unwrap_or_default();
        let stage = self.stage.map(|stage| format!("stage {stage}, ")).unwrap_or_default();
        let combatant = self.combatant.as_ref().map(|id| format!(", {id}")).unwrap_or_default();
        let Self { tick, event, field, recorded, present, .. } = self;
        let text = format!(
            "{line}{stage}tick {tick}{combatant}, {field} of {event}: recorded {}, now {}",
            show(recorded),
            show(present)
        );
        f.write_str(&printable(&text))
    }
}
