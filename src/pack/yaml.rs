//! YAML text to a tree, within the limits. This is the only file that names the YAML library.
//!
//! The text is walked twice. The first walk counts the nodes, so that an alias bomb is refused
//! before anything is built, and notes the shape of each. Knowing the shapes, the second can ask
//! for every scalar as text: `007` and `1.50` stay as typed, and their place in the file is known.

use super::node::{Node, Scalar};
use super::problem::Problem;
use crate::model::limits;
use serde::Serialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::collections::HashSet;
use std::fmt;

/// The scanner takes time by the square of the nesting, and the library refuses more anyway.
const DEEPEST_BRACKET: usize = 128;
/// Aliases can repeat a long text as well as many nodes.
const EXPANDED_BYTES: usize = 4 * limits::PACK_BYTES;

pub fn print(value: &impl Serialize) -> String {
    serde_yaml::to_string(value).expect("a pack holds only maps, lists and scalars")
}

pub fn parse(text: &str) -> Result<Node, Problem> {
    if let Some(at) = overdeep_bracket(text) {
        let message = format!("brackets are nested more than {DEEPEST_BRACKET} deep");
        return Err(Problem::at_offset(at, message, "look for brackets that are never closed"));
    }
    let mut survey = Survey::default();
    let walk = || serde_yaml::Deserializer::from_str(text);
    (&mut survey).deserialize(walk()).map_err(|error| explain(&error, text))?;
    let mut builder = Builder { text, shapes: survey.shapes.into_iter() };
    (&mut builder).deserialize(walk()).map_err(|error| explain(&error, text))
}

/// The first bracket past the limit, not counting those in comments and quoted text.
fn overdeep_bracket(text: &str) -> Option<usize> {
    let (mut depth, mut closer, mut previous) = (0_usize, None, b'\n');
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        let starts_token = b" \t\n[{,:".contains(&previous);
        match (closer, byte) {
            (Some(b'"'), b'\\') => _ = bytes.next(),
            (Some(end), _) if byte == end => closer = None,
            (Some(_), _) => {}
            (None, b'#') if previous.is_ascii_whitespace() => closer = Some(b'\n'),
            (None, b'"' | b'\'') if depth > 0 && starts_token => closer = Some(byte),
            (None, b'[' | b'{') if depth == DEEPEST_BRACKET => return Some(at),
            (None, b'[' | b'{') => depth += 1,
            (None, b']' | b'}') => depth = depth.saturating_sub(1),
            (None, _) => {}
        }
        previous = byte;
    }
    None
}

/// Puts the library's error in a designer's words.
fn explain(error: &serde_yaml::Error, text: &str) -> Problem {
    let full = error.to_string();
    let reason =
        full.split(" at line ").next().and_then(|rest| rest.rsplit(": ").next()).unwrap_or(&full);
    let at = text.floor_char_boundary(error.location().map_or(0, |location| location.index()));
    let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start().len()];

    if let Some(tab) = indent.find('\t') {
        return Problem::at_offset(
            line_start + tab,
            "this line is indented with a tab",
            "indent with spaces",
        );
    }
    if reason.starts_with("control characters") {
        let at = text.find(|c: char| c.is_control() && !c.is_whitespace()).unwrap_or(at);
        return Problem::at_offset(
            at,
            "the file holds a control character",
            "delete it, or save the file as UTF-8",
        );
    }
    let help = match reason {
        _ if reason.contains("limit") => "use fewer aliases and less nesting, or split the pack",
        _ if reason.contains("more than one document") => "remove the `---` between the parts",
        _ if reason.contains("anchor") => {
            "define an anchor with `&name` before using it as `*name`"
        }
        _ if reason.contains("`!`") => "put text that starts with `!` in quotes",
        _ if line.contains("{name}") => "put text that holds `{name}` in quotes",
        _ if reason.contains("',' or") => {
            "close the bracket above, or add a comma; quote text that holds one"
        }
        _ => "check the indentation, and put text that holds `: `, ` #` or brackets in quotes",
    };
    let reason = reason.replace("repetition limit exceeded", "aliases expand past the limit");
    Problem::at_offset(at, format!("this is not readable as YAML: {reason}"), help)
}

#[derive(Clone, Copy)]
enum Shape {
    Empty,
    Scalar,
    Collection,
}

#[derive(Default)]
struct Survey {
    shapes: Vec<Shape>,
    bytes: usize,
}

impl Survey {
    fn note<E: de::Error>(&mut self, shape: Shape) -> Result<(), E> {
        self.shapes.push(shape);
        if self.shapes.len() > limits::PACK_NODES || self.bytes > EXPANDED_BYTES {
            let nodes = crate::text::count(limits::PACK_NODES as u64, "node");
            return Err(E::custom(format!(
                "with aliases expanded it is past the limit of {nodes} or 16 MiB"
            )));
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for &mut Survey {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! note_as {
    ($shape:expr => $($visit:ident($($value:ty)?)),*) => {
        $(fn $visit<E: de::Error>(self $(, _: $value)?) -> Result<(), E> {
            self.note($shape)
        })*
    };
}

impl<'de> Visitor<'de> for &mut Survey {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value without a `!` before it")
    }

    note_as!(Shape::Empty => visit_unit(), visit_none());
    note_as!(Shape::Scalar => visit_bool(bool), visit_f64(f64));
    note_as!(Shape::Scalar => visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128));

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.bytes += text.len();
        self.note(Shape::Scalar)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.note(Shape::Collection)?;
        while items.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        self.note(Shape::Collection)?;
        while entries.next_key_seed(&mut *self)?.is_some() {
            entries.next_value_seed(&mut *self)?;
        }
        Ok(())
    }
}

struct Builder<'a> {
    text: &'a str,
    shapes: std::vec::IntoIter<Shape>,
}

impl<'de> DeserializeSeed<'de> for &mut Builder<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        match self.shapes.next() {
            Some(Shape::Scalar) => deserializer.deserialize_str(self),
            _ => deserializer.deserialize_any(self),
        }
    }
}

impl<'de> Visitor<'de> for &mut Builder<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        Ok(Node::Empty)
    }

    fn visit_none<E>(self) -> Result<Node, E> {
        Ok(Node::Empty)
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        // Text that needs no unescaping is a slice of the file.
        let in_file = self.text.as_bytes().as_ptr_range().contains(&text.as_ptr());
        let start = in_file.then(|| text.as_ptr().addr() - self.text.as_ptr().addr());
        Ok(Node::Scalar(Scalar {
            text: text.into(),
            span: start.map(|start| start..start + text.len()),
        }))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Node, A::Error> {
        let nodes = std::iter::from_fn(|| items.next_element_seed(&mut *self).transpose());
        nodes.collect::<Result<_, _>>().map(Node::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut access: A) -> Result<Node, A::Error> {
        let (mut entries, mut merged) = (Vec::new(), Vec::new());
        while let Some(key) = access.next_key_seed(&mut *self)? {
            let Node::Scalar(key) = key else {
                return Err(de::Error::custom("a key must be a plain word"));
            };
            match access.next_value_seed(&mut *self)? {
                Node::List(maps) if key.text == "<<" => merged.extend(maps),
                map if key.text == "<<" => merged.push(map),
                value => entries.push((key, value)),
            }
        }
        if !merged.is_empty() {
            let mut keys: HashSet<String> =
                entries.iter().map(|(key, _)| key.text.clone()).collect();
            for map in merged {
                let Node::Map(inherited) = map else {
                    return Err(de::Error::custom("`<<` takes the anchor of a map"));
                };
                entries
                    .extend(inherited.into_iter().filter(|(key, _)| keys.insert(key.text.clone())));
            }
        }
        Ok(Node::Map(entries))
    }
}
