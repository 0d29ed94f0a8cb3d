//! What a holder gives its bearer: modifiers, limits, tactics and triggers.

use super::effects::Wording;
use super::{sentence, within};
use crate::expr::Subject;
use crate::model::{
    Choice, Forbids, Holder, Modifier, Moment, Others, Rules, Tactic, TagsId, Trigger, TriggerId,
};
use crate::text::{count, listed};

/// A sentence for each thing that it gives.
pub fn holder(rules: &Rules, holder: &Holder) -> Vec<String> {
    let modifiers = holder.modifiers.iter().filter_map(|(modifier, term)| {
        let (what, other) = modified(modifier);
        let wording = Wording::bearer(rules).calling(Subject::Other, other);
        let term = term.as_ref()?.as_amount(&wording.calling(Subject::Target, other).naming);
        Some(format!("{what}: {}{term}", if term.starts_with('-') { "" } else { "+" }))
    });
    let resists = holder.resist.iter().map(|&(tag, percent)| {
        let tag = &rules.asked_tags[tag.index()];
        match percent {
            100.. => format!("immune to {tag}"),
            0.. => format!("resists {tag} by {percent}%"),
            _ => format!("weak to {tag} by {}%", percent.unsigned_abs()),
        }
    });
    let others = [
        forbidden(rules, &holder.forbids),
        (holder.threat != 0).then(|| {
            let order = if holder.threat > 0 { "before" } else { "only after" };
            format!("threat {:+}: enemies single it out {order} others", holder.threat)
        }),
        holder.covered.then(|| "allies step in for it".into()),
    ];
    let clauses = modifiers.chain(resists).chain(others.into_iter().flatten()).map(sentence);
    let tactics = holder.tactics.iter().map(|own| format!("Tactic: {}", tactic(rules, own)));
    clauses
        .chain(gift(rules, holder))
        .chain(tactics)
        .chain(holder.triggers.iter().map(|&own| trigger(rules, own)))
        .collect()
}

/// The sentence about the abilities that it gives, if any.
pub fn gift(rules: &Rules, holder: &Holder) -> Option<String> {
    let names = holder.abilities.iter().map(|&ability| &rules.content[ability].name);
    (!holder.abilities.is_empty()).then(|| sentence(format!("gives {}", listed(names, "and"))))
}

/// What a modifier adds to, and who its `other` is.
fn modified(modifier: Modifier) -> (&'static str, &'static str) {
    match modifier {
        Modifier::HitChance => ("chance to hit", "the target"),
        Modifier::Evasion => ("evasion", "the attacker"),
        Modifier::DamageDealt => ("damage dealt", "the victim"),
        Modifier::DamageTaken => ("damage taken", "the dealer"),
        Modifier::HealingTaken => ("healing taken", "the healer"),
        Modifier::InterceptChance => ("chance to step in", "the one covered"),
        Modifier::DisengageChance => ("chance to disengage", "the bearer"),
        Modifier::RepositionChance => ("chance to reposition", "the target"),
        Modifier::FleeThreshold => ("flee threshold", "the bearer"),
    }
}

fn forbidden(
    rules: &Rules,
    Forbids { all, intercept, verbs, abilities }: &Forbids,
) -> Option<String> {
    if *all {
        return Some("can do nothing but wait".into());
    }
    let uses = abilities.iter().map(|&ability| format!("use {}", rules.content[ability].name));
    let acts = verbs.iter().map(ToString::to_string).chain(intercept.then(|| "intercept".into()));
    let list = listed(acts.chain(uses), "or");
    (!list.is_empty()).then(|| format!("cannot {list}"))
}

pub fn tactic(
    rules: &Rules,
    Tactic { choice, condition, chance, pick, toward }: &Tactic,
) -> String {
    let wording = Wording::bearer(rules)
        .calling(Subject::Target, "the target")
        .calling(Subject::Other, "the target");
    let naming = &wording.naming;
    let mut clause = match *choice {
        Choice::Plain(verb) => verb.to_string(),
        Choice::Ability(ability) => format!("use {}", rules.content[ability].name),
    };
    clause.extend(toward.as_ref().map(|goal| format!(" toward {}", goal.text)));
    let by = wording.calling(Subject::Target, "that one");
    clause.extend(pick.as_ref().map(|pick| format!(", at the one {}", by.pick(pick))));
    clause.extend(condition.as_ref().map(|test| format!(", if {}", test.as_condition(naming))));
    clause
        .extend(chance.as_ref().map(|odds| format!(", {}% of the time", odds.as_operand(naming))));
    sentence(clause)
}

pub fn trigger(rules: &Rules, id: TriggerId) -> String {
    let Trigger { when, of, reach, condition, limit, effects, .. } = &rules.content[id];
    let (event, other) = moment(*when);
    let (whose, other) = match of {
        Some(Others::Allies) => (format!("an ally {}", within(*reach)), "that ally"),
        Some(Others::Enemies) => (format!("an enemy {}", within(*reach)), "that enemy"),
        None => ("the bearer".into(), other),
    };
    let mut wording = Wording::bearer(rules).calling(Subject::Other, other);
    wording.tags =
        rules.content.status_with(id).map_or(TagsId::NONE, |own| rules.content[own].tags);
    let mut clause = match when {
        Moment::Expire => format!("when it {event}"),
        _ => format!("when {whose} {event}"),
    };
    let test = condition.as_ref().map(|test| test.as_condition(&wording.naming));
    clause.extend(test.map(|test| format!(", if {test}")));
    clause.extend(limit.map(|limit| match limit {
        1 => ", once in a fight".into(),
        _ => format!(", up to {} in a fight", count(limit.into(), "time")),
    }));
    sentence(format!("{clause}: {}", wording.all(effects, false)))
}

/// What the one whose event it is does, and who its `other` is.
fn moment(moment: Moment) -> (&'static str, &'static str) {
    match moment {
        Moment::FightStart => ("enters the fight", "the bearer"),
        Moment::TurnStart => ("starts a turn", "the bearer"),
        Moment::TurnEnd => ("ends a turn", "the bearer"),
        Moment::Intercept => ("steps in for an ally", "the one spared"),
        Moment::AttackHit => ("hits with an attack", "the victim"),
        Moment::AttackMiss => ("misses an attack", "the one missed"),
        Moment::Struck => ("is struck", "the attacker"),
        Moment::Missed => ("is missed", "the attacker"),
        Moment::TakeDamage => ("takes damage and survives", "the dealer"),
        Moment::GuardAbsorb => ("guards off a blow", "the attacker"),
        Moment::Flee => ("breaks and flees", "the bearer"),
        Moment::Fall => ("falls", "the dealer"),
        Moment::DefeatEnemy => ("defeats an enemy", "the fallen"),
        Moment::AllyDefeated => ("sees an ally fall", "the fallen"),
        Moment::EnterZone => ("enters a zone", "the bearer"),
        Moment::Use => ("has used an ability", "its target"),
        Moment::Expire => ("runs out", "the bearer"),
    }
}
