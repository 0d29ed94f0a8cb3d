//! The command line: arguments in, reports out.

mod args;
mod author;
mod commands;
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

pub use commands::Cli;

use crate::pack::PackError;
use crate::tui::{self, Launch};
use anyhow::Result;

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
    match commands::run(cli.command) {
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

fn sandbox(launch: impl Into<Launch>) -> Result<ExitStatus> {
    tui::run(launch.into())?;
    Ok(ExitStatus::Success)
}
