//! `sim`, `find`, `compare`, `sweep`, `tune` and `test`.

use crate::{BENCHMARK, DUEL, Desk, edited, items, number};
use serde_json::{Value, json};

const BATCHES: [&str; 9] = [
    "sim example.yaml",
    "find example.yaml --event rout --limit 1000000",
    "compare example.yaml --with-set gunner.brawn=6",
    "sweep example.yaml --vary mara.brawn=5..6 --vary deckhand.count=2..3",
    "sweep example.yaml --vary mara.maxHp=10..30:10",
    "tune example.yaml --vary mara.brawn=5..7 --victory 50",
    "test example.yaml",
    "review example.yaml",
    "tune example.yaml --vary mara.brawn=5..6 --vary mara.maxHp=20..21 --target hpLost=50",
];

fn victories(desk: &Desk, arguments: &str) -> f64 {
    let report = desk.json(&format!("sim {arguments}"));
    number(&report["outcomes"]["victory"]) * 100.0 / number(&report["runs"])
}

#[test]
fn results_are_the_same_on_any_number_of_threads() {
    let desk = Desk::new();
    let lines = BATCHES.map(|line| format!("{line} --runs 300"));
    for line in lines.into_iter().chain(["sim example.yaml --precision 3".into()]) {
        let [one, many] =
            [1, 5].map(|threads| desk.out(&format!("{line} --json --threads {threads}")));
        assert_eq!(one, many, "{line}");
    }
}

#[test]
fn every_report_is_also_a_table() {
    let desk = Desk::new();
    for line in BATCHES {
        assert!(!desk.out(&format!("{line} --runs 100")).is_empty());
        let table = desk.out(&format!("{line} --runs 100 --csv"));
        let rows = csv::Reader::from_reader(table.as_bytes()).into_records();
        assert!(rows.map(Result::unwrap).count() > 0, "{line}");
    }
}

#[test]
fn fight_i_of_sim_is_run_with_seed_s_plus_i() {
    let desk = Desk::new();
    for player in ["ai", "reckless", "random"] {
        let fights = (40..48)
            .map(|seed| desk.events(&format!("example.yaml --seed {seed} --player {player}")));
        let events: Vec<_> = fights.flatten().collect();
        let having = |key: &'static str, value: String| {
            events.iter().filter(move |event| event[key] == value)
        };
        let report = desk.json(&format!("sim example.yaml --seed 40 --runs 8 --player {player}"));
        assert!(report["runs"] == 8 && report["seed"] == 40);
        assert_eq!(report["actions"], having("type", "action".into()).count());
        for (section, key) in [("outcomes", "outcome"), ("events", "type")] {
            for (name, total) in report[section].as_object().unwrap() {
                assert_eq!(*total, having(key, name.clone()).count(), "{player}: {name}");
            }
        }
        let ticks: f64 = having("type", "fight.end".into()).map(|end| number(&end["tick"])).sum();
        assert_eq!(report["ticks"]["mean"], ticks / 8.0);
    }
}

#[test]
fn seed_ranges_add_up() {
    let desk = Desk::new();
    let [whole, first, second] = ["--runs 500", "--runs 123", "--seed 123 --runs 377"]
        .map(|range| desk.json(&format!("sim benchmark.yaml {range}")));
    for section in ["outcomes", "events"] {
        for (name, total) in whole[section].as_object().unwrap() {
            assert_eq!(
                number(total),
                number(&first[section][name]) + number(&second[section][name])
            );
        }
    }
}

#[test]
fn precision_runs_about_as_many_fights_as_it_needs() {
    let desk = Desk::new();
    // At a rate of 66%, ±2 points takes 1.96² × 0.66 × 0.34 / 0.02² fights, which is 2,155.
    let report = desk.json("sim benchmark.yaml --precision 2");
    assert!((2_000.0..4_000.0).contains(&number(&report["runs"])), "{}", report["runs"]);
    assert_eq!(desk.json(&format!("sim benchmark.yaml --runs {}", report["runs"])), report);
    desk.run("sim benchmark.yaml --precision 0.1 --runs 10", 0).says("before the precision");
}

#[test]
fn find_lists_the_first_seeds_in_which_all_of_it_happens() {
    let desk = Desk::new();
    let matches = |seed: &u64| {
        let events = desk.events(&format!("example.yaml --seed {seed}"));
        let fell = |event: &Value| {
            event["type"] == "combat.entity.defeated" && event["entityId"] == "bosun"
        };
        events.iter().any(fell) && events.last().unwrap()["outcome"] == "victory"
    };
    let expected: Vec<_> = (0..).filter(matches).take(3).collect();
    let found = desk
        .json("find example.yaml --outcome victory --event combat.entity.defeated:bosun --limit 3");
    assert_eq!(found["seeds"], json!(expected));
    assert_eq!(
        desk.run("find duel.yaml --event ambush --runs 50", 0).says("0 seeds in 50 fights").out,
        ""
    );
    desk.run("find duel.yaml --event flight:orge", 1).says("did you mean `ogre`?");
}

#[test]
fn compare_plays_both_versions_on_the_same_seeds() {
    let desk = Desk::new();
    let same = desk
        .write("copy.yaml", BENCHMARK)
        .json("compare benchmark.yaml --with copy.yaml --runs 500");
    assert!(same["victoryDifference"] == 0.0 && same["interval"] == json!([0.0, 0.0]), "{same}");

    let harder = desk.json("compare benchmark.yaml --with-set ogre.vigor=12 --runs 500");
    let [before, after] = ["", "--set ogre.vigor=12"]
        .map(|set| victories(&desk, &format!("benchmark.yaml --runs 500 {set}")));
    assert!((number(&harder["victoryDifference"]) - (after - before)).abs() < 1e-9);
    assert!(
        number(&harder["interval"][0]) < after - before && number(&harder["interval"][1]) < 0.0
    );
}

#[test]
fn each_point_of_a_sweep_is_a_sim() {
    let desk = Desk::new();
    let grid =
        desk.json("sweep duel.yaml --runs 200 --vary ogre.vigor=4..6 --vary ogre.maxHp=10..25:10");
    assert_eq!(items(&grid["rows"]).len(), 3 * 2);
    for row in items(&grid["rows"]) {
        let set = format!(
            "--set ogre.vigor={} --set ogre.maxHp={}",
            row["ogre.vigor"], row["ogre.maxHp"]
        );
        assert_eq!(row["victory"], victories(&desk, &format!("duel.yaml --runs 200 {set}")));
    }
    let worth = desk.json("sweep duel.yaml --runs 200");
    let row = items(&worth["rows"]).iter().find(|row| row["path"] == "hero.vigor").unwrap();
    assert_eq!(row["victory"], victories(&desk, "duel.yaml --runs 200 --set hero.vigor=6"));
    desk.run("sweep duel.yaml --vary ogre.vigor=990..1010", 1).says("out of range");
    desk.run("sweep duel.yaml --vary ogre.maxHp=1..1000000", 1).says("add a step");
}

#[test]
fn tune_finds_a_lone_peak() {
    let desk = Desk::new();
    desk.write("p.yaml", format!("formulas:\n  hitChance: if(attacker.will == 37, 95, if(attacker.will == 3, 60, 5))\n{DUEL}"));
    let tuning = desk.json("tune p.yaml --runs 400 --vary hero.will=4..60 --victory 95");
    assert_eq!(tuning["value"], 37);
}

#[test]
fn tune_confirms_on_fresh_seeds_or_says_that_it_cannot_reach() {
    let desk = Desk::new();
    let tuning = desk.json("tune duel.yaml --runs 1000 --vary hero.maxHp=1..1000 --victory 50");
    let fresh = victories(
        &desk,
        &format!("duel.yaml --seed 1000 --runs 1000 --set hero.maxHp={}", tuning["value"]),
    );
    assert!(tuning["confirmed"]["percent"] == fresh && (fresh - 50.0).abs() < 8.0, "{tuning}");
    let line = "tune duel.yaml --runs 400 --vary hero.vigor=1..3 --victory 99";
    desk.run(line, 0).says("out of reach").says("hero.vigor=3 gives");
    assert_eq!(desk.json(line)["reached"], false);
}

#[test]
fn test_fails_on_a_miss() {
    let desk = Desk::new();
    desk.run("test example.yaml --runs 500", 0).says("4 of 4 ranges met");
    desk.write("p.yaml", edited(&desk.read("example.yaml"), "[10, 60]", "[90, 100]"));
    desk.run("test p.yaml example.yaml --runs 500", 1).says("MISS").says("7 of 8 ranges met");
    let report = desk.run("test p.yaml --runs 500 --json", 1).json();
    assert_eq!(report["results"][0]["value"], victories(&desk, "p.yaml --runs 500"));
    desk.run("test duel.yaml", 0).says("no `expect` ranges");
}

#[test]
fn the_expert_beats_the_ai_which_beats_chance() {
    let desk = Desk::new();
    let [expert, ai, random] = ["expert", "ai", "random"]
        .map(|player| victories(&desk, &format!("example.yaml --runs 100 --player {player}")));
    assert!(expert > ai + 10.0 && ai > random + 10.0, "{expert}, {ai}, {random}");
}

#[test]
fn sim_sets_players_side_by_side_and_says_whom_they_play() {
    let desk = Desk::new();
    let line = "benchmark.yaml --runs 200 --controls party";
    let both = desk.json(&format!("sim {line} --player reckless,ai"));
    for (report, policy) in items(&both["players"]).iter().zip(["reckless", "ai"]) {
        let alone = desk.json(&format!("sim {line} --player {policy}"));
        assert!(report["player"] == policy && report["combatants"] == alone["combatants"]);
    }
    let text = desk.run(&format!("sim {line}"), 0);
    text.says("playing the whole party");
    for policy in ["ai", "reckless", "random"] {
        let rate = format!("{}%", victories(&desk, &format!("{line} --player {policy}")));
        let is_its = |row: &str| row.starts_with(policy) && row.replace(".0%", "%").contains(&rate);
        assert!(text.out.lines().any(is_its), "{policy}");
    }
    desk.run("sim duel.yaml --runs 5", 0).says("playing Hero");
}

#[test]
fn sim_without_an_encounter_gives_a_row_for_each() {
    let desk = Desk::new();
    let all = desk.json("sim samurai --runs 100");
    let (text, table) =
        (desk.out("sim samurai --runs 100"), desk.out("sim samurai --runs 100 --csv"));
    assert_eq!(
        items(&all["encounters"]).len(),
        shieldwall::Pack::open("samurai").unwrap().encounters().count()
    );
    for report in items(&all["encounters"]) {
        let id = report["encounter"].as_str().unwrap();
        assert_eq!(
            report["outcomes"],
            desk.json(&format!("sim samurai {id} --runs 100"))["outcomes"]
        );
        assert!(
            [&text, &table].iter().all(|rows| rows
                .lines()
                .filter(|row| row.starts_with(id))
                .count()
                == 1)
        );
    }
}

#[test]
fn everyone_stays_escapes_or_falls_as_the_logs_say() {
    let desk = Desk::new();
    let events: Vec<_> =
        (0..12).flat_map(|seed| desk.events(&format!("benchmark.yaml --seed {seed}"))).collect();
    let report = desk.json("sim benchmark.yaml --runs 12");
    for own in items(&report["combatants"]) {
        let [escaped, fell] = ["escaped", "defeated"].map(|fate| {
            let is_its = |event: &&Value| {
                event["type"].as_str().unwrap().ends_with(fate) && event["entityId"] == own["id"]
            };
            events.iter().filter(is_its).count()
        });
        assert_eq!(
            json!([own["stayed"], own["escaped"], own["fell"]]),
            json!([12 - escaped - fell, escaped, fell])
        );
    }
}

#[test]
fn only_identical_versions_differ_by_exactly_nothing() {
    let desk = Desk::new();
    desk.write("copy.yaml", format!("description: Another\n{DUEL}"));
    for other in ["--with copy.yaml", "--with-set ogre.vigor=5", "--with-set ogre.will+=0"] {
        assert_eq!(
            desk.json(&format!("compare duel.yaml --runs 3 {other}"))["interval"],
            json!([0.0, 0.0])
        );
    }
    // Three fights that end alike do not show that none would differ.
    let close = desk.json("compare duel.yaml --runs 3 --with-set ogre.morale=71");
    assert!(close["victoryDifference"] == 0.0 && number(&close["interval"][1]) > 50.0, "{close}");
    assert_eq!(close["changes"], json!(["ogre.morale 70 → 71"]));
}

#[test]
fn a_sweep_goes_both_ways_and_marks_a_cliff() {
    let desk = Desk::new();
    // Will does nothing to the hero's aim until it is 4.
    desk.write("p.yaml", format!("formulas:\n  hitChance: if(attacker.will > 3, 95, 50)\n{DUEL}"));
    let worth = desk.json("sweep p.yaml --runs 1000");
    let [up, down] = ["rows", "rowsDown"]
        .map(|rows| items(&worth[rows]).iter().find(|row| row["path"] == "hero.will").unwrap());
    assert!(up["cliff"] == true && down["cliff"] == false && down["value"] == 2, "{up} {down}");
    desk.run("sweep p.yaml --runs 1000", 0).says("cliff at +1");
    for range in ["0..7", "3..7", "1..4"] {
        let curve = desk.json(&format!("sweep p.yaml --runs 1000 --vary hero.will={range}"));
        let cliffs = items(&curve["rows"]).iter().filter(|row| row["cliff"] == true);
        assert_eq!(
            cliffs.map(|row| number(&row["hero.will"])).collect::<Vec<_>>(),
            [4.0],
            "{range}"
        );
    }
}

#[test]
fn schema_replaces_only_a_json_file() {
    let desk = Desk::new();
    desk.write("s.json", "old").out("schema --output s.json");
    assert_eq!(desk.read("s.json"), desk.out("schema"));
    desk.run("schema --output duel.yaml", 1).says("left as it is");
    assert_eq!(desk.read("duel.yaml"), DUEL);
}

#[test]
fn a_stop_in_the_middle_of_a_fight_leaves_the_figures_of_the_first_seeds() {
    use shieldwall::internal::Batch;
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
    let plain =
        shieldwall::Pack::from_yaml(BENCHMARK, "benchmark.yaml").unwrap().encounter(None).unwrap();
    let stopped_after = |chances: u64| {
        let (batch, mut encounter) = (Batch { threads: 3, ..Batch::of(2_000) }, plain.clone());
        let (control, asked) = (batch.control.clone(), AtomicU64::new(0));
        encounter.override_formula(shieldwall::FormulaKind::HitChance, move |_, _, _| {
            if asked.fetch_add(1, Relaxed) == chances {
                control.cancel();
            }
            60.0
        });
        (batch, std::sync::Arc::new(encounter))
    };
    let (batch, encounter) = stopped_after(10_001);
    let partial = batch.simulate(&encounter).unwrap();
    let (batch, encounter) = stopped_after(u64::MAX);
    assert!(partial.runs < 2_000);
    assert_eq!(batch.with_runs(partial.runs).simulate(&encounter).unwrap(), partial);
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_there_is_so_far() {
    use std::io::Read;
    let desk = Desk::new();
    for line in BATCHES {
        let mut child = desk.command(&format!("{line} --runs 1000000000 --json")).spawn().unwrap();
        // The pack's warning shows that the command has started.
        child.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        let interrupt = format!("kill -INT {}", child.id());
        assert!(
            std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap().success()
        );
        let output = child.wait_with_output().unwrap();
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert!(output.status.code() == Some(130) && report["partial"] == true, "{line}");
        if let Some(outcomes) = report["outcomes"].as_object() {
            assert_eq!(outcomes.values().map(number).sum::<f64>(), number(&report["runs"]));
        }
    }
}
