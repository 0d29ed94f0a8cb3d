//! The victory rate over ranges of values.

use super::stats::is_cliff;
use super::{Batch, LabError, Trial, Variation};
use crate::pack::{Pack, Setting};

/// Versions are built and played this many at a time, which bounds the memory.
pub(super) const VERSIONS_AT_ONCE: usize = 12;

/// One version's result, paired with that of the unchanged pack.
#[derive(Clone, Debug)]
pub struct SweepRow {
    pub settings: Vec<Setting>,
    pub trial: Trial,
}

/// For each row of a curve, whether the step to it from the row before is a cliff.
pub fn cliffs(curve: &[SweepRow]) -> Vec<bool> {
    let step = |to: usize| {
        let [before, after] =
            [curve.get(to.checked_sub(1)?)?, curve.get(to)?].map(|row| row.trial.victory());
        Some((after.points() - before.points(), after.margin().hypot(before.margin())))
    };
    let is_cliff_to = |row: usize| {
        let (points, margin) = step(row)?;
        // At an end of the curve, the two nearest steps are both on one side.
        let middle = row.min(curve.len().checked_sub(2)?).max(2);
        let near = (middle - 1..=middle + 1).filter(|&other| other != row);
        let beside: Vec<_> = near.map(|other| Some(step(other)?.0)).collect::<Option<_>>()?;
        Some(beside.into_iter().all(|beside| is_cliff(points, margin, beside)))
    };
    (0..curve.len()).map(|row| is_cliff_to(row) == Some(true)).collect()
}

impl Batch {
    /// Tries every combination of the values, the last variation's changing fastest. Returns the
    /// unchanged pack's trial. A stop leaves out the last combinations.
    pub fn sweep(
        &self,
        pack: &Pack,
        encounter: &str,
        variations: &[Variation],
        mut each: impl FnMut(SweepRow),
    ) -> Result<Trial, LabError> {
        Variation::check_size(variations)?;
        Variation::check_all(variations, pack, encounter)?;
        let grid = Variation::grid(variations, |own| own.values().collect());
        let versions: Vec<_> =
            grid.iter().map(|values| Variation::settings(variations, values)).collect();
        // What the pack cannot take is most likely at an end, and is refused before time is spent.
        for end in [versions.first(), versions.last()].into_iter().flatten() {
            pack.with(end, Some(encounter))?;
        }
        let (base, mut base_trial) = (pack.version(encounter, &[])?, Trial::default());
        let groups = versions.chunks(VERSIONS_AT_ONCE);
        self.control.plan(self.runs.saturating_mul(groups.len() as u64));
        for group in groups.take_while(|_| !self.control.is_stopped()) {
            let wanted = group.iter().take_while(|_| !self.control.is_stopped());
            let built: Vec<_> = wanted
                .map(|settings| pack.version(encounter, settings))
                .collect::<Result<_, _>>()?;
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
