//! Faults found in a pack, before they have a line and a column.

use super::Severity;
use super::place::{Health, Place};
use crate::text;
use enum_map::EnumMap;
use indexmap::IndexMap;
use std::collections::HashMap;

/// Past this many of a severity, problems are only counted.
const MOST_SHOWN: usize = 200;

#[derive(Debug)]
pub struct Problem {
    pub severity: Severity,
    pub place: Place,
    pub message: String,
    pub help: String,
}

#[derive(Default)]
pub struct Problems {
    pub shown: Vec<Problem>,
    counts: EnumMap<Severity, usize>,
    /// How many records of each kind have been read, in all the files together.
    pub records: HashMap<&'static str, usize>,
}

impl Problems {
    pub fn error(&mut self, place: Place, message: impl Into<String>, help: impl Into<String>) {
        self.add(Severity::Error, place, message.into(), || help.into());
    }

    pub fn warn(&mut self, place: Place, message: impl Into<String>, help: impl Into<String>) {
        self.add(Severity::Warning, place, message.into(), || help.into());
    }

    /// Something that can be read, but not as it was meant. It is an error in a file. In a
    /// replay it stands, since the fight was played that way.
    pub fn misread(&mut self, place: Place, message: impl Into<String>, help: impl Into<String>) {
        if place.is_in_file() {
            self.error(place, message, help);
        }
    }

    /// Something that is defined twice. The remedy says where the first is.
    pub fn twice(&mut self, place: Place, first: &Place, message: String) {
        self.add(Severity::Error, place, message, || match first.file_and_line() {
            Some((file, line)) => {
                format!("the first is at {file}:{line}; rename or remove one of the two")
            }
            None => "rename or remove one of the two".into(),
        });
    }

    /// Where in a list each id first comes. Any later one is an error.
    pub fn positions<'a, T>(
        &mut self,
        noun: &str,
        list: &'a [T],
        id_of: impl Fn(&'a T) -> (&'a str, Place),
    ) -> IndexMap<&'a str, usize> {
        let mut positions = IndexMap::new();
        for (index, (id, place)) in list.iter().map(&id_of).enumerate() {
            if let Some(first) = list[..index].get(*positions.entry(id).or_insert(index)) {
                self.twice(place, &id_of(first).1, format!("duplicate {noun} id `{id}`"));
            }
        }
        positions
    }

    pub fn unknown<'a>(
        &mut self,
        place: Place,
        noun: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) {
        let message = format!("unknown {noun} `{name}`");
        self.add(Severity::Error, place, message, || text::suggest(name, Vec::from_iter(known)));
    }

    /// `help` is asked only for a problem that will be shown: a suggestion can take a long search.
    /// A value that could not be read has had its error, and gets no other.
    pub fn add(
        &mut self,
        severity: Severity,
        place: Place,
        message: String,
        help: impl FnOnce() -> String,
    ) {
        if self.count(severity, &place) {
            self.shown.push(Problem { severity, place, message, help: help() });
        }
    }

    /// Returns whether the problem is to be shown.
    fn count(&mut self, severity: Severity, place: &Place) -> bool {
        self.counts[severity] += usize::from(place.health != Health::Lost);
        place.health != Health::Lost && self.counts[severity] <= MOST_SHOWN
    }

    pub fn errors(&self) -> usize {
        self.counts[Severity::Error]
    }

    pub fn hidden(&self, severity: Severity) -> usize {
        self.counts[severity].saturating_sub(MOST_SHOWN)
    }
}
