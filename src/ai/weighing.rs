//! Keeps the action of the highest worth. The AI's use of abilities and `skilled` both go through it.

use super::account::Notes;
use super::worth::Estimator;
use crate::engine::legality;
use crate::formula::Fault;
use crate::model::{Ability, AbilityId, Action, At, Choice, Effect, Group, Hook, Known, Scene, Verb, Who};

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
    /// What an ability must be worth to be the best. One that does no good never is.
    bar: f32,
    /// That of the ability in hand, once it has been asked.
    cost: Option<f32>,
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
            bar: MARGIN,
            cost: None,
            has_weighed_attacks: true,
        }
    }

    /// Of equals, the first stays.
    #[inline]
    pub fn offer(&mut self, action: Action, worth: f32) {
        self.notes.weighed(action, worth);
        if worth > self.worth {
            self.take(action, worth);
        }
    }

    #[inline]
    fn take(&mut self, action: Action, worth: f32) {
        (self.best, self.worth) = (action, worth);
        self.bar = MARGIN + if worth > 0.0 { worth } else { 0.0 };
    }

    #[inline]
    pub fn may(&self, verb: Verb) -> bool {
        legality::allows(self.scene, self.actor, Choice::Plain(verb)).is_ok()
    }

    /// Weighs each plain attack. Of equals, that on the one who acts sooner is the best.
    #[inline(never)]
    pub fn attacks(&mut self) -> Result<(), Fault> {
        if self.may(Verb::Attack) {
            let (scene, attempt) = (self.scene, self.estimator.attempt(None));
            let targets = legality::targets(scene, self.actor);
            for target in targets.members() {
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

    /// Weighs each way to aim an ability.
    #[inline(never)]
    fn ability(&mut self, &Known { id, used, .. }: &Known) -> Result<(), Fault> {
        let (ability, mut candidates) = (&self.scene.content()[id], Group::EMPTY);
        if legality::allows_use(self.scene, self.actor, id, used).is_err() {
            return Ok(());
        }
        legality::find_candidates(self.scene, self.actor, id, ability, &mut candidates)?;
        self.cost = ability.is_unlimited().then_some(0.0);
        if ability.aim.is_group() || ability.worth.is_some() {
            return self.aims(id, ability, &candidates);
        }
        let attempt = self.estimator.attempt(Some(id));
        for target in candidates.members() {
            let worth = self.estimator.on(attempt, target, self.notes)?;
            self.offer_use(id, At::One(target), worth)?;
        }
        Ok(())
    }

    /// The same for one that falls on a group, or has a `worth` of its own.
    #[inline(never)]
    fn aims(&mut self, id: AbilityId, ability: &Ability, candidates: &Group) -> Result<(), Fault> {
        let mut left = *candidates;
        while let Some(first) = left.iter().next() {
            let at = At::of(self.scene, ability.aim, first);
            let targets = at.among(self.scene, left);
            left = left.outside(targets);
            let worth = self.estimator.ability(id, at, &targets, self.notes)?;
            self.offer_use(id, at, worth)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn offer_use(&mut self, ability: AbilityId, at: At, worth: f32) -> Result<(), Fault> {
        if worth > self.bar {
            return self.consider(ability, at, worth);
        }
        self.notes.weighed(Action::Use { ability, at }, worth);
        Ok(())
    }

    /// Takes the cost off a use that would be the best without it.
    #[inline(never)]
    fn consider(&mut self, ability: AbilityId, at: At, worth: f32) -> Result<(), Fault> {
        let cost = match self.cost {
            Some(cost) => cost,
            None => *self.cost.insert(self.estimator.cost(ability)?),
        };
        let cost = if cost < worth { cost } else { worth };
        let worth = worth + self.notes.term(-cost, || "what it would buy later".into());
        let action = Action::Use { ability, at };
        self.notes.weighed(action, worth);
        if worth > self.bar && (self.has_weighed_attacks || !self.is_outdone(action, worth)?) {
            self.take(action, worth);
        }
        Ok(())
    }

    /// Weighs the free abilities, or the others, apart from those that a tactic names.
    #[inline(always)]
    pub fn abilities(&mut self, free: bool) -> Result<(), Fault> {
        let (scene, actor) = (self.scene, self.actor);
        for own in scene.kit(actor).abilities() {
            if own.is_free == free && !own.is_named && own.used.cooldown == 0 {
                self.ability(own)?;
            }
        }
        Ok(())
    }

    /// A free ability that is worth anything comes before all else.
    #[inline]
    pub fn free_use(&mut self) -> Result<Option<Action>, Fault> {
        if !self.scene[self.actor].has(Hook::FreeAbilities) || self.scene.has_used_free {
            return Ok(None);
        }
        self.abilities(true)?;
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
