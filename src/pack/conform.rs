//! Checks a tree against the schema and gives its scalars their types.
//!
//! Serde would stop at the first fault. Here a faulty value is reported and then left out or
//! replaced by a stand-in, so that one pass finds them all. A slip whose meaning is plain is
//! reported and then read as it was meant.

use super::Severity;
use super::format::PackFile;
use super::node::{Node, Path, Scalar};
use super::problem::{Place, Problems};
use super::schema::{FREE_KEY_PREFIX, STRICT};
use crate::model::limits;
use crate::text::{self, printable};
use serde_json::{Map, Value, json};
use std::collections::HashSet;

/// The most characters in a key or a text other than a description. Names are copied often.
const LONGEST_TEXT: usize = limits::EXPRESSION_CHARS;

pub fn read(root: &mut Node, problems: &mut Problems) -> PackFile {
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
    fn value(&mut self, node: &mut Node, schema: &Value, path: &Path) -> Option<Value> {
        if let Some(choices) = part(schema, "anyOf").as_array() {
            let fits = |choice: &&Value| (kind(choice) == "object") == matches!(node, Node::Map(_));
            let choice = choices.iter().find(fits)?;
            return self.value(node, choice, path);
        }
        let value = match (kind(schema), node) {
            ("object", Node::Map(entries)) => Some(self.object(entries, schema, path)),
            ("array", Node::List(items)) => self.array(items, schema, path),
            ("array", Node::Empty) => self.array(&mut [], schema, path),
            (kind, Node::Scalar(scalar)) if kind != "object" && kind != "array" => {
                self.scalar(printable(&scalar.text).trim(), schema, path)
            }
            (_, node) => self.mismatch(node, schema, path),
        };
        if value.is_none() {
            self.problems.mark_unreadable(path);
        }
        value
    }

    fn object(&mut self, entries: &mut [(Scalar, Node)], schema: &Value, path: &Path) -> Value {
        self.mend_keys(entries, schema, path);
        let (mut object, mut seen) = (Map::new(), HashSet::new());
        for (key, node) in entries {
            let (name, at) = (printable(&key.text), path.key(&key.text));
            let Some(field) = field(schema, &name) else { continue };
            // `tags:` with nothing after it is as good as not there, but `maxHp:` is a slip.
            let is_blank = matches!(node, Node::Empty)
                && schema["properties"].get(&name).is_some()
                && (matches!(kind(field), "object" | "array") || name == "description")
                && required(schema).all(|required| required != name);
            if name.chars().count() > LONGEST_TEXT {
                self.problems.error(Place::Key(at), "this key is too long", "shorten it");
            } else if !seen.insert(name.clone()) {
                let place = key.span.clone().map_or(Place::Key(at), Place::Span);
                self.problems.error(
                    place,
                    format!("duplicate key `{name}`"),
                    "keep one of the two",
                );
            } else if !is_blank {
                object.extend(self.value(node, field, &at).map(|value| (name, value)));
            }
        }
        for name in required(schema) {
            let field = &schema["properties"][name];
            if !seen.contains(name) {
                let help =
                    format!("add `{name}:`. {}", field["description"].as_str().unwrap_or_default());
                self.problems.error(path.clone(), format!("{} needs `{name}`", path.name()), help);
            }
            if !object.contains_key(name) {
                self.problems.mark_unreadable(&path.key(name));
                object.insert(name.into(), stand_in(field));
            }
        }
        Value::Object(object)
    }

    /// Reports the keys that the schema does not know, and corrects those that are slips.
    fn mend_keys(&mut self, entries: &mut [(Scalar, Node)], schema: &Value, path: &Path) {
        let known = schema["properties"]
            .as_object()
            .into_iter()
            .flat_map(|keys| keys.keys().map(String::as_str));
        let mut unused: Vec<_> =
            known.clone().filter(|&name| entries.iter().all(|(key, _)| key.text != name)).collect();
        for (key, node) in entries {
            let place = |key: &Scalar| {
                key.span.clone().map_or_else(|| Place::Key(path.key(&key.text)), Place::Span)
            };
            if let (Some((name, value)), Node::Empty) = (key.text.split_once(':'), &node)
                && (unused.contains(&name) || value.parse::<f64>().is_ok())
            {
                let message = format!("`{}` needs a space after its colon", key.text);
                self.problems.error(place(key), message, format!("write `{name}: {value}`"));
                *node = Node::Scalar(Scalar { text: value.into(), span: None });
                key.text = name.into();
            }
            let (name, is_top) = (key.text.as_str(), path.0.is_empty());
            if field(schema, name).is_some() || (is_top && name.starts_with(FREE_KEY_PREFIX)) {
                continue;
            }
            let advice = misplaced(name, schema);
            let meant = text::closest(name, unused.iter().copied()).filter(|_| advice.is_none());
            let noun = schema["propertyNames"]["title"].as_str().unwrap_or("key");
            self.problems.add(Severity::Error, place(key), format!("unknown {noun} `{name}`"), || {
                let help = advice.unwrap_or_else(|| text::suggest(name, known.clone()));
                if is_top && meant.is_none() {
                    format!("{help}; a key of your own, such as a place for anchors, starts with `{FREE_KEY_PREFIX}`")
                } else {
                    help
                }
            });
            if let Some(meant) = meant {
                unused.retain(|&name| name != meant);
                key.text = meant.into();
            }
        }
    }

    fn array(&mut self, items: &mut [Node], schema: &Value, path: &Path) -> Option<Value> {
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
        Some(items.iter_mut().enumerate().map(item).collect())
    }

    fn scalar(&mut self, text: &str, schema: &Value, path: &Path) -> Option<Value> {
        if let Some(choices) = part(schema, "enum").as_array() {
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
            ("string", ..) if path.ends_with("description") => return Some(text.into()),
            ("string", _, "") => ("is empty", "write something, or leave it out".into()),
            ("string", ..) if text.chars().count() > LONGEST_TEXT => (
                "is too long",
                format!("the limit is {}", text::count(LONGEST_TEXT as u64, "character")),
            ),
            ("string", ..) => return Some(text.into()),
            ("boolean", _, "true" | "yes" | "on") => return Some(true.into()),
            ("boolean", _, "false" | "no" | "off") => return Some(false.into()),
            ("boolean", ..) => ("is neither true nor false", "write `true` or `false`".into()),
            ("number", Some(number), _) => return Some(number.into()),
            ("number", ..) => {
                ("is not a number", "write digits, such as `12.5`, without a unit".into())
            }
            (_, Some(number), _) if number.fract() == 0.0 => {
                let [least, most] = ["minimum", "maximum"]
                    .map(|bound| part(schema, bound).as_f64().unwrap_or_default());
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

    /// Reports a value of the wrong shape.
    fn mismatch(&mut self, node: &Node, schema: &Value, path: &Path) -> Option<Value> {
        if let ("string", Node::Map(entries)) = (kind(schema), node)
            && let [(key, Node::Scalar(value))] = &entries[..]
            && schema.get("enum").is_none()
        {
            let (key, value) = (&key.text, &value.text);
            let message = format!("the space in `{key}: {value}` makes it a key and a value");
            let help = format!("write a tag as `{key}:{value}`, and put other text in quotes");
            self.problems.error(path.clone(), message, help);
            return Some(format!("{key}:{value}").into());
        }
        let name = path.name();
        let (message, help) = match (kind(schema), node) {
            ("string", Node::Map(_)) => {
                (format!("{name} must be text"), "put text that holds `{` or `: ` in quotes".into())
            }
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
        None
    }
}

/// Where a key belongs that is right in another place.
fn misplaced(name: &str, schema: &Value) -> Option<String> {
    let has = |key| schema["properties"].get(key).is_some();
    Some(match name {
        "role" | "companion" if has("extends") => {
            format!("write it as a tag, without a space: `tags: [{name}:…]`")
        }
        "hp" if has("extends") => "did you mean `maxHp`? An encounter's line can set `hp`".into(),
        "states" | "count" | "zone" | "hold" if has("extends") => {
            "set it on this entity's line under an encounter's `combatants`".into()
        }
        "vigor" | "instinct" | "will" if has("stats") => {
            format!("write it under `stats`: `stats: {{ {name}: … }}`")
        }
        _ => return None,
    })
}

/// The schema of the value under a key, if the key is allowed.
fn field<'s>(schema: &'s Value, key: &str) -> Option<&'s Value> {
    [part(part(schema, "properties"), key), part(schema, "additionalProperties")]
        .into_iter()
        .find(|field| field.is_object())
}

fn required(schema: &Value) -> impl Iterator<Item = &str> {
    part(schema, "required").as_array().into_iter().flatten().filter_map(Value::as_str)
}

/// A schema's type. An optional value has a second one, null.
fn kind(schema: &Value) -> &str {
    let kind = part(schema, "type");
    kind.get(0).unwrap_or(kind).as_str().unwrap_or_default()
}

/// Any value that deserializes as the schema's type.
fn stand_in(schema: &Value) -> Value {
    match kind(schema) {
        "object" => {
            required(schema).map(|name| (name, stand_in(&schema["properties"][name]))).collect()
        }
        "array" => json!([]),
        "string" => schema["enum"].get(0).cloned().unwrap_or(json!("")),
        _ => json!(0),
    }
}

/// The same as `schema[key]`. A schema has so few keys that a scan is far quicker than a hash.
fn part<'s>(schema: &'s Value, key: &str) -> &'s Value {
    let mut parts = schema.as_object().into_iter().flatten();
    parts.find(|(own, _)| *own == key).map_or(&Value::Null, |(_, part)| part)
}
