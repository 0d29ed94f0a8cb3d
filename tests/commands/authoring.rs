//! `new`, `check`, `schema`, `completions` and the help.

use crate::Desk;
use serde_json::Value;

#[test]
fn new_writes_a_playable_pack_and_never_overwrites() {
    let desk = Desk::new();
    desk.run("new mine.yaml", 0).says("shieldwall play mine.yaml");
    assert_eq!(desk.run("check mine.yaml", 0).err, "");
    desk.run("run mine.yaml", 0);
    desk.write("mine.yaml", "my work").run("new mine.yaml", 1).says("exists already");
    assert_eq!(desk.read("mine.yaml"), "my work");
}

#[test]
fn new_writes_a_whole_dungeon_or_none_of_it() {
    let desk = Desk::new();
    desk.run("new --dungeon deep/down", 0).says("dungeon.yaml barrow");
    assert_eq!(desk.run("check deep/down/dungeon.yaml deep/down/party.yaml", 0).err, "");
    desk.run("test deep/down/dungeon.yaml --runs 500", 0);

    desk.write("bestiary.csv", "my work").run("new --dungeon .", 1).says("exists already");
    desk.run("new --dungeon bestiary.csv", 1).says("cannot make the folder");
    assert_eq!(desk.read("bestiary.csv"), "my work");
    desk.run("check dungeon.yaml", 1).says("cannot read");
}

#[test]
fn check_goes_through_every_pack() {
    let desk = Desk::new();
    desk.run("check example.yaml", 0).says("example.yaml: ok, 1 encounter, 1 warning");
    desk.run("check missing.yaml duel.yaml", 1).says("missing.yaml: 1 error").says("duel.yaml: ok");
    let report = desk.json("check example.yaml duel.yaml");
    assert!(report["ok"] == true && report["packs"][0]["diagnostics"][0]["severity"] == "warning");
}

#[test]
fn the_schema_describes_every_key() {
    fn keys(schema: &Value) -> Vec<String> {
        let mut found = Vec::new();
        for (key, property) in schema["properties"].as_object().into_iter().flatten() {
            assert!(property["description"].is_string(), "{key}");
            found.push(key.clone());
            found.extend([property, &property["items"]].into_iter().flat_map(keys));
        }
        found
    }
    let keys = keys(&serde_json::from_str(&Desk::new().out("schema")).unwrap());
    for key in [
        "statMapping",
        "successBonus",
        "interceptChance",
        "instinct",
        "neighbors",
        "hold",
        "expect",
    ] {
        assert!(keys.iter().any(|known| known == key), "{key}");
    }
}

#[test]
fn the_schema_offers_tags_and_expectations_and_knows_no_others() {
    let schema: Value = serde_json::from_str(&Desk::new().out("schema")).unwrap();
    let field = |list: &str, key: &str| &schema["properties"][list]["items"]["properties"][key];
    let tags = &field("entities", "tags")["items"]["anyOf"][0]["enum"];
    assert!(crate::items(tags).contains(&"role:bodyguard".into()));
    let expect = field("encounters", "expect");
    assert!(expect["properties"]["victory"].is_object() && expect["additionalProperties"] == false);
    let states = &field("encounters", "combatants")["items"]["properties"]["states"];
    assert!(states.to_string().contains("[gG][uU][aA][rR][dD][eE][dD]"));
}

#[test]
fn every_command_has_examples_and_completions() {
    let desk = Desk::new();
    let scripts = ["bash", "zsh", "fish", "powershell"]
        .map(|shell| desk.run(&format!("completions {shell}"), 0));
    for command in
        "play run replay explain check sim find compare sweep tune test new schema completions"
            .split(' ')
    {
        desk.run(&format!("{command} --help"), 0)
            .says(&format!("Examples:\n  shieldwall {command}"));
        scripts.iter().for_each(|script| _ = script.says(command));
    }
    desk.run("--version", 0).says(env!("CARGO_PKG_VERSION"));
}

#[test]
fn wrong_usage_exits_with_2() {
    let desk = Desk::new();
    for line in [
        "simulate",
        "check",
        "run duel.yaml --format pdf",
        "sim duel.yaml --runs 0",
        "sim duel.yaml --threads 0",
        "sim duel.yaml --precision 0",
        "sim duel.yaml --json --csv",
        "find duel.yaml",
        "find duel.yaml --event flihgt",
        "compare duel.yaml",
        "sweep duel.yaml --vary ogre.vigor=9..4",
        "tune duel.yaml --vary ogre.vigor=4..9 --victory 101",
    ] {
        let printed = desk.run(line, 2);
        assert!(printed.out.is_empty() && printed.err.starts_with("error: "), "{line}");
    }
}
