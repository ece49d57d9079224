//! Resolves what an agent or a tool is given and what it gives back.

use serde_json::{Value, json};

use super::kinds;
use super::lookup::Lookup;
use crate::load::keys;
use crate::load::yaml::Yaml;
use crate::project::{Awaited, Contract, Expression, Output, SlotParam, TranscriptScope, WithoutModel};

/// What an expression can read of an agent's reply.
const REPLY: &[&str] = &["text", "data", "tools"];

/// Each way to write a type, and its name in JSON Schema.
const TYPES: &[(&str, &str)] = &[
    ("text", "string"),
    ("string", "string"),
    ("float", "number"),
    ("number", "number"),
    ("integer", "integer"),
    ("bool", "boolean"),
    ("boolean", "boolean"),
    ("list", "array"),
    ("array", "array"),
    ("object", "object"),
    ("categorical", "string"),
    ("null", "null"),
    ("any", "any"),
];

pub fn contract(lookup: &Lookup<'_>, yaml: Yaml<'_>) -> Contract {
    let scopes = [("own", TranscriptScope::Own), ("all", TranscriptScope::All)];
    yaml.with_keys(&["slots", "transcript", "returns", "outputs", "buttons", "awaits"]);
    Contract {
        slots: yaml.list("slots").filter_map(|slot| lookup.slot_to_read(slot)).collect(),
        transcript: yaml.at("transcript").choice(&scopes).unwrap_or_default(),
        returns: yaml.map("returns").map(|field| (field.name().to_owned(), schema(field))).collect(),
        outputs: outputs(lookup, yaml.at("outputs"), REPLY),
        buttons: yaml.get("buttons").and_then(|written| expression(written, REPLY)),
        awaits: yaml.list("awaits").filter_map(|own| awaited(lookup, own)).collect(),
    }
}

fn awaited(lookup: &Lookup<'_>, yaml: Yaml<'_>) -> Option<Awaited> {
    yaml.with_keys(&["if", "type", "pattern", "currency", "values", "remark"]);
    let when = yaml.get("if").and_then(|written| expression(written, REPLY));
    let remark = lookup.response_name(yaml.at("remark"));
    Some(Awaited { when, kind: kinds::kind(yaml, None)?, remark })
}

pub fn inputs(lookup: &Lookup<'_>, list: Yaml<'_>) -> Vec<SlotParam> {
    let input = |yaml: Yaml<'_>| {
        let param = yaml.with_table(keys::INPUT).require("param", "NAME").and_then(Yaml::string);
        Some(SlotParam { slot: lookup.slot_to_read(yaml.require("slot", "NAME")?)?, param: param? })
    };
    list.items().filter_map(input).collect()
}

/// Their expressions can read `variables`.
pub fn outputs(lookup: &Lookup<'_>, list: Yaml<'_>, variables: &[&str]) -> Vec<Output> {
    let output = |yaml: Yaml<'_>| {
        let slot =
            yaml.with_table(keys::OUTPUT).require("slot", "NAME").and_then(|at| lookup.slot_to_set(at));
        let value = yaml.get("result_key").or_else(|| yaml.require("value", "EXPRESSION"));
        let [value, when] = [value, yaml.get("if")].map(|written| expression(written?, variables));
        let required = yaml.is_on("required");
        Some(Output { slot: slot?, value: value?, when, required })
    };
    list.items().filter_map(output).collect()
}

pub fn without_model(
    lookup: &Lookup<'_>,
    yaml: Yaml<'_>,
    contract: Option<&Contract>,
) -> Option<WithoutModel> {
    let argument = |written: Yaml<'_>| {
        let value = expression(written, &["user_message", "slots"])?;
        for slot in value.reads().iter().filter_map(|path| path.strip_prefix("slots.")?.split('.').next()) {
            let is_withheld = contract.is_some_and(|contract| contract.slots.iter().all(|own| own != slot));
            if slot != "get" && lookup.check_slot(slot, written) && is_withheld {
                let message = format!("this agent is not given the slot `{slot}`");
                written.error(message, "add it to the contract's `slots`");
            }
        }
        Some((written.name().to_owned(), value))
    };
    let arguments = yaml.with_keys(&["tool", "arguments"]).map("arguments").filter_map(argument).collect();
    Some(WithoutModel { tool: yaml.require("tool", "NAME")?.string()?, arguments })
}

fn expression(yaml: Yaml<'_>, variables: &[&str]) -> Option<Expression> {
    let help = "write one Jinja expression, without `{{ }}`, and with text in quotes of its own";
    let failed = |error| yaml.error(format!("this expression cannot be read: {error}"), help);
    let expression = Expression::compile(yaml.text()?).map_err(failed).ok()?;
    for name in expression.reads().iter().filter_map(|path| path.split('.').next()) {
        if !variables.contains(&name) && !["range", "dict"].contains(&name) {
            let known = variables.join(", ");
            let help = format!("it can read: {known}; text needs quotes of its own, as in \"'{name}'\"");
            yaml.warn(
                format!("`{name}` is always undefined here"),
                yaml.report.suggest(name, variables, help),
            );
        }
    }
    Some(expression)
}

/// A JSON Schema, from a type's name or from a schema that may use the slot types' names.
fn schema(yaml: Yaml<'_>) -> Value {
    let mut fields = if yaml.is_map() { yaml.object() } else { Default::default() };
    let written = if yaml.is_map() { yaml.get("type") } else { Some(yaml) };
    match written.filter(|name| !name.is_list()).and_then(|name| name.choice(TYPES)) {
        Some("any") => _ = fields.shift_remove("type"),
        Some(name) => _ = fields.insert("type".into(), name.into()),
        None => {}
    }
    if let Some(values) = fields.shift_remove("values") {
        fields.insert("enum".into(), values);
    }
    if let Some(items) = yaml.get("items") {
        fields.insert("items".into(), schema(items));
    } else if fields.get("type").is_some_and(|name| name == "array") {
        // OpenAI refuses an array that does not say what it holds.
        fields.insert("items".into(), json!({"type": "string"}));
    }
    if let Some(properties) = yaml.get("properties") {
        let schemas = properties.entries().map(|field| (field.name(), schema(field)));
        fields.insert("properties".into(), schemas.collect());
    }
    Value::Object(fields)
}
