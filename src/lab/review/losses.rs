//! Why the party loses: how the fights end, who falls first, and what does the harm.

use super::notes::{Cases, Notes};
use super::{LossCauses, LossRow, Reviewer};
use crate::engine::{EventKind, Outcome};
use crate::lab::spread::Totals;
use crate::lab::stats::{Sample, mean};
use crate::lab::{Rate, rounded, sort_by_figures, usage};
use crate::model::{Encounter, ObjectiveId, Scene, Who};
use std::collections::BTreeMap;

/// How a fight that was not won ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Objective(ObjectiveId),
    PlayerFalls,
    PlayerEscapes,
    AllFall,
    /// Nobody of the party is left, and some of it escaped.
    Scattered,
    /// The tick limit is reached, since one whom the party had to fell has escaped.
    GetsAway(Who),
    Limit,
}

impl Ending {
    fn words(self, encounter: &Encounter) -> String {
        let hero = &encounter[encounter.hero()].name;
        match self {
            Self::Objective(id) => {
                encounter.objective(id).map(|own| own.words.clone()).unwrap_or_default()
            }
            Self::PlayerFalls => format!("{hero} falls"),
            Self::PlayerEscapes => format!("{hero} runs away"),
            Self::AllFall => "The whole party falls".into(),
            Self::Scattered => "Those who are left run away".into(),
            Self::GetsAway(who) => format!("{} gets away", encounter[who].name),
            Self::Limit => "The tick limit is reached".into(),
        }
    }
}

/// What deals damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Harm {
    dealer: Who,
    /// The position of the ability, status or trigger, if it was no plain attack.
    cause: Option<usize>,
}

impl Harm {
    /// That which is being dealt in this scene.
    pub fn by(dealer: Who, scene: &Scene) -> Self {
        Self { dealer, cause: scene.cause.map(|cause| usage::position(scene.content(), cause)) }
    }

    /// The copies of an entity count as one dealer.
    pub fn of_first_copy(self, encounter: &Encounter) -> Self {
        let is_copy = |&own: &Who| encounter[own].entity == encounter[self.dealer].entity;
        Self { dealer: encounter.everyone().find(is_copy).unwrap_or(self.dealer), ..self }
    }

    /// "Ogre's attack". The dealer goes unnamed if it is of the victim's own kind.
    fn words(self, encounter: &Encounter, victim: Option<Who>) -> String {
        let (content, dealer) = (&encounter.rules.content, &encounter[self.dealer].entity);
        let cause = self.cause.and_then(|position| usage::causes(content).nth(position));
        let name = &encounter.rules.sheets[dealer].name;
        let is_own = victim.is_some_and(|victim| encounter[victim].entity == *dealer);
        match cause.map(|cause| cause.name(content)) {
            Some(cause) if is_own || *cause == **name => cause.into(),
            cause => format!("{name}'s {}", cause.unwrap_or("attack")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fall {
    pub victim: Who,
    pub harm: Harm,
}

/// The runs that end in one way in one stage.
#[derive(Clone, Debug, Default)]
pub struct Losses {
    pub cases: Cases,
    /// The party's HP as the stage starts.
    pub came_with: Sample,
    /// The HP that the party loses there to each.
    pub wounds: BTreeMap<Harm, u64>,
}

impl Totals for Losses {
    fn append(&mut self, later: Self) {
        self.cases.append(later.cases);
        self.came_with.append(later.came_with);
        Totals::append(&mut self.wounds, later.wounds);
    }
}

impl Losses {
    fn causes(&self, encounter: &Encounter, winners_hp: Sample) -> LossCauses {
        let mut wounds = BTreeMap::<_, u64>::new();
        for (harm, hp) in &self.wounds {
            *wounds.entry(harm.of_first_copy(encounter)).or_default() += hp;
        }
        let (all, most) = (wounds.values().sum(), wounds.iter().max_by_key(|&(_, hp)| hp));
        LossCauses {
            came_with: rounded(self.came_with.percent().value),
            winners_came_with: (winners_hp.count > 0).then(|| rounded(winners_hp.percent().value)),
            most_harm: most
                .map(|(harm, hp)| (harm.words(encounter, None), rounded(mean(100 * hp, all)))),
        }
    }
}

impl Reviewer<'_> {
    pub(super) fn endings(&self, notes: &Notes) -> Vec<LossRow> {
        let mut rows = Vec::new();
        for (stage, encounter) in self.campaign.fights() {
            let own = &notes.stages[stage];
            for (ending, losses) in &own.endings {
                let row = self.loss(notes, encounter, ending.words(encounter), losses.cases, None);
                let causes =
                    (!self.campaign.is_lone()).then(|| losses.causes(encounter, own.winners_hp));
                rows.extend(row.map(|row| LossRow { causes, ..row }));
            }
        }
        commonest_first(rows)
    }

    pub(super) fn first_falls(&self, notes: &Notes) -> Vec<LossRow> {
        let mut rows = Vec::new();
        for (stage, encounter) in self.campaign.fights() {
            for (&Fall { victim, harm }, &cases) in &notes.stages[stage].first_falls {
                let words = format!(
                    "{}, to {}",
                    encounter[victim].name,
                    harm.words(encounter, Some(victim))
                );
                rows.extend(self.loss(notes, encounter, words, cases, Some(victim)));
            }
        }
        commonest_first(rows)
    }

    /// Its example opens where the victim falls or, without one, at the end.
    fn loss(
        &self,
        notes: &Notes,
        encounter: &Encounter,
        words: String,
        cases: Cases,
        victim: Option<Who>,
    ) -> Option<LossRow> {
        let runs = notes.totals.runs - notes.totals.outcome(Outcome::Victory).hits;
        let event = victim.map_or(EventKind::FightEnd, |_| EventKind::Defeated);
        Some(LossRow {
            text: if self.campaign.is_lone() {
                words
            } else {
                format!("{}: {words}", encounter.name)
            },
            share: Rate { hits: cases.count(), runs },
            mean_tick: cases.ticks.mean().value,
            example: cases.example(event, victim.map(|who| &*encounter[who].id))?,
            causes: None,
        })
    }
}

fn commonest_first(mut rows: Vec<LossRow>) -> Vec<LossRow> {
    sort_by_figures(&mut rows, |row| [-row.share.share()]);
    rows
}
