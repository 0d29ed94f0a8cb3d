//! YAML text to a tree, within the limits. This is the only file that names the YAML library.
//!
//! The text is walked twice. The first walk counts the nodes, so that an alias bomb is refused
//! before anything is built, and notes which are scalars. Knowing that, the second can ask
//! for every scalar as text: `007` and `1.50` stay as typed, and their place in the file is known.

use super::node::{Node, Scalar};
use super::problem::Problem;
use super::syntax;
use crate::model::limits;
use serde::Serialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use std::collections::HashSet;
use std::fmt;

/// Aliases can repeat a long text as well as many nodes.
const EXPANDED_BYTES: usize = 4 * limits::PACK_BYTES;

pub fn print(value: &impl Serialize) -> String {
    serde_yaml::to_string(value).expect("a pack holds only maps, lists and scalars")
}

pub fn parse(text: &str) -> Result<Node, Problem> {
    syntax::check_nesting(text)?;
    let explain = |error: serde_yaml::Error| {
        syntax::explain(&error.to_string(), error.location().map_or(0, |at| at.index()), text)
    };
    let walk = || serde_yaml::Deserializer::from_str(text);
    // Scanning is most of the time that a large pack takes, so the two scans run side by side.
    let (mut survey, mut verdict) = (Survey::default(), Ok(()));
    let document = std::thread::scope(|scope| {
        scope.spawn(|| verdict = (&mut survey).deserialize(walk()));
        walk().next()
    });
    verdict.map_err(explain)?;
    let mut builder = Builder { text, scalars: survey.scalars.into_iter() };
    document
        .map_or(Ok(Node::Empty), |document| (&mut builder).deserialize(document).map_err(explain))
}

#[derive(Default)]
struct Survey {
    /// For each node in turn, whether it is a scalar.
    scalars: Vec<bool>,
    bytes: usize,
}

impl Survey {
    fn note<E: de::Error>(&mut self, is_scalar: bool) -> Result<(), E> {
        self.scalars.push(is_scalar);
        if self.scalars.len() > limits::PACK_NODES || self.bytes > EXPANDED_BYTES {
            return Err(E::custom(syntax::TOO_LARGE));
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
    ($is_scalar:expr => $($visit:ident($($value:ty)?)),*) => {
        $(fn $visit<E: de::Error>(self $(, _: $value)?) -> Result<(), E> {
            self.note($is_scalar)
        })*
    };
}

impl<'de> Visitor<'de> for &mut Survey {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value without a `!` before it")
    }

    note_as!(false => visit_unit(), visit_none());
    note_as!(true => visit_bool(bool), visit_f64(f64));
    note_as!(true => visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128));

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.bytes += text.len();
        self.note(true)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        self.note(false)?;
        while items.next_element_seed(&mut *self)?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        self.note(false)?;
        while entries.next_key_seed(&mut *self)?.is_some() {
            entries.next_value_seed(&mut *self)?;
        }
        Ok(())
    }
}

struct Builder<'a> {
    text: &'a str,
    scalars: std::vec::IntoIter<bool>,
}

impl<'de> DeserializeSeed<'de> for &mut Builder<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        match self.scalars.next() {
            Some(true) => deserializer.deserialize_str(self),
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
