//! Ranks the AI's scored intents. A rank is one number, so that keeping the best is a `max`.

use crate::formula::{Sum, Terms};
use crate::model::{Action, Fighter, Intent, Who, ZoneId, limits};
use strum::VariantArray;

/// An intent's target or exit, as a tie-break: the target's HP, then a position in the low byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Aim(u32);

impl Aim {
    /// In its row, it comes after every target.
    pub const NONE: Self = Self((*limits::HP.end() as u32 + 1) << 8);

    pub fn at(target: Who, fighter: &Fighter) -> Self {
        Self((fighter.hp as u32) << 8 | target.index() as u32)
    }

    pub fn toward(exit: ZoneId) -> Self {
        Self(exit.index() as u32)
    }
}

/// By score, then the earlier intent, then the lesser aim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(i64);

impl Rank {
    #[inline(always)]
    fn new(score: i32, intent: Intent, aim: Aim) -> Self {
        Self((i64::from(score) << 40) - ((intent as i64) << 32) - i64::from(aim.0))
    }

    #[inline(always)]
    pub fn action(self) -> Action {
        let tie_break = self.0.wrapping_neg();
        let (aim, position) = (Aim(tie_break as u32), usize::from(tie_break as u8));
        match Intent::VARIANTS[(tie_break >> 32) as usize % Intent::VARIANTS.len()] {
            Intent::Finish | Intent::Pressure | Intent::Attack => {
                Action::Attack { target: Who::at(position) }
            }
            Intent::Reposition => {
                Action::Reposition { target: (aim != Aim::NONE).then_some(Who::at(position)) }
            }
            Intent::Protect | Intent::Guard => Action::Guard,
            Intent::Brace => Action::Brace,
            Intent::Disengage => Action::Disengage { to: ZoneId::at(position) },
        }
    }
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub intent: Intent,
    pub action: Action,
    pub score: Sum,
    pub(super) rank: Rank,
}

/// Takes the intents as they are scored.
pub trait Ballot<R> {
    fn offer(&mut self, intent: Intent, aim: Aim, score: Sum<R>);

    /// Whether a score this high could matter. If not, a search for the rest of it can be spared.
    fn is_open_to(&self, _score: i32) -> bool {
        true
    }
}

/// Keeps them all.
impl Ballot<Terms> for Vec<Candidate> {
    fn offer(&mut self, intent: Intent, aim: Aim, score: Sum) {
        let rank = Rank::new(score.value, intent, aim);
        self.push(Candidate { intent, action: rank.action(), score, rank });
    }
}

/// Keeps the best.
pub struct Best {
    score: i32,
    pub rank: Rank,
}

impl Best {
    pub const NONE: Self = Self { score: i32::MIN, rank: Rank(i64::MIN) };
}

impl Ballot<()> for Best {
    #[inline(always)]
    fn offer(&mut self, intent: Intent, aim: Aim, score: Sum<()>) {
        if self.is_open_to(score.value) {
            *self = Self {
                score: score.value,
                rank: Rank(self.rank.0.max(Rank::new(score.value, intent, aim).0)),
            };
        }
    }

    #[inline(always)]
    fn is_open_to(&self, score: i32) -> bool {
        score >= self.score
    }
}
