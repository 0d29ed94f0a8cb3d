//! One combatant: what it is, why it has its states, and how its morale got where it is.

use super::decision::{decider, decision};
use crate::engine::{Change, Edit, Event, Refusal, Source};
use crate::formula::{Sum, morale};
use crate::model::{AnyStat, Choice, ExtraId, Player, Presence, Scene, Stat, State, Who};
use crate::narrate::lines::shift_words;
use crate::narrate::{Entry, Offer, Page, about};
use strum::VariantArray;

const SHIFTS_SHOWN: usize = 50;

/// `history` ends with the latest entry.
pub fn combatant(scene: &Scene, who: Who, history: &[Entry], player: Player) -> Page {
    let (encounter, fighter) = (scene.encounter(), &scene[who]);
    let mut page = Page::new(scene.name(who));
    match fighter.presence {
        Presence::Fighting => {}
        Presence::Waiting => {
            match encounter.arrivals.iter().find(|own| own.members.contains(who)) {
                Some(arrival) => page.alert(format!("It arrives {}.", about::due(scene, arrival))),
                None => page.alert("It comes only if it is summoned."),
            }
        }
        presence => page.alert(format!("Out of the fight: {presence}.")),
    }
    page.text(stats(scene, who));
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
        add_states(&mut page, scene, who, history);
    }
    add_holders(&mut page, scene, who);
    add_abilities(&mut page, scene, who);
    if fighter.is_fighting() {
        page.heading("Flees below");
        page.sum(&morale::flee_threshold(scene, who).unwrap_or_default(), "flee threshold", "");
        page.heading("Cover, as the AI sees it");
        for ally in scene.allies(who) {
            page.figure(scene.name(ally), format!("{:+}", scene[ally].aid().cover));
        }
        page.terms(&[], "cover", fighter.company.cover);
        let mut score = Sum::<()>::default();
        score.cover(fighter, scene.constants());
        page.figure("to the score of attacking it", score.value);
    }

    page.heading("Morale, latest first");
    let shifts = history.iter().rev().filter_map(|entry| match entry.event {
        Event::MoraleShift { who: own, delta, reason, morale, .. } if own == who => Some((
            format!("tick {}: {}", entry.tick, shift_words(scene, reason, entry.cause)),
            format!("{delta:+} → {morale}"),
        )),
        Event::Edit {
            edit: Edit::Change { who: own, change: Change::Morale { value } }, ..
        } if own == who => Some((format!("tick {}: edited", entry.tick), format!("→ {value}"))),
        _ => None,
    });
    shifts.take(SHIFTS_SHOWN).for_each(|(label, change)| page.figure(label, change));
    page.figure("at the start", encounter[who].start.morale);

    if fighter.is_fighting() {
        let heading = format!("What {} would do with it now", decider(scene, who, player));
        page.section(heading, decision(scene, who, player));
    }
    page
}

/// "vigor 9 (7 + 2)" for one that its statuses change.
fn stats(scene: &Scene, who: Who) -> String {
    let plain = Stat::VARIANTS.iter().map(|&stat| (AnyStat::Plain(stat), scene[who].stats[stat]));
    let extra = (0..scene.rules().extra_stats.len()).map(ExtraId::at);
    let all = plain.chain(extra.map(|stat| (AnyStat::Extra(stat), scene.extra_stat(who, stat))));
    let words = all.map(|(stat, value)| {
        let name = about::stat_name(scene.rules(), stat);
        let is_changed = scene
            .statuses(who)
            .any(|(status, _)| scene.content()[status].stats.iter().any(|&(own, _)| own == stat));
        match value - scene.own_stat(who, stat) {
            change if is_changed => format!("{name} {value} ({change:+} by statuses)"),
            _ => format!("{name} {value}"),
        }
    });
    Vec::from_iter(words).join(", ")
}

/// Its statuses, and then what it has from its entity, its zone and the pack.
fn add_holders(page: &mut Page, scene: &Scene, who: Who) {
    let (rules, content) = (scene.rules(), scene.content());
    let lasting = scene.held(who).iter().filter(|held| held.status.is_none());
    for held in scene.statuses(who).map(|(_, held)| held).chain(lasting) {
        let (holder, title) = (&content[held.holder], about::held(content, held));
        if let Some(status) = held.status {
            let source =
                (held.source != who).then(|| format!(", from {}", scene.name(held.source)));
            page.section(title + &source.unwrap_or_default(), super::status(rules, status));
        } else {
            let mut sentences = about::holder(rules, holder);
            // Its abilities have a list of their own.
            sentences.retain(|own| Some(own) != about::gift(rules, holder).as_ref());
            if !sentences.is_empty() {
                page.heading(format!("From {title}"));
            }
            sentences.into_iter().for_each(|sentence| page.text(sentence));
        }
        for &trigger in &holder.triggers {
            if let Some(limit) = content[trigger].limit {
                let name = about::trigger_name(content, trigger);
                let name = name.unwrap_or_else(|| format!("on {}", content[trigger].when));
                page.figure(name, format!("fired {} of {limit}", scene.kit(who).firings(trigger)));
            }
        }
    }
}

fn add_abilities(page: &mut Page, scene: &Scene, who: Who) {
    for ability in scene.abilities(who) {
        let Offer { label, price, options, why_not, .. } =
            Offer::new(scene, who, Choice::Ability(ability));
        // These two are about this very turn, which need not be its own.
        let is_ready = matches!(options, Ok(_) | Err(Refusal::FreeUsed | Refusal::NoTarget));
        page.heading(format!("{label}: {}", if is_ready { "ready" } else { &why_not }));
        page.text(about::ability(scene.rules(), ability));
        if scene.content()[ability].uses.is_some() && scene.kit(who).use_of(ability).times > 0 {
            page.text(crate::text::capitalized(&price) + ".");
        }
    }
}

fn add_states(page: &mut Page, scene: &Scene, who: Who, history: &[Entry]) {
    let fighter = &scene[who];
    let cause = |state| {
        let given = history.iter().rev().find_map(|entry| match entry.event {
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
                let guards = scene.allies(who).filter(|&ally| scene[ally].traits.bodyguard);
                let guards: Vec<_> = guards.map(|ally| scene.name(ally)).collect();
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
