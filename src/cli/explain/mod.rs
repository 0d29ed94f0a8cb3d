//! `explain`: a page of the inspector, as at the start of the encounter.

mod content;
mod formula;

use formula::Explained;

use super::args::{Output, PlayerArgs, TargetArgs};
use super::output::Printout;
use super::{ExitStatus, load};
use crate::engine::Fight;
use crate::formula::Sum;
use crate::model::{Encounter, Player, Who};
use crate::narrate::Page;
use crate::pack::Pack;
use crate::text;
use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::Serialize;

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    pub of: TargetArgs,
    /// Which number, or with `ai` the choice of an action
    #[arg(long, value_name = "KIND", ignore_case = true, requires = "actor", group = "subject")]
    pub formula: Option<Explained>,
    /// An ability in words or, with --actor, all that using it would do
    #[arg(long, value_name = "ID", group = "subject")]
    pub ability: Option<String>,
    /// A status in words
    #[arg(long, value_name = "ID", group = "subject", conflicts_with = "actor")]
    pub status: Option<String>,
    /// Who rolls or acts; for intercept, the ally
    #[arg(long, value_name = "ID")]
    pub actor: Option<String>,
    /// Whom it is aimed at; for intercept, the player unless given
    #[arg(long, value_name = "ID", requires = "actor")]
    pub target: Option<String>,
    /// A campaign's stage, from 1 [default: the first with the actor and the target]
    #[arg(long, value_name = "N")]
    pub stage: Option<usize>,
    #[command(flatten)]
    pub player: PlayerArgs,
    #[command(flatten)]
    pub output: Output,
}

pub fn explain(args: &Explain) -> Result<ExitStatus> {
    let pack = load::pack(&args.of.pack)?;
    let printout = match &args.actor {
        Some(actor) => about_actor(pack, args, actor)?,
        None => content::without_actor(&pack, args)?,
    };
    printout.print(args.output)?;
    Ok(ExitStatus::Success)
}

fn about_actor(mut pack: Pack, args: &Explain, actor: &str) -> Result<Printout> {
    if pack.encounters().next().is_none() && args.of.encounter.is_none() {
        let target = args.target.as_deref().filter(|&target| target != actor);
        pack = pack.staged(&Vec::from_iter([actor].into_iter().chain(target)))?;
    }
    let (fight, player) = start(&pack, args, actor)?;
    let actor = find(fight.scene().encounter(), actor)?;
    let target = args.target.as_deref();
    match (args.formula, &args.ability) {
        (Some(kind), _) => formula::explain(&fight, kind, actor, target, player),
        (_, Some(ability)) => content::usage(&fight, ability, actor, target),
        _ => {
            ensure!(target.is_none(), "--target goes with --formula or --ability: add one of them");
            Ok(content::combatant(fight.scene(), actor, player))
        }
    }
}

/// The fight that is meant, and who stands in for the user. Of a campaign's stages it is the one
/// named, or else the first with the actor and the target in it, fought by a fresh party.
fn start(pack: &Pack, args: &Explain, actor: &str) -> Result<(Fight, Player)> {
    let id = args.of.encounter.as_deref();
    let campaign = pack.campaign(id)?;
    let has = |encounter: &Encounter, id: &str| {
        find(encounter, id).is_ok() || encounter.map.find(id).is_some()
    };
    let stage = match args.stage {
        Some(number) => {
            let stage = load::stage(&campaign, number)?;
            ensure!(
                campaign.stages[stage].rest.is_none(),
                "stage {number} is a rest, in which nobody acts"
            );
            stage
        }
        None => {
            let mut with_actor = campaign.fights().filter(|(_, own)| has(own, actor));
            let with_both = with_actor
                .clone()
                .find(|(_, own)| args.target.iter().all(|target| has(own, target)));
            with_both
                .or(with_actor.next())
                .or(campaign.fights().next())
                .map_or(0, |(stage, _)| stage)
        }
    };
    let adjusted = load::setup(pack, id, &args.of.settings.set, 0)?.campaign;
    Ok((
        Fight::new(adjusted.stages[stage].encounter.clone(), 0),
        args.player.over(campaign.played_by),
    ))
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

/// A page whose CSV is the terms of a sum.
fn with_terms(page: &Page, json: impl Serialize, sum: &Sum) -> Printout {
    let mut printout = Printout::new(page.to_string(), json, &sum.terms);
    printout.columns = ["name", "value", "detail"].map(String::from).into();
    printout
}
