//! Finds what is well formed but probably not meant.

use super::Severity;
use super::format::{EncounterFile, PackFile};
use super::node::Path;
use super::problem::{Place, Problems};
use crate::model::{Input, Map, Override, Property, Rules, Sheet, State, ZoneTag, tags};
use crate::text;
use indexmap::IndexSet;
use std::collections::{HashMap, HashSet};
use strum::VariantArray;

/// These keep the search for near misses in step with the size of the pack.
const MOST_COMPARED: usize = 100;
const MOST_SOUGHT: usize = 1_000;

/// A known name that is so like this one that a slip is likelier than intent.
fn near_miss<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let slips = if name.len() >= 9 { 2 } else { 1 };
    let alike = known.into_iter().filter(|known| known.chars().next() == name.chars().next());
    let numbered = |known: &str| {
        known.trim_end_matches(char::is_numeric) == name.trim_end_matches(char::is_numeric)
    };
    text::closest(name, alike)
        .filter(|known| !numbered(known) && strsim::osa_distance(name, known) <= slips)
}

/// The remedy for a tag that no rule knows, if it looks like a slip and not the designer's own.
fn tag_slip(tag: &str, known: &IndexSet<&str>) -> Option<String> {
    if tag.contains(' ') && tag.split(' ').all(|word| known.contains(word)) {
        return Some(format!("put a comma between tags: `{}`", tag.replace(' ', ", ")));
    }
    let bare = tag.trim_matches(|c: char| !c.is_alphanumeric());
    let role = format!("{}{bare}", tags::ROLE_PREFIX);
    let exact = known.get(bare).or(known.get(role.as_str())).copied();
    let likely = exact.or_else(|| near_miss(tag, known.iter().copied().take(MOST_COMPARED)))?;
    Some(format!("did you mean `{likely}`?"))
}

pub fn tags(file: &PackFile, rules: &Rules, problems: &mut Problems) {
    let worn = worn_tags(rules);
    // A rule for a tag that nobody has gets its own warning, which names the near miss.
    let ruled =
        rules.flee_thresholds.keys().chain(rules.biases.keys()).chain(rules.defeat_flavor.keys());
    let ruled = ruled.chain(&rules.asked_tags).filter(|&tag| worn.contains(tag));
    let known: IndexSet<&str> = tags::built_in().chain(ruled.map(String::as_str)).collect();
    let mut slips = HashMap::new();
    for (index, entity) in file.entities.iter().enumerate() {
        let own: Vec<_> = entity.tags.iter().flatten().map(|tag| tag.to_lowercase()).collect();
        let (mut first_role, is_bodyguard) = (None, own.iter().any(|tag| tag == tags::BODYGUARD));
        for (position, tag) in own.iter().enumerate() {
            let at = || Path::top("entities").index(index).key("tags").index(position);
            if tag.contains(": ") || tag.contains(" :") {
                problems.error(
                    at(),
                    format!("the tag `{tag}` has a space at its colon"),
                    format!("write `{}`", tag.replace(' ', "")),
                );
                continue;
            }
            if !known.contains(tag.as_str())
                && slips.len() < MOST_SOUGHT
                && let Some(help) =
                    slips.entry(tag.clone()).or_insert_with(|| tag_slip(tag, &known))
            {
                problems.warn(at(), format!("no rule knows the tag `{tag}`"), &*help);
            }
            if tag == "role:bodyguard" && !is_bodyguard {
                let help = "the role raises its chance to intercept; add the tag `bodyguard` to make its allies PROTECTED too";
                problems.warn(at(), "`role:bodyguard` without `bodyguard`", help);
            }
            if tag.starts_with(tags::ROLE_PREFIX)
                && let first = *first_role.get_or_insert(tag)
                && first != tag
            {
                let help = "role bonuses and biases do not add up: the first counts. Keep one";
                problems.warn(at(), format!("two role tags, `{first}` and `{tag}`"), help);
            }
        }
    }

    let mut check = |tag: &str, place| unworn(tag, place, &worn, problems);
    for tag in file.morale_flee_thresholds.keys() {
        check(tag, Place::Key(Path::top("moraleFleeThresholds").key(tag)));
    }
    for tag in file.pack_flavor.keys() {
        check(tag, Place::Key(Path::top("packFlavor").key(tag)));
    }
    for (index, bias) in file.pack_biases.iter().enumerate() {
        check(&bias.tag, Path::top("packBiases").index(index).key("tag").into());
    }
    let Some(profile) = &file.resource_profile else { return };
    let gains = profile.gains.iter().map(|rule| ("gains", &rule.tag)).enumerate();
    let drains = profile.drains.iter().map(|rule| ("drains", &rule.tag)).enumerate();
    let spends = profile.spends.iter().map(|rule| ("spends", &rule.tag)).enumerate();
    for (index, (key, tag)) in gains.chain(drains).chain(spends) {
        if let Some(tag) = tag {
            check(tag, Path::top("resourceProfile").key(key).index(index).key("tag").into());
        }
    }
}

pub fn worn_tags(rules: &Rules) -> IndexSet<String> {
    // Entities that extend another share its list.
    let mut lists = HashSet::new();
    let distinct = rules.sheets.values().filter(|sheet| lists.insert(sheet.tags.as_ptr()));
    distinct.flat_map(|sheet| sheet.tags.iter().cloned()).collect()
}

/// Warns of a rule for a tag that nobody has.
pub fn unworn(tag: &str, place: Place, worn: &IndexSet<String>, problems: &mut Problems) {
    let lowered = tag.to_lowercase();
    // A slip for a built-in tag is reported where it is worn.
    let is_misworn = || {
        tags::built_in().any(|known| known == lowered)
            && worn.iter().take(MOST_SOUGHT).any(|own| near_miss(own, [&*lowered]).is_some())
    };
    if worn.contains(&lowered) || problems.lacks(&["entities.tags"]) || is_misworn() {
        return;
    }
    let in_formula = matches!(place, Place::Inside(..));
    problems.add(Severity::Warning, place, format!("no entity has the tag `{tag}`"), || {
        let states =
            State::VARIANTS.iter().filter(|_| in_formula).map(|state| -> &str { state.into() });
        match text::closest(tag, worn.iter().map(String::as_str).chain(states)) {
            Some(likely) => format!("did you mean `{}`?", likely.to_lowercase()),
            None => "give it to an entity, or remove this rule".into(),
        }
    });
}

pub fn zone_tags(written: &[String], at: &Path, problems: &mut Problems) {
    let known: Vec<_> = ZoneTag::VARIANTS.iter().map(ZoneTag::to_string).collect();
    for (index, tag) in
        written.iter().enumerate().filter(|(_, tag)| tag.parse::<ZoneTag>().is_err())
    {
        let known = known.iter().map(String::as_str);
        let shortened =
            known.clone().find(|known| tag.len() >= 5 && known.starts_with(&tag.to_lowercase()));
        if let Some(likely) = shortened.or_else(|| text::closest(tag, known)) {
            problems.warn(
                at.index(index),
                format!("no rule knows the zone tag `{tag}`"),
                format!("did you mean `{likely}`?"),
            );
        }
    }
}

/// An entity's resource that nothing uses is most likely a slip for one that is used.
pub fn resources(file: &PackFile, rules: &Rules, problems: &mut Problems) {
    let formulas = rules.overrides.iter().flatten().flat_map(|formula| match formula {
        Override::Terms(terms) => &terms[..],
        Override::Closure(_) => &[],
    });
    let read = formulas.flat_map(|term| &term.inputs).filter_map(|(_, input)| match input {
        Input::Of(_, Property::Pool(pool)) => Some(*pool),
        _ => None,
    });
    let ruled = rules
        .triggers
        .iter()
        .flatten()
        .map(|rule| rule.pool)
        .chain(rules.spends.iter().map(|spend| spend.pool));
    let caps = file.resource_profile.iter().flat_map(|profile| profile.caps.keys());
    let capped = caps.filter_map(|name| rules.pool_named(name));
    let used: IndexSet<&str> =
        ruled.chain(read).chain(capped).map(|pool| rules.pool_name(pool)).collect();
    let mut likely = HashMap::new();
    for (index, entity) in file.entities.iter().enumerate() {
        for name in entity
            .resources
            .keys()
            .filter(|name| !used.contains(name.as_str()) && rules.pool_named(name).is_some())
        {
            let search =
                || near_miss(&name.to_lowercase(), used.iter().copied().take(MOST_COMPARED));
            if let Some(meant) = *likely.entry(name).or_insert_with(search) {
                problems.unknown(
                    Place::Key(Path::top("entities").index(index).key("resources").key(name)),
                    "resource",
                    name,
                    [meant],
                );
            }
        }
    }
}

/// Warns of sides that no way connects, and of a side that is a slip for another.
pub fn sides(
    encounter: &EncounterFile,
    sheets: &[Sheet],
    map: &Map,
    at: &Path,
    problems: &mut Problems,
) {
    let mut regions = vec![None; map.zones.len()];
    for zone in map.ids() {
        if regions[zone.index()].is_none() {
            let reached = map.routes(zone).iter().map(|route| route.to).chain([zone]);
            reached.for_each(|member| regions[member.index()] = Some(zone));
        }
    }
    let region =
        |line: usize| map.find(&encounter.combatants[line].zone).map(|zone| regions[zone.index()]);
    let posts: Vec<_> =
        sheets.iter().enumerate().map(|(line, sheet)| (&*sheet.side, region(line))).collect();
    let mut seen = IndexSet::new();
    for (line, &(side, _)) in posts.iter().enumerate() {
        if seen.insert(side)
            && side.len() > 3
            && let Some(likely) =
                near_miss(side, seen.iter().copied().rev().skip(1).take(MOST_COMPARED))
        {
            let message = format!("the side `{side}` is almost the side `{likely}`");
            let help = format!("did you mean `{likely}`? As written, the two fight each other");
            problems.warn(at.index(line), message, help);
        }
    }
    let meets = |side: &str| {
        let mut own = posts.iter().filter(|post| post.0 == side);
        own.any(|own| posts.iter().any(|other| other.1 == own.1 && other.0 != side))
    };
    // Of two sides that never meet, the one warning tells all.
    if let Some(side) = seen.into_iter().rfind(|side| !meets(side)) {
        let line = posts.iter().position(|post| post.0 == side).unwrap_or_default();
        let message = format!("the side `{side}` can never meet an enemy");
        problems.warn(
            at.index(line).key("zone"),
            message,
            "link its zone to theirs with `neighbors`",
        );
    }
}
