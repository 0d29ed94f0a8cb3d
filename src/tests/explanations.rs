//! What is shown about a fight is what the fight then does.

use super::arbitrary::{Moment, config, content_game, game};
use super::harness::{Faces, first_chance, in_fight};
use crate::ai;
use crate::engine::forecast::{self, Forecast};
use crate::engine::{AnySink, By, Event, Fight, RollKind};
use crate::formula::{Sum, Term, defense, intercept, morale};
use crate::model::{Action, Cause, Player, Who};
use crate::narrate::{Bounds, Page, Row, about, inspect, offers, preview};
use crate::replay::Input;
use proptest::prelude::*;

fn total(terms: &[Term]) -> i32 {
    terms.iter().map(|term| term.value).sum()
}

/// Whether each roll passed, and which way the action went, with these faces on the dice.
fn throw(fight: &Fight, action: Action, faces: &[i32]) -> (Vec<bool>, Way) {
    let mut events = Vec::<Event<()>>::new();
    fight
        .clone()
        .resolve(action, By::User, &mut AnySink::with_dice(&mut events, &mut Faces(faces.iter())))
        .unwrap();
    let passes = events.iter().filter_map(|event| match *event {
        Event::Roll { success, forced: false, .. } => Some(success),
        _ => None,
    });
    (passes.collect(), Way::of(&events))
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Certain,
    Succeeds,
    Fails,
    TakenBy(Who),
}

impl Way {
    fn of(events: &[Event<()>]) -> Self {
        events.iter().fold(Self::Certain, |way, event| match (way, event) {
            (Self::Certain, Event::Roll { success: true, .. }) => Self::Succeeds,
            (Self::Certain, Event::Roll { .. }) => Self::Fails,
            (_, &Event::Intercepted { interceptor, .. }) => Self::TakenBy(interceptor),
            _ => way,
        })
    }
}

/// Every end of the tree of rolls after `faces`, by trying all 100 faces of each die.
fn enumerate(fight: &Fight, action: Action, faces: &[i32]) -> Vec<(Way, f64)> {
    let (passes, way) = throw(fight, action, faces);
    if passes.len() == faces.len() {
        return vec![(way, 1.0)];
    }
    let longer = (1..=100).map(|face| [faces, &[face]].concat());
    let (good, bad): (Vec<_>, Vec<_>) =
        longer.partition(|longer| throw(fight, action, longer).0[faces.len()]);
    let mut ends = Vec::new();
    for alike in [good, bad].into_iter().filter(|alike| !alike.is_empty()) {
        let share = alike.len() as f64 / 100.0;
        ends.extend(enumerate(fight, action, &alike[0]).iter().map(|&(way, p)| (way, p * share)));
    }
    ends
}

/// It has words, and each total under a run of terms is their sum.
fn assert_sound(page: &Page) {
    assert!(!page.to_string().trim().is_empty());
    let mut terms = Vec::new();
    for row in &page.rows {
        match row {
            Row::Term(term) => terms.push(term.clone()),
            Row::Total(_, value) if !terms.is_empty() => {
                assert_eq!(value.trim_end_matches('%').parse(), Ok(total(&terms)), "{page}");
                terms.clear();
            }
            _ => assert!(terms.is_empty(), "terms without a total in {page}"),
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn terms_add_up_to_each_value(game in prop_oneof![game(true), content_game(true)]) {
        for moment in game.moments() {
            for event in moment.events() {
                if let Event::Roll { chance: value, terms, .. }
                | Event::Damage { damage: value, terms, .. }
                | Event::Healed { amount: value, terms, .. }
                | Event::MoraleShift { delta: value, terms, .. }
                | Event::Flee { threshold: value, terms, .. } = event
                {
                    assert_eq!(total(terms), *value, "{event:?}");
                }
            }
            let (scene, actor) = (moment.before.scene(), moment.step.actor);
            let mut sums: Vec<Sum> = vec![defense::guard(scene, actor), morale::flee_threshold(scene, actor).unwrap()];
            sums.extend(scene.allies(actor).map(|ally| intercept::chance(scene, ally, actor).unwrap()));
            let (_, account) = ai::explain(scene, actor, Player::default()).unwrap();
            sums.extend(account.scored.into_iter().map(|candidate| candidate.score));
            for sum in sums {
                assert_eq!(total(&sum.terms), sum.value, "{sum:?}");
            }
        }
    }

    #[test]
    fn the_menus_chance_is_the_chance_then_rolled(game in game(true)) {
        for moment in game.moments() {
            if let Input::Act(action, _) = moment.step.input {
                let shown = preview(&moment.before, action).chance;
                assert_eq!(shown, Bounds::of(first_chance(moment.events())));
            }
        }
    }

    #[test]
    fn the_shown_odds_of_interception_are_those_then_rolled(game in game(true)) {
        for moment in game.moments() {
            for event in moment.events() {
                if let Event::Roll { kind: RollKind::Intercept, roller, target, chance, .. } = *event {
                    let screen = forecast::Screen::of(moment.before.scene(), target.unwrap());
                    assert!(screen.unwrap().0.contains(&(roller, Ok(chance))));
                }
            }
        }
    }

    #[test]
    fn the_first_reason_is_the_choice(game in game(true)) {
        for moment in game.moments() {
            let scene = moment.before.scene();
            for who in in_fight(scene) {
                let (choice, account) = ai::explain(scene, who, Player::default()).unwrap();
                assert!(account.scored.is_sorted_by_key(|candidate| -candidate.score.value));
                let first = account.habit.map_or_else(|| account.scored[0].action, |habit| habit.1);
                assert_eq!((first, Ok(choice)), (choice, ai::choose(scene, who)));
            }
        }
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn the_forecast_equals_an_enumeration_of_the_dice(game in game(true)) {
        for moment in game.moments().take(40) {
            let Input::Act(action, _) = moment.step.input else { continue };
            let ends = enumerate(&moment.before, action, &[]);
            let branches = Forecast::of(&moment.before, action).unwrap().branches;
            for (way, _) in &ends {
                let odds: f64 = ends.iter().filter(|end| end.0 == *way).map(|end| end.1).sum();
                let alike = branches.iter().filter(|(_, story)| Way::of(&story.events) == *way);
                let forecast: f64 = alike.map(|branch| branch.0).sum();
                assert!((forecast - odds).abs() < 1e-9, "{forecast} against {ends:?}");
            }
            let whole: f64 = branches.iter().map(|branch| branch.0).sum();
            assert!((whole - 1.0).abs() < 1e-9);
        }
    }

    #[test]
    fn with_content_the_chance_first_rolled_is_one_that_the_menu_showed(game in content_game(true)) {
        for moment in game.moments().take(30) {
            let Input::Act(action, by) = moment.step.input else { continue };
            let options = offers(&moment.before).into_iter().flat_map(|offer| offer.options).flatten();
            assert_eq!(Vec::from_iter(options), moment.before.legal_actions());

            let (mut fight, mut story) = (moment.before.clone(), forecast::Story::<()>::default());
            fight.resolve(action, by, &mut story).unwrap();
            let own = action.ability().map(Cause::Ability);
            let first = story.events.iter().zip(&story.causes).find_map(|(event, &cause)| match *event {
                Event::Roll { chance, .. } if cause == own => Some(Some(chance)),
                // From here on the fight may have gone another way than any that was previewed.
                Event::Dice { .. } | Event::Roll { .. } => Some(None),
                _ => None,
            });
            if let (Some(Some(rolled)), Some(shown)) = (first, preview(&moment.before, action).chance) {
                assert!((shown.low..=shown.high).contains(&rolled), "{rolled} is not in {shown}");
            }
        }
    }

    #[test]
    fn every_page_can_be_built_at_every_moment(game in game(true)) {
        assert_pages_are_sound(game.moments());
    }
}

proptest! {
    // Each page of an ability plays it hundreds of times.
    #![proptest_config(config(12))]

    #[test]
    fn every_page_can_be_built_with_content(game in content_game(true)) {
        assert_pages_are_sound(game.moments().take(15));
    }
}

fn assert_pages_are_sound(moments: impl Iterator<Item = Moment>) {
    let mut history = Vec::new();
    for moment in moments {
        let (scene, encounter) = (moment.before.scene(), moment.before.scene().encounter());
        for objective in encounter.victory.iter().chain(&encounter.defeat) {
            assert!(!objective.condition.nearness(scene).is_empty());
        }
        assert!(encounter.arrivals.iter().all(|own| !about::due(scene, own).is_empty()));
        offers(&moment.before)
            .iter()
            .for_each(|own| assert_sound(&inspect::offer(&moment.before, own)));
        for action in moment.before.legal_actions() {
            assert_sound(&inspect::action(&moment.before, action));
        }
        for index in 0..moment.step.entries.len() {
            assert_sound(&inspect::past(&moment.before, &moment.step.entries, index, Player::AI));
        }
        history.extend(moment.step.entries);
        let scene = moment.after.scene();
        for who in scene.encounter().everyone() {
            assert_sound(&inspect::combatant(scene, who, &history, Player::AI));
            assert_sound(&inspect::interception(scene, who, moment.step.actor));
        }
        assert_sound(&inspect::decision(moment.before.scene(), moment.step.actor, Player::AI));
    }
}
