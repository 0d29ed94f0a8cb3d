//! Fills in each entity's defaults and what it extends.

use super::format::{EntityFile, PackFile};
use super::node::Path;
use super::problem::{Place, Problems};
use crate::model::{Pool, Rules, Sheet, Stat, Stats, tags};
use indexmap::{IndexMap, IndexSet};
use std::sync::Arc;

const DEFAULT_HP: i32 = 20;
const DEFAULT_MORALE: i32 = 70;

/// A sheet, and whether its name and side were written or only follow from its id and tags.
#[derive(Clone)]
struct Heritage {
    sheet: Sheet,
    named: bool,
    sided: bool,
}

pub fn sheets(file: &PackFile, rules: &Rules, problems: &mut Problems) -> IndexMap<String, Sheet> {
    let mut positions = IndexMap::new();
    for (index, entity) in file.entities.iter().enumerate() {
        if *positions.entry(entity.id.as_str()).or_insert(index) != index {
            problems.error(
                at(index).key("id"),
                format!("duplicate entity id `{}`", entity.id),
                "give each entity its own id",
            );
        }
    }
    let mut resolved: Vec<Option<Heritage>> = vec![None; file.entities.len()];
    for start in 0..resolved.len() {
        // Climbs to an ancestor that is resolved, and then resolves back down.
        let mut chain = IndexSet::new();
        let mut next = Some(start);
        while let Some(index) = next.filter(|&index| resolved[index].is_none()) {
            chain.insert(index);
            next = parent(file, index, &positions, &chain, problems);
        }
        let mut heritage = next.and_then(|index| resolved[index].clone());
        for &index in chain.iter().rev() {
            heritage = Some(inherit(&file.entities[index], heritage, &at(index), rules, problems));
            resolved[index].clone_from(&heritage);
        }
    }
    positions
        .iter()
        .filter_map(|(&id, &index)| Some((id.into(), resolved[index].take()?.sheet)))
        .collect()
}

fn at(index: usize) -> Path {
    Path::top("entities").index(index)
}

fn parent(
    file: &PackFile,
    child: usize,
    positions: &IndexMap<&str, usize>,
    chain: &IndexSet<usize>,
    problems: &mut Problems,
) -> Option<usize> {
    let id = file.entities[child].extends.as_deref()?;
    let Some(&parent) = positions.get(id) else {
        if !problems.lacks(&["entities.id"]) {
            problems.unknown(at(child).key("extends"), "entity", id, positions.keys().copied());
        }
        problems.mark_unreadable(&at(child).key("extends"));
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
    problems.error(at(child).key("extends"), message, "remove one `extends` from the loop");
    None
}

fn inherit(
    entity: &EntityFile,
    parent: Option<Heritage>,
    at: &Path,
    rules: &Rules,
    problems: &mut Problems,
) -> Heritage {
    let Heritage { mut sheet, named, sided } = parent.unwrap_or_else(|| Heritage {
        sheet: Sheet {
            entity: String::new(),
            name: Arc::default(),
            side: Arc::default(),
            tags: Arc::default(),
            max_hp: DEFAULT_HP,
            morale: DEFAULT_MORALE,
            stats: Stats::DEFAULT,
            resources: Vec::new(),
            extra: Vec::new(),
            policy: Default::default(),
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
    check_stats(&entity.stats, at, rules, problems);
    merge_stats(&mut sheet.stats, &entity.stats, rules);
    for (name, &amount) in &entity.resources {
        let Some(Pool::Resource(resource)) = rules.pool_named(name) else { continue };
        let cap = rules.resources[resource.index()].cap;
        if amount > cap && !problems.lacks(&["resourceProfile.caps"]) {
            let help = format!(
                "lower it, or raise the cap: `resourceProfile: {{ caps: {{ {name}: {amount} }} }}`"
            );
            problems.error(
                at.key("resources").key(name),
                format!("`{name}` is out of range: its cap is {cap}"),
                help,
            );
        }
        sheet.resources.retain(|&(held, _)| held != resource);
        sheet.resources.push((resource, amount));
    }
    Heritage { sheet, named: named || entity.name.is_some(), sided: sided || entity.side.is_some() }
}

/// "iron-shield" becomes "Iron shield".
fn name_from(id: &str) -> String {
    let mut letters = id.chars().map(|c| if c == '-' || c == '_' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn merge_stats(stats: &mut Stats, written: &IndexMap<String, i32>, rules: &Rules) {
    for (name, &value) in written {
        if let Some(stat) = rules.stat_names.named(name) {
            stats[stat] = value;
        }
    }
}

pub fn check_stats(
    written: &IndexMap<String, i32>,
    owner: &Path,
    rules: &Rules,
    problems: &mut Problems,
) {
    if problems.lacks(&["statMapping"]) {
        return;
    }
    for name in written.keys().filter(|name| rules.stat_names.named(name).is_none()) {
        let place = Place::Key(owner.key("stats").key(name));
        match name.parse::<Stat>() {
            Ok(stat) if !rules.stat_names[stat].eq_ignore_ascii_case(name) => {
                let help =
                    format!("did you mean `{}`? `statMapping` renames it", rules.stat_names[stat]);
                problems.error(place, format!("unknown stat `{name}`"), help);
            }
            _ => problems.unknown(place, "stat", name, rules.stat_names.names()),
        }
    }
}
