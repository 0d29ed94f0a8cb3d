//! Undo, replays, reloads and the autosave, over random play with edits.

use super::arbitrary::{Game, config, content_game, game};
use crate::engine::By;
use crate::model::Action;
use crate::pack::Pack;
use crate::playtest::{Autosave, Playtest};
use crate::replay::{Format, Input, Reader, Recording, Replay, Setup, Writer};
use proptest::prelude::*;
use proptest::sample::Index;
use std::path::{Path, PathBuf};

fn setup(yaml: &str, seed: u64) -> Setup {
    Setup::new(Pack::from_yaml(yaml, "test.yaml").unwrap(), None, seed).unwrap()
}

/// Plays the game's whims as a user would, calling `each` after every one.
fn played(game: &Game, mut each: impl FnMut(&mut Playtest)) -> Playtest {
    let mut playtest = Playtest::new(setup(&game.yaml, game.seed));
    if playtest.run().awaits_opening() {
        playtest.step().unwrap();
    }
    for whim in &game.whims {
        if playtest.fight().outcome().is_some() {
            break;
        }
        match whim.input(playtest.fight()) {
            Input::Act(_, By::Ai) => playtest.step().unwrap(),
            Input::Act(action, By::User) => playtest.take_turn(Some(action)).unwrap(),
            Input::Edit(edit) => _ = playtest.edit(edit),
            Input::Open => unreachable!("no whim opens a stage"),
        }
        each(&mut playtest);
    }
    playtest
}

fn any_game() -> impl Strategy<Value = Game> {
    prop_oneof![game(true), content_game(true)]
}

fn written(recording: &Recording) -> String {
    let mut bytes = Vec::new();
    Writer::new(&mut bytes, Format::Jsonl).whole(recording).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn read(text: &str) -> Replay {
    Reader::new(text.as_bytes()).unwrap().load()
}

fn files(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

proptest! {
    #![proptest_config(config(60))]

    #[test]
    fn save_load_and_verify_agree(game in any_game()) {
        let playtest = played(&game, |_| {});
        let text = written(playtest.recording());
        let replay = read(&text);
        assert_eq!((replay.difference, replay.damage), (None, None));
        assert_eq!(replay.recording.steps(), playtest.recording().steps());
        assert_eq!(replay.recording.latest(), playtest.recording().latest());
        assert_eq!(written(&replay.recording), text);
    }

    #[test]
    fn undo_then_redo_changes_nothing(game in any_game(), position in any::<Index>(), depth in 1..6) {
        let mut playtest = played(&game, |_| {});
        let log = written(playtest.recording());
        playtest.seek(position.index(playtest.recording().end() + 1));
        let before = (playtest.cursor(), playtest.fight().clone());
        let undone = (0..depth).take_while(|_| playtest.undo()).count();
        (0..undone).for_each(|_| assert!(playtest.redo()));
        assert_eq!((playtest.cursor(), playtest.fight().clone()), before);
        assert_eq!(written(playtest.recording()), log);
    }

    #[test]
    fn undo_returns_to_each_moment_that_the_user_acted_from(game in game(true)) {
        let mut moments = vec![(0, setup(&game.yaml, game.seed).fight())];
        let mut playtest = played(&game, |playtest| moments.push((playtest.cursor(), playtest.fight().clone())));
        for (position, fight) in moments.into_iter().rev() {
            while playtest.cursor() > position {
                assert!(playtest.undo());
            }
            assert_eq!((playtest.cursor(), playtest.fight()), (position, &fight));
        }
    }

    #[test]
    fn a_reload_of_the_same_pack_gives_the_same_fight(game in any_game()) {
        let mut playtest = played(&game, |_| {});
        let steps = playtest.recording().steps();
        let reload = reloaded(&mut playtest, setup(&game.yaml, game.seed));
        assert_eq!((reload.interruption, reload.numbers), (None, None));
        assert_eq!(playtest.recording().steps(), steps);
    }

    #[test]
    fn the_autosave_follows_every_branch(game in any_game()) {
        let folder = tempfile::tempdir().unwrap();
        let (mut autosave, mut calls) = (Autosave::new(folder.path().into()), 0);
        played(&game, |playtest| {
            autosave.save(playtest.recording(), None).unwrap();
            calls += 1;
            if calls % 5 == 0 {
                let is_present = |file: &PathBuf| Reader::open(file).unwrap().load().recording.steps() == playtest.recording().steps();
                assert!(files(folder.path()).iter().any(is_present));
                playtest.undo();
                playtest.undo();
            }
        });
    }

    #[test]
    fn a_replay_that_is_not_reproduced_shows_what_was_recorded(game in game(true)) {
        let playtest = played(&game, |_| {});
        // Another seed stands in for other rules.
        let [seed, other] = [game.seed, game.seed + 1].map(|seed| format!("\"seed\":{seed},"));
        let replay = read(&written(playtest.recording()).replacen(&seed, &other, 1));
        assert_eq!((replay.damage, replay.recording.end()), (None, playtest.recording().end()));
        for position in 0..=replay.recording.end() {
            let [shown, recorded] = [&replay.recording, playtest.recording()].map(|recording| {
                let fight = recording.fight_at(position);
                let fighters = fight.scene.fighters().iter().map(|own| (own.hp, own.morale, own.zone, own.presence, own.states));
                (fight.outcome(), fight.scene().tick(), fighters.collect::<Vec<_>>())
            });
            assert_eq!(shown, recorded, "at step {position}");
        }
    }
}

const DUEL: &str = "
entities: [{ id: hero, tags: [player], maxHp: 90, stats: { instinct: 6 } }, { id: ogre, maxHp: 90 }]
encounters:
  - id: duel
    zones: [{ id: pit, neighbors: [door] }, { id: door }]
    combatants: [{ entity: hero, zone: pit }, { entity: ogre, zone: pit }]";

#[test]
fn doing_again_what_was_undone_keeps_what_followed() {
    let mut playtest = Playtest::new(setup(DUEL, 1));
    (0..3).for_each(|_| playtest.take_turn(Some(Action::Guard)).unwrap());
    let steps = playtest.recording().steps();
    playtest.seek(0);
    playtest.take_turn(Some(Action::Guard)).unwrap();
    assert_eq!((playtest.cursor(), playtest.recording().steps()), (2, steps));
    playtest.take_turn(Some(Action::Wait)).unwrap();
    assert_eq!((playtest.cursor(), playtest.recording().end()), (4, 4));
}

#[test]
fn a_choice_that_a_reload_made_illegal_comes_back_with_the_old_pack() {
    let mut playtest = Playtest::new(setup(DUEL, 1));
    let to = playtest.setup().encounter().map.find("door").unwrap();
    for action in [Action::Guard, Action::Disengage { to }, Action::Wait] {
        playtest.take_turn(Some(action)).unwrap();
    }
    let steps = playtest.recording().steps();
    let reload =
        reloaded(&mut playtest, setup(&DUEL.replace("neighbors: [door]", "neighbors: []"), 1));
    assert!(reload.interruption.unwrap().contains("this zone has no exit"));
    assert_eq!(playtest.fight().scene().tick(), 2);
    assert_eq!(reloaded(&mut playtest, setup(DUEL, 1)).interruption, None);
    assert_eq!(playtest.recording().steps(), steps);
}

#[test]
fn the_same_action_keeps_what_followed_whoever_chooses_it() {
    let mut playtest = Playtest::new(setup(DUEL, 1));
    (0..3).for_each(|_| playtest.take_turn(None).unwrap());
    playtest.seek(0);
    playtest.take_turn(playtest.fight().suggestion()).unwrap();
    assert_eq!((playtest.cursor(), playtest.recording().end()), (2, 6));
}

#[test]
fn a_line_of_play_that_is_branched_from_stays_on_disk() {
    let (folder, mut playtest) = (tempfile::tempdir().unwrap(), Playtest::new(setup(DUEL, 1)));
    let mut autosave = Autosave::new(folder.path().into());
    for (position, action, turns) in
        [(0, Action::Guard, 5), (8, Action::Wait, 1), (0, Action::Brace, 1)]
    {
        playtest.seek(position);
        (0..turns).for_each(|_| playtest.take_turn(Some(action)).unwrap());
        autosave.save(playtest.recording(), None).unwrap();
    }
    let mut lengths: Vec<_> =
        files(folder.path()).iter().map(|file| Reader::open(file).unwrap().count()).collect();
    lengths.sort_unstable();
    assert_eq!(lengths, [2, 10, 10]);
}

#[test]
fn a_changed_amount_is_a_difference_but_no_turning_point() {
    let mut playtest = Playtest::new(setup(DUEL, 1));
    (0..3).for_each(|_| playtest.take_turn(None).unwrap());
    let tougher =
        reloaded(&mut playtest, setup(&DUEL.replace("ogre, maxHp: 90", "ogre, maxHp: 91"), 1));
    assert!(tougher.play.is_some() && tougher.turn.is_none());
    let frail =
        reloaded(&mut playtest, setup(&DUEL.replace("ogre, maxHp: 90", "ogre, maxHp: 1"), 1));
    assert!(
        frail.turn.unwrap().present.starts_with("Ogre") && frail.endings[1].starts_with("victory")
    );
}

#[test]
fn a_reload_stops_at_the_users_turn_when_the_one_before_it_is_gone() {
    let imp = "{ entity: imp, zone: pit }, ";
    let without = DUEL.replace("entities: [", "entities: [{ id: imp, stats: { instinct: 9 } }, ");
    let mut playtest =
        Playtest::new(setup(&without.replace("combatants: [", &format!("combatants: [{imp}")), 1));
    playtest.play_on(1).unwrap();
    playtest.take_turn(Some(Action::Guard)).unwrap();
    reloaded(&mut playtest, setup(&without, 1));
    let fight = playtest.fight();
    assert_eq!((fight.scene().tick(), fight.actor()), (2, fight.scene().encounter().find("hero")));
}

fn reloaded(playtest: &mut Playtest, setup: Setup) -> crate::replay::Comparison {
    playtest.switch_to(playtest.rerun(setup, &Default::default()))
}
