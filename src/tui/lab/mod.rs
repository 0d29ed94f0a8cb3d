//! The Lab tab: what is selected, and the results so far.

mod chart;
mod combatants;
mod example;
mod findings;
mod jobs;
mod layout;
mod overview;
mod study;
mod table;
#[cfg(test)]
mod tests;
mod values;
mod view;

pub use jobs::LabNews;

use super::click::Click;
use super::keymap::{Command, moved, moved_among, next_policy};
use super::message::{Message, Worker};
use super::overlay::Question;
use super::reply::Reply;
use crate::ai::Policy;
use crate::engine::{Mechanic, Outcome};
use crate::lab::{Review, Tally, Topic, Variation, Worth};
use crate::model::Encounter;
use crate::pack::{Pack, Setting};
use crate::replay::Setup;
use enum_map::{Enum, EnumMap};
use jobs::Version;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use strum::VariantArray;
use study::Study;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Enum, strum::Display)]
pub enum Section {
    #[default]
    Findings,
    Outcomes,
    Changes,
    Mechanics,
    #[strum(transparent)]
    Table(Topic),
    Combatants,
    Values,
}

/// An earlier version of the pack, and what has changed since.
#[derive(Clone)]
struct Baseline {
    version: Version,
    changes: Vec<String>,
}

/// Values that the user has turned, which are not in the file yet.
struct Turned {
    settings: Vec<Setting>,
    version: Version,
    /// The version without them.
    from: Baseline,
}

#[derive(Default)]
pub struct LabTab {
    section: Section,
    rows: EnumMap<Section, usize>,
    /// The policy that the user chose, in place of the encounter's own.
    policy: Option<Policy>,
    /// Values that the user typed, in place of those around the selected one.
    typed: Option<Variation>,
    /// What the sandbox plays, and by whom.
    subject: Option<(Version, crate::model::Player)>,
    /// The version before the last reload.
    previous: Option<Baseline>,
    turned: Option<Turned>,
    study: Option<Study>,
    /// Ranked, though not while the user is among them.
    values: Vec<Worth>,
    /// Plays the fight that the user asked to see.
    fetching: Option<Worker>,
    /// That fight's pack. While it is on show, the tab stays with its subject.
    example_pack: Option<Arc<Pack>>,
}

impl LabTab {
    pub fn compare_with(&mut self, setup: Setup, changes: Vec<String>) {
        self.previous = Some(Baseline { version: Version::of(&setup), changes });
        (self.study, self.fetching) = (None, None);
    }

    /// Stops what is unfinished, while the tab is out of sight. It starts anew on return.
    pub fn pause(&mut self) {
        self.fetching = None;
        if let Some(study) = &mut self.study {
            study.pause();
        }
    }

    fn baseline(&self) -> Option<&Baseline> {
        self.turned.as_ref().map(|turned| &turned.from).or(self.previous.as_ref())
    }

    /// Starts whatever work the present version, player and selection still need.
    pub fn follow(&mut self, setup: &Setup, outbox: &Sender<Message>) {
        let is_example =
            self.example_pack.as_ref().is_some_and(|own| Arc::ptr_eq(own, &setup.pack));
        let kept = self.subject.take().filter(|_| is_example);
        let (subject, own) = kept.unwrap_or_else(|| (Version::of(setup), setup.campaign.played_by));
        self.turned.take_if(|turned| !turned.from.version.is(&subject));
        let version = self.turned.as_ref().map_or(&subject, |turned| &turned.version).clone();
        let player = own.with(self.policy.unwrap_or(own.policy));
        self.subject = Some((subject, own));

        let is_alike = |study: &Study| study.version.id == version.id && study.player == player;
        let is_current =
            |study: &Study| is_alike(study) && study.version.is(&version) && !study.is_paused;
        if !self.study.as_ref().is_some_and(is_current) {
            let shown = self.study.take().filter(is_alike);
            let earlier = self.baseline().map(|baseline| baseline.version.clone());
            self.study = Some(Study::start(version, earlier, player, shown, outbox));
        }
        if let (Some(variation), Some(study)) = (self.variation(), &mut self.study)
            && (study.is_reviewed || (self.section == Section::Values && study.review.is_some()))
        {
            study.chart(variation, outbox);
        }
    }

    pub fn receive(&mut self, news: LabNews) {
        match (news, &mut self.study) {
            (LabNews::Values(values), _) => self.list(values),
            (news, Some(study)) => study.receive(news),
            (_, None) => {}
        }
    }

    /// Takes in the values. One that the user has gone to stays selected, and stays put while turned.
    fn list(&mut self, mut values: Vec<Worth>) {
        let place = |all: &[Worth], own: &Worth| {
            all.iter().position(|other| other.reading.knob == own.reading.knob)
        };
        if self.turned.is_some()
            || values.iter().all(|own| own.trials.values().all(Option::is_none))
        {
            values.sort_by_cached_key(|own| place(&self.values, own).unwrap_or(usize::MAX));
        }
        let chosen = self
            .selected_value()
            .filter(|_| self.rows[Section::Values] > 0 || self.section == Section::Values);
        self.rows[Section::Values] = chosen.and_then(|own| place(&values, own)).unwrap_or(0);
        self.values = values;
    }

    fn review(&self) -> Option<&Review> {
        self.study.as_ref()?.review.as_ref()
    }

    /// The fight whose mechanics and combatants are shown: the selected stage, or the first after it.
    fn fight(&self) -> Option<(usize, &Encounter, &Tally)> {
        let (review, selected) = (self.review()?, self.row(Section::Table(Topic::Stages)));
        let fights = review.campaign.fights();
        let (index, encounter) =
            fights.min_by_key(|&(index, _)| (index < selected, index.abs_diff(selected)))?;
        Some((index, encounter, &review.totals.stages[index].tally))
    }

    fn length(&self, section: Section) -> usize {
        let (Some(study), Some(review)) = (&self.study, self.review()) else { return 0 };
        match section {
            Section::Findings => review.findings.len(),
            Section::Outcomes => Outcome::VARIANTS.len(),
            Section::Mechanics => Mechanic::VARIANTS.len(),
            Section::Changes => study.change.as_ref().map_or(0, |(_, trial)| trial.flips.len()),
            Section::Table(topic) => study.table(topic).map_or(0, |table| table.rows.len()),
            Section::Combatants => {
                self.fight().map_or(0, |(_, _, tally)| tally.participants().count())
            }
            Section::Values => self.values.len(),
        }
    }

    fn row(&self, section: Section) -> usize {
        self.rows[section].min(self.length(section).saturating_sub(1))
    }

    fn selected_value(&self) -> Option<&Worth> {
        self.values.get(self.rows[Section::Values]).or(self.values.last())
    }

    fn variation(&self) -> Option<Variation> {
        self.typed.clone().or_else(|| Some(Variation::around(&self.selected_value()?.reading)))
    }

    pub fn sweep_over(&mut self, variation: Variation, setup: &Setup) -> Result<(), String> {
        let Version { pack, id } =
            self.study.as_ref().map_or_else(|| Version::of(setup), |study| study.version.clone());
        Variation::check_size(std::slice::from_ref(&variation))
            .and_then(|()| variation.check(&pack, &id))
            .map_err(|error| error.brief())?;
        self.typed = Some(variation);
        Ok(())
    }

    pub fn command(&mut self, command: Command, outbox: &Sender<Message>) -> Option<Reply> {
        match (command, self.section) {
            (Command::Confirm, Section::Values) => {
                return Reply::open(
                    Question::Sweep.ask("Sweep PATH=LOW..HIGH", &self.variation()?.to_string()),
                );
            }
            (Command::Confirm, _) => return self.open_fight(outbox),
            (Command::Turn(points), Section::Values) => return self.turn_value(points.into()),
            (Command::Turn(_), _) => self.section = Section::Values,
            (Command::Left, _) => self.turn_page(-1),
            (Command::Right, _) => self.turn_page(1),
            (Command::Undo, _) => self.turned = None,
            (Command::Write, _) => return self.write(),
            _ => self.select(command),
        }
        None
    }

    fn select(&mut self, command: Command) {
        let (section, before) = (self.section, self.row(Section::Values));
        let row = self.row(section).checked_add_signed(command.rows().unwrap_or(0));
        let beyond = row.is_none_or(|row| row >= self.length(section));
        match (command, command.rows()) {
            (Command::Down, _) if beyond => self.enter(1, 0),
            (Command::Up, _) if beyond => self.enter(-1, usize::MAX),
            (_, Some(rows)) => {
                self.rows[section] = moved(self.row(section), rows, self.length(section))
            }
            (Command::NextPanel, _) => self.turn(1),
            (Command::PreviousPanel, _) => self.turn(-1),
            (Command::NextLabPolicy, _) => {
                let studied = self.study.as_ref().map(|study| study.player.policy);
                self.policy = self.policy.or(studied).map(next_policy)
            }
            _ => {}
        }
        if before != self.row(Section::Values) {
            self.typed = None;
        }
    }

    fn can_select(&self, section: Section) -> bool {
        section == Section::Findings || self.length(section) > 0
    }

    /// Goes on to the next section that has anything to select.
    fn turn(&mut self, sections: isize) {
        let all = (0..layout::PAGES.len()).flat_map(layout::sections);
        let all: Vec<_> = all.filter(|&own| own == self.section || self.can_select(own)).collect();
        self.section = moved_among(&all, self.section, sections);
    }

    fn turn_page(&mut self, pages: isize) {
        let from = layout::page_of(self.section);
        for _ in 0..self.rows.len() {
            if layout::page_of(self.section) == from {
                self.turn(pages);
            }
        }
        self.section = self.first_on(layout::page_of(self.section)).unwrap_or(self.section);
    }

    /// The first section of a page that has anything to select.
    fn first_on(&self, page: usize) -> Option<Section> {
        layout::sections(page).find(|&own| self.can_select(own))
    }

    fn enter(&mut self, sections: isize, row: usize) {
        self.turn(sections);
        self.rows[self.section] = row.min(self.length(self.section).saturating_sub(1));
    }

    /// Selects what was clicked, and returns whether it was selected already.
    pub fn click(&mut self, click: Click) -> bool {
        let before = (self.section, self.rows);
        match click {
            Click::Section(section) => self.section = section,
            Click::SectionRow(section, row) => {
                (self.section, self.rows[section]) = (section, row);
                self.typed.take_if(|_| before.1[Section::Values] != self.rows[Section::Values]);
                return before == (self.section, self.rows);
            }
            _ => {}
        }
        false
    }
}
