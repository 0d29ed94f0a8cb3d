//! Lists, tables, and values that can be written in two ways.

use super::{Definitions, Form, FormReader, MapEntry};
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
    size: ListSize,
}

/// The part of a list's form that is compiled once for all kinds of item.
struct ListSize {
    length: RangeInclusive<usize>,
    takes_one: bool,
}

impl<F> List<F> {
    pub fn of(item: F) -> Self {
        Self { item, size: ListSize { length: 0..=usize::MAX, takes_one: false } }
    }

    pub fn length(mut self, length: RangeInclusive<usize>) -> Self {
        self.size.length = length;
        self
    }

    /// Lets a single item stand for a list of one.
    pub fn or_one(mut self) -> Self {
        self.size.takes_one = true;
        self
    }
}

impl ListSize {
    fn items(&self, at: Cursor, holds_words: bool, reader: &mut FormReader) -> Option<Vec<Cursor>> {
        let items = match reader.tree().get(at.node) {
            DocumentNode::List(items) => items,
            DocumentNode::Empty => &[],
            _ if self.takes_one => return Some(vec![at]),
            DocumentNode::Scalar(item) if holds_words => {
                return reader.refuse(at, "must be a list", format!("write `[{item}]`"));
            }
            _ => return reader.refuse(at, "must be a list", "start each item with `- `"),
        };
        if self.length.contains(&items.len()) {
            return Some(items.iter().map(|&item| at.item(item)).collect());
        }
        let help = match items.len() {
            0 => "add one".into(),
            _ => format!("the limit is {}", self.length.end()),
        };
        reader.refuse(at, &format!("has {}", text::count(items.len() as u64, "item")), help)
    }

    fn schema(&self, item: Value) -> Value {
        let mut list = json!({ "type": "array", "items": item, "minItems": self.length.start() });
        if *self.length.end() < usize::MAX {
            list["maxItems"] = (*self.length.end()).into();
        }
        if self.takes_one { json!({ "anyOf": [list, item] }) } else { list }
    }
}

impl<F: Form> Form for List<F> {
    type Value = Vec<F::Value>;
    const MAY_BE_BLANK: bool = true;

    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<Self::Value> {
        let mut values = Some(Vec::new());
        for item in self.size.items(at, !F::MAY_BE_BLANK, reader)? {
            // With more errors than can be shown, there is no need to keep anything.
            let is_wanted = reader.problems.hidden(Severity::Error) == 0;
            match (self.item.read(item, reader), &mut values) {
                (Some(value), Some(values)) if is_wanted => values.push(value),
                _ => values = None,
            }
        }
        values.as_mut()?.shrink_to_fit();
        values
    }

    fn schema(&self, definitions: &mut Definitions) -> Value {
        self.size.schema(self.item.schema(definitions))
    }
}

/// A map whose values are all of one form.
pub struct MapOf<F> {
    value: F,
    keys: MapKeys,
}

struct MapKeys {
    /// Those that an editor offers, each with its description.
    offered: fn() -> Vec<(String, String)>,
    /// What a key is called, if only those are allowed.
    noun: Option<&'static str>,
}

impl<F> MapOf<F> {
    /// With keys of the designer's own.
    pub fn of(value: F) -> Self {
        Self { value, keys: MapKeys { offered: Vec::new, noun: None } }
    }

    pub fn offering(self, offered: fn() -> Vec<(String, String)>) -> Self {
        Self { keys: MapKeys { offered, noun: None }, ..self }
    }

    pub fn only(self, noun: &'static str, offered: fn() -> Vec<(String, String)>) -> Self {
        Self { keys: MapKeys { offered, noun: Some(noun) }, ..self }
    }
}

impl MapKeys {
    fn entries(&self, at: Cursor, reader: &mut FormReader) -> Option<Vec<MapEntry>> {
        let entries = reader.entries(at, "key")?;
        let Some(noun) = self.noun else { return Some(entries) };
        let keys = (self.offered)();
        let known: Vec<_> = keys.iter().map(|(key, _)| key.as_str()).collect();
        Some(reader.known_entries(entries, noun, &known, &|_| None))
    }

    fn schema(&self, value: Value) -> Value {
        let described = |(key, description): (String, String)| {
            let mut value = value.clone();
            value["description"] = description.into();
            (key, value)
        };
        let properties: Value = (self.offered)().into_iter().map(described).collect();
        let others = if self.noun.is_some() { false.into() } else { value };
        json!({ "type": "object", "properties": properties, "additionalProperties": others })
    }
}

impl<F: Form> Form for MapOf<F> {
    type Value = IndexMap<String, F::Value>;
    const MAY_BE_BLANK: bool = true;

    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<Self::Value> {
        let entries = self.keys.entries(at, reader)?;
        let mut table = IndexMap::with_capacity(entries.len());
        for entry in entries {
            table.extend(reader.entry(&entry, &self.value).map(|value| (entry.name, value)));
        }
        Some(table)
    }

    fn schema(&self, definitions: &mut Definitions) -> Value {
        self.keys.schema(self.value.schema(definitions))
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
