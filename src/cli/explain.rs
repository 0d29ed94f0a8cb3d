//! `explain`: one breakdown, as at the start of the encounter.

use super::args::Explain;
use super::output::Printout;
use super::{Status, load};
use crate::ai::{self, Player};
use crate::engine::Fight;
use crate::formula::attack::Strike;
use crate::formula::{Sum, attack, average, defense, intercept, morale, movement, places};
use crate::model::{Encounter, Scene, Verb, Who};
use crate::narrate::{Page, inspect, label};
use crate::text;
use anyhow::{Context, Result, ensure};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Explained {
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

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ExplainJson<'a> {
    formula: String,
    actor_id: &'a str,
    #[serde(flatten)]
    sum: &'a Sum,
    #[serde(flatten)]
    particulars: Particulars,
}

/// What the JSON holds beside the sum.
#[derive(Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Particulars {
    Plain { target_id: Option<String> },
    Interception { target_id: Option<String>, eligible: bool, reason: Option<String> },
    Decision { action: String, intents: Vec<IntentJson>, exits: Vec<ExitJson> },
}

#[derive(Serialize)]
struct IntentJson {
    intent: String,
    action: String,
    #[serde(flatten)]
    score: Sum,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ExitJson {
    zone_id: String,
    #[serde(flatten)]
    quality: Sum,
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
    let is_aimed = !matches!(
        args.formula,
        Explained::Stabilize | Explained::Disengage | Explained::Flee | Explained::Ai
    );
    let target = target.filter(|_| is_aimed);

    let (sum, page, particulars) = breakdown(&fight, args.formula, actor, target)?;
    let (formula, actor_id) = (args.formula.to_string(), &encounter[actor].id);
    let json = ExplainJson { formula, actor_id, sum: &sum, particulars };
    let mut printout = Printout::new(page.to_string(), json, &sum.terms);
    printout.columns = ["name", "value", "detail"].map(String::from).into();
    printout.print(args.output)?;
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
    kind: Explained,
    actor: Who,
    target: Option<Who>,
) -> Result<(Sum, Page, Particulars)> {
    let scene = fight.scene();
    let opponent = || {
        target.with_context(|| format!("`{kind}` depends on whom it is aimed at: add --target ID"))
    };
    let (sum, name, unit) = match kind {
        Explained::Hit => (
            attack::hit(&fight.prepared(actor, Verb::Attack)?, Strike::plain(actor, opponent()?))?,
            "hit chance",
            "%",
        ),
        Explained::Damage => (
            attack::blow(
                &fight.prepared(actor, Verb::Attack)?,
                Strike::plain(actor, opponent()?),
                opponent()?,
                &mut average,
            )?
            .damage,
            "damage",
            "",
        ),
        Explained::Counter => (defense::counter(scene, actor), "counter chance", "%"),
        Explained::Breakthrough => {
            (defense::breakthrough(scene, actor, opponent()?), "breakthrough chance", "%")
        }
        Explained::Stabilize => (defense::stabilize(scene, actor), "stabilize chance", "%"),
        Explained::Disengage => (
            movement::disengage(&fight.prepared(actor, Verb::Disengage)?, actor)?,
            "disengage chance",
            "%",
        ),
        Explained::Reposition => (
            movement::reposition(&fight.prepared(actor, Verb::Reposition)?, actor, target)?,
            "reposition chance",
            "%",
        ),
        Explained::Flee => (morale::flee_threshold(scene, actor)?, "flee threshold", ""),
        Explained::Intercept => return interception(scene, actor, target),
        Explained::Ai => return decision(scene, actor),
    };
    let against =
        target.map(|target| format!(" against {}", scene.name(target))).unwrap_or_default();
    let mut page = Page::new(format!("{}{against}", scene.name(actor)));
    page.sum(&sum, name, unit);
    Ok((
        sum,
        page,
        Particulars::Plain { target_id: target.map(|target| scene.encounter()[target].id.clone()) },
    ))
}

fn interception(scene: &Scene, ally: Who, target: Option<Who>) -> Result<(Sum, Page, Particulars)> {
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
    let more = Particulars::Interception {
        target_id: (target != ally).then(|| encounter[target].id.clone()),
        eligible: reason.is_none(),
        reason,
    };
    Ok((intercept::chance(scene, ally, target)?, inspect::interception(scene, ally, target), more))
}

fn decision(scene: &Scene, actor: Who) -> Result<(Sum, Page, Particulars)> {
    let (action, ai::Account { scored: candidates, .. }) = ai::explain(scene, actor, Player::AI)?;
    let intents = candidates.iter().map(|candidate| IntentJson {
        intent: candidate.intent.to_string(),
        action: label(scene, candidate.action),
        score: candidate.score.clone(),
    });
    let exits = scene.zone(scene[actor].zone).neighbors.iter().map(|&exit| ExitJson {
        zone_id: scene.zone(exit).id.clone(),
        quality: places::exit_quality(scene, actor, exit),
    });
    let action = label(scene, action);
    let more = Particulars::Decision { action, intents: intents.collect(), exits: exits.collect() };
    Ok((
        candidates.first().map(|best| best.score.clone()).unwrap_or_default(),
        inspect::decision(scene, actor),
        more,
    ))
}
