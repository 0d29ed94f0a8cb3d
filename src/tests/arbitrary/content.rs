//! Random abilities, statuses, triggers and tactics. They always load, and never fault.

use crate::model::Moment;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::{collection::vec, option, sample::subsequence};
use strum::VariantArray;

const AMOUNTS: &[&str] =
    &["1", "3", "7", "1d6", "2d4 - 3", "self.vigor / 2", "target.hp / 3", "params.power + 1d3"];
const CONDITIONS: &[&str] = &[
    "target.hpRatio < 0.7",
    "tick % 2 == 0",
    r#"'not has(target, "s0")'"#,
    "target.morale > 30 or self.armor > 1",
];
#[rustfmt::skip]
const DEEDS: &[&str] = &[
    "attack: {}", "attack: { damage: base + #, hitBonus: 10 }", "attack: { damage: # }",
    "damage: #", "damage: #, tags: [fire]", "heal: #", "heal: #", "add: { morale: 4 - 3 * (#) }",
    "add: { ki: #, morale: 5 }", "apply: s0", "apply: s1, stacks: #", "apply: s2, duration: #",
    "apply: s3, stacks: 2", "apply: guarded", "apply: exposed, duration: 2", "apply: fleeing",
    "apply: off_balance", "remove: s1, stacks: 1", "remove: curse", "remove: fleeing",
    "move: here", "move: there", "move: exit", "move: { toward: z0 }", "summon: foe, limit: 1",
    "leave: true, chance: 20", "say: '{self} glares at {target}'",
];
#[rustfmt::skip]
const RECIPIENTS: &[&str] = &[
    "to: self", "to: other", "to: other", "to: source", "to: enemies", "to: [self, allies]",
    "to: enemies, reach: there", "to: allies, reach: anywhere", "to: enemies, pick: random",
    "to: [allies, enemies], reach: adjacent, pick: { lowest: target.hp }",
];
const MODIFIERS: &[&str] = &[
    "hitChance: 5 * other.will - 10",
    r#"evasion: 'if(tagged("fire"), value / 2, 10)'"#,
    "damageDealt: 1d4 - 2",
    "damageTaken: -self.armor - value / 3",
    "healingTaken: -value / 2",
    "interceptChance: 30",
    "disengageChance: -20",
    "repositionChance: self.hp",
    "fleeThreshold: 15",
];
#[rustfmt::skip]
const LIMITS: &[&str] = &[
    "resist: { fire: 50, curse: 40 }", "resist: { s0: 100, attack: -50, exposed: 30 }", "threat: 1",
    "threat: -1", "covered: true", "forbids: [all]", "forbids: [attack, fire]",
    "forbids: [guard, brace, move, disengage, escape, intercept]",
];
const TACTICS: &[&str] = &[
    "{ do: a0, chance: 50 }",
    "{ do: a1, if: target.hpRatio < 0.8, pick: { lowest: target.hp } }",
    "{ do: a2, pick: random }",
    "{ do: attack, chance: 40, pick: { highest: target.vigor } }",
    "{ do: reposition, chance: 20 }",
    "{ do: move, toward: hero }",
    "{ do: disengage, toward: z0, if: self.hp < 5 }",
    "{ do: brace, if: tick == 2 }",
];
const ABILITIES: &[&str] = &["a0", "a1", "a2", "a3", "a4"];

/// Keys of a map, of which the empty are left out.
fn keys(keys: &[&str]) -> String {
    Vec::from_iter(keys.iter().copied().filter(|key| !key.is_empty())).join(", ")
}

/// One of these, or else nothing.
fn maybe(probability: f64, words: &'static [&'static str]) -> impl Strategy<Value = &'static str> {
    option::weighted(probability, select(words)).prop_map(Option::unwrap_or_default)
}

/// `key: [..]`, or else nothing.
fn list(key: &str, items: &[impl AsRef<str>]) -> String {
    let items = Vec::from_iter(items.iter().map(AsRef::as_ref)).join(", ");
    if items.is_empty() { items } else { format!("{key}: [{items}]") }
}

/// `aimed` is the share that say whom they fall on.
fn effect(aimed: f64, depth: u32) -> BoxedStrategy<String> {
    let sequel = || match depth {
        0 => Just(vec![]).boxed(),
        _ => prop_oneof![2 => Just(vec![]), 1 => vec(effect(0.3, depth - 1), 1..=2)].boxed(),
    };
    let to =
        if aimed < 1.0 { maybe(aimed, RECIPIENTS).boxed() } else { select(RECIPIENTS).boxed() };
    let gates = (maybe(0.2, CONDITIONS), maybe(0.25, &["chance: 60", "chance: target.morale"]));
    let times = maybe(0.1, &["times: 2", "times: 1d3 - 1"]);
    let any = (select(DEEDS), select(AMOUNTS), to, gates, times, sequel(), sequel()).prop_map(
        |(deed, amount, to, (condition, chance), times, then, otherwise)| {
            let condition =
                if condition.is_empty() { "".into() } else { format!("if: {condition}") };
            let chance = if deed.contains("chance") { "" } else { chance };
            let (then, otherwise) = (list("then", &then), list("else", &otherwise));
            let deed = deed.replace('#', amount);
            format!("{{ {} }}", keys(&[&deed, to, &condition, chance, times, &then, &otherwise]))
        },
    );
    let revive = Just("{ revive: 1d8, to: fallen, reach: anywhere, pick: random }".into());
    prop_oneof![15 => any, 1 => revive].boxed()
}

/// Those that one deed can set off again and again have a limit.
fn trigger(in_status: bool) -> impl Strategy<Value = String> {
    let moments = &Moment::VARIANTS[..Moment::VARIANTS.len() - usize::from(!in_status)];
    let of = maybe(0.25, &["of: allies", "of: enemies, reach: adjacent"]);
    (select(moments), of, maybe(0.2, &["if: self.hp > 4"]), vec(effect(1.0, 1), 1..=2)).prop_map(
        |(when, of, condition, effects)| {
            let of = if when == Moment::Expire { "" } else { of };
            let limit = if when == Moment::TurnStart { "" } else { "limit: 2" };
            format!(
                "{{ when: {when}, {} }}",
                keys(&[of, condition, limit, &list("effects", &effects)])
            )
        },
    )
}

fn holder(in_status: bool) -> impl Strategy<Value = String> {
    let tactics = prop_oneof![3 => Just(vec![]), 1 => subsequence(TACTICS, 1..=3)];
    let rules = (subsequence(MODIFIERS, 0..=2), maybe(0.4, LIMITS), vec(trigger(in_status), 0..=2));
    (rules, subsequence(ABILITIES, 0..=3), tactics).prop_map(
        |((modifiers, limit, triggers), abilities, tactics)| {
            let modifiers = format!("modifiers: {{ {} }}", keys(&modifiers));
            let (triggers, tactics) = (list("triggers", &triggers), list("tactics", &tactics));
            keys(&[&modifiers, limit, &triggers, &tactics, &list("abilities", &abilities)])
        },
    )
}

fn rare_holder() -> impl Strategy<Value = String> {
    option::weighted(0.25, holder(false)).prop_map(Option::unwrap_or_default)
}

fn ability() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    const AIMS: &[&str] = &[
        "self", "enemy", "enemy", "enemy, reach: adjacent", "enemy, if: target.hp > 5", "ally",
        "[self, ally]", "enemies", "enemies, reach: anywhere", "[self, allies], reach: adjacent",
        "fallen",
    ];
    let price = maybe(0.6, &["cost: { ki: 1 }", "cost: { morale: 9 }", "cooldown: 1d2", "uses: 2"]);
    (select(AIMS), price, maybe(0.2, &["free: true"]), vec(effect(0.3, 2), 1..=2)).prop_map(
        |(aim, price, free, effects)| {
            format!("target: {aim}, {}", keys(&[price, free, &list("effects", &effects)]))
        },
    )
}

fn status() -> impl Strategy<Value = String> {
    let lasts = maybe(0.8, &["duration: 1", "duration: 3", "while: source.hp > 6 and tick < 9"]);
    let stacking = maybe(0.6, &["maxStacks: 3", "absorbs: true"]);
    let stats = maybe(0.4, &["stats: { instinct: 3 }", "stats: { vigor: -2, armor: 1, will: 1 }"]);
    (lasts, stacking, stats, holder(true))
        .prop_map(|(lasts, stacking, stats, holder)| keys(&[lasts, stacking, stats, &holder]))
}

/// What turns a plain pack into one with content.
#[derive(Clone, Debug)]
pub struct Content {
    rules: String,
    objectives: &'static str,
    zone: String,
    /// The keys of an entity and of its line.
    members: Vec<(String, &'static str)>,
}

pub fn content() -> impl Strategy<Value = Content> {
    let rules = (vec(ability(), ABILITIES.len()), vec(status(), 4), rare_holder()).prop_map(
        |(abilities, statuses, everyone)| {
            let numbered = |letter: &str, tag: &str, bodies: Vec<String>| {
                Vec::from_iter(bodies.iter().enumerate().map(|(number, body)| {
                    let tag = if number % 2 == 1 { tag } else { "" };
                    format!("{{ id: {letter}{number}, tags: [{tag}], {body} }}")
                }))
            };
            format!(
                "params: {{ power: 2 }}\nextraStats: {{ armor: 1 }}\neveryone: {{ {everyone} }}\n{}\n{}",
                list("abilities", &numbered("a", "fire", abilities)),
                list("statuses", &numbered("s", "curse", statuses)),
            )
        },
    );
    const OBJECTIVES: &[&str] = &[
        "victory: { Hold out: tick > 5 }",
        r#"victory: { Slay: 'fallen("foe") > 0' }, defeat: { Too late: tick > 9 }"#,
    ];
    const LINES: &[&str] = &[
        "statuses: [s0]",
        "statuses: [s1, s3]",
        "arrives: 3",
        r#"arrives: 'fallen("enemy") > 0'"#,
    ];
    let members = vec((holder(false), maybe(0.4, LINES)), 8);
    (rules, maybe(0.3, OBJECTIVES), rare_holder(), members)
        .prop_map(|(rules, objectives, zone, members)| Content { rules, objectives, zone, members })
}

impl Content {
    /// Adds itself to the three parts of `harness::pack`.
    pub fn added_to(&self, rules: &str, map: &str, cast: &str) -> [String; 3] {
        let members = cast.split(';').zip(&self.members).map(|(member, (entity, line))| {
            let is_lead = ["hero", "foe"].iter().any(|id| member.trim().starts_with(id));
            let line = if is_lead && line.starts_with("arrives") { "" } else { line };
            format!("{member} | {entity} | {line}")
        });
        [
            format!("{rules}\n{}", self.rules),
            keys(&[&map.replace("id: z0", &keys(&["id: z0", &self.zone])), self.objectives]),
            Vec::from_iter(members).join("; "),
        ]
    }
}
