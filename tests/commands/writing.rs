//! `tune` with several values and targets, and what `--write` and `--update` do to a file.

use crate::{DUEL, Desk, edited, number, utf16};

const LAIR: &str = "\
# é, and a no-break\u{a0}space
params: { bonus: 0 }
rules:
  hit: { base: 50 } # the usual
abilities:
  - id: bite
    target: enemy
    effects: { damage: '3' }
entities:
  - { id: hero, tags: [player] }
  - id: ogre
    maxHp:   30 # sturdy
    abilities: [bite]
encounters:
  - id: lair
    zones: [{ id: pit }]
    combatants:
      - { entity: hero, zone: pit }
      - { entity: ogre, zone: pit, stats: { will: 4 } }
";

/// With one value to choose from, this writes that value. The target is met by any pack.
fn write(setting: &str) -> String {
    format!("tune p.yaml --runs 4 --target ambush=0 --write --vary {setting}")
}

fn bytes(desk: &Desk, name: &str) -> Vec<u8> {
    std::fs::read(desk.0.path().join(name)).unwrap()
}

#[test]
fn only_the_number_changes_however_the_file_is_saved() {
    let savings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    let desk = Desk::new();
    for (setting, old, new) in [
        ("ogre.maxHp=125", "30 #", "125 #"),
        ("ogre.will+=2", "will: 4", "will: 6"),
        ("bite.damage=7", "'3'", "'7'"),
        ("params.bonus=-2", "bonus: 0", "bonus: -2"),
        ("rules.hit.base=55", "base: 50", "base: 55"),
        ("ogre.vigor=9", "    abilities: [", "    stats: { vigor: 9 }\n    abilities: ["),
        ("hero.morale=90", "hero, tags", "hero, morale: 90, tags"),
        ("ogre.count=2", "pit, stats", "pit, count: 2, stats"),
    ] {
        for save in savings {
            desk.write("p.yaml", save(LAIR)).run(&write(setting), 0).says("Wrote p.yaml");
            assert!(bytes(&desk, "p.yaml") == save(&edited(LAIR, old, new)), "{setting}");
        }
    }
}

#[test]
fn a_number_is_written_in_the_file_or_the_cell_that_has_it() {
    let desk = Desk::new();
    let root = edited(DUEL, "entities:", "include: [beasts.csv, knobs.yaml]\nentities:");
    let root = edited(&root, "  - { id: ogre }\n", "");
    let sheet =
        "Beasts 30\r\nID;Name;Max HP;Vigor;Will\r\nrat;30;30;30;\r\nogre;\"30; big\";30;30;\r\n";
    desk.write("p.yaml", &root)
        .write("beasts.csv", sheet)
        .write("knobs.yaml", "params: { a: 1 }\n");
    desk.out(&write("ogre.vigor=7 --vary params.a=2"));
    assert_eq!(desk.read("beasts.csv"), edited(sheet, "big\";30;30", "big\";30;7"));
    assert_eq!([desk.read("p.yaml"), desk.read("knobs.yaml")], [root, "params: { a: 2 }\n".into()]);
    desk.run(&write("ogre.will=7 --vary params.a=3"), 1).says("beasts.csv:4").says("by hand");
    assert_eq!(desk.read("knobs.yaml"), "params: { a: 2 }\n");
}

#[test]
fn a_shared_value_and_a_built_in_pack_are_refused() {
    let desk = Desk::new();
    let pack = edited(DUEL, "[player] }", "[player], stats: &same { vigor: 6 } }");
    let pack = edited(&pack, "{ id: ogre }", "{ id: ogre, stats: *same }");
    for setting in ["ogre.vigor=7", "hero.vigor=7", "hero.will=7"] {
        desk.write("p.yaml", &pack).run(&write(setting), 1).says("shared through an anchor");
        assert_eq!(desk.read("p.yaml"), pack);
    }
    desk.run(
        "tune pirates beach --runs 4 --target stalemate=0 --write --vary rules.hit.base=55",
        1,
    )
    .says("not a file");
    desk.run(&write("ogre.maxHp=9 --set ogre.maxHp=8"), 1).says("--set gives it too");
}

#[test]
fn several_values_meet_several_targets_by_the_smallest_change() {
    let desk = Desk::new();
    let line = "tune p.yaml --runs 300 --vary ogre.maxHp=5..60:5 --vary params.bonus=-2..2";
    let now = desk.write("p.yaml", LAIR).json("sim p.yaml --runs 300 --set ogre.maxHp=15");
    let [victory, cost] = [&now["rates"]["victory"]["percent"], &now["hpLost"]["mean"]].map(number);
    // The bonus does nothing, so it is left alone.
    let tuning = desk.json(&format!("{line} --target victory={victory} --target hpLost={cost}"));
    assert_eq!(tuning["values"], serde_json::json!({ "ogre.maxHp": 15, "params.bonus": 0 }));
    desk.run(&format!("{line} --target ambush=50 --write"), 0).says("Nothing was written");
    assert_eq!(desk.read("p.yaml"), LAIR);
    desk.run(&format!("{line} --target hpLots=5"), 2).says("did you mean `hpLost`?");
}

#[test]
fn update_mends_the_ranges_that_are_missed_and_leaves_the_rest() {
    let desk = Desk::new();
    let pack = format!(
        "{DUEL}    expect:\n      ticks: [1, 99] # any\n      ambush: [ 50,60 ] # never\n      reckless: {{ ambush: [0, 100] }}\n"
    );
    desk.write("p.yaml", &pack).run("test p.yaml --runs 1000", 1);
    desk.out("test p.yaml --runs 1000 --update");
    assert_eq!(desk.read("p.yaml"), edited(&edited(&pack, "50,60", "0,3"), "[0, 100]", "[0, 3]"));
    desk.run("test p.yaml --runs 1000 --update", 0).says("No range needed a change");

    desk.out("test duel.yaml --runs 1000 --update");
    desk.run("test duel.yaml --runs 1000 --seed 5000", 0).says("2 of 2 ranges met");
}
