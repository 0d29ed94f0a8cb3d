//! What a review notes of each run, beyond the usual totals.

use super::losses::{Ending, Fall, Harm, Losses};
use crate::ai;
use crate::campaign::Campaign;
use crate::engine::{AnySink, Event, EventKind, Fight, Outcome, Sink};
use crate::lab::batch::{Observer, Played};
use crate::lab::runs::{PartyState, party};
use crate::lab::spread::{Finds, Totals};
use crate::lab::stats::{Histogram, Sample};
use crate::lab::usage::Sums;
use crate::lab::{ExampleFight, RunTally};
use crate::model::{
    Cause, Choice, Controls, Group, ObjectiveId, Presence, Scene, Set, Verb, Who, ZoneId,
};
use std::collections::BTreeMap;

/// So many ticks in which nobody is hurt, comes, goes or gets anywhere new are a stall.
pub const STALL_TICKS: u32 = 15;
/// A side that leads by this many points is well ahead.
const CLEAR_LEAD: i64 = 25;

/// The runs in which something happened.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cases {
    pub ticks: Sample,
    /// The seed and the stage.
    pub first: Option<(u64, usize)>,
}

impl Cases {
    fn note(&mut self, seed: u64, stage: usize, tick: u32) {
        self.ticks.add(tick.into());
        self.first.get_or_insert((seed, stage));
    }

    pub fn count(&self) -> u64 {
        self.ticks.count
    }

    pub fn example(&self, kind: EventKind, id: Option<&str>) -> Option<ExampleFight> {
        self.first.map(|(seed, stage)| ExampleFight::of(seed, kind, id).in_stage(stage))
    }
}

impl Totals for Cases {
    fn append(&mut self, later: Self) {
        self.ticks.append(later.ticks);
        self.first = self.first.or(later.first);
    }
}

#[derive(Clone, Debug, Default)]
pub struct StageNotes {
    pub endings: BTreeMap<Ending, Losses>,
    /// The HP with which the party starts it, in the runs that win it.
    pub winners_hp: Sample,
    pub first_falls: BTreeMap<Fall, Cases>,
    pub comebacks: Cases,
    pub thrown_leads: Cases,
    pub settled: Histogram,
}

impl Totals for StageNotes {
    fn append(&mut self, later: Self) {
        Totals::append(&mut self.endings, later.endings);
        Totals::append(&mut self.first_falls, later.first_falls);
        self.winners_hp.append(later.winners_hp);
        self.comebacks.append(later.comebacks);
        self.thrown_leads.append(later.thrown_leads);
        self.settled.append(later.settled);
    }
}

pub struct Notes {
    pub totals: RunTally,
    pub stages: Vec<StageNotes>,
    pub wins: Finds,
    /// The lengths of the runs that are lost, and of those that are won.
    pub lengths: [Histogram; 2],
    /// In whole percent.
    pub hp_lost: Histogram,
    pub fallen: Histogram,
    /// By resource.
    pub spent: Vec<Histogram>,
    /// By `position`, with the stage of the first use.
    pub choices: BTreeMap<usize, (Sums, Cases)>,
    pub at_limit: Cases,
    pub stalled: Cases,
    pub sudden: Cases,
    controls: Controls,
    run: RunNotes,
    fight: FightNotes,
}

#[derive(Default)]
struct RunNotes {
    /// The most turns that any of the controlled has had, summed over the fights that are over.
    turns: u32,
    spent: Vec<u32>,
    stalled: Option<(usize, u32)>,
}

#[derive(Default)]
struct FightNotes {
    seed: u64,
    stage: usize,
    party: Group,
    controlled: Group,
    turns: Vec<u32>,
    start_hp: Vec<i32>,
    /// The party's together, in hundredths of a percent.
    came_with: u64,
    /// The HP that the party has lost to each.
    wounds: Vec<(Harm, u64)>,
    visited: Vec<Set<ZoneId>>,
    /// Who is acting and how, if it is one of the controlled.
    acting: Option<(Who, Choice)>,
    last_progress: u32,
    objective: Option<ObjectiveId>,
    first_fall: Option<(Fall, u32)>,
    /// The lowest and the highest lead.
    leads: [i64; 2],
    /// The last tick at whose end the party was not ahead, and the last when it was not behind.
    last_doubts: [u32; 2],
}

/// Plain actions come first, and then abilities.
pub fn position(choice: Choice) -> usize {
    match choice {
        Choice::Plain(verb) => enum_map::Enum::into_usize(verb),
        Choice::Ability(ability) => <Verb as strum::EnumCount>::COUNT + ability.index(),
    }
}

/// In points, of the HP that each side started this fight with. Those who are yet to be summoned, or may never arrive, do not count.
fn lead(scene: &Scene, start_hp: &[i32]) -> i64 {
    let (encounter, mut totals) = (scene.encounter(), [[0; 2]; 2]);
    for who in encounter
        .everyone()
        .filter(|&who| !encounter[who].is_summoned && scene[who].presence != Presence::Waiting)
    {
        let (own, [hp, most]) =
            (&scene[who], &mut totals[usize::from(scene[who].side == encounter.party())]);
        *hp += if own.is_fighting() { i64::from(own.hp) } else { 0 };
        *most += i64::from(start_hp[who.index()]);
    }
    let [theirs, ours] = totals.map(|[hp, most]| 100 * hp / most.max(1));
    ours - theirs
}

impl Notes {
    pub fn new(campaign: &Campaign, controls: Controls) -> Self {
        Self {
            totals: RunTally::new(campaign),
            stages: vec![StageNotes::default(); campaign.stages.len()],
            wins: Finds::default(),
            lengths: Default::default(),
            hp_lost: Histogram::default(),
            fallen: Histogram::default(),
            spent: vec![Histogram::default(); campaign.rules().resources.len()],
            choices: BTreeMap::new(),
            at_limit: Cases::default(),
            stalled: Cases::default(),
            sudden: Cases::default(),
            controls,
            run: RunNotes::default(),
            fight: FightNotes::default(),
        }
    }

    /// The sums of the choice that is being played out, if what `who` did is its doing.
    fn credited(&mut self, scene: &Scene, who: Option<Who>) -> Option<&mut Sums> {
        let (actor, choice) = self.fight.acting?;
        let cause = if let Choice::Ability(ability) = choice {
            Some(Cause::Ability(ability))
        } else {
            None
        };
        let is_its = who.is_none_or(|who| who == actor) && scene.cause == cause;
        Some(&mut self.choices.get_mut(&position(choice)).filter(|_| is_its)?.0)
    }

    fn note_tick(&mut self, scene: &Scene) {
        let lead = lead(scene, &self.fight.start_hp);
        let (fight, tick) = (&mut self.fight, scene.tick());
        fight.leads = [fight.leads[0].min(lead), fight.leads[1].max(lead)];
        for (last, is_in_doubt) in fight.last_doubts.iter_mut().zip([lead <= 0, lead >= 0]) {
            *last = if is_in_doubt { tick } else { *last };
        }
        if tick - fight.last_progress >= STALL_TICKS {
            self.run.stalled.get_or_insert((fight.stage, tick));
        }
    }

    fn note_loss(&mut self, fight: &Fight, Played { seed, outcome, ticks }: Played) {
        let (scene, stage) = (fight.scene(), self.fight.stage);
        let has_fallen = |who: Who| scene[who].presence == Presence::Defeated;
        let has_escaped = |&who: &Who| scene[who].presence == Presence::Escaped;
        let ending = match (outcome, self.fight.objective) {
            (_, Some(objective)) => Ending::Objective(objective),
            (Outcome::Stalemate, _) => ai::quarries(scene, scene.encounter().hero())
                .and_then(|quarries| quarries.iter().find(has_escaped))
                .map_or(Ending::Limit, Ending::GetsAway),
            (Outcome::Retreat, _) => Ending::PlayerEscapes,
            _ if scene.encounter().player.is_some_and(has_fallen) => Ending::PlayerFalls,
            _ if self.fight.party.iter().any(|who| has_escaped(&who)) => Ending::Scattered,
            _ => Ending::AllFall,
        };
        let losses = self.stages[stage].endings.entry(ending).or_default();
        losses.cases.note(seed, stage, ticks);
        losses.came_with.add(self.fight.came_with);
        for &(harm, hp) in &self.fight.wounds {
            *losses.wounds.entry(harm).or_default() += hp;
        }
        if let Some((fall, tick)) = self.fight.first_fall {
            self.stages[stage].first_falls.entry(fall).or_default().note(seed, stage, tick);
        }
        if outcome == Outcome::Stalemate {
            self.at_limit.note(seed, stage, ticks);
        } else if self.run.turns < 2 {
            self.sudden.note(seed, stage, ticks);
        }
    }
}

impl Sink for Notes {
    type Terms = ();

    fn emit(&mut self, scene: &Scene, event: Event<()>) {
        let (fight, tick) = (&mut self.fight, scene.tick());
        match event {
            Event::Action { actor, action, .. } => {
                fight.acting = fight.controlled.contains(actor).then_some((actor, action.choice()));
                if fight.acting.is_some() {
                    fight.turns[actor.index()] += u32::from(!scene.content().is_free(action));
                    let (sums, cases) = self.choices.entry(position(action.choice())).or_default();
                    sums.uses += 1;
                    cases.note(fight.seed, fight.stage, tick);
                }
            }
            Event::Damage { attacker, victim, hp_lost, .. } if hp_lost > 0 => {
                fight.last_progress = tick;
                if fight.party.contains(victim) {
                    let (harm, hp) = (Harm::by(attacker, scene), u64::from(hp_lost.unsigned_abs()));
                    match fight.wounds.iter_mut().find(|(own, _)| *own == harm) {
                        Some((_, so_far)) => *so_far += hp,
                        None => fight.wounds.push((harm, hp)),
                    }
                }
                if let Some(sums) =
                    self.credited(scene, Some(attacker)).filter(|_| victim != attacker)
                {
                    sums.damage += u64::from(hp_lost.unsigned_abs());
                }
            }
            Event::Healed { amount, .. } | Event::Revived { amount, .. } => {
                if let Some(sums) = self.credited(scene, None) {
                    sums.healing += u64::from(amount.unsigned_abs());
                }
            }
            Event::Defeated { who, by, .. }
                if fight.party.contains(who) && fight.first_fall.is_none() =>
            {
                let harm = Harm::by(by, scene).of_first_copy(scene.encounter());
                fight.first_fall = Some((Fall { victim: who, harm }, tick));
            }
            Event::Moved { who, to, .. } if !fight.visited[who.index()].contains(to) => {
                fight.visited[who.index()].insert(to);
                fight.last_progress = tick;
            }
            Event::Escaped { .. } | Event::Arrived { .. } => fight.last_progress = tick,
            Event::Resource { who, resource, delta: delta @ ..0, .. }
                if fight.party.contains(who) =>
            {
                let spent = &mut self.run.spent[resource.index()];
                *spent = spent.saturating_add(delta.unsigned_abs());
            }
            Event::FightEnd { objective, .. } => fight.objective = objective,
            Event::TickEnd => self.note_tick(scene),
            _ => {}
        }
        self.totals.stages[self.fight.stage].tally.emit(scene, event);
    }
}

impl Observer for Notes {
    type Sink<'a> = AnySink<'a, ()>;

    fn enter(&mut self, seed: u64, stage: usize, scene: &Scene) -> Self::Sink<'_> {
        self.totals.enter(seed, stage, scene);
        if stage == 0 {
            self.run = RunNotes { spent: vec![0; self.spent.len()], ..RunNotes::default() };
        }
        let encounter = scene.encounter();
        self.fight = FightNotes {
            seed,
            stage,
            party: party(encounter),
            controlled: encounter.controlled(self.controls),
            turns: vec![0; encounter.cast.len()],
            came_with: PartyState::of(scene).hp,
            visited: scene.fighters().iter().map(|own| Set::of(own.zone)).collect(),
            start_hp: scene.fighters().iter().map(|own| own.hp).collect(),
            ..FightNotes::default()
        };
        AnySink::new(self)
    }

    fn leave(&mut self, stage: usize, fight: &Fight, played: Played) {
        self.totals.leave(stage, fight, played);
        let (Played { seed, ticks, .. }, is_won) = (played, played.outcome == Outcome::Victory);
        let (notes, of_stage) = (&self.fight, &mut self.stages[stage]);
        self.run.turns += notes.turns.iter().max().unwrap_or(&0);
        of_stage.settled.add((notes.last_doubts[usize::from(!is_won)] + 1).min(ticks), seed);
        match notes.leads {
            [lowest, _] if is_won && lowest <= -CLEAR_LEAD => {
                of_stage.comebacks.note(seed, stage, ticks)
            }
            [_, highest] if !is_won && highest >= CLEAR_LEAD => {
                of_stage.thrown_leads.note(seed, stage, ticks)
            }
            _ => {}
        }
        if is_won {
            of_stage.winners_hp.add(notes.came_with);
        } else {
            self.note_loss(fight, played);
        }
    }

    fn finish(&mut self, scene: &Scene, played: Played, hp_lost: u64) {
        self.totals.finish(scene, played, hp_lost);
        let (Played { seed, ticks, .. }, is_won) = (played, played.outcome == Outcome::Victory);

        self.wins.0.extend(is_won.then_some(seed));
        self.lengths[usize::from(is_won)].add(ticks, seed);
        self.hp_lost.add((hp_lost as u32 + 50) / 100, seed);
        self.fallen.add(PartyState::of(scene).fallen, seed);
        self.spent.iter_mut().zip(&self.run.spent).for_each(|(all, &spent)| all.add(spent, seed));
        if let Some((stage, tick)) =
            self.run.stalled.filter(|_| played.outcome != Outcome::Stalemate)
        {
            self.stalled.note(seed, stage, tick);
        }
    }
}

impl Totals for Notes {
    fn append(&mut self, later: Self) {
        self.totals.append(later.totals);
        Totals::append(&mut self.stages, later.stages);
        self.wins.append(later.wins);
        self.lengths.iter_mut().zip(later.lengths).for_each(|(own, later)| own.append(later));
        self.hp_lost.append(later.hp_lost);
        self.fallen.append(later.fallen);
        Totals::append(&mut self.spent, later.spent);
        Totals::append(&mut self.choices, later.choices);
        self.at_limit.append(later.at_limit);
        self.stalled.append(later.stalled);
        self.sudden.append(later.sudden);
    }
}
