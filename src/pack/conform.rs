//! Checks a tree against the schema and gives its scalars their types.
//!
//! Serde would stop at the first fault. Here a faulty value is reported and then left out or
//! replaced by a stand-in, so that one pass finds them all.

use super::Severity;
use super::format::PackFile;
use super::node::{Node, Path, Scalar};
use super::problem::{Place, Problems};
use super::schema::{FREE_KEY_PREFIX, STRICT};
use crate::text::{self, printable};
use serde_json::{Map, Value, json};
use std::collections::HashSet;

pub fn read(root: &Node, problems: &mut Problems) -> PackFile {
    let top = Path::default();
    if matches!(root, Node::Empty) {
        problems.error(
            top.clone(),
            "the file is empty",
            "`shieldwall new FILE` writes a pack to start from",
        );
        problems.mark_unreadable(&top);
    }
    let value = Reader { problems }.value(root, STRICT.as_value(), &top);
    value
        .and_then(|value| {
            serde_json::from_value(value)
                .map_err(|error| problems.error(top, error.to_string(), ""))
                .ok()
        })
        .unwrap_or_default()
}

struct Reader<'a> {
    problems: &'a mut Problems,
}

impl Reader<'_> {
    fn value(&mut self, node: &Node, schema: &Value, path: &Path) -> Option<Value> {
        if let Some(choices) = schema["anyOf"].as_array() {
            let fits = |choice: &&Value| (kind(choice) == "object") == matches!(node, Node::Map(_));
            return self.value(node, choices.iter().find(fits)?, path);
        }
        let value = match (kind(schema), node) {
            ("object", Node::Map(entries)) => Some(self.object(entries, schema, path)),
            ("array", Node::List(items)) => self.array(items, schema, path),
            ("array", Node::Empty) => self.array(&[], schema, path),
            ("object" | "array", _) | (_, Node::Empty | Node::List(_) | Node::Map(_)) => {
                self.mismatch(node, schema, path);
                None
            }
            (_, Node::Scalar(scalar)) => self.scalar(printable(&scalar.text).trim(), schema, path),
        };
        if value.is_none() {
            self.problems.mark_unreadable(path);
        }
        value
    }

    fn object(&mut self, entries: &[(Scalar, Node)], schema: &Value, path: &Path) -> Value {
        let required =
            || schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let (mut object, mut seen, mut strays) = (Map::new(), HashSet::new(), Vec::new());
        for (key, node) in entries {
            let (name, at) = (printable(&key.text), path.key(&key.text));
            let named = schema["properties"].get(&name);
            if !seen.insert(name.clone()) {
                let place = key.span.clone().map_or(Place::Key(at), Place::Span);
                self.problems.error(
                    place,
                    format!("duplicate key `{name}`"),
                    "keep one of the two",
                );
            } else if let Some(field) =
                named.or(schema.get("additionalProperties").filter(|any| any.is_object()))
            {
                // `tags:` with nothing after it is as good as not there, but `maxHp:` is a slip.
                let is_blank =
                    matches!(node, Node::Empty) && named.is_some() && kind(field) == "object";
                let is_unsaid = matches!(node, Node::Empty) && name == "description";
                if !is_blank
                    && !is_unsaid
                    && let Some(value) = self.value(node, field, &at)
                {
                    object.insert(name, value);
                }
            } else if !(path.0.is_empty() && name.starts_with(FREE_KEY_PREFIX)) {
                strays.extend(self.unknown_key(&name, schema, at));
            }
        }
        for name in required() {
            if !seen.contains(name) && !strays.contains(&name) {
                let help = format!(
                    "add `{name}:`. {}",
                    schema["properties"][name]["description"].as_str().unwrap_or_default()
                );
                self.problems.error(path.clone(), format!("{} needs `{name}`", path.name()), help);
            }
            if !object.contains_key(name) {
                self.problems.mark_unreadable(&path.key(name));
                object.insert(name.into(), stand_in(&schema["properties"][name]));
            }
        }
        Value::Object(object)
    }

    /// Reports an unknown key, and returns the one that it probably stands for.
    fn unknown_key<'s>(&mut self, name: &str, schema: &'s Value, at: Path) -> Option<&'s str> {
        let known = schema["properties"]
            .as_object()
            .into_iter()
            .flat_map(|keys| keys.keys().map(String::as_str));
        let has = |key| schema["properties"].get(key).is_some();
        let noun = schema["propertyNames"]["title"].as_str().unwrap_or("key");
        self.problems.add(
            Severity::Error,
            Place::Key(at),
            format!("unknown {noun} `{name}`"),
            || match name {
                "role" | "companion" if has("extends") => {
                    format!("write it as a tag, without a space: `tags: [{name}:…]`")
                }
                "hp" if has("extends") => {
                    "did you mean `maxHp`? An encounter's line can set `hp`".into()
                }
                "vigor" | "instinct" | "will" if has("stats") => {
                    format!("write it under `stats`: `stats: {{ {name}: … }}`")
                }
                _ => text::suggest(name, known.clone()),
            },
        );
        text::closest(name, known)
    }

    fn array(&mut self, items: &[Node], schema: &Value, path: &Path) -> Option<Value> {
        let bound = |key: &str| schema[key].as_u64().map(|bound| bound as usize);
        let (least, most) =
            (bound("minItems").unwrap_or(0), bound("maxItems").unwrap_or(usize::MAX));
        if !(least..=most).contains(&items.len()) {
            let help = match items.len() {
                _ if least == most => "write a range as `[low, high]`".into(),
                0 => "add one".into(),
                _ => format!("the limit is {most}"),
            };
            let message =
                format!("{} has {}", path.name(), text::count(items.len() as u64, "item"));
            self.problems.error(Place::Key(path.clone()), message, help);
            return None;
        }
        let schema = &schema["items"];
        let item = |(index, node)| {
            self.value(node, schema, &path.index(index)).unwrap_or_else(|| stand_in(schema))
        };
        Some(items.iter().enumerate().map(item).collect())
    }

    fn scalar(&mut self, text: &str, schema: &Value, path: &Path) -> Option<Value> {
        if let Some(choices) = schema["enum"].as_array() {
            let choices = choices.iter().filter_map(Value::as_str);
            let choice = choices.clone().find(|choice| choice.eq_ignore_ascii_case(text));
            if choice.is_none() {
                self.problems.unknown(
                    path.clone(),
                    schema["title"].as_str().unwrap_or("value"),
                    text,
                    choices,
                );
            }
            return choice.map(Value::from);
        }
        let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
        let (complaint, help) = match (kind(schema), number, &*text.to_lowercase()) {
            ("string", _, "") if path.name() != "`description`" => {
                ("is empty", "write something, or leave it out".into())
            }
            ("string", ..) => return Some(text.into()),
            ("boolean", _, "true" | "yes" | "on") => return Some(true.into()),
            ("boolean", _, "false" | "no" | "off") => return Some(false.into()),
            ("boolean", ..) => ("is neither true nor false", "write `true` or `false`".into()),
            ("number", Some(number), _) => return Some(number.into()),
            ("number", ..) => {
                ("is not a number", "write digits, such as `12.5`, without a unit".into())
            }
            (_, Some(number), _) if number.fract() == 0.0 => {
                let [least, most] =
                    ["minimum", "maximum"].map(|bound| schema[bound].as_f64().unwrap_or_default());
                if (least..=most).contains(&number) {
                    return Some((number as i64).into());
                }
                ("is out of range", format!("write a number from {least} to {most}"))
            }
            _ => ("is not a whole number", "write digits only, such as `12`".into()),
        };
        self.problems.error(path.clone(), format!("{} {complaint}", path.name()), help);
        None
    }

    fn mismatch(&mut self, node: &Node, schema: &Value, path: &Path) {
        let name = path.name();
        let (message, help) = match (kind(schema), node) {
            ("string", Node::Map(entries)) => match &entries[..] {
                [(key, Node::Scalar(value))] => (
                    format!(
                        "the space in `{}: {}` makes it a key and a value",
                        key.text, value.text
                    ),
                    format!(
                        "write a tag as `{}:{}`, and put other text in quotes",
                        key.text, value.text
                    ),
                ),
                _ => (
                    format!("{name} must be text"),
                    "put text that holds `{` or `: ` in quotes".into(),
                ),
            },
            ("array", Node::Scalar(item))
                if schema["maxItems"] != 2 && kind(&schema["items"]) == "string" =>
            {
                (format!("{name} must be a list"), format!("write `[{}]`", item.text))
            }
            ("array", _) if schema["maxItems"] == 2 => {
                (format!("{name} must be a range"), "write `[low, high]`".into())
            }
            ("array", _) => (format!("{name} must be a list"), "start each item with `- `".into()),
            ("object", _) => {
                let example = schema["required"][0].as_str().unwrap_or("key");
                (
                    format!("{name} must hold keys and values"),
                    format!("write `{{ {example}: … }}`, with a space after the colon"),
                )
            }
            (_, Node::Empty) => {
                (format!("{name} has no value"), "write one, or remove the key".into())
            }
            _ => (
                format!("{name} must be a single value"),
                "remove the brackets, or put the text in quotes".into(),
            ),
        };
        self.problems.error(path.clone(), message, help);
    }
}

/// A schema's type. An optional value has a second one, null.
fn kind(schema: &Value) -> &str {
    let kind = &schema["type"];
    kind.get(0).unwrap_or(kind).as_str().unwrap_or_default()
}

/// Any value that deserializes as the schema's type.
fn stand_in(schema: &Value) -> Value {
    match kind(schema) {
        "object" => {
            let required =
                schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
            required.map(|name| (name, stand_in(&schema["properties"][name]))).collect()
        }
        "array" => json!([]),
        "string" => schema["enum"].get(0).cloned().unwrap_or(json!("")),
        _ => json!(0),
    }
}
