//! An exported moment goes on exactly as its fight would have.

use super::arbitrary::{Game, config, game};
use crate::ai::{self, Player, Stop};
use crate::campaign::Run;
use crate::engine::{Change, Edit, Event, Fight};
use crate::model::{AbilityId, ExtraId, StatusId, Who, ZoneId};
use crate::pack::{Pack, Setting};
use crate::replay::{Input, Step};
use proptest::prelude::*;
use proptest::sample::{Index, select};

const BARROW: &str = include_str!("../../tests/packs/barrow.yaml");

/// What the barrow does not have: a zone that summons, the fallen coming back, a line that waits on
/// a condition, and triggers at the start of the fight and of a turn that roll dice.
const SHRINE: &str = r#"
player: { controls: party, policy: skilled }
extraStats: { armor: 0 }
statuses:
  - { id: blessed, duration: 2, maxStacks: 3, stats: { instinct: 2 } }
  - { id: cursed, duration: 3, triggers: [{ when: turn-start, effects: [{ damage: 1d3 }, { heal: 1, to: source }] }] }
abilities:
  - { id: raise, target: fallen, uses: 2, effects: [{ revive: 1d6 }] }
  - { id: pray, target: self, free: true, cooldown: 1d2, effects: [{ apply: blessed, chance: 70 }] }
  - { id: hex, target: enemy, cooldown: 1, effects: [{ apply: cursed }, { damage: 1d4 }] }
entities:
  - id: monk
    tags: [ally]
    maxHp: 14
    statuses: [blessed]
    abilities: [raise, pray, hex]
    tactics: [{ do: raise }, { do: pray }]
    triggers: [{ when: fight-start, effects: [{ damage: 1d4, to: enemies }] }]
  - { id: imp, maxHp: 9, abilities: [hex] }
encounters:
  - id: porch
    zones: [{ id: altar, triggers: [{ when: turn-end, limit: 1, effects: [{ summon: monk, limit: 1 }] }] }]
    combatants: [{ entity: monk, zone: altar }, { entity: imp, zone: altar }]
  - id: shrine
    zones:
      - { id: altar, neighbors: [nave], triggers: [{ when: turn-end, limit: 1, effects: [{ summon: imp, limit: 3, chance: 50 }] }] }
      - { id: nave }
    combatants:
      - { entity: monk, zone: altar, count: 3 }
      - { entity: imp, zone: altar, count: 3 }
      - { entity: imp, zone: nave, arrives: 'fallen("imp") > 0', states: [GUARDED] }
      - { entity: imp, zone: nave, arrives: 4 }
"#;

fn pack(yaml: &str) -> Pack {
    Pack::from_yaml(yaml, "test.yaml").unwrap_or_else(|error| panic!("{error}\n{yaml}"))
}

fn start(yaml: &str, seed: u64) -> Fight {
    Fight::new(pack(yaml).encounter(None).unwrap(), seed)
}

/// The rest of a fight in words, since the exported pack has fewer triggers to number.
fn sequel(fight: &Fight) -> Vec<String> {
    let (mut fight, mut told) = (fight.clone(), Vec::new());
    while fight.outcome().is_none() {
        let input = Input::auto(&fight, fight.scene().encounter().played_by).unwrap();
        let step = Step::play(&mut fight, input).unwrap();
        told.extend(step.entries.iter().map(|entry| match &entry.event {
            Event::TriggerFired { who, .. } => format!("a trigger of {who:?}"),
            event if format!("{event:?}").contains("Trigger") => format!("{:?}", entry.line()),
            event => format!("{event:?}"),
        }));
        told.push(format!("tick {}", fight.scene().tick()));
    }
    told
}

/// With the fight's own seed the events are the same, and with any other it is as a rollout is.
fn goes_on_alike(pack: &Pack, fight: &Fight) {
    let yaml = pack.snapshot(fight).unwrap_or_else(|error| panic!("{error}"));
    let exported = start(&yaml, fight.seed());
    assert_eq!(exported.actor(), fight.actor(), "{yaml}");
    assert_eq!(sequel(&exported), sequel(fight), "{yaml}");
    let mut rollout = fight.clone();
    rollout.scene.seed = crate::model::Seed::new(77);
    assert_eq!(sequel(&start(&yaml, 77)), sequel(&rollout), "{yaml}");
    assert_eq!(self::pack(&yaml).snapshot(&exported).unwrap(), yaml);
}

/// An edit of content, in terms that fit any fight.
fn edit(fight: &Fight, [kind, who, what]: [Index; 3]) -> Edit {
    let (scene, number) = (fight.scene(), what.index(3));
    let (content, who) = (scene.content(), Who::at(who.index(scene.fighters().len())));
    let status = StatusId::at(what.index(content.statuses.len()));
    let ability = scene.abilities(who).last().unwrap_or(AbilityId::at(0));
    let changes = [
        Change::Status { status, stacks: 1, turns: (number > 0).then_some(number as u32) },
        Change::Cooldown { ability, turns: 2 },
        Change::Uses { ability, times: 1 },
        Change::ExtraStat { stat: ExtraId::at(0), value: 2 },
        Change::MaxHp { value: 12 },
    ];
    let mut edits = changes.map(|change| Edit::Change { who, change }).to_vec();
    let entity = what.get(&scene.rules().sheets.keys().collect::<Vec<_>>()).to_string();
    edits.extend([entity.clone(), entity].map(|entity| Edit::Add { entity, zone: ZoneId::at(0) }));
    kind.get(&edits).clone()
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn any_moment_of_a_plain_fight_with_edits(game in game(true), moment: Index) {
        let moments: Vec<_> = game.moments().collect();
        let Game { yaml, .. } = &game;
        goes_on_alike(&pack(yaml), &moment.get(&moments).before);
    }

    #[test]
    fn any_moment_of_a_fight_with_content(
        (yaml, id) in select(&[(BARROW, "road"), (BARROW, "cave"), (BARROW, "bridge"), (BARROW, "crypt"), (SHRINE, "shrine"), (SHRINE, "shrine")][..]),
        seed in 0..1_000_000_u64,
        inputs in proptest::collection::vec(proptest::option::weighted(0.1, any::<[Index; 3]>()), 0..50),
    ) {
        let pack = pack(yaml);
        let mut fight = Fight::new(pack.encounter(Some(id)).unwrap(), seed);
        for picks in inputs {
            let mut next = fight.clone();
            let input = picks.map_or_else(|| Input::auto(&next, next.scene().encounter().played_by).unwrap(), |picks| Input::Edit(edit(&next, picks)));
            if Step::play(&mut next, input).is_ok() && next.outcome().is_none() {
                fight = next;
            }
        }
        goes_on_alike(&pack, &fight);
    }
}

fn settings(texts: &[&str]) -> Vec<Setting> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

#[test]
fn a_stage_of_a_campaign_keeps_what_was_carried() {
    let pack = pack(BARROW);
    let campaign = pack.campaign(Some("barrow")).unwrap();
    let (player, mut run) = (campaign.played_by, Run::new(campaign.into(), 3));
    run.play_stage(player, &mut (), &Stop::default()).unwrap();
    run.advance();
    run.open(&mut ()).unwrap();
    assert_eq!(run.position(), 1);
    goes_on_alike(&pack, &run.fight);
}

#[test]
fn settings_are_written_out() {
    let set = [
        "wolf.vigor+=2",
        "wolf.count=1",
        "knight.hp=9",
        "cleric.faith=1",
        "params.venom=3",
        "howl.uses=2",
        "shield-bash.cooldown=0",
        "rules.hit.base=30",
        "rogue.count=0",
    ];
    let pack = pack(BARROW).with(&settings(&set), Some("cave")).unwrap();
    goes_on_alike(&pack, &Fight::new(pack.encounter(Some("cave")).unwrap(), 1));
}

const DUEL: &str = "
entities: [{ id: hero, tags: [player] }, { id: ogre, stats: { instinct: 9 } }]
encounters:
  - id: duel
    zones: [{ id: pit }]
    combatants: [{ entity: hero, zone: pit }, { entity: ogre, zone: pit }]
";

#[test]
fn a_moment_can_be_written_by_hand_and_set() {
    let yaml =
        format!("{DUEL}    resume: {{ tick: 7, turn: hero, combatants: [{{ id: ogre, hp: 4 }}] }}");
    let pack = pack(&yaml);
    let fight = Fight::new(
        pack.with(&settings(&["ogre.hp+=2"]), None).unwrap().encounter(None).unwrap(),
        0,
    );
    let (scene, [hero, ogre]) = (fight.scene(), [0, 1].map(Who::at));
    assert_eq!(
        (scene.tick(), fight.actor(), scene[hero].hp, scene[ogre].hp),
        (7, Some(hero), 20, 6)
    );
    let refusal = pack.with(&settings(&["ogre.count=2"]), None).unwrap_err();
    assert!(refusal.to_string().contains("resume"), "{refusal}");
}

#[test]
fn a_wrong_moment_is_refused_with_its_cause() {
    for (resume, cause) in [
        ("tick: 101", "`tickLimit` is 100"),
        ("turn: oger", "did you mean `ogre`"),
        ("order: [hero, hero]", "twice"),
        ("turn: ogre, combatants: [{ id: ogre, is: defeated }]", "nobody who can act"),
        ("combatants: [{ id: ogre, hp: 21 }]", "from 1 to 20"),
        ("combatants: [{ id: ogre, zone: pot }]", "unknown zone"),
        ("combatants: [{ id: ogre, statuses: [{ id: sad }] }]", "unknown status"),
        ("combatants: [{ id: ogre, until: { guarded: 3 } }]", "not one of its combat states"),
        ("combatants: [{ id: ogre, tags: [player] }]", "who the player is"),
        ("combatants: [{ id: twin, entity: ogre }]", "write `ogre-2`"),
        ("ties: soon", "not a seed"),
    ] {
        let error =
            Pack::from_yaml(&format!("{DUEL}    resume: {{ {resume} }}"), "test.yaml").unwrap_err();
        assert!(error.to_string().contains(cause), "{resume}: {error}");
    }
    let yaml = format!(
        "{DUEL}    resume: {{ tick: 2 }}\ncampaigns: [{{ id: all, stages: [{{ fight: duel }}] }}]"
    );
    assert!(Pack::from_yaml(&yaml, "test.yaml").unwrap_err().to_string().contains("`resume`"));
}

#[test]
fn odd_packs_give_a_pack_and_a_finished_fight_gives_the_reason() {
    let tags: Vec<_> = (0..256).map(|number| format!("a-rather-long-tag-{number}")).collect();
    let crowd = (DUEL.replace("stats: { instinct: 9 }", &format!("tags: [{}]", tags.join(", "))))
        .replace("ogre, zone: pit", "ogre, zone: pit, count: 255");
    for yaml in [DUEL.replace("ogre", "'---'"), DUEL.replace("ogre", "'null'"), crowd] {
        let exported = pack(&yaml).snapshot(&start(&yaml, 1)).unwrap();
        assert_eq!(start(&exported, 1).scene().fighters(), start(&yaml, 1).scene().fighters());
    }
    let mut fight = start(DUEL, 1);
    ai::play_out(&mut fight, Player::AI, &mut (), &Stop::default()).unwrap();
    assert!(pack(DUEL).snapshot(&fight).unwrap_err().to_string().contains("the fight is over"));
}
