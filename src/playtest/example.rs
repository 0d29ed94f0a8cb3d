//! A fight that is played to show one moment of it.

use crate::ai::{Player, Stop};
use crate::campaign::Campaign;
use crate::engine::{Event, EventKind, Happening, Query, Watch};
use crate::lab::{Control, Watches};
use crate::model::Scene;
use crate::replay::{Comparison, Input, PlayError, Recording, Setup, Watcher};
use std::time::{Duration, Instant};

/// A fight is played on past its moment for this long, which sees all but the very longest to an end.
const PLAYING_ON: Duration = Duration::from_millis(400);

pub enum StartingPoint {
    /// The first event that a stage's watch sees, for each stage that has one.
    First(Vec<Option<Watch>>),
    /// The end of the whole run.
    End,
    /// Where it parts from the same seed's fight under this earlier setup.
    Parting(Setup),
}

impl StartingPoint {
    /// The first such event, in one stage or in any. A fight's end in no stage is that of the run.
    pub fn of(query: &Query, stage: Option<usize>, campaign: &Campaign) -> Result<Self, String> {
        if query.happening == Happening::Event(EventKind::FightEnd)
            && query.id.is_none()
            && stage.is_none()
        {
            return Ok(Self::End);
        }
        let watches = Watches::new(query, campaign)?;
        let watch = |own| watches.in_stage(own).filter(|_| stage.is_none_or(|stage| stage == own));
        Ok(Self::First((0..campaign.stages.len()).map(watch).collect()))
    }
}

pub struct Example {
    pub recording: Recording,
    /// The step in which the moment comes, and the event if it is one.
    pub moment: Option<(usize, Option<Event>)>,
    pub about: String,
    pub player: Player,
}

impl Example {
    pub fn play(
        setup: Setup,
        player: Player,
        moment: &StartingPoint,
        control: &Control,
    ) -> Result<Self, PlayError> {
        let (mut recording, stop) = (Recording::new(setup), &control.stop);
        let (mut found, mut headline) = (None, String::new());
        match moment {
            StartingPoint::End => {
                recording.play_on(player, stop, |_| false)?;
                let last =
                    |step| (step, recording.step(step).entries.last().map(|own| own.event.clone()));
                found = recording.end().checked_sub(1).map(last);
            }
            StartingPoint::First(watches) => {
                while found.is_none() && recording.run().outcome().is_none() {
                    found = play_watching(&mut recording, player, watches, stop)?;
                }
                let started = Instant::now();
                recording.play_on(player, stop, |_| started.elapsed() > PLAYING_ON)?;
            }
            StartingPoint::Parting(before) => {
                let mut old = Recording::new(before.with_seed(recording.setup.seed));
                old.play_on(player, stop, |_| false)?;
                recording.play_on(player, stop, |_| false)?;
                let comparison = Comparison::of(&old, &recording, None, stop);
                found = comparison.position().map(|step| (step, None));
                headline = format!(". {}", comparison.headline());
            }
        }
        let about =
            format!("Seed {}: {}{headline}", recording.setup.seed, recording.run().ending());
        Ok(Self { recording, moment: found, about, player })
    }
}

/// Plays one step. If the watch sees an event of it, returns the step's position and that event.
fn play_watching(
    recording: &mut Recording,
    player: Player,
    watches: &[Option<Watch>],
    stop: &Stop,
) -> Result<Option<(usize, Option<Event>)>, PlayError> {
    let (position, mut events, mut seen) = (recording.end(), 0, None);
    let mut trial = recording.run().clone();
    let input = Input::next_in(&trial, player, stop)?;
    trial.advance();
    let watch = watches[trial.position()];
    let note = |scene: &Scene, event: &Event<()>| {
        seen = seen.or(watch.is_some_and(|watch| watch.sees(scene, event)).then_some(events));
        events += 1;
    };
    input.apply(&mut trial, &mut Watcher(note))?;
    recording.play(input)?;
    Ok(seen.map(|index| {
        (position, recording.step(position).entries.get(index).map(|entry| entry.event.clone()))
    }))
}
