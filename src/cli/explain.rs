//! `explain`: one breakdown, as at the start of the encounter.

use super::args::Explain;
use super::output::{Report, joined};
use super::{Status, load};
use crate::ai::{self, Reasoning};
use crate::engine::Fight;
use crate::formula::{Sum, attack, defense, intercept, morale, movement};
use crate::model::{Encounter, Scene, Verb, Who};
use crate::narrate::{Page, inspect, label};
use crate::text;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    Hit,
    Damage,
    Intercept,
    Counter,
    Breakthrough,
    Stabilize,
    Disengage,
    Reposition,
    Flee,
    Ai,
}

pub fn explain(args: &Explain) -> Result<Status> {
    let mut pack = load::pack(&args.of.pack)?;
    if pack.encounters().next().is_none() && args.of.encounter.is_none() {
        let target = args.target.as_deref().filter(|&target| target != args.actor);
        pack = pack.staged(&[args.actor.as_str()].into_iter().chain(target).collect::<Vec<_>>())?;
    }
    let fight = load::setup(&pack, args.of.encounter.as_deref(), &args.of.settings.set, 0)?.fight();
    let encounter = fight.scene().encounter();
    let actor = find(encounter, &args.actor)?;
    let target = args.target.as_deref().map(|id| find(encounter, id)).transpose()?;

    ensure!(target != Some(actor), "--actor and --target are both `{}`", encounter[actor].id);
    let is_aimed =
        !matches!(args.formula, Kind::Stabilize | Kind::Disengage | Kind::Flee | Kind::Ai);
    let target = target.filter(|_| is_aimed);

    let (sum, page, more) = breakdown(&fight, args.formula, actor, target)?;
    let about = json!({ "formula": args.formula.to_string(), "actorId": encounter[actor].id });
    let rows = sum
        .terms
        .iter()
        .map(|term| json!({ "name": term.name, "value": term.value, "detail": term.detail }))
        .collect();
    Report::new(page.to_string(), joined(joined(about, json!(sum)), more), rows)
        .print(args.output)?;
    Ok(Status::Success)
}

/// An entity's id stands for its first copy.
fn find(encounter: &Encounter, id: &str) -> Result<Who> {
    encounter
        .find(id)
        .or_else(|| encounter.everyone().find(|&who| encounter[who].entity == id))
        .with_context(|| {
            let help =
                text::suggest(id, encounter.cast.iter().map(|combatant| combatant.id.as_str()));
            format!("the encounter has no combatant `{id}`: {help}")
        })
}

fn breakdown(
    fight: &Fight,
    kind: Kind,
    actor: Who,
    target: Option<Who>,
) -> Result<(Sum, Page, Value)> {
    let scene = fight.scene();
    let opponent = || {
        target.with_context(|| format!("`{kind}` depends on whom it is aimed at: add --target ID"))
    };
    let (sum, name, unit) = match kind {
        Kind::Hit => (
            attack::hit(&fight.prepared(actor, Verb::Attack), actor, opponent()?)?,
            "hit chance",
            "%",
        ),
        Kind::Damage => (
            attack::blow(&fight.prepared(actor, Verb::Attack), actor, opponent()?, opponent()?)?
                .damage,
            "damage",
            "",
        ),
        Kind::Counter => (defense::counter(scene, actor), "counter chance", "%"),
        Kind::Breakthrough => {
            (defense::breakthrough(scene, actor, opponent()?), "breakthrough chance", "%")
        }
        Kind::Stabilize => (defense::stabilize(scene, actor), "stabilize chance", "%"),
        Kind::Disengage => (
            movement::disengage(&fight.prepared(actor, Verb::Disengage), actor)?,
            "disengage chance",
            "%",
        ),
        Kind::Reposition => (
            movement::reposition(&fight.prepared(actor, Verb::Reposition), actor, target)?,
            "reposition chance",
            "%",
        ),
        Kind::Flee => (morale::flee_threshold(scene, actor), "flee threshold", ""),
        Kind::Intercept => return interception(scene, actor, target),
        Kind::Ai => return Ok(decision(scene, actor)),
    };
    let against =
        target.map(|target| format!(" against {}", scene.name(target))).unwrap_or_default();
    let mut page = Page::new(format!("{}{against}", scene.name(actor)));
    page.sum(&sum, name, unit);
    Ok((sum, page, json!({ "targetId": target.map(|target| &scene.encounter()[target].id) })))
}

fn interception(scene: &Scene, ally: Who, target: Option<Who>) -> Result<(Sum, Page, Value)> {
    let encounter = scene.encounter();
    let player =
        encounter.player.filter(|&player| player != ally && scene[player].side == scene[ally].side);
    let screened = || scene.allies(ally).find(|&other| intercept::is_screened(&scene[other]));
    let target =
        target.or(player).or_else(screened).or_else(|| scene.allies(ally).next()).unwrap_or(ally);
    let reason = intercept::eligibility(scene, ally, target).err();
    let reason =
        reason.map(
            |reason| if target == ally { "has nobody to cover".into() } else { reason.to_string() },
        );
    let more = json!({ "targetId": (target != ally).then(|| &encounter[target].id), "eligible": reason.is_none(), "reason": reason });
    Ok((intercept::chance(scene, ally, target)?, inspect::interception(scene, ally, target), more))
}

fn decision(scene: &Scene, actor: Who) -> (Sum, Page, Value) {
    let candidates = match ai::reason(scene, actor) {
        Reasoning::Scored(candidates) => candidates,
        Reasoning::Habit(..) => Vec::new(),
    };
    let intents = candidates.iter().map(|candidate| {
        joined(json!({ "intent": candidate.intent.to_string(), "action": label(scene, candidate.action) }), json!(candidate.score))
    });
    let exits = scene.zone(scene[actor].zone).neighbors.iter().map(|&exit| {
        let quality: Sum = ai::exit_quality(scene, actor, exit);
        joined(json!({ "zoneId": scene.zone(exit).id }), json!(quality))
    });
    let action = label(scene, ai::choose(scene, actor));
    let more = json!({ "action": action, "intents": intents.collect::<Value>(), "exits": exits.collect::<Value>() });
    (
        candidates.first().map(|best| best.score.clone()).unwrap_or_default(),
        inspect::decision(scene, actor),
        more,
    )
}
