//! The Lab tab: what is selected, and the results so far.

mod combatants;
mod jobs;
mod overview;
mod study;
mod table;
#[cfg(test)]
mod tests;
mod values;
mod view;

pub use jobs::LabNews;

use super::canvas::Click;
use super::keymap::{Command, moved};
use super::message::{Message, Worker};
use super::overlay::Question;
use super::reply::Reply;
use crate::ai::Policy;
use crate::engine::{EventKind, Happening, Mechanic, Outcome};
use crate::lab::{Variation, Worth};
use crate::playtest::Moment;
use crate::replay::Setup;
use enum_map::{Enum, EnumMap};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use strum::VariantArray;
use study::Study;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Enum, VariantArray, strum::Display,
)]
enum Section {
    #[default]
    Outcomes,
    Mechanics,
    Changes,
    Combatants,
    Values,
}

/// The version of the pack before the last reload, and what that reload changed.
struct Previous {
    setup: Setup,
    changes: Vec<String>,
}

#[derive(Default)]
pub struct LabTab {
    section: Section,
    rows: EnumMap<Section, usize>,
    /// The policy that the user chose, in place of the encounter's own.
    policy: Option<Policy>,
    /// Values that the user typed, in place of those around the selected one.
    typed: Option<Variation>,
    previous: Option<Previous>,
    study: Option<Study>,
    /// Plays the fight that the user asked to see.
    fetching: Option<Worker>,
}

/// The variant so many places on, going round at the ends.
fn cycled<T: Enum + VariantArray + Copy>(from: T, places: isize) -> T {
    T::VARIANTS[moved(from.into_usize(), places, T::VARIANTS.len())]
}

impl LabTab {
    pub fn supersede(&mut self, setup: Setup, changes: Vec<String>) {
        (self.previous, self.study, self.fetching) =
            (Some(Previous { setup, changes }), None, None);
    }

    /// Stops what is unfinished, while the tab is out of sight. It starts anew on return.
    pub fn rest(&mut self) {
        self.fetching = None;
        self.study.take_if(|study| !study.is_done);
        if let Some(study) = &mut self.study {
            study.curve.take_if(|curve| curve.rows.len() < curve.variation.points());
        }
    }

    /// Starts whatever work the present version, player and selection still need.
    pub fn follow(&mut self, setup: &Setup, outbox: &Sender<Message>) {
        let own = setup.encounter.played_by;
        let player = own.with(self.policy.unwrap_or(own.policy));
        self.study.take_if(|study| {
            !Arc::ptr_eq(&study.setup.pack, &setup.pack) || study.player != player
        });
        let previous = || self.previous.as_ref().map(|previous| previous.setup.clone());
        self.study.get_or_insert_with(|| Study::start(setup, previous(), player, outbox));
        if let (Some(variation), Some(study)) = (self.variation(), &mut self.study)
            && study.tally.is_some()
        {
            study.chart(variation, outbox);
        }
    }

    pub fn hear(&mut self, news: LabNews) {
        // When the values are ranked, one that the user has gone to stays selected.
        let chosen = self.selected_value().map(|worth| worth.reading.knob.clone());
        let chosen =
            chosen.filter(|_| self.rows[Section::Values] > 0 && matches!(news, LabNews::Done));
        let Some(study) = &mut self.study else { return };
        study.hear(news);
        if let Some(knob) = chosen {
            let row = study.values.iter().position(|worth| worth.reading.knob == knob);
            self.rows[Section::Values] = row.unwrap_or(0);
        }
    }

    fn length(&self, section: Section) -> usize {
        self.study.as_ref().map_or(0, |study| match section {
            Section::Outcomes => Outcome::VARIANTS.len(),
            Section::Mechanics => Mechanic::VARIANTS.len(),
            Section::Changes => study.change.as_ref().map_or(0, |(_, trial)| trial.flips.len()),
            Section::Combatants => study.setup.encounter.cast.len(),
            Section::Values => study.values.len(),
        })
    }

    fn row(&self, section: Section) -> usize {
        self.rows[section].min(self.length(section).saturating_sub(1))
    }

    fn selected_value(&self) -> Option<&Worth> {
        self.study.as_ref()?.values.get(self.row(Section::Values))
    }

    fn variation(&self) -> Option<Variation> {
        self.typed.clone().or_else(|| Some(Variation::around(&self.selected_value()?.reading)))
    }

    pub fn sweep_over(&mut self, variation: Variation, setup: &Setup) -> Result<(), String> {
        Variation::check_size(std::slice::from_ref(&variation))
            .and_then(|()| variation.check(&setup.pack, &setup.encounter.id))
            .map_err(|error| error.brief())?;
        self.typed = Some(variation);
        Ok(())
    }

    pub fn run(&mut self, command: Command) {
        let (section, before) = (self.section, self.row(Section::Values));
        let beyond = self
            .row(section)
            .checked_add_signed(command.rows().unwrap_or(0))
            .is_none_or(|row| row >= self.length(section));
        match (command, command.rows()) {
            (Command::Down, _) if beyond => self.enter(1, 0),
            (Command::Up, _) if beyond => self.enter(-1, usize::MAX),
            (_, Some(rows)) => {
                self.rows[section] = moved(self.row(section), rows, self.length(section))
            }
            (Command::NextPanel, _) => self.turn(1),
            (Command::PreviousPanel, _) => self.turn(-1),
            (Command::NextPolicy, _) => {
                self.policy = self
                    .study
                    .as_ref()
                    .map(|study| cycled(self.policy.unwrap_or(study.player.policy), 1))
            }
            _ => {}
        }
        if before != self.row(Section::Values) {
            self.typed = None;
        }
    }

    /// Goes on to the next section that has anything to select.
    fn turn(&mut self, sections: isize) {
        let next = |&section: &Section| Some(cycled(section, sections));
        let mut ahead =
            std::iter::successors(Some(self.section), next).skip(1).take(Section::VARIANTS.len());
        self.section = ahead.find(|&section| self.length(section) > 0).unwrap_or(self.section);
    }

    fn enter(&mut self, sections: isize, row: usize) {
        self.turn(sections);
        self.rows[self.section] = row.min(self.length(self.section).saturating_sub(1));
    }

    /// Selects what was clicked, and returns whether it was selected already.
    pub fn click(&mut self, click: Click) -> bool {
        let before = (self.section, self.rows);
        match click {
            Click::Panel(section) => self.section = Section::VARIANTS[section],
            Click::Row(section, row) => {
                self.section = Section::VARIANTS[section];
                self.rows[self.section] = row;
                self.typed.take_if(|_| before.1[Section::Values] != self.rows[Section::Values]);
                return before == (self.section, self.rows);
            }
            _ => {}
        }
        false
    }

    pub fn confirm(&mut self, outbox: &Sender<Message>) -> Option<Reply> {
        let (row, variation) = (self.row(self.section), self.variation());
        let study = self.study.as_ref()?;
        let tally = study.tally.as_ref()?;
        let first = |happening: Happening| Moment::First(happening.into());
        let (seed, moment) = match self.section {
            Section::Outcomes => (
                tally.outcomes[Outcome::VARIANTS[row]].first_seed,
                first(Happening::Event(EventKind::FightEnd)),
            ),
            Section::Mechanics => (
                tally.mechanics[Mechanic::VARIANTS[row]].first_seed,
                first(Happening::Mechanic(Mechanic::VARIANTS[row])),
            ),
            Section::Changes => (
                Some(study.change.as_ref()?.1.flips.get(row)?.seed),
                Moment::Parting(self.previous.as_ref()?.setup.clone()),
            ),
            Section::Combatants => return None,
            Section::Values => {
                return Reply::open(
                    Question::Sweep.ask("Sweep PATH=LOW..HIGH", &variation?.to_string()),
                );
            }
        };
        let Some(seed) = seed else {
            return Reply::info(format!(
                "That did not happen in {}",
                crate::text::count(tally.runs, "fight")
            ));
        };
        self.fetching =
            Some(jobs::example(study.setup.with_seed(seed), study.player, moment, outbox));
        Reply::info(format!("Playing seed {seed}…"))
    }
}
