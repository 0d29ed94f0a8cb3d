//! Fills in each entity's defaults and what it extends.

use super::Severity;
use super::format::{EntityFile, PackFile};
use super::place::{Place, at};
use super::problem::Problems;
use super::rules::{all_stats, knows_stats, stat_named};
use crate::model::{AnyStat, Pool, Rules, Sheet, Stat, Stats, tags};
use crate::text;
use indexmap::{IndexMap, IndexSet};
use std::sync::Arc;

const DEFAULT_HP: i32 = 20;
const DEFAULT_MORALE: i32 = 70;

/// A sheet, and whether its name and side were written or only follow from its id and tags.
#[derive(Clone)]
struct Inherited {
    sheet: Sheet,
    named: bool,
    sided: bool,
}

pub fn sheets(file: &PackFile, rules: &Rules, problems: &mut Problems) -> IndexMap<String, Sheet> {
    let positions = problems.positions("entity", &file.entities, |own| (&own.id, at!(own.id)));
    let knows_ids = file.every_entity(|entity| at!(entity.id));
    file.entities.iter().for_each(|entity| check(entity, file, rules, problems));
    let mut resolved: Vec<Option<Inherited>> = vec![None; file.entities.len()];
    for start in 0..resolved.len() {
        // Climbs to an ancestor that is resolved, and then resolves back down.
        let mut chain = IndexSet::new();
        let mut next = Some(start);
        while let Some(index) = next.filter(|&index| resolved[index].is_none()) {
            chain.insert(index);
            next = parent(file, index, &positions, knows_ids, &chain, problems);
        }
        let mut inherited = next.and_then(|index| resolved[index].clone());
        for &index in chain.iter().rev() {
            inherited = Some(inherit(&file.entities[index], inherited, rules));
            resolved[index].clone_from(&inherited);
        }
    }
    positions
        .iter()
        .filter_map(|(&id, &index)| Some((id.into(), resolved[index].take()?.sheet)))
        .collect()
}

/// The entities, each after the one that it extends. Those in a loop are left out.
pub fn parents_first(file: &PackFile) -> Vec<&EntityFile> {
    let ids: IndexSet<_> = file.entities.iter().map(|entity| entity.id.as_str()).collect();
    let mut heirs: IndexMap<_, Vec<_>> = IndexMap::new();
    for entity in &file.entities {
        heirs
            .entry(entity.extends.as_deref().filter(|parent| ids.contains(parent)))
            .or_default()
            .push(entity);
    }
    let (mut order, mut done) = (heirs.swap_remove(&None).unwrap_or_default(), 0);
    while let Some(&entity) = order.get(done) {
        order.extend(heirs.swap_remove(&Some(entity.id.as_str())).unwrap_or_default());
        done += 1;
    }
    order
}

fn parent(
    file: &PackFile,
    child: usize,
    positions: &IndexMap<&str, usize>,
    knows_ids: bool,
    chain: &IndexSet<usize>,
    problems: &mut Problems,
) -> Option<usize> {
    let entity = &file.entities[child];
    let id = entity.extends.as_deref()?;
    let Some(&parent) = positions.get(id) else {
        if knows_ids {
            problems.unknown(at!(entity.extends), "entity", id, positions.keys().copied());
        }
        return None;
    };
    let Some(first) = chain.get_index_of(&parent) else { return Some(parent) };
    let ids: Vec<_> = chain
        .iter()
        .skip(first)
        .map(|&index| file.entities[index].id.as_str())
        .chain([id])
        .collect();
    let message = format!("`extends` goes in a loop: {}", ids.join(" → "));
    problems.error(at!(entity.extends), message, "remove one `extends` from the loop");
    None
}

fn inherit(entity: &EntityFile, parent: Option<Inherited>, rules: &Rules) -> Inherited {
    let Inherited { mut sheet, named, sided } = parent.unwrap_or_else(|| Inherited {
        sheet: Sheet {
            entity: String::new(),
            name: Arc::default(),
            side: Arc::default(),
            tags: Arc::default(),
            max_hp: DEFAULT_HP,
            morale: DEFAULT_MORALE,
            stats: Stats::DEFAULT,
            extra: Vec::new(),
            resources: Vec::new(),
            policy: Default::default(),
            holder: None,
            statuses: Vec::new(),
        },
        named: false,
        sided: false,
    });
    sheet.entity.clone_from(&entity.id);
    if let Some(tags) = &entity.tags {
        sheet.tags = tags.iter().map(|tag| tag.to_lowercase()).collect();
    }
    if let Some(name) = entity.name.clone().or_else(|| (!named).then(|| name_from(&entity.id))) {
        sheet.name = name.into();
    }
    if let Some(side) = &entity.side {
        sheet.side = side.to_lowercase().into();
    } else if !sided {
        let friendly = sheet.tags.iter().any(|tag| tag == tags::PLAYER || tag == tags::ALLY);
        sheet.side = if friendly { "party" } else { "enemy" }.into();
    }
    sheet.max_hp = entity.max_hp.unwrap_or(sheet.max_hp);
    sheet.morale = entity.morale.unwrap_or(sheet.morale);
    sheet.policy = entity.policy.unwrap_or(sheet.policy);
    merge_stats(&mut sheet, &entity.stats, rules);
    for (name, &amount) in &entity.resources {
        let Some(Pool::Resource(resource)) = rules.pool_named(name) else { continue };
        sheet.resources.retain(|&(held, _)| held != resource);
        sheet.resources.push((resource, amount));
    }
    Inherited {
        sheet,
        named: named || entity.name.is_some(),
        sided: sided || entity.side.is_some(),
    }
}

/// "iron-shield" becomes "Iron shield".
pub fn name_from(id: &str) -> String {
    text::capitalized(&id.replace(['-', '_'], " "))
}

pub fn merge_stats(sheet: &mut Sheet, written: &IndexMap<String, i32>, rules: &Rules) {
    for (name, &value) in written {
        match stat_named(name, rules) {
            Some(AnyStat::Plain(stat)) => sheet.stats[stat] = value,
            Some(AnyStat::Extra(stat)) => {
                sheet.extra.retain(|&(own, _)| own != stat);
                sheet.extra.push((stat, value));
            }
            None => {}
        }
    }
}

/// Whether this field, and each `extends`, could be followed in every entity.
pub fn inherits_whole(
    file: &PackFile,
    rules: &Rules,
    field: impl Fn(&EntityFile) -> Place,
) -> bool {
    let mut parents = file.entities.iter().filter_map(|entity| entity.extends.as_ref());
    file.every_entity(field)
        && file.every_entity(|entity| at!(entity.extends))
        && parents.all(|parent| rules.sheets.contains_key(parent))
}

fn check(entity: &EntityFile, file: &PackFile, rules: &Rules, problems: &mut Problems) {
    check_stats(&entity.stats, at!(entity.stats), file, rules, problems);
    check_side(entity.side.as_deref(), at!(entity.side), problems);
    let knows_caps = file.resource_profile.iter().all(|profile| at!(profile.caps).is_whole());
    for (name, &amount) in entity.resources.iter().filter(|_| knows_caps) {
        if let Some(Pool::Resource(resource)) = rules.pool_named(name)
            && let cap = rules.resources[resource.index()].cap
            && amount > cap
        {
            let help = format!(
                "lower it, or raise the cap: `resourceProfile: {{ caps: {{ {name}: {amount} }} }}`"
            );
            let message = format!("`{name}` is out of range: its cap is {cap}");
            problems.error(at!(entity.resources).entry(name), message, help);
        }
    }
}

/// A side in curly quotes, or with a stray comma, would be a side of its own.
pub fn check_side(side: Option<&str>, at: Place, problems: &mut Problems) {
    let Some(side) = side else { return };
    let inner = side.trim_start_matches(|c| "“”„‟‘’‚«»‹›「『`´\"' ".contains(c));
    let inner = if inner == side {
        side
    } else {
        inner.trim_end_matches(|c| "“”‘’«»‹›」』`´\"' ".contains(c))
    };
    let bare = side.trim_matches(|c: char| !c.is_alphanumeric());
    let is_usual = ["party", "enemy"].iter().any(|usual| usual.eq_ignore_ascii_case(bare));
    let meant = if is_usual { bare } else { inner };
    if meant != side && !meant.is_empty() {
        let message = format!("`{side}` is not the side `{meant}`, but one of its own");
        problems.misread(at, message, format!("write `{meant}`, with nothing around it"));
    }
}

pub fn check_stats(
    written: &IndexMap<String, i32>,
    at: Place,
    file: &PackFile,
    rules: &Rules,
    problems: &mut Problems,
) {
    let is_known =
        |name: &str| rules.stat_names.named(name).is_some() || file.extra_stats.contains_key(name);
    for name in written.keys().filter(|name| !is_known(name) && knows_stats(file)) {
        let known = all_stats(rules);
        problems.add(
            Severity::Error,
            at.entry(name).key(),
            format!("unknown stat `{name}`"),
            || match name.parse::<Stat>().map(|stat| &rules.stat_names[stat]) {
                Ok(renamed) if !renamed.eq_ignore_ascii_case(name) => {
                    format!("did you mean `{renamed}`? `statMapping` renames it")
                }
                _ => format!(
                    "{} (`extraStats` declares stats of your own)",
                    text::suggest(name, known)
                ),
            },
        );
    }
}
