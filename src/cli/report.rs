//! `report`: the review as one web page.

use super::args::{BatchArgs, TargetArgs};
use super::find::play_command;
use super::load::{self, Playable};
use super::output::print;
use super::review::{add_values, quick_reviews};
use super::{ExitStatus, note, progress};
use crate::files;
use crate::pack::Pack;
use crate::report::{Changes, Report, Reviewed, SIGNATURE};
use crate::text::count;
use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueHint};
use indexmap::IndexSet;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct ReportArgs {
    #[command(flatten)]
    pub target: TargetArgs,
    /// The page to write. Only an earlier report is ever written over
    #[arg(long = "output", short = 'o', value_name = "FILE.html", value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// An older version of the pack, to show what changed and what that did
    #[arg(long, value_name = "OLD", value_hint = ValueHint::FilePath)]
    pub with: Option<PathBuf>,
    /// Leave out the slow part, which tries one point less and one more of each value
    #[arg(long)]
    pub quick: bool,
    #[command(flatten)]
    pub batch: BatchArgs,
}

pub fn report(args: &ReportArgs) -> Result<ExitStatus> {
    let (control, subjects) = (progress::interruptible()?, args.target.subjects()?);
    let old = args.with.as_deref().map(load::pack).transpose()?;
    let in_old = |subject| old.as_ref().map_or(Ok(None), |old| counterpart(args, old, subject));
    let olds: Vec<_> = subjects.iter().map(in_old).collect::<Result<_>>()?;
    check_output(&args.file)?;

    let mut reviews = quick_reviews(&args.batch, &control, &subjects)?;
    if !args.quick {
        add_values(&subjects, &mut reviews)?;
    }
    let (mut reviewed, mut lines) = (Vec::new(), IndexSet::new());
    for ((subject, old), (batch, review)) in subjects.iter().zip(&olds).zip(&reviews) {
        let mut earlier = None;
        if let Some(old) = old {
            let compare = || batch.compare(&old.campaign, std::slice::from_ref(&subject.campaign));
            let (before, mut trials) = progress::show(&control, compare)?;
            earlier = Some([before, trials.remove(0)]);
            lines.extend(subject.pack.changes_in(subject.id(), &old.pack));
        }
        let play_commands = review
            .findings
            .iter()
            .map(|own| play_command(&args.target, &args.batch, subject, &own.example));
        reviewed.push(Reviewed { review, play_commands: play_commands.collect(), earlier });
    }
    let pack = &subjects[0].pack;
    lines.extend(old.iter().flat_map(|old| pack.changes_since(old)));
    let changes = args.with.as_deref().map(|old| Changes {
        since: short_name(old, &args.target.pack),
        lines: lines.into_iter().collect(),
    });
    let report = Report { pack, seed: args.batch.seed, is_quick: args.quick, reviewed, changes };
    let html = report.html(&control.stop);
    // Half a review must not pass for a whole one, or replace one.
    if control.is_stopped() {
        note("Interrupted: no report was written.");
        return Ok(ExitStatus::Interrupted);
    }

    let name = args.file.display();
    check_output(&args.file)?;
    files::replace(&args.file, &html?).with_context(|| format!("cannot write {name}"))?;
    let findings = report.findings().len() as u64;
    print(format!("Wrote {name}, with {}. Open it in a browser.", count(findings, "finding")))?;
    Ok(ExitStatus::Success)
}

/// The page is passed on, so it names the older pack's folder only to tell it from the new one.
fn short_name(old: &Path, new: &Path) -> String {
    let parts = if old != new && old.file_name() == new.file_name() { 2 } else { 1 };
    let skipped = old.iter().count().saturating_sub(parts);
    PathBuf::from_iter(old.iter().skip(skipped)).display().to_string()
}

/// The same encounter or campaign in an older pack. Two packs of one encounter each are compared
/// whatever those are called.
fn counterpart(args: &ReportArgs, old: &Pack, subject: &Playable) -> Result<Option<Playable>> {
    let is_there = old.encounters().chain(old.campaigns()).any(|own| own.id == subject.id());
    let are_alone = subject.campaign.is_lone()
        && [old, &subject.pack].iter().all(|own| own.encounters().count() == 1);
    let id = is_there.then(|| subject.id());
    let settings = &args.target.settings.set;
    let old = (is_there || are_alone).then(|| Playable::new(old, id, settings)).transpose()?;
    let player = |own: &Playable| args.batch.player.over(own.campaign.played_by);
    if old.as_ref().is_some_and(|old| player(old) != player(subject)) {
        note(format_args!(
            "warning: the packs name different players for `{}`; both are played as the new one is",
            subject.id()
        ));
    }
    Ok(old)
}

/// Refuses a file that holds anything but a report, and a folder that is not there.
fn check_output(path: &Path) -> Result<()> {
    let (name, mut start) = (path.display(), Vec::new());
    match path.metadata() {
        Ok(found) if found.is_file() => {
            let read = std::fs::File::open(path)
                .and_then(|file| file.take(SIGNATURE.len() as u64).read_to_end(&mut start));
            read.with_context(|| format!("cannot read {name}"))?;
            ensure!(
                start.is_empty() || start == SIGNATURE.as_bytes(),
                "{name} is not a report, and is left as it is; choose another name"
            );
        }
        Ok(_) => bail!("{name} is not a file; give a name such as report.html"),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let folder = files::folder_of(path);
            ensure!(
                folder.is_dir(),
                "cannot write {name}: there is no folder {}",
                folder.display()
            );
        }
        Err(error) => bail!("cannot write {name}: {error}"),
    }
    Ok(())
}
