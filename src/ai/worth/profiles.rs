//! Makes the standing estimates, by trying everyone on a few typical opponents.
//!
//! The trial keeps the statuses that each starts with, but not its zone, states, HP or morale. So one
//! set of estimates serves every moment of a fight, an exported one, and each run of a campaign.

use super::{Estimator, TURN};
use crate::engine::{Outcome, legality};
use crate::model::{
    Ability, AbilityId, At, ById, Choice, Effect, Encounter, Group, Memo, Pool, Presence, Profile,
    Profiles, Scene, States, StatusId, StatusShift, Verb, Who, ZoneId,
};
use std::collections::HashSet;
use std::sync::OnceLock;

/// The prospects that are kept for each pair of kinds, and the most in all.
const ROOM_FOR_A_PAIR: usize = 256;
const MOST_ROOM: usize = 1 << 15;
/// A `tickLimit` up to this is a deadline.
const FEW_TICKS: u32 = 20;
const OPPONENTS_TRIED: usize = 4;
/// Everyone is tried with this percentage of their HP, so that healing has something to do.
const TYPICAL_HP: i32 = 60;

#[inline]
pub fn of(scene: &Scene) -> &Profiles {
    scene.encounter.estimates.0.get_or_init(|| make(scene))
}

/// What a status changes for a combatant on each turn, found by giving it.
#[inline(always)]
pub fn shift(scene: &Scene, profiles: &Profiles, status: StatusId, bearer: Who) -> StatusShift {
    let try_on_all = || {
        let mut trial = trial(scene);
        let everyone = scene.encounter.everyone();
        everyone
            .map(|who| {
                let before = trial.clone();
                let most = scene.content()[status].max_stacks.min(4);
                let [none, one, more] = [0, 1, most].map(|stacks| {
                    trial.hold(who, status, stacks.max(1), None, who);
                    trial.reduce(who, status, stacks);
                    let estimator = raw_estimator(&trial, who, profiles);
                    // A shield is counted by its stacks.
                    let taken =
                        if scene.content()[status].absorbs { 0.0 } else { estimator.taken() };
                    (estimator.power(), taken)
                });
                trial = before;
                let by_stack = |one: f32, more: f32| {
                    // Rounding can hide the first stack.
                    let first = if one == 0.0 { more / most as f32 } else { one };
                    [first, (more - first) / (most - 1).max(1) as f32]
                };
                let spared = |taken: f32| (none.1 - taken) / none.1.max(0.1);
                StatusShift {
                    power: by_stack(one.0 - none.0, more.0 - none.0),
                    spared: by_stack(spared(one.1), spared(more.1)),
                }
            })
            .collect()
    };
    *profiles.statuses.at(status).get_or_init(try_on_all).at(bearer)
}

/// Everyone but the summoned, in typical shape and in one zone that does nothing to them.
fn trial(scene: &Scene) -> Scene {
    let mut trial = Scene::new(scene.encounter.0.clone());
    for who in scene.encounter.everyone() {
        trial.update(who, |own| {
            (own.zone, own.states) = (ZoneId::default(), States::default());
            (own.hp, own.morale) = ((own.max_hp * TYPICAL_HP / 100).max(1), TYPICAL_HP);
            own.presence = if scene.encounter[who].is_summoned {
                Presence::Waiting
            } else {
                Presence::Fighting
            };
        });
        trial.set_zone_holder(who, None);
        for (resource, _) in Vec::from_iter(trial.holdings(who)) {
            trial.set_resource(who, resource, i32::MAX);
        }
    }
    trial
}

fn raw_estimator<'a>(trial: &'a Scene, actor: Who, profiles: &'a Profiles) -> Estimator<'a> {
    Estimator::with(trial, actor, profiles, true)
}

/// A few of a group, evenly spread.
fn some_of(group: Group) -> impl Iterator<Item = Who> + Clone {
    group.iter().step_by((group.count() as usize).div_ceil(OPPONENTS_TRIED).max(1))
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}

fn make(scene: &Scene) -> Profiles {
    let (trial, everyone) = (trial(scene), scene.encounter.everyone());
    let kinds: HashSet<_> = trial.fighters().iter().map(|own| own.makeup).collect();
    let mut profiles = Profiles {
        prospects: Memo::with_room((kinds.len().pow(2) * ROOM_FOR_A_PAIR).min(MOST_ROOM)),
        has_healing: scene.content().has_effect(Effect::heals),
        quarries_of_party: None,
        quarries_of_others: None,
        cast: vec![Profile::default(); scene.fighters().len()],
        statuses: vec![OnceLock::new(); scene.content().statuses.len()],
    };

    // Abilities are judged by the plain attacks around them, so those come first.
    profiles.cast = everyone
        .clone()
        .map(|who| {
            let estimator = raw_estimator(&trial, who, &profiles);
            let blow =
                mean(estimator.opponents().map(|target| estimator.try_strike(who, target).1));
            Profile { power: estimator.plain_power(), blow, ..Profile::default() }
        })
        .collect();
    set_pressure(&trial, &mut profiles);
    if scene.has_content {
        profiles.cast = everyone
            .clone()
            .map(|who| raw_estimator(&trial, who, &profiles).full_profile())
            .collect();
        set_pressure(&trial, &mut profiles);
    }

    let hp_of = |side| trial.members(side).iter().map(|who| trial[who].max_hp as f32).sum::<f32>();
    for who in trial.fighting().iter() {
        let outcome = if trial[who].traits.player {
            Some((Outcome::Defeat, 1))
        } else {
            decided_by_fall(&trial, who)
        };
        if let Some((outcome, falls)) = outcome {
            let own = &mut profiles.cast[who.index()];
            own.prize = hp_of(trial[who].side) / falls as f32;
            own.is_urgent = outcome == Outcome::Defeat || has_deadline(&trial.encounter);
            let quarries = match (outcome, trial[who].side == trial.encounter.party) {
                (Outcome::Victory, false) => &mut profiles.quarries_of_party,
                (Outcome::Defeat, true) if !trial[who].traits.player => {
                    &mut profiles.quarries_of_others
                }
                _ => continue,
            };
            quarries.get_or_insert_default().insert(who);
        }
    }
    profiles
}

/// Whether the party can lose by being slow.
fn has_deadline(encounter: &Encounter) -> bool {
    encounter.tick_limit <= FEW_TICKS
        || encounter.defeat.iter().any(|own| own.condition.reads_tick())
}

fn set_pressure(trial: &Scene, profiles: &mut Profiles) {
    for who in trial.encounter.everyone() {
        let power: f32 = trial.foes(who).iter().map(|foe| profiles.cast[foe.index()].power).sum();
        profiles.cast[who.index()].pressure =
            (power / trial.squadmates(who).count().max(1) as f32).max(0.1);
    }
}

/// The outcome that an objective gives if a combatant falls, alone or with all copies of its
/// entity, and how many falls that takes.
fn decided_by_fall(trial: &Scene, who: Who) -> Option<(Outcome, i32)> {
    let encounter = trial.encounter();
    let outcomes = [Outcome::Defeat, Outcome::Victory]
        .into_iter()
        .filter(|&outcome| !encounter.objectives(outcome).is_empty());
    let copies =
        trial.fighting().iter().filter(|&other| encounter[other].entity == encounter[who].entity);
    outcomes.filter(|&outcome| trial.met(outcome) == Ok(None)).find_map(|outcome| {
        let decides = |fallen: &Group| {
            let mut after = trial.clone();
            fallen
                .iter()
                .for_each(|who| after.update(who, |own| own.presence = Presence::Defeated));
            after.met(outcome).is_ok_and(|objective| objective.is_some())
        };
        [Group::of(who), copies.clone().collect()]
            .into_iter()
            .find(decides)
            .map(|fallen| (outcome, fallen.count()))
    })
}

/// Trials never report a fault. The fight does, if it comes to one.
impl Estimator<'_> {
    fn opponents(&self) -> impl Iterator<Item = Who> + Clone {
        some_of(self.scene.foes(self.actor))
    }

    fn try_strike(&self, attacker: Who, target: Who) -> (f32, f32) {
        self.strike(attacker, target).map_or((0.0, 0.0), |(chance, lost)| (chance, lost as f32))
    }

    fn plain_power(&self) -> f32 {
        let may = self.scene.forbidder(self.actor, Choice::Plain(Verb::Attack)).is_none();
        mean(
            self.opponents()
                .filter(|_| may)
                .map(|target| self.try_strike(self.actor, target))
                .map(|(chance, lost)| chance * lost),
        )
    }

    /// What an opponent's turn against the actor costs it.
    fn taken(&self) -> f32 {
        mean(self.opponents().map(|foe| {
            let estimator = raw_estimator(self.scene, foe, self.profiles);
            let (chance, lost) = self.try_strike(foe, self.actor);
            let hostile =
                self.scene.abilities(foe).filter(|&id| self.scene.content()[id].aim.is_hostile());
            let (at, targets) = (At::One(self.actor), Group::of(self.actor));
            // What would help it is not used on it.
            let used = hostile.map(|id| estimator.ability(id, at, &targets, &mut ()).max(0.0));
            mean(used.chain([chance * lost]))
        }))
    }

    /// What each ability does beyond what the same turn would do without it.
    fn gains(&self) -> impl Iterator<Item = (AbilityId, f32)> {
        let (scene, plain) = (self.scene, self.plain_power());
        let allowed = scene
            .abilities(self.actor)
            .filter(|&id| scene.forbidder(self.actor, Choice::Ability(id)).is_none());
        allowed.map(move |id| {
            let candidates = legality::candidates(scene, self.actor, id).unwrap_or_default();
            let tried = if scene.content()[id].aim.is_group() {
                candidates
            } else {
                some_of(candidates).collect()
            };
            let worth = mean(
                legality::aims(scene, id, tried)
                    .map(|at| self.ability(id, at, &at.among(scene, candidates), &mut ())),
            );
            (id, (worth - if scene.content()[id].free { 0.0 } else { plain }).max(0.0))
        })
    }

    fn power(&self) -> f32 {
        // The share of turns on which it can be used.
        let share = |ability: &Ability| match ability {
            Ability { uses: Some(_), .. } => 0.25,
            Ability { cooldown: Some(_), .. } => 0.35,
            _ => {
                if ability.cost.is_empty() {
                    1.0
                } else {
                    0.5
                }
            }
        };
        self.plain_power()
            + self
                .gains()
                .map(|(id, gain)| gain * share(&self.scene.content()[id]))
                .fold(0.0, f32::max)
    }

    fn full_profile(&self) -> Profile {
        let gains: Vec<_> = self.gains().map(|(id, gain)| (id, TURN * gain)).collect();
        let mut prices = Vec::<(Pool, f32)>::new();
        for &(id, gain) in &gains {
            for (pool, cost) in &self.scene.content()[id].cost {
                prices.push((
                    *pool,
                    gain / legality::price(self.scene, self.actor, id, cost).unwrap_or(1).max(1)
                        as f32,
                ));
            }
        }
        // The first that is listed for a resource counts.
        prices.sort_by(|a, b| b.1.total_cmp(&a.1));
        Profile { power: self.power(), gains, prices, ..self.profile(self.actor).clone() }
    }
}
