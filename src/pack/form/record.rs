//! Maps with fixed keys, each of which is a field of a struct.

use super::{Definitions, Form, FormReader, MapEntry};

use crate::pack::document::DocumentNode;
use crate::pack::place::{Cursor, Health, Site};
use crate::text;
use indexmap::IndexMap;
use indicatif::HumanCount;
use serde_json::{Value, json};
use std::marker::PhantomData;

/// Top-level keys that start with this are the designer's own, such as a place for YAML anchors.
const FREE_KEY_PREFIX: &str = "x-";
/// Of one kind in a pack. It is more than one file can hold, and bounds what many can.
const MOST_RECORDS: usize = 350_000;

/// Declares a struct that is read from a map. Each field has a doc comment, which editors show,
/// and after its type the [`Form`] that reads it. Its key is its name in camel case.
///
/// A last line `..field: Other` adds the keys of another record, which is there if any is written.
/// `advice` lists keys that belong somewhere else, each with the remedy, and `most` limits how many
/// a pack may have.
///
/// It makes only a table of [`Keys`] and a setter. The code that walks them is compiled once.
macro_rules! record {
    (
        $(#[$meta:meta])*
        pub struct $name:ident {
            $($(#[doc = $doc:literal])+ pub $field:ident: $type:ty = $form:expr,)+
            $(..$part:ident: $other:ty)?
        }
        $(advice { $($misplaced:pat => $advice:expr,)+ })?
        $(most { $most:expr, $plural:literal })?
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
            use $crate::pack::form::{Form, FormReader, Keys, Record, RecordField};
            use $crate::pack::place::{Cursor, Site};

            impl Record for $name {
                fn keys() -> &'static Keys {
                    static KEYS: std::sync::LazyLock<Keys> = std::sync::LazyLock::new(|| {
                        let fields = vec![$(
                            RecordField::new(stringify!($field), concat!($($doc),+), $form)
                        ),+];
                        Keys {
                            $(other: Some(<$other>::keys()),)?
                            $(advice: |key| match key {
                                $($misplaced => Some($advice),)+
                                _ => None,
                            },)?
                            $(most: ($most, $plural),)?
                            ..Keys::new(stringify!($name), fields)
                        }
                    });
                    &KEYS
                }

                fn read_field(&mut self, name: &str, at: Cursor, reader: &mut FormReader) -> Option<()> {
                    match name {
                        $(stringify!($field) => self.$field = $form.read(at, reader)?.into(),)+
                        _ => {}
                    }
                    Some(())
                }

                fn site(&mut self) -> &mut Site {
                    &mut self.at
                }

                $(fn other(&mut self) -> Option<&mut dyn Record> {
                    Some(&mut **self.$part.get_or_insert_default())
                })?
            }
        };
    };
}
pub(crate) use record;

pub trait Record {
    fn keys() -> &'static Keys
    where
        Self: Sized;

    /// Returns `None` once the reason has been reported.
    fn read_field(&mut self, name: &str, at: Cursor, reader: &mut FormReader) -> Option<()>;

    fn site(&mut self) -> &mut Site;

    /// The record whose keys it adds to its own, which is made if need be.
    fn other(&mut self) -> Option<&mut dyn Record> {
        None
    }
}

/// What can be written in one kind of record.
pub struct Keys {
    pub name: &'static str,
    pub fields: Vec<RecordField>,
    pub other: Option<&'static Keys>,
    pub advice: fn(&str) -> Option<&'static str>,
    /// How many a pack may have, and what they are called.
    pub most: (usize, &'static str),
}

pub struct RecordField {
    name: &'static str,
    key: String,
    description: &'static str,
    is_required: bool,
    may_be_blank: bool,
    describe: Box<dyn Fn(&mut Definitions) -> Value + Send + Sync>,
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

impl<R: Record + Default> Form for Nested<R> {
    type Value = R;
    const MAY_BE_BLANK: bool = true;

    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<R> {
        let mut record = R::default();
        R::keys().read(&mut record, at, reader).map(|()| record)
    }

    fn schema(&self, definitions: &mut Definitions) -> Value {
        R::keys().schema(definitions)
    }
}

impl Keys {
    pub fn new(name: &'static str, fields: Vec<RecordField>) -> Self {
        Self { name, fields, other: None, advice: |_| None, most: (MOST_RECORDS, "of these") }
    }

    fn all(&self) -> impl Iterator<Item = &RecordField> {
        self.fields.iter().chain(self.other.into_iter().flat_map(|other| &other.fields))
    }

    pub fn names(&self) -> Vec<&str> {
        self.all().map(|field| field.key.as_str()).collect()
    }

    fn read(&self, record: &mut dyn Record, at: Cursor, reader: &mut FormReader) -> Option<()> {
        self.count(at, reader)?;
        let keys = self.names();
        let Some(mut entries) = reader.entries(at, keys[0]) else {
            *record.site() = Site { is_lost: true, ..reader.site(at) };
            return Some(());
        };
        let errors = reader.problems.errors();
        let is_top = at.key.is_none();
        entries.retain(|entry| !(is_top && entry.name.starts_with(FREE_KEY_PREFIX)));
        let entries = reader.known_entries(entries, "key", &keys, &|key| {
            let is_own = is_top && text::closest(key, keys.iter().copied()).is_none();
            (self.advice)(key).map(|advice| advice.replace("{key}", key)).or_else(|| {
let known = is_own.then(|| text::suggest(key, keys.iter().copied()))?;
Some(format!(
"{known}; a key of your own, such as a place for anchors, starts with `{FREE_KEY_PREFIX}`"
))
})
        });
        let has_stray_key = reader.problems.errors() > errors;
        self.fill(record, at, &entries, reader);
        record.site().has_stray_key = has_stray_key;
        Some(())
    }

    /// Refuses the first record past the limit, and passes over the rest. A replay's pack has none.
    fn count(&self, at: Cursor, reader: &mut FormReader) -> Option<()> {
        let (count, (most, plural)) =
            (reader.problems.records.entry(self.name).or_default(), self.most);
        *count += usize::from(reader.document.text.is_some());
        let count = *count;
        if count == most + 1 {
            let help = format!(
                "the limit is {} in a pack, with its aliases expanded",
                HumanCount(most as u64)
            );
            reader.problems.error(reader.place(at), format!("too many {plural}"), help);
        }
        (count <= most).then_some(())
    }

    /// Gives a record those of the entries that are its own.
    fn fill(
        &self,
        record: &mut dyn Record,
        at: Cursor,
        entries: &[MapEntry],
        reader: &mut FormReader,
    ) {
        let (mut sites, was_partial) = (Vec::new(), reader.is_partial);
        let entry_of = |field: &RecordField| entries.iter().find(|entry| entry.name == field.key);
        for field in &self.fields {
            match entry_of(field) {
                Some(entry) => {
                    sites.push((field.name, entry.at, field.fill(record, entry, reader)))
                }
                None if field.is_required => {
                    let help = format!("add `{}:`. {}", field.key, field.description);
                    reader.refuse::<()>(at, &format!("needs `{}`", field.key), help);
                    sites.push((field.name, at, Health::Lost));
                }
                None => {}
            }
        }
        if let Some(keys) = self.other
            && keys.fields.iter().any(|field| entry_of(field).is_some())
            && let Some(other) = record.other()
        {
            keys.fill(other, at, entries, reader);
        }
        reader.is_partial = was_partial;
        *record.site() = Site { fields: sites.as_slice().into(), ..reader.site(at) };
    }

    fn schema(&self, definitions: &mut Definitions) -> Value {
        if definitions.open.contains(&self.name) || definitions.named.contains_key(self.name) {
            definitions.named.entry(self.name).or_insert(Value::Null);
            return json!({ "allOf": [{ "$ref": format!("#/definitions/{}", self.name) }] });
        }
        definitions.open.push(self.name);
        let properties: Value =
            self.all().map(|field| (&field.key, field.schema(definitions))).collect();
        definitions.open.pop();
        let required = self.fields.iter().filter(|field| field.is_required);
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
        if let Some(definition) = definitions.named.get_mut(self.name) {
            definition.clone_from(&schema);
        }
        schema
    }
}

impl RecordField {
    pub fn new<F: Form + Send + Sync + 'static>(
        name: &'static str,
        description: &'static str,
        form: F,
    ) -> Self {
        Self {
            name,
            key: camel_case(name),
            description: description.trim(),
            is_required: F::IS_REQUIRED,
            may_be_blank: F::MAY_BE_BLANK,
            describe: Box::new(move |definitions| form.schema(definitions)),
        }
    }

    fn fill(&self, record: &mut dyn Record, entry: &MapEntry, reader: &mut FormReader) -> Health {
        let is_blank = matches!(reader.tree().get(entry.at.node), DocumentNode::Empty);
        reader.is_partial = false;
        if entry.is_reported {
            Health::Lost
        } else if is_blank && self.may_be_blank {
            Health::Whole
        } else if record.read_field(self.name, entry.at, reader).is_none() {
            Health::Lost
        } else if reader.is_partial {
            Health::Partial
        } else {
            Health::Whole
        }
    }

    fn schema(&self, definitions: &mut Definitions) -> Value {
        let mut schema = (self.describe)(definitions);
        schema["description"] = self.description.into();
        match schema.get_mut("type").filter(|_| self.may_be_blank) {
            Some(Value::Array(kinds)) => kinds.push("null".into()),
            Some(kind) => *kind = json!([kind, "null"]),
            None => {}
        }
        schema
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.trim_start_matches("r#").split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |key, word| key + &text::capitalized(word))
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
