//! Ranks the AI's scored intents.

use crate::formula::{Recorder, Sum, Terms};
use crate::model::{Action, Intent, Number, Scene, Who};

/// Of equal scores the least goes first: the earlier intent, then the target with less HP, then
/// the one earlier in turn order. An intent without a target comes after those with one.
fn tie_break(scene: &Scene, intent: Intent, action: Action) -> impl Ord + use<> {
    let target = action.target().map(|target| (scene[target].hp, scene[target].place));
    (intent, target.is_none(), target)
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub intent: Intent,
    pub action: Action,
    pub score: Sum,
}

/// Puts the best first.
pub fn rank(scene: &Scene, candidates: &mut [Candidate]) {
    candidates.sort_by_key(|own| (-own.score.value, tie_break(scene, own.intent, own.action)));
}

/// Takes the intents as they are scored.
pub trait Ballot<R> {
    fn offer(&mut self, intent: Intent, action: Action, score: Sum<R>);

    /// Whether a score this high could matter. If not, a search for the rest of it can be spared.
    fn is_open_to(&self, _score: i32) -> bool {
        true
    }
}

/// Keeps them all.
impl Ballot<Terms> for Vec<Candidate> {
    fn offer(&mut self, intent: Intent, action: Action, score: Sum) {
        self.push(Candidate { intent, action, score });
    }
}

/// Keeps the best.
pub struct Best<'a> {
    scene: &'a Scene,
    score: i32,
    intent: Intent,
    pub action: Action,
}

impl<'a> Best<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, score: i32::MIN, intent: Intent::Guard, action: Action::Wait }
    }
}

impl Ballot<()> for Best<'_> {
    #[inline(always)]
    fn offer(&mut self, intent: Intent, action: Action, Sum { value: score, .. }: Sum<()>) {
        let wins_tie = || {
            tie_break(self.scene, intent, action) < tie_break(self.scene, self.intent, self.action)
        };
        if self.is_open_to(score) && (score > self.score || wins_tie()) {
            (self.score, self.intent, self.action) = (score, intent, action);
        }
    }

    fn is_open_to(&self, score: i32) -> bool {
        score >= self.score
    }
}

/// Passes on the intents that a test allows, and favours attacks that an objective asks for.
pub struct Only<'a, B, F> {
    pub scene: &'a Scene,
    pub actor: Who,
    pub ballot: B,
    pub allows: F,
}

impl<R: Recorder, B: Ballot<R>, F: Fn(Action) -> bool> Ballot<R> for Only<'_, B, F> {
    #[inline(always)]
    fn offer(&mut self, intent: Intent, action: Action, mut score: Sum<R>) {
        if let Action::Attack { target } = action {
            let is_quarry = super::travel::is_quarry(self.scene, self.actor, target);
            score.add_if(is_quarry, "objective", self.scene.constants()[Number::AiObjective]);
        }
        if self.is_open_to(score.value) && (self.allows)(action) {
            self.ballot.offer(intent, action, score);
        }
    }

    fn is_open_to(&self, score: i32) -> bool {
        self.ballot.is_open_to(score)
    }
}
