//! The lines of narration for what abilities, statuses and triggers do.

use super::about::{cause_name, stacked};
use crate::model::{AbilityId, Aim, At, Cause, Content, Effect, Presence, Scene, StatusId, Who};
use crate::text::count;

/// Whether a name can follow "is", as "Poisoned" can and "Lich" cannot.
fn is_adjective(name: &str) -> bool {
    const ENDINGS: [&str; 9] = ["ed", "ing", "less", "ible", "able", "ous", "ful", "zen", "ken"];
    const NOUNS: [&str; 7] = ["eed", "blessing", "lightning", "wing", "sting", "token", "king"];
    let name = name.to_lowercase();
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    !name.contains(' ') && name.len() > 4 && ends_in(&ENDINGS) && !ends_in(&NOUNS)
}

/// "from being Poisoned", but "from Bleeding".
fn follows_being(name: &str) -> bool {
    is_adjective(name) && !name.ends_with("ing")
}

pub fn usage(scene: &Scene, actor: Who, id: AbilityId, at: At) -> String {
    let ability = &scene.content()[id];
    let aimed = match at {
        _ if ability.aim == Aim::Own => String::new(),
        At::One(target) if target == actor => String::new(),
        At::One(target) => format!(" on {}", scene.name(target)),
        At::Zone(zone) if zone == scene[actor].zone => String::new(),
        At::Zone(zone) => format!(" on those in {}", scene.zone(zone).name),
    };
    format!("{} uses {}{aimed}", scene.name(actor), ability.name)
}

/// A turn that is lost to something that forbids all.
pub fn helpless(scene: &Scene, who: Who, holder: &str) -> String {
    match is_adjective(holder) {
        true => format!("{} is {holder}, and the turn passes", scene.name(who)),
        false => format!("{} cannot act because of {holder}", scene.name(who)),
    }
}

/// " from Thorns". An ability has had a line of its own, and gets none.
pub fn origin(scene: &Scene, who: Who, cause: Option<Cause>) -> String {
    let content = scene.content();
    match cause {
        None | Some(Cause::Ability(_)) => String::new(),
        Some(Cause::Status(status))
            if scene.stacks(who, status) > 0 && follows_being(&content[status].name) =>
        {
            format!(" from being {}", content[status].name)
        }
        Some(cause) => format!(" from {}", cause_name(content, cause)),
    }
}

/// Healing that goes on by itself is told only when it heals.
pub fn healing(
    scene: &Scene,
    who: Who,
    amount: i32,
    hp: i32,
    cause: Option<Cause>,
) -> Option<String> {
    let name = scene.name(who);
    match (amount, cause) {
        (1.., _) => {
            Some(format!("{name} recovers {amount} HP{}, now {hp}", origin(scene, who, cause)))
        }
        (_, Some(Cause::Ability(_))) if hp == scene[who].max_hp => {
            Some(format!("{name} is unhurt already"))
        }
        (_, Some(Cause::Ability(_))) => Some(format!("{name} recovers nothing")),
        _ => None,
    }
}

pub fn gain(scene: &Scene, who: Who, status: StatusId, stacks: i32, turns: Option<u32>) -> String {
    let verb = if is_adjective(&scene.content()[status].name) { "is" } else { "gains" };
    let time =
        turns.map(|turns| format!(" for {}", count(turns.into(), "turn"))).unwrap_or_default();
    format!("{} {verb} {}{time}", scene.name(who), stacked(scene.content(), status, stacks))
}

pub fn resistance(scene: &Scene, who: Who, status: StatusId) -> String {
    let status = &scene.content()[status].name;
    let being = if follows_being(status) { "being " } else { "" };
    format!("{} resists {being}{status}", scene.name(who))
}

pub fn loss(scene: &Scene, who: Who, status: StatusId, left: i32) -> String {
    let (name, status) = (scene.name(who), &scene.content()[status].name);
    match left {
        1.. => format!("{name} is down to {status} ×{left}"),
        _ if is_adjective(status) => format!("{name} is no longer {status}"),
        _ => format!("{name} loses {status}"),
    }
}

/// What the party brings to a stage: ". Knight 31/40 HP; Cleric 2 faith; Rogue fallen".
pub fn carried(scene: &Scene) -> String {
    let (encounter, resources) = (scene.encounter(), &scene.rules().resources);
    let party = encounter.everyone().filter(|&who| scene[who].side == encounter.party());
    let changed = party.filter_map(|who| {
        let (own, fresh) = (&scene[who], &encounter[who]);
        let spent = scene.holdings(who).filter(|&(id, has)| Some(has) != fresh.start_amount(id));
        let gained = scene.statuses(who).filter(|(id, _)| !fresh.start_statuses.contains(id));
        let hp = (own.hp < own.max_hp).then(|| format!("{}/{} HP", own.hp, own.max_hp));
        let morale = (own.morale != fresh.start.morale).then(|| format!("morale {}", own.morale));
        let spent = spent.map(|(id, has)| format!("{has} {}", resources[id.index()].name));
        let gained = gained.map(|(id, held)| stacked(scene.content(), id, held.stacks));
        let parts = hp.into_iter().chain(morale).chain(spent).chain(gained);
        let shape = match own.presence {
            Presence::Defeated => "fallen".into(),
            _ => Vec::from_iter(parts).join(", "),
        };
        (!shape.is_empty()).then(|| format!("{} {shape}", scene.name(who)))
    });
    let all = Vec::from_iter(changed).join("; ");
    if all.is_empty() { all } else { format!(". {all}") }
}

/// Whether a failed roll of it may mean something else than that it has no effect: it has an
/// `else`, or it is a status that rolls to end.
pub fn is_gamble(content: &Content, cause: Cause) -> bool {
    let has_else = |effects: &[Effect]| {
        Effect::any(effects, |own| own.chance.is_some() && !own.otherwise.is_empty())
    };
    match cause {
        Cause::Ability(ability) => has_else(&content[ability].effects),
        Cause::Trigger(trigger) => has_else(&content[trigger].effects),
        Cause::Status(status) => content[content[status].holder]
            .triggers
            .iter()
            .any(|&own| content[own].removal(status).is_some() || has_else(&content[own].effects)),
    }
}
