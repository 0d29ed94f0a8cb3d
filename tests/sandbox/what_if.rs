//! Edits of statuses and abilities, faults, and packs in several files.

use super::Seat;
use crossterm::event::{Event, KeyCode};
use serde_json::{Value, json};
use shieldwall::internal::AppEffect;
use tempfile::TempDir;

const PIT: &str = "
extraStats: { armor: 2 }
statuses: [{ id: cursed, duration: 3, maxStacks: 4 }]
abilities: [{ id: zap, target: enemy, cooldown: 2, uses: 3, effects: [{ damage: 8 / self.armor }] }]
entities:
  - { id: hero, tags: [player], stats: { instinct: 9 }, abilities: [zap] }
  - { id: ogre, maxHp: 90 }
encounters:
  - { id: pit, zones: [{ id: pit }], combatants: [{ entity: hero, zone: pit }, { entity: ogre, zone: pit }] }";

/// Moves down the editor to a row.
fn select<'a>(seat: &'a mut Seat, label: &str) -> &'a mut Seat {
    let row = format!("▶ {label}");
    assert!((0..60).any(|_| seat.press("Down").has(&row)), "no `{label}` on\n{}", seat.screen());
    seat
}

#[test]
fn the_editor_sets_statuses_abilities_and_extra_stats() {
    let mut seat = Seat::playing(PIT, 1);
    select(seat.press("e"), "armor").press("Right");
    select(&mut seat, "add a status").press("Enter Enter Down Right Down Left Down Enter");
    select(&mut seat, "Zap: cooldown").press("Right Down Left").shows("must be from 0");
    let edits =
        seat.press("Right Esc").verified().into_iter().filter(|line| line["type"] == "edit");
    let fields = ["extraStat", "statusId", "abilityId", "value", "stacks", "turns", "times"];
    let set = |edit: Value| {
        fields.iter().map(|&key| edit[key].clone()).filter(|own| !own.is_null()).collect::<Value>()
    };
    assert_eq!(
        edits.map(set).collect::<Value>(),
        json!([
            ["armor", 3],
            ["cursed", 1, 3],
            ["cursed", 2, 3],
            ["cursed", 2, 2],
            ["cursed", 0],
            ["zap", 1],
            ["zap", 1]
        ])
    );
}

#[test]
fn a_fault_is_shown_and_play_goes_on() {
    let mut seat = Seat::playing(&PIT.replace("armor: 2", "armor: 0"), 1);
    seat.press("v Enter").shows("zero").press("g Enter");
    assert_eq!(seat.verified()[1]["verb"], "guard");

    let opening = "triggers: [{ when: fight-start, effects: [{ damage: 1 / (self.armor - 2) }] }]";
    let mut seat = Seat::playing(&PIT.replace("maxHp: 90", opening), 1);
    seat.shows("zero").press("Enter").shows("zero").save_pack(PIT).press("g Enter");
    assert_eq!(seat.verified()[1]["verb"], "guard");
}

#[test]
fn saving_any_included_file_reloads_and_e_opens_the_one_at_fault() {
    let folder = TempDir::new().unwrap();
    let [sheet, more] = ["monsters.csv", "more/later.yaml"].map(|name| folder.path().join(name));
    std::fs::write(&sheet, "id,maxHp\nogre,77\n").unwrap();
    let root =
        format!("include: [monsters.csv]{}", PIT.replace("  - { id: ogre, maxHp: 90 }\n", ""));
    let mut seat = Seat::playing_in(folder, &root, None, 1, None);
    std::fs::write(&sheet, "id,maxHp\nogre,66\n").unwrap();
    seat.awaits("66/66");
    std::fs::write(&sheet, "id,maxHp\nimp,1\nogre,many\n").unwrap();
    let effect = seat.awaits("The pack has errors").send(Event::Key(KeyCode::Char('E').into()));
    assert_eq!(effect, Some(AppEffect::Edit(sheet.clone(), Some(3))));

    // A file is named before it is there.
    std::fs::remove_file(&sheet).unwrap();
    seat.save_pack(&root.replace("monsters.csv", "more/later.yaml")).shows("cannot read");
    std::fs::create_dir(more.parent().unwrap()).unwrap();
    std::fs::write(&more, "entities: [{ id: ogre, maxHp: 55 }]").unwrap();
    seat.awaits("55/55");
}
