//! Finds what is well formed but probably not meant.

use super::Severity;
use super::format::{EncounterFile, LineFile, PackFile, ZoneFile};
use super::place::{Place, at};
use super::problem::Problems;
use super::spreadsheet::is_sheet;
use crate::expr::Labels;
use crate::model::{Deed, Map, Pool, Rules, Sheet, State, ZoneTag, tags};
use crate::text;
use indexmap::IndexSet;
use std::collections::HashMap;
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

/// What `enemy` and `enemies` have in common.
fn singular(word: &str) -> &str {
    ["ies", "es", "s", "y", "e"].iter().find_map(|ending| word.strip_suffix(ending)).unwrap_or(word)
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

pub fn tags(file: &PackFile, rules: &Rules, worn: &EntityTags, problems: &mut Problems) {
    tags_of_entities(file, rules, worn, problems);
    tags_of_rules(file, worn, problems);
}

fn tags_of_entities(file: &PackFile, rules: &Rules, worn: &EntityTags, problems: &mut Problems) {
    // A rule for a tag that nobody has gets its own warning, which names the near miss.
    let ruled =
        rules.flee_thresholds.keys().chain(rules.biases.keys()).chain(rules.defeat_flavor.keys());
    let ruled = ruled.chain(&rules.asked_tags).filter(|&tag| worn.tags.contains(tag));
    let known: IndexSet<&str> = tags::built_in().chain(ruled.map(String::as_str)).collect();
    let mut slips = HashMap::new();
    for entity in &file.entities {
        let own: Vec<_> = entity.tags.iter().flatten().map(|tag| tag.to_lowercase()).collect();
        let (mut first_role, is_bodyguard) = (None, own.iter().any(|tag| tag == tags::BODYGUARD));
        for (position, tag) in own.iter().enumerate() {
            let at = || at!(entity.tags).item(position);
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
}

fn tags_of_rules(file: &PackFile, worn: &EntityTags, problems: &mut Problems) {
    let mut check = |tag: &str, place| worn.check(tag, place, "tag", std::iter::empty(), problems);
    for tag in file.morale_flee_thresholds.keys() {
        check(tag, at!(file.morale_flee_thresholds).entry(tag).key());
    }
    for tag in file.pack_flavor.keys() {
        check(tag, at!(file.pack_flavor).entry(tag).key());
    }
    for bias in &file.pack_biases {
        check(&bias.tag, at!(bias.tag));
    }
    let Some(profile) = &file.resource_profile else { return };
    let changes =
        profile.gains.iter().chain(&profile.drains).map(|rule| (&rule.tag, at!(rule.tag)));
    for (tag, at) in changes.chain(profile.spends.iter().map(|spend| (&spend.tag, at!(spend.tag))))
    {
        if let Some(tag) = tag {
            check(tag, at);
        }
    }
}

/// The tags that entities have.
pub struct EntityTags {
    pub tags: IndexSet<String>,
    is_complete: bool,
}

impl EntityTags {
    pub fn of(file: &PackFile) -> Self {
        let tags = file.entities.iter().flat_map(|entity| entity.tags.iter().flatten());
        let is_complete = file.every_entity(|entity| at!(entity.tags));
        Self { tags: tags.map(|tag| tag.to_lowercase()).collect(), is_complete }
    }

    /// Warns of a label in an expression that is nothing else, and not a tag either.
    pub fn check_label(
        &self,
        label: &str,
        at: Place,
        labels: &Labels,
        rules: &Rules,
        problems: &mut Problems,
    ) {
        let states = State::VARIANTS.iter().map(|state| -> &str { state.into() });
        let names = labels
            .statuses
            .keys()
            .chain(&labels.sides)
            .chain(&labels.zones)
            .chain(rules.sheets.keys());
        self.check(label, at, "label", states.chain(names.map(String::as_str)), problems);
    }

    /// Warns of a rule for a tag that nobody has. It may be a slip for one of the `others` too.
    fn check<'a>(
        &'a self,
        tag: &str,
        at: Place,
        noun: &str,
        others: impl Iterator<Item = &'a str>,
        problems: &mut Problems,
    ) {
        let lowered = tag.to_lowercase();
        // A slip for a built-in tag is reported where it is worn.
        let is_misworn = || {
            tags::built_in().any(|known| known == lowered)
                && self
                    .tags
                    .iter()
                    .take(MOST_SOUGHT)
                    .any(|own| near_miss(own, [&*lowered]).is_some())
        };
        if self.tags.contains(&lowered) || !self.is_complete || is_misworn() {
            return;
        }
        problems.add(Severity::Warning, at, format!("no entity has the {noun} `{tag}`"), || {
            match text::closest(tag, self.tags.iter().map(String::as_str).chain(others)) {
                Some(state) if state.parse::<State>().is_ok() => {
                    format!("did you mean `{}`?", state.to_lowercase())
                }
                Some(likely) => format!("did you mean `{likely}`?"),
                None => "give it to an entity, or remove this rule".into(),
            }
        });
    }
}

pub fn zone_tags(zone: &ZoneFile, problems: &mut Problems) {
    let known = super::schema::zone_tags();
    for (index, tag) in
        zone.tags.iter().enumerate().filter(|(_, tag)| tag.parse::<ZoneTag>().is_err())
    {
        let known = known.iter().map(String::as_str);
        let shortened =
            known.clone().find(|known| tag.len() >= 5 && known.starts_with(&tag.to_lowercase()));
        if let Some(likely) = shortened.or_else(|| text::closest(tag, known)) {
            problems.warn(
                at!(zone.tags).item(index),
                format!("no rule knows the zone tag `{tag}`"),
                format!("did you mean `{likely}`?"),
            );
        }
    }
}

/// A resource that nothing uses may be a slip for one with almost its name. In a sheet it is
/// likelier to be a column that was meant as something else.
pub fn resources(file: &PackFile, rules: &Rules, read: &IndexSet<Pool>, problems: &mut Problems) {
    let ruled = rules
        .content
        .resource_rules
        .values()
        .flatten()
        .map(|rule| rule.pool)
        .chain(rules.content.spends.iter().map(|spend| spend.pool));
    let caps = file.resource_profile.iter().flat_map(|profile| profile.caps.keys());
    let capped = caps.filter_map(|name| rules.pool_named(name));
    let mut priced: Vec<_> = rules
        .content
        .abilities
        .iter()
        .flat_map(|ability| &ability.cost)
        .map(|cost| cost.0)
        .collect();
    rules.content.visit_effects(|effect| {
        if let Some(Deed::Add(added)) = &effect.deed {
            priced.extend(added.iter().map(|added| added.0));
        }
    });
    let used: IndexSet<&str> = ruled
        .chain(read.iter().copied())
        .chain(capped)
        .chain(priced)
        .map(|pool| rules.pool_name(pool))
        .collect();
    let mut earlier = IndexSet::new();
    for entity in &file.entities {
        for name in entity.resources.keys().filter(|name| rules.pool_named(name).is_some()) {
            if used.contains(name.as_str()) || earlier.contains(name.as_str()) {
                continue;
            }
            let at = at!(entity.resources).entry(name).key();
            let is_column = at.document.as_ref().is_some_and(|own| is_sheet(own.name.as_ref()));
            let help = match near_miss(&name.to_lowercase(), used.iter().chain(&earlier).copied()) {
                Some(meant) => Some(format!("did you mean `{meant}`?")),
                None => is_column.then(|| "an unknown column is a resource. HP go under `maxHp`, a stat of your own needs `extraStats`, and a heading for notes starts with `x-`".into()),
            };
            if let Some(help) = help {
                problems.warn(at, format!("nothing uses the resource `{name}`"), help);
            }
            earlier.insert(name.as_str());
        }
    }
}

/// Warns of an ally who fights the party, and of a side that is a slip for another.
pub fn sides(encounter: &EncounterFile, sheets: &[Sheet], problems: &mut Problems) {
    let player = sheets.iter().find(|sheet| sheet.is_player()).map(|sheet| &*sheet.side);
    let party = player.or(sheets.iter().map(|sheet| &*sheet.side).find(|&side| side == "party"));
    let mut seen = IndexSet::<&str>::new();
    for (line, sheet) in encounter.combatants.iter().zip(sheets) {
        let side = &*sheet.side;
        let others = seen.iter().copied().rev().take(MOST_COMPARED);
        if let Some(party) = party.filter(|&party| party != side)
            && sheet.tags.iter().any(|tag| tag == tags::ALLY)
        {
            let message = format!(
                "`{}` is tagged `ally`, but its side `{side}` fights `{party}`",
                line.entity
            );
            problems.warn(
                line.at.place(),
                message,
                format!("give it `side: {party}`, or remove the tag"),
            );
        } else if !seen.contains(side)
            && side.len() > 3
            && let Some(likely) = (others.clone().find(|other| singular(other) == singular(side)))
                .or_else(|| near_miss(side, others))
        {
            let message = format!("the side `{side}` is almost the side `{likely}`");
            let help = format!("did you mean `{likely}`? As written, the two fight each other");
            problems.warn(line.at.place(), message, help);
        }
        seen.insert(side);
    }
}

/// Warns of a side that no way connects with an enemy.
pub fn isolation(encounter: &EncounterFile, sheets: &[Sheet], map: &Map, problems: &mut Problems) {
    let lines = &encounter.combatants;
    let mut regions = vec![None; map.zones.len()];
    for zone in map.ids() {
        if regions[zone.index()].is_none() {
            let reached = map.routes(zone).iter().map(|route| route.to).chain([zone]);
            reached.for_each(|member| regions[member.index()] = Some(zone));
        }
    }
    let region = |line: &LineFile| map.find(&line.zone).map(|zone| regions[zone.index()]);
    let posts: Vec<_> =
        sheets.iter().zip(lines).map(|(sheet, line)| (&*sheet.side, region(line))).collect();
    let sides: IndexSet<_> = posts.iter().map(|post| post.0).collect();
    let meets = |side: &str| {
        let mut own = posts.iter().filter(|post| post.0 == side);
        own.any(|own| posts.iter().any(|other| other.1 == own.1 && other.0 != side))
    };
    // Of two sides that never meet, the one warning tells all.
    if let Some(side) = sides.into_iter().rfind(|side| !meets(side)) {
        let line = &lines[posts.iter().position(|post| post.0 == side).unwrap_or_default()];
        let message = format!("the side `{side}` can never meet an enemy");
        problems.warn(at!(line.zone), message, "link its zone to theirs with `neighbors`");
    }
}

/// Warns of one who is to start ENGAGED, but has nothing to keep it so.
pub fn engaged(encounter: &EncounterFile, sheets: &[Sheet], map: &Map, problems: &mut Problems) {
    let lines = || encounter.combatants.iter().zip(sheets);
    // Nobody can tell whom a latecomer will meet.
    for (line, sheet) in lines().filter(|(line, _)| line.arrives.is_none()) {
        let Some(position) = line.states.iter().position(|&state| state == State::Engaged) else {
            continue;
        };
        let has_enemy = lines().any(|(other, theirs)| {
            other.zone == line.zone && theirs.side != sheet.side && other.arrives.is_none()
        });
        if !has_enemy && map.find(&line.zone).is_some_and(|zone| !map[zone].chokepoint) {
            problems.warn(
at!(line.states).item(position),
format!("no enemy starts in `{}`, so this ENGAGED ends once an ally comes, goes or falls there", line.zone),
"to have it step in against shots from afar, give the one whom it shields `covered: true`",
);
        }
    }
}
