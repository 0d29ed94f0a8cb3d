//! Maps with fixed keys, each of which is a field of a struct.

use super::{Definitions, Form, FormReader, MapEntry};
use crate::pack::Severity;
use crate::pack::document::DocumentNode;
use crate::pack::place::{Cursor, Health, Site};
use crate::text;
use indexmap::IndexMap;
use serde_json::{Value, json};
use std::marker::PhantomData;

/// Top-level keys that start with this are the designer's own, such as a place for YAML anchors.
const FREE_KEY_PREFIX: &str = "x-";

/// Declares a struct that is read from a map. Each field has a doc comment, which editors show,
/// and after its type the [`Form`] that reads it. Its key is its name in camel case.
///
/// A last line `..field: Other` adds the keys of another record, which is there if any is written.
/// `advice` lists keys that belong somewhere else, each with the remedy.
macro_rules! record {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[doc = $doc:literal])+ pub $field:ident: $type:ty = $form:expr,)+
            $(..$part:ident: $other:ty)?
        }
        $(advice { $($misplaced:pat => $advice:expr,)+ })?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, serde::Serialize)]
        #[serde(rename_all = "camelCase")]
        pub struct $name {
            $(
                $(#[doc = $doc])+
                #[serde(skip_serializing_if = "crate::pack::form::Unset::is_unset")]
                pub $field: $type,
            )+
            $(#[serde(flatten)] pub $part: Option<Box<$other>>,)?
            #[serde(skip)]
            pub at: $crate::pack::place::Site,
        }

        const _: () = {
            use $crate::pack::form::{Definitions, RecordField, Form, Keys, FormReader, Record};
            use $crate::pack::place::{Cursor, Site};

            impl Record for $name {
                const NAME: &str = stringify!($name);

                fn fields() -> &'static Keys<Self> {
                    static FIELDS: std::sync::LazyLock<Keys<$name>> = std::sync::LazyLock::new(|| {
                        vec![$(RecordField::new(
                            stringify!($field),
                            concat!($($doc),+),
                            &$form,
                            |record: &mut $name, at: Cursor, reader: &mut FormReader| {
                                $form.read(at, reader).map(|value| record.$field = value.into())
                            },
                            |definitions: &mut Definitions| $form.schema(definitions),
                        )),+]
                    });
                    &FIELDS
                }

                fn site(&mut self) -> &mut Site {
                    &mut self.at
                }

                $(
                    fn other_keys() -> Vec<&'static str> {
                        <$other>::keys()
                    }

                    fn fill_other(&mut self, at: Cursor, entries: &[$crate::pack::form::MapEntry], reader: &mut FormReader) {
                        let keys = <$other>::fields();
                        let is_written = entries.iter().any(|entry| keys.iter().any(|field| field.key == entry.name));
                        self.$part = is_written.then(|| Box::new($crate::pack::form::fill(at, entries, reader)));
                    }

                    fn describe_other(definitions: &mut Definitions) -> Vec<(&'static str, serde_json::Value)> {
                        $crate::pack::form::describe::<$other>(definitions)
                    }
                )?

                $(fn advice(key: &str) -> Option<&'static str> {
                    match key {
                        $($misplaced => Some($advice),)+
                        _ => None,
                    }
                })?
            }
        };
    };
}
pub(crate) use record;

pub trait Record: Default + 'static {
    const NAME: &str;

    fn fields() -> &'static Keys<Self>;

    fn site(&mut self) -> &mut Site;

    fn keys() -> Vec<&'static str> {
        Self::fields().iter().map(|field| field.key.as_str()).chain(Self::other_keys()).collect()
    }

    fn other_keys() -> Vec<&'static str> {
        Vec::new()
    }

    fn fill_other(&mut self, _: Cursor, _: &[MapEntry], _: &mut FormReader) {}

    fn describe_other(_: &mut Definitions) -> Vec<(&'static str, Value)> {
        Vec::new()
    }

    fn advice(_key: &str) -> Option<&'static str> {
        None
    }
}

pub type Keys<R> = Vec<RecordField<R>>;

pub struct RecordField<R> {
    name: &'static str,
    pub key: String,
    description: &'static str,
    is_required: bool,
    may_be_blank: bool,
    read: fn(&mut R, Cursor, &mut FormReader) -> Option<()>,
    schema: fn(&mut Definitions) -> Value,
}

impl<R> RecordField<R> {
    pub fn new<F: Form>(
        name: &'static str,
        description: &'static str,
        _: &F,
        read: fn(&mut R, Cursor, &mut FormReader) -> Option<()>,
        schema: fn(&mut Definitions) -> Value,
    ) -> Self {
        let mut words = name.trim_start_matches("r#").split('_');
        let first = words.next().unwrap_or_default().to_owned();
        let key = words.fold(first, |key, word| key + &word[..1].to_uppercase() + &word[1..]);
        let (is_required, may_be_blank) = (F::IS_REQUIRED, F::MAY_BE_BLANK);
        Self { name, key, description: description.trim(), is_required, may_be_blank, read, schema }
    }
}

/// Makes a field one that must be written.
pub struct Required<F>(pub F);

impl<F: Form> Form for Required<F> {
    type Value = F::Value;
    const IS_REQUIRED: bool = true;

    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<F::Value> {
        self.0.read(at, reader)
    }

    fn schema(&self, definitions: &mut Definitions) -> Value {
        self.0.schema(definitions)
    }
}

/// The form of a record. Reading one always gives one, whose site says what is missing from it.
pub struct Nested<R>(PhantomData<R>);

impl<R> Nested<R> {
    pub const RECORD: Self = Self(PhantomData);
}

impl<R: Record> Form for Nested<R> {
    type Value = R;
    const MAY_BE_BLANK: bool = true;

    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<R> {
        let keys = R::keys();
        let Some(mut entries) = reader.entries(at, keys[0]) else {
            let mut record = R::default();
            *record.site() = Site { is_lost: true, ..reader.site(at) };
            return Some(record);
        };
        let errors = reader.problems.errors();
        let is_top = at.key.is_none();
        entries.retain(|entry| !(is_top && entry.name.starts_with(FREE_KEY_PREFIX)));
        let entries = reader.known_entries(entries, "key", &keys, |key| {
            let is_own = is_top && text::closest(key, keys.iter().copied()).is_none();
            R::advice(key).map(|advice| advice.replace("{key}", key)).or_else(|| {
                let known = is_own.then(|| text::suggest(key, keys.iter().copied()))?;
                Some(format!(
                    "{known}; a key of your own, such as a place for anchors, starts with `{FREE_KEY_PREFIX}`"
                ))
            })
        });
        let has_stray_key = reader.problems.errors() > errors;
        let mut record: R = fill(at, &entries, reader);
        record.site().has_stray_key = has_stray_key;
        Some(record)
    }

    fn schema(&self, definitions: &mut Definitions) -> Value {
        if definitions.open.contains(&R::NAME) || definitions.named.contains_key(R::NAME) {
            definitions.named.entry(R::NAME).or_insert(Value::Null);
            return json!({ "allOf": [{ "$ref": format!("#/definitions/{}", R::NAME) }] });
        }
        definitions.open.push(R::NAME);
        let properties: Value = describe::<R>(definitions).into_iter().collect();
        definitions.open.pop();
        let required = R::fields().iter().filter(|field| field.is_required);
        let required: Value = required.map(|field| field.key.as_str()).collect();
        let mut schema = json!({
            "type": "object",
            "properties": properties,
            "required": required,
            "additionalProperties": false,
        });
        if definitions.open.is_empty() {
            schema["patternProperties"] = json!({ format!("^{FREE_KEY_PREFIX}"): {} });
        }
        if let Some(definition) = definitions.named.get_mut(R::NAME) {
            definition.clone_from(&schema);
        }
        schema
    }
}

/// A record with those of the entries that are its own.
pub fn fill<R: Record>(at: Cursor, entries: &[MapEntry], reader: &mut FormReader) -> R {
    let (mut record, mut sites, was_partial) = (R::default(), Vec::new(), reader.is_partial);
    for field in R::fields() {
        match entries.iter().find(|entry| entry.name == field.key) {
            Some(entry) => {
                sites.push((field.name, entry.at, field.fill(&mut record, entry, reader)))
            }
            None if field.is_required => {
                let help = format!("add `{}:`. {}", field.key, field.description);
                reader.refuse::<()>(at, &format!("needs `{}`", field.key), help);
                sites.push((field.name, at, Health::Lost));
            }
            None => {}
        }
    }
    record.fill_other(at, entries, reader);
    reader.is_partial = was_partial;
    *record.site() = Site { fields: sites.as_slice().into(), ..reader.site(at) };
    record
}

/// Each key of a record, with its schema.
pub fn describe<R: Record>(definitions: &mut Definitions) -> Vec<(&'static str, Value)> {
    let own: Vec<_> = R::fields().iter().map(|field| field.describe(definitions)).collect();
    own.into_iter().chain(R::describe_other(definitions)).collect()
}

impl<R> RecordField<R> {
    fn fill(&self, record: &mut R, entry: &MapEntry, reader: &mut FormReader) -> Health {
        let is_blank = matches!(reader.tree().get(entry.at.node), DocumentNode::Empty);
        reader.is_partial = false;
        if entry.is_reported {
            Health::Lost
        } else if is_blank && self.may_be_blank {
            Health::Whole
        } else if (self.read)(record, entry.at, reader).is_none() {
            Health::Lost
        } else if reader.is_partial {
            Health::Partial
        } else {
            Health::Whole
        }
    }

    fn describe(&self, definitions: &mut Definitions) -> (&str, Value) {
        let mut schema = (self.schema)(definitions);
        schema["description"] = self.description.into();
        match schema.get_mut("type").filter(|_| self.may_be_blank) {
            Some(Value::Array(kinds)) => kinds.push("null".into()),
            Some(kind) => *kind = json!([kind, "null"]),
            None => {}
        }
        (&self.key, schema)
    }
}

impl FormReader<'_> {
    fn site(&self, cursor: Cursor) -> Site {
        Site { document: Some(self.document.clone()), cursor, ..Site::default() }
    }

    /// Reports the keys that are not known. One that is a slip for a known key is read as that.
    pub(super) fn known_entries(
        &mut self,
        mut entries: Vec<MapEntry>,
        noun: &str,
        known: &[&str],
        advice: impl Fn(&str) -> Option<String>,
    ) -> Vec<MapEntry> {
        if entries.iter().all(|entry| known.contains(&&*entry.name)) {
            return entries;
        }
        let mut unused = known.to_vec();
        unused.retain(|key| entries.iter().all(|entry| entry.name != *key));
        entries.retain_mut(|entry| {
            if known.contains(&&*entry.name) {
                return true;
            }
            let meant = if let Some(key) = self.unspaced(entry, |key| unused.contains(&key)) {
                let meant = unused.iter().copied().find(|&unused| unused == key);
                entry.is_reported = true;
                meant
            } else if self.problems.hidden(Severity::Error) > 0 {
                self.problems.error(self.place(entry.at), "", "");
                None
            } else {
                let (name, advice) = (&entry.name, advice(&entry.name));
                let meant =
                    text::closest(name, unused.iter().copied()).filter(|_| advice.is_none());
                let is_bare = matches!(self.tree().get(entry.at.node), DocumentNode::Empty);
                let mut help = advice.unwrap_or_else(|| text::suggest(name, known.iter().copied()));
                if is_bare && meant.is_none() {
                    help += "; if it belongs to the text before the comma, put that in quotes";
                }
                self.problems.error(
                    self.place(entry.at).key(),
                    format!("unknown {noun} `{name}`"),
                    help,
                );
                meant
            };
            unused.retain(|&key| Some(key) != meant);
            meant.map(|meant| entry.name = meant.into()).is_some()
        });
        entries
    }
}

/// Whether a field is as if it had not been written, and is left out when its record is.
pub trait Unset {
    fn is_unset(&self) -> bool {
        false
    }
}

impl Unset for String {
    fn is_unset(&self) -> bool {
        self.is_empty()
    }
}

impl Unset for i32 {}

impl<T> Unset for Option<T> {
    fn is_unset(&self) -> bool {
        self.is_none()
    }
}

impl<T> Unset for Vec<T> {
    fn is_unset(&self) -> bool {
        self.is_empty()
    }
}

impl<T> Unset for IndexMap<String, T> {
    fn is_unset(&self) -> bool {
        self.is_empty()
    }
}
