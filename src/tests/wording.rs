//! What the menu, the narration and the inspector say about content.

use super::harness::{Bout, Faces, encounter, pack};
use super::narration::assert_says;
use crate::engine::{AnySink, By, EventKind};
use crate::model::{AbilityId, Player, StatusId};
use crate::narrate::{Entry, Narrator, about, inspect, offers, preview};

const CONTENT: &str = r#"
statuses:
  - id: poisoned
    duration: 2
    maxStacks: 4
    triggers: [{ when: turn-start, effects: [{ damage: stacks }] }]
  - { id: stunned, duration: 1, forbids: [all] }
  - { id: fury, stats: { vigor: 2 } }
abilities:
  - { id: mend, target: [self, ally], cost: { faith: 2 }, effects: [{ heal: 1d6 + self.will }] }
  - { id: blast, target: enemies, uses: 1, effects: [{ damage: 2d4 }] }
  - { id: venom, target: enemy, effects: [{ apply: poisoned, stacks: 2 }] }
  - id: bash
    target: enemy
    cooldown: 2
    effects: [{ attack: { damage: base - 2 }, then: [{ apply: stunned, chance: 70 }] }]
  - { id: hex, target: enemy, if: target.hpRatio < 0.3, effects: [{ leave: true }] }
"#;
const HERO: &str = "a ally faith=3 hp=5 | abilities: [mend, blast, venom, bash, hex]";
const RAGE: &str = "triggers: [{ id: rage, when: take-damage, if: amount >= 4, limit: 1, \
    effects: [{ apply: fury, to: self }] }]";

/// Everyone has vigor 5, instinct 5, will 3 and, but for the hero, 20 HP.
fn bout(enemies: &str) -> Bout {
    Bout::with(CONTENT, &format!("{HERO}; {enemies}"))
}

/// Plays an action of the actor with these faces on the dice.
fn play(bout: &mut Bout, action: &str, faces: &[i32]) -> Vec<Entry> {
    let (action, mut narrator) = (bout.action(action), Narrator::new(0));
    bout.fight
        .resolve(action, By::User, &mut AnySink::with_dice(&mut narrator, &mut Faces(faces.iter())))
        .unwrap();
    narrator.entries
}

fn lines(bout: &mut Bout, action: &str, faces: &[i32]) -> Vec<String> {
    play(bout, action, faces).iter().filter_map(Entry::line).collect()
}

#[test]
fn the_menu_gives_each_abilitys_chance_and_range() {
    let bout = bout("b; c hp=8");
    for (action, chance, effect) in [
        ("use mend a", None, "heals 4–9"),
        ("use blast yard", None, "2–8 damage to 2, may defeat"),
        ("use venom b", None, "Poisoned ×2"),
        ("use bash b", Some("60"), "3 damage, Stunned 70%"),
    ] {
        let shown = preview(&bout.fight, bout.action(action));
        assert_eq!(shown.chance.map(|own| own.to_string()).as_deref(), chance, "{action}");
        assert_eq!(shown.effect, effect);
    }
}

#[test]
fn a_range_covers_dice_that_pull_in_opposite_ways() {
    let rules = "abilities: [{ id: gamble, target: enemy, effects: [{ damage: 10 + 1d6 - 1d4 }] }]";
    let bout = Bout::with(rules, "a ally | abilities: [gamble]; b");
    assert_eq!(preview(&bout.fight, bout.action("use gamble b")).effect, "7–15 damage");
}

#[test]
fn the_menu_gives_each_price_and_why_not() {
    let mut bout = bout("b; c");
    for (action, faces) in
        [("use mend a", &[1][..]), ("use blast yard", &[1; 4]), ("use bash b", &[])]
    {
        play(bout.until("a"), action, faces);
    }
    let all = offers(&bout.until("a").fight);
    assert_eq!(
        Vec::from_iter(all[1..6].iter().map(|own| [&*own.label, &own.price, &own.why_not])),
        [
            ["Mend", "2 faith", "needs 2 faith, has 1"],
            ["Blast", "0 uses left", "no uses left"],
            ["Venom", "", ""],
            ["Bash", "cooldown 2", "ready in 2 turns"],
            ["Hex", "", "only if a target's HP is under 30%"],
        ]
    );
}

#[test]
fn content_describes_itself() {
    let bout = bout("b");
    let rules = bout.scene().rules();
    assert_eq!(
        [0, 3, 4].map(|at| about::ability(rules, AbilityId::at(at))),
        [
            "Aimed at the user or one ally in the same zone. Heals the target by 1d6 + the user's \
             will. Costs 2 faith.",
            "Aimed at one enemy in the same zone. Attacks the target for the usual damage - 2; on \
             a hit, puts Stunned on the victim for 1 turn, with a chance of 70%. Cools down for 2 \
             turns.",
            "Aimed at one enemy in the same zone, only if the target's HP is under 30%. Takes the \
             target out of the fight.",
        ]
    );
    assert_eq!(
        about::status(rules, StatusId::at(0)),
        "Lasts 2 turns. Stacks up to 4. When the bearer starts a turn: damages the bearer by the \
         stacks."
    );
}

#[test]
fn expressions_keep_their_meaning_in_words() {
    for (condition, words) in [
        ("not (self.hp > 3 and tick < 2)", "the user's HP is at most 3 or tick 2 has come"),
        ("self.hp / (self.will + 1) >= 2", "the user's HP / (the user's will + 1) is at least 2"),
        ("10 - self.will == 1", "10 - the user's will is 1"),
        ("not has(self, 'guarded')", "the user is not GUARDED"),
        ("fallen('b') == 0", "no B has fallen"),
    ] {
        let rules = format!(
            r#"abilities: [{{ id: x, target: self, if: "{condition}", effects: [{{ heal: 1 }}] }}]"#
        );
        let bout = Bout::with(&rules, "a ally | abilities: [x]; b");
        let described = about::ability(bout.scene().rules(), AbilityId::at(0));
        assert_eq!(described, format!("Only if {words}. Heals the user by 1."));
    }
}

#[test]
fn objectives_and_arrivals_say_how_near_they_are() {
    let map = r#"zones: [{ id: yard }], defeat: { Late: tick > 8 },
        victory: { Boss: 'fallen("b") > 0', Rats: 'fallen("rat") >= 2' }"#;
    let bout = Bout::of(encounter(&pack("", map, "a ally; b hp=7; rat count=3 | | arrives: 3")));
    let (scene, encounter) = (bout.scene(), bout.scene().encounter());
    let all = encounter.victory.iter().chain(&encounter.defeat);
    assert_eq!(
        Vec::from_iter(all.map(|own| own.condition.nearness(scene))),
        ["B has 7/20 HP", "0 of 2 fallen", "in 8 ticks"]
    );
    assert_eq!(about::due(scene, &encounter.arrivals[0]), "in 2 ticks");
    assert_eq!(
        about::arrival(encounter, &encounter.arrivals[0]),
        "3 × Rat arrive in yard at tick 3."
    );
}

#[test]
fn a_poison_tick_is_one_sentence() {
    let mut bout = bout("b");
    assert_eq!(
        lines(&mut bout, "use venom b", &[]),
        [
            "A uses Venom on B",
            "B is Poisoned ×2 for 2 turns",
            "B takes 2 damage from being Poisoned, 18 HP left",
        ]
    );
    bout.wait();
    assert_eq!(
        lines(&mut bout, "use mend a", &[2]),
        [
            "A uses Mend",
            "A spends 2 faith, now 1",
            "A recovers 5 HP, now 10",
            "B takes 2 damage from being Poisoned, 16 HP left",
        ]
    );
    assert_eq!(lines(&mut bout, "wait", &[]), ["B waits", "B is no longer Poisoned"]);
}

#[test]
fn an_abilitys_page_has_the_odds_of_all_that_can_follow() {
    let bout = bout("b; c");
    assert_says(
        &inspect::action(&bout.fight, bout.action("use bash b")),
        &["hit chance 60%", "hit: 3 damage, Stunned 42.0%", "hit: 3 damage 18.0%", "miss 40.0%"],
    );
    // 2d4 is 7 or 8 in 3 of 16 ways, and 4 or more in 13.
    let bout = self::bout(&format!("b | {RAGE}; c hp=7"));
    assert_says(
        &inspect::action(&bout.fight, bout.action("use blast yard")),
        &["B: 2–8 damage 100%", "C falls 18.8%", "Rage fires for B 81."],
    );
    let bout = self::bout("b count=4");
    let page = inspect::action(&bout.fight, bout.action("use blast yard"));
    assert_says(&page, &["in a sample of 600", "B 4: 2–8 damage each time"]);
}

#[test]
fn a_past_line_has_its_dice_and_why_a_trigger_fired_or_did_not() {
    let mut fired = [false; 2];
    for seed in 0..30 {
        let yaml =
            pack(CONTENT, "zones: [{ id: yard }]", &format!("{HERO}; b instinct=1 | {RAGE}"));
        let bout = Bout::seeded(encounter(&yaml), seed);
        let (mut fight, mut narrator) = (bout.fight.clone(), Narrator::new(seed));
        fight.resolve(bout.action("use blast yard"), By::User, &mut narrator).unwrap();
        let blow = narrator.entries.iter().position(|own| own.event.kind() == EventKind::Damage);
        let lost = 20 - fight.scene()[bout.who("b")].hp;
        let verdict =
            if lost >= 4 { "fires, as its `if` holds" } else { "does not fire, as its `if` fails" };
        fired[usize::from(lost >= 4)] = true;
        assert_says(
            &inspect::past(&bout.fight, &narrator.entries, blow.unwrap(), Player::AI),
            &[
                &format!("rolled 2d4 {lost}"),
                "Caused by Blast",
                &format!(
                    "Rage (take-damage, for B) {verdict}: amount >= 4, where amount = {lost}."
                ),
            ],
        );
    }
    assert_eq!(fired, [true; 2]);
}

#[test]
fn a_combatants_page_has_its_statuses_triggers_and_tactics() {
    let mut bout =
        bout(&format!("b | {RAGE}, tactics: [{{ do: guard, if: self.hp < 5 }}, {{ do: brace }}]"));
    play(&mut bout, "use blast yard", &[2, 2]);
    let page = inspect::combatant(bout.scene(), bout.who("b"), &[], Player::AI);
    assert!(!page.to_string().contains("Exit to"), "no exit was weighed");
    assert_says(
        &page,
        &[
            "vigor 7 (+2 by statuses)",
            "Fury Lasts the fight. +2 vigor.",
            "Rage fired 1 of 1",
            "Brace: a tactic says so.",
            "Guard, if the bearer's HP is under 5. → its `if` does not hold",
        ],
    );
}

#[test]
fn a_failed_roll_with_an_else_is_not_said_to_have_no_effect() {
    let rules = "abilities: [{ id: breath, target: enemy, cost: { ki: self.ki },
        effects: [{ chance: 55, then: [{ damage: 8 }], else: [{ damage: 4 }] }] }]";
    let mut bout = Bout::with(rules, "a ally ki=2 | abilities: [breath]; b");
    let words = about::ability(bout.scene().rules(), AbilityId::at(0));
    assert!(words.contains("Rolls for the target, with a chance of 55%; if so,"), "{words}");
    assert!(words.ends_with("Costs ki equal to the user's ki."), "{words}");
    let lines = lines(&mut bout, "use breath b", &[56]);
    assert!(lines.contains(&"Breath: the roll for B fails (56 > 55)".into()), "{lines:?}");
}
