//! `play`, `run` and `replay`: the commands about one fight or one run of a campaign.

use super::args::{PlayerArgs, Settings, TargetArgs, one_of, seed};
use super::output::print;
use super::{ExitStatus, load, note, sandbox};
use crate::ai::{Player, Stop};
use crate::engine::Query;
use crate::lab::Control;
use crate::pack::Origin;
use crate::playtest::{Example, StartingPoint};
use crate::replay::{
    Comparison, Format, Header, Input, Lineage, Reader, Rerun, Setup, Step, Writer,
};
use crate::tui::{self, Launch, Opening};
use anyhow::{Context, Result, bail};
use clap::{Args, ValueHint};
use serde_json::json;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    pub fight: OneFight,
    /// Let the fight play itself, and open it where this first happens; events are as for `find`
    #[arg(long, value_name = "TYPE[:ID]")]
    pub at: Option<Query>,
    /// Look for that only in this stage of a campaign, from 1
    #[arg(long, value_name = "N", requires = "at")]
    pub stage: Option<usize>,
    #[command(flatten)]
    pub player: PlayerArgs,
}

#[derive(Args)]
pub struct OneFight {
    #[command(flatten)]
    pub target: TargetArgs,
    /// The fight's luck [default: a short random one]
    #[arg(long, value_name = "N", value_parser = seed())]
    pub seed: Option<u64>,
}

#[derive(Args)]
pub struct RunArgs {
    #[command(flatten)]
    pub fight: OneFight,
    /// jsonl is a replay
    #[arg(long, default_value = "text", default_value_if("json", "true", "jsonl"), value_parser = one_of::<Format>())]
    pub format: Format,
    /// The same as --format jsonl
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    #[command(flatten)]
    pub player: PlayerArgs,
}

#[derive(Args)]
pub struct ReplayArgs {
    /// A saved replay
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// Play it again, name the first difference, and exit with 1 if there is one
    #[arg(long)]
    pub verify: bool,
    /// Make the recorded choices again under this pack
    #[arg(long, value_name = "PACK", value_hint = ValueHint::FilePath)]
    pub with: Option<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
    /// Print the fight instead of opening it
    #[arg(long, value_parser = one_of::<Format>())]
    pub format: Option<Format>,
    /// Print the result of the check or the re-run as JSON
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
}

fn stdout() -> impl Write {
    BufWriter::with_capacity(64 << 10, io::stdout().lock())
}

pub fn play(args: &Play) -> Result<ExitStatus> {
    let OneFight { target, seed } = &args.fight;
    let lineage = Lineage {
        origin: Origin::new(&target.pack),
        settings: target.settings.set.clone(),
        controls: args.player.controls,
        policy: args.player.policies.first().copied(),
    };
    let pack = lineage.origin.load()?;
    if target.encounter.is_none() && args.at.is_none() && pack.listings().count() > 1 {
        lineage.settings.iter().try_for_each(|setting| pack.check_setting(setting).map(drop))?;
        return sandbox(Launch::Choose { lineage, seed: *seed });
    }
    let setup = load::setup(
        &pack,
        target.encounter.as_deref(),
        &lineage.settings,
        seed.unwrap_or_else(Setup::random_seed),
    )?;
    let Some(query) = &args.at else { return sandbox(Opening::Play(setup, lineage)) };
    let stage = args.stage.map(|number| load::stage(&setup.campaign, number)).transpose()?;
    let moment = StartingPoint::of(query, stage, &setup.campaign).map_err(anyhow::Error::msg)?;
    let player = args.player.over(setup.campaign.played_by);
    let example = Example::play(setup, player, &moment, &Control::default())?;
    if example.moment.is_none() {
        bail!(
            "that does not happen with seed {}; `shieldwall find` lists the seeds with which it does",
            example.recording.setup.seed
        );
    }
    sandbox(Opening::Example(example, lineage))
}

pub fn run(args: &RunArgs) -> Result<ExitStatus> {
    let setup = args.fight.target.setup(args.fight.seed.unwrap_or_else(Setup::random_seed))?;
    let (mut run, mut writer) = (setup.run(), Writer::new(stdout(), args.format));
    writer.start(&setup, &Header { complete: true, ..Header::of(&setup) })?;
    let player = args.player.over(setup.campaign.played_by);
    while run.outcome().is_none() {
        let input = Input::next_in(&run, player, &Stop::default())?;
        writer.step(&Step::take(&mut run, input)?, run.fight.scene().encounter())?;
    }
    writer.finish(&run)?;
    Ok(ExitStatus::Success)
}

pub fn replay(args: &ReplayArgs) -> Result<ExitStatus> {
    let mut reader = Reader::open(&args.file).with_context(|| args.file.display().to_string())?;
    let is_headless = args.verify || args.json || args.format.is_some();
    if args.with.is_some() || !args.settings.set.is_empty() {
        return rerun(args, reader, is_headless || !tui::has_terminal());
    }
    if !is_headless {
        if !tui::has_terminal() {
            bail!(
                "opening a replay needs a terminal; print it with --format text, or check it with --verify"
            );
        }
        return sandbox(Launch::Reading(Box::new(|stop| {
            Ok(Opening::Replay(reader.load_unless(stop)))
        })));
    }

    let steps = match args.format {
        Some(format) => transcribe(&mut reader, format)?,
        None => reader.by_ref().count(),
    };
    let Reader { difference, damage, run, .. } = reader;
    let is_faithful = difference.is_none() && damage.is_none();
    let differs = difference.iter().map(|difference| format!("first difference: {difference}"));
    let mut lines: Vec<_> =
        differs.chain(damage.iter().map(|damage| format!("damaged at {damage}"))).collect();
    if is_faithful && args.verify {
        lines.push(format!(
            "verified: {} play the same, {}",
            crate::text::count(steps as u64, "step"),
            run.ending()
        ));
    }
    if args.json {
        let report = json!({ "ok": is_faithful, "outcome": run.outcome(), "difference": difference, "damage": damage });
        print(format!("{report:#}"))?;
    } else {
        tell(args, &lines)?;
    }
    Ok(ExitStatus::of_check(is_faithful || (!args.verify && damage.is_none())))
}

/// Prints the steps as they are read, and counts them.
fn transcribe(reader: &mut Reader, format: Format) -> io::Result<usize> {
    let (mut writer, mut steps) = (Writer::new(stdout(), format), 0);
    writer.start(&reader.setup, &reader.header())?;
    while let Some(step) = reader.next() {
        writer.step(&step, reader.run.fight.scene().encounter())?;
        steps += 1;
    }
    writer.finish(&reader.run)?;
    Ok(steps)
}

/// Findings are the result, unless the fight itself is being printed.
fn tell(args: &ReplayArgs, lines: &[String]) -> Result<()> {
    match args.format {
        Some(_) => lines.iter().for_each(note),
        None => print(lines.join("\n"))?,
    }
    Ok(())
}

fn rerun(args: &ReplayArgs, reader: Reader<'static>, is_headless: bool) -> Result<ExitStatus> {
    let Setup { pack, campaign, seed, .. } = &reader.setup;
    let pack = args.with.as_deref().map_or_else(|| Ok((**pack).clone()), load::pack)?;
    let setup = load::setup(&pack, Some(&campaign.id), &args.settings.set, *seed)?;
    if !is_headless {
        let lineage = args.with.as_deref().map(|with| Lineage {
            settings: args.settings.set.clone(),
            ..Lineage::new(Origin::new(with))
        });
        return sandbox(Launch::Reading(Box::new(|stop| {
            Ok(Opening::Rerun(reader.load_unless(stop), setup, lineage))
        })));
    }

    let old = reader.load();
    let Rerun { recording: mut new, interruption } =
        Rerun::of(&old.recording, setup, &Stop::default());
    if interruption.is_some() || old.recording.run().outcome().is_some() {
        new.play_until(Player::AI, |_| false)?;
    } else if old.recording.run().is_between_stages() {
        new.play_until(Player::AI, |fight| fight.outcome().is_some())?;
    }
    let comparison = Comparison::of(
        &old.recording,
        &new,
        interruption.map(|reason| format!("{reason}; the AI plays on")),
        &Stop::default(),
    );
    let is_same = comparison.is_same();
    if let Some(format) = args.format {
        Writer::new(stdout(), format).whole(&new)?;
    }
    if args.json {
        let ending = |run: &crate::campaign::Run| {
            let mut ending = json!({ "outcome": run.outcome(), "ticks": run.fight.scene().tick() });
            if !run.campaign().is_lone() {
                ending["stage"] = (run.position() + 1).into();
            }
            ending
        };
        let report = json!({
            "ok": is_same && old.damage.is_none(), "changes": comparison.changes,
            "difference": comparison.play, "turningPoint": comparison.turn, "illegalChoice": comparison.interruption,
            "recorded": ending(old.recording.run()), "present": ending(new.run()), "damage": old.damage,
        });
        print(format!("{report:#}"))?;
    } else {
        let damage = old.damage.iter().map(|damage| format!("damaged at {damage}"));
        tell(args, &damage.chain(comparison.lines()).collect::<Vec<_>>())?;
    }
    Ok(ExitStatus::of_check(old.damage.is_none() && (is_same || !args.verify)))
}
