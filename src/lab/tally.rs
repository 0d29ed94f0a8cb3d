//! The totals of a batch of fights.

use super::Rate;
use super::batch::Played;
use super::stats::mean;
use super::usage::UsageTally;
use crate::engine::{Event, EventKind, Mechanic, Outcome, RollKind, Sink};
use crate::model::{ById, Encounter, Presence, Scene, Verb};
use enum_map::{Enum, EnumMap};
use strum::{EnumCount, VariantArray};

/// Mean morale is kept for this many ticks, which bounds a tally's size.
const MORALE_TICKS: usize = 200;

/// The fights in which something happened.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Occurrence {
    pub fights: u64,
    pub victories: u64,
    pub first_seed: Option<u64>,
}

impl From<Played> for Occurrence {
    fn from(Played { seed, outcome, .. }: Played) -> Self {
        Self { fights: 1, victories: (outcome == Outcome::Victory).into(), first_seed: Some(seed) }
    }
}

impl Occurrence {
    pub(super) fn add(&mut self, other: Self) {
        self.fights += other.fights;
        self.victories += other.victories;
        self.first_seed = self.first_seed.into_iter().chain(other.first_seed).min();
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CombatantTally {
    /// The fights at whose end it lay fallen. One who is revived has not.
    pub defeats: u64,
    pub escapes: u64,
    /// The fights that it took no part in: it never came, or lay fallen from an earlier one.
    pub absences: u64,
    /// The fights in which its morale broke.
    pub flights: u64,
    pub damage_dealt: u64,
    pub damage_taken: u64,
    /// What its guard took off blows.
    pub damage_absorbed: u64,
    /// The part of the damage taken that was meant for an ally.
    pub damage_intercepted: u64,
    pub interceptions_tried: u64,
    pub interceptions_made: u64,
    pub actions: EnumMap<Verb, u64>,
    /// The first seeds in which it falls, and in which it acts.
    pub first_fall: Option<u64>,
    pub first_turn: Option<u64>,
    has_fled: bool,
    /// Whether it has been fallen since before the present fight.
    is_down: bool,
}

impl CombatantTally {
    pub fn action_share(&self, verb: Verb) -> f64 {
        mean(self.actions[verb], self.actions.values().sum())
    }

    fn add(&mut self, other: &Self) {
        self.defeats += other.defeats;
        self.escapes += other.escapes;
        self.absences += other.absences;
        self.first_fall = self.first_fall.or(other.first_fall);
        self.first_turn = self.first_turn.or(other.first_turn);
        self.flights += other.flights;
        self.damage_dealt += other.damage_dealt;
        self.damage_taken += other.damage_taken;
        self.damage_absorbed += other.damage_absorbed;
        self.damage_intercepted += other.damage_intercepted;
        self.interceptions_tried += other.interceptions_tried;
        self.interceptions_made += other.interceptions_made;
        add_by_key(&mut self.actions, &other.actions);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub runs: u64,
    pub outcomes: EnumMap<Outcome, Occurrence>,
    pub mechanics: EnumMap<Mechanic, Occurrence>,
    /// How often each mechanic fired.
    firings: EnumMap<Mechanic, u64>,
    pub events: [u64; EventKind::COUNT],
    /// How many fights ended in each tick.
    pub lengths: Vec<u64>,
    pub combatants: Vec<CombatantTally>,
    /// A row for the end of each tick. It has each combatant's morale summed over the fights that it
    /// was still in, and their number.
    morale: Vec<[u64; 2]>,
    pub(super) usage: UsageTally,
    fired: EnumMap<Mechanic, bool>,
    /// That of the run in hand.
    seed: u64,
}

impl Tally {
    pub fn new(encounter: &Encounter) -> Self {
        let ticks = encounter.tick_limit as usize;
        Self {
            runs: 0,
            outcomes: Default::default(),
            mechanics: Default::default(),
            firings: Default::default(),
            events: [0; EventKind::COUNT],
            lengths: vec![0; ticks + 1],
            combatants: vec![CombatantTally::default(); encounter.cast.len()],
            morale: Vec::new(),
            usage: UsageTally::new(encounter),
            fired: Default::default(),
            seed: 0,
        }
    }

    pub fn rate(&self, hits: u64) -> Rate {
        Rate { hits, runs: self.runs }
    }

    pub fn outcome(&self, outcome: Outcome) -> Rate {
        self.rate(self.outcomes[outcome].fights)
    }

    pub fn events(&self, kind: EventKind) -> u64 {
        self.events[kind as usize]
    }

    pub fn firings(&self, mechanic: Mechanic) -> u64 {
        self.firings[mechanic]
    }

    /// The fights at whose end a combatant is still there, has escaped and has fallen.
    pub fn fates(&self, own: &CombatantTally) -> [u64; 3] {
        [self.runs - own.absences - own.escapes - own.defeats, own.escapes, own.defeats]
    }

    /// Of the fights that it took part in.
    pub fn rate_for(&self, own: &CombatantTally, hits: u64) -> Rate {
        Rate { hits, runs: self.runs - own.absences }
    }

    /// Those who were in any fight, each with its position.
    pub fn participants(&self) -> impl Iterator<Item = (usize, &CombatantTally)> {
        self.combatants.iter().enumerate().filter(|(_, own)| own.absences < self.runs)
    }

    /// That of the combatant at this position, at the end of each tick.
    pub fn mean_morale(&self, position: usize) -> impl Iterator<Item = f64> {
        let ticks = self.morale.iter().skip(position).step_by(self.combatants.len());
        ticks.take_while(|[_, fights]| *fights > 0).map(|&[total, fights]| mean(total, fights))
    }

    pub fn mean_ticks(&self) -> f64 {
        self.per_fight(self.total_ticks())
    }

    pub fn per_fight(&self, total: u64) -> f64 {
        mean(total, self.runs)
    }

    pub fn total_ticks(&self) -> u64 {
        (0..).zip(&self.lengths).map(|(ticks, fights)| ticks * fights).sum()
    }

    /// The length that this percentage of the fights stays within.
    pub fn ticks_percentile(&self, percent: u64) -> usize {
        let mut shorter = 0;
        let within = self.lengths.iter().position(|fights| {
            shorter += fights;
            shorter > 0 && shorter * 100 >= self.runs * percent
        });
        within.unwrap_or(0)
    }

    /// The fights by length in at most `bars` even bins, as each bin's first tick and its count.
    /// The longest hundredth is left out, so that a few long fights do not squash the rest.
    pub fn histogram(&self, bars: usize) -> Vec<(usize, u64)> {
        let (first, last) = (self.ticks_percentile(0), self.ticks_percentile(99));
        let width = (last + 1 - first).div_ceil(bars.max(1));
        let bins = self.lengths[first..=last].chunks(width).map(|bin| bin.iter().sum());
        (first..).step_by(width).zip(bins).collect()
    }

    /// The victory rate of the fights with a mechanic, and of those without it.
    pub fn victory_by(&self, mechanic: Mechanic) -> [Rate; 2] {
        let (with, all) = (self.mechanics[mechanic], self.outcome(Outcome::Victory));
        [
            Rate { hits: with.victories, runs: with.fights },
            Rate { hits: all.hits - with.victories, runs: all.runs - with.fights },
        ]
    }

    pub fn add(&mut self, other: &Self) {
        self.runs += other.runs;
        let (own, others) = (
            self.outcomes.values_mut().chain(self.mechanics.values_mut()),
            other.outcomes.values().chain(other.mechanics.values()),
        );
        own.zip(others).for_each(|(own, &other)| own.add(other));
        add_by_key(&mut self.firings, &other.firings);
        add_each(&mut self.events, &other.events);
        add_each(&mut self.lengths, &other.lengths);
        self.morale.resize(self.morale.len().max(other.morale.len()), [0; 2]);
        add_each(self.morale.as_flattened_mut(), other.morale.as_flattened());
        self.usage.join(&other.usage);
        self.combatants.iter_mut().zip(&other.combatants).for_each(|(own, other)| own.add(other));
    }

    /// Gets ready for a fight in which nothing has happened yet.
    pub(super) fn open(&mut self, seed: u64, scene: &Scene) {
        self.seed = seed;
        for (combatant, fighter) in self.combatants.iter_mut().zip(scene.fighters()) {
            combatant.is_down = fighter.presence == Presence::Defeated;
        }
    }

    /// Takes note of a fight whose events have all been counted.
    pub(super) fn close(&mut self, scene: &Scene, played: Played) {
        let (fight, Played { seed, outcome, ticks }) = (Occurrence::from(played), played);
        self.runs += 1;
        self.lengths[ticks as usize] += 1;
        self.outcomes[outcome].add(fight);
        for (occurrence, fired) in
            self.mechanics.values_mut().zip(std::mem::take(&mut self.fired).into_values())
        {
            if fired {
                occurrence.add(fight);
            }
        }
        self.seed = 0;
        for (combatant, fighter) in self.combatants.iter_mut().zip(scene.fighters()) {
            match (fighter.presence, std::mem::take(&mut combatant.is_down)) {
                (Presence::Waiting | Presence::Removed, _) | (_, true) => combatant.absences += 1,
                (Presence::Defeated, _) => {
                    combatant.defeats += 1;
                    combatant.first_fall.get_or_insert(seed);
                }
                (Presence::Escaped, _) => combatant.escapes += 1,
                (Presence::Fighting, _) => {}
            }
            if combatant.first_turn.is_none() && combatant.actions.values().any(|&times| times > 0)
            {
                combatant.first_turn = Some(seed);
            }
            combatant.flights += u64::from(std::mem::take(&mut combatant.has_fled));
        }
    }

    #[inline(always)]
    pub fn count<R>(&mut self, event: &Event<R>) {
        self.events[event.kind() as usize] += 1;
        for &mechanic in Mechanic::VARIANTS {
            if mechanic.fires_in(event) {
                self.firings[mechanic] += 1;
                self.fired[mechanic] = true;
            }
        }
        let all = &mut self.combatants;
        match *event {
            Event::Action { actor, action, .. } => all.at_mut(actor).actions[action.verb()] += 1,
            Event::Roll { kind: RollKind::Intercept, roller, success, .. } => {
                all.at_mut(roller).interceptions_tried += 1;
                all.at_mut(roller).interceptions_made += u64::from(success);
            }
            Event::Damage { victim, attacker, hp_lost, absorbed, intercepted, .. } => {
                let (lost, absorbed) = (u64::from(hp_lost as u32), u64::from(absorbed as u32));
                if attacker != victim {
                    all.at_mut(attacker).damage_dealt += lost;
                }
                let victim = all.at_mut(victim);
                victim.damage_taken += lost;
                victim.damage_absorbed += absorbed;
                if intercepted {
                    victim.damage_intercepted += lost;
                }
            }
            Event::Revived { who, .. } => all.at_mut(who).is_down = false,
            Event::Flee { who, .. } => all.at_mut(who).has_fled = true,
            _ => {}
        }
    }

    fn note_morale(&mut self, scene: &Scene) {
        let (tick, cast) = (scene.tick as usize, self.combatants.len());
        if tick > MORALE_TICKS {
            return;
        }
        if self.morale.len() < tick * cast {
            std::hint::cold_path();
            self.morale.resize(tick * cast, [0; 2]);
        }
        for ([total, fights], fighter) in
            self.morale[(tick - 1) * cast..].iter_mut().zip(scene.fighters())
        {
            if fighter.is_fighting() {
                *total += u64::from(fighter.morale as u32);
                *fights += 1;
            }
        }
    }
}

fn add_each(totals: &mut [u64], more: &[u64]) {
    totals.iter_mut().zip(more).for_each(|(total, more)| *total += more);
}

fn add_by_key<K: Enum>(totals: &mut EnumMap<K, u64>, more: &EnumMap<K, u64>) {
    add_each(totals.as_mut_slice(), more.as_slice());
}

impl Sink for Tally {
    type Terms = ();

    #[inline(always)]
    fn emit(&mut self, scene: &Scene, event: Event<()>) {
        self.count(&event);
        self.usage.count(scene, &event, self.seed);
        if matches!(event, Event::TickEnd) {
            self.note_morale(scene);
        }
        event.discard();
    }
}
