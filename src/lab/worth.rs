//! What one point less and one point more of each value do to victory.

use super::stats::is_cliff;
use super::sweep::VERSIONS_AT_ONCE;
use super::{Batch, LabError, Paired, Trial};
use crate::pack::{Operator, Pack, Reading};
use enum_map::{Enum, EnumMap};
use std::collections::VecDeque;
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

    /// Puts the values that matter most first.
    pub fn rank(all: &mut [Self]) {
        let size = |worth: &Self| {
            let gains = worth.trials.values().flatten().map(|trial| trial.gain().points().abs());
            gains.fold(0.0, f64::max)
        };
        all.sort_by(|a, b| size(b).total_cmp(&size(a)));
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
        let mut moves = Vec::new();
        for (position, Worth { reading, .. }) in values.iter().enumerate() {
            for &direction in Direction::VARIANTS {
                let version = vec![reading.knob.setting(Operator::Add, direction.step())];
                if !self.control.is_stopped() && pack.with(&version, Some(encounter)).is_ok() {
                    moves.push(((position, direction), version));
                }
            }
        }
        let (mut groups, mut base) =
            (VecDeque::from_iter(moves.chunks(VERSIONS_AT_ONCE)), Trial::default());
        self.control.plan(self.runs.saturating_mul(groups.len() as u64));
        while let Some(group) = groups.pop_front().filter(|_| !self.control.is_stopped()) {
            let (places, versions): (Vec<_>, Vec<_>) = group.iter().cloned().unzip();
            let mut trials = Vec::new();
            // Nobody asked for these values, so one that makes a formula fault is left out.
            let unchanged =
                match self.try_versions(pack, encounter, &versions, |row| trials.push(row.trial)) {
                    Err(LabError::Fault { .. }) if group.len() > 1 => {
                        groups.extend(group.chunks(1));
                        continue;
                    }
                    Err(LabError::Fault { .. }) => {
                        self.compare(&pack.encounter(Some(encounter))?.into(), &[])?.0
                    }
                    tried => tried?,
                };
            base = std::cmp::max_by_key(base, unchanged, |trial| trial.runs);
            for ((position, direction), trial) in places.into_iter().zip(trials) {
                each(position, direction, trial);
            }
        }
        Ok(base)
    }
}
