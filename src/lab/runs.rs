//! The totals of a batch of runs, stage by stage. An encounter has one stage.

use super::batch::{Observer, Played};
use super::spread::Totals;
use super::stats::{Sample, mean};
use super::tally::Occurrence;
use super::{Batch, Estimate, ExampleFight, LabError, Rate, Table, TableRow, Tally, Topic};
use crate::campaign::Campaign;
use crate::engine::{EventKind, Fight, Outcome};
use crate::model::{Controls, Encounter, Group, Presence, Scene};
use crate::text::percent;
use enum_map::EnumMap;
use indexmap::IndexMap;
use serde::Serialize;
use std::sync::Arc;

/// With `--precision`, runs go by whole multiples of this.
const PRECISION_BLOCK: u64 = 500;

/// In hundredths of a percent.
const ALL_HP: u64 = 10_000;

/// Without those whom it summons.
pub fn party(encounter: &Encounter) -> Group {
    encounter.controlled(Controls::Party)
}

/// How the party stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PartyState {
    /// In hundredths of a percent of its maximum. Those who escaped keep theirs.
    pub hp: u64,
    pub fallen: u32,
}

impl PartyState {
    pub fn of(scene: &Scene) -> Self {
        let (mut hp, mut most, mut fallen) = (0, 0, 0);
        for own in party(scene.encounter()).iter().map(|who| &scene[who]) {
            let has_fallen = own.presence == Presence::Defeated;
            hp += if has_fallen { 0 } else { u64::from(own.hp.unsigned_abs()) };
            (most, fallen) =
                (most + u64::from(own.max_hp.unsigned_abs()), fallen + u32::from(has_fallen));
        }
        Self { hp: (ALL_HP * hp + most / 2) / most.max(1), fallen }
    }

    /// In hundredths of a percent.
    pub fn hp_lost_by(self, later: Self) -> u64 {
        self.hp.saturating_sub(later.hp)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StageTally {
    /// Of the runs that reached it.
    pub tally: Tally,
    /// The party's as the stage starts. A lone encounter keeps none of these.
    hp: Sample,
    fallen: u64,
    resources: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunTally {
    pub runs: u64,
    pub outcomes: EnumMap<Outcome, Occurrence>,
    pub stages: Vec<StageTally>,
    ticks: u64,
    hp_lost: Sample,
    is_lone: bool,
}

/// Who gets to a stage, in what shape, and who is stopped there.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StageRow {
    /// From 1.
    pub stage: usize,
    /// `None` for a rest.
    pub encounter: Option<String>,
    pub name: String,
    /// Of all runs.
    pub reach: Rate,
    /// Of those that reach it.
    pub stopped: Rate,
    /// The percentage of its HP with which the party starts it.
    pub hp: Estimate,
    /// The means as it starts.
    pub fallen: f64,
    pub resources: IndexMap<String, f64>,
    /// A run that is stopped there or, if none is, one that gets there.
    pub example: Option<ExampleFight>,
}

impl RunTally {
    pub fn new(campaign: &Campaign) -> Self {
        let stage = |encounter: &Encounter| StageTally {
            tally: Tally::new(encounter),
            hp: Sample::default(),
            fallen: 0,
            resources: vec![0; encounter.rules.resources.len()],
        };
        Self {
            runs: 0,
            outcomes: EnumMap::default(),
            stages: campaign.stages.iter().map(|own| stage(&own.encounter)).collect(),
            ticks: 0,
            hp_lost: Sample::default(),
            is_lone: campaign.is_lone(),
        }
    }

    pub fn rate(&self, hits: u64) -> Rate {
        Rate { hits, runs: self.runs }
    }

    pub fn outcome(&self, outcome: Outcome) -> Rate {
        self.rate(self.outcomes[outcome].fights)
    }

    /// In percent of the party's.
    pub fn hp_lost(&self) -> Estimate {
        self.hp_lost.percent()
    }

    pub fn total_ticks(&self) -> u64 {
        self.ticks
    }

    pub fn mean_ticks(&self) -> f64 {
        mean(self.ticks, self.runs)
    }

    pub fn events(&self, kind: EventKind) -> u64 {
        self.stages.iter().map(|stage| stage.tally.events(kind)).sum()
    }

    /// None for a lone encounter.
    pub fn stage_rows(&self, campaign: &Campaign) -> Vec<StageRow> {
        let stages = campaign.stages.iter().zip(&self.stages).enumerate().filter(|_| !self.is_lone);
        let rows = stages.map(|(index, (stage, StageTally { tally, hp, fallen, resources }))| {
            let (encounter, won) = (&stage.encounter, tally.outcomes[Outcome::Victory]);
            let losses = tally.outcomes.iter().filter(|&(outcome, _)| outcome != Outcome::Victory);
            let stopped = losses.filter_map(|(_, own)| own.first_seed).min();
            let held =
                encounter.rules.resources.iter().zip(resources).filter(|&(_, &total)| total > 0);
            StageRow {
                stage: index + 1,
                encounter: stage.rest.is_none().then(|| encounter.id.clone()),
                name: encounter.name.clone(),
                reach: self.rate(tally.runs),
                stopped: tally.rate(tally.runs - won.fights),
                hp: hp.percent(),
                fallen: tally.per_fight(*fallen),
                resources: held
                    .map(|(own, &total)| (own.name.clone(), tally.per_fight(total)))
                    .collect(),
                example: stopped.or(won.first_seed).map(|seed| {
                    ExampleFight::of(seed, EventKind::StageStart, None).in_stage(index)
                }),
            }
        });
        rows.collect()
    }
}

impl StageRow {
    pub fn table(all: &[Self]) -> Table {
        let rows = all.iter().map(|row| {
            let resources: Vec<_> =
                row.resources.iter().map(|(name, mean)| format!("{mean:.1} {name}")).collect();
            let stopped =
                if row.encounter.is_some() { format!("{:.0}", row.stopped) } else { "-".into() };
            let there = [
                stopped,
                percent(row.hp.value / 100.0, 0),
                format!("{:.1}", row.fallen),
                resources.join(", "),
            ];
            TableRow {
                label: format!("{} {}", row.stage, row.encounter.as_deref().unwrap_or("rest")),
                share: Some(row.reach.share()),
                figures: [format!("{:.0}", row.reach)]
                    .into_iter()
                    .chain(there.map(|figure| if row.reach.hits > 0 { figure } else { "-".into() }))
                    .collect(),
                example: row.example.clone(),
            }
        });
        Table::new(Topic::Stages, &["reach it", "stopped", "with HP", "fallen", "holding"], rows)
    }
}

impl Observer for RunTally {
    type Sink<'a> = &'a mut Tally;

    #[inline]
    fn enter(&mut self, seed: u64, stage: usize, scene: &Scene) -> Self::Sink<'_> {
        let own = &mut self.stages[stage];
        if !self.is_lone {
            let shape = PartyState::of(scene);
            own.hp.add(shape.hp);
            own.fallen += u64::from(shape.fallen);
            for (resource, amount) in
                party(scene.encounter()).iter().flat_map(|who| scene.holdings(who))
            {
                own.resources[resource.index()] += u64::from(amount.unsigned_abs());
            }
        }
        own.tally.open(seed, scene);
        &mut own.tally
    }

    fn leave(&mut self, stage: usize, fight: &Fight, played: Played) {
        self.stages[stage].tally.close(fight.scene(), played);
    }

    fn finish(&mut self, _: &Scene, played: Played, hp_lost: u64) {
        self.runs += 1;
        self.ticks += u64::from(played.ticks);
        self.outcomes[played.outcome].add(played.into());
        self.hp_lost.add(hp_lost);
    }
}

impl Totals for RunTally {
    fn append(&mut self, later: Self) {
        self.runs += later.runs;
        self.ticks += later.ticks;
        self.hp_lost.append(later.hp_lost);
        later.outcomes.into_iter().for_each(|(outcome, more)| self.outcomes[outcome].add(more));
        for (own, later) in self.stages.iter_mut().zip(later.stages) {
            own.tally.add(&later.tally);
            own.hp.append(later.hp);
            own.fallen += later.fallen;
            Totals::append(&mut own.resources, later.resources);
        }
    }
}

impl Batch {
    pub fn tally(&self, campaign: &Arc<Campaign>) -> Result<RunTally, LabError> {
        self.observe(campaign, || RunTally::new(campaign))
    }

    pub fn simulate(&self, encounter: &Arc<Encounter>) -> Result<Tally, LabError> {
        Ok(self.tally(&Campaign::of_one(encounter.clone()).into())?.stages.swap_remove(0).tally)
    }

    /// Runs until the victory rate is known to ±`points`, or `runs` is reached. Each round's size
    /// follows from the rounds before it alone.
    pub fn tally_to(&self, campaign: &Arc<Campaign>, points: f64) -> Result<RunTally, LabError> {
        let mut total = RunTally::new(campaign);
        loop {
            let rate = total.outcome(Outcome::Victory);
            if total.runs == self.runs
                || self.control.is_stopped()
                || (total.runs > 0 && rate.margin() <= points)
            {
                return Ok(total);
            }
            // An early estimate is rough, so no round is more than three times all before it.
            let wanted = rate
                .runs_for(points)
                .min(4 * total.runs)
                .max(total.runs + 1)
                .next_multiple_of(PRECISION_BLOCK);
            total.append(self.between(total.runs, wanted.min(self.runs)).tally(campaign)?);
        }
    }
}
