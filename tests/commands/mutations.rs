//! Mutated packs, expressions and replays: each is refused or plays, and none panics.

use crate::{DUEL, EXAMPLE};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use shieldwall::Pack;
use shieldwall::internal::{Comparison, Format, Input, Reader, Recording, Rerun, Setup, Writer};
use shieldwall::{Player, Policy};
use std::sync::LazyLock;

#[rustfmt::skip]
const YAML_WORDS: &[&str] = &[
    "", "0", "1", "-1", "100", "255", "1000", "1000000", "4294967296", "1e99", ".nan", "~", "no",
    "[", "]", "{", "}", "[]", "{}", ",", ":", ": ", "- ", "#", "\"", "'", "\n", "\t", "&a ", "*a",
    "<<: ", "!", "|", ">", "? ", "---", "\"\\e\"", "é", "侍", "\u{85}", "\u{2028}", "\u{feff}",
    "mara", "gunner", "deckhand-1", "deck", "player", "ranged", "fleeing", "engaged", "morale",
    "swagger", "party", "hp", "count", "extends", "false", "{name}",
];
const VALUES: &[&str] = &[
    "0",
    "1",
    "0.5",
    "1e9",
    "1e308",
    "tick",
    "target.hp",
    "target.allies",
    "target.hpRatio",
    "has(target, \"exposed\")",
];
const OPERATORS: &[&str] = &["+", "-", "*", "/", "%", "<", "==", "and", "or"];
const STRAYS: &[&str] = &["", "", "", "", "(", ")", ",", ".", "[", "\"", "é", " not ", "-"];

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(54),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn written(recording: &Recording, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    Writer::new(&mut bytes, format).whole(recording).unwrap();
    bytes
}

/// A formula's fault is a refusal too, so play may stop early.
fn play_on(recording: &mut Recording, policy: Policy) {
    let policy = Player::AI.with(policy);
    let last_tick = recording.latest().scene().tick() + 3;
    _ = recording.play_until(policy, |fight| fight.scene().tick() > last_tick);
}

fn load_and_play(yaml: &str) {
    let pack = match Pack::from_yaml(yaml, "p.yaml") {
        Ok(pack) => pack,
        Err(error) => return assert!(error.to_string().starts_with("error: ")),
    };
    for listing in pack.encounters() {
        let mut recording = Recording::new(Setup::new(pack.clone(), Some(listing.id), 1).unwrap());
        play_on(&mut recording, Policy::Random);
        let replay = Reader::new(&written(&recording, Format::Jsonl)[..]).unwrap().load();
        assert_eq!((replay.difference, replay.damage), (None, None));
    }
}

fn expression() -> impl Strategy<Value = String> {
    select(VALUES).prop_map(String::from).prop_recursive(4, 24, 3, |inner| {
        let functions = select(&["floor", "round", "min", "clamp", "if", "not", "-"][..]);
        prop_oneof![
            (inner.clone(), select(OPERATORS), inner.clone())
                .prop_map(|(a, op, b)| format!("({a} {op} {b})")),
            (functions, prop::collection::vec(inner, 1..4))
                .prop_map(|(name, all)| format!("{name}({})", all.join(", "))),
        ]
    })
}

/// The lines of a fight with the user's choices and every kind of edit.
static LOG: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let pack = Pack::from_yaml(EXAMPLE, "example.yaml").unwrap();
    let mut recording = Recording::new(Setup::new(pack, None, 3).unwrap());
    for edit in [
        json!({ "edit": "add", "entity": "gunner", "zoneId": 0 }),
        json!({ "edit": "force", "success": true }),
        json!({ "edit": "zoneTag", "zoneId": 0, "tag": "chokepoint", "on": true }),
        json!({ "edit": "combatant", "entityId": 0, "change": "resource", "resource": 0, "value": 5 }),
        json!({ "edit": "combatant", "entityId": 6, "change": "state", "state": "exposed", "on": true }),
        json!({ "edit": "combatant", "entityId": 2, "change": "zone", "zoneId": 0 }),
        json!({ "edit": "combatant", "entityId": 2, "change": "tags", "tags": ["ranged"] }),
        json!({ "edit": "combatant", "entityId": 2, "change": "hp", "value": 1 }),
        json!({ "edit": "combatant", "entityId": 3, "change": "remove" }),
    ] {
        recording.play(Input::Edit(serde_json::from_value(edit).unwrap())).unwrap();
        recording
            .play(Input::auto(recording.latest(), Player::AI.with(Policy::Random)).unwrap())
            .unwrap();
    }
    recording.play_until(Player::AI.with(Policy::Reckless), |_| false).unwrap();
    let log = written(&recording, Format::Jsonl);
    serde_json::Deserializer::from_slice(&log).into_iter().map(Result::unwrap).collect()
});

fn scalars(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Object(fields) => fields.values_mut().flat_map(scalars).collect(),
        Value::Array(items) => items.iter_mut().flat_map(scalars).collect(),
        scalar => vec![scalar],
    }
}

/// Drops, doubles or moves a line, or replaces one of its values by an extreme or a neighbour's.
fn mutate(lines: &mut Vec<Value>, (kind, [line, other, place]): (u8, [Index; 3])) {
    let (line, other_line) = (line.index(lines.len()), other.index(lines.len()));
    let extremes = json!([
        0,
        1,
        -1,
        101,
        256,
        i32::MAX,
        i32::MIN,
        u32::MAX,
        null,
        true,
        "",
        [],
        "mara",
        "gunner-2",
        "deck",
        "user"
    ]);
    let mut donor = match kind {
        0 if line > 0 => return drop(lines.remove(line)),
        1 => return lines.insert(other_line, lines[line].clone()),
        2 => return lines.truncate(line + 2),
        3 | 4 => lines[other_line].clone(),
        _ => extremes,
    };
    let mut places = scalars(&mut lines[line]);
    let (values, index) = (scalars(&mut donor), place.index(places.len()));
    *places[index] = (**other.get(&values)).clone();
}

proptest! {
    #![proptest_config(config(1_500))]

    #[test]
    fn packs(changes in prop::collection::vec((any::<Index>(), select(YAML_WORDS)), 1..4)) {
        let is_in_word = |a: &char, b: &char| a.is_alphanumeric() && b.is_alphanumeric();
        let letters: Vec<char> = EXAMPLE.chars().collect();
        let mut pieces: Vec<String> = letters.chunk_by(is_in_word).map(String::from_iter).collect();
        for (place, word) in changes {
            *place.get_mut(&mut pieces) = word.into();
        }
        load_and_play(&pieces.concat());
    }

    #[test]
    fn expressions(mut source in expression(), stray in select(STRAYS), place: Index) {
        source.insert_str(place.index(source.len()), stray);
        load_and_play(&format!("formulas:\n  damage: &both '{source}'\n  hitChance: *both\n{DUEL}"));
    }
}

proptest! {
    #![proptest_config(config(250))]

    #[test]
    fn replays(changes in prop::collection::vec((0..12_u8, any::<[Index; 3]>()), 1..8), resume: Index) {
        let mut lines = LOG.clone();
        changes.into_iter().for_each(|change| mutate(&mut lines, change));
        let log: String = lines.iter().map(|line| format!("{line}\n")).collect();
        let Ok(reader) = Reader::new(log.as_bytes()) else { return Ok(()) };
        let mut recording = reader.load().recording;
        for position in 0..=recording.end() {
            let mut fight = recording.fight_at(position);
            _ = fight.suggestion().map(|action| fight.act(action));
        }
        for format in [Format::Text, Format::Markdown, Format::Jsonl] {
            written(&recording, format);
        }
        let stop = Default::default();
        let rerun = Rerun::of(&recording, recording.setup.clone(), &stop);
        Comparison::of(&recording, &rerun.recording, None, &stop);
        recording.truncate(resume.index(recording.end() + 1));
        play_on(&mut recording, Policy::Random);
    }
}
