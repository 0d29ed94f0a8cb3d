//! Entries as JSON. In memory things are indexes; in a file they are the pack's ids.

use crate::engine::Event;
use crate::model::Encounter;
use crate::narrate::{Entry, Standings, Weight};
use crate::text::printable;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Clone, Copy)]
enum Names {
    Combatants,
    Zones,
    Resources,
}

impl Names {
    /// The names that the values under a key are taken from.
    fn under(key: &str) -> Option<Self> {
        match key {
            "id" | "actorId" | "targetId" | "attackerId" | "interceptorId" | "entityId"
            | "defeatedBy" | "exposedIds" | "fallen" | "escaped" => Some(Self::Combatants),
            "zoneId" | "fromZoneId" | "defeatZoneId" => Some(Self::Zones),
            "resource" => Some(Self::Resources),
            _ => None,
        }
    }

    fn all(self, encounter: &Encounter) -> impl Iterator<Item = &str> {
        (0..).map_while(move |index| self.get(encounter, index))
    }

    fn get(self, encounter: &Encounter, index: usize) -> Option<&str> {
        Some(match self {
            Self::Combatants => &encounter.cast.get(index)?.id,
            Self::Zones => &encounter.map.zones.get(index)?.id,
            Self::Resources => &encounter.rules.resources.get(index)?.name,
        })
    }
}

/// Whether an index means the same in both.
pub fn have_same_ids(one: &Encounter, other: &Encounter) -> bool {
    [Names::Combatants, Names::Zones, Names::Resources]
        .into_iter()
        .all(|names| names.all(one).eq(names.all(other)))
}

/// Visits every scalar, with the names that it is one of, if any.
fn visit(
    value: &mut Value,
    names: Option<Names>,
    each: &mut impl FnMut(&mut Value, Option<Names>),
) {
    match value {
        Value::Object(fields) => {
            fields.iter_mut().for_each(|(key, field)| visit(field, Names::under(key), each))
        }
        Value::Array(items) => items.iter_mut().for_each(|item| visit(item, names, each)),
        _ => each(value, names),
    }
}

pub fn encode(entry: &Entry, encounter: &Encounter) -> Value {
    let mut line = json!(entry.event);
    if let Value::Object(fields) = &mut line {
        fields.shift_insert(1, "tick".into(), entry.tick.into());
        if let Value::Object(standings) = json!(entry.combatants) {
            fields.extend(standings);
        }
    }
    visit(&mut line, None, &mut |value, names| {
        if let Some(name) = names
            .zip(value.as_u64())
            .and_then(|(names, index)| names.get(encounter, index as usize))
        {
            *value = name.into();
        }
    });
    if let Event::Defeated { who, by, .. } = entry.event {
        line["entityName"] = encounter[who].name.as_str().into();
        line["defeatedByName"] = encounter[by].name.as_str().into();
    }
    if let Some(description) = entry.description.as_deref().filter(|_| encounter.rules.narration) {
        line["description"] = description.into();
        line["priority"] = if entry.weight() == Weight::High { "high" } else { "normal" }.into();
    }
    line
}

pub fn decode(line: &Value, encounter: &Encounter) -> Result<Entry, String> {
    #[derive(Deserialize)]
    struct Line {
        tick: u32,
        #[serde(flatten)]
        event: Event,
        description: Option<String>,
    }

    // Serde would also read a struct from a list, whose ids would then go unchecked.
    if line["combatants"].as_array().is_some_and(|all| !all.iter().all(Value::is_object)) {
        return Err("each of its `combatants` should be an object".into());
    }
    let (mut line, mut stranger) = (line.clone(), None);
    visit(&mut line, None, &mut |value, names| match (names, value.as_str()) {
        (Some(names), name) => match names.all(encounter).position(|known| Some(known) == name) {
            Some(index) => *value = index.into(),
            None => stranger = Some(value.to_string()),
        },
        (None, Some(text)) => *value = printable(text).into(),
        (None, None) => {}
    });
    if let Some(name) = stranger {
        return Err(format!("the fight has no {}", printable(&name)));
    }
    let combatants = line.get("combatants").map(|_| Standings::deserialize(&line)).transpose();
    let combatants = combatants.map_err(|error| error.to_string())?;
    let Line { tick, event, description } =
        Line::deserialize(line).map_err(|error| error.to_string())?;
    Ok(Entry { tick, event, description, combatants })
}
