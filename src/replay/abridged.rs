//! A run of actions on one line, without their events. It takes a few bytes for each.

use super::{Choice, Input, codec};
use crate::engine::Fight;
use crate::model::Encounter;
use crate::narrate::Entry;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub const TYPE: &str = "actions";
/// The fields of an `action` that follow from where it comes.
const IMPLIED: [&str; 3] = ["type", "tick", "actorId"];

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename = "actions")]
pub struct Abridged {
    /// The tick of the first.
    tick: u32,
    /// Each different one, once.
    choices: Vec<Map<String, Value>>,
    /// For each action in turn, its place in `choices`.
    order: Vec<usize>,
}

impl Abridged {
    pub fn of(run: &[Choice], encounter: &Encounter) -> Self {
        let (mut distinct, mut order) = (Vec::new(), Vec::new());
        for act in run.iter().filter_map(|choice| choice.act) {
            order.push(distinct.iter().rposition(|&known| known == act).unwrap_or_else(|| {
                distinct.push(act);
                distinct.len() - 1
            }));
        }
        let choices = distinct.into_iter().map(|(action, by)| {
            let event = Input::Act(action, by).event(encounter.hero());
            let line = codec::encode(&Entry::bare(0, event), encounter);
            let mut fields = line.as_object().cloned().unwrap_or_default();
            fields.retain(|key, _| !IMPLIED.contains(&key.as_str()));
            fields
        });
        Self { tick: run.first().map_or(0, |first| first.tick), choices: choices.collect(), order }
    }

    /// The actions of a line that comes at this moment of a fight.
    pub fn read(line: &Value, fight: &Fight) -> Result<Vec<Input>, String> {
        let Self { tick, choices, order } =
            Self::deserialize(line).map_err(|error| error.to_string())?;
        let (encounter, now) = (fight.scene().encounter(), fight.scene().tick());
        if tick != now {
            return Err(format!("it starts in tick {tick}, and the fight is in tick {now}"));
        }
        let implied =
            ["action".into(), tick.into(), encounter[encounter.hero()].id.as_str().into()];
        let input = |mut fields: Map<String, Value>| {
            fields.extend(IMPLIED.map(String::from).into_iter().zip(implied.clone()));
            let entry = codec::decode(&fields.into(), encounter)?;
            Input::of(&entry.event).map(|(_, input)| input).ok_or_else(String::new)
        };
        let inputs = choices.into_iter().map(input).collect::<Result<Vec<_>, _>>()?;
        let all = order.into_iter().map(|place| inputs.get(place).cloned());
        all.collect::<Option<_>>().ok_or("its `order` goes past its `choices`".into())
    }
}
