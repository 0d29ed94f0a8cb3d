//! A fight that is played to show one moment of it.

use crate::ai::{Player, Stop};
use crate::engine::{Event, Watch};
use crate::lab::Control;
use crate::replay::{Comparison, Input, PlayError, Recording, Setup};
use std::time::{Duration, Instant};

/// A fight is played on past its moment for this long, which sees all but the very longest to an end.
const PLAYING_ON: Duration = Duration::from_millis(400);

pub enum Moment {
    First(Watch),
    /// Where it parts from the same seed's fight under this earlier setup.
    Parting(Setup),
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
        moment: &Moment,
        control: &Control,
    ) -> Result<Self, PlayError> {
        let (mut recording, stop) = (Recording::new(setup), &control.stop);
        let (mut found, mut headline) = (None, String::new());
        match moment {
            Moment::First(watch) => {
                while found.is_none() && recording.latest().outcome().is_none() {
                    found = play_watching(&mut recording, player, watch, stop)?;
                }
                let started = Instant::now();
                recording.play_on(player, stop, |_| started.elapsed() > PLAYING_ON)?;
            }
            Moment::Parting(before) => {
                let mut old = Recording::new(before.with_seed(recording.setup.seed));
                old.play_on(player, stop, |_| false)?;
                recording.play_on(player, stop, |_| false)?;
                let comparison = Comparison::unless(&old, &recording, None, stop);
                found = comparison.position().map(|step| (step, None));
                headline = format!(". {}", comparison.headline());
            }
        }
        let about =
            format!("Seed {}: {}{headline}", recording.setup.seed, recording.latest().ending());
        Ok(Self { recording, moment: found, about, player })
    }
}

/// Plays one step. If the watch sees an event of it, returns the step's position and that event.
fn play_watching(
    recording: &mut Recording,
    player: Player,
    watch: &Watch,
    stop: &Stop,
) -> Result<Option<(usize, Option<Event>)>, PlayError> {
    let (position, mut events, mut seen) = (recording.end(), 0, None);
    recording.play_watched(
        &Input::decided(recording.latest(), player, stop)?,
        |scene, event| {
            seen = seen.or(watch.sees(scene, event).then_some(events));
            events += 1;
        },
    )?;
    Ok(seen.map(|index| {
        (position, recording.step(position).entries.get(index).map(|entry| entry.event.clone()))
    }))
}
