//! Changes numbers in the user's files, and no other byte.

use crate::files::Replacement;
use crate::pack::document::{Document, DocumentNode, NodeId};
use crate::pack::place::Site;
use crate::pack::{PackError, spreadsheet, yaml};
use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use indexmap::IndexMap;

use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

/// Changes that are yet to be saved, by the name of their file.
#[derive(Debug, Default)]
pub struct Rewrite(IndexMap<String, Draft>);

#[derive(Debug)]
struct Draft {
    document: Arc<Document>,
    /// Stretches of the document's text, and what replaces each.
    replaced: Vec<(Range<usize>, String)>,
    /// For a map, the entries that it gains.
    added: IndexMap<NodeId, Entries>,
    notes: Vec<String>,
}

/// Values by their paths, written as `key: value` or `key: { key: value }`.
type Entries = IndexMap<Vec<String>, String>;

/// As far as a path leads in one file.
struct Spot<'a> {
    document: &'a Arc<Document>,
    node: NodeId,
    /// The keys that are not written.
    missing: Vec<String>,
}

impl<'a> Spot<'a> {
    /// A key with dots may be written whole, or as maps within maps.
    fn find(document: &'a Arc<Document>, node: NodeId, path: &[&str]) -> Self {
        let (tree, here) = (&document.tree, |missing: &[&str]| Self {
            document,
            node,
            missing: missing.iter().map(|&key| key.into()).collect(),
        });
        let Some((&step, rest)) = path.split_first() else { return here(&[]) };
        match (tree.get(node), step.parse::<usize>()) {
            (DocumentNode::List(items), Ok(index)) if index < items.len() => {
                Self::find(document, items[index], rest)
            }
            // One item may stand for a list of one.
            (DocumentNode::Map(_), Ok(0)) => Self::find(document, node, rest),
            (DocumentNode::Map(entries), _) => {
                let inside = entries.iter().filter_map(|&[key, value]| {
                    let key = tree.text(key).trim();
                    let after = step
                        .get(key.len()..)
                        .filter(|_| step[..key.len()].eq_ignore_ascii_case(key))?;
                    let after =
                        if after.is_empty() { None } else { Some(after.strip_prefix('.')?) };
                    Some(Self::find(
                        document,
                        value,
                        &after.into_iter().chain(rest.iter().copied()).collect::<Vec<_>>(),
                    ))
                });
                inside.min_by_key(Self::distance).unwrap_or_else(|| here(path))
            }
            _ => here(path),
        }
    }

    /// A record that is joined from several files has the value in any of them, or else gets it in
    /// the last.
    fn of(site: &'a Site, path: &[&str]) -> Option<Self> {
        let sites = [site].into_iter().chain(&site.earlier);
        sites
            .filter_map(|site| Some(Self::find(site.document.as_ref()?, site.cursor.node, path)))
            .min_by_key(Self::distance)
    }

    fn distance(&self) -> usize {
        self.missing.iter().map(String::len).sum()
    }
}

pub fn cannot_write(name: &str, reason: &str, help: &str) -> PackError {
    PackError::plain(format!("cannot write {name}: {reason}"), help)
}

impl Rewrite {
    /// Gives the value at a path of a record this number, and adds it if it is not written.
    pub(in crate::pack) fn number(
        &mut self,
        name: &str,
        site: &Site,
        path: &[&str],
        number: i32,
    ) -> Result<(), PackError> {
        self.value(name, site, path, &[number.to_string()])
    }

    /// The same for one number, or for a list of several.
    pub(in crate::pack) fn value(
        &mut self,
        name: &str,
        site: &Site,
        path: &[&str],
        numbers: &[String],
    ) -> Result<(), PackError> {
        let refuse = |reason: &str, help: &str| Err(cannot_write(name, reason, help));
        let spot = Spot::of(site, path).filter(|spot| {
            spot.document.text.is_some() && Path::new(&spot.document.name).is_file()
        });
        let Some(Spot { document, node, missing }) = spot else {
            return refuse(
                "this pack is not a file",
                "save a copy of it, as `E` in the sandbox does, and change that",
            );
        };
        let tree = &document.tree;
        let place = format!("{}:{}", document.name, tree.mark(node).line + 1);
        let olds = match tree.get(node) {
            DocumentNode::List(items) if missing.is_empty() => items.to_vec(),
            _ => vec![node],
        };
        if missing.is_empty() && olds.iter().map(|&old| tree.text(old)).eq(numbers) {
            return Ok(());
        }
        if olds.iter().any(|&old| tree.is_shared(old)) {
            return refuse(
                &format!("what is at {place} is shared through an anchor"),
                "change it by hand, or give this one a value of its own",
            );
        }
        let shown = |numbers: &[&str]| {
            if let [only] = numbers { (*only).into() } else { format!("[{}]", numbers.join(", ")) }
        };
        let new: String = shown(&numbers.iter().map(String::as_str).collect::<Vec<_>>());
        let draft = self.0.entry(document.name.clone()).or_insert_with(|| Draft {
            document: document.clone(),
            replaced: Vec::new(),
            added: IndexMap::new(),
            notes: Vec::new(),
        });
        let note = if missing.is_empty() && olds.iter().all(|&old| !document.span(old).is_empty()) {
            draft.replaced.extend(olds.iter().map(|&old| document.span(old)).zip(numbers.to_vec()));
            format!(
                "{place}: {name} {} → {new}",
                shown(&olds.iter().map(|&old| tree.text(old)).collect::<Vec<_>>())
            )
        } else if !missing.is_empty()
            && matches!(tree.get(node), DocumentNode::Map(_))
            && !draft.is_sheet()
        {
            draft.added.entry(node).or_default().insert(missing, new.clone());
            format!("{}: {name} {new}, added", document.name)
        } else {
            return refuse(
                &format!("it has no plain number at {place}"),
                &format!("write {new} there by hand"),
            );
        };
        if !draft.notes.contains(&note) {
            draft.notes.push(note);
        }
        Ok(())
    }

    /// Replaces each file whole or not at all, once it is known that all can be. Returns a line for
    /// each change.
    pub fn save(self) -> Result<Vec<String>, PackError> {
        let mut ready = Vec::new();
        for (name, draft) in &self.0 {
            let failure = move |error: io::Error| {
                cannot_write(name, &error.to_string(), "nothing in it was changed")
            };
            let bytes = draft.applied_to(&std::fs::read(name).map_err(failure)?)?;
            ready.push((Replacement::of(Path::new(name), &bytes).map_err(failure)?, failure));
        }
        ready.into_iter().try_for_each(|(new, failure)| new.make().map_err(failure))?;
        Ok(self.0.into_values().flat_map(|draft| draft.notes).collect())
    }
}

impl Draft {
    fn is_sheet(&self) -> bool {
        spreadsheet::is_sheet(Path::new(&self.document.name))
    }

    /// New entries go in front of a map's last own key, so that no comment or value is disturbed.
    fn insertion(&self, map: NodeId, entries: &Entries, text: &str) -> (Range<usize>, String) {
        let tree = &self.document.tree;
        let written = if let DocumentNode::Map(written) = tree.get(map) { written } else { &[] };
        let last =
            written.iter().map(|&[key, _]| key).rfind(|&key| key > map && !tree.is_shared(key));
        let (start, new) = (
            tree.mark(map).offset(text),
            spelled(entries.iter().map(|(path, value)| (&path[..], value)).collect()),
        );
        let (at, new) = match last.map(|key| tree.mark(key)) {
            None => (start + 1, format!(" {} ", new.join(", "))),
            Some(key) if text[start..].starts_with('{') => {
                (key.offset(text), new.join(", ") + ", ")
            }
            Some(key) => (
                key.offset(text),
                new.iter()
                    .map(|entry| format!("{entry}\n{}", " ".repeat(key.column as usize)))
                    .collect(),
            ),
        };
        (at..at, new)
    }

    /// The file's new bytes, in its own encoding and with its own line ends.
    fn applied_to(&self, bytes: &[u8]) -> Result<Vec<u8>, PackError> {
        let Document { name, text, .. } = &*self.document;
        let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let (saved, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
        let Some(text) = text.as_ref().filter(|_| Document::unread(name, &saved).text == *text)
        else {
            return Err(PackError::plain(
                format!("{name} has changed on disk since it was read"),
                "nothing was written; try again",
            ));
        };
        let mut changes = self.replaced.clone();
        changes.extend(self.added.iter().map(|(&map, entries)| self.insertion(map, entries, text)));
        changes.sort_by_cached_key(|(range, _)| std::cmp::Reverse(range.start));
        changes.dedup_by_key(|(range, _)| range.clone());

        let (mut new, line_end) = (
            saved.to_string(),
            ["\r\n", "\n", "\r"].into_iter().find(|end| saved.contains(end)).unwrap_or("\n"),
        );
        for (range, number) in changes {
            let start = as_saved(&saved, text[..range.start].chars().count());
            new.replace_range(start..start + range.len(), &number.replace('\n', line_end));
        }
        if !self.is_sheet()
            && yaml::parse(&Document::unread(name, &new).text.unwrap_or_default()).is_err()
        {
            return Err(PackError::plain(
                format!("{name} is laid out in a way that cannot be added to"),
                "nothing was written; make the change by hand",
            ));
        }
        let unit = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        let body = if encoding == UTF_8 {
            new.into_bytes()
        } else {
            new.encode_utf16().flat_map(unit).collect()
        };
        Ok([&bytes[..mark], &body].concat())
    }
}

fn spelled(entries: Vec<(&[String], &String)>) -> Vec<String> {
    let mut by_key = IndexMap::<_, Vec<_>>::new();
    for (path, value) in entries {
        by_key.entry(&path[0]).or_default().push((&path[1..], value));
    }
    let entry = |(key, inner): (&String, Vec<(&[String], &String)>)| match inner[0] {
        ([], value) => format!("{key}: {value}"),
        _ => format!("{key}: {{ {} }}", spelled(inner).join(", ")),
    };
    by_key.into_iter().map(entry).collect()
}

/// Where a letter of a document's text is in the text as it was saved, which may have more.
fn as_saved(saved: &str, letter: usize) -> usize {
    let is_kept = |&(at, c): &(usize, char)| c != '\u{feff}' && !saved[at..].starts_with("\r\n");
    saved.char_indices().filter(is_kept).nth(letter).map_or(saved.len(), |(at, _)| at)
}
