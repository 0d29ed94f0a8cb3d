//! The words for events, and what the menu and the inspector say.

use super::harness::{Bout, MAP, encounter, pack};
use crate::engine::{Event, EventKind};
use crate::model::Player;
use crate::narrate::{Entry, Page, Weight, inspect, label, offers, preview, tell};
use std::collections::BTreeSet;

fn event(bout: &Bout, kind: EventKind) -> &Event {
    bout.events.iter().find(|event| event.kind() == kind).expect("an event of that kind")
}

/// Every line that some seed gives the latest event of this kind.
fn wordings(bout: &Bout, kind: EventKind) -> Vec<String> {
    let lines = (0..60).filter_map(|seed| tell(bout.scene(), seed, event(bout, kind), None));
    lines.collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn a_heroic_interception_has_its_own_line_and_a_high_priority() {
    for (hp, line, weight) in [
        (6, "Bosun steps in front of Mara, taking the blow", Weight::Normal),
        (5, "Bosun staggers forward to shield Mara, barely standing", Weight::High),
    ] {
        let mut bout = Bout::new(&format!("ogre; mara player; bosun ally hp={hp}"));
        bout.play("ogre attack mara", "hit+ intercept+");
        assert_eq!(wordings(&bout, EventKind::Intercepted), [line]);
        let event = event(&bout, EventKind::Intercepted).clone();
        assert_eq!(
            Entry { tick: 1, event, cause: None, description: None, combatants: None }.weight(),
            weight
        );
    }
}

#[test]
fn the_defeat_flow_has_the_handbooks_lines() {
    let mut bout = Bout::new("a ally; ogre hp=1 ENGAGED; imp ranged morale=25");
    bout.play("a attack ogre", "hit+");
    let defeats = ["Ogre crumples", "Ogre falls", "Ogre is defeated"];
    assert_eq!(wordings(&bout, EventKind::Defeated), defeats);
    for (kind, line) in [
        (EventKind::Flee, "Imp breaks under pressure and flees"),
        (EventKind::Rout, "Imp panics, alone and surrounded"),
        (EventKind::Collapse, "The front line crumbles — backliners are exposed"),
    ] {
        assert!(wordings(&bout, kind).contains(&line.into()), "{line}");
    }
}

#[test]
fn the_first_tag_with_flavour_tells_a_defeat_unless_narration_is_off() {
    let flavor =
        "packFlavor: { pirate: ['{name} sinks', 'Down goes {name}'], Ghost: ['{name} fades'] }";
    for (modules, tags, lines) in [
        ("", "tall pirate ghost", &["Down goes Ogre", "Ogre sinks"][..]),
        ("", "ghost pirate", &["Ogre fades"]),
        ("modules: { narration: false }", "pirate", &["Ogre falls"]),
    ] {
        let cast = format!("a ally ghost; ogre hp=1 {tags}");
        let mut bout = Bout::with(&format!("{flavor}\n{modules}"), &cast);
        assert_eq!(wordings(bout.play("a attack ogre", "hit+"), EventKind::Defeated), lines);
    }
}

#[test]
fn a_name_is_never_expanded() {
    let yaml = pack("", MAP, "a; p player; g ally hp=1");
    let yaml = yaml.replace(r#""id":"g""#, r#""id":"g","name":"{target}{name}""#);
    let mut bout = Bout::of(encounter(&yaml));
    bout.play("a attack p", "hit+ intercept+");
    for kind in [EventKind::Intercepted, EventKind::Defeated] {
        assert!(wordings(&bout, kind).iter().all(|line| line.starts_with("{target}{name} ")));
    }
}

#[test]
fn the_menu_gives_each_chance_and_effect_and_then_the_refusals() {
    let bout = Bout::new("a ally will=5 @road; ogre GUARDED @road; imp hp=5 @road");
    let previews = bout.fight.legal_actions().into_iter().map(|action| {
        let own = preview(&bout.fight, action);
        (label(bout.scene(), action), own.chance.map(|chance| chance.low), own.effect)
    });
    let refused = offers(&bout.fight).into_iter().filter(|offer| offer.options.is_err());
    let items = Vec::from_iter(previews.chain(refused.map(|own| (own.label, None, own.why_not))));
    let rows =
        Vec::from_iter(items.iter().map(|(label, chance, effect)| (&**label, *chance, &**effect)));
    assert_eq!(
        rows,
        [
            ("Attack Ogre", Some(60), "2 damage"),
            ("Attack Imp", Some(60), "5, defeats"),
            ("Guard", None, "-56% damage"),
            ("Brace", None, "-56%, firm"),
            ("Outflank Ogre", Some(85), "exposes"),
            ("Outflank Imp", Some(70), "exposes"),
            ("Reposition", Some(70), "recovers"),
            ("Disengage to yard", Some(65), "flees"),
            ("Wait", None, ""),
            ("Move", None, "enemies are here"),
            ("Escape", None, "only while FLEEING"),
        ]
    );
}

#[track_caller]
pub fn assert_says(page: &Page, parts: &[&str]) {
    let text = page.to_string().split_whitespace().collect::<Vec<_>>().join(" ");
    for part in parts {
        assert!(text.contains(part), "no `{part}` in\n{page}");
    }
}

#[test]
fn an_actions_page_has_its_terms_its_odds_and_what_a_defeat_sets_off() {
    let rules = "statMapping: { precision: cunning }";
    let bout = Bout::with(rules, "a ally; imp ranged morale=25; ogre ENGAGED hp=5");
    assert_says(
        &inspect::action(&bout.fight, bout.action("attack imp")),
        &[
            "cunning 5 × 5 +25",
            "target BACKLINE -10",
            "hit chance 50%",
            // The ogre steps in 25 times in 100.
            "hit: 5 damage 37.5%",
            "miss 50.0%",
            "taken by Ogre: 5, defeats 12.5%",
            "morale 25 → 13",
            "breaks: 5 is under 15",
            "the front line collapses, exposing Imp",
        ],
    );
}

#[test]
fn an_allys_page_has_every_term_a_clamp_that_bites_and_why_it_is_not_eligible() {
    let bout = Bout::new("foe; t ally ranged; g ally instinct=7 hp=4 role:coward");
    assert_says(
        &inspect::interception(bout.scene(), bout.who("g"), bout.who("t")),
        &[
            "Not eligible: not ENGAGED",
            "instinct 7 × 2.5 +17",
            "under 25% -15",
            "role:coward -12",
            "clamp: at least 5 +3",
            "chance, were it eligible 5%",
        ],
    );
}

#[test]
fn a_combatants_page_has_its_states_its_threshold_and_the_ais_reasons() {
    let bout = Bout::new("a ally criminal will=5 GUARDED; g ally bodyguard role:brute; b");
    assert_says(
        &inspect::combatant(bout.scene(), bout.who("a"), &[], Player::AI),
        &[
            "PROTECTED: by G",
            "until the end of tick 2",
            "tag criminal +45",
            "flee threshold 39",
            "cover 8",
            "1. Attack B 61",
            "Exit to gate",
        ],
    );
}
