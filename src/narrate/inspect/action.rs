//! An action before it is taken: its terms, its odds and what it would set off.

use crate::engine::forecast::{self, Branch, Way};
use crate::engine::{Event, Fight, RollKind};
use crate::formula::{Fault, Terms, defense};
use crate::model::{Action, Scene};
use crate::narrate::actions::blow;
use crate::narrate::{Page, cascade, describe, label};
use crate::text::percent;

pub fn action(fight: &Fight, action: Action) -> Page {
    let mut page = Page::new(label(fight.scene(), action));
    if let Err(fault) = fill(&mut page, fight, action) {
        page.alert(fault);
    }
    page
}

fn fill(page: &mut Page, fight: &Fight, action: Action) -> Result<(), Fault> {
    let (scene, Some(actor)) = (fight.scene(), fight.actor()) else { return Ok(()) };
    let events = forecast::success::<Terms>(fight, action)?;
    if let Some(Event::Roll { kind, chance, terms, .. }) =
        events.iter().find(|event| matches!(event, Event::Roll { .. }))
    {
        page.terms(terms, format!("{kind} chance"), format!("{chance}%"));
        if let Some(success) = scene.forced {
            page.alert(format!(
                "This roll is forced to {}.",
                if success { "succeed" } else { "fail" }
            ));
        }
    }
    if let Some(Event::Damage { damage, terms, .. }) =
        events.iter().find(|event| matches!(event, Event::Damage { .. }))
    {
        page.gap();
        page.terms(terms, "damage", damage);
    }
    match action {
        Action::Guard | Action::Brace => {
            page.sum(&defense::guard(scene, actor), "taken off the next blow", "%");
            page.heading("If it absorbs a blow");
            page.sum(&defense::counter(scene, actor), "chance to stagger back", "%");
            if action == Action::Brace {
                page.heading("If it is staggered");
                page.sum(&defense::stabilize(scene, actor), "chance to stand firm", "%");
                page.text(
                    "Enemies also find it harder to reposition, until the end of its next turn.",
                );
            }
            return Ok(());
        }
        Action::Wait => page.text("Does nothing."),
        _ => {}
    }

    let branches = forecast::branches(fight, action)?;
    if branches[0].way != Way::Certain {
        page.heading("What can follow");
        for branch in &branches {
            page.figure(summary(scene, action, branch), percent(branch.probability, 1));
        }
    }
    branches.iter().for_each(|branch| consequences(page, scene, action, branch));
    Ok(())
}

fn way(scene: &Scene, action: Action, way: Way) -> String {
    match (way, action) {
        (Way::TakenBy(ally), _) => format!("taken by {}", scene.name(ally)),
        (Way::Fails, Action::Attack { .. }) => "miss".into(),
        (Way::Fails, _) => "failure".into(),
        (_, Action::Attack { .. }) => "hit".into(),
        _ => "success".into(),
    }
}

fn summary(scene: &Scene, action: Action, branch: &Branch) -> String {
    let way = way(scene, action, branch.way);
    blow(&branch.events).map_or(way.clone(), |blow| format!("{way}: {blow}"))
}

fn consequences(page: &mut Page, scene: &Scene, action: Action, branch: &Branch) {
    let events = || branch.events.iter().take_while(|event| !cascade::is_end_of_tick(event));
    if let Some(&Event::Defeated { who, .. }) =
        events().find(|event| matches!(event, Event::Defeated { .. }))
    {
        page.heading(format!("If {} falls", scene.name(who)));
        return cascade::add(page, scene, events());
    }
    let lines: Vec<_> = events()
        .filter_map(|event| match *event {
            Event::Roll {
                kind: kind @ (RollKind::Counter | RollKind::Breakthrough),
                roller,
                chance,
                ..
            } => Some(format!("{} rolls {kind} at {chance}%", scene.name(roller))),
            Event::Action { .. } | Event::Roll { .. } | Event::Intercepted { .. } => None,

            _ => describe(scene, 0, event),
        })
        .collect();
    match branch.way {
        _ if lines.is_empty() => {}
        Way::Certain => {}
        Way::TakenBy(_) => page.heading(format!("If {}", way(scene, action, branch.way))),
        _ => page.heading(format!("On a {}", way(scene, action, branch.way))),
    }
    lines.into_iter().for_each(|line| page.text(line));
}
