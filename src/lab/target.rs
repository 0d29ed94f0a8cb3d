//! What `tune` aims for.

use super::Estimate;
use crate::pack::{Measure, Metric};
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

/// `KEY=VALUE` or `KEY=LOW..HIGH`, for any key of `expect`.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub metric: Metric,
    /// The two are the same for one value.
    pub range: [f64; 2],
}

impl Target {
    /// Whether a figure is below it, on it or above it.
    pub(super) fn side(&self, figure: f64) -> Ordering {
        let [low, high] = self.range;
        (figure > high).cmp(&(figure < low))
    }

    pub(super) fn distance(&self, figure: f64) -> f64 {
        (figure - figure.clamp(self.range[0], self.range[1])).abs()
    }

    /// How far off a figure is, if it may be wrong by this part of its margin. Up to 1 is on target:
    /// that is one point from a value, or a fiftieth of a length. A range has no such room.
    pub(super) fn miss(&self, figure: Estimate, doubt: f64) -> f64 {
        let [low, high] = self.range;
        let room = if self.metric.measure == Measure::Ticks { (high / 50.0).max(0.1) } else { 1.0 };
        let miss = (self.distance(figure.value) - doubt * figure.margin()).max(0.0) / room;
        if low < high && miss > 0.0 { miss + 1.0 } else { miss }
    }
}

/// "70%", "0 to 35%" or "9 ticks".
impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = if self.metric.measure == Measure::Ticks { " ticks" } else { "%" };
        match self.range {
            [low, high] if low < high => write!(f, "{low} to {high}{unit}"),
            [value, _] => write!(f, "{value}{unit}"),
        }
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let usage =
            "write KEY=VALUE or KEY=LOW..HIGH, such as victory=70 or reckless.victory=0..35";
        let (key, value) =
            text.rsplit_once('=').filter(|(key, _)| !key.ends_with(['<', '>'])).ok_or(usage)?;
        let metric: Metric = key.trim().parse()?;
        let most = metric.measure.most();
        let number = |text: &str| {
            let number = text.trim().trim_end_matches('%').parse().ok();
            number
                .filter(|own| (0.0..=most).contains(own))
                .ok_or(format!("give a number from 0 to {most}"))
        };
        let (low, high) = value.split_once("..").unwrap_or((value, value));
        match [number(low)?, number(high)?] {
            [low, high] if low > high => Err(format!("the low end comes first: {high}..{low}")),
            range => Ok(Self { metric, range }),
        }
    }
}
