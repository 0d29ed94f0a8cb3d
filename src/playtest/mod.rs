//! One fight being played: its history, undo, edits and reloads. It knows no terminal.

mod autosave;
mod example;
pub mod files;
mod navigate;
mod reload;
pub mod shelf;

pub use autosave::Autosave;
pub use example::{Example, Moment};
pub use navigate::is_key_moment;

use crate::ai::Player;
use crate::engine::{By, Edit, Fight};
use crate::model::{Action, Group, Who};
use crate::replay::{Input, PlayError, Recording, Setup, Step};
use std::collections::BTreeSet;

pub struct Playtest {
    recording: Recording,
    /// The position being looked at, and the fight there.
    cursor: usize,
    fight: Fight,
    /// Those whose turns wait for the user.
    controlled: Group,
    /// The positions from which the user set something in motion.
    gestures: BTreeSet<usize>,
    /// The positions that undo came from.
    undone: Vec<usize>,
    /// The fight as the user last played it, kept through reloads that cut it short.
    original: Option<Recording>,
}

impl Playtest {
    /// A recording, seen at its start.
    pub fn open(recording: Recording) -> Self {
        Self {
            fight: recording.fight_at(0),
            cursor: 0,
            controlled: recording.setup.encounter.player.into_iter().collect(),
            gestures: BTreeSet::new(),
            undone: Vec::new(),
            original: None,
            recording,
        }
    }

    pub fn new(setup: Setup) -> Self {
        Self::open(Recording::new(setup))
    }

    /// Goes to the latest moment, with the user in control of everyone that they have played.
    pub fn resume(&mut self) {
        let played = self
            .recording
            .steps()
            .iter()
            .filter(|step| matches!(step.input, Input::Act(_, By::User)));
        played.for_each(|step| self.controlled.insert(step.actor));
        self.seek(self.recording.end());
    }

    /// Whether the fight is as a reload left it, and differs from the one that the user played.
    pub fn has_departed(&self) -> bool {
        self.original.is_some()
    }

    /// The same encounter from its start, with the same combatants under the user's control.
    pub fn restarted(&self, seed: u64) -> Self {
        let setup = self.setup().with_seed(seed);
        let controlled = self.controlled.within(setup.encounter.everyone().collect());
        Self { controlled, ..Self::new(setup) }
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn setup(&self) -> &Setup {
        &self.recording.setup
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    pub fn controls(&self, who: Who) -> bool {
        self.controlled.contains(who)
    }

    pub fn toggle_control(&mut self, who: Who) {
        if self.controls(who) { self.controlled.remove(who) } else { self.controlled.insert(who) }
    }

    /// Takes the present turn with an action, or by the AI, and plays on to the user's next turn.
    pub fn take_turn(&mut self, action: Option<Action>) -> Result<(), PlayError> {
        let tick = self.fight.scene().tick();
        match action {
            Some(action) => self.begin(Input::Act(action, By::User))?,
            None => self.step()?,
        }
        self.play_on(tick + 1)
    }

    /// Lets the AI take the present turn, and no more.
    pub fn step(&mut self) -> Result<(), PlayError> {
        self.begin(Input::auto(&self.fight, Player::AI)?)
    }

    pub fn edit(&mut self, edit: Edit) -> Result<(), PlayError> {
        self.begin(Input::Edit(edit))
    }

    /// Plays the AI's turns up to one of the user's or, if the user has nobody, up to `tick`.
    pub fn play_on(&mut self, tick: u32) -> Result<(), PlayError> {
        while let Some(actor) = self.fight.actor() {
            let scene = self.fight.scene();
            let is_watching = !self.controlled.iter().any(|who| scene.is_fighting(who));
            if self.controls(actor) || (is_watching && scene.tick() >= tick) {
                break;
            }
            self.advance(Input::auto(&self.fight, Player::AI)?)?;
        }
        Ok(())
    }

    fn begin(&mut self, input: Input) -> Result<(), PlayError> {
        self.advance(input)?;
        self.gestures.insert(self.cursor - 1);
        self.undone.clear();
        self.original = None;
        Ok(())
    }

    /// Doing again what was undone keeps what came after. Doing anything else replaces it.
    fn advance(&mut self, input: Input) -> Result<(), PlayError> {
        let step = Step::play(&mut self.fight, input)?;
        // Who chose an action makes no difference to what follows from it.
        let is_repeat = |next: &Step| match (&next.input, &step.input) {
            (Input::Act(before, _), Input::Act(now, _)) => before == now && !next.as_recorded,
            _ => *next == step,
        };
        if !self.recording.steps().get(self.cursor).is_some_and(is_repeat) {
            self.recording.truncate(self.cursor);
            self.gestures.split_off(&self.cursor);
            step.log();
            self.recording.push(step);
        }
        self.cursor += 1;
        Ok(())
    }
}
