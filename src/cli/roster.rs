//! `roster`: the best parties, and what each member is worth.

use super::args::{BatchArgs, TargetArgs};
use super::json::{VictoryColumns, about, rounded};
use super::load::{self, Playable};
use super::output::{Printout, bar, table, title};
use super::{ExitStatus, note, progress};
use crate::lab::{Lineup, MemberWorth, Roster};
use crate::model::limits;
use crate::text::{count, percent};
use anyhow::Result;
use clap::{Args, value_parser};
use serde::Serialize;

#[derive(Args)]
pub struct RosterArgs {
    #[command(flatten)]
    pub target: TargetArgs,
    /// The party whose place they take; not needed if the pack has only one
    #[arg(long, value_name = "ID")]
    pub party: Option<String>,
    /// The tag of the entities to choose from [default: the party's own members]
    #[arg(long, value_name = "TAG")]
    pub from: Option<String>,
    /// How many a party has [default: as many as it has now]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=limits::COMBATANTS as i64))]
    pub size: Option<u16>,
    #[command(flatten)]
    pub batch: BatchArgs,
}

const DEFAULT_RUNS: u64 = 2_000;
const SHOWN: usize = 10;

#[derive(Serialize)]
struct RosterJson<'a> {
    party: &'a str,
    parties: Vec<PartyRow<&'a [String]>>,
    members: &'a [MemberWorth],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PartyRow<Members> {
    members: Members,
    #[serde(flatten)]
    victory: VictoryColumns,
    hp_lost: f64,
}

fn row<Members>(own: &Lineup, members: Members) -> PartyRow<Members> {
    PartyRow { members, victory: own.victory.into(), hp_lost: rounded(own.hp_lost) }
}

pub fn roster(args: &RosterArgs) -> Result<ExitStatus> {
    let (control, pack) = (progress::interruptible()?, load::pack(&args.target.pack)?);
    // A pack's only campaign is what its party is for.
    let only_campaign = pack.campaigns().next().filter(|_| pack.campaigns().count() == 1);
    let id = args.target.encounter.as_deref().or(only_campaign.map(|listing| listing.id));
    let mut subject = Playable::new(&pack, id, &[])?;
    subject.pack = pack.with(&args.target.settings.set, Some(subject.id()))?;
    let (party, members) = pack.party(args.party.as_deref())?;
    let own = || {
        Ok(Vec::from_iter(indexmap::IndexSet::<_>::from_iter(members.iter().map(String::as_str))))
    };
    let pool = args.from.as_deref().map_or_else(own, |tag| pack.tagged(tag))?;
    let (size, batch) = (
        args.size.map_or(members.len(), usize::from),
        args.batch.batch(&control, &subject, DEFAULT_RUNS)?,
    );

    let roster =
        progress::show(&control, || batch.roster(&subject.pack, subject.id(), party, &pool, size))?;

    if args.from.is_none() && size == pool.len() {
        let tag = pack.shared_tag(members).unwrap_or("TAG");
        note(format_args!("Only the party as it stands was played. To try others: --from {tag}"));
    }
    let runs = roster.parties.first().map_or(0, |best| best.victory.runs);
    let text = format!("{}\n{}", title(&subject, &batch, runs), tables(&roster, members));
    let parties = roster.parties.iter().map(|own| row(own, &own.members[..])).collect();
    let json =
        about(&subject, &batch, runs, RosterJson { party, parties, members: &roster.members });
    let rows = roster.parties.iter().map(|own| row(own, own.members.join(" ")));
    Printout::new(text, json, rows).conclude(&control, args.batch.output)
}

/// The best parties and the present one, and then the members.
fn tables(Roster { parties, members }: &Roster, present: &[String]) -> String {
    let is_present = |own: &Lineup| {
        own.members.len() == present.len()
            && own.members.iter().all(|member| present.contains(member))
    };
    let shown = (1..).zip(parties).filter(|&(rank, own)| rank <= SHOWN || is_present(own));
    let lines = shown.map(|(rank, own)| {
        let mark = if is_present(own) { "now" } else { "" };
        vec![
            rank.to_string(),
            own.members.join(", "),
            bar(own.victory.share(), 10),
            own.victory.to_string(),
            format!("{:.0}%", own.hp_lost),
            mark.into(),
        ]
    });
    let worths = members.iter().map(|own| {
        let worth = own.worth.map_or("-".into(), |worth| format!("{worth:+.1} ±{:.1}", own.margin));
        vec![own.id.clone(), percent(own.with / 100.0, 1), worth]
    });
    let heading = format!("best of {}", count(parties.len() as u64, "lineup"));
    format!(
        "{}\n{}",
        table(2, ["", &heading, "", "victory", "HP lost", ""], lines),
        table(1, ["member", "victory with", "against without"], worths)
    )
}
