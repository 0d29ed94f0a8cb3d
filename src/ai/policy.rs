//! Ways to play the hero, from careless to careful.

use super::rollout::Rollouts;
use super::{Halt, Stop};
use crate::engine::{Fight, mix};
use crate::model::{Action, Player, Policy, Verb, Who};
use std::cmp::Reverse;
use strum::VariantArray;

/// The rollouts that the expert gives each action in its first round. Later rounds double it.
const ROLLOUTS_PER_ROUND: u64 = 16;
/// The most actions of one kind that the expert tries: those on the weakest targets.
const TARGETS_TRIED: usize = 6;

pub fn choose(fight: &Fight, actor: Who, player: Player, stop: &Stop) -> Result<Action, Halt> {
    let scene = &fight.scene;
    let whim = mix(mix(!fight.seed, 0), scene.tick.into());
    let pick = |choices: usize| ((u128::from(whim) * choices as u128) >> 64) as usize;
    let action = match player.policy {
        Policy::Ai => None,
        Policy::Reckless => {
            let target = scene.enemies(actor).nth(pick(scene.enemy_count(actor) as usize));
            target
                .filter(|_| fight.allows(Verb::Attack).is_ok())
                .map(|target| Action::Attack { target })
        }
        Policy::Random => {
            let actions = fight.legal_actions();
            Some(actions[pick(actions.len())])
        }
        Policy::Expert => Some(look_ahead(fight, super::choose(scene, actor), whim, player, stop)?),
    };
    Ok(action.unwrap_or_else(|| super::choose(scene, actor)))
}

/// Successive halving: each round tries the remaining actions further and drops the worse half.
/// The AI's own choice wins ties, so that a decided fight is played out sensibly.
fn look_ahead(
    fight: &Fight,
    usual: Action,
    series: u64,
    player: Player,
    stop: &Stop,
) -> Result<Action, Halt> {
    let others = shortlist(fight).filter(|&action| action != usual);
    let mut tried: Vec<_> = [usual].into_iter().chain(others).map(|action| (action, 0)).collect();
    let mut rollouts = Rollouts::new(fight, series, stop);
    // An action is worth what can be made of it, and sometimes sheer aggression makes more.
    let mut lead = 0;
    for number in 0..4 * ROLLOUTS_PER_ROUND {
        lead += i32::from(rollouts.wins(None, player.with(Policy::Reckless), !number)?)
            - i32::from(rollouts.wins(None, Player::AI, !number)?);
    }
    let then = if lead > 0 { Policy::Reckless } else { Policy::Ai };
    let mut numbers = 0..ROLLOUTS_PER_ROUND;
    while tried.len() > 1 {
        for (action, wins) in &mut tried {
            for number in numbers.clone() {
                *wins += u32::from(rollouts.wins(Some(*action), player.with(then), number)?);
            }
        }
        tried.sort_by_key(|&(action, wins)| (Reverse(wins), action != usual));
        tried.truncate(tried.len().div_ceil(2));
        numbers = numbers.end..2 * numbers.end + ROLLOUTS_PER_ROUND;
    }
    Ok(tried[0].0)
}

fn shortlist(fight: &Fight) -> impl Iterator<Item = Action> {
    Verb::VARIANTS.iter().flat_map(|&verb| {
        let mut actions = fight.options(verb);
        actions.sort_by_key(|action| match *action {
            Action::Attack { target } | Action::Reposition { target: Some(target) } => {
                fight.scene[target].hp
            }
            _ => 0,
        });
        actions.into_iter().take(TARGETS_TRIED)
    })
}
