//! What one point less and one point more of each value do to victory.

use super::stats::{is_cliff, sort_by_figures};
use super::sweep::VERSIONS_AT_ONCE;
use super::{Batch, LabError, Paired, Trial};
use crate::campaign::Campaign;
use crate::pack::{Operator, Pack, Reading};
use enum_map::{Enum, EnumMap};
use std::sync::Arc;
use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, VariantArray, strum::Display)]
pub enum Direction {
    #[strum(to_string = "-1")]
    Less,
    #[strum(to_string = "+1")]
    More,
}

impl Direction {
    pub fn step(self) -> i32 {
        match self {
            Self::Less => -1,
            Self::More => 1,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Worth {
    pub reading: Reading,
    /// `None` where the value can go no further, makes a formula fault, or has not been tried yet.
    pub trials: EnumMap<Direction, Option<Trial>>,
}

impl Worth {
    /// Each value of an encounter, not yet tried.
    pub fn list(pack: &Pack, encounter: &str) -> Result<Vec<Self>, LabError> {
        let untried = |reading| Self { reading, trials: EnumMap::default() };
        Ok(pack.readings(encounter)?.into_iter().map(untried).collect())
    }

    /// The version with this value moved by some points, if the pack can take that.
    pub(super) fn moved(&self, pack: &Pack, id: &str, points: i32) -> Option<Arc<Campaign>> {
        pack.version(id, &[self.reading.knob.setting(Operator::Add, points)]).ok()
    }

    /// Puts the values that matter most first.
    pub fn rank(all: &mut [Self]) {
        let size = |worth: &Self| {
            let gains = worth.trials.values().flatten().map(|trial| trial.gain());
            // Less half the margin, so that a rough figure does not outrank a sure one.
            gains.map(|gain| gain.points().abs() - gain.margin() / 2.0).fold(f64::MIN, f64::max)
        };
        sort_by_figures(all, |worth| [-size(worth)]);
    }

    pub fn gain(&self, direction: Direction) -> Option<Paired> {
        self.trials[direction].as_ref().map(Trial::gain)
    }

    /// The direction in which one point does far more than it does in the other.
    pub fn cliff(&self) -> Option<Direction> {
        let (less, more) = (self.gain(Direction::Less)?, self.gain(Direction::More)?);
        let stands_out = |own: Paired, other: Paired| {
            is_cliff(own.points(), own.margin() + other.margin(), other.points())
        };
        let down = stands_out(less, more).then_some(Direction::Less);
        down.or(stands_out(more, less).then_some(Direction::More))
    }

    /// What a reader should know before taking the figures for a slope.
    pub fn remark(&self) -> String {
        let mut gains = self.trials.values().flatten().map(Trial::gain).peekable();
        match self.cliff() {
            Some(direction) => format!("cliff at {direction}"),
            None if gains.peek().is_some() && !gains.any(Paired::is_beyond_noise) => {
                "within noise".into()
            }
            None => String::new(),
        }
    }
}

impl Batch {
    /// Moves each value one point either way, every copy from its own. `each` is given the value's
    /// position and the result. Returns the unchanged pack's trial.
    pub fn worth(
        &self,
        pack: &Pack,
        encounter: &str,
        values: &[Worth],
        mut each: impl FnMut(usize, Direction, Trial),
    ) -> Result<Trial, LabError> {
        let base = Arc::new(pack.campaign(Some(encounter))?);
        let moves = (0..values.len()).flat_map(|position| {
            Direction::VARIANTS.iter().map(move |&direction| (position, direction))
        });
        let moves: Vec<_> = moves.collect();
        self.control
            .plan(self.runs.saturating_mul(1 + moves.len().div_ceil(VERSIONS_AT_ONCE) as u64));
        let (unchanged, _) = self.compare(&base, &[])?;
        for group in moves.chunks(VERSIONS_AT_ONCE).take_while(|_| !self.control.is_stopped()) {
            let version = |&(position, direction): &(usize, Direction)| {
                values[position].moved(pack, encounter, direction.step())
            };
            let trials = self.compare_each(&base, &Vec::from_iter(group.iter().map(version)));
            for (&(position, direction), trial) in group.iter().zip(trials) {
                if let Some(trial) = trial.filter(|trial| trial.runs > 0) {
                    each(position, direction, trial);
                }
            }
        }
        Ok(unchanged)
    }
}
