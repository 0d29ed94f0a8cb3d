//! What an action can lead to, found by playing it on copies of the fight.

use super::{By, Dice, Event, Fight, RollKind, Throw};
use crate::formula::{Fault, Recorder, Sum, intercept};
use crate::model::{Action, Scene, Who};

/// How the rolls that decide an action fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// The action has no roll.
    Certain,
    Fails,
    /// For an attack: it hits the target itself.
    Succeeds,
    TakenBy(Who),
}

/// One way that an action can go.
#[derive(Clone, Debug)]
pub struct Branch {
    pub way: Way,
    pub probability: f64,
    /// What happens if no counter or breakthrough succeeds, up to the end of the turn.
    pub events: Vec<Event<()>>,
}

/// Passes the rolls that `passes` picks, by their number, and fails all others.
struct Rigged<F> {
    passes: F,
    rolled: usize,
}

impl<F: Fn(usize) -> bool> Dice for Rigged<F> {
    fn roll(&mut self, throw: Throw) -> i32 {
        self.rolled += 1;
        if (self.passes)(self.rolled - 1) { throw.chance } else { throw.chance + 1 }
    }
}

fn play<R: Recorder>(
    fight: &Fight,
    action: Action,
    passes: impl Fn(usize) -> bool,
) -> Result<Vec<Event<R>>, Fault> {
    let mut events = Vec::new();
    let mut fight = fight.clone();
    fight.scene.forced = None;
    fight.resolve(action, By::User, &mut Rigged { passes, rolled: 0 }, &mut events)?;
    Ok(events)
}

/// The events of a legal action if its own roll passes and every later one fails.
pub fn success<R: Recorder>(fight: &Fight, action: Action) -> Result<Vec<Event<R>>, Fault> {
    play(fight, action, |number| number == 0)
}

/// Every way that a legal action can go, with its exact probability.
pub fn branches(fight: &Fight, action: Action) -> Result<Vec<Branch>, Fault> {
    let events = success::<()>(fight, action)?;
    let rolls: Vec<_> = events
        .iter()
        .filter_map(|event| match *event {
            Event::Roll { kind, roller, chance, .. } => {
                Some((kind, roller, f64::from(chance) / 100.0))
            }
            _ => None,
        })
        .collect();
    let Some(&(_, _, chance)) = rolls.first() else {
        return Ok(vec![Branch { way: Way::Certain, probability: 1.0, events }]);
    };
    let mut left = fight.scene.forced.map_or(chance, f64::from);
    let failure = play(fight, action, |_| false)?;
    let mut branches = vec![Branch { way: Way::Fails, probability: 1.0 - left, events: failure }];
    for (number, &(kind, ally, chance)) in rolls.iter().enumerate() {
        if kind == RollKind::Intercept {
            let events = play(fight, action, |rolled| rolled == 0 || rolled == number)?;
            branches.push(Branch { way: Way::TakenBy(ally), probability: left * chance, events });
            left *= 1.0 - chance;
        }
    }
    branches.insert(0, Branch { way: Way::Succeeds, probability: left, events });
    branches.retain(|branch| branch.probability > 0.0);
    Ok(branches)
}

/// A target's allies in rolling order, each with its chance to step in or the reason it has none.
pub struct Screen(pub Vec<(Who, Result<i32, intercept::Ineligible>)>);

impl Screen {
    /// Those of the target's side in other zones come last.
    pub fn order(scene: &Scene, target: Who) -> impl Iterator<Item = Who> {
        let elsewhere =
            scene.members(scene[target].side).outside(scene.occupants(scene[target].zone));
        scene.allies(target).chain(elsewhere.iter())
    }

    pub fn of(scene: &Scene, target: Who) -> Result<Self, Fault> {
        let odds = Self::order(scene, target).map(|ally| {
            let chance: Sum<()> = match intercept::eligibility(scene, ally, target) {
                Ok(()) => intercept::chance(scene, ally, target)?,
                Err(reason) => return Ok((ally, Err(reason))),
            };
            Ok((ally, Ok(chance.value)))
        });
        odds.collect::<Result<_, _>>().map(Self)
    }

    /// The probability that someone takes a blow that hits.
    pub fn anyone(&self) -> f64 {
        let chances = self.0.iter().filter_map(|(_, chance)| chance.ok());
        let nobody: f64 = chances.map(|chance| 1.0 - f64::from(chance) / 100.0).product();
        // No chance is 100%, so the sum is never certain, however small its complement gets.
        1.0 - nobody.max(f64::EPSILON)
    }
}
