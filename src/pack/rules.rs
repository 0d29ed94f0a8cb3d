//! Checks what a pack says for all of its encounters, and resolves its names.

use super::entities;
use super::expression::Compiler;
use super::format::{FormulaFile, PackFile, ResourceProfile, SpendFile};
use super::node::Path;
use super::problem::{Place, Problems};
use crate::model::tags::Bias;
use crate::model::{
    FormulaKind, Intent, Override, Pool, Resource, ResourceId, Rules, Spend, Stats, TagId,
    TriggerRule, Verb, limits,
};
use crate::text;
use indexmap::{IndexMap, IndexSet};
use strum::VariantArray;

const DEFAULT_CAP: i32 = 100;
const MOST_TERMS: usize = 256;
/// Formulas and `--set` read these beside stats and resources.
const RESERVED: [&str; 7] = ["hp", "maxHp", "hpRatio", "morale", "allies", "enemies", "count"];

pub fn resolve(file: &PackFile, problems: &mut Problems) -> Rules {
    let modules = file.modules.clone().unwrap_or_default();
    let profile = file.resource_profile.clone().unwrap_or_default();
    let stat_names = stat_names(file, problems);
    let mut rules = Rules {
        pack_name: file.name.clone().unwrap_or_default(),
        constants: Default::default(),
        params: IndexMap::new(),
        extra_stats: IndexMap::new(),
        engagement: modules.engagement.unwrap_or(true),
        narration: modules.narration.unwrap_or(true),
        flee_thresholds: by_tag(&file.morale_flee_thresholds, "moraleFleeThresholds", problems),
        biases: biases(file, problems),
        defeat_flavor: by_tag(&file.pack_flavor, "packFlavor", problems),
        resources: resources(file, &profile, &stat_names, problems),
        stat_names,
        triggers: Default::default(),
        spends: Vec::new(),
        asked_tags: IndexSet::new(),
        overrides: Default::default(),
        movement_modifier: None,
        sheets: Default::default(),
    };
    check_flavor(file, problems);
    rules.sheets = entities::sheets(file, &rules, problems).into();
    add_resource_rules(&profile, &mut rules, problems);
    add_overrides(file, &mut rules, problems);
    rules
}

fn stat_names(file: &PackFile, problems: &mut Problems) -> Stats<String> {
    let mapping = file.stat_mapping.clone().unwrap_or_default();
    let names = Stats {
        vigor: mapping.attack.unwrap_or("vigor".into()),
        instinct: mapping.precision.unwrap_or("instinct".into()),
        will: mapping.resolve.unwrap_or("will".into()),
    };
    for (index, key) in ["attack", "precision", "resolve"].into_iter().enumerate() {
        let name = names.names()[index];
        if RESERVED.contains(&name) || names.names()[..index].contains(&name) {
            problems.error(
                Path::top("statMapping").key(key),
                format!("the name `{name}` is taken"),
                "choose another",
            );
        }
    }
    names
}

/// A table with its tags in lower case.
fn by_tag<T: Clone>(
    table: &IndexMap<String, T>,
    key: &str,
    problems: &mut Problems,
) -> IndexMap<String, T> {
    let mut lowered = IndexMap::new();
    for (tag, value) in table {
        if lowered.insert(tag.to_lowercase(), value.clone()).is_some() {
            let help = "tags match in any letter case; keep one of the two";
            problems.error(
                Place::Key(Path::top(key).key(tag)),
                format!("duplicate key `{tag}`"),
                help,
            );
        }
    }
    lowered
}

fn biases(file: &PackFile, problems: &mut Problems) -> IndexMap<String, Bias> {
    let mut biases = IndexMap::new();
    for (index, written) in file.pack_biases.iter().enumerate() {
        let score = |column: usize| written.modifiers.get(&Intent::VARIANTS[column].to_string());
        let bias = Bias {
            scores: std::array::from_fn(|column| score(column).copied().unwrap_or(0)),
            afraid_below: written.morale_flee_threshold,
        };
        if biases.insert(written.tag.to_lowercase(), bias).is_some() {
            let at = Path::top("packBiases").index(index).key("tag");
            problems.error(
                at,
                format!("duplicate bias for `{}`", written.tag),
                "join the two into one",
            );
        }
    }
    biases
}

fn check_flavor(file: &PackFile, problems: &mut Problems) {
    for (tag, lines) in &file.pack_flavor {
        let at = Path::top("packFlavor").key(tag);
        if lines.is_empty() {
            problems.error(
                at.clone(),
                format!("`{tag}` has no lines"),
                "add one, such as \"{name} falls\"",
            );
        }
        for (index, line) in lines.iter().enumerate() {
            let mut start = 0;
            for piece in line.split_inclusive('}') {
                let placeholder =
                    piece.rfind('{').filter(|_| piece.ends_with('}')).map(|open| &piece[open..]);
                start += piece.len();
                if let Some(wrong) = placeholder.filter(|&placeholder| placeholder != "{name}") {
                    let place = Place::Inside(at.index(index), start - wrong.len()..start);
                    problems.unknown(place, "placeholder", wrong, ["{name}"]);
                }
            }
        }
    }
}

/// The resources that entities have, which is what makes a resource known.
fn resources(
    file: &PackFile,
    profile: &ResourceProfile,
    stat_names: &Stats<String>,
    problems: &mut Problems,
) -> Vec<Resource> {
    let mut names = IndexSet::new();
    for (index, entity) in file.entities.iter().enumerate() {
        for name in entity.resources.keys() {
            let at = || Place::Key(Path::top("entities").index(index).key("resources").key(name));
            if name == "morale" {
                problems.error(
                    at(),
                    "everyone has morale already",
                    "set `morale:` on the entity itself",
                );
            } else if RESERVED.contains(&name.as_str()) || stat_names.named(name).is_some() {
                problems.error(at(), format!("the name `{name}` is taken"), "choose another");
            } else if names.len() < limits::RESOURCES || names.contains(name) {
                names.insert(name);
            } else {
                problems.error(
                    at(),
                    "too many resources",
                    format!("the limit is {}", limits::RESOURCES),
                );
            }
        }
    }
    for (name, &cap) in &profile.caps {
        let at = Path::top("resourceProfile").key("caps").key(name);
        if name == "morale" && cap != *limits::MORALE.end() {
            problems.error(at, "morale always goes up to 100", "remove this cap");
        } else if name != "morale" && !names.contains(name) {
            unknown_resource(
                Place::Key(at),
                name,
                names.iter().map(|name| name.as_str()),
                problems,
            );
        }
    }
    let cap = |name: &String| profile.caps.get(name).copied().unwrap_or(DEFAULT_CAP);
    names.into_iter().map(|name| Resource { name: name.clone(), cap: cap(name) }).collect()
}

fn unknown_resource<'a>(
    place: Place,
    name: &str,
    known: impl Iterator<Item = &'a str>,
    problems: &mut Problems,
) {
    if problems.lacks(&["entities.resources"]) {
        return;
    }
    problems.add(super::Severity::Error, place, format!("unknown resource `{name}`"), || {
        match text::closest(name, known.chain(["morale"])) {
            Some(likely) => format!("did you mean `{likely}`?"),
            None => format!("give it to an entity: `resources: {{ {name}: 0 }}`"),
        }
    });
}

impl Rules {
    pub(super) fn pool_named(&self, name: &str) -> Option<Pool> {
        let resource = self.resources.iter().position(|resource| resource.name == name);
        resource
            .map(|index| Pool::Resource(ResourceId::at(index)))
            .or((name == "morale").then_some(Pool::Morale))
    }

    pub(super) fn ask_about(&mut self, tag: &str) -> TagId {
        TagId::at(self.asked_tags.insert_full(tag.to_lowercase()).0)
    }
}

fn add_resource_rules(profile: &ResourceProfile, rules: &mut Rules, problems: &mut Problems) {
    let top = Path::top("resourceProfile");
    let pool = |name: &str, at: &Path, rules: &Rules, problems: &mut Problems| {
        rules.pool_named(name).unwrap_or_else(|| {
            let known = rules.resources.iter().map(|resource| resource.name.as_str());
            unknown_resource(at.key("resource").into(), name, known, problems);
            Pool::Morale
        })
    };
    for (key, sign, written) in [("gains", 1, &profile.gains), ("drains", -1, &profile.drains)] {
        for (index, rule) in written.iter().enumerate() {
            let pool = pool(&rule.resource, &top.key(key).index(index), rules, problems);
            let tag = rule.tag.as_ref().map(|tag| rules.ask_about(tag));
            rules.triggers[rule.trigger as usize].push(TriggerRule {
                pool,
                change: sign * rule.amount,
                tag,
            });
        }
    }
    for (index, spend) in profile.spends.iter().enumerate() {
        let at = top.key("spends").index(index);
        check_bonuses(spend, &at, problems);
        let resolved = Spend {
            verb: spend.action.into(),
            pool: pool(&spend.resource, &at, rules, problems),
            cost: spend.amount,
            tag: spend.tag.as_ref().map(|tag| rules.ask_about(tag)),
            chance_bonus: spend.success_bonus.or(spend.hit_bonus).unwrap_or(0),
            damage_bonus: spend.damage_bonus.unwrap_or(0),
        };
        rules.spends.push(resolved);
    }
}

fn check_bonuses(spend: &SpendFile, at: &Path, problems: &mut Problems) {
    if problems.is_unreadable(&at.key("action")) {
        return;
    }
    let verb = Verb::from(spend.action);
    let attacks = verb == Verb::Attack;
    let help = if attacks { "use `hitBonus` or `damageBonus`" } else { "use `successBonus`" };
    let bonuses = [
        ("successBonus", spend.success_bonus, !attacks),
        ("hitBonus", spend.hit_bonus, attacks),
        ("damageBonus", spend.damage_bonus, attacks),
    ];
    for (key, bonus, fits) in bonuses {
        if bonus.is_some() && !fits {
            problems.error(
                Place::Key(at.key(key)),
                format!("`{key}` does nothing for {verb}"),
                help,
            );
        }
    }
    if bonuses
        .iter()
        .all(|(key, bonus, _)| bonus.is_none() && !problems.is_unreadable(&at.key(key)))
    {
        problems.warn(at.clone(), "this spend buys nothing", help);
    }
}

fn add_overrides(file: &PackFile, rules: &mut Rules, problems: &mut Problems) {
    for &kind in FormulaKind::VARIANTS {
        let key = kind.to_string();
        let at = Path::top("formulas").key(&key);
        let written = match file.formulas.get(&key) {
            None => continue,
            Some(FormulaFile::Expression(source)) => vec![(&key, source, at)],
            Some(FormulaFile::Terms(terms)) if !(1..=MOST_TERMS).contains(&terms.len()) => {
                if !problems.lacks(&[&at.to_string()]) {
                    let message =
                        format!("`{key}` has {}", text::count(terms.len() as u64, "term"));
                    problems.error(at, message, format!("write from 1 to {MOST_TERMS}"));
                }
                continue;
            }
            Some(FormulaFile::Terms(terms)) => {
                terms.iter().map(|(name, source)| (name, source, at.key(name))).collect()
            }
        };
        let mut compiler = Compiler::new(rules, problems);
        let terms = written
            .iter()
            .filter_map(|(name, source, at)| compiler.compile(kind, name, source, at))
            .collect();
        rules.overrides[kind as usize] = Some(Override::Terms(terms));
    }
}
