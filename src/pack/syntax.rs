//! Text that is not YAML: where it goes wrong, in a designer's words.

use super::brackets::Brackets;

/// How deep lists and maps can lie in each other.
pub const DEEPEST: usize = 128;

#[derive(Debug)]
pub enum SyntaxSlip {
    Control,
    TooLarge,
    TooDeep,
    Circular,
    SecondDocument,
    Tag,
    Key,
    Merge,
    Tab,
    Fence,
    Anchor,
    FirstLetter,
    NoColon,
    StrayColon,
    OpenQuote,
    OpenBracket,
    NoComma,
    CutAtComma,
    Placeholder,
    Indentation,
    /// The parser's own words.
    Scanner(String),
}

impl SyntaxSlip {
    /// The slip behind the parser's complaint. It stops where it can go no further, which may be
    /// long after that.
    pub fn refine(self, offset: usize, text: &str, brackets: &Brackets) -> (usize, Self) {
        let at = text.floor_char_boundary(offset);
        let line_start = |at: usize| text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let start = line_start(at);
        let line = text[start..].lines().next().unwrap_or_default();
        let has_placeholder =
            ["{name}", "{self}", "{target}"].iter().any(|word| line.contains(word));
        let reason = match &self {
            Self::Scanner(reason) => reason,
            Self::Key if has_placeholder => return (at, Self::Placeholder),
            _ => return (at, self),
        };
        let says = |words| reason.contains(words);
        let indent = line.len() - line.trim_start().len();
        let unclosed = brackets.unclosed.iter().copied().filter(|&open| open <= at);
        let quote = unclosed.clone().find(|&open| text[open..].starts_with(['"', '\'']));
        let tab = text[start..].split_inclusive('\n').scan(start, |next, line| {
            let (start, content) = (std::mem::replace(next, *next + line.len()), line.trim_start());
            let tab = line[..line.len() - content.len()].find('\t').map(|tab| start + tab);
            Some(tab.filter(|_| !content.is_empty() && !content.starts_with('#')))
        });
        if let Some(tab) = tab.take(if says("tab") { usize::MAX } else { 1 }).flatten().next() {
            (tab, Self::Tab)
        } else if line.trim_start().starts_with("```") {
            (start + indent, Self::Fence)
        } else if says("recursion limit") {
            (at, Self::TooDeep)
        } else if says("unknown anchor") {
            (at, Self::Anchor)
        } else if says("sequence entries") && text[start..at].trim_end().ends_with(':') {
            (at, Self::FirstLetter)
        } else if says("trailing content") && is_in_call(&text[start..at]) {
            (at, Self::CutAtComma)
        } else if says("unexpected character") || says("anchor or alias") || says("a tag") {
            (at, Self::FirstLetter)
        } else if says("simple key") {
            let before = text[..at].trim_end();
            let lines = before.rsplit('\n').scan(before.len() + 1, |end, line| {
                *end -= line.len() + 1;
                Some((*end, line))
            });
            let lacks_colon = |line: &str| !line.contains(": ") && !line.ends_with(':');
            let mut lines = lines.filter(|(_, line)| !line.trim_start().starts_with('#'));
            let (start, line) = lines
                .find(|(_, line)| lacks_colon(line) && !line.trim().is_empty())
                .unwrap_or((start, line));
            (start + line.len() - line.trim_start().len(), Self::NoColon)
        } else if let Some(quote) = quote.or(says("quoted scalar")
            .then_some(at)
            .filter(|_| says("end of") || says("indentation")))
        {
            (quote, Self::OpenQuote)
        } else if has_placeholder {
            (at, Self::Placeholder)
        } else if let Some(open) = unclosed.max().filter(|&open| open < start) {
            (open, Self::OpenBracket)
        } else if says("',' or") {
            (at, Self::NoComma)
        } else if says("mapping values") {
            (at, Self::StrayColon)
        } else if at == start + indent
            && (says("expected key") || says("'-' ind") || says("indentation"))
        {
            (at, Self::Indentation)
        } else {
            (at, self)
        }
    }

    /// What is wrong, and the remedy.
    pub fn words(&self) -> (String, &'static str) {
        let (message, help) = match self {
            Self::Control => {
                ("the file holds a control character", "delete it, or save the file as UTF-8")
            }
            Self::TooLarge => (
                "with its aliases expanded, the pack is past the limit of 1,000,000 nodes or 16 MiB",
                "use fewer aliases, or split the pack",
            ),
            Self::TooDeep => (
                &*format!("this is nested more than {DEEPEST} deep"),
                "look for brackets that are never closed",
            ),
            Self::Circular => {
                ("this is nested too deeply", "an alias cannot stand inside its own anchor")
            }
            Self::SecondDocument => ("a second YAML document starts here", "remove this `---`"),
            Self::Tag => (
                "a value cannot start with `!`",
                "put the text in quotes; in an expression, write `not`",
            ),
            Self::Key => {
                ("a key must be a plain word", "put text that starts with a bracket in quotes")
            }
            Self::Merge => ("`<<` takes the anchor of a map", "write it like `<<: *base`"),
            Self::Tab => ("this line is indented with a tab", "indent with spaces"),
            Self::Fence => {
                ("this line of backticks is Markdown, and no part of a pack", "remove it")
            }
            Self::Anchor => (
                "unknown anchor",
                "write `&name` above its first `*name`, or put this text in quotes",
            ),
            Self::FirstLetter => {
                ("a value cannot start with this character", "remove it, or put the text in quotes")
            }
            Self::NoColon => {
                ("this line is not `key: value`", "put a colon and a space after the key")
            }
            Self::StrayColon => (
                "a colon is out of place",
                "put text that holds `: ` in quotes; if this is a key, check its indentation and the line above",
            ),
            Self::OpenQuote => ("this quote is never closed", "close it"),
            Self::OpenBracket => {
                ("this bracket is not closed", "close it, or add the comma that is missing below")
            }
            Self::NoComma => (
                "a comma or a closing bracket is missing",
                "add it, or put text with brackets in quotes",
            ),
            Self::CutAtComma => (
                "between `{ }` or `[ ]`, an expression is cut short at its comma",
                "put all of it in single quotes, like `'has(target, \"ranged\")'`",
            ),
            Self::Placeholder => {
                ("text that holds a name in `{ }` needs quotes", "write it like \"{name} falls\"")
            }
            Self::Indentation => (
                "this line's indentation matches nothing above",
                "line it up with the keys or items beside it",
            ),
            Self::Scanner(reason) => (
                &*format!("this is not readable as YAML: {reason}"),
                "check the indentation, and put text that holds `: `, ` #` or brackets in quotes",
            ),
        };
        (message.into(), help)
    }
}

/// Whether the start of a line leaves a `(` open, with a comma after it.
fn is_in_call(start: &str) -> bool {
    start.rsplit_once('(').is_some_and(|(_, inside)| inside.contains(',') && !inside.contains(')'))
}
