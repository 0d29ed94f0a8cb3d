//! A fight or a whole campaign from its start, held as its choices and some checkpoints.

use super::kept::{KeptStep, KeptSteps, Time};
use super::{Header, Input, PlayError, Playback, Setup, Step, Watcher};
use crate::ai::{self, Player, Stop};
use crate::campaign::Run;
use crate::engine::{By, Event, Fight, Refusal};
use crate::model::{Encounter, Scene};
use crate::narrate::KeyMoment;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

/// With more than these, every other one goes. The largest fight's take about a megabyte each.
const CHECKPOINTS: usize = 48;
/// Events are made for this many steps at a time, and the first checkpoints are as far apart.
const PAGE: usize = 64;
const STEPS_REMEMBERED: usize = 32 * PAGE;
/// Where checkpoints are further apart than this, a few more are kept near the latest seeks.
const WAYPOINT_SPACING: usize = 1024;
const WAYPOINTS: usize = 8;

/// A *position* is a number of steps: 0 is the start, and `end()` is the latest moment.
///
/// A copy is cheap. It shares its stamps too, so only one of the two may be played on and kept.
#[derive(Clone, Debug)]
pub struct Recording {
    pub setup: Setup,
    /// The version of the earliest AI whose choices it holds.
    pub ai: u32,
    choices: KeptSteps,
    /// The steps that a choice does not give again: edits, openings, and those that are as recorded.
    whole: Arc<BTreeMap<usize, Arc<Step>>>,
    /// Each stage's encounter, as its edits have left it.
    encounters: Vec<Arc<Encounter>>,
    /// The run at each multiple of `spacing`.
    checkpoints: Vec<Arc<Run>>,
    spacing: usize,
    /// The first position of each stretch that was played without a cut, and its first stamp.
    stretches: Vec<(usize, u64)>,
    /// How many of the AI's choices the user has made their own.
    claims: usize,
    /// The steps that were looked at lately, by the stamp of the moment after each.
    remembered: Arc<Mutex<HashMap<u64, Arc<Step>>>>,
    /// The run shortly before those, by its stamp.
    waypoints: Arc<Mutex<HashMap<Option<u64>, Run>>>,
    latest: Run,
}

/// Tells one state of a recording from any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    pub end: usize,
    stamp: Option<u64>,
    claims: usize,
}

impl Recording {
    pub fn new(setup: Setup) -> Self {
        let latest = setup.run();
        Self {
            encounters: setup.campaign.stages.iter().map(|stage| stage.encounter.clone()).collect(),
            setup,
            ai: ai::VERSION,
            choices: KeptSteps::default(),
            whole: Arc::default(),
            checkpoints: vec![latest.clone().into()],
            spacing: PAGE,
            stretches: vec![(0, fresh_stamps())],
            claims: 0,
            remembered: Arc::default(),
            waypoints: Arc::default(),
            latest,
        }
    }

    pub fn header(&self) -> Header {
        Header { ai: self.ai, ..Header::of(&self.setup) }
    }

    pub fn end(&self) -> usize {
        self.choices.len()
    }

    /// The run at the latest moment.
    pub fn run(&self) -> &Run {
        &self.latest
    }

    pub fn latest(&self) -> &Fight {
        &self.latest.fight
    }

    /// What the indexes in a stage's steps refer to. Edits only add to an encounter.
    pub fn encounter_of(&self, stage: usize) -> &Encounter {
        &self.encounters[stage]
    }

    /// That of the step at a position or, at the end, of the latest moment.
    pub fn encounter_at(&self, position: usize) -> &Encounter {
        self.encounter_of(
            self.choice(position).map_or(self.latest.position(), |own| own.time().stage),
        )
    }

    /// A number that no other moment of any recording has, by which to remember things about it.
    pub fn stamp(&self, position: usize) -> Option<u64> {
        let &(start, first) = self.stretches.iter().rfind(|&&(start, _)| start <= position)?;
        (position <= self.end()).then_some(first + (position - start) as u64)
    }

    pub fn revision(&self) -> Revision {
        Revision { end: self.end(), stamp: self.stamp(self.end()), claims: self.claims }
    }

    /// Whether all that happened in an earlier revision still happens, whoever chose it.
    pub fn holds(&self, earlier: Revision) -> bool {
        self.stamp(earlier.end) == earlier.stamp
    }

    /// Whether steps have only been added since.
    pub fn extends(&self, earlier: Revision) -> bool {
        self.holds(earlier) && self.claims == earlier.claims
    }

    /// The last position that both have, unless they do not even share their start.
    pub fn parting(&self, other: &Self) -> Option<usize> {
        let pairs = self.stretches.iter().zip(&other.stretches);
        let shared = pairs.take_while(|(own, theirs)| own == theirs).count();
        let last = |of: &Self| of.stretches.get(shared).map_or(of.end(), |&(start, _)| start - 1);
        (shared > 0).then(|| last(self).min(last(other)))
    }

    pub fn choice(&self, position: usize) -> Option<KeptStep> {
        self.choices.get(position)
    }

    pub fn choices(
        &self,
        positions: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = KeptStep> + ExactSizeIterator {
        self.choices.range(positions)
    }

    pub fn input(&self, position: usize) -> Option<Input> {
        match self.choice(position)?.act {
            Some((action, by)) => Some(Input::Act(action, by)),
            None => self.whole(position).map(|step| step.input.clone()),
        }
    }

    /// The step itself, where its choice does not give it again.
    pub(super) fn whole(&self, position: usize) -> Option<&Arc<Step>> {
        self.whole.get(&position)
    }

    /// The step that follows a position before the end, with its events.
    pub fn step(&self, position: usize) -> Arc<Step> {
        let mut remembered = self.remembered.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(step) = self.stamp(position + 1).and_then(|stamp| remembered.get(&stamp)) {
            return step.clone();
        }
        let first = position - position % PAGE;
        let page: Vec<_> = self.playback(first).take(PAGE).map(Arc::new).collect();
        if remembered.len() > STEPS_REMEMBERED {
            remembered.clear();
        }
        remembered.extend((first + 1..).map_while(|after| self.stamp(after)).zip(page.clone()));
        page[position - first].clone()
    }

    #[cfg(test)]
    pub fn steps(&self) -> Vec<Step> {
        self.playback(0).collect()
    }

    pub fn playback(&self, position: usize) -> Playback<'_> {
        let waypoint = position - position % WAYPOINT_SPACING;
        if waypoint.is_multiple_of(self.spacing) || self.spacing < WAYPOINT_SPACING {
            return self.playback_by_checkpoint(position);
        }
        let waypoints = || self.waypoints.lock().unwrap_or_else(PoisonError::into_inner);
        let known = waypoints().get(&self.stamp(waypoint)).cloned();
        let run = known.unwrap_or_else(|| self.playback_by_checkpoint(waypoint).run);
        if waypoints().len() > WAYPOINTS {
            waypoints().clear();
        }
        waypoints().insert(self.stamp(waypoint), run.clone());
        let mut playback = Playback::new(self, waypoint, run);
        playback.skip_to(position);
        playback
    }

    fn playback_by_checkpoint(&self, position: usize) -> Playback<'_> {
        let checkpoint = position / self.spacing;
        let run = Run::clone(&self.checkpoints[checkpoint]);
        let mut playback = Playback::new(self, checkpoint * self.spacing, run);
        playback.skip_to(position);
        playback
    }

    pub fn run_at(&self, position: usize) -> Run {
        if position == self.end() { self.latest.clone() } else { self.playback(position).run }
    }

    pub fn fight_at(&self, position: usize) -> Fight {
        self.run_at(position).fight
    }

    /// The fight that the step at a position is played in. For an opening that is the next stage's.
    pub fn fight_of_step(&self, position: usize) -> Fight {
        let mut run = self.run_at(position);
        run.advance();
        run.fight
    }

    /// The position of the first step at this time or later, or else the end. Tick 0 is the opening.
    pub fn start_of(&self, time: Time) -> usize {
        self.choices.partition_point(|choice| choice.time() < time)
    }

    /// Plays an input from the latest moment. On an error the recording is as it was.
    pub fn play(&mut self, input: Input) -> Result<(), PlayError> {
        let Input::Act(action, by) = input else {
            let mut after = self.latest.clone();
            return Step::take(&mut after, input).map(|step| self.push(step, after));
        };
        let (Time { stage, tick }, actor) =
            (Time::of(&self.latest), self.latest().actor().ok_or(Refusal::Over)?);
        let mut key_moment = None;
        let mut sink = Watcher(|scene: &Scene, event: &Event<()>| {
            key_moment = key_moment.max(KeyMoment::of(scene.content(), event));
        });
        if let Err(error) = input.apply(&mut self.latest, &mut sink) {
            self.latest = self.playback(self.end()).run;
            return Err(error);
        }
        self.keep(KeptStep {
            stage: stage as u32,
            tick,
            actor,
            act: Some((action, by)),
            key_moment,
        });
        Ok(())
    }

    /// Plays by the AI and the policy until the run ends or, in a stage that is open, `is_far_enough` holds.
    pub fn play_until(
        &mut self,
        player: Player,
        is_far_enough: impl Fn(&Fight) -> bool,
    ) -> Result<(), PlayError> {
        self.play_on(player, &Stop::default(), is_far_enough)
    }

    /// As `play_until`, for work that may be cancelled.
    pub fn play_on(
        &mut self,
        player: Player,
        stop: &Stop,
        is_far_enough: impl Fn(&Fight) -> bool,
    ) -> Result<(), PlayError> {
        while self.latest.outcome().is_none()
            && !(self.latest().is_open() && is_far_enough(self.latest()))
        {
            self.play(Input::next_in(&self.latest, player, stop)?)?;
        }
        Ok(())
    }

    /// Adds a step that was played from the latest moment, and the run that it left.
    pub fn push(&mut self, step: Step, after: Run) {
        let act = if let Input::Act(action, by) = step.input { Some((action, by)) } else { None };
        let content = after.fight.scene().content();
        let key_moments =
            step.entries.iter().filter_map(|entry| KeyMoment::of(content, &entry.event));
        let choice = KeptStep {
            stage: after.position() as u32,
            tick: step.tick,
            actor: step.actor,
            act,
            key_moment: key_moments.max(),
        };
        if act.is_none() || step.as_recorded {
            Arc::make_mut(&mut self.whole).insert(self.choices.len(), step.into());
        }
        self.stand_at(after);
        self.keep(choice);
    }

    fn stand_at(&mut self, run: Run) {
        self.encounters[run.position()] = run.fight.scene().encounter.0.clone();
        self.latest = run;
    }

    /// Makes an action that the AI chose the user's own. What follows from it stays the same.
    pub fn claim(&mut self, position: usize) {
        if let Some(KeptStep { act: Some((_, by @ By::Ai)), .. }) = self.choices.get_mut(position) {
            *by = By::User;
            self.claims += 1;
            self.remembered = Arc::default();
        }
    }

    pub fn truncate(&mut self, position: usize) {
        if position < self.end() {
            self.stand_at(self.run_at(position));
            self.choices.truncate(position);
            Arc::make_mut(&mut self.whole).split_off(&position);
            self.checkpoints.truncate(position / self.spacing + 1);
            self.stretches.retain(|&(start, _)| start <= position);
            self.stretches.push((position + 1, fresh_stamps()));
        }
    }

    fn keep(&mut self, choice: KeptStep) {
        self.choices.push(choice);
        if self.end().is_multiple_of(self.spacing) {
            self.checkpoints.push(self.latest.clone().into());
        }
        if self.checkpoints.len() > CHECKPOINTS {
            self.checkpoints = self.checkpoints.iter().step_by(2).cloned().collect();
            self.spacing *= 2;
        }
    }
}

/// The first of more stamps than a fight has steps.
fn fresh_stamps() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1 << 32, Ordering::Relaxed)
}
