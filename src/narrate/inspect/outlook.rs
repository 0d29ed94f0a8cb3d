//! What can follow from an action, with its odds.

use crate::engine::forecast::{Forecast, Story};
use crate::engine::{Event, Fight, RollKind};
use crate::formula::Fault;
use crate::model::{Action, Cause, Scene, Who};
use crate::narrate::lines::tell;
use crate::narrate::results::{self, Consequence, Kind};
use crate::narrate::{Page, about, cascade};
use crate::text::percent;
use indexmap::IndexMap;

/// With more ways to go than this, each target's odds are given on their own.
const MOST_WAYS: usize = 10;
const MOST_ROWS: usize = 40;

/// How the action's first roll went.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Unrolled,
    Passes(RollKind),
    TakenBy(Who),
    Fails(RollKind),
}

impl Way {
    fn of(story: &Story, action: Action) -> Self {
        results::own(story, action).fold(Self::Unrolled, |way, event| match (way, event) {
            (Self::Unrolled, &Event::Roll { kind, success: true, .. }) => Self::Passes(kind),
            (Self::Unrolled, &Event::Roll { kind, .. }) => Self::Fails(kind),
            (Self::Passes(_), &Event::Intercepted { interceptor, .. }) => {
                Self::TakenBy(interceptor)
            }
            _ => way,
        })
    }

    fn words(self, scene: &Scene) -> String {
        match self {
            Self::Unrolled => String::new(),
            Self::Passes(RollKind::Hit) => "hit".into(),
            Self::Passes(_) => "success".into(),
            Self::TakenBy(ally) => format!("taken by {}", scene.name(ally)),
            Self::Fails(RollKind::Hit) => "miss".into(),
            Self::Fails(_) => "failure".into(),
        }
    }
}

/// The branches of a forecast that have something in common.
#[derive(Default)]
struct Alike {
    branches: Vec<usize>,
    plays: Vec<Vec<Consequence>>,
}

/// Something that can follow.
#[derive(serde::Serialize)]
pub struct Prospect {
    pub words: String,
    pub probability: f64,
}

pub struct Outlook {
    forecast: Forecast,
    /// The action's own results.
    pub results: Vec<Prospect>,
    /// What they can set off.
    pub sequels: Vec<Prospect>,
    /// If the results exclude each other: for each, its way and a branch that shows it.
    examples: Vec<(Way, usize)>,
}

impl Outlook {
    pub fn of(fight: &Fight, action: Action) -> Result<Self, Fault> {
        let (scene, actor) = (fight.scene(), fight.actor().unwrap_or_default());
        let forecast = Forecast::of(fight, action)?;
        let consequences =
            |(_, story): &(_, Story)| results::consequences(scene, actor, action, story);
        let plays = Vec::from_iter(forecast.branches.iter().map(consequences));
        let prospect = |words, branches: &[usize]| Prospect {
            words,
            probability: match branches.len() == plays.len() {
                true => 1.0,
                false => branches.iter().map(|&branch| forecast.branches[branch].0).sum(),
            },
        };

        let (mut results, mut examples) = (Vec::new(), Vec::new());
        if let Some(ways) = ways(&forecast, action, &plays) {
            for (way, Alike { branches, plays }) in ways {
                let parts = [way.words(scene), results::summary(scene, &plays, false)];
                let words = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty()));
                let words = if words.is_empty() { "no effect".into() } else { words.join(": ") };
                results.push(prospect(words, &branches));
                examples.extend(branches.last().map(|&last| (way, last)));
            }
        } else {
            for ((who, kind), Alike { branches, plays }) in by_target(&plays) {
                let name = scene.name(who);
                let words = match kind {
                    Kind::Defeat => format!("{name} falls"),
                    _ => format!("{name}: {}", results::summary(scene, &plays, false)),
                };
                results.push(prospect(words, &branches));
            }
        }

        let sequels = sequels(scene, actor, action, &forecast).into_iter();
        let sequels = sequels.map(|(words, branches)| prospect(words, &branches)).collect();
        Ok(Self { forecast, results, sequels, examples })
    }

    pub fn is_sampled(&self) -> bool {
        self.forecast.is_sampled
    }

    fn odds(&self, probability: f64) -> String {
        match (self.is_sampled(), probability) {
            (true, 1.0) => "each time".into(),
            (true, _) => match percent(probability, 0) {
                bound if bound.starts_with(['<', '>']) => bound,
                rounded => format!("~{rounded}"),
            },
            (false, _) => percent(probability, 1),
        }
    }

    fn list(&self, page: &mut Page, heading: &str, prospects: &[Prospect]) {
        page.heading(heading);
        for Prospect { words, probability } in prospects.iter().take(MOST_ROWS) {
            page.figure(words, self.odds(*probability));
        }
        page.left_out(prospects.len(), MOST_ROWS);
    }
}

/// The branches by their way and by what is done to whom, the failures last. `None` if there are
/// too many, or if the action is for several.
fn ways(
    forecast: &Forecast,
    action: Action,
    plays: &[Vec<Consequence>],
) -> Option<Vec<(Way, Alike)>> {
    let mut ways = Vec::<(_, Alike)>::new();
    for (branch, ((_, story), play)) in forecast.branches.iter().zip(plays).enumerate() {
        let shape =
            (Way::of(story, action), Vec::from_iter(play.iter().map(|own| (own.kind, own.who))));
        let attacks = results::own(story, action)
            .filter(|event| matches!(event, Event::Roll { kind: RollKind::Hit, .. }));
        let is_spread = |own: &Consequence| {
            play.iter().any(|other| other.kind == own.kind && other.who != own.who)
        };
        if attacks.count() > 1 || play.iter().any(is_spread) || ways.len() > MOST_WAYS {
            return None;
        }
        let place = ways.iter().position(|(own, _)| *own == shape).unwrap_or_else(|| {
            ways.push((shape, Alike::default()));
            ways.len() - 1
        });
        ways[place].1.branches.push(branch);
        ways[place].1.plays.push(play.clone());
    }
    ways.sort_by_cached_key(|((way, _), _)| match way {
        Way::Unrolled | Way::Passes(_) => 0_usize,
        Way::TakenBy(_) => 1,
        Way::Fails(_) => 2,
    });
    Some(ways.into_iter().map(|((way, _), alike)| (way, alike)).collect())
}

/// The branches in which each thing is done to each combatant.
fn by_target(plays: &[Vec<Consequence>]) -> IndexMap<(Who, Kind), Alike> {
    let mut all = IndexMap::<_, Alike>::new();
    for (branch, play) in plays.iter().enumerate() {
        for &each in play {
            let Alike { branches, plays } = all.entry((each.who, each.kind)).or_default();
            match plays.last_mut().filter(|_| branches.last() == Some(&branch)) {
                Some(same) => same.push(each),
                None => {
                    branches.push(branch);
                    plays.push(vec![each]);
                }
            }
        }
    }
    all.sort_by_cached_key(|(who, _), _| who.index());
    all
}

/// The branches in which each sequel comes about.
fn sequels(
    scene: &Scene,
    actor: Who,
    action: Action,
    forecast: &Forecast,
) -> IndexMap<String, Vec<usize>> {
    let mut all = IndexMap::<_, Vec<_>>::new();
    for (branch, (_, story)) in forecast.branches.iter().enumerate() {
        for (event, &cause) in story.events.iter().zip(&story.causes) {
            let is_own = cause == action.ability().map(Cause::Ability);
            if let Some(words) = sequel(scene, event, is_own && event.subject() != Some(actor)) {
                let branches = all.entry(words).or_default();
                branches.extend((branches.last() != Some(&branch)).then_some(branch));
            }
        }
    }
    all
}

/// What is worth odds of its own among all that an action can set off.
fn sequel(scene: &Scene, event: &Event<()>, is_result: bool) -> Option<String> {
    Some(match *event {
        Event::TriggerFired { who, trigger, .. } => {
            let name = about::cause_name(scene.content(), Cause::Trigger(trigger));
            format!("{name} fires for {}", scene.name(who))
        }
        Event::Defeated { who, .. } if !is_result => format!("{} falls", scene.name(who)),
        Event::Flee { who, .. } => format!("{} breaks", scene.name(who)),
        Event::Collapse { .. } => "a front line collapses".into(),
        Event::FightEnd { outcome, .. } => format!("the fight ends in {outcome}"),
        _ => return None,
    })
}

pub fn add(page: &mut Page, fight: &Fight, action: Action) -> Result<(), Fault> {
    let (scene, outlook) = (fight.scene(), Outlook::of(fight, action)?);
    let Forecast { branches, is_sampled } = &outlook.forecast;
    let is_plain = matches!(outlook.examples[..], [(Way::Unrolled, _)]) && branches.len() == 1;
    if !is_plain || action.ability().is_some() {
        let sample = is_sampled.then(|| format!(", in a sample of {}", branches.len()));
        let heading = format!("What can follow{}", sample.unwrap_or_default());
        outlook.list(page, &heading, &outlook.results);
    }
    if !outlook.sequels.is_empty() {
        outlook.list(page, "What that can set off", &outlook.sequels);
    }
    let mut told = Vec::new();
    for &(way, branch) in &outlook.examples {
        let story = &branches[branch].1;
        let fallen = story.events.iter().find(|event| matches!(event, Event::Defeated { .. }));
        match fallen.and_then(Event::subject) {
            Some(who) if told.contains(&who) => {}
            Some(who) => {
                told.push(who);
                page.heading(format!("If {} falls", scene.name(who)));
                cascade::add(page, scene, story.events.iter().zip(story.causes.iter().copied()));
            }
            // An ability's results say it all, and one fall of the dice would speak for no other.
            None if action.ability().is_some() => {}
            None if story.events.iter().any(|event| matches!(event, Event::Dice { .. })) => {}
            None => add_story(page, scene, way, story),
        }
    }
    Ok(())
}

fn add_story(page: &mut Page, scene: &Scene, way: Way, story: &Story) {
    let lines = story.events.iter().zip(&story.causes).filter_map(|(event, &cause)| match *event {
        Event::Roll {
            kind: kind @ (RollKind::Counter | RollKind::Breakthrough),
            roller,
            chance,
            ..
        } => Some(format!("{} rolls {kind} at {chance}%", scene.name(roller))),
        Event::Roll { .. } if cause.is_none() => None,
        Event::Action { .. } | Event::Intercepted { .. } => None,
        _ => tell(scene, 0, event, cause),
    });
    let lines = Vec::from_iter(lines);
    match way {
        _ if lines.is_empty() => {}
        Way::Unrolled => page.gap(),
        Way::TakenBy(_) => page.heading(format!("If {}", way.words(scene))),
        _ => page.heading(format!("On a {}", way.words(scene))),
    }
    lines.into_iter().for_each(|line| page.text(line));
}
