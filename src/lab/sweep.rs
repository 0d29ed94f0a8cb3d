//! The victory rate over a range of values, and the worth of one more point.

use super::{Batch, LabError, Trial};
use crate::pack::{Field, Knob, Pack, Setting};
use std::str::FromStr;
use std::sync::Arc;

/// The most points in one sweep.
const MOST_POINTS: usize = 10_000;
/// Versions are built and played this many at a time, which bounds the memory.
const VERSIONS_AT_ONCE: usize = 12;

/// `ENTITY.FIELD=LOW..HIGH`, both ends included, with an optional `:STEP`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Range {
    pub knob: Knob,
    pub low: i32,
    pub high: i32,
    pub step: usize,
}

impl Range {
    pub fn values(&self) -> impl Iterator<Item = i32> + Clone + use<> {
        (self.low..=self.high).step_by(self.step)
    }

    pub fn points(&self) -> usize {
        self.high.abs_diff(self.low) as usize / self.step + 1
    }

    /// A range around a present value that is wide enough to show the curve's shape.
    pub fn around(setting: &Setting, field: Field) -> Self {
        let value = setting.value;
        let (reach, step) = match field {
            Field::Morale => (100, 10),
            Field::Hp | Field::MaxHp => ((value + 7) / 8 * 6, (value + 7) / 8),
            Field::Stat(_) | Field::Count => (5, 1),
        };
        let (least, most) = field.range().into_inner();
        let low = value - (value - least).min(reach) / step * step;
        Self {
            knob: setting.knob.clone(),
            low,
            high: (value + reach).min(most),
            step: step as usize,
        }
    }

    /// Refuses a sweep that cannot be made.
    pub fn check_all(ranges: &[Self], pack: &Pack, encounter: &str) -> Result<(), LabError> {
        if ranges.iter().map(Range::points).fold(1, usize::saturating_mul) > MOST_POINTS {
            return Err(LabError::Request(format!(
                "a sweep has at most {MOST_POINTS} points; add a step, as in 10..80:5"
            )));
        }
        ranges.iter().try_for_each(|range| range.check(pack, encounter))
    }

    /// Refuses a range whose ends the pack cannot take, before any time is spent on it.
    pub(super) fn check(&self, pack: &Pack, encounter: &str) -> Result<(), LabError> {
        for value in [self.low, self.high] {
            pack.with(&[self.knob.at(value)], Some(encounter))?;
        }
        if pack.takes_part(&self.knob.entity, encounter) {
            return Ok(());
        }
        Err(LabError::Request(format!(
            "`{}` takes no part in the encounter `{encounter}`",
            self.knob.entity
        )))
    }
}

impl FromStr for Range {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let usage = || {
            "write ENTITY.FIELD=LOW..HIGH or LOW..HIGH:STEP, such as ogre.vigor=4..10".to_owned()
        };
        let (knob, range) = text.rsplit_once('=').ok_or_else(usage)?;
        let (range, step) = range.split_once(':').unwrap_or((range, "1"));
        let (low, high) = range.split_once("..").unwrap_or((range, range));
        match (low.trim().parse(), high.trim().parse(), step.trim().parse()) {
            (Ok(low), Ok(high), _) if low > high => {
                Err(format!("the low end comes first: {high}..{low}"))
            }
            (Ok(low), Ok(high), Ok(step @ 1..=1_000_000)) => {
                Ok(Self { knob: knob.parse()?, low, high, step })
            }
            _ => Err(usage()),
        }
    }
}

impl std::fmt::Display for Range {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}={}..{}", self.knob, self.low, self.high)?;
        if self.step > 1 { write!(f, ":{}", self.step) } else { Ok(()) }
    }
}

/// One version's result, paired with that of the unchanged pack.
#[derive(Clone, Debug)]
pub struct SweepRow {
    pub settings: Vec<Setting>,
    pub trial: Trial,
}

impl Batch {
    /// Tries every combination of the ranges' values. Returns the unchanged pack's trial.
    pub fn sweep(
        &self,
        pack: &Pack,
        encounter: &str,
        ranges: &[Range],
        each: impl FnMut(SweepRow),
    ) -> Result<Trial, LabError> {
        Range::check_all(ranges, pack, encounter)?;
        let mut versions = vec![Vec::<Setting>::new()];
        for range in ranges {
            if versions[0].iter().any(|setting| setting.knob == range.knob) {
                return Err(LabError::Request(format!("{} is varied twice", range.knob)));
            }
            let extend = |version: &Vec<Setting>| -> Vec<_> {
                range
                    .values()
                    .map(|value| [version.clone(), vec![range.knob.at(value)]].concat())
                    .collect()
            };
            versions = versions.iter().flat_map(extend).collect();
        }
        self.try_versions(pack, encounter, &versions, each)
    }

    /// Tries one more point of each stat, of maximum HP and of morale, for each entity.
    pub fn worth(
        &self,
        pack: &Pack,
        encounter: &str,
        each: impl FnMut(SweepRow),
    ) -> Result<Trial, LabError> {
        let raised = pack.knobs(encounter).into_iter().map(|now| now.knob.at(now.value + 1));
        let is_allowed = |setting: &Setting| {
            pack.field(&setting.knob).is_ok_and(|field| field.range().contains(&setting.value))
        };
        let versions: Vec<_> = raised.filter(is_allowed).map(|setting| vec![setting]).collect();
        self.try_versions(pack, encounter, &versions, each)
    }

    pub(super) fn try_versions(
        &self,
        pack: &Pack,
        encounter: &str,
        versions: &[Vec<Setting>],
        mut each: impl FnMut(SweepRow),
    ) -> Result<Trial, LabError> {
        let build = |settings: &[Setting]| {
            Ok::<_, LabError>(Arc::new(
                pack.with(settings, Some(encounter))?.encounter(Some(encounter))?,
            ))
        };
        let (base, mut base_trial) = (build(&[])?, Trial::default());
        self.control
            .plan(self.runs.saturating_mul(versions.len().div_ceil(VERSIONS_AT_ONCE) as u64));
        for group in versions.chunks(VERSIONS_AT_ONCE).take_while(|_| !self.control.is_stopped()) {
            let built: Vec<_> =
                group.iter().map(|settings| build(settings)).collect::<Result<_, _>>()?;
            let (unchanged, trials) = self.compare(&base, &built)?;
            if unchanged.runs > base_trial.runs {
                base_trial = unchanged;
            }
            let rows = group.iter().zip(trials).filter(|(_, trial)| trial.runs > 0);
            rows.for_each(|(settings, trial)| each(SweepRow { settings: settings.clone(), trial }));
        }
        Ok(base_trial)
    }
}
