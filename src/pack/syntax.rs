//! Text that is not YAML: where it goes wrong, in a designer's words.

use super::problem::Problem;

/// The scanner takes time by the square of the nesting, and the library refuses more anyway.
const DEEPEST_BRACKET: usize = 128;

pub const TOO_LARGE: &str =
    "with its aliases expanded, the pack is past the limit of 1,000,000 nodes or 16 MiB";

/// Refuses the first bracket past the limit, not counting those in comments and in text.
pub fn check_nesting(text: &str) -> Result<(), Problem> {
    // `previous` is the last byte, and `mark` the last that is not a space.
    let (mut depth, mut closer, mut previous, mut mark) = (0_usize, None, b'\n', b'\n');
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (closer, byte) {
            (Some(_), b'\n') if depth == 0 => closer = None,
            (Some(b'"'), b'\\') => _ = bytes.next(),
            (Some(end), _) if byte == end => closer = None,
            (Some(_), _) => {}
            (None, b'#') if previous.is_ascii_whitespace() => closer = Some(b'\n'),
            (None, b'"' | b'\'') if b"\n[{,:-".contains(&mark) => closer = Some(byte),
            (None, b'[' | b'{') if depth == DEEPEST_BRACKET => {
                let message = format!("brackets are nested more than {DEEPEST_BRACKET} deep");
                return Err(Problem::at_offset(
                    at,
                    message,
                    "look for brackets that are never closed",
                ));
            }
            (None, b'[' | b'{') if depth > 0 || previous.is_ascii_whitespace() => depth += 1,
            (None, b']' | b'}') => depth = depth.saturating_sub(1),
            (None, _) => {}
        }
        previous = byte;
        mark = if byte == b' ' { mark } else { byte };
    }
    Ok(())
}

/// Rewords the YAML library's error, which it met at `offset`.
pub fn explain(error: &str, offset: usize, text: &str) -> Problem {
    let reason = error.split(" at line ").next().unwrap_or(error);
    let reason = reason.rsplit(": ").next().unwrap_or(reason);
    let says = |words| reason.contains(words);
    let at = text.floor_char_boundary(offset);
    let line_start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start().len()];
    // The library stops where it can go no further, which may be long after the slip.
    let opening = opening(error, text).unwrap_or(at);

    let (at, message, help) = if let Some(tab) = indent.find('\t') {
        (line_start + tab, "this line is indented with a tab", "indent with spaces")
    } else if says("control characters") {
        let at = text.find(|c: char| c.is_control() && !c.is_whitespace()).unwrap_or(at);
        (at, "the file holds a control character", "delete it, or save the file as UTF-8")
    } else if says("recursion limit") {
        (at, "this is nested too deeply", "look for an alias inside its own anchor")
    } else if says("limit") {
        (at, TOO_LARGE, "use fewer aliases, or split the pack")
    } else if says("more than one document") {
        let at = text.rfind("\n---").map_or(at, |newline| newline + 1);
        (at, "a second YAML document starts here", "remove this `---`")
    } else if says("unknown anchor") {
        (at, "unknown anchor", "write `&name` above its first `*name`, or put this text in quotes")
    } else if says("`!`") || says("cannot start any token") {
        (at, "a value cannot start with this character", "remove it, or put the text in quotes")
    } else if says("expected ':'") {
        (opening, "this line is not `key: value`", "put a colon and a space after the key")
    } else if says("end of stream") {
        (opening, "this quote is never closed", "close it")
    } else if line.contains("{name}") {
        (at, "text that holds `{name}` needs quotes", "write it like \"{name} falls\"")
    } else if says("',' or") && opening < line_start {
        (opening, "this bracket is not closed", "close it, or add the comma that is missing below")
    } else if says("',' or") {
        (
            at,
            "a comma or a closing bracket is missing",
            "add it, or put text with brackets in quotes",
        )
    } else if says("mapping values") {
        let help = "put text that holds `: ` in quotes; if this is a key, check its indentation and the line above";
        (at, "a colon is out of place", help)
    } else if (says("expected key") || says("'-' indicator")) && at == line_start + indent.len() {
        (
            at,
            "this line's indentation matches nothing above",
            "line it up with the keys or items beside it",
        )
    } else {
        let help =
            "check the indentation, and put text that holds `: `, ` #` or brackets in quotes";
        return Problem::at_offset(at, format!("this is not readable as YAML: {reason}"), help);
    };
    Problem::at_offset(at, message, help)
}

/// The offset in an error's ending, such as ", while parsing a flow sequence at line 3 column 9".
fn opening(error: &str, text: &str) -> Option<usize> {
    let (_, place) = error.split_once(", while ")?.1.split_once(" at line ")?;
    let (line, column) = place.split_once(" column ")?;
    let [line, column] = [line, column].map(|number| number.parse::<usize>().ok()?.checked_sub(1));
    let line_start: usize = text.split_inclusive('\n').take(line?).map(str::len).sum();
    Some(line_start + text[line_start..].char_indices().nth(column?)?.0)
}
