//! Reads a replay one step at a time, playing it again as it goes.

use super::abridged::{self, Abridged};
use super::adopt::adopt;
use super::difference::Strictness;
use super::header::FORMAT;
use super::lines::{Damage, JsonLine, JsonLines};
use super::step::stage_of;
use super::{Difference, Header, Input, Lineage, Recording, Setup, Step, codec};
use crate::ai::{self, Player, Stop};
use crate::campaign::Run;
use crate::engine::{By, EventKind};
use crate::model::{Who, limits};
use crate::narrate::tell;
use crate::pack::PackError;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::Path;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a replay: {0}")]
    NotAReplay(Damage),
    #[error(
        "this replay has format {0}, and this release reads format {FORMAT}; install a newer shieldwall"
    )]
    Newer(u64),
    #[error("the pack on line 1 is damaged: {}", .0.brief())]
    Pack(PackError),
}

/// A replay that has been read whole, or up to its damage.
pub struct Replay {
    pub recording: Recording,
    pub lineage: Option<Lineage>,
    pub difference: Option<Difference>,
    pub damage: Option<Damage>,
}

/// Iterates over the steps, up to any damage.
pub struct Reader<'a> {
    pub setup: Setup,
    lineage: Option<Lineage>,
    /// The run after the steps read so far.
    pub run: Run,
    /// The first place where today's rules give something else.
    pub difference: Option<Difference>,
    pub damage: Option<Damage>,
    pub is_complete: bool,
    format: u64,
    ai: u32,
    lines: JsonLines<'a>,
    ahead: Option<JsonLine>,
    /// What is left of an abridged line, and its number.
    abridged: (VecDeque<Input>, usize),
    position: usize,
}

impl<'a> Reader<'a> {
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        Self::new(std::fs::File::open(path)?)
    }

    pub fn new(bytes: impl Read + Send + 'a) -> Result<Self, OpenError> {
        let mut lines = JsonLines::new(bytes);
        let first = lines.next().map_err(OpenError::NotAReplay)?;
        let invalid = |reason: &str| OpenError::NotAReplay(lines.damage(reason));
        let start = first.ok_or_else(|| invalid("the file is empty"))?;
        match (start.value["type"].as_str(), start.value["format"].as_u64()) {
            (_, Some(format)) if format > FORMAT => return Err(OpenError::Newer(format)),
            (Some("fight.start"), Some(1..)) => {}
            _ => return Err(invalid("it should be a `fight.start` event with a `format`")),
        }
        let header =
            Header::deserialize(start.value).map_err(|error| invalid(&error.to_string()))?;
        if header.seed >= limits::SEEDS {
            return Err(invalid("its seed is past the limit"));
        }
        let setup = header.setup().map_err(OpenError::Pack)?;
        let order = |order| json!({ "type": "fight.start", "tick": 0, "order": order });
        let difference =
            Difference::between(&order(header.order), &order(setup.order()), Strictness::Exact);
        let mut reader = Self {
            run: setup.run(),
            setup,
            lineage: header.lineage,
            difference: difference
                .map(|difference| Difference { line: Some(start.number), ..difference }),
            damage: None,
            is_complete: header.complete,
            format: header.format,
            ai: header.ai,
            lines,
            ahead: None,
            abridged: Default::default(),
            position: 0,
        };
        reader.ahead = reader.line();
        Ok(reader)
    }

    /// Whether this release would write more lines to it just as they are written.
    pub fn is_current(&self) -> bool {
        self.format == FORMAT
    }

    /// The first line for a copy of it.
    pub fn header(&self) -> Header {
        Header { ai: self.ai, complete: self.is_complete, ..Header::of(&self.setup) }
    }

    /// Reads all that is left.
    pub fn load(self) -> Replay {
        self.load_unless(&Stop::default())
    }

    /// Reads all that is left, or as far as it has got when it is stopped.
    pub fn load_unless(mut self, stop: &Stop) -> Replay {
        let mut recording = Recording::new(self.setup.clone());
        recording.ai = self.ai;
        while !stop.is_set()
            && let Some(step) = self.next()
        {
            recording.push(step, self.run.clone());
            // The rest of an abridged line needs no events.
            if !self.abridged.0.is_empty() {
                let played = self.abridged.0.drain(..).try_for_each(|input| recording.play(input));
                (self.run, self.position) = (recording.run().clone(), recording.end());
                played.unwrap_or_else(|error| self.refuse_abridged(error));
            }
        }
        Replay {
            recording,
            lineage: self.lineage,
            difference: self.difference,
            damage: self.damage,
        }
    }

    fn line(&mut self) -> Option<JsonLine> {
        self.lines.next().unwrap_or_else(|damage| {
            self.damage = Some(damage);
            None
        })
    }

    /// The lines of the next step: the one that starts it, and all up to the next that starts one.
    fn group(&mut self) -> Option<Vec<JsonLine>> {
        let mut group = vec![self.ahead.take()?];
        while let Some(line) = self.line() {
            if is_choice(&line.value) || is_stage_start(&line.value) {
                self.ahead = Some(line);
                break;
            }
            group.push(line);
        }
        Some(group)
    }

    /// Plays an opening of which the file has no line, so that it goes straight to a choice.
    fn unrecorded_opening(&mut self) -> Option<Step> {
        let JsonLine { number, value } = self.ahead.as_ref()?;
        if self.run.fight.is_open() || !is_choice(value) {
            return None;
        }
        let step = Step::take(&mut self.run, Input::Open).ok()?;
        let present = codec::lines(&step, self.run.fight.scene().encounter());
        if let Some(difference) = Difference::between(value, present.first()?, Strictness::Exact) {
            self.difference.get_or_insert(Difference { line: Some(*number), ..difference });
        }
        self.position += 1;
        Some(step)
    }

    /// The input that a step's first line stands for, with its tick and whose turn it was.
    fn input(&self, line: &Value, before: &Run) -> Result<(u32, Who, Input), String> {
        let encounter = before.fight.scene().encounter();
        if before.fight.outcome().is_some() {
            return Err("it comes after the end of the fight".into());
        } else if !is_choice(line) && (self.position == 0 || !before.fight.is_open()) {
            return Ok((0, encounter.hero(), Input::Open));
        } else if is_stage_start(line) {
            return Err("it comes before the end of the fight".into());
        }
        let lead = codec::decode(line, encounter)?;
        let (actor, input) = Input::of(&lead.event).ok_or("an action or an edit should be here")?;
        // The steps of a recording keep to the order of time, whatever a file says.
        Ok((lead.tick.max(before.fight.scene().tick()), actor, input))
    }

    fn step(&mut self, group: Vec<JsonLine>) -> Result<Step, Damage> {
        let (numbers, recorded): (Vec<_>, Vec<_>) =
            group.into_iter().map(|line| (line.number, line.value)).unzip();
        let damage = |index: usize, reason: String| Damage { line: numbers[index], reason };
        let mut before = self.run.clone();
        if is_stage_start(&recorded[0]) {
            before.advance();
        }
        let (tick, actor, input) =
            self.input(&recorded[0], &before).map_err(|reason| damage(0, reason))?;

        let mut after = before.clone();
        // Another AI's choices are taken as given.
        let asked = if self.ai == ai::VERSION && matches!(input, Input::Act(_, By::Ai)) {
            Input::auto(&after.fight, Player::AI)
        } else {
            Ok(input.clone())
        };
        let played = asked.and_then(|input| Step::take(&mut after, input));
        let mut present: Vec<_> = match &played {
            Ok(step) => codec::lines(step, after.fight.scene().encounter()),
            Err(error) => vec![json!({ "type": format!("refused ({error})") })],
        };
        if self.format < FORMAT {
            present.retain(|line| line["type"] != EventKind::TickOrder.to_string());
            present.iter_mut().zip(&recorded).for_each(|(is, was)| drop_later_fields(is, was));
        }
        let is_last = self.ahead.is_none();
        let mismatch = Difference::among(&recorded, &present, Strictness::Exact);
        let (index, difference) = match (played, mismatch) {
            (Ok(step), None) => return Ok(self.accept(step, after)),
            // All that is there agrees, so the rules can supply the rest.
            (Ok(step), Some((index, _))) if index == recorded.len() && is_last => {
                self.damage.get_or_insert(damage(index - 1, "the file is cut off after it".into()));
                return Ok(self.accept(step, after));
            }
            (_, mismatch) => mismatch.ok_or_else(|| damage(0, "it cannot be played".into()))?,
        };

        // An edit may add a combatant that the later lines name.
        let scene = if matches!(input, Input::Edit(_)) { &after } else { &before }.fight.scene();
        // The scene is no longer that of each event, so words are made only where a file has none.
        let is_narrated = recorded.iter().any(|line| line["description"].is_string());
        let decode = |(index, line)| {
            let mut entry =
                codec::decode(line, scene.encounter()).map_err(|reason| damage(index, reason))?;
            if !is_narrated {
                entry.description = tell(scene, before.fight.seed(), &entry.event, entry.cause);
            }
            Ok(entry)
        };
        let entries = recorded.iter().enumerate().map(decode).collect::<Result<_, Damage>>()?;
        let line = numbers.get(index).or(numbers.last()).copied();
        self.difference.get_or_insert(Difference { line, position: self.position, ..difference });
        let step =
            Step { stage: stage_of(&before), tick, actor, input, entries, as_recorded: true };
        let mut adopted = before.clone();
        adopt(&mut adopted, &step);
        if adopted.fight.scene().fighters().len() < scene.fighters().len() {
            return Err(damage(0, "this edit cannot be made here".into()));
        }
        Ok(self.accept(step, adopted))
    }

    /// The next action of an abridged line, whose choices are taken as given.
    fn abridged_step(&mut self) -> Option<Step> {
        while self.abridged.0.is_empty() {
            let line = self.ahead.take_if(|line| line.value["type"] == abridged::TYPE)?;
            (self.abridged.1, self.ahead) = (line.number, self.line());
            match Abridged::read(&line.value, &self.run.fight) {
                Ok(inputs) => self.abridged.0 = inputs.into(),
                Err(reason) => self.refuse_abridged(reason),
            }
        }
        let step = Step::take(&mut self.run, self.abridged.0.pop_front()?);
        self.position += 1;
        step.map_err(|error| self.refuse_abridged(error)).ok()
    }

    fn refuse_abridged(&mut self, reason: impl ToString) {
        self.damage = Some(Damage { line: self.abridged.1, reason: reason.to_string() });
        (self.ahead, self.abridged) = Default::default();
    }

    fn accept(&mut self, step: Step, after: Run) -> Step {
        self.run = after;
        self.position += 1;
        step
    }
}

fn is_choice(line: &Value) -> bool {
    matches!(line["type"].as_str(), Some("action" | "edit" | abridged::TYPE))
}

fn is_stage_start(line: &Value) -> bool {
    line["type"] == <&str>::from(EventKind::StageStart)
}

/// Fields that an earlier format did not have are no difference.
fn drop_later_fields(present: &mut Value, recorded: &Value) {
    match (present, recorded) {
        (Value::Object(fields), Value::Object(known)) => {
            fields.retain(|key, _| known.contains_key(key));
            fields.iter_mut().for_each(|(key, field)| drop_later_fields(field, &known[key]));
        }
        (Value::Array(items), Value::Array(known)) => {
            items.iter_mut().zip(known).for_each(|(item, known)| drop_later_fields(item, known))
        }
        _ => {}
    }
}

impl Iterator for Reader<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if let Some(step) = self.unrecorded_opening().or_else(|| self.abridged_step()) {
            return Some(step);
        }
        let Some(group) = self.group() else {
            if self.is_complete && self.run.outcome().is_none() {
                self.damage.get_or_insert(self.lines.damage("the file is cut off after it"));
            }
            return None;
        };
        self.step(group).map_err(|damage| (self.damage, self.ahead) = (Some(damage), None)).ok()
    }
}
