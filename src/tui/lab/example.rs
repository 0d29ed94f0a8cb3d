//! Opens a fight that shows the selected row.

use super::jobs::{self, Version};
use super::{LabTab, Section};
use crate::engine::{EventKind, Happening, Mechanic};
use crate::lab::{ExampleFight, unit};
use crate::text::count;
use crate::tui::message::Message;
use crate::tui::reply::Reply;
use std::sync::mpsc::Sender;
use strum::VariantArray;

impl LabTab {
    /// The fight that shows the selected row, and the version that it is to be told apart from.
    fn example(&self) -> Option<(ExampleFight, Option<&Version>)> {
        let (study, review, row) = (self.study.as_ref()?, self.review()?, self.row(self.section));
        let (stage, encounter, tally) = self.fight()?;
        let example = match self.section {
            Section::Findings => review.findings.get(row)?.example.clone(),
            Section::Outcomes => review.outcomes[row].example.clone()?,
            Section::Table(topic) => study.table(topic)?.rows.get(row)?.example.clone()?,
            Section::Mechanics => {
                let mechanic = Mechanic::VARIANTS[row];
                let seed = tally.mechanics[mechanic].first_seed?;
                ExampleFight::at(seed, Happening::Mechanic(mechanic), None).in_stage(stage)
            }
            Section::Combatants => {
                let (index, own) = tally.participants().nth(row)?;
                let fall = own.first_fall.map(|seed| (seed, EventKind::Defeated));
                let (seed, kind) = fall.or(own.first_turn.map(|seed| (seed, EventKind::Action)))?;
                ExampleFight::of(seed, kind, Some(&encounter.cast[index].id)).in_stage(stage)
            }
            Section::Changes => {
                let seed = study.change.as_ref()?.1.flips.get(row)?.seed;
                return Some((ExampleFight::end(seed), Some(&self.baseline()?.version)));
            }
            Section::Values => return None,
        };
        let without = example.setting.is_some().then_some(&study.version);
        Some((example, without))
    }

    pub(super) fn open_fight(&mut self, outbox: &Sender<Message>) -> Option<Reply> {
        let (study, review) =
            (self.study.as_ref()?, self.review().filter(|_| self.length(self.section) > 0)?);
        let Some((example, earlier)) = self.example() else {
            let runs = count(review.runs, unit(&review.campaign));
            return Reply::info(format!("That did not happen in {runs}"));
        };
        let (seed, player) =
            (example.seed, study.player.with(example.policy.unwrap_or(study.player.policy)));
        let setup =
            study.version.with(example.setting.as_slice()).and_then(|version| version.setup(seed));
        let (setup, earlier) = match (setup, earlier.map(|version| version.setup(seed)).transpose())
        {
            (Ok(setup), Ok(earlier)) => (setup, earlier),
            (Err(error), _) | (_, Err(error)) => return Reply::error(error.brief()),
        };
        self.example_pack = Some(setup.pack.clone());
        self.fetching = Some(jobs::example(setup, example, earlier, player, outbox));
        Reply::info(format!("Playing seed {seed}…"))
    }
}
