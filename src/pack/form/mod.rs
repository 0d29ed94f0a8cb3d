//! The forms that a value can take in a pack: text, a number in a range, a list of records…
//!
//! A form both reads a node and describes itself to editors, so the loader and the schema agree.
//! Serde would stop at the first fault. Here a faulty value is reported and left out, and its
//! record remembers that, so that one pass finds them all.

mod collection;
mod record;
mod scalar;
#[cfg(test)]
mod tests;

pub use collection::{Either, List, MapOf, OneOrMap};
pub(crate) use record::record;
pub use record::{Keys, Nested, Record, RecordField, Required, Unset};
pub use scalar::{Bounds, Flag, Prose, Suggested, Text, WholeNumber, Word, any_case};

use super::Severity;
use super::document::{Document, DocumentNode, NodeId, Tree};
use super::place::{Cursor, Place, Site};
use super::problem::Problems;
use crate::model::limits;
use crate::text::{self, printable};
use serde_json::{Map, Value};
use std::collections::HashSet;
use std::sync::Arc;

/// The most characters in a key or a text other than a description. Names are copied often.
const LONGEST_TEXT: usize = limits::EXPRESSION_CHARS;

pub trait Form {
    type Value;
    /// Whether a record must have it.
    const IS_REQUIRED: bool = false;
    /// Whether its key with nothing after it is as good as no key. `tags:` is; `maxHp:` is a slip.
    const MAY_BE_BLANK: bool = false;

    /// The value, or `None` once the reason has been reported.
    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<Self::Value>;

    /// A JSON Schema for all that `read` accepts.
    fn schema(&self, definitions: &mut Definitions) -> Value;
}

/// The records that hold themselves, which a schema has to name.
#[derive(Default)]
pub struct Definitions {
    pub named: Map<String, Value>,
    open: Vec<&'static str>,
}

pub struct FormReader<'a> {
    document: &'a Arc<Document>,
    pub problems: &'a mut Problems,
    /// Whether an entry has been left out of the field that is being read.
    is_partial: bool,
}

/// A key as plain text, and its value.
pub struct MapEntry {
    pub name: String,
    pub at: Cursor,
    /// Whether its value is known to be faulty, and has had its error.
    is_reported: bool,
}

impl<'a> FormReader<'a> {
    pub fn new(document: &'a Arc<Document>, problems: &'a mut Problems) -> Self {
        Self { document, problems, is_partial: false }
    }

    pub fn tree(&self) -> &'a Tree {
        &self.document.tree
    }

    pub fn place(&self, at: Cursor) -> Place {
        Place::new(self.document, at)
    }

    /// What a message calls a node.
    fn name(&self, at: Cursor) -> String {
        match at.key.map(|key| self.tree().text(key)) {
            Some(key) if at.is_item => format!("an item of `{key}`"),
            Some(key) => format!("`{key}`"),
            None => "a pack".into(),
        }
    }

    /// Reports that a value "is too long", or the like.
    pub fn refuse<T>(&mut self, at: Cursor, complaint: &str, help: impl Into<String>) -> Option<T> {
        self.problems.error(self.place(at), format!("{} {complaint}", self.name(at)), help);
        None
    }

    fn scalar(&mut self, at: Cursor) -> Option<String> {
        match self.tree().get(at.node) {
            DocumentNode::Scalar(text) => Some(printable(text).trim().into()),
            DocumentNode::Empty => self.refuse(at, "has no value", "write one, or remove the key"),
            _ => self.refuse(
                at,
                "must be a single value",
                "remove the brackets, or put the text in quotes",
            ),
        }
    }

    /// The entries of a map, less those whose keys are faulty. `example` is a key that it may have.
    pub fn entries(&mut self, at: Cursor, example: &str) -> Option<Vec<MapEntry>> {
        let DocumentNode::Map(written) = self.tree().get(at.node) else {
            let help = format!("write `{{ {example}: … }}`, with a space after the colon");
            return self.refuse(at, "must hold keys and values", help);
        };
        let (mut entries, mut seen) = (Vec::with_capacity(written.len()), HashSet::new());
        let mut rest = written;
        while let [entry, after @ ..] = rest {
            let (name, at) = (printable(self.tree().text(entry[0])), Cursor::entry(*entry));
            rest = &after[self.split_pieces(at, after)..];
            if name.chars().count() > LONGEST_TEXT {
                self.problems.error(self.place(at).key(), "this key is too long", "shorten it");
            } else if seen.insert(name.clone()) {
                entries.push(MapEntry { name, at, is_reported: rest.len() < after.len() });
            } else {
                let message = format!("duplicate key `{name}`");
                self.problems.error(self.place(at).key(), message, "keep one of the two");
            }
        }
        Some(entries)
    }

    /// Between `{ }` a comma ends a value, and what is left of `1,000` or `max(1, x)` reads as
    /// keys without values. Reports that, and returns how many they are.
    fn split_pieces(&mut self, at: Cursor, after: &[[NodeId; 2]]) -> usize {
        let tree = self.tree();
        let (value, mut joined, mut pieces) = (tree.text(at.node), None::<String>, 0);
        let is_open = |text: &str| text.matches('(').count() > text.matches(')').count();
        let is_digit = |c: char| c.is_ascii_digit();
        for &[key, _] in
            after.iter().take_while(|entry| matches!(tree.get(entry[1]), DocumentNode::Empty))
        {
            let (so_far, piece) = (joined.as_deref().unwrap_or(value), tree.text(key));
            let is_number = so_far.ends_with(is_digit) && piece.starts_with(is_digit);
            if !(is_number || is_open(so_far)) || so_far.len() > LONGEST_TEXT {
                break;
            }
            let gap = if is_open(so_far) { " " } else { "" };
            (joined, pieces) = (Some(format!("{so_far},{gap}{piece}")), pieces + 1);
        }
        if let Some(joined) = joined {
            let help = match is_open(value) {
                true => format!("put it in quotes: `'{joined}'`"),
                false => scalar::digits_only(&joined),
            };
            self.refuse::<()>(at, "is cut short at its comma", help);
        }
        pieces
    }

    /// Reports a key such as `zone:wharf`, and returns the part before its colon.
    fn unspaced<'e>(
        &mut self,
        entry: &'e MapEntry,
        is_key: &dyn Fn(&str) -> bool,
    ) -> Option<&'e str> {
        let (name, value) = entry.name.split_once(':')?;
        let is_bare = matches!(self.tree().get(entry.at.node), DocumentNode::Empty);
        (is_bare && (is_key(name) || value.parse::<f64>().is_ok())).then(|| {
            let message = format!("`{}` needs a space after its colon", entry.name);
            self.problems.error(
                self.place(entry.at).key(),
                message,
                format!("write `{name}: {value}`"),
            );
            name
        })
    }

    /// Reads an entry of a table. One that cannot be read leaves the table partial.
    pub fn entry<F: Form>(&mut self, entry: &MapEntry, form: &F) -> Option<F::Value> {
        let is_sound = !entry.is_reported && self.unspaced(entry, &|_| false).is_none();
        let value = is_sound.then(|| form.read(entry.at, self)).flatten();
        self.is_partial |= value.is_none();
        value
    }

    fn site(&self, cursor: Cursor) -> Site {
        Site { document: Some(self.document.clone()), cursor, ..Site::default() }
    }

    /// Reports the keys that are not known. One that is a slip for a known key is read as that.
    fn known_entries(
        &mut self,
        mut entries: Vec<MapEntry>,
        noun: &str,
        known: &[&str],
        advice: &dyn Fn(&str) -> Option<String>,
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
            let meant = if let Some(key) = self.unspaced(entry, &|key| unused.contains(&key)) {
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
