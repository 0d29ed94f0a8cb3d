//! Problems with their place in the file, shown in the manner of rustc.

use super::node::Node;
use super::problem::{Place, Problem, Problems};
use crate::text::printable;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;
use std::fmt;
use std::ops::Range;

/// How many bytes of a long source line are shown on each side of a fault's start.
const CONTEXT: usize = 200;

/// Whether a diagnostic stops the pack from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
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

pub struct Source {
    name: String,
    /// `None` for a pack that was never a file, whose problems have a path instead of a line.
    text: Option<String>,
}

impl Source {
    pub fn new(name: &str, text: Option<&str>) -> Self {
        // Text pasted from a web page has no-break spaces, which YAML does not take for spaces.
        let text = text.map(|text| {
            let text = text.trim_start_matches('\u{feff}').replace('\u{a0}', " ");
            text.replace("\r\n", "\n").replace('\r', "\n")
        });
        Self { name: printable(name), text }
    }

    pub fn text(&self) -> &str {
        self.text.as_deref().unwrap_or_default()
    }

    pub fn stem(&self) -> String {
        std::path::Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// The error for a text that cannot be read as a tree at all.
    pub fn refuse(&self, problem: Problem) -> PackError {
        PackError(vec![self.diagnose(&problem, &Node::Empty)])
    }

    /// The errors and then the warnings, each in the order of the file.
    pub fn locate(&self, problems: Problems, root: &Node) -> Vec<Diagnostic> {
        let mut all: Vec<_> =
            problems.shown.iter().map(|problem| self.diagnose(problem, root)).collect();
        all.sort_by_key(|one| (one.severity, one.location.as_ref().map(|at| (at.line, at.column))));
        // A mistake under an anchor is met again at each of its aliases.
        all.dedup();
        for severity in [Severity::Error, Severity::Warning] {
            if let hidden @ 1.. = problems.hidden(severity) {
                let message = format!("{hidden} more are not shown");
                all.push(unlocated(severity, &message, "mend those above, and check again"));
            }
        }
        all
    }

    fn diagnose(&self, problem: &Problem, root: &Node) -> Diagnostic {
        let Some(text) = &self.text else {
            let path = problem.place.path().map(|path| format!(", at {path}")).unwrap_or_default();
            return unlocated(
                problem.severity,
                &format!("{} (in {}{path})", problem.message, self.name),
                &problem.help,
            );
        };
        let span = span_of(&problem.place, root, text);
        // The end of the file is shown as the end of its last line.
        let start = text.floor_char_boundary(span.start.min(text.trim_end().len()));
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT).max(line_start));
        let shown = &text[from..text.floor_char_boundary(start + CONTEXT)];
        let source_line = shown.lines().next().unwrap_or_default();
        let location = Location {
            file: self.name.clone(),
            line: text[..start].matches('\n').count() + 1,
            column: text[line_start..start].chars().count() + 1,
            source_line: source_line.into(),
            marked: start - from..source_line.floor_char_boundary(span.end.max(start) - from),
        };
        Diagnostic {
            location: Some(location),
            ..unlocated(problem.severity, &problem.message, &problem.help)
        }
    }
}

/// The span of a place or, where that is not known, of the nearest thing around it.
fn span_of(place: &Place, root: &Node, text: &str) -> Range<usize> {
    let path = match place {
        Place::Span(span) => return span.clone(),
        Place::Value(path) | Place::Key(path) | Place::Inside(path, _) => path,
    };
    let (mut node, mut around) = (root, root.span().unwrap_or_default());
    for step in &path.0 {
        let Some((key, child)) = node.child(step) else { return around };
        around = key.map_or_else(|| child.span(), |key| key.span.clone()).unwrap_or(around);
        node = child;
    }
    let within = match (place, node) {
        (Place::Inside(_, part), Node::Scalar(scalar)) => {
            let has_key = path.0.last().is_some_and(|step| step.key().is_some());
            let start = node.span().map(|span| span.start).or(has_key.then_some(around.end));
            start.and_then(|start| trace(&scalar.text, part, text, start))
        }
        (Place::Value(_), Node::Scalar(_)) => node.span(),
        _ => None,
    };
    within.unwrap_or(around)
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
