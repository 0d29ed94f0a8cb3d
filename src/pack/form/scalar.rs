//! Text, numbers and words.

use super::{Definitions, Form, FormReader, LONGEST_TEXT};
use crate::expr::thousands_point;
use crate::pack::document::DocumentNode;
use crate::pack::place::Cursor;
use crate::text;
use serde_json::{Value, json};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// A number in quotes is still a number.
const QUOTED_NUMBER: &str = r"^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*$";

/// A name, or any other short text. `007` and `no` stay as typed.
pub struct Text;

impl Form for Text {
    type Value = String;

    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<String> {
        match Prose.read(at, reader)? {
            text if text.is_empty() => {
                reader.refuse(at, "is empty", "write something, or leave it out")
            }
            text if text.chars().count() > LONGEST_TEXT => {
                let limit = text::count(LONGEST_TEXT as u64, "character");
                reader.refuse(at, "is too long", format!("the limit is {limit}"))
            }
            text => Some(text),
        }
    }

    fn schema(&self, _: &mut Definitions) -> Value {
        json!({ "type": ["string", "number", "boolean"], "minLength": 1, "maxLength": LONGEST_TEXT })
    }
}

/// Text of any length.
pub struct Prose;

impl Form for Prose {
    type Value = String;
    const MAY_BE_BLANK: bool = true;

    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<String> {
        let tree = reader.tree();
        let DocumentNode::Map(entries) = tree.get(at.node) else { return reader.scalar(at) };
        match entries {
            &[[key, value]] if let DocumentNode::Scalar(value) = tree.get(value) => {
                let key = tree.text(key);
                let message = format!("the space in `{key}: {value}` makes it a key and a value");
                let help = format!("write a tag as `{key}:{value}`, and put other text in quotes");
                reader.problems.error(reader.place(at), message, help);
                None
            }
            _ => reader.refuse(at, "must be text", "put text that holds `{` or `: ` in quotes"),
        }
    }

    fn schema(&self, _: &mut Definitions) -> Value {
        json!({ "type": ["string", "number", "boolean"] })
    }
}

/// Any text, with some that an editor offers.
pub struct Suggested(pub fn() -> Vec<String>);

impl Form for Suggested {
    type Value = String;

    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<String> {
        Text.read(at, reader)
    }

    fn schema(&self, definitions: &mut Definitions) -> Value {
        json!({ "anyOf": [{ "enum": self.0() }, Text.schema(definitions)] })
    }
}

/// A whole number in a range.
pub struct WholeNumber<T = i32>(pub RangeInclusive<T>);

impl<T: Copy + Into<f64> + TryFrom<i64>> Form for WholeNumber<T> {
    type Value = T;

    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<T> {
        let text = reader.scalar(at)?;
        let (least, most) = ((*self.0.start()).into(), (*self.0.end()).into());
        match number(&text).filter(|number| number.fract() == 0.0) {
            None => reader.refuse(at, "is not a whole number", digits_only(&text)),
            Some(_) if is_ambiguous(&text, at, reader) => None,
            Some(number) if (least..=most).contains(&number) => T::try_from(number as i64).ok(),
            Some(_) => reader.refuse(
                at,
                "is out of range",
                format!("write a number from {least} to {most}"),
            ),
        }
    }

    fn schema(&self, _: &mut Definitions) -> Value {
        let [least, most] = [self.0.start(), self.0.end()].map(|&end| end.into() as i64);
        json!({ "type": ["integer", "string"], "minimum": least, "maximum": most, "pattern": QUOTED_NUMBER })
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Reports a number such as `1.000`.
fn is_ambiguous(text: &str, at: Cursor, reader: &mut FormReader) -> bool {
    let slip =
        thousands_point(text).filter(|_| text.ends_with("00") && reader.place(at).is_in_file());
    slip.map(|(message, help)| reader.problems.error(reader.place(at), message, help)).is_some()
}

/// The remedy for what is not a whole number.
pub(super) fn digits_only(text: &str) -> String {
    let groups: Vec<_> = text.split([',', '.', '_', ' ', '\'', '’', '\u{202f}']).collect();
    let is_grouped = !text.starts_with('0') && groups[1..].iter().all(|group| group.len() == 3);
    let bare = Some(groups.concat()).filter(|bare| is_grouped && bare.parse::<i64>().is_ok());
    match (bare, text.strip_suffix('%'), number(text)) {
        (Some(bare), ..) => format!("write `{bare}`, with nothing between the digits"),
        (_, Some(percent), _) => format!("write `{}`, without the `%`", percent.trim()),
        (.., Some(share)) if share.abs() < 1.0 => {
            format!(
                "write digits only; a chance is in percent, such as `{}`",
                (share * 100.0).round()
            )
        }
        _ => "write digits only, such as `12`".into(),
    }
}

/// `[low, high]`.
pub struct Bounds;

impl Form for Bounds {
    type Value = [f64; 2];

    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<[f64; 2]> {
        let DocumentNode::List(&[low, high]) = reader.tree().get(at.node) else {
            return reader.refuse(
                at,
                "must be a range",
                "write `[low, high]`, with no other comma",
            );
        };
        let [low, high] = [low, high].map(|end| {
            let text = reader.scalar(at.item(end))?;
            let help = "write digits, such as `12.5`, without a unit";
            let end = at.item(end);
            match number(&text) {
                None => reader.refuse(end, "is not a number", help),
                number => number.filter(|_| !is_ambiguous(&text, end, reader)),
            }
        });
        Some([low?, high?])
    }

    fn schema(&self, _: &mut Definitions) -> Value {
        let end = json!({ "type": ["number", "string"], "minimum": 0, "pattern": QUOTED_NUMBER });
        json!({ "type": "array", "items": end, "minItems": 2, "maxItems": 2 })
    }
}

pub struct Flag;

const FLAGS: [(&str, bool); 6] =
    [("true", true), ("false", false), ("yes", true), ("no", false), ("on", true), ("off", false)];

impl Form for Flag {
    type Value = bool;

    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<bool> {
        let text = reader.scalar(at)?;
        let found = FLAGS.iter().find(|(word, _)| word.eq_ignore_ascii_case(&text));
        (found.map(|&(_, flag)| flag))
            .or_else(|| reader.refuse(at, "is neither true nor false", "write `true` or `false`"))
    }

    fn schema(&self, _: &mut Definitions) -> Value {
        let pattern = format!("^{}$", any_case(FLAGS.map(|(word, _)| word)));
        json!({ "type": ["boolean", "string"], "pattern": pattern })
    }
}

/// One of some words, in any letter case. Messages call it by the noun.
pub struct Word<T: 'static>(pub &'static str, pub &'static [T]);

impl<T: Display> Word<T> {
    fn words(&self) -> Vec<String> {
        self.1.iter().map(|choice| choice.to_string().to_lowercase()).collect()
    }
}

impl<T: Copy + Display> Form for Word<T> {
    type Value = T;

    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<T> {
        Some(self.1[read_word(self.0, &self.words(), at, reader)?])
    }

    fn schema(&self, _: &mut Definitions) -> Value {
        word_schema(&self.words())
    }
}

fn read_word(noun: &str, words: &[String], at: Cursor, reader: &mut FormReader) -> Option<usize> {
    let text = reader.scalar(at)?;
    let found = words.iter().position(|word| word.eq_ignore_ascii_case(&text));
    if found.is_none() {
        reader.problems.unknown(reader.place(at), noun, &text, words.iter().map(String::as_str));
    }
    found
}

fn word_schema(words: &[String]) -> Value {
    let pattern = format!("^{}$", any_case(words));
    json!({ "anyOf": [{ "enum": words }, { "type": "string", "pattern": pattern }] })
}

/// A pattern for any of these words in any letter case. JSON Schema has no flag for that.
pub fn any_case(words: impl IntoIterator<Item: AsRef<str>>) -> String {
    let either = |c: char| match c {
        '.' => "\\.".into(),
        'a'..='z' | 'A'..='Z' => format!("[{}{}]", c.to_ascii_lowercase(), c.to_ascii_uppercase()),
        _ => c.to_string(),
    };
    let words = words.into_iter().map(|word| word.as_ref().chars().map(either).collect::<String>());
    format!("({})", Vec::from_iter(words).join("|"))
}
