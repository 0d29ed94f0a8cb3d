//! The command line: arguments in, reports out.

mod args;
mod author;
mod compare;
mod explain;
mod export;
mod json;
mod load;
mod output;
mod progress;
mod replay;
mod report;
mod review;
mod roster;
mod rules;
mod search;
mod shell;
mod sim;
mod sweep;
mod test;
mod tune;

pub use args::Cli;

use crate::pack::PackError;
use crate::tui::{self, Launch};
use anyhow::Result;
use args::Command;
use clap::Parser;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

const WRONG_USAGE: u8 = 2;

/// How a command ended, short of an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Success = 0,
    CheckFailed = 1,
    Interrupted = 130,
}

impl Status {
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

fn run(command: Option<Command>) -> Result<Status> {
    match command {
        None => sandbox(Launch::Picker),
        Some(Command::Play(args)) => replay::play(&args),
        Some(Command::Run(args)) => replay::run(&args),
        Some(Command::Replay(args)) => replay::replay(&args),
        Some(Command::Explain(args)) => explain::explain(&args),
        Some(Command::Rules(args)) => rules::rules(&args),
        Some(Command::Check(args)) => author::check(&args),
        Some(Command::Sim(args)) => sim::sim(&args),
        Some(Command::Review(args)) => review::review(&args),
        Some(Command::Roster(args)) => roster::roster(&args),
        Some(Command::Find(args)) => search::find(&args),
        Some(Command::Compare(args)) => compare::compare(&args),
        Some(Command::Sweep(args)) => sweep::sweep(&args),
        Some(Command::Tune(args)) => tune::tune(&args),
        Some(Command::Test(args)) => test::test(&args),
        Some(Command::Report(args)) => report::report(&args),
        Some(Command::Export(args)) => export::export(&args),
        Some(Command::New { path, dungeon: false }) => author::new(&path),
        Some(Command::New { path, dungeon: true }) => author::new_dungeon(&path),
        Some(Command::Schema { output }) => author::schema(output.as_deref()),
        Some(Command::Completions { shell }) => author::completions(shell),
    }
}

fn sandbox(launch: impl Into<Launch>) -> Result<Status> {
    tui::run(launch.into())?;
    Ok(Status::Success)
}
