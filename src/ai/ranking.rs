//! Ranks the AI's scored intents.

use crate::formula::{Recorder, Sum, Terms};
use crate::model::{Action, Fighter, Group, Intent, Number, Scene};

/// Of equal scores the least goes first: the earlier intent, then the target with less HP, then
/// the one earlier in turn order. An intent without a target comes after those with one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TieBreak {
    intent: Intent,
    hp: i32,
    place: u16,
}

impl TieBreak {
    #[inline(always)]
    fn of(intent: Intent, target: Option<&Fighter>) -> Self {
        let (hp, place) = target.map_or((i32::MAX, u16::MAX), |target| (target.hp, target.place));
        Self { intent, hp, place }
    }
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub intent: Intent,
    pub action: Action,
    pub score: Sum,
}

/// Puts the best first.
pub fn rank(scene: &Scene, candidates: &mut [Candidate]) {
    candidates.sort_by_key(|own| {
        (
            -own.score.value,
            TieBreak::of(own.intent, own.action.target().map(|target| &scene[target])),
        )
    });
}

/// Takes the intents as they are scored.
pub trait Ranking<R> {
    fn offer(&mut self, intent: Intent, action: Action, score: Sum<R>);

    /// Whether a score this high could matter. If not, a search for the rest of it can be spared.
    fn is_open_to(&self, _score: i32) -> bool {
        true
    }
}

/// Keeps them all.
impl Ranking<Terms> for Vec<Candidate> {
    fn offer(&mut self, intent: Intent, action: Action, score: Sum) {
        self.push(Candidate { intent, action, score });
    }
}

/// Keeps the best.
pub struct Best<'a> {
    scene: &'a Scene,
    score: i32,
    intent: Intent,
    target: Option<&'a Fighter>,
    pub action: Action,
}

impl<'a> Best<'a> {
    #[inline]
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, score: i32::MIN, intent: Intent::Guard, target: None, action: Action::Wait }
    }
}

impl Ranking<()> for Best<'_> {
    #[inline(always)]
    fn offer(&mut self, intent: Intent, action: Action, Sum { value: score, .. }: Sum<()>) {
        if self.is_open_to(score) {
            let target = action.target().map(|target| &self.scene[target]);
            if score > self.score
                || TieBreak::of(intent, target) < TieBreak::of(self.intent, self.target)
            {
                (self.score, self.intent, self.target, self.action) =
                    (score, intent, target, action);
            }
        }
    }

    fn is_open_to(&self, score: i32) -> bool {
        score >= self.score
    }
}

/// Passes on the intents that a test allows, and favours attacks that an objective asks for.
pub struct Only<'a, B, F> {
    pub scene: &'a Scene,
    pub quarries: Option<&'a Group>,
    pub ranking: B,
    pub allows: F,
}

impl<R: Recorder, B: Ranking<R>, F: Fn(Action) -> bool> Ranking<R> for Only<'_, B, F> {
    #[inline(always)]
    fn offer(&mut self, intent: Intent, action: Action, mut score: Sum<R>) {
        if let Action::Attack { target } = action {
            score.add_if(
                self.quarries.is_some_and(|quarries| quarries.contains(target)),
                "objective",
                self.scene.constants()[Number::AiObjective],
            );
        }
        if self.is_open_to(score.value) && (self.allows)(action) {
            self.ranking.offer(intent, action, score);
        }
    }

    fn is_open_to(&self, score: i32) -> bool {
        self.ranking.is_open_to(score)
    }
}
