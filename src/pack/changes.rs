//! What differs between two versions of a pack.

use super::Pack;
use indexmap::IndexMap;
use serde_json::{Value, json};

impl Pack {
    /// One line for each value that differs: "ogre.stats.vigor 8 → 9".
    pub(crate) fn changes_since(&self, old: &Self) -> Vec<String> {
        let mut changes = Vec::new();
        compare("", &json!(*old.file), &json!(*self.file), &mut changes);
        changes
    }
}

fn compare(path: &str, old: &Value, new: &Value, changes: &mut Vec<String>) {
    if old == new {
        return;
    }
    let (Some(before), Some(after)) = (parts(old), parts(new)) else {
        let show = |value: &Value| match value {
            Value::Null => "unset".into(),
            Value::Object(_) => "set".into(),
            _ => value.to_string().replace('"', ""),
        };
        return changes.push(format!("{path} {} → {}", show(old), show(new)));
    };
    let count = changes.len();
    for key in before.keys().chain(after.keys().filter(|&key| !before.contains_key(key))) {
        let is_silent = path.is_empty() && (key == "entities" || key == "encounters");
        let path = if is_silent {
            String::new()
        } else {
            format!("{path}.{key}").trim_start_matches('.').into()
        };
        match (before.get(key), after.get(key)) {
            (None, _) if new.is_array() => changes.push(format!("{path} added")),
            (_, None) if old.is_array() => changes.push(format!("{path} removed")),
            (old, new) => {
                compare(&path, old.unwrap_or(&&Value::Null), new.unwrap_or(&&Value::Null), changes)
            }
        }
    }
    if changes.len() == count {
        changes.push(format!("{path} reordered").trim_start().into());
    }
}

/// A map's values by key, or a list's maps by id. Anything else is compared whole.
fn parts(value: &Value) -> Option<IndexMap<String, &Value>> {
    match value {
        Value::Object(entries) => {
            Some(entries.iter().map(|(key, value)| (key.clone(), value)).collect())
        }
        Value::Array(items) if items.iter().any(Value::is_object) => {
            let mut parts = IndexMap::new();
            for (index, item) in items.iter().enumerate() {
                let id = item["id"]
                    .as_str()
                    .or(item["entity"].as_str())
                    .filter(|&id| !parts.contains_key(id));
                parts.insert(id.map_or_else(|| (index + 1).to_string(), String::from), item);
            }
            Some(parts)
        }
        _ => None,
    }
}
