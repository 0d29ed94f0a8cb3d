//! Random encounters, and random ways to play them.

mod content;

use super::harness::{self, encounter};
use crate::ai::Player;
use crate::engine::{By, Change, Edit, Event, Fight};
use crate::model::{Stat, State, ZoneTag};
use crate::replay::{Input, PlayError, Step};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::RngSeed;
use strum::VariantArray;

#[rustfmt::skip]
const TAGS: &[&str] = &[
    "ranged", "caster", "bodyguard", "zombie", "undead", "feral", "samurai", "criminal", "pirate",
    "assassin", "role:bodyguard", "role:sentinel", "role:brute", "role:elite", "role:minion",
    "role:skirmisher", "role:backliner", "role:coward", "companion:fighter", "companion:scholar",
];
const STATES: &[&str] = &["ENGAGED", "GUARDED", "OFF_BALANCE", "EXPOSED", "FLEEING"];
/// None of these can fault.
const FORMULAS: &[&str] = &[
    "interceptChance: { base: 20, wounds: (ally.hpRatio - 1) * 20, need: 40 / target.hp }",
    r#"hitChance: 'if(has(target, "ranged"), 40, 70) + attacker.ki - tick / 3'"#,
    "damage: 'max(attacker.vigor, attacker.allies * 2) - target.will / 4'",
    "disengageChance: actor.morale - actor.enemies * 7.5",
    r#"repositionChance: 'clamp(actor.instinct * 9, 0, 70) + has(actor, "exposed") * 30'"#,
];
const TRIGGERS: &[&str] =
    &["defeat-enemy", "ally-defeated", "attack-hit", "take-damage", "guard-absorb"];
const SPENDS: &[&str] = &[
    "{ action: attack, resource: ki, amount: 2, hitBonus: 15, damageBonus: 2 }",
    "{ action: attack, resource: morale, amount: 4, damageBonus: 1, tag: ranged }",
    "{ action: reposition, resource: ki, amount: 1, successBonus: 20 }",
    "{ action: disengage, resource: ki, amount: 3, successBonus: -10 }",
];

/// The same cases on every run, and no file left behind by a failure.
pub fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(0x5eed);
    let usual = ProptestConfig { max_shrink_iters: 200, ..ProptestConfig::default() };
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..usual }
}

/// A valid pack with one encounter, whose formulas never fault.
pub fn pack_yaml() -> impl Strategy<Value = String> {
    parts().prop_map(|(rules, map, cast)| harness::pack(&rules, &map, &cast))
}

/// The same with abilities, statuses, triggers, tactics, arrivals and objectives.
pub fn content_yaml() -> impl Strategy<Value = String> {
    (parts(), content::content()).prop_map(|((rules, map, cast), content)| {
        let [rules, map, cast] = content.added_to(&rules, &map, &cast);
        harness::pack(&rules, &map, &cast)
    })
}

fn parts() -> impl Strategy<Value = (String, String, String)> {
    (1..=4_usize).prop_flat_map(|zones| (rules(), map(zones), cast(zones)))
}

fn sometimes(probability: f64, words: &'static str) -> impl Strategy<Value = &'static str> {
    proptest::bool::weighted(probability).prop_map(move |yes| if yes { words } else { "" })
}

fn rules() -> impl Strategy<Value = String> {
    let triggers = || {
        let parts = (
            select(TRIGGERS),
            select(&["ki", "morale"][..]),
            1..15,
            sometimes(0.2, ", tag: ranged"),
        );
        let rule = parts.prop_map(|(trigger, resource, amount, tag)| {
            format!("{{ trigger: {trigger}, resource: {resource}, amount: {amount}{tag} }}")
        });
        vec(rule, 0..3).prop_map(|rules| rules.join(", "))
    };
    let tables = "moraleFleeThresholds: { caster: 40 }\n\
        packBiases: [{ tag: bodyguard, modifiers: { brace: 30 } }]\n\
        packFlavor: { ranged: ['{name} drops the bow', '{name} is silenced'] }";
    let formulas = prop_oneof![Just(vec![]), subsequence(FORMULAS, 1..=FORMULAS.len())];
    let switches = (sometimes(0.15, harness::NO_ENGAGEMENT), sometimes(0.4, tables));
    (switches, formulas, triggers(), triggers(), subsequence(SPENDS, 0..=3)).prop_map(
        |((modules, tables), formulas, gains, drains, spends)| {
            format!(
                "{modules}\n{tables}\nformulas: {{ {} }}\nresourceProfile: {{ caps: {{ ki: 9 }}, \
                 gains: [{gains}], drains: [{drains}], spends: [{}] }}",
                formulas.join(", "),
                spends.join(", ")
            )
        },
    )
}

fn map(zones: usize) -> impl Strategy<Value = String> {
    let tags = select(&["", "", "", "chokepoint", "ambush_entry", "chokepoint, ambush_entry"][..]);
    let links = vec(proptest::bool::weighted(0.7), zones);
    (vec((tags, links), zones), 1..=25).prop_map(|(zones, ticks)| {
        let zones = zones.iter().enumerate().map(|(zone, (tags, links))| {
            let earlier = (0..zone).filter(|&other| links[other]).map(|other| format!("z{other}"));
            let neighbors = earlier.collect::<Vec<_>>().join(", ");
            format!("{{ id: z{zone}, tags: [{tags}], neighbors: [{neighbors}] }}")
        });
        format!("tickLimit: {ticks}, zones: [{}]", zones.collect::<Vec<_>>().join(", "))
    })
}

/// Shuffled, since the order of tags matters. Those that shape positioning come up most.
fn tags() -> impl Strategy<Value = Vec<&'static str>> {
    let both = (subsequence(&TAGS[..3], 0..=1), subsequence(&TAGS[3..], 0..=2));
    both.prop_map(|(position, others)| [position, others].concat()).prop_shuffle()
}

fn member(zones: usize) -> impl Strategy<Value = String> {
    let stats = (0..=12, 0..=12, 0..=11).prop_map(|(vigor, instinct, will)| {
        format!("vigor={vigor} instinct={instinct} will={will}")
    });
    let shape = (1..=30, 0..=12, 0..=100)
        .prop_map(|(hp, lost, morale)| format!("hp={hp} maxHp={} morale={morale}", hp + lost));
    let states = prop_oneof![Just(vec![]), subsequence(STATES, 1..=3)];
    // Half start in one zone, so that most fights have a crowd.
    let zone = prop_oneof![Just(0), 0..zones];
    (stats, shape, tags(), states, zone, sometimes(0.1, "hold=true")).prop_map(
        |(stats, shape, tags, states, zone, hold)| {
            format!("{stats} {shape} {} {} @z{zone} {hold}", tags.join(" "), states.join(" "))
        },
    )
}

fn cast(zones: usize) -> impl Strategy<Value = String> {
    let side = select(&["party", "party", "enemy", "enemy", "third"][..]);
    let extra = (member(zones), side, sometimes(0.2, "count=2"), sometimes(0.4, "ki=2"));
    let pair = (member(zones), sometimes(0.7, "player"), member(zones));
    (pair, vec(extra, 0..=6))
        .prop_map(|((hero, player, foe), extras)| {
            let extras = extras.iter().enumerate().map(|(number, (member, side, count, ki))| {
                format!("e{number} {member} side={side} {count} {ki}")
            });
            let pair = [format!("hero {hero} {player} side=party ki=5"), format!("foe {foe}")];
            pair.into_iter().chain(extras).collect::<Vec<_>>()
        })
        .prop_shuffle()
        .prop_map(|members| members.join("; "))
}

/// What to do with a moment, in terms that fit any fight.
#[derive(Clone, Debug)]
pub enum Whim {
    Ai,
    Act(Index),
    Edit([Index; 4], Vec<&'static str>),
}

impl Whim {
    pub fn input(&self, fight: &Fight) -> Input {
        let ([kind, who, zone, number], tags) = match self {
            Self::Ai => return Input::auto(fight, Player::AI).expect("a fight that goes on"),
            Self::Act(pick) => return Input::Act(*pick.get(&fight.legal_actions()), By::User),
            Self::Edit(picks, tags) => (picks, tags),
        };
        let scene = fight.scene();
        let (who, zone) = (*who.get(&harness::in_fight(scene)), *zone.get(&harness::zones(scene)));
        let (value, on) = (number.index(30) as i32, number.index(30) % 2 == 0);
        let player = scene.has_tag(who, "player").then_some(&"player");
        let changes = [
            Change::Hp { value },
            Change::MaxHp { value },
            Change::Morale { value },
            Change::Stat { stat: Stat::VARIANTS[value as usize % 3], value: value / 3 },
            Change::Tags { tags: tags.iter().chain(player).map(|&tag| tag.into()).collect() },
            Change::State { state: *number.get(&State::SETTABLE), on },
            Change::Zone { zone },
            Change::Remove,
        ];
        let mut edits = changes.map(|change| Edit::Change { who, change }).to_vec();
        edits.extend([
            Edit::ZoneTag { zone, tag: *number.get(ZoneTag::VARIANTS), on },
            Edit::Add { entity: harness::entity(scene, who), zone },
            Edit::Force { success: Some(on) },
        ]);
        Input::Edit(kind.get(&edits).clone())
    }
}

#[derive(Clone, Debug)]
pub struct Game {
    pub yaml: String,
    pub seed: u64,
    /// The AI plays on when these run out.
    pub whims: Vec<Whim>,
}

pub struct Moment {
    pub before: Fight,
    pub step: Step,
    pub after: Fight,
}

/// A mix of the AI's choices and any legal action, with or without edits in between.
pub fn game(with_edits: bool) -> impl Strategy<Value = Game> {
    game_of(pack_yaml(), with_edits)
}

/// The same in a pack with content. Its fight may be over before the first action.
pub fn content_game(with_edits: bool) -> impl Strategy<Value = Game> {
    game_of(content_yaml(), with_edits)
}

fn game_of(yaml: impl Strategy<Value = String>, with_edits: bool) -> impl Strategy<Value = Game> {
    let acts = || prop_oneof![Just(Whim::Ai), any::<Index>().prop_map(Whim::Act)];
    let edit = (any::<[Index; 4]>(), tags()).prop_map(|(picks, tags)| Whim::Edit(picks, tags));
    let whim =
        if with_edits { prop_oneof![7 => acts(), 1 => edit].boxed() } else { acts().boxed() };
    (yaml, 0..1_000_000_u64, vec(whim, 0..60)).prop_map(|(yaml, seed, whims)| Game {
        yaml,
        seed,
        whims,
    })
}

impl Game {
    /// Every step to the end of the fight. Edits that are refused are left out.
    pub fn moments(&self) -> impl Iterator<Item = Moment> {
        let mut fight = Fight::new(encounter(&self.yaml), self.seed);
        let mut whims = self.whims.iter();
        std::iter::from_fn(move || {
            while fight.outcome().is_none() {
                let (before, input) =
                    (fight.clone(), whims.next().unwrap_or(&Whim::Ai).input(&fight));
                match Step::play(&mut fight, input) {
                    Ok(step) => return Some(Moment { before, step, after: fight.clone() }),
                    Err(PlayError::Edit(_)) => {}
                    Err(error) => panic!("{error}"),
                }
            }
            None
        })
    }
}

impl Moment {
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.step.entries.iter().map(|entry| &entry.event)
    }
}
