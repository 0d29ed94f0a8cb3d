//! The Lab tab: what is selected, and the results so far.

mod combatants;
mod jobs;
mod overview;
mod values;
mod view;

pub use jobs::LabNews;

use super::app::Reply;
use super::canvas::Click;
use super::keymap::{Command, moved};
use super::message::{Message, Worker};
use super::overlay::Question;
use crate::ai::Policy;
use crate::engine::{Mechanic, Outcome};
use crate::lab::{Range, SweepRow, Tally, Trial};
use crate::pack::Setting;
use crate::replay::Setup;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use strum::{EnumCount, VariantArray};

/// An entity's stats, maximum HP and morale.
const KNOBS_PER_ENTITY: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumCount, VariantArray)]
enum Section {
    #[default]
    Outcomes,
    Mechanics,
    Changes,
    Combatants,
    Values,
}

/// A fight to open, and the moment to open it at.
pub struct Example {
    pub seed: u64,
    pub policy: Policy,
    pub moment: Moment,
}

pub enum Moment {
    End,
    Mechanic(Mechanic),
    /// Where it parts from the same seed's fight under this earlier setup.
    Parting(Setup),
}

/// The version of the pack before the last reload, and what that reload changed.
struct Previous {
    setup: Setup,
    changes: Vec<String>,
}

/// All that is known about one version under one policy.
struct Study {
    setup: Setup,
    policy: Policy,
    knobs: Vec<Setting>,
    tally: Option<Tally>,
    /// The previous version's trial, and this one's against it.
    change: Option<(Trial, Trial)>,
    worth: Vec<SweepRow>,
    failure: Option<String>,
    is_done: bool,
    worker: Worker,
    sweep: Option<Sweep>,
}

struct Sweep {
    range: Range,
    rows: Vec<SweepRow>,
    worker: Worker,
}

#[derive(Default)]
pub struct LabTab {
    section: Section,
    rows: [usize; Section::COUNT],
    /// The selected column of the Values table.
    column: usize,
    policy: Policy,
    /// A range that the user typed, in place of one around the selected value.
    typed: Option<Range>,
    previous: Option<Previous>,
    study: Option<Study>,
}

impl LabTab {
    pub fn is_busy(&self) -> bool {
        let sweeps =
            |study: &Study| study.sweep.as_ref().is_some_and(|sweep| sweep.worker.is_running());
        self.study.as_ref().is_some_and(|study| study.worker.is_running() || sweeps(study))
    }

    pub fn supersede(&mut self, setup: Setup, changes: Vec<String>) {
        (self.previous, self.study) = (Some(Previous { setup, changes }), None);
    }

    /// Starts whatever work the present version, policy and selection still need.
    pub fn follow(&mut self, setup: &Setup, outbox: &Sender<Message>) {
        self.study.take_if(|study| {
            !Arc::ptr_eq(&study.setup.pack, &setup.pack) || study.policy != self.policy
        });
        let (policy, previous) =
            (self.policy, self.previous.as_ref().map(|previous| previous.setup.clone()));
        self.study.get_or_insert_with(|| Study {
            setup: setup.clone(),
            policy,
            knobs: setup.pack.knobs(&setup.encounter.id),
            tally: None,
            change: None,
            worth: Vec::new(),
            failure: None,
            is_done: false,
            worker: jobs::survey(setup.clone(), previous, policy, outbox),
            sweep: None,
        });
        let (Some(range), Some(study)) = (self.range(), &mut self.study) else { return };
        if study.tally.is_some() && study.sweep.as_ref().is_none_or(|sweep| sweep.range != range) {
            let worker = jobs::sweep(setup.clone(), range.clone(), policy, outbox);
            study.sweep = Some(Sweep { range, rows: Vec::new(), worker });
        }
    }

    pub fn hear(&mut self, news: LabNews) {
        let Some(study) = &mut self.study else { return };
        match news {
            LabNews::Tally(tally) => study.tally = Some(*tally),
            LabNews::Change(trials) => study.change = Some(*trials),
            LabNews::Worth(row) => study.worth.push(row),
            LabNews::Point(row) => {
                study.sweep.iter_mut().for_each(|sweep| sweep.rows.push(row.clone()))
            }
            LabNews::Failed(failure) => study.failure = Some(failure),
            LabNews::Done => study.is_done = true,
        }
    }

    fn length(&self, section: Section) -> usize {
        self.study.as_ref().map_or(0, |study| match section {
            Section::Outcomes => Outcome::COUNT,
            Section::Mechanics => Mechanic::COUNT,
            Section::Changes => study.change.as_ref().map_or(0, |(_, trial)| trial.flips.len()),
            Section::Combatants => study.setup.encounter.cast.len(),
            Section::Values => study.knobs.len() / KNOBS_PER_ENTITY,
        })
    }

    fn row(&self, section: Section) -> usize {
        self.rows[section as usize].min(self.length(section).saturating_sub(1))
    }

    fn range(&self) -> Option<Range> {
        let study = self.study.as_ref()?;
        let setting =
            study.knobs.get(self.row(Section::Values) * KNOBS_PER_ENTITY + self.column)?;
        self.typed
            .clone()
            .or_else(|| Some(Range::around(setting, study.setup.pack.field(&setting.knob).ok()?)))
    }

    pub fn sweep_over(&mut self, range: Range, setup: &Setup) -> Result<(), String> {
        for end in [range.low, range.high] {
            setup
                .pack
                .with(&[range.knob.at(end)], Some(&setup.encounter.id))
                .map_err(|error| error.brief())?;
        }
        self.typed = Some(range);
        Ok(())
    }

    pub fn run(&mut self, command: Command) {
        let (section, before) = (self.section, (self.row(Section::Values), self.column));
        let beyond = self
            .row(section)
            .checked_add_signed(command.rows().unwrap_or(0))
            .is_none_or(|row| row >= self.length(section));
        match (command, command.rows()) {
            (Command::Down, _) if beyond => self.enter(1, 0),
            (Command::Up, _) if beyond => self.enter(-1, usize::MAX),
            (_, Some(rows)) => {
                self.rows[section as usize] = moved(self.row(section), rows, self.length(section))
            }
            (Command::NextPanel, _) => self.turn(1),
            (Command::PreviousPanel, _) => self.turn(-1),
            (Command::Left, _) if section == Section::Values => {
                self.column = moved(self.column, -1, KNOBS_PER_ENTITY)
            }
            (Command::Right, _) if section == Section::Values => {
                self.column = moved(self.column, 1, KNOBS_PER_ENTITY)
            }
            (Command::NextPolicy, _) => {
                self.policy =
                    Policy::VARIANTS[moved(self.policy as usize, 1, Policy::VARIANTS.len())]
            }
            _ => {}
        }
        self.typed.take_if(|_| before != (self.rows[Section::Values as usize], self.column));
    }

    /// Goes on to the next section that has anything to select.
    fn turn(&mut self, sections: isize) {
        let next = |&section: &Section| {
            Some(Section::VARIANTS[moved(section as usize, sections, Section::COUNT)])
        };
        let mut ahead =
            std::iter::successors(Some(self.section), next).skip(1).take(Section::COUNT);
        self.section = ahead.find(|&section| self.length(section) > 0).unwrap_or(self.section);
    }

    fn enter(&mut self, sections: isize, row: usize) {
        self.turn(sections);
        self.rows[self.section as usize] = row.min(self.length(self.section).saturating_sub(1));
    }

    /// Selects what was clicked, and returns whether it was selected already.
    pub fn click(&mut self, click: Click) -> bool {
        let before = (self.section, self.rows);
        match click {
            Click::Panel(section) => self.section = Section::VARIANTS[section],
            Click::Row(section, row) => {
                (self.section, self.rows[section]) = (Section::VARIANTS[section], row);
                return before == (self.section, self.rows);
            }
            _ => {}
        }
        false
    }

    /// The fight that Enter opens, or else what Enter does instead.
    pub fn example(&self) -> Result<Example, Option<Reply>> {
        let study = self.study.as_ref().ok_or(None)?;
        let (tally, row) = (study.tally.as_ref().ok_or(None)?, self.row(self.section));
        let (seed, moment) =
            match self.section {
                Section::Outcomes => (tally.outcomes[row].first_seed, Moment::End),
                Section::Mechanics => {
                    (tally.mechanics[row].first_seed, Moment::Mechanic(Mechanic::VARIANTS[row]))
                }
                Section::Changes => {
                    let flip = study.change.as_ref().and_then(|(_, trial)| trial.flips.get(row));
                    (
                        flip.map(|flip| flip.seed),
                        Moment::Parting(self.previous.as_ref().ok_or(None)?.setup.clone()),
                    )
                }
                Section::Combatants => return Err(None),
                Section::Values => {
                    return Err(Reply::open(Question::Sweep.ask(
                        "Sweep ENTITY.FIELD=LOW..HIGH",
                        &self.range().ok_or(None)?.to_string(),
                    )));
                }
            };
        let seed = seed.ok_or_else(|| {
            Reply::info(format!(
                "That did not happen in {}",
                crate::text::count(tally.runs, "fight")
            ))
        })?;
        Ok(Example { seed, policy: self.policy, moment })
    }
}
