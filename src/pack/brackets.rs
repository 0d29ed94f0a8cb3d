//! A quick look at where brackets and quotes open and close, before the text is parsed.
//!
//! Strict YAML wants the lines inside them indented, and a space before a comment that follows
//! them. Packs have never had to do either, so the parser can be given a copy that does.

use super::syntax::{DEEPEST, SyntaxSlip};
use crate::model::limits;
use std::iter::repeat_n;
use std::ops::Range;

/// More than any block is indented.
const MOST_PADDING: usize = 64;

#[derive(Default)]
pub struct Brackets {
    /// The lines that start inside brackets or quotes, and the indentation that they are sure to
    /// be right with.
    inner_lines: Vec<(Range<u32>, u32)>,
    /// The offsets of comments that touch a bracket, a comma or a quote.
    tight_comments: Vec<usize>,
    /// The offsets of the brackets that are never closed, and of such a quote.
    pub unclosed: Vec<usize>,
}

impl Brackets {
    pub fn scan(text: &str) -> Result<Self, (usize, SyntaxSlip)> {
        let (mut found, mut nodes, mut start) = (Self::default(), 0, 0);
        // Whether a value can start here, and the indentation past which lines go on with a text.
        let (mut is_ready, mut text_indent, mut padding) = (true, None, 0);
        let mut quote = None;
        for (number, line) in (0..).zip(text.split_inclusive('\n')) {
            let (offset, content) = (start, line.trim_start());
            start += line.len();
            let indent = line.len() - content.len();
            if content.is_empty() || text_indent.is_some_and(|outer| indent > outer) {
                continue;
            } else if found.unclosed.is_empty() {
                (is_ready, text_indent) = (true, None);
            } else {
                found.add_inner_line(number, padding);
            }
            let (bytes, mut owner) = (line.as_bytes(), indent.saturating_sub(1));
            let (mut letters, mut word) = (bytes.iter().copied().enumerate().skip(indent), indent);
            while let Some((at, byte)) = letters.next() {
                let is_inside = !found.unclosed.is_empty();
                let ends_word = bytes.get(at + 1).is_none_or(u8::is_ascii_whitespace);
                let previous = at.checked_sub(1).map_or(b' ', |before| bytes[before]);
                match byte {
                    b'\\' if quote == Some(b'"') => _ = letters.next(),
                    _ if quote == Some(byte) => (quote, _) = (None, found.unclosed.pop()),
                    _ if quote.is_some() || byte.is_ascii_whitespace() => {}
                    b'#' if previous.is_ascii_whitespace() => break,
                    b'#' if is_ready && b"[]{},\"'".contains(&previous) => {
                        found.tight_comments.push(offset + at);
                        break;
                    }
                    b'[' | b'{' if found.unclosed.len() == DEEPEST => {
                        return Err((offset + at, SyntaxSlip::TooDeep));
                    }
                    b'[' | b'{' | b'"' | b'\''
                        if is_ready || (is_inside && b"[{".contains(&byte)) =>
                    {
                        if !is_inside {
                            (padding, word) = ((at + 1).min(MOST_PADDING) as u32, at);
                        }
                        found.unclosed.push(offset + at);
                        nodes += usize::from(
                            b"[{".contains(&byte)
                                && !line[at + 1..].trim_start().starts_with([']', '}']),
                        );
                        (quote, is_ready) = (Some(byte).filter(|byte| b"\"'".contains(byte)), true);
                    }
                    b']' | b'}' if is_inside => {
                        let opener = if byte == b']' { b'[' } else { b'{' };
                        found.unclosed.pop_if(|open| text.as_bytes()[*open] == opener);
                        is_ready = true;
                    }
                    b',' if is_inside => (nodes, is_ready) = (nodes + 1, true),
                    b':' if ends_word || (is_inside && is_ready) => {
                        (nodes, is_ready, owner) = (nodes + 1, true, word);
                    }
                    b'-' | b'?' if is_ready && ends_word => owner = at,
                    b'&' | b'!' if is_ready => {
                        let name =
                            bytes[at + 1..].iter().take_while(|byte| !b" \t\n,[]{}".contains(byte));
                        letters.by_ref().take(name.count()).for_each(drop);
                    }
                    _ if is_ready => (is_ready, word) = (false, at),
                    _ => {}
                }
                if nodes > limits::PACK_NODES {
                    return Err((offset + at, SyntaxSlip::TooLarge));
                }
            }
            if !is_ready && found.unclosed.is_empty() {
                text_indent = Some(owner);
            }
        }
        Ok(found)
    }

    fn add_inner_line(&mut self, line: u32, padding: u32) {
        match self.inner_lines.last_mut() {
            Some((lines, same)) if lines.end == line && *same == padding => lines.end += 1,
            _ => self.inner_lines.push((line..line + 1, padding)),
        }
    }

    /// Whether a tidied copy could be read where the text itself cannot.
    pub fn are_loose(&self) -> bool {
        self.unclosed.is_empty() && !(self.inner_lines.is_empty() && self.tight_comments.is_empty())
    }

    /// The spaces that the tidied copy puts before a line.
    pub fn padding(&self, line: u32) -> u32 {
        let next = self.inner_lines.partition_point(|(lines, _)| lines.end <= line);
        self.inner_lines.get(next).filter(|(lines, _)| lines.contains(&line)).map_or(0, |row| row.1)
    }

    pub fn tidied<'a>(&'a self, text: &'a str) -> impl Iterator<Item = char> + 'a {
        let mut line = 0;
        text.char_indices().flat_map(move |(at, letter)| {
            let is_tight = letter == '#' && self.tight_comments.binary_search(&at).is_ok();
            line += u32::from(letter == '\n');
            let padding = if letter == '\n' { self.padding(line) } else { 0 };
            repeat_n(' ', is_tight.into()).chain([letter]).chain(repeat_n(' ', padding as usize))
        })
    }
}
