//! What the Fight tab shows of abilities, statuses, objectives and maps.

use super::{BARROW, Seat};
use tempfile::TempDir;

/// The barrow's content, with this as its only encounter.
pub fn barrow_with(encounter: &str) -> String {
    let (content, _) = BARROW.split_once("\nencounters:").unwrap();
    let adept = "  - { id: adept, tags: [ally], maxHp: 60, stats: { instinct: 20 }, resources: { faith: 1 },
      abilities: [shield-bash, smite, envenom, shoot, fireball, mend] }\n";
    let content = content.replace("\nentities:\n", &format!("\nentities:\n{adept}"));
    format!("{content}\nencounters:\n  - {{ id: test, {encounter} }}\n")
}

/// Six abilities against eight targets, with two more to come.
pub fn siege() -> String {
    barrow_with(
        "zones: [{ id: field, neighbors: [hill] }, { id: hill }], victory: { Hold until dawn: tick > 8 },
        combatants: [{ entity: adept, zone: field }, { entity: goblin, zone: field, count: 8 },
          { entity: wolf, zone: hill, count: 2, arrives: 2 }]",
    )
}

/// Zones `z0`, `z1` and so on, with the adept in the first and a wolf in the last.
fn zones(count: usize, is_linked: impl Fn(usize, usize) -> bool) -> String {
    let zones = (0..count).map(|own| {
        let later = (own + 1..count).filter(|&other| is_linked(own, other));
        let neighbors: Vec<_> = later.map(|other| format!("z{other}")).collect();
        format!("{{ id: z{own}, neighbors: [{}] }}", neighbors.join(", "))
    });
    barrow_with(&format!(
        "zones: [{}], combatants: [{{ entity: adept, zone: z0 }}, {{ entity: wolf, zone: z{} }}]",
        zones.collect::<Vec<_>>().join(", "),
        count - 1
    ))
}

#[test]
fn six_abilities_fit_a_small_window_and_any_target_is_a_few_keys_away() {
    let mut seat = Seat::playing(&siege(), 1).sized(80, 24);
    seat.press("a");
    for row in [
        "Attack Goblin 1+",
        "Shield bash Goblin 1+",
        "Smite",
        "1 faith",
        "Envenom",
        "Shoot",
        "Fireball",
    ] {
        seat.shows(row);
    }
    seat.shows("Mend: needs 2 faith, has 1");
    seat.size = (120, 36);
    seat.press("v v v").shows("Inspector: Envenom on Goblin");
    let mut titles = std::collections::BTreeSet::new();
    for _ in 0..8 {
        let screen = seat.press("x").screen();
        titles.insert(screen.split_once("Inspector: Envenom on ").unwrap().1[..8].to_owned());
    }
    assert_eq!(titles, (1..=8).map(|copy| format!("Goblin {copy}")).collect());
    let before = seat.screen();
    assert_eq!(seat.press("x H").screen(), before);
}

#[test]
fn narrow_narration_sums_an_ability_up_and_keeps_what_failed() {
    let pack = "
statuses: [{ id: ill, maxStacks: 3 }]
abilities:
  - id: hex
    target: enemy
    effects: [{ damage: 3 }, { apply: ill, stacks: 2 }, { attack: { hitBonus: -999 } }]
entities: [{ id: al, tags: [player], stats: { instinct: 20 }, abilities: [hex] }, { id: bo }]
encounters:
  - { id: test, zones: [{ id: z }], combatants: [{ entity: al, zone: z }, { entity: bo, zone: z }] }";
    let mut seat = Seat::playing(pack, 1).sized(80, 24);
    seat.press("a v Enter").shows("Ill ×2").shows("Al misses Bo");
    assert!(!seat.has("Bo takes"), "{}", seat.screen());
    seat.size = (200, 50);
    seat.shows("Bo takes 3 damage");
}

#[test]
fn enter_takes_the_selected_target() {
    let mut seat = Seat::playing(&siege(), 1).sized(200, 50);
    let screen = seat.press("a v v x x").screen();
    let target = &screen.split_once("Inspector: Smite on ").unwrap().1[..8];
    seat.press("Enter").shows(&format!("Adept uses Smite on {target}"));
}

#[test]
fn those_who_are_to_come_are_announced_and_not_listed() {
    let mut seat = Seat::playing(&siege(), 1);
    seat.shows("win Hold until dawn: in 8 ticks").shows("next 2 × Wolf at hill: in 1 tick");
    assert!(!seat.has("Wolf 1"));
    seat.press("g Enter Tab z").shows("Wolf 1").shows("in 7 ticks");
    assert!(!seat.has("next 2"));
}

#[test]
fn statuses_show_their_stacks_and_turns_and_a_wind_up_is_announced() {
    let pack = barrow_with(
        "zones: [{ id: crypt }], combatants: [{ entity: adept, zone: crypt },
          { entity: necromancer, zone: crypt, statuses: [chanting] }, { entity: wolf, zone: crypt, statuses: [poisoned] }]",
    );
    let mut seat = Seat::playing(&pack, 1).sized(80, 24);
    seat.shows("*Chanting 1t").shows("soon Chanting on Necromancer: goes off in 1 turn");
    seat.shows("Poisoned 3t");
    // The skeletons that the necromancer may raise are not there yet.
    assert!(!seat.has("Skeleton"));
}

#[test]
fn the_wind_ups_of_two_sides_are_announced_apart() {
    let pack = barrow_with(
        "zones: [{ id: crypt }], combatants: [{ entity: adept, zone: crypt }, { entity: knight, zone: crypt, statuses: [chanting] },
          { entity: skeleton, zone: crypt, count: 2, statuses: [chanting] }]",
    );
    Seat::playing(&pack, 1)
        .shows("Chanting on Knight:")
        .shows("Chanting on Skeleton 1 and 1 more:");
}

#[test]
fn the_map_has_every_zone_that_fits_and_the_nearest_of_a_maze() {
    let ring = zones(12, |a, b| b == a + 1 || b - a == 11);
    let mut seat = Seat::playing(&ring, 1).sized(200, 50);
    (0..12).for_each(|zone| _ = seat.shows(&format!("╭ z{zone} ─")));
    assert!(!seat.has("→ z"), "a link is not drawn on\n{}", seat.screen());

    let mut seat = Seat::playing(&zones(250, |a, b| b == a + 1), 1).sized(80, 24);
    seat.shows("[z0 ● ]───[z1 ]").shows("z249 ─ z248");
    assert!(!seat.has("[z100"));
}

#[test]
fn no_map_breaks_a_border_at_any_size() {
    let crowd = barrow_with(
        "zones: [{ id: field, neighbors: [hill] }, { id: hill }], combatants: [{ entity: adept, zone: field },
          { entity: knight, zone: field, count: 19, statuses: [warded, poisoned] },
          { entity: wolf, zone: hill, count: 20, statuses: [poisoned, chanting, lich] }]",
    );
    let star = zones(14, |a, _| a == 0);
    for pack in [star, zones(9, |_, _| true), zones(60, |a, b| (a * 7 + b) % 13 == 0), crowd] {
        let mut seat = Seat::playing(&pack, 1);
        for size in [(80, 24), (110, 24), (200, 50)] {
            seat.size = size;
            seat.has_straight_borders();
        }
        seat.press("Tab z").has_straight_borders();
    }
}

#[test]
fn a_campaign_shows_its_stage_what_is_carried_and_the_way_on() {
    let pack = "
        entities: [{ id: hero, tags: [player], maxHp: 50, stats: { vigor: 20, instinct: 20 } }, { id: rat, maxHp: 1 }]
        everyone: { triggers: [{ when: fight-start, if: 'has(self, \"hero\")', effects: [{ damage: 10 }] }] }
        encounters: [{ id: cellar, zones: [{ id: floor }], combatants: [{ entity: hero, zone: floor }, { entity: rat, zone: floor }] }]
        campaigns: [{ id: inn, stages: [{ fight: cellar }, { rest: [{ heal: 4 }] }, { fight: cellar }] }]";
    let folder = tempfile::TempDir::new().unwrap();
    let pack = shieldwall::Pack::from_yaml(pack, "inn.yaml").unwrap();
    let setup = super::Setup::new(pack, Some("inn"), 1).unwrap();
    let lineage = super::Lineage::new(super::Origin::File(folder.path().join("inn.yaml")));
    let mut seat = Seat::new(folder, super::Opening::Play(setup, lineage).into());
    seat.shows("stage 1 of 3, tick 1").shows("[cellar] › Rest › cellar").awaits("clear >99%");
    seat.press("f a Enter").shows("Enter: on to stage 2 of 3, Rest").shows("Hero: 40/50 HP");
    seat.press("Enter").shows("REST").shows("on to stage 3 of 3").shows("Hero: 44/50 HP");
    seat.press("Enter").shows("stage 3 of 3, tick 1").shows("34/50");
    seat.press("u").shows("on to stage 3 of 3");
}

#[test]
fn long_names_take_the_costs_place_in_a_small_menu_and_the_footnote_has_the_rest() {
    let pack = "
        abilities:
          - { id: rites, name: Last rites of the fen, target: enemy, cooldown: 2, effects: [{ damage: 3 }] }
          - { id: finish, name: Finish off the weak, target: enemy, if: target.hpRatio < 0.3, effects: [{ damage: 9 }] }
        entities:
          - { id: hero, tags: [player], stats: { instinct: 20 }, abilities: [rites, finish] }
          - { id: novice, name: Drowned Novice }
        encounters: [{ id: fen, zones: [{ id: fen }], combatants: [{ entity: hero, zone: fen }, { entity: novice, zone: fen, count: 8 }] }]";
    let mut seat = Seat::playing(pack, 1).sized(80, 24);
    seat.press("a v").shows("Last rites of the fen Novice").shows("cooldown 2; 3 damage");
    seat.press("v").shows(" only if a target's HP is under 30% ─");
}

#[test]
fn the_history_of_morale_names_the_ability_that_shifted_it() {
    let pack = "
        abilities: [{ id: hymn, target: self, effects: [{ add: { morale: 5 } }] }]
        entities: [{ id: hero, tags: [player], stats: { instinct: 20 }, abilities: [hymn] }, { id: rat }]
        encounters: [{ id: pit, zones: [{ id: pit }], combatants: [{ entity: hero, zone: pit }, { entity: rat, zone: pit }] }]";
    Seat::playing(pack, 1).sized(120, 70).press("v Enter Tab").shows("tick 1: Hymn +5 → 75");
}

#[test]
fn both_marks_fit_beside_an_action_in_a_full_row() {
    let (folder, tutorial) = (TempDir::new().unwrap(), include_str!("../../packs/tutorial.yaml"));
    let mut seat = Seat::playing_in(folder, tutorial, Some("wind-up"), 2, None).sized(120, 36);
    assert!(seat.press("Space Space").awaits("★").has("★ai"), "{}", seat.screen());
}
