//! Problems with their place in the file, shown in the manner of rustc.

use super::place::Place;
use super::problem::{Problem, Problems};
use crate::text::printable;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;
use std::fmt;
use std::ops::Range;

/// How many bytes of a long source line are shown on each side of a fault's start.
const CONTEXT: usize = 200;

/// Whether a diagnostic stops the pack from loading.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display, enum_map::Enum,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    /// It does.
    Error,
    /// It does not.
    Warning,
}

/// One error or warning about a pack. It displays with its source line and its remedy.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Diagnostic {
    /// Whether it stops the pack from loading.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: String,
    #[serde(flatten)]
    location: Option<Location>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Location {
    file: String,
    line: usize,
    column: usize,
    #[serde(skip)]
    source_line: String,
    #[serde(skip)]
    marked: Range<usize>,
}

impl Diagnostic {
    /// The file that it is about and the line in it, counted from 1.
    pub fn place(&self) -> Option<(&str, usize)> {
        self.location.as_ref().map(|at| (at.file.as_str(), at.line))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let origin = self
            .location
            .as_ref()
            .map(|at| Origin::path(&at.file).line(at.line).char_column(at.column));
        let snippet = self.location.as_ref().map(|at| {
            let mark = AnnotationKind::Primary.span(at.marked.clone());
            Snippet::source(&at.source_line).line_start(at.line).annotation(mark)
        });
        let help = (!self.help.is_empty()).then(|| Level::HELP.message(&self.help));
        let report = Group::with_title(level.primary_title(&self.message))
            .elements(origin)
            .elements(snippet)
            .elements(help);
        // The origin stands apart, as the snippet may be only part of its line; hide the seam.
        let rendered = Renderer::plain().render(&[report]);
        let lines = rendered.lines().filter(|line| line.trim() != ":::").map(printable);
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}

/// Why a pack or an encounter could not be had: all of its errors, and any warnings.
#[derive(Clone, Debug)]
pub struct PackError(pub Vec<Diagnostic>);

impl PackError {
    pub(crate) fn plain(message: impl AsRef<str>, help: impl AsRef<str>) -> Self {
        Self(vec![unlocated(Severity::Error, message.as_ref(), help.as_ref())])
    }

    /// The first error and its remedy, on one line.
    pub(crate) fn brief(&self) -> String {
        self.0.first().map(|first| format!("{}: {}", first.message, first.help)).unwrap_or_default()
    }
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for PackError {}

fn unlocated(severity: Severity, message: &str, help: &str) -> Diagnostic {
    const LONGEST: usize = 1_000;
    let tidy = |text: &str| printable(&text[..text.floor_char_boundary(LONGEST)]);
    Diagnostic { severity, message: tidy(message), help: tidy(help), location: None }
}

impl From<Problems> for PackError {
    fn from(problems: Problems) -> Self {
        Self(problems.into_diagnostics())
    }
}

impl Place {
    pub fn file_and_line(&self) -> Option<(String, usize)> {
        locate(&self.settled()).map(|at| (at.file, at.line))
    }
}

impl Problems {
    /// The errors and then the warnings, each in the order of their files.
    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        let mut all: Vec<_> = self.shown.iter().map(diagnose).collect();
        all.sort_by_cached_key(|one| {
            (one.severity, one.location.as_ref().map(|at| (at.file.clone(), at.line, at.column)))
        });
        // A mistake under an anchor is met again at each of its aliases.
        all.dedup();
        for severity in [Severity::Error, Severity::Warning] {
            if let hidden @ 1.. = self.hidden(severity) {
                let message = format!("{hidden} more are not shown");
                all.push(unlocated(severity, &message, "mend those above, and check again"));
            }
        }
        all
    }
}

fn diagnose(Problem { severity, place, message, help }: &Problem) -> Diagnostic {
    let place = place.settled();
    let Some(document) = &place.document else { return unlocated(*severity, message, help) };
    let node = place.find(document).node;
    let Some(location) = locate(&place) else {
        let message = format!("{message} (in {}, at {})", document.name, document.tree.path(node));
        return unlocated(*severity, &message.replace(", at )", ")"), help);
    };
    let sharing = if document.tree.is_shared(node) { " (an alias repeats this)" } else { "" };
    Diagnostic {
        location: Some(location),
        ..unlocated(*severity, &format!("{message}{sharing}"), help)
    }
}

/// `None` unless it is in a file.
fn locate(place: &Place) -> Option<Location> {
    let document = place.document.as_ref()?;
    let text = document.text.as_ref()?;
    let span = place.span(document, text);
    // The end of the file is shown as the end of its last line.
    let start = text.floor_char_boundary(span.start.min(text.trim_end().len()));
    let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
    let from = text.floor_char_boundary(start.saturating_sub(CONTEXT).max(line_start));
    let shown = &text[from..text.floor_char_boundary(start + CONTEXT)];
    let source_line = shown.lines().next().unwrap_or_default();
    Some(Location {
        file: document.name.clone(),
        line: text[..start].matches('\n').count() + 1,
        column: text[line_start..start].chars().count() + 1,
        source_line: source_line.into(),
        marked: start - from..source_line.floor_char_boundary(span.end.max(start) - from),
    })
}
