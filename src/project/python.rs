//! JSON values as Python treats them. Projects written for Rasa depend on these habits.

use std::fmt::Write;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

/// Python's truthiness.
pub fn is_truthy(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(entries) => !entries.is_empty(),
    }
}

/// A value as Python prints it, which is what placeholders show.
pub fn python_text(value: &Value) -> String {
    let mut text = String::new();
    push_python_text(&mut text, value);
    text
}

pub(super) fn push_python_text(out: &mut String, value: &Value) {
    if let Value::String(text) = value { out.push_str(text) } else { push_repr(out, value) }
}

fn push_repr(out: &mut String, value: &Value) {
    match value {
        Value::Null => out.push_str("None"),
        Value::Bool(true) => out.push_str("True"),
        Value::Bool(false) => out.push_str("False"),
        Value::Number(number) => match number.as_f64().filter(|_| number.is_f64()) {
            Some(float) => push_float(out, float),
            None => out.push_str(&number.to_string()),
        },
        Value::String(text) => push_quoted(out, text),
        Value::Array(items) => {
            out.push('[');
            for (index, item) in items.iter().enumerate() {
                out.push_str(if index == 0 { "" } else { ", " });
                push_repr(out, item);
            }
            out.push(']');
        }
        Value::Object(entries) => {
            out.push('{');
            for (index, (key, item)) in entries.iter().enumerate() {
                out.push_str(if index == 0 { "" } else { ", " });
                push_quoted(out, key);
                out.push_str(": ");
                push_repr(out, item);
            }
            out.push('}');
        }
    }
}

/// Rust turns to exponents at the same sizes as Python, but spells them `1e16` for `1e+16`.
fn push_float(out: &mut String, float: f64) {
    let text = format!("{float:?}");
    match text.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
        Some((digits, power)) => _ = write!(out, "{digits}e{power:+03}"),
        None => out.push_str(&text),
    }
}

fn push_quoted(out: &mut String, text: &str) {
    let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
    out.push(quote);
    for character in text.chars() {
        match character {
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            _ if character == quote || character == '\\' => out.extend(['\\', character]),
            _ => out.push(character),
        }
    }
    out.push(quote);
}

/// Compiles a pattern written for Python's `re`, where a `[` within a class is only itself.
pub fn python_regex(pattern: &str) -> Result<fancy_regex::Regex, Box<fancy_regex::Error>> {
    static CLASS: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?s)\\.|\[(\^?\]?(?:\\.|[^\]\\])*)\]").expect("the pattern is valid"));
    let escaped = CLASS.replace_all(pattern, |found: &Captures<'_>| match found.get(1) {
        Some(members) => format!("[{}]", members.as_str().replace(r"\[", "[").replace('[', r"\[")),
        None => found[0].to_owned(),
    });
    Ok(fancy_regex::Regex::new(&escaped)?)
}
