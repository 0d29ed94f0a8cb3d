//! `explain`, formula overrides and `--set`.

use crate::{DUEL, Desk, items, number};

/// The value, after checking that the terms add up to it.
#[track_caller]
fn explained(desk: &Desk, arguments: &str) -> f64 {
    let sum = desk.json(&format!("explain {arguments}"));
    let total: f64 = items(&sum["terms"]).iter().map(|term| number(&term["value"])).sum();
    assert_eq!(total, number(&sum["value"]), "{arguments}");
    total
}

#[test]
fn the_three_archetypes_need_no_encounter() {
    let desk = Desk::new();
    desk.write("p.yaml", include_str!("../packs/archetypes.yaml"));
    for (ally, chance) in [("iron-shield", 54.0), ("sage", 23.0), ("old-knight", 45.0)] {
        let arguments = format!("p.yaml --formula intercept --actor {ally}");
        assert_eq!(explained(&desk, &arguments), chance);
        desk.run(&format!("explain {arguments}"), 0).says(&format!("{chance}%"));
    }
}

#[test]
fn each_kind_follows_its_rule() {
    let desk = Desk::new();
    // Both have vigor 5, instinct 5 and will 3, and both are ISOLATED.
    for (kind, value) in [
        ("hit --target ogre", 50 + 5 * 5 - 3 * 5),
        ("hit --target ogre --set hero.instinct=20", 95),
        ("damage --target ogre", 5 + 2),
        ("disengage", 40 + 5 * 5 + 2 * 3 - 10),
        ("reposition", 45 + 5 * 5),
        ("counter", 25 + 2 * 5 + 2 * 3),
        ("breakthrough --target ogre --set hero.vigor=8", 5 * (8 - 3 - 2)),
        ("stabilize", 70),
        ("flee", 15),
    ] {
        let found = explained(&desk, &format!("duel.yaml --actor hero --formula {kind}"));
        assert_eq!(found, f64::from(value), "{kind}");
    }
    assert!(explained(&desk, "duel.yaml --actor hero --formula ai") > 0.0);
}

#[test]
fn an_override_shows_its_named_terms() {
    let sum = Desk::new().json("explain example.yaml --formula intercept --actor bosun");
    let terms: Vec<_> = items(&sum["terms"])
        .iter()
        .map(|term| format!("{} {}", term["name"], term["value"]))
        .collect();
    assert_eq!(
        terms[..4],
        [r#""base" 15"#, r#""reaction" 10"#, r#""loyalty" 20"#, r#""wounds" -6"#]
    );
    assert_eq!(sum["value"], 39 + 15);
}

#[test]
fn an_ally_who_is_not_eligible_has_the_formula_and_the_reason() {
    let sum = Desk::new()
        .json("explain example.yaml --formula intercept --actor gunner --target deckhand-1");
    assert!(
        sum["eligible"] == false && sum["reason"].is_string() && sum["value"] == 15 + 14,
        "{sum}"
    );
}

#[test]
fn expressions() {
    let desk = Desk::new();
    for (expression, value) in [
        ("2 + 3 * 4 - 1", 13),
        ("20 - 5 - 3", 12),
        ("7 / 2", 3),
        ("-2 * -3", 6),
        ("floor(98 / 49) + ceil(1.2) + round(2.5)", 7),
        ("max(0, min(100, 140))", 100),
        ("clamp(3, 5, 9) + clamp(30, 5, 9)", 14),
        ("if(1 < 2 and not 2 < 1, 4, 9)", 4),
        ("if(1 == 2 or 3 != 3, 4, 9)", 9),
        ("if(target.allies > 0, 9 / target.allies, 8)", 8),
        ("attacker[\"vigor\"] + target.hp + target.maxHp * target.hpRatio", 45),
        ("attacker.morale + attacker.enemies + tick", 72),
        (
            "has(attacker, \"PLAYER\") * 10 + has(target, \"isolated\") + has(target, \"guarded\")",
            11,
        ),
    ] {
        desk.write("p.yaml", format!("formulas:\n  damage: {expression}\n{DUEL}"));
        let found = explained(&desk, "p.yaml --formula damage --actor hero --target ogre");
        assert_eq!(found, f64::from(value + 2), "{expression}");
    }
}

#[test]
fn a_formula_without_a_number_stops_the_command() {
    let desk = Desk::new();
    for (expression, words) in
        [("9 / target.allies", "target.allies = 0"), ("1e300 * 1e300", "not finite")]
    {
        desk.write("p.yaml", format!("formulas:\n  hitChance: {expression}\n{DUEL}"));
        for line in [
            "run p.yaml",
            "sim p.yaml",
            "sweep p.yaml",
            "explain p.yaml --formula hit --actor hero --target ogre",
        ] {
            desk.run(line, 1).says("hitChance").says(words);
        }
    }
}

#[test]
fn set_is_the_same_as_editing_the_file() {
    let desk = Desk::new();
    let pack = format!("name: Duel\n{DUEL}    expect: {{ victory: [0, 100] }}");
    let changed = pack
        .replace("id: ogre", "id: ogre, maxHp: 9, morale: 40, stats: { vigor: 3 }")
        .replace("entity: ogre", "entity: ogre, hp: 7, count: 2");
    let set = "--set ogre.maxHp=9 --set ogre.morale=40 --set ogre.vigor=3 --set ogre.hp=7 --set ogre.count=2";
    for line in [
        "check p.yaml",
        "run p.yaml --seed 2 --format markdown",
        "explain p.yaml --formula ai --actor hero",
        "sim p.yaml --runs 50",
        "find p.yaml --outcome victory",
        "compare p.yaml --runs 50 --with-set hero.vigor=9",
        "sweep p.yaml --runs 50",
        "tune p.yaml --runs 50 --vary hero.vigor=3..9 --victory 50",
        "test p.yaml --runs 50",
    ] {
        let expected = desk.write("p.yaml", &changed).out(line);
        assert_eq!(desk.write("p.yaml", &pack).out(&format!("{line} {set}")), expected, "{line}");
    }
}

#[test]
fn set_carries_the_rest_of_the_pack_along() {
    let desk = Desk::new();
    // The bosun's line starts it at 22 HP, and the gunner extends the deckhand.
    desk.run("run example.yaml --set bosun.maxHp=10", 0);
    let arguments = "example.yaml --formula damage --actor gunner --target mara";
    let raised = explained(&desk, &format!("{arguments} --set deckhand.stats.brawn=7"));
    assert_eq!(raised, explained(&desk, arguments) + 3.0);
    let pack = DUEL.replace("entity: ogre", "entity: ogre, count: 3");
    desk.write(
        "p.yaml",
        pack + "    expect: { 'flight:ogre-1': [0, 100], 'flight:ogre-3': [0, 100] }",
    );
    desk.run("test p.yaml --runs 5 --set ogre.count=2", 0)
        .says("flight:ogre-1")
        .says("1 of 1 range");
}

#[test]
fn mistaken_arguments() {
    let desk = Desk::new();
    for (line, status, words) in [
        ("run duel.yaml --set orge.vigor=1", 1, "did you mean `ogre`?"),
        ("run duel.yaml --set ogre.vigour=1", 1, "did you mean `vigor`?"),
        ("check duel.yaml --set ogre.vigor=1001", 1, "from 0 to 1000"),
        ("play duel.yaml --set ogre.hp=21", 1, "`maxHp` is 20"),
        ("run duel.yaml --set ogre.count=0 --set hero.count=0", 1, "nobody is left"),
        ("run duel.yaml --set hero.count=2", 1, "two players"),
        ("run duel.yaml --set ogre.count=256", 1, "too many combatants"),
        ("run duel.yaml --set ogre.morale+=31", 1, "makes 70 into 101"),
        ("run duel.yaml --set ogre.hp-=20", 1, "makes 20 into 0"),
        ("run duel.yaml --set ogre.vigor+=2147483647", 1, "out of range"),
        ("run duel.yaml --set rules.hit.bass=1", 1, "did you mean `rules.hit.base`?"),
        ("run duel.yaml --set hit.base=1", 1, "did you mean `rules.hit.base`?"),
        ("run duel.yaml --set rules.hit.base=100000", 1, "out of range"),
        ("run duel.yaml --set rules.hit.min=96", 1, "above `rules.hit.max`"),
        ("run duel.yaml --set params.x=1", 1, "unknown param `x`"),
        ("run duel.yaml --player ai,random", 2, "invalid value"),
        ("run duel.yaml --set ogre.vigor", 2, "ENTITY.FIELD=VALUE"),
        ("explain duel.yaml --formula hit --actor hero", 1, "--target"),
        ("explain duel.yaml --formula hit --actor hero --target hero", 1, "both `hero`"),
        ("explain duel.yaml --formula flee --actor heor", 1, "did you mean `hero`?"),
        ("explain duel.yaml --formula luck --actor hero", 2, "intercept"),
    ] {
        desk.run(line, status).says(words);
    }
}

#[test]
fn content_in_encounters_and_stages() {
    let desk = Desk::new();
    desk.write("p.yaml", include_str!("../packs/barrow.yaml"));
    let bash = "p.yaml barrow --ability shield-bash --actor knight --target skeleton";
    assert_eq!(explained(&desk, bash), f64::from(50 + 4 * 5 - 5 * 3));
    let json = desk.json(&format!("explain {bash}"));
    assert!((number(&json["results"][0]["probability"]) - 0.55 * 0.7).abs() < 1e-9, "{json}");
    for (arguments, status, words) in [
        ("", 0, "Costs 1 faith."),
        ("--status poisoned --set params.venom=3", 0, "damages the bearer by 3 ×"),
        ("barrow --stage 4", 0, "Revives each member with 1 HP."),
        ("bridge", 0, "2 × Hobgoblin arrive in far-bank at tick 3."),
        ("crypt --ability execute --actor rogue --target necromancer", 0, "Not allowed"),
        ("crypt --actor cleric --formula ai", 0, "The policy skilled for Cleric"),
        ("crypt --actor cleric --formula ai --player ai", 0, "The AI for Cleric"),
        ("--ability mned", 1, "did you mean `mend`?"),
        ("barrow --stage 4 --actor knight", 1, "is a rest"),
        ("barrow --stage 9", 1, "has 5 stages"),
        ("crypt --ability mend --actor skeleton-3", 1, "has no turn"),
        ("crypt --formula hit", 2, "--actor"),
    ] {
        desk.run(format!("explain p.yaml {arguments}").trim_end(), status).says(words);
    }
}
