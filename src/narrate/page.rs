//! An explanation, laid out by whoever shows it: the inspector or `explain`.

use crate::formula::{Sum, Term};
use std::fmt;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    Heading(String),
    Text(String),
    /// Something wrong or out of the ordinary.
    Alert(String),
    Term(Term),
    /// What the terms above add up to.
    Total(String, String),
    /// A label and a value at the right edge.
    Figure(String, String),
    /// Chances over a range of inputs, with the position of the present one.
    Curve {
        chances: Vec<i32>,
        now: usize,
        from: &'static str,
        to: &'static str,
    },
    Gap,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    pub title: String,
    pub rows: Vec<Row>,
}

impl Page {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), rows: Vec::new() }
    }

    /// Its author's description, if there is one, and then what the rules make of it.
    pub fn described(title: &str, description: &str, rule: String) -> Self {
        let texts = [description.into(), rule].into_iter().filter(|text| !text.is_empty());
        Self { title: title.into(), rows: texts.map(Row::Text).collect() }
    }

    pub fn gap(&mut self) {
        if !self.rows.is_empty() {
            self.rows.push(Row::Gap);
        }
    }

    pub fn heading(&mut self, heading: impl Into<String>) {
        self.gap();
        self.rows.push(Row::Heading(heading.into()));
    }

    /// Another page's rows, under a heading.
    pub fn section(&mut self, heading: impl Into<String>, other: Self) {
        self.heading(heading);
        self.rows.extend(other.rows);
    }

    /// Says how many of a list were not shown, if any.
    pub fn left_out(&mut self, length: usize, shown: usize) {
        if length > shown {
            self.text(format!("{} more are left out.", length - shown));
        }
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.rows.push(Row::Text(text.into()));
    }

    pub fn alert(&mut self, text: impl fmt::Display) {
        self.rows.push(Row::Alert(text.to_string()));
    }

    pub fn figure(&mut self, label: impl Into<String>, value: impl fmt::Display) {
        self.rows.push(Row::Figure(label.into(), value.to_string()));
    }

    pub fn terms(&mut self, terms: &[Term], name: impl Into<String>, total: impl fmt::Display) {
        self.rows.extend(terms.iter().cloned().map(Row::Term));
        self.rows.push(Row::Total(name.into(), total.to_string()));
    }

    pub fn sum(&mut self, sum: &Sum, name: impl Into<String>, unit: &str) {
        self.terms(&sum.terms, name, format!("{}{unit}", sum.value));
    }
}

/// One block character for each share from 0 to 1.
pub fn sparkline(shares: impl IntoIterator<Item = f64>) -> String {
    const BLOCKS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
    shares.into_iter().map(|share| BLOCKS[((share * 8.0) as usize).min(7)]).collect()
}

impl Row {
    /// The row wrapped to a width, as lines of a text and a value for the right edge.
    pub fn lines(&self, width: usize) -> Vec<(String, String)> {
        let wrapped = self.cells().into_iter().flat_map(|(text, value)| {
            let room = width.saturating_sub(if value.is_empty() { 0 } else { value.width() + 1 });
            // A branch of a tree goes on under its own text, with the stem beside it.
            let indent = match text.chars().next() {
                Some('│') => "│   ",
                Some(' ') => "    ",
                _ if value.is_empty() && !text.starts_with(['├', '└']) => "",
                _ => "  ",
            };
            crate::text::wrap(&text, room, indent)
                .into_iter()
                .zip([value].into_iter().chain(std::iter::repeat(String::new())))
        });
        wrapped.collect()
    }

    /// The row as plain text: lines of a left part and a right part.
    fn cells(&self) -> Vec<(String, String)> {
        match self {
            Self::Heading(text) | Self::Text(text) | Self::Alert(text) => {
                vec![(text.clone(), String::new())]
            }
            Self::Term(term) if term.detail.is_empty() => {
                vec![(term.name.to_string(), format!("{:+}", term.value))]
            }
            Self::Term(term) => {
                vec![(format!("{}: {}", term.name, term.detail), format!("{:+}", term.value))]
            }
            Self::Total(label, value) | Self::Figure(label, value) => {
                vec![(label.clone(), value.clone())]
            }
            Self::Curve { chances, now, from, to } => curve(chances, *now, from, to),
            Self::Gap => vec![Default::default()],
        }
    }
}

/// A sparkline, and under it an axis with a mark at `now`.
fn curve(chances: &[i32], now: usize, from: &str, to: &str) -> Vec<(String, String)> {
    let (least, most) = (chances.iter().min().unwrap_or(&0), chances.iter().max().unwrap_or(&0));
    let share = |chance: &i32| f64::from(chance - least) / f64::from((most - least).max(1));
    let length = chances.len();
    let mut axis: Vec<char> = format!("{from}{to:>0$}", length - from.len()).chars().collect();
    // The mark would make a label unreadable, so that label gives way.
    let labels = [0..from.len(), length - to.len()..length];
    axis[labels.into_iter().find(|label| label.contains(&now)).unwrap_or_default()].fill(' ');
    axis[now] = '▲';
    vec![
        (sparkline(chances.iter().map(share)), format!("{least}–{most}%")),
        (axis.into_iter().collect(), String::new()),
    ]
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const WIDEST: usize = 72;
        const PROSE: usize = 98;
        let cells = self.rows.iter().flat_map(Row::cells).filter(|(_, right)| !right.is_empty());
        let width = cells
            .map(|(left, right)| left.width() + right.width() + 3)
            .max()
            .unwrap_or(0)
            .min(WIDEST);
        writeln!(f, "{}\n", self.title)?;
        for row in &self.rows {
            if matches!(row, Row::Total(..)) {
                writeln!(f, "  {}", "─".repeat(width))?;
            }
            let indent = if matches!(row, Row::Heading(_)) { "" } else { "  " };
            let has_value = row.cells().iter().any(|(_, value)| !value.is_empty());
            for (text, value) in row.lines(if has_value { width } else { PROSE }) {
                let padding = " ".repeat(width.saturating_sub(text.width() + value.width()));
                writeln!(f, "{}", format!("{indent}{text}{padding}{value}").trim_end())?;
            }
        }
        Ok(())
    }
}
