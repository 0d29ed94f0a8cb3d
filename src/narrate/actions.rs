//! The action menu: what the actor can choose, what that costs, and why not the rest.

use super::about;
use crate::engine::{Fight, Refusal, legality};
use crate::formula::{Frame, average};
use crate::model::{AbilityId, Action, Aim, At, Choice, Reach, Scene, Who};
use crate::text::{capitalized, count, listed};

pub fn label(scene: &Scene, action: Action) -> String {
    let (name, at) = (choice_name(scene, action.choice()), aim(scene, action));
    match action {
        _ if at.is_empty() => name,
        Action::Reposition { .. } => format!("Outflank {at}"),
        Action::Disengage { .. } | Action::Move { .. } => format!("{name} to {at}"),
        Action::Use { at: At::One(_), .. } => format!("{name} on {at}"),
        Action::Use { ability, .. } if scene.content()[ability].reach == Reach::Here => name,
        Action::Use { at: At::Zone(_), .. } => format!("{name} in {at}"),
        _ => format!("{name} {at}"),
    }
}

/// An action's target or zone. It is empty if there is nothing to aim.
pub fn aim(scene: &Scene, action: Action) -> String {
    match action {
        Action::Use { ability, .. } if scene.content()[ability].aim == Aim::Own => "",
        Action::Disengage { to } | Action::Move { to } | Action::Use { at: At::Zone(to), .. } => {
            &scene.zone(to).name
        }
        _ => action.target().map_or("", |target| scene.name(target)),
    }
    .into()
}

fn choice_name(scene: &Scene, choice: Choice) -> String {
    match choice {
        Choice::Plain(verb) => capitalized(&verb.to_string()),
        Choice::Ability(ability) => scene.content()[ability].name.clone(),
    }
}

/// One kind of action that a combatant has.
#[derive(Clone, Debug)]
pub struct Offer {
    pub choice: Choice,
    pub label: String,
    /// "2 faith, cooldown 3, 1 use left, free", or empty.
    pub price: String,
    pub options: Result<Vec<Action>, Refusal>,
    /// The refusal with its particulars, or empty.
    pub why_not: String,
}

/// The actor's choices, each with its options. Nothing is played for it: see `preview`.
pub fn offers(fight: &Fight) -> Vec<Offer> {
    let Some(actor) = fight.actor() else { return Vec::new() };
    fight.choices().map(|choice| Offer::new(fight.scene(), actor, choice)).collect()
}

impl Offer {
    pub fn new(scene: &Scene, actor: Who, choice: Choice) -> Self {
        let options = legality::options(scene, actor, choice);
        let why_not = options.as_ref().err().map(|&refusal| why_not(scene, actor, choice, refusal));
        let price = match choice {
            Choice::Ability(ability) => price(scene, actor, ability),
            Choice::Plain(_) => String::new(),
        };
        let (label, why_not) = (choice_name(scene, choice), why_not.unwrap_or_default());
        Self { choice, label, price, options, why_not }
    }
}

/// Each part of an ability's cost: its pool's name, how much, and how much the actor has.
fn costs(scene: &Scene, actor: Who, id: AbilityId) -> impl Iterator<Item = (&str, i32, i32)> {
    scene.content()[id].cost.iter().filter_map(move |&(pool, ref cost)| {
        let price = legality::price(scene, actor, id, cost).ok()?;
        Some((scene.rules().pool_name(pool), price, scene.pool(actor, pool).unwrap_or(0)))
    })
}

fn price(scene: &Scene, actor: Who, id: AbilityId) -> String {
    let (ability, used) = (&scene.content()[id], scene.kit(actor).use_of(id));
    let cooldown = ability.cooldown.as_ref().map(|turns| {
        let frame = Frame::ability(scene, actor, id, At::One(actor));
        match frame.whole(scene, "cooldown", turns, actor, &mut average) {
            Ok(value) if !turns.has_dice() => format!("cooldown {}", value.max(0)),
            _ => format!("cooldown {}", turns.source()),
        }
    });
    let left =
        ability.uses.map(|most| count(most.saturating_sub(used.times).into(), "use") + " left");
    let parts = costs(scene, actor, id).map(|(pool, price, _)| format!("{price} {pool}"));
    let parts = parts.chain(cooldown).chain(left).chain(ability.free.then(|| "free".into()));
    Vec::from_iter(parts).join(", ")
}

pub fn why_not(scene: &Scene, actor: Who, choice: Choice, refusal: Refusal) -> String {
    match (refusal, choice) {
        (Refusal::Forbidden, _) if let Some(holder) = scene.forbidder(actor, choice) => {
            format!("forbidden by {}", holder.name)
        }
        (Refusal::Unaffordable, Choice::Ability(ability)) => {
            let short = costs(scene, actor, ability).filter(|(_, price, has)| has < price);
            listed(
                short.map(|(pool, price, has)| format!("needs {price} {pool}, has {has}")),
                "and",
            )
        }
        (Refusal::Cooldown(turns), _) => format!("ready in {}", count(turns.into(), "turn")),
        (Refusal::UsedUp, _) => "no uses left".into(),
        (Refusal::NoTarget, Choice::Ability(ability)) => {
            about::requirement(scene.rules(), ability).unwrap_or("no target in reach".into())
        }
        _ => refusal.to_string(),
    }
}
