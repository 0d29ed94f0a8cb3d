//! What holds in every fight, however it is set up and played.

use super::arbitrary::{config, content_game, game, pack_yaml};
use super::harness::{self, encounter, in_fight, side};
use crate::ai::rollout::Rollouts;
use crate::ai::{Player, Stop};
use crate::engine::{Event, EventKind, Fight, Happening, MoraleReason, Outcome, RollKind};
use crate::lab::Batch;
use crate::model::State::*;
use crate::model::{Scene, Who};
use crate::pack::Pack;
use crate::replay::{Input, Recording, Setup};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use std::collections::HashMap;
use strum::VariantArray;

fn cover_given(scene: &Scene, who: Who) -> i32 {
    let has = |tags: [&str; 2]| tags.iter().any(|tag| scene.has_tag(who, tag));
    match () {
        () if scene[who].is(Fleeing) => 0,
        () if has(["role:bodyguard", "role:sentinel"]) => 15,
        () if has(["role:brute", "role:elite"]) => 8,
        () if has(["role:coward", "role:backliner"]) => 2,
        () => 5,
    }
}

pub fn assert_matches_a_recount(scene: &Scene) {
    let (everyone, on) = (in_fight(scene), harness::has_engagement(scene));
    for &who in &everyone {
        let me = &scene[who];
        let near = everyone.iter().filter(|&&other| other != who && scene[other].zone == me.zone);
        let (allies, enemies): (Vec<Who>, Vec<Who>) =
            near.partition(|&&other| side(scene, other) == side(scene, who));
        assert_eq!(scene.allies(who).collect::<Vec<_>>(), allies);
        assert_eq!(scene.enemies(who).collect::<Vec<_>>(), enemies);
        let cover = allies.iter().map(|&ally| cover_given(scene, ally)).sum();
        assert_eq!(harness::totals(scene, who), [allies.len() as i32, enemies.len() as i32, cover]);

        let ranged = scene.has_tag(who, "ranged") || scene.has_tag(who, "caster");
        let guarded = allies.iter().any(|&ally| scene.has_tag(ally, "bodyguard"));
        assert_eq!(me.is(Isolated), on && allies.is_empty());
        assert_eq!(me.is(Backline), on && ranged && !me.is(Engaged));
        assert_eq!(me.is(Protected), on && guarded && !harness::is_outflanked(scene, who));
        if !on || harness::in_chokepoint(scene, who) {
            assert_eq!(me.is(Engaged), on);
        }
    }
}

/// A property says nothing about a rule that the random fights never reach.
#[test]
fn the_random_fights_reach_every_event_mechanic_and_outcome() {
    let (games, mut runner) =
        (prop_oneof![3 => game(true), 1 => content_game(true)], TestRunner::new(config(0)));
    let (mut unseen, mut outcomes) = (Vec::from_iter(Happening::all()), Outcome::VARIANTS.to_vec());
    // Only a campaign has stages.
    unseen.retain(|&happening| happening != Happening::Event(EventKind::StageStart));
    for _ in 0..400 {
        for moment in games.new_tree(&mut runner).unwrap().current().moments() {
            unseen.retain(|happening| !moment.events().any(|event| happening.is(event)));
            outcomes.retain(|&outcome| moment.after.outcome() != Some(outcome));
        }
    }
    assert_eq!((unseen, outcomes), (vec![], vec![]));
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn numbers_stay_in_range_and_derived_states_match_a_recount(game in game(true)) {
        for moment in game.moments() {
            assert_matches_a_recount(moment.before.scene());
            let scene = moment.after.scene();
            for who in scene.encounter().everyone() {
                let fighter = &scene[who];
                assert!((fighter.is_fighting().into()..=fighter.max_hp).contains(&fighter.hp));
                assert!((0..=100).contains(&fighter.morale));
                assert!((0..=9).contains(&scene.resource(who, "ki").unwrap_or(0)));
            }
        }
    }

    #[test]
    fn defeats_cost_at_most_20_morale_a_tick(game in game(true)) {
        let mut losses = HashMap::new();
        for moment in game.moments() {
            for event in moment.events().skip_while(|event| !matches!(event, Event::Defeated { .. })) {
                if let Event::MoraleShift { who, delta: delta @ ..0, reason, .. } = *event {
                    use MoraleReason::*;
                    assert!(matches!(reason, AllyDefeated | Rout | Resource));
                    *losses.entry((moment.step.tick, who)).or_insert(0) -= delta;
                }
            }
        }
        assert!(losses.values().all(|&loss| loss <= 20), "{losses:?}");
    }

    #[test]
    fn only_eligible_allies_roll_to_intercept_and_never_one_in_flight(game in game(true)) {
        for moment in game.moments() {
            let scene = moment.before.scene();
            for event in moment.events() {
                if let Event::Roll { kind: RollKind::Intercept, roller, target, .. } = *event {
                    let target = target.unwrap();
                    assert!(!scene[roller].is(Fleeing));
                    assert!(scene.allies(target).any(|ally| ally == roller));
                    let screens = scene[target].is(Backline) && scene[roller].is(Engaged);
                    assert!(screens || scene.has_tag(target, "player"));
                }
            }
        }
    }

    #[test]
    fn the_ai_picks_legal_actions_and_every_fight_ends(game in game(true)) {
        let (mut turns, mut ends) = (Vec::new(), 0);
        for moment in game.moments() {
            let fight = &moment.before;
            assert!(fight.legal_actions().contains(&fight.suggestion().unwrap()));
            // One turn each in a tick, and a last tick, leave no way to go on for ever.
            assert!(fight.scene().tick() <= harness::tick_limit(fight.scene()));
            if let Input::Act(..) = moment.step.input {
                let turn = (moment.step.tick, moment.step.actor);
                assert!(fight.scene()[turn.1].is_fighting() && !turns.contains(&turn));
                turns.push(turn);
            }
            ends += moment.events().filter(|event| matches!(event, Event::FightEnd { .. })).count();
        }
        assert_eq!(ends, 1);
    }
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn the_same_seed_and_choices_give_the_same_log(game in game(true)) {
        let log = || game.moments().map(|moment| moment.step).collect::<Vec<_>>();
        assert_eq!(log(), log());
    }

    #[test]
    fn recording_never_changes_a_fight(game in game(true)) {
        let pack = Pack::from_yaml(&game.yaml, "test.yaml").unwrap();
        let mut recording = Recording::new(Setup::new(pack, None, game.seed).unwrap());
        let mut silent = recording.latest().clone();
        for moment in game.moments() {
            match moment.step.input {
                Input::Act(action, by) => {
                    silent.resolve(action, by, &mut ()).unwrap();
                }
                Input::Edit(ref edit) => silent.edit(edit, &mut ()).unwrap(),
                Input::Open => unreachable!("a game starts open"),
            }
            recording.play(moment.step.input).unwrap();
            assert_eq!(silent, moment.after);
            assert_eq!(recording.latest(), &moment.after);
        }
        assert_eq!(recording.fight_at(recording.end()), silent);
    }

    #[test]
    fn a_batch_plays_the_same_fights_as_one_at_a_time(yaml in pack_yaml()) {
        let encounter = std::sync::Arc::new(encounter(&yaml));
        let (mut victories, mut ticks, mut events) = (0, 0, Vec::<Event>::new());
        for seed in 0..8 {
            let mut fight = Fight::new(encounter.clone(), seed);
            while let Some(action) = fight.suggestion() {
                events.extend(fight.act(action).unwrap());
            }
            victories += u64::from(fight.outcome() == Some(Outcome::Victory));
            ticks += u64::from(fight.scene().tick());
        }
        let tally = Batch { threads: 1, ..Batch::of(8) }.simulate(&encounter).unwrap();
        assert_eq!((tally.outcome(Outcome::Victory).hits, tally.total_ticks()), (victories, ticks));
        assert_eq!(tally.events.iter().sum::<u64>(), events.len() as u64);
    }

    #[test]
    fn rollouts_do_not_depend_on_the_real_dice(game in game(false)) {
        for moment in game.moments().step_by(10) {
            let wins = |fight: &Fight| {
                let stop = Stop::default();
                let mut rollouts = Rollouts::new(fight, 0, &stop);
                Vec::from_iter((0..8).map(|number| rollouts.outcome(fight.suggestion(), Player::AI, number)))
            };
            assert_eq!(wins(&moment.before), wins(&harness::reseeded(&moment.before, game.seed + 1)));
        }
    }
}
