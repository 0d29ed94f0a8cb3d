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
        ("quoted number", with("maxHp: 26", "maxHp: \"26\"")),
    ];
    let expected = desk.write("p.yaml", &clean).out("run p.yaml --seed 3");
    for (form, bytes) in forms {
        let printed = desk.write("p.yml", bytes).run("run p.yml --seed 3", 0);
        assert_eq!((&printed.out, &*printed.err), (&expected, ""), "{form}");
    }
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
