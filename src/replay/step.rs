//! One action or edit, with all that followed from it.

use crate::ai::{self, Halt, Player, Stop};
use crate::engine::{By, Edit, EditError, Event, Fight, Refusal, Sink};
use crate::formula::Fault;
use crate::model::{Action, Who};
use crate::narrate::{Entry, Scribe, Weight};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Act(Action, By),
    Edit(Edit),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error("it was stopped")]
    Stopped,
}

impl From<Halt> for PlayError {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Fault(fault) => Self::Fault(fault),
            Halt::Stopped => Self::Stopped,
        }
    }
}

impl Input {
    /// What the AI does next or, for those whom `player` controls, its policy.
    pub fn auto(fight: &Fight, player: Player) -> Result<Self, PlayError> {
        Self::decided(fight, player, &Stop::default())
    }

    /// As `auto`, for work that may be cancelled.
    pub fn decided(fight: &Fight, player: Player, stop: &Stop) -> Result<Self, PlayError> {
        fight.actor().ok_or(Refusal::Over)?;
        stop.check()?;
        let (action, by) = ai::decide(fight, player, stop)?;
        Ok(Self::Act(action, by))
    }

    /// The event that records it.
    pub fn event(&self, actor: Who) -> Event {
        match *self {
            Self::Act(action, by) => Event::Action { actor, action, by },
            Self::Edit(ref edit) => Event::Edit { actor, edit: edit.clone() },
        }
    }

    /// The input that an event records, and whose turn it was.
    pub fn of(event: &Event) -> Option<(Who, Self)> {
        match *event {
            Event::Action { actor, action, by } => Some((actor, Self::Act(action, by))),
            Event::Edit { actor, ref edit } => Some((actor, Self::Edit(edit.clone()))),
            _ => None,
        }
    }

    pub fn is_users(&self) -> bool {
        !matches!(self, Self::Act(_, By::Ai))
    }

    /// A fault leaves the fight in the middle of the action.
    pub(super) fn apply(&self, fight: &mut Fight, sink: &mut impl Sink) -> Result<(), PlayError> {
        match *self {
            Self::Act(action, by) => {
                fight.check(action)?;
                Ok(fight.resolve(action, by, &mut fight.dice(), sink)?)
            }
            Self::Edit(ref edit) => Ok(fight.edit(edit, sink)?),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub tick: u32,
    /// Whose turn it was.
    pub actor: Who,
    pub input: Input,
    /// The input's own event comes first.
    pub entries: Vec<Entry>,
    /// Whether this is what a file says, where today's rules give something else.
    pub as_recorded: bool,
}

impl Step {
    /// Plays an input. On an error the fight is as it was.
    pub fn play(fight: &mut Fight, input: Input) -> Result<Self, PlayError> {
        let (tick, actor) = (fight.scene().tick(), fight.actor().ok_or(Refusal::Over)?);
        let (mut next, mut scribe) = (fight.clone(), Scribe::new(fight.seed()));
        input.apply(&mut next, &mut scribe)?;
        *fight = next;
        Ok(Self { tick, actor, input, entries: scribe.entries, as_recorded: false })
    }

    /// Tells the Log tab, with each event's type as the target.
    pub fn log(&self) {
        for (entry, line) in self.entries.iter().filter_map(|entry| Some((entry, entry.line()?))) {
            let level =
                if entry.weight() == Weight::Detail { log::Level::Debug } else { log::Level::Info };
            let target = <&str>::from(entry.event.kind()).trim_start_matches("combat.");
            log::log!(target: target, level, "tick {}: {line}", entry.tick);
        }
    }
}
