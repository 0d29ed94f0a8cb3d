//! The command line: arguments in, reports out.

mod args;
mod author;
mod compare;
mod explain;
mod export;
mod find;
mod json;
mod load;
mod output;
mod progress;
mod replay;
mod report;
mod review;
mod roster;
mod rules;
mod shell;
mod sim;
mod sweep;
mod test;
mod tune;

pub use args::Cli;

use crate::pack::PackError;
use crate::tui::{self, Launch};
use anyhow::Result;
use args::CliCommand;
use clap::Parser;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

const WRONG_USAGE: u8 = 2;

/// How a command ended, short of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ExitStatus {
    Success = 0,
    CheckFailed = 1,
    Interrupted = 130,
}

impl ExitStatus {
    fn of_check(passed: bool) -> Self {
        if passed { Self::Success } else { Self::CheckFailed }
    }
}

pub fn main() -> ExitCode {
    let cli = match Cli::try_parse_from(wild::args_os()) {
        Ok(cli) => cli,
        // It quotes the arguments, which must stay text too.
        Err(usage) if usage.use_stderr() => {
            note(usage.render());
            return ExitCode::from(WRONG_USAGE);
        }
        Err(help) => help.exit(),
    };
    match run(cli.command) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            let is_rendered = error.is::<PackError>()
                || matches!(error.downcast_ref(), Some(crate::lab::LabError::Pack(_)));
            note(format_args!("{}{error:#}", if is_rendered { "" } else { "error: " }));
            ExitCode::FAILURE
        }
    }
}

/// Writes to standard error, which may be closed.
fn note(message: impl std::fmt::Display) {
    _ = writeln!(io::stderr(), "{}", crate::text::printable_lines(&message.to_string()));
}

fn run(command: Option<CliCommand>) -> Result<ExitStatus> {
    match command {
        None => sandbox(Launch::Picker),
        Some(CliCommand::Play(args)) => replay::play(&args),
        Some(CliCommand::Run(args)) => replay::run(&args),
        Some(CliCommand::Replay(args)) => replay::replay(&args),
        Some(CliCommand::Explain(args)) => explain::explain(&args),
        Some(CliCommand::Rules(args)) => rules::rules(&args),
        Some(CliCommand::Check(args)) => author::check(&args),
        Some(CliCommand::Sim(args)) => sim::sim(&args),
        Some(CliCommand::Review(args)) => review::review(&args),
        Some(CliCommand::Roster(args)) => roster::roster(&args),
        Some(CliCommand::Find(args)) => find::find(&args),
        Some(CliCommand::Compare(args)) => compare::compare(&args),
        Some(CliCommand::Sweep(args)) => sweep::sweep(&args),
        Some(CliCommand::Tune(args)) => tune::tune(&args),
        Some(CliCommand::Test(args)) => test::test(&args),
        Some(CliCommand::Report(args)) => report::report(&args),
        Some(CliCommand::Export(args)) => export::export(&args),
        Some(CliCommand::New { path, dungeon: false }) => author::new(&path),
        Some(CliCommand::New { path, dungeon: true }) => author::new_dungeon(&path),
        Some(CliCommand::Schema { output }) => author::schema(output.as_deref()),
        Some(CliCommand::Completions { shell }) => author::completions(shell),
    }
}

fn sandbox(launch: impl Into<Launch>) -> Result<ExitStatus> {
    tui::run(launch.into())?;
    Ok(ExitStatus::Success)
}
