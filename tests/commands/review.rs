//! `review`, with one planted flaw of each kind, and `--ban` and `roster`.

use crate::{Desk, edited, items, number};
use serde_json::Value;

/// Skill matters here, since the potion saves a hero who would fall, and nothing else is amiss.
const SOUND: &str = "\
params: { rage: 3 }
abilities:
  - { id: potion, target: self, uses: 1, effects: [{ heal: 40 }] }
entities:
  - id: hero
    tags: [player]
    maxHp: 60
    morale: 100
    stats: { vigor: 12, instinct: 9, will: 20 }
    resources: { mana: 1 }
    abilities: [potion]
    tactics: [{ do: potion, if: self.hp <= 24 }, { do: attack }]
  - id: ogre
    maxHp: 90
    morale: 100
    stats: { vigor: 12, instinct: 5, will: 20 }
    tactics: [{ do: attack }]
encounters:
  - id: pit
    zones: [{ id: pit }]
    combatants:
      - { entity: hero, zone: pit }
      - { entity: ogre, zone: pit }
";

fn review(pack: &str) -> Value {
    Desk::new().write("p.yaml", pack).json("review p.yaml --runs 1200")["encounters"][0].take()
}

fn with_ability(ability: &str) -> String {
    let pack = edited(SOUND, "entities:", &format!("  - {{ id: extra, {ability} }}\nentities:"));
    edited(&pack, "[potion]", "[potion, extra]")
}

fn with_ogre(line: &str) -> String {
    edited(SOUND, "    maxHp: 90\n", &format!("    maxHp: 90\n    {line}\n"))
}

#[track_caller]
fn assert_finds(pack: &str, kind: &str, subject: &str, words: &str) -> Value {
    let findings = review(pack)["findings"].take();
    let is_it = |own: &&Value| own["kind"] == kind && own["subject"] == subject;
    let found = items(&findings).iter().find(is_it).unwrap_or_else(|| panic!("{findings:#}"));
    assert!(found["text"].as_str().unwrap().contains(words), "{found}");
    found.clone()
}

#[test]
fn a_sound_encounter_has_no_findings_on_any_seeds() {
    let desk = Desk::new();
    desk.write("p.yaml", SOUND);
    for seed in [0, 10_000, 20_000, 30_000] {
        let all = desk.json(&format!("review p.yaml --runs 600 --seed {seed}"));
        assert_eq!(items(&all["encounters"][0]["findings"]), [] as [Value; 0], "{seed}");
    }
    desk.run("review p.yaml --runs 100", 0).says("no findings").says("Why we lose");
}

#[test]
fn a_reviews_figures_are_those_of_sim() {
    let (desk, review) = (Desk::new(), review(SOUND));
    let sim =
        |more: &str| desk.write("p.yaml", SOUND).json(&format!("sim p.yaml --runs 1200 {more}"));
    for policy in ["ai", "skilled", "reckless", "random"] {
        let alone = sim(&format!("--player {policy}"));
        assert_eq!(review["players"][policy], alone["rates"]["victory"]["percent"], "{policy}");
    }
    let (whole, potion) =
        (sim(""), items(&review["choices"]).iter().find(|own| own["id"] == "potion").unwrap());
    assert_eq!(potion["uses"], number(&whole["abilities"]["potion"]["uses"]) / 1200.0);
    assert_eq!(potion["healing"], number(&whole["abilities"]["potion"]["healing"]) / 1200.0);
    assert_eq!(review["costs"][0]["mean"], whole["hpLost"]);
    assert!(number(&potion["without"]["high"]) < 0.0, "{potion}");
    assert!(
        review["endings"][0]["text"] == "Hero falls"
            && review["firstFalls"][0]["text"] == "Hero, to Ogre's attack"
    );
}

#[test]
fn what_never_comes_into_play_is_found_with_its_reason() {
    for (ability, why) in [
        ("target: enemy, cost: { mana: 2 }, effects: [{ damage: 50 }]", "never affordable"),
        ("target: enemy, if: target.hp > 500, effects: [{ damage: 50 }]", "never a target"),
        ("target: enemy, effects: [{ damage: 1 }]", "always outscored"),
    ] {
        assert_finds(&with_ability(ability), "never-used", "extra", why);
    }
    let tactic = edited(SOUND, "{ do: attack }]", "{ do: attack }, { do: guard }]");
    assert_finds(&tactic, "never-used", "guard", "an earlier tactic");
    let trigger = |rest| {
        with_ogre(&format!(
            "triggers: [{{ id: fury, {rest}, effects: [{{ heal: 1, to: self }}] }}]"
        ))
    };
    assert_finds(
        &trigger("when: take-damage, if: amount > 500"),
        "never-used",
        "fury",
        "`if` never holds",
    );
    assert_finds(&trigger("when: enter-zone"), "never-used", "fury", "`enter-zone` never comes");
    let late = format!(
        "{SOUND}      - {{ entity: ogre, zone: pit, arrives: tick > 90 }}\n    defeat: {{ Dusk: tick > 95 }}\n"
    );
    assert_finds(&late, "never-used", "ogre", "`tick > 90` never holds");
    assert_finds(&late, "never-used", "Dusk", "never decides");
}

#[test]
fn a_trap_is_found_with_a_fight_that_it_loses() {
    let pack = with_ability("target: self, uses: 1, effects: [{ damage: 25 }]");
    let pack = edited(&pack, "tactics: [", "tactics: [{ do: extra }, ");
    let seed = assert_finds(&pack, "trap", "extra", "wins more without")["seed"].clone();
    let desk = Desk::new();
    let wins = |ban| {
        desk.write("p.yaml", &pack).json(&format!("sim p.yaml --seed {seed} --runs 1 {ban}"))["outcomes"]["victory"].clone()
    };
    assert!(wins("") == 0 && wins("--ban extra") == 1);
}

#[test]
fn a_fight_without_a_choice_is_found() {
    let pack = edited(SOUND, "    abilities: [potion]\n", "");
    let pack = edited(&pack, "{ do: potion, if: self.hp <= 24 }, ", "");
    assert_finds(&pack, "no-choice", "reckless", "Careless play");
}

#[test]
fn fights_that_drag_or_end_at_once_are_found() {
    assert_finds(
        &edited(SOUND, "    zones:", "    tickLimit: 10\n    zones:"),
        "stalemate",
        "pit",
        "tick limit",
    );
    let waiting = edited(SOUND, "ogre, zone: pit", "ogre, zone: pit, arrives: 20");
    assert_finds(&waiting, "stalemate", "pit", "stall");
    let ambush = with_ogre(
        "triggers: [{ when: fight-start, effects: [{ damage: 99, to: enemies, chance: 5 }] }]",
    );
    let found = assert_finds(&ambush, "sudden-death", "pit", "before Hero has had two turns");
    assert!((3.0..7.0).contains(&number(&found["figure"])), "{found}");
}

#[test]
fn a_quarry_that_gets_away_is_named_and_tune_tells_of_the_stalemates() {
    // It leaves at once in three fights of ten.
    let pack =
        with_ogre("triggers: [{ when: fight-start, effects: [{ leave: true, chance: 30 }] }]");
    let pack = format!("{pack}    victory: {{ Slay it: 'fallen(\"ogre\") > 0' }}\n");
    let found = assert_finds(&pack, "stalemate", "pit", "Ogre gets away");
    assert!((25.0..35.0).contains(&number(&found["figure"])), "{found}");

    let (desk, tune) =
        (Desk::new(), "tune p.yaml --vary ogre.maxHp=80..90:5 --victory 50 --runs 600");
    desk.write("p.yaml", &pack).run(tune, 0).says("end in a stalemate");
    assert!((23.0..37.0).contains(&number(&desk.json(tune)["stalemates"]["percent"])));
    assert_eq!(number(&desk.write("p.yaml", SOUND).json(tune)["stalemates"]["percent"]), 0.0);
}

#[test]
fn a_cliff_and_a_backwards_value_are_found() {
    let cliff = with_ogre("modifiers: { damageDealt: 'if(params.rage > 3, 30, 0)' }");
    assert_eq!(
        assert_finds(&cliff, "cliff", "params.rage", "One point more")["set"],
        "params.rage+=1"
    );
    let backwards = with_ogre("modifiers: { damageDealt: '(20 - self.will) * 4' }");
    assert_finds(&backwards, "backwards", "ogre.will", "wrong way");
}

#[test]
fn a_ban_binds_only_the_controlled() {
    let desk = Desk::new();
    let report = desk.write("p.yaml", SOUND).json("sim p.yaml --runs 20 --ban attack --ban potion");
    let attacks = |who: usize| number(&report["combatants"][who]["actions"]["attack"]);
    assert!(attacks(0) == 0.0 && attacks(1) > 0.0 && report["abilities"]["potion"].is_null());
    assert!(!desk.out("review p.yaml --runs 20 --quick --ban potion").contains("never-used"));
    desk.run("sim p.yaml --ban potoin", 1).says("did you mean `potion`?");
    desk.run("find p.yaml --ban wait --outcome defeat", 1).says("always allowed");
}

#[test]
fn a_roster_ranks_parties_as_their_own_files_would() {
    let desk = Desk::new();
    let pack = |members: &str| {
        format!(
        "entities:
  - {{ id: weak, tags: [ally, hero], stats: {{ vigor: 1 }} }}
  - {{ id: fair, tags: [ally, hero], stats: {{ vigor: 5 }} }}
  - {{ id: good, tags: [ally, hero], stats: {{ vigor: 7 }} }}
  - {{ id: best, tags: [ally, hero], stats: {{ vigor: 10 }} }}
  - {{ id: ogre, maxHp: 70, stats: {{ vigor: 8 }} }}
parties: [{{ id: heroes, members: [{members}] }}]
encounters:
  - {{ id: pit, zones: [{{ id: pit }}], combatants: [{{ party: heroes, zone: pit }}, {{ entity: ogre, zone: pit }}] }}")
    };
    let line = "roster p.yaml --party heroes --from hero --size 2 --runs 300";
    let roster = desk.write("p.yaml", pack("weak, fair, good")).json(line);
    assert_eq!(roster, desk.json(&format!("{line} --threads 5")));
    assert_eq!(roster["parties"][0]["members"], serde_json::json!(["good", "best"]));
    assert!(
        items(&roster["parties"]).len() == 6
            && roster["members"][0]["id"] == "best"
            && roster["members"][3]["id"] == "weak"
    );
    for party in items(&roster["parties"]) {
        let members = format!("{}, {}", party["members"][0], party["members"][1]);
        let alone = desk.write("q.yaml", pack(&members)).json("sim q.yaml --runs 300");
        assert_eq!(party["victory"], alone["rates"]["victory"]["percent"]);
    }
    desk.run("roster p.yaml --runs 5", 0).says("To try others: --from hero");
    desk.run("roster p.yaml --from hreo", 1).says("did you mean `hero`?");
    desk.run("roster p.yaml --from hero --size 5", 1).says("cannot be made");
}

#[test]
fn the_values_come_last_and_a_quick_review_leaves_only_them_out() {
    let desk = Desk::new();
    desk.write("p.yaml", with_ogre("modifiers: { damageDealt: 'if(params.rage < 3, 30, 0)' }"));
    let [whole, quick] =
        ["", "--quick"].map(|more| desk.out(&format!("review p.yaml --runs 600 {more}")));
    let (first, last) = whole.split_once("── One point less or more of each value").unwrap();
    assert_eq!(first.replacen(" so far", "", 1).trim_end(), quick.trim_end());
    assert!(last.contains("(cliff)") && last.contains("--set params.rage-=1"), "{last}");
}
