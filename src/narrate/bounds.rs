//! The least and the most that a number can be.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: i32,
    pub high: i32,
}

impl Bounds {
    /// `None` if there are no numbers.
    pub fn of(numbers: impl IntoIterator<Item = i32>) -> Option<Self> {
        let each = numbers.into_iter().map(|number| Self { low: number, high: number });
        each.reduce(|a, b| Self { low: a.low.min(b.low), high: a.high.max(b.high) })
    }

    /// As a change: "+2", "-6 to -3".
    pub fn signed(self) -> String {
        let Self { low, high } = self;
        if low == high { format!("{low:+}") } else { format!("{low:+} to {high:+}") }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { low, high } = self;
        if low == high { write!(f, "{low}") } else { write!(f, "{low}–{high}") }
    }
}
