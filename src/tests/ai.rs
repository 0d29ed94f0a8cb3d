//! The AI's habits, its scores and its tie-breaks.

use super::harness::{Bout, NO_ENGAGEMENT};

#[track_caller]
fn assert_chooses(bout: &Bout, action: &str, case: &str) {
    assert_eq!(bout.choice("a"), bout.action(action), "{case}");
}

#[track_caller]
fn assert_scores(intent: &str, cases: &[(&str, Option<i32>)]) {
    for &(cast, score) in cases {
        assert_eq!(Bout::new(cast).score("a", intent), score, "{intent}: {cast}");
    }
}

#[test]
fn habits() {
    for (cast, action) in [
        ("a FLEEING hold=true; p player @road", "escape"),
        ("a FLEEING morale=14; c; p player @road", "escape"),
        ("a FLEEING morale=15; c; p player @road", "wait"),
        ("a FLEEING morale=14 will=7; c; p player @road", "wait"),
        ("a FLEEING morale=44 criminal; c; p player @road", "escape"),
        ("a hold=true; p player @road", "guard"),
        ("a ally hold=true; p player @road; b @gate", "guard"),
        ("a ally; p player; b @road", "guard"),
        ("a ally @gate; p player @wood; b @pit", "move yard"),
        ("a ally; p player @wood; b @road", "move wood"),
        ("a ally; p player @pit; b @gate", "move gate"),
        ("a ally; c ally @road; b @gate", "move gate"),
        ("a player; c ally @road; b @gate", "move gate"),
        ("a; p player @wood; t side=third @gate", "move gate"),
        ("a; p player @pit", "guard"),
        // In flight with an enemy near: the first of the best exits.
        ("a ally FLEEING; b", "disengage road"),
        ("a ally FLEEING; b; c @road", "disengage wood"),
        ("a ally FLEEING; b; c ally @wood", "disengage wood"),
        ("a ally FLEEING; b; c @road; d ally @gate", "disengage gate"),
        ("a ally FLEEING @pit; b @pit", "wait"),
        // Holding is only for when there is no enemy.
        ("a hold=true; p player", "attack p"),
    ] {
        assert_chooses(&Bout::new(cast), action, cast);
    }
    let alone = Bout::with(NO_ENGAGEMENT, "a FLEEING; p player @road");
    assert_chooses(&alone, "wait", "nobody is ISOLATED without engagement");
}

#[test]
fn the_hunt_is_breadth_first_with_neighbours_in_the_order_of_the_zones() {
    let map = "zones: [{ id: far }, { id: west, neighbors: [far, yard] }, \
        { id: yard, neighbors: [east] }, { id: east, neighbors: [far, cave] }, { id: cave }]";
    for (foes, action) in [
        ("b @far", "move west"),
        ("b @cave", "move east"),
        ("b @far; c @east", "move east"),
        ("b @east; c @west", "move west"),
        ("b @cave; c @far", "move west"),
    ] {
        assert_chooses(&Bout::on(map, &format!("a player; {foes}")), action, foes);
    }
}

#[test]
fn finish() {
    assert_scores(
        "finish b",
        &[
            ("a ally; b hp=1", None),
            ("a ally; b EXPOSED hp=6", None),
            ("a ally; b EXPOSED hp=5", Some(80)),
            ("a ally; b FLEEING", Some(75)),
            ("a ally; b FLEEING hp=5", Some(90)),
            ("a ally; b FLEEING EXPOSED hp=6", Some(85)),
            ("a ally; b FLEEING EXPOSED hp=5; c role:bodyguard", Some(100)),
        ],
    );
}

#[test]
fn pressure() {
    assert_scores(
        "pressure b",
        &[
            ("a ally; b", None),
            ("a ally; b ranged ENGAGED", None),
            ("a ally morale=61; b ranged", Some(75)),
            ("a ally morale=60; b ranged", Some(65)),
            ("a ally ENGAGED; b caster EXPOSED", Some(65)),
            ("a ally; b ranged; c role:bodyguard", Some(66)),
        ],
    );
}

#[test]
fn attack() {
    assert_scores(
        "attack b",
        &[
            ("a ally; b @road; c", None),
            ("a ally; b", Some(66)),
            ("a ally morale=49; b", Some(59)),
            ("a ally morale=0; b", Some(45)),
            ("a ally hp=19; b", Some(65)),
            ("a ally; b EXPOSED", Some(81)),
            ("a ally; b OFF_BALANCE", Some(74)),
            ("a ally; b FLEEING", Some(71)),
            ("a ally; b GUARDED", Some(56)),
            ("a ally EXPOSED OFF_BALANCE GUARDED; b hp=1 ranged", Some(66)),
        ],
    );
}

#[test]
fn reposition() {
    assert_scores(
        "reposition b",
        &[
            ("a ally morale=61; b", Some(50)),
            ("a ally morale=60; b", Some(40)),
            ("a ally ENGAGED; b", Some(40)),
            ("a ally OFF_BALANCE; b", Some(35)),
            ("a ally; b GUARDED", Some(70)),
            ("a ally; b ranged; c role:bodyguard", Some(65)),
        ],
    );
    assert_scores(
        "reposition",
        &[
            ("a ally; b EXPOSED", None),
            ("a ally EXPOSED; b", Some(50)),
            ("a ally OFF_BALANCE; b", Some(45)),
            ("a ally EXPOSED OFF_BALANCE; b", Some(60)),
            ("a ally EXPOSED assassin; b", Some(65)),
        ],
    );
}

#[test]
fn protect() {
    assert_scores(
        "protect",
        &[
            ("a ally; p player hp=8; b", None),
            ("a ally; p player hp=7; b", Some(65)),
            ("a ally hp=12 morale=41; p player hp=7; b", Some(65)),
            ("a ally hp=11; p player hp=7; b", Some(55)),
            ("a ally morale=40; p player hp=7; b", Some(55)),
            ("a ally; p player hp=7 @road; b", None),
            ("a player hp=7; c ally; b", None),
            ("a ENGAGED; c hp=7; b ally", None),
            ("a; c ranged hp=7; b ally", None),
            ("a ENGAGED; c ranged hp=7; b ally", Some(65)),
        ],
    );
}

#[test]
fn brace() {
    assert_scores(
        "brace",
        &[
            ("a ally; b", Some(25)),
            ("a ally ENGAGED; b", Some(35)),
            ("a ally @gate; b @gate", Some(45)),
            ("a ally; c ally bodyguard; b", Some(33)),
            ("a ally bodyguard; c ally; b", Some(33)),
            ("a ally bodyguard; c ally bodyguard; b", Some(33)),
            ("a ally bodyguard; b", Some(25)),
            ("a ally OFF_BALANCE; b", Some(50)),
            ("a ally EXPOSED; b", Some(40)),
            ("a ally hp=10; b", Some(25)),
            ("a ally hp=14 maxHp=30; b", Some(35)),
        ],
    );
    let mut bout = Bout::new("b; a ally bodyguard; c ally");
    assert_eq!(bout.play("b reposition c", "reposition+").score("a", "brace"), Some(25));
}

#[test]
fn guard() {
    assert_scores(
        "guard",
        &[
            ("a ally morale=61; b", Some(30)),
            ("a ally morale=60; b", Some(40)),
            ("a ally morale=31; b", Some(40)),
            ("a ally morale=30; b", Some(30)),
            ("a ally ENGAGED; b", Some(35)),
            ("a ally EXPOSED; b", Some(50)),
            ("a ally hp=8; b", Some(30)),
            ("a ally hp=11 maxHp=30; b", Some(42)),
        ],
    );
}

#[test]
fn disengage() {
    assert_scores(
        "disengage",
        &[
            ("a ally @pit; b @pit", None),
            ("a ally; c ally; b", Some(30)),
            ("a ally; b", Some(40)),
            ("a ally; c ally @wood; b", Some(45)),
            ("a ally morale=30; b", Some(40)),
            ("a ally morale=22; b", Some(56)),
            ("a ally hp=5; b", Some(40)),
            ("a ally hp=4; b", Some(55)),
            ("a ally will=0; b", Some(40)),
            ("a ally will=5; b", Some(34)),
            ("a ally will=9; b", Some(30)),
        ],
    );
}

#[test]
fn everyone_in_any_zone_knows_of_a_defeat_for_the_rest_of_its_tick() {
    let scores = |bout: &Bout| {
        ["attack b", "finish b", "pressure b", "guard", "disengage"]
            .map(|intent| bout.score("a", intent).unwrap())
    };
    for (fallen, lift) in [
        ("ally", [0, 0, 0, 8, 12]),
        ("side=enemy", [8, 10, 0, 0, 0]),
        ("side=fourth", [8, 10, 0, 0, 0]),
    ] {
        let cast = format!("k side=third @pit; v hp=1 @pit {fallen}; a player; b ranged FLEEING");
        let mut bout = Bout::new(&cast);
        let calm = scores(&bout);
        let stirred = scores(bout.play("k attack v", "hit+"));
        assert_eq!(std::array::from_fn(|row| stirred[row] - calm[row]), lift, "{fallen}");
        // Only impatience is left, after one turn of waiting.
        let later = scores(bout.next_tick());
        assert_eq!(std::array::from_fn(|row| later[row] - calm[row]), [5, 5, 5, 0, 0]);
    }
}

#[test]
fn impatience_grows_with_each_turn_that_had_an_enemy_and_no_attack() {
    let mut bout = Bout::new("a ally morale=100; b; c @road");
    for (turn, rolls, score) in [
        ("a guard", "", 80),
        ("a reposition", "reposition+", 85),
        ("a wait", "", 90),
        // A miss is an attack too, and its 2 morale take 1 off the score.
        ("a attack b", "hit-", 74),
        ("a brace", "", 79),
    ] {
        assert_eq!(bout.play(turn, rolls).score("a", "attack b"), Some(score), "{turn}");
    }
    bout.play("b disengage gate", "disengage+").play("a move road", "");
    assert_eq!(bout.score("a", "attack c"), Some(74));
}

#[test]
fn the_best_score_wins_and_ties_go_to_less_hp_and_then_to_order() {
    for (cast, action) in [
        ("a ally; b; c", "attack b"),
        ("a ally; b; c hp=19; d hp=19", "attack c"),
        ("a ally; b hp=10; c maxHp=9", "attack c"),
        ("a ally; b hp=1; c OFF_BALANCE", "attack c"),
        ("a ally; b GUARDED", "reposition b"),
        ("a ally ENGAGED; p player hp=7; b; c", "guard"),
        ("a ally morale=16; b; c ally @wood", "disengage wood"),
        // Pressure on c and an attack on b both score 75, and the row counts before HP.
        ("a ally morale=74; b hp=1 OFF_BALANCE; c ranged side=third", "attack c"),
    ] {
        assert_chooses(&Bout::new(cast), action, cast);
    }
}

#[test]
fn a_tie_goes_to_the_earlier_row() {
    let cast =
        "a ally odd EXPOSED; p player hp=7; f FLEEING; r ranged side=x; o OFF_BALANCE side=y";
    // Each row with its best score in this cast, and the action that it stands for.
    let rows = [
        ("finish", 75, "attack f"),
        ("pressure", 75, "attack r"),
        ("attack", 74, "attack o"),
        ("reposition", 65, "reposition r"),
        ("protect", 65, "guard"),
        ("brace", 40, "brace"),
        ("guard", 50, "guard"),
        ("disengage", 30, "disengage road"),
    ];
    for (first, &(intent, _, action)) in rows.iter().enumerate() {
        let level =
            rows[first..].iter().map(|(intent, score, _)| format!("{intent}: {}", 200 - score));
        let modifiers = level.collect::<Vec<_>>().join(", ");
        let rules = format!("packBiases: [{{ tag: odd, modifiers: {{ {modifiers} }} }}]");
        let bout = Bout::with(&rules, cast);
        assert_eq!(bout.score("a", "disengage"), Some(200));
        assert_chooses(&bout, action, intent);
    }

    let rules = "packBiases: [{ tag: odd, modifiers: { reposition: 100 } }]";
    let bout = Bout::with(rules, "a ally odd EXPOSED; b");
    assert_eq!(bout.score("a", "reposition"), bout.score("a", "reposition b"));
    assert_chooses(&bout, "reposition b", "the row with a target comes first");
}
