//! Faults found in a pack, before they have a line and a column.

use super::Severity;
use super::node::{Path, Step};
use crate::text;
use indexmap::IndexSet;
use std::ops::Range;

/// Past this many of a severity, problems are only counted.
const MOST_SHOWN: usize = 200;

#[derive(Debug)]
pub enum Place {
    Value(Path),
    Key(Path),
    /// A stretch of a value's text.
    Inside(Path, Range<usize>),
    Span(Range<usize>),
}

impl From<Path> for Place {
    fn from(path: Path) -> Self {
        Self::Value(path)
    }
}

impl Place {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Value(path) | Self::Key(path) | Self::Inside(path, _) => Some(path),
            Self::Span(_) => None,
        }
    }
}

#[derive(Debug)]
pub struct Problem {
    pub severity: Severity,
    pub place: Place,
    pub message: String,
    pub help: String,
}

impl Problem {
    pub fn at_offset(offset: usize, message: impl Into<String>, help: &str) -> Self {
        let place = Place::Span(offset..offset);
        Self { severity: Severity::Error, place, message: message.into(), help: help.into() }
    }
}

#[derive(Default)]
pub struct Problems {
    pub shown: Vec<Problem>,
    counts: [usize; 2],
    /// Values that could not be read. What follows from their stand-ins is not the designer's fault.
    unreadable: IndexSet<Vec<Step>>,
}

impl Problems {
    pub fn error(
        &mut self,
        place: impl Into<Place>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.add(Severity::Error, place.into(), message.into(), || help.into());
    }

    pub fn warn(
        &mut self,
        place: impl Into<Place>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) {
        self.add(Severity::Warning, place.into(), message.into(), || help.into());
    }

    pub fn unknown<'a>(
        &mut self,
        place: impl Into<Place>,
        noun: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str, IntoIter: Clone>,
    ) {
        let message = format!("unknown {noun} `{name}`");
        self.add(Severity::Error, place.into(), message, || text::suggest(name, known));
    }

    /// `help` is asked only for a problem that will be shown: a suggestion can take a long search.
    pub fn add(
        &mut self,
        severity: Severity,
        place: Place,
        message: String,
        help: impl FnOnce() -> String,
    ) {
        if place.path().is_some_and(|path| self.is_unreadable(path)) {
            return;
        }
        self.counts[severity as usize] += 1;
        if self.counts[severity as usize] <= MOST_SHOWN {
            self.shown.push(Problem { severity, place, message, help: help() });
        }
    }

    pub fn mark_unreadable(&mut self, path: &Path) {
        self.unreadable.insert(path.0.clone());
    }

    pub fn is_unreadable(&self, path: &Path) -> bool {
        (0..=path.0.len()).any(|depth| self.unreadable.contains(&path.0[..depth]))
    }

    /// Whether a value of one of these kinds, such as `entities.tags`, could not be read. A check
    /// that rests on all values of the kind would then only report the same fault again.
    pub fn lacks(&self, kinds: &[&str]) -> bool {
        self.unreadable.iter().take(MOST_SHOWN).any(|steps| {
            let keys = || steps.iter().filter_map(Step::key);
            kinds.iter().any(|kind| kind.split('.').zip(keys()).all(|(a, b)| a == b))
        })
    }

    pub fn errors(&self) -> usize {
        self.counts[Severity::Error as usize]
    }

    pub fn hidden(&self, severity: Severity) -> usize {
        self.counts[severity as usize].saturating_sub(MOST_SHOWN)
    }
}
