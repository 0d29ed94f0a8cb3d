//! The options that several commands share. The doc comments are the help.

use crate::model::{Controls, Player, Policy, limits};
use crate::pack::Setting;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args, ValueHint, value_parser};
use std::path::PathBuf;
use std::str::FromStr;
use strum::VariantNames;

/// A parser for an enum's lower-case names, which help and completions can list.
pub fn one_of<
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

pub fn seed() -> impl TypedValueParser<Value = u64> {
    value_parser!(u64).range(..limits::SEEDS)
}

pub fn points(least: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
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
pub struct Packs {
    /// YAML files, or names of built-in packs
    #[arg(value_name = "PACK", required = true, value_hint = ValueHint::FilePath)]
    pub packs: Vec<PathBuf>,
    #[command(flatten)]
    pub settings: Settings,
}
