//! The list of commands. The doc comments are the help, and each command's options are in its file.

use super::{
    ExitStatus, author, compare, explain, export, find, replay, report, review, roster, rules,
    sandbox, sim, sweep, test, tune,
};
use crate::tui::Launch;
use anyhow::Result;
use clap::{Parser, Subcommand, ValueHint};
use std::path::PathBuf;

macro_rules! examples {
    ($($line:literal),*) => { concat!("Examples:", $("\n  shieldwall ", $line),*) };
}

/// A terminal combat sandbox for encounter designers. With no command, it opens the picker.
#[derive(Parser)]
#[command(name = "shieldwall", version, after_help = examples!("play tutorial", "new my.yaml", "sim my.yaml", "help tune"))]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<CliCommand>,
}

#[derive(Subcommand)]
pub enum CliCommand {
    /// Play an encounter in the terminal
    #[command(after_help = examples!("play tutorial", "play my.yaml bridge --seed 7 --set ogre.vigor=10"))]
    Play(replay::Play),
    /// Print one fight played by the AI
    #[command(after_help = examples!("run my.yaml --seed 7", "run my.yaml --seed 7 --format jsonl > fight.jsonl"))]
    Run(replay::RunArgs),
    /// Open a replay, check it, print it, or re-run it under a changed pack
    #[command(after_help = examples!("replay fight.jsonl", "replay fight.jsonl --verify", "replay fight.jsonl --with my.yaml --verify", "replay fight.jsonl --format markdown"))]
    Replay(replay::ReplayArgs),
    /// Show one number's terms, as at the start of the encounter
    #[command(after_help = examples!("explain my.yaml --formula intercept --actor squire", "explain my.yaml --formula hit --actor hero --target ogre --json", "explain undead nave --ability lamplight --actor lampwife --target abbot"))]
    Explain(explain::Explain),
    /// List the numbers of the rules, which a pack's `rules` and --set can change
    #[command(after_help = examples!("rules", "rules my.yaml --csv"))]
    #[command(mut_arg("set", |set| set.requires("pack")))]
    Rules(rules::RulesArgs),
    /// Report every error and warning in packs
    #[command(after_help = examples!("check my.yaml tutorial"))]
    Check(author::Check),
    /// Play many fights and report on them; with no encounter named, one row for each
    #[command(mut_arg("policies", |policies| policies.value_delimiter(',').help("How the party is played; give several, with commas, to see them side by side [default: as the pack says, or else ai]")))]
    #[command(after_help = examples!("sim my.yaml", "sim my.yaml --player ai,reckless --controls party", "sim my.yaml --precision 0.5 --player reckless --json"))]
    Sim(sim::Sim),
    /// Say what is wrong with each encounter and campaign, and show the figures behind it
    #[command(mut_arg("runs", |runs| runs.help("How many fights the figures rest on, and the most that any one question gets [default: 2000]")))]
    #[command(after_help = examples!("review my.yaml", "review my.yaml --player skilled --json"))]
    Review(review::ReviewArgs),
    /// Rank the parties that can be made from some entities
    #[command(mut_arg("runs", |runs| runs.help("How many fights the best parties get [default: 2000]")))]
    #[command(after_help = examples!("roster barrow.yaml crypt --party heroes --from hero --size 4"))]
    Roster(roster::RosterArgs),
    /// List the seeds of fights in which given things happen
    #[command(after_help = examples!("find my.yaml --event heroic", "find my.yaml --outcome victory --event combat.entity.defeated:squire --limit 3"))]
    Find(find::Find),
    /// Play two versions on the same seeds
    #[command(after_help = examples!("compare my.yaml --with-set ogre.vigor=9", "compare my.yaml --with my.yaml --json"))]
    Compare(compare::Compare),
    /// Chart the victory rate over values or, with no --vary, what one point less or more of each does
    #[command(after_help = examples!("sweep my.yaml", "sweep my.yaml --vary ogre.vigor=4..10 --vary goblin.count=1..3"))]
    Sweep(sweep::Sweep),
    /// Find the values that come closest to a victory rate, or to other targets
    #[command(after_help = examples!("tune my.yaml --vary ogre.maxHp=10..80 --victory 60", "tune my.yaml --vary ogre.maxHp=20..50 --vary ogre.vigor=6..10 --target victory=60 --target ticks=9"))]
    Tune(tune::Tune),
    /// Check the `expect` ranges of each encounter and campaign
    #[command(after_help = examples!("test my.yaml"))]
    Test(test::Test),
    /// Write the review as one web page, to pass on
    #[command(mut_arg("runs", |runs| runs.help("How many fights the figures rest on [default: 2000]")))]
    #[command(after_help = examples!("report my.yaml --output report.html", "report my.yaml --with my.yaml --output report.html"))]
    #[command(mut_args(|own| if ["json", "csv"].contains(&own.get_id().as_str()) { own.hide(true).conflicts_with("file") } else { own }))]
    Report(report::ReportArgs),
    /// Print a pack's entities, abilities and rules with everything resolved
    #[command(after_help = examples!("export my.yaml --json", "export my.yaml --csv > entities.csv", "export my.yaml --csv --table rules"))]
    Export(export::Export),
    /// Write a commented starter pack: one small encounter, or a dungeon in several files
    #[command(after_help = examples!("new another.yaml", "new --dungeon caves"))]
    New {
        /// A file that does not exist yet or, with --dungeon, a folder
        #[arg(value_hint = ValueHint::AnyPath)]
        path: PathBuf,
        /// Write a campaign, its party and a bestiary for a spreadsheet
        #[arg(long)]
        dungeon: bool,
    },
    /// Print the pack format's JSON Schema
    #[command(after_help = examples!("schema --output shieldwall.schema.json"))]
    Schema {
        /// Write it to this file, as UTF-8 in any shell
        #[arg(long, short, value_name = "FILE", value_hint = ValueHint::FilePath)]
        output: Option<PathBuf>,
    },
    /// Print shell completions
    #[command(after_help = examples!("completions bash > shieldwall.bash"))]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

pub(super) fn run(command: Option<CliCommand>) -> Result<ExitStatus> {
    let Some(command) = command else { return sandbox(Launch::Picker) };
    match command {
        CliCommand::Play(args) => replay::play(&args),
        CliCommand::Run(args) => replay::run(&args),
        CliCommand::Replay(args) => replay::replay(&args),
        CliCommand::Explain(args) => explain::explain(&args),
        CliCommand::Rules(args) => rules::rules(&args),
        CliCommand::Check(args) => author::check(&args),
        CliCommand::Sim(args) => sim::sim(&args),
        CliCommand::Review(args) => review::review(&args),
        CliCommand::Roster(args) => roster::roster(&args),
        CliCommand::Find(args) => find::find(&args),
        CliCommand::Compare(args) => compare::compare(&args),
        CliCommand::Sweep(args) => sweep::sweep(&args),
        CliCommand::Tune(args) => tune::tune(&args),
        CliCommand::Test(args) => test::test(&args),
        CliCommand::Report(args) => report::report(&args),
        CliCommand::Export(args) => export::export(&args),
        CliCommand::New { path, dungeon: false } => author::new(&path),
        CliCommand::New { path, dungeon: true } => author::new_dungeon(&path),
        CliCommand::Schema { output } => author::schema(output.as_deref()),
        CliCommand::Completions { shell } => author::completions(shell),
    }
}
