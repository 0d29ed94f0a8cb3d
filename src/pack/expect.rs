//! An encounter's or a campaign's `expect`: what its keys measure, and which ranges make sense.

use super::document::DocumentNode;
use super::form::{Bounds, Definitions, Form, FormReader, any_case};
use super::place::{Cursor, Place, Site};
use super::problem::Problems;
use super::{Pack, PackError, Rewrite};
use crate::engine::{Happening, Outcome, Query};
use crate::model::{Content, Policy, Verb, limits};
use crate::text;
use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};
use std::cell::LazyCell;
use std::fmt;
use std::str::FromStr;
use strum::VariantNames;

const TICKS: &str = "ticks";
const HP_LOST: &str = "hpLost";

/// What a key of `expect` measures.
#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    Outcome(Outcome),
    Ticks,
    /// In percent of the party's.
    HpLost,
    Happens(Query),
}

/// A measure, and the policy that it is taken under if not the usual one: `reckless.victory`.
#[derive(Clone, Debug, PartialEq)]
pub struct Metric {
    pub policy: Option<Policy>,
    pub measure: Measure,
}

impl Measure {
    /// The highest figure that it can have in a fight. A campaign's ticks can add up to more.
    pub fn most(&self) -> f64 {
        if *self == Self::Ticks { (*limits::TICKS.end()).into() } else { 100.0 }
    }
}

impl From<Measure> for Metric {
    fn from(measure: Measure) -> Self {
        Self { policy: None, measure }
    }
}

/// A key's policy, if it starts with one, and the rest of it.
fn split(key: &str) -> (Option<Policy>, &str) {
    let with_policy =
        key.split_once('.').and_then(|(policy, rest)| Some((policy.parse().ok()?, rest)));
    with_policy.map_or((None, key), |(policy, rest)| (Some(policy), rest))
}

impl FromStr for Metric {
    type Err = String;

    fn from_str(key: &str) -> Result<Self, String> {
        let (policy, key) = split(key);
        let measure = match key {
            TICKS => Some(Measure::Ticks),
            _ if key.eq_ignore_ascii_case(HP_LOST) => Some(Measure::HpLost),
            _ => key.parse().map(Measure::Outcome).ok().or(key.parse().map(Measure::Happens).ok()),
        };
        let name = key.split(':').next().unwrap_or(key);
        let unknown =
            || format!("unknown outcome or event `{name}`: {}", text::suggest(name, keys()));
        Ok(Self { policy, measure: measure.ok_or_else(unknown)? })
    }
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.policy.iter().try_for_each(|policy| write!(f, "{policy}."))?;
        match &self.measure {
            Measure::Outcome(outcome) => outcome.fmt(f),
            Measure::Ticks => f.write_str(TICKS),
            Measure::HpLost => f.write_str(HP_LOST),
            Measure::Happens(query) => query.fmt(f),
        }
    }
}

impl Pack {
    /// The `expect` of an encounter or a campaign, and where that record is written.
    fn expect_of(&self, id: &str) -> Option<(&IndexMap<String, [f64; 2]>, &Site)> {
        let campaign =
            self.file.campaigns.iter().find(|own| own.id == id).map(|own| (&own.expect, &own.at));
        campaign.or_else(|| self.choose(Some(id)).ok().map(|own| (&own.expect, &own.at)))
    }

    /// Its ranges: the key as written, what it measures, and the bounds.
    pub(crate) fn ranges(&self, id: &str) -> Vec<(&str, Metric, [f64; 2])> {
        let ranges = self.expect_of(id).into_iter().flat_map(|(ranges, _)| ranges);
        ranges.filter_map(|(key, &range)| Some((key.as_str(), key.parse().ok()?, range))).collect()
    }

    /// Adds to a rewrite the change that gives a key this range.
    pub(crate) fn rewrite_range(
        &self,
        rewrite: &mut Rewrite,
        id: &str,
        key: &str,
        range: [f64; 2],
    ) -> Result<(), PackError> {
        let Some((_, site)) = self.expect_of(id) else { return Ok(()) };
        rewrite.value(
            &format!("{key} of {id}"),
            site,
            &["expect", key],
            &range.map(|end| end.to_string()),
        )
    }
}

fn keys<'a>() -> impl Iterator<Item = &'a str> + Clone {
    Outcome::VARIANTS
        .iter()
        .copied()
        .chain([TICKS, HP_LOST])
        .chain(Happening::all().map(|happening| -> &str { happening.name() }))
}

pub struct Expectations;

impl Form for Expectations {
    type Value = IndexMap<String, [f64; 2]>;
    const MAY_BE_BLANK: bool = true;

    fn read(&self, at: Cursor, reader: &mut FormReader) -> Option<Self::Value> {
        let mut entries = Vec::new();
        for entry in reader.entries(at, "victory")? {
            let is_map = matches!(reader.tree().get(entry.at.node), DocumentNode::Map(_));
            if is_map && entry.name.parse::<Policy>().is_ok() {
                let own = reader.entries(entry.at, "victory").unwrap_or_default();
                entries.extend(
                    own.into_iter().map(|own| (format!("{}.{}", entry.name, own.name), own)),
                );
            } else if is_map
                && let Some(likely) = text::closest(&entry.name, Policy::VARIANTS.iter().copied())
            {
                let message = format!("unknown policy `{}`", entry.name);
                reader.problems.error(
                    reader.place(entry.at).key(),
                    message,
                    format!("did you mean `{likely}`?"),
                );
            } else {
                entries.push((entry.name.clone(), entry));
            }
        }
        let ranges = entries
            .into_iter()
            .filter_map(|(key, entry)| Some((key, reader.entry(&entry, &Bounds)?)));
        Some(ranges.collect())
    }

    fn schema(&self, definitions: &mut Definitions) -> Value {
        let range = Bounds.schema(definitions);
        let properties = keys().map(|key| {
            let description = match key {
                TICKS => "The mean length of a fight.".into(),
                HP_LOST => "The mean percentage of the party's HP that is gone at the end.".into(),
                _ => format!("The percentage of fights with `{key}`."),
            };
            (key, json!({ "description": description, "allOf": [range] }))
        });
        let happenings = any_case(Happening::all().map(Happening::name));
        let pattern = format!(
            "({}|{}|{TICKS}|{happenings}(:.+)?)$",
            any_case(Outcome::VARIANTS),
            any_case([HP_LOST])
        );
        let own = json!({ "type": "object", "patternProperties": { format!("^{pattern}"): range }, "additionalProperties": false });
        let policies = Policy::VARIANTS.iter().map(|&policy| {
            let description = format!("Ranges for when `{policy}` plays.");
            (policy, json!({ "description": description, "allOf": [own] }))
        });
        let dotted = format!("^(({})\\.)?{pattern}", any_case(Policy::VARIANTS.iter().copied()));
        json!({
            "type": "object",
            "properties": Value::from_iter(properties.chain(policies)),
            "patternProperties": { dotted: range },
            "additionalProperties": false,
        })
    }
}

/// The ids that narrow an event in any encounter of a pack.
pub fn ids_of_content(content: &Content) -> impl Iterator<Item = String> {
    let abilities = content.abilities.iter().map(|own| &own.id);
    let statuses = content.statuses.iter().map(|own| &own.id);
    let triggers = content.triggers.iter().map(|own| &own.id);
    let summoned = content.summons.iter().map(|own| &own.entity);
    let verbs = <Verb as strum::VariantArray>::VARIANTS.iter().map(Verb::to_string);
    abilities.chain(statuses).chain(triggers).chain(summoned).cloned().chain(verbs)
}

/// `ids` gives all that an expectation can be about, if that is known.
pub fn check(
    ranges: &IndexMap<String, [f64; 2]>,
    at: Place,
    ids: impl FnOnce() -> Option<IndexSet<String>>,
    problems: &mut Problems,
) {
    let ids = LazyCell::new(ids);
    for (key, &[low, high]) in ranges {
        let (policy, own) = split(key);
        // It is written either with a dot, or in a map of the policy's.
        let at = at.entry(key);
        let at = if policy.is_some() {
            at.entry(&key[..key.len() - own.len() - 1]).entry(own)
        } else {
            at
        };
        let Ok(Metric { measure, .. }) = key.parse() else {
            problems.unknown(
                at.key(),
                "outcome or event",
                own.split(':').next().unwrap_or(own),
                keys(),
            );
            continue;
        };
        let most = measure.most();
        if let Measure::Happens(Query { id: Some(id), .. }) = &measure
            && let Some(ids) = ids.as_ref().filter(|ids| !ids.contains(id))
        {
            problems.unknown(at.key(), "entity, side or zone", id, ids.iter().map(String::as_str));
        } else if !(0.0 <= low && low <= high && high <= most) {
            let help = format!("write `[low, high]`, in that order, from 0 to {most}");
            problems.error(at, format!("`{key}` is out of range"), help);
        } else if measure == Measure::Outcome(Outcome::Victory) && 0.0 < low && high <= 1.0 {
            let [low, high] = [low, high].map(|share| (share * 100.0).round());
            let help = format!("the range is in percent: did you mean `[{low}, {high}]`?");
            problems.warn(at, "this expects victory in under 1% of fights", help);
        }
    }
}
