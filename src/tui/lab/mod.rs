//! The Lab tab: what is selected, and the results so far.

mod combatants;
mod jobs;
mod overview;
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
use crate::lab::{Range, SweepRow, Tally, Trial};
use crate::pack::{KNOBS_PER_ENTITY, Setting};
use crate::playtest::Moment;
use crate::replay::Setup;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use strum::{EnumCount, VariantArray};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumCount, VariantArray)]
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
    _worker: Worker,
    sweep: Option<Sweep>,
}

struct Sweep {
    range: Range,
    rows: Vec<SweepRow>,
    _worker: Worker,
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
    /// Plays the fight that the user asked to see.
    fetching: Option<Worker>,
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
            _worker: jobs::survey(
                setup.clone(),
                previous,
                setup.encounter.played_by.with(policy),
                outbox,
            ),
            sweep: None,
        });
        let (Some(range), Some(study)) = (self.range(), &mut self.study) else { return };
        if study.tally.is_some() && study.sweep.as_ref().is_none_or(|sweep| sweep.range != range) {
            let worker = jobs::sweep(
                setup.clone(),
                range.clone(),
                setup.encounter.played_by.with(policy),
                outbox,
            );
            study.sweep = Some(Sweep { range, rows: Vec::new(), _worker: worker });
            study.failure.take_if(|_| study.is_done);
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
            LabNews::Example(_) => {}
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
        Range::check_all(std::slice::from_ref(&range), &setup.pack, &setup.encounter.id)
            .map_err(|error| error.brief())?;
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

    pub fn confirm(&mut self, outbox: &Sender<Message>) -> Option<Reply> {
        let (row, range) = (self.row(self.section), self.range());
        let study = self.study.as_ref()?;
        let tally = study.tally.as_ref()?;
        let first = |happening: Happening| Moment::First(happening.into());
        let (seed, moment) = match self.section {
            Section::Outcomes => {
                (tally.outcomes[row].first_seed, first(Happening::Event(EventKind::FightEnd)))
            }
            Section::Mechanics => (
                tally.mechanics[row].first_seed,
                first(Happening::Mechanic(Mechanic::VARIANTS[row])),
            ),
            Section::Changes => (
                Some(study.change.as_ref()?.1.flips.get(row)?.seed),
                Moment::Parting(self.previous.as_ref()?.setup.clone()),
            ),
            Section::Combatants => return None,
            Section::Values => {
                return Reply::open(
                    Question::Sweep.ask("Sweep ENTITY.FIELD=LOW..HIGH", &range?.to_string()),
                );
            }
        };
        let Some(seed) = seed else {
            return Reply::info(format!(
                "That did not happen in {}",
                crate::text::count(tally.runs, "fight")
            ));
        };
        self.fetching = Some(jobs::example(
            study.setup.with_seed(seed),
            study.setup.encounter.played_by.with(self.policy),
            moment,
            outbox,
        ));
        Reply::info(format!("Playing seed {seed}…"))
    }
}
