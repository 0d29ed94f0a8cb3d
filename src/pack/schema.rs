//! The JSON Schema of the pack format.

use super::format::{FormulaFile, PackFile};
use crate::model::limits::{BONUS, STAT};
use crate::model::{FormulaKind, Intent, State};
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};
use std::borrow::Cow;
use std::sync::LazyLock;
use strum::VariantArray;

/// Top-level keys that start with this are the designer's own, such as a place for YAML anchors.
pub const FREE_KEY_PREFIX: &str = "x-";

/// What the loader checks a file against.
pub static STRICT: LazyLock<Schema> = LazyLock::new(|| {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings.into_generator().into_root_schema_for::<PackFile>()
});

/// The schema for editors. They read `1984` as a number and an empty `tags:` as null, and must
/// not complain of what the loader accepts.
pub fn schema() -> Value {
    let mut schema = STRICT.clone();
    RecursiveTransform(|schema: &mut Schema| {
        let Some(kind) = schema.get("type").filter(|_| schema.get("enum").is_none()) else {
            return;
        };
        let kinds = match kind.get(0).unwrap_or(kind).as_str() {
            Some("string") if kind.is_array() => json!(["string", "number", "boolean", "null"]),
            Some("string") => json!(["string", "number", "boolean"]),
            Some(kind @ ("array" | "object")) => json!([kind, "null"]),
            _ => return,
        };
        schema.insert("type".into(), kinds);
    })
    .transform(&mut schema);
    schema.insert("type".into(), json!("object"));
    schema.insert("patternProperties".into(), json!({ format!("^{FREE_KEY_PREFIX}"): {} }));
    schema.to_value()
}

/// A whole number in a range.
pub struct Within<const LEAST: i32, const MOST: i32>;

impl<const LEAST: i32, const MOST: i32> JsonSchema for Within<LEAST, MOST> {
    fn schema_name() -> Cow<'static, str> {
        format!("From{LEAST}To{MOST}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "integer", "minimum": LEAST, "maximum": MOST })
    }
}

pub fn stats(generator: &mut SchemaGenerator) -> Schema {
    let stat = generator.subschema_for::<Within<{ *STAT.start() }, { *STAT.end() }>>();
    json_schema!({
        "type": "object",
        "properties": {
            "vigor": described(&stat, "Damage dealt. The default is 5."),
            "instinct": described(&stat, "Turn order, aim and evasion. The default is 5."),
            "will": described(&stat, "Steadies morale and guard. The default is 3."),
        },
        "additionalProperties": stat,
    })
}

pub fn states(_: &mut SchemaGenerator) -> Schema {
    json_schema!({ "type": "array", "items": { "title": "state", "type": "string", "enum": State::SETTABLE } })
}

pub fn intents(generator: &mut SchemaGenerator) -> Schema {
    let score = generator.subschema_for::<Within<{ *BONUS.start() }, { *BONUS.end() }>>();
    let describe = |intent| {
        (format!("{intent}"), described(&score, &format!("Added to the score of {intent}.")))
    };
    table("intent", Intent::VARIANTS.iter().map(describe).collect())
}

pub fn formulas(generator: &mut SchemaGenerator) -> Schema {
    let formula = generator.subschema_for::<FormulaFile>();
    let describe = |kind: &FormulaKind| {
        let subjects: Vec<_> =
            kind.subjects().iter().map(|(name, _)| format!("`{name}`")).collect();
        (
            kind.to_string(),
            described(&formula, &format!("It can read {} and `tick`.", subjects.join(", "))),
        )
    };
    table("formula", FormulaKind::VARIANTS.iter().map(describe).collect())
}

fn table(noun: &str, properties: Map<String, Value>) -> Schema {
    json_schema!({
        "type": "object",
        "propertyNames": { "title": noun },
        "properties": properties,
        "additionalProperties": false,
    })
}

fn described(schema: &Schema, description: &str) -> Value {
    let mut schema = schema.clone();
    schema.insert("description".into(), description.into());
    schema.to_value()
}
