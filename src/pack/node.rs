//! A pack file as a tree whose scalars are still text, and know where they were written.

use serde_json::Value;
use std::fmt;
use std::ops::Range;

#[derive(Debug)]
pub enum Node {
    Empty,
    Scalar(Scalar),
    List(Vec<Node>),
    Map(Vec<(Scalar, Node)>),
}

#[derive(Debug)]
pub struct Scalar {
    pub text: String,
    /// Unknown for text with escapes or on several lines.
    pub span: Option<Range<usize>>,
}

impl Node {
    /// Where it starts in the file.
    pub fn span(&self) -> Option<Range<usize>> {
        match self {
            Self::Empty => None,
            Self::Scalar(scalar) => scalar.span.clone(),
            Self::List(items) => items.first()?.span(),
            // Merged keys come after a map's own, so this is in the map itself where it can be.
            Self::Map(entries) => entries.first()?.0.span.clone(),
        }
    }

    /// The key that leads to a child, if it has one, and the child.
    pub fn child(&self, step: &Step) -> Option<(Option<&Scalar>, &Node)> {
        match (self, step) {
            (Self::List(items), Step::Index(index)) => Some((None, items.get(*index)?)),
            (Self::Map(entries), Step::Key(wanted)) => entries
                .iter()
                .find(|(key, _)| key.text == **wanted)
                .map(|(key, value)| (Some(key), value)),
            _ => None,
        }
    }
}

impl From<&Value> for Node {
    fn from(value: &Value) -> Self {
        let scalar = |text| Scalar { text, span: None };
        match value {
            Value::Null => Self::Empty,
            Value::String(text) => Self::Scalar(scalar(text.clone())),
            Value::Bool(_) | Value::Number(_) => Self::Scalar(scalar(value.to_string())),
            Value::Array(items) => Self::List(items.iter().map(Self::from).collect()),
            Value::Object(entries) => Self::Map(
                entries.iter().map(|(key, value)| (scalar(key.clone()), value.into())).collect(),
            ),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Key(std::rc::Rc<str>),
    Index(usize),
}

impl Step {
    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Key(key) => Some(key),
            Self::Index(_) => None,
        }
    }
}

/// The way from the top of a file to one of its nodes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Path(pub Vec<Step>);

impl Path {
    pub fn top(key: &str) -> Self {
        Self::default().key(key)
    }

    pub fn key(&self, key: &str) -> Self {
        self.then(Step::Key(key.into()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.then(Step::Index(index))
    }

    pub fn ends_with(&self, key: &str) -> bool {
        matches!(self.0.last(), Some(Step::Key(last)) if **last == *key)
    }

    fn then(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    /// The innermost key, by which a message names the node.
    pub fn name(&self) -> String {
        match (self.0.iter().rev().find_map(Step::key), self.0.last()) {
            (Some(key), Some(Step::Index(_))) => format!("an item of `{key}`"),
            (Some(key), _) => format!("`{key}`"),
            (None, _) => "a pack".into(),
        }
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(depth, step)| match step {
            Step::Key(key) if depth == 0 => write!(f, "{key}"),
            Step::Key(key) => write!(f, ".{key}"),
            Step::Index(index) => write!(f, "[{index}]"),
        })
    }
}
