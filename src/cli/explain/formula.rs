//! One number of the rules, or one decision, with its terms.

use super::{find, with_terms};
use crate::ai::{self, Player};
use crate::cli::output::Printout;
use crate::engine::Fight;
use crate::formula::attack::Strike;
use crate::formula::{Sum, attack, average, defense, intercept, morale, movement, places};
use crate::model::{Scene, Verb, Who};
use crate::narrate::{Page, inspect, label};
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
    Plain {
        target_id: Option<String>,
    },
    Interception {
        target_id: Option<String>,
        eligible: bool,
        reason: Option<String>,
    },
    Decision {
        action: String,
        policy: ai::Policy,
        tactics: Vec<TacticJson>,
        worths: Vec<WorthJson>,
        intents: Vec<IntentJson>,
        exits: Vec<ExitJson>,
    },
}

#[derive(Serialize)]
struct TacticJson {
    holder: String,
    rule: String,
    result: String,
}

#[derive(Serialize)]
struct WorthJson {
    action: String,
    worth: f64,
    terms: Vec<WorthTermJson>,
}

#[derive(Serialize)]
struct WorthTermJson {
    name: String,
    value: f64,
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

pub fn explain(
    fight: &Fight,
    kind: Explained,
    actor: Who,
    target: Option<&str>,
    player: Player,
) -> Result<Printout> {
    let encounter = fight.scene().encounter();
    let target = target.map(|id| find(encounter, id)).transpose()?;
    ensure!(target != Some(actor), "--actor and --target are both `{}`", encounter[actor].id);
    let is_aimed = !matches!(
        kind,
        Explained::Stabilize | Explained::Disengage | Explained::Flee | Explained::Ai
    );
    let target = target.filter(|_| is_aimed);

    let (sum, page, particulars) = breakdown(fight, kind, actor, target, player)?;
    let (formula, actor_id) = (kind.to_string(), &encounter[actor].id);
    Ok(with_terms(&page, ExplainJson { formula, actor_id, sum: &sum, particulars }, &sum))
}

fn breakdown(
    fight: &Fight,
    kind: Explained,
    actor: Who,
    target: Option<Who>,
    player: Player,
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
        Explained::Ai => return decision(scene, actor, player),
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

fn decision(scene: &Scene, actor: Who, player: Player) -> Result<(Sum, Page, Particulars)> {
    ensure!(scene[actor].is_fighting(), "{} is not in the fight at the start", scene.name(actor));
    let (action, ai::Account { scored: candidates, tactics, weighed, .. }) =
        ai::explain(scene, actor, player)?;
    let tactics = tactics.iter().map(|tried| {
        let (rule, result) = inspect::tried(scene, actor, tried);
        TacticJson { holder: scene.content()[tried.holder].name.clone(), rule, result }
    });
    let rounded = |hp: f32| (f64::from(hp) * 1000.0).round() / 1000.0;
    let worths = weighed.into_iter().map(|own| WorthJson {
        action: label(scene, own.action),
        worth: rounded(own.worth),
        terms: own
            .terms
            .into_iter()
            .map(|(name, hp)| WorthTermJson { name, value: rounded(hp) })
            .collect(),
    });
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
    let more = Particulars::Decision {
        action,
        policy: player.of(scene, actor).0,
        tactics: tactics.collect(),
        worths: worths.collect(),
        intents: intents.collect(),
        exits: exits.collect(),
    };
    Ok((
        candidates.first().map(|best| best.score.clone()).unwrap_or_default(),
        inspect::decision(scene, actor, player),
        more,
    ))
}
