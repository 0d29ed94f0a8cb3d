//! One line of narration for each event.

use super::about::{cause_name, stacked};
use super::deeds;
use crate::engine::{Change, Edit, Event, Fight, MoraleReason, Outcome, RollKind, Source};
use crate::model::mix;
use crate::model::{Action, Cause, Choice, Pool, Scene, State, Verb, Who};
use crate::text::count;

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

/// For the event that has just happened in the scene.
pub fn describe<R>(scene: &Scene, seed: u64, event: &Event<R>) -> Option<String> {
    tell(scene, seed, event, scene.cause)
}

/// The figures come from the event alone, so it can tell of one that is past or still to come.
pub fn tell<R>(scene: &Scene, seed: u64, event: &Event<R>, cause: Option<Cause>) -> Option<String> {
    let name = |who: Who| scene.name(who);
    let voice = Voice { scene, seed };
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
                (RollKind::Effect, _, Some(own)) => roll(kind, &own, target.map(name), success),
                (RollKind::Hit, Some(Cause::Status(_) | Cause::Trigger(_)), Some(own)) => {
                    format!("{own}: {}", roll(kind, name(roller), target.map(name), success))
                }
                _ => roll(kind, name(roller), target.map(name), success),
            }
        }
        Event::Intercepted { interceptor, target, heroic: true, .. } if scene.rules().narration => {
            format!(
                "{} staggers forward to shield {}, barely standing",
                name(interceptor),
                name(target)
            )
        }
        Event::Intercepted { interceptor, target, .. } => {
            format!("{} steps in front of {}, taking the blow", name(interceptor), name(target))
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
        Event::Defeated { who, .. } => voice.defeat(who),
        Event::MoraleShift { who, delta, reason, morale, .. } => {
            let (before, why) = (morale.saturating_sub(delta), shift_words(scene, reason, cause));
            format!("{}: morale {before} → {morale}, {why}", name(who))
        }
        Event::Flee { who, .. } => voice.say(&FLEE, who),
        Event::Rout { who } => voice.say(&ROUT, who),
        Event::Collapse { exposed, .. } => voice.say(&COLLAPSE, exposed.iter().next()?),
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
                    scene.abilities(who).any(|own| own == id)
                        && scene.content()[id]
                            .cost
                            .iter()
                            .any(|own| own.0 == Pool::Resource(resource))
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
        Event::Edit { ref edit, .. } => format!("Edit: {}", edited(scene, edit)),
        Event::FightEnd { outcome, objective: Some(id) }
            if let Some(objective) = scene.encounter().objective(id) =>
        {
            format!("{}: {}", crate::text::capitalized(&outcome.to_string()), objective.words)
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
            format!(
                "Stage {stage}: {title}{}",
                if stage > 1 { deeds::carried(scene) } else { String::new() }
            )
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
struct Voice<'a> {
    scene: &'a Scene,
    seed: u64,
}

impl Voice<'_> {
    fn say(&self, variants: &[impl AsRef<str>], who: Who) -> String {
        let whim = mix(mix(self.seed, self.scene.tick().into()), self.scene[who].identity);
        let pick = if self.scene.rules().narration { whim % variants.len() as u64 } else { 0 };
        variants[pick as usize].as_ref().replace("{name}", self.scene.name(who))
    }

    fn defeat(&self, who: Who) -> String {
        let rules = self.scene.rules();
        let flavor =
            self.scene.encounter()[who].tags.iter().find_map(|tag| rules.defeat_flavor.get(tag));
        flavor
            .filter(|_| rules.narration)
            .map_or_else(|| self.say(&DEFEAT, who), |lines| self.say(lines, who))
    }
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

fn edited(scene: &Scene, edit: &Edit) -> String {
    let (name, change) = match *edit {
        Edit::Change { who, ref change } => (scene.name(who), change),
        Edit::ZoneTag { zone, tag, on } => {
            return format!(
                "{} {} the tag {tag}",
                scene.zone(zone).name,
                if on { "gets" } else { "loses" }
            );
        }
        Edit::Add { ref entity, zone } => {
            return format!("another {entity} joins in {}", scene.zone(zone).name);
        }
        Edit::Force { success: Some(true) } => return "the next roll succeeds".into(),
        Edit::Force { success: Some(false) } => return "the next roll fails".into(),
        Edit::Force { success: None } => return "the next roll is left to the dice".into(),
    };
    let rules = scene.rules();
    match *change {
        Change::Hp { value } => format!("{name} has {value} HP"),
        Change::MaxHp { value } => format!("{name} has a maximum of {value} HP"),
        Change::Morale { value } => format!("{name} has morale {value}"),
        Change::Stat { stat, value } => format!("{name} has {} {value}", rules.stat_names[stat]),
        Change::Resource { resource, value } => {
            format!("{name} has {} {value}", rules.resources[resource.index()].name)
        }
        Change::ExtraStat { stat, value } => {
            format!("{name} has {} {value}", rules.extra_stats.keys()[stat.index()])
        }
        Change::Status { status, stacks: ..=0, .. } => {
            format!("{name} loses {}", rules.content[status].name)
        }
        Change::Status { status, stacks, .. } => {
            format!("{name} has {}", stacked(&rules.content, status, stacks))
        }
        Change::Cooldown { ability, turns: 0 } => {
            format!("{name} has {} ready", rules.content[ability].name)
        }
        Change::Cooldown { ability, turns } => {
            let (ability, turns) = (&rules.content[ability].name, count(turns.into(), "turn"));
            format!("{name} cannot use {ability} for {turns}")
        }
        Change::Uses { ability, times } => {
            format!(
                "{name} has used {} {}",
                rules.content[ability].name,
                count(times.into(), "time")
            )
        }
        Change::Tags { ref tags } => format!("{name} has the tags [{}]", tags.join(", ")),
        Change::State { state, on } => {
            format!("{name} is {}{state}", if on { "" } else { "no longer " })
        }
        Change::Zone { zone } => format!("{name} is placed in {}", scene.zone(zone).name),
        Change::Remove => format!("{name} is removed"),
    }
}

impl Fight {
    /// "victory after 9 ticks", or "unfinished in tick 3".
    pub(crate) fn ending(&self) -> String {
        match self.outcome() {
            Some(outcome) => {
                format!(
                    "{outcome} after {}",
                    crate::text::count(self.scene().tick().into(), "tick")
                )
            }
            None => format!("unfinished in tick {}", self.scene().tick()),
        }
    }
}

impl crate::campaign::Run {
    /// As a fight's, but in a campaign it names the stage.
    pub(crate) fn ending(&self) -> String {
        let stage = format!("stage {} of {}", self.position() + 1, self.campaign().stages.len());
        match self.outcome() {
            _ if self.campaign().is_lone() => self.fight.ending(),
            _ if self.is_between_stages() => format!("unfinished after {stage}"),
            Some(outcome) if self.stage().rest.is_some() => format!("{outcome} in {stage}"),
            Some(_) => format!("{} in {stage}", self.fight.ending()),
            None => format!("{} of {stage}", self.fight.ending()),
        }
    }
}
