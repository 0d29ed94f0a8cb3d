//! Abilities, statuses, triggers, arrivals and campaigns. The cases are in the `.cases` files beside
//! this one, in the form that `case` describes, with values worked out from the manual.

mod case;
mod properties;

use super::harness;
use crate::campaign::Run;
use crate::model::Scene;
use crate::pack::Pack;
use case::play_all;

#[test]
fn each_deed_does_what_it_says() {
    play_all("deeds");
}

#[test]
fn effects_fall_on_those_named_and_in_order() {
    play_all("effects");
}

#[test]
fn abilities_are_aimed_paid_for_and_limited() {
    play_all("abilities");
}

#[test]
fn statuses_and_other_holders_bear_on_the_rules() {
    play_all("holders");
}

#[test]
fn triggers_fire_at_their_moments_and_in_order() {
    play_all("triggers");
}

#[test]
fn tactics_have_the_last_word() {
    play_all("tactics");
}

#[test]
fn lines_arrive_and_objectives_decide() {
    play_all("encounters");
}

#[test]
fn campaigns_carry_the_party() {
    play_all("campaigns");
}

#[test]
fn a_fault_names_its_cause_and_changes_nothing() {
    play_all("faults");
}

#[test]
fn every_recipe_of_the_cookbook_keeps_its_promise() {
    let played = play_all("cookbook");
    for title in case::recipes().keys() {
        assert!(played.contains(title), "no case plays the recipe `{title}`");
    }
}

#[test]
fn a_natural_slip_is_told_with_its_remedy() {
    for (effect, remedy) in [
        ("damage: 2-4", "not a range"),
        ("{ damage: 1, chance: 0.3 }", "percent"),
        ("{ damage: 1, if: 1 < 2 }", "always true"),
        ("then: [{ damage: 1 }]", "nothing before it"),
        ("heal: 3", "`to: self`"),
        ("add: { ki: 1 }", "`to: self`"),
        ("{ damage: 'has(target, \"nope\")' }", "`nope`"),
        ("{ damage: max(1, self.will) }", "in quotes"),
        ("{ damage: 1, if: has(target, \"b\") }", "cut short at its comma"),
        ("{ say: Run, fools }", "in quotes"),
        ("say: {self} roars", "needs quotes"),
        ("damage: - self.will", "cannot start with"),
        ("damage: *2", "in quotes"),
        ("damage: ! self.will", "write `not`"),
        ("{ damage: 1, if: target.hpRatio < 50 }", "write `0.5` for 50%"),
        ("damage: -5", "write `heal`"),
        ("damage: 1 / 0", "never has a value"),
        ("damage: amount", "under `then`"),
        ("damage: stacks", "in a status"),
    ] {
        let rules = format!("abilities:\n- id: x\n  target: enemy\n  effects:\n  - {effect}");
        let told = told(&rules);
        assert!(told.contains(remedy), "{effect}: {told}");
    }
    let status = |keys| {
        format!(
            "[{{ id: x, target: self, effects: [{{ apply: s }}] }}]\nstatuses: [{{ id: s, {keys} }}]"
        )
    };
    for (abilities, remedy) in [
        ("[{ id: x, target: self, effects: [{ attack: {} }] }]".into(), "attacks its own user"),
        ("[{ id: x, target: fallen, effects: [{ heal: 5 }] }]".into(), "write `revive`"),
        (
            "[{ id: x, target: self, cost: { morale: 101 }, effects: [{ heal: 1 }] }]".into(),
            "more than 100",
        ),
        (status("triggers: [{ when: fall, effects: [{ heal: 5, to: self }] }]"), "write `revive`"),
        (status("triggers: [{ when: expire, effects: [{ heal: 5 }] }]"), "give it a `duration`"),
    ] {
        let told = told(&format!("abilities: {abilities}"));
        assert!(told.contains(remedy), "{abilities}: {told}");
    }
}

#[test]
fn sound_content_gets_no_warning() {
    for ability in [
        "target: enemy, effects: [{ damage: 10 / tick }]",
        "target: fallen, effects: [{ revive: 1 }, { heal: 5 }]",
        "target: self, effects: [{ attack: {}, to: enemies }]",
    ] {
        assert_eq!(told(&format!("abilities: [{{ id: x, {ability} }}]")), "", "{ability}");
    }
}

/// The errors or warnings for these rules, with a player who has the ability `x`.
fn told(rules: &str) -> String {
    let yaml = harness::pack(rules, harness::MAP, "a player ki=1 | abilities: [x]; b");
    match Pack::from_yaml(&yaml, "test.yaml") {
        Ok(pack) => pack.warnings().iter().map(ToString::to_string).collect(),
        Err(error) => error.to_string(),
    }
}

/// The state of each stage of a campaign as it opens. Each fight is won at once.
fn openings(entities: &str, lines: [&str; 2], campaign: &str) -> Vec<Scene> {
    let fight = |id, line| {
        format!(
            "{{ id: {id}, zones: [{{ id: z }}], victory: {{ At once: tick > 0 }}, \
             combatants: [{{ entity: hero, zone: z, {line} }}, {{ entity: rat, zone: z }}] }}"
        )
    };
    let yaml = format!(
        "{entities}\nencounters: [{}, {}]\ncampaigns: [{{ id: c, {campaign} }}]",
        fight("a", lines[0]),
        fight("b", lines[1])
    );
    let campaign = Pack::from_yaml(&yaml, "test.yaml").unwrap().campaign(Some("c")).unwrap();
    let (mut run, mut scenes) = (Run::new(campaign.into(), 0), Vec::new());
    while run.outcome().is_none() {
        run.advance();
        run.open(&mut ()).unwrap();
        scenes.push(run.fight.scene().clone());
    }
    scenes
}

#[test]
fn a_status_that_is_brought_to_a_fight_can_summon() {
    let pack =
        "statuses: [{ id: horn, triggers: [{ when: fight-start, effects: [{ summon: wolf }] }] }]
entities: [{ id: rat }, { id: hero, tags: [ally] }, { id: wolf }]";
    for (line, campaign) in [
        ("", "stages: [{ fight: a }, { rest: [{ apply: horn }] }, { fight: b }]"),
        ("statuses: [horn]", "carry: [statuses], stages: [{ fight: a }, { fight: b }]"),
    ] {
        let last = openings(pack, [line, ""], campaign).pop().unwrap();
        assert!(last[last.encounter().find("wolf-1").unwrap()].is_fighting(), "{campaign}");
    }
}

#[test]
fn a_rest_adds_to_hp_that_are_not_carried() {
    let pack = "entities: [{ id: rat }, { id: hero, tags: [ally], maxHp: 20 }]";
    let campaign = "carry: [morale], stages: [{ fight: a }, { rest: [{ heal: 3 }] }, { fight: b }]";
    let last = openings(pack, ["hp: 5", "hp: 12"], campaign).pop().unwrap();
    assert_eq!(last[last.encounter().hero()].hp, 15);
}
