//! Looks up the names in an expression, and keeps what there is to say about it.

use super::label::{Label, Meaning};
use super::node::{Node, Readable};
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
    pub problem: NameProblem,
    pub message: String,
    pub help: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameProblem {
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
    /// Where it has tags that `tagged` asks about.
    pub deed_tags: Vec<Range<usize>>,
    /// Whether it has a label that is something other than a tag or a state.
    pub has_wide_label: bool,
}

/// What is known while one expression is read.
#[derive(Debug)]
pub struct NameReader<'a> {
    pub source: &'a str,
    pub scope: Scope<'a>,
    pub rules: &'a mut Rules,
    pub labels: &'a Labels,
    pub readings: Vec<(String, Node)>,
    pub depth: usize,
    pub has_dice: bool,
    pub compiled: Compiled,
}

/// A `Cut` has been reported already.
pub type Parsed<T> = Result<T, ErrMode<EmptyError>>;

pub struct NameWord<'a> {
    pub text: &'a str,
    pub span: Range<usize>,
}

impl NameReader<'_> {
    /// Reading goes on after it, to find any others.
    fn complain(
        &mut self,
        problem: NameProblem,
        word: &NameWord,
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
        let (problem, help) = (NameProblem::Invalid, help.into());
        self.compiled.complaints.push(Complaint { span, problem, message, help });
        Err(ErrMode::Cut(EmptyError))
    }

    pub fn subject(&mut self, word: &NameWord) -> Subject {
        let subjects = self.scope.subjects;
        let found = subjects.iter().find(|(name, _)| *name == word.text);
        found.map(|&(_, subject)| subject).unwrap_or_else(|| {
            let known = subjects.iter().map(|&(name, _)| name);
            self.complain(NameProblem::Invalid, word, "name", |_| match word.text {
                _ if subjects.is_empty() => "it is about nobody in particular here; write a count, such as `count(\"enemy\")`".into(),
                "target" if known.clone().any(|name| name == "other") => "no target is known here; write `other` or `self`".into(),
                _ => text::suggest(word.text, known),
            });
            Subject::Own
        })
    }

    /// `owner.name`.
    pub fn member(&mut self, owner: &NameWord, name: &NameWord) -> Parsed<Node> {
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
        self.complain(NameProblem::Undeclared, name, noun, |_| text::suggest(name.text, known));
        Ok(Node::Number(0.0))
    }

    /// A name that stands alone.
    pub fn bare(&mut self, name: &NameWord) -> Node {
        match name.text.parse::<Given>() {
            _ if name.text == "tick" => return Readable::Tick.into(),
            Ok(given) if self.scope.given.contains(&given) => return Readable::Given(given).into(),
            _ => {}
        }
        self.complain(NameProblem::Invalid, name, "name", |Self { scope, rules, .. }| {
            let given = scope.given.iter().map(<&str>::from);
            let bare = Vec::from_iter(given.chain(["tick"])).join("`, `");
            match scope.subjects.first() {
                _ if rules.params.contains_key(name.text) => {
                    format!("write `params.{}`", name.text)
                }
                _ if let Ok(given) = name.text.parse::<Given>() => {
                    format!("`{}` is known only {}", name.text, given.home())
                }
                Some((who, _)) => format!(
                    "say whose value it is, as in `{who}.hp`; only `{bare}` can stand alone"
                ),
                None => format!("only `{bare}` can stand alone"),
            }
        });
        Node::Number(0.0)
    }

    pub fn label(&mut self, word: &NameWord) -> Label {
        self.compiled.label(word, self.scope.tags_first, self.rules, self.labels)
    }
}

/// A label that stands alone, and what there is to say about it.
pub fn label(text: &str, rules: &mut Rules, labels: &Labels) -> (Label, Compiled) {
    let mut compiled = Compiled::default();
    (compiled.label(&NameWord { text, span: 0..text.len() }, false, rules, labels), compiled)
}

impl Compiled {
    fn label(
        &mut self,
        word: &NameWord,
        tags_first: bool,
        rules: &mut Rules,
        labels: &Labels,
    ) -> Label {
        if let Ok(state) = word.text.parse() {
            return Label(vec![Meaning::State(state)]);
        }
        let (text, lowered) = (word.text, word.text.to_lowercase());
        let is_worn = labels.tags.contains(&lowered);
        let zone_tag = || text.parse().map_or(Meaning::ZoneTag(lowered.clone()), Meaning::Terrain);
        let others = [
            labels.is_id(text, rules).then(|| Meaning::Id(text.into())),
            labels.zones.contains(text).then(|| Meaning::Zone(text.into())),
            labels.sides.contains(&lowered).then(|| Meaning::Side(lowered.clone())),
            labels.zone_tags.contains(&lowered).then(zone_tag),
        ];
        let statuses =
            labels.statuses.get(&lowered).into_iter().flatten().copied().map(Meaning::Status);
        let others = statuses.chain(others.into_iter().flatten());
        let mut meanings: Vec<_> = others.filter(|_| !(is_worn && tags_first)).collect();
        if meanings.is_empty() {
            self.tags.push(word.span.clone());
        } else {
            self.has_wide_label = true;
        }
        if meanings.is_empty() || is_worn {
            meanings.insert(0, Meaning::Tag(rules.ask_about(text)));
        }
        Label(meanings)
    }
}
