//! An action's chance and range of effect, found by playing it as the engine would.

use super::{Bounds, results};
use crate::engine::forecast::{self, Faces, Story};
use crate::engine::{Event, Fight, RollKind};
use crate::formula::{Fault, defense};
use crate::model::{Action, Effect, Pick};
use indexmap::IndexSet;

/// Extra plays stop at this many events, so that a huge action does not hold up the menu.
const MOST_EVENTS: usize = 5_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    /// That of the roll on which all of it hangs, if there is one. It can differ by target.
    pub chance: Option<Bounds>,
    /// What it does if its rolls pass.
    pub effect: String,
}

/// For a legal action of the actor.
pub fn preview(fight: &Fight, action: Action) -> Preview {
    previewed(fight, action).unwrap_or(Preview { chance: None, effect: "pack error".into() })
}

fn previewed(fight: &Fight, action: Action) -> Result<Preview, Fault> {
    let (scene, actor) = (fight.scene(), fight.actor().unwrap_or_default());
    let effects = action.ability().map_or(&[][..], |ability| &scene.content()[ability].effects);
    let plays = extremes(fight, action, effects)?;
    // With several effects, each tells its own chance among the words.
    let chance = match effects {
        [] | [_] => chance(&plays, action, |_| true),
        [first, ..] => {
            chance(&plays, action, |kind| kind == RollKind::Hit && first.chance.is_none())
        }
    };
    let with_chances = !matches!(effects, [only] if only.chance.is_some() || only.then.is_empty());
    let guard = || defense::guard::<()>(scene, actor).value;
    let is_ambush = |event: &Event<()>| matches!(*event, Event::Ambush { who, .. } if who == actor);
    let effect = match action {
        Action::Attack { .. } | Action::Use { .. } => {
            let consequences =
                plays.iter().map(|play| results::consequences(scene, actor, action, play));
            let words = results::summary(scene, &Vec::from_iter(consequences), with_chances);
            if words.is_empty() { "no effect".into() } else { words }
        }
        _ if plays[0].events.iter().any(is_ambush) => "ambushed".into(),
        Action::Guard => format!("-{}% damage", guard()),
        Action::Brace => format!("-{}%, firm", guard()),
        Action::Reposition { target: Some(_) } => "exposes".into(),
        Action::Reposition { target: None } => "recovers".into(),
        Action::Disengage { .. } => "flees".into(),
        Action::Escape => "leaves".into(),
        Action::Move { .. } | Action::Wait => String::new(),
    };
    Ok(Preview { chance, effect })
}

/// That of the action's first roll, and of its like against other targets. There is none if the
/// action does something before it.
fn chance(plays: &[Story], action: Action, counts: impl Fn(RollKind) -> bool) -> Option<Bounds> {
    let chances = plays.iter().flat_map(|play| {
        let (mut first, mut rolled) = (None, Vec::new());
        let mut chances = Vec::new();
        for event in results::own(play, action) {
            match *event {
                Event::Roll { kind, target, chance, .. }
                    if *first.get_or_insert(kind) == kind
                        && counts(kind)
                        && !rolled.contains(&target) =>
                {
                    rolled.push(target);
                    chances.push(chance);
                }
                Event::Damage { .. }
                | Event::Healed { .. }
                | Event::Revived { .. }
                | Event::StatusApplied { .. }
                | Event::Arrived { .. }
                    if first.is_none() =>
                {
                    break;
                }
                _ => {}
            }
        }
        chances
    });
    Bounds::of(chances)
}

/// Plays in which the action succeeds, with each kind of die at its lowest and at its highest, and
/// with each target of a random pick.
fn extremes(fight: &Fight, action: Action, effects: &[Effect]) -> Result<Vec<Story>, Fault> {
    let play = |faces| forecast::success(fight, action, faces);
    let sides = |plays: &[Story]| -> IndexSet<_> {
        let events = plays.iter().flat_map(|play| results::own(play, action));
        let sides = events.filter_map(|event| match *event {
            Event::Dice { sides, .. } => Some(sides),
            _ => None,
        });
        sides.collect()
    };
    let mut plays = vec![play(Faces::Lowest)?];
    if !sides(&plays).is_empty() {
        plays.push(play(Faces::Highest)?);
    }
    let picks = Effect::any(effects, |effect| matches!(effect.pick, Some(Pick::Random)));
    let (kinds, crowd) = (sides(&plays), fight.scene().fighters().len() as u32);
    let mut events = 0;
    for &sides in &kinds {
        let is_telling = |&face: &u32| match face == 1 || face == sides {
            true => kinds.len() > 1,
            false => picks && sides <= crowd,
        };
        for face in (1..=sides).filter(is_telling) {
            for others_high in [false, true].into_iter().take(kinds.len()) {
                if events > MOST_EVENTS {
                    return Ok(plays);
                }
                let story = play(Faces::Only { sides, face, others_high })?;
                events += story.events.len();
                plays.push(story);
            }
        }
    }
    Ok(plays)
}
