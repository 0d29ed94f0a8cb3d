//! The values that `--vary` gives one knob.

use super::LabError;
use crate::pack::{Knob, Operator, Pack, PackError, Reading, Setting};
use std::fmt;
use std::str::FromStr;

/// The most points in one sweep.
const MOST_POINTS: usize = 10_000;

/// `PATH=LOW..HIGH`, both ends included, with an optional `:STEP`. With `+=` or `-=`, the values are
/// changes to each copy's own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    pub knob: Knob,
    pub operator: Operator,
    pub low: i32,
    pub high: i32,
    pub step: usize,
}

impl Variation {
    pub fn values(&self) -> impl Iterator<Item = i32> + Clone + use<> {
        (self.low..=self.high).step_by(self.step)
    }

    pub fn points(&self) -> usize {
        self.high.abs_diff(self.low) as usize / self.step + 1
    }

    pub fn at(&self, value: i32) -> Setting {
        self.knob.setting(self.operator, value)
    }

    /// What heads a column of its values: "ogre.vigor", or "ogre.vigor+=".
    pub fn heading(&self) -> String {
        match self.operator {
            Operator::Set => self.knob.to_string(),
            operator => format!("{}{operator}", self.knob),
        }
    }

    /// The one of its values that would change nothing.
    pub fn present(&self, reading: &Reading) -> Option<i32> {
        match (self.operator, &reading.values[..]) {
            (Operator::Set, &[only]) => Some(only),
            (Operator::Set, _) => None,
            (Operator::Add | Operator::Subtract, _) => Some(0),
        }
    }

    /// Values around the present one that reach far enough to show the curve's shape. Copies that
    /// differ keep their differences.
    pub fn around(reading: &Reading) -> Self {
        let least = reading.values.iter().copied().min().unwrap_or(0);
        let most = reading.values.iter().copied().max().unwrap_or(0);
        let (reach, step) = reading.field.stride(most);
        let down = (least - reading.range.start()).min(reach) / step * step;
        let up = (reading.range.end() - most).min(reach) / step * step;
        let (operator, middle) =
            if least == most { (Operator::Set, most) } else { (Operator::Add, 0) };
        Self {
            knob: reading.knob.clone(),
            operator,
            low: middle - down,
            high: middle + up,
            step: step as usize,
        }
    }

    /// Refuses a sweep of too many points.
    pub fn check_size(variations: &[Self]) -> Result<(), LabError> {
        if variations.iter().map(Self::points).fold(1, usize::saturating_mul) <= MOST_POINTS {
            return Ok(());
        }
        Err(LabError::Request(format!(
            "a sweep has at most {MOST_POINTS} points; add a step, as in 10..80:5"
        )))
    }

    /// Refuses an unknown knob, one that could change nothing, and ends out of its range. It builds
    /// no encounter, so it is quick.
    pub fn check(&self, pack: &Pack, encounter: &str) -> Result<(), LabError> {
        self.ends().iter().try_for_each(|end| pack.check_setting(end))?;
        if pack.bears_on(&self.knob, encounter) {
            return Ok(());
        }
        let entity = &self.knob.owner;
        Err(LabError::Request(format!("`{entity}` takes no part in the encounter `{encounter}`")))
    }

    /// Refuses ends that the encounter cannot take.
    pub(super) fn check_ends(&self, pack: &Pack, encounter: &str) -> Result<(), PackError> {
        self.ends().into_iter().try_for_each(|end| pack.with(&[end], Some(encounter)).map(drop))
    }

    pub(super) fn check_all(all: &[Self], pack: &Pack, encounter: &str) -> Result<(), LabError> {
        for (index, own) in all.iter().enumerate() {
            own.check(pack, encounter)?;
            if all[..index].iter().any(|earlier| earlier.knob == own.knob) {
                return Err(LabError::Request(format!("{} is varied twice", own.knob)));
            }
        }
        Ok(())
    }

    /// Every way to take one of the `values` of each, the last one's changing fastest.
    pub(super) fn grid(all: &[Self], values: impl Fn(&Self) -> Vec<i32>) -> Vec<Vec<i32>> {
        all.iter().map(values).fold(vec![Vec::new()], |starts, values| {
            starts
                .iter()
                .flat_map(|start| values.iter().map(move |&value| [&start[..], &[value]].concat()))
                .collect()
        })
    }

    /// The settings that give each its value.
    pub(super) fn settings(all: &[Self], values: &[i32]) -> Vec<Setting> {
        all.iter().zip(values).map(|(own, &value)| own.at(value)).collect()
    }

    /// At most `count` of its values from `low` to `high`, evenly spread and with both ends.
    pub(super) fn spaced(&self, low: i32, high: i32, count: usize) -> Vec<i32> {
        let steps = high.abs_diff(low) as usize / self.step;
        let gaps = steps.min(count - 1);
        (0..=gaps).map(|point| low + (point * steps / gaps.max(1) * self.step) as i32).collect()
    }

    /// The one of its values that is nearest to a number.
    pub(super) fn nearest(&self, value: i32) -> i32 {
        let steps = (value.max(self.low).abs_diff(self.low) as usize + self.step / 2) / self.step;
        self.low + (steps.min(self.points() - 1) * self.step) as i32
    }

    /// With so many more steps at one end.
    pub(super) fn widened(&self, is_upward: bool, steps: usize) -> Self {
        let more = (steps * self.step) as i32;
        let (low, high) = if is_upward {
            (self.low, self.high.saturating_add(more))
        } else {
            (self.low.saturating_sub(more), self.high)
        };
        Self { low, high, ..self.clone() }
    }

    /// The settings of its first and last values.
    pub(super) fn ends(&self) -> [Setting; 2] {
        let last = self.high - (self.high.abs_diff(self.low) as usize % self.step) as i32;
        [self.low, last].map(|end| self.at(end))
    }
}

impl FromStr for Variation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let usage = || {
            "write ENTITY.FIELD=LOW..HIGH or LOW..HIGH:STEP, such as ogre.vigor=4..10".to_owned()
        };
        let (knob, operator, range) = Operator::split(text).ok_or_else(usage)?;
        let (range, step) = range.split_once(':').unwrap_or((range, "1"));
        let (low, high) = range.split_once("..").unwrap_or((range, range));
        match (low.trim().parse(), high.trim().parse(), step.trim().parse()) {
            (Ok(low), Ok(high), _) if low > high => {
                Err(format!("the low end comes first: {high}..{low}"))
            }
            (Ok(low), Ok(high), Ok(step @ 1..=1_000_000)) => {
                Ok(Self { knob: knob.parse()?, operator, low, high, step })
            }
            _ => Err(usage()),
        }
    }
}

impl fmt::Display for Variation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.at(self.low), self.high)?;
        if self.step > 1 { write!(f, ":{}", self.step) } else { Ok(()) }
    }
}
