//! What never comes into play, and why not.

use super::notes::Notes;
use super::{Finding, FindingKind, Review, Reviewer};
use crate::ai::{self, TacticResult};
use crate::campaign::Campaign;
use crate::engine::{AnySink, Event, EventKind, Fight, Refusal, Remark, Sink, legality};
use crate::lab::batch::{Observer, Played};
use crate::lab::spread::Totals;
use crate::lab::{Batch, ExampleFight, LabError};
use crate::model::{
    AbilityId, Choice, Due, HolderId, Hook, ObjectiveId, Player, Scene, TriggerId, Who,
};
use crate::text::count;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The reasons are sought in this many runs. After those it is only asked whether a thing is used.
const STUDIED_RUNS: u64 = 200;
/// What is there in fewer runs than this has had no fair chance.
const FAIR_CHANCE: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Thing {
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
enum Nearness {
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
struct UseRecord {
    nearest: Nearness,
    /// The runs in which it was there to be used.
    runs: u64,
    /// The first of them, and the last.
    seeds: Option<[u64; 2]>,
    /// The stage of the first, and who bore it.
    place: (usize, Option<Who>),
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
    fn watch_uses(
        &self,
        campaign: &Arc<Campaign>,
        matters: impl Fn(&Thing) -> bool,
    ) -> Result<(BTreeSet<Thing>, BTreeMap<Thing, UseRecord>), LabError> {
        let (mut used, mut idle, mut done) =
            (BTreeSet::new(), BTreeMap::<Thing, UseRecord>::new(), 0);
        while done < self.runs
            && (done < STUDIED_RUNS || idle.keys().any(&matters))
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

impl Reviewer<'_> {
    pub(super) fn unused_content(&self, _: &Notes, review: &mut Review) -> Result<(), LabError> {
        // The careless use no tactics and few abilities, which says nothing of the pack.
        let batch = match self.quick() {
            batch if matches!(batch.player.policy, ai::Policy::Reckless | ai::Policy::Random) => {
                batch.played_as(ai::Policy::Ai)
            }
            batch => batch,
        };
        let (_, mut idle) = batch.watch_uses(&self.campaign, |_| true)?;
        idle.retain(|_, record| record.runs >= FAIR_CHANCE.min(batch.runs.div_ceil(2)));
        // What a stage has no use for is no flaw if its campaign has.
        let is_borne = |thing: &Thing| !matches!(thing, Thing::Arrival(..) | Thing::Objective(..));
        for listing in self.pack.campaigns().filter(|_| self.campaign.is_lone()) {
            let whole = Arc::new(self.pack.campaign(Some(listing.id))?);
            if idle.keys().any(is_borne) && whole.encounters().any(|own| own.id == self.campaign.id)
            {
                let found = batch
                    .with_runs(batch.runs.div_ceil(4))
                    .watch_uses(&whole, |thing| is_borne(thing) && idle.contains_key(thing));
                let used = found.map(|(used, _)| used).unwrap_or_default();
                idle.retain(|thing, _| !(is_borne(thing) && used.contains(thing)));
            }
        }
        if !batch.control.is_stopped() {
            review.add(
                idle.iter()
                    .filter_map(|(&thing, record)| self.never_used(thing, record, batch.player)),
            );
        }
        Ok(())
    }

    fn never_used(&self, thing: Thing, record: &UseRecord, player: Player) -> Option<Finding> {
        use Nearness::*;
        let ((stage, bearer), [seed, _]) = (record.place, record.seeds?);
        let encounter = &self.campaign.stages[stage].encounter;
        let (content, bearer) = (&encounter.rules.content, bearer.map(|who| &encounter[who]));
        let refused = match record.nearest {
            NoOccasion | Passed | Used => None,
            NotLegal => Some("it is never legal"),
            Forbidden => Some("it is always forbidden"),
            Unaffordable => Some("it is never affordable"),
            NoTarget => Some("there is never a target for it"),
        };
        let choice_id = |choice| match choice {
            Choice::Plain(verb) => verb.to_string(),
            Choice::Ability(ability) => content[ability].id.clone(),
        };
        let (subject, what, why) = match thing {
            Thing::Ability(ability) => {
                let is_named = |holder: &crate::model::Holder| {
                    holder.tactics.iter().any(|own| own.choice == Choice::Ability(ability))
                };
                let why = match record.nearest {
                    NoOccasion => "nobody who has it gets a turn",
                    _ if bearer?.holder.is_some_and(|holder| is_named(&content[holder])) => {
                        "it is left to a tactic that is never taken"
                    }
                    _ => "it is always outscored",
                };
                let id = &content[ability].id;
                (
                    id.clone(),
                    format!("The ability `{id}` is never used"),
                    refused.unwrap_or(why).to_owned(),
                )
            }
            Thing::Tactic(holder, index) => {
                let (holder, id) =
                    (&content[holder], choice_id(content[holder].tactics[index].choice));
                let why = match record.nearest {
                    NoOccasion => {
                        "an earlier tactic always comes first, or its bearer gets no turn"
                    }
                    NoTarget if holder.tactics[index].condition.is_some() => {
                        "there is never a target for which its `if` holds"
                    }
                    _ => refused.unwrap_or("its `chance` never comes up"),
                };
                let what =
                    format!("Tactic {} of {}, `do: {id}`, is never taken", index + 1, holder.name);
                (id, what, why.into())
            }
            Thing::Trigger(trigger) => {
                let own = &content[trigger];
                let why = if record.nearest == Passed {
                    "its `if` never holds".into()
                } else {
                    format!("`{}` never comes for it", own.when)
                };
                (
                    own.id.clone(),
                    format!("The trigger `{}` of {} never fires", own.id, content[own.holder].name),
                    why,
                )
            }
            Thing::Arrival(_, index) => {
                let why = match &encounter.arrivals[index].due {
                    Due::Tick(tick) => format!("the fight is always over before tick {tick}"),
                    Due::When(condition) => format!("`{}` never holds", condition.source()),
                };
                let entity = &bearer?.entity;
                (
                    entity.clone(),
                    format!("The line of `{entity}` in {} never arrives", encounter.id),
                    why,
                )
            }
            Thing::Objective(_, id) => {
                let own = encounter.objective(id)?;
                let why =
                    format!("the fight is always over before `{}` holds", own.condition.source());
                (
                    own.words.clone(),
                    format!("The objective \"{}\" of {} never decides", own.words, encounter.id),
                    why,
                )
            }
        };
        let example = match (thing, bearer) {
            (Thing::Ability(_) | Thing::Tactic(..), Some(own))
                if refused.is_some() || record.nearest == Passed =>
            {
                ExampleFight::of(seed, EventKind::Action, Some(&own.id))
            }
            _ => ExampleFight::end(seed),
        };
        let text = format!("{what} in {}: {why}.", count(record.runs, self.unit()));
        Some(Finding {
            kind: FindingKind::NeverUsed,
            subject,
            text,
            figure: 0.0,
            example: example.in_stage(stage).played_as(player.policy),
        })
    }
}
