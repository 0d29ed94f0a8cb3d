//! One combatant: what it is, why it has its states, and how its morale got where it is.

use super::decision;
use crate::engine::{Change, Edit, Event, Source};
use crate::formula::{Sum, morale};
use crate::model::{Scene, Stat, State, Who};
use crate::narrate::lines::why;
use crate::narrate::{Entry, Page};
use strum::VariantArray;

const SHIFTS_SHOWN: usize = 50;

/// `history` runs from the latest entry back.
pub fn combatant<'a>(
    scene: &Scene,
    who: Who,
    history: impl Iterator<Item = &'a Entry> + Clone,
) -> Page {
    let (encounter, fighter) = (scene.encounter(), &scene[who]);
    let mut page = Page::new(scene.name(who));
    if !fighter.is_fighting() {
        page.alert(format!("Out of the fight: {}.", fighter.presence));
    }
    let stat = |&stat: &Stat| format!("{} {}", scene.rules().stat_names[stat], fighter.stats[stat]);
    page.text(Stat::VARIANTS.iter().map(stat).collect::<Vec<_>>().join(", "));
    page.text(format!("HP {}/{}, morale {}", fighter.hp, fighter.max_hp, fighter.morale));
    page.text(format!("id {}, side {}", encounter[who].id, encounter.sides[fighter.side.index()]));
    if !encounter[who].tags.is_empty() {
        page.text(format!("tags: {}", encounter[who].tags.join(", ")));
    }
    for (resource, amount) in scene.holdings(who) {
        let resource = &scene.rules().resources[resource.index()];
        page.text(format!("{} {amount}/{}", resource.name, resource.cap));
    }

    if fighter.is_fighting() {
        add_states(&mut page, scene, who, history.clone());
        page.heading("Flees below");
        page.sum(&morale::flee_threshold(scene, who).unwrap_or_default(), "flee threshold", "");
        page.heading("Cover, as the AI sees it");
        for ally in scene.allies(who) {
            page.figure(scene.name(ally), format!("{:+}", scene[ally].cover_given()));
        }
        page.terms(&[], "cover", fighter.company.cover);
        let mut score = Sum::<()>::default();
        score.cover(fighter, scene.constants());
        page.figure("to the score of attacking it", score.value);
    }

    page.heading("Morale, latest first");
    let shifts = history.filter_map(|entry| match entry.event {
        Event::MoraleShift { who: own, delta, reason, morale, .. } if own == who => {
            Some((format!("tick {}: {}", entry.tick, why(reason)), format!("{delta:+} → {morale}")))
        }
        Event::Edit {
            edit: Edit::Change { who: own, change: Change::Morale { value } }, ..
        } if own == who => Some((format!("tick {}: edited", entry.tick), format!("→ {value}"))),
        _ => None,
    });
    shifts.take(SHIFTS_SHOWN).for_each(|(label, change)| page.figure(label, change));
    page.figure("at the start", encounter[who].start.morale);

    if fighter.is_fighting() {
        page.heading("What the AI would do with it now");
        page.rows.extend(decision(scene, who).rows);
    }
    page
}

fn add_states<'a>(
    page: &mut Page,
    scene: &Scene,
    who: Who,
    history: impl Iterator<Item = &'a Entry> + Clone,
) {
    let fighter = &scene[who];
    let cause = |state| {
        let given = history.clone().find_map(|entry| match entry.event {
            Event::StateGained { who: own, state: gained, source, .. }
                if (own, gained) == (who, state) =>
            {
                Some(format!("{} in tick {}", source_words(source, state), entry.tick))
            }
            _ => None,
        });
        given.unwrap_or("set by the encounter".into())
    };
    if fighter.states.iter().next().is_some() || fighter.is_braced() || fighter.memory.outflanked {
        page.heading("States");
    }
    for state in fighter.states.iter() {
        let account = match (state, fighter.last_tick_of(state)) {
            (_, Some(tick)) => format!("{}; until the end of tick {tick}", cause(state)),
            (State::Engaged, _) if scene.is_in_chokepoint(who) => {
                "in a chokepoint; until it leaves".into()
            }
            (State::Engaged, _) => format!("{}; until it leaves or has no enemy", cause(state)),
            (State::Protected, _) => {
                let guards: Vec<_> = scene
                    .allies(who)
                    .filter(|&ally| scene[ally].traits.bodyguard)
                    .map(|ally| scene.name(ally))
                    .collect();
                format!("by {}; until outflanked or left without a bodyguard", guards.join(", "))
            }
            (State::Backline, _) => "ranged or a caster; until ENGAGED".into(),
            _ => "no ally here; until one comes".into(),
        };
        page.text(format!("{state}: {account}"));
    }
    if fighter.is_braced() {
        page.text("braced: until the end of its next turn");
    }
    if fighter.memory.outflanked {
        page.text("outflanked: not PROTECTED until someone enters or leaves the zone");
    }
}

pub fn source_words(source: Source, state: State) -> &'static str {
    match source {
        Source::Action if state == State::Fleeing => "disengaged",
        Source::Action => "by its own action",
        Source::Fumble => "failed its roll",
        Source::Attack => "a blow landed",
        Source::Counter => "countered",
        Source::Breakthrough => "guard broken",
        Source::Outflanked => "outflanked",
        Source::Ambush => "ambushed",
        Source::MoraleCollapse => "morale collapsed",
        Source::Position => "by who stands in the zone",
        Source::Expired => "its time ran out",
        Source::Effect => "by an effect",
        Source::Edit => "edited",
    }
}
