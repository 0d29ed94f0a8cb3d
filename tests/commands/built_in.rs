//! The built-in packs and the golden replays.

use super::{Desk, items, number};
use shieldwall::pack::BUILT_IN;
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
            let victory = |player, runs| {
                let report = desk
                    .json(&format!("sim {name} {} --player {player} --runs {runs}", encounter.id));
                number(&report["rates"]["victory"]["percent"])
            };
            let (expert, reckless) = (victory("expert", 60), victory("reckless", 600));
            assert!(
                expert > reckless + 5.0,
                "{name} {}: {expert} against {reckless}",
                encounter.id
            );
        }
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
