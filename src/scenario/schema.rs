//! The JSON Schema of a scenario, for editors.

use std::borrow::Cow;

use lux_battle::vocabulary::{self, Domain};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::file::{NameOrNumber, ScenarioFile};

impl super::Scenario {
    /// The JSON Schema of a scenario file, in draft 7, which TOML editors support best.
    pub fn schema() -> Value {
        let mut settings = SchemaSettings::draft07();
        settings.transforms.insert(0, Box::new(RecursiveTransform(fit_to_toml)));
        let mut schema = settings.into_generator().into_root_schema_for::<ScenarioFile>();
        schema.insert("title".into(), "Lux scenario".into());
        schema.to_value()
    }
}

fn fit_to_toml(schema: &mut Schema) {
    // TOML has no null, and number formats such as `uint32` are no part of the standard.
    schema.remove("format");
    if schema.get("default").is_some_and(|default| default.is_null() || default.is_object()) {
        schema.remove("default");
    }
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|name| name != "null");
    }
    // Ids may be written as "0x49".
    if schema.get("type").is_some_and(|name| name == "integer" || *name == json!(["integer"])) {
        schema.insert("type".into(), json!(["integer", "string"]));
        schema.insert("pattern".into(), "^-?(0[xX][0-9a-fA-F]+|[0-9]+)$".into());
    }
    // Each action refuses unknown keys, so it must know those of the table that it shares.
    if let Some(Value::Object(shared)) = schema.get("properties").cloned()
        && let Some(Value::Array(actions)) = schema.get_mut("oneOf")
    {
        for action in actions.iter_mut().filter_map(Value::as_object_mut) {
            action.insert("additionalProperties".into(), false.into());
            if let Some(Value::Object(own)) = action.get_mut("properties") {
                own.extend(shared.clone());
            }
        }
    }
}

pub(super) fn one_or_list<T: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    let one = generator.subschema_for::<T>();
    json_schema!({ "anyOf": [one, { "type": "array", "items": one }] })
}

pub(super) fn expectations(_: &mut SchemaGenerator) -> Schema {
    let field = |name: &str| match vocabulary::domain(None, name) {
        Domain::Bool => json!({ "type": "boolean" }),
        Domain::Whole => json!({ "type": "integer", "minimum": 0 }),
        Domain::Real => json!({ "type": "number" }),
        Domain::OneOf(names) => json!({ "enum": names }),
        Domain::Move | Domain::Text => json!({ "type": ["string", "integer"] }),
        Domain::Point | Domain::Gates => json!({ "type": "array" }),
        Domain::Audit => json!({ "type": "object" }),
    };
    let names = vocabulary::fields_of(None).into_iter().chain(["count", super::expect::CREDITS]);
    let properties: Map<_, _> = names.map(|name| (name.into(), field(name))).collect();
    json_schema!({ "type": "array", "items": { "type": "object", "properties": properties, "additionalProperties": false } })
}

impl JsonSchema for NameOrNumber {
    fn schema_name() -> Cow<'static, str> {
        "NameOrNumber".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "integer"] })
    }
}
