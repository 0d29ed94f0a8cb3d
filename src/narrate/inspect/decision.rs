//! Why the AI takes the turn that it takes.

use crate::ai::{
    self, Account, Candidate, Habit, Player, Policy, TacticResult, TriedTactic, Weighed,
};
use crate::model::{Action, Scene, Who};
use crate::narrate::actions::why_not;
use crate::narrate::{Page, about, label};

/// The best few are shown with their terms, and after them the best use of each other ability.
const WEIGHED_SHOWN: usize = 3;

/// For the policy that plays the actor when `player` stands in for the user.
pub fn decision(scene: &Scene, actor: Who, player: Player) -> Page {
    let (policy, name) = (player.of(scene, actor).0, scene.name(actor));
    let mut page = Page::new(match policy {
        Policy::Ai => format!("The AI for {name}"),
        _ => format!("The policy {policy} for {name}"),
    });
    match ai::explain(scene, actor, player) {
        Err(fault) => page.alert(fault),
        Ok((action, account)) => {
            if let Some(reason) = reason(scene, policy, action, &account) {
                page.text(format!("{}: {reason}.", label(scene, action)));
            }
            if policy == Policy::Expert {
                page.text(
                    "An expert starts from this choice, and changes it if rollouts find a better.",
                );
            }
            if !account.tactics.is_empty() {
                page.heading("Tactics, as they were tried");
            }
            for own in &account.tactics {
                let (rule, result) = tried(scene, actor, own);
                page.text(format!("{}: {rule} → {result}", scene.content()[own.holder].name));
            }
            add_worths(&mut page, scene, &account.weighed);
            add_scores(&mut page, scene, &account.scored);
            if !account.scored.is_empty() || matches!(action, Action::Disengage { .. }) {
                add_exits(&mut page, scene, actor);
            }
        }
    }
    page
}

fn add_exits(page: &mut Page, scene: &Scene, actor: Who) {
    for &exit in scene.zone(scene[actor].zone).neighbors.iter().filter(|_| scene.has_enemy(actor)) {
        page.heading(format!("Exit to {}", scene.zone(exit).name));
        page.sum(&crate::formula::places::exit_quality(scene, actor, exit), "quality", "");
    }
}

fn reason(
    scene: &Scene,
    policy: Policy,
    action: Action,
    account: &Account,
) -> Option<&'static str> {
    let is_tactic = |own: &TriedTactic| matches!(own.result, TacticResult::Taken(_));
    Some(match (policy, account.habit) {
        (Policy::Random, _) => "it takes any legal action, by luck",
        (Policy::Reckless, _) => "it attacks anyone that it can, or else plays as the AI",
        _ if account.tactics.iter().any(is_tactic) => "a tactic says so",
        (_, Some((habit, usual))) if usual == action => why(habit),
        _ if account.weighed.is_empty() => return None,
        _ if account.scored.first().is_some_and(|best| best.action == action) => {
            match account.weighed[0].action == action {
                true => "it has the best score, and no ability is worth more",
                false => {
                    "it has the best score, and no ability does more to its target than an attack would"
                }
            }
        }
        _ if scene.content().is_free(action) => "it is free, and worth something",
        _ => "it is worth the most",
    })
}

/// "the AI", or the name of the policy that plays a combatant.
pub fn decider(scene: &Scene, who: Who, player: Player) -> String {
    match player.of(scene, who).0 {
        Policy::Ai => "the AI".into(),
        policy => policy.to_string(),
    }
}

/// A tactic in words, and what came of it.
pub fn tried(scene: &Scene, actor: Who, tried: &TriedTactic) -> (String, String) {
    let tactic = &scene.content()[tried.holder].tactics[tried.index];
    let result = match tried.result {
        TacticResult::NotLegal(refusal) => why_not(scene, actor, tactic.choice, refusal),
        TacticResult::NoStep => "it is there already, or has no way there".into(),
        TacticResult::NoTarget if tactic.condition.is_some() => "its `if` does not hold".into(),
        TacticResult::NoTarget => "it has no target".into(),
        TacticResult::Unlucky { roll, chance } => format!("unlucky ({roll} > {chance})"),
        TacticResult::Taken(action) => format!("taken: {}", label(scene, action)),
    };
    (about::tactic(scene.rules(), tactic), result)
}

fn add_worths(page: &mut Page, scene: &Scene, weighed: &[Weighed]) {
    let is_shown = |&(rank, own): &(usize, &Weighed)| {
        let is_alike = |other: &Weighed| other.action.choice() == own.action.choice();
        rank < WEIGHED_SHOWN || !weighed[..rank].iter().any(is_alike)
    };
    let shown = Vec::from_iter(weighed.iter().enumerate().filter(is_shown).map(|(_, own)| own));
    if !shown.is_empty() {
        page.heading("Worth, in HP");
    }
    shown
        .iter()
        .for_each(|own| page.figure(label(scene, own.action), format!("{:.1}", own.worth + 0.0)));
    for Weighed { action, worth, terms } in shown.into_iter().filter(|own| !own.terms.is_empty()) {
        page.heading(label(scene, *action));
        terms.iter().for_each(|(what, hp)| page.figure(what, format!("{hp:+.1}")));
        page.terms(&[], "worth", format!("{:.1}", worth + 0.0));
    }
}

fn add_scores(page: &mut Page, scene: &Scene, candidates: &[Candidate]) {
    let title = |rank: usize| {
        let Candidate { intent, action, .. } = candidates[rank];
        let is_plain = intent.to_string() == action.verb().to_string();
        let intent = if is_plain { String::new() } else { format!(" ({intent})") };
        format!("{}. {}{intent}", rank + 1, label(scene, action))
    };
    if !page.rows.is_empty() && !candidates.is_empty() {
        page.heading("Scores of the plain actions");
    }
    for (rank, candidate) in candidates.iter().enumerate() {
        page.figure(title(rank), candidate.score.value);
    }
    if matches!(candidates, [first, second, ..] if first.score.value == second.score.value) {
        page.text("A tie goes to the earlier intent, then to the target with less HP.");
    }
    for (rank, candidate) in candidates.iter().enumerate() {
        page.heading(title(rank));
        page.sum(&candidate.score, "score", "");
    }
}

fn why(habit: Habit) -> &'static str {
    match habit {
        Habit::Flees => "it is FLEEING with enemies near, and takes the best exit",
        Habit::Cornered => "it is FLEEING, and there is no exit",
        Habit::EscapesAlone => "it is FLEEING and ISOLATED, with no enemy near",
        Habit::EscapesBroken => "it is FLEEING, with morale under its threshold and no enemy near",
        Habit::Rallies => "it is FLEEING, but has an ally and enough morale to stay",
        Habit::Holds => "it has no enemy, and holds its ground",
        Habit::StaysWithPlayer => "it has no enemy, and stays with the player",
        Habit::FollowsPlayer => "it has no enemy, and follows the player",
        Habit::Hunts => "it has no enemy, and heads for the nearest one",
        Habit::Chases => "one whom it must fell is FLEEING, and would get away",
        Habit::Joins => "its friends are fighting, and it goes to join them",
        Habit::KeepsOut => "its fall would lose the fight, and the others can do without it",
        Habit::AwaitsEnemy => "the enemy is coming, and it waits for them here",
        Habit::AwaitsAllies => "it waits for the others, so as not to go in alone",
        Habit::Shelters => "it has no enemy, and this zone does it harm",
        Habit::LetsAnotherLead => {
            "it lets another go in first, whom more can follow before the enemy acts"
        }
        Habit::FindsNoWay => "it has no enemy, and no way to one",
    }
}
