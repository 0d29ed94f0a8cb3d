//! A line of narration, with its numbers as they were at that moment.

use super::combatant::source_words;
use super::decision;
use crate::engine::forecast::Screen;
use crate::engine::{By, Event, RollKind};
use crate::formula::intercept;
use crate::model::{Action, Number, Scene, Who};
use crate::narrate::{Entry, Page, cascade};

/// `turn` holds the entries of one action or edit, and `scene` is as it was before them.
pub fn past(scene: &Scene, turn: &[Entry], index: usize) -> Page {
    let entry = &turn[index];
    let mut page = Page::new(entry.description.as_deref().unwrap_or(entry.event.kind().into()));
    let events = || turn.iter().map(|entry| &entry.event);
    match entry.event {
        Event::Roll { kind: RollKind::Hit, target: Some(target), success, .. } => {
            add_roll(&mut page, &entry.event);
            if success {
                add_screen(&mut page, scene, target, turn);
            }
            if let Some(Event::Damage { damage, terms, .. }) =
                events().find(|event| matches!(event, Event::Damage { .. }))
            {
                page.heading("Damage");
                page.terms(terms, "damage", damage);
            }
        }
        Event::Roll { .. } => add_roll(&mut page, &entry.event),
        Event::Intercepted { target, heroic, .. } => {
            events().take(index).next_back().into_iter().for_each(|roll| add_roll(&mut page, roll));
            if heroic {
                page.text(format!(
                    "Heroic: it was under {}% HP.",
                    scene.constants()[Number::InterceptionHeroicHp]
                ));
            }
            add_screen(&mut page, scene, target, turn);
        }
        Event::Damage { damage, hp, ref terms, .. } => {
            page.terms(terms, "damage", damage);
            page.figure("HP left", hp);
        }
        Event::MoraleShift { delta, morale, ref terms, .. } => {
            page.terms(terms, "shift", format!("{delta:+}"));
            page.figure("morale", format!("{} → {morale}", morale.saturating_sub(delta)));
        }
        Event::Flee { morale, threshold, ref terms, .. } => {
            page.terms(terms, "flee threshold", threshold);
            page.figure("morale, which is under it", morale);
        }
        Event::Defeated { who, by, .. } => {
            page.text(format!("{} falls to {}", scene.name(who), scene.name(by)));
            cascade::add(&mut page, scene, events());
        }
        Event::Rout { .. } => {
            page.text(format!(
                "Its last ally here fell, and left it with morale of {} or less.",
                scene.constants()[Number::MoraleRoutAt]
            ));
            cascade::add(&mut page, scene, events());
        }
        Event::Collapse { .. } => {
            if let Some(&Event::Defeated { who, .. }) =
                events().find(|event| matches!(event, Event::Defeated { .. }))
            {
                let side = &scene.encounter().sides[scene[who].side.index()];
                page.text(format!(
                    "{} fell, the last one ENGAGED here of the side {side}.",
                    scene.name(who)
                ));
            }
            cascade::add(&mut page, scene, events());
        }
        Event::Ambush { .. } => {
            page.text("It entered a zone tagged ambush_entry with enemies in it, and is EXPOSED.")
        }
        Event::StateGained { state, source, until, .. } => {
            page.text(format!("{state}: {}.", source_words(source, state)));
            until
                .into_iter()
                .for_each(|tick| page.text(format!("It lasts until the end of tick {tick}.")));
        }
        Event::StateLost { state, source, .. } => {
            page.text(format!("{state} ended: {}.", source_words(source, state)))
        }
        Event::Resource { trigger: Some(trigger), .. } => {
            page.text(format!("The pack's rule for {trigger} fired."))
        }
        Event::Resource { .. } => page.text("A spend is paid whenever the actor can afford it."),
        _ => page.text(entry.description.clone().unwrap_or_default()),
    }
    if let Some(&Event::Action { actor, action, by }) = events().next().filter(|_| entry.is_lead())
    {
        add_choice(&mut page, scene, actor, action, by);
    }
    page
}

fn add_roll(page: &mut Page, event: &Event) {
    if let Event::Roll { kind, chance, roll, success, forced, terms, .. } = event {
        page.terms(terms, format!("{kind} chance"), format!("{chance}%"));
        let result = if *success { "success" } else { "failure" };
        page.figure(if *forced { "forced".into() } else { format!("rolled {roll}") }, result);
    }
}

/// What each of the target's allies did about a blow that hit.
fn add_screen(page: &mut Page, scene: &Scene, target: Who, turn: &[Entry]) {
    if Screen::order(scene, target).next().is_none() {
        return;
    }
    page.heading(format!("Who covered {}", scene.name(target)));
    if !intercept::is_screened(&scene[target]) {
        return page.text(format!("Nobody could: the {}.", intercept::Ineligible::Unscreened));
    }
    for ally in Screen::order(scene, target) {
        let rolled =
            turn.iter().find_map(|entry| match entry.event {
                Event::Roll {
                    kind: RollKind::Intercept, roller, roll, chance, success, ..
                } if roller == ally => Some(if success {
                    format!("{roll} ≤ {chance}: did")
                } else {
                    format!("{roll} > {chance}: failed")
                }),
                _ => None,
            });
        let unrolled = || {
            intercept::eligibility(scene, ally, target)
                .map_or_else(|reason| reason.to_string(), |()| "not needed".into())
        };
        page.figure(scene.name(ally), rolled.unwrap_or_else(unrolled));
    }
}

fn add_choice(page: &mut Page, scene: &Scene, actor: Who, action: Action, by: By) {
    if !scene[actor].is_fighting() {
        return;
    }
    page.heading(match by {
        By::Ai if crate::ai::choose(scene, actor) == Ok(action) => "Why the AI chose it",
        By::Ai => "As recorded; today's AI would weigh",
        By::User => "Your choice; the AI would have weighed",
    });
    page.rows.extend(decision(scene, actor).rows);
}
