//! One play of a campaign, from stage to stage.

use super::{Campaign, PartyMember, Stage, camp};
use crate::ai::{self, Halt, Stop, rollout};
use crate::engine::{By, Event, Fight, Outcome, Sink};
use crate::formula::{Fault, Recorder};
use crate::model::{Action, Group, Player, Presence, Scene, Seed, Shared, limits, mix};
use educe::Educe;
use std::sync::Arc;

/// A campaign being played. Each stage is first *opened*, then fought, and then left for the next.
#[derive(Debug, PartialEq, Educe)]
#[educe(Clone)]
pub struct Run {
    campaign: Shared<Campaign>,
    seed: u64,
    stage: usize,
    /// That of the present stage. A rest is a fight that is won as soon as it is opened.
    pub fight: Fight,
    camp: Option<Scene>,
    /// Those in the camp who have been in a fight, and so have something to carry.
    veterans: Group,
}

impl Run {
    /// At its first stage, which is not yet opened.
    pub fn new(campaign: Arc<Campaign>, seed: u64) -> Self {
        let fight = campaign.stages[0].start.clone();
        let mut run = Self {
            campaign: Shared(campaign),
            seed,
            stage: 0,
            fight,
            camp: None,
            veterans: Group::EMPTY,
        };
        run.restart(seed);
        run
    }

    /// Becomes what `new` gives for this seed.
    pub fn restart(&mut self, seed: u64) {
        (self.seed, self.stage, self.veterans) = (seed, 0, Group::EMPTY);
        match (&mut self.camp, &self.campaign.camp) {
            (Some(camp), Some(start)) => camp.clone_from(start.scene()),
            (camp, start) => *camp = start.as_ref().map(|start| start.scene().clone()),
        }
        self.enter();
    }

    pub fn campaign(&self) -> &Campaign {
        &self.campaign
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The position of the present stage, from 0.
    pub fn position(&self) -> usize {
        self.stage
    }

    pub(crate) fn stage(&self) -> &Stage {
        &self.campaign.stages[self.stage]
    }

    /// Whether the present stage is won, and another follows.
    pub fn is_between_stages(&self) -> bool {
        self.fight.outcome() == Some(Outcome::Victory)
            && self.stage + 1 < self.campaign.stages.len()
    }

    /// That of the first fight that is not a victory, or else victory once the last stage is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.fight.outcome().filter(|_| !self.is_between_stages())
    }

    /// Goes on to the next stage, which is not yet opened. It does nothing unless it is between stages.
    pub fn advance(&mut self) {
        if !self.is_between_stages() {
            return;
        }
        let (Campaign { stages, carry, .. }, scene) = (&*self.campaign, self.fight.scene());
        match &mut self.camp {
            Some(camp) if stages[self.stage].rest.is_some() => camp.clone_from(scene),
            Some(camp) => {
                for &member in stages[self.stage]
                    .members
                    .iter()
                    .filter(|&&[_, here]| scene[here].presence != Presence::Waiting)
                {
                    camp::come_back(camp, member, scene, carry);
                    self.veterans.insert(member[0]);
                }
            }
            None => {}
        }
        self.stage += 1;
        self.enter();
    }

    /// Whether its next step is the opening of a stage: the present one, or else the next.
    pub fn awaits_opening(&self) -> bool {
        !self.fight.is_open() || self.is_between_stages()
    }

    /// The party as it came to the present stage. A lone encounter has none.
    pub fn party(&self) -> Vec<PartyMember> {
        let Some(camp) = &self.camp else { return Vec::new() };
        camp.encounter
            .everyone()
            .map(|who| PartyMember::of(camp, who, self.veterans.contains(who)))
            .collect()
    }

    /// Starts at a stage, or at the last if there is no such, with a party as `party` gives it.
    pub fn skip_to(&mut self, position: usize, party: &[PartyMember]) {
        self.restart(self.seed);
        let Some(camp) = &mut self.camp else { return };
        for member in party {
            let Some(who) = camp.encounter.find(&member.id) else { continue };
            member.give_to(camp, who);
            self.veterans.set(who, member.veteran);
        }
        self.stage = position.min(self.campaign.stages.len() - 1);
        self.enter();
    }

    fn enter(&mut self) {
        let (Campaign { stages, carry, .. }, index) = (&*self.campaign, self.stage);
        // The first stage has the run's own seed, so that a lone encounter plays as it always has.
        let seed = if index == 0 {
            self.seed
        } else {
            mix(mix(self.seed, 0), index as u64) % limits::SEEDS
        };
        self.fight.restart(&stages[index].start, seed);
        let Some(camp) = self.camp.as_ref().filter(|_| index > 0) else { return };
        self.fight.prepare(|scene| match stages[index].rest {
            Some(_) => scene.clone_from(camp),
            None => stages[index].members.iter().for_each(|&member| {
                camp::set_out(
                    camp,
                    member,
                    scene,
                    if self.veterans.contains(member[0]) { carry } else { &[] },
                )
            }),
        });
    }

    /// Plays all of the present stage that comes before its first action, unless that is done.
    pub(crate) fn open<S: Sink>(&mut self, sink: &mut S) -> Result<(), Fault> {
        if self.fight.is_open() {
            return Ok(());
        }
        let Stage { encounter, rest, .. } = &self.campaign.stages[self.stage];
        if self.camp.is_some() {
            let (encounter, order) = S::Terms::keep(|| {
                rest.is_none().then(|| (encounter.id.clone(), self.fight.order().to_vec())).unzip()
            });
            sink.emit(
                self.fight.scene(),
                Event::StageStart { stage: self.stage + 1, encounter, order },
            );
        }
        match rest {
            Some(effects) => self.fight.rest(effects, sink),
            None => self.fight.open(sink),
        }
    }

    /// Plays the present stage to its end.
    pub(crate) fn play_stage(
        &mut self,
        player: Player,
        mut sink: impl Sink,
        stop: &Stop,
    ) -> Result<Outcome, Halt> {
        self.open(&mut sink)?;
        ai::play_out(&mut self.fight, player, sink, stop)
    }

    /// Plays every stage that is left, with nobody watching.
    pub(crate) fn play_out(&mut self, player: Player, stop: &Stop) -> Result<Outcome, Halt> {
        loop {
            self.play_stage(player, (), stop)?;
            match self.outcome() {
                Some(outcome) => return Ok(outcome),
                None => self.advance(),
            }
        }
    }
}

/// Plays a run on to its end, with dice that are not its own.
pub struct RunRollouts<'a> {
    from: &'a Run,
    latest: Run,
    series: u64,
    stop: &'a Stop,
}

impl<'a> RunRollouts<'a> {
    /// Rollouts of one series and number meet the same luck, whatever their first action.
    pub fn new(from: &'a Run, series: u64, stop: &'a Stop) -> Self {
        Self { from, latest: from.clone(), series, stop }
    }

    /// Whether the campaign is cleared if the actor takes `first`, and `then` plays after it.
    pub fn wins(&mut self, first: Option<Action>, then: Player, number: u64) -> Result<bool, Halt> {
        let run = &mut self.latest;
        run.clone_from(self.from);
        run.seed = rollout::seed(self.series, number);
        run.fight.scene.seed = Seed::new(run.seed);
        if let Some(action) = first {
            run.fight.resolve(action, By::User, &mut ())?;
        }
        Ok(run.play_out(then, self.stop)? == Outcome::Victory)
    }
}
