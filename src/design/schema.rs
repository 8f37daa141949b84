//! The JSON Schema of a design, for editors to complete and check files with.

use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::field::{Field, Kind, Section, fields_of};
use super::format::{CHOSEN, DESIGN, Dialect, EXTENDS, KARPENTER, SCHEMA_KEY, VERSION};
use super::limits::MAX_COUNT;
use super::variables;

/// A file that extends another may leave out any key, and remove an optional one with `null`. Other files are whole designs.
pub fn schema(dialects: &[&Dialect]) -> Value {
    let mut whole = whole(dialects);
    let mut schema = whole.clone();
    drop_words(&mut whole);
    loosen(&mut schema);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "Zonewright design".into();
    schema["properties"][EXTENDS] =
        json!({"type": "string", "description": "The file that this one builds on, as a path from its own folder."});
    let group = &mut schema["properties"]["groups"]["items"];
    loosen(group);
    group.as_object_mut().and_then(|keywords| keywords.remove("anyOf"));
    group["properties"]["remove"] = json!({"type": "boolean", "description": "Leaves out the parent's group."});
    group["required"] = json!(["name"]);
    for target in schema["allOf"].as_array_mut().into_iter().flatten() {
        loosen(&mut target["then"]);
        loosen(&mut target["then"]["properties"]["groups"]["items"]);
    }
    schema["if"] = json!({"required": [EXTENDS]});
    schema["else"] = whole;
    schema
}

/// Editors find the titles and descriptions in the loose schema.
fn drop_words(schema: &mut Value) {
    match schema {
        Value::Object(entries) => {
            entries.retain(|key, value| !(["title", "description"].contains(&key.as_str()) && value.is_string()));
            entries.values_mut().for_each(drop_words);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_words),
        _ => {}
    }
}

/// Lists replace the parent's, and a variable has one key, so both stay as they are.
fn loosen(schema: &mut Value) {
    let is_variable = schema["required"] == json!([variables::KEY]);
    let Some(keywords) = schema.as_object_mut().filter(|_| !is_variable) else { return };
    let required = keywords.remove("required").unwrap_or_default();
    let is_required = |key: &str| required.as_array().is_some_and(|keys| keys.contains(&key.into()));
    for (keyword, inner) in keywords {
        match (keyword.as_str(), inner) {
            ("properties", Value::Object(properties)) => properties
                .iter_mut()
                .for_each(|(key, inner)| if is_required(key) { loosen(inner) } else { make_removable(inner) }),
            ("anyOf", Value::Array(choices)) => choices.iter_mut().for_each(loosen),
            ("additionalProperties", inner) => make_removable(inner),
            _ => {}
        }
    }
}

fn make_removable(schema: &mut Value) {
    loosen(schema);
    if let Some(Value::Array(values)) = schema.get_mut("enum") {
        values.push(Value::Null);
    }
    if let Some(Value::Array(choices)) = schema.get_mut("anyOf") {
        choices.push(json!({"type": "null"}));
    }
    if let Some(types) = schema.get_mut("type") {
        let known = types.as_array().cloned().unwrap_or_else(|| vec![types.clone()]);
        *types = known.into_iter().chain(["null".into()]).unique().collect();
    }
}

fn whole(dialects: &[&Dialect]) -> Value {
    let mut schema = of(DESIGN);
    let options = |sections: &'static [Section]| json!({"properties": {"options": record(fields_of(sections))}});
    let for_target = |dialect: &&Dialect| {
        let mut then = options(dialect.options);
        then["properties"]["groups"] = json!({"items": options(dialect.group_options)});
        json!({"if": {"properties": {"target": {"const": dialect.target}}, "required": ["target"]}, "then": then})
    };
    schema["properties"]["zonewright"]["const"] = VERSION.into();
    schema["properties"]["target"]["enum"] = dialects.iter().map(|dialect| dialect.target).collect();
    schema["properties"][SCHEMA_KEY] = json!({"description": "Where editors find this schema. Kept and ignored."});
    let group = &mut schema["properties"]["groups"]["items"];
    let required = serde_json::from_value::<Vec<String>>(group["required"].take()).unwrap_or_default();
    let (chosen, always): (Vec<_>, Vec<_>) = required.into_iter().partition(|key| CHOSEN.contains(&key.as_str()));
    group["required"] = always.into();
    group["anyOf"] = json!([{"required": chosen}, {"required": [KARPENTER.key]}]);
    schema["allOf"] = dialects.iter().map(for_target).collect();
    schema
}

fn of(kind: Kind) -> Value {
    match kind {
        Kind::Flag => json!({"type": "boolean"}),
        Kind::Count { min, max } => json!({"type": "integer", "minimum": min, "maximum": max}),
        Kind::Number => json!({"type": "number", "minimum": 0, "maximum": MAX_COUNT}),
        // A bare 1.36 or true is read as the text that it looks like.
        Kind::Text => json!({"type": ["string", "number", "boolean"]}),
        Kind::Choice(values) => json!({"enum": values}),
        Kind::List(item) => json!({"type": "array", "items": of(*item)}),
        Kind::Map(item) => json!({"type": "object", "additionalProperties": of(*item)}),
        Kind::Record(fields) => record(fields.iter()),
        Kind::TextOrRecord(fields) => json!({"anyOf": [{"type": "string"}, record(fields.iter())]}),
        Kind::ClusterOptions | Kind::GroupOptions => json!({"type": "object"}),
    }
}

fn of_ids(kind: Kind) -> Value {
    let variable = json!({
        "type": "object",
        "properties": {variables::KEY: {"type": "string", "pattern": "^[A-Za-z][A-Za-z0-9_-]*$"}},
        "required": [variables::KEY],
        "additionalProperties": false,
    });
    match kind {
        Kind::Text => json!({"anyOf": [of(kind), variable]}),
        Kind::List(item) => json!({"type": "array", "items": of_ids(*item)}),
        Kind::Map(item) => json!({"type": "object", "additionalProperties": of_ids(*item)}),
        _ => of(kind),
    }
}

fn record<'a>(fields: impl Iterator<Item = &'a Field>) -> Value {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for field in fields {
        let mut property = if field.id.is_some() { of_ids(field.kind) } else { of(field.kind) };
        property["title"] = field.label.into();
        if !field.help.is_empty() {
            property["description"] = field.help.into();
        }
        if let Some(default) = field.default_value() {
            property["default"] = default;
        }
        properties.insert(field.key.into(), property);
        required.extend(field.required.then_some(field.key));
    }
    closed_record(properties.into(), &required)
}

/// It takes no other keys, but for those that start with `x-`.
pub fn closed_record(properties: Value, required: &[&str]) -> Value {
    json!({
        "type": "object",
        "properties": properties,
        "required": required,
        "patternProperties": {"^x-": {}},
        "additionalProperties": false,
    })
}
