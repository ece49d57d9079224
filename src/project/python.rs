//! JSON values as Python treats them. Projects written for Rasa depend on these habits.

use std::error::Error;

use fancy_regex::Expr;
use regex::{Captures, regex};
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
    value.as_str().map_or_else(|| repr(value), str::to_owned)
}

fn repr(value: &Value) -> String {
    match value {
        Value::Null => "None".to_owned(),
        Value::Bool(true) => "True".to_owned(),
        Value::Bool(false) => "False".to_owned(),
        Value::Number(number) => {
            number.as_f64().filter(|_| number.is_f64()).map_or_else(|| number.to_string(), float_repr)
        }
        Value::String(text) => quoted(text),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(repr)).join(", ")),
        Value::Object(entries) => {
            let entries = entries.iter().map(|(key, item)| format!("{}: {}", quoted(key), repr(item)));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
    }
}

/// Rust turns to exponents at the same sizes as Python, but spells them `1e16` for `1e+16`.
fn float_repr(float: f64) -> String {
    let text = format!("{float:?}");
    match text.split_once('e').and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?))) {
        Some((digits, power)) => format!("{digits}e{power:+03}"),
        None => text,
    }
}

fn quoted(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('\n', r"\n").replace('\r', r"\r").replace('\t', r"\t");
    if text.contains('\'') && !text.contains('"') {
        format!("\"{escaped}\"")
    } else {
        format!("'{}'", escaped.replace('\'', r"\'"))
    }
}

/// Compiles a pattern written for Python's `re`, where a `[` within a class is only itself.
pub fn python_regex(pattern: &str) -> Result<fancy_regex::Regex, Box<dyn Error>> {
    // The last branch takes what follows a class that is never closed, or each `[` there would be read to the end.
    let class = regex!(r"(?s)\\.|\[(\^?\]?(?:\\.|[^\]\\])*)\]|\[.*");
    let escaped = class.replace_all(pattern, |found: &Captures<'_>| match found.get(1) {
        Some(members) => format!("[{}]", members.as_str().replace(r"\[", "[").replace('[', r"\[")),
        None => found[0].to_owned(),
    });
    // Python has no such calls, and the library copies the group into each, which can take all memory.
    if Expr::parse_tree(&escaped)?.expr.has_descendant(|part| matches!(part, Expr::SubroutineCall(_))) {
        return Err(r"it calls a group with `\g` or `(?P>`, so write that group out instead".into());
    }
    Ok(fancy_regex::Regex::new(&escaped)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_may_refer_back_to_a_group_but_not_call_it() {
        for pattern in [r"a(?P>0)|b(?P>0)|c(?P>0)", r"(a)\g1", r"(?<n>a)(?=(b|\g<n>)+)", r"(a)(?(1)\g<-1>|b)"]
        {
            let error = python_regex(pattern).expect_err(pattern).to_string();
            assert!(error.contains("calls a group"), "{pattern}: {error}");
        }
        for (pattern, text) in [(r"(?P<n>a)(?P=n)\1", "aaa"), (r"\\g<0>", r"\g<0>"), (r"[(?P>0)]", "P")] {
            assert!(python_regex(pattern).unwrap().is_match(text).unwrap(), "{pattern}");
        }
    }
}
