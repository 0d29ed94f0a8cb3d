//! Steps and their entries as the JSON lines of a replay.

use super::{Input, Step};
use crate::engine::Event;
use crate::model::{Cause, Encounter};
use crate::narrate::{Entry, Standings, Weight};
use crate::text::printable;
use serde::Deserialize;
use serde_json::{Map, Value, json};

/// The fields of an action's or an edit's line that follow from where it comes.
const IMPLIED: [&str; 2] = ["tick", "actorId"];

pub fn lines(step: &Step, encounter: &Encounter) -> Vec<Value> {
    step.entries.iter().map(|entry| encode(entry, step.stage, encounter)).collect()
}

fn encode(entry: &Entry, stage: Option<usize>, encounter: &Encounter) -> Value {
    let (mut line, standings) = encounter.naming(|| (json!(entry.event), json!(entry.combatants)));
    if let Value::Object(fields) = &mut line {
        fields.shift_insert(1, "tick".into(), entry.tick.into());
        if let Some(stage) = stage {
            fields.shift_insert(1, "stage".into(), (stage + 1).into());
        }
        if let Value::Object(standings) = standings {
            fields.extend(standings);
        }
    }
    if let Some(cause) = entry.cause {
        line["cause"] = cause.id(&encounter.rules.content).into();
    }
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
        cause: Option<String>,
        description: Option<String>,
    }

    let mut line = line.clone();
    make_printable(&mut line);
    let read = || {
        let combatants =
            line.get("combatants").map(|_| Standings::deserialize(&line)).transpose()?;
        let Line { tick, event, cause, description } = Line::deserialize(&line)?;
        let cause = cause.and_then(|id| cause_named(&id, encounter));
        Ok(Entry { tick, event, cause, description, combatants })
    };
    encounter.naming(read).map_err(|error: serde_json::Error| error.to_string())
}

/// An action or an edit, whenever it is made and whoever's turn it is.
pub fn encode_input(input: &Input, encounter: &Encounter) -> Map<String, Value> {
    let line = encounter.naming(|| json!(input.event(encounter.hero())));
    let mut fields = line.as_object().cloned().unwrap_or_default();
    fields.retain(|key, _| !IMPLIED.contains(&key.as_str()));
    fields
}

pub fn decode_input(
    mut fields: Map<String, Value>,
    encounter: &Encounter,
) -> Result<Input, String> {
    let anyone = encounter[encounter.hero()].id.as_str();
    fields.extend(IMPLIED.map(String::from).into_iter().zip([json!(0), json!(anyone)]));
    let entry = decode(&fields.into(), encounter)?;
    Input::of(&entry.event).map(|(_, input)| input).ok_or_else(|| "it is no choice".into())
}

fn cause_named(id: &str, encounter: &Encounter) -> Option<Cause> {
    let content = &encounter.rules.content;
    let trigger = content.trigger_named(id);
    let ability = content.ability_named(id).map(Cause::Ability);
    ability.or(content.status_named(id).map(Cause::Status)).or(trigger.map(Cause::Trigger))
}

fn make_printable(value: &mut Value) {
    match value {
        Value::Object(fields) => fields.values_mut().for_each(make_printable),
        Value::Array(items) => items.iter_mut().for_each(make_printable),
        Value::String(text) => *text = printable(text),
        _ => {}
    }
}
