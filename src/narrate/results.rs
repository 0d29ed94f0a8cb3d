//! What an action itself does, read from plays of it, and summed up in a few words.

use super::{Bounds, Entry};
use crate::engine::forecast::Story;
use crate::engine::{Event, MoraleReason, RollKind, Source};
use crate::model::{Action, Cause, Pool, Scene, State, StatusId, Who, ZoneId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Damage,
    /// Damage to the actor.
    Recoil,
    Defeat,
    Healing,
    Revival,
    Change(Pool),
    Gain(StatusId),
    Resistance(StatusId),
    /// Of some of its stacks.
    Loss(StatusId),
    End(StatusId),
    StateGain(State),
    StateLoss(State),
    Move(ZoneId),
    Summons,
    Leaving,
}

/// One thing that is done to someone.
#[derive(Clone, Copy, Debug)]
pub struct Consequence {
    pub kind: Kind,
    pub who: Who,
    pub amount: i32,
    /// That of the effect's own roll, if it had one.
    pub chance: Option<i32>,
}

/// The events that an action causes itself, without those of the triggers that it sets off.
pub fn own<R>(story: &Story<R>, action: Action) -> impl Iterator<Item = &Event<R>> + Clone {
    let cause = action.ability().map(Cause::Ability);
    story.events.iter().zip(&story.causes).filter(move |(_, own)| **own == cause).map(|pair| pair.0)
}

/// What the actor's action did in one play, less what it cost.
pub fn consequences<R>(
    scene: &Scene,
    actor: Who,
    action: Action,
    story: &Story<R>,
) -> Vec<Consequence> {
    consequences_in(scene, actor, action, own(story, action))
}

/// What an ability did in the step that these entries tell: "4 damage, Poisoned ×2".
pub fn gist(scene: &Scene, entries: &[Entry]) -> Option<String> {
    let Event::Action { actor, action, .. } = entries.first()?.event else { return None };
    let cause = Some(Cause::Ability(action.ability()?));
    let own = entries.iter().filter(|entry| entry.cause == cause).map(|entry| &entry.event);
    let mut all = consequences_in(scene, actor, action, own);
    // A defeat has a line of its own.
    all.retain(|each| each.kind != Kind::Defeat);
    (!all.is_empty()).then(|| summary(scene, &[all], false))
}

fn consequences_in<'a, R: 'a>(
    scene: &Scene,
    actor: Who,
    action: Action,
    events: impl Iterator<Item = &'a Event<R>>,
) -> Vec<Consequence> {
    let costs = action.ability().map_or(&[][..], |ability| &scene.content()[ability].cost);
    let mut unpaid: Vec<_> = costs.iter().map(|&(pool, _)| pool).collect();
    let (mut all, mut chance) = (Vec::new(), None);
    for event in events {
        let (kind, amount) = match *event {
            Event::Roll { kind: RollKind::Effect, chance: own, success, .. } => {
                chance = success.then_some(own);
                continue;
            }
            Event::Roll { kind: RollKind::Hit, success: false, .. } => {
                chance = None;
                continue;
            }
            Event::Damage { victim, damage, .. } if victim == actor => (Kind::Recoil, damage),
            Event::Damage { damage, .. } => (Kind::Damage, damage),
            Event::Defeated { who, .. } if who != actor => (Kind::Defeat, 1),
            _ if action.ability().is_none() => continue,
            Event::Resource { resource, delta, trigger: None, .. } => {
                let pool = Pool::Resource(resource);
                if let Some(index) = unpaid.iter().position(|&own| own == pool && delta < 0) {
                    unpaid.remove(index);
                    continue;
                }
                (Kind::Change(pool), delta)
            }
            Event::MoraleShift { reason: MoraleReason::Effect, delta, .. } => {
                (Kind::Change(Pool::Morale), delta)
            }
            Event::Healed { amount, .. } => (Kind::Healing, amount),
            Event::Revived { hp, .. } => (Kind::Revival, hp),
            Event::StatusApplied { status, stacks, .. } => (Kind::Gain(status), stacks),
            Event::StatusResisted { status, .. } => (Kind::Resistance(status), 1),
            // A shield that takes some of a blow shows in the damage.
            Event::StatusRemoved { status, who, .. }
                if scene.content()[status].absorbs
                    && all
                        .iter()
                        .any(|own: &Consequence| own.who == who && own.kind == Kind::Damage) =>
            {
                continue;
            }
            Event::StatusRemoved { status, stacks: 0, .. } => (Kind::End(status), 1),
            Event::StatusRemoved { status, removed, .. } => (Kind::Loss(status), removed),
            Event::StateGained { state, source: Source::Effect, .. } => (Kind::StateGain(state), 1),
            Event::StateLost { state, source: Source::Effect, .. } => (Kind::StateLoss(state), 1),
            Event::Moved { to, .. } => (Kind::Move(to), 1),
            Event::Arrived { .. } => (Kind::Summons, 1),
            Event::Escaped { .. } => (Kind::Leaving, 1),
            // These are how it came about, or what the rules make of it.
            Event::Action { .. }
            | Event::Dice { .. }
            | Event::Roll { .. }
            | Event::Hit { .. }
            | Event::Miss { .. }
            | Event::Intercepted { .. }
            | Event::Defeated { .. }
            | Event::MoraleShift { .. }
            | Event::Resource { .. }
            | Event::StateGained { .. }
            | Event::StateLost { .. }
            | Event::Flee { .. }
            | Event::Rout { .. }
            | Event::Ambush { .. }
            | Event::Collapse { .. }
            | Event::TriggerFired { .. }
            | Event::Said { .. }
            | Event::Edit { .. }
            | Event::StageStart { .. }
            | Event::TickOrder { .. }
            | Event::TickEnd
            | Event::FightEnd { .. } => continue,
        };
        all.extend(event.subject().map(|who| Consequence {
            kind,
            who,
            amount,
            chance: chance.take(),
        }));
    }
    all
}

/// "4–9 damage, Stunned 70%", over plays in which the dice fall in different ways.
pub fn summary(scene: &Scene, plays: &[Vec<Consequence>], with_chances: bool) -> String {
    let mut kinds = Vec::new();
    for each in plays.iter().flatten() {
        if !kinds.contains(&each.kind) {
            kinds.push(each.kind);
        }
    }
    let of = |kind| plays.iter().flatten().filter(move |each| each.kind == kind);
    let is_only_on = |kind, who| of(kind).all(|each| each.who == who);
    let has_one_victim =
        of(Kind::Damage).next().is_some_and(|first| is_only_on(Kind::Damage, first.who));
    let is_certain_defeat =
        plays.iter().all(|play| play.iter().any(|each| each.kind == Kind::Defeat));
    // Stacks that go one by one, until none is left, are told as the end.
    let is_ended_by_all = |status| {
        plays.iter().all(|play| {
            let of = |kind| play.iter().filter(move |each| each.kind == kind).map(|each| each.who);
            of(Kind::Loss(status)).all(|who| of(Kind::End(status)).any(|own| own == who))
        })
    };
    let words = kinds.iter().filter_map(|&kind| {
        let in_each = plays.iter().map(|play| play.iter().filter(move |each| each.kind == kind));
        let is_single = is_only_on(kind, of(kind).next()?.who);
        let times = Bounds::of(in_each.clone().map(|own| own.count() as i32))?;
        let amount = match kind {
            Kind::Gain(_) => Bounds::of(in_each.filter_map(|own| own.map(|own| own.amount).max())),
            _ if is_single => Bounds::of(in_each.map(|own| own.map(|own| own.amount).sum())),
            _ => Bounds::of(of(kind).map(|each| each.amount)),
        }?;
        let status = |status: StatusId| &scene.content()[status].name;
        let mut words = match kind {
            Kind::Damage if has_one_victim && is_certain_defeat => amount.to_string(),
            Kind::Damage => format!("{amount} damage"),
            Kind::Recoil => format!("{amount} damage to itself"),
            Kind::Defeat if times.low == 0 => return Some("may defeat".into()),
            Kind::Defeat if has_one_victim => return Some("defeats".into()),
            Kind::Defeat => return Some(format!("defeats {times}")),
            Kind::Healing => format!("heals {amount}"),
            Kind::Revival => format!("revives with {amount} HP"),
            Kind::Change(pool) => format!("{} {}", amount.signed(), scene.rules().pool_name(pool)),
            Kind::Gain(own) if amount.high > 1 => format!("{} ×{amount}", status(own)),
            Kind::Gain(own) => status(own).clone(),
            Kind::Resistance(own) => format!("{} resisted", status(own)),
            Kind::Loss(own) if is_ended_by_all(own) => return None,
            Kind::Loss(own) => format!("-{amount} {}", status(own)),
            Kind::End(own) => format!("ends {}", status(own)),
            Kind::StateGain(state) => state.to_string(),
            Kind::StateLoss(state) => format!("ends {state}"),
            Kind::Move(zone) => format!("moves to {}", scene.zone(zone).name),
            Kind::Summons if is_single => {
                format!("summons {}", scene.name(of(kind).next()?.who))
            }
            Kind::Summons => return Some(format!("summons {times}")),
            Kind::Leaving => "leaves".into(),
        };
        if !is_single && times.high > 1 {
            words += &format!(" {} {times}", if kind == Kind::Damage { "to" } else { "on" });
        }
        let chance = Bounds::of(of(kind).filter_map(|each| each.chance)).filter(|_| with_chances);
        words.extend(chance.map(|chance| format!(" {chance}%")));
        Some(words)
    });
    Vec::from_iter(words).join(", ")
}
