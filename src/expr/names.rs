//! Looks up the names in an expression, and keeps what there is to say about it.

use super::node::{Input, Label, Meaning, Node};
use super::{Expr, Given, Labels, Scope, Subject, scope};
use crate::model::Rules;
use crate::text;
use std::ops::Range;
use winnow::error::{EmptyError, ErrMode};

/// Each costs a search for the name that was meant.
const MOST_UNKNOWN: usize = 8;

/// Something to be said about a stretch of an expression.
#[derive(Debug)]
pub struct Complaint {
    pub span: Range<usize>,
    pub problem: Problem,
    pub message: String,
    pub help: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Problem {
    Invalid,
    /// A stat, resource or param that the pack does not declare.
    Undeclared,
    /// It has a value, but not the one that was meant.
    Misread,
}

#[derive(Debug, Default)]
pub struct Compiled {
    /// Missing if the text has no value at all.
    pub expr: Option<Expr>,
    pub complaints: Vec<Complaint>,
    /// Where it has labels that can only be tags.
    pub tags: Vec<Range<usize>>,
    /// Whether it has a label that is an id, a side, a zone or a zone's tag.
    pub has_wide_label: bool,
}

/// What is known while one expression is read.
#[derive(Debug)]
pub struct Reader<'a> {
    pub source: &'a str,
    pub scope: Scope<'a>,
    pub rules: &'a mut Rules,
    pub labels: &'a Labels,
    pub readings: Vec<(String, Node)>,
    pub depth: usize,
    pub compiled: Compiled,
}

/// A `Cut` has been reported already.
pub type Parsed<T> = Result<T, ErrMode<EmptyError>>;

pub struct Word<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
}

impl Reader<'_> {
    /// Reading goes on after it, to find any others.
    fn complain(
        &mut self,
        problem: Problem,
        word: &Word,
        noun: &str,
        help: impl FnOnce(&Self) -> String,
    ) {
        if self.compiled.complaints.len() < MOST_UNKNOWN {
            let (message, help) = (format!("unknown {noun} `{}`", word.text), help(self));
            self.compiled.complaints.push(Complaint {
                span: word.span.clone(),
                problem,
                message,
                help,
            });
        }
    }

    pub fn fail<T>(&mut self, span: Range<usize>, message: String, help: &str) -> Parsed<T> {
        let (problem, help) = (Problem::Invalid, help.into());
        self.compiled.complaints.push(Complaint { span, problem, message, help });
        Err(ErrMode::Cut(EmptyError))
    }

    pub fn subject(&mut self, word: &Word) -> Subject {
        let subjects = self.scope.subjects;
        let found = subjects.iter().find(|(name, _)| *name == word.text);
        found.map(|&(_, subject)| subject).unwrap_or_else(|| {
            let known = subjects.iter().map(|&(name, _)| name);
            self.complain(Problem::Invalid, word, "name", |_| text::suggest(word.text, known));
            Subject::Own
        })
    }

    /// `owner.name`.
    pub fn member(&mut self, owner: &Word, name: &Word) -> Parsed<Node> {
        let who = (owner.text != "params").then(|| self.subject(owner));
        let found = match who {
            Some(who) => scope::property(who, name.text, self.rules),
            None => self.rules.params.get(name.text).map(|&value| Node::Number(value.into())),
        };
        if let Some(node) = found {
            return Ok(node);
        }
        let known: Vec<String> = match who {
            Some(_) => scope::properties(self.rules).map(String::from).collect(),
            None => self.rules.params.keys().cloned().collect(),
        };
        let (start, known) = (name.span.start, known.iter().map(String::as_str));
        let is_cut_short =
            |whole: &&str| whole.contains('-') && self.source[start..].starts_with(whole);
        if let Some(whole) = known.clone().find(is_cut_short) {
            let help = format!("write it in brackets, without the dot: `[\"{whole}\"]`");
            return self.fail(
                start..start + whole.len(),
                format!("`{whole}` reads as a subtraction here"),
                &help,
            );
        }
        let noun = if who.is_some() { "name" } else { "param" };
        self.complain(Problem::Undeclared, name, noun, |_| text::suggest(name.text, known));
        Ok(Node::Number(0.0))
    }

    /// A name that stands alone.
    pub fn bare(&mut self, name: &Word) -> Node {
        match name.text.parse::<Given>() {
            _ if name.text == "tick" => return Input::Tick.into(),
            Ok(given) if self.scope.given.contains(&given) => return Input::Given(given).into(),
            _ => {}
        }
        self.complain(Problem::Invalid, name, "name", |Self { scope, rules, .. }| {
            let given = scope.given.iter().map(<&str>::from);
            let bare = Vec::from_iter(given.chain(["tick"])).join("`, `");
            match scope.subjects.first() {
                _ if rules.params.contains_key(name.text) => {
                    format!("write `params.{}`", name.text)
                }
                Some((who, _)) => format!(
                    "say whose value it is, as in `{who}.hp`; only `{bare}` can stand alone"
                ),
                None => format!("only `{bare}` can stand alone"),
            }
        });
        Node::Number(0.0)
    }

    pub fn label(&mut self, word: &Word) -> Label {
        if let Ok(state) = word.text.parse() {
            return vec![Meaning::State(state)];
        }
        let (labels, lowered) = (self.labels, word.text.to_lowercase());
        let zone_tag = word.text.parse().ok().filter(|_| labels.zone_tags.contains(&lowered));
        let meanings = [
            Some(Meaning::Tag(self.rules.ask_about(word.text))),
            labels.is_id(word.text).then(|| Meaning::Id(word.text.into())),
            labels.zones.contains(word.text).then(|| Meaning::Zone(word.text.into())),
            labels.sides.contains(&lowered).then_some(Meaning::Side(lowered)),
            zone_tag.map(Meaning::ZoneTag),
        ];
        let label: Label = meanings.into_iter().flatten().collect();
        match label.len() {
            1 => self.compiled.tags.push(word.span.clone()),
            _ => self.compiled.has_wide_label = true,
        }
        label
    }
}
