//! At a limit a pack plays; past it comes a clear refusal.

use crate::{DUEL, Desk, edited};

fn repeated(times: usize, item: impl Fn(usize) -> String) -> String {
    (0..times).map(item).collect()
}

fn with_damage(expression: &str) -> String {
    format!("formulas:\n  damage: {expression}\n{DUEL}")
}

fn with_ogre(keys: &str) -> String {
    edited(DUEL, "id: ogre", &format!("id: ogre, {keys}"))
}

#[test]
fn each_limit_is_exact() {
    type Limit = (usize, fn(usize) -> String, &'static str);
    let limits: [Limit; 12] = [
        (4 << 20, |bytes| format!("{DUEL}{}", "#".repeat(bytes - DUEL.len())), "4 MiB"),
        (
            256,
            |all| edited(DUEL, "entity: ogre", &format!("entity: ogre, count: {}", all - 1)),
            "256",
        ),
        (
            256,
            |zones| {
                edited(
                    DUEL,
                    "zones: [",
                    &format!(
                        "zones: [{}",
                        repeated(zones - 1, |zone| format!("{{id: z{zone}}}, "))
                    ),
                )
            },
            "256",
        ),
        (
            1_000,
            |stat| with_ogre(&format!("stats: {{ vigor: {stat}, instinct: 1000, will: 1000 }}")),
            "0 to 1000",
        ),
        (1_000_000, |hp| with_ogre(&format!("maxHp: {hp}")), "1 to 1000000"),
        (
            1_000_000,
            |cap| {
                format!(
                    "resourceProfile: {{ caps: {{ mana: {cap} }} }}\n{}",
                    with_ogre("resources: { mana: 1000000 }")
                )
            },
            "0 to 1000000",
        ),
        (10_000, |ticks| format!("{DUEL}    tickLimit: {ticks}"), "1 to 10000"),
        (
            2_000,
            |letters| with_damage(&format!("{}{}", "1+".repeat(999), "1".repeat(letters - 1_998))),
            "2,000 characters",
        ),
        (
            64,
            |depth| with_damage(&format!("{}1{}", "(".repeat(depth), ")".repeat(depth))),
            "64 levels",
        ),
        (256, |terms| with_damage(&repeated(terms, |term| format!("\n    t{term}: 1"))), "256"),
        (
            256,
            |tags| with_ogre(&format!("tags: [{}]", repeated(tags, |tag| format!("t{tag},")))),
            "256",
        ),
        (2_000, |letters| with_ogre(&format!("name: {}", "é".repeat(letters))), "2,000 characters"),
    ];
    let desk = Desk::new();
    for (limit, pack, words) in limits {
        let log = desk.write("p.yaml", pack(limit)).out("run p.yaml --seed 1 --format jsonl");
        desk.write("r.jsonl", log).run("replay r.jsonl --verify", 0);
        desk.write("p.yaml", pack(limit + 1)).run("check p.yaml", 1).says(words);
    }
}

#[test]
fn what_would_take_all_memory_or_time_is_refused() {
    let doubling =
        repeated(40, |level| format!("x-{}: &a{} [*a{level}, *a{level}]\n", level + 1, level + 1));
    let wide = format!("x-a: &a [{}]\nx-b: [{}]\n", "1,".repeat(1_000), "*a,".repeat(1_000));
    let brackets = "[".repeat(100_000);
    let packs = [
        (format!("x-0: &a0 [1]\n{doubling}{DUEL}"), "1,000,000 nodes"),
        (format!("{wide}{DUEL}"), "1,000,000 nodes"),
        (format!("x-a: &a [*a]\n{DUEL}"), "nested too deeply"),
        (format!("name: {brackets}"), "nested more than"),
        (format!("name: [a \"b, {brackets}"), "nested more than"),
        (format!("\"a #\": {brackets}"), "nested more than"),
        (edited(DUEL, "entity: ogre", "entity: ogre, count: 4000000000"), "1 to 256"),
        (with_damage(&format!("{}1", "-".repeat(1_999))), "64 levels"),
        (with_damage(&format!("{}1", "not ".repeat(400))), "64 levels"),
        (with_damage(&format!("{{ description: {}1 }}", "1+".repeat(500_000))), "2,000 characters"),
        (format!("x-a: [[{}]]\n{DUEL}", "1,".repeat(1_900_000)), "1,000,000 nodes"),
        (format!("x-a:\n{}x\n{DUEL}", "- ".repeat(10_000)), "nested more than"),
        (with_damage(&"(".repeat(100_000)), "2,000 characters"),
    ];
    let desk = Desk::new();
    for (pack, words) in packs {
        let printed = desk.write("p.yaml", pack).run("check p.yaml", 1);
        assert!(printed.says(words).err.len() < 1_000);
    }
}

#[test]
fn seeds_stay_below_ten_to_the_fifteenth() {
    let desk = Desk::new();
    assert_eq!(desk.events("duel.yaml --seed 999999999999999")[0]["seed"], 999_999_999_999_999_u64);
    desk.run("run duel.yaml --seed 1000000000000000", 2);
    desk.run("sim duel.yaml --seed 999999999999999 --runs 1", 0);
    desk.run("sim duel.yaml --seed 999999999999999 --runs 2", 1).says("10^15");
}

#[test]
fn a_small_file_cannot_stand_for_more_records_than_memory_holds() {
    let desk = Desk::new();
    let effects = |abilities: usize| {
        let ability = |id| format!("- {{ id: a{id}, target: self, effects: *e }}\n");
        format!(
            "x-e: &e [{}]\nabilities:\n{}{DUEL}",
            "{ heal: 1 },".repeat(250),
            repeated(abilities, ability)
        )
    };
    desk.write("p.yaml", effects(400)).run("check p.yaml", 0);
    desk.write("p.yaml", effects(401))
        .run("check p.yaml", 1)
        .says("too many effects")
        .says("p.yaml: 1 error");
    desk.write("s.csv", format!("id\n{}", "e\n".repeat(333_334))).write("p.yaml", "include: s.csv");
    desk.run("check p.yaml", 1).says("1,000,000 nodes").says("s.csv:1");
}
