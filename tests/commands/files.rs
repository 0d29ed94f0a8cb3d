//! Packs in several files, and entities from a spreadsheet.

use crate::{Desk, edited, utf16};

const RULES: &str =
    "extraStats: { armor: 0 }\nformulas: { damage: attacker.vigor - target.armor }\n";
const HERO: &str = "  - { id: hero, tags: [player] }\n";
const MONSTERS: &str = "  - { id: rat, name: 'Rat, giant', tags: [feral, role:minion], maxHp: 6, resources: { rage: 2 } }
  - { id: ogre, stats: { vigor: 8, armor: 1 } }\n";
const SHEET: &str = "id,name,tags,maxHp,vigor,armor,rage\nrat,\"Rat, giant\",feral role:minion,6,,,2\nogre,,,,8,1,\n";
const FIGHT: &str = "encounters:
  - id: e
    zones: [{ id: z }]
    combatants: [{ entity: hero, zone: z }, { entity: rat, zone: z }, { entity: ogre, zone: z }]
";

fn split() -> Desk {
    let desk = Desk::new();
    desk.write("rules.yaml", RULES)
        .write("party.yaml", format!("include: [rules.yaml]\nname: Party\nentities:\n{HERO}"))
        .write("m.csv", SHEET)
        .write("p.yaml", format!("include: [party.yaml, ./rules.yaml, m.csv]\n{FIGHT}"));
    desk
}

#[test]
fn a_split_pack_is_the_whole_one_however_its_sheet_is_saved() {
    let whole = Desk::new()
        .write("p.yaml", format!("{RULES}entities:\n{HERO}{MONSTERS}{FIGHT}"))
        .events("p.yaml --seed 1");
    let semicolons = "ID;Name;Tags;Max HP;Vigor;ARMOR;Rage\r\nrat;Rat, giant;feral, role:minion;6;;;2\r\nogre;;;;8;1;\r\n";
    let desk = split();
    for sheet in [
        SHEET.into(),
        format!("\u{feff}Bestiary;;\r\n;;\r\n{semicolons};;;\r\n\r\n").into_bytes(),
        utf16(&semicolons.replace(';', "\t"), u16::to_le_bytes),
        edited(&edited(SHEET, "rage", "rage,x-notes,"), ",,2", ",,2,nasty").into_bytes(),
    ] {
        assert_eq!(
            desk.write("m.csv", sheet).events("p.yaml --seed 1")[0]["pack"],
            whole[0]["pack"]
        );
    }
    desk.run("check rules.yaml party.yaml", 0);
    let log = desk.out("run p.yaml --seed 1 --format jsonl");
    Desk::new().write("r.jsonl", log).run("replay r.jsonl --verify", 0);
}

#[test]
fn a_fault_is_shown_in_its_own_file_or_cell() {
    for (file, text, place, words) in [
        ("m.csv", edited(SHEET, ",8,", ",eight,"), "m.csv:3:9", "not a whole number"),
        ("m.csv", edited(SHEET, "vigor", "vigour"), "m.csv:1:20", "did you mean `vigor`?"),
        ("m.csv", edited(SHEET, "id,", "key,"), "m.csv:1:1", "a column `id`"),
        ("m.csv", format!("{SHEET}hero\n"), "m.csv:4:1", "the first is at party.yaml:4"),
        (
            "rules.yaml",
            edited(RULES, "target.armor", "target.armr"),
            "rules.yaml:2:45",
            "did you mean `armor`?",
        ),
        ("rules.yaml", format!("include: [p.yaml]\n{RULES}"), "rules.yaml:1:11", "loop"),
        (
            "rules.yaml",
            format!("include: [gone.yaml]\n{RULES}"),
            "rules.yaml:1:11",
            "cannot read gone.yaml",
        ),
        (
            "rules.yaml",
            format!("{RULES}{}", "#".repeat((4 << 20) - RULES.len())),
            "party.yaml:1:11",
            "4 MiB",
        ),
        (
            "p.yaml",
            format!("include: [party.yaml, m.csv]\nextraStats: {{ armor: 1 }}\n{FIGHT}"),
            "p.yaml:2:15",
            "the first is at rules.yaml:1",
        ),
    ] {
        split().write(file, text).run("check p.yaml", 1).says(place).says(words);
    }
}

#[test]
fn a_column_that_nothing_reads_is_pointed_out() {
    let desk = split();
    desk.write("m.csv", "id,Health,tags\nrat,6,feral|role:minion\nogre,30,\n");
    desk.run("check p.yaml", 0).says("nothing uses the resource `health`").says("`maxHp`");
    desk.run("export p.yaml --csv", 0).says("feral role:minion");
}
