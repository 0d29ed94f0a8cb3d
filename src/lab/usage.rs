//! What each ability, status and trigger does over a batch.

use super::figures::amount;
use super::spread::Totals;
use super::stats::mean;
use super::{ExampleFight, RunTally, Table, TableRow, Topic};
use crate::campaign::Campaign;
use crate::engine::{Event, EventKind};
use crate::model::{AbilityId, ById, Cause, Content, Encounter, Group, Scene, StatusId, TriggerId};
use crate::text::percent;
use serde::{Serialize, Serializer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Sums {
    /// How often it was used, applied or fired.
    pub uses: u64,
    /// HP really lost.
    pub damage: u64,
    /// HP really gained, revivals included.
    pub healing: u64,
}

impl Sums {
    pub fn means(self, runs: u64) -> [f64; 3] {
        [self.uses, self.damage, self.healing].map(|total| mean(total, runs))
    }
}

impl Totals for Sums {
    fn append(&mut self, later: Self) {
        self.uses += later.uses;
        self.damage += later.damage;
        self.healing += later.healing;
    }
}

/// Abilities, then statuses, then triggers.
pub fn causes(content: &Content) -> impl Iterator<Item = Cause> + use<> {
    let abilities = (0..content.abilities.len()).map(AbilityId::at).map(Cause::Ability);
    let statuses = (0..content.statuses.len()).map(StatusId::at).map(Cause::Status);
    abilities
        .chain(statuses)
        .chain((0..content.triggers.len()).map(TriggerId::at).map(Cause::Trigger))
}

/// Where `causes` has it.
#[inline]
pub fn position(content: &Content, cause: Cause) -> usize {
    match cause {
        Cause::Ability(ability) => ability.index(),
        Cause::Status(status) => content.abilities.len() + status.index(),
        Cause::Trigger(trigger) => {
            content.abilities.len() + content.statuses.len() + trigger.index()
        }
    }
}

/// The part of a tally that only a pack with content needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct UsageTally {
    /// By position, each with the seed of its first use.
    sums: Vec<(Sums, Option<u64>)>,
    /// For each status, the turns that were taken with it, and by whom.
    borne: Vec<(u64, Group)>,
    /// Each combatant's turns.
    turns: Vec<u64>,
}

impl UsageTally {
    pub fn new(encounter: &Encounter) -> Self {
        let content = &encounter.rules.content;
        Self {
            sums: causes(content).map(|_| Default::default()).collect(),
            borne: vec![Default::default(); content.statuses.len()],
            turns: vec![0; encounter.cast.len()],
        }
    }

    #[inline(always)]
    pub fn count(&mut self, scene: &Scene, event: &Event<()>, seed: u64) {
        let mut add = |cause, sums| self.add(position(scene.content(), cause), sums, seed);
        let (once, hp) =
            (Sums { uses: 1, ..Sums::default() }, |amount: i32| u64::from(amount.unsigned_abs()));
        match (event, scene.cause) {
            (&Event::Action { actor, action, .. }, _) if scene.has_content => {
                if let Some(ability) = action.ability() {
                    add(Cause::Ability(ability), once);
                    if scene.content()[ability].free {
                        return;
                    }
                }
                self.note_turn(scene, actor);
            }
            (&Event::StatusApplied { status, .. }, _) => add(Cause::Status(status), once),
            (&Event::TriggerFired { trigger, .. }, _) => add(Cause::Trigger(trigger), once),
            (&Event::Damage { hp_lost, .. }, Some(cause)) => {
                add(cause, Sums { damage: hp(hp_lost), ..Sums::default() })
            }
            (&(Event::Healed { amount, .. } | Event::Revived { amount, .. }), Some(cause)) => {
                add(cause, Sums { healing: hp(amount), ..Sums::default() })
            }
            _ => {}
        }
    }

    #[inline]
    fn add(&mut self, position: usize, more: Sums, seed: u64) {
        let (sums, first_seed) = &mut self.sums[position];
        sums.append(more);
        if more.uses > 0 {
            first_seed.get_or_insert(seed);
        }
    }

    #[inline]
    fn note_turn(&mut self, scene: &Scene, actor: crate::Who) {
        *self.turns.at_mut(actor) += 1;
        for (status, _) in scene.statuses(actor) {
            let (turns, bearers) = self.borne.at_mut(status);
            *turns += 1;
            bearers.insert(actor);
        }
    }

    pub fn join(&mut self, later: &Self) {
        for ((sums, first_seed), &(more, seed)) in self.sums.iter_mut().zip(&later.sums) {
            sums.append(more);
            *first_seed = first_seed.or(seed);
        }
        for ((turns, bearers), &(more, others)) in self.borne.iter_mut().zip(&later.borne) {
            (*turns, *bearers) = (*turns + more, bearers.joined(others));
        }
        self.turns.iter_mut().zip(&later.turns).for_each(|(turns, more)| *turns += more);
    }

    /// The turns taken with a status, and all the turns of those who ever took one with it.
    fn uptime(&self, status: StatusId) -> [u64; 2] {
        let (turns, bearers) = self.borne[status.index()];
        [turns, bearers.iter().map(|who| self.turns[who.index()]).sum()]
    }
}

/// One ability, status or trigger that came into play.
#[derive(Clone, Debug, Serialize)]
pub struct Usage {
    #[serde(rename = "kind", serialize_with = "noun")]
    pub cause: Cause,
    pub id: String,
    pub name: String,
    /// Totals over `runs`.
    #[serde(flatten)]
    pub sums: Sums,
    pub runs: u64,
    /// For a status, the percentage of its bearers' turns that they take with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uptime: Option<f64>,
    pub example: Option<ExampleFight>,
}

fn noun<S: Serializer>(cause: &Cause, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(cause.noun())
}

impl RunTally {
    pub fn usage(&self, campaign: &Campaign) -> Vec<Usage> {
        let content = &campaign.rules().content;
        let stages = || self.stages.iter().map(|stage| &stage.tally.usage);
        let row = |(position, cause): (usize, Cause)| {
            let (mut sums, id) = (Sums::default(), cause.id(content));
            stages().for_each(|stage| sums.append(stage.sums[position].0));
            let (kind, turns) = match cause {
                Cause::Ability(_) => (EventKind::Action, None),
                Cause::Trigger(_) => (EventKind::TriggerFired, None),
                Cause::Status(status) => (
                    EventKind::StatusApplied,
                    stages()
                        .map(|stage| stage.uptime(status))
                        .reduce(|[a, b], [c, d]| [a + c, b + d]),
                ),
            };
            let first = stages().enumerate().find_map(|(index, stage)| {
                Some(ExampleFight::of(stage.sums[position].1?, kind, Some(id)).in_stage(index))
            });
            let uptime = turns.map(|[with, all]| mean(100 * with, all));
            let usage = Usage {
                cause,
                id: id.into(),
                name: cause.name(content).into(),
                sums,
                runs: self.runs,
                uptime,
                example: first,
            };
            (sums != Sums::default() || uptime > Some(0.0)).then_some(usage)
        };
        causes(content).enumerate().filter_map(row).collect()
    }
}

impl Usage {
    /// Those that have a row in the table. A trigger that is only named after its holder, and moves
    /// no HP, is seen in what it does.
    pub fn telling(all: &[Self]) -> impl Iterator<Item = &Self> {
        all.iter().filter(|own| {
            !matches!(own.cause, Cause::Trigger(_))
                || !own.id.contains('.')
                || own.sums.damage + own.sums.healing > 0
        })
    }

    /// Means over the runs.
    pub fn table(all: &[Self]) -> Table {
        let rows = Self::telling(all).map(|own| {
            let uptime = own.uptime.map_or("-".into(), |points| percent(points / 100.0, 0));
            let [uses, damage, healing] = own.sums.means(own.runs).map(amount);
            // A status that its bearers start with is never applied.
            let uses = if own.sums.uses == 0 { "-".into() } else { uses };
            let figures = [own.cause.noun().into(), uses, damage, healing, uptime];
            TableRow {
                label: own.id.clone(),
                share: None,
                figures: figures.into(),
                example: own.example.clone(),
            }
        });
        Table::new(Topic::Usage, &["kind", "uses", "damage", "healing", "uptime"], rows)
    }
}
