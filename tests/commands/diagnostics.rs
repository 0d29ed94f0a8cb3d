//! Each slip in a pack is reported once, where it is, with its remedy.

use crate::{DUEL, Desk, clean_example, edited, items};

/// Text of the example pack, what is typed instead with `‸` where the report should point, and
/// words that the report should hold.
pub type Slip = (&'static str, &'static str, &'static str);

const UNKNOWN_NAMES: &[Slip] = &[
    ("maxHp: 26", "‸maxhp: 26", "did you mean `maxHp`?"),
    ("maxHp: 26", "‸hp: 26", "did you mean `maxHp`?"),
    ("maxHp: 26", "‸states: [guarded]", "under an encounter's `combatants`"),
    ("maxHp: 26", "‸role: brute", "`tags: [role:…]`"),
    ("entities:", "‸entitys:", "did you mean `entities`?"),
    ("entities:", "‸defaults: &base {}\nentities:", "starts with `x-`"),
    ("statMapping:", "‸statMaping:", "did you mean `statMapping`?"),
    ("id: mara", "‸idd: mara", "did you mean `id`?"),
    ("id: wharf", "‸di: wharf", "did you mean `id`?"),
    ("cunning: 6", "‸cuning: 6", "did you mean `cunning`?"),
    ("brawn: 6", "‸vigor: 6", "did you mean `brawn`?"),
    ("entity: mara", "entity: ‸marra", "did you mean `mara`?"),
    ("extends: deckhand", "extends: ‸dekhand", "did you mean `deckhand`?"),
    ("zone: wharf", "zone: ‸warf", "did you mean `wharf`?"),
    ("neighbors: [deck]", "neighbors: [‸dek]", "did you mean `deck`?"),
    ("[guarded]", "[‸gaurded]", "did you mean `guarded`?"),
    ("[guarded]", "[‸backline]", "choose from `engaged`"),
    ("defeat-enemy", "‸defeat_enemy", "did you mean `defeat-enemy`?"),
    ("resource: swagger", "resource: ‸swager", "did you mean `swagger`?"),
    ("attack: 5", "‸atack: 5", "did you mean `attack`?"),
    ("{name} pitches", "Über ‸{nmae} pitches", "did you mean `{name}`?"),
    ("  damage:", "  ‸damge:", "did you mean `damage`?"),
    ("victory:", "‸victroy:", "did you mean `victory`?"),
    ("victory:", "‸flight:dekhand:", "did you mean `deckhand`?"),
];

const WRONG_VALUES: &[Slip] = &[
    ("maxHp: 26", "maxHp: 26\n    ‸maxHp: 3", "duplicate key `maxHp`"),
    ("\nencounters:", "  - id: ‸mara\nencounters:", "duplicate entity id `mara`"),
    ("    combatants:", "      - id: ‸deck\n    combatants:", "duplicate zone id `deck`"),
    ("maxHp: 26", "maxHp: ‸0", "from 1 to 1000000"),
    ("maxHp: 26", "maxHp: ‸26.5", "not a whole number"),
    ("maxHp: 26", "‸maxHp:", "has no value"),
    ("maxHp: 30", "maxHp: ‸lots", "not a whole number"),
    ("swagger: 2", "swagger: ‸some", "not a whole number"),
    ("swagger: 2", "swagger: ‸7", "its cap is 6"),
    ("morale: 55", "morale: ‸101", "from 0 to 100"),
    ("hp: 22", "hp: ‸31", "`maxHp` is 30"),
    ("hold: true", "hold: ‸maybe", "`true` or `false`"),
    ("victory: [10, 60]", "‸victory: [60, 10]", "`[low, high]`"),
    ("id: deckhand", "‸id: [deckhand]", "single value"),
    ("tags: [player]", "tags: ‸player", "write `[player]`"),
    ("role:minion", "‸role: minion", "`role:minion`"),
    ("{ entity: mara, zone: wharf }", "{ ‸entity: mara }", "needs `zone`"),
    ("zone: wharf }", "‸zone:wharf }", "write `zone: wharf`"),
    ("brawn: 6", "‸brawn:6", "write `brawn: 6`"),
    ("entity: mara,", "entity: ‸mara, count: 2,", "two players"),
    (
        "\nencounters:",
        "  - { id: a, extends: b }\n  - { id: b, extends: ‸a }\nencounters:",
        "a → b → a",
    ),
];

const BAD_YAML: &[Slip] = &[
    ("    maxHp: 26", "‸\tmaxHp: 26", "indent with spaces"),
    ("    maxHp: 26", "   ‸maxHp: 26", "indentation"),
    ("maxHp: 26", "‸maxHp:26", "a colon and a space"),
    ("[player]", "‸[player", "not closed"),
    ("Mara Voss", "Mara‸: the bold", "in quotes"),
    ("Mara Voss", "‸*mara", "unknown anchor"),
    ("Mara Voss", "‸@mara", "in quotes"),
    ("Mara Voss", "Mara‸\u{1b}", "control character"),
    ("\"{name} pitches over the rail\"", "{name} ‸pitches", "needs quotes"),
    ("encounters:", "‸---\nencounters:", "second YAML document"),
    ("ticks: [4, 20]", "ticks: ‸\"4", "never closed"),
];

const BAD_FORMULAS: &[Slip] = &[
    ("ally.cunning * 2", "ally.cunning *‸", "expected a number or a name"),
    ("ally.cunning * 2", "(ally.cunning * 2‸", "expected `)`"),
    ("ally.cunning", "‸aly.cunning", "did you mean `ally`?"),
    ("ally.cunning", "‸attacker.cunning", "choose from `ally`, `target`"),
    ("ally.cunning", "ally.‸cuning", "did you mean `cunning`?"),
    ("ally.cunning", "‸cunning", "say whose value it is"),
    ("ally.cunning", "ally.‸sea-legs", "`[\"sea-legs\"]`"),
    ("ally.cunning", "‸flor(1)", "did you mean `floor`?"),
    ("ally.cunning", "‸clamp(1, 2)", "`clamp(x, low, high)`"),
    ("ally.cunning", "tick ‸= 1", "compare with `==`"),
    ("ally.cunning", "1 < tick ‸< 3", "with `and`"),
    ("ally.cunning", "5 ‸– tick", "retype it"),
    ("ally.cunning * 2", r#""ally[\"‸sea-leg\"]""#, "did you mean `sea-legs`?"),
    ("ally.cunning * 2", ">\n      1 +\n      ally.‸cuning", "did you mean `cunning`?"),
];

/// Each has a value, but not the one that was meant.
const MISREAD: &[Slip] = &[
    ("  damage:", "  hitChance: ‸75% - target.cunning\n  damage:", "write `75`"),
    ("  damage:", "  hitChance: ‸75 % + target.cunning\n  damage:", "write `75`"),
    ("  damage:", "  hitChance: ‸75%\n  damage:", "write `75`"),
    ("  damage:", "  hitChance: ‸0.75\n  damage:", "chances are in percent"),
    ("  damage:", "  hitChance: ‸3/4\n  damage:", "chances are in percent"),
    ("  damage:", "  hitChance: ‸0.5 + attacker.cunning * 0.05\n  damage:", "in percent"),
    ("  damage:", "  disengageChance: ‸if(actor.hp < 5, .9, .6)\n  damage:", "in percent"),
    ("  damage:", "  repositionChance: ‸actor.hpRatio\n  damage:", "in percent"),
    ("  damage:", "  ‸hitChance: { a: 0.6, b: attacker.brawn / 50 }\n  damage:", "in percent"),
    ("ally.cunning * 2", "‸10% ally.hp", "`x * 10 / 100`"),
    ("ally.cunning * 2", "(50 + ally.hp)‸% - 5", "remainder"),
    ("ally.cunning * 2", "min(ally.cunning * 2, ‸1,000)", "write `1000`"),
    ("ally.cunning * 2", "min(ally.hp,‸1,500)", "write `1500`"),
    ("ally.cunning * 2", "max(1, ally.hp * ‸1,5)", "write `1.5`"),
    ("ally.cunning * 2", "clamp(ally.hp, ‸1,000)", "write `1000`"),
    ("ally.cunning * 2", "‸1,000", "write `1000`"),
    ("ally.cunning * 2", "ally.hp / ‸1.000", "write `1000`"),
    ("ally.cunning * 2", "min(ally.hp, ‸1.500)", "write `1500`"),
    ("ally.cunning * 2", "‸2-4", "not a range"),
    ("ally.cunning * 2", "‸2 - 4", "not a range"),
    ("ally.cunning * 2", "ally.cunning + ‸1-3", "not a range"),
    ("maxHp: 26", "maxHp: ‸1.000", "write `1000`"),
    ("maxHp: 26", "maxHp: ‸1.500", "write `1500`"),
    ("maxHp: 26", "maxHp: ‸1,000", "write `1000`"),
    ("hp: 22", "hp: ‸1,000", "write `1000`"),
    ("swagger: 6", "swagger: ‸1,000,000", "write `1000000`"),
    ("successBonus: 15", "successBonus: ‸15%", "write `15`"),
    ("successBonus: 15", "successBonus: ‸0.15", "such as `15`"),
    ("[4, 20]", "[1, ‸1.000]", "write `1000`"),
    ("side: pirates", "side: ‸“pirates”", "write `pirates`"),
    ("entity: bosun,", "entity: bosun, side: ‸‘party’,", "write `party`"),
    ("id: bosun", "id: bosun\n    side: ‸party,", "write `party`"),
];

const NEW_KEYS: &[Slip] = &[
    ("modules:", "rules: { morale: { ‸defeatCop: 30 } }\nmodules:", "did you mean `defeatCap`?"),
    ("modules:", "rules: { ‸hit.bsae: 30 }\nmodules:", "did you mean `hit.base`?"),
    ("modules:", "rules: { hit: { base: ‸100000 } }\nmodules:", "out of range"),
    ("modules:", "rules: { hit: ‸60 }\nmodules:", "must hold keys"),
    ("modules:", "rules: { hit: { base: 1 }, ‸hit.base: 2 }\nmodules:", "duplicate rule"),
    ("modules:", "rules: { hit: { min: ‸60, max: 40 } }\nmodules:", "above `rules.hit.max`"),
    ("modules:", "rules: { hit.max: ‸1 }\nmodules:", "above `rules.hit.max`"),
    ("modules:", "params: { venom: ‸1.5 }\nmodules:", "not a whole number"),
    ("modules:", "extraStats: { ‸brawn: 1 }\nmodules:", "is taken"),
    ("modules:", "player: { controls: ‸all }\nmodules:", "`player`, `party`"),
    ("maxHp: 26", "policy: ‸expret", "did you mean `expert`?"),
    ("ally.cunning", "params.‸venom", "unknown param"),
    ("ally.cunning", "‸2d6", "dice cannot be rolled in interceptChance"),
    ("ally.cunning", "‸stacks", "only in a status"),
    ("resource: swagger", "resource: ‸hp", "write `morale`, or a resource of your own"),
    ("resource: swagger", "resource: ‸brawn", "not a resource"),
];

const WARNINGS: &[Slip] = &[
    ("maxHp: 30", "maxHp: 30\n    resources: { ‸swager: 1 }", "did you mean `swagger`?"),
    ("maxHp: 30", "maxHp: 30\n    resources: { rage: 1, ‸rags: 1 }", "did you mean `rage`?"),
    ("entity: bosun,", "‸entity: bosun, side: allies,", "give it `side: party`"),
    ("base: 15", "base: 15\n    luck: ‸0.15", "always comes to 0"),
    ("victory: [10, 60]", "‸victory: [0.1, 0.6]", "did you mean `[10, 60]`?"),
    ("role:bodyguard]", "‸role:bodygaurd]", "did you mean `role:bodyguard`?"),
    ("chokepoint", "‸chokepiont", "did you mean `chokepoint`?"),
    ("role:minion", "‸minion", "did you mean `role:minion`?"),
    ("[player]", "[‸“player”]", "did you mean `player`?"),
    ("[pirate, role:minion]", "[‸pirate role:minion]", "put a comma"),
    ("bodyguard, role:bodyguard]", "‸role:bodyguard]", "without `bodyguard`"),
    ("role:minion", "role:minion, ‸role:brute", "two role tags"),
    ("pirate: 25", "‸pirat: 25", "did you mean `pirate`?"),
    ("tag: pirate", "tag: ‸captain", "no entity has the tag `captain`"),
    ("entity: gunner,", "‸entity: gunner, side: pirate,", "almost the side `pirates`"),
    ("\"role:bodyguard\"", "\"‸gaurded\"", "did you mean `guarded`?"),
];

#[track_caller]
pub fn assert_one_report(marked: &str, severity: &str, words: &str) {
    let before = marked.split_once('‸').unwrap().0;
    let line = before.split('\n').count();
    let column = before.rsplit('\n').next().unwrap().chars().count() + 1;
    let pack = marked.replace('‸', "");
    let printed =
        Desk::new().write("p.yaml", &pack).run("check p.yaml", (severity == "error").into());
    printed.says(&format!("--> p.yaml:{line}:{column}\n")).says(words).says("= help: ");
    let source_line = pack.split('\n').nth(line - 1).unwrap();
    printed.says(source_line.trim().split('\u{1b}').next().unwrap());
    let is_title = |line: &&str| line.starts_with("error") || line.starts_with("warning");
    let titles: Vec<_> = printed.err.lines().filter(is_title).collect();
    assert!(matches!(titles[..], [only] if only.starts_with(severity)), "{}", printed.err);
}

fn assert_each(slips: &[Slip], severity: &str) {
    for (old, new, words) in slips {
        assert_one_report(&edited(&clean_example(), old, new), severity, words);
    }
}

#[test]
fn unknown_names() {
    assert_each(UNKNOWN_NAMES, "error");
}

#[test]
fn wrong_values() {
    assert_each(WRONG_VALUES, "error");
}

#[test]
fn text_that_is_not_yaml() {
    assert_each(BAD_YAML, "error");
}

#[test]
fn formulas() {
    assert_each(BAD_FORMULAS, "error");
}

#[test]
fn numbers_and_sides_that_were_meant_otherwise() {
    assert_each(MISREAD, "error");
}

#[test]
fn rules_params_players_and_resources() {
    assert_each(NEW_KEYS, "error");
}

#[test]
fn arithmetic_that_only_looks_like_a_slip_is_taken() {
    let desk = Desk::new();
    for formula in [
        "50 + tick % 2 + tick%3 + 100 % ally.brawn + 17%5",
        "clamp(ally.hp,5,100) + max(1,100) + min(4,2,3) + if(tick,100,200)",
        "10-4 + ally.hp*2-4 + 1-2*ally.hp + (2 - 4) * 3",
        "ally.hp * 1.125 + 0.125 * ally.hp + 12.50",
        "ally.hpRatio * 100",
        "0",
    ] {
        let pack = edited(&clean_example(), "ally.cunning * 2", formula);
        assert_eq!(desk.write("p.yaml", pack).run("check p.yaml", 0).err, "", "{formula}");
    }
}

#[test]
fn a_resource_named_hp_gets_one_error() {
    let pack = edited(&clean_example(), "resource: swagger", "resource: hp");
    assert_one_report(
        &edited(&pack, "swagger: 2 }", "swagger: 2, ‸hp: 0 }"),
        "error",
        "cannot change HP",
    );
}

#[test]
fn a_value_split_at_its_comma_is_one_error() {
    let pack = format!("formulas: {{ damage: ‸max(1, attacker.vigor, 3) }}\n{}", crate::DUEL);
    assert_one_report(&pack, "error", "`'max(1, attacker.vigor, 3)'`");
}

/// What a file is now refused for was once played, and its replay holds the pack as it was.
#[test]
fn a_replay_keeps_the_reading_that_it_was_played_with() {
    let desk = Desk::new();
    let formulas = "formulas:\n  hitChance: 75 % (0 - target.instinct)\n  damage: 2 - 4 + 0\n  \
        disengageChance: 0\n  repositionChance: has(actor, 'nobody') * 50\n";
    let pack = format!("{formulas}{}", edited(crate::DUEL, "id: ogre", "id: ogre, side: beasts"));
    let log = desk.write("p.yaml", pack).out("run p.yaml --seed 1 --format jsonl");
    let slips = [
        ("75 % (0 - target.instinct)", "75% - target.instinct"),
        ("2 - 4 + 0", "2-4"),
        (r#""disengageChance":"0""#, r#""disengageChance":"0.75""#),
        ("beasts", "“beasts”"),
        ("nobody", "ogre"),
    ];
    assert!(slips.iter().all(|(old, _)| log.contains(old)));
    let log = slips.iter().fold(log, |log, (old, new)| log.replace(old, new));
    desk.write("r.jsonl", log).run("replay r.jsonl --verify", 0);
}

#[test]
fn warnings() {
    assert_each(WARNINGS, "warning");
}

#[test]
fn faults_of_a_whole_file_or_encounter() {
    let one_side = edited(&clean_example(), "side: pirates", "side: party");
    assert_one_report(&edited(&one_side, "combatants:", "‸combatants:"), "error", "only one side");
    let apart = edited(&clean_example(), ", neighbors: [deck]", "");
    assert_one_report(&edited(&apart, "zone: deck", "zone: ‸deck"), "warning", "can never meet");
    assert_one_report("‸", "error", "the file is empty");
    assert_one_report("‸# to do\n", "error", "the file is empty");
    assert_one_report("‸name: Nobody\n", "error", "needs `entities`");
    Desk::new()
        .write("p.yaml", b"name: Caf\xe9\n")
        .run("check p.yaml", 1)
        .says("p.yaml:1:10")
        .says("UTF-8");
}

#[test]
fn all_errors_come_in_one_pass_and_in_the_order_of_the_file() {
    let slips = [
        ("attack: 5", "atack: 5"),
        ("defeat-enemy", "defeat"),
        ("ally.cunning", "ally.luck"),
        ("maxHp: 26", "maxHp: -1"),
        ("brawn: 6", "instict: 7"),
        ("role:minion", "role: minion"),
        ("entity: mara", "entity: nobody"),
        ("bosun, zone: wharf", "bosun, zone: nowhere"),
    ];
    let pack = slips.iter().fold(clean_example(), |pack, (old, new)| edited(&pack, old, new));
    let report = Desk::new().write("p.yaml", &pack).run("check p.yaml --json", 1).json();
    let found: Vec<_> =
        items(&report["packs"][0]["diagnostics"]).iter().map(|one| one["line"].clone()).collect();
    let line_of = |new| pack[..pack.find(new).unwrap()].split('\n').count();
    assert_eq!(found, slips.map(|(_, new)| line_of(new)));
}

#[test]
fn every_command_reports_as_check_does() {
    let desk = Desk::new();
    let expected = desk
        .write("p.yaml", edited(&clean_example(), "cunning: 6", "cuning: 6"))
        .run("check p.yaml", 1)
        .err;
    desk.write("r.jsonl", desk.out("run example.yaml --format jsonl"));
    for line in [
        "play p.yaml",
        "run p.yaml",
        "explain p.yaml --formula flee --actor mara",
        "replay r.jsonl --with p.yaml",
        "sim p.yaml",
        "find p.yaml --outcome victory",
        "compare duel.yaml --with p.yaml",
        "sweep p.yaml",
        "tune p.yaml --vary mara.maxHp=1..9 --victory 50",
        "test p.yaml",
    ] {
        let printed = desk.run(line, 1);
        assert_eq!((printed.err.trim_end(), &*printed.out), (expected.trim_end(), ""), "{line}");
    }
}

#[test]
fn a_fault_far_along_a_line_keeps_its_column() {
    let entities: String = (0..500).map(|number| format!("{{id: e{number}}}, ")).collect();
    let before = format!("entities: [{entities}{{id: last, ");
    let printed = Desk::new().write("p.yaml", format!("{before}nmae: x}}]")).run("check p.yaml", 1);
    printed.says(&format!("p.yaml:1:{}\n", before.len() + 1)).says("nmae: x");
    assert!(printed.err.len() < 1_000);
}

#[test]
fn engaged_with_no_enemy_in_the_zone_is_warned_of() {
    let desk = Desk::new();
    let together = edited(DUEL, "ogre, zone: pit", "ogre, states: [engaged], zone: pit");
    let apart = edited(&together, "[engaged], zone: pit", "[engaged], zone: den");
    let apart = edited(&apart, "{ id: pit }", "{ id: pit }, { id: den, neighbors: [pit] }");
    desk.write("p.yaml", &apart)
        .run("check p.yaml", 0)
        .says("no enemy starts in `den`")
        .says("p.yaml:7");
    let narrow = edited(&apart, "id: den,", "id: den, tags: [chokepoint],");
    for pack in [together, narrow, format!("{apart}modules: {{ engagement: false }}")] {
        assert_eq!(desk.write("p.yaml", pack).run("check p.yaml", 0).err, "");
    }
}

#[test]
fn a_markdown_fence_that_was_pasted_with_a_pack_is_named() {
    let desk = Desk::new();
    for (pack, line) in
        [(format!("```yaml\n{DUEL}```\n"), "p.yaml:1:1"), (format!("{DUEL}```\n"), "p.yaml:8:1")]
    {
        desk.write("p.yaml", pack).run("check p.yaml", 1).says("is Markdown").says(line);
    }
}

#[test]
fn each_repeat_of_an_id_points_at_the_first() {
    for (list, record) in [
        ("parties", "{ id: x, members: [ogre] }"),
        ("campaigns", "{ id: x, stages: [{ fight: duel }] }"),
        ("statuses", "{ id: x }"),
    ] {
        let pack = format!("{list}:\n{}{DUEL}", format!("  - {record}\n").repeat(3));
        let printed = Desk::new().write("p.yaml", pack).run("check p.yaml", 1);
        assert_eq!(printed.err.matches("the first is at p.yaml:2;").count(), 2, "{}", printed.err);
    }
}
