//! What a choice rested on, kept only when someone asks why.

use super::{Candidate, Habit};
use crate::model::{Action, HolderId};

/// Where the reasons for a choice go. `()` compiles them away.
pub trait Notes {
    /// One term of the worth of the action being weighed. It returns `hp`.
    #[inline(always)]
    fn term(&mut self, hp: f32, _what: impl FnOnce() -> String) -> f32 {
        hp
    }

    /// The terms since the last action was weighed add up to this one's worth.
    fn weighed(&mut self, _action: Action, _worth: f32) {}
    fn tactic(&mut self, _tried: TriedTactic) {}
    fn habit(&mut self, _habit: Habit, _action: Action) {}
    fn scored(&mut self, _candidates: impl FnOnce() -> Vec<Candidate>) {}
}

impl Notes for () {}

#[derive(Clone, Debug, Default)]
pub struct Account {
    /// In the order tried. Only the last can have been taken.
    pub tactics: Vec<TriedTactic>,
    /// What it does without weighing, if that came into it.
    pub habit: Option<(Habit, Action)>,
    /// The intents of the rules' AI, the best first.
    pub scored: Vec<Candidate>,
    /// The actions whose worth was worked out, the best first.
    pub weighed: Vec<Weighed>,
    terms: Vec<(String, f32)>,
}

#[derive(Clone, Debug)]
pub struct Weighed {
    pub action: Action,
    /// In HP.
    pub worth: f32,
    pub terms: Vec<(String, f32)>,
}

#[derive(Clone, Copy, Debug)]
pub struct TriedTactic {
    pub holder: HolderId,
    /// Its position among the holder's tactics.
    pub index: usize,
    pub result: TacticResult,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TacticResult {
    NotLegal(crate::engine::Refusal),
    /// It is at its goal, or has no way there.
    NoStep,
    /// Its `if` holds for no target.
    NoTarget,
    Unlucky {
        roll: i32,
        chance: i32,
    },
    Taken(Action),
}

impl Notes for Account {
    fn term(&mut self, hp: f32, what: impl FnOnce() -> String) -> f32 {
        self.terms.extend((hp != 0.0).then(|| (what(), hp)));
        hp
    }

    fn weighed(&mut self, action: Action, worth: f32) {
        let place = self.weighed.partition_point(|other| other.worth >= worth);
        self.weighed
            .insert(place, Weighed { action, worth, terms: std::mem::take(&mut self.terms) });
    }

    fn tactic(&mut self, tried: TriedTactic) {
        self.tactics.push(tried);
    }

    fn habit(&mut self, habit: Habit, action: Action) {
        self.habit = Some((habit, action));
    }

    fn scored(&mut self, candidates: impl FnOnce() -> Vec<Candidate>) {
        self.scored = candidates();
    }
}
