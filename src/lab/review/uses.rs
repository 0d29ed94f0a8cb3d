//! Watches runs for what comes into play, and for how near the rest comes to it.

use crate::ai::{self, TacticResult};
use crate::campaign::Campaign;
use crate::engine::{AnySink, Event, Fight, Refusal, Remark, Sink, legality};
use crate::lab::batch::{Observer, Played};
use crate::lab::spread::Totals;
use crate::lab::{Batch, LabError};
use crate::model::{AbilityId, Choice, HolderId, Hook, ObjectiveId, Player, Scene, TriggerId, Who};

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The reasons are sought in this many runs. After those it is only asked whether a thing is used.
const STUDIED_RUNS: u64 = 200;
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thing {
    Ability(AbilityId),
    /// By its position among its holder's.
    Tactic(HolderId, usize),
    Trigger(TriggerId),
    /// By the stage, and its position there.
    Arrival(usize, usize),
    Objective(usize, ObjectiveId),
}

/// How near a thing came to being used, from the farthest to the nearest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Nearness {
    /// Its bearer has no turn, its tactic is not reached, or its event does not come.
    #[default]
    NoOccasion,
    NotLegal,
    Forbidden,
    Unaffordable,
    NoTarget,
    /// It could be used, or only its `if` or its `chance` stood in the way.
    Passed,
    Used,
}

impl From<Refusal> for Nearness {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Forbidden => Self::Forbidden,
            Refusal::Unaffordable => Self::Unaffordable,
            Refusal::NoTarget | Refusal::NoEnemy => Self::NoTarget,
            _ => Self::NotLegal,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct UseRecord {
    pub nearest: Nearness,
    /// The runs in which it was there to be used.
    pub runs: u64,
    /// The first of them, and the last.
    pub seeds: Option<[u64; 2]>,
    /// The stage of the first, and who bore it.
    pub place: (usize, Option<Who>),
}

impl Totals for UseRecord {
    fn append(&mut self, later: Self) {
        let first = if self.seeds.is_some() { *self } else { later };
        *self = Self {
            nearest: self.nearest.max(later.nearest),
            runs: self.runs + later.runs,
            ..first
        };
    }
}

/// Watches for all that is not yet known to be used.
struct UseWatcher<'a> {
    used: &'a BTreeSet<Thing>,
    records: BTreeMap<Thing, UseRecord>,
    player: Player,
    /// The seeds below this are studied.
    studied: u64,
    seed: u64,
    stage: usize,
}

impl UseWatcher<'_> {
    fn note(&mut self, thing: Thing, bearer: Option<Who>, nearness: Nearness) {
        if self.used.contains(&thing) {
            return;
        }
        let record = self
            .records
            .entry(thing)
            .or_insert(UseRecord { place: (self.stage, bearer), ..UseRecord::default() });
        let [first, last] = record.seeds.unwrap_or([self.seed, u64::MAX]);
        (record.runs, record.seeds) =
            (record.runs + u64::from(last != self.seed), Some([first, self.seed]));
        record.nearest = record.nearest.max(nearness);
    }

    fn note_holdings(&mut self, scene: &Scene, who: Who) {
        for held in scene.held(who).iter().filter(|_| scene[who].is_fighting()) {
            let holder = &scene.content()[held.holder];
            let tactics = (0..holder.tactics.len()).map(|index| Thing::Tactic(held.holder, index));
            let things = holder
                .abilities
                .iter()
                .copied()
                .map(Thing::Ability)
                .chain(holder.triggers.iter().copied().map(Thing::Trigger));
            things
                .chain(tactics)
                .for_each(|thing| self.note(thing, Some(who), Nearness::NoOccasion));
        }
    }

    fn is_in_doubt(&self, thing: Thing) -> bool {
        !self.used.contains(&thing)
            && self.records.get(&thing).is_none_or(|own| own.nearest < Nearness::Used)
    }

    /// The scene is still the one in which the actor chose.
    fn note_turn(&mut self, scene: &Scene, actor: Who) {
        for ability in scene.abilities(actor) {
            if self.seed < self.studied && self.is_in_doubt(Thing::Ability(ability)) {
                let options = legality::options(scene, actor, Choice::Ability(ability));
                self.note(
                    Thing::Ability(ability),
                    Some(actor),
                    options.map_or_else(Nearness::from, |_| Nearness::Passed),
                );
            }
        }
        let mut tactics = scene.holders(actor, Hook::Tactics).flat_map(|(held, holder)| {
            (0..holder.tactics.len()).map(|index| Thing::Tactic(held.holder, index))
        });
        if !tactics.any(|tactic| self.is_in_doubt(tactic)) {
            return;
        }
        for tried in ai::explain(scene, actor, self.player)
            .into_iter()
            .flat_map(|(_, account)| account.tactics)
        {
            let nearness = match tried.result {
                TacticResult::NotLegal(refusal) => refusal.into(),
                TacticResult::NoStep => Nearness::NotLegal,
                TacticResult::NoTarget => Nearness::NoTarget,
                TacticResult::Unlucky { .. } => Nearness::Passed,
                TacticResult::Taken(_) => Nearness::Used,
            };
            self.note(Thing::Tactic(tried.holder, tried.index), Some(actor), nearness);
        }
    }
}

impl Sink for UseWatcher<'_> {
    type Terms = ();

    fn emit(&mut self, scene: &Scene, event: Event<()>) {
        match event {
            Event::Action { actor, action, .. } if !scene.content().holders.is_empty() => {
                action.ability().into_iter().for_each(|ability| {
                    self.note(Thing::Ability(ability), Some(actor), Nearness::Used)
                });
                self.note_turn(scene, actor);
            }
            Event::FightEnd { objective: Some(objective), .. } => {
                self.note(Thing::Objective(self.stage, objective), None, Nearness::Used)
            }
            Event::TriggerFired { who, trigger, .. } => {
                self.note(Thing::Trigger(trigger), Some(who), Nearness::Used)
            }
            Event::StatusApplied { who, .. }
            | Event::Moved { who, .. }
            | Event::Arrived { who, .. }
            | Event::Revived { who, .. } => self.note_holdings(scene, who),
            _ => {}
        }
    }

    fn remark(&mut self, remark: impl FnOnce() -> Remark) {
        if let Some(Remark::Trigger { bearer, trigger, .. }) =
            (self.seed < self.studied).then(remark)
        {
            self.note(Thing::Trigger(trigger), Some(bearer), Nearness::Passed);
        }
    }
}

impl Observer for UseWatcher<'_> {
    type Sink<'a>
        = AnySink<'a, ()>
    where
        Self: 'a;

    fn enter(&mut self, seed: u64, stage: usize, scene: &Scene) -> Self::Sink<'_> {
        (self.seed, self.stage) = (seed, stage);
        scene.encounter().everyone().for_each(|who| self.note_holdings(scene, who));
        AnySink::new(self)
    }

    fn leave(&mut self, stage: usize, fight: &Fight, _: Played) {
        let (scene, encounter) = (fight.scene(), fight.scene().encounter());
        let nearness = |is_used| if is_used { Nearness::Used } else { Nearness::NoOccasion };
        for (index, arrival) in encounter.arrivals.iter().enumerate() {
            self.note(
                Thing::Arrival(stage, index),
                arrival.members.iter().next(),
                nearness(!scene.awaits(arrival)),
            );
        }
        for objective in (0..encounter.victory.len() + encounter.defeat.len()).map(ObjectiveId::at)
        {
            self.note(Thing::Objective(stage, objective), None, Nearness::NoOccasion);
        }
    }
}

impl Totals for UseWatcher<'_> {
    fn append(&mut self, later: Self) {
        Totals::append(&mut self.records, later.records);
    }
}

impl Batch {
    /// What was used, and the records of the rest. It plays on only while `matters` holds for any of those.
    pub(super) fn watch_uses(
        &self,
        campaign: &Arc<Campaign>,
        matters: &dyn Fn(&Thing) -> bool,
    ) -> Result<(BTreeSet<Thing>, BTreeMap<Thing, UseRecord>), LabError> {
        let (mut used, mut idle, mut done) =
            (BTreeSet::new(), BTreeMap::<Thing, UseRecord>::new(), 0);
        while done < self.runs
            && (done < STUDIED_RUNS || idle.keys().any(matters))
            && !self.control.is_stopped()
        {
            let runs = (3 * done).max(STUDIED_RUNS / 8).min(self.runs);
            let watcher = || UseWatcher {
                used: &used,
                records: BTreeMap::new(),
                player: self.player,
                studied: self.seed + STUDIED_RUNS,
                seed: 0,
                stage: 0,
            };
            let records = self
                .between(std::mem::replace(&mut done, runs), runs)
                .observe(campaign, watcher)?
                .records;
            Totals::append(&mut idle, records);
            used.extend(
                idle.extract_if(.., |_, record| record.nearest == Nearness::Used)
                    .map(|(thing, _)| thing),
            );
        }
        Ok((used, idle))
    }
}
