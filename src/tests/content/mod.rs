//! Abilities, statuses, triggers, arrivals and campaigns. The cases are in the `.cases` files beside
//! this one, in the form that `case` describes, with values worked out from the manual.

mod case;
mod properties;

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
