//! YAML text to a tree, within the limits. This is the only file that names the YAML libraries.

use super::brackets::Brackets;
use super::document::{DocumentNode, Mark, NodeId, Tree};
use super::syntax::{DEEPEST, SyntaxSlip};
use crate::model::limits;
use saphyr_parser::{Event, Input, Marker, Parser, ScalarStyle, Tag};

use std::collections::{HashMap, HashSet};

/// Aliases can repeat a long text as well as many nodes.
const EXPANDED_BYTES: usize = 4 * limits::PACK_BYTES;

pub fn print(value: &serde_json::Value) -> String {
    serde_yaml::to_string(value).expect("a pack holds only maps, lists and scalars")
}

/// The tree, or what is wrong and at which offset.
pub fn parse(text: &str) -> Result<Tree, (usize, SyntaxSlip)> {
    let is_control = |c: char| c.is_control() && !"\t\n\u{85}".contains(c);
    if let Some(at) = text.find(is_control) {
        return Err((at, SyntaxSlip::Control));
    }
    // The parser holds all of a bracket's content in memory before it hands over any of it.
    let brackets = Brackets::scan(text)?;
    let strictly = build(Parser::new_from_str(text), |_| 0);
    let tree = strictly.or_else(|fault| match fault {
        (_, SyntaxSlip::Scanner(_)) if brackets.are_loose() => {
            build(Parser::new_from_iter(brackets.tidied(text)), |line| brackets.padding(line))
        }
        _ => Err(fault),
    });
    tree.map_err(|(mark, slip)| slip.refine(mark.offset(text), text, &brackets))
}

fn build<'a>(
    parser: Parser<'a, impl Input>,
    padding: impl Fn(u32) -> u32,
) -> Result<Tree, (Mark, SyntaxSlip)> {
    let mark = |at: &Marker| {
        let line = at.line().saturating_sub(1) as u32;
        Mark { line, column: (at.col() as u32).saturating_sub(padding(line)) }
    };
    let mut builder = Builder::default();
    for event in parser {
        let (event, span) = event
            .map_err(|error| (mark(error.marker()), SyntaxSlip::Scanner(error.info().into())))?;
        builder.take(event, mark(&span.start))?;
    }
    Ok(builder.tree)
}

/// How large a node is with its aliases expanded.
#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    bytes: usize,
    depth: usize,
}

/// A list or a map that has not ended yet.
struct Open {
    id: NodeId,
    anchor: usize,
    children: Vec<NodeId>,
    size: Size,
}

#[derive(Default)]
struct Builder {
    tree: Tree,
    open: Vec<Open>,
    anchors: HashMap<usize, (NodeId, Size)>,
    total: Size,
}

impl Builder {
    fn take(&mut self, event: Event, mark: Mark) -> Result<(), (Mark, SyntaxSlip)> {
        let one = Size { nodes: 1, ..Size::default() };
        let is_foreign = |tag: &Tag| !tag.is_yaml_core_schema();
        let size = match event {
            Event::DocumentStart(_) if self.total.nodes > 0 => {
                return Err((mark, SyntaxSlip::SecondDocument));
            }
            Event::Scalar(.., Some(tag))
            | Event::SequenceStart(_, Some(tag))
            | Event::MappingStart(_, Some(tag))
                if is_foreign(&tag) =>
            {
                return Err((mark, SyntaxSlip::Tag));
            }
            Event::Scalar(text, style, anchor, tag) => {
                let (id, size) = (self.tree.add(mark), Size { bytes: text.len(), ..one });
                let is_bare =
                    style == ScalarStyle::Plain && tag.is_none_or(|tag| tag.suffix == "null");
                if !(is_bare && matches!(&*text, "" | "~" | "null" | "Null" | "NULL")) {
                    self.tree.set_scalar(id, &text);
                }
                self.finish(id, anchor, size);
                size
            }
            Event::Alias(anchor) => {
                let &(id, size) = self.anchors.get(&anchor).ok_or((mark, SyntaxSlip::Circular))?;
                self.tree.share(id);
                self.finish(id, 0, size);
                size
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                self.open.push(Open {
                    id: self.tree.add(mark),
                    anchor,
                    children: Vec::new(),
                    size: one,
                });
                one
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some(Open { id, anchor, children, size }) = self.open.pop() else {
                    return Ok(());
                };
                if event == Event::SequenceEnd {
                    self.tree.set_list(id, &children);
                } else {
                    let entries = merged(&self.tree, children.as_chunks().0)?;
                    self.tree.set_map(id, &entries);
                }
                self.finish(id, anchor, Size { depth: size.depth + 1, ..size });
                Size::default()
            }
            _ => Size::default(),
        };
        self.total.nodes += size.nodes;
        self.total.bytes += size.bytes;
        if self.total.nodes > limits::PACK_NODES || self.total.bytes > EXPANDED_BYTES {
            return Err((mark, SyntaxSlip::TooLarge));
        }
        if self.open.len() + size.depth > DEEPEST {
            Err((mark, SyntaxSlip::TooDeep))
        } else {
            Ok(())
        }
    }

    /// Hands a whole node to its parent. Anchors count from 1.
    fn finish(&mut self, id: NodeId, anchor: usize, size: Size) {
        if anchor > 0 {
            self.anchors.insert(anchor, (id, size));
        }
        if let Some(Open { children, size: sum, .. }) = self.open.last_mut() {
            children.push(id);
            (sum.nodes, sum.bytes) = (sum.nodes + size.nodes, sum.bytes + size.bytes);
            sum.depth = sum.depth.max(size.depth);
        }
    }
}

/// A map's own entries, and then those that it takes from others with `<<`.
fn merged(tree: &Tree, written: &[[NodeId; 2]]) -> Result<Vec<[NodeId; 2]>, (Mark, SyntaxSlip)> {
    let (mut entries, mut others) = (Vec::new(), Vec::new());
    for &[key, value] in written {
        match (tree.get(key), tree.get(value)) {
            (DocumentNode::Scalar("<<"), DocumentNode::List(maps)) => {
                others.extend(maps.iter().map(|&map| [key, map]))
            }
            (DocumentNode::Scalar("<<"), _) => others.push([key, value]),
            (DocumentNode::Scalar(_), _) => entries.push([key, value]),
            _ => return Err((tree.mark(key), SyntaxSlip::Key)),
        }
    }
    if !others.is_empty() {
        let mut keys: HashSet<_> = entries.iter().map(|&[key, _]| tree.text(key)).collect();
        for [key, map] in others {
            let DocumentNode::Map(inherited) = tree.get(map) else {
                return Err((tree.mark(key), SyntaxSlip::Merge));
            };
            entries.extend(inherited.iter().filter(|&&[key, _]| keys.insert(tree.text(key))));
        }
    }
    Ok(entries)
}

#[cfg(test)]
mod tests {
    use super::super::document::Document;
    use super::*;

    #[test]
    fn a_scalar_knows_its_bytes_and_whether_it_is_shared() {
        let text = "é: [1, &a 22, '3', &unused 4]\nb: &b { c: !!str 5 }\nd: [*a, { <<: *b },\n6]\n";
        let document = Document { tree: parse(text).unwrap(), ..Document::unread("", text) };
        fn values(tree: &Tree, id: NodeId) -> Vec<NodeId> {
            match tree.get(id) {
                DocumentNode::List(items) => {
                    items.iter().flat_map(|&item| values(tree, item)).collect()
                }
                DocumentNode::Map(entries) => {
                    entries.iter().flat_map(|entry| values(tree, entry[1])).collect()
                }
                _ => vec![id],
            }
        }
        let found = values(&document.tree, Tree::ROOT).into_iter();
        let found: Vec<_> =
            found.map(|id| (document.span(id), document.tree.is_shared(id))).collect();
        let expected = ["1", "22", "3", "4", "5", "22", "5", "6"].map(|number| {
            let start = text.find(number).unwrap();
            (start..start + number.len(), number == "22" || number == "5")
        });
        assert_eq!(found, expected);
    }
}
