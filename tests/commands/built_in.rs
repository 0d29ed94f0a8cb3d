//! The built-in packs and the golden replays.

use super::{Desk, items, number};
use shieldwall::internal::BUILT_IN;
use std::fs;

fn names() -> String {
    BUILT_IN.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_file_in_packs_is_built_in_and_checks_clean() {
    assert_eq!(fs::read_dir("packs").unwrap().count(), BUILT_IN.len());
    assert_eq!(Desk::new().run(&format!("check {}", names()), 0).err, "");
}

#[test]
fn the_packs_meet_their_ranges_which_pin_every_mechanic() {
    let report = Desk::new().json(&format!("test {} --runs 1000", names()));
    let often = items(&report["results"]).iter().filter(|result| number(&result["low"]) >= 25.0);
    let pinned: Vec<_> = often.map(|result| result["key"].as_str().unwrap()).collect();
    for mechanic in
        ["screening:party", "screening:dead", "heroic", "ambush", "flight", "rout", "collapse"]
    {
        assert!(pinned.iter().any(|key| key.starts_with(mechanic)), "{mechanic}");
    }
}

#[test]
fn choices_matter_in_every_encounter() {
    let desk = Desk::new();
    for (name, _) in BUILT_IN {
        for encounter in shieldwall::Pack::open(name).unwrap().encounters() {
            let id = &encounter.id;
            let played = |player, runs| {
                let report = desk.json(&format!("sim {name} {id} --player {player} --runs {runs}"));
                (number(&report["rates"]["victory"]["percent"]), number(&report["hpLost"]["mean"]))
            };
            let (reckless, skilled) = (played("reckless", 600), played("skilled", 600));
            // A rested party wins one stage of a campaign anyhow, so skill shows in what it costs.
            let is_cheaper = skilled.0 >= 95.0 && skilled.1 + 5.0 < reckless.1;
            assert!(
                is_cheaper
                    || skilled.0 > reckless.0 + 5.0
                    || played("expert", 60).0 > reckless.0 + 5.0,
                "{name} {id}: {skilled:?} against {reckless:?}"
            );
        }
    }
}

#[test]
fn the_review_finds_no_flaw_in_the_campaigns() {
    for campaign in ["undead drowned-bell", "pirates kings-silver"] {
        let review = Desk::new().json(&format!("review {campaign} --runs 200"));
        let findings = items(&review["encounters"][0]["findings"]);
        assert!(findings.is_empty(), "{campaign}: {findings:#?}");
    }
}

#[test]
fn the_first_lesson_outlasts_its_first_tick_however_it_is_played() {
    let desk = Desk::new();
    for player in ["ai", "random"] {
        let report = desk.json(&format!("sim tutorial first-blood --player {player} --runs 3000"));
        let lengths = report["ticks"]["histogram"].as_object().unwrap();
        assert!(!lengths.contains_key("1"), "{player}");
    }
}

#[test]
fn the_golden_replays_still_play_the_same() {
    let (desk, mut count) = (Desk::new(), 0);
    for file in fs::read_dir("tests/replays").unwrap() {
        desk.write("golden.jsonl", fs::read(file.unwrap().path()).unwrap());
        assert!(desk.out("replay golden.jsonl --verify").starts_with("verified"));
        count += 1;
    }
    assert!(count >= 4);
}
