//! The action menu: each action with its chance and effect, as the engine would resolve it.

use crate::engine::{Event, Fight, Refusal, forecast};
use crate::formula::{Fault, defense};
use crate::model::{Action, Choice, Scene, Verb};

pub fn label(scene: &Scene, action: Action) -> String {
    match action {
        Action::Attack { target } => format!("Attack {}", scene.name(target)),
        Action::Reposition { target: Some(target) } => format!("Outflank {}", scene.name(target)),
        Action::Disengage { to } => format!("Disengage to {}", scene.zone(to).name),
        Action::Move { to } => format!("Move to {}", scene.zone(to).name),
        Action::Use { ability, at: crate::model::At::One(target) } => {
            format!("{} {}", scene.content()[ability].name, scene.name(target))
        }
        Action::Use { ability, .. } => scene.content()[ability].name.clone(),
        _ => capitalized(action.verb()),
    }
}

fn capitalized(verb: Verb) -> String {
    let word = verb.to_string();
    word[..1].to_uppercase() + &word[1..]
}

#[derive(Clone, Debug)]
pub struct MenuItem {
    pub verb: Verb,
    pub action: Result<Action, Refusal>,
    pub label: String,
    /// That of the action's own roll, if it has one.
    pub chance: Option<i32>,
    pub effect: String,
}

/// Every legal action, and then each kind of action that is not allowed.
pub fn menu(fight: &Fight) -> Vec<MenuItem> {
    let legal = fight.legal_actions().into_iter().map(|action| {
        let (chance, effect) =
            preview(fight, action).unwrap_or_else(|_| (None, "bad formula".into()));
        MenuItem {
            verb: action.verb(),
            action: Ok(action),
            label: label(fight.scene(), action),
            chance,
            effect,
        }
    });
    let refused = fight.choices().filter_map(|choice| {
        let refusal = fight.options(choice).err()?;
        let verb = if let Choice::Plain(verb) = choice { verb } else { Verb::Use };
        Some(MenuItem {
            verb,
            action: Err(refusal),
            label: capitalized(verb),
            chance: None,
            effect: refusal.to_string(),
        })
    });
    legal.chain(refused).collect()
}

fn preview(fight: &Fight, action: Action) -> Result<(Option<i32>, String), Fault> {
    let events = forecast::success::<()>(fight, action, forecast::Faces::Middle)?.events;
    let chance = events.iter().find_map(|event| match *event {
        Event::Roll { chance, .. } => Some(chance),
        _ => None,
    });
    let guard =
        || fight.actor().map_or(0, |actor| defense::guard::<()>(fight.scene(), actor).value);
    let is_ambushed = events.iter().any(|event| matches!(event, Event::Ambush { .. }));
    let effect = match action {
        _ if is_ambushed => "ambushed".into(),
        Action::Attack { .. } => blow(&events).unwrap_or_default(),
        Action::Guard => format!("-{}% damage", guard()),
        Action::Brace => format!("-{}%, firm", guard()),
        Action::Reposition { target: Some(_) } => "exposes".into(),
        Action::Reposition { target: None } => "recovers".into(),
        Action::Disengage { .. } => "flees".into(),
        Action::Escape => "leaves".into(),
        Action::Use { .. } | Action::Move { .. } | Action::Wait => String::new(),
    };
    Ok((chance, effect))
}

/// What the blow among some events does, if there is one.
pub fn blow(events: &[Event<()>]) -> Option<String> {
    events.iter().find_map(|event| match *event {
        Event::Damage { damage, hp: 0, .. } => Some(format!("{damage}, defeats")),
        Event::Damage { damage, .. } => Some(format!("{damage} damage")),
        _ => None,
    })
}
