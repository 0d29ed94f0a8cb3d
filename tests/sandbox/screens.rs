//! Snapshots of the screens, without the odds that workers bring.

use super::content::siege;
use super::{BENCHMARK, EXAMPLE, Seat};
use insta::assert_snapshot;

#[test]
fn the_fight_tab() {
    let mut seat = Seat::playing(BENCHMARK, 5).sized(80, 24);
    assert_snapshot!("small", seat.screen());
    assert_snapshot!("small_inspector", seat.press("a a i").screen());
    assert_snapshot!("small_interception", seat.press("Esc Enter Tab Tab").screen());
    assert_snapshot!("small_editor", seat.press("e").screen());
    assert_snapshot!("small_help", seat.press("Esc ?").screen());
    assert_snapshot!(
        "small_summary",
        seat.press("Esc Esc").press(&"Space ".repeat(30)).press("Up Down").screen()
    );
}

#[test]
fn abilities_objectives_and_the_map() {
    let mut seat = Seat::playing(&siege(), 1).sized(80, 24);
    assert_snapshot!("small_abilities", seat.press("a v v x").screen());
    assert_snapshot!("large", seat.sized(200, 50).press("Enter").screen());
}

#[test]
fn the_inspector_follows_each_panel() {
    let mut seat = Seat::playing(EXAMPLE, 3);
    assert_snapshot!("action", seat.press("Enter Enter").screen());
    assert_snapshot!("combatant", seat.press("Tab Down").screen());
    assert_snapshot!("interception", seat.press("Up Tab").screen());
    assert_snapshot!("past_roll", seat.press("Esc Enter / hits Space Mara Enter").screen());
}

#[test]
fn a_window_that_is_too_small_says_so() {
    Seat::playing(BENCHMARK, 5).sized(60, 20).shows("too small: 60×20, and shieldwall needs 80×24");
}

#[test]
fn long_and_wide_names_keep_the_borders_straight() {
    let names = [
        "盾持ちの侍、とても長い名前の持ち主です",
        "🏴‍☠️ Captain 🦜🦜🦜🦜🦜🦜🦜🦜🦜",
        &"Long".repeat(80),
    ];
    let yaml = ["captain", "shield", "ogre"].iter().zip(names).fold(
        BENCHMARK.to_owned(),
        |yaml, (id, name)| {
            yaml.replace(&format!("{{ id: {id},"), &format!("{{ id: {id}, name: \"{name}\","))
        },
    );
    for (width, height) in [(80, 24), (121, 36)] {
        let mut seat = Seat::playing(
            &yaml.replace("id: yard,", "id: yard, name: 中庭中庭中庭中庭中庭中庭中庭,"),
            5,
        )
        .sized(width, height);
        for keys in ["", "Enter Enter", "Tab", "Tab", "Tab", "Tab", "e", "Enter", "Esc Esc z"] {
            seat.press(keys).has_straight_borders();
        }
    }
}

impl Seat {
    #[track_caller]
    pub fn has_straight_borders(&mut self) {
        let (screen, (width, height)) = (self.screen(), self.size);
        for row in screen.lines().skip(3).take(usize::from(height) - 4) {
            let is_edge =
                |edge: Option<char>| edge.is_some_and(|edge| "│├┤╭╮╰╯┬┴▲▼".contains(edge));
            let is_straight = unicode_width::UnicodeWidthStr::width(row) == usize::from(width);
            assert!(
                is_straight && is_edge(row.chars().next()) && is_edge(row.chars().last()),
                "{row}\n{screen}"
            );
        }
    }
}
