//! Ways to play the hero, from careless to careful.

use super::rollout::Rollouts;
use crate::engine::{Fight, mix};
use crate::formula::Fault;
use crate::model::{Action, Verb, Who};
use serde::Serialize;
use std::cmp::Reverse;
use strum::{Display, EnumString, VariantArray, VariantNames};

/// The rollouts that the expert gives each action in its first round. Later rounds double it.
const ROLLOUTS_PER_ROUND: u64 = 16;
/// The most actions of one kind that the expert tries: those on the weakest targets.
const TARGETS_TRIED: usize = 6;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Policy {
    /// As the AI plays everyone else.
    #[default]
    Ai,
    /// Attacks any enemy in reach, and never defends.
    Reckless,
    /// Any legal action.
    Random,
    /// Looks ahead by rollouts.
    Expert,
}

impl Policy {
    pub(super) fn choose(self, fight: &Fight, actor: Who) -> Result<Action, Fault> {
        let scene = &fight.scene;
        let whim = mix(mix(!fight.seed, 0), scene.tick.into());
        let pick = |choices: usize| ((u128::from(whim) * choices as u128) >> 64) as usize;
        let action = match self {
            Self::Ai => None,
            Self::Reckless => {
                let target = scene.enemies(actor).nth(pick(scene.enemy_count(actor) as usize));
                target
                    .filter(|_| fight.allows(Verb::Attack).is_ok())
                    .map(|target| Action::Attack { target })
            }
            Self::Random => {
                let actions = fight.legal_actions();
                Some(actions[pick(actions.len())])
            }
            Self::Expert => Some(look_ahead(fight, super::choose(scene, actor), whim)?),
        };
        Ok(action.unwrap_or_else(|| super::choose(scene, actor)))
    }
}

/// Successive halving: each round tries the remaining actions further and drops the worse half.
/// The AI's own choice wins ties, so that a decided fight is played out sensibly.
fn look_ahead(fight: &Fight, usual: Action, series: u64) -> Result<Action, Fault> {
    let others = shortlist(fight).filter(|&action| action != usual);
    let mut tried: Vec<_> = [usual].into_iter().chain(others).map(|action| (action, 0)).collect();
    let mut rollouts = Rollouts::new(fight, series);
    // An action is worth what can be made of it, and sometimes sheer aggression makes more.
    let mut lead = 0;
    for number in 0..4 * ROLLOUTS_PER_ROUND {
        lead += i32::from(rollouts.wins(None, Policy::Reckless, !number)?)
            - i32::from(rollouts.wins(None, Policy::Ai, !number)?);
    }
    let then = if lead > 0 { Policy::Reckless } else { Policy::Ai };
    let mut numbers = 0..ROLLOUTS_PER_ROUND;
    while tried.len() > 1 {
        for (action, wins) in &mut tried {
            for number in numbers.clone() {
                *wins += u32::from(rollouts.wins(Some(*action), then, number)?);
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
