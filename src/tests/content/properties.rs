//! What holds in every fight, whatever its content.

use crate::ai::{self, Player, Policy, Stop};
use crate::campaign::Run;
use crate::engine::{AnySink, By, Dice, Event, Fight, KeyedDice, Throw, forecast};
use crate::formula::Terms;
use crate::model::{Controls, Scene};
use crate::pack::Pack;
use crate::replay::Input;
use crate::tests::arbitrary::{config, content_game, content_yaml};
use crate::tests::harness::{self, encounter};
use proptest::prelude::*;
use std::collections::HashSet;

/// The real dice, which refuse to be asked the same thing twice.
struct Unrepeated(KeyedDice, HashSet<[u64; 5]>);

impl Dice for Unrepeated {
    fn roll(&mut self, throw: Throw) -> i32 {
        let Throw { kind, tick, turn_of, roller, ordinal, .. } = throw;
        let key = [kind as u64, tick.into(), turn_of, roller, ordinal.into()];
        assert!(self.1.insert(key), "{throw:?} was thrown before");
        self.0.roll(throw)
    }
}

/// All of a scene that a log shows.
fn shown(scene: &Scene) -> Vec<String> {
    let show = |who| {
        let own = &scene[who];
        let statuses = scene.statuses(who).map(|(id, held)| (id, held.stacks, held.source));
        let (statuses, resources) = (Vec::from_iter(statuses), Vec::from_iter(scene.holdings(who)));
        let place = (scene.tick(), own.presence, own.zone, own.side, own.states, own.stats);
        let uses = Vec::from_iter(scene.abilities(who).map(|id| scene.kit(who).use_of(id).times));
        format!("{:?}", (place, own.hp, own.morale, statuses, resources, uses))
    };
    scene.encounter().everyone().map(show).collect()
}

/// The chance of the first roll, unless dice came before it.
fn first_chance<'a>(events: impl IntoIterator<Item = &'a Event>) -> Option<i32> {
    harness::first_chance(
        events.into_iter().take_while(|event| !matches!(event, Event::Dice { .. })),
    )
}

fn play_through(run: &mut Run, events: &mut Vec<Event>) {
    while run.outcome().is_none() {
        run.advance();
        run.play_stage(Player::AI, AnySink::new(events), &Stop::default()).unwrap();
    }
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn numbers_stay_in_range(game in content_game(true)) {
        for moment in game.moments() {
            let scene = moment.after.scene();
            crate::tests::properties::assert_matches_a_recount(scene);
            for who in scene.encounter().everyone() {
                assert!((scene[who].is_fighting().into()..=scene[who].max_hp).contains(&scene[who].hp));
                for (status, held) in scene.statuses(who) {
                    assert!((1..=scene.content()[status].max_stacks).contains(&held.stacks));
                    assert_ne!(held.turns, Some(0));
                }
            }
        }
    }

    #[test]
    fn the_chance_foreseen_is_the_one_rolled(game in content_game(false)) {
        for moment in game.moments() {
            let Input::Act(action, _) = moment.step.input else { continue };
            let story = forecast::success::<Terms>(&moment.before, action, forecast::Faces::Middle);
            if let Some(foreseen) = first_chance(&story.unwrap().events) {
                assert_eq!(first_chance(moment.events()), Some(foreseen));
            }
        }
    }

    #[test]
    fn every_policy_plays_legally_to_the_end_and_no_roll_repeats(
        yaml in content_yaml(),
        seed in 0..1_000_u64,
    ) {
        let encounter = std::sync::Arc::new(encounter(&yaml));
        for policy in [Policy::Ai, Policy::Reckless, Policy::Random, Policy::Skilled] {
            let mut fight = Fight::unopened(encounter.clone(), seed);
            let mut dice = Unrepeated(KeyedDice(fight.scene.seed), HashSet::new());
            fight.open(&mut AnySink::with_dice(&mut (), &mut dice)).unwrap();
            // A turn has at most two actions, so there is no way to go on for ever.
            let mut left = 2 * encounter.cast.len() as u32 * encounter.tick_limit;
            while fight.outcome().is_none() {
                let player = Player { policy, controls: Controls::Party };
                let (action, by) = ai::decide(&fight, player, &Stop::default()).unwrap();
                assert_eq!(fight.check(action), Ok(()), "{policy}: {action:?}");
                fight.resolve(action, by, &mut AnySink::with_dice(&mut (), &mut dice)).unwrap();
                left = left.checked_sub(1).expect("a fight that ends");
            }
        }
    }

    #[test]
    fn following_the_events_gives_the_scene_that_was_played(game in content_game(false)) {
        for moment in game.moments() {
            let Input::Act(action, by) = moment.step.input else { continue };
            let (mut followed, mut silent) = (moment.before.clone(), moment.before.clone());
            for entry in &moment.step.entries {
                followed.follow(entry.tick, &entry.event);
            }
            assert_eq!(shown(followed.scene()), shown(moment.after.scene()));
            silent.resolve(action, by, &mut ()).unwrap();
            assert!(silent == moment.after, "recording changed the fight");
        }
    }

    #[test]
    fn a_test_that_is_skipped_would_have_found_nothing(game in content_game(false)) {
        for moment in game.moments() {
            let Input::Act(action, _) = moment.step.input else { continue };
            let (mut thrifty, mut thorough) = (moment.before.clone(), moment.before.clone());
            (thorough.scene.needs_test, thorough.scene.tests_every_change) = (true, true);
            assert!(thorough.act(action) == thrifty.act(action));
        }
    }

    #[test]
    fn what_the_ai_remembers_is_what_it_would_work_out(game in content_game(true)) {
        let player = Player { policy: Policy::Skilled, controls: Controls::Party };
        let worths = |scene: &Scene, actor| {
            let (_, account) = ai::explain(scene, actor, player).unwrap();
            Vec::from_iter(account.weighed.iter().map(|own| (own.action, own.worth)))
        };
        for (index, moment) in game.moments().enumerate().take(40) {
            let (scene, actor) = (moment.before.scene(), moment.step.actor);
            let remembered = worths(scene, actor);
            if index % 4 == 3 {
                // A revised encounter has no estimates, and its scene works everything out anew.
                let mut fresh = scene.clone();
                fresh.revise(|_| {});
                assert_eq!(fresh.fighters(), scene.fighters());
                assert_eq!(worths(&fresh, actor), remembered);
            }
        }
    }

    #[test]
    fn a_run_that_is_used_again_plays_as_a_new_one(yaml in content_yaml()) {
        let yaml = format!(
            "{yaml}\ncampaigns: [{{ id: c, carry: [hp, resources, morale, statuses], stages: \
             [{{ fight: e }}, {{ rest: [{{ revive: 1d4 }}, {{ apply: s1 }}] }}, {{ fight: e }}] }}]"
        );
        let campaign = Pack::from_yaml(&yaml, "test.yaml").unwrap().campaign(Some("c")).unwrap();
        let campaign = std::sync::Arc::new(campaign);
        let log = |run: &mut Run| {
            let mut events = Vec::new();
            play_through(run, &mut events);
            events
        };
        let mut used = Run::new(campaign.clone(), 9);
        for seed in 0..3 {
            used.restart(seed);
            assert!(log(&mut used) == log(&mut Run::new(campaign.clone(), seed)));
        }
    }
}

#[test]
fn a_split_pack_plays_as_the_whole_one() {
    let whole = include_str!("../../../tests/packs/barrow.yaml");
    let (rules, rest) = whole.split_at(whole.find("\nentities:").unwrap());
    let (entities, dungeon) = rest.split_at(rest.find("\nparties:").unwrap());
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("rules.yaml", rules.to_owned()),
        ("bestiary.yaml", format!("include: [rules.yaml]{entities}")),
        ("dungeon.yaml", format!("include: [bestiary.yaml, rules.yaml]{dungeon}")),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let logs = |pack: Pack| {
        let mut run = Run::new(pack.campaign(Some("barrow")).unwrap().into(), 0);
        let mut events = Vec::new();
        for seed in 0..5 {
            run.restart(seed);
            play_through(&mut run, &mut events);
        }
        events
    };
    let split = logs(Pack::open(folder.path().join("dungeon.yaml")).unwrap());
    assert!(split.iter().any(|event| matches!(event, Event::Action { by: By::Ai, .. })));
    assert!(split == logs(Pack::from_yaml(whole, "barrow.yaml").unwrap()));
}
