//! Abilities, statuses, combatants and stages, in their own words.

use super::{Explain, find, with_terms};
use crate::campaign::{Campaign, Stage};
use crate::cli::load;
use crate::cli::output::Printout;
use crate::engine::forecast::{self, Faces};
use crate::engine::{Fight, Outcome, legality};
use crate::formula::{Sum, Terms};
use crate::model::{AbilityId, Action, Aim, At, Choice, Player, Rules, Scene, StatusId, Who};
use crate::narrate::inspect::{self, Outlook, Prospect};
use crate::narrate::{Offer, Page, Row, about, aim, preview};
use crate::pack::Pack;
use crate::text;
use anyhow::{Context, Result, ensure};
use serde::Serialize;

/// One piece of content in words.
#[derive(Serialize)]
struct ContentWords {
    kind: &'static str,
    id: String,
    name: String,
    /// Its author's.
    description: String,
    rule: String,
}

impl ContentWords {
    fn new(kind: &'static str, name: &str, rule: String) -> Self {
        Self { kind, id: String::new(), name: name.into(), description: String::new(), rule }
    }

    fn ability(rules: &Rules, id: AbilityId) -> Self {
        let own = &rules.content[id];
        let item = Self::new("ability", &own.name, about::ability(rules, id));
        Self { id: own.id.clone(), description: own.description.clone(), ..item }
    }

    fn status(rules: &Rules, id: StatusId) -> Self {
        let own = &rules.content[id];
        let item = Self::new("status", &own.name, about::status(rules, id));
        Self { id: own.id.clone(), description: own.description.clone(), ..item }
    }

    fn printout(&self, page: &Page) -> Printout {
        Printout::new(page.to_string(), self, [self])
    }
}

fn position<'a>(
    noun: &str,
    id: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<usize> {
    let help = || format!("the pack has no {noun} `{id}`: {}", text::suggest(id, known.clone()));
    known.clone().position(|own| own == id).with_context(help)
}

fn ability_named(rules: &Rules, id: &str) -> Result<AbilityId> {
    position("ability", id, rules.content.abilities.iter().map(|own| &*own.id)).map(AbilityId::at)
}

/// One ability or status, or else the stages that are named, or else all of the pack's content.
pub fn without_actor(pack: &Pack, args: &Explain) -> Result<Printout> {
    let id = args.of.encounter.as_deref();
    let pack = pack.with(&args.of.settings.set, None)?;
    let campaign = (id.is_some() || args.stage.is_some()).then(|| pack.campaign(id)).transpose()?;
    // Settings reach the content as an encounter is built.
    let first = campaign.as_ref().and_then(|own| own.encounters().next()).map(|own| &*own.id);
    let rules = &match first.or(pack.encounters().next().map(|listing| listing.id)) {
        Some(id) => pack.encounter(Some(id))?.rules,
        None => pack.rules_as_set()?,
    };
    if let Some(id) = &args.ability {
        let id = ability_named(rules, id)?;
        return Ok(ContentWords::ability(rules, id).printout(&inspect::ability(rules, id)));
    }
    if let Some(id) = &args.status {
        let known = rules.content.statuses.iter().map(|own| &*own.id);
        let id = StatusId::at(position("status", id, known)?);
        return Ok(ContentWords::status(rules, id).printout(&inspect::status(rules, id)));
    }
    let (title, items) = match campaign {
        Some(campaign) => {
            let numbers = args.stage.map_or(1..=campaign.stages.len(), |only| only..=only);
            let items = numbers.map(|number| stage_items(&campaign, number));
            (
                campaign.name.clone(),
                items.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect(),
            )
        }
        None => {
            let content = &rules.content;
            let abilities = (0..content.abilities.len())
                .map(|at| ContentWords::ability(rules, AbilityId::at(at)));
            let statuses =
                (0..content.statuses.len()).map(|at| ContentWords::status(rules, StatusId::at(at)));
            (pack.name().into(), Vec::from_iter(abilities.chain(statuses)))
        }
    };
    ensure!(!items.is_empty(), "the pack has no ability or status: add --formula KIND --actor ID");
    let mut page = Page::new(title);
    for ContentWords { kind, id, name, description, rule } in &items {
        page.heading(format!("{name} ({})", format!("{kind} {id}").trim_end()));
        page.rows.extend(Page::described(name, description, rule.clone()).rows);
    }
    Ok(Printout::new(page.to_string(), serde_json::json!({ "items": items }), &items))
}

fn stage_items(campaign: &Campaign, number: usize) -> Result<Vec<ContentWords>> {
    let Stage { encounter, rest, .. } = &campaign.stages[load::stage(campaign, number)?];
    let name =
        |own: &str| if campaign.is_lone() { own.into() } else { format!("Stage {number}: {own}") };
    if let Some(effects) = rest {
        return Ok(vec![ContentWords::new(
            "rest",
            &name("Rest"),
            about::rest(&encounter.rules, effects),
        )]);
    }
    let usual =
        encounter.victory.is_empty().then(|| "It is won when only the party is left.".into());
    let arrivals = encounter.arrivals.iter().map(|own| about::arrival(encounter, own));
    let objectives = [Outcome::Victory, Outcome::Defeat].into_iter().flat_map(|outcome| {
        encounter.objectives(outcome).iter().map(move |own| {
            let (outcome, rule) =
                (text::capitalized(&outcome.to_string()), about::objective(&encounter.rules, own));
            format!("{outcome}, “{}”: {rule}", own.words)
        })
    });
    let rule = Vec::from_iter(usual.into_iter().chain(objectives).chain(arrivals)).join(" ");
    let item = ContentWords::new("encounter", &name(&encounter.name), rule);
    Ok(vec![ContentWords {
        id: encounter.id.clone(),
        description: encounter.description.clone(),
        ..item
    }])
}

pub fn combatant(scene: &Scene, who: Who, player: Player) -> Printout {
    let (rules, content) = (scene.rules(), scene.content());
    let held = scene.held(who).iter().map(|held| match held.status {
        Some(status) => ContentWords::status(rules, status),
        None => {
            let holder = &content[held.holder];
            ContentWords::new("holder", &holder.name, about::holder(rules, holder).join(" "))
        }
    });
    let items =
        Vec::from_iter(held.chain(scene.abilities(who).map(|id| ContentWords::ability(rules, id))));
    let json = serde_json::json!({ "actorId": scene.encounter()[who].id, "items": items });
    Printout::new(inspect::combatant(scene, who, &[], player).to_string(), json, &items)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct UseJson<'a> {
    #[serde(flatten)]
    ability: ContentWords,
    actor_id: &'a str,
    target_id: Option<&'a str>,
    zone_id: Option<&'a str>,
    allowed: bool,
    reason: Option<String>,
    effect: String,
    /// The first of the sums, or nothing.
    #[serde(flatten)]
    first: &'a Sum,
    sums: Vec<SumJson<'a>>,
    sampled: bool,
    results: &'a [Prospect],
    sequels: &'a [Prospect],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SumJson<'a> {
    name: String,
    target_ids: Vec<&'a str>,
    #[serde(flatten)]
    sum: Sum,
}

/// An ability as the actor would use it, even where it could not at the start.
pub fn usage(fight: &Fight, id: &str, actor: Who, target: Option<&str>) -> Result<Printout> {
    let (ability, name) = (ability_named(fight.scene().rules(), id)?, fight.scene().name(actor));
    ensure!(
        !fight.scene().content().holders.is_empty(),
        "nobody has `{id}`: list it in an entity's `abilities`"
    );
    let fight = &fight
        .on_turn_of(actor)
        .with_context(|| format!("{name} has no turn at the start of the fight"))?;
    let (scene, encounter) = (fight.scene(), fight.scene().encounter());
    let at = aimed(scene, ability, actor, target)?;
    let action = Action::Use { ability, at };
    let reason = fight.check(action).err().map(|refusal| {
        let offer = Offer::new(scene, actor, Choice::Ability(ability));
        let has_it = scene.abilities(actor).any(|own| own == ability);
        if has_it && offer.options.is_err() { offer.why_not } else { refusal.to_string() }
    });

    let (story, outlook) =
        (forecast::success::<Terms>(fight, action, Faces::Middle)?, Outlook::of(fight, action)?);
    let mut page = inspect::action(fight, action);
    page.title = format!("{name}: {}", page.title);
    if let Some(reason) = &reason {
        let on =
            Some(aim(scene, action)).filter(|aim| !aim.is_empty()).map(|aim| format!(" on {aim}"));
        let alert = format!(
            "Not allowed{} at the start: {reason}. --set changes how it starts.",
            on.unwrap_or_default()
        );
        page.rows.splice(..0, [Row::Alert(alert), Row::Gap]);
    }
    let sums = Vec::from_iter(inspect::breakdowns(action, &story).into_iter().map(|own| SumJson {
        name: own.name,
        target_ids: own.whom.iter().map(|&who| &*encounter[who].id).collect(),
        sum: Sum { value: own.value, terms: own.terms.clone() },
    }));
    let first = sums.first().map(|own| own.sum.clone()).unwrap_or_default();
    let json = UseJson {
        ability: ContentWords::ability(scene.rules(), ability),
        actor_id: &encounter[actor].id,
        target_id: action.target().map(|who| &*encounter[who].id),
        zone_id: if let At::Zone(zone) = at { Some(&scene.zone(zone).id) } else { None },
        allowed: reason.is_none(),
        reason,
        effect: preview(fight, action).effect,
        first: &first,
        sums,
        sampled: outlook.is_sampled(),
        results: &outlook.results,
        sequels: &outlook.sequels,
    };
    Ok(with_terms(&page, json, &first))
}

/// A group is aimed at by its zone or by anyone in it. With no target it is the first that is legal.
fn aimed(scene: &Scene, ability: AbilityId, actor: Who, target: Option<&str>) -> Result<At> {
    let (encounter, own) = (scene.encounter(), &scene.content()[ability]);
    Ok(match target {
        _ if own.aim == Aim::Own => At::One(actor),
        Some(id) if own.aim.is_group() => At::Zone(match encounter.map.find(id) {
            Some(zone) => zone,
            None => scene[find(encounter, id)?].zone,
        }),
        Some(id) => At::One(find(encounter, id)?),
        None => legality::aims(scene, ability, legality::candidates(scene, actor, ability)?)
            .next()
            .with_context(|| format!("`{}` has no target at the start: add --target ID", own.id))?,
    })
}
