//! A run of actions on one line, without their events. It takes a few bytes for each.

use super::{Input, KeptStep, codec};
use crate::engine::Fight;
use crate::model::Encounter;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub const TYPE: &str = "actions";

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
    pub fn of(run: &[KeptStep], encounter: &Encounter) -> Self {
        let (mut distinct, mut order) = (Vec::new(), Vec::new());
        for act in run.iter().filter_map(|choice| choice.act) {
            order.push(distinct.iter().rposition(|&known| known == act).unwrap_or_else(|| {
                distinct.push(act);
                distinct.len() - 1
            }));
        }
        let choices = distinct.into_iter().map(|(action, by)| {
            let mut fields = codec::encode_input(&Input::Act(action, by), encounter);
            fields.shift_remove("type");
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
        let input = |mut fields: Map<String, Value>| {
            fields.insert("type".into(), "action".into());
            codec::decode_input(fields, encounter)
        };
        let inputs = choices.into_iter().map(input).collect::<Result<Vec<_>, _>>()?;
        let all = order.into_iter().map(|place| inputs.get(place).cloned());
        all.collect::<Option<_>>().ok_or("its `order` goes past its `choices`".into())
    }
}
