//! Copies of a tool's schema that providers take. A copy may allow more than the original, against which
//! the engine checks each call.

use serde_json::{Value, json};

use crate::conversation::{OfferedTool, excerpt};
use crate::project::Object;

const COMBINATIONS: [&str; 3] = ["allOf", "anyOf", "oneOf"];
const REFUSED_AT_THE_TOP: [&str; 7] = ["$ref", "enum", "const", "not", "if", "then", "else"];
/// Keywords that hold schemas by name.
const MAPS: [&str; 4] = ["properties", "patternProperties", "$defs", "definitions"];
/// Keywords that hold a schema, or a list of them.
const HOLDERS: [&str; 6] = ["items", "prefixItems", "additionalProperties", "allOf", "anyOf", "oneOf"];
const TYPES: [&str; 6] = ["string", "number", "integer", "boolean", "array", "object"];
/// How many schemas are merged into the top one. References may go round in a circle.
const MOST_MERGED: usize = 64;
/// Azure's limit.
const LONGEST_DESCRIPTION: usize = 1024;

/// Whether its schema is more than a plain object at the top, which OpenAI and Anthropic refuse.
pub fn has_top_rules(tool: &OfferedTool) -> bool {
    tool.parameters.keys().any(|key| is_top_rule(key))
}

fn is_top_rule(key: &str) -> bool {
    COMBINATIONS.contains(&key) || REFUSED_AT_THE_TOP.contains(&key)
}

/// Without the slips that providers refuse. Rules at the top are worth keeping for a model that takes them.
pub fn repaired(tool: &OfferedTool, keeps_top_rules: bool) -> OfferedTool {
    let mut parameters = flattened(&tool.parameters);
    parameters.retain(|key, _| keeps_top_rules || !is_top_rule(key));
    repair(&mut parameters);
    OfferedTool { name: tool.name.clone(), description: tool.description.clone(), parameters }
}

/// Only the names, types and descriptions of its parameters.
pub fn simplified(tool: &OfferedTool) -> OfferedTool {
    let mut tool = repaired(tool, false);
    tool.description = excerpt(&tool.description, LONGEST_DESCRIPTION).to_owned();
    tool.parameters.retain(|key, _| ["type", "properties", "required"].contains(&key.as_str()));
    let properties = tool.parameters.get_mut("properties").and_then(Value::as_object_mut);
    for property in properties.into_iter().flat_map(Object::values_mut) {
        *property = outline(property);
    }
    tool
}

fn outline(schema: &Value) -> Value {
    let mut outline = json!({});
    let written = [&schema["type"], &schema["type"][0], &schema["anyOf"][0]["type"]];
    if let Some(kind) = written.into_iter().filter_map(Value::as_str).find(|kind| TYPES.contains(kind)) {
        outline["type"] = kind.into();
        if kind == "array" {
            outline["items"] = self::outline(&schema["items"]);
        }
    }
    if let Some(description) = schema["description"].as_str() {
        outline["description"] = description.into();
    }
    outline
}

/// With the properties of every schema that it refers to or combines, since some servers read only these.
fn flattened(original: &Object) -> Object {
    let root = Value::from(original.clone());
    let (mut properties, mut required) = (Object::new(), Vec::new());
    // Each comes with whether it always applies, as one of several alternatives does not.
    let mut parts = vec![(&root, true)];
    for at in 0..MOST_MERGED {
        let Some(&(part, always)) = parts.get(at) else { break };
        for (name, schema) in part["properties"].as_object().into_iter().flatten() {
            match properties.get_mut(name) {
                None => drop(properties.insert(name.clone(), schema.clone())),
                Some(known) if always || known == schema || root["properties"].get(name).is_some() => {}
                Some(known) => match known.get_mut("anyOf").and_then(Value::as_array_mut) {
                    Some(alternatives) if alternatives.contains(schema) => {}
                    Some(alternatives) => alternatives.push(schema.clone()),
                    None => *known = json!({"anyOf": [known, schema]}),
                },
            }
        }
        required.extend(part["required"].as_array().into_iter().flatten().filter(|_| always).cloned());
        let target = part["$ref"].as_str().and_then(|path| root.pointer(path.strip_prefix('#')?));
        parts.extend(target.map(|target| (target, always)));
        for key in COMBINATIONS {
            parts.extend(part[key].as_array().into_iter().flatten().map(|it| (it, always && key == "allOf")));
        }
    }
    let mut top = original.clone();
    top.insert("type".into(), "object".into());
    top.insert("properties".into(), properties.into());
    if !required.is_empty() {
        top.insert("required".into(), required.into());
    }
    top
}

fn repair(schema: &mut Object) {
    schema.retain(|key, value| match key.as_str() {
        "required" | "enum" => value.is_array(),
        "description" | "title" => value.is_string(),
        "default" | "const" => true,
        _ => !value.is_null(),
    });
    let is_array =
        |kind: &Value| kind == "array" || kind.as_array().is_some_and(|it| it.contains(&"array".into()));
    if schema.get("type").is_some_and(is_array) {
        let items = schema.entry("items").or_insert(json!({}));
        *items = match items.take() {
            Value::Array(tuple) if !tuple.is_empty() => json!({"anyOf": tuple}),
            items @ Value::Object(_) => items,
            _ => json!({}),
        };
    }
    let names: Option<Vec<_>> =
        schema.get("properties").and_then(Value::as_object).map(|it| it.keys().cloned().collect());
    if let (Some(mut names), Some(Value::Array(required))) = (names, schema.get_mut("required")) {
        // Each must be a property, and be named once.
        required
            .retain(|name| names.iter().position(|it| name == it).map(|at| names.swap_remove(at)).is_some());
    }
    for (key, value) in schema {
        match value {
            Value::Object(map) if MAPS.contains(&key.as_str()) => map.values_mut().for_each(repair_any),
            Value::Object(inner) if HOLDERS.contains(&key.as_str()) => repair(inner),
            Value::Array(list) if HOLDERS.contains(&key.as_str()) => list.iter_mut().for_each(repair_any),
            _ => {}
        }
    }
}

fn repair_any(schema: &mut Value) {
    match schema {
        Value::Object(schema) => repair(schema),
        other => *other = json!({}),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offered(schema: &Value) -> Value {
        let parameters = schema.as_object().unwrap().clone();
        repaired(&OfferedTool { name: "odd".into(), description: String::new(), parameters }, false)
            .parameters
            .into()
    }

    #[test]
    fn a_sound_schema_is_offered_as_it_is() {
        let properties =
            json!({"type": {"enum": ["array", null], "default": null}, "required": {"type": "boolean"}});
        let schema = json!({"type": "object", "properties": properties, "required": ["type"], "additionalProperties": false});
        assert_eq!(offered(&schema), schema);
    }

    #[test]
    fn every_array_gets_items_at_any_depth() {
        for (written, repaired) in [
            (json!({"type": ["array", "null"]}), json!({"type": ["array", "null"], "items": {}})),
            (
                json!({"anyOf": [{"type": "array", "items": true}]}),
                json!({"anyOf": [{"type": "array", "items": {}}]}),
            ),
            (
                json!({"type": "array", "items": [{"type": "array"}], "required": true}),
                json!({"type": "array", "items": {"anyOf": [{"type": "array", "items": {}}]}}),
            ),
        ] {
            assert_eq!(offered(&json!({"properties": {"it": written}}))["properties"]["it"], repaired);
        }
    }

    #[test]
    fn combinations_at_the_top_become_one_object_that_requires_only_what_they_all_do() {
        let branch =
            |kind: &str| json!({"properties": {"kind": {"const": kind}, kind: true}, "required": [kind]});
        let base = json!({"properties": {"id": {}}, "required": ["id", "id", "gone"], "$ref": "#"});
        let schema = json!({"allOf": [{"$ref": "#/$defs/base"}], "oneOf": [branch("a"), branch("b")], "$defs": {"base": base}});
        let offered = offered(&schema);
        let kind = json!({"anyOf": [{"const": "a"}, {"const": "b"}]});
        assert_eq!((&offered["type"], &offered["required"]), (&json!("object"), &json!(["id"])));
        assert_eq!(offered["properties"], json!({"kind": kind, "a": {}, "b": {}, "id": {}}));
        assert!(offered.get("oneOf").is_none() && offered.get("allOf").is_none());
    }
}
