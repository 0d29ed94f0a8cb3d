//! One action, edit or opening, with all that followed from it.

use crate::ai::{self, Halt, Player, Stop};
use crate::campaign::Run;
use crate::engine::{AnySink, By, Edit, EditError, Event, Fight, Refusal, Sink};
use crate::formula::{Fault, Recorder};
use crate::model::{Action, Encounter, Who};
use crate::narrate::{Entry, Narrator, Weight};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Act(Action, By),
    Edit(Edit),
    /// Goes on to the next stage if one is won, and plays all that comes before the first action.
    Open,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error(transparent)]
    Fault(#[from] Fault),
    #[error("this stage has not begun")]
    Unopened,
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
        Self::auto_unless(fight, player, &Stop::default())
    }

    /// As `auto`, for work that may be cancelled.
    pub fn auto_unless(fight: &Fight, player: Player, stop: &Stop) -> Result<Self, PlayError> {
        fight.actor().ok_or(Refusal::Over)?;
        stop.check()?;
        let (action, by) = ai::decide(fight, player, stop)?;
        Ok(Self::Act(action, by))
    }

    /// What comes next in a run that is left to the AI and the policy.
    pub fn next_in(run: &Run, player: Player, stop: &Stop) -> Result<Self, PlayError> {
        if run.awaits_opening() {
            Ok(Self::Open)
        } else {
            Self::auto_unless(&run.fight, player, stop)
        }
    }

    /// The event that records a choice.
    pub(super) fn event(&self, actor: Who) -> Option<Event> {
        match *self {
            Self::Act(action, by) => Some(Event::Action { actor, action, by }),
            Self::Edit(ref edit) => Some(Event::Edit { actor, edit: edit.clone() }),
            Self::Open => None,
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
        !matches!(self, Self::Act(_, By::Ai) | Self::Open)
    }

    /// A fault leaves the fight in the middle of the action.
    pub(crate) fn apply(&self, run: &mut Run, sink: &mut impl Sink) -> Result<(), PlayError> {
        let sink = &mut AnySink::new(sink);
        if *self != Self::Open {
            return self.apply_to(&mut run.fight, sink);
        }
        run.advance();
        Ok(run.open(sink)?)
    }

    fn apply_to<R: Recorder>(
        &self,
        fight: &mut Fight,
        sink: &mut AnySink<R>,
    ) -> Result<(), PlayError> {
        match *self {
            Self::Open => Ok(fight.open(sink)?),
            _ if !fight.is_open() => Err(PlayError::Unopened),
            Self::Act(action, by) => {
                fight.check(action)?;
                Ok(fight.resolve(action, by, sink)?)
            }
            Self::Edit(ref edit) => Ok(fight.edit(edit, sink)?),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The position of its stage, in a campaign.
    pub stage: Option<usize>,
    /// 0 for an opening.
    pub tick: u32,
    /// Whose turn it was.
    pub actor: Who,
    pub input: Input,
    /// A choice's own event comes first.
    pub entries: Vec<Entry>,
    /// Whether this is what a file says, where today's rules give something else.
    pub as_recorded: bool,
}

impl Step {
    /// Plays an input. On an error the run is as it was.
    pub fn take(run: &mut Run, input: Input) -> Result<Self, PlayError> {
        let step = if input == Input::Open {
            let mut next = run.clone();
            next.advance();
            let (actor, mut narrator) =
                (next.fight.scene().encounter().hero(), Narrator::new(next.fight.seed()));
            next.open(&mut AnySink::new(&mut narrator))?;
            *run = next;
            Self {
                stage: None,
                tick: 0,
                actor,
                input,
                entries: narrator.entries,
                as_recorded: false,
            }
        } else {
            Self::play(&mut run.fight, input)?
        };
        Ok(Self { stage: stage_of(run), ..step })
    }

    /// Plays an action or an edit. On an error the fight is as it was.
    pub fn play(fight: &mut Fight, input: Input) -> Result<Self, PlayError> {
        let (tick, actor) = (fight.scene().tick(), fight.actor().ok_or(Refusal::Over)?);
        let mut narrator = Narrator::new(fight.seed());
        fight.attempt(|fight| input.apply_to(fight, &mut AnySink::new(&mut narrator)))?;
        Ok(Self { stage: None, tick, actor, input, entries: narrator.entries, as_recorded: false })
    }

    /// Tells the Log tab, with each event's type as the target.
    pub fn log(&self, encounter: &Encounter) {
        let name = |&who: &Who| encounter[who].name.as_str();
        for entry in &self.entries {
            let line = match &entry.event {
                Event::Dice { roller, count, sides, total } => {
                    format!("{} rolls {total} on {count}d{sides}", name(roller))
                }
                Event::TickOrder { order } => {
                    format!(
                        "The order is {}",
                        order.iter().map(name).collect::<Vec<_>>().join(", ")
                    )
                }
                _ if let Some(line) = entry.line() => line,
                _ => continue,
            };
            let level =
                if entry.weight() == Weight::Detail { log::Level::Debug } else { log::Level::Info };
            let target = <&str>::from(entry.event.kind()).trim_start_matches("combat.");
            log::log!(target: target, level, "{}: {line}", when(self.stage, entry.tick));
        }
    }
}

/// The stage that a step from this run carries.
pub(super) fn stage_of(run: &Run) -> Option<usize> {
    (!run.campaign().is_lone()).then(|| run.position())
}

/// "tick 3" or, given a stage's position, "stage 2, tick 3".
pub fn when(stage: Option<usize>, tick: u32) -> String {
    let stage = stage.map(|stage| format!("stage {}, ", stage + 1)).unwrap_or_default();
    format!("{stage}tick {}", tick.max(1))
}
