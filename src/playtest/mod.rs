//! One fight being played: its history, undo, edits and reloads. It knows no terminal.

mod autosave;
mod example;
pub mod files;
mod journal;
mod navigate;
mod reload;
pub mod shelf;

pub use autosave::Autosave;
pub use example::{Example, Moment};
pub use journal::SavedFile;
pub use reload::Reloaded;

use crate::ai::{Player, Stop};
use crate::engine::{By, Edit, Fight};
use crate::model::{Action, Controls, Group, Policy, Who};
use crate::replay::{Input, PlayError, Recording, Setup, Step};
use std::collections::BTreeSet;

#[derive(Clone)]
pub struct Playtest {
    recording: Recording,
    /// The position being looked at, and the fight there.
    cursor: usize,
    fight: Fight,
    /// Those whose turns wait for the user.
    controlled: Group,
    /// How a controlled turn is played when the user leaves it, and what the odds assume.
    player: Player,
    /// Cancels play, in a copy that a worker has.
    pub stop: Stop,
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
        let player = recording.setup.encounter.played_by;
        Self {
            player,
            stop: Stop::default(),
            fight: recording.fight_at(0),
            cursor: 0,
            controlled: keyboard(&recording.setup, player.controls),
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
        let choices = self.recording.choices(0..self.recording.end());
        let played = choices.filter(|choice| matches!(choice.act, Some((_, By::User))));
        played.for_each(|choice| self.controlled.insert(choice.actor));
        self.seek(self.recording.end());
    }

    /// The same encounter from its start, with the same combatants under the user's control.
    pub fn restarted(&self, seed: u64) -> Self {
        let setup = self.setup().with_seed(seed);
        let controlled = self.controlled.within(setup.encounter.everyone().collect());
        Self { controlled, player: self.player, ..Self::new(setup) }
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

    pub fn player(&self) -> Player {
        self.player
    }

    /// A change of whom it controls gives the keyboard those combatants.
    pub fn play_as(&mut self, player: Player) {
        if std::mem::replace(&mut self.player, player).controls != player.controls {
            self.controlled = keyboard(self.setup(), player.controls);
        }
    }

    pub fn controls(&self, who: Who) -> bool {
        self.controlled.contains(who)
    }

    pub fn toggle_control(&mut self, who: Who) {
        if self.controls(who) { self.controlled.remove(who) } else { self.controlled.insert(who) }
    }

    /// Takes the present turn with an action, or by the policy, and plays on to the user's next turn.
    pub fn take_turn(&mut self, action: Option<Action>) -> Result<(), PlayError> {
        let tick = self.fight.scene().tick();
        match action {
            Some(action) => self.begin(Input::Act(action, By::User))?,
            None => self.step()?,
        }
        self.play_on(tick + 1)
    }

    /// Lets the policy or, for one who is not the user's, the AI take the present turn, and no more.
    pub fn step(&mut self) -> Result<(), PlayError> {
        let player = match self.fight.actor().filter(|&actor| self.controls(actor)) {
            None => Player::AI,
            Some(actor) if actor == self.setup().encounter.hero() => self.player,
            Some(_) => Player { controls: Controls::Party, ..self.player },
        };
        self.begin(Input::decided(&self.fight, player, &self.stop)?)
    }

    /// Whether a turn that nobody chooses by hand may take long.
    pub fn is_slow(&self) -> bool {
        let others = self.recording.encounter().cast.iter().map(|combatant| combatant.policy);
        !others.chain([self.player.policy]).all(Policy::is_quick)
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
            // What the AI did here before stands, even if an earlier AI did it.
            let before = self.recording.input(self.cursor).filter(|input| !input.is_users());
            match before.filter(|_| !self.recording.step(self.cursor).as_recorded) {
                Some(input) => self.advance(input)?,
                None => self.advance(Input::decided(&self.fight, Player::AI, &self.stop)?)?,
            }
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
        if self.cursor == self.recording.end() || !is_repeat(&self.recording.step(self.cursor)) {
            self.recording.truncate(self.cursor);
            self.gestures.split_off(&self.cursor);
            step.log();
            self.recording.push(step, self.fight.clone());
        } else if step.input.is_users() {
            self.recording.claim(self.cursor);
        }
        self.cursor += 1;
        Ok(())
    }
}

/// Those whom the keyboard plays at first. With no player the user watches, unless given the party.
fn keyboard(setup: &Setup, controls: Controls) -> Group {
    match controls {
        Controls::Player => setup.encounter.player.into_iter().collect(),
        Controls::Party => setup.encounter.controlled(controls),
    }
}
