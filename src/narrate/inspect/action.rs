//! An action before it is taken: its terms, its odds and what it would set off.

use crate::engine::forecast::{self, Faces, Forecast};
use crate::engine::{Event, Fight};
use crate::formula::{Fault, Terms, defense};
use crate::model::Action;
use crate::narrate::{Page, label};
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
    let events = forecast::success::<Terms>(fight, action, Faces::Middle)?.events;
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

    let forecast = Forecast::of(fight, action)?;
    page.heading("What can follow");
    page.figure(
        "a defeat",
        percent(forecast.chance(|event| matches!(event, Event::Defeated { .. })), 1),
    );
    Ok(())
}
