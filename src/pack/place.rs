//! Where something is written, and whether it could be read.
//!
//! Every record of a pack carries its own [`Site`], so a check can point at any field with
//! [`at!`], however deep the record lies and whichever file it came from.

use super::document::{Document, DocumentNode, NodeId};
use crate::text::printable;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// The [`Place`] of a record's field: `at!(entity.max_hp)`.
macro_rules! at {
    ($record:ident . $field:ident) => {{
        let _ = &$record.$field;
        $record.at.field(stringify!($field))
    }};
}
pub(super) use at;

/// How much of a value could be read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Health {
    #[default]
    Whole,
    /// Some of its entries are left out.
    Partial,
    /// It has been reported, and a default stands in for it.
    Lost,
}

/// A node, and the nearest key above it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    pub node: NodeId,
    pub key: Option<NodeId>,
    /// Whether a list lies between the two.
    pub is_item: bool,
}

impl Cursor {
    pub fn entry([key, node]: [NodeId; 2]) -> Self {
        Self { node, key: Some(key), is_item: false }
    }

    pub fn item(self, node: NodeId) -> Self {
        Self { node, is_item: true, ..self }
    }
}

/// Where a record and its fields were written. One that the program made has no document.
#[derive(Clone, Default)]
pub struct Site {
    pub document: Option<Arc<Document>>,
    pub cursor: Cursor,
    pub fields: Box<[(&'static str, Cursor, Health)]>,
    /// Whether it was no map at all, so that nothing is known of any field.
    pub is_lost: bool,
    pub has_stray_key: bool,
    /// The same record in the files that were joined ahead of this one.
    pub earlier: Box<[Site]>,
}

impl fmt::Debug for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cursor.node.fmt(f)
    }
}

impl Site {
    pub fn place(&self) -> Place {
        let health = if self.is_lost { Health::Lost } else { Health::Whole };
        Place { document: self.document.clone(), cursor: self.cursor, health, ..Place::default() }
    }

    /// A field that is not written has the place of its record.
    pub fn field(&self, name: &str) -> Place {
        let written = self.earlier.iter().chain([self]).filter_map(|site| {
            let lost = site.is_lost.then(|| site.place());
            let found = site.fields.iter().find(|(own, ..)| *own == name);
            found.map(|&(_, cursor, health)| Place { cursor, health, ..site.place() }).or(lost)
        });
        let joined = written.reduce(|mut first, later| {
            first.health =
                if first.is_whole() && later.is_whole() { Health::Whole } else { Health::Partial };
            first.elsewhere.push(later);
            first
        });
        joined.unwrap_or_else(|| self.place())
    }

    /// The names of the fields that are written.
    pub fn written(&self) -> impl Iterator<Item = &'static str> {
        self.earlier.iter().chain([self]).flat_map(|site| &site.fields).map(|field| field.0)
    }

    /// Whether all that is written in it could be read.
    pub fn is_whole(&self) -> bool {
        !self.is_lost
            && !self.has_stray_key
            && self.fields.iter().all(|field| field.2 == Health::Whole)
    }

    /// Takes in the same record from a later file.
    pub fn join(&mut self, later: Self) {
        let mut first = std::mem::replace(self, later);
        let earlier = std::mem::take(&mut first.earlier);
        self.earlier = earlier.into_iter().chain([first]).collect();
    }
}

#[derive(Clone, Debug)]
enum PathStep {
    Key(String),
    Index(usize),
}

#[derive(Clone, Debug, Default)]
enum Focus {
    #[default]
    Value,
    Key,
    /// A stretch of the value's text.
    Inside(Range<usize>),
    /// A point in a text that has no tree.
    Offset(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Place {
    pub document: Option<Arc<Document>>,
    cursor: Cursor,
    /// Followed only for a problem that is shown, as a map is searched key by key.
    steps: Vec<PathStep>,
    focus: Focus,
    pub health: Health,
    /// The same field in later files, where an entry of it may be.
    elsewhere: Vec<Place>,
}

impl Place {
    pub fn new(document: &Arc<Document>, cursor: Cursor) -> Self {
        Self { document: Some(document.clone()), cursor, ..Self::default() }
    }

    pub fn at_offset(document: &Arc<Document>, offset: usize) -> Self {
        Self { document: Some(document.clone()), focus: Focus::Offset(offset), ..Self::default() }
    }

    /// The value under a key of this map.
    pub fn entry(&self, key: &str) -> Self {
        self.then(PathStep::Key(key.into()))
    }

    pub fn item(&self, index: usize) -> Self {
        self.then(PathStep::Index(index))
    }

    fn then(&self, step: PathStep) -> Self {
        let mut place = self.clone();
        place.steps.push(step);
        place
    }

    /// The key before this value.
    pub fn key(self) -> Self {
        Self { focus: Focus::Key, ..self }
    }

    pub fn inside(&self, part: Range<usize>) -> Self {
        Self { focus: Focus::Inside(part), ..self.clone() }
    }

    /// Whether the value here is all that was written. A check that rests on one that is not
    /// would only report the same fault again.
    pub fn is_whole(&self) -> bool {
        self.health == Health::Whole
    }

    /// Whether a person wrote it in a file, where it can be mended.
    pub fn is_in_file(&self) -> bool {
        self.document.as_ref().is_some_and(|document| document.text.is_some())
    }

    /// This place in the first of the joined files that has the entry.
    pub fn settled(&self) -> Self {
        let moved = |file: &Self| Self {
            document: file.document.clone(),
            cursor: file.cursor,
            ..self.clone()
        };
        let has_entry = |place: &Self| {
            place
                .document
                .as_ref()
                .is_some_and(|document| place.find(document).node != place.cursor.node)
        };
        let mut places = [self].into_iter().chain(&self.elsewhere).map(moved);
        places.find(has_entry).unwrap_or_else(|| self.clone())
    }

    /// The node, or the nearest one around it.
    pub fn find(&self, document: &Document) -> Cursor {
        let tree = &document.tree;
        self.steps.iter().fold(self.cursor, |at, step| {
            let child = match (tree.get(at.node), step) {
                (DocumentNode::List(items), PathStep::Index(index)) => {
                    items.get(*index).map(|&item| at.item(item))
                }
                (DocumentNode::Map(entries), PathStep::Key(wanted)) => {
                    let mut entries = entries.iter().copied();
                    entries
                        .find(|&[key, _]| printable(tree.text(key)) == *wanted)
                        .map(Cursor::entry)
                }
                _ => None,
            };
            child.unwrap_or(at)
        })
    }

    /// The bytes to underline. A list or a map is shown by its key.
    pub fn span(&self, document: &Document, text: &str) -> Range<usize> {
        let at = self.find(document);
        let key = at.key.filter(|_| !at.is_item).unwrap_or(at.node);
        match (&self.focus, document.tree.get(at.node)) {
            (&Focus::Offset(offset), _) => offset..offset,
            (Focus::Inside(part), DocumentNode::Scalar(value)) => {
                let whole = document.span(at.node);
                trace(value, part, text, whole.start).unwrap_or(whole)
            }
            (Focus::Value, DocumentNode::Scalar(_)) => document.span(at.node),
            _ => document.span(key),
        }
    }
}

/// Finds part of a value in the file, where line breaks and escapes may lie between its letters.
fn trace(value: &str, part: &Range<usize>, text: &str, from: usize) -> Option<Range<usize>> {
    let (mut start, mut end) = (None, from);
    let value = printable(value);
    for (offset, letter) in value.trim().get(..part.end)?.char_indices().filter(|&(_, c)| c != ' ')
    {
        let found = end + text[end..].find(letter)?;
        start = start.or((offset >= part.start).then_some(found));
        end = found + letter.len_utf8();
    }
    Some(start.unwrap_or(end)..end)
}
