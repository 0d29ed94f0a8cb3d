//! An encounter's `expect`: what its keys measure, and which ranges make sense.

use super::form::{Bounds, Definitions, Form, Reader, Table, any_case};
use super::place::{Cursor, Place};
use super::problem::Problems;
use crate::engine::{Happening, Outcome, Query};
use crate::model::limits;
use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};
use std::cell::LazyCell;
use std::str::FromStr;

const OUTCOMES: [&str; 4] = ["victory", "defeat", "retreat", "stalemate"];
const TICKS: &str = "ticks";

/// What a key of `expect` measures.
#[derive(Clone, Debug, PartialEq)]
pub enum Measure {
    Outcome(Outcome),
    Ticks,
    Happens(Query),
}

impl FromStr for Measure {
    type Err = ();

    fn from_str(key: &str) -> Result<Self, ()> {
        let happens = || key.parse().map(Self::Happens).map_err(drop);
        if key == TICKS {
            Ok(Self::Ticks)
        } else {
            key.parse().map(Self::Outcome).or_else(|_| happens())
        }
    }
}

fn keys<'a>() -> impl Iterator<Item = &'a str> + Clone {
    OUTCOMES
        .into_iter()
        .chain([TICKS])
        .chain(Happening::all().map(|happening| -> &str { happening.name() }))
}

pub struct Expectations;

impl Form for Expectations {
    type Value = IndexMap<String, [f64; 2]>;
    const MAY_BE_BLANK: bool = true;

    fn read(&self, at: Cursor, reader: &mut Reader) -> Option<Self::Value> {
        Table::of(Bounds).read(at, reader)
    }

    fn schema(&self, definitions: &mut Definitions) -> Value {
        let range = Bounds.schema(definitions);
        let properties = keys().map(|key| {
            let description = match key {
                TICKS => "The mean length of a fight.".into(),
                _ => format!("The percentage of fights with `{key}`."),
            };
            (key, json!({ "description": description, "allOf": [range] }))
        });
        let happenings = any_case(Happening::all().map(Happening::name));
        json!({
            "type": "object",
            "properties": Value::from_iter(properties),
            "patternProperties": { format!("^({}|{happenings}(:.+)?)$", any_case(OUTCOMES)): range },
            "additionalProperties": false,
        })
    }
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
        let at = at.entry(key);
        let Ok(measure) = key.parse() else {
            problems.unknown(
                at.key(),
                "outcome or event",
                key.split(':').next().unwrap_or(key),
                keys(),
            );
            continue;
        };
        let most = if measure == Measure::Ticks { *limits::TICKS.end() } else { 100 };
        if let Measure::Happens(Query { id: Some(id), .. }) = &measure
            && let Some(ids) = ids.as_ref().filter(|ids| !ids.contains(id))
        {
            problems.unknown(at.key(), "entity, side or zone", id, ids.iter().map(String::as_str));
        } else if !(0.0 <= low && low <= high && high <= most.into()) {
            let help = format!("write `[low, high]`, in that order, from 0 to {most}");
            problems.error(at, format!("`{key}` is out of range"), help);
        } else if measure == Measure::Outcome(Outcome::Victory) && 0.0 < low && high <= 1.0 {
            let [low, high] = [low, high].map(|share| (share * 100.0).round());
            let help = format!("the range is in percent: did you mean `[{low}, {high}]`?");
            problems.warn(at, "this expects victory in under 1% of fights", help);
        }
    }
}
