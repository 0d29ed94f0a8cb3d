//! Each slip in abilities, statuses, triggers and campaigns is reported once, with its remedy.

use crate::diagnostics::{Slip, assert_one_report};
use crate::{Desk, edited};
use shieldwall::Pack;

const BARROW: &str = include_str!("../packs/barrow.yaml");

const ERRORS: &[Slip] = &[
    ("damage: 2d4 }", "damage: ‸2-4 }", "not a range"),
    ("chance: 70", "chance: ‸0.7", "in percent"),
    ("chance: 70", "chance: ‸1d100", "dice cannot be rolled"),
    ("damage: 2d4 }", "damage: ‸max(1, self.will) }", "in quotes"),
    ("say: \"{self} begins to chant\"", "say: Run, ‸fools", "in quotes"),
    ("{self} begins", "‸{name} begins", "`{self}`"),
    ("if: amount >= 10", "if: ‸target.hp >= 10", "write `other`"),
    ("if: target.hpRatio < 0.3", "if: ‸! has(target, 'undead')", "`not`"),
    ("if: tick >= 6", "if: ‸amount >= 6", "only under `then`"),
    ("arrives: 3", "arrives: ‸self.hp < 3", "write a count"),
    ("arrives: 3", "arrives: ‸0", "from 1 to"),
    ("apply: stunned", "apply: ‸stuned", "did you mean `stunned`?"),
    ("apply: stunned", "apply: ‸isolated", "who stands where"),
    ("abilities: [cleave]", "abilities: [‸claeve]", "did you mean `cleave`?"),
    ("do: howl", "do: ‸hwol", "did you mean `howl`?"),
    ("summon: skeleton", "summon: ‸skelton", "did you mean `skeleton`?"),
    ("cost: { faith: 2 }", "cost: { ‸fatih: 2 }", "did you mean `faith`?"),
    ("forbids: [all]", "forbids: [‸atack]", "did you mean `attack`?"),
    ("{ damage: 2d4 }", "{ damage: 2d4, ‸heal: 1 }", "two deeds"),
    ("{ damage: 2d4 }", "{ damage: 2d4, ‸stacks: 1 }", "`apply` or `remove`"),
    ("        then: [{ heal", "      - ‸then: [{ heal", "nothing before it"),
    ("{ remove: chanting, to: self }", "{ ‸remove: chanting }", "`to: self` or `to: other`"),
    ("when: fall, effects", "when: ‸expire, effects", "only a status"),
    ("party: heroes, zone: road", "party: ‸heros, zone: road", "did you mean `heroes`?"),
    ("members: [knight,", "members: [‸knigt,", "did you mean `knight`?"),
    ("fight: cave", "fight: ‸cove", "did you mean `cave`?"),
    ("{ revive: 1 }", "{ ‸damage: 1 }", "a rest can"),
    ("id: barrow", "id: ‸road", "the first is at p.yaml:"),
];

const WARNINGS: &[Slip] = &[
    ("if: tick >= 6", "if: ‸6 > 5", "always true"),
    ("poisoned, stacks: 2", "poisoned, stacks: ‸5", "higher `maxStacks`"),
    ("self, \"feral\"", "self, \"‸ferl\"", "did you mean `feral`?"),
    ("holy: -50", "‸holly: -50", "did you mean `holy`?"),
    ("fleeThreshold: 20", "healingTaken: ‸0", "`-value`"),
    ("heal: amount / 2, to: self", "‸heal: amount / 2", "heals the enemy"),
    ("{ damage: 2d4 }", "{ ‸summon: goblin }", "for each target"),
    ("{ damage: 2d4 }", "{ damage: 2d4, to: ‸enemies }", "`reach: there`"),
    (
        "id: barbarian, tags: [ally, hero, role:brute], maxHp: 38, stats: { vigor: 8, instinct: 4 }, abilities: [cleave]",
        "id: ‸barbarian, abilities: [mend]",
        "has no `faith`",
    ),
];

#[test]
fn errors() {
    for (old, new, words) in ERRORS {
        assert_one_report(&edited(BARROW, old, new), "error", words);
    }
    let crowded = edited(
        &edited(BARROW, "limit: 4", "limit: 250"),
        "crypt }]\n    combatants",
        "crypt }]\n    ‸combatants",
    );
    assert_one_report(&crowded, "error", "257 combatants");
}

#[test]
fn warnings() {
    for (old, new, words) in WARNINGS {
        assert_one_report(&edited(BARROW, old, new), "warning", words);
    }
}

#[test]
fn a_dungeon_loads_clean_with_its_party_and_its_reserves() {
    let pack = Pack::from_yaml(BARROW, "barrow.yaml").unwrap();
    assert_eq!(pack.warnings(), []);
    let crypt = pack.encounter(Some("crypt")).unwrap();
    assert_eq!(crypt.everyone().count(), 4 + 3 + 4);
    assert!(crypt.find("archer").is_some() && crypt.find("skeleton-6").is_some());
    let barrow = pack.campaign(Some("barrow")).unwrap();
    assert_eq!(barrow.encounters().nth(2).unwrap().id, "bridge");
}

#[test]
fn a_replay_holds_the_content() {
    let desk = Desk::new();
    let log = desk
        .write("p.yaml", BARROW)
        .out("run p.yaml crypt --seed 1 --set params.venom=2 --format jsonl");
    desk.write("r.jsonl", log).run("replay r.jsonl --verify", 0);
    let saved = desk.events("p.yaml crypt --seed 1")[0]["pack"].to_string();
    assert_eq!(desk.write("saved.yaml", saved).run("check saved.yaml", 0).err, "");
}
