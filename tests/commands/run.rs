//! `run`, and the event log that scripts rely on.

use crate::{DUEL, Desk, edited, items, number};
use std::collections::HashSet;

const FIELDS: [(&str, &str); 12] = [
    ("fight.start", "format seed encounter order pack"),
    ("action", "actorId verb by"),
    ("roll", "kind actorId chance roll terms"),
    ("combat.companion.intercepted", "interceptorId targetId attackerId heroic"),
    (
        "combat.entity.defeated",
        "entityId entityName defeatedBy defeatedByName defeatZoneId wasInterceptor",
    ),
    ("combat.morale.shift", "entityId delta reason"),
    ("combat.morale.flee", "entityId"),
    ("combat.morale.rout", "entityId"),
    ("combat.ambush.triggered", "entityId"),
    ("combat.frontline.collapsed", "zoneId exposedIds"),
    ("tick.end", "combatants"),
    ("fight.end", "outcome combatants"),
];

#[test]
fn every_event_has_its_fields() {
    let desk = Desk::new();
    for (kind, fields) in FIELDS {
        let sought = if kind == "fight.start" { "action" } else { kind };
        let found = desk.json(&format!("find example.yaml --event {sought} --limit 1"));
        let events = desk.events(&format!("example.yaml --seed {}", found["seeds"][0]));
        let event = events.iter().find(|event| event["type"] == kind).unwrap();
        assert!(fields.split(' ').chain(["tick"]).all(|field| !event[field].is_null()), "{event}");
    }
}

#[test]
fn a_log_holds_together() {
    let events = Desk::new().events("example.yaml --seed 3");
    assert!(
        events[0]["type"] == "fight.start" && events[0]["format"] == 2 && events[0]["seed"] == 3
    );
    let order: HashSet<_> =
        items(&events[0]["order"]).iter().filter_map(|id| id.as_str()).collect();
    assert_eq!(order, ["mara", "bosun", "deckhand-1", "deckhand-2", "deckhand-3", "gunner"].into());
    assert!(events.is_sorted_by_key(|event| event["tick"].as_u64()));
    let [.., deciding, last] = &events[..] else { panic!() };
    assert!(deciding["type"] != "tick.end" && last["type"] == "fight.end");
    for event in &events {
        assert_eq!(
            event["description"].is_string(),
            event["priority"] == "normal" || event["priority"] == "high"
        );
        match event["type"].as_str().unwrap() {
            "action" => assert_eq!(event["by"], "ai"),
            "combat.morale.shift" => assert_ne!(event["delta"], 0),
            "roll" => {
                let total: f64 =
                    items(&event["terms"]).iter().map(|term| number(&term["value"])).sum();
                assert_eq!(total, number(&event["chance"]));
                assert!((1.0..=100.0).contains(&number(&event["roll"])));
            }
            "tick.end" => {
                for combatant in items(&event["combatants"]) {
                    assert!(
                        ["id", "zoneId", "hp", "morale"]
                            .iter()
                            .all(|&key| !combatant[key].is_null())
                    );
                    assert!(!combatant["states"].to_string().contains(char::is_uppercase));
                }
            }
            _ => {}
        }
    }
}

#[test]
fn a_stalemate_follows_the_last_tick() {
    let events = Desk::new().write("p.yaml", format!("{DUEL}    tickLimit: 1")).events("p.yaml");
    let [.., tick, end] = &events[..] else { panic!() };
    assert!(tick["type"] == "tick.end" && end["outcome"] == "stalemate" && end["tick"] == 1);
}

#[test]
fn the_three_formats_tell_the_same_fight() {
    let desk = Desk::new();
    let [text, markdown] = ["text", "markdown"]
        .map(|format| desk.run(&format!("run benchmark.yaml --seed 5 --format {format}"), 0));
    for description in desk
        .events("benchmark.yaml --seed 5")
        .iter()
        .filter_map(|event| event["description"].as_str())
    {
        text.says(description);
        markdown.says(&description.replace('_', r"\_"));
    }
}

#[test]
fn without_narration_the_log_has_no_descriptions() {
    let events = Desk::new()
        .write("p.yaml", format!("modules: {{ narration: false }}\n{DUEL}"))
        .events("p.yaml");
    assert!(events.iter().all(|event| event["description"].is_null()));
}

#[test]
fn a_random_seed_is_short_and_shown() {
    let desk = Desk::new();
    let fight = desk.out("run duel.yaml");
    let seed = fight.lines().next().unwrap().rsplit_once("seed ").unwrap().1;
    assert!(seed.len() <= 6);
    assert_eq!(desk.out(&format!("run duel.yaml --seed {seed}")), fight);
}

#[test]
fn an_encounter_must_be_named_when_there_are_several() {
    let desk = Desk::new();
    let rematch = edited(DUEL.split_once("encounters:\n").unwrap().1, "duel", "rematch");
    desk.write("p.yaml", format!("{DUEL}{rematch}"));
    desk.run("run p.yaml", 1).says("duel, rematch");
    desk.run("sim p.yaml remach", 1).says("did you mean `rematch`?");
    assert_eq!(desk.events("p.yaml rematch")[0]["encounter"], "rematch");
    desk.run("run missing.yaml", 1).says("cannot read missing.yaml");
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_is_no_error_and_changes_no_verdict() {
    let desk = Desk::new();
    desk.write("r.jsonl", desk.out("run duel.yaml --format jsonl"));
    for (line, status) in [
        ("run example.yaml", 0),
        ("run example.yaml --format jsonl", 0),
        ("replay r.jsonl --format markdown", 0),
        ("sim example.yaml --runs 5 --csv", 0),
        ("schema", 0),
        ("completions bash", 0),
        ("--help", 0),
        ("check missing.yaml", 1),
        ("test example.yaml --runs 5 --set mara.maxHp=1", 1),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = desk.command(line);
        let ended = command.stdout(closed.try_clone().unwrap()).stderr(closed).status().unwrap();
        assert_eq!(ended.code(), Some(status), "{line}");
    }
}
