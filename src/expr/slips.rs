//! Finds numbers that are good syntax, but that a person plainly meant otherwise.

use super::{Complaint, NameProblem};
use std::ops::Range;

/// A number as it is written, with all the text on each side of it.
#[derive(Clone, Copy)]
struct Literal<'a> {
    before: &'a str,
    text: &'a str,
    after: &'a str,
}

/// How much of the text after a number belongs to the slip, what is wrong, and the remedy.
type Slip = (usize, String, String);

/// The first slip in an expression, whether or not the rest of it can be read.
pub fn find(source: &str) -> Option<Complaint> {
    let code = without_labels(source);
    let complain = |span: Range<usize>, message, help| Complaint {
        span,
        problem: NameProblem::Misread,
        message,
        help,
    };
    let in_number = literals(&code).find_map(|number| {
        let (length, message, help) =
            [percent, comma, point, range].into_iter().find_map(|check| check(number))?;
        let start = number.before.len();
        Some(complain(start..start + number.text.len() + length, message, help))
    });
    in_number.or_else(|| {
        // In `(a + b)% - c`, what follows is no divisor with a sign of its own.
        let is_signed = |rest: &str| rest.starts_with('+') || rest.starts_with("- ");
        let (at, _) =
            code.match_indices('%').find(|(at, _)| is_signed(code[at + 1..].trim_start()))?;
        let help = "remove it: chances are in percent already";
        Some(complain(at..at + 1, "`%` gives a remainder, not a percentage".into(), help.into()))
    })
}

/// The same text with all that is in quotes blanked out.
fn without_labels(source: &str) -> String {
    let mut quote = None;
    let blank = |c: char| {
        match quote {
            Some(open) if c != open => return "_".repeat(c.len_utf8()),
            Some(_) => quote = None,
            None => quote = Some(c).filter(|c| "\"'".contains(*c)),
        }
        c.into()
    };
    source.chars().map(blank).collect()
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

fn first_word(text: &str) -> &str {
    text.split(|c| !is_in_word(c)).next().unwrap_or_default()
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn literals(code: &str) -> impl Iterator<Item = Literal<'_>> {
    code.char_indices().filter_map(|(start, _)| {
        let (before, rest) = code.split_at(start);
        let text = Some(rest).filter(|_| !before.ends_with(is_in_word)).map(first_word)?;
        let is_number = is_digits(&text.replacen('.', "", 1));
        is_number.then(|| Literal { before, text, after: &rest[text.len()..] })
    })
}

/// `75% - target.instinct`, `10% target.hp`.
fn percent(Literal { text, after, .. }: Literal) -> Option<Slip> {
    let rest = after.trim_start().strip_prefix('%')?;
    let is_attached = after.starts_with('%') && !rest.starts_with(|c: char| c.is_ascii_digit());
    let has_divisor = rest.trim_start().starts_with(|c| is_in_word(c) || c == '(');
    (is_attached || !has_divisor).then(|| {
        let help = format!(
            "write `{text}` for a chance, which is in percent already, and `x * {text} / 100` for a share of x"
        );
        (after.len() - rest.len(), format!("in `{text}%`, the `%` gives a remainder"), help)
    })
}

/// `1,000`, and `1,5` where it cannot well be two arguments.
fn comma(Literal { before, text, after }: Literal) -> Option<Slip> {
    let group = first_word(after.strip_prefix(',')?);
    if !is_digits(text) || !is_digits(group.split('.').next()?) {
        return None;
    }
    let is_thousands = text.len() <= 3 && text != "0" && group.split('.').next()?.len() == 3;
    let is_padded = group.starts_with('0') && group.len() > 1 && is_digits(group);
    let is_slip = is_padded
        || match call_around(before, after) {
            // Only these take any number of arguments; for the others, the count shows the slip.
            Some(("min" | "max", commas)) => {
                let is_argument = before.trim_end().ends_with(['(', ',']);
                commas.len() > 1 && (commas.contains(&true) || (is_thousands && is_argument))
            }
            Some(("clamp" | "if", commas)) => commas.len() > 2 && is_thousands,
            _ => true,
        };
    is_slip.then(|| {
        let meant = format!("{text}{}{group}", if is_thousands { "" } else { "." });
        let help = format!("write `{meant}` for one number, or `{text}, {group}` for two");
        (1 + group.len(), format!("the comma makes `{text},{group}` two numbers"), help)
    })
}

/// The function whose brackets hold a place, and for each of its commas whether a space follows.
fn call_around<'a>(before: &'a str, after: &str) -> Option<(&'a str, Vec<bool>)> {
    let mut open = Vec::new();
    for (at, c) in before.char_indices() {
        match c {
            '(' => open.push(at),
            ')' => _ = open.pop(),
            _ => {}
        }
    }
    let (head, inside) = before.split_at(open.pop()?);
    let (inside, mut depth, mut commas) = ([&inside[1..], after].concat(), 0, Vec::new());
    for (at, c) in inside.char_indices() {
        match c {
            '(' => depth += 1,
            ')' if depth == 0 => break,
            ')' => depth -= 1,
            ',' if depth == 0 => commas.push(inside[at + 1..].starts_with(' ')),
            _ => {}
        }
    }
    Some((head.trim_end().rsplit(|c| !is_in_word(c)).next()?, commas))
}

/// `1.000`, and `1.500` where it is no factor.
fn point(Literal { before, text, after }: Literal) -> Option<Slip> {
    let is_factor = before.trim_end().ends_with(['*', '/']) || after.trim_start().starts_with('*');
    let (message, help) = thousands_point(text).filter(|_| !is_factor || text.ends_with(".000"))?;
    Some((0, message, help))
}

/// What is wrong with a number whose point may set off thousands, and the remedy.
pub fn thousands_point(text: &str) -> Option<(String, String)> {
    let (head, tail) = text.split_once('.')?;
    let digits = head.trim_start_matches(['-', '+']);
    let is_grouped = is_digits(digits) && digits.len() <= 3 && !digits.starts_with('0');
    (is_grouped && is_digits(tail) && tail.len() == 3).then(|| {
        let short = text.trim_end_matches('0').trim_end_matches('.');
        let small = if short == text { format!("{text}0") } else { short.into() };
        let help =
            format!("write `{head}{tail}` without the point, or `{small}` for the small number");
        (format!("`{text}` can be read as {short} or as {head}{tail}"), help)
    })
}

/// `2-4`.
fn range(Literal { before, text, after }: Literal) -> Option<Slip> {
    let rest = after.trim_start().strip_prefix('-')?.trim_start();
    let (high, beyond) = rest.split_at(first_word(rest).len());
    let (least, most) = (text.parse::<u32>().ok()?, high.parse::<u32>().ok()?);
    let length = after.len() - beyond.len();
    let (before, beyond) = (before.trim_end(), beyond.trim_start());
    let stands_alone = if length == 1 + high.len() {
        !before.ends_with(['*', '/', '%', '-']) && !beyond.starts_with(['*', '/', '%'])
    } else {
        before.is_empty() && beyond.is_empty()
    };
    (least < most && stands_alone).then(|| {
        let (middle, difference) = (least.midpoint(most), most - least);
        let message =
            format!("`{text}-{high}` is a subtraction that gives -{difference}, not a range");
        let help =
            format!("write one number, such as `{middle}`; or `-{difference}`, if that is meant");
        (length, message, help)
    })
}
