//! A whole fight, played to show one moment of it.

use crate::ai::Player;
use crate::engine::{Event, Watch};
use crate::lab::Control;
use crate::replay::{Comparison, Input, PlayError, Recording, Setup};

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
}

impl Example {
    pub fn play(
        setup: Setup,
        player: Player,
        moment: &Moment,
        control: &Control,
    ) -> Result<Self, PlayError> {
        let (mut recording, mut found) = (Recording::new(setup), None);
        while recording.latest().outcome().is_none() && !control.is_stopped() {
            recording.play(Input::auto(recording.latest(), player)?)?;
            if let (Moment::First(watch), None) = (moment, &found) {
                let (step, scene) = (recording.end() - 1, recording.latest().scene());
                let seen = recording.steps()[step]
                    .entries
                    .iter()
                    .find(|entry| watch.sees(scene, &entry.event));
                found = seen.map(|entry| (step, Some(entry.event.clone())));
            }
        }
        let mut about = format!("Seed {}: {}", recording.setup.seed, recording.latest().ending());
        if let Moment::Parting(before) = moment {
            let mut old = Recording::new(before.with_seed(recording.setup.seed));
            old.play_until(player, |_| control.is_stopped())?;
            let comparison = Comparison::of(&old, &recording, None);
            found = comparison.position().map(|step| (step, None));
            about = format!("{about}. {}", comparison.headline());
        }
        Ok(Self { recording, moment: found, about })
    }
}
