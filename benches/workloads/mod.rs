//! The packs that speed is measured on.

pub const BENCHMARK: &str = include_str!("../benchmark.yaml");
const BARROW: &str = include_str!("../barrow.yaml");
const CAST: [&str; 8] =
    ["captain", "shield", "scout", "sage", "ogre", "warden", "cutthroat", "archer"];

pub fn all() -> Vec<(&'static str, String)> {
    vec![
        ("duel", encounter(100, 1, [line("captain", 0, 1), line("warden", 0, 1)])),
        ("4 against 4", BENCHMARK.into()),
        ("40 against 40", battle()),
        ("256 in 256 zones", scattered()),
        ("2,000 entities", bestiary(2_000)),
        ("10,000 ticks", siege(10_000)),
        ("five overrides", format!("{BENCHMARK}{OVERRIDES}")),
        ("five overrides and a resource", with_grit() + OVERRIDES),
        (
            "4 against 4, `skilled`",
            format!("{BENCHMARK}player: {{ controls: party, policy: skilled }}\n"),
        ),
        ("crypt", crypt()),
        ("40 against 40 with statuses", afflicted()),
    ]
}

fn line(entity: &str, zone: usize, count: usize) -> String {
    format!("{{ entity: {entity}, zone: z{zone}, count: {count} }}")
}

/// The benchmark's entities, in a row of zones.
fn encounter(tick_limit: u32, zones: usize, lines: impl IntoIterator<Item = String>) -> String {
    let entities = BENCHMARK.split("encounters:").next().unwrap();
    let zone = |zone: usize| {
        format!(
            "{{ id: z{zone}, neighbors: [{}] }}",
            zone.checked_sub(1).map(|before| format!("z{before}")).unwrap_or_default()
        )
    };
    let [zones, lines] = [(0..zones).map(zone).collect::<Vec<_>>(), lines.into_iter().collect()]
        .map(|parts| parts.join(", "));
    format!(
        "{entities}encounters:\n  - {{ id: fight, tickLimit: {tick_limit}, zones: [{zones}], combatants: [{lines}] }}\n"
    )
}

/// All in one zone, which is the worst case for the AI.
pub fn battle() -> String {
    let counts = [1, 13, 13, 13, 10, 10, 10, 10];
    encounter(100, 3, CAST.iter().zip(counts).map(|(entity, count)| line(entity, 1, count)))
}

/// The last fight of a dungeon that uses most of the content language, played by `skilled`.
fn crypt() -> String {
    let (lists, encounters) = BARROW.split_once("encounters:\n").unwrap();
    let crypt = &encounters
        [encounters.find("  - id: crypt").unwrap()..encounters.find("campaigns:").unwrap()];
    format!("{lists}encounters:\n{crypt}")
}

/// Everyone bears a status, has an ability that gives another, and listens to every fall.
fn afflicted() -> String {
    battle().replace("stats:", "statuses: [wary], abilities: [envenom], stats:")
        + "
statuses:
  - id: wary
    modifiers: { evasion: 5 }
    triggers: [{ when: fall, of: enemies, effects: [{ heal: 1, to: self }] }]
  - { id: poisoned, duration: 3, triggers: [{ when: turn-start, effects: [{ damage: 2 }] }] }
abilities:
  - { id: envenom, target: enemy, cooldown: 2, effects: [{ attack: {}, then: [{ apply: poisoned }] }] }
"
}

fn scattered() -> String {
    encounter(
        100,
        256,
        (0..256).map(|zone| line(if zone == 0 { CAST[0] } else { CAST[1 + zone % 7] }, zone, 1)),
    )
}

pub fn bestiary(entities: usize) -> String {
    let beast = |number| {
        format!(
            "  - {{ id: beast-{number}, tags: [feral, role:brute], maxHp: 30, stats: {{ vigor: 7, will: 2 }} }}\n"
        )
    };
    BENCHMARK.replace(
        "encounters:",
        &format!("{}encounters:", (CAST.len()..entities).map(beast).collect::<String>()),
    )
}

/// Two who trade blows until the tick limit.
pub fn siege(ticks: u32) -> String {
    let pack = encounter(ticks, 1, [line("captain", 0, 1), line("ogre", 0, 1)]);
    let tough = pack.replace("maxHp: 28", "maxHp: 1000000").replace("maxHp: 36", "maxHp: 1000000");
    tough.replace("[player]", "[player, zombie]").replace("[role:brute]", "[zombie]")
}

/// Everyone gains and spends it.
fn with_grit() -> String {
    BENCHMARK.replace("stats:", "resources: { grit: 2 }, stats:")
        + "
resourceProfile:
  gains: [{ trigger: attack-hit, resource: grit, amount: 1 }, { trigger: take-damage, resource: grit, amount: 1 }]
  drains: [{ trigger: ally-defeated, resource: morale, amount: 3 }]
  spends: [{ action: attack, resource: grit, amount: 3, hitBonus: 10 }]
"
}

const OVERRIDES: &str = "
formulas:
  hitChance: { base: 50, aim: attacker.instinct * 5, evasion: target.instinct * -3 }
  damage: max(1, attacker.vigor + if(attacker.hpRatio < 0.5, 1, 0))
  disengageChance: 40 + actor.instinct * 5 + actor.will * 2
  repositionChance: clamp(45 + actor.instinct * 5 - actor.enemies, 10, 90)
  interceptChance:
    base: 8
    reaction: ally.instinct * 2.5
    health: floor(ally.hpRatio * 8)
    morale: (ally.morale - 50) * 0.15
    role: if(has(ally, 'role:bodyguard'), 15, 0)
";
