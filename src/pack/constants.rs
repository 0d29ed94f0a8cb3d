//! The key `rules`: numbers of the rules, by their dotted names or nested by the parts of those.

use super::Severity;
use super::document::DocumentNode;
use super::form::{Definitions, Form, FormReader, WholeNumber};
use super::place::{Cursor, Place};
use super::problem::Problems;
use crate::model::{Constant, Constants};
use crate::text;
use indexmap::{IndexMap, IndexSet};
use serde_json::{Map, Value, json};

pub struct Numbers;

type Written = IndexMap<Constant, (Option<i32>, Place)>;

impl Form for Numbers {
    type Value = IndexMap<String, i32>;
    const MAY_BE_BLANK: bool = true;

    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<Self::Value> {
        let mut written = Written::new();
        read_group("", at, &Vec::from_iter(Constant::all()), &mut written, reader);
        let values =
            written.iter().filter_map(|(own, (value, _))| Some((own.name().into(), (*value)?)));
        let values = values.collect();
        check_clamps(&resolve(&values), &written, reader.problems);
        Some(values)
    }

    fn schema(&self, definitions: &mut Definitions) -> Value {
        group_schema("", &Vec::from_iter(Constant::all()), definitions)
    }
}

pub fn resolve(written: &IndexMap<String, i32>) -> Constants {
    let mut constants = Constants::default();
    for (name, &value) in written {
        if let Some(constant) = Constant::named(name) {
            constants[constant] = value;
        }
    }
    constants
}

/// The keys that can stand in a group: its numbers, and the groups in it at any depth.
fn keys(prefix: &str, all: &[Constant]) -> IndexSet<&'static str> {
    let names = all.iter().filter_map(|constant| constant.name().strip_prefix(prefix));
    names
        .flat_map(|name| name.match_indices('.').map(|(dot, _)| &name[..dot]).chain([name]))
        .collect()
}

/// `prefix` is empty, or ends in a dot.
fn read_group(
    prefix: &str,
    at: Cursor,
    all: &[Constant],
    written: &mut Written,
    reader: &mut FormReader,
) {
    let keys = keys(prefix, all);
    let nearest = keys.iter().copied().filter(|key| !key.contains('.'));
    for entry in reader.entries(at, nearest.clone().next().unwrap_or_default()).unwrap_or_default()
    {
        let (name, place) = (format!("{prefix}{}", entry.name), reader.place(entry.at));
        if let Some(constant) = Constant::named(&name) {
            let value = reader.entry(&entry, &WholeNumber(constant.range()));
            if written.insert(constant, (value, place.clone())).is_some() {
                reader.problems.error(
                    place.key(),
                    format!("duplicate rule `{name}`"),
                    "keep one of the two",
                );
            }
        } else if !keys.contains(&*entry.name) {
            reader.problems.add(
                Severity::Error,
                place.key(),
                format!("unknown rule `{name}`"),
                || {
                    let likely = text::closest(&entry.name, keys.iter().copied());
                    let help = text::suggest(
                        &entry.name,
                        likely.map_or(nearest.clone().collect(), |key| vec![key]),
                    );
                    format!("{help} (`shieldwall rules` lists them all)")
                },
            );
        } else if !matches!(reader.tree().get(entry.at.node), DocumentNode::Empty) {
            read_group(&format!("{name}."), entry.at, all, written, reader);
        }
    }
}

fn check_clamps(constants: &Constants, written: &Written, problems: &mut Problems) {
    for clamp in constants.upside_down() {
        let ends: Vec<_> =
            [clamp.low, clamp.high].iter().filter_map(|end| written.get(end)).collect();
        if let Some((_, place)) =
            ends.first().filter(|_| ends.iter().all(|(value, _)| value.is_some()))
        {
            problems.error(
                place.clone(),
                clamp.to_string(),
                "lower the first, or raise the second",
            );
        }
    }
}

/// An editor offers the nested form, and lets the dotted one pass.
fn group_schema(prefix: &str, all: &[Constant], definitions: &mut Definitions) -> Value {
    let (mut properties, mut dotted) = (Map::new(), Map::new());
    for key in keys(prefix, all) {
        let name = format!("{prefix}{key}");
        let (mut schema, description) = match Constant::named(&name) {
            Some(number) => (
                WholeNumber(number.range()).schema(definitions),
                format!("{}. The default is {}.", number.meaning(), number.default()),
            ),
            None if key.contains('.') => (json!({ "type": ["object", "null"] }), String::new()),
            None => (
                group_schema(&format!("{name}."), all, definitions),
                format!("The numbers whose names start with `{name}`."),
            ),
        };
        if key.contains('.') {
            dotted.insert(format!("^{}$", key.replace('.', "\\.")), schema);
        } else {
            schema["description"] = description.into();
            properties.insert(key.into(), schema);
        }
    }
    let kind = if prefix.is_empty() { json!("object") } else { json!(["object", "null"]) };
    json!({ "type": kind, "properties": properties, "patternProperties": dotted, "additionalProperties": false })
}
