//! Fights that are too long to hold as events.

use super::Seat;
use shieldwall::Pack;
use shieldwall::Player;
use shieldwall::internal::Autosave;
use shieldwall::internal::Opening;
use shieldwall::internal::{Format, Input, Reader, Recording, Setup, Step, Time, Writer};

/// 9,000 steps, so that checkpoints are thinned out and an autosave is abridged.
const LONG: &str = "
entities:
  - { id: hero, tags: [player, zombie], maxHp: 1000000 }
  - { id: foe, tags: [zombie], maxHp: 1000000 }
encounters:
  - id: long
    tickLimit: 3000
    zones: [{ id: z }]
    combatants: [{ entity: hero, zone: z }, { entity: foe, zone: z, count: 2 }]";

fn recording() -> Recording {
    let setup = Setup::new(Pack::from_yaml(LONG, "long.yaml").unwrap(), None, 1).unwrap();
    let mut recording = Recording::new(setup);
    recording.play_until(Player::AI, |_| false).unwrap();
    recording
}

#[test]
fn any_moment_is_as_it_was_played() {
    let mut recording = recording();
    let mut fight = recording.setup.fight();
    for position in 0..9_000 {
        let before = fight.clone();
        let step = Step::play(&mut fight, Input::auto(&before, Player::AI).unwrap()).unwrap();
        if position % 455 == 0 || (4_095..=4_097).contains(&position) {
            assert_eq!((recording.fight_at(position), &*recording.step(position)), (before, &step));
            assert_eq!(
                recording.start_of(Time { stage: 0, tick: step.tick }),
                position - position % 3
            );
        }
    }
    for position in [8_192, 4_097, 4_096, 63, 0] {
        let mut cut = recording.clone();
        cut.truncate(position);
        cut.play_until(Player::AI, |_| false).unwrap();
        assert_eq!((cut.parting(&recording), cut.latest()), (Some(position), &fight));
        assert_eq!(cut.fight_at(8_500), recording.fight_at(8_500));
        recording = cut;
    }
}

#[test]
fn lines_that_are_saved_in_the_background_are_all_saved() {
    let yaml = LONG.replace("count: 2", "count: 19");
    let mut recording =
        Recording::new(Setup::new(Pack::from_yaml(&yaml, "long.yaml").unwrap(), None, 1).unwrap());
    let folder = tempfile::tempdir().unwrap();
    let mut autosave = Autosave::new(folder.path().into());
    for (position, ticks) in [(0, 2_700), (54_000, 2_800), (52_000, 2_650), (53_000, 2_651)] {
        recording.truncate(position);
        recording.play_until(Player::AI, |fight| fight.scene().tick() > ticks).unwrap();
        autosave.save(&recording, None).unwrap();
    }
    autosave.retry().unwrap();
    let mut from_start = recording.playback(0);
    for position in [1_030, 50_175, 50_176, 52_300] {
        from_start.skip_to(position);
        assert_eq!(recording.fight_at(position), from_start.run.fight);
    }
    let files = std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
    let mut lengths: Vec<_> =
        files.map(|file| Reader::open(&file).unwrap().load().recording.end()).collect();
    lengths.sort_unstable();
    assert_eq!(lengths, [20 * 2_651, 20 * 2_800]);
}

#[test]
fn a_long_fight_is_saved_in_a_few_bytes_a_step_and_reads_back_whole() {
    let (recording, mut bytes) = (recording(), Vec::new());
    Writer::new(&mut bytes, Format::Jsonl).whole_abridged(&recording).unwrap();
    assert!(bytes.len() < 4 * recording.end());
    assert_eq!(Reader::new(&bytes[..]).unwrap().last().as_ref(), Some(&*recording.step(8_999)));
    let replay = Reader::new(&bytes[..]).unwrap().load();
    assert_eq!((&replay.difference, &replay.damage), (&None, &None));
    assert_eq!(replay.recording.latest(), recording.latest());

    let text = String::from_utf8(bytes).unwrap();
    for (good, bad) in
        [(r#""order":[0,"#, r#""order":[99,"#), (r#""verb":"attack""#, r#""verb":"fly""#)]
    {
        let damaged = text.replacen(good, bad, 1);
        assert_eq!(Reader::new(damaged.as_bytes()).unwrap().load().damage.unwrap().line, 2);
    }

    let mut seat = Seat::new(tempfile::tempdir().unwrap(), Opening::Replay(replay).into());
    seat.press("End").shows("STALEMATE").press("t 2900 Enter g Enter").shows("tick 2901");
    assert!(seat.autosaves()[0].metadata().unwrap().len() < 40_000);
    seat.reopened()
        .press("Enter")
        .shows("tick 2901")
        .press("Home / guards Enter")
        .shows("tick 2900");
}
