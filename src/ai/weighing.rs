//! Keeps the action of the highest worth. The AI's use of abilities and `skilled` both go through it.

use super::account::Notes;
use super::worth::Judge;
use crate::engine::legality;
use crate::formula::Fault;
use crate::model::{AbilityId, Action, At, Choice, Deed, Hook, Scene, Verb, Who};

/// An ability must be worth this much more than what else could be done, in HP.
const MARGIN: f32 = 0.05;
/// The share of a turn's worth that the rules' AI gets from a guard or a step, roughly.
const NO_ATTACK: f32 = 0.6;
/// The same for a step toward the fight.
const STEP: f32 = 0.25;

pub struct Scales<'a, N> {
    pub scene: &'a Scene,
    pub actor: Who,
    pub judge: Judge<'a>,
    pub notes: &'a mut N,
    pub best: Action,
    pub worth: f32,
    /// False if they were left to the rules' AI.
    has_weighed_attacks: bool,
}

impl<'a, N: Notes> Scales<'a, N> {
    pub fn new(scene: &'a Scene, actor: Who, notes: &'a mut N) -> Self {
        Self {
            scene,
            actor,
            judge: Judge::new(scene, actor),
            notes,
            best: Action::Wait,
            worth: f32::MIN,
            has_weighed_attacks: true,
        }
    }

    /// Of equals, the first stays.
    #[inline]
    pub fn offer(&mut self, action: Action, worth: f32) {
        self.notes.weighed(action, worth);
        if worth > self.worth {
            (self.best, self.worth) = (action, worth);
        }
    }

    pub fn may(&self, verb: Verb) -> bool {
        legality::allows(self.scene, self.actor, Choice::Plain(verb)).is_ok()
    }

    /// Weighs each plain attack.
    #[inline]
    pub fn attacks(&mut self) -> Result<(), Fault> {
        if self.may(Verb::Attack) {
            for target in legality::most_threatening(self.scene, self.scene.foes(self.actor)).iter()
            {
                let worth = self.judge.attack(target, self.notes)?;
                let is_sooner = |other: Who| self.scene[target].place < self.scene[other].place;
                if worth == self.worth && self.best.target().is_some_and(is_sooner) {
                    self.best = Action::Attack { target };
                }
                self.offer(Action::Attack { target }, worth);
            }
        }
        Ok(())
    }

    /// Starts from what the rules' AI would do in the face of an enemy.
    pub fn instead_of(&mut self, usual: Action) -> Result<(), Fault> {
        let worth = match usual {
            Action::Attack { target } => self.judge.attack(target, self.notes)?,
            _ => self
                .notes
                .term(NO_ATTACK * self.judge.turn(self.actor), || "about a turn's worth".into()),
        };
        self.offer(usual, worth);
        self.has_weighed_attacks = false;
        Ok(())
    }

    /// Whether an ability that harms one enemy does less than the plain attack on that enemy.
    fn is_outdone(&self, action: Action, worth: f32) -> Result<bool, Fault> {
        let Action::Use { ability, at: At::One(target) } = action else { return Ok(false) };
        let effects = &self.scene.content()[ability].effects;
        Ok(!self.has_weighed_attacks
            && !self.scene.content()[ability].free
            && effects
                .iter()
                .any(|effect| matches!(effect.deed, Some(Deed::Attack { .. } | Deed::Damage(_))))
            && self.scene.foes(self.actor).contains(target)
            && self.may(Verb::Attack)
            && self.judge.attack(target, &mut ())? + MARGIN >= worth)
    }

    /// Weighs each way to aim an ability. One that does no good is never the best.
    pub fn ability(&mut self, ability: AbilityId) -> Result<(), Fault> {
        let (candidates, mut cost) = (legality::candidates(self.scene, self.actor, ability)?, None);
        for at in legality::aims(self.scene, ability, candidates) {
            let action = Action::Use { ability, at };
            let mut worth = self.judge.ability(ability, at, candidates, self.notes)?;
            if worth > self.worth.max(0.0) + MARGIN {
                let cost = *cost.get_or_insert(self.judge.cost(ability)?);
                worth += self.notes.term(-cost.min(worth), || "what it would buy later".into());
            }
            self.notes.weighed(action, worth);
            if worth > self.worth.max(0.0) + MARGIN && !self.is_outdone(action, worth)? {
                (self.best, self.worth) = (action, worth);
            }
        }
        Ok(())
    }

    /// Weighs the free abilities, or the others, apart from those that a tactic names.
    pub fn abilities(&mut self, free: bool) -> Result<(), Fault> {
        let (scene, actor) = (self.scene, self.actor);
        for ability in
            scene.abilities(actor).filter(|&ability| scene.content()[ability].free == free)
        {
            let choice = Choice::Ability(ability);
            let is_named = || {
                scene
                    .holders(actor, Hook::Tactics)
                    .any(|(_, holder)| holder.tactics.iter().any(|tactic| tactic.choice == choice))
            };
            if legality::allows(scene, actor, choice).is_ok() && !is_named() {
                self.ability(ability)?;
            }
        }
        Ok(())
    }

    /// A free ability that is worth anything comes before all else.
    pub fn free_use(&mut self) -> Result<Option<Action>, Fault> {
        self.abilities(true)?;
        Ok(self.best.ability().map(|_| self.best))
    }

    /// What is done with no enemy at hand, which an ability has to beat.
    pub fn routine(&mut self, action: Action) {
        let share = if action.verb() == Verb::Move { STEP } else { 0.0 };
        let worth = self
            .notes
            .term(share * self.judge.turn(self.actor), || "gets nearer to the fight".into());
        self.offer(action, worth);
    }
}
