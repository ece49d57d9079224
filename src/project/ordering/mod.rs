//! Jinja's `<`, `<=`, `>` and `>=`. minijinja orders values of two kinds by their kind, so that any text
//! is greater than any number, and its operators cannot be replaced. So each comparison is rewritten, as
//! its source is compiled, into a call of [`ordered`].

#[cfg(test)]
mod tests;

use std::borrow::Cow;

use minijinja::value::{Rest, ValueKind};
use minijinja::{Environment, Error, ErrorKind, Value};
use regex::regex;

use crate::values::decimal;

const FUNCTION: &str = "_ordered";
/// The words that bind less tightly than a comparison.
const LOOSER_WORDS: [&str; 6] = ["and", "or", "not", "if", "else", "in"];

pub fn add_to(jinja: &mut Environment<'_>) {
    jinja.add_function(FUNCTION, ordered);
    for (operator, names) in [
        ("<", &["<", "lt", "lessthan"][..]),
        ("<=", &["<=", "le"]),
        (">", &[">", "gt", "greaterthan"]),
        (">=", &[">=", "ge"]),
    ] {
        for name in names {
            jinja.add_test(*name, move |left: &Value, right: &Value| holds(left, operator, right));
        }
    }
}

/// `_ordered(1, '<', x, '<=', 9)` stands for `1 < x <= 9`.
fn ordered(chain: Rest<Value>) -> Result<bool, Error> {
    for link in chain.windows(3).step_by(2) {
        if !holds(&link[0], link[1].as_str().unwrap_or_default(), &link[2])? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// As in a condition, text that is a number orders as one, and nothing is less or more than a missing value.
fn holds(left: &Value, operator: &str, right: &Value) -> Result<bool, Error> {
    let is_missing = |value: &Value| value.is_none() || value.is_undefined();
    let is_list = |value: &Value| matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable);
    let order = match operator {
        "==" => return Ok(left == right),
        "!=" => return Ok(left != right),
        _ if is_missing(left) || is_missing(right) => return Ok(false),
        _ if left.kind() == right.kind() || (is_list(left) && is_list(right)) => left.cmp(right),
        _ => number(left).zip(number(right)).map(|(left, right)| left.cmp(&right)).ok_or_else(|| {
            // It never quotes the values, which may be sensitive.
            let problem = format!("`{operator}` cannot compare this {} with a {}", left.kind(), right.kind());
            Error::new(ErrorKind::InvalidOperation, problem)
        })?,
    };
    Ok(match operator {
        "<" => order.is_lt(),
        "<=" => order.is_le(),
        ">" => order.is_gt(),
        _ => order.is_ge(),
    })
}

fn number(value: &Value) -> Option<Value> {
    let Some(text) = value.as_str() else {
        return matches!(value.kind(), ValueKind::Number | ValueKind::Bool).then(|| value.clone());
    };
    let digits = decimal(&text.into())?.to_string();
    digits.parse::<i128>().map(Value::from).ok().or_else(|| digits.parse::<f64>().map(Value::from).ok())
}

/// Rewrites the comparisons in these tags of a template.
pub fn in_template<'s>(source: &'s str, tags: impl Iterator<Item = regex::Match<'s>>) -> String {
    let (mut rewritten, mut done) = (String::new(), 0);
    for tag in tags {
        // Its delimiters, and a statement's keyword, are no part of any expression.
        let parts = regex!(r"(?s)^(?:\{\{[-+]?|\{%[-+]?\s*\w+)(.*?)[-+]?[%}]\}$").captures(tag.as_str());
        if let Some(inside) = parts.and_then(|parts| parts.get(1)) {
            rewritten.push_str(&source[done..tag.start() + inside.start()]);
            rewritten.push_str(&in_expression(inside.as_str()));
            done = tag.start() + inside.end();
        }
    }
    rewritten + &source[done..]
}

/// A run of tokens between the same brackets, with nothing in it that binds less tightly than a comparison.
#[derive(Default)]
struct Chain<'s> {
    start: usize,
    operators: Vec<regex::Match<'s>>,
}

/// Adds no line, so that an error still names the right one.
pub fn in_expression(source: &str) -> Cow<'_, str> {
    if !source.contains(['<', '>']) {
        return source.into();
    }
    // Where each edit starts and ends, and what goes there.
    let mut edits: Vec<(usize, usize, String)> = Vec::new();
    let mut close = |chain: Chain<'_>, end: usize| {
        if chain.operators.iter().any(|operator| operator.as_str().starts_with(['<', '>'])) {
            edits.push((chain.start, chain.start, format!(" {FUNCTION}(")));
            edits.extend(
                chain.operators.iter().map(|it| (it.start(), it.end(), format!(",'{}',", it.as_str()))),
            );
            edits.push((end, end, ") ".into()));
        }
    };
    let (mut chain, mut outer, mut previous) = (Chain::default(), Vec::new(), "");
    for token in regex!(r#"(?s)"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\w+|[<>=!]=|\S"#).find_iter(source) {
        let (text, next) = (token.as_str(), Chain { start: token.end(), ..Chain::default() });
        let is_a_name = matches!(previous, "." | "|" | "is");
        match text {
            "<" | "<=" | ">" | ">=" | "==" | "!=" => chain.operators.push(token),
            "(" | "[" | "{" => outer.push(std::mem::replace(&mut chain, next)),
            ")" | "]" | "}" => {
                close(std::mem::replace(&mut chain, outer.pop().unwrap_or(next)), token.start())
            }
            _ if matches!(text, "," | ":" | "=") || (LOOSER_WORDS.contains(&text) && !is_a_name) => {
                close(std::mem::replace(&mut chain, next), token.start());
            }
            _ => {}
        }
        // A test's name follows `is not` too.
        previous = if (previous, text) == ("is", "not") { previous } else { text };
    }
    close(chain, source.len());
    edits.sort_by_key(|(start, end, _)| (*start, *end));
    let (mut rewritten, mut done) = (String::new(), 0);
    for (start, end, text) in edits {
        rewritten.extend([&source[done..start], &text]);
        done = end;
    }
    (rewritten + &source[done..]).into()
}
