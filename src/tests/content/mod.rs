//! Abilities, statuses, triggers, arrivals and campaigns. The cases are in the `.cases` files beside
//! this one, in the form that `case` describes, with values worked out from the manual.

mod case;
mod properties;

use super::harness;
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
    ] {
        let rules = format!("abilities:\n- id: x\n  target: enemy\n  effects:\n  - {effect}");
        let yaml = harness::pack(&rules, harness::MAP, "a player ki=1 | abilities: [x]; b");
        let told = match Pack::from_yaml(&yaml, "test.yaml") {
            Ok(pack) => pack.warnings().iter().map(ToString::to_string).collect(),
            Err(error) => error.to_string(),
        };
        assert!(told.contains(remedy), "{effect}: {told}");
    }
}
