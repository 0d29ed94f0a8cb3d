//! `export`, and sheets as spreadsheets save them.

use super::{DUEL, Desk, edited, items};
use serde_json::{Value, json};

const BARROW: &str = include_str!("../packs/barrow.yaml");

/// Names and lists that a sheet could garble.
const AWKWARD: &str = r#"
extraStats: { side: 2 }
entities:
  - { id: hero, name: "=HYPERLINK(\"x\")", tags: [player, "odd, tag"], resources: { Rage: 3, tag: 1 }, threat: -1 }
  - { id: "-ogre", name: "'@home; é", stats: { side: 4 }, modifiers: { damageDealt: self.side } }
  - { id: total, extends: "-ogre", maxHp: 9 }
encounters:
  - id: duel
    zones: [{ id: pit }]
    combatants: [{ entity: hero, zone: pit }, { entity: total, zone: pit }]
"#;

fn by_id<'a>(list: &'a Value, id: &str) -> &'a Value {
    items(list).iter().find(|own| own["id"] == id).unwrap()
}

/// The pack with a sheet in place of its entities.
fn with_sheet(yaml: &str) -> String {
    let (before, after) = yaml.split_once("entities:\n").unwrap();
    let rest: Vec<_> =
        after.lines().skip_while(|line| line.is_empty() || line.starts_with(' ')).collect();
    format!("include: sheet.csv\n{before}{}\n", rest.join("\n"))
}

fn figures(desk: &Desk, target: &str) -> [Value; 2] {
    let report = desk.json(&format!("sim {target} --runs 40"));
    assert!(report["outcomes"].is_object() && report["combatants"].is_array(), "{report}");
    [report["outcomes"].clone(), report["combatants"].clone()]
}

#[test]
fn what_is_inherited_set_or_left_to_a_default_is_written_out() {
    let desk = Desk::new();
    let pack = desk
        .write("barrow.yaml", BARROW)
        .json("export barrow.yaml --set wolf.morale=40 --set params.venom=2");
    let alpha = by_id(&pack["entities"], "alpha");
    assert_eq!(alpha["stats"], json!({ "vigor": 6, "instinct": 6, "will": 3, "armor": 0 }));
    assert_eq!(
        [&alpha["name"], &alpha["side"], &alpha["morale"]],
        [&json!("Alpha"), &json!("enemy"), &json!(40)]
    );
    assert_eq!((&alpha["tags"], &alpha["extends"]), (&json!(["feral"]), &Value::Null));
    assert_eq!(alpha["modifiers"]["hitChance"], r#"5 * allies(self, "feral")"#);
    let fireball = by_id(&pack["abilities"], "fireball");
    assert_eq!(
        (&fireball["cooldown"], &fireball["effects"]),
        (&json!(4), &json!([{ "damage": "2d4" }]))
    );
    assert_eq!((&pack["rules"]["hit.base"], &pack["params"]["venom"]), (&json!(50), &json!(2)));
    desk.run("export barrow.yaml --csv --table rules", 0)
        .says("id,value\n")
        .says("rules.hit.base,50\n")
        .says("params.venom,1\n");
    desk.run("export barrow.yaml --csv --table abilities", 0).says("\nmend,Mend,self ally,");
    assert_eq!(desk.json("export duel.yaml")["abilities"], json!([]));
}

#[test]
fn each_form_can_be_loaded_again_and_gives_the_same_figures() {
    let desk = Desk::new();
    for (yaml, encounters) in [(BARROW, &["cave", "crypt"][..]), (AWKWARD, &["duel"])] {
        desk.write("whole.yaml", yaml).write("split.yaml", with_sheet(yaml));
        for (file, flag) in [("sheet.csv", "--csv"), ("flat.json", "--json"), ("flat.yaml", "")] {
            desk.write(file, desk.out(&format!("export whole.yaml {flag}")));
        }
        for file in ["split.yaml", "flat.json", "flat.yaml"] {
            assert_eq!(desk.out(&format!("export {file} --csv")), desk.read("sheet.csv"));
            for id in encounters {
                assert_eq!(
                    figures(&desk, &format!("{file} {id}")),
                    figures(&desk, &format!("whole.yaml {id}"))
                );
            }
        }
    }
}

#[test]
fn text_is_no_formula_in_a_spreadsheet() {
    let desk = Desk::new();
    let sheet = desk.write("awkward.yaml", AWKWARD).out("export awkward.yaml --csv");
    let cells: Vec<_> =
        csv::Reader::from_reader(sheet.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!([&cells[0][1], &cells[1][0]], ["'=HYPERLINK(\"x\")", "'-ogre"]);
}

#[test]
fn a_sheets_totals_and_repeated_header_are_no_entities() {
    let desk = Desk::new();
    desk.write("split.yaml", with_sheet(DUEL));
    let clean = "name,id,tags,maxHp,morale\nHero,hero,player,30,70\nOgre,ogre,,12,60\n";
    let expected = desk.write("sheet.csv", clean).out("export split.yaml --csv");
    for sheet in [
        format!("{clean},Total,,42,130\n"),
        format!("{clean}-----,-----\n"),
        edited(&edited(clean, "morale", "morale,Remarks"), "70", "70,too strong?"),
        format!("{clean}TOTAL:,,,42,130\n,Average,,21,65\n"),
        edited(clean, "Ogre", ",Subtotal,,30,\nname,id,tags,maxHp,morale\nOgre"),
    ] {
        assert_eq!(
            desk.write("sheet.csv", &sheet).out("export split.yaml --csv"),
            expected,
            "{sheet}"
        );
    }
    desk.write("sheet.csv", edited(clean, "Ogre", ",average,,20,50\nOgre"));
    desk.run("export split.yaml --csv", 0).says("\naverage,Average,");
    desk.write("sheet.csv", "id,tactics\nhero,\"[{ do: atack }]\"\nogre,\"[{ do\"\n");
    desk.run("check split.yaml", 1).says("sheet.csv:3");
}
