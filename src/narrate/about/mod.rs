//! Content in plain words. They are made from the rules themselves, so they cannot drift from them.

mod effects;
mod holders;

pub use holders::{gift, holder, tactic, trigger};

use crate::expr::Expr;
use crate::model::{
    Ability, AbilityId, Aim, AnyStat, Arrival, Cause, Content, Due, Effect, Encounter, Held,
    Objective, Reach, Rules, Scene, StatusId, TagsId, TriggerId, limits,
};
use crate::text::{capitalized, count, listed};
use effects::Wording;
use indexmap::IndexMap;

fn sentence(clause: impl AsRef<str>) -> String {
    capitalized(clause.as_ref()) + "."
}

fn sentences(clauses: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(clauses.into_iter().map(sentence)).join(" ")
}

fn within(reach: Reach) -> &'static str {
    match reach {
        Reach::Here => "in the same zone",
        Reach::There => "in the zone aimed at",
        Reach::Adjacent => "in the same or a neighbouring zone",
        Reach::Anywhere => "in any zone",
    }
}

fn tag_names(rules: &Rules, tags: TagsId) -> impl Iterator<Item = &str> {
    rules.content.tags(tags).iter().map(|tag| rules.asked_tags[tag.index()].as_str())
}

fn tagged<'a>(tags: impl Iterator<Item = &'a str>) -> Option<String> {
    Some(listed(tags, "and")).filter(|tags| !tags.is_empty()).map(|tags| format!("tagged {tags}"))
}

pub fn ability(rules: &Rules, id: AbilityId) -> String {
    let Ability { aim, with_self, reach, condition, cost, cooldown, uses, free, tags, .. } =
        &rules.content[id];
    let wording = Wording::ability(rules, &rules.content[id]);
    let (naming, place) = (&wording.naming, within(*reach));
    let also = |joint| if *with_self { format!("the user {joint} ") } else { String::new() };
    let at = match aim {
        Aim::Own => None,
        Aim::Ally | Aim::Enemy => Some(format!("{}one {aim} {place}", also("or"))),
        Aim::Fallen => Some(format!("{}one fallen ally {place}", also("or"))),
        Aim::Allies | Aim::Enemies if *reach == Reach::Here => {
            Some(format!("{}all {aim} {place}", also("and")))
        }
        Aim::Allies | Aim::Enemies => {
            let zone = if *reach == Reach::Anywhere { "any" } else { "the same or a neighbouring" };
            Some(format!("{}all {aim} in one zone, which can be {zone} one", also("and")))
        }
    };
    let only = condition.as_ref().map(|test| format!("only if {}", test.as_condition(naming)));
    let aiming = match (at, only) {
        (Some(at), Some(only)) => Some(format!("aimed at {at}, {only}")),
        (at, only) => at.map(|at| format!("aimed at {at}")).or(only),
    };
    let price = cost.iter().map(|(pool, amount)| {
        match (amount.as_amount(naming), rules.pool_name(*pool)) {
            (sum, pool) if sum.contains(' ') => format!("{pool} equal to {sum}"),
            (number, pool) => format!("{number} {pool}"),
        }
    });
    let limits = [
        (!cost.is_empty()).then(|| format!("costs {}", listed(price, "and"))),
        cooldown.as_ref().map(|turns| format!("cools down for {}", wording.so_many(turns, "turn"))),
        uses.map(|uses| format!("{} in a fight", count(uses.into(), "use"))),
        free.then(|| "free: the turn goes on".into()),
        tagged(tag_names(rules, *tags)),
    ];
    let deeds = wording.each(&rules.content[id].effects);
    sentences(aiming.into_iter().chain(deeds).chain(limits.into_iter().flatten()))
}

/// An ability's `if`, as the reason why it cannot be used: "only if a target's HP is under 30%".
pub fn requirement(rules: &Rules, id: AbilityId) -> Option<String> {
    let ability = &rules.content[id];
    let mut wording = Wording::ability(rules, ability);
    let names = wording.naming.who.values_mut();
    names.filter(|name| **name == "the target").for_each(|name| *name = "a target");
    Some(format!("only if {}", ability.condition.as_ref()?.as_condition(&wording.naming)))
}

pub fn status(rules: &Rules, id: StatusId) -> String {
    let status = &rules.content[id];
    let naming = Wording::bearer(rules).naming;
    let time = status.duration.map(|turns| count(turns.into(), "turn"));
    let test = status.lasts_while.as_ref().map(|test| test.as_condition(&naming));
    let lasts = match (time, test) {
        (Some(time), Some(test)) => format!("lasts {time}, and only while {test}"),
        (Some(time), None) => format!("lasts {time}"),
        (None, Some(test)) => format!("lasts while {test}"),
        (None, None) => "lasts the fight".into(),
    };
    let stats =
        status.stats.iter().map(|&(stat, each)| format!("{each:+} {}", stat_name(rules, stat)));
    let each = if status.max_stacks > 1 { " for each stack" } else { "" };
    let own = [
        Some(lasts),
        (2..limits::STACKS)
            .contains(&status.max_stacks)
            .then(|| format!("stacks up to {}", status.max_stacks)),
        (!status.stats.is_empty()).then(|| format!("{}{each}", listed(stats, "and"))),
        status.absorbs.then(|| "each stack absorbs 1 damage, and is used up".into()),
    ];
    let tags = tag_names(rules, status.tags).filter(|tag| !tag.eq_ignore_ascii_case(&status.id));
    let mut all: Vec<_> = own.into_iter().flatten().map(sentence).collect();
    all.extend(holder(rules, &rules.content[status.holder]));
    all.extend(tagged(tags).map(sentence));
    all.join(" ")
}

pub fn stat_name(rules: &Rules, stat: AnyStat) -> &str {
    match stat {
        AnyStat::Plain(stat) => &rules.stat_names[stat],
        AnyStat::Extra(stat) => {
            rules.extra_stats.get_index(stat.index()).map_or("", |(name, _)| name)
        }
    }
}

/// What a rest does to each member of the party.
pub fn rest(rules: &Rules, effects: &[Effect]) -> String {
    sentences(Wording::rest(rules).each(effects))
}

/// A condition on the whole fight.
fn when(rules: &Rules, test: &Expr) -> String {
    format!("when {}", test.as_condition(&Wording::rest(rules).naming))
}

pub fn objective(rules: &Rules, objective: &Objective) -> String {
    sentence(when(rules, &objective.condition))
}

/// "2 × Hobgoblin".
pub fn newcomers(encounter: &Encounter, arrival: &Arrival) -> String {
    let mut kinds = IndexMap::<_, Vec<_>>::new();
    for who in arrival.members.iter() {
        kinds.entry(&encounter[who].entity).or_default().push(&encounter[who].name);
    }
    let named = kinds.iter().map(|(&entity, names)| match encounter.rules.sheets.get(entity) {
        Some(sheet) if names.len() > 1 => format!("{} × {}", names.len(), sheet.name),
        _ => listed(names.iter().copied(), "and"),
    });
    listed(named, "and")
}

pub fn arrival(encounter: &Encounter, arrival: &Arrival) -> String {
    let first = arrival.members.iter().next().unwrap_or_default();
    let zone = &encounter.map.zones[encounter[first].start.zone.index()].name;
    let when = match &arrival.due {
        Due::Tick(tick) => format!("at tick {tick}"),
        Due::When(test) => when(&encounter.rules, test),
    };
    let arrive = if arrival.members.count() == 1 { "arrives" } else { "arrive" };
    format!("{} {arrive} in {zone} {when}.", newcomers(encounter, arrival))
}

/// When it will come, in a few words.
pub fn due(scene: &Scene, arrival: &Arrival) -> String {
    match &arrival.due {
        _ if !scene.awaits(arrival) => "arrived".into(),
        Due::Tick(tick) => {
            format!("in {}", count(tick.saturating_sub(scene.tick()).into(), "tick"))
        }
        Due::When(test) => format!("{} ({})", when(scene.rules(), test), test.nearness(scene)),
    }
}

/// "Poisoned ×2".
pub fn stacked(content: &Content, status: StatusId, stacks: i32) -> String {
    let status = &content[status];
    if stacks > 1 || status.absorbs {
        format!("{} ×{stacks}", status.name)
    } else {
        status.name.clone()
    }
}

/// "Poisoned ×2, 3 turns".
pub fn held(content: &Content, held: &Held) -> String {
    let name = held
        .status
        .map_or(content[held.holder].name.clone(), |status| stacked(content, status, held.stacks));
    held.turns.map_or(name.clone(), |turns| format!("{name}, {}", count(turns.into(), "turn")))
}

/// The name that a trigger's own id gives it. One without an id is called like `holder.moment`.
pub fn trigger_name(content: &Content, id: TriggerId) -> Option<String> {
    let stem = content[id].id.split('#').next()?;
    let is_unnamed = stem.ends_with(&format!(".{}", content[id].when));
    (!is_unnamed).then(|| capitalized(&stem.replace(['-', '_'], " ")))
}

/// What narration calls a cause.
pub fn cause_name(content: &Content, cause: Cause) -> String {
    let own = if let Cause::Trigger(id) = cause { trigger_name(content, id) } else { None };
    own.unwrap_or_else(|| cause.name(content).into())
}
