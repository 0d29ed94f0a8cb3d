//! One line of narration for each event.

use super::about::cause_name;
use super::{deeds, edits};
use crate::engine::{Event, MoraleReason, Outcome, RollKind, Source};
use crate::model::{Action, Cause, Choice, Pool, Scene, State, Verb, Who, mix};
use crate::text::capitalized;

const DEFEAT: [&str; 3] = ["{name} falls", "{name} crumples", "{name} is defeated"];
const FLEE: [&str; 3] = [
    "{name} breaks under pressure and flees",
    "{name} has had enough and runs",
    "{name} loses heart and turns to flee",
];
const ROUT: [&str; 2] =
    ["{name} panics, alone and surrounded", "{name} finds nobody left, and panics"];
const COLLAPSE: [&str; 2] = [
    "The front line crumbles — backliners are exposed",
    "The front line is gone — nothing shields the backliners",
];

/// The figures come from the event alone, so it can tell of one that is past or still to come.
pub fn tell<R>(scene: &Scene, seed: u64, event: &Event<R>, cause: Option<Cause>) -> Option<String> {
    let name = |who: Who| scene.name(who);
    let one_of = |lines: &[&str], who| variant(scene, seed, lines, who);
    Some(match *event {
        Event::Action { actor, action, .. } => match action {
            Action::Guard => format!("{} guards", name(actor)),
            Action::Brace => format!("{} braces", name(actor)),
            Action::Use { ability, at } => deeds::usage(scene, actor, ability, at),
            Action::Wait => match scene.forbidder(actor, Choice::Plain(Verb::Attack)) {
                Some(holder) if holder.forbids.all => deeds::helpless(scene, actor, &holder.name),
                _ => format!("{} waits", name(actor)),
            },
            _ => return None,
        },
        Event::Roll { kind, roller, target, success, .. } => {
            let own = cause.map(|cause| cause_name(scene.content(), cause));
            match (kind, cause, own) {
                (RollKind::Effect, Some(cause), Some(own))
                    if deeds::is_gamble(scene.content(), cause) =>
                {
                    let result = if success { "succeeds" } else { "fails" };
                    format!("{own}: the roll for {} {result}", name(target.unwrap_or(roller)))
                }
                (RollKind::Effect, _, Some(own)) => roll(kind, &own, target.map(name), success),
                (RollKind::Hit, Some(Cause::Status(_) | Cause::Trigger(_)), Some(own)) => {
                    format!("{own}: {}", roll(kind, name(roller), target.map(name), success))
                }
                _ => roll(kind, name(roller), target.map(name), success),
            }
        }
        Event::Intercepted { interceptor, target, heroic, .. } => {
            let (ally, target) = (name(interceptor), name(target));
            match heroic && scene.rules().narration {
                true => format!("{ally} staggers forward to shield {target}, barely standing"),
                false => format!("{ally} steps in front of {target}, taking the blow"),
            }
        }
        Event::Damage { victim, damage, hp, absorbed, .. } => {
            let guard =
                if absorbed == 0 { String::new() } else { format!(" guards off {absorbed} and") };
            let (name, from) = (name(victim), deeds::origin(scene, victim, cause));
            match damage {
                0 => format!("{name}{guard} takes no damage{from}"),
                _ => format!("{name}{guard} takes {damage} damage{from}, {hp} HP left"),
            }
        }
        Event::Defeated { who, .. } => {
            let (rules, tags) = (scene.rules(), &scene.encounter()[who].tags);
            let flavor = tags.iter().find_map(|tag| rules.defeat_flavor.get(tag));
            match flavor.filter(|_| rules.narration) {
                Some(lines) => one_of(&Vec::from_iter(lines.iter().map(String::as_str)), who),
                None => one_of(&DEFEAT, who),
            }
        }
        Event::MoraleShift { who, delta, reason, morale, .. } => {
            let (before, why) = (morale.saturating_sub(delta), shift_words(scene, reason, cause));
            format!("{}: morale {before} → {morale}, {why}", name(who))
        }
        Event::Flee { who, .. } => one_of(&FLEE, who),
        Event::Rout { who } => one_of(&ROUT, who),
        Event::Collapse { exposed, .. } => one_of(&COLLAPSE, exposed.iter().next()?),
        Event::Ambush { who, zone } => {
            format!("{} walks into an ambush in {}", name(who), scene.zone(zone).name)
        }
        // Companions on the march part and meet at every step, which matters only near an enemy.
        Event::StateGained { who, source: Source::Position, .. }
        | Event::StateLost { who, source: Source::Position, .. }
            if !scene.has_enemy(who) =>
        {
            return None;
        }
        Event::StateGained { who, state, source, .. } => match (state, source) {
            (_, Source::Effect) => {
                format!("{} is {state}{}", name(who), deeds::origin(scene, who, cause))
            }
            (State::Engaged | State::Guarded, _) | (_, Source::MoraleCollapse | Source::Edit) => {
                return None;
            }
            _ => format!("{} is {state}", name(who)),
        },
        Event::StateLost { who, state, source: Source::Effect } => {
            format!("{} is no longer {state}", name(who))
        }
        Event::StateLost {
            who,
            state: state @ (State::Protected | State::Backline | State::Fleeing),
            source,
        } => (source != Source::Edit).then(|| format!("{} is no longer {state}", name(who)))?,
        Event::Escaped { who } if cause.is_some() => format!("{} leaves the fight", name(who)),
        Event::Escaped { who } => format!("{} escapes from the fight", name(who)),
        Event::Resource { who, resource, delta, amount, trigger } => {
            let is_cost = match cause {
                Some(Cause::Ability(id)) => {
                    let mut pools = scene.content()[id].cost.iter().map(|&(pool, _)| pool);
                    scene.abilities(who).any(|own| own == id)
                        && pools.any(|pool| pool == Pool::Resource(resource))
                }
                _ => cause.is_none(),
            };
            let (verb, from) = match trigger {
                None if delta < 0 && is_cost => ("spends", String::new()),
                _ if delta < 0 => ("loses", String::new()),
                None => ("gains", deeds::origin(scene, who, cause)),
                Some(_) => ("gains", String::new()),
            };
            let resource = &scene.rules().resources[resource.index()].name;
            format!("{} {verb} {} {resource}{from}, now {amount}", name(who), delta.unsigned_abs())
        }
        Event::Moved { who, to, .. } => format!("{} moves to {}", name(who), scene.zone(to).name),
        Event::Edit { ref edit, .. } => format!("Edit: {}", edits::words(scene, edit)),
        Event::FightEnd { outcome, objective: Some(id) }
            if let Some(objective) = scene.encounter().objective(id) =>
        {
            format!("{}: {}", capitalized(&outcome.to_string()), objective.words)
        }
        Event::FightEnd { outcome, .. } => match outcome {
            Outcome::Victory => "Victory: only the party is left",
            Outcome::Defeat => "Defeat: the party has lost",
            Outcome::Retreat => "Retreat: the player has escaped",
            Outcome::Stalemate => "Stalemate: the tick limit has passed",
        }
        .into(),
        Event::Healed { who, amount, hp, .. } => deeds::healing(scene, who, amount, hp, cause)?,
        Event::Revived { who, hp, .. } => {
            format!("{} rises again with {hp} HP", name(who))
        }
        Event::StatusApplied { who, status, stacks, turns, .. } => {
            deeds::gain(scene, who, status, stacks, turns)
        }
        Event::StatusResisted { who, status, .. } => deeds::resistance(scene, who, status),
        Event::StatusRemoved { who, status, stacks, .. } => deeds::loss(scene, who, status, stacks),
        // What any other trigger does speaks for it.
        Event::TriggerFired { who, trigger, .. } => {
            let own = super::about::trigger_name(scene.content(), trigger);
            let is_once = scene.content()[trigger].limit.is_some();
            format!("{} sets off {}", name(who), own.filter(|_| is_once)?)
        }
        Event::Arrived { who, summoner: Some(summoner), .. } => {
            format!("{} summons {}", name(summoner), name(who))
        }
        Event::Arrived { who, zone, .. } => {
            format!("{} arrives in {}", name(who), scene.zone(zone).name)
        }
        Event::Said { ref text, .. } => text.clone(),
        Event::StageStart { stage, ref encounter, .. } => {
            let title =
                if encounter.is_some() { &scene.encounter().name } else { "the party rests" };
            let carried = if stage > 1 { deeds::carried(scene) } else { String::new() };
            format!("Stage {stage}: {title}{carried}")
        }
        Event::TickOrder { .. }
        | Event::Dice { .. }
        | Event::Hit { .. }
        | Event::Miss { .. }
        | Event::StateLost { .. }
        | Event::TickEnd => {
            return None;
        }
    })
}

/// Picks among wordings without touching the dice.
fn variant(scene: &Scene, seed: u64, lines: &[&str], who: Who) -> String {
    let luck = mix(mix(seed, scene.tick().into()), scene[who].identity);
    let pick = if scene.rules().narration { luck % lines.len() as u64 } else { 0 };
    lines[pick as usize].replace("{name}", scene.name(who))
}

fn roll(kind: RollKind, roller: &str, target: Option<&str>, success: bool) -> String {
    let (passed, failed) = match kind {
        RollKind::Hit => ("hits", "misses"),
        RollKind::Intercept => ("is in time to cover", "fails to cover"),
        RollKind::Counter => ("counters", "fails to counter"),
        RollKind::Breakthrough => ("breaks through the guard of", "fails to break the guard of"),
        RollKind::Effect => ("takes effect on", "fails to take effect on"),
        RollKind::Stabilize => ("stands firm", "loses footing"),
        RollKind::Disengage => ("disengages", "fails to disengage"),
        RollKind::Reposition if target.is_some() => ("outflanks", "fails to outflank"),
        RollKind::Reposition => ("repositions", "fails to reposition"),
    };
    let words = [Some(roller), Some(if success { passed } else { failed }), target];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// The reason for a shift of morale. That of an effect is its ability, status or trigger.
pub fn shift_words(scene: &Scene, reason: MoraleReason, cause: Option<Cause>) -> String {
    let cause = cause.filter(|_| reason == MoraleReason::Effect);
    cause.map_or(why(reason).into(), |cause| cause_name(scene.content(), cause))
}

fn why(reason: MoraleReason) -> &'static str {
    match reason {
        MoraleReason::Miss => "missed",
        MoraleReason::Damage => "wounded",
        MoraleReason::GuardAbsorb => "guard held",
        MoraleReason::KilledEnemy => "felled an enemy",
        MoraleReason::EnemyDefeated => "enemy fell",
        MoraleReason::AllyDefeated => "ally fell",
        MoraleReason::Effect => "effect",
        MoraleReason::Rout => "rout",
        MoraleReason::Resource => "resource rule",
    }
}
