//! The commands and their options. The doc comments are the help.

use super::explain::Explained;
use crate::engine::{Outcome, Query};
use crate::lab::{TuneGoal, Variation};
use crate::model::{Controls, Player, Policy, limits};
use crate::pack::Setting;
use crate::replay::Format;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args, Parser, Subcommand, ValueHint, value_parser};
use std::path::PathBuf;
use std::str::FromStr;
use strum::VariantNames;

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
    Play(Play),
    /// Print one fight played by the AI
    #[command(after_help = examples!("run my.yaml --seed 7", "run my.yaml --seed 7 --format jsonl > fight.jsonl"))]
    Run(RunArgs),
    /// Open a replay, check it, print it, or re-run it under a changed pack
    #[command(after_help = examples!("replay fight.jsonl", "replay fight.jsonl --verify", "replay fight.jsonl --with my.yaml --verify", "replay fight.jsonl --format markdown"))]
    Replay(ReplayArgs),
    /// Show one number's terms, as at the start of the encounter
    #[command(after_help = examples!("explain my.yaml --formula intercept --actor squire", "explain my.yaml --formula hit --actor hero --target ogre --json", "explain undead nave --ability lamplight --actor lampwife --target abbot"))]
    Explain(Explain),
    /// List the numbers of the rules, which a pack's `rules` and --set can change
    #[command(after_help = examples!("rules", "rules my.yaml --csv"))]
    #[command(mut_arg("set", |set| set.requires("pack")))]
    Rules(RulesArgs),
    /// Report every error and warning in packs
    #[command(after_help = examples!("check my.yaml tutorial"))]
    Check(Check),
    /// Play many fights and report on them; with no encounter named, one row for each
    #[command(mut_arg("policies", |policies| policies.value_delimiter(',').help("How the party is played; give several, with commas, to see them side by side [default: as the pack says, or else ai]")))]
    #[command(after_help = examples!("sim my.yaml", "sim my.yaml --player ai,reckless --controls party", "sim my.yaml --precision 0.5 --player reckless --json"))]
    Sim(Sim),
    /// Say what is wrong with each encounter and campaign, and show the figures behind it
    #[command(mut_arg("runs", |runs| runs.help("How many fights the figures rest on, and the most that any one question gets [default: 2000]")))]
    #[command(after_help = examples!("review my.yaml", "review my.yaml --player skilled --json"))]
    Review(ReviewArgs),
    /// Rank the parties that can be made from some entities
    #[command(mut_arg("runs", |runs| runs.help("How many fights the best parties get [default: 2000]")))]
    #[command(after_help = examples!("roster barrow.yaml crypt --party heroes --from hero --size 4"))]
    Roster(RosterArgs),
    /// List the seeds of fights in which given things happen
    #[command(after_help = examples!("find my.yaml --event heroic", "find my.yaml --outcome victory --event combat.entity.defeated:squire --limit 3"))]
    Find(Find),
    /// Play two versions on the same seeds
    #[command(after_help = examples!("compare my.yaml --with-set ogre.vigor=9", "compare my.yaml --with my.yaml --json"))]
    Compare(Compare),
    /// Chart the victory rate over values or, with no --vary, what one point less or more of each does
    #[command(after_help = examples!("sweep my.yaml", "sweep my.yaml --vary ogre.vigor=4..10 --vary goblin.count=1..3"))]
    Sweep(Sweep),
    /// Find the values that come closest to a victory rate, or to other targets
    #[command(after_help = examples!("tune my.yaml --vary ogre.maxHp=10..80 --victory 60", "tune my.yaml --vary ogre.maxHp=20..50 --vary ogre.vigor=6..10 --target victory=60 --target ticks=9"))]
    Tune(Tune),
    /// Check the `expect` ranges of each encounter and campaign
    #[command(after_help = examples!("test my.yaml"))]
    Test(Test),
    /// Write the review as one web page, to pass on
    #[command(after_help = examples!("report my.yaml --output report.html", "report my.yaml --with my.yaml --output report.html"))]
    #[command(mut_args(|own| if ["json", "csv", "ban"].contains(&own.get_id().as_str()) { own.hide(true).conflicts_with("file") } else { own }))]
    Report(ReportArgs),
    /// Print a pack's entities, abilities and rules with everything resolved
    #[command(after_help = examples!("export my.yaml --json", "export my.yaml --csv > entities.csv", "export my.yaml --csv --table rules"))]
    Export(Export),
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

/// A parser for an enum's lower-case names, which help and completions can list.
fn one_of<T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static>()
-> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

fn seed() -> impl TypedValueParser<Value = u64> {
    value_parser!(u64).range(..limits::SEEDS)
}

fn points(least: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let points = text
            .trim_end_matches('%')
            .parse()
            .ok()
            .filter(|points| (least..=100.0).contains(points));
        points.ok_or(format!("give a number from {least} to 100"))
    }
}

#[derive(Args)]
pub struct Settings {
    /// Change a number for this command: ENTITY.FIELD, ABILITY.KEY, STATUS.KEY, rules.NAME or
    /// params.NAME, with =, += or -=; repeatable
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<Setting>,
}

#[derive(Args)]
pub struct TargetArgs {
    /// A YAML file, or the name of a built-in pack
    #[arg(value_hint = ValueHint::FilePath)]
    pub pack: PathBuf,
    /// An encounter's or a campaign's id; not needed if the pack has only one
    pub encounter: Option<String>,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args, Clone, Copy)]
pub struct Output {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
}

#[derive(Args)]
pub struct PlayerArgs {
    /// How the party is played [default: as the pack says, or else ai]
    #[arg(long = "player", value_name = "POLICY", action = ArgAction::Set, ignore_case = true, value_parser = one_of::<Policy>())]
    pub policies: Vec<Policy>,
    /// Whom the keyboard or the policy plays [default: as the pack says, or else player]
    #[arg(long, value_name = "WHOM", ignore_case = true, value_parser = one_of::<Controls>())]
    pub controls: Option<Controls>,
}

impl PlayerArgs {
    /// The pack's player, with what the options replace.
    pub fn over(&self, played_by: Player) -> Player {
        Player {
            controls: self.controls.unwrap_or(played_by.controls),
            policy: self.policies.first().copied().unwrap_or(played_by.policy),
        }
    }
}

#[derive(Args)]
pub struct BatchArgs {
    /// How many fights [default: 10000; 100000 for find; a twentieth of that for --player expert]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=limits::SEEDS))]
    pub runs: Option<u64>,
    /// The first fight's seed; fight i has seed S+i
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = seed())]
    pub seed: u64,
    /// How many threads; the results are the same for any [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Forbid an action or an ability to those whom the policy plays; repeatable
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    pub ban: Vec<String>,
    #[command(flatten)]
    pub player: PlayerArgs,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    pub fight: OneFight,
    /// Let the fight play itself, and open it where this first happens; events are as for `find`
    #[arg(long, value_name = "TYPE[:ID]")]
    pub at: Option<Query>,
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
pub struct ReportArgs {
    #[command(flatten)]
    pub target: TargetArgs,
    /// The page to write. Only an earlier report is ever written over
    #[arg(long = "output", short = 'o', value_name = "FILE.html", value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// An older version of the pack, to show what changed and what that did
    #[arg(long, value_name = "OLD", value_hint = ValueHint::FilePath)]
    pub with: Option<PathBuf>,
    #[command(flatten)]
    pub batch: BatchArgs,
}

#[derive(Args)]
pub struct Export {
    /// A YAML file, or the name of a built-in pack
    #[arg(value_hint = ValueHint::FilePath)]
    pub pack: PathBuf,
    /// Which list the CSV holds [default: entities]
    #[arg(long, value_name = "LIST", requires = "csv", ignore_case = true, value_parser = one_of::<crate::pack::ExportedList>())]
    pub table: Option<crate::pack::ExportedList>,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub output: Output,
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
    /// Print the fight instead of play_command it
    #[arg(long, value_parser = one_of::<Format>())]
    pub format: Option<Format>,
    /// Print the result of the check or the re-run as JSON
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
}

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    pub of: TargetArgs,
    /// Which number, or with `ai` the choice of an action
    #[arg(long, value_name = "KIND", ignore_case = true, requires = "actor", group = "subject")]
    pub formula: Option<Explained>,
    /// An ability in words or, with --actor, all that using it would do
    #[arg(long, value_name = "ID", group = "subject")]
    pub ability: Option<String>,
    /// A status in words
    #[arg(long, value_name = "ID", group = "subject", conflicts_with = "actor")]
    pub status: Option<String>,
    /// Who rolls or acts; for intercept, the ally
    #[arg(long, value_name = "ID")]
    pub actor: Option<String>,
    /// Whom it is aimed at; for intercept, the player unless given
    #[arg(long, value_name = "ID", requires = "actor")]
    pub target: Option<String>,
    /// A campaign's stage, from 1 [default: the first with the actor and the target]
    #[arg(long, value_name = "N")]
    pub stage: Option<usize>,
    #[command(flatten)]
    pub player: PlayerArgs,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct RulesArgs {
    /// Show the values that this pack gives them
    #[arg(value_hint = ValueHint::FilePath)]
    pub pack: Option<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Packs {
    /// YAML files, or names of built-in packs
    #[arg(value_name = "PACK", required = true, value_hint = ValueHint::FilePath)]
    pub packs: Vec<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub of: Packs,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Sim {
    #[command(flatten)]
    pub target: TargetArgs,
    /// Run until the victory rate is known to ±P points, or --runs is reached
    #[arg(long, value_name = "P", value_parser = points(0.001))]
    pub precision: Option<f64>,
    #[command(flatten)]
    pub batch: BatchArgs,
}

#[derive(Args)]
pub struct Find {
    #[command(flatten)]
    pub target: TargetArgs,
    /// How the fight ends
    #[arg(long, value_parser = one_of::<Outcome>(), required_unless_present = "events")]
    pub outcome: Option<Outcome>,
    /// An event's type, or interception, heroic, screening, ambush, flight, rout or collapse; with
    /// :ID, only for that combatant, entity, side, zone, ability, status or trigger; repeatable
    #[arg(long = "event", value_name = "TYPE[:ID]")]
    pub events: Vec<Query>,
    /// How many seeds to list
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub limit: u32,
    #[command(flatten)]
    pub batch: BatchArgs,
}

#[derive(Args)]
pub struct Compare {
    #[command(flatten)]
    pub target: TargetArgs,
    /// The second version's pack [default: the same]
    #[arg(long, value_name = "PACK", value_hint = ValueHint::FilePath)]
    pub with: Option<PathBuf>,
    /// Change the second version only; --set changes both; repeatable
    #[arg(long, value_name = "PATH=VALUE", required_unless_present = "with")]
    pub with_set: Vec<Setting>,
    #[command(flatten)]
    pub batch: BatchArgs,
}

#[derive(Args)]
pub struct Sweep {
    #[command(flatten)]
    pub target: TargetArgs,
    /// The values to try, both ends included; with += they are changes; give it twice for a grid
    #[arg(long, value_name = "PATH=LOW..HIGH[:STEP]")]
    pub vary: Vec<Variation>,
    #[command(flatten)]
    pub batch: BatchArgs,
}

#[derive(Args)]
pub struct Tune {
    #[command(flatten)]
    pub target: TargetArgs,
    /// The values to choose among, both ends included; with several, the smallest change wins
    #[arg(long, value_name = "PATH=LOW..HIGH[:STEP]", required = true)]
    pub vary: Vec<Variation>,
    /// The victory rate to aim for, in percent
    #[arg(long, value_name = "PERCENT", value_parser = points(0.0), required_unless_present = "goals")]
    pub victory: Option<f64>,
    /// A figure to aim for, by any key of `expect`, such as hpLost=40; repeatable
    #[arg(long = "target", value_name = "KEY=VALUE")]
    pub goals: Vec<TuneGoal>,
    /// Put the result in the file that has the number, unless a target lies beyond the range
    #[arg(long)]
    pub write: bool,
    #[command(flatten)]
    pub batch: BatchArgs,
}

#[derive(Args)]
pub struct Test {
    #[command(flatten)]
    pub of: Packs,
    /// Write a range around today's figure where one is missed, and add some where there are none
    #[arg(long, conflicts_with_all = ["set", "ban", "policies", "controls"])]
    pub update: bool,
    #[command(flatten)]
    pub batch: BatchArgs,
}

#[derive(Args)]
pub struct ReviewArgs {
    #[command(flatten)]
    pub target: TargetArgs,
    #[command(flatten)]
    pub batch: BatchArgs,
}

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
