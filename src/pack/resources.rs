//! A pack's resources, and the rules that fill, drain and spend them.

use super::Severity;
use super::format::{PackFile, SpendFile};
use super::place::{Place, at};
use super::problem::Problems;
use super::rules::is_taken;
use crate::model::{Pool, Resource, ResourceId, ResourceRule, Rules, Spend, TagId, Verb, limits};
use crate::text;
use indexmap::IndexSet;
use std::collections::HashSet;
use std::sync::Arc;

const DEFAULT_CAP: i32 = 100;

impl Rules {
    pub(crate) fn pool_named(&self, name: &str) -> Option<Pool> {
        let resource = self.resources.iter().position(|resource| resource.name == name);
        resource
            .map(|index| Pool::Resource(ResourceId::at(index)))
            .or((name == "morale").then_some(Pool::Morale))
    }

    pub(crate) fn ask_about(&mut self, tag: &str) -> TagId {
        TagId::at(self.asked_tags.insert_full(tag.to_lowercase()).0)
    }
}

/// Whether the names of all resources could be read.
pub fn knows_resources(file: &PackFile) -> bool {
    file.every_entity(|entity| at!(entity.resources))
}

/// The resources that entities have, which is what makes a resource known.
pub fn declared(file: &PackFile, rules: &Rules, problems: &mut Problems) -> Vec<Resource> {
    let mut names = IndexSet::new();
    for entity in &file.entities {
        for name in entity.resources.keys() {
            let (message, help) = if name == "morale" {
                ("everyone has morale already".into(), "set `morale:` on the entity itself".into())
            } else if is_taken(name, rules) {
                let help = "choose another, here and in any rule for it: a rule cannot change HP or a stat";
                (format!("the name `{name}` is taken"), help.into())
            } else if names.len() == limits::RESOURCES && !names.contains(name) {
                ("too many resources".into(), format!("the limit is {}", limits::RESOURCES))
            } else {
                names.insert(name);
                continue;
            };
            problems
                .add(Severity::Error, at!(entity.resources).entry(name).key(), message, || help);
        }
    }
    let caps = file.resource_profile.as_ref().map(|profile| &profile.caps);
    let cap = |name: &String| caps.and_then(|caps| caps.get(name).copied()).unwrap_or(DEFAULT_CAP);
    names.into_iter().map(|name| Resource { name: name.clone(), cap: cap(name) }).collect()
}

pub fn add_rules(file: &PackFile, rules: &mut Rules, problems: &mut Problems) {
    let Some(profile) = &file.resource_profile else { return };
    // One that an entity has and the rules do not has had its error there.
    let held: HashSet<_> =
        file.entities.iter().flat_map(|entity| entity.resources.keys()).collect();
    let is_complete = knows_resources(file);
    let pool = |name: &String, at: Place, rules: &Rules, problems: &mut Problems| {
        let pool = rules.pool_named(name);
        if pool.is_none() && is_complete && !held.contains(name) {
            unknown(name, at, rules, problems);
        }
        pool.unwrap_or(Pool::Morale)
    };
    for (name, &cap) in &profile.caps {
        let at = at!(profile.caps).entry(name);
        pool(name, at.clone().key(), rules, problems);
        if name == "morale" && cap != *limits::MORALE.end() {
            problems.error(at, "morale always goes up to 100", "remove this cap");
        }
    }
    for (sign, written) in [(1, &profile.gains), (-1, &profile.drains)] {
        for rule in written {
            let pool = pool(&rule.resource, at!(rule.resource), rules, problems);
            let tag = rule.tag.as_ref().map(|tag| rules.ask_about(tag));
            let Some(when) = rule.trigger else { continue };
            Arc::make_mut(&mut rules.content).resource_rules[when].push(ResourceRule {
                pool,
                change: sign * rule.amount,
                tag,
            });
        }
    }
    for spend in &profile.spends {
        let pool = pool(&spend.resource, at!(spend.resource), rules, problems);
        let tag = spend.tag.as_ref().map(|tag| rules.ask_about(tag));
        let Some(verb) = spend.action.map(Verb::from) else { continue };
        check_bonuses(spend, verb, problems);
        Arc::make_mut(&mut rules.content).spends.push(Spend {
            verb,
            pool,
            cost: spend.amount,
            tag,
            chance_bonus: spend.success_bonus.or(spend.hit_bonus).unwrap_or(0),
            damage_bonus: spend.damage_bonus.unwrap_or(0),
        });
    }
}

pub fn unknown(name: &str, at: Place, rules: &Rules, problems: &mut Problems) {
    if is_taken(name, rules) || name.eq_ignore_ascii_case("hp") {
        let help = "a rule cannot change HP or a stat; write `morale`, or a resource of your own, such as `grit`";
        return problems.error(at, format!("`{name}` is not a resource"), help);
    }
    problems.add(Severity::Error, at, format!("unknown resource `{name}`"), || {
        let known = rules.resources.iter().map(|resource| resource.name.as_str());
        match text::closest(name, known.chain(["morale"])) {
            Some(likely) => format!("did you mean `{likely}`?"),
            None => format!("give it to an entity: `resources: {{ {name}: 0 }}`"),
        }
    });
}

fn check_bonuses(spend: &SpendFile, verb: Verb, problems: &mut Problems) {
    let attacks = verb == Verb::Attack;
    let help = if attacks { "use `hitBonus` or `damageBonus`" } else { "use `successBonus`" };
    let bonuses = [
        (at!(spend.success_bonus), spend.success_bonus, !attacks),
        (at!(spend.hit_bonus), spend.hit_bonus, attacks),
        (at!(spend.damage_bonus), spend.damage_bonus, attacks),
    ];
    if bonuses.iter().all(|(at, bonus, _)| bonus.is_none() && at.is_whole()) {
        problems.warn(spend.at.place(), "this spend buys nothing", help);
    }
    for (at, bonus, fits) in bonuses {
        if bonus.is_some() && !fits {
            problems.error(at.key(), format!("this bonus does nothing for {verb}"), help);
        }
    }
}
