//! Checks what a pack says for all of its encounters, and resolves its names.

use super::format::PackFile;
use super::place::{Place, at};
use super::problem::Problems;
use super::{constants, entities, resources};
use crate::expr::PROPERTIES;
use crate::model::tags::Bias;
use crate::model::{AnyStat, ExtraId, Intent, Rules, Stats, limits};
use indexmap::{IndexMap, IndexSet};
use strum::VariantArray;

/// All but what holds expressions.
pub fn resolve(file: &PackFile, problems: &mut Problems) -> Rules {
    let modules = file.modules.clone().unwrap_or_default();
    let mut rules = Rules {
        content: Default::default(),
        pack_name: file.name.clone().unwrap_or_default(),
        constants: constants::resolve(&file.rules),
        params: file.params.clone(),
        engagement: modules.engagement.unwrap_or(true),
        narration: modules.narration.unwrap_or(true),
        flee_thresholds: by_tag(
            &file.morale_flee_thresholds,
            at!(file.morale_flee_thresholds),
            problems,
        ),
        biases: biases(file, problems),
        defeat_flavor: by_tag(&file.pack_flavor, at!(file.pack_flavor), problems),
        stat_names: stat_names(file, problems),
        extra_stats: Default::default(),
        resources: Vec::new(),
        asked_tags: IndexSet::new(),
        overrides: Default::default(),
        movement_modifier: None,
        sheets: Default::default(),
    };
    check_flavor(file, problems);
    add_extra_stats(file, &mut rules, problems);
    rules.resources = resources::declared(file, &rules, problems);
    rules.sheets = entities::sheets(file, &rules, problems).into();
    resources::add_rules(file, &mut rules, problems);
    rules
}

/// Formulas and `--set` read these beside stats and resources.
fn is_reserved(name: &str) -> bool {
    PROPERTIES.contains(&name) || name == "count"
}

pub fn stat_named(name: &str, rules: &Rules) -> Option<AnyStat> {
    let extra = || rules.extra_stats.get_index_of(name).map(ExtraId::at).map(AnyStat::Extra);
    rules.stat_names.named(name).map(AnyStat::Plain).or_else(extra)
}

/// Whether everyone has something by this name already.
pub fn is_taken(name: &str, rules: &Rules) -> bool {
    is_reserved(name) || stat_named(name, rules).is_some()
}

/// The names of the three stats, and then those of the extra ones.
pub fn all_stats(rules: &Rules) -> impl Iterator<Item = &str> + Clone {
    rules.stat_names.names().into_iter().chain(rules.extra_stats.keys().map(String::as_str))
}

/// Whether the names of all stats could be read.
pub fn knows_stats(file: &PackFile) -> bool {
    let mut renamed = file
        .stat_mapping
        .iter()
        .flat_map(|to| [at!(to.attack), at!(to.precision), at!(to.resolve)]);
    at!(file.extra_stats).is_whole() && renamed.all(|name| name.is_whole())
}

fn stat_names(file: &PackFile, problems: &mut Problems) -> Stats<String> {
    let mapping = file.stat_mapping.clone().unwrap_or_default();
    let places = [at!(mapping.attack), at!(mapping.precision), at!(mapping.resolve)];
    let names = Stats {
        vigor: mapping.attack.unwrap_or("vigor".into()),
        instinct: mapping.precision.unwrap_or("instinct".into()),
        will: mapping.resolve.unwrap_or("will".into()),
    };
    for (index, (name, at)) in names.names().into_iter().zip(places).enumerate() {
        if is_reserved(name) || names.names()[..index].contains(&name) {
            problems.error(at, format!("the name `{name}` is taken"), "choose another");
        }
    }
    names
}

fn add_extra_stats(file: &PackFile, rules: &mut Rules, problems: &mut Problems) {
    for (name, &default) in &file.extra_stats {
        let at = at!(file.extra_stats).entry(name).key();
        if is_taken(name, rules) {
            problems.error(at, format!("the name `{name}` is taken"), "choose another");
        } else if rules.extra_stats.len() == limits::EXTRA_STATS {
            let help = format!("the limit is {}", limits::EXTRA_STATS);
            return problems.error(at, "too many extra stats", help);
        } else {
            rules.extra_stats.insert(name.clone(), default);
        }
    }
}

/// A table with its tags in lower case.
fn by_tag<T: Clone>(
    table: &IndexMap<String, T>,
    at: Place,
    problems: &mut Problems,
) -> IndexMap<String, T> {
    let mut lowered = IndexMap::new();
    for (tag, value) in table {
        if lowered.insert(tag.to_lowercase(), value.clone()).is_some() {
            let help = "tags match in any letter case; keep one of the two";
            problems.error(at.entry(tag).key(), format!("duplicate key `{tag}`"), help);
        }
    }
    lowered
}

fn biases(file: &PackFile, problems: &mut Problems) -> IndexMap<String, Bias> {
    let mut biases = IndexMap::new();
    for written in &file.pack_biases {
        let score = |column: usize| written.modifiers.get(&Intent::VARIANTS[column].to_string());
        let bias = Bias {
            scores: std::array::from_fn(|column| score(column).map_or(0, |&score| score as i16)),
            afraid_below: written.morale_flee_threshold,
        };
        if biases.insert(written.tag.to_lowercase(), bias).is_some() {
            let message = format!("duplicate bias for `{}`", written.tag);
            problems.error(at!(written.tag), message, "join the two into one");
        }
    }
    biases
}

fn check_flavor(file: &PackFile, problems: &mut Problems) {
    for (tag, lines) in &file.pack_flavor {
        let at = at!(file.pack_flavor).entry(tag);
        if lines.is_empty() {
            problems.error(
                at.clone(),
                format!("`{tag}` has no lines"),
                "add one, such as \"{name} falls\"",
            );
        }
        for (index, line) in lines.iter().enumerate() {
            check_placeholders(line, &["{name}"], at.item(index), problems);
        }
    }
}

pub fn check_placeholders(line: &str, known: &[&str], at: Place, problems: &mut Problems) {
    let mut start = 0;
    for piece in line.split_inclusive('}') {
        let placeholder =
            piece.rfind('{').filter(|_| piece.ends_with('}')).map(|open| &piece[open..]);
        start += piece.len();
        if let Some(wrong) = placeholder.filter(|placeholder| !known.contains(placeholder)) {
            problems.unknown(
                at.inside(start - wrong.len()..start),
                "placeholder",
                wrong,
                known.iter().copied(),
            );
        }
    }
}
