//! Rates and differences of rates, with their 95% intervals.

use crate::text::percent;
use std::fmt;

/// The normal quantile of a 95% interval.
const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rate {
    pub hits: u64,
    pub runs: u64,
}

impl Rate {
    pub fn share(self) -> f64 {
        mean(self.hits, self.runs)
    }

    pub fn points(self) -> f64 {
        mean(self.hits * 100, self.runs)
    }

    /// Wilson's interval, in percentage points. It stays honest near 0 and 100.
    pub fn interval(self) -> [f64; 2] {
        let (hits, runs) = (self.hits as f64, self.runs as f64);
        let spread = Z * (hits * (1.0 - self.share()) + Z * Z / 4.0).sqrt();
        let [low, high] =
            [-spread, spread].map(|spread| 100.0 * (hits + Z * Z / 2.0 + spread) / (runs + Z * Z));
        [if self.hits == 0 { 0.0 } else { low }, if self.hits == self.runs { 100.0 } else { high }]
    }

    /// The farther end of the interval from the rate, in percentage points.
    pub fn margin(self) -> f64 {
        let [low, high] = self.interval();
        (self.points() - low).max(high - self.points())
    }

    /// About how many runs in all would bring the margin down to `points`.
    pub fn runs_for(self, points: f64) -> u64 {
        (self.runs as f64 * (self.margin() / points).powi(2)).ceil() as u64
    }
}

/// "64.2% ±0.9", or with a precision of 0 "64% ±1".
impl fmt::Display for Rate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or(1);
        let step = 10_f64.powi(decimals as i32);
        write!(
            f,
            "{} ±{:.decimals$}",
            percent(self.share(), decimals),
            (self.margin() * step).ceil() / step
        )
    }
}

/// The change in victories between two versions that met the same seeds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Paired {
    /// Fights that only the second version won.
    pub gained: u64,
    /// Fights that only the first version won.
    pub lost: u64,
    pub runs: u64,
}

impl Paired {
    pub fn points(self) -> f64 {
        (self.gained as f64 - self.lost as f64) * 100.0 / self.runs.max(1) as f64
    }

    /// Only the fights that came out differently add to it.
    pub fn margin(self) -> f64 {
        let variance = mean(self.gained + self.lost, self.runs) - (self.points() / 100.0).powi(2);
        100.0 * Z * (variance.max(0.0) / self.runs.max(1) as f64).sqrt()
    }

    pub fn interval(self) -> [f64; 2] {
        [self.points() - self.margin(), self.points() + self.margin()]
    }

    /// McNemar's test, with the correction that keeps a handful of flips from passing it.
    pub fn is_beyond_noise(self) -> bool {
        self.gained.abs_diff(self.lost) as f64 - 1.0 > Z * ((self.gained + self.lost) as f64).sqrt()
    }
}

impl fmt::Display for Paired {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+.1} ±{:.1}", self.points(), self.margin())
    }
}

/// 0 when there is nothing to take a mean of.
pub fn mean(total: u64, count: u64) -> f64 {
    total as f64 / count.max(1) as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn close(found: [f64; 2], expected: [f64; 2]) -> bool {
        found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.01)
    }

    #[test]
    fn wilson_intervals_match_the_formula_worked_by_hand() {
        assert!(close(Rate { hits: 50, runs: 100 }.interval(), [40.38, 59.62]));
        assert!(close(Rate { hits: 0, runs: 20 }.interval(), [0.0, 16.11]));
        assert!(close(Rate::default().interval(), [0.0, 100.0]));
    }

    #[test]
    fn a_paired_interval_comes_from_the_flipped_fights_alone() {
        // Mean 0.02, variance 0.04 - 0.0004, so 1.96 × √(0.0396 / 1000) = 1.233 points.
        assert!(close(Paired { gained: 30, lost: 10, runs: 1000 }.interval(), [0.767, 3.233]));
        assert_eq!(Paired { gained: 0, lost: 0, runs: 1000 }.interval(), [0.0, 0.0]);
    }

    #[test]
    fn a_handful_of_flips_is_within_the_noise() {
        // Five flips fall all one way by chance once in 16 times, and six once in 32.
        let verdicts =
            [1, 5, 6].map(|gained| Paired { gained, lost: 0, runs: 6 }.is_beyond_noise());
        assert_eq!(verdicts, [false, false, true]);
    }
}
