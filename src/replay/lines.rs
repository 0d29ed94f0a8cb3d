//! Splits a replay into its lines of JSON, however the file was saved.

use crate::text::printable;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Serialize;
use serde_json::Value;
use std::io::{self, BufRead, BufReader, Read};

/// The first line holds a whole pack, with its aliases expanded.
const LONGEST_LINE: u64 = 64 << 20;

#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[error("line {line}: {}", printable(.reason))]
pub struct Damage {
    pub line: usize,
    pub reason: String,
}

pub struct JsonLine {
    pub number: usize,
    pub value: Value,
}

pub struct JsonLines<'a> {
    source: Box<dyn BufRead + Send + 'a>,
    number: usize,
}

impl<'a> JsonLines<'a> {
    pub fn new(bytes: impl Read + Send + 'a) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let text = LineFeeds { text, is_after_return: false };
        Self { source: Box::new(BufReader::new(text)), number: 0 }
    }

    /// Damage on the line that was read last.
    pub fn damage(&self, reason: impl ToString) -> Damage {
        Damage { line: self.number.max(1), reason: reason.to_string() }
    }

    pub fn next(&mut self) -> Result<Option<JsonLine>, Damage> {
        let mut text = String::new();
        while text.trim().is_empty() {
            text.clear();
            self.number += 1;
            let read = self.source.by_ref().take(LONGEST_LINE).read_line(&mut text);
            read.map_err(|error| self.damage(error))?;
            if text.trim_matches(' ').is_empty() {
                self.number -= 1;
                return Ok(None);
            }
        }
        match serde_json::from_str::<Value>(text.trim()) {
            Ok(value) if value["type"].is_string() => {
                Ok(Some(JsonLine { number: self.number, value }))
            }
            Ok(_) => Err(self.damage("it is not an event with a `type`")),
            Err(error) if error.is_eof() => Err(self.damage("it is cut off")),
            Err(error) => {
                Err(self.damage(format!("it is not JSON from column {}", error.column())))
            }
        }
    }
}

/// Reads CR as LF, and the LF of a CRLF as a space, so that each is one line end.
struct LineFeeds<R> {
    text: R,
    is_after_return: bool,
}

impl<R: Read> Read for LineFeeds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.text.read(buffer)?;
        for byte in &mut buffer[..length] {
            let is_after_return = std::mem::replace(&mut self.is_after_return, *byte == b'\r');
            match *byte {
                b'\r' => *byte = b'\n',
                b'\n' if is_after_return => *byte = b' ',
                _ => {}
            }
        }
        Ok(length)
    }
}
