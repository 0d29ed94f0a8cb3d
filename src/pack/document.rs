//! One file as a tree whose scalars are still text, and know where they were written.
//!
//! Nodes are small and lie in one list, in the order written. An alias is the very node that its
//! anchor names, so a large file takes little memory and a shared value is known to be shared.

use crate::text::printable;
use serde_json::Value;
use std::ops::Range;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(u32);

#[derive(Clone, Copy, Debug)]
pub enum DocumentNode<'a> {
    Empty,
    Scalar(&'a str),
    List(&'a [NodeId]),
    /// Each key, which is a scalar, and its value. Merged keys come after the map's own.
    Map(&'a [[NodeId; 2]]),
}

/// A line and a column in characters, both from 0. Unlike an offset, it holds in the file as it
/// was saved, whatever its encoding and line ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Copy, Debug)]
enum NodeShape {
    Empty,
    Scalar,
    List,
    Map,
}

#[derive(Debug)]
struct Stored {
    shape: NodeShape,
    /// In `scalars` or in `children`.
    content: Range<u32>,
    mark: Mark,
    is_shared: bool,
}

#[derive(Debug, Default)]
pub struct Tree {
    nodes: Vec<Stored>,
    scalars: String,
    children: Vec<NodeId>,
}

#[derive(Debug)]
pub struct Document {
    pub name: String,
    /// `None` for a pack that was never a file, whose problems have a path instead of a line.
    pub text: Option<String>,
    pub tree: Tree,
}

impl Tree {
    pub const ROOT: NodeId = NodeId(0);

    pub fn get(&self, id: NodeId) -> DocumentNode<'_> {
        let Some(Stored { shape, content, .. }) = self.nodes.get(id.0 as usize) else {
            return DocumentNode::Empty;
        };
        let content = content.start as usize..content.end as usize;
        match shape {
            NodeShape::Empty => DocumentNode::Empty,
            NodeShape::Scalar => DocumentNode::Scalar(&self.scalars[content]),
            NodeShape::List => DocumentNode::List(&self.children[content]),
            NodeShape::Map => DocumentNode::Map(self.children[content].as_chunks().0),
        }
    }

    /// A scalar's text. Any other node has none.
    pub fn text(&self, id: NodeId) -> &str {
        if let DocumentNode::Scalar(text) = self.get(id) { text } else { "" }
    }

    pub fn mark(&self, id: NodeId) -> Mark {
        self.nodes.get(id.0 as usize).map(|node| node.mark).unwrap_or_default()
    }

    /// Whether an alias repeats it, alone or as part of something larger.
    pub fn is_shared(&self, id: NodeId) -> bool {
        self.nodes.get(id.0 as usize).is_some_and(|node| node.is_shared)
    }

    pub fn has_alias(&self) -> bool {
        self.nodes.iter().any(|node| node.is_shared)
    }

    /// Adds a node that is empty until one of the `set_` methods fills it.
    pub fn add(&mut self, mark: Mark) -> NodeId {
        self.nodes.push(Stored { shape: NodeShape::Empty, content: 0..0, mark, is_shared: false });
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub fn set_scalar(&mut self, id: NodeId, text: &str) {
        let start = self.scalars.len();
        self.scalars.push_str(text);
        self.set(id, NodeShape::Scalar, start..self.scalars.len());
    }

    pub fn set_list(&mut self, id: NodeId, items: &[NodeId]) {
        self.children.extend(items);
        self.set(id, NodeShape::List, self.children.len() - items.len()..self.children.len());
    }

    pub fn set_map(&mut self, id: NodeId, entries: &[[NodeId; 2]]) {
        self.set_list(id, entries.as_flattened());
        self.nodes[id.0 as usize].shape = NodeShape::Map;
    }

    fn set(&mut self, id: NodeId, shape: NodeShape, content: Range<usize>) {
        let node = &mut self.nodes[id.0 as usize];
        (node.shape, node.content) = (shape, content.start as u32..content.end as u32);
    }

    pub fn share(&mut self, id: NodeId) {
        if !std::mem::replace(&mut self.nodes[id.0 as usize].is_shared, true) {
            let children = match self.get(id) {
                DocumentNode::List(items) => items.to_vec(),
                DocumentNode::Map(entries) => entries.concat(),
                DocumentNode::Empty | DocumentNode::Scalar(_) => Vec::new(),
            };
            children.into_iter().for_each(|child| self.share(child));
        }
    }

    fn add_json(&mut self, value: &Value) -> NodeId {
        let id = self.add(Mark::default());
        match value {
            Value::Null => {}
            Value::String(text) => self.set_scalar(id, text),
            Value::Bool(_) | Value::Number(_) => self.set_scalar(id, &value.to_string()),
            Value::Array(items) => {
                let items: Vec<_> = items.iter().map(|item| self.add_json(item)).collect();
                self.set_list(id, &items);
            }
            Value::Object(entries) => {
                let entry = |(key, value): (&String, _)| {
                    [self.add_json(&key.as_str().into()), self.add_json(value)]
                };
                let entries: Vec<_> = entries.iter().map(entry).collect();
                self.set_map(id, &entries);
            }
        }
        id
    }

    /// The way to a node of a tree without aliases, such as `entities[0].maxHp`.
    pub fn path(&self, to: NodeId) -> String {
        let (mut path, mut at) = (String::new(), Self::ROOT);
        while at < to {
            let step = match self.get(at) {
                DocumentNode::List(items) => (items.iter().rposition(|&item| item <= to))
                    .map(|index| (format!("[{index}]"), items[index])),
                DocumentNode::Map(entries) => (entries.iter().rfind(|[key, _]| *key <= to))
                    .map(|&[key, value]| (format!(".{}", self.text(key)), value)),
                DocumentNode::Empty | DocumentNode::Scalar(_) => None,
            };
            let Some((step, child)) = step else { break };
            (path, at) = (path + &step, child);
        }
        path.trim_start_matches('.').into()
    }
}

impl Document {
    /// A file whose tree is yet to be read.
    pub fn unread(name: &str, text: &str) -> Self {
        // Text pasted from a web page has no-break spaces, which YAML does not take for spaces.
        let text = text.replace('\u{feff}', "").replace('\u{a0}', " ");
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self { name: printable(name), text: Some(text), tree: Tree::default() }
    }

    pub fn from_json(name: &str, json: &Value) -> Self {
        let mut tree = Tree::default();
        tree.add_json(json);
        Self { name: printable(name), text: None, tree }
    }

    /// The bytes of a scalar, without its anchor or quotes. Text with escapes or on several
    /// lines, and any other node, has only a start.
    pub fn span(&self, id: NodeId) -> Range<usize> {
        let text = self.text.as_deref().unwrap_or_default();
        let scalar = match self.tree.get(id) {
            DocumentNode::List(&[first, ..]) | DocumentNode::Map(&[[first, _], ..]) => {
                return self.span(first);
            }
            _ => self.tree.text(id),
        };
        let mut rest = &text[self.tree.mark(id).offset(text)..];
        while rest.starts_with(['&', '!']) {
            rest = rest.trim_start_matches(|c: char| !c.is_whitespace()).trim_start();
        }
        let rest = rest.strip_prefix(['"', '\'']).unwrap_or(rest);
        let start = text.len() - rest.len();
        start..start + if rest.starts_with(scalar) { scalar.len() } else { 0 }
    }
}

impl Mark {
    pub fn offset(self, text: &str) -> usize {
        let line: usize = text.split_inclusive('\n').take(self.line as usize).map(str::len).sum();
        let letters = text[line..].chars().take(self.column as usize);
        line + letters.take_while(|&c| c != '\n').map(char::len_utf8).sum::<usize>()
    }
}
