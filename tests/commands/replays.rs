//! `replay`: verifying, printing and re-running, on whole and on damaged files.

use crate::{BENCHMARK, Desk, edited, number, utf16};
use serde_json::{Value, json};

/// A fight in which the player's actions are a user's choices.
const FIGHT: &str = "benchmark.yaml --seed 3 --player random";

/// Such a fight in which the ogre lands a blow, so that its vigor matters whatever the AI chooses.
fn ogres_fight(desk: &Desk) -> (String, Vec<Value>) {
    let is_blow = |event: &Value| event["type"] == "combat.damage" && event["attackerId"] == "ogre";
    let fights = (3..30).map(|seed| format!("benchmark.yaml --seed {seed} --player random"));
    let mut played = fights.map(|fight| (fight.clone(), desk.events(&fight)));
    played.find(|(_, events)| events.iter().any(is_blow)).unwrap()
}

fn log(events: &[Value]) -> String {
    events.iter().map(|event| format!("{event}\n")).collect()
}

fn first(events: &[Value], key: &str, value: &str) -> usize {
    events.iter().position(|event| event[key] == value).unwrap()
}

#[test]
fn a_replay_needs_nothing_else_and_prints_as_it_was_played() {
    let (desk, elsewhere) = (Desk::new(), Desk::new());
    let fight = "example.yaml --seed 4 --player random --set bosun.brawn=9";
    elsewhere.write("example.yaml", "").write("r.jsonl", log(&desk.events(fight)));
    elsewhere.run("replay r.jsonl --verify", 0).says("verified");
    for format in ["text", "markdown", "jsonl"] {
        let played = desk.out(&format!("run {fight} --format {format}"));
        assert_eq!(elsewhere.out(&format!("replay r.jsonl --format {format}")), played);
    }
    elsewhere.run("replay r.jsonl", 1).says("opening a replay needs a terminal");
}

#[test]
fn these_verify_like_the_clean_file() {
    let desk = Desk::new();
    let mut events = desk.events("example.yaml --seed 3");
    let clean = log(&events);
    events.iter_mut().for_each(Value::sort_all_objects);
    for bytes in [
        format!("\u{feff}{clean}").into_bytes(),
        clean.replace('\n', "\r\n\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        clean.trim_end().into(),
        utf16(&clean, u16::to_le_bytes),
        utf16(&clean, u16::to_be_bytes),
        clean.replace(" hits ", " smites ").into_bytes(),
        log(&events).into_bytes(),
    ] {
        desk.write("r.jsonl", bytes).run("replay r.jsonl --verify", 0);
    }
}

#[test]
fn verify_names_the_first_difference() {
    let desk = Desk::new();
    let clean = desk.events(FIGHT);
    for (kind, pointer, owner) in [
        ("roll", "/roll", "/actorId"),
        ("roll", "/chance", "/actorId"),
        ("combat.morale.shift", "/delta", "/entityId"),
        ("tick.end", "/combatants/2/hp", "/combatants/2/id"),
        ("fight.end", "/combatants/0/morale", "/combatants/0/id"),
    ] {
        let (mut events, index) = (clean.clone(), first(&clean, "type", kind));
        let present = std::mem::replace(events[index].pointer_mut(pointer).unwrap(), json!(-77));
        let (event, field) = (&events[index], pointer.rsplit('/').next().unwrap());
        let report =
            desk.write("r.jsonl", log(&events)).run("replay r.jsonl --verify --json", 1).json();
        let expected = json!({
            "line": index + 1, "tick": event["tick"], "combatant": event.pointer(owner),
            "event": kind, "field": field, "recorded": -77, "present": present,
        });
        assert_eq!(report["difference"], expected);
        desk.run("replay r.jsonl --verify", 1)
            .says(&format!("{field} of {kind}: recorded -77, now {present}"));
    }
}

#[test]
fn any_line_lost_or_doubled_fails_verification() {
    let desk = Desk::new();
    let clean = desk.events("duel.yaml --seed 1");
    for index in 0..clean.len() {
        for events in [[&clean[..index], &clean[index + 1..]], [&clean[..=index], &clean[index..]]]
        {
            desk.write("r.jsonl", log(&events.concat())).run("replay r.jsonl --verify", 1);
        }
    }
}

#[test]
fn a_replay_that_the_rules_no_longer_give_shows_what_was_recorded() {
    let desk = Desk::new();
    let (fight, mut events) = ogres_fight(&desk);
    events[0]["pack"]["entities"][4]["stats"]["vigor"] = json!(1);
    desk.write("r.jsonl", log(&events)).run("replay r.jsonl --verify", 1);
    let printed = desk.run("replay r.jsonl --format text", 0);
    assert_eq!(printed.says("first difference").out, desk.out(&format!("run {fight}")));
}

#[test]
fn a_damaged_file_opens_up_to_the_damage() {
    let desk = Desk::new();
    let events = desk.events(FIGHT);
    let (before, after) = events.split_at(first(&events, "type", "tick.end") + 1);
    let (head, tail, line) = (log(before), log(after), before.len());
    let stranger =
        json!({ "type": "action", "tick": 2, "actorId": "nobody", "verb": "wait", "by": "ai" });
    let listed = json!({ "type": "tick.end", "tick": 1, "combatants": [[200, 0, 1, 1, []]] });
    for (rest, line) in [
        (Vec::new(), line),
        (tail.as_bytes()[..20].to_vec(), line + 1),
        (format!("garbage\n{tail}").into_bytes(), line + 1),
        (format!("[1]\n{tail}").into_bytes(), line + 1),
        (format!("{listed}\n{tail}").into_bytes(), line + 1),
        (format!("{stranger}\n{tail}").into_bytes(), line + 1),
        ([b"\xff\0\0\n", tail.as_bytes()].concat(), line + 1),
    ] {
        let damage = format!("damaged at line {line}:");
        desk.write("r.jsonl", [head.as_bytes(), &rest].concat())
            .run("replay r.jsonl --verify", 1)
            .says(&damage);
        desk.run("replay r.jsonl --format text", 1)
            .says(&damage)
            .says("\ntick 1\n")
            .says("unfinished");
    }
}

#[test]
fn a_file_that_cannot_be_opened_says_why() {
    let desk = Desk::new();
    let clean = log(&desk.events(FIGHT));
    for (text, words) in [
        (edited(&clean, "\"format\":2", "\"format\":3"), "install a newer shieldwall"),
        (edited(&clean, "\"maxHp\":28", "\"maxHp\":0"), "`maxHp` is out of range"),
        (clean[..100].into(), "line 1: it is cut off"),
        (String::new(), "the file is empty"),
        (BENCHMARK.into(), "not a replay"),
    ] {
        let printed = desk.write("r.jsonl", text).run("replay r.jsonl --verify", 1);
        assert_eq!(printed.says(words).err.lines().count(), 1);
    }
}

#[test]
fn an_illegal_choice_in_a_file_is_a_difference() {
    let desk = Desk::new();
    let mut events = desk.events(FIGHT);
    let index = first(&events, "by", "user");
    events[index] = json!({ "type": "action", "tick": 1, "actorId": "captain", "verb": "escape", "by": "user" });
    desk.write("r.jsonl", log(&events))
        .run("replay r.jsonl --verify", 1)
        .says(&format!("line {}", index + 1))
        .says("refused");
}

#[test]
fn a_rerun_makes_the_users_choices_again() {
    let desk = Desk::new();
    let (_, events) = ogres_fight(&desk);
    let actions = || events.iter().filter(|event| event["type"] == "action");
    assert!(actions().all(|action| (action["by"] == "user") == (action["actorId"] == "captain")));
    desk.write("r.jsonl", log(&events));
    assert_eq!(desk.out("replay r.jsonl --with benchmark.yaml --format jsonl"), log(&events));

    desk.write("p.yaml", edited(BENCHMARK, "id: ogre,", "id: ogre, name: Grub,"));
    desk.run("replay r.jsonl --with p.yaml --verify", 0).says("play is the same");

    desk.write("p.yaml", edited(BENCHMARK, "vigor: 8", "vigor: 12"));
    desk.run("replay r.jsonl --with p.yaml", 0)
        .says("vigor 8 → 12")
        .says("first difference")
        .says("recorded: ")
        .says("now: ");
    let report = desk.run("replay r.jsonl --with p.yaml --verify --json", 1).json();
    assert_eq!(
        number(&report["difference"]["present"]) - number(&report["difference"]["recorded"]),
        4.0
    );
    assert_eq!(report["recorded"]["outcome"], events.last().unwrap()["outcome"]);
    assert_eq!(desk.run("replay r.jsonl --set ogre.vigor=12 --verify --json", 1).json(), report);
}

#[test]
fn a_rerun_of_the_ais_fight_is_its_fight_under_the_new_pack() {
    let desk = Desk::new();
    desk.write("r.jsonl", log(&desk.events("benchmark.yaml --seed 3")));
    for set in ["--set ogre.maxHp=90", "--set ogre.count=0", "--set sage.instinct=9"] {
        let rerun = desk.out(&format!("replay r.jsonl {set} --format jsonl"));
        assert_eq!(rerun, log(&desk.events(&format!("benchmark.yaml --seed 3 {set}"))));
    }
}

#[test]
fn the_ai_plays_on_from_a_choice_that_is_no_longer_legal() {
    let desk = Desk::new();
    let events = desk.events("benchmark.yaml --seed 3 --player reckless");
    let victim = events[first(&events, "by", "user")]["targetId"].as_str().unwrap();
    let line = format!("replay r.jsonl --set {victim}.count=0");
    desk.write("r.jsonl", log(&events))
        .run(&format!("{line} --verify"), 1)
        .says("tick 1: ")
        .says("no longer legal");
    let rerun = desk.out(&format!("{line} --format jsonl"));
    desk.write("r.jsonl", &rerun).run("replay r.jsonl --verify", 0);
    assert!(rerun.contains("fight.end") && !rerun.contains("\"user\""));
}

#[test]
fn a_replay_of_an_earlier_ai_can_be_copied_and_rerun() {
    let desk = Desk::new();
    for file in std::fs::read_dir("tests/replays").unwrap() {
        desk.write("old.jsonl", std::fs::read(file.unwrap().path()).unwrap());
        let header: Value =
            serde_json::from_str(desk.read("old.jsonl").lines().next().unwrap()).unwrap();
        desk.write("same.yaml", header["pack"].to_string());
        if header["settings"].as_array().is_none_or(Vec::is_empty) {
            desk.run("replay old.jsonl --with same.yaml --verify", 0);
        }
        for options in ["", "--with same.yaml"] {
            let copy = desk.out(&format!("replay old.jsonl {options} --format jsonl"));
            desk.write("copy.jsonl", copy).run("replay copy.jsonl --verify", 0);
        }
    }
}

#[test]
fn only_another_ais_choices_are_taken_as_given() {
    let desk = Desk::new();
    let disguised = log(&desk.events(FIGHT)).replace(r#""by":"user""#, r#""by":"ai""#);
    desk.write("r.jsonl", &disguised).run("replay r.jsonl --verify", 1);
    let ai = format!(r#""ai":{},"#, shieldwall::internal::AI_VERSION);
    desk.write("r.jsonl", edited(&disguised, &ai, r#""ai":1,"#)).run("replay r.jsonl --verify", 0);
}

#[test]
fn the_last_line_accounts_for_everyone() {
    let desk = Desk::new();
    for seed in 0..8 {
        let events = desk.events(&format!("benchmark.yaml --seed {seed}"));
        let end = events.last().unwrap();
        for (field, kind) in
            [("fallen", "combat.entity.defeated"), ("escaped", "combat.entity.escaped")]
        {
            let mut told: Vec<_> = events
                .iter()
                .filter(|event| event["type"] == kind)
                .map(|event| event["entityId"].as_str())
                .collect();
            let mut listed: Vec<_> =
                end[field].as_array().unwrap().iter().map(Value::as_str).collect();
            told.sort_unstable();
            listed.sort_unstable();
            assert_eq!(listed, told);
        }
    }
}

const BARROW: &str = include_str!("../packs/barrow.yaml");

#[test]
fn a_campaigns_replay_verifies_prints_and_reruns() {
    let desk = Desk::new();
    desk.write("barrow.yaml", BARROW);
    for (seed, policy) in [(1, "skilled"), (2, "skilled"), (3, "ai"), (4, "random")] {
        let run = format!("barrow.yaml barrow --seed {seed} --player {policy}");
        let events = desk.events(&run);
        desk.write("r.jsonl", log(&events)).run("replay r.jsonl --verify", 0);
        assert_eq!(desk.out("replay r.jsonl --with barrow.yaml --format jsonl"), log(&events));
        assert_eq!(desk.out("replay r.jsonl --format text"), desk.out(&format!("run {run}")));
        let changed = desk.out("replay r.jsonl --set knight.maxHp=55 --format jsonl");
        desk.write("r.jsonl", changed).run("replay r.jsonl --verify", 0);

        let is_name = |value: &Value| {
            value.is_string()
                || value.as_array().is_some_and(|all| all.iter().all(Value::is_string))
        };
        for (key, value) in events.iter().flat_map(|event| event.as_object().unwrap()) {
            let is_id = key.ends_with("Id") || ["order", "cause", "objective"].contains(&&**key);
            assert!(!is_id || is_name(value), "{key}: {value}");
        }
    }
}

#[test]
fn a_campaign_that_the_rules_no_longer_give_shows_what_was_recorded() {
    let desk = Desk::new();
    let mut events = desk.write("barrow.yaml", BARROW).events("barrow.yaml barrow --seed 1");
    events[0]["pack"]["entities"][0]["stats"]["vigor"] = json!(1);
    desk.write("r.jsonl", log(&events)).run("replay r.jsonl --verify", 1).says("stage 1, tick");
    assert_eq!(
        desk.run("replay r.jsonl --format text", 0).out,
        desk.out("run barrow.yaml barrow --seed 1")
    );
}

#[test]
fn the_opening_is_logged_with_its_causes() {
    let desk = Desk::new();
    let pack = "
statuses: [{ id: ready }]
entities:
  - { id: hero, tags: [player], resources: { grit: 2 }, triggers: [{ id: rouse, when: fight-start, effects: [{ apply: ready }] }] }
  - { id: ogre }
encounters:
  - id: pit
    zones: [{ id: pit }]
    combatants: [{ entity: hero, zone: pit }, { entity: ogre, zone: pit }]
    victory: { Hold on: tick > 1 }";
    let events = desk.write("p.yaml", pack).events("p.yaml --seed 1");
    assert_eq!(
        [&events[1]["triggerId"], &events[2]["statusId"], &events[2]["cause"]],
        ["rouse", "ready", "rouse"]
    );
    let end = events.last().unwrap();
    assert_eq!((first(&events, "type", "action"), &end["objective"]), (3, &json!("Hold on")));
    assert_eq!(end["combatants"][0]["statuses"], json!({ "ready": 1 }));
    assert_eq!(end["combatants"][0]["resources"], json!({ "grit": 2 }));
    desk.write("r.jsonl", log(&events)).run("replay r.jsonl --verify", 0);
    for lost in [1..2, 2..3, 1..3] {
        let rest = [&events[..lost.start], &events[lost.end..]].concat();
        desk.write("r.jsonl", log(&rest))
            .run("replay r.jsonl --verify", 1)
            .says("first difference");
    }
}
