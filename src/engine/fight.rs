//! A fight: the scene, and whose turn it is.

use super::pending::Pending;
use super::turn::Turn;
use super::{ActError, AnySink, By, Event, Outcome, Sink};
use crate::formula::{Fault, Frame};
use crate::model::{
    Action, Content, Effect, Encounter, ObjectiveId, Scene, Seed, Shared, Verb, Who,
};
use educe::Educe;
use std::sync::Arc;

/// One fight of an encounter. The same seed and the same choices always give the same fight.
#[derive(Debug, PartialEq, Educe)]
#[educe(Clone)]
pub struct Fight {
    pub(crate) scene: Scene,
    pub(super) content: Shared<Content>,
    pub(super) pending: Pending,
    /// The seed that settled ties in the turn order. A rollout has other dice, but the same ties.
    pub(super) tie_seed: u64,
    /// In turn order, everyone who was there when it was last settled, or has been.
    pub(super) order: Vec<Who>,
    /// The position in `order` of the one to act.
    pub(super) turn: usize,
    /// Whether all that comes before the first action has happened.
    pub(super) is_open: bool,
    pub(super) outcome: Option<Outcome>,
    pub(super) objective: Option<ObjectiveId>,
}

impl Fight {
    /// A fight at its first action. If a trigger faults before that, the first action reports it.
    pub fn new(encounter: impl Into<Arc<Encounter>>, seed: u64) -> Self {
        let unopened = Self::unopened(encounter.into(), seed);
        let mut fight = unopened.clone();
        fight.open(&mut ()).map_or(unopened, |()| fight)
    }

    /// A fight in which nothing at all has happened, not even `fight-start`.
    pub(crate) fn unopened(encounter: Arc<Encounter>, seed: u64) -> Self {
        let mut fight = Self {
            content: Shared(encounter.rules.content.clone()),
            scene: Scene::new(encounter),
            pending: Pending::default(),
            tie_seed: seed,
            order: Vec::new(),
            turn: 0,
            is_open: false,
            outcome: None,
            objective: None,
        };
        fight.scene.seed = Seed::new(seed);
        match fight.scene.encounter.resume.clone() {
            Some(resume) => fight.take_up(&resume),
            None => fight.prepare(|_| {}),
        }
        fight
    }

    /// Changes how an unopened fight starts.
    pub(crate) fn prepare(&mut self, change: impl FnOnce(&mut Scene)) {
        let seed = self.seed();
        change(&mut self.scene);
        for who in self.scene.fighting().iter() {
            self.turn_of(who, &mut ()).refresh(who);
        }
        self.reseed(seed);
    }

    /// Opens a fight that is only a rest: each effect falls on each member, and sets off nothing.
    pub(crate) fn rest(&mut self, effects: &[Effect], sink: &mut impl Sink) -> Result<(), Fault> {
        (self.is_open, self.outcome, self.pending.is_resting) =
            (true, Some(Outcome::Victory), true);
        for effect in effects {
            for who in self.scene.encounter.everyone() {
                self.turn_of(who, sink).run_effects(
                    std::slice::from_ref(effect),
                    &Frame::of(who),
                    who,
                )?;
            }
        }
        Ok(())
    }

    /// Becomes what `unopened` gives for this seed, given what it gave for any other.
    pub(crate) fn restart(&mut self, unopened: &Self, seed: u64) {
        self.clone_from(unopened);
        self.reseed(seed);
    }

    fn reseed(&mut self, seed: u64) {
        (self.scene.seed, self.tie_seed) = (Seed::new(seed), seed);
        match self.scene.encounter.resume.clone() {
            Some(resume) => self.take_up_order(&resume),
            None => self.settle_order(&mut ()),
        }
    }

    /// The fight as it stands.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Whose turn it is, until the fight is over.
    #[inline]
    pub fn actor(&self) -> Option<Who> {
        self.outcome.is_none().then(|| self.order.get(self.turn).copied().unwrap_or_default())
    }

    /// How the fight ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The words of the objective that decided it, if one did.
    pub fn objective(&self) -> Option<&str> {
        Some(&self.scene.encounter.objective(self.objective?)?.words)
    }

    /// Plays an action of the actor, and returns what happened. On an error the fight is as it was.
    pub fn act(&mut self, action: Action) -> Result<Vec<Event>, ActError> {
        let mut events = Vec::new();
        self.attempt(|fight| {
            fight.check(action)?;
            fight.resolve(action, By::User, &mut AnySink::new(&mut events)).map_err(ActError::from)
        })?;
        Ok(events)
    }

    /// Makes a change whole or not at all.
    pub(crate) fn attempt<E>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut next = self.clone();
        change(&mut next).map(|()| *self = next)
    }

    pub(crate) fn seed(&self) -> u64 {
        self.scene.seed.number()
    }

    pub(crate) fn order(&self) -> &[Who] {
        &self.order
    }

    pub(crate) fn is_open(&self) -> bool {
        self.is_open
    }

    /// Everyone in the fight in the order of their next turns, the actor first.
    pub(crate) fn upcoming(&self) -> impl Iterator<Item = Who> + Clone {
        let (acted, waiting) = self.order.split_at(self.turn.min(self.order.len()));
        waiting.iter().chain(acted).copied().filter(|&who| self.scene[who].is_fighting())
    }

    /// The same moment, were it this combatant's turn. `None` if it can have none.
    pub(crate) fn on_turn_of(&self, who: Who) -> Option<Self> {
        let turn = self.order.iter().position(|&own| own == who)?;
        (self.outcome.is_none() && self.scene[who].is_fighting())
            .then(|| Self { turn, ..self.clone() })
    }

    /// The scene as the first roll of a plain action of this kind would see it.
    pub(crate) fn prepared(&self, actor: Who, verb: Verb) -> Result<Scene, Fault> {
        let mut fight = self.clone();
        fight.turn_of(actor, &mut ()).prepare(verb)?;
        Ok(fight.scene)
    }

    #[inline(always)]
    pub(super) fn turn_of<'a, S>(&'a mut self, actor: Who, sink: &'a mut S) -> Turn<'a, S> {
        let Self { scene, content, pending, .. } = self;
        Turn { scene, content, pending, actor, sink }
    }
}
