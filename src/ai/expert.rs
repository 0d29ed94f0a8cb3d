//! Looks one action ahead of `skilled`, by rollouts in which `skilled` plays on.

use super::rollout::Rollouts;
use super::{Halt, Stop};
use crate::engine::{Fight, Outcome, legality};
use crate::model::{Action, Choice, Player, Verb, Who};

/// The rollouts that show whether the usual action leaves anything to be gained.
const TRIAL: u32 = 16;
/// The rollouts of each round. After each, the worse half of the other actions is dropped.
const ROUNDS: [u32; 3] = [16, 16, 32];
/// The most actions of one kind that it tries.
const OF_A_KIND: usize = 3;

/// For each rollout so far, whether it was won.
#[derive(Clone, Copy)]
struct Wins([bool; 64]);

impl Wins {
    const NONE: Self = Self([false; 64]);

    /// The rollouts that only this won, and those that only the other did.
    fn against(&self, other: &Self) -> [i32; 2] {
        let only =
            |a: &Self, b: &Self| a.0.iter().zip(b.0).filter(|&(&a, b)| a && !b).count() as i32;
        [only(self, other), only(other, self)]
    }
}

/// It leaves `usual` only for an action that beats it beyond the noise, so it is never much worse.
pub fn choose(
    fight: &Fight,
    actor: Who,
    usual: Action,
    player: Player,
    stop: &Stop,
) -> Result<Action, Halt> {
    let (scene, mut rivals) = (fight.scene(), shortlist(fight, actor, usual));
    let series = crate::model::mix(
        !fight.seed(),
        u64::from(scene.tick()) << 16 | u64::from(scene[actor].place),
    );
    let mut rollouts = Rollouts::new(fight, series, stop);
    let is_party = scene[actor].side == scene.encounter().party();
    let mut play = |action, wins: &mut Wins, numbers: std::ops::Range<u32>| {
        numbers.into_iter().try_for_each(|number| {
            let outcome = rollouts.outcome(Some(action), player, number.into())?;
            wins.0[number as usize] = (outcome == Outcome::Victory) == is_party;
            Ok::<_, Halt>(())
        })
    };

    let (mut own, mut done) = (Wins::NONE, 0);
    if rivals.is_empty() {
        return Ok(usual);
    }
    for round in ROUNDS {
        play(usual, &mut own, done..done + round)?;
        if done == 0 && !own.0[..TRIAL as usize].contains(&false) {
            return Ok(usual);
        }
        for (action, wins) in &mut rivals {
            play(*action, wins, done..done + round)?;
        }
        done += round;
        let lead = |wins: &Wins| wins.against(&own)[0] - wins.against(&own)[1];
        rivals.retain(|(_, wins)| lead(wins) > 0);
        rivals.sort_by_key(|(_, wins)| -lead(wins));
        rivals.truncate(rivals.len().div_ceil(2));
        if rivals.is_empty() {
            return Ok(usual);
        }
    }
    let [gained, lost] = rivals[0].1.against(&own);
    // McNemar's test, at about one and a half standard deviations.
    Ok(if (gained - lost).pow(2) > 2 * (gained + lost) { rivals[0].0 } else { usual })
}

/// The other actions worth trying: of each kind, those on the weakest targets.
fn shortlist(fight: &Fight, actor: Who, usual: Action) -> Vec<(Action, Wins)> {
    let scene = fight.scene();
    let kinds = legality::choices(scene, actor)
        .filter(|choice| !matches!(choice, Choice::Plain(Verb::Escape)));
    let mut actions: Vec<_> = kinds
        .flat_map(|choice| {
            let mut actions = legality::options(scene, actor, choice).unwrap_or_default();
            actions
                .sort_by_key(|action| action.target().map_or(i32::MAX, |target| scene[target].hp));
            actions.truncate(if choice == Choice::Plain(Verb::Reposition) { 1 } else { OF_A_KIND });
            actions
        })
        .collect();
    // A brace does all that a guard does, and a guard all that waiting does.
    if actions.contains(&Action::Brace) {
        actions.retain(|action| !matches!(action, Action::Guard | Action::Wait));
    }
    actions
        .into_iter()
        .filter(|&action| action != usual)
        .map(|action| (action, Wins::NONE))
        .collect()
}
