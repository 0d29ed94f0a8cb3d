//! Keeps the action of the highest worth. The AI's use of abilities and `skilled` both go through it.

use super::account::Notes;
use super::worth::Estimator;
use crate::engine::legality;
use crate::formula::Fault;
use crate::model::{
    Ability, AbilityId, Action, At, Choice, Effect, Group, Hook, Known, Scene, State, Verb, Who,
};

/// An ability must be worth this much more than what else could be done, in HP.
const MARGIN: f32 = 0.05;
/// An attack also shakes morale and joins in its side's work. So an ability that deals no damage
/// is charged this share of the attack's worth.
const FORGONE: f32 = 0.2;
/// The share of a turn's worth that the rules' AI gets from a guard or a step, roughly.
const NO_ATTACK: f32 = 0.6;
/// A step toward the fight is worth this share of the blow that it brings within reach.
const STEP: f32 = 0.28;
/// The share of that blow that a guard lets through. A guard that softens a shot is no reason to walk up to it.
const PAST_A_GUARD: f32 = 0.35;

/// Its busiest methods are handed the scene and the actor again, so that the compiler knows that
/// they do not change meanwhile.
pub struct Weighing<'a, N> {
    pub scene: &'a Scene,
    pub actor: Who,
    pub estimator: Estimator<'a>,
    pub notes: &'a mut N,
    pub best: Action,
    pub worth: f32,
    /// What an ability must be worth to be the best. One that does no good never is.
    bar: f32,
    /// That of the attack that it would make, if any.
    plain: f32,
    /// That of the ability in hand, once it has been asked.
    cost: Option<f32>,
    /// The choice of the rules' AI, if the plain attacks were left to that.
    usual: Option<Action>,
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
            plain: 0.0,
            cost: None,
            usual: None,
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
    #[inline(always)]
    pub fn attacks(&mut self, scene: &Scene, actor: Who) {
        if legality::allows(scene, actor, Choice::Plain(Verb::Attack)).is_err() {
            return;
        }
        if scene.faces_threat(actor) {
            self.attacks_on_threats();
        } else {
            self.attacks_on(scene.enemies(actor));
        }
    }

    #[cold]
    fn attacks_on_threats(&mut self) {
        self.attacks_on(legality::targets(self.scene, self.actor).iter());
    }

    #[inline(always)]
    fn attacks_on(&mut self, targets: impl Iterator<Item = Who>) {
        let attempt = self.estimator.attempt(None);
        for target in targets {
            let (action, worth) =
                (Action::Attack { target }, self.estimator.on(attempt, target, self.notes));
            self.notes.weighed(action, worth);
            let is_sooner = |other: Who| self.scene[target].place < self.scene[other].place;
            if worth >= self.worth
                && (worth > self.worth || self.best.target().is_some_and(is_sooner))
            {
                self.take(action, worth);
            }
        }
    }

    /// Starts from what the rules' AI would do in the face of an enemy.
    #[inline]
    pub fn instead_of(&mut self, usual: Action) {
        let worth = match usual {
            Action::Attack { target } => {
                self.estimator.on(self.estimator.attempt(None), target, self.notes)
            }
            _ => self.notes.term(NO_ATTACK * self.estimator.turn(self.actor), || {
                "about a turn's worth".into()
            }),
        };
        self.offer(usual, worth);
        self.usual = Some(usual);
    }

    /// Whether an ability that harms one enemy does less than the plain attack on that enemy.
    #[inline(never)]
    fn is_outdone(&self, ability: &Ability, target: Who, worth: f32) -> bool {
        let (own, other) = (&self.scene[self.actor], &self.scene[target]);
        !ability.free
            && (other.zone == own.zone && other.side != own.side && other.is_fighting())
            && self.estimator.on(self.estimator.attempt(None), target, &mut ()) + MARGIN >= worth
            && ability.effects.iter().any(Effect::harms)
            && self.may(Verb::Attack)
    }

    /// Weighs an ability, if it may be used.
    #[inline(always)]
    fn ability(&mut self, scene: &Scene, actor: Who, &Known { id, used, .. }: &Known) {
        let ability = &self.estimator.content[id];
        if legality::allows_use(scene, actor, id, ability, used).is_ok() {
            self.cost = None;
            self.uses(scene, actor, id, ability)
        }
    }

    /// Weighs each way to aim it.
    #[inline(never)]
    fn uses(&mut self, scene: &Scene, actor: Who, id: AbilityId, ability: &Ability) {
        let mut candidates = Group::EMPTY;
        let found = legality::find_candidates(scene, actor, id, ability, &mut candidates);
        self.estimator.checked(found);
        if ability.aim.is_group() || ability.worth.is_some() {
            return self.aims(id, ability, &mut candidates);
        }
        let attempt = self.estimator.attempt(Some(id));
        for target in candidates.members() {
            let worth = self.estimator.on(attempt, target, self.notes);
            self.offer_use(id, At::One(target), worth);
        }
    }

    /// The same for one that falls on a group, or has a `worth` of its own.
    #[inline(never)]
    fn aims(&mut self, id: AbilityId, ability: &Ability, left: &mut Group) {
        while let Some(first) = left.first() {
            let at = At::of(self.scene, ability.aim, first);
            let targets = at.among(self.scene, *left);
            *left = left.outside(targets);
            let worth = self.estimator.ability(id, at, &targets, self.notes);
            self.offer_use(id, at, worth);
        }
    }

    #[inline(always)]
    fn offer_use(&mut self, ability: AbilityId, at: At, worth: f32) {
        if worth > self.bar {
            self.consider(ability, at, worth);
        } else {
            self.notes.weighed(Action::Use { ability, at }, worth);
        }
    }

    /// Takes the cost off a use that would be the best without it.
    #[inline(never)]
    fn consider(&mut self, id: AbilityId, at: At, mut worth: f32) {
        let (ability, action) = (&self.estimator.content[id], Action::Use { ability: id, at });
        if !ability.is_unlimited() {
            let cost = *self.cost.get_or_insert_with(|| self.estimator.cost(id));
            worth += self.notes.term(-cost.min(worth), || "what it would buy later".into());
        }
        if self.plain > 0.0 && !ability.effects.iter().any(Effect::harms) {
            worth += self.notes.term(-FORGONE * self.plain, || "it gives up an attack".into());
        }
        self.notes.weighed(action, worth);
        let is_outdone = |usual| matches!(at, At::One(target) if usual != Action::Attack { target } && self.is_outdone(ability, target, worth));
        if worth > self.bar && !self.usual.is_some_and(is_outdone) {
            self.take(action, worth);
        }
    }

    /// Weighs the free abilities, or the others, apart from those that a tactic names.
    #[inline(always)]
    pub fn abilities(&mut self, scene: &Scene, actor: Who, free: bool) {
        if self.best.verb() == Verb::Attack {
            self.plain = self.worth;
        }
        for own in scene.kit(actor).abilities() {
            if own.is_free == free && !own.is_named && own.used.cooldown == 0 {
                self.ability(scene, actor, own);
            }
        }
    }

    /// Whether it has a free ability that is worth anything. Such a one comes before all else.
    #[inline(always)]
    pub fn finds_free_use(&mut self, scene: &Scene, actor: Who) -> bool {
        scene[actor].has(Hook::FreeAbilities) && !scene.has_used_free && {
            self.abilities(scene, actor, true);
            self.best != Action::Wait
        }
    }

    /// The best action, unless an estimate met a fault.
    #[inline(always)]
    pub fn finish(self) -> Result<Action, Fault> {
        self.estimator.finish().map(|()| self.best)
    }

    /// What is done with no enemy at hand, which an ability has to beat.
    pub fn routine(&mut self, action: Action) {
        let is_guarded = |zone| {
            let foes = self.scene.foes_in(zone, self.actor);
            !foes.is_empty() && foes.iter().all(|foe| self.scene[foe].is(State::Guarded))
        };
        let share = match action {
            Action::Move { to } if is_guarded(to) => STEP * PAST_A_GUARD,
            Action::Move { .. } => STEP,
            _ => 0.0,
        };
        let worth = self.notes.term(share * self.estimator.profile(self.actor).blow, || {
            "gets nearer to the fight".into()
        });
        self.offer(action, worth);
    }
}
