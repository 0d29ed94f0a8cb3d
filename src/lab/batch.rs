//! A batch: which seeds to play, by whom, and how to follow or stop the work.

use super::runs::PartyState;
use super::spread::Totals;
use crate::ai::{Halt, Player, Stop};
use crate::campaign::{Campaign, Run};
use crate::engine::{Fight, Outcome, Sink};
use crate::formula::Fault;
use crate::model::{AbilityId, Choice, Content, Scene, Verb, limits};
use crate::pack::PackError;
use crate::text;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use strum::VariantArray;

#[derive(Debug, thiserror::Error)]
pub enum LabError {
    #[error("with seed {seed}, {fault}")]
    Fault { seed: u64, fault: Fault },
    #[error(transparent)]
    Pack(#[from] PackError),
    #[error("{0}")]
    Request(String),
}

impl LabError {
    /// The error on one line.
    pub fn brief(&self) -> String {
        if let Self::Pack(error) = self { error.brief() } else { self.to_string() }
    }
}

/// Lets another thread stop long work and follow its progress.
#[derive(Clone, Debug, Default)]
pub struct Control {
    pub stop: Stop,
    pub done: Arc<AtomicU64>,
    pub planned: Arc<AtomicU64>,
}

impl Control {
    pub fn cancel(&self) {
        self.stop.set();
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_set()
    }

    pub fn jobs_done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// One that stops with this one, but whose jobs are not counted here.
    pub(super) fn unfollowed(&self) -> Self {
        Self { stop: self.stop.clone(), ..Self::default() }
    }

    /// Says that at least this many more jobs are to come.
    pub fn plan(&self, jobs: u64) {
        self.planned.fetch_max(self.done.load(Relaxed).saturating_add(jobs), Relaxed);
    }
}

#[derive(Clone, Debug)]
pub struct Batch {
    pub seed: u64,
    pub runs: u64,
    pub threads: usize,
    pub player: Player,
    /// The ids of the actions and abilities that the controlled may not use.
    pub bans: Vec<String>,
    pub control: Control,
}

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

impl Batch {
    /// From seed 0, played by the AI, on all cores.
    pub fn of(runs: u64) -> Self {
        Self {
            seed: 0,
            runs,
            threads: all_cores(),
            player: Player::AI,
            bans: Vec::new(),
            control: Control::default(),
        }
    }

    pub(super) fn seeds(&self) -> Result<Range<u64>, LabError> {
        let end = self.seed.checked_add(self.runs).filter(|&end| end <= limits::SEEDS);
        end.map(|end| self.seed..end)
            .ok_or_else(|| LabError::Request("these runs would need seeds of 10^15 or more".into()))
    }

    /// The same batch with another number of fights.
    pub fn with_runs(&self, runs: u64) -> Self {
        Self { runs, ..self.clone() }
    }

    /// Its runs from the `from`th up to the `to`th.
    pub(super) fn between(&self, from: u64, to: u64) -> Self {
        Self { seed: self.seed + from, runs: to - from, ..self.clone() }
    }

    /// Refuses a ban of what nobody could take in any of these.
    pub fn check_bans(&self, campaigns: &[&Campaign]) -> Result<(), LabError> {
        let known: indexmap::IndexSet<_> =
            campaigns.iter().flat_map(|own| bannable(own)).map(|(id, _)| id).collect();
        match self.bans.iter().find(|id| !known.contains(*id)) {
            None => Ok(()),
            Some(id) if id == "wait" => Err(LabError::Request("`wait` is always allowed".into())),
            Some(id) => Err(LabError::Request(format!(
                "there is no action or ability `{id}` to ban: {}",
                text::suggest(id, known.iter().map(String::as_str))
            ))),
        }
    }

    /// A campaign as this batch plays it.
    pub(super) fn with_bans(&self, campaign: &Arc<Campaign>) -> Arc<Campaign> {
        let mut campaign = campaign.clone();
        let choices = if self.bans.is_empty() { Vec::new() } else { bannable(&campaign) };
        for (_, choice) in choices.into_iter().filter(|(id, _)| self.bans.contains(id)) {
            campaign =
                campaign.changed(|encounter| encounter.ban(choice, self.player.controls)).into();
        }
        campaign
    }

    pub(super) fn runner(&self, campaign: &Arc<Campaign>) -> Runner<'_> {
        let run = Run::new(self.with_bans(campaign), 0);
        Runner { batch: self, at_start: PartyState::of(run.fight.scene()), run }
    }

    /// Plays every run before an observer, and adds up what they saw.
    pub(super) fn observe<W: Observer + Totals>(
        &self,
        campaign: &Arc<Campaign>,
        new: impl Fn() -> W + Sync,
    ) -> Result<W, LabError> {
        let play =
            |runner: &mut Runner, observer: &mut W, seed| runner.play(seed, observer).map(drop);
        Ok(self.spread(self.seeds()?, || self.runner(campaign), new, play)?.1)
    }
}

/// Plain actions, and then abilities.
pub fn choices(content: &Content) -> impl Iterator<Item = Choice> + use<> {
    let abilities = (0..content.abilities.len()).map(AbilityId::at).map(Choice::Ability);
    Verb::VARIANTS.iter().copied().map(Choice::Plain).chain(abilities)
}

pub fn choice_id(choice: Choice, content: &Content) -> String {
    match choice {
        Choice::Plain(verb) => verb.to_string(),
        Choice::Ability(ability) => content[ability].id.clone(),
    }
}

fn bannable(campaign: &Campaign) -> Vec<(String, Choice)> {
    let content = &campaign.rules().content;
    let all = choices(content).filter(|own| !matches!(own, Choice::Plain(Verb::Wait | Verb::Use)));
    all.map(|choice| (choice_id(choice, content), choice)).collect()
}

/// Plays a batch's runs in one state, used again for seed after seed.
pub struct Runner<'a> {
    batch: &'a Batch,
    run: Run,
    at_start: PartyState,
}

/// How one fight, or one whole run, ended.
#[derive(Clone, Copy)]
pub struct Played {
    pub seed: u64,
    pub outcome: Outcome,
    pub ticks: u32,
}

/// Follows runs from stage to stage.
pub trait Observer {
    type Sink<'a>: Sink<Terms = ()>
    where
        Self: 'a;

    /// Where the events of a stage go. Nothing has happened in it yet.
    fn enter(&mut self, seed: u64, stage: usize, scene: &Scene) -> Self::Sink<'_>;

    fn leave(&mut self, _stage: usize, _fight: &Fight, _played: Played) {}

    /// The run is over, in this scene. The HP is in hundredths of a percent.
    fn finish(&mut self, _scene: &Scene, _played: Played, _hp_lost: u64) {}
}

impl Observer for () {
    type Sink<'a> = ();

    fn enter(&mut self, _: u64, _: usize, _: &Scene) {}
}

impl Runner<'_> {
    /// What the latest run cost the party, in hundredths of a percent.
    pub fn hp_lost(&self) -> u64 {
        self.at_start.hp_lost_by(PartyState::of(self.run.fight.scene()))
    }

    pub fn play(&mut self, seed: u64, observer: &mut impl Observer) -> Result<Played, Halt> {
        let (Batch { player, control, .. }, run) = (self.batch, &mut self.run);
        let mut all_ticks = 0;
        run.restart(seed);
        loop {
            let stage = run.position();
            let sink = observer.enter(seed, stage, run.fight.scene());
            let outcome = run.play_stage(*player, sink, &control.stop)?;
            let ticks = if run.stage().rest.is_some() { 0 } else { run.fight.scene().tick() };
            observer.leave(stage, &run.fight, Played { seed, outcome, ticks });
            all_ticks += ticks;
            if let Some(outcome) = run.outcome() {
                let played = Played { seed, outcome, ticks: all_ticks };
                observer.finish(self.run.fight.scene(), played, self.hp_lost());
                return Ok(played);
            }
            run.advance();
        }
    }
}
