//! Rates and differences of rates, with their 95% intervals.

use super::spread::Totals;
use crate::text::percent;
use serde::{Serialize, Serializer};
use serde_json::json;

use std::collections::BTreeMap;
use std::fmt;

/// A flaw of the fights' lengths must be in more than this percentage of them to be told.
pub const RARE: f64 = 1.0;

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
        self.interval_at(Z)
    }

    /// The same, `z` standard errors wide on each side.
    pub(super) fn interval_at(self, z: f64) -> [f64; 2] {
        let (hits, runs) = (self.hits as f64, self.runs as f64);
        let spread = z * (hits * (1.0 - self.share()) + z * z / 4.0).sqrt();
        let [low, high] =
            [-spread, spread].map(|spread| 100.0 * (hits + z * z / 2.0 + spread) / (runs + z * z));
        [if self.hits == 0 { 0.0 } else { low }, if self.hits == self.runs { 100.0 } else { high }]
    }

    /// The farther end of the interval from the rate, in percentage points.
    pub fn margin(self) -> f64 {
        Estimate::from(self).margin()
    }

    /// About how many runs in all would bring the margin down to `points`.
    pub fn runs_for(self, points: f64) -> u64 {
        (self.runs as f64 * (self.margin() / points).powi(2)).ceil() as u64
    }
}

impl Totals for Rate {
    fn append(&mut self, later: Self) {
        self.hits += later.hits;
        self.runs += later.runs;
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
    /// Whether the versions are the same in all that bears on a fight, so that none can differ.
    pub is_exact: bool,
}

impl Paired {
    pub fn points(self) -> f64 {
        (self.gained as f64 - self.lost as f64) * 100.0 / self.runs.max(1) as f64
    }

    /// Bonett and Price's interval, in percentage points. Only the fights that came out differently
    /// widen it. It counts one more flip each way than was seen, which keeps it honest when there
    /// were few or none.
    pub fn interval(self) -> [f64; 2] {
        self.interval_at(Z)
    }

    pub(super) fn interval_at(self, z: f64) -> [f64; 2] {
        if self.is_exact {
            return [0.0, 0.0];
        }
        let runs = self.runs + 2;
        let [gained, lost] = [self.gained, self.lost].map(|flips| mean(flips + 1, runs));
        let spread = z * ((gained + lost - (gained - lost).powi(2)) / runs as f64).sqrt();
        [-spread, spread].map(|spread| 100.0 * (gained - lost + spread).clamp(-1.0, 1.0))
    }

    /// The farther end of the interval from the difference.
    pub fn margin(self) -> f64 {
        Estimate::from(self).margin()
    }

    /// McNemar's test, with the correction that keeps a handful of flips from passing it.
    pub fn is_beyond_noise(self) -> bool {
        self.gained.abs_diff(self.lost) as f64 - 1.0 > Z * ((self.gained + self.lost) as f64).sqrt()
    }
}

impl fmt::Display for Paired {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", signed(self.points()), plus_minus(self.margin()))
    }
}

/// Any figure, with its interval.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
    pub runs: u64,
}

impl Estimate {
    pub fn margin(self) -> f64 {
        (self.value - self.low).max(self.high - self.value)
    }

    /// For a difference: whether its interval leaves 0 out.
    pub fn is_beyond_noise(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }

    /// The value and the ends of its interval, as JSON and CSV have them.
    pub fn rounded(self) -> [f64; 3] {
        [self.value, self.low, self.high].map(rounded)
    }
}

impl From<Rate> for Estimate {
    fn from(rate: Rate) -> Self {
        let [low, high] = rate.interval();
        Self { value: rate.points(), low, high, runs: rate.runs }
    }
}

impl From<Paired> for Estimate {
    fn from(change: Paired) -> Self {
        let [low, high] = change.interval();
        Self { value: change.points(), low, high, runs: change.runs }
    }
}

impl Serialize for Rate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [percent, low, high] = Estimate::from(*self).rounded();
        json!({ "percent": percent, "low": low, "high": high, "runs": self.runs })
            .serialize(serializer)
    }
}

impl Serialize for Paired {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [points, low, high] = Estimate::from(*self).rounded();
        json!({ "points": points, "low": low, "high": high, "runs": self.runs, "beyondNoise": self.is_beyond_noise() }).serialize(serializer)
    }
}

impl Serialize for Estimate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let [mean, low, high] = self.rounded();
        json!({ "mean": mean, "low": low, "high": high }).serialize(serializer)
    }
}

/// Four decimals are more than any batch here can know.
pub fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4 + 0.0
}

/// A difference to one decimal, which is never "-0.0".
pub fn signed(change: f64) -> String {
    format!("{change:+.1}").replace("-0.0", "+0.0")
}

/// A margin, rounded up so that it claims no more than is known.
pub fn plus_minus(margin: f64) -> String {
    format!("±{:.1}", (margin * 10.0).ceil() / 10.0)
}

/// Sorts by up to three figures, the least first, and keeps equals in their order. Unlike
/// `sort_by`, all its callers share one compiled sort.
pub fn sort_by_figures<T, const N: usize>(items: &mut [T], figures: impl Fn(&T) -> [f64; N]) {
    items.sort_by_cached_key(|item| {
        let mut key = [0; 3];
        key[..N].copy_from_slice(&figures(item).map(rank));
        key
    });
}

/// A whole number that sorts as `f64::total_cmp` sorts the figure.
fn rank(figure: f64) -> i64 {
    let bits = figure.to_bits().cast_signed();
    if bits < 0 { bits ^ i64::MAX } else { bits }
}

/// The sums from which a mean and its interval follow. It holds amounts, or changes in them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    pub count: u64,
    total: i64,
    squares: i128,
}

impl Sample {
    pub fn add(&mut self, amount: u64) {
        self.add_change(0, amount);
    }

    pub fn add_change(&mut self, from: u64, to: u64) {
        let change = to as i64 - from as i64;
        self.append(Self { count: 1, total: change, squares: i128::from(change).pow(2) });
    }

    pub fn total(self) -> u64 {
        self.total as u64
    }

    pub fn mean(self) -> Estimate {
        self.mean_amount(1)
    }

    /// Of amounts that are in hundredths of a percent.
    pub fn percent(self) -> Estimate {
        self.mean_amount(100)
    }

    fn mean_amount(self, unit: u64) -> Estimate {
        let mean = self.mean_change(unit);
        Estimate { low: mean.low.max(0.0), ..mean }
    }

    /// In so many of the units that were added.
    pub fn mean_change(self, unit: u64) -> Estimate {
        let (count, total, unit) = (self.count.max(1) as f64, self.total as f64, unit as f64);
        let variance =
            (self.squares as f64 - total * total / count).max(0.0) / (count - 1.0).max(1.0);
        let (value, margin) = (total / (count * unit), Z * (variance / count).sqrt() / unit);
        Estimate { value, low: value - margin, high: value + margin, runs: self.count }
    }
}

impl Totals for Sample {
    fn append(&mut self, later: Self) {
        self.count += later.count;
        self.total += later.total;
        self.squares += later.squares;
    }
}

/// For each value, how many runs had it, and the seed of the first.
#[derive(Clone, Debug, Default)]
pub struct Histogram(BTreeMap<u32, (u64, u64)>, Sample);

impl Histogram {
    pub fn add(&mut self, value: u32, seed: u64) {
        self.0.entry(value).or_insert((0, seed)).0 += 1;
        self.1.add(value.into());
    }

    pub fn mean(&self) -> Estimate {
        self.1.mean()
    }

    /// The value that this percentage of the runs stays within, and a seed that has it.
    pub fn percentile(&self, percent: u64) -> Option<(u32, u64)> {
        let mut within = 0;
        self.0.iter().find_map(|(&value, &(runs, seed))| {
            within += runs;
            (within * 100 >= self.1.count * percent).then_some((value, seed))
        })
    }
}

impl Totals for Histogram {
    fn append(&mut self, later: Self) {
        later
            .0
            .into_iter()
            .for_each(|(value, (runs, seed))| self.0.entry(value).or_insert((0, seed)).0 += runs);
        self.1.append(later.1);
    }
}

/// Whether one step moves victory far more than the steps beside it do. All are in points.
pub fn is_cliff(step: f64, margin: f64, beside: f64) -> bool {
    const LEAST_POINTS: f64 = 2.0;
    const TIMES_STEEPER: f64 = 3.0;
    step.abs() - margin >= LEAST_POINTS.max(TIMES_STEEPER * beside.abs())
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

    fn paired(gained: u64, lost: u64, runs: u64) -> Paired {
        Paired { gained, lost, runs, is_exact: false }
    }

    #[test]
    fn paired_intervals_match_the_formula_worked_by_hand() {
        // 31 and 11 of 1,002: 1.996 ± 1.96 × √((0.041916 - 0.000398) / 1002) = 1.262 points.
        assert!(close(paired(30, 10, 1000).interval(), [0.734, 3.258]));
        // 1 and 5 of 6: -66.67 ± 1.96 × √((1 - 4/9) / 6) = 59.64 points, and no less than -100.
        assert!(close(paired(0, 4, 4).interval(), [-100.0, -7.03]));
        assert_eq!(Paired { is_exact: true, ..paired(0, 0, 1000) }.interval(), [0.0, 0.0]);
    }

    #[test]
    fn a_paired_interval_covers_the_truth_however_few_fights_flip() {
        use rand::{RngExt, SeedableRng};
        const BATCHES: u32 = 1_000;
        let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
        let chances = [
            (0.001, 0.0),
            (0.01, 0.0),
            (0.02, 0.01),
            (0.1, 0.02),
            (0.3, 0.3),
            (0.0, 0.66),
            (0.0, 0.99),
        ];
        let mut coverages = Vec::new();
        for (gain, loss) in chances {
            for runs in [4, 20, 100, 500] {
                let covers = |_: &u32| {
                    let draws: Vec<f64> = (0..runs).map(|_| random.random()).collect();
                    let gained = draws.iter().filter(|&&draw| draw < gain).count() as u64;
                    let lost = draws.iter().filter(|&&draw| draw > 1.0 - loss).count() as u64;
                    let [low, high] = paired(gained, lost, runs).interval();
                    assert!(-100.0 <= low && high <= 100.0);
                    (low..=high).contains(&(100.0 * (gain - loss)))
                };
                let coverage = (0..BATCHES).filter(covers).count() as f64 / f64::from(BATCHES);
                // Each is itself an estimate, to about ±1.4 points.
                assert!(coverage >= 0.93, "{gain}, {loss}, {runs} runs: {coverage}");
                coverages.push(coverage);
            }
        }
        assert!(coverages.iter().sum::<f64>() / coverages.len() as f64 >= 0.95);
    }

    #[test]
    fn a_handful_of_flips_is_within_the_noise() {
        // Five flips fall all one way by chance once in 16 times, and six once in 32.
        let verdicts = [1, 5, 6].map(|gained| paired(gained, 0, 6).is_beyond_noise());
        assert_eq!(verdicts, [false, false, true]);
    }
}
