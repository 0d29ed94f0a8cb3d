//! Keeps users' text plain text, wherever it is shown.

/// One line without anything that a terminal would obey.
pub fn printable(text: &str) -> String {
    let tame = |c: char| match c {
        '\t' | '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(tame).collect()
}

/// The same for a text of several lines.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// Text that Markdown shows as it is, at the start of a list item or anywhere later.
pub fn markdown(text: &str) -> String {
    let text = text.trim();
    let mut escaped = String::with_capacity(text.len());
    let list_marker = text.find(|c: char| !c.is_ascii_digit());
    for (at, c) in text.char_indices() {
        let opens_block = Some(at) == list_marker && "-+.)=>".contains(c);
        let opens_link = text[at..].starts_with("://") || (c == '.' && text[..at].ends_with("www"));
        match c {
            '<' => escaped.push_str("&lt;"),

            '&' => escaped.push_str("&amp;"),
            _ if opens_block || opens_link || "\\`*_[]#|~$@".contains(c) => {
                escaped.extend(['\\', c])
            }
            _ => escaped.push(c),
        }
    }
    escaped
}

/// Text that a spreadsheet does not take for a formula.
pub fn csv_cell(text: &str) -> String {
    format!("{}{text}", if needs_quote(text) { "'" } else { "" })
}

/// The text that `csv_cell` was given.
pub fn from_csv_cell(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_quote(text)).unwrap_or(cell)
}

fn needs_quote(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

/// A part of a file name that is safe on every system.
pub fn file_stem(text: &str) -> String {
    text.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect()
}

/// The candidate that `word` most likely misspells.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    closest_of(word, &mut candidates.into_iter())
}

/// Not generic, so that it is compiled once.
fn closest_of<'a>(word: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    // These keep a file full of slips from taking minutes.
    const LONGEST_NAME: usize = 64;
    const MOST_COMPARED: usize = 5_000;
    if word.len() > LONGEST_NAME {
        return None;
    }
    let word = word.to_lowercase();
    let slips_allowed = (word.chars().count() / 3).clamp(1, 3);
    candidates
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= 4 * slips_allowed)
        .take(MOST_COMPARED)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|&(slips, _)| slips <= slips_allowed)
        .min_by_key(|&(slips, _)| slips)
        .map(|(_, candidate)| candidate)
}

/// The remedy for an unknown name: the likely one, or else a list.
pub fn suggest<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str, IntoIter: Clone>,
) -> String {
    let known = known.into_iter();
    match closest(word, known.clone()) {
        Some(likely) => format!("did you mean `{likely}`?"),
        None => choose_from(&mut { known }),
    }
}

fn choose_from(known: &mut dyn Iterator<Item = &str>) -> String {
    const LISTED: usize = 32;
    let listed: Vec<_> = known.take(LISTED).map(|name| format!("`{name}`")).collect();
    match (listed.is_empty(), known.next().is_some()) {
        (true, _) => "there is none to choose from yet".into(),
        (_, more) => format!("choose from {}{}", listed.join(", "), if more { ", …" } else { "" }),
    }
}

/// Wraps text, with later lines indented.
pub fn wrap(text: &str, width: usize, indent: &str) -> Vec<String> {
    if textwrap::core::display_width(text) <= width {
        return vec![text.into()];
    }
    let options = textwrap::Options::new(width.max(4))
        .subsequent_indent(indent)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit);
    let options = options
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

/// The first of a pack's changes, and a count of the rest.
pub fn abridged(changes: &[String]) -> impl Iterator<Item = String> {
    const SHOWN: usize = 20;
    let rest = (changes.len() > SHOWN).then(|| format!("{} more", changes.len() - SHOWN));
    changes.iter().take(SHOWN).cloned().chain(rest)
}

/// "1 tick", "3 ticks", "10,000 fights".
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", indicatif::HumanCount(number), if number == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: impl IntoIterator<Item: Into<String>>, joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {joint} {last}", items.join(", ")) }
}

/// With its first letter a capital.
pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A share as a percentage. It reads as 0 or 100 only when it is exactly that.
pub fn percent(share: f64, decimals: usize) -> String {
    let step = 0.1_f64.powi(decimals as i32);
    match share * 100.0 {
        0.0 => "0%".into(),
        100.0 => "100%".into(),
        points if points < step => format!("<{step:.decimals$}%"),
        points if points > 100.0 - step => format!(">{:.decimals$}%", 100.0 - step),
        points => format!("{points:.decimals$}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rounded_share_is_never_zero_or_whole() {
        let shown = [0.0, 0.0001, 0.456, 0.9999, 1.0].map(|share| percent(share, 0));
        assert_eq!(shown, ["0%", "<1%", "46%", ">99%", "100%"]);
        assert_eq!(percent(0.99999, 1), ">99.9%");
    }

    #[test]
    fn text_stays_text() {
        assert_eq!(printable("a\u{1b}[2J\nb\u{9b}"), "a\u{fffd}[2J b\u{fffd}");
        assert_eq!(markdown("1. *a* <b> [c](d)"), r"1\. \*a\* &lt;b> \[c\](d)");
        assert_eq!(csv_cell("=1+1"), "'=1+1");
        assert_eq!(csv_cell("Mara"), "Mara");
    }
}
