//! What an action can lead to, found by playing it on copies of the fight.

use super::{AnySink, By, Dice, Event, Fight, KeyedDice, Remark, Sink, Throw};
use crate::formula::{Fault, Recorder, Sum, intercept};
use crate::model::{Action, Cause, Scene, Who, mix};

/// A tree of rolls with more ends than this is sampled.
const MOST_BRANCHES: usize = 300;
/// Sampling stops early at this many events, so that a huge action is not slow to inspect.
const MOST_EVENTS: usize = 60_000;

/// What happened in one play of an action, up to the end of the test that follows it.
#[derive(Clone, Debug, Default)]
pub struct Story<R = ()> {
    pub events: Vec<Event<R>>,
    /// The cause of each event.
    pub causes: Vec<Option<Cause>>,
    /// Each with the number of events that came before it.
    pub remarks: Vec<(usize, Remark)>,
}

impl<R: Recorder> Sink for Story<R> {
    type Terms = R;

    fn emit(&mut self, scene: &Scene, event: Event<R>) {
        self.events.push(event);
        self.causes.push(scene.cause);
    }

    fn remark(&mut self, remark: impl FnOnce() -> Remark) {
        self.remarks.extend(R::keep(|| Some((self.events.len(), remark()))));
    }
}

fn play<R: Recorder>(
    fight: &Fight,
    action: Action,
    dice: &mut dyn Dice,
    is_forced: bool,
) -> Result<Story<R>, Fault> {
    let (mut fight, mut story) = (fight.clone(), Story::default());
    fight.scene.forced = fight.scene.forced.filter(|_| is_forced);
    let sink = &mut AnySink::with_dice(&mut story, dice);
    let actor = fight.opened_actor(sink)?;
    fight.perform(actor, action, By::User, sink)?;
    Ok(story)
}

/// How the dice of expressions fall.
#[derive(Clone, Copy)]
pub enum Faces {
    Lowest,
    Middle,
    Highest,
    /// Dice of so many sides show this face, and all others their highest or else their lowest.
    Only {
        sides: u32,
        face: u32,
        others_high: bool,
    },
}

/// Passes the actor's rolls for what it set out to do, and fails all others.
struct Rigged {
    faces: Faces,
    /// Halves go up and down in turn, so that several dice come to their average.
    rounds_up: bool,
}

impl Dice for Rigged {
    fn roll(&mut self, throw: Throw) -> i32 {
        throw.chance + i32::from(!(throw.kind.is_meant() && throw.roller == throw.turn_of))
    }

    fn face(&mut self, throw: Throw) -> i32 {
        self.rounds_up ^= true;
        match self.faces {
            Faces::Lowest => 1,
            Faces::Middle => (throw.sides as i32 + 1 + i32::from(!self.rounds_up)) / 2,
            Faces::Only { sides, face, .. } if sides == throw.sides => face as i32,
            Faces::Only { others_high: false, .. } => 1,
            Faces::Highest | Faces::Only { .. } => throw.sides as i32,
        }
    }
}

/// A legal action if it goes as the actor means it to.
pub fn success<R: Recorder>(
    fight: &Fight,
    action: Action,
    faces: Faces,
) -> Result<Story<R>, Fault> {
    play(fight, action, &mut Rigged { faces, rounds_up: false }, false)
}

/// Follows one path through the tree of rolls, and takes the first way wherever that runs out.
#[derive(Default)]
struct Path {
    /// The way taken at each throw, and how many ways there are.
    forks: Vec<(u32, u32)>,
    depth: usize,
    probability: f64,
}

impl Path {
    fn take(&mut self, ways: u32) -> u32 {
        if self.depth == self.forks.len() {
            self.forks.push((0, ways));
        }
        self.depth += 1;
        self.forks[self.depth - 1].0
    }

    /// Moves on to the next path, if there is one.
    fn advance(&mut self) -> bool {
        while self.forks.pop_if(|(way, ways)| *way + 1 == *ways).is_some() {}
        self.forks.last_mut().map(|(way, _)| *way += 1).is_some()
    }

    /// The size of the tree, if all of it is like this path.
    fn width(&self) -> f64 {
        self.forks.iter().filter(|&&(_, ways)| ways > 2).map(|&(_, ways)| f64::from(ways)).product()
    }
}

impl Dice for Path {
    fn roll(&mut self, throw: Throw) -> i32 {
        let chance = f64::from(throw.chance) / 100.0;
        let fails =
            if (1..100).contains(&throw.chance) { self.take(2) == 1 } else { throw.chance < 1 };
        self.probability *= if fails { 1.0 - chance } else { chance };
        throw.chance + i32::from(fails)
    }

    fn face(&mut self, throw: Throw) -> i32 {
        self.probability /= f64::from(throw.sides);
        self.take(throw.sides) as i32 + 1
    }
}

/// The ways that an action can go, each with its probability.
pub struct Forecast {
    pub branches: Vec<(f64, Story)>,
    /// Whether they are a sample, and their probabilities only estimates.
    pub is_sampled: bool,
}

impl Forecast {
    /// Walks the whole tree of a legal action's rolls, or samples it if it is large.
    pub fn of(fight: &Fight, action: Action) -> Result<Self, Fault> {
        let (mut path, mut branches, mut events) = (Path::default(), Vec::new(), 0);
        while branches.len() < MOST_BRANCHES
            && events < MOST_EVENTS
            && path.width() <= MOST_BRANCHES as f64
        {
            (path.depth, path.probability) = (0, 1.0);
            let story = play(fight, action, &mut path, true)?;
            events += story.events.len();
            branches.push((path.probability, story));
            if !path.advance() {
                return Ok(Self { branches, is_sampled: false });
            }
        }
        (branches, events) = (Vec::new(), 0);
        while branches.len() < 2 * MOST_BRANCHES && events < MOST_EVENTS {
            // These are not the fight's own dice, which a forecast must not give away.
            let story = play(
                fight,
                action,
                &mut KeyedDice::new(mix(u64::MAX, branches.len() as u64)),
                true,
            )?;
            events += story.events.len();
            branches.push((0.0, story));
        }
        let each = 1.0 / branches.len() as f64;
        branches.iter_mut().for_each(|(probability, _)| *probability = each);
        Ok(Self { branches, is_sampled: true })
    }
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

    /// The same as `anyone`, without the list.
    pub fn chance_of_any(scene: &Scene, target: Who) -> Result<f32, Fault> {
        let mut eligible = scene
            .allies(target)
            .filter(|&ally| intercept::eligibility(scene, ally, target).is_ok());
        let fails = |ally| {
            Ok::<_, Fault>(1.0 - intercept::chance::<()>(scene, ally, target)?.value as f32 / 100.0)
        };
        Ok(1.0 - eligible.try_fold(1.0, |nobody, ally| Ok::<_, Fault>(nobody * fails(ally)?))?)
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
