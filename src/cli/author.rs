//! `check`, `new`, `schema` and `completions`.

use super::args::Packs;
use super::output::print;
use super::{Cli, ExitStatus, load, shell};
use crate::files;
use crate::pack::{self, Diagnostic, Pack, PackError, Severity};
use crate::text::{count, printable};
use anyhow::{Context, Result, bail};

use clap::{Args, CommandFactory};
use serde::Serialize;
use serde_json::json;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub of: Packs,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Serialize)]
struct PackJson {
    pack: String,
    ok: bool,
    errors: u64,
    warnings: u64,
    diagnostics: Vec<Diagnostic>,
}

pub fn check(args: &Check) -> Result<ExitStatus> {
    let mut reports = Vec::new();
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

        reports.push(PackJson {
            pack: name.clone(),
            ok: loaded.is_ok(),
            errors,
            warnings,
            diagnostics: diagnostics.to_vec(),
        });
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
    let passed = reports.iter().all(|own| own.ok);
    if args.json {
        print(format!("{:#}", json!({ "ok": passed, "packs": reports })))?;
    }
    Ok(ExitStatus::of_check(passed))
}

pub fn new(file: &Path) -> Result<ExitStatus> {
    create(file, pack::STARTER)?;
    let play = shell::command(&["play", &file.to_string_lossy()]);
    print(format!("Wrote {}. Play it with: {play}", file.display()))?;
    Ok(ExitStatus::Success)
}

pub fn new_dungeon(folder: &Path) -> Result<ExitStatus> {
    let parts = pack::STARTER_DUNGEON.map(|(name, text)| (folder.join(name), text));
    // All are looked for first, so that a refusal leaves no half of a dungeon behind.
    if let Some((file, _)) = parts.iter().find(|(file, _)| file.symlink_metadata().is_ok()) {
        bail!("{} exists already, so nothing is written; choose another folder", file.display());
    }
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    for (file, text) in &parts {
        create(file, text)?;
        print(format!("Wrote {}", file.display()))?;
    }
    let play = shell::command(&["play", &parts[0].0.to_string_lossy(), "barrow"]);
    print(format!("Play it with: {play}"))?;
    Ok(ExitStatus::Success)
}

pub fn schema(output: Option<&Path>) -> Result<ExitStatus> {
    let schema = format!("{:#}\n", pack::schema());
    let is_json =
        |file: &Path| file.extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
    match output {
        None => print(schema)?,
        // An older schema may be replaced, but a slip must not cost a pack or a replay.
        Some(file) if is_json(file) => std::fs::write(file, schema)
            .with_context(|| format!("cannot write {}", file.display()))?,
        Some(file) => create(file, &schema)?,
    }
    Ok(ExitStatus::Success)
}

fn create(file: &Path, contents: &str) -> Result<()> {
    let name = file.display();
    match files::create(file, contents) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{name} exists already and is left as it is; choose another name")
        }
        created => created.with_context(|| format!("cannot write {name}")),
    }
}

pub fn completions(shell: clap_complete::Shell) -> Result<ExitStatus> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "shieldwall", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitStatus::Success)
}
