//! Writes values into payloads, so that each stays one value whatever its text holds.
//!
//! A character that would end a value is written as JSON writes it, such as `\u002c` for a comma. That
//! serves both `/SetSlots(a=…)` and `/intent{"a": "…"}`.

use regex::{Captures, regex};
use serde_json::Value;

use super::python_text;
use crate::values::as_text;

pub const SET_SLOTS: &str = "/SetSlots(";
/// A button of "Did you mean…?". With no id in it, it turns down all the flows offered.
pub const START_FLOW: &str = "/StartFlow(";
/// Written as a value, these clear a slot.
pub const NULL_WORDS: [&str; 3] = ["None", "null", "undefined"];

/// Whether a string of a response is a payload that carries values, perhaps after a Jinja tag.
pub fn carries_values(source: &str) -> bool {
    source.contains('/') && regex!(r"(^|%\})\s*/(SetSlots\(|[\w.@-]+\{)").is_match(source)
}

pub fn set_slot(name: &str, value: &Value) -> String {
    format!("{SET_SLOTS}{name}={})", escape_value(value))
}

pub fn start_flow(id: &str) -> String {
    format!("{START_FLOW}{id})")
}

pub fn escape_value(value: &Value) -> String {
    match value {
        Value::String(text) => escape(text),
        Value::Array(items) => {
            // The list has to stay JSON, or none of its items is unescaped.
            let item = |item: &Value| match item {
                Value::Null | Value::Bool(_) | Value::Number(_) => item.to_string(),
                Value::String(_) | Value::Array(_) | Value::Object(_) => {
                    format!("\"{}\"", escape(&as_text(item)))
                }
            };
            format!("[{}]", Vec::from_iter(items.iter().map(item)).join(", "))
        }
        Value::Object(_) => escape(&value.to_string()),
        Value::Null | Value::Bool(_) | Value::Number(_) => python_text(value),
    }
}

pub fn escape(text: &str) -> String {
    // A value is trimmed before its quotes are looked for.
    let start = text.len() - text.trim_start().len();
    let is_special = |at: usize, c: char| {
        ",()[]\"\\".contains(c)
            || c.is_control()
            || (at == start && ("'`".contains(c) || NULL_WORDS.contains(&text.trim())))
    };
    let written = |(at, c): (usize, char)| {
        if is_special(at, c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() }
    };
    text.char_indices().map(written).collect()
}

pub fn unescape(written: &str) -> String {
    let character = |found: &Captures<'_>| {
        let c = u32::from_str_radix(&found[1], 16).ok().and_then(char::from_u32);
        c.map_or_else(|| found[0].to_owned(), String::from)
    };
    regex!(r"\\u(00[0-9a-f]{2})").replace_all(written, character).into_owned()
}
