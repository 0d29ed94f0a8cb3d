//! An action before it is taken: its terms, its odds and what it would set off.

use super::{outlook, remarks};
use crate::engine::forecast::{self, Faces, Story};
use crate::engine::{Event, Fight};
use crate::formula::{Fault, Terms, defense};
use crate::model::{AbilityId, Action, Choice, Effect, Rules, Scene, StatusId, Who};
use crate::narrate::{Offer, Page, about, label, results};
use crate::text::listed;
use indexmap::IndexSet;

const SUMS_SHOWN: usize = 12;

pub fn action(fight: &Fight, action: Action) -> Page {
    let mut page = Page::new(label(fight.scene(), action));
    if let Err(fault) = fill(&mut page, fight, action) {
        page.alert(fault);
    }
    if let Some(id) = action.ability() {
        let own = ability(fight.scene().rules(), id);
        page.section(own.title.clone(), own);
    }
    page
}

/// A kind of action, whether it is allowed or not.
pub fn offer(fight: &Fight, offer: &Offer) -> Page {
    let mut page = Page::new(&offer.label);
    if offer.options.is_err() {
        page.text(format!("Not allowed: {}.", offer.why_not));
    }
    if let Choice::Ability(id) = offer.choice {
        page.gap();
        page.rows.extend(ability(fight.scene().rules(), id).rows);
    }
    page
}

/// An ability in its own words, with those of each status that it applies.
pub fn ability(rules: &Rules, id: AbilityId) -> Page {
    let own = &rules.content[id];
    let mut page = Page::described(&own.name, &own.description, about::ability(rules, id));
    let mut applied = IndexSet::new();
    Effect::visit(&own.effects, &mut |effect| applied.extend(effect.applied_status()));
    for id in applied {
        page.text(format!("{}: {}", rules.content[id].name, about::status(rules, id)));
    }
    page
}

pub fn status(rules: &Rules, id: StatusId) -> Page {
    let own = &rules.content[id];
    Page::described(&own.name, &own.description, about::status(rules, id))
}

fn fill(page: &mut Page, fight: &Fight, action: Action) -> Result<(), Fault> {
    let (scene, Some(actor)) = (fight.scene(), fight.actor()) else { return Ok(()) };
    let story = forecast::success::<Terms>(fight, action, Faces::Middle)?;
    add_sums(page, scene, action, &story);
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
    outlook::add(page, fight, action)?;
    let all = story.remarks.iter().map(|(_, remark)| remark);
    remarks::add(page, scene, "Triggers and conditions, if it succeeds", all);
    Ok(())
}

/// A number that an action works out, and all for whom it comes out the same.
pub struct Breakdown<'a> {
    pub name: String,
    pub value: i32,
    pub unit: &'static str,
    pub terms: &'a Terms,
    pub whom: Vec<Who>,
}

/// The chances that the actor rolls against, and the damage and healing that follow.
pub fn breakdowns(action: Action, story: &Story<Terms>) -> Vec<Breakdown<'_>> {
    let mut all = Vec::<Breakdown>::new();
    for event in results::own(story, action) {
        let (name, value, unit, terms, whom) = match *event {
            Event::Roll { kind, chance, ref terms, target, .. } if kind.is_meant() => {
                (format!("{kind} chance"), chance, "%", terms, target)
            }
            Event::Damage { damage, ref terms, victim, .. } => {
                ("damage".into(), damage, "", terms, Some(victim))
            }
            Event::Healed { amount, ref terms, who, .. } => {
                ("healing".into(), amount, "", terms, Some(who))
            }
            _ => continue,
        };
        match all.iter_mut().find(|own| own.name == name && own.terms == terms) {
            Some(same) => same.whom.extend(whom.filter(|who| !same.whom.contains(who))),
            None => all.push(Breakdown { name, value, unit, terms, whom: Vec::from_iter(whom) }),
        }
    }
    all
}

fn add_sums(page: &mut Page, scene: &Scene, action: Action, story: &Story<Terms>) {
    let all = breakdowns(action, story);
    let mut headed = Vec::from_iter(action.target());
    let mut forced = scene.forced;
    for Breakdown { name, value, unit, terms, whom } in all.iter().take(SUMS_SHOWN) {
        if whom.is_empty() || *whom == headed {
            page.gap();
        } else {
            page.heading(format!("For {}", listed(whom.iter().map(|&who| scene.name(who)), "and")));
            headed.clone_from(whom);
        }
        page.terms(terms, name, format!("{value}{unit}"));
        // Only a chance has a unit, and only the first roll is forced.
        if let Some(success) = forced.take_if(|_| !unit.is_empty()) {
            let result = if success { "succeed" } else { "fail" };
            page.alert(format!("This roll is forced to {result}."));
        }
    }
    page.left_out(all.len(), SUMS_SHOWN);
    let dice: IndexSet<_> = results::own(story, action).filter_map(remarks::dice).collect();
    if !dice.is_empty() {
        let falls = dice.iter().take(SUMS_SHOWN).map(|(dice, total)| format!("{dice} as {total}"));
        page.text(format!("With middling dice: {}.", listed(falls, "and")));
    }
}
