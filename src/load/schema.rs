//! Writes the tables of keys as the JSON Schema of a flow file, for editors.

use serde_json::{Value, json};
use strum::VariantArray;

use super::keys::{self, StepKeyword};
use super::yaml::shape::TableKey::{self, *};
use super::yaml::shape::ValueShape::{self, *};
use super::yaml::shape::names;
use crate::project::Object;

/// In draft 7, because every YAML editor knows it.
pub fn flow_schema() -> String {
    let mut definitions = Object::new();
    let heading = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "baton flow file",
        "description": "Flows, with the slots, responses and actions that they use.",
    });
    let mut schema = join(heading, of(OrNull(&Map(keys::FILE)), &mut definitions));
    // An editor is pointed to this part of the schema for config.yml.
    of(Defined("config", &OrNull(&Map(keys::CONFIG))), &mut definitions);
    schema["definitions"] = definitions.into();
    format!("{schema:#}\n")
}

fn of(shape: ValueShape, definitions: &mut Object) -> Value {
    let mut of = |shape: &ValueShape| of(*shape, definitions);
    match shape {
        Any => json!({}),
        Text => json!({"type": "string"}),
        Number => json!({"type": "number"}),
        Flag => json!({"type": "boolean"}),
        Word(words) => json!({"enum": words}),
        List(item) => join(json!({"type": "array"}), json!({"items": of(item)})),
        MapOf(value) => join(json!({"type": "object"}), json!({"additionalProperties": of(value)})),
        Map(table) => join(map(table, definitions), json!({"additionalProperties": false})),
        OpenMap(table) => map(table, definitions),
        AnyStep => any_step(definitions),
        OrNull(shape) => join(of(shape), json!({"type": "null"})),
        Either(shapes) => shapes.iter().map(of).fold(json!({}), join),
        AnyOf(shapes) => json!({"anyOf": Value::from_iter(shapes.iter().map(of))}),
        With(shape, keywords) => join(of(shape), keywords()),
        Defined(name, shape) => {
            if !definitions.contains_key(name) {
                // The name is taken first, because a step holds steps.
                definitions.insert(name.to_owned(), Value::Null);
                definitions[name] = self::of(*shape, definitions);
            }
            json!({"$ref": format!("#/definitions/{name}")})
        }
    }
}

fn map(table: &[TableKey], definitions: &mut Object) -> Value {
    let (mut properties, mut required) = (Object::new(), Vec::new());
    let mut keys = Vec::from_iter(table.iter().rev());
    while let Some(&key) = keys.pop() {
        let (shape, about) = match key {
            Optional(_, shape, text) | Required(_, shape, text) => (shape, json!({"description": text})),
            Unlisted(_, shape, text) => (shape, json!({"description": text, "doNotSuggest": true})),
            Inert(_, text) => (Any, json!({"description": text, "doNotSuggest": true})),
            All(table) => {
                keys.extend(table.iter().rev());
                continue;
            }
        };
        for name in names(&[key]) {
            required.extend(matches!(key, Required(..)).then_some(name));
            properties.insert(name.to_owned(), join(of(shape, definitions), about.clone()));
        }
    }
    join(json!({"type": "object"}), json!({"required": required, "properties": properties}))
}

/// One map for every kind, so that an editor can offer keys before the kind is written.
fn any_step(definitions: &mut Object) -> Value {
    let kinds = || StepKeyword::VARIANTS.iter().copied();
    let has = |kind: StepKeyword| json!({"required": [kind.name()]});
    let own_keys = |kind: StepKeyword| names(kind.own_keys());
    let mut dependencies = json!({});
    for key in kinds().flat_map(own_keys) {
        let owners: Vec<_> = kinds().filter(|kind| own_keys(*kind).contains(&key)).collect();
        dependencies[key] = match owners[..] {
            [only] => json!([only.name()]),
            _ => json!({"anyOf": Value::from_iter(owners.into_iter().map(has))}),
        };
    }
    dependencies["mapping"] = json!(["mcp_server"]);
    let is_kind = |kind| {
        let is_last = kind == StepKeyword::Link;
        if is_last { join(has(kind), json!({"not": {"required": ["next"]}})) } else { has(kind) }
    };
    let one_of = Value::from_iter(kinds().map(is_kind));
    let rules = json!({"additionalProperties": false, "oneOf": one_of, "dependencies": dependencies});
    join(map(&Vec::from_iter(kinds().flat_map(StepKeyword::table)), definitions), rules)
}

/// The keywords of both, less those that say nothing. Their types add up.
fn join(mut schema: Value, more: Value) -> Value {
    let is_empty = |value: &Value| [json!(""), json!([]), json!({})].contains(value);
    for (keyword, value) in more.as_object().into_iter().flatten().filter(|(_, value)| !is_empty(value)) {
        // Draft 7 ignores whatever stands beside a reference.
        if schema.get("$ref").is_some() {
            schema = json!({"allOf": [schema]});
        }
        let listed = |types: &Value| types.as_array().cloned().unwrap_or(vec![types.clone()]);
        schema[keyword] = match schema.get(keyword).filter(|_| keyword == "type") {
            Some(types) => [listed(types), listed(value)].concat().into(),
            None => value.clone(),
        };
    }
    schema
}
