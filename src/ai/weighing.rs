//! Keeps the action of the highest worth. The AI's use of abilities and `skilled` both go through it.

use super::account::Notes;
use super::worth::Estimator;
use crate::engine::legality;
use crate::formula::Fault;
use crate::model::{Ability, AbilityId, Action, At, Choice, Effect, Hook, Scene, Verb, Who};

/// An ability must be worth this much more than what else could be done, in HP.
const MARGIN: f32 = 0.05;
/// The share of a turn's worth that the rules' AI gets from a guard or a step, roughly.
const NO_ATTACK: f32 = 0.6;
/// The same for a step toward the fight.
const STEP: f32 = 0.25;

pub struct Weighing<'a, N> {
    pub scene: &'a Scene,
    pub actor: Who,
    pub estimator: Estimator<'a>,
    pub notes: &'a mut N,
    pub best: Action,
    pub worth: f32,
    /// False if they were left to the rules' AI.
    has_weighed_attacks: bool,
}

impl<'a, N: Notes> Weighing<'a, N> {
    #[inline]
    pub fn new(scene: &'a Scene, actor: Who, notes: &'a mut N) -> Self {
        Self {
            scene,
            actor,
            estimator: Estimator::new(scene, actor),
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

    #[inline]
    pub fn may(&self, verb: Verb) -> bool {
        legality::allows(self.scene, self.actor, Choice::Plain(verb)).is_ok()
    }

    /// Weighs each plain attack. Of equals, that on the one who acts sooner is the best.
    #[inline]
    pub fn attacks(&mut self) -> Result<(), Fault> {
        if self.may(Verb::Attack) {
            let (scene, attempt) = (self.scene, self.estimator.attempt(None));
            for target in legality::most_threatening(scene, scene.foes(self.actor)).iter() {
                let (action, worth) =
                    (Action::Attack { target }, self.estimator.on(attempt, target, self.notes)?);
                let is_sooner = |other: Who| scene[target].place < scene[other].place;
                if worth == self.worth && self.best.target().is_some_and(is_sooner) {
                    self.best = action;
                }
                self.offer(action, worth);
            }
        }
        Ok(())
    }

    /// Starts from what the rules' AI would do in the face of an enemy.
    pub fn instead_of(&mut self, usual: Action) -> Result<(), Fault> {
        let worth = match usual {
            Action::Attack { target } => {
                self.estimator.on(self.estimator.attempt(None), target, self.notes)?
            }
            _ => self.notes.term(NO_ATTACK * self.estimator.turn(self.actor), || {
                "about a turn's worth".into()
            }),
        };
        self.offer(usual, worth);
        self.has_weighed_attacks = false;
        Ok(())
    }

    /// Whether an ability that harms one enemy does less than the plain attack on that enemy.
    #[inline(never)]
    fn is_outdone(&self, action: Action, worth: f32) -> Result<bool, Fault> {
        let Action::Use { ability, at: At::One(target) } = action else { return Ok(false) };
        let effects = &self.scene.content()[ability].effects;
        Ok(!self.scene.content()[ability].free
            && effects.iter().any(Effect::harms)
            && self.scene.foes(self.actor).contains(target)
            && self.may(Verb::Attack)
            && self.estimator.on(self.estimator.attempt(None), target, &mut ())? + MARGIN >= worth)
    }

    /// Weighs each way to aim an ability. One that does no good is never the best.
    #[inline(always)]
    fn ability(&mut self, id: AbilityId, ability: &Ability) -> Result<(), Fault> {
        let (candidates, mut cost) = (legality::candidates(self.scene, self.actor, id)?, None);
        let is_one_effect = matches!(&ability.effects[..], [only] if only.is_direct());
        if !is_one_effect || ability.aim.is_group() || ability.worth.is_some() {
            for at in legality::aims(self.scene, id, candidates) {
                let worth = self.estimator.ability(id, at, &candidates, self.notes)?;
                self.offer_use(id, at, worth, &mut cost)?;
            }
        } else {
            let attempt = self.estimator.attempt(Some(id));
            for target in candidates.iter() {
                let worth = self.estimator.on(attempt, target, self.notes)?;
                self.offer_use(id, At::One(target), worth, &mut cost)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn offer_use(
        &mut self,
        ability: AbilityId,
        at: At,
        worth: f32,
        cost: &mut Option<f32>,
    ) -> Result<(), Fault> {
        if self.is_beaten_by(worth) {
            return self.consider(ability, at, worth, cost);
        }
        self.notes.weighed(Action::Use { ability, at }, worth);
        Ok(())
    }

    #[inline(always)]
    fn is_beaten_by(&self, worth: f32) -> bool {
        worth > self.worth + MARGIN && worth > MARGIN
    }

    /// Takes the cost off a use that would be the best without it.
    #[inline(never)]
    fn consider(
        &mut self,
        ability: AbilityId,
        at: At,
        worth: f32,
        cost: &mut Option<f32>,
    ) -> Result<(), Fault> {
        let cost = match *cost {
            Some(cost) => cost,
            None => *cost.insert(self.estimator.cost(ability)?),
        };
        let worth = worth + self.notes.term(-cost.min(worth), || "what it would buy later".into());
        let action = Action::Use { ability, at };
        self.notes.weighed(action, worth);
        if self.is_beaten_by(worth)
            && (self.has_weighed_attacks || !self.is_outdone(action, worth)?)
        {
            (self.best, self.worth) = (action, worth);
        }
        Ok(())
    }

    /// Weighs the free abilities, or the others, apart from those that a tactic names.
    pub fn abilities(&mut self, free: bool) -> Result<(), Fault> {
        let (scene, actor) = (self.scene, self.actor);
        for id in scene.abilities(actor) {
            let (ability, choice) = (&scene.content()[id], Choice::Ability(id));
            if ability.free == free
                && legality::allows(scene, actor, choice).is_ok()
                && !super::tactics::names(scene, actor, choice)
            {
                self.ability(id, ability)?;
            }
        }
        Ok(())
    }

    /// A free ability that is worth anything comes before all else.
    #[inline]
    pub fn free_use(&mut self) -> Result<Option<Action>, Fault> {
        if self.scene[self.actor].has(Hook::FreeAbilities) {
            self.abilities(true)?;
        }
        Ok(self.best.ability().map(|_| self.best))
    }

    /// What is done with no enemy at hand, which an ability has to beat.
    pub fn routine(&mut self, action: Action) {
        let share = if action.verb() == Verb::Move { STEP } else { 0.0 };
        let worth = self
            .notes
            .term(share * self.estimator.turn(self.actor), || "gets nearer to the fight".into());
        self.offer(action, worth);
    }
}
