//! Content and campaigns in the lab.

use crate::{BARROW, Desk, edited, items, number};
use serde_json::{Value, json};

/// Nothing is left to chance. The hero is scalded for 4 and then fells the rat, in each fight.
const STAIRS: &str = "\
abilities:
  - { id: smash, target: enemy, effects: [{ damage: 50 }] }
statuses:
  - id: scalded
    duration: 1
    triggers: [{ when: turn-start, effects: [{ damage: 4 }] }]
entities:
  - id: hero
    tags: [player]
    maxHp: 10
    stats: { instinct: 9 }
    statuses: [scalded]
    abilities: [smash]
    tactics: [{ do: smash }]
  - { id: rat, maxHp: 7 }
encounters:
  - { id: step, zones: [{ id: z }], combatants: [{ entity: hero, zone: z }, { entity: rat, zone: z }] }
campaigns:
  - id: stairs
    stages: [{ fight: step }, { fight: step }, { rest: [{ heal: 1 }] }, { fight: step }, { fight: step }]
";

#[test]
fn the_stages_show_who_reaches_each_stage_and_in_what_shape() {
    let desk = Desk::new();
    let report = desk.write("p.yaml", STAIRS).json("sim p.yaml stairs --runs 10");
    let of_stages = |path: &str| {
        Value::from_iter(
            items(&report["stages"]).iter().map(|own| own.pointer(path).unwrap().clone()),
        )
    };
    // 10, 6, 2 and after the rest 3 HP, which the next scalding takes.
    assert_eq!(of_stages("/reached"), json!([10, 10, 10, 10, 0]));
    assert_eq!(of_stages("/hp/mean"), json!([100.0, 60.0, 20.0, 30.0, 0.0]));
    assert_eq!(of_stages("/outcomes/defeat"), json!([0, 0, 0, 10, 0]));
    assert!(report["outcomes"]["defeat"] == 10 && report["hpLost"]["mean"] == 100.0);
    assert_eq!(report["abilities"]["smash"], json!({ "uses": 20, "damage": 140, "healing": 0 }));
    assert!(
        report["statuses"]["scalded"]["damage"] == 110
            && report["statuses"]["scalded"]["uptime"] == 100.0
    );
    desk.run("sim p.yaml stairs --runs 10", 0).says("10 runs").says("3 rest");
    assert_eq!(items(&desk.json("sim p.yaml --runs 1")["encounters"]).len(), 2);
}

#[test]
fn every_batch_takes_a_campaign() {
    let desk = Desk::new();
    desk.write("p.yaml", format!("{STAIRS}    expect: {{ defeat: [100, 100], 'action:smash': [100, 100], reckless: {{ 'action:smash': [0, 0] }} }}\n"));
    desk.run("test p.yaml --runs 5", 0).says("3 of 3 ranges met").says("reckless.action:smash");
    // Four scaldings less the rest are 15 HP, so it takes 16 to clear.
    assert_eq!(
        desk.json("tune p.yaml stairs --runs 5 --vary hero.maxHp=10..30 --victory 100")["value"],
        16
    );
    assert_eq!(
        desk.json("compare p.yaml stairs --runs 5 --with-set scalded.damage=2")["victoryDifference"],
        100.0
    );
    let rows = desk.json("sweep p.yaml stairs --runs 5 --vary scalded.damage=2..3")["rows"].take();
    assert!(rows[0]["victory"] == 100.0 && rows[1]["victory"] == 0.0);
    for (event, seeds) in [
        ("combat.damage:scalded", 3),
        ("combat.healed:hero", 3),
        ("combat.healed:smash", 0),
        ("action:smash", 3),
        ("action:guard", 0),
    ] {
        assert_eq!(
            items(&desk.json(&format!("find p.yaml stairs --runs 3 --event {event}"))["seeds"])
                .len(),
            seeds,
            "{event}"
        );
    }
    desk.run("find p.yaml stairs --event action:smahs", 1).says("did you mean `smash`?");
}

#[test]
fn a_campaigns_batch_is_its_single_runs_on_any_number_of_threads() {
    let desk = Desk::new();
    let sim = |more: &str| desk.json(&format!("sim barrow.yaml barrow --player reckless {more}"));
    let whole = sim("--runs 12 --threads 1");
    assert_eq!(whole, sim("--runs 12 --threads 5"));
    let singles: Vec<_> = (0..12).map(|seed| sim(&format!("--runs 1 --seed {seed}"))).collect();
    for path in [
        "/actions",
        "/outcomes/victory",
        "/ticks/total",
        "/stages/4/reached",
        "/stages/2/combatants/0/damageTaken",
    ] {
        let total = |report: &Value| number(report.pointer(path).unwrap());
        assert_eq!(total(&whole), singles.iter().map(total).sum::<f64>(), "{path}");
    }
}

#[test]
fn one_who_is_revived_or_never_comes_has_not_fallen() {
    let desk = Desk::new();
    let pack = "\
abilities:
  - { id: slay, target: enemy, effects: [{ damage: 50 }] }
  - { id: raise, target: fallen, effects: [{ revive: 3 }] }
entities:
  - { id: bat, stats: { instinct: 9 }, abilities: [slay], tactics: [{ do: slay, pick: { lowest: target.hp } }] }
  - { id: page, tags: [ally], maxHp: 5, stats: { instinct: 1 }, forbids: [intercept] }
  - { id: monk, tags: [ally], abilities: [raise], tactics: [{ do: raise }], morale: 100 }
encounters:
  - id: e
    tickLimit: 2
    zones: [{ id: z }]
    combatants: [{ entity: page, zone: z }, { entity: monk, zone: z }, { entity: bat, zone: z }, { entity: bat, zone: z, arrives: tick > 5 }]
";
    let report = desk.write("p.yaml", pack).json("sim p.yaml --runs 4");
    let fate = |who: usize| {
        ["tookPart", "stayed", "fell"].map(|key| number(&report["combatants"][who][key]))
    };
    assert_eq!(report["events"]["combat.entity.defeated"], 8);
    assert_eq!([fate(0), fate(3)], [[4.0, 4.0, 0.0], [0.0; 3]]);
    assert_eq!(report["abilities"]["raise"]["healing"], 24);
}

#[test]
fn a_number_of_an_ability_or_a_status_is_set_as_the_edit_would() {
    let desk = Desk::new();
    for (setting, old, new) in [
        ("shield-bash.cooldown=0", "cooldown: 2", "cooldown: 0"),
        ("shield-bash.chance-=40", "chance: 70", "chance: 30"),
        ("poisoned.duration+=2", "duration: 3", "duration: 5"),
        ("ward.cost=1", "{ faith: 3 }", "{ faith: 1 }"),
        ("lich.vigor=9", "{ vigor: 2, instinct: 2 }", "{ vigor: 9, instinct: 2 }"),
        ("raise-dead.limit=1", "limit: 4", "limit: 1"),
    ] {
        let edited =
            desk.write("p.yaml", edited(BARROW, old, new)).json("sim p.yaml crypt --runs 20");
        assert_eq!(
            desk.json(&format!("sim barrow.yaml crypt --runs 20 --set {setting}")),
            edited,
            "{setting}"
        );
    }
    desk.run("sim barrow.yaml crypt --set fireball.damage=3", 1).says("not a plain number");
    desk.run("sim barrow.yaml crypt --set fireball.cooldwon=3", 1).says("did you mean `cooldown`?");
    desk.run("sim barrow.yaml crypt --set poisoned.duration=0", 1).says("out of range");
}

#[test]
fn a_lost_stage_is_shown_with_what_did_the_harm_and_the_hp_that_the_party_came_with() {
    let desk = Desk::new();
    let review = desk.write("p.yaml", STAIRS).json("review p.yaml stairs --runs 10 --quick");
    // The hero comes with 3 of 10 HP, all of which the scalding takes.
    let ending = &review["encounters"][0]["endings"][0];
    assert_eq!(
        [&ending["cameWith"], &ending["winnersCameWith"], &ending["mostHarm"]],
        [&json!(30.0), &Value::Null, &json!(["Hero's Scalded", 100.0])]
    );
    desk.run("review p.yaml stairs --runs 10 --quick", 0)
        .says("Hero falls; Hero's Scalded did 100%");
}

#[test]
fn update_adds_ranges_to_a_campaign_and_not_to_its_fights() {
    let desk = Desk::new();
    let update = |pack: &str| {
        let report = desk.write("p.yaml", pack).json("test p.yaml --runs 10 --update");
        Value::from_iter(items(&report["results"]).iter().map(|own| own["encounter"].clone()))
    };
    assert_eq!(update(STAIRS), json!(["stairs", "stairs"]));
    assert_eq!(
        update(&edited(STAIRS, "id: step,", "id: step, expect: { ticks: [5, 6] },")),
        json!(["step", "stairs", "stairs"])
    );
}

#[test]
fn a_target_out_of_reach_says_which_way_to_widen_the_range() {
    let desk = Desk::new();
    desk.write("p.yaml", STAIRS);
    // The one fight costs 4 HP, which is a fifth of 20 and half of 8.
    let tune = |more: &str| desk.run(&format!("tune p.yaml step --runs 5 {more}"), 0);
    tune("--vary hero.maxHp=10..14 --target hpLost=20").says("upward: --vary hero.maxHp=10..18");
    tune("--vary hero.maxHp=10..14 --target hpLost=50").says("downward: --vary hero.maxHp=6..14");
    tune("--vary hero.maxHp=10..30 --target hpLost=50").says("downward: --vary hero.maxHp=5..30");
    tune("--vary scalded.damage=0..1 --target hpLost=50")
        .says("upward: --vary scalded.damage=0..2");
    tune("--vary hero.maxHp-=0..2 --target hpLost=80").says("upward: --vary hero.maxHp-=0..4");
    tune("--vary rat.maxHp=5..9 --target hpLost=50").says("Vary another value");
}

#[test]
fn a_target_can_be_a_range_which_is_met_by_the_smallest_change() {
    let desk = Desk::new();
    desk.write("p.yaml", STAIRS);
    let line = "tune p.yaml step --runs 5 --vary hero.maxHp=5..40 --target";
    // 4 of 19 is 21.05%, which is near the range but not in it.
    for (range, hp) in [("0..21", 20), ("0..45", 10), ("60..100", 6)] {
        let tuned = desk.json(&format!("{line} hpLost={range}"));
        assert!(tuned["value"] == hp && tuned["reached"] == true, "{tuned}");
    }
    desk.run(&format!("{line} 'hpLost<=21'"), 2).says("LOW..HIGH");
    desk.run(&format!("{line} hpLost=9..2"), 2).says("the low end comes first");
}

#[test]
fn compare_gives_each_versions_hp_lost_and_their_paired_difference() {
    let desk = Desk::new();
    let line = "compare p.yaml step --runs 5 --with-set scalded.damage=1 --with-set hero.hp=8";
    let report = desk.write("p.yaml", STAIRS).json(line);
    let figures = [&report["a"]["hpLost"], &report["b"]["hpLost"], &report["hpLostDifference"]];
    assert_eq!(figures.map(|own| number(&own["mean"])), [40.0, 10.0, -30.0]);
}

#[test]
fn a_stage_is_explained_and_sought_as_the_campaign_plays_it() {
    let pack = "
player: { controls: party, policy: skilled }
statuses: [{ id: burning, triggers: [{ id: burn, when: turn-start, effects: [{ damage: 1 }] }] }]
abilities: [{ id: blast, target: enemy, cost: { mana: 1 }, effects: [{ damage: 20 }] }]
entities:
  - { id: mage, tags: [player], maxHp: 500, resources: { mana: 9, ki: 1, oil: 2 }, abilities: [blast] }
  - { id: rat, statuses: [burning] }
encounters:
  - { id: e, zones: [{ id: z }], combatants: [{ entity: mage, zone: z }, { entity: rat, zone: z }] }
campaigns: [{ id: c, stages: [{ fight: e }, { fight: e }] }]";
    let desk = Desk::new();
    desk.write("p.yaml", pack);
    // Mana is kept in a fight that is as good as won, unless that is the last.
    desk.run("explain p.yaml c --stage 1 --actor mage --formula ai", 0).says("Attack Rat: it is");
    desk.run("explain p.yaml c --stage 2 --actor mage --formula ai", 0).says("Blast on Rat: it is");
    desk.run("sim p.yaml c --runs 10", 0).says("9.0 mana, 1.0 ki, 2.0 oil");
    desk.run("play p.yaml c --seed 1 --at action:blast --stage 1", 1).says("does not happen");
    desk.run("find p.yaml c --event combat.damage:burn", 1).says("write `combat.damage:burning`");
    desk.run("sim p.yaml c --set burn.damage=2", 1).says("`params.NAME`");
}
