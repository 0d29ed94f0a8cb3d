//! How the same seed went under two versions of a pack.

use super::Watcher;
use super::difference::Strictness;

use super::{Difference, KeptStep, Playback, Recording, Step, codec, when};
use crate::ai::Stop;
use crate::engine::{Event, EventKind};
use crate::model::{Action, At, Encounter, Scene};
use crate::narrate::{Entry, Importance, Standings};
use crate::text::abridged;
use serde::Serialize;
use std::fmt;

pub struct Comparison {
    pub changes: Vec<String>,
    /// The first difference in any number, such as a chance that fell the same way.
    pub numbers: Option<Difference>,
    /// The first difference in what happened, if only in an amount.
    pub play: Option<Difference>,
    pub turn: Option<TurningPoint>,
    /// Why the user's choices could not all be made again.
    pub interruption: Option<String>,
    /// Before and after.
    pub endings: [String; 2],
}

/// The first action, result of a roll, defeat or flight that is not the same.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TurningPoint {
    #[serde(skip)]
    pub position: usize,
    /// Counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<usize>,
    pub tick: u32,
    pub recorded: String,
    pub present: String,
}

impl fmt::Display for TurningPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let when = when(self.stage.map(|stage| stage - 1), self.tick);
        write!(f, "{when}: was \"{}\", now \"{}\"", self.recorded, self.present)
    }
}

impl Comparison {
    /// Compares as far as both go, or until it is stopped.
    pub fn of(old: &Recording, new: &Recording, interruption: Option<String>, stop: &Stop) -> Self {
        let (mut numbers, mut play, mut turn) = (None, None, None);
        let mut stages = 0..=old.run().position().min(new.run().position());
        let is_comparable =
            stages.all(|own| old.encounter_of(own).has_same_ids(new.encounter_of(own)));
        // An opening that only one of them has is a difference, and what follows it is still in step.
        let opens = [old, new].map(|own| own.choice(0).is_some_and(|first| first.is_opening()));
        let skipped = opens.map(|has_one| usize::from(has_one && opens != [true; 2]));
        if skipped != [0; 2] && old.end().min(new.end()) > 0 {
            let [was, is] = [old, new].map(|own| codec::lines(&own.step(0), own.encounter_at(0)));
            play = Difference::among(&was, &is, Strictness::Play).map(|(_, found)| found);
            numbers.clone_from(&play);
        }
        // Outlines are quick, and show which steps are worth telling in full.
        let [mut outlined, mut told] =
            [(); 2].map(|()| [old.playback(skipped[0]), new.playback(skipped[1])]);
        let pairs = (skipped[0]..old.end()).zip(skipped[1]..new.end());
        for (old_position, position) in pairs.take_while(|_| !stop.is_set()) {
            let (before, after) = (old.encounter_at(old_position), new.encounter_at(position));
            if let [Some(was), Some(is)] = outlined.each_mut().map(outline) {
                let has_same_course = || course(&was, before).eq(course(&is, after));
                // An outline lacks the turn order that a stage starts with.
                let is_opening = new.choice(position).is_some_and(KeptStep::is_opening);
                if (is_comparable && !is_opening && was == is)
                    || (play.is_some() && has_same_course())
                {
                    continue;
                }
            }
            told[0].skip_to(old_position);
            told[1].skip_to(position);
            let [Some(was), Some(is)] = &told.each_mut().map(Playback::next) else { break };
            if play.is_none() {
                let (was, is) = (codec::lines(was, before), codec::lines(is, after));
                let first = |strictness| {
                    Difference::among(&was, &is, strictness)
                        .map(|(_, found)| Difference { position, ..found })
                };
                numbers = numbers.or_else(|| first(Strictness::Exact));
                play = first(Strictness::Play);
            }
            turn = turning_point(position, [(was, before), (is, after)]);
            if turn.is_some() {
                break;
            }
        }
        let changes = new.setup.pack.changes_in(&new.setup.campaign.id, &old.setup.pack);
        Self {
            changes,
            numbers,
            play,
            turn,
            interruption,
            endings: [old, new].map(|recording| recording.run().ending()),
        }
    }

    pub fn is_same(&self) -> bool {
        self.play.is_none() && self.interruption.is_none()
    }

    /// The step most worth looking at.
    pub fn position(&self) -> Option<usize> {
        self.turn
            .as_ref()
            .map(|turn| turn.position)
            .or(self.play.as_ref().map(|first| first.position))
    }

    /// What happened to the fight, in one sentence.
    pub fn headline(&self) -> String {
        match (&self.turn, &self.play, &self.interruption) {
            (Some(turn), ..) => format!("The fight turns in {turn}"),
            (.., Some(reason)) => format!("Stopped at {reason}"),
            (_, Some(first), _) => {
                let stage = first.stage.map(|stage| stage.saturating_sub(1) as usize);
                format!("Only amounts differ, from {}", when(stage, first.tick as u32))
            }
            _ => "The fight plays the same".into(),
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let mut lines: Vec<_> =
            abridged(&self.changes).map(|change| format!("changed: {change}")).collect();
        lines.extend(match (&self.play, &self.numbers) {
            (Some(first), _) => Some(format!("first difference: {first}")),
            _ if !self.is_same() => None,
            (None, Some(first)) => {
                Some(format!("play is the same; the numbers first differ at {first}"))
            }
            (None, None) => Some("play is the same".into()),
        });
        lines.extend(self.turn.iter().map(|turn| format!("the fight turns in {turn}")));
        lines.extend(self.interruption.clone());
        lines.extend([
            format!("recorded: {}", self.endings[0]),
            format!("now:      {}", self.endings[1]),
        ]);
        lines
    }
}

type Outline = Vec<(Event<()>, Option<Standings>)>;

/// The next step's events without terms or words, unless it is as recorded.
fn outline(playback: &mut Playback) -> Option<Outline> {
    let mut events = Vec::new();
    let note = |scene: &Scene, event: &Event<()>| {
        events.push((event.clone(), Standings::with(event, scene)))
    };
    playback.pass(&mut Watcher(note)).is_none().then_some(events)
}

fn course<'a>(
    outline: &'a Outline,
    encounter: &'a Encounter,
) -> impl Iterator<Item = CourseEvent<'a>> {
    outline.iter().filter_map(|(event, _)| course_event(event, encounter))
}

/// What two fights must share to take one course: an event's kind, who and where it concerns,
/// and how it fell.
type CourseEvent<'a> = (EventKind, [Option<&'a str>; 3], u8);

/// What an event comes to for the course of a fight, if anything.
fn course_event<'a, R>(event: &Event<R>, encounter: &'a Encounter) -> Option<CourseEvent<'a>> {
    let id = |who| encounter[who].id.as_str();
    let (object, variety) = match *event {
        Event::Action { action: Action::Disengage { to } | Action::Move { to }, .. } => {
            (Some(encounter.map[to].id.as_str()), 0)
        }
        Event::Action { action: Action::Use { at: At::One(target), .. }, .. } => {
            (Some(id(target)), 0)
        }
        Event::Action { action: Action::Use { at: At::Zone(zone), .. }, .. } => {
            (Some(encounter.map[zone].id.as_str()), 0)
        }
        Event::Action { action, .. } => (None, action.verb() as u8),
        Event::Roll { target, success, .. } => (target.map(id), success.into()),
        Event::FightEnd { outcome, .. } => (None, outcome as u8),
        _ => (None, 0),
    };
    let ability = if let Event::Action { action, .. } = event { action.ability() } else { None };
    let ability = ability.map(|ability| encounter.rules.content[ability].id.as_str());
    let course_event = (event.kind(), [event.subject().map(id), object, ability], variety);
    Importance::of(event).sets_course.then_some(course_event)
}

fn turning_point(position: usize, steps: [(&Step, &Encounter); 2]) -> Option<TurningPoint> {
    let [was, is] = steps.map(|(step, encounter)| -> Vec<_> {
        step.entries
            .iter()
            .enumerate()
            .filter_map(|(index, entry)| Some((course_event(&entry.event, encounter)?, index)))
            .collect()
    });
    let first = (0..was.len().max(is.len()))
        .find(|&index| was.get(index).map(|own| own.0) != is.get(index).map(|own| own.0))?;
    // Where one fight has no more to tell, it is shown by the last that it did.
    let [recorded, present] = [(steps[0].0, was), (steps[1].0, is)].map(|(step, course)| {
        let told = course
            .get(first)
            .and_then(|&(_, index)| step.entries[index..].iter().find_map(|entry| entry.line()));
        let is_blow = |entry: &&Entry| matches!(entry.event, Event::Damage { .. });
        told.or_else(|| {
            step.entries
                .iter()
                .find(is_blow)
                .or(step.entries.iter().find(|entry| entry.is_lead()))?
                .line()
        })
        .unwrap_or_default()
    });
    let Step { stage, tick, .. } = *steps[1].0;
    Some(TurningPoint {
        position,
        stage: stage.map(|stage| stage + 1),
        tick: tick.max(1),
        recorded,
        present,
    })
}
