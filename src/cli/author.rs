//! `check`, `new`, `schema` and `completions`.

use super::args::{Check, Cli};
use super::output::print;
use super::{Status, load};
use crate::pack::{self, Pack, PackError, Severity};
use crate::playtest::files;
use crate::text::{count, printable};
use anyhow::{Context, Result, bail};
use clap::CommandFactory;
use serde_json::json;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

pub fn check(args: &Check) -> Result<Status> {
    let (mut reports, mut passed) = (Vec::new(), true);
    for path in &args.of.packs {
        let loaded = Pack::open(path).and_then(|pack| pack.with(&args.of.settings.set, None));
        let diagnostics = match &loaded {
            Ok(pack) => pack.warnings(),
            Err(PackError(diagnostics)) => diagnostics,
        };
        let name = printable(&path.to_string_lossy());
        let errors =
            diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error).count()
                as u64;
        let warnings = diagnostics.len() as u64 - errors;
        passed &= loaded.is_ok();
        reports.push(json!({ "pack": name, "ok": loaded.is_ok(), "errors": errors, "warnings": warnings, "diagnostics": diagnostics }));
        if !args.json {
            load::show(diagnostics);
            let verdict = loaded.as_ref().map_or(count(errors, "error"), |pack| {
                format!("ok, {}", count(pack.encounters().count() as u64, "encounter"))
            });
            let caveat = if warnings > 0 {
                format!(", {}", count(warnings, "warning"))
            } else {
                String::new()
            };
            print(format!("{name}: {verdict}{caveat}"))?;
        }
    }
    if args.json {
        print(format!("{:#}", json!({ "ok": passed, "packs": reports })))?;
    }
    Ok(Status::of_check(passed))
}

pub fn new(file: &Path) -> Result<Status> {
    let name = file.display();
    match files::create(file, pack::STARTER) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{name} exists already and is left as it is; choose another name")
        }
        created => created.with_context(|| format!("cannot write {name}"))?,
    }
    let word = shell_words::quote(&file.to_string_lossy()).into_owned();
    print(format!("Wrote {name}. Play it with: shieldwall play {word}"))?;
    Ok(Status::Success)
}

pub fn schema() -> Result<Status> {
    print(format!("{:#}", pack::schema()))?;
    Ok(Status::Success)
}

pub fn completions(shell: clap_complete::Shell) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "shieldwall", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Success)
}
