//! Why the AI takes the turn that it takes.

use crate::ai::{self, Habit, Player};
use crate::model::{Scene, Who};
use crate::narrate::{Page, label};

pub fn decision(scene: &Scene, actor: Who) -> Page {
    let mut page = Page::new(format!("The AI for {}", scene.name(actor)));
    match ai::explain(scene, actor, Player::AI).map(|(_, account)| (account.habit, account.scored))
    {
        Err(fault) => page.alert(fault),
        Ok((Some((habit, action)), _)) => {
            page.text(format!("{}: {}.", label(scene, action), why(habit)))
        }
        Ok((None, candidates)) => {
            let title = |rank: usize| {
                let ai::Candidate { intent, action, .. } = candidates[rank];
                let is_plain = intent.to_string() == action.verb().to_string();
                format!(
                    "{}. {}{}",
                    rank + 1,
                    label(scene, action),
                    if is_plain { String::new() } else { format!(" ({intent})") }
                )
            };
            for (rank, candidate) in candidates.iter().enumerate() {
                page.figure(title(rank), candidate.score.value);
            }
            if matches!(&candidates[..], [first, second, ..] if first.score.value == second.score.value)
            {
                page.text("A tie goes to the earlier intent, then to the target with less HP.");
            }
            for (rank, candidate) in candidates.iter().enumerate() {
                page.heading(title(rank));
                page.sum(&candidate.score, "score", "");
            }
        }
    }
    for &exit in scene.zone(scene[actor].zone).neighbors.iter().filter(|_| scene.has_enemy(actor)) {
        page.heading(format!("Exit to {}", scene.zone(exit).name));
        page.sum(&crate::formula::places::exit_quality(scene, actor, exit), "quality", "");
    }
    page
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
        Habit::Joins => "its friends are fighting, and it goes to join them",
        Habit::KeepsOut => "its fall would lose the fight, and the others can do without it",
        Habit::AwaitsEnemy => "the enemy is coming, and it waits for them here",
        Habit::AwaitsAllies => "it waits for the others, so as not to go in alone",
        Habit::LetsAnotherLead => {
            "it lets another go in first, whom more can follow before the enemy acts"
        }
        Habit::FindsNoWay => "it has no enemy, and no way to one",
    }
}
