//! One fight or campaign being played: its history, undo, edits and reloads. It knows no terminal.

mod autosave;
mod example;
pub mod folders;
mod journal;
mod navigate;
mod reload;

pub use autosave::Autosave;
pub use example::{Example, StartingPoint};
pub use journal::SavedFile;
pub use reload::Reloaded;

use crate::ai::{Player, Stop};
use crate::campaign::Run;
use crate::engine::{By, Edit, Fight};
use crate::model::{Action, Controls, Encounter, Group, Policy, Scene, Who};
use crate::replay::{Input, PlayError, Recording, Setup, Step};
use std::collections::{BTreeSet, HashMap, HashSet};

#[derive(Clone)]
pub struct Playtest {
    recording: Recording,
    /// The position being looked at, and the run there.
    cursor: usize,
    run: Run,
    /// Whom the user has taken over or handed back, by id, which holds in every stage and version.
    taken: HashMap<String, bool>,
    /// How a controlled turn is played when the user leaves it, and what the odds assume.
    player: Player,
    /// Cancels play, in a copy that a worker has.
    pub stop: Stop,
    /// The positions from which the user set something in motion.
    moves: BTreeSet<usize>,
    /// The positions that undo came from.
    undone: Vec<usize>,
    /// The fight as the user last played it, kept through reloads that cut it short.
    original: Option<Recording>,
}

impl Playtest {
    /// A recording, seen at its start.
    pub fn open(recording: Recording) -> Self {
        Self {
            player: recording.setup.campaign.played_by,
            stop: Stop::default(),
            run: recording.run_at(0),
            cursor: 0,
            taken: HashMap::new(),
            moves: BTreeSet::new(),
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
        let choices = self.recording.choices(0..self.recording.end());
        let played = choices.filter(|choice| matches!(choice.act, Some((_, By::User))));
        let actors: HashSet<_> = played.map(|choice| (choice.time().stage, choice.actor)).collect();
        let id = |(stage, who)| self.recording.encounter_of(stage)[who].id.clone();
        self.taken.extend(actors.into_iter().map(|actor| (id(actor), true)));
        self.seek(self.recording.end());
    }

    /// Another start, with the same combatants under the user's control.
    pub fn restarted(&self, setup: Setup) -> Self {
        Self { taken: self.taken.clone(), player: self.player, ..Self::new(setup) }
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

    /// That of the moment being looked at.
    pub fn stamp(&self) -> Option<u64> {
        self.recording.stamp(self.cursor)
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn fight(&self) -> &Fight {
        &self.run.fight
    }

    pub fn scene(&self) -> &Scene {
        self.run.fight.scene()
    }

    pub fn player(&self) -> Player {
        self.player
    }

    /// A change of whom it controls gives the keyboard those combatants.
    pub fn play_as(&mut self, player: Player) {
        if std::mem::replace(&mut self.player, player).controls != player.controls {
            self.taken.clear();
        }
    }

    /// Whether this combatant's turns wait for the user.
    pub fn controls(&self, who: Who) -> bool {
        self.controls_in(self.scene().encounter(), who)
    }

    /// With no player the user watches, unless given the party.
    fn controls_in(&self, encounter: &Encounter, who: Who) -> bool {
        self.taken.get(&encounter[who].id).copied().unwrap_or_else(|| match self.player.controls {
            Controls::Player => encounter.player == Some(who),
            Controls::Party => encounter.is_controlled(who, Controls::Party),
        })
    }

    fn controlled_in(&self, encounter: &Encounter) -> Group {
        encounter.everyone().filter(|&who| self.controls_in(encounter, who)).collect()
    }

    pub fn toggle_control(&mut self, who: Who) {
        self.taken.insert(self.scene().encounter()[who].id.clone(), !self.controls(who));
    }

    /// Takes the present turn with an action, or by the policy, and plays on to the user's next turn.
    /// Between stages, it goes on to the next.
    pub fn take_turn(&mut self, action: Option<Action>) -> Result<(), PlayError> {
        let tick = if self.run.awaits_opening() { 0 } else { self.scene().tick() };
        match action.filter(|_| tick > 0) {
            Some(action) => self.begin(Input::Act(action, By::User))?,
            None => self.step()?,
        }
        self.play_on(tick + 1)
    }

    /// Lets the policy or, for one who is not the user's, the AI take the present turn, and no more.
    pub fn step(&mut self) -> Result<(), PlayError> {
        let player = match self.fight().actor().filter(|&actor| self.controls(actor)) {
            None => Player::AI,
            Some(actor) if actor == self.scene().encounter().hero() => self.player,
            Some(_) => Player { controls: Controls::Party, ..self.player },
        };
        self.begin(Input::next_in(&self.run, player, &self.stop)?)
    }

    /// Whether a turn that nobody chooses by hand may take long.
    pub fn is_slow(&self) -> bool {
        let stages = 0..self.setup().campaign.stages.len();
        let others = stages
            .flat_map(|stage| &self.recording.encounter_of(stage).cast)
            .map(|combatant| combatant.policy);
        !others.chain([self.player.policy]).all(Policy::is_quick)
    }

    pub fn edit(&mut self, edit: Edit) -> Result<(), PlayError> {
        self.open_stage()?;
        self.begin(Input::Edit(edit))
    }

    fn open_stage(&mut self) -> Result<(), PlayError> {
        if self.fight().is_open() { Ok(()) } else { self.advance(Input::Open) }
    }

    /// Plays the AI's turns up to one of the user's or, if the user has nobody, up to `tick`.
    pub fn play_on(&mut self, tick: u32) -> Result<(), PlayError> {
        self.open_stage()?;
        let controlled = self.controlled_in(self.scene().encounter());
        while let Some(actor) = self.fight().actor() {
            let scene = self.scene();
            let is_watching = !controlled.iter().any(|who| scene.is_fighting(who));
            if self.controls(actor) || (is_watching && scene.tick() >= tick) {
                break;
            }
            // What the AI did here before stands, even if an earlier AI did it.
            let before = self.recording.input(self.cursor).filter(|input| !input.is_users());
            match before.filter(|_| !self.recording.step(self.cursor).as_recorded) {
                Some(input) => self.advance(input)?,
                None => self.advance(Input::auto_unless(self.fight(), Player::AI, &self.stop)?)?,
            }
        }
        Ok(())
    }

    fn begin(&mut self, input: Input) -> Result<(), PlayError> {
        self.advance(input)?;
        self.moves.insert(self.cursor - 1);
        self.undone.clear();
        self.original = None;
        Ok(())
    }

    /// Doing again what was undone keeps what came after. Doing anything else replaces it.
    fn advance(&mut self, input: Input) -> Result<(), PlayError> {
        let step = Step::take(&mut self.run, input)?;
        // Who chose an action makes no difference to what follows from it.
        let is_repeat = |next: &Step| match (&next.input, &step.input) {
            (Input::Act(before, _), Input::Act(now, _)) => before == now && !next.as_recorded,
            _ => *next == step,
        };
        if self.cursor == self.recording.end() || !is_repeat(&self.recording.step(self.cursor)) {
            self.recording.truncate(self.cursor);
            self.moves.split_off(&self.cursor);
            step.log(self.scene().encounter());
            self.recording.push(step, self.run.clone());
        } else if step.input.is_users() {
            self.recording.claim(self.cursor);
        }
        self.cursor += 1;
        Ok(())
    }
}
