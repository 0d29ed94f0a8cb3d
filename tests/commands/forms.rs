//! Ways of saving and writing a pack that make no difference.

use crate::{DUEL, Desk, clean_example, edited, utf16};

#[test]
fn these_play_like_the_clean_file() {
    let (desk, clean) = (Desk::new(), clean_example());
    let with = |old, new| edited(&clean, old, new).into_bytes();
    let merged =
        edited(&clean, "entities:", "x-crew: &crew { side: pirates, maxHp: 99 }\nentities:");
    let aliased = edited(&clean, "zone: wharf }", "zone: &start wharf }");
    let forms = [
        ("BOM", format!("\u{feff}{clean}").into_bytes()),
        ("CRLF", clean.replace('\n', "\r\n").into_bytes()),
        ("UTF-16 LE", utf16(&clean.replace('\n', "\r\n"), u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&clean, u16::to_be_bytes)),
        ("header", format!("---\n{clean}...\n").into_bytes()),
        ("no-break spaces", clean.replace(' ', "\u{a0}").into_bytes()),
        ("merge", edited(&merged, "    side: pirates", "    <<: *crew").into_bytes()),
        ("alias", edited(&aliased, "zone: wharf,", "zone: *start,").into_bytes()),
        ("empty zone tags", with("name: The wharf,", "name: The wharf, tags: ,")),
        (
            "tag case",
            with("[ally, bodyguard, role:bodyguard]", "[Ally, BODYGUARD, Role:Bodyguard]"),
        ),
        ("rule tag case", with("pirate: [", "Pirate: [")),
        ("zone tag case", with("chokepoint", "ChokePoint")),
        ("state case", with("[guarded]", "[GUARDED]")),
        ("blank line with a tab", with("    maxHp: 26\n", "    maxHp: 26\n\t\n")),
        ("comment after a tab", with("    maxHp: 26\n", "    maxHp: 26\n\t# tough\n")),
        (
            "anchor names",
            edited(
                &edited(&clean, "brawn: 6", "brawn: &orc.größe 6"),
                "brawn: 6",
                "brawn: *orc.größe",
            )
            .into_bytes(),
        ),
        ("bracket at the margin", with("[player]", "[\n'player'\n]")),
        ("tabs in brackets", with("{ swagger: 2 }", "{\n\tswagger: 2\n    }")),
        ("quote at the margin", with("Mara Voss", "\"Mara\nVoss\"")),
        ("comment at a bracket", with("[player] #", "[player]#")),
        ("quoted number", with("maxHp: 26", "maxHp: \"26\"")),
    ];
    let expected = desk.write("p.yaml", &clean).out("run p.yaml --seed 3");
    for (form, bytes) in forms {
        let printed = desk.write("p.yml", bytes).run("run p.yml --seed 3", 0);
        assert_eq!((&printed.out, &*printed.err), (&expected, ""), "{form}");
    }
}

#[test]
fn an_alias_means_the_latest_anchor_of_its_name() {
    let pack = edited(
        DUEL,
        "{ id: ogre }",
        "{ id: rat, maxHp: &s 1 }\n  - { id: wolf, maxHp: &s 4 }\n  \
         - { id: dragon, maxHp: &boss 20 }\n  - { id: ogre, maxHp: *s }",
    );
    let events = Desk::new().write("p.yaml", pack).events("p.yaml --seed 1");
    assert_eq!(events[0]["pack"]["entities"][4]["maxHp"], 4);
}

#[test]
fn rules_are_nested_or_dotted() {
    let desk = Desk::new();
    for rules in ["{ hit: { base: 70 } }", "{ hit.base: 70 }", "\n  morale:\n  hit:\n    base: 70"]
    {
        let events =
            desk.write("p.yaml", format!("rules: {rules}\n{DUEL}")).events("p.yaml --seed 1");
        let roll = events.iter().find(|event| event["kind"] == "hit").unwrap();
        // Instinct 5 against 5 adds 25 and takes 15.
        assert_eq!(roll["chance"], 80, "{rules}");
    }
}

#[test]
fn an_extra_stat_comes_from_the_line_or_the_entity_or_the_default() {
    let desk = Desk::new();
    let rules = "extraStats: { aim: 11 }\nformulas: { hitChance: attacker.aim }\n";
    let heir =
        edited(DUEL, "{ id: ogre }", "{ id: ogre, extends: a }\n  - { id: a, stats: { aim: 22 } }");
    let line = edited(&heir, "entity: ogre", "entity: ogre, stats: { aim: 33 }");
    for (pack, chance) in [(DUEL, 11), (&heir, 22), (&line, 33)] {
        let events = desk.write("p.yaml", format!("{rules}{pack}")).events("p.yaml --seed 1");
        let roll = events.iter().find(|event| event["kind"] == "hit" && event["actorId"] == "ogre");
        assert_eq!(roll.unwrap()["chance"], chance);
    }
}

#[test]
fn a_label_that_is_an_id_means_the_same_in_the_replay() {
    let desk = Desk::new();
    desk.write("p.yaml", format!("formulas:\n  damage: 1 + 9 * has(target, 'ogre')\n{DUEL}"));
    assert!(desk.events("p.yaml --seed 1").iter().any(|event| event["terms"][0]["value"] == 10));
    desk.write("r.jsonl", desk.out("run p.yaml --seed 1 --format jsonl"))
        .run("replay r.jsonl --verify", 0);
}

#[test]
fn an_empty_key_is_as_good_as_none() {
    let desk = Desk::new();
    let heir = |keys| {
        edited(
            DUEL,
            "{ id: ogre }",
            &format!("{{ id: ogre, extends: base{keys} }}\n  - {{ id: base, tags: [ranged] }}"),
        )
    };
    let expected = desk.write("p.yaml", heir("")).events("p.yaml --seed 1");
    assert_eq!(desk.write("p.yaml", heir(", tags: , stats: ")).events("p.yaml --seed 1"), expected);
}

#[test]
fn ids_and_names_stay_as_typed() {
    let desk = Desk::new();
    for text in ["no", "007", "1984", "1.50", "true", "1e3", "侍", "Ἀχιλλεύς", "سيف", "🐺"]
    {
        let pack = DUEL
            .replace("id: ogre", "id: ogre, name: ogre")
            .replace("ogre", text)
            .replace("pit", text);
        let events =
            desk.write("p.yaml", pack).events(&format!("p.yaml --seed 1 --set {text}.instinct=9"));
        assert_eq!(events[0]["order"][0], text);
        assert_eq!(events.last().unwrap()["combatants"][0]["zoneId"], text);
        desk.run("run p.yaml --seed 1", 0).says(&format!("\n  {text} "));
        desk.write("r.jsonl", desk.out("run p.yaml --seed 1 --format jsonl"))
            .run("replay r.jsonl --verify", 0);
    }
}

#[test]
fn brackets_in_text_and_comments_are_not_nesting() {
    let lines = "    - \"sad [\" # [\n    - sadder :[\n".repeat(200);
    let pack = format!("packFlavor:\n  player:\n{lines}{DUEL}");
    Desk::new().write("p.yaml", pack).run("check p.yaml", 0);
}
