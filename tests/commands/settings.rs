//! `--set`, `--vary` and `rules`. A setting must do what the same edit of the file does.

use crate::{DUEL, Desk, items, number};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::{Value, json};

const RUNS: &str = "--runs 30 --threads 1";
const ENTITIES: [&str; 4] = ["hero", "orc", "chief", "warlord"];
/// Each with its default.
const FIELDS: [(&str, i64); 5] =
    [("vigor", 5), ("instinct", 5), ("will", 3), ("maxHp", 20), ("morale", 70)];

/// A pack's file, and the edits that a designer would make to it.
#[derive(Clone)]
struct Draft(Value);

fn written(owner: &Value, field: &str) -> Option<i64> {
    owner[field].as_i64().or(owner["stats"][field].as_i64()).or(owner["resources"][field].as_i64())
}

fn write(owner: &mut Value, field: &str, value: i64) {
    match field {
        "maxHp" | "morale" | "hp" | "count" => owner[field] = value.into(),
        "rage" => owner["resources"][field] = value.into(),
        _ => owner["stats"][field] = value.into(),
    }
}

impl Draft {
    /// Each enemy extends the one before, and any number may be written on an entity or a line.
    fn random(random: &mut Random) -> Self {
        let mut varied = |mut owner: Value| {
            for (field, default) in FIELDS {
                if random.random_bool(0.3) {
                    write(&mut owner, field, default + random.random_range(0..5));
                }
            }
            if owner["entity"].is_string() && random.random_bool(0.3) {
                owner["hp"] = random.random_range(17..=20).into();
            }
            owner
        };
        let entities = [
            json!({ "id": "hero", "tags": ["player"], "resources": { "rage": 6 } }),
            json!({ "id": "pal", "tags": ["ally"], "stats": { "vigor": 14 } }),
            json!({ "id": "orc", "resources": { "rage": 4 } }),
            json!({ "id": "chief", "extends": "orc" }),
            json!({ "id": "warlord", "extends": "chief" }),
        ];
        let lines = ["hero", "pal", "pal", "orc", "chief", "orc", "warlord"]
            .map(|entity| json!({ "entity": entity, "zone": "z" }));
        Self(json!({
            "name": "Random",
            "resourceProfile": { "spends": [{ "action": "attack", "resource": "rage", "amount": 1, "damageBonus": 3 }] },
            "entities": entities.map(&mut varied),
            "encounters": [{ "id": "e", "zones": [{ "id": "z" }], "combatants": lines.map(&mut varied) }],
        }))
    }

    fn inherited(&self, id: &str, field: &str) -> i64 {
        let entity = items(&self.0["entities"]).iter().find(|entity| entity["id"] == id).unwrap();
        let parents = || entity["extends"].as_str().map(|parent| self.inherited(parent, field));
        let default = || FIELDS.iter().find(|(name, _)| *name == field).unwrap().1;
        written(entity, field).or_else(parents).unwrap_or_else(default)
    }

    fn lines(&mut self) -> &mut Vec<Value> {
        self.0["encounters"][0]["combatants"].as_array_mut().unwrap()
    }

    /// Changes the number on the entity, and wherever one of its lines replaces it.
    fn edited(&self, id: &str, field: &str, change: impl Fn(i64) -> i64) -> Self {
        let mut draft = self.clone();
        let entities = draft.0["entities"].as_array_mut().unwrap();
        let entity = entities.iter_mut().find(|entity| entity["id"] == id).unwrap();
        write(entity, field, change(self.inherited(id, field)));
        for line in draft.lines().iter_mut().filter(|line| line["entity"] == id) {
            written(line, field).into_iter().for_each(|own| write(line, field, change(own)));
        }
        draft
    }

    /// Saves it, with no starting HP left above its maximum.
    fn save(&self, desk: &Desk, name: &str) {
        let mut draft = self.clone();
        for line in draft.lines() {
            let most = written(line, "maxHp")
                .unwrap_or(self.inherited(line["entity"].as_str().unwrap(), "maxHp"));
            written(line, "hp").into_iter().for_each(|hp| write(line, "hp", hp.min(most)));
        }
        desk.write(name, format!("{:#}", draft.0));
    }

    fn sim(&self, desk: &Desk) -> Value {
        self.save(desk, "edited.yaml");
        desk.json(&format!("sim edited.yaml {RUNS}"))
    }
}

fn random_knob(random: &mut Random) -> (&'static str, &'static str, i64) {
    let (field, usual) = *[&FIELDS[..], &[("rage", 4)]].concat().choose(random).unwrap();
    (ENTITIES.choose(random).unwrap(), field, usual)
}

#[test]
fn any_settings_give_the_figures_of_the_edited_file() {
    let (desk, random) = (Desk::new(), &mut Random::seed_from_u64(1));
    for _ in 0..60 {
        let (mut draft, mut options) = (Draft::random(random), String::new());
        draft.save(&desk, "p.yaml");
        for _ in 0..random.random_range(1..=4) {
            let ((id, field, usual), by) = (random_knob(random), random.random_range(1..4));
            let (change, edited) = match random.random_range(0..3) {
                0 => (format!("+={by}"), draft.edited(id, field, |own| own + by)),
                1 => ("-=1".into(), draft.edited(id, field, |own| own - 1)),
                _ => (format!("={}", usual + 2 - by), draft.edited(id, field, |_| usual + 2 - by)),
            };
            draft = edited;
            options += &format!(" --set {id}.{field}{change}");
        }
        let set = desk.json(&format!("sim p.yaml {RUNS}{options}"));
        assert!(set == draft.sim(&desk), "{options}\n{}", desk.read("p.yaml"));
    }
}

#[test]
fn every_figure_of_a_sweep_or_a_tuning_is_that_of_the_edited_file() {
    let (desk, random) = (Desk::new(), &mut Random::seed_from_u64(2));
    for _ in 0..3 {
        let draft = Draft::random(random);
        draft.save(&desk, "p.yaml");
        let assert_plays_as = |row: &Value, edited: Draft| {
            let report = edited.sim(&desk);
            assert_eq!(row["victory"], report["rates"]["victory"]["percent"], "{row}");
            assert!(
                (number(&row["meanTicks"]) - number(&report["ticks"]["mean"])).abs() < 1e-3,
                "{row}"
            );
        };
        let worth = desk.json(&format!("sweep p.yaml {RUNS}"));
        // Five entities have five numbers each, and four of them have rage.
        assert!(items(&worth["rows"]).len() == 29 && items(&worth["rowsDown"]).len() == 29);
        for row in items(&worth["rows"]).iter().chain(items(&worth["rowsDown"])) {
            let (id, field) = row["path"].as_str().unwrap().split_once('.').unwrap();
            assert_plays_as(
                row,
                draft.edited(id, field, |own| own + row["step"].as_i64().unwrap()),
            );
        }
        let (id, field, usual) = random_knob(random);
        let curve = desk.json(&format!("sweep p.yaml {RUNS} --vary {id}.{field}+=-2..2:2"));
        for (row, by) in items(&curve["rows"]).iter().zip([-2, 0, 2]) {
            assert_plays_as(row, draft.edited(id, field, |own| own + by));
        }
        let tuning = desk.json(&format!(
            "tune p.yaml {RUNS} --victory 50 --vary {id}.{field}={usual}..{}",
            usual + 3
        ));
        for (point, value) in items(&tuning["curve"]).iter().zip(usual..) {
            let report = draft.edited(id, field, |_| value).sim(&desk);
            assert_eq!(point["percent"], report["rates"]["victory"]["percent"], "{point}");
        }
    }
}

/// A duel with these lines for the ogre.
fn ogres(lines: &[&str]) -> String {
    let lines: Vec<_> =
        lines.iter().map(|line| format!("{{ entity: ogre, zone: pit, {line} }}")).collect();
    format!("name: Ogres\n{}", DUEL.replace("{ entity: ogre, zone: pit }", &lines.join(", ")))
}

#[test]
fn counts_and_starting_hp_are_changed_line_by_line() {
    let desk = Desk::new();
    desk.write("p.yaml", ogres(&["count: 3, hp: 5", "maxHp: 9"]));
    for (set, lines) in [
        ("count=3", &["count: 2, hp: 5", "maxHp: 9"][..]),
        ("count=1", &["hp: 5"]),
        ("count+=3", &["count: 5, hp: 5", "count: 2, maxHp: 9"]),
        ("count-=2", &["count: 2, hp: 5"]),
        ("hp-=2", &["count: 3, hp: 3", "maxHp: 9, hp: 7"]),
        ("maxHp=4", &["count: 3, maxHp: 4", "maxHp: 4"]),
        ("hp=30 --set ogre.maxHp=40", &["count: 3, hp: 30, maxHp: 40", "hp: 30, maxHp: 40"]),
    ] {
        let edited =
            desk.write("edited.yaml", ogres(lines)).json(&format!("sim edited.yaml {RUNS}"));
        assert!(desk.json(&format!("sim p.yaml {RUNS} --set ogre.{set}")) == edited, "{set}");
    }
    let compared =
        desk.json("compare p.yaml --runs 1 --with-set ogre.maxHp+=1 --with-set rules.hit.base-=5");
    assert_eq!(compared["changes"], json!(["ogre.maxHp 20/9 → 21/10", "rules.hit.base 50 → 45"]));
}

#[test]
fn no_setting_changes_which_side_is_the_party_and_an_empty_side_has_lost() {
    let desk = Desk::new();
    let outcomes = |weak: &str, strong: &str, lines: [&str; 2], set: &str| {
        let [first, second] = lines.map(|entity| format!("{{ entity: {entity}, zone: z }}"));
        desk.write("p.yaml", format!(
            "entities: [{{ id: weak, maxHp: 1, {weak} }}, {{ id: strong, maxHp: 999, morale: 100, {strong} }}]\n\
             encounters: [{{ id: e, zones: [{{ id: z }}], combatants: [{first}, {second}] }}]"
        ));
        number(&desk.json(&format!("sim p.yaml --runs 10 {set}"))["outcomes"]["victory"])
    };
    for (weak, strong, lines) in [
        ("tags: [ally]", "", ["strong", "weak"]),
        ("tags: [ally]", "", ["weak", "strong"]),
        ("side: red", "side: blue", ["weak", "strong"]),
        ("side: red, tags: [player]", "side: party", ["strong", "weak"]),
    ] {
        let victories = ["", "--set weak.count=0", "--set strong.count=0"]
            .map(|set| outcomes(weak, strong, lines, set));
        assert_eq!(victories, [0.0, 0.0, 10.0], "{weak}");
    }
}

#[test]
fn every_listed_rule_can_be_set() {
    let desk = Desk::new();
    let listed = desk.json("rules");
    let raised = |rule: &&Value| number(&rule["value"]) < number(&rule["max"]);
    let options: String = items(&listed["rules"])
        .iter()
        .filter(raised)
        .map(|rule| format!(" --set {}+=1", rule["name"].as_str().unwrap()))
        .collect();
    let set = desk.json(&format!("rules duel.yaml{options}"));
    for rule in items(&set["rules"]) {
        assert_eq!(
            number(&rule["value"]),
            (number(&rule["default"]) + 1.0).min(number(&rule["max"])),
            "{rule}"
        );
    }
    desk.run("rules duel.yaml --set rules.hit.base=60", 0).says("60 (default 50)");
    assert_eq!(desk.out("rules --csv").lines().count(), items(&listed["rules"]).len() + 1);
    let hit = desk.json("explain duel.yaml --formula hit --actor hero --target ogre");
    let lowered = desk
        .json("explain duel.yaml --formula hit --actor hero --target ogre --set rules.hit.base=30");
    assert_eq!(number(&lowered["value"]), number(&hit["value"]) - 20.0);
}

#[test]
fn params_extra_stats_and_rules_are_set_as_the_file_would_set_them() {
    let desk = Desk::new();
    let pack = |[edge, armor, base]: [i32; 3]| {
        let duel = DUEL.replace("id: ogre", &format!("id: ogre, stats: {{ armor: {armor} }}"));
        format!(
            "name: Own\nparams: {{ edge: {edge} }}\nextraStats: {{ armor: 1 }}\nrules: {{ hit.base: {base} }}\n\
             formulas: {{ damage: 12 / params.edge - target.armor }}\n{duel}"
        )
    };
    desk.write("p.yaml", pack([2, 2, 40]));
    for (set, values) in [
        ("params.edge+=1", [3, 2, 40]),
        ("ogre.armor=0", [2, 0, 40]),
        ("rules.hit.base+=15", [2, 2, 55]),
    ] {
        let edited =
            desk.write("edited.yaml", pack(values)).json(&format!("sim edited.yaml {RUNS}"));
        assert!(desk.json(&format!("sim p.yaml {RUNS} --set {set}")) == edited, "{set}");
    }
    let damage = "explain p.yaml --formula damage --actor ogre --target hero --set hero.armor+=2";
    assert_eq!(desk.json(damage)["terms"][0]["value"], 12 / 2 - (1 + 2));
    desk.run("sweep p.yaml --runs 5", 0).says("params.edge").says("hero.armor");
    desk.run("sim p.yaml --set params.edge=0", 1).says("damage");
    // One point less is a division by zero, which leaves the other figures standing.
    desk.run("sweep p.yaml --runs 5 --set params.edge=1", 0).says("params.edge");
}
