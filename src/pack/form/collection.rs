//! Lists, tables, and values that can be written in two ways.

use super::{Definitions, Form, FormReader};
use crate::pack::Severity;
use crate::pack::document::DocumentNode;
use crate::pack::place::Cursor;
use crate::text;
use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value, json};
use std::ops::RangeInclusive;

/// A list. If one item cannot be read then neither can the list, so that items keep their places.
pub struct List<F> {
    item: F,
    length: RangeInclusive<usize>,
    takes_one: bool,
}

impl<F> List<F> {
    pub fn of(item: F) -> Self {
        Self { item, length: 0..=usize::MAX, takes_one: false }
    }

    pub fn length(self, length: RangeInclusive<usize>) -> Self {
        Self { length, ..self }
    }

    /// Lets a single item stand for a list of one.
    pub fn or_one(self) -> Self {
        Self { takes_one: true, ..self }
    }
}

impl<F: Form> Form for List<F> {
    type Value = Vec<F::Value>;
    const MAY_BE_BLANK: bool = true;

    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<Self::Value> {
        let items = match reader.tree().get(at.node) {
            DocumentNode::List(items) => items,
            DocumentNode::Empty => &[],
            _ if self.takes_one => return Some(vec![self.item.read(at, reader)?]),
            DocumentNode::Scalar(item) if !F::MAY_BE_BLANK => {
                return reader.refuse(at, "must be a list", format!("write `[{item}]`"));
            }
            _ => return reader.refuse(at, "must be a list", "start each item with `- `"),
        };
        if !self.length.contains(&items.len()) {
            let help = match items.len() {
                0 => "add one".into(),
                _ => format!("the limit is {}", self.length.end()),
            };
            return reader.refuse(
                at,
                &format!("has {}", text::count(items.len() as u64, "item")),
                help,
            );
        }
        let mut values = Some(Vec::new());
        for &item in items {
            // With more errors than can be shown, there is no need to keep anything.
            let is_wanted = reader.problems.hidden(Severity::Error) == 0;
            match (self.item.read(at.item(item), reader), &mut values) {
                (Some(value), Some(values)) if is_wanted => values.push(value),
                _ => values = None,
            }
        }
        values.as_mut()?.shrink_to_fit();
        values
    }

    fn schema(&self, definitions: &mut Definitions) -> Value {
        let (item, least, most) =
            (self.item.schema(definitions), *self.length.start(), *self.length.end());
        let mut list = json!({ "type": "array", "items": item, "minItems": least });
        if most < usize::MAX {
            list["maxItems"] = most.into();
        }
        if self.takes_one { json!({ "anyOf": [list, item] }) } else { list }
    }
}

/// A map whose values are all of one form.
pub struct MapOf<F> {
    value: F,
    /// Keys that an editor offers, each with its description.
    keys: fn() -> Vec<(String, String)>,
    /// What a key is called, if only those are allowed.
    noun: Option<&'static str>,
}

impl<F> MapOf<F> {
    /// With keys of the designer's own.
    pub fn of(value: F) -> Self {
        Self { value, keys: Vec::new, noun: None }
    }

    pub fn offering(self, keys: fn() -> Vec<(String, String)>) -> Self {
        Self { keys, ..self }
    }

    pub fn only(self, noun: &'static str, keys: fn() -> Vec<(String, String)>) -> Self {
        Self { keys, noun: Some(noun), ..self }
    }
}

impl<F: Form> Form for MapOf<F> {
    type Value = IndexMap<String, F::Value>;
    const MAY_BE_BLANK: bool = true;

    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<Self::Value> {
        let mut entries = reader.entries(at, "key")?;
        if let Some(noun) = self.noun {
            let keys = (self.keys)();
            let known: Vec<_> = keys.iter().map(|(key, _)| key.as_str()).collect();
            entries = reader.known_entries(entries, noun, &known, |_| None);
        }
        let mut table = IndexMap::with_capacity(entries.len());
        for entry in entries {
            table.extend(reader.entry(&entry, &self.value).map(|value| (entry.name, value)));
        }
        Some(table)
    }

    fn schema(&self, definitions: &mut Definitions) -> Value {
        let value = self.value.schema(definitions);
        let described = |(key, description): (String, String)| {
            let mut value = value.clone();
            value["description"] = description.into();
            (key, value)
        };
        let properties: Value = (self.keys)().into_iter().map(described).collect();
        let others = if self.noun.is_some() { false.into() } else { value };
        json!({ "type": "object", "properties": properties, "additionalProperties": others })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Either<A, B> {
    One(A),
    Map(B),
}

/// A word or a text in the first form, or a map in the second.
pub struct OneOrMap<A, B>(pub A, pub B);

impl<A: Form, B: Form> Form for OneOrMap<A, B> {
    type Value = Either<A::Value, B::Value>;

    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<Self::Value> {
        match reader.tree().get(at.node) {
            DocumentNode::Map(_) => self.1.read(at, reader).map(Either::Map),
            _ => self.0.read(at, reader).map(Either::One),
        }
    }

    fn schema(&self, definitions: &mut Definitions) -> Value {
        json!({ "anyOf": [self.0.schema(definitions), self.1.schema(definitions)] })
    }
}
