//! Writes a fight as text, as Markdown or as a replay.

use super::abridged::Abridged;
use super::{Header, Recording, Setup, Step, codec};
use crate::campaign::Run;
use crate::engine::Event;
use crate::model::{Encounter, Moment, Presence};
use crate::narrate::Weight;
use crate::text::markdown;
use std::io::{self, Write};
use std::ops::Range;
use strum::{EnumString, VariantNames};
use unicode_width::UnicodeWidthStr;

const ACTIONS_PER_LINE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    Text,
    Markdown,
    Jsonl,
}

pub struct Writer<'a> {
    out: Box<dyn Write + 'a>,
    format: Format,
    tick: u32,
}

impl<'a> Writer<'a> {
    pub fn new(out: impl Write + 'a, format: Format) -> Self {
        Self { out: Box::new(out), format, tick: 0 }
    }

    pub fn whole(self, recording: &Recording) -> io::Result<()> {
        self.whole_by(recording, Self::steps)
    }

    /// A whole replay, without its events.
    pub fn whole_abridged(self, recording: &Recording) -> io::Result<()> {
        self.whole_by(recording, Self::abridged)
    }

    fn whole_by(
        mut self,
        recording: &Recording,
        steps: fn(&mut Self, &Recording, Range<usize>) -> io::Result<()>,
    ) -> io::Result<()> {
        let complete = recording.run().outcome().is_some();
        self.start(&recording.setup, &Header { complete, ..recording.header() })?;
        steps(&mut self, recording, 0..recording.end())?;
        self.finish(recording.run())
    }

    pub fn steps(&mut self, recording: &Recording, positions: Range<usize>) -> io::Result<()> {
        let mut steps = positions.clone().zip(recording.playback(positions.start));
        steps.try_for_each(|(position, step)| self.step(&step, recording.encounter_at(position)))
    }

    /// Writes a replay's steps as their choices alone. Edits, openings and steps that are as recorded
    /// keep their events, and so does the last, which shows where the fight has got to.
    pub fn abridged(&mut self, recording: &Recording, positions: Range<usize>) -> io::Result<()> {
        let Some(last) = positions.clone().last() else { return Ok(()) };
        let mut next = positions.start;
        while next < last {
            let plain =
                (next..last).take(ACTIONS_PER_LINE).take_while(|&at| recording.whole(at).is_none());
            let run: Vec<_> = recording.choices(next..next + plain.count()).collect();
            match recording.whole(next) {
                Some(step) => self.step(step, recording.encounter_at(next))?,
                None => self.json(&Abridged::of(&run, recording.encounter_at(next)))?,
            }
            next += run.len().max(1);
        }
        self.step(&recording.step(last), recording.encounter_at(last))
    }

    pub fn start(&mut self, setup: &Setup, header: &Header) -> io::Result<()> {
        let (title, seed) =
            (format!("{} › {}", setup.pack.name(), setup.campaign.name), setup.seed);
        match self.format {
            Format::Text => writeln!(self.out, "{title}, seed {seed}"),
            Format::Markdown => writeln!(self.out, "# {}\n\nSeed {seed}.", markdown(&title)),
            Format::Jsonl => self.json(header),
        }
    }

    /// `encounter` is as it is after the step or at any later time, since edits only add to it.
    pub fn step(&mut self, step: &Step, encounter: &Encounter) -> io::Result<()> {
        if self.format == Format::Jsonl {
            return codec::lines(step, encounter).iter().try_for_each(|line| self.json(line));
        }
        self.tell(step)
    }

    /// Writes a step's lines of narration, under the heading of each stage and tick that it starts.
    fn tell(&mut self, step: &Step) -> io::Result<()> {
        let (is_markdown, mut indent) = (self.format == Format::Markdown, "");
        let mut is_new_turn = false;
        for entry in &step.entries {
            // A turn's start is the tail of the step before, which may be in the tick before.
            is_new_turn |=
                matches!(entry.event, Event::TriggerFired { when: Moment::TurnStart, .. });
            let Some(line) = entry.line() else { continue };
            if let Event::StageStart { .. } = entry.event {
                // A rest has no ticks.
                self.tick = matches!(entry.event, Event::StageStart { encounter: None, .. }).into();
                let heading = if is_markdown { format!("## {}", markdown(&line)) } else { line };
                writeln!(self.out, "\n{heading}")?;
                if is_markdown && self.tick > 0 {
                    writeln!(self.out)?;
                }
                continue;
            }
            let starts_turn = std::mem::take(&mut is_new_turn);
            let starts_tick = std::mem::replace(&mut self.tick, entry.tick) != entry.tick;
            match (is_markdown, step.stage) {
                _ if !starts_tick => {}
                (true, None) => writeln!(self.out, "\n## Tick {}\n", entry.tick)?,
                (true, Some(_)) => writeln!(self.out, "\n### Tick {}\n", entry.tick)?,
                (false, _) => writeln!(self.out, "\ntick {}", entry.tick)?,
            }
            if starts_turn || starts_tick {
                indent = "";
            }
            match (is_markdown, entry.weight()) {
                (true, Weight::High) => writeln!(self.out, "{indent}- **{}**", markdown(&line)),
                (true, _) => writeln!(self.out, "{indent}- {}", markdown(&line)),
                (false, Weight::High) => writeln!(self.out, "  ! {line}"),
                (false, _) => writeln!(self.out, "  {indent}{line}"),
            }?;
            indent = if indent.is_empty() && !entry.is_lead() && !starts_turn { "" } else { "  " };
        }
        Ok(())
    }

    pub fn finish(&mut self, run: &Run) -> io::Result<()> {
        let scene = run.fight.scene();
        let came =
            scene.encounter().everyone().filter(|&who| scene[who].presence != Presence::Waiting);
        let rows = came.map(|who| {
            let fighter = &scene[who];
            (
                scene.name(who),
                fighter.presence,
                format!("{}/{}", fighter.hp, fighter.max_hp),
                fighter.morale,
            )
        });
        match self.format {
            Format::Text => {
                writeln!(self.out, "\n{}", run.ending())?;
                let width = rows.clone().map(|row| row.0.width()).max().unwrap_or(0);
                for (name, fate, hp, morale) in rows {
                    let padding = " ".repeat(width - name.width());
                    writeln!(
                        self.out,
                        "  {name}{padding}  {fate:8}  HP {hp:>7}  morale {morale:>3}"
                    )?;
                }
            }
            Format::Markdown => {
                writeln!(
                    self.out,
                    "\n## Outcome: {}\n\n| Combatant | Fate | HP | Morale |\n|---|---|--:|--:|",
                    run.ending()
                )?;
                for (name, fate, hp, morale) in rows {
                    writeln!(self.out, "| {} | {fate} | {hp} | {morale} |", markdown(name))?;
                }
            }
            Format::Jsonl => {}
        }
        self.out.flush()
    }

    fn json(&mut self, line: &impl serde::Serialize) -> io::Result<()> {
        let mut bytes = serde_json::to_vec(line)?;
        bytes.push(b'\n');
        self.out.write_all(&bytes)
    }
}
