//! `ID.KEY`: a plain number that occurs once in an ability or a status.
//!
//! Such a number is changed in a copy of the record as it is written, which is then read and
//! compiled again. So a setting does just what the edit would.

use super::apply::changed;
use super::{Field, Knob};
use crate::pack::document::Document;
use crate::pack::form::{Form, FormReader, Nested};
use crate::pack::format::{AbilityFile, MOST_STACKS, PackFile, StatusFile, WORD_KEYS};
use crate::pack::place::{Cursor, Site};
use crate::pack::problem::Problems;
use crate::pack::{Pack, PackError};
use crate::{model::limits, text};
use indexmap::IndexSet;
use serde_json::{Value, json};
use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// An ability or a status, by its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ContentRecord {
    Ability(usize),
    Status(usize),
}

/// One number of a record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ContentField {
    pub record: ContentRecord,
    /// Its position among the record's values.
    position: usize,
    least: i32,
    most: i32,
}

/// A value of a record, and the keys and positions that lead to it.
struct Leaf {
    path: Vec<String>,
    number: Option<i32>,
}

impl Leaf {
    fn key(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    fn parent(&self) -> &str {
        self.path.iter().nth_back(1).map_or("", String::as_str)
    }

    fn range(&self) -> RangeInclusive<i32> {
        match (self.parent(), self.key()) {
            ("stats" | "resist" | "modifiers" | "add", _) => limits::BONUS,
            ("cost", _) => limits::RESOURCE,
            (_, "chance") => 0..=100,
            (_, "uses" | "duration" | "limit") => 1..=*limits::TICKS.end(),
            (_, "stacks" | "maxStacks" | "times") => 1..=MOST_STACKS,
            (_, "hitBonus" | "threat" | "worth") => limits::BONUS,
            _ => 0..=*limits::HP.end(),
        }
    }
}

impl ContentRecord {
    fn written(self, file: &PackFile) -> Value {
        match self {
            Self::Ability(index) => json!(file.abilities[index]),
            Self::Status(index) => json!(file.statuses[index]),
        }
    }

    pub(super) fn id(self, file: &PackFile) -> &str {
        match self {
            Self::Ability(index) => &file.abilities[index].id,
            Self::Status(index) => &file.statuses[index].id,
        }
    }

    pub(super) fn site(self, file: &PackFile) -> &Site {
        match self {
            Self::Ability(index) => &file.abilities[index].at,
            Self::Status(index) => &file.statuses[index].at,
        }
    }

    fn leaves(self, file: &PackFile) -> Vec<Leaf> {
        fn walk(value: &Value, path: &mut Vec<String>, leaves: &mut Vec<Leaf>) {
            let parts: Vec<_> = match value {
                Value::Object(fields) => {
                    fields.iter().map(|(key, own)| (key.clone(), own)).collect()
                }
                Value::Array(items) => {
                    (0..).map(|index: u32| index.to_string()).zip(items).collect()
                }
                _ => {
                    let text = value.as_str().map_or(Cow::Owned(value.to_string()), Cow::Borrowed);
                    return leaves.push(Leaf { path: path.clone(), number: text.parse().ok() });
                }
            };
            for (key, part) in parts {
                if !WORD_KEYS.contains(&&*key) {
                    path.push(key);
                    walk(part, path, leaves);
                    path.pop();
                }
            }
        }
        let mut leaves = Vec::new();
        walk(&self.written(file), &mut Vec::new(), &mut leaves);
        leaves
    }

    /// Each key that names one plain number, with its field.
    pub(super) fn numbers(self, file: &PackFile) -> Vec<(String, ContentField)> {
        let leaves = self.leaves(file);
        let keys: IndexSet<_> = leaves.iter().map(Leaf::key).collect();
        let named = |key: &str| Some((key.to_owned(), self.number(&leaves, key).ok()?));
        keys.into_iter().filter_map(named).collect()
    }

    /// A key of the record itself wins over the same key further in. `cost` means its only cost.
    fn number(self, leaves: &[Leaf], key: &str) -> Result<ContentField, Option<&'static str>> {
        let is_meant = |leaf: &Leaf| leaf.key() == key || (key == "cost" && leaf.parent() == key);
        let mut found: Vec<_> =
            leaves.iter().enumerate().filter(|(_, leaf)| is_meant(leaf)).collect();
        if found.iter().any(|(_, leaf)| leaf.path.len() == 1) {
            found.retain(|(_, leaf)| leaf.path.len() == 1);
        }
        match found[..] {
            [] => Err(None),
            [(position, leaf)] if leaf.number.is_some() => {
                let (least, most) = leaf.range().into_inner();
                Ok(ContentField { record: self, position, least, most })
            }
            [_] => Err(Some("is not a plain number")),
            _ => Err(Some("occurs more than once")),
        }
    }
}

impl ContentField {
    pub fn range(self) -> RangeInclusive<i32> {
        self.least..=self.most
    }

    fn leaf(self, file: &PackFile) -> Leaf {
        self.record.leaves(file).swap_remove(self.position)
    }

    pub(super) fn path(self, file: &PackFile) -> Vec<String> {
        self.leaf(file).path
    }

    pub(super) fn get(self, file: &PackFile) -> i32 {
        self.leaf(file).number.unwrap_or_default()
    }

    fn set(self, file: &mut PackFile, number: i32) -> Result<(), PackError> {
        let mut written = self.record.written(file);
        let value =
            self.path(file).iter().fold(&mut written, |value, step| match step.parse::<usize>() {
                Ok(index) if value.is_array() => &mut value[index],
                _ => &mut value[step],
            });
        *value = number.into();
        let document = Arc::new(Document::from_json(self.record.id(file), &written));
        let (mut problems, top) = (Problems::default(), Cursor::default());
        let reader = &mut FormReader::new(&document, &mut problems);
        match self.record {
            ContentRecord::Ability(index) => (Nested::<AbilityFile>::RECORD.read(top, reader))
                .map(|record| file.abilities[index] = record),
            ContentRecord::Status(index) => (Nested::<StatusFile>::RECORD.read(top, reader))
                .map(|record| file.statuses[index] = record),
        };
        if problems.errors() > 0 { Err(problems.into()) } else { Ok(()) }
    }
}

impl Pack {
    /// `None` if no ability or status has the knob's id.
    pub(super) fn content_field(&self, knob: &Knob) -> Option<Result<Field, PackError>> {
        let (Knob { owner, key }, content) = (knob, &self.rules.content);
        let ability = content.ability_named(owner).map(|id| ContentRecord::Ability(id.index()));
        let status = content.status_named(owner).map(|id| ContentRecord::Status(id.index()));
        let records = || ability.into_iter().chain(status);
        let found = records().map(|record| record.number(&record.leaves(&self.file), key));
        let help = "write `params.NAME` there, and set that";
        Some(match found.min_by_key(|found| (found.is_err(), *found == Err(None)))? {
            Ok(field) => Ok(Field::Content(field)),
            Err(Some(complaint)) => {
                Err(PackError::plain(format!("in `{owner}`, `{key}` {complaint}"), help))
            }
            Err(None) => {
                let numbers: Vec<_> =
                    records().flat_map(|record| record.numbers(&self.file)).collect();
                let help = text::suggest(key, numbers.iter().map(|(key, _)| key.as_str()));
                Err(PackError::plain(format!("`{owner}` has no number `{key}`"), help))
            }
        })
    }

    /// The file as the settings of abilities and statuses leave it.
    pub(in crate::pack) fn file_as_set(&self) -> Result<Cow<'_, PackFile>, PackError> {
        let mut file = Cow::Borrowed(&*self.file);
        for setting in &self.settings {
            if let Field::Content(field) = self.field(&setting.knob)? {
                let number = changed(setting, field.get(&file), &field.range())?;
                field.set(file.to_mut(), number)?;
            }
        }
        Ok(file)
    }
}
